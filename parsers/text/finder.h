// Finds a mod's files by their names alone, in any case and in whatever subfolder they are.
#ifndef RS_TEXT_FINDER_H
#define RS_TEXT_FINDER_H

#include "text/file.h"
#include "text/names.h"

typedef struct rs_found {
    const char *path;
    uint32_t rank; // rises with each folder that is searched, and with depth
    uint32_t kind; // RS_ENTRY_*
} rs_found;

// Start from {.loader = ..., .beside = the path of any file in the mod's top folder}. That folder is searched
// first, and then the load's common folders. Each level is listed once, and only when it is needed. Links to
// folders and names that begin with a dot are passed over. All of it lives in the loader's pool.
typedef struct rs_finder {
    rs_loader *loader;
    const char *beside;
    rs_found *entries;
    uint32_t count, capacity;
    uint32_t listed;          // entries before this have been looked into
    uint32_t roots, depth;    // begun so far, and reached in the latest
    uint32_t rank;            // of the latest level
    rs_names exact, any_case; // the best entry for each name
} rs_finder;

// The path of the file, or NULL. The nearest wins, then an exact match, and then the first in byte order. A
// name with a folder in it is looked for as rs_find_beside does. Logs nothing.
const char *rs_finder_find(rs_finder *finder, rs_slice name);

// Lists all that is left, so that `entries` is whole. They are in order of rank, and in no order within one.
void rs_finder_all(rs_finder *finder);

#endif
