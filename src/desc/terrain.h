// A terrain as data: a parser fills it, and the world builds from it.
#ifndef RS_DESC_TERRAIN_H
#define RS_DESC_TERRAIN_H

#include "base/memory.h"

#include <rigsim/terrain.h>

struct rigsim_terrain {
    rs_pool pool; // holds all that `info` points to
    rigsim_terrain_info info;
};

// m; 0 for a flat one
static inline double rs_terrain_half_width(const rigsim_terrain_info *info) {
    return info->samples ? info->spacing * (info->samples - 1) / 2 : 0;
}

#endif
