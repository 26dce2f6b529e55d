// A scenery as it is read, and as it stands in a world.
#ifndef RS_SCENERY_SCENERY_H
#define RS_SCENERY_SCENERY_H

#include "base/vec.h"
#include "text/file.h"

#include <rigsim/scenery.h>

#define RS_MAIN_OBJECTS "objects.txt"
#define RS_AUTOMATIC_OBJECTS "auto_objects.txt"
#define RS_MAX_LONGITUDE 360 // degrees either way
#define RS_MAX_LATITUDE 90

enum {
    RS_OBJECT_NUMBERS = 7, // on every line
};

struct rigsim_scenery {
    rs_pool pool;
    rs_array objects; // of rigsim_scenery_object
    rigsim_scenery_info info;
};

static inline bool rs_is_on_globe(const double degrees[2]) {
    return fabs(degrees[0]) <= RS_MAX_LONGITUDE && fabs(degrees[1]) <= RS_MAX_LATITUDE;
}

// Sets an object's type, flags and parameters, and its height. `scale` is that of the group it is in.
void rs_describe_object(rs_slice name, const double numbers[RS_OBJECT_NUMBERS], const double scale[3],
                        rigsim_scenery_object *object);

rigsim_status rs_read_scenery(rs_loader *loader, const char *path, const rigsim_scenery_options *options,
                              rigsim_scenery *scenery);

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
