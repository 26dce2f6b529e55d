#include "maps.h"

#include <stdlib.h>
#include <string.h>

rigsim_terrain *load_map(loader *from, const file_request *file, const char *path) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = file->common_folders.words;
    options.common_folder_count = file->common_folders.count;
    return load_terrain(from, path, &options);
}

rigsim_terrain *open_map(const file_request *file, const char *path) {
    loader from = {0};
    path_list maps = list_maps(&from, path);
    rigsim_terrain *terrain = NULL;
    if (maps.count > 1 && !is_plain_file(path)) {
        complain("there are several maps in", path, "; give the path of one:");
        for (size_t i = 0; i < maps.count; i++) {
            fputs("  ", stderr);
            put_plain(stderr, maps.paths[i]);
            fputc('\n', stderr);
        }
    } else {
        terrain = load_map(&from, file, maps.count == 1 ? maps.paths[0] : path);
        put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    }
    free_paths(&maps);
    close_loader(&from);
    return terrain;
}

rigsim_terrain_info map_info(const rigsim_terrain *terrain) {
    rigsim_terrain_info info;
    require(rigsim_terrain_get_info(terrain, &info, sizeof info), "read the map");
    return info;
}
