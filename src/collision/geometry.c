// What meshes and heightfields share.
#include "collision/geometry.h"

#include <stdatomic.h>

// Of a triangle's size. Neighbours overlap by this, so that rounding leaves no crack between them.
static const float EDGE_OVERLAP = 1e-4f;

rigsim_geometry *rs_geometry_create(const rigsim_allocator *allocator) {
    rs_pool pool = {.allocator = allocator ? *allocator : (rigsim_allocator){0}};
    rigsim_geometry *geometry = RS_TAKE(&pool, rigsim_geometry, 1);
    if (geometry) {
        atomic_init(&geometry->references, 1);
        geometry->pool = pool;
    }
    return geometry;
}

void rigsim_geometry_retain(rigsim_geometry *geometry) {
    if (geometry)
        atomic_fetch_add(&geometry->references, 1);
}

void rigsim_geometry_release(rigsim_geometry *geometry) {
    if (geometry && atomic_fetch_sub(&geometry->references, 1) == 1)
        rs_pool_release(&geometry->pool);
}

float rs_ray_crossing(rs_vec direction, rs_vec a, rs_vec b, rs_vec c) {
    rs_vec ab = rs_sub(b, a), ac = rs_sub(c, a);
    rs_vec normal = rs_cross(ab, ac), turn = rs_cross(a, direction);
    float approach = rs_dot(normal, direction);
    if (fabsf(approach) < 1e-20f)
        return -1;
    float u = rs_dot(turn, ac) / approach, v = -rs_dot(turn, ab) / approach;
    bool inside = u >= -EDGE_OVERLAP && v >= -EDGE_OVERLAP && u + v <= 1 + EDGE_OVERLAP;
    return inside ? rs_dot(normal, a) / approach : -1;
}
