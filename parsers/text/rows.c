// Adds rows and list items to a description.
#include "text/rows.h"

static void lengthen(rigsim_list *list, rigsim_list added) {
    if (!list->count)
        list->first = added.first;
    list->count += added.count;
}

void rs_append_index(rigsim_desc *desc, rigsim_list *list, uint32_t index) {
    lengthen(list, rs_desc_add_indices(desc, &index, 1));
}

void rs_append_number(rigsim_desc *desc, rigsim_list *list, float number) {
    lengthen(list, rs_desc_add_numbers(desc, &number, 1));
}

void *rs_add_row(rigsim_desc *desc, uint32_t table, rigsim_source source, rs_log *log, rs_place place) {
    if (desc->failure)
        return NULL;
    void *row = rs_desc_add(desc, table, source);
    if (desc->failure == RIGSIM_ERROR_LIMIT)
        rs_log_error(log, place, "too-many-rows", "this is one %s too many: the limit is %u",
                     rs_table_of(table)->name, (unsigned)rs_table_of(table)->max_rows);
    return row;
}
