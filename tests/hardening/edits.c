#include "edits.h"

#include "desc/identity.h"

#include <string.h>

static void renumber(uint32_t *rows, size_t count, uint32_t from, int32_t by) {
    for (size_t i = 0; i < count; i++)
        rows[i] += rows[i] != RIGSIM_NONE && rows[i] >= from ? (uint32_t)by : 0;
}

// Lists may be shared, so each is copied first.
void renumber_all(rigsim_desc *desc, uint32_t named, uint32_t from, int32_t by) {
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        for (uint32_t row = 0; row < rs_desc_count(desc, table); row++) {
            const rs_table *schema = rs_table_of(table);
            for (const rs_field *field = schema->fields; field < schema->fields + schema->field_count;
                 field++) {
                uint32_t *words = (uint32_t *)rs_field_words(desc, table, row, field);
                if ((field->kind == RS_FIELD_ROW || field->kind == RS_FIELD_OPTIONAL_ROW) &&
                    field->limit == named)
                    renumber(words, field->size / sizeof *words, from, by);
                if (field->kind != RS_FIELD_ROW_LIST || field->limit != named || !words[1])
                    continue;
                words[0] = rs_desc_add_indices(desc, rs_desc_indices(desc, (rigsim_list){words[0], words[1]}),
                                               words[1])
                               .first;
                renumber((uint32_t *)desc->indices.items + words[0], words[1], from, by);
            }
        }
    }
}

static void move_last_row_first(rigsim_desc *desc, uint32_t table) {
    char *rows = rs_desc_rows(desc, table), last[512];
    size_t size = rs_table_of(table)->row_size, others = rs_desc_count(desc, table) - 1;
    CHECK(size <= sizeof last);
    memcpy(last, rows + others * size, size);
    memmove(rows + size, rows, others * size);
    memcpy(rows, last, size);
}

uint32_t to_front(rigsim_desc *desc, uint32_t table) {
    renumber_all(desc, table, 0, 1);
    move_last_row_first(desc, table);
    return 0;
}

rigsim_node node_row(const rigsim_desc *desc, uint32_t node) {
    return ((const rigsim_node *)rs_desc_rows(desc, RIGSIM_TABLE_NODES))[node];
}

uint32_t add_mast(rigsim_desc *desc, bool at_front) {
    double at[3] = {0.1, 0.4, 0.1};
    for (uint32_t i = 0; i < 3 * MAST_BEAMS; i++)
        at[i % 3] += node_row(desc, i / 3).position[i % 3] / MAST_BEAMS;
    uint32_t node = add_node(desc, at[0], at[1], at[2], 1);
    node = at_front ? to_front(desc, RIGSIM_TABLE_NODES) : node;
    for (uint32_t i = 0; i < MAST_BEAMS; i++) {
        add_beam(desc, node, i + at_front, 1e5, 20);
        if (at_front)
            to_front(desc, RIGSIM_TABLE_BEAMS);
    }
    if (at_front)
        rs_desc_mark_added(desc, RIGSIM_TABLE_NODES, node, 1);
    return node;
}
