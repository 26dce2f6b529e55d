// Tells by their names which files and folders of a mod are its vehicles, terrains and so on.
#include "contents.h"

#include "text/file.h"

#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 64,
    MAX_ENTRIES = 1000000, // of all the folders together
    KIND_COUNT = RIGSIM_CONTENT_ARCHIVE + 1,
};

// A .cs is not among them, since in a mod it is far more often a list of materials than a hover script.
static const struct {
    const char *ending;
    uint32_t kind;
} ENDINGS[] = {
    {".truck", RIGSIM_CONTENT_VEHICLE},    {".car", RIGSIM_CONTENT_VEHICLE},
    {".boat", RIGSIM_CONTENT_VEHICLE},     {".airplane", RIGSIM_CONTENT_VEHICLE},
    {".trailer", RIGSIM_CONTENT_VEHICLE},  {".load", RIGSIM_CONTENT_VEHICLE},
    {".fixed", RIGSIM_CONTENT_VEHICLE},    {".train", RIGSIM_CONTENT_VEHICLE},
    {".machine", RIGSIM_CONTENT_VEHICLE},  {".terrn2", RIGSIM_CONTENT_TERRAIN},
    {".terrn", RIGSIM_CONTENT_TERRAIN},    {".cfg", RIGSIM_CONTENT_SURFACES},
    {".addonpart", RIGSIM_CONTENT_ADD_ON}, {".tuneup", RIGSIM_CONTENT_ADD_ON},
    {".zip", RIGSIM_CONTENT_ARCHIVE},
};

// Paths of folders end in '/' here, so that a folder sorts next to what it holds.
typedef struct survey {
    rs_loader *loader;
    rigsim_status status;
    const char *folder; // that is being listed
    uint32_t entry_count;
    // Each of these holds const char *.
    rs_array entries; // of the folders from the top down to this one
    rs_array found[KIND_COUNT];
    rs_array part_folders;
} survey;

// What the folders above one make of its .jbeam files.
typedef struct ancestry {
    const char *owner; // their vehicle's folder, if one is known
    bool in_vehicles;  // this is the `vehicles` folder
    bool is_settled;   // by being in a folder of that; without an owner, they are common parts
    uint32_t depth;
} ancestry;

static const char *path_at(const rs_array *paths, uint32_t index) {
    return ((const char *const *)paths->items)[index];
}

static void keep(survey *s, rs_array *paths, const char *path) {
    const char **kept = path ? RS_PUSH(paths, &s->loader->pool.allocator, const char *) : NULL;
    if (kept)
        *kept = path;
    else
        s->status = RIGSIM_ERROR_MEMORY;
}

static bool is_named(const char *path, const char *name) {
    return rs_slice_is_any_case(rs_path_name(path), name);
}

static uint32_t kind_of_file(const char *path) {
    for (uint32_t i = 0; i < RS_COUNT_OF(ENDINGS); i++)
        if (rs_path_ends(path, ENDINGS[i].ending))
            return ENDINGS[i].kind;
    return is_named(path, "objects.txt") ? RIGSIM_CONTENT_SCENERY : RIGSIM_NONE;
}

// Hidden files and __MACOSX hold tools' records, which are named like the files that they describe.
static void note_entry(void *context, const char *name, uint32_t kind) {
    survey *s = context;
    if (!s->status && ++s->entry_count > MAX_ENTRIES) {
        rs_log_error(&s->loader->log, (rs_place){s->folder, 0, 0}, "too-many-files",
                     "the folders hold more than the limit of %d entries; give one mod's own", MAX_ENTRIES);
        s->status = RIGSIM_ERROR_LIMIT;
    }
    bool is_litter = !name[0] || name[0] == '.' || rs_path_folder(name).length || is_named(name, "__MACOSX");
    bool is_wanted = kind == RS_ENTRY_FOLDER || kind_of_file(name) != RIGSIM_NONE ||
                     rs_path_ends(name, ".jbeam") || is_named(name, "info.json");
    if (s->status || is_litter || !is_wanted || kind == RS_ENTRY_LINK)
        return;
    rs_pool *pool = &s->loader->pool;
    const char *path = rs_path_join(pool, rs_slice_of(s->folder), rs_slice_of(name));
    keep(s, &s->entries,
         path && kind == RS_ENTRY_FOLDER ? rs_path_join(pool, rs_slice_of(path), rs_slice_of("")) : path);
}

// Adds the folder's entries, in order.
static void list_entries(survey *s, const char *folder, bool is_top) {
    uint32_t first = s->entries.count;
    rigsim_status status = rs_list_folder(s->loader, s->folder = folder, note_entry, s);
    rs_place place = {folder, 0, 0};
    if (status == RIGSIM_ERROR_MEMORY) {
        s->status = status;
    } else if (status && is_top) {
        rs_log_error(&s->loader->log, place, "file-not-found", "there is no such folder to be listed");
        s->status = RIGSIM_ERROR_NOT_FOUND;
    } else if (status) {
        rs_log_warning(&s->loader->log, place, "unreadable-file", "this folder cannot be listed");
    }
    if (!s->status && s->entries.count > first)
        rs_sort_paths((const char **)s->entries.items + first, s->entries.count - first);
}

// Recurses no deeper than MAX_FOLDER_DEPTH.
static void walk(survey *s, const char *folder, ancestry above) {
    const char *bare = rs_path_bare(&s->loader->pool, rs_slice_of(folder));
    if (!bare)
        return;
    if (above.depth > MAX_FOLDER_DEPTH) {
        rs_log_warning(&s->loader->log, (rs_place){bare, 0, 0}, "nesting-too-deep",
                       "this is skipped: folders nest deeper than the limit of %d", MAX_FOLDER_DEPTH);
        return;
    }
    ancestry here = {above.owner, false, above.is_settled || above.in_vehicles, above.depth + 1};
    here.in_vehicles = !here.is_settled && is_named(bare, "vehicles");
    if (above.in_vehicles)
        here.owner = is_named(bare, "common") ? NULL : folder;
    if (above.in_vehicles && !here.owner)
        keep(s, &s->found[RIGSIM_CONTENT_COMMON_PARTS], bare);

    uint32_t first = s->entries.count;
    list_entries(s, bare, !above.depth);
    uint32_t end = s->entries.count;
    for (uint32_t i = first; i < end && !here.is_settled; i++)
        here.owner = is_named(path_at(&s->entries, i), "info.json") ? folder : here.owner;
    for (uint32_t i = first; i < end && !s->status; i++) {
        const char *path = path_at(&s->entries, i);
        if (rs_path_ends(path, "/"))
            walk(s, path, here);
        else if (kind_of_file(path) != RIGSIM_NONE)
            keep(s, &s->found[kind_of_file(path)], path);
        else if (rs_path_ends(path, ".jbeam") && (here.owner || !here.is_settled))
            keep(s, &s->part_folders, here.owner ? here.owner : folder);
    }
    s->entries.count = first;
}

// A folder of parts within another belongs to the same vehicle. The top one keeps the caller's spelling.
static void add_part_folders(survey *s, const char *top, const char *as_given) {
    rs_sort_paths(s->part_folders.items, s->part_folders.count);
    const char *outer = NULL;
    for (uint32_t i = 0; i < s->part_folders.count; i++) {
        const char *folder = path_at(&s->part_folders, i);
        if (outer && rs_slice_starts(rs_slice_of(folder), outer))
            continue;
        outer = folder;
        keep(s, &s->found[RIGSIM_CONTENT_VEHICLE],
             folder == top ? as_given : rs_path_bare(&s->loader->pool, rs_slice_of(folder)));
    }
}

// A map that was converted often still has its old file beside the new.
static void drop_old_terrains(rs_array *terrains) {
    const char **paths = terrains->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < terrains->count; i++)
        if (!rs_path_ends(paths[i], ".terrn"))
            paths[kept++] = paths[i];
    terrains->count = kept ? kept : terrains->count;
}

rigsim_status rigsim_find_contents(const char *folder, const rigsim_load_options *options,
                                   rigsim_content_visitor visit, void *context, rigsim_report **report) {
    rs_loader loader;
    if (!folder || !visit || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    survey s = {.loader = &loader};
    const char *top = rs_path_join(&loader.pool, rs_slice_of(*folder ? folder : "."), rs_slice_of(""));
    if (top)
        walk(&s, top, (ancestry){0});
    if (!s.status)
        add_part_folders(&s, top, *folder ? folder : ".");
    drop_old_terrains(&s.found[RIGSIM_CONTENT_TERRAIN]);
    bool is_whole = !s.status && !loader.pool.failed && !loader.log.out_of_memory;
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        for (uint32_t i = 0; is_whole && i < s.found[kind].count; i++)
            visit(context, path_at(&s.found[kind], i), kind);
        rs_array_release(&s.found[kind], &loader.pool.allocator);
    }
    rs_array_release(&s.entries, &loader.pool.allocator);
    rs_array_release(&s.part_folders, &loader.pool.allocator);
    return rs_loader_end(&loader, s.status);
}

// ---- a mod's own common parts

typedef struct search {
    const char *name;
    char found[sizeof "vehicles"];
} search;

static void consider_folder(void *context, const char *name, uint32_t kind) {
    search *wanted = context;
    if (kind == RS_ENTRY_FOLDER && rs_slice_is_any_case(rs_slice_of(name), wanted->name) &&
        strcmp(name, wanted->found) > 0)
        memcpy(wanted->found, name, strlen(name) + 1);
}

static const char *step_to(rs_loader *loader, const char *folder, const char *name) {
    return folder ? rs_path_join(&loader->pool, rs_slice_of(folder), rs_slice_of(name)) : NULL;
}

// In any case. NULL if there is none.
static const char *find_folder(rs_loader *loader, const char *parent, const char *name) {
    search wanted = {name, ""};
    if (parent)
        rs_list_folder(loader, parent, consider_folder, &wanted);
    return *wanted.found ? step_to(loader, parent, wanted.found) : NULL;
}

static const char *vehicles_folder_in_path(rs_loader *loader, const char *path) {
    const char *at = rs_path_bare(&loader->pool, rs_slice_of(path));
    while (at && rs_path_name(at).length && !is_named(at, "..")) {
        at = rs_path_bare(&loader->pool, rs_path_folder(at));
        if (at && is_named(at, "vehicles"))
            return at;
    }
    return NULL;
}

// A path from the current folder may start below `vehicles`, which then shows only from further up.
static const char *vehicles_folder_above(rs_loader *loader, const char *path, bool is_folder) {
    const char *at = is_folder ? path : rs_path_bare(&loader->pool, rs_path_folder(path));
    for (int level = 0; level < (is_folder ? 1 : 2); level++) { // a .pc may lie one folder down
        at = step_to(loader, at, "..");
        if (find_folder(loader, at, "common"))
            return find_folder(loader, find_folder(loader, step_to(loader, at, ".."), "vehicles"), "common")
                       ? at
                       : NULL;
    }
    return NULL;
}

void rs_add_own_common_folder(rs_loader *loader, const char *path, bool is_folder) {
    rigsim_load_options *options = &loader->options;
    const char *vehicles = vehicles_folder_in_path(loader, path);
    if (!vehicles && !options->files.read && !rs_is_path_separator(*path))
        vehicles = vehicles_folder_above(loader, path, is_folder);
    const char *own = find_folder(loader, vehicles, "common");
    const char **folders =
        own ? RS_TAKE(&loader->pool, const char *, options->common_folder_count + 1) : NULL;
    if (!folders)
        return;
    uint32_t count = 0;
    folders[count++] = own;
    for (uint32_t i = 0; i < options->common_folder_count; i++)
        if (strcmp(options->common_folders[i], own) != 0)
            folders[count++] = options->common_folders[i];
    options->common_folders = folders;
    options->common_folder_count = count;
}
