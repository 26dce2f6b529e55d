// A map from names to indices: a hash table, so that reading stays linear in the size of a file.
#ifndef RS_TEXT_NAMES_H
#define RS_TEXT_NAMES_H

#include "base/memory.h"
#include "text/slice.h"

// Start from {.pool = ...}, which owns the memory. Names are not copied, and may hold any bytes.
typedef struct rs_names {
    rs_pool *pool;
    bool any_case; // names that differ only in case are one
    struct rs_name_slot *slots;
    uint32_t count, capacity;
} rs_names;

// RIGSIM_NONE if the name is not there.
uint32_t rs_names_find(const rs_names *names, rs_slice name);

// Where the name's index is kept, until the next call: RIGSIM_NONE for a new name, for the caller to replace.
// NULL if the pool fails.
uint32_t *rs_names_entry(rs_names *names, rs_slice name);

// Adds a name unless it is there. Returns the index that it then has, or RIGSIM_NONE if the pool fails.
uint32_t rs_names_add(rs_names *names, rs_slice name, uint32_t index);

#endif
