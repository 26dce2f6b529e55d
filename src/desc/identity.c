// Works out a description's hashes and keys from the schema, so that a new table needs nothing here.
#include "desc/identity.h"

#include <rigsim/damage.h>
#include <rigsim/structure.h>
#include <rigsim/visuals.h>
#include <rigsim/water.h>
#include <string.h>

enum {
    WORD = sizeof(uint32_t),
};

static uint64_t hash_words(uint64_t hash, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + i * WORD, WORD);
        hash = rs_hash_word(hash, word);
    }
    return hash;
}

// 0 for the empty string.
static uint64_t hash_text(const rigsim_desc *desc, rigsim_text text) {
    uint64_t hash = 0;
    for (const char *at = text ? rigsim_desc_text(desc, text) : ""; *at; at++)
        hash = rs_hash_word(hash, (unsigned char)*at);
    return hash;
}

// By what they hold, since where a list lies depends on what else the description has.
static uint64_t hash_lists(uint64_t hash, const rigsim_desc *desc, const rs_field *field, const void *value) {
    const rigsim_list *lists = value;
    for (size_t i = 0; i < field->size / sizeof *lists; i++) {
        const void *items = field->kind == RS_FIELD_NUMBER_LIST
                                ? (const void *)rs_desc_numbers(desc, lists[i])
                                : rs_desc_indices(desc, lists[i]);
        hash = hash_words(rs_hash_word(hash, lists[i].count), items, lists[i].count);
    }
    return hash;
}

static void hash_table(const rigsim_desc *desc, uint32_t number, uint64_t *values, uint64_t *text) {
    const rs_table *table = rs_table_of(number);
    const char *row = rs_desc_rows(desc, number);
    uint64_t hash = rs_hash_word(rs_hash_word(*values, number), rs_desc_count(desc, number));
    for (uint32_t i = 0; i < rs_desc_count(desc, number); i++, row += table->row_size) {
        for (const rs_field *field = table->fields; field < table->fields + table->field_count; field++) {
            const void *value = row + field->offset;
            if (field->kind >= RS_FIELD_ROW_LIST)
                hash = hash_lists(hash, desc, field, value);
            else if (field->kind != RS_FIELD_TEXT)
                hash = hash_words(hash, value, field->size / WORD);
            for (size_t k = 0; field->kind == RS_FIELD_TEXT && k < field->size / WORD; k++)
                *text = rs_hash_word(*text, (uint32_t)hash_text(desc, ((const rigsim_text *)value)[k]));
        }
    }
    *values = hash;
}

// Keys take room in every snapshot, so the large tables that never have state go without.
bool rs_table_has_keys(uint32_t table) {
    switch (table) {
    case RIGSIM_TABLE_VEHICLE:
    case RIGSIM_TABLE_SHOCKS:
    case RIGSIM_TABLE_TRIANGLES:
    case RIGSIM_TABLE_BREAK_GROUPS:
    case RIGSIM_TABLE_BREAKDOWNS:
    case RIGSIM_TABLE_HULL_TRIANGLES:
    case RIGSIM_TABLE_STRUTS:
    case RIGSIM_TABLE_GAS_SPRINGS:
    case RIGSIM_TABLE_ELBOWS:
        return false;
    case RIGSIM_TABLE_PROPS:
    case RIGSIM_TABLE_PROP_ANIMATIONS:
    case RIGSIM_TABLE_PROP_TERMS:
    case RIGSIM_TABLE_FLARES:
        return true;
    default:
        return rs_table_of(table) && !rs_table_is_drawn(table);
    }
}

rs_field_kind rs_naming_kind(uint32_t table) {
    const rs_table *schema = rs_table_of(table);
    for (uint32_t i = 0; i < schema->field_count; i++)
        if (rs_field_names_row(table, &schema->fields[i], RS_FIELD_ROW))
            return RS_FIELD_ROW;
    return RS_FIELD_OPTIONAL_ROW;
}

// The first word is odd for a node that has a name.
static void write_node_keys(const rigsim_desc *desc, uint32_t *keys) {
    const rigsim_node *node = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_NODES); i++, node++) {
        uint64_t name = hash_text(desc, node->name);
        *keys++ = name ? (uint32_t)name | 1 : node->source.line << 1;
        *keys++ = (uint32_t)hash_words(0, node->position, 3);
    }
}

// A sum, so that the order of a beam's ends does not count.
static uint64_t sum_named_rows(const rs_field *field, const uint32_t *rows, const rs_row_map *maps) {
    const uint32_t *saved_of_row = maps ? maps[field->limit].saved_of_row : NULL;
    uint64_t sum = 0;
    for (size_t i = 0; i < field->size / WORD; i++) {
        if (rows[i] == RIGSIM_NONE)
            continue;
        uint64_t hash = rs_hash_word(field->limit, saved_of_row ? saved_of_row[rows[i]] : rows[i]);
        sum += rs_hash_word(hash, field->limit);
    }
    return sum;
}

static uint32_t key_of_row(const rigsim_desc *desc, uint32_t table, const char *row,
                           rs_field_kind naming_kind, const rs_row_map *maps) {
    const rs_table *schema = rs_table_of(table);
    uint64_t named = 0, hint = 0;
    for (const rs_field *field = schema->fields; field < schema->fields + schema->field_count; field++) {
        const uint32_t *words = (const void *)(row + field->offset);
        if (field->kind < RS_FIELD_TEXT)
            hint = hash_words(hint, words, field->size / WORD);
        else if (rs_field_names_row(table, field, naming_kind))
            named += sum_named_rows(field, words, maps);
    }
    if (!named && schema->fields[0].kind == RS_FIELD_TEXT)
        named = hash_text(desc, *(const rigsim_text *)(const void *)(row + schema->fields[0].offset));
    return (uint32_t)named << RS_KEY_HINT_BITS | (uint32_t)hint >> (32 - RS_KEY_HINT_BITS);
}

void rs_write_keys(const rigsim_desc *desc, uint32_t table, const rs_row_map *maps, uint32_t *keys) {
    if (table == RIGSIM_TABLE_NODES) {
        write_node_keys(desc, keys);
        return;
    }
    const char *rows = rs_desc_rows(desc, table);
    rs_field_kind naming_kind = rs_naming_kind(table);
    size_t row_size = rs_table_of(table)->row_size;
    for (uint32_t i = 0; i < rs_desc_count(desc, table); i++)
        keys[i] = key_of_row(desc, table, rows + i * row_size, naming_kind, maps);
}

static uint32_t words_for(const rigsim_desc *desc, uint32_t table) {
    uint32_t count = rs_desc_count(desc, table);
    return count && rs_table_has_keys(table) ? 2 + count * rs_key_words(table) : 0;
}

rs_identity rs_identify(const rigsim_desc *desc, rs_pool *pool) {
    rs_identity identity = {.fingerprint = rs_desc_fingerprint(desc),
                            .name = (uint32_t)hash_text(desc, rs_desc_vehicle(desc)->name)};
    uint64_t drawn = 0, text = 0;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        if (rs_desc_count(desc, table))
            hash_table(desc, table, rs_table_is_drawn(table) ? &drawn : &identity.physics, &text);
        identity.key_words += words_for(desc, table);
    }
    identity.whole = identity.physics ^ rs_hash_word(drawn, 1) ^ rs_hash_word(text, 2);
    uint32_t *at = identity.keys = RS_TAKE(pool, uint32_t, identity.key_words);
    for (uint32_t table = 0; at && table < RS_TABLE_COUNT; at += words_for(desc, table++)) {
        if (!words_for(desc, table))
            continue;
        at[0] = table;
        at[1] = rs_desc_count(desc, table);
        rs_write_keys(desc, table, NULL, at + 2);
    }
    return identity;
}
