#include "view/frames.h"

#include "base/bulk.h"
#include "base/float_mode.h"

#include <rigsim/view.h>
#include <string.h>

#define FARTHEST 1e30f

rigsim_status rs_shape_of(const rigsim_world *world, rigsim_actor handle, const double *transform,
                          rs_shape *shape) {
    rs_actor *actor;
    uint32_t stride = 0;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!rs_check_bulk_layout(&transform, &stride))
        return RIGSIM_ERROR_ARGUMENT;
    bool moves = actor->mode != RIGSIM_MODE_DISABLED && !actor->asleep && !actor->blown_up;
    uint32_t nanoseconds = moves ? RS_STEP_NANOSECONDS - actor->scene->spare_nanoseconds : 0;
    rs_float_mode host = rs_float_mode_enter();
    *shape = (rs_shape){actor->rig, actor, (float)nanoseconds * 1e-9f, transform};
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rs_vec rs_to_host(const rs_shape *shape, rs_vec a, bool is_place) {
    rs_point from = rs_point_add(is_place ? shape->actor->origin : (rs_point){0, 0, 0}, a);
    rs_point to = rs_transform(shape->transform, from, is_place);
    return (rs_vec){rs_clamp((float)to.x, -FARTHEST, FARTHEST), rs_clamp((float)to.y, -FARTHEST, FARTHEST),
                    rs_clamp((float)to.z, -FARTHEST, FARTHEST)};
}

rs_mount rs_mount_along(rs_vec origin, rs_vec x, rs_vec up) {
    x = rs_unit(x);
    rs_vec z = rs_cross(x, rs_unit(up));
    if (!(rs_dot(z, z) > 1e-10f))
        return (rs_mount){origin, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 0};
    z = rs_unit(z);
    return (rs_mount){origin, {x, rs_cross(z, x), z}, 1};
}

rs_mount rs_mount_on_nodes(const rs_shape *shape, const uint32_t nodes[3], const float offset[3]) {
    rs_vec origin = rs_shape_node(shape, nodes[0]);
    rs_vec x = rs_sub(rs_shape_node(shape, nodes[1]), origin),
           y = rs_sub(rs_shape_node(shape, nodes[2]), origin);
    rs_vec normal = rs_unit(rs_cross(y, x));
    origin = rs_add_scaled(rs_add_scaled(origin, x, offset[0]), y, offset[1]);
    return rs_mount_along(rs_add_scaled(origin, normal, offset[2]), x, normal);
}

rs_mount rs_mount_on_wheel(const rs_shape *shape, uint32_t wheel) {
    const rigsim_wheel *row = &shape->rig->wheels[wheel];
    uint32_t mark = row->ring.count ? rs_desc_indices(shape->rig->desc, row->ring)[0] : row->axle_a;
    rs_vec a = rs_shape_node(shape, row->axle_a), b = rs_shape_node(shape, row->axle_b);
    return rs_mount_along(rs_scale(rs_add(a, b), 0.5f), rs_sub(b, a), rs_sub(rs_shape_node(shape, mark), a));
}

// Turns two axes in their plane, the first towards the second.
static void turn_pair(rs_vec *first, rs_vec *second, float angle) {
    if (angle == 0)
        return;
    float cosine = (float)rs_cos(angle), sine = (float)rs_sin(angle);
    rs_vec turned = rs_add_scaled(rs_scale(*first, cosine), *second, sine);
    *second = rs_add_scaled(rs_scale(*second, cosine), *first, -sine);
    *first = turned;
}

void rs_mount_turn(rs_mount *mount, const float angles[3]) {
    turn_pair(&mount->axes.x, &mount->axes.y, angles[2]);
    turn_pair(&mount->axes.z, &mount->axes.x, angles[1]);
    turn_pair(&mount->axes.y, &mount->axes.z, angles[0]);
}

rigsim_status rigsim_actor_read_smooth_positions(const rigsim_world *world, rigsim_actor actor,
                                                 const double *transform, void *out, uint32_t stride,
                                                 uint32_t capacity) {
    rs_shape shape;
    rigsim_status status = rs_shape_of(world, actor, transform, &shape);
    if (status)
        return status;
    if (!out || !rs_check_bulk_layout(&transform, &stride))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity < shape.rig->node_count)
        return RIGSIM_ERROR_CAPACITY;
    rs_float_mode host = rs_float_mode_enter();
    for (uint32_t node = 0; node < shape.rig->node_count; node++) {
        rs_vec position = rs_to_host(&shape, rs_shape_node(&shape, node), true);
        memcpy((char *)out + (size_t)node * stride, &position, sizeof position);
    }
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
