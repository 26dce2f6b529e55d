// Maps, for every verb that reads one.
#ifndef CLI_MAPS_H
#define CLI_MAPS_H

#include "loader.h"
#include "request.h"

// Leaves its diagnostics in the loader, and gives NULL if the map cannot be used. `file` has the common
// folders.
rigsim_terrain *load_map(loader *from, const file_request *file, const char *path);

// The same, but it prints the warnings and errors.
rigsim_terrain *open_map(const file_request *file, const char *path);

// The whole of `rigsim info`, for a map. Gives an exit status.
int describe_map(const request *asked);

#endif
