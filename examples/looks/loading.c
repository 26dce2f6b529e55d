// Loads a model from where its vehicle or its map came from.
#include "looks.h"

#include <stdlib.h>

// A file that cannot be unpacked fails any other load, but a model goes on without it.
typedef struct lenient {
    loader *from;
    rigsim_files strict;
} lenient;

static rigsim_status read_leniently(void *user, const char *path, const void **bytes, uint64_t *size) {
    const lenient *l = user;
    rigsim_status status = l->strict.read(l->strict.user, path, bytes, size);
    free(l->from->fault_path);
    l->from->fault_path = NULL;
    l->from->fault.code = NULL;
    return status;
}

static void release(void *user, const void *bytes, uint64_t size) {
    const rigsim_files *strict = &((const lenient *)user)->strict;
    strict->release(strict->user, bytes, size);
}

static rigsim_status list(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    const rigsim_files *strict = &((const lenient *)user)->strict;
    return strict->list(strict->user, folder, visit, context);
}

// All of an archive is one mod, wherever in it the vehicle or the map lies, so it is the last common folder.
// It has either a rig or a terrain.
static rigsim_model *load(loader *from, rigsim_rig *rig, const rigsim_terrain *terrain, const char *path,
                          const rigsim_load_options *given) {
    rigsim_load_options options = *given;
    char *zip = archive_of(path);
    const char **folders = new_array((size_t)options.common_folder_count + 1, sizeof *folders);
    for (uint32_t i = 0; i < options.common_folder_count; i++)
        folders[i] = options.common_folders[i];
    folders[options.common_folder_count] = zip;
    options.common_folders = folders, options.common_folder_count += zip != NULL;

    path = begin_load(from, path, rig ? RIGSIM_CONTENT_VEHICLE : RIGSIM_CONTENT_TERRAIN, &options);
    lenient files = {from, options.files};
    if (options.files.read)
        options.files = (rigsim_files){read_leniently, release, list, &files};
    rigsim_model *model = NULL;
    if (path)
        require_memory(rig ? rigsim_model_load(rig, path, &options, &model, &from->report)
                           : rigsim_terrain_load_model(terrain, &options, &model, &from->report),
                       "load the model");
    free(folders);
    free(zip);
    return model;
}

rigsim_model *load_model(loader *from, rigsim_rig *rig, const char *path,
                         const rigsim_load_options *options) {
    return load(from, rig, NULL, path, options);
}

rigsim_model *load_map_model(loader *from, const rigsim_terrain *terrain,
                             const rigsim_load_options *options) {
    rigsim_terrain_info info;
    require(rigsim_terrain_get_info(terrain, &info, sizeof info), "read the map");
    return load(from, NULL, terrain, info.path, options);
}
