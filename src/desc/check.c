// Walks every field of a description by its schema: to check it, and to fingerprint it.
#include "base/archive.h"
#include "desc/desc.h"

#include <string.h>

// One value of one field of one row.
typedef struct cell {
    const rigsim_desc *desc;
    const rs_table *table;
    const rs_field *field;
    const char *row;
    uint32_t index;
    const void *value;
} cell;

static bool is_list(const rs_field *field) {
    return field->kind >= RS_FIELD_ROW_LIST;
}

static inline void visit_table(const rigsim_desc *desc, uint32_t table, void (*visit)(const cell *, void *),
                               void *context) {
    cell at = {.desc = desc, .table = rs_table_of(table)};
    for (; at.index < rs_desc_count(desc, table); at.index++) {
        at.row = (const char *)rs_desc_rows(desc, table) + (size_t)at.index * at.table->row_size;
        for (at.field = at.table->fields; at.field < at.table->fields + at.table->field_count; at.field++) {
            size_t width = is_list(at.field) ? sizeof(rigsim_list) : sizeof(uint32_t);
            for (size_t offset = 0; offset < at.field->size; offset += width) {
                at.value = at.row + at.field->offset + offset;
                visit(&at, context);
            }
        }
    }
}

static bool is_real(float value) {
    return fabsf(value) <= RIGSIM_UNLIMITED;
}

static const char *list_fault(const cell *at) {
    const rigsim_list *list = at->value;
    const uint32_t *indices = rigsim_desc_indices(at->desc, list);
    const float *numbers = rigsim_desc_numbers(at->desc, list);
    bool of_numbers = at->field->kind == RS_FIELD_NUMBER_LIST;
    if (of_numbers ? !numbers : !indices)
        return list->count ? "must be a list of this description" : NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        if (of_numbers && !is_real(numbers[i]))
            return "must hold numbers no larger than 1e30";
        if (at->field->kind == RS_FIELD_ROW_LIST && indices[i] >= rs_desc_count(at->desc, at->field->limit))
            return "must name rows that exist";
    }
    return NULL;
}

// What is wrong with a value, or NULL.
static const char *fault(const cell *at) {
    uint32_t word;
    float real;
    memcpy(&word, at->value, sizeof word);
    memcpy(&real, at->value, sizeof real);
    switch (at->field->kind) {
    case RS_FIELD_REAL:
        return is_real(real) ? NULL : "must be a number no larger than 1e30";
    case RS_FIELD_NON_NEGATIVE:
        return is_real(real) && real >= 0 ? NULL : "must be a number from 0 to 1e30";
    case RS_FIELD_POSITIVE:
        return is_real(real) && real >= FLT_MIN ? NULL : "must be a number above 0, up to 1e30";
    case RS_FIELD_WORD:
        return NULL;
    case RS_FIELD_CHOICE:
        return word < at->field->limit ? NULL : "must be one of its named values";
    case RS_FIELD_TEXT:
        return word < at->desc->text.count ? NULL : "must be text of this description";
    case RS_FIELD_ROW:
    case RS_FIELD_OPTIONAL_ROW:
        if (word == RIGSIM_NONE && at->field->kind == RS_FIELD_OPTIONAL_ROW)
            return NULL;
        return word < rs_desc_count(at->desc, at->field->limit) ? NULL : "must name a row that exists";
    default:
        return list_fault(at);
    }
}

static void check_cell(const cell *at, void *log) {
    const char *problem = fault(at);
    if (problem)
        rs_log_error(log, rs_desc_place(at->desc, *(const rigsim_source *)(const void *)at->row), "bad-field",
                     "%s %u: its %s %s", at->table->name, (unsigned)at->index, at->field->name, problem);
}

void rs_desc_check(const rigsim_desc *desc, rs_log *log) {
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++)
        visit_table(desc, table, check_cell, log);
    if (rs_desc_count(desc, RIGSIM_TABLE_NODES) == 0)
        rs_log_error(log, rs_desc_place(desc, rs_desc_vehicle(desc)->source), "no-nodes",
                     "a rig needs at least one node");
}

static void hash_cell(const cell *at, void *context) {
    uint64_t *hash = context;
    // Optional references are left out, so that a release can add one without changing fingerprints.
    if (at->field->kind == RS_FIELD_ROW)
        *hash = rs_hash_word(*hash, *(const uint32_t *)at->value);
    if (at->field->kind == RS_FIELD_ROW_LIST) {
        rigsim_list list = *(const rigsim_list *)at->value;
        for (uint32_t i = 0; i < list.count; i++)
            *hash = rs_hash_word(*hash, rs_desc_indices(at->desc, list)[i]);
    }
}

// Format 1 names rigs by this, so it covers for good just the tables that it had. What is only drawn is
// left out.
static bool is_fingerprinted(uint32_t table) {
    static const uint8_t TABLE_COUNTS[RS_TOPIC_COUNT] = {
        [RS_TOPIC_BODY] = 7,  [RS_TOPIC_POWERTRAIN] = 10, [RS_TOPIC_MACHINERY] = 15, [RS_TOPIC_AERO] = 6,
        [RS_TOPIC_WATER] = 3, [RS_TOPIC_STRUCTURE] = 10,  [RS_TOPIC_HOVER] = 1};
    return table % RS_TABLES_PER_TOPIC < TABLE_COUNTS[table / RS_TABLES_PER_TOPIC];
}

uint64_t rs_desc_fingerprint(const rigsim_desc *desc) {
    uint64_t hash = 0;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        if (!rs_desc_count(desc, table) || !is_fingerprinted(table))
            continue;
        hash = rs_hash_word(rs_hash_word(hash, table), rs_desc_count(desc, table));
        visit_table(desc, table, hash_cell, &hash);
    }
    return hash;
}
