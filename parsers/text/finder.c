// Searches breadth first, so that a file beside the mod's own costs one listing.
#include "text/finder.h"

#include <string.h>

// These bound the search when a mod has been unpacked into a folder with much else.
enum {
    MAX_DEPTH = 8,
    MAX_ENTRIES = 200000,
};

typedef struct listing {
    rs_finder *finder;
    const char *folder;
} listing;

static bool add_entry(rs_finder *finder, const char *path, uint32_t kind) {
    if (finder->count == finder->capacity) {
        uint32_t capacity = 2 * finder->capacity + 64;
        rs_found *entries = RS_TAKE(&finder->loader->pool, rs_found, capacity);
        if (!entries)
            return false;
        if (finder->count)
            memcpy(entries, finder->entries, finder->count * sizeof *entries);
        finder->entries = entries;
        finder->capacity = capacity;
    }
    if (path)
        finder->entries[finder->count++] = (rs_found){path, finder->rank, kind};
    return path != NULL;
}

static void offer_latest(const rs_finder *finder, rs_names *names) {
    const rs_found *latest = &finder->entries[finder->count - 1];
    uint32_t *best = rs_names_entry(names, rs_path_name(latest->path));
    if (best && (*best == RIGSIM_NONE || (finder->entries[*best].rank == latest->rank &&
                                          strcmp(latest->path, finder->entries[*best].path) < 0)))
        *best = finder->count - 1;
}

static void visit(void *context, const char *name, uint32_t kind) {
    const listing *in = context;
    rs_finder *finder = in->finder;
    if (name[0] == '.' || finder->count >= MAX_ENTRIES)
        return;
    const char *path = rs_path_join(&finder->loader->pool, rs_slice_of(in->folder), rs_slice_of(name));
    if (!add_entry(finder, path, kind) || kind == RS_ENTRY_FOLDER)
        return;
    offer_latest(finder, &finder->exact);
    offer_latest(finder, &finder->any_case);
}

static bool begin_root(rs_finder *finder) {
    rs_loader *loader = finder->loader;
    if (finder->roots > loader->options.common_folder_count)
        return false;
    finder->exact.pool = finder->any_case.pool = &loader->pool;
    finder->any_case.any_case = true;
    rs_slice folder = finder->roots ? rs_slice_of(loader->options.common_folders[finder->roots - 1])
                                    : rs_path_folder(finder->beside);
    finder->roots++;
    finder->depth = 0;
    finder->listed = finder->count;
    return add_entry(finder, rs_path_bare(&loader->pool, folder), RS_ENTRY_FOLDER);
}

// False when there is nothing more to list.
static bool list_level(rs_finder *finder) {
    if ((finder->listed == finder->count || finder->depth == MAX_DEPTH) && !begin_root(finder))
        return false;
    finder->depth++;
    finder->rank++;
    for (uint32_t end = finder->count; finder->listed < end; finder->listed++) {
        rs_found entry = finder->entries[finder->listed];
        if (entry.kind == RS_ENTRY_FOLDER && finder->count < MAX_ENTRIES)
            rs_list_folder(finder->loader, entry.path, visit, &(listing){finder, entry.path});
    }
    return true;
}

const char *rs_finder_find(rs_finder *finder, rs_slice name) {
    const rigsim_files *host = &finder->loader->options.files;
    if (rs_slice_has(name, '/') || rs_slice_has(name, '\\') || (host->read && !host->list))
        return rs_find_beside(finder->loader, finder->beside, name);
    uint32_t nearest;
    while ((nearest = rs_names_find(&finder->any_case, name)) == RIGSIM_NONE)
        if (!list_level(finder))
            return NULL;
    uint32_t exact = rs_names_find(&finder->exact, name);
    bool is_as_near = exact != RIGSIM_NONE && finder->entries[exact].rank == finder->entries[nearest].rank;
    return finder->entries[is_as_near ? exact : nearest].path;
}

void rs_finder_all(rs_finder *finder) {
    while (list_level(finder))
        continue;
}
