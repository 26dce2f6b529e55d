// The distance between two convex shapes, each the hull of a few points with a radius round it.
#ifndef RS_COLLISION_CONVEX_DISTANCE_H
#define RS_COLLISION_CONVEX_DISTANCE_H

#include "base/vec.h"

#include <rigsim/collision.h>

// A sphere has one point, a capsule two, a triangle three and a box eight.
typedef struct rs_convex {
    rs_point points[8];
    uint32_t count;
    double radius; // m
} rs_convex;

// A box, sphere or capsule, in its own axes.
rs_convex rs_convex_of(const rigsim_collider_options *shape);

// With room for rounding.
rs_box rs_convex_box(const rs_convex *convex);

bool rs_convexes_overlap(const rs_convex *a, const rs_convex *b);

// How far a sphere goes along a unit direction before it presses on the shape, if that is within *distance.
// One that starts against the shape may leave it, and one whose centre starts inside passes out, as a ray
// does.
bool rs_sweep_sphere(const rs_convex *convex, rs_point centre, double radius, rs_vec direction,
                     float *distance, rs_vec *normal);

#endif
