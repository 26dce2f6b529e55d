#include "truck/truck.h"

#include "base/sort.h"

#include <string.h>

static void (*const STAGES[])(truck *) = {
    rs_truck_choose_section,   rs_truck_build_structure, rs_truck_build_beams,      rs_truck_build_engine,
    rs_truck_build_drivetrain, rs_truck_build_brakes,    rs_truck_build_aero,       rs_truck_build_actuators,
    rs_truck_build_couplings,  rs_truck_build_animators, rs_truck_build_surfaces,   rs_truck_build_groups,
    rs_truck_settle_masses,    rs_truck_build_props,     rs_truck_build_flexbodies, rs_truck_build_flares,
    rs_truck_build_skin,       rs_truck_build_cameras,   rs_truck_build_effects,    rs_truck_build_properties,
    rs_truck_describe_vehicle, rs_truck_limit_values,
};

void *rs_truck_push(truck *t, rs_array *array, size_t item_size, uint32_t count) {
    void *items = rs_array_push(array, &t->desc->allocator, item_size, count);
    if (!items)
        t->desc->failure = RIGSIM_ERROR_MEMORY;
    return items;
}

void *rs_truck_add(truck *t, uint32_t table, const truck_line *line) {
    if (rs_truck_failed(t))
        return t->spare_row;
    void *row = rs_desc_add(t->desc, table, (rigsim_source){t->path_text, line->number});
    if (t->desc->failure == RIGSIM_ERROR_LIMIT)
        rs_log_error(&t->loader->log, (rs_place){t->path, line->number, 1}, "too-many-rows",
                     "this is one %s too many: the limit is %u", rs_table_of(table)->name,
                     (unsigned)rs_table_of(table)->max_rows);
    return row ? row : t->spare_row;
}

void rs_truck_append(truck *t, rigsim_list *list, uint32_t index) {
    rigsim_list added = rs_desc_add_indices(t->desc, &index, 1);
    list->first = list->count ? list->first : added.first;
    list->count += added.count;
}

void rs_truck_append_number(truck *t, rigsim_list *list, float number) {
    rigsim_list added = rs_desc_add_numbers(t->desc, &number, 1);
    list->first = list->count ? list->first : added.first;
    list->count += added.count;
}

rigsim_text rs_truck_spaced_text(truck *t, rs_slice text) {
    rigsim_text added = rs_slice_is(text, "_") ? 0 : rs_truck_text(t, text);
    for (char *c = (char *)t->desc->text.items + added; *c; c++)
        if (*c == '_')
            *c = ' ';
    return added;
}

uint32_t rs_truck_count_lines(const truck *t, truck_keyword keyword) {
    uint32_t count = 0;
    for (const truck_line *line = t->lists[keyword].first; line; line = line->next)
        count++;
    return count;
}

// What concerns other files comes last, and so does the word that the report is full.
static uint32_t rank_of(const rigsim_diagnostic *diagnostic, const char *path) {
    if (strcmp(diagnostic->code, "too-many-diagnostics") == 0)
        return UINT32_MAX;
    return strcmp(diagnostic->file, path) == 0 ? diagnostic->line : UINT32_MAX - 1;
}

static void report_by_line(rs_loader *loader, const char *path, const rigsim_report *held) {
    static void (*const LOGGERS[])(rs_log *, rs_place, const char *, const char *, ...) = {
        [RIGSIM_SEVERITY_NOTE] = rs_log_note,
        [RIGSIM_SEVERITY_WARNING] = rs_log_warning,
        [RIGSIM_SEVERITY_ERROR] = rs_log_error,
    };
    uint32_t count = rigsim_report_count(held), errors = loader->log.errors;
    uint64_t *keys = count ? RS_TAKE(&loader->pool, uint64_t, count) : NULL;
    if (!keys)
        return;
    rigsim_diagnostic said;
    for (uint32_t i = 0; i < count; i++) {
        rigsim_report_get(held, i, &said, sizeof said);
        keys[i] = (uint64_t)rank_of(&said, path) << 32 | i;
    }
    rs_sort(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        rigsim_report_get(held, (uint32_t)keys[i], &said, sizeof said);
        LOGGERS[said.severity](&loader->log, (rs_place){said.file, said.line, said.column}, said.code, "%s",
                               said.message);
    }
    loader->log.errors = errors; // they were counted when first said
}

rigsim_status rs_truck_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc) {
    rs_pool *pool = &loader->pool;
    truck *t = RS_TAKE(pool, truck, 1);
    if (!t)
        return RIGSIM_ERROR_MEMORY;
    t->loader = loader, t->desc = desc, t->path = path;
    t->path_text = rs_desc_add_text(desc, path, strlen(path));
    t->sections.pool = t->node_names.pool = pool;
    t->last_inertia_row = RIGSIM_NONE;
    t->spare_row = RS_TAKE(pool, uint32_t, TRUCK_SPARE_WORDS);

    // The stages go by kind of part, so what they say is held back and then put in the file's order.
    rigsim_report **report = loader->log.report, *held = NULL;
    loader->log.report = report ? &held : NULL;
    rs_truck_read(t, text);
    for (uint32_t i = 0; i < RS_COUNT_OF(STAGES) && !rs_truck_failed(t); i++)
        STAGES[i](t);
    loader->log.report = report;
    report_by_line(loader, path, held);
    rigsim_report_destroy(held);

    rs_array_release(&t->section_lines, &desc->allocator);
    rs_array_release(&t->fields, &desc->allocator);
    rs_array_release(&t->references, &desc->allocator);
    rs_array_release(&t->beams, &desc->allocator);
    return desc->failure ? desc->failure : t->is_refused ? RIGSIM_ERROR_INPUT : RIGSIM_OK;
}
