// Tells by their names which files of an archive are vehicles, terrains and sceneries.
#include "archive.h"

#include <stdlib.h>
#include <string.h>

#define VEHICLES "vehicles/"
#define COMMON "common/"

// A .cs is not among them, since in a mod it is far more often a list of materials than a hover script.
static const char *const VEHICLE_ENDINGS[] = {".truck", ".car",   ".boat",  ".airplane", ".trailer",
                                              ".load",  ".fixed", ".train", ".machine"};

static const char *last_part(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

// What follows the first folder called vehicles; NULL if there is none.
static const char *below_vehicles(const char *name) {
    while (!has_start(name, VEHICLES)) {
        name = strchr(name, '/');
        if (!name)
            return NULL;
        name++;
    }
    return name + strlen(VEHICLES);
}

static bool has_info(const archive *zip, const char *name, size_t folder_length) {
    char *folder = copy_text(name, folder_length), *path = join_path(folder, "info.json");
    bool found = find_entry(zip, path) != NULL;
    free(path);
    free(folder);
    return found;
}

// The folder of the vehicle that a .jbeam is a part of, with its last '/': vehicles/NAME, or else the nearest
// with an info.json, or else its own. NULL for the parts that all share.
static char *folder_of_part(const archive *zip, const char *name) {
    const char *below = below_vehicles(name);
    if (below && strchr(below, '/'))
        return has_start(below, COMMON) ? NULL : copy_text(name, (size_t)(strchr(below, '/') + 1 - name));
    size_t own = (size_t)(last_part(name) - name);
    for (size_t length = own + 1; length--;) {
        if ((length == 0 || name[length - 1] == '/') && has_info(zip, name, length))
            return copy_text(name, length);
    }
    return copy_text(name, own);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// A folder within another is a part of the same vehicle.
static void add_part_folders(const archive *zip, path_list *found) {
    path_list folders = {0};
    for (const archive_entry *one = zip->entries; one < zip->entries + zip->count; one++) {
        char *folder = has_ending(one->name, ".jbeam") ? folder_of_part(zip, one->name) : NULL;
        if (folder)
            add_path(&folders, folder);
    }
    if (folders.count)
        qsort(folders.paths, folders.count, sizeof *folders.paths, compare_paths);
    const char *outer = NULL;
    for (size_t i = 0; i < folders.count; i++) {
        if (outer && !strncmp(folders.paths[i], outer, strlen(outer)))
            continue;
        outer = folders.paths[i];
        char *path = join_path(zip->path, outer);
        if (*outer) // the top folder keeps its '/', which tells it from the archive
            path[strlen(path) - 1] = 0;
        add_path(found, path);
    }
    free_paths(&folders);
}

static bool is_of_kind(const char *name, content kind) {
    if (kind == CONTENT_TERRAIN)
        return has_ending(name, ".terrn2");
    if (kind == CONTENT_SURFACES)
        return has_ending(name, ".cfg");
    if (kind == CONTENT_SCENERY)
        return has_start(last_part(name), "objects.txt") && has_start("objects.txt", last_part(name));
    for (size_t i = 0; i < COUNT_OF(VEHICLE_ENDINGS); i++) {
        if (has_ending(name, VEHICLE_ENDINGS[i]))
            return true;
    }
    return false;
}

path_list find_contents(const archive *zip, content kind) {
    path_list found = {0};
    for (const archive_entry *one = zip->entries; one < zip->entries + zip->count; one++) {
        if (is_of_kind(one->name, kind))
            add_path(&found, join_path(zip->path, one->name));
    }
    if (kind == CONTENT_VEHICLE)
        add_part_folders(zip, &found);
    return found;
}

char *find_common_parts(const archive *zip, const char *name) {
    const char *below = below_vehicles(name);
    size_t shared = below ? (size_t)(below - name) : 0;
    for (const archive_entry *one = zip->entries; below && one < zip->entries + zip->count; one++) {
        if (strncmp(one->name, name, shared) != 0 || !has_start(one->name + shared, COMMON))
            continue;
        char *folder = copy_text(one->name, shared + strlen(COMMON) - 1);
        char *path = join_path(zip->path, folder);
        free(folder);
        return path;
    }
    return NULL;
}
