// A scenery as it stands in a world.
#ifndef RS_WORLD_SITE_H
#define RS_WORLD_SITE_H

#include "base/vec.h"
#include "desc/scenery.h"

typedef struct rs_placed {
    uint32_t type;
    rs_point position; // on dry land
    double height;     // m above the ground or the water
    double angle;
    rigsim_geometry *geometry; // only while the site is being made
    rigsim_collider collider;
} rs_placed;

struct rigsim_site {
    rigsim_allocator allocator;
    uint32_t count;
    rs_placed objects[];
};

// What making the shapes of one site needs.
typedef struct rs_site_builder {
    const rigsim_world *world;
    const rigsim_site_options *options;
    rigsim_allocator allocator;
    rs_array vertices, indices; // of rs_vec and uint32_t, for the shape in hand
    uint32_t triangles;         // in all shapes so far
} rs_site_builder;

static inline bool rs_object_floats(uint32_t type) {
    return type == RIGSIM_OBJECT_FLOAT || type == RIGSIM_OBJECT_BUOY;
}

bool rs_object_is_paved(uint32_t type);

// Of the highest collider; 0 where there is none.
double rs_ground_level(const rigsim_world *world, double x, double z);

// Sets the geometry, in the object's own axes, if it has any.
rigsim_status rs_shape_object(rs_site_builder *builder, const rigsim_scenery_object *object,
                              rs_placed *placed);

void rs_object_pose(const rigsim_world *world, const rs_placed *placed, double position[3],
                    double rotation[4]);

#endif
