// Begins and ends a load, and holds back its diagnostics.
#include "text/loader.h"

#include "base/maths.h"
#include "base/sort.h"

#include <string.h>

static bool has_whole_lists(const rigsim_load_options *options) {
    for (uint32_t i = 0; i < options->common_folder_count; i++)
        if (!options->common_folders || !options->common_folders[i])
            return false;
    for (uint32_t i = 0; i < options->part_count; i++)
        if (!options->parts || !options->parts[i].slot)
            return false;
    for (uint32_t i = 0; i < options->variable_count; i++)
        if (!options->variables || !options->variables[i].name || !rs_is_finite(options->variables[i].value))
            return false;
    return true;
}

bool rs_loader_begin(rs_loader *loader, const rigsim_load_options *options, rigsim_report **report) {
    rigsim_load_options chosen = {0};
    if (!rs_options_read(&chosen, sizeof chosen, options) || chosen.flags ||
        chosen.mass_dialect > RIGSIM_MASS_UNIT || !has_whole_lists(&chosen))
        return false;
    *loader = (rs_loader){.options = chosen,
                          .pool = {.allocator = chosen.allocator},
                          .log = {.report = report, .allocator = chosen.allocator},
                          .host_float_mode = rs_float_mode_enter()};
    return true;
}

rigsim_status rs_loader_end(rs_loader *loader, rigsim_status status) {
    bool ran_out = loader->pool.failed || loader->log.out_of_memory;
    rs_pool_release(&loader->pool);
    rs_float_mode_leave(loader->host_float_mode);
    return ran_out ? RIGSIM_ERROR_MEMORY : status;
}

void rs_hold_diagnostics(rs_loader *loader, rs_held *held) {
    *held = (rs_held){.outer = loader->log};
    loader->log.report = loader->log.report ? &held->report : NULL;
}

RS_PRINTF(4, 5)
static void repeat(rs_log *log, const rigsim_diagnostic *said, uint32_t severity, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    rs_log_list(log, severity, (rs_place){said->file, said->line, said->column}, said->code, pattern,
                arguments);
    va_end(arguments);
}

// The word that the report is full stays last.
static uint32_t rank_of(const rigsim_diagnostic *said, const char *path) {
    if (strcmp(said->code, "too-many-diagnostics") == 0)
        return UINT32_MAX;
    return strcmp(said->file, path) == 0 ? said->line : UINT32_MAX - 1;
}

void rs_pass_on_by_line(rs_loader *loader, rs_held *held, const char *path) {
    loader->log.report = held->outer.report;
    uint32_t count = rigsim_report_count(held->report), errors = loader->log.errors;
    uint64_t *keys = count ? RS_TAKE(&loader->pool, uint64_t, count) : NULL;
    count = keys ? count : 0;
    rigsim_diagnostic said;
    for (uint32_t i = 0; i < count; i++) {
        rigsim_report_get(held->report, i, &said, sizeof said);
        keys[i] = (uint64_t)rank_of(&said, path) << 32 | i;
    }
    rs_sort(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        rigsim_report_get(held->report, (uint32_t)keys[i], &said, sizeof said);
        repeat(&loader->log, &said, said.severity, "%s", said.message);
    }
    loader->log.errors = errors; // they were counted when first said
    rigsim_report_destroy(held->report);
}

void rs_pass_on_as_skipped(rs_loader *loader, rs_held *held) {
    loader->log.report = held->outer.report;
    loader->log.errors = held->outer.errors;
    rigsim_diagnostic said;
    for (uint32_t i = 0; rigsim_report_get(held->report, i, &said, sizeof said) == RIGSIM_OK; i++)
        repeat(&loader->log, &said, RIGSIM_SEVERITY_WARNING, "%s; the file is skipped", said.message);
    rigsim_report_destroy(held->report);
}
