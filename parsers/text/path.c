// Takes paths apart and puts them together.
#include "text/path.h"

#include <string.h>

rs_slice rs_path_folder(const char *path) {
    rs_slice folder = rs_slice_of(path);
    while (folder.length && !rs_is_path_separator(path[folder.length - 1]))
        folder.length--;
    return folder;
}

rs_slice rs_path_name(const char *path) {
    return rs_slice_of(path + rs_path_folder(path).length);
}

const char *rs_path_join(rs_pool *pool, rs_slice folder, rs_slice name) {
    size_t start = folder.length + (folder.length && !rs_is_path_separator(folder.text[folder.length - 1]));
    char *path = RS_TAKE(pool, char, start + name.length + 1);
    if (path && folder.length) {
        path[folder.length] = start > folder.length ? '/' : 0;
        memcpy(path, folder.text, folder.length);
    }
    if (path && name.length)
        memcpy(path + start, name.text, name.length);
    return path;
}

const char *rs_path_bare(rs_pool *pool, rs_slice folder) {
    while (folder.length > 1 && rs_is_path_separator(folder.text[folder.length - 1]))
        folder.length--;
    return rs_pool_string(pool, folder.text, folder.length);
}

rs_slice rs_path_stem(rs_slice name, const char *extension) {
    if (rs_slice_ends_any_case(name, extension))
        name.length -= rs_slice_of(extension).length;
    return name;
}

rs_slice rs_path_without_extension(rs_slice name) {
    for (uint32_t at = name.length; at-- && !rs_is_path_separator(name.text[at]);)
        if (name.text[at] == '.')
            return rs_slice_head(name, at);
    return name;
}

static void sift_down(const char **paths, uint32_t at, uint32_t count) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && strcmp(paths[child + 1], paths[child]) > 0;
        if (strcmp(paths[child], paths[at]) <= 0)
            return;
        const char *held = paths[at];
        paths[at] = paths[child];
        paths[child] = held;
    }
}

void rs_sort_paths(const char **paths, uint32_t count) {
    for (uint32_t at = count / 2; at--;)
        sift_down(paths, at, count);
    while (count > 1) {
        const char *greatest = paths[0];
        paths[0] = paths[--count];
        paths[count] = greatest;
        sift_down(paths, 0, count);
    }
}
