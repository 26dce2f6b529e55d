// Diagnostics from loading, compiling and checking.
//
// A call that diagnoses takes `rigsim_report **report`. Pass NULL to discard what it says. Otherwise it
// adds to *report, which it creates on first need, so start from a null pointer and hand the same one to
// each stage. A null report is an empty one.
#ifndef RIGSIM_REPORT_H
#define RIGSIM_REPORT_H

#include "base.h"

// A report keeps this many notes and warnings, and as many errors, and then says that it left some out.
#define RIGSIM_MAX_DIAGNOSTICS 1000

enum {
    RIGSIM_SEVERITY_NOTE = 0,
    RIGSIM_SEVERITY_WARNING = 1, // something was skipped or is suspect; the result can be used
    RIGSIM_SEVERITY_ERROR = 2,
};

typedef struct rigsim_report rigsim_report;

// The strings belong to the report. They may quote a file, so escape them for a terminal or a page.
typedef struct rigsim_diagnostic {
    uint32_t severity; // RIGSIM_SEVERITY_*
    uint32_t line;     // from 1; 0 for the file as a whole
    uint32_t column;   // from 1, in bytes; 0 for the line as a whole
    uint32_t reserved;
    const char *code;    // stable, such as "too-few-fields"
    const char *file;    // empty for a description made in code
    const char *message; // says what to change
} rigsim_diagnostic;

// How many diagnostics it has.
RIGSIM_API uint32_t rigsim_report_count(const rigsim_report *report);

// Copies one diagnostic out. They are in the order in which they were found.
RIGSIM_API rigsim_status rigsim_report_get(const rigsim_report *report, uint32_t index,
                                           rigsim_diagnostic *diagnostic, uint32_t size);

// NULL is allowed.
RIGSIM_API void rigsim_report_destroy(rigsim_report *report);

#endif
