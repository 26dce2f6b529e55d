// What every stage uses: diagnostics, the budget, and writing to the description.
#include "jbeam/jbeam.h"

enum {
    KEY_BYTES = 320,
};

void rs_jbeam_warn(jbeam *j, rs_place place, const char *code, const char *pattern, ...) {
    if (rs_jbeam_failed(j) || j->warned.count > RIGSIM_MAX_DIAGNOSTICS)
        return;
    char key[KEY_BYTES];
    size_t length = rs_format(key, sizeof key, "%u %u %s %s", (unsigned)place.line, (unsigned)place.column,
                              code, place.file ? place.file : "");
    if (rs_names_find(&j->warned, (rs_slice){key, (uint32_t)length}) != RIGSIM_NONE)
        return;
    const char *kept = rs_pool_string(j->pool, key, length);
    if (kept)
        rs_names_add(&j->warned, rs_slice_of(kept), 0);

    va_list arguments;
    va_start(arguments, pattern);
    rs_log_list(&j->loader->log, RIGSIM_SEVERITY_WARNING, place, code, pattern, arguments);
    va_end(arguments);
}

const char *rs_jbeam_case_hint(const rs_names *any_case_names, rs_slice name) {
    return rs_names_find(any_case_names, name) == RIGSIM_NONE ? "" : "; there is one in another letter case";
}

void rs_jbeam_fail(jbeam *j, rigsim_status status, rs_place place, const char *code, const char *pattern,
                   ...) {
    if (rs_jbeam_failed(j))
        return;
    j->status = status;
    va_list arguments;
    va_start(arguments, pattern);
    rs_log_list(&j->loader->log, RIGSIM_SEVERITY_ERROR, place.file ? place : (rs_place){j->path, 0, 0}, code,
                pattern, arguments);
    va_end(arguments);
}

bool rs_jbeam_failed(const jbeam *j) {
    return j->status || j->pool->failed || j->desc->failure;
}

bool rs_jbeam_spend(jbeam *j, uint64_t steps, rs_place place) {
    if (steps <= JBEAM_MAX_STEPS - j->steps)
        j->steps += (uint32_t)steps;
    else
        rs_jbeam_fail(
            j, RIGSIM_ERROR_LIMIT, place, "too-complex",
            "the vehicle needs more than the limit of %u values here; look for parts, components or "
            "formulas that repeat one another",
            (unsigned)(JBEAM_MAX_STEPS / JBEAM_STEPS_PER_VALUE));
    return !rs_jbeam_failed(j);
}

void *rs_jbeam_grow(jbeam *j, rs_array *array, size_t item_size) {
    void *item = rs_array_push(array, &j->pool->allocator, item_size, 1);
    if (!item)
        j->status = RIGSIM_ERROR_MEMORY;
    return item;
}

void *rs_jbeam_add(jbeam *j, uint32_t table, const jbeam_value *origin) {
    rs_place place = origin && origin->place.file ? origin->place : (rs_place){j->path, 0, 0};
    if (!rs_jbeam_spend(j, rs_table_of(table)->row_size / JBEAM_BYTES_PER_STEP, place))
        return j->spare_row;
    rigsim_source source = {rs_jbeam_add_text(j, rs_slice_of(place.file)), place.line};
    void *row = rs_add_row(j->desc, table, source, &j->loader->log, place);
    return row ? row : j->spare_row;
}

rigsim_text rs_jbeam_add_text(jbeam *j, rs_slice text) {
    uint32_t *entry = text.length ? rs_names_entry(&j->strings, text) : NULL;
    if (entry && *entry == RIGSIM_NONE)
        *entry = rs_add_slice(j->desc, text);
    return entry ? *entry : 0;
}

void rs_jbeam_append(jbeam *j, rigsim_list *list, uint32_t index) {
    if (rs_jbeam_spend(j, 1, (rs_place){0}))
        rs_append_index(j->desc, list, index);
}

void rs_jbeam_append_number(jbeam *j, rigsim_list *list, float number) {
    if (rs_jbeam_spend(j, 1, (rs_place){0}))
        rs_append_number(j->desc, list, number);
}
