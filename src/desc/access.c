// The host's checked access to a description.
#include "desc/desc.h"

#include <string.h>

// A row of an older program is shorter, and the fields that it lacks keep their defaults.
static const rs_table *table_for_row(uint32_t table, const void *row, uint32_t size) {
    return row && size >= sizeof(rigsim_source) && size % sizeof(uint32_t) == 0 ? rs_table_of(table) : NULL;
}

static void *row_at(const rigsim_desc *desc, uint32_t table, uint32_t index) {
    if (index >= rigsim_desc_count(desc, table))
        return NULL;
    return (char *)rs_desc_rows(desc, table) + (size_t)index * rs_table_of(table)->row_size;
}

// A failed call changes nothing, so it must not leave its mark either.
static rigsim_status take_failure(rigsim_desc *desc) {
    rigsim_status status = desc->failure;
    desc->failure = RIGSIM_OK;
    return status;
}

rigsim_status rigsim_row_init(uint32_t table, void *row, uint32_t size) {
    const rs_table *schema = table_for_row(table, row, size);
    if (!schema)
        return RIGSIM_ERROR_ARGUMENT;
    memset(row, 0, size);
    rs_copy_sized(row, size, schema->defaults, schema->row_size);
    return RIGSIM_OK;
}

uint32_t rigsim_desc_count(const rigsim_desc *desc, uint32_t table) {
    return desc && table < RS_TABLE_COUNT ? rs_desc_count(desc, table) : 0;
}

rigsim_status rigsim_desc_add(rigsim_desc *desc, uint32_t table, const void *row, uint32_t size,
                              uint32_t *index) {
    const rs_table *schema = table_for_row(table, row, size);
    if (!desc || !schema)
        return RIGSIM_ERROR_ARGUMENT;
    void *added = rs_desc_add(desc, table, (rigsim_source){0, 0});
    if (!added)
        return take_failure(desc);
    rs_copy_sized(added, schema->row_size, row, size);
    if (index)
        *index = rs_desc_count(desc, table) - 1;
    return RIGSIM_OK;
}

rigsim_status rigsim_desc_get(const rigsim_desc *desc, uint32_t table, uint32_t index, void *row,
                              uint32_t size) {
    const rs_table *schema = table_for_row(table, row, size);
    const void *stored = row_at(desc, table, index);
    if (!schema || !stored)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(row, size, stored, schema->row_size);
    return RIGSIM_OK;
}

rigsim_status rigsim_desc_set(rigsim_desc *desc, uint32_t table, uint32_t index, const void *row,
                              uint32_t size) {
    const rs_table *schema = table_for_row(table, row, size);
    void *stored = row_at(desc, table, index);
    if (!schema || !stored)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(stored, schema->row_size, row, size);
    return RIGSIM_OK;
}

rigsim_status rigsim_desc_add_text(rigsim_desc *desc, const char *string, rigsim_text *text) {
    if (!desc || !string || !text)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_text added = rs_desc_add_text(desc, string, strlen(string));
    if (!desc->failure)
        *text = added;
    return take_failure(desc);
}

rigsim_status rigsim_desc_add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count,
                                      rigsim_list *list) {
    if (!desc || (count && !indices) || !list)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_list added = rs_desc_add_indices(desc, indices, count);
    if (!desc->failure)
        *list = added;
    return take_failure(desc);
}

rigsim_status rigsim_desc_add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count,
                                      rigsim_list *list) {
    if (!desc || (count && !numbers) || !list)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_list added = rs_desc_add_numbers(desc, numbers, count);
    if (!desc->failure)
        *list = added;
    return take_failure(desc);
}

const char *rigsim_desc_text(const rigsim_desc *desc, rigsim_text text) {
    return desc && text < desc->text.count ? (const char *)desc->text.items + text : "";
}

static bool holds(const rs_array *array, const rigsim_list *list) {
    return list && list->count && (uint64_t)list->first + list->count <= array->count;
}

const uint32_t *rigsim_desc_indices(const rigsim_desc *desc, const rigsim_list *list) {
    return desc && holds(&desc->indices, list) ? rs_desc_indices(desc, *list) : NULL;
}

const float *rigsim_desc_numbers(const rigsim_desc *desc, const rigsim_list *list) {
    return desc && holds(&desc->numbers, list) ? rs_desc_numbers(desc, *list) : NULL;
}
