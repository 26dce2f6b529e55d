// Terrains: maps, as read from their files. Load one, give it to rigsim_world_use_terrain, and spawn at its
// `start` with RIGSIM_SPAWN_ON_GROUND. map.h lists what stands on it, and model.h has its looks. A library
// built without parsers lacks the calls that read files.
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
    double start[3];             // m: where a vehicle is to stand, on the ground, road or floor
    double start_heading;        // rad: its yaw there, for rigsim_rotation_from_yaw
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
    double size;                  // m along each side, from `corner`; a flat terrain has one too
    uint32_t cells;               // of land use along each side; 0 if it has none
    uint32_t outside_surface;     // past the border. This and the next are among RIGSIM_MAP_SURFACES
    const uint8_t *cell_surfaces; // row by row from `corner`, or NULL
    const char *path;             // of the file that was loaded
} rigsim_terrain_info;

// Reads a .terrn2 or .terrn file, or a .otc alone, and the files that it names: from its folder and those
// below it, and then from the options' common folders. The caller owns *terrain. Fails as rigsim_load_file
// does.
RIGSIM_API rigsim_status rigsim_terrain_load(const char *path, const rigsim_load_options *options,
                                             rigsim_terrain **terrain, rigsim_report **report);

// NULL is allowed. Colliders made from it live on.
RIGSIM_API void rigsim_terrain_destroy(rigsim_terrain *terrain);

// All that was read.
RIGSIM_API rigsim_status rigsim_terrain_get_info(const rigsim_terrain *terrain, rigsim_terrain_info *info,
                                                 uint32_t size);

// The parts of a terrain that a world can take.
enum {
    RIGSIM_TERRAIN_GROUND = 1 << 0,   // in place of the world's default plane
    RIGSIM_TERRAIN_LAND_USE = 1 << 1, // without it, the ground is all of one surface
    RIGSIM_TERRAIN_OBJECTS = 1 << 2,
    RIGSIM_TERRAIN_ROADS = 1 << 3,
    RIGSIM_TERRAIN_TREES = 1 << 4,
    // Its changes to surfaces that the world has. Those that the world lacks are added in any case.
    RIGSIM_TERRAIN_SURFACES = 1 << 5,
    RIGSIM_TERRAIN_GRAVITY = 1 << 6,
    RIGSIM_TERRAIN_WATER = 1 << 7, // or the lack of it
    RIGSIM_TERRAIN_ALL = 0xff,
};

typedef struct rigsim_terrain_options {
    uint32_t size;
    uint32_t parts;      // RIGSIM_TERRAIN_*; all
    uint32_t surface;    // of ground for which the map names none; gravel
    uint32_t layers;     // of its colliders; 0
    uint64_t first_user; // unless it is 0, the collider of solid i (see map.h) has this plus i as its `user`
} rigsim_terrain_options;

RIGSIM_API void rigsim_terrain_options_init(rigsim_terrain_options *options, uint32_t size);

// Sets a world up for a terrain, which may then be destroyed. `land` may be NULL; it gets the first collider
// added, or 0 if there is none. Removing that one removes them all, and with the last map go the maps'
// surfaces and their changes to others. Gravity and water stay. Can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_world_use_terrain(rigsim_world *world, const rigsim_terrain *terrain,
                                                  const rigsim_terrain_options *options,
                                                  rigsim_collider *land);

// Adds only what is solid, to a world made with RIGSIM_WORLD_NO_GROUND; most hosts want the call above.
// Gravity, water and changes to surfaces are left to the host. `colliders` may be NULL. It gets the land,
// whose removal takes the objects and roads too, and then four slabs that reach 100 km past its border (0
// where the land is a plane).
RIGSIM_API rigsim_status rigsim_world_add_terrain(rigsim_world *world, const rigsim_terrain *terrain,
                                                  uint32_t surface,
                                                  rigsim_collider colliders[RIGSIM_TERRAIN_COLLIDERS]);

// Reads a ground-model .cfg file on top of the world's surfaces: a name that it has already changes only in
// the values given. Fails as rigsim_load_file does.
RIGSIM_API rigsim_status rigsim_world_load_surfaces(rigsim_world *world, const char *path,
                                                    const rigsim_load_options *options,
                                                    rigsim_report **report);

#endif
