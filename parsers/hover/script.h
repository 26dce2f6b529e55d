// What can be known of a Torque script without running it: its globals and its datablocks.
#ifndef RS_HOVER_SCRIPT_H
#define RS_HOVER_SCRIPT_H

#include "text/file.h"
#include "text/names.h"

typedef enum rs_torque_kind {
    RS_TORQUE_END,
    RS_TORQUE_WORD,
    RS_TORQUE_VARIABLE, // with its $
    RS_TORQUE_NUMBER,
    RS_TORQUE_STRING, // without its quotes
    RS_TORQUE_SIGN,
} rs_torque_kind;

typedef struct rs_torque_token {
    rs_torque_kind kind;
    rs_slice text;
    rs_place place;
} rs_torque_token;

// Every value is text.
typedef struct rs_torque_setting {
    rs_slice name, value;
    rs_place place;
    uint32_t previous; // the setting that this one replaced, or RIGSIM_NONE
    rs_slice unknown;  // the first name in its expression that had no value
} rs_torque_setting;

typedef struct rs_torque_block {
    rs_slice name;
    rs_slice lost_parent; // an ancestor that this file does not define
    rs_place place;
    rs_names fields; // to settings
    uint32_t parent, depth;
    bool is_hover;
} rs_torque_block;

typedef struct rs_torque_script {
    rs_loader *loader;
    rs_slice rest;
    rs_place place; // of `rest`
    rs_torque_token token;
    rs_array settings, blocks;
    rs_names globals, block_names;
    uint32_t depth;      // of the expression being read
    uint32_t text_bytes; // that expressions have made
    rs_slice unknown;    // as in a setting
    bool malformed;      // the expression being read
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

// The number with which text begins, or 0; `true` is 1. `whole` may be NULL, and says if that was all of it.
double rs_torque_number(rs_slice text, bool *whole);

// ---- the script

// Release it whatever the outcome.
rigsim_status rs_torque_read(rs_torque_script *script, rs_loader *loader, const char *path, rs_slice text);
void rs_torque_release(rs_torque_script *script);

// These give NULL for RIGSIM_NONE.
rs_torque_block *rs_torque_block_at(const rs_torque_script *script, uint32_t index);
const rs_torque_setting *rs_torque_setting_at(const rs_torque_script *script, uint32_t index);

// The setting in force for a field of a block, which may be inherited; or RIGSIM_NONE.
uint32_t rs_torque_field(const rs_torque_script *script, const rs_torque_block *block, rs_slice name);

#endif
