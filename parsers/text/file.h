// Files, through the host's reader or from the file system.
#ifndef RS_TEXT_FILE_H
#define RS_TEXT_FILE_H

#include "base/log.h"
#include "text/file_system.h"
#include "text/slice.h"

#include <rigsim/load.h>

// What every parser is given for one load. All that it reads lives in the pool, until the load ends.
typedef struct rs_loader {
    rigsim_files files;
    const char *config;          // NULL for the default
    rigsim_load_options options; // the rest of what the host asked for
    rs_pool pool;
    rs_log log;
    uint64_t host_float_mode;
} rs_loader;

// These two frame a public call, and set and restore the floating-point mode. `begin` is false, and needs no
// `end`, if the options are malformed. `end` releases the pool, and returns `status`, or MEMORY if
// the pool or the log ran out of it.
bool rs_loader_begin(rs_loader *loader, const rigsim_load_options *options, rigsim_report **report);
rigsim_status rs_loader_end(rs_loader *loader, rigsim_status status);

// Both fail with MEMORY, or with an error in the log: NOT_FOUND, LIMIT (past RIGSIM_MAX_FILE_BYTES) or INPUT.
// The second also decodes the file, as rs_decode_text does.
rigsim_status rs_read_bytes(rs_loader *loader, const char *path, rs_slice *bytes);
rigsim_status rs_read_text(rs_loader *loader, const char *path, rs_slice *text);

// Logs an error and returns LIMIT if a file of this size is too large.
rigsim_status rs_check_file_size(rs_loader *loader, const char *path, uint64_t size);

// Whether the path is a folder that can be listed. Logs nothing.
bool rs_is_folder(rs_loader *loader, const char *path);

// Visits a folder's entries in any order, with an RS_ENTRY_* for `is_folder`. "" is the current folder. Logs
// nothing.
rigsim_status rs_list_folder(rs_loader *loader, const char *folder, rigsim_entry_visitor visit,
                             void *context);

// The path of the file that the one at `path` means by `name`: in its folder or below, with '/' or '\'
// between the parts, and in any case (an exact match wins, and then the first in byte order). NULL if there
// is none, or if the name is absolute or has a ".." part. Logs nothing.
const char *rs_find_beside(rs_loader *loader, const char *path, rs_slice name);

// A path up to and including its last separator, and the rest.
rs_slice rs_path_folder(const char *path);
rs_slice rs_path_name(const char *path);

// In the pool; NULL if that fails. Adds a '/' if the folder needs one.
const char *rs_path_join(rs_pool *pool, rs_slice folder, rs_slice name);

#endif
