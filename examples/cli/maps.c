#include "maps.h"

#include <stdlib.h>
#include <string.h>

typedef struct folder_search {
    size_t length; // of the folder's path
    path_list maps;
} folder_search;

static void note_map(void *context, const char *path, uint32_t kind) {
    folder_search *search = context;
    if (kind == RIGSIM_CONTENT_TERRAIN && folder_length(path) <= search->length + 1)
        add_path(&search->maps, copy_text(path, strlen(path)));
}

path_list list_maps(loader *from, const char *path) {
    folder_search search = {strlen(path), list_contents(from, path, RIGSIM_CONTENT_TERRAIN)};
    if (has_ending(path, ".terrn2") || has_ending(path, ".terrn") || has_ending(path, ".otc"))
        add_path(&search.maps, copy_text(path, strlen(path)));
    else if (!is_plain_file(path))
        require_memory(rigsim_find_contents(path, NULL, note_map, &search, NULL), "search the folder");
    return search.maps;
}

rigsim_terrain *load_map(loader *from, const file_request *file, const char *path) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = file->common_folders.words;
    options.common_folder_count = file->common_folders.count;
    rigsim_terrain *terrain = NULL;
    path = begin_load(from, path, RIGSIM_CONTENT_TERRAIN, &options);
    if (path)
        require_memory(rigsim_terrain_load(path, &options, &terrain, &from->report), "load the map");
    if (!from->fault.code)
        return terrain;
    rigsim_terrain_destroy(terrain);
    return NULL;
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
