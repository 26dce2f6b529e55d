// The writing side of a report.
#ifndef RS_BASE_LOG_H
#define RS_BASE_LOG_H

#include "base/format.h"
#include "base/memory.h"

#include <rigsim/report.h>

// Start from {.report = the caller's, .allocator = ...}.
typedef struct rs_log {
    rigsim_report **report; // may be NULL
    rigsim_allocator allocator;
    uint32_t errors;
    bool out_of_memory;
} rs_log;

typedef struct rs_place {
    const char *file;
    uint32_t line, column;
} rs_place;

// `code` must be static: lower-case words joined by hyphens, never changed once released.
void rs_log_note(rs_log *log, rs_place place, const char *code, const char *pattern, ...) RS_PRINTF(4, 5);
void rs_log_warning(rs_log *log, rs_place place, const char *code, const char *pattern, ...) RS_PRINTF(4, 5);
void rs_log_error(rs_log *log, rs_place place, const char *code, const char *pattern, ...) RS_PRINTF(4, 5);
void rs_log_list(rs_log *log, uint32_t severity, rs_place place, const char *code, const char *pattern,
                 va_list arguments);

// MEMORY if a diagnostic was lost, INPUT if any was an error, and otherwise OK.
rigsim_status rs_log_status(const rs_log *log);

#endif
