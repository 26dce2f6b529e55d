// The syntax of material scripts: nested blocks of properties, which may start as copies of others.
#ifndef RS_MODEL_BLOCKS_H
#define RS_MODEL_BLOCKS_H

#include "base/log.h"
#include "text/names.h"

enum {
    BLOCK_MAX_WORDS = 6,       // that are kept of a line
    BLOCK_MAX_DEPTH = 32,      // of blocks in blocks, and of bases of bases
    BLOCK_MAX_STEPS = 1 << 22, // lines read or copied, for all the scripts of a model
};

// A line: a property, or the head of a block.
typedef struct script_line {
    rs_slice words[BLOCK_MAX_WORDS]; // a block's kind and name; those that it lacks are empty
    uint32_t word_count;             // of the whole line
    bool is_block;
    rs_slice base;
    rs_place place;
    struct script_line *first, *last, *next; // of a block's lines, in order
} script_line;

// Start from {.pool, .log, .index.pool}.
typedef struct script_library {
    rs_pool *pool;
    rs_log *log;
    rs_names index; // "kind name" of each outermost block, to its place in `blocks`
    rs_array blocks;
    uint32_t steps;
} script_library;

// Adds a file's outermost blocks. Of two with one name, the first stays.
void rs_script_read(script_library *library, rs_slice text, const char *file);

// A copy of an outermost block, with all that it inherits worked in; or NULL.
const script_line *rs_script_resolve(script_library *library, const char *kind, rs_slice name);

// The first line from this one on that is a block of this kind, or NULL.
const script_line *rs_script_block(const script_line *from, const char *kind);

// The block's last property of this name. Never NULL: one that is absent has no words.
const script_line *rs_script_property(const script_line *block, const char *name);

#endif
