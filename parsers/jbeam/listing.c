// Walks a vehicle's folders.
#include "jbeam/listing.h"

#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 16,
    MAX_ENTRIES = 200000, // of all the folders together
};

// Hidden entries are left out: they are tools' records, such as the ._ files of macOS.
static void note_entry(void *context, const char *name, uint32_t kind) {
    jbeam_listing *files = context;
    jbeam *j = files->j;
    if (++files->entries > MAX_ENTRIES)
        rs_jbeam_fail(j, RIGSIM_ERROR_LIMIT, (rs_place){files->folder, 0, 0}, "too-many-files",
                      "the folders hold more than the limit of %d entries; give one vehicle's own",
                      MAX_ENTRIES);
    bool is_wanted = kind == RS_ENTRY_FOLDER || rs_path_ends(name, ".jbeam") || rs_path_ends(name, ".pc") ||
                     (!files->depth && rs_slice_is_any_case(rs_slice_of(name), "info.json"));
    if (rs_jbeam_failed(j) || !name[0] || name[0] == '.' || rs_path_folder(name).length ||
        (!is_wanted && (kind != RS_ENTRY_LINK || strchr(name, '.'))))
        return;
    const char *path = rs_path_join(j->pool, rs_slice_of(files->folder), rs_slice_of(name));
    if (!path)
        return;
    if (kind == RS_ENTRY_LINK) {
        rs_jbeam_warn(j, (rs_place){path, 0, 0}, "link-skipped",
                      "this link is skipped, as it could lead out of the folder; put a copy in its place");
        return;
    }
    const char **kept = JBEAM_GROW(j, &files->paths, const char *);
    if (kept)
        *kept = kind == RS_ENTRY_FOLDER ? rs_path_join(j->pool, rs_slice_of(path), rs_slice_of("")) : path;
}

const char *rs_jbeam_bare_folder(jbeam *j, rs_slice folder) {
    const char *copy = rs_path_bare(j->pool, folder);
    return copy ? copy : "";
}

// Recurses no deeper than MAX_FOLDER_DEPTH.
void rs_jbeam_list_folder(jbeam_listing *files, const char *folder) {
    jbeam *j = files->j;
    uint32_t first = files->paths.count;
    files->folder = rs_jbeam_bare_folder(j, rs_slice_of(folder));
    rigsim_status status = rs_list_folder(j->loader, files->folder, note_entry, files);
    if (status == RIGSIM_ERROR_MEMORY)
        j->status = status;
    else if (status)
        rs_jbeam_warn(j, (rs_place){folder, 0, 0}, "unreadable-file", "this folder cannot be listed");
    uint32_t end = files->paths.count;
    if (rs_jbeam_failed(j) || first == end)
        return;
    rs_sort_paths((const char **)files->paths.items + first, end - first);
    files->depth++;
    for (uint32_t i = first; i < end && !rs_jbeam_failed(j); i++) {
        const char *path = rs_jbeam_listed(files, i);
        if (rs_path_ends(path, "/") && files->depth <= MAX_FOLDER_DEPTH)
            rs_jbeam_list_folder(files, path);
        else if (rs_path_ends(path, "/"))
            rs_jbeam_warn(j, (rs_place){path, 0, 0}, "nesting-too-deep",
                          "this is skipped: folders nest deeper than the limit of %d", MAX_FOLDER_DEPTH);
    }
    files->depth--;
}

bool rs_jbeam_has_listed(const jbeam_listing *files, const char *extension) {
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(files->j); i++)
        if (rs_path_ends(rs_jbeam_listed(files, i), extension))
            return true;
    return false;
}
