// Where the ground and the walls are, for putting actors on the one and clear of the others.
#include "collision/collision.h"
#include "collision/rays.h"
#include "collision/ridge_search.h"
#include "collision/solids.h"

static const float LEAST_UPWARD = 0.1f;   // of a plane's normal: anything steeper is a wall, not ground
static const float UPRIGHT = 0.7f;        // the upward part of a post's direction, at least
static const float SHORTEST_LINE = 1e-3f; // m

bool rs_face_at(const rs_scene *scene, const rs_collider *collider, uint64_t step, rs_point place,
                rs_face *face) {
    rs_placing pose = rs_collider_pose(collider, step);
    rs_face faces[RS_PROBE_FACES];
    rs_probe probe = {
        .point = rs_into_pose(collider, &pose, place), .clearance = RS_SEARCH_RADIUS, .faces = faces};
    const rigsim_geometry *geometry = collider->options.geometry;
    if (collider->options.shape == RIGSIM_SHAPE_PLANE)
        faces[probe.face_count++] = (rs_face){.normal = {0, 1, 0}, .depth = (float)-probe.point.y};
    else if (!geometry)
        rs_probe_convex(&collider->options, &probe);
    else if (geometry->is_mesh)
        rs_probe_mesh(&geometry->mesh, scene->width, &probe);
    else
        rs_probe_heightfield(geometry, &probe);
    if (!probe.face_count || !(faces[0].depth > 0))
        return false;
    *face = faces[0];
    face->normal = rs_rotate(&pose.basis, face->normal);
    return true;
}

// How far a point must rise to be out of a collider. A mesh has no inside.
static float depth_below(const rs_scene *scene, const rs_collider *collider, rs_point place) {
    rs_face face;
    if ((collider->options.geometry && collider->options.geometry->is_mesh) ||
        !rs_face_at(scene, collider, scene->step, place, &face))
        return 0;
    if (collider->options.shape == RIGSIM_SHAPE_PLANE)
        return face.normal.y > LEAST_UPWARD ? face.depth / face.normal.y : 0;
    float headroom = collider->bounds.max.y - (float)place.y + 1;
    rs_cast cast = {
        .origin = {place.x, place.y + headroom, place.z}, .direction = {0, -1, 0}, .distance = headroom};
    return rs_cast_collider(scene, collider, &cast) ? headroom - cast.distance : 0;
}

static rs_filter filter_of(const rs_actor *actor) {
    return actor ? rs_actor_filter(actor) : rs_filter_of(0, 0);
}

float rs_burial_of(const rs_scene *scene, const rs_actor *actor, rs_point place) {
    rs_vec at = rs_vec_of_point(place);
    float depth = 0;
    rs_collider_search search = rs_colliders_within(scene, (rs_box){at, at}, filter_of(actor));
    for (const rs_collider *collider; (collider = rs_next_collider(&search));)
        depth = rs_max(depth_below(scene, collider, place), depth);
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

// Both ways, since a ray meets a solid only from outside.
bool rs_crosses_wall(const rs_scene *scene, const rs_actor *actor, rs_point from, rs_point to) {
    rs_vec span = rs_point_sub(to, from);
    for (int way = 0; way < 2 && rs_length(span) > SHORTEST_LINE; way++) {
        rs_cast cast = {.origin = way ? to : from,
                        .direction = rs_unit(way ? rs_negate(span) : span),
                        .distance = rs_length(span)};
        if (rs_cast_colliders(scene, filter_of(actor), 0, &cast) && cast.normal.y < RS_WALL_SLOPE)
            return true;
    }
    return false;
}

typedef struct post_search {
    rs_ridge_search ridges; // first, so that a visit can find the rest
    const rs_basis *axes;
    rs_box box;
    bool has_found;
} post_search;

static void try_post(rs_ridge_search *ridges, const rs_point ends[2], rs_ridge *ridge) {
    post_search *work = (post_search *)ridges;
    rs_point turned[2];
    if (!rs_clip_line(ends, rs_box_grown(ridges->reach, ridge->range), ridge->ends) ||
        !(fabsf(rs_unit(rs_sub(ridge->ends[1], ridge->ends[0])).y) > UPRIGHT))
        return;
    for (uint32_t end = 0; end < 2; end++)
        turned[end] = rs_point_add((rs_point){0, 0, 0}, rs_unrotate(work->axes, ridge->ends[end]));
    work->has_found |= rs_clip_line(turned, work->box, ridge->ends);
}

bool rs_holds_post(const rs_scene *scene, const rs_actor *actor, rs_point origin, const rs_basis *axes,
                   rs_box box) {
    rs_vec farthest = rs_box_with(box, rs_negate(box.min)).max;
    float radius = rs_length(farthest);
    post_search work = {.ridges = {.scene = scene,
                                   .filter = filter_of(actor),
                                   .origin = origin,
                                   .reach = {{-radius, -radius, -radius}, {radius, radius, radius}},
                                   .step = scene->step,
                                   .visit = try_post},
                        .axes = axes,
                        .box = box};
    rs_search_ridges(&work.ridges);
    return work.has_found;
}

uint32_t rs_skin_edge_count(const rigsim_rig *rig) {
    return rig->collision->skin.edge_count;
}

const uint32_t *rs_skin_edge_nodes(const rigsim_rig *rig, uint32_t edge) {
    return rig->collision->skin.edges[edge].nodes;
}
