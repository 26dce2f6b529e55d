// The description's storage, as parsers and the compile step use it.
#ifndef RS_DESC_DESC_H
#define RS_DESC_DESC_H

#include "base/log.h"
#include "desc/schema.h"

// Where a table differs from the one that 1.0 made of the same file.
typedef struct rs_mark {
    uint32_t table, row;
    uint32_t added;   // rows from that one on
    uint32_t removed; // rows just before it
} rs_mark;

struct rigsim_desc {
    rigsim_allocator allocator;
    rs_array tables[RS_TABLE_COUNT];
    rs_array text;    // of char: strings end to end, the empty one first
    rs_array indices; // of uint32_t
    rs_array numbers; // of float
    rs_array marks;   // of rs_mark
    // The first failure of an rs_desc_add call, MEMORY or LIMIT, so that a parser can test once at the end.
    rigsim_status failure;
};

static inline uint32_t rs_desc_count(const rigsim_desc *desc, uint32_t table) {
    return desc->tables[table].count;
}

// A table as an array, until a row is next added to it. Unchecked, like the two below.
static inline void *rs_desc_rows(const rigsim_desc *desc, uint32_t table) {
    return desc->tables[table].items;
}

static inline const uint32_t *rs_desc_indices(const rigsim_desc *desc, rigsim_list list) {
    return list.count ? (const uint32_t *)desc->indices.items + list.first : desc->indices.items;
}

static inline const float *rs_desc_numbers(const rigsim_desc *desc, rigsim_list list) {
    return list.count ? (const float *)desc->numbers.items + list.first : desc->numbers.items;
}

static inline rigsim_vehicle *rs_desc_vehicle(const rigsim_desc *desc) {
    return rs_desc_rows(desc, RIGSIM_TABLE_VEHICLE);
}

// Appends a row of defaults and returns it. These four set `failure`, and give NULL or nothing, on failing.
void *rs_desc_add(rigsim_desc *desc, uint32_t table, rigsim_source source);
rigsim_text rs_desc_add_text(rigsim_desc *desc, const char *text, size_t length);
rigsim_list rs_desc_add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count);
rigsim_list rs_desc_add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count);

// A snapshot of format 1 knows a row only by its place in its table. So a parser keeps the rows that 1.0 made
// in their order, and marks those that it has since added, or stopped making. A row that names an added node,
// beam or wheel is taken as added too. These two set `failure` on failing.
void rs_desc_mark_added(rigsim_desc *desc, uint32_t table, uint32_t first, uint32_t count);
void rs_desc_mark_removed(rigsim_desc *desc, uint32_t table, uint32_t before, uint32_t count);

// Copies with no room to spare.
rigsim_status rs_desc_copy(const rigsim_desc *desc, const rigsim_allocator *allocator, rigsim_desc **copy);
size_t rs_desc_bytes(const rigsim_desc *desc);

// Where a row was written.
rs_place rs_desc_place(const rigsim_desc *desc, rigsim_source source);

// Logs an error for each field that its schema does not allow. Once this passes, every index is in range
// and every number is finite.
void rs_desc_check(const rigsim_desc *desc, rs_log *log);

// A hash of the row counts and of what refers to what.
uint64_t rs_desc_fingerprint(const rigsim_desc *desc);

// Whether bytes begin as a packed description does.
bool rs_is_packed(const void *bytes, uint64_t size);

// rigsim_desc_unpack, with the name of the file for diagnostics.
rigsim_status rs_desc_unpack(const void *bytes, uint64_t size, const char *file, rs_log *log,
                             rigsim_desc **desc);

#endif
