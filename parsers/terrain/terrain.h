// Reading a terrain's files.
#ifndef RS_TERRAIN_TERRAIN_H
#define RS_TERRAIN_TERRAIN_H

#include "desc/terrain.h"
#include "terrain/settings.h"

#define RS_TERRAIN_REACH 1e6 // m: the limit of any length or position in its files

// The file that a setting names, or NULL with an error.
const char *rs_find_named_file(rs_loader *loader, rs_place place, rs_slice name);

// Reads a .otc file, with its page file and its heightmap.
rigsim_status rs_read_geometry(rs_loader *loader, const char *path, rigsim_terrain *terrain);

#endif
