// Depth maps of a rig as described, from fourteen sides. They tell which faces are on its outside.
#ifndef RS_COLLISION_DEPTH_MAPS_H
#define RS_COLLISION_DEPTH_MAPS_H

#include "base/memory.h"
#include "base/vec.h"

enum {
    RS_VIEW_AXES = 7, // each is looked along from both ends
};

typedef struct rs_depth_pixel {
    float depths[2]; // in pixels: the least along the axis, and the least against it
    bool covered[2];
} rs_depth_pixel;

typedef struct rs_depth_map {
    rs_basis axes; // over the pixel's size; z is the depth
    rs_vec corner; // in those axes
    uint32_t width, height;
    rs_depth_pixel *pixels;
} rs_depth_map;

typedef struct rs_depth_maps {
    rs_depth_map maps[RS_VIEW_AXES];
    uint64_t work; // pixels looked at so far
} rs_depth_maps;

// How many pixels show a face, and how many of them no face covers yet.
typedef struct rs_exposure {
    uint32_t seen, bare;
} rs_exposure;

// Empty maps of all within a box. False if out of memory.
bool rs_open_depth_maps(rs_depth_maps *maps, rs_pool *pool, rs_box box, float pixel_size);

// Draw every face before asking about any.
void rs_draw_face(rs_depth_maps *maps, const rs_vec corners[3]);
rs_exposure rs_face_exposure(rs_depth_maps *maps, const rs_vec corners[3]);
void rs_cover_with_face(rs_depth_maps *maps, const rs_vec corners[3]);

// Whether a point stands clear of all covering faces, from some side.
bool rs_point_stands_out(const rs_depth_maps *maps, rs_vec point);

#endif
