// What can be known of a Torque script without running it: its globals and its datablocks.
#ifndef RS_HOVER_SCRIPT_H
#define RS_HOVER_SCRIPT_H

#include "text/file.h"
#include "text/names.h"

typedef enum rs_torque_kind {
    RS_TORQUE_END,
    RS_TORQUE_WORD,
    RS_TORQUE_VARIABLE, // with its $ or %
    RS_TORQUE_NUMBER,
    RS_TORQUE_STRING, // without its quotes
    RS_TORQUE_SIGN,
} rs_torque_kind;

typedef struct rs_torque_token {
    rs_torque_kind kind;
    rs_slice text;
    rs_place place;
} rs_torque_token;

// Why a value may not be the one that the engine would have.
typedef struct rs_torque_doubt {
    rs_slice name; // empty for no doubt
    uint32_t line; // of a statement that may assign to it, and is not run; 0 if it simply has no value
} rs_torque_doubt;

// Every value is text.
typedef struct rs_torque_setting {
    rs_slice name, value;
    rs_place place;
    uint32_t previous;     // the setting that this one replaced, or RIGSIM_NONE
    rs_torque_doubt doubt; // the first that its expression met
} rs_torque_setting;

typedef struct rs_torque_block {
    rs_slice name;
    rs_slice lost_parent; // an ancestor that this file does not define
    rs_place place;
    rs_names fields; // to settings
    uint32_t parent, depth;
    bool is_hover;
    bool has_heirs;
} rs_torque_block;

typedef struct rs_torque_script {
    rs_loader *loader;
    rs_slice rest;
    rs_place place; // of `rest`
    rs_torque_token token;
    rs_array settings, blocks;
    rs_names globals, block_names;
    rs_names function_names; // to their bodies
    rs_array bodies;
    uint32_t depth;        // of the expression being read
    uint32_t text_bytes;   // that expressions have made
    uint32_t brackets;     // round and square ones that are open
    uint32_t nesting;      // of the statement being read
    rs_torque_doubt doubt; // as in a setting
    bool malformed;        // the expression being read
    rigsim_status failure;
} rs_torque_script;

// ---- tokens

void rs_torque_advance(rs_torque_script *script);

// Whether the present token is this sign, or this word in any case. The second also steps over it.
bool rs_torque_at(const rs_torque_script *script, const char *text);
bool rs_torque_take(rs_torque_script *script, const char *text);

// Steps over one token, or from an opening bracket to past its partner.
void rs_torque_skip(rs_torque_script *script);

// ---- expressions

// These two set `malformed` and stop at what they cannot read. The second takes a name and any [index].
rs_slice rs_torque_expression(rs_torque_script *script);
rs_slice rs_torque_name(rs_torque_script *script);

// Whether the present token assigns: =, or the likes of += and ++.
bool rs_torque_at_assignment(const rs_torque_script *script);

// Reads that sign and what follows it. `old` is the setting of `name` that is in force, or RIGSIM_NONE.
rs_slice rs_torque_assigned_value(rs_torque_script *script, rs_slice name, uint32_t old);

// The number with which text begins, or 0; `true` is 1. `whole` may be NULL, and says if that was all of it.
double rs_torque_number(rs_slice text, bool *whole);

// ---- the script

// Release it whatever the outcome.
rigsim_status rs_torque_read(rs_torque_script *script, rs_loader *loader, const char *path, rs_slice text);
void rs_torque_release(rs_torque_script *script);

// Adds a setting to a block, or to the globals if that is NULL.
void rs_torque_store(rs_torque_script *script, rs_torque_block *block, rs_torque_setting setting);

// The block of this name, ready to be changed without its heirs changing too. NULL if there is none.
rs_torque_block *rs_torque_block_to_change(rs_torque_script *script, rs_slice name);

// Reads a datablock from its class on. False if it stopped short of the end.
bool rs_torque_read_block(rs_torque_script *script);

// These give NULL for RIGSIM_NONE.
rs_torque_block *rs_torque_block_at(const rs_torque_script *script, uint32_t index);
const rs_torque_setting *rs_torque_setting_at(const rs_torque_script *script, uint32_t index);

// The setting in force for a field of a block, which may be inherited; or RIGSIM_NONE.
uint32_t rs_torque_field(const rs_torque_script *script, const rs_torque_block *block, rs_slice name);

#endif
