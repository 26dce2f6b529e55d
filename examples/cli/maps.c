#include "maps.h"

#include "inputs.h"

rigsim_terrain *load_map(loader *from, const file_request *file, const char *path) {
    rigsim_load_options options = load_options_for(file);
    return load_terrain(from, path, &options);
}

rigsim_terrain *open_map(const file_request *file, const char *path) {
    loader from = {0};
    rigsim_terrain *terrain = load_map(&from, file, path);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    close_loader(&from);
    return terrain;
}
