#include "desc/desc.h"

#include <string.h>

static void *push(rigsim_desc *desc, rs_array *array, size_t item_size, uint32_t count) {
    void *items = rs_array_push(array, &desc->allocator, item_size, count);
    if (!items && !desc->failure)
        desc->failure = RIGSIM_ERROR_MEMORY;
    return items;
}

void *rs_desc_add(rigsim_desc *desc, uint32_t table, rigsim_source source) {
    const rs_table *schema = rs_table_of(table);
    if (desc->tables[table].count >= schema->max_rows) {
        desc->failure = desc->failure ? desc->failure : RIGSIM_ERROR_LIMIT;
        return NULL;
    }
    void *row = push(desc, &desc->tables[table], schema->row_size, 1);
    if (row) {
        memcpy(row, schema->defaults, schema->row_size);
        memcpy(row, &source, sizeof source);
    }
    return row;
}

// Returns where the items start, or a list of none.
static rigsim_list append(rigsim_desc *desc, rs_array *array, const void *items, uint32_t count,
                          size_t item_size, uint32_t spare) {
    // The items may be a run of this very array, which is about to move.
    uintptr_t offset = (uintptr_t)items - (uintptr_t)array->items;
    bool is_own = offset < array->count * item_size;
    rigsim_list list = {array->count, count};
    void *to = count ? push(desc, array, item_size, count + spare) : NULL;
    if (!to)
        return (rigsim_list){0, 0};
    memcpy(to, is_own ? (const char *)array->items + offset : items, count * item_size);
    return list;
}

rigsim_text rs_desc_add_text(rigsim_desc *desc, const char *text, size_t length) {
    return append(desc, &desc->text, text, length < INT32_MAX ? (uint32_t)length : INT32_MAX, 1, 1).first;
}

rigsim_list rs_desc_add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count) {
    return append(desc, &desc->indices, indices, count, sizeof *indices, 0);
}

rigsim_list rs_desc_add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count) {
    return append(desc, &desc->numbers, numbers, count, sizeof *numbers, 0);
}

void rs_desc_mark_added(rigsim_desc *desc, uint32_t table, uint32_t first, uint32_t count) {
    append(desc, &desc->marks, &(rs_mark){table, first, .added = count}, count > 0, sizeof(rs_mark), 0);
}

void rs_desc_mark_removed(rigsim_desc *desc, uint32_t table, uint32_t before, uint32_t count) {
    append(desc, &desc->marks, &(rs_mark){table, before, .removed = count}, count > 0, sizeof(rs_mark), 0);
}

static rigsim_desc *allocate_desc(const rigsim_allocator *allocator) {
    rigsim_allocator chosen = allocator ? *allocator : (rigsim_allocator){0};
    rigsim_desc *desc = rs_allocate(&chosen, sizeof *desc);
    if (desc)
        desc->allocator = chosen;
    return desc;
}

static rigsim_status hand_over(rigsim_desc *made, rigsim_desc **desc) {
    if (!made || made->failure) {
        rigsim_desc_destroy(made);
        return RIGSIM_ERROR_MEMORY;
    }
    *desc = made;
    return RIGSIM_OK;
}

rigsim_status rigsim_desc_create(const rigsim_allocator *allocator, rigsim_desc **desc) {
    if (!desc)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_desc *made = allocate_desc(allocator);
    if (made) {
        push(made, &made->text, 1, 1);
        rs_desc_add(made, RIGSIM_TABLE_VEHICLE, (rigsim_source){0, 0});
    }
    return hand_over(made, desc);
}

rigsim_status rs_desc_copy(const rigsim_desc *desc, const rigsim_allocator *allocator, rigsim_desc **copy) {
    rigsim_desc *made = allocate_desc(allocator);
    if (!made)
        return RIGSIM_ERROR_MEMORY;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        const rs_array *rows = &desc->tables[table];
        if (rows->count)
            append(made, &made->tables[table], rows->items, rows->count, rs_table_of(table)->row_size, 0);
    }
    append(made, &made->text, desc->text.items, desc->text.count, 1, 0);
    rs_desc_add_indices(made, desc->indices.items, desc->indices.count);
    rs_desc_add_numbers(made, desc->numbers.items, desc->numbers.count);
    append(made, &made->marks, desc->marks.items, desc->marks.count, sizeof(rs_mark), 0);
    return hand_over(made, copy);
}

void rigsim_desc_destroy(rigsim_desc *desc) {
    if (!desc)
        return;
    rigsim_allocator allocator = desc->allocator;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++)
        rs_array_release(&desc->tables[table], &allocator);
    rs_array_release(&desc->text, &allocator);
    rs_array_release(&desc->indices, &allocator);
    rs_array_release(&desc->numbers, &allocator);
    rs_array_release(&desc->marks, &allocator);
    rs_release(&allocator, desc, sizeof *desc);
}

size_t rs_desc_bytes(const rigsim_desc *desc) {
    size_t bytes =
        sizeof *desc + desc->text.bytes + desc->indices.bytes + desc->numbers.bytes + desc->marks.bytes;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++)
        bytes += desc->tables[table].bytes;
    return bytes;
}

rs_place rs_desc_place(const rigsim_desc *desc, rigsim_source source) {
    return (rs_place){rigsim_desc_text(desc, source.file), source.line, 0};
}
