// Reading terrains and ground models from files. A library built without parsers lacks these calls.
//
// Only what the physics needs is read. Placed objects and land-use images are the host's to supply, as
// colliders and as a heightfield with a surface for each cell; a note in the report names those skipped.
#ifndef RIGSIM_TERRAIN_H
#define RIGSIM_TERRAIN_H

#include "collision.h"
#include "load.h"

#define RIGSIM_MAX_TERRAIN_SAMPLES 8193 // along a side
#define RIGSIM_TERRAIN_COLLIDERS 5

typedef struct rigsim_terrain rigsim_terrain;

// What it points to lives as long as the terrain.
typedef struct rigsim_terrain_info {
    double gravity;              // m/s^2 along y
    double water_level;          // m, if it has water
    double outside_height;       // m: the ground past the border
    double start[3];             // m: where a vehicle is to stand; it may be under the ground
    double start_heading;        // rad about +y
    double corner[2];            // m: x and z of the first sample
    double spacing;              // m between samples
    uint32_t samples;            // along each side; 0 for a terrain that is all flat, at y = 0
    uint32_t has_water;          // 0 or 1
    uint32_t surface_file_count; // ground-model files that it names
    uint32_t reserved;
    const float *heights;             // m, as rigsim_heightfield_data has them, in cells that ALTERNATE
    const char *name;                 // may quote a file
    const char *const *surface_files; // their paths, for rigsim_world_load_surfaces
    void *reserved_pointer;
} rigsim_terrain_info;

// Reads a .terrn2 file, or a .otc alone, and the files that it names beside it, in any case. The caller owns
// *terrain. Fails as rigsim_load_file does.
RIGSIM_API rigsim_status rigsim_terrain_load(const char *path, const rigsim_load_options *options,
                                             rigsim_terrain **terrain, rigsim_report **report);

// NULL is allowed. Colliders made from it live on.
RIGSIM_API void rigsim_terrain_destroy(rigsim_terrain *terrain);

// All that was read.
RIGSIM_API rigsim_status rigsim_terrain_get_info(const rigsim_terrain *terrain, rigsim_terrain_info *info,
                                                 uint32_t size);

// Adds its ground, all of one surface (gravel is usual), to a world made with RIGSIM_WORLD_NO_GROUND. Gravity
// and water are left to the host. `colliders` may be NULL; it gets the land, and then four slabs that reach
// 100 km past its border (0 for a flat terrain, which has none). Can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_world_add_terrain(rigsim_world *world, const rigsim_terrain *terrain,
                                                  uint32_t surface,
                                                  rigsim_collider colliders[RIGSIM_TERRAIN_COLLIDERS]);

// Reads a ground-model .cfg file on top of the world's surfaces: a name that it has already changes only in
// the values given. Fails as rigsim_load_file does.
RIGSIM_API rigsim_status rigsim_world_load_surfaces(rigsim_world *world, const char *path,
                                                    const rigsim_load_options *options,
                                                    rigsim_report **report);

#endif
