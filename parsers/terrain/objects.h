// Objects: the kinds that .odef files and our stand-ins define, their meshes, and putting them on the map.
#ifndef RS_TERRAIN_OBJECTS_H
#define RS_TERRAIN_OBJECTS_H

#include "terrain/reader.h"

// One box or collision mesh of a kind of object, already scaled.
typedef struct rs_object_shape {
    uint32_t mesh;    // among RIGSIM_MAP_MESHES, or RIGSIM_NONE for a box
    uint32_t surface; // among RIGSIM_MAP_SURFACES
    rs_map_pose pose; // of a box, in the object's axes
    double half_extents[3];
    bool is_virtual;
    const char *event, *filter; // NULL without an event
} rs_object_shape;

typedef struct rs_definition {
    const char *name, *mesh, *material; // as rigsim_map_object has them
    double scale[3];
    uint32_t flags; // RIGSIM_MAP_STAND_IN or RIGSIM_MAP_TREE
    bool is_y_up;   // its meshes are; otherwise z is up in them
    bool is_usable;
    uint32_t first_shape, shape_count; // among the reader's
    uint32_t missing;                  // among RIGSIM_MAP_MISSING, or RIGSIM_NONE
    uint32_t placements;
} rs_definition;

// A collision mesh that is missing wherever a kind of object is placed.
typedef struct rs_missing_mesh {
    uint32_t definition, missing;
} rs_missing_mesh;

// The line of a .tobj that places an object.
typedef struct rs_placement {
    rs_map_pose pose;
    const char *instance;
    rs_place place; // its file's path lives as long as the terrain
} rs_placement;

// Places an object by the name of its kind, which is read on first need.
void rs_place_named_object(rs_map_reader *reader, rs_slice name, const rs_placement *placement);
void rs_place_object(rs_map_reader *reader, const rs_definition *definition, const rs_placement *placement);

// Each appends the shapes of `definition`, which is the reader's latest, and says whether it could.
bool rs_read_definition(rs_map_reader *reader, const char *path, rs_definition *definition);
bool rs_define_stand_in(rs_map_reader *reader, rs_place place, rs_definition *definition);

// A box of concrete, unless `mesh` is one. NULL on failure.
rs_object_shape *rs_add_shape(rs_map_reader *reader, rs_definition *definition, uint32_t mesh);

// From pairs of bounds along x, y and z.
void rs_shape_box(rs_object_shape *shape, const double bounds[6], const double scale[3]);

// Its entry in RIGSIM_MAP_MISSING, whose count is left to the caller; RIGSIM_NONE on failure.
uint32_t rs_note_missing(rs_map_reader *reader, rs_place place, rs_slice name);
void rs_warn_of_missing(rs_map_reader *reader);

// ---- meshes

// A new one of RIGSIM_MAP_MESHES, for the caller to fill.
typedef struct rs_new_mesh {
    uint32_t index;
    float *vertices;
    uint32_t *indices;
    uint8_t *surfaces; // if it was asked for
} rs_new_mesh;

bool rs_add_map_mesh(rs_map_reader *reader, rs_place place, uint64_t vertex_count, uint64_t triangle_count,
                     bool has_surfaces, rs_new_mesh *mesh);

// The mesh of a file at a scale, which is made once. RIGSIM_NONE on failure, or if it has no triangles.
uint32_t rs_collision_mesh(rs_map_reader *reader, rs_place place, const char *path, const double scale[3]);

#endif
