// What each table's rows hold. Defaults, checks and fingerprints are all driven from here, so a new table
// needs only its struct and one entry in its topic's list.
#ifndef RS_DESC_SCHEMA_H
#define RS_DESC_SCHEMA_H

#include "base/memory.h"

#include <rigsim/description.h>

// A topic owns a range of table numbers, of keys and of event kinds.
typedef enum rs_topic {
    RS_TOPIC_BODY,
    RS_TOPIC_POWERTRAIN,
    RS_TOPIC_MACHINERY,
    RS_TOPIC_AERO,
    RS_TOPIC_WATER,
    RS_TOPIC_COLLISION,
    RS_TOPIC_VISUALS,
    RS_TOPIC_STRUCTURE,
    RS_TOPIC_HOVER,
    RS_TOPIC_COUNT,
} rs_topic;

enum {
    RS_TABLES_PER_TOPIC = 0x20,
    RS_TABLE_COUNT = RS_TOPIC_COUNT * RS_TABLES_PER_TOPIC,
};

typedef enum rs_field_kind {
    RS_FIELD_REAL,         // within RIGSIM_UNLIMITED of 0
    RS_FIELD_NON_NEGATIVE, // the same, and at least 0
    RS_FIELD_POSITIVE,     // the same, and above 0
    RS_FIELD_WORD,         // flags, or any integer
    RS_FIELD_CHOICE,       // below `limit`
    RS_FIELD_TEXT,
    RS_FIELD_ROW,          // an index into table `limit`
    RS_FIELD_OPTIONAL_ROW, // the same, or RIGSIM_NONE
    RS_FIELD_ROW_LIST,     // a list of indices into table `limit`
    RS_FIELD_WORD_LIST,    // a list of any integers
    RS_FIELD_NUMBER_LIST,  // a list of reals
} rs_field_kind;

// One field, or an array or struct of fields of one kind.
typedef struct rs_field {
    const char *name;
    uint16_t offset, size; // bytes
    uint16_t kind, limit;
} rs_field;

typedef struct rs_table {
    const char *name; // of one row, for messages
    const void *defaults;
    const rs_field *fields; // every field after the source, in order
    uint32_t field_count, row_size, max_rows;
} rs_table;

// A topic's tables, by their number within its range.
typedef struct rs_schema {
    const rs_table *tables;
    uint32_t count;
} rs_schema;

extern const rs_schema rs_body_schema, rs_powertrain_schema, rs_machinery_schema, rs_aero_schema,
    rs_water_schema, rs_visuals_schema, rs_structure_schema, rs_hover_schema;

// NULL for an unknown number.
const rs_table *rs_table_of(uint32_t table);

// For writing field lists: define ROW as the struct first.
// clang-format off
#define RS_FIELD(field, kind, limit) {#field, offsetof(ROW, field), sizeof((ROW *)0)->field, (kind), (limit)}
#define RS_TABLE(name, defaults, fields, max_rows) \
    {(name), &(defaults), (fields), RS_COUNT_OF(fields), sizeof(defaults), (max_rows)}
// clang-format on
#define RS_REAL(field) RS_FIELD(field, RS_FIELD_REAL, 0)
#define RS_NON_NEGATIVE(field) RS_FIELD(field, RS_FIELD_NON_NEGATIVE, 0)
#define RS_POSITIVE(field) RS_FIELD(field, RS_FIELD_POSITIVE, 0)
#define RS_WORD(field) RS_FIELD(field, RS_FIELD_WORD, 0)
#define RS_CHOICE(field, last) RS_FIELD(field, RS_FIELD_CHOICE, (last) + 1)
#define RS_TEXT(field) RS_FIELD(field, RS_FIELD_TEXT, 0)
#define RS_ROW(field, table) RS_FIELD(field, RS_FIELD_ROW, table)
#define RS_OPTIONAL_ROW(field, table) RS_FIELD(field, RS_FIELD_OPTIONAL_ROW, table)
#define RS_ROW_LIST(field, table) RS_FIELD(field, RS_FIELD_ROW_LIST, table)
#define RS_WORD_LIST(field) RS_FIELD(field, RS_FIELD_WORD_LIST, 0)
#define RS_NUMBER_LIST(field) RS_FIELD(field, RS_FIELD_NUMBER_LIST, 0)
#define RS_NODE(field) RS_ROW(field, RIGSIM_TABLE_NODES)
#define RS_OPTIONAL_NODE(field) RS_OPTIONAL_ROW(field, RIGSIM_TABLE_NODES)
#define RS_BEAM(field) RS_ROW(field, RIGSIM_TABLE_BEAMS)

#endif
