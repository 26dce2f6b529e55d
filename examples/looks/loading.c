// Loads a model from where its vehicle or its map came from.
#include "looks.h"

#include <stdlib.h>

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
    // A model goes on without a file that cannot be unpacked, and its own limit is the one that counts.
    from->is_model = true;
    from->allowance = RIGSIM_MAX_MODEL_BYTES;
    rigsim_model *model = NULL;
    if (path)
        require_memory(rig ? rigsim_model_load(rig, path, &options, &model, &from->report)
                           : rigsim_model_load_terrain(terrain, &options, &model, &from->report),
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
    return load(from, NULL, terrain, map_info(terrain).path, options);
}
