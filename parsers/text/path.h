// Paths as text. Nothing here looks at a file.
#ifndef RS_TEXT_PATH_H
#define RS_TEXT_PATH_H

#include "base/memory.h"
#include "text/slice.h"

static inline bool rs_is_path_separator(char c) {
    return c == '/' || c == '\\';
}

// In any case.
static inline bool rs_path_ends(const char *path, const char *ending) {
    return rs_slice_ends_any_case(rs_slice_of(path), ending);
}

// A path up to and including its last separator, and the rest.
rs_slice rs_path_folder(const char *path);
rs_slice rs_path_name(const char *path);

// In the pool; NULL if that fails. Adds a '/' if the folder needs one.
const char *rs_path_join(rs_pool *pool, rs_slice folder, rs_slice name);

// A folder as a listing wants it: without a last separator, unless that is all of it. In the pool too.
const char *rs_path_bare(rs_pool *pool, rs_slice folder);

// The name without this extension, if it has it.
rs_slice rs_path_stem(rs_slice name, const char *extension);

// Without its last point and what follows, if its last part has one.
rs_slice rs_path_without_extension(rs_slice name);

// Into byte order. Listings come in any order, and no result may depend on it.
void rs_sort_paths(const char **paths, uint32_t count);

#endif
