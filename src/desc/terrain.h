// A terrain as data: a parser fills it, and the world builds from it.
#ifndef RS_DESC_TERRAIN_H
#define RS_DESC_TERRAIN_H

#include "base/memory.h"

#include <rigsim/map.h>

enum {
    RS_MAP_LISTS = RIGSIM_MAP_MISSING + 1,
    RS_HOSTS_SURFACE = 0, // among RIGSIM_MAP_SURFACES
};

// A surface as it differs from another: from `base` if the world has that, or else from its own old values.
typedef struct rs_ground_model {
    const char *name;
    const char *base; // may be NULL
    uint32_t given;   // a bit for each 32-bit word of `values` that counts
    rigsim_surface values;
} rs_ground_model;

struct rigsim_terrain {
    rs_pool pool; // holds all that `info` and the lists' items point to
    rigsim_terrain_info info;
    rs_array lists[RS_MAP_LISTS];
    rs_array ground_models; // in the order in which they apply
};

#define RS_MAP_ITEMS(terrain, list, type) ((type *)(terrain)->lists[list].items)

// m: the bare ground's, as its collider will have it.
static inline double rs_terrain_height(const rigsim_terrain_info *info, double x, double z) {
    if (!info->samples)
        return 0;
    x = (x - info->corner[0]) / info->spacing;
    z = (z - info->corner[1]) / info->spacing;
    if (!(x >= 0 && x < info->samples - 1 && z >= 0 && z < info->samples - 1))
        return info->outside_height;
    uint32_t i = (uint32_t)x, j = (uint32_t)z;
    const float *row = info->heights + (size_t)j * info->samples + i, *next = row + info->samples;
    // An odd row's cells are mirror images of an even row's, whose diagonal starts at the first sample.
    uint32_t near = j % 2, far = 1 - near;
    double u = near ? 1 - (x - i) : x - i, v = z - j;
    if (u > v)
        return (1 - u) * row[near] + (u - v) * row[far] + v * next[far];
    return (1 - v) * row[near] + (v - u) * next[near] + u * next[far];
}

#endif
