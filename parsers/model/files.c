#include "model/files.h"

enum {
    MOST_FOLDERS = 8, // in a name, that are tried
};

// Listings come in any order, and the model must not depend on it. One folder may hold another.
static void list_all(model_builder *b) {
    rs_finder *finder = &b->finder;
    rs_finder_all(finder);
    rs_names seen = b->plain_files = (rs_names){.pool = b->pool};
    b->plain_any_case = (rs_names){.pool = b->pool, .any_case = true};
    b->paths = RS_TAKE(b->pool, const char *, finder->count);
    for (uint32_t i = 0, first = 0; b->paths && i < finder->count; i++) {
        const rs_found *found = &finder->entries[i];
        if (found->kind != RS_ENTRY_FOLDER && rs_names_add(&seen, rs_slice_of(found->path), i) == i)
            b->paths[b->path_count++] = found->path;
        if (found->kind == RS_ENTRY_FILE) {
            rs_names_add(&b->plain_files, rs_slice_of(found->path), i);
            rs_names_add(&b->plain_any_case, rs_slice_of(found->path), i);
        }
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

// A model carries whole files to whoever is given it, so it reads only what its folders were seen to hold.
// A host's reader follows links, which its listing can leave out.
static const char *without_links(model_builder *b, const char *path) {
    if (b->loader->options.files.read && !b->loader->options.files.list)
        return path;
    if (!b->paths)
        list_all(b);
    uint32_t index = rs_names_find(&b->plain_files, rs_slice_of(path));
    index = index == RIGSIM_NONE ? rs_names_find(&b->plain_any_case, rs_slice_of(path)) : index;
    if (index == RIGSIM_NONE && !rs_model_failed(b))
        rs_log_warning(&b->loader->log, (rs_place){path, 0, 0}, "link-skipped",
                       "this is skipped, as a link could lead out of the folder; put a copy in its place");
    return index == RIGSIM_NONE ? NULL : b->finder.entries[index].path;
}

bool rs_model_read(model_builder *b, const char *path, bool is_text, rs_slice *contents) {
    path = rs_model_failed(b) ? NULL : without_links(b, path);
    if (!path || rs_model_failed(b))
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
