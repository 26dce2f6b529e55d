#include "model/files.h"

enum {
    MOST_FOLDERS = 8, // in a name, that are tried
};

// Listings come in any order, and the model must not depend on it. One folder may hold another.
static void list_all(model_builder *b) {
    rs_finder *finder = &b->finder;
    rs_finder_all(finder);
    rs_names seen = {.pool = b->pool};
    b->paths = RS_TAKE(b->pool, const char *, finder->count);
    for (uint32_t i = 0, first = 0; b->paths && i < finder->count; i++) {
        if (!finder->entries[i].is_folder &&
            rs_names_add(&seen, rs_slice_of(finder->entries[i].path), i) == i)
            b->paths[b->path_count++] = finder->entries[i].path;
        if (i + 1 == finder->count || finder->entries[i + 1].rank != finder->entries[i].rank) {
            rs_sort_paths(b->paths + first, b->path_count - first);
            first = b->path_count;
        }
    }
}

const char *rs_model_next_file(model_builder *b, const char *ending, uint32_t *cursor) {
    if (!b->paths && b->finder.beside)
        list_all(b);
    while (b->paths && *cursor < b->path_count && !rs_model_failed(b))
        if (rs_path_ends(b->paths[(*cursor)++], ending))
            return b->paths[*cursor - 1];
    return NULL;
}

const char *rs_model_find_file(model_builder *b, rs_slice name) {
    uint32_t starts[MOST_FOLDERS], count = 0;
    for (uint32_t at = name.length; at-- && count < MOST_FOLDERS;)
        if (!at || rs_is_path_separator(name.text[at - 1]))
            starts[count++] = at;
    const char *path = NULL;
    while (!path && count && b->finder.beside)
        path = rs_finder_find(&b->finder, rs_slice_after(name, starts[--count]));
    return path;
}

bool rs_model_read(model_builder *b, const char *path, bool is_text, rs_slice *contents) {
    if (rs_model_failed(b))
        return false;
    rs_held held;
    rs_hold_diagnostics(b->loader, &held);
    rigsim_status status = (is_text ? rs_read_text : rs_read_bytes)(b->loader, path, contents);
    rs_pass_on_as_skipped(b->loader, &held);
    if (status == RIGSIM_ERROR_MEMORY)
        b->status = status;
    b->bytes_read += status ? 0 : contents->length;
    if (b->bytes_read > RIGSIM_MAX_MODEL_BYTES)
        rs_model_pass_limit(b, "MiB of files", RIGSIM_MAX_MODEL_BYTES >> 20);
    return !status && !rs_model_failed(b);
}
