// A terrain as it is read.
#ifndef RS_TERRAIN_TERRAIN_H
#define RS_TERRAIN_TERRAIN_H

#include "terrain/settings.h"

#include <rigsim/terrain.h>

#define RS_TERRAIN_REACH 1e6 // m: the limit of any length or position in its files

struct rigsim_terrain {
    rs_pool pool; // holds all that `info` points to
    rigsim_terrain_info info;
};

// m; 0 for a flat one
static inline double rs_terrain_half_width(const rigsim_terrain_info *info) {
    return info->samples ? info->spacing * (info->samples - 1) / 2 : 0;
}

// The file that a setting names, or NULL with an error.
const char *rs_find_named_file(rs_loader *loader, rs_place place, rs_slice name);

// Reads a .otc file, with its page file and its heightmap.
rigsim_status rs_read_geometry(rs_loader *loader, const char *path, rigsim_terrain *terrain);

#endif
