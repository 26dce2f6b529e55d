// Finds the ridges of the colliders near a box.
#include "collision/ridge_search.h"
#include "collision/solids.h"

static const float ROOT_HALF = 0.70710678f, ROOT_THIRD = 0.57735027f;

enum {
    COLLIDERS_AT_ONCE = 32,
};

// Doubles keep a long line precise.
bool rs_clip_line(const rs_point ends[2], rs_box box, rs_vec clipped[2]) {
    double from[3], to[3], first = 0, last = 1;
    rs_point_store(from, ends[0]);
    rs_point_store(to, ends[1]);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double low = rs_component(box.min, axis) - from[axis],
               high = rs_component(box.max, axis) - from[axis], span = to[axis] - from[axis];
        if (span == 0 && (low > 0 || high < 0))
            return false;
        if (span == 0)
            continue;
        double enters = (span > 0 ? low : high) / span, leaves = (span > 0 ? high : low) / span;
        first = enters > first ? enters : first;
        last = leaves < last ? leaves : last;
    }
    for (uint32_t end = 0; end < 2; end++) {
        double share = end ? last : first;
        clipped[end] = rs_vec_of_point((rs_point){from[0] + share * (to[0] - from[0]),
                                                  from[1] + share * (to[1] - from[1]),
                                                  from[2] + share * (to[2] - from[2])});
    }
    return first <= last;
}

static rs_point place_of(const rs_ridge_search *work, rs_point local) {
    const rs_basis *b = &work->pose.basis;
    rs_point from = work->pose.position, origin = work->origin;
    return (rs_point){from.x - origin.x + (b->x.x * local.x + b->y.x * local.y + b->z.x * local.z),
                      from.y - origin.y + (b->x.y * local.x + b->y.y * local.y + b->z.y * local.z),
                      from.z - origin.z + (b->x.z * local.x + b->y.z * local.y + b->z.z * local.z)};
}

// Takes its ends and its outward direction in the collider's axes.
static void visit_ridge(rs_ridge_search *work, rs_point from, rs_point to, rs_ridge ridge) {
    const rs_point ends[2] = {place_of(work, from), place_of(work, to)};
    ridge.outward = rs_rotate(&work->pose.basis, ridge.outward);
    work->visit(work, ends, &ridge);
}

// A box in the collider's axes, which has every ridge that can matter.
static rs_box reach_in_pose(const rs_ridge_search *work) {
    const rs_basis *b = &work->pose.basis;
    const float travel = work->collider->travels ? rs_top_speed(work->collider) * work->seconds : 0;
    rs_box reach = rs_box_grown(work->reach, RS_RIDGE_DEPTH + RS_RIDGE_SLACK + travel);
    rs_vec half = rs_scale(rs_sub(reach.max, reach.min), 0.5f);
    rs_vec centre = rs_vec_of_point(rs_into_pose(
        work->collider, &work->pose, rs_point_add(work->origin, rs_midpoint(reach.min, reach.max))));
    half = (rs_vec){rs_dot(rs_absolute(b->x), half), rs_dot(rs_absolute(b->y), half),
                    rs_dot(rs_absolute(b->z), half)};
    return rs_box_grown((rs_box){rs_sub(centre, half), rs_add(centre, half)},
                        2 * FLT_EPSILON * rs_length(centre));
}

// A bit for each of a box's faces that the reach takes in: the three low ones, and then the high ones.
static uint32_t faces_in_reach(const rs_ridge_search *work, float depth) {
    const rs_box reach = reach_in_pose(work);
    uint32_t faces = 0;
    for (uint32_t face = 0; face < 6; face++) {
        double level = (face < 3 ? -1 : 1) * (work->collider->options.half_extents[face % 3] - depth);
        faces |= (uint32_t)(level >= rs_component(reach.min, face % 3) &&
                            level <= rs_component(reach.max, face % 3))
                 << face;
    }
    return faces;
}

static void visit_box(rs_ridge_search *work) {
    const double *half = work->collider->options.half_extents;
    const float depth = rs_min(RS_RIDGE_DEPTH, 0.5f * (float)fmin(fmin(half[0], half[1]), half[2]));
    const uint32_t faces = faces_in_reach(work, depth);
    for (uint32_t corner = 0; corner < 8; corner++) {
        // A bit for each axis along which the corner is out of reach. An edge along that may still be in it.
        const uint32_t beyond = ~((faces & ~corner) | (faces >> 3 & corner)) & 7;
        if (beyond & (beyond - 1))
            continue;
        float signs[3];
        double at[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            signs[axis] = corner >> axis & 1 ? 1 : -1, at[axis] = signs[axis] * (half[axis] - depth);
        rs_ridge ridge = {.outward = rs_scale(rs_vec_of(signs), ROOT_THIRD),
                          .cone = ROOT_THIRD,
                          .range = depth / 2,
                          .surface = RIGSIM_NONE};
        if (!beyond)
            visit_ridge(work, rs_point_of(at), rs_point_of(at), ridge);
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (signs[axis] > 0 || beyond & ~(1u << axis))
                continue;
            double to[3] = {at[0], at[1], at[2]};
            float outward[3] = {signs[0], signs[1], signs[2]};
            to[axis] = -at[axis], outward[axis] = 0;
            ridge.outward = rs_scale(rs_vec_of(outward), ROOT_HALF), ridge.cone = ROOT_HALF;
            visit_ridge(work, rs_point_of(at), rs_point_of(to), ridge);
        }
    }
}

// A capsule is its axis, with a radius, and a sphere a capsule without length.
static void visit_capsule(rs_ridge_search *work) {
    const rigsim_collider_options *shape = &work->collider->options;
    double half = shape->shape == RIGSIM_SHAPE_CAPSULE ? shape->half_extents[1] : 0;
    const rs_point ends[2] = {{0, -half, 0}, {0, half, 0}};
    float radius = (float)shape->radius;
    rs_ridge ridge = {.cone = -1,
                      .range = radius - rs_min(RS_RIDGE_DEPTH, radius / 2) / 2,
                      .surface = RIGSIM_NONE,
                      .is_round = true};
    if (half > 0)
        visit_ridge(work, ends[0], ends[1], ridge);
    for (uint32_t end = 0; end < (half > 0 ? 2 : 1); end++)
        visit_ridge(work, ends[end], ends[end], ridge);
}

static void visit_mesh(rs_ridge_search *work, const rs_mesh_ridges *mesh) {
    rs_box_walk walk = rs_walk_within(reach_in_pose(work));
    for (uint32_t block, found;
         (found = RS_DISPATCH(work->scene->width, rs_next_overlaps)(&walk, &mesh->tree, &block));) {
        for (; found; found &= found - 1) {
            const rs_mesh_ridge *it = &mesh->ridges[block * RS_LANES + rs_lowest_bit(found)];
            const rs_point zero = {0, 0, 0};
            rs_ridge ridge = {.outward = it->outward,
                              .cone = it->cone,
                              .range = RS_RIDGE_DEPTH / 2,
                              .surface = it->surface};
            visit_ridge(work, rs_point_add(zero, it->ends[0]), rs_point_add(zero, it->ends[1]), ridge);
        }
    }
}

void rs_visit_ridges(rs_ridge_search *work, const rs_collider *collider) {
    work->collider = collider;
    work->pose = rs_collider_pose(collider, work->step);
    if (collider->options.shape == RIGSIM_SHAPE_BOX)
        visit_box(work);
    else if (collider->options.shape != RIGSIM_SHAPE_GEOMETRY)
        visit_capsule(work);
    else if (collider->options.geometry->is_mesh)
        visit_mesh(work, &collider->options.geometry->mesh.ridges);
}

// Finds the first few near colliders that come after one, in the order in which colliders act.
static uint32_t next_colliders(const rs_ridge_search *work, const rs_collider *after,
                               const rs_collider *next[COLLIDERS_AT_ONCE]) {
    const rs_colliders *colliders = work->scene->colliders;
    rs_vec origin = rs_vec_of_point(work->origin);
    rs_box_walk walk = rs_walk_within(rs_box_grown(rs_box_moved(work->reach, origin),
                                                   RS_RIDGE_SLACK + 4 * FLT_EPSILON * rs_length(origin)));
    uint32_t count = 0;
    for (uint32_t block, found; (found = RS_DISPATCH(work->scene->width, rs_next_overlaps)(
                                     &walk, &colliders->index.tree, &block));) {
        for (; found; found &= found - 1) {
            const rs_collider *collider = rs_collider_at(
                colliders, (uint32_t)colliders->index.order[block * RS_LANES + rs_lowest_bit(found)]);
            if (!rs_filters_meet(work->filter, rs_collider_filter(collider)) ||
                (after && !rs_collider_precedes(after, collider)))
                continue;
            uint32_t place = count;
            count += count < COLLIDERS_AT_ONCE;
            for (; place > 0 && rs_collider_precedes(collider, next[place - 1]); place--)
                if (place < COLLIDERS_AT_ONCE)
                    next[place] = next[place - 1];
            if (place < COLLIDERS_AT_ONCE)
                next[place] = collider;
        }
    }
    return count;
}

void rs_search_ridges(rs_ridge_search *work) {
    const rs_collider *next[COLLIDERS_AT_ONCE], *last = NULL;
    for (uint32_t count = COLLIDERS_AT_ONCE; count == COLLIDERS_AT_ONCE;) {
        count = next_colliders(work, last, next);
        for (uint32_t i = 0; i < count; i++)
            rs_visit_ridges(work, last = next[i]);
    }
}
