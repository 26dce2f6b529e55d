// What stands on a terrain: objects, roads, the rigs that it places, event boxes and named places.
//
// Each is a list of the terrain's. What an item points to lives as long as the terrain; its strings are never
// NULL, and may quote a file. Positions are in m, and rotations are unit quaternions x, y, z, w.
#ifndef RIGSIM_MAP_H
#define RIGSIM_MAP_H

#include "actor.h"
#include "terrain.h"

#define RIGSIM_MAX_MAP_ITEMS 500000      // in any one list
#define RIGSIM_MAX_MAP_TRIANGLES 4000000 // in all its meshes, however often each is placed

// The lists, with the type of their items.
enum {
    RIGSIM_MAP_OBJECTS = 0,     // rigsim_map_object
    RIGSIM_MAP_SOLIDS = 1,      // rigsim_map_solid
    RIGSIM_MAP_MESHES = 2,      // rigsim_map_mesh
    RIGSIM_MAP_SURFACES = 3,    // rigsim_map_surface
    RIGSIM_MAP_ROADS = 4,       // rigsim_map_road
    RIGSIM_MAP_ROAD_POINTS = 5, // rigsim_map_road_point
    RIGSIM_MAP_RIGS = 6,        // rigsim_map_rig
    RIGSIM_MAP_EVENT_BOXES = 7, // rigsim_map_event_box
    RIGSIM_MAP_PLACES = 8,      // rigsim_map_place
    RIGSIM_MAP_LAYERS = 9,      // rigsim_map_layer
    RIGSIM_MAP_MISSING = 10,    // rigsim_map_missing
};

// The `flags` of every kind of item.
enum {
    RIGSIM_MAP_STAND_IN =
        1 << 0,                 // for one of the game's own objects. It has no visible mesh: draw its solids
    RIGSIM_MAP_TREE = 1 << 1,   // scattered from a density image
    RIGSIM_MAP_ROAD = 1 << 2,   // a solid that is a whole road, with its pillars
    RIGSIM_MAP_GHOST = 1 << 3,  // an event box or a road that nothing meets
    RIGSIM_MAP_BRIDGE = 1 << 4, // a road point with air beneath it
    RIGSIM_MAP_RAIL = 1 << 5,   // a road point of a monorail
    RIGSIM_MAP_AT_HEIGHT = 1 << 6, // a rig that starts at its position's y, and not on the ground
};

// A vertex u of its visible mesh is drawn at position + rotation (scale * u).
typedef struct rigsim_map_object {
    double position[3], rotation[4], scale[3];
    uint32_t flags;                    // STAND_IN or TREE
    uint32_t line;                     // in `file`
    uint32_t first_solid, solid_count; // its own, among RIGSIM_MAP_SOLIDS
    const char *name;                  // of its kind, such as "barn"
    const char *instance;              // the map's name for this one, if it has any
    const char *mesh;                  // the name of its visible mesh's file, which may be absent; or empty
    const char *material;              // replaces all of that mesh's, unless it is empty
    const char *file;                  // the path of the one that places it
    void *reserved_pointer;
} rigsim_map_object;

// What becomes one collider: a box, or a mesh whose vertex u is at position + rotation u.
typedef struct rigsim_map_solid {
    double position[3], rotation[4];
    double half_extents[3]; // m, of a box
    uint32_t flags;         // STAND_IN, TREE, ROAD or GHOST
    uint32_t mesh;          // among RIGSIM_MAP_MESHES, or RIGSIM_NONE for a box
    uint32_t surface;       // among RIGSIM_MAP_SURFACES
    uint32_t object;        // among RIGSIM_MAP_OBJECTS, or RIGSIM_NONE for a road
} rigsim_map_solid;

// Triangles as rigsim_mesh_data has them, already scaled. Some may have no area.
typedef struct rigsim_map_mesh {
    uint32_t vertex_count, triangle_count;
    const float *vertices;
    const uint32_t *indices;
    const uint8_t *surfaces; // for each triangle, among RIGSIM_MAP_SURFACES; or NULL for the solid's
    const char *file;        // its path; empty for a road or a stand-in
} rigsim_map_mesh;

// A name that the map gives to some of its ground. That of the first is empty: the map leaves it to the host.
// A world numbers its surfaces differently, so look the name up with rigsim_surface_find.
typedef struct rigsim_map_surface {
    const char *name;
    void *reserved_pointer;
} rigsim_map_surface;

// Roads are not joined to each other, and have no lanes. Streets that a map builds from objects are not
// listed.
typedef struct rigsim_map_road {
    uint32_t first_point, point_count; // its centre line, among RIGSIM_MAP_ROAD_POINTS
    uint32_t solid;                    // among RIGSIM_MAP_SOLIDS
    uint32_t pillar_count;
} rigsim_map_road;

typedef struct rigsim_map_road_point {
    double position[3]; // the middle of the deck
    double rotation[4]; // of a vehicle that drives on: -x is along the road, and +z to its left
    double width;       // m of deck, without kerbs and shoulders
    uint32_t flags;     // BRIDGE or RAIL
    uint32_t reserved;
} rigsim_map_road_point;

// A vehicle or a load for the host to read, and to start with rigsim_actor_spawn_on_map.
typedef struct rigsim_map_rig {
    double position[3], rotation[4];
    uint32_t flags;   // AT_HEIGHT
    uint32_t line;    // in `file`
    const char *name; // of its file
    const char *path; // of that file; empty if it is in none of the folders
    const char *file; // the path of the one that places it
    void *reserved_pointer;
} rigsim_map_rig;

// A box that the map's scripts watch. Nothing is raised for it: that is left to the host.
typedef struct rigsim_map_event_box {
    double position[3], rotation[4], half_extents[3];
    uint32_t flags;     // GHOST, unless it is among the solids too
    uint32_t object;    // among RIGSIM_MAP_OBJECTS
    const char *event;  // its name
    const char *filter; // what it watches for, such as "boat"; empty for anything
} rigsim_map_event_box;

typedef struct rigsim_map_place {
    double position[3];
    const char *name;
    void *reserved_pointer;
} rigsim_map_place;

// One texture of the ground. The first lies everywhere, and each of the others is laid over it.
typedef struct rigsim_map_layer {
    double size;      // m after which it repeats
    double strength;  // multiplies the mask
    uint32_t channel; // of the mask: 0 to 3 for red, green, blue and alpha
    uint32_t reserved;
    const char *texture; // these two are names of files
    const char *mask;    // spans the map, with its first row at z = 0; empty if it has none
} rigsim_map_layer;

// An object or a collision mesh that is named, but is in none of the folders.
typedef struct rigsim_map_missing {
    uint32_t flags; // STAND_IN
    uint32_t count; // of the places where it belongs
    const char *name;
    void *reserved_pointer;
} rigsim_map_missing;

// The items in one of a terrain's lists; 0 for an unknown list.
RIGSIM_API uint32_t rigsim_map_count(const rigsim_terrain *terrain, uint32_t list);

// Copies an item out. `size` is that of the caller's struct.
RIGSIM_API rigsim_status rigsim_map_get(const rigsim_terrain *terrain, uint32_t list, uint32_t index,
                                        void *item, uint32_t size);

// Spawns `rig` where item `index` of RIGSIM_MAP_RIGS puts it, in a world that has the terrain. Fails as
// rigsim_actor_spawn does.
RIGSIM_API rigsim_status rigsim_actor_spawn_on_map(rigsim_world *world, rigsim_rig *rig,
                                                   const rigsim_terrain *terrain, uint32_t index,
                                                   uint64_t user, rigsim_actor *actor);

#endif
