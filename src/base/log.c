// A report's storage, and the host's calls that read it.
#include "base/log.h"

#include <string.h>

enum {
    MESSAGE_BYTES = 400,
};

struct rigsim_report {
    rs_pool strings;
    rs_array diagnostics;
    uint32_t offered[2]; // lesser ones and errors, counted apart so that no flood hides an error
};

static rigsim_report *open_report(rs_log *log) {
    if (!*log->report && (*log->report = rs_allocate(&log->allocator, sizeof **log->report)))
        (*log->report)->strings.allocator = log->allocator;
    return *log->report;
}

static bool append(rigsim_report *report, rigsim_diagnostic diagnostic) {
    diagnostic.file = rs_pool_string(&report->strings, diagnostic.file, strlen(diagnostic.file));
    diagnostic.message = rs_pool_string(&report->strings, diagnostic.message, strlen(diagnostic.message));
    if (!diagnostic.file || !diagnostic.message)
        return false;
    rigsim_diagnostic *slot = RS_PUSH(&report->diagnostics, &report->strings.allocator, rigsim_diagnostic);
    if (slot)
        *slot = diagnostic;
    return slot != NULL;
}

void rs_log_list(rs_log *log, uint32_t severity, rs_place place, const char *code, const char *pattern,
                 va_list arguments) {
    bool is_error = severity == RIGSIM_SEVERITY_ERROR;
    log->errors += is_error;
    if (!log->report)
        return;
    rigsim_report *report = open_report(log);
    if (report && report->offered[is_error] > RIGSIM_MAX_DIAGNOSTICS)
        return;
    char message[MESSAGE_BYTES];
    rs_format_list(message, sizeof message, pattern, arguments);
    rigsim_diagnostic diagnostic = {severity, place.line, place.column, 0, code, place.file ? place.file : "",
                                    message};
    if (report && report->offered[is_error]++ == RIGSIM_MAX_DIAGNOSTICS) {
        diagnostic.code = "too-many-diagnostics";
        diagnostic.message = "the rest are not shown; mend those above and check again";
    }
    log->out_of_memory |= !report || !append(report, diagnostic);
}

#define DEFINE_LOGGER(name, severity)                                                                        \
    void name(rs_log *log, rs_place place, const char *code, const char *pattern, ...) {                     \
        va_list arguments;                                                                                   \
        va_start(arguments, pattern);                                                                        \
        rs_log_list(log, severity, place, code, pattern, arguments);                                         \
        va_end(arguments);                                                                                   \
    }

DEFINE_LOGGER(rs_log_note, RIGSIM_SEVERITY_NOTE)
DEFINE_LOGGER(rs_log_warning, RIGSIM_SEVERITY_WARNING)
DEFINE_LOGGER(rs_log_error, RIGSIM_SEVERITY_ERROR)

rigsim_status rs_log_status(const rs_log *log) {
    if (log->out_of_memory)
        return RIGSIM_ERROR_MEMORY;
    return log->errors ? RIGSIM_ERROR_INPUT : RIGSIM_OK;
}

uint32_t rigsim_report_count(const rigsim_report *report) {
    return report ? report->diagnostics.count : 0;
}

rigsim_status rigsim_report_get(const rigsim_report *report, uint32_t index, rigsim_diagnostic *diagnostic,
                                uint32_t size) {
    if (!diagnostic || index >= rigsim_report_count(report))
        return RIGSIM_ERROR_ARGUMENT;
    const rigsim_diagnostic *all = report->diagnostics.items;
    rs_copy_sized(diagnostic, size, &all[index], sizeof *all);
    return RIGSIM_OK;
}

void rigsim_report_destroy(rigsim_report *report) {
    if (!report)
        return;
    rigsim_allocator allocator = report->strings.allocator;
    rs_pool_release(&report->strings);
    rs_array_release(&report->diagnostics, &allocator);
    rs_release(&allocator, report, sizeof *report);
}
