// Files, through the host's reader or from the file system.
#ifndef RS_TEXT_FILE_H
#define RS_TEXT_FILE_H

#include "text/file_system.h"
#include "text/loader.h"
#include "text/path.h"

// Both fail with MEMORY, or with an error in the log: NOT_FOUND, LIMIT (past RIGSIM_MAX_FILE_BYTES) or INPUT.
// The second also decodes the file, as rs_decode_text does.
rigsim_status rs_read_bytes(rs_loader *loader, const char *path, rs_slice *bytes);
rigsim_status rs_read_text(rs_loader *loader, const char *path, rs_slice *text);

// As rs_read_bytes, up to RIGSIM_MAX_BINARY_BYTES.
rigsim_status rs_read_large_bytes(rs_loader *loader, const char *path, rs_slice *bytes);

// For a file that the load can do without: one that cannot be read gets a warning, and is empty. Fails only
// with MEMORY.
rigsim_status rs_read_optional_text(rs_loader *loader, const char *path, rs_slice *text);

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

#endif
