// What parsers need, beyond desc/desc.h, to write a description.
#ifndef RS_TEXT_ROWS_H
#define RS_TEXT_ROWS_H

#include "desc/desc.h"
#include "text/slice.h"

// Takes the writes to a row that could not be added, so that a parser need not test each one.
typedef struct rs_spare_row {
    uint32_t words[64];
} rs_spare_row;

static inline rigsim_text rs_add_slice(rigsim_desc *desc, rs_slice text) {
    return rs_desc_add_text(desc, text.text, text.length);
}

// Each adds one value to a list, which starts from all zero and must be the description's latest of its kind.
void rs_append_index(rigsim_desc *desc, rigsim_list *list, uint32_t index);
void rs_append_number(rigsim_desc *desc, rigsim_list *list, float number);

// As rs_desc_add, with an error at `place` if the table is full.
void *rs_add_row(rigsim_desc *desc, uint32_t table, rigsim_source source, rs_log *log, rs_place place);

static inline rigsim_node *rs_node_row(const rigsim_desc *desc, uint32_t node) {
    return (rigsim_node *)rs_desc_rows(desc, RIGSIM_TABLE_NODES) + node;
}

#endif
