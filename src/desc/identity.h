// What a snapshot knows a description by, and each of its rows, so that state finds its place in a rig that
// has since been edited or read by a better parser.
//
// A node is known by its name, its described position or its line. Any other row is known by the rows that it
// names, as a beam is by its ends, or else by its own name. Rows that are alike in that go by their order.
#ifndef RS_DESC_IDENTITY_H
#define RS_DESC_IDENTITY_H

#include "base/record.h"
#include "desc/desc.h"

typedef struct rs_identity {
    uint64_t fingerprint; // of what refers to what
    uint64_t physics;     // a hash of all but its text and what is drawn
    uint64_t whole;       // a hash of all but where its rows were written
    uint32_t name;        // a hash of the vehicle's; 0 if it has none
    uint32_t key_words;
    // For each table that has rows and can have state: its number, its count, and a key for each row. A
    // node's key is two words, and any other's is one.
    uint32_t *keys;
} rs_identity;

enum {
    RS_KEY_HINT_BITS = 8, // the lowest of a key hash the row's values, to tell apart rows that are alike
};

static inline uint32_t rs_key_words(uint32_t table) {
    return table == RIGSIM_TABLE_NODES ? 2 : 1;
}

static inline bool rs_table_is_drawn(uint32_t table) {
    return table / RS_TABLES_PER_TOPIC == RS_TOPIC_VISUALS;
}

// Of a checked description. The keys are taken from the pool.
rs_identity rs_identify(const rigsim_desc *desc, rs_pool *pool);

bool rs_table_has_keys(uint32_t table);

// Writes the keys of a table, naming other rows by their saved numbers. `maps` may be NULL.
void rs_write_keys(const rigsim_desc *desc, uint32_t table, const rs_row_map *maps, uint32_t *keys);

// Which fields name the rows that a table's are known by: RS_FIELD_ROW if it has any, and otherwise the
// optional ones.
rs_field_kind rs_naming_kind(uint32_t table);

// Whether a field of that kind counts. It does if it names a table that is matched earlier.
static inline bool rs_field_names_row(uint32_t table, const rs_field *field, rs_field_kind naming_kind) {
    return field->kind == naming_kind && field->limit < table && rs_table_has_keys(field->limit);
}

static inline const uint32_t *rs_field_words(const rigsim_desc *desc, uint32_t table, uint32_t row,
                                             const rs_field *field) {
    const char *rows = rs_desc_rows(desc, table);
    return (const uint32_t *)(const void *)(rows + (size_t)row * rs_table_of(table)->row_size +
                                            field->offset);
}

// ---- matching.c

// Whether stored keys are laid out as they should be.
bool rs_keys_are_sound(const rs_identity *saved);

// A map for each table, from the pool; NULL if that fails.
rs_row_map *rs_match_rows(const rigsim_desc *desc, const rs_identity *own, const rs_identity *saved,
                          rs_pool *pool);

// Starts a map in which no row is found.
void rs_row_map_start(rs_row_map *map, uint32_t saved_count, uint32_t count, rs_pool *pool);

// How many rows the two rigs have in common.
uint32_t rs_rows_found(const rs_row_map *map);

// 0 for another vehicle, and otherwise more the more alike the two are, up to 2.
float rs_likeness(const rigsim_desc *desc, const rs_identity *own, const rs_identity *saved,
                  const rs_row_map *maps);

#endif
