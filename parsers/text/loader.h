// The state of one load, from the start of a public call to its end.
#ifndef RS_TEXT_LOADER_H
#define RS_TEXT_LOADER_H

#include "base/float_mode.h"
#include "base/log.h"

#include <rigsim/load.h>

// What every parser is given for one load. All that it reads lives in the pool, until the load ends.
typedef struct rs_loader {
    rigsim_load_options options;
    rs_pool pool;
    rs_log log;
    rs_float_mode host_float_mode;
} rs_loader;

// These two frame a public call, and set and restore the floating-point mode. `begin` is false, and needs no
// `end`, if the options are malformed. `end` releases the pool, and returns `status`, or MEMORY if
// the pool or the log ran out of it.
bool rs_loader_begin(rs_loader *loader, const rigsim_load_options *options, rigsim_report **report);
rigsim_status rs_loader_end(rs_loader *loader, rigsim_status status);

// Diagnostics that are held back, to be passed on in another order or as lesser ones.
typedef struct rs_held {
    rs_log outer;
    rigsim_report *report; // stays NULL if the host wants none
} rs_held;

// What is logged from now on goes to `held`, until one of the two calls below.
void rs_hold_diagnostics(rs_loader *loader, rs_held *held);

// Those of the file at `path` come first, in the order of their lines.
void rs_pass_on_by_line(rs_loader *loader, rs_held *held, const char *path);

// For a file that the load can do without: its errors become warnings that it is skipped.
void rs_pass_on_as_skipped(rs_loader *loader, rs_held *held);

#endif
