// Where the ground is, for putting actors on it.
#include "collision/collision.h"
#include "collision/rays.h"
#include "collision/solids.h"

static const float LEAST_UPWARD = 0.1f; // of a plane's normal: anything steeper is a wall, not ground

// How far a point must rise to be out of a collider. A mesh has no inside, and a roof is no reason to rise,
// so only what a ray meets from `headroom` above the point counts, unless the point is within a solid.
static float depth_below(const rs_scene *scene, const rs_collider *collider, rs_point place, float headroom) {
    rs_placing pose = rs_collider_pose(collider, scene->step);
    rs_face faces[RS_PROBE_FACES];
    rs_probe probe = {
        .point = rs_into_pose(collider, &pose, place), .clearance = RS_SEARCH_RADIUS, .faces = faces};
    const rigsim_geometry *geometry = collider->options.geometry;
    if (collider->options.shape == RIGSIM_SHAPE_PLANE)
        return pose.basis.y.y > LEAST_UPWARD ? (float)-probe.point.y / pose.basis.y.y : 0;
    if (!geometry)
        rs_probe_convex(&collider->options, &probe);
    else if (!geometry->is_mesh)
        rs_probe_heightfield(geometry, &probe);
    if (probe.face_count)
        headroom = collider->bounds.max.y - (float)place.y + 1;
    else if (!geometry || !geometry->is_mesh)
        return 0;
    rs_cast cast = {
        .origin = {place.x, place.y + headroom, place.z}, .direction = {0, -1, 0}, .distance = headroom};
    return rs_cast_collider(scene, collider, &cast) ? headroom - cast.distance : 0;
}

float rs_ground_clearance(const rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        box = rs_box_with(box, rs_node_position(actor, node));
    rs_box bounds = rs_box_moved(box, rs_vec_of_point(actor->origin));
    float rise = 0;
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        const rs_collider *collider = rs_collider_at(colliders, slot);
        if (!collider->handle || !rs_filters_meet(rs_actor_filter(actor), rs_collider_filter(collider)) ||
            (collider->options.shape != RIGSIM_SHAPE_PLANE && !rs_boxes_overlap(bounds, collider->bounds)))
            continue;
        for (uint32_t node = 0; node < actor->rig->node_count; node++)
            if ((actor->rig->nodes[node].flags & (RIGSIM_NODE_TOUCHES_GROUND | RIGSIM_NODE_FIXED)) ==
                RIGSIM_NODE_TOUCHES_GROUND)
                rise = rs_max(depth_below(actor->scene, collider, rs_node_place(actor, node),
                                          box.max.y - rs_node_position(actor, node).y),
                              rise);
    }
    return rise;
}

static rs_filter filter_of(const rs_actor *actor) {
    return actor ? rs_actor_filter(actor) : rs_filter_of(0, 0);
}

float rs_burial_of(const rs_scene *scene, const rs_actor *actor, rs_point place) {
    rs_vec at = rs_vec_of_point(place);
    float depth = 0;
    for (uint32_t slot = 0; slot < scene->colliders->slots.count; slot++) {
        const rs_collider *collider = rs_collider_at(scene->colliders, slot);
        if (!collider->handle || !rs_filters_meet(filter_of(actor), rs_collider_filter(collider)))
            continue;
        if (collider->options.shape == RIGSIM_SHAPE_PLANE ||
            rs_boxes_overlap(collider->bounds, (rs_box){at, at}))
            depth = rs_max(depth_below(scene, collider, place, 0), depth);
    }
    return depth;
}

bool rs_ground_below(const rs_scene *scene, const rs_actor *actor, rs_point from, float reach,
                     rs_ground *ground) {
    rs_cast cast = {.origin = from, .direction = {0, -1, 0}, .distance = reach};
    if (!rs_cast_colliders(scene, filter_of(actor), 0, &cast))
        return false;
    *ground = (rs_ground){cast.distance, cast.normal};
    return true;
}
