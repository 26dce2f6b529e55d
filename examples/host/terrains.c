// Finds and loads maps.
#include "loader.h"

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
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    if (has_ending(path, ".terrn2") || has_ending(path, ".terrn") || has_ending(path, ".otc"))
        add_path(&search.maps, copy_text(path, strlen(path)));
    else if (!is_plain_file(path) && begin_load(from, path, RIGSIM_CONTENT_TERRAIN, &options))
        require_memory(rigsim_find_contents(path, &options, note_map, &search, NULL), "search the folder");
    return search.maps;
}

rigsim_terrain *load_terrain(loader *from, const char *path, const rigsim_load_options *given) {
    rigsim_load_options options = *given;
    path_list maps = is_plain_file(path) ? (path_list){0} : list_maps(from, path);
    if (maps.count > 1) {
        SET_FAULT(&from->fault, "several-maps", "this holds %u maps; give the path of one in its place",
                  (unsigned)maps.count);
        from->fault_path = copy_text(path, strlen(path));
        from->choices = maps;
        return NULL;
    }
    rigsim_terrain *terrain = NULL;
    path = begin_load(from, maps.count ? maps.paths[0] : path, RIGSIM_CONTENT_TERRAIN, &options);
    if (path)
        require_memory(rigsim_terrain_load(path, &options, &terrain, &from->report), "load the map");
    free_paths(&maps);
    if (!from->fault.code)
        return terrain;
    rigsim_terrain_destroy(terrain);
    return NULL;
}
