// By the method of Gilbert, Johnson and Keerthi: the point of the shapes' difference that is nearest to 0 is
// found on ever nearer simplices of its corners.
#include "collision/convex_distance.h"

static const double TOUCHING = 1e-6;      // m
static const double CONVERGED = 1e-12;    // of the squared distance, that a further round may gain
static const double LEAST_CLOSING = 1e-5; // of a sweep's direction: less is rounding, on a path alongside

enum {
    MOST_ROUNDS = 48,
};

static rs_point minus(rs_point a, rs_point b) {
    return (rs_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static rs_point times(rs_point a, double factor) {
    return (rs_point){a.x * factor, a.y * factor, a.z * factor};
}

static double dot(rs_point a, rs_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static rs_point cross(rs_point a, rs_point b) {
    return (rs_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

rs_convex rs_convex_of(const rigsim_collider_options *shape) {
    const double *half = shape->half_extents;
    if (shape->shape == RIGSIM_SHAPE_SPHERE)
        return (rs_convex){.count = 1, .radius = shape->radius};
    if (shape->shape == RIGSIM_SHAPE_CAPSULE)
        return (rs_convex){{{0, -half[1], 0}, {0, half[1], 0}}, 2, shape->radius};
    rs_convex box = {.count = 8};
    for (uint32_t i = 0; i < 8; i++)
        box.points[i] =
            (rs_point){i & 1 ? half[0] : -half[0], i & 2 ? half[1] : -half[1], i & 4 ? half[2] : -half[2]};
    return box;
}

rs_box rs_convex_box(const rs_convex *convex) {
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < convex->count; i++)
        box = rs_box_with(box, rs_point_sub(convex->points[i], (rs_point){0, 0, 0}));
    float radius = (float)(convex->radius + TOUCHING);
    return rs_box_grown(box, radius + 4 * FLT_EPSILON * (rs_length(box.min) + rs_length(box.max) + radius));
}

static rs_point farthest_along(const rs_convex *convex, rs_point direction) {
    const rs_point *best = convex->points;
    for (const rs_point *point = best + 1; point < convex->points + convex->count; point++)
        best = dot(minus(*point, *best), direction) > 0 ? point : best;
    return *best;
}

typedef struct simplex {
    rs_point corners[4];
    uint32_t count;
} simplex;

static bool holds_zero(const rs_point *p) {
    const double volumes[] = {dot(p[1], cross(p[2], p[3])), -dot(p[0], cross(p[2], p[3])),
                              dot(p[0], cross(p[1], p[3])), -dot(p[0], cross(p[1], p[2]))};
    uint32_t above = 0, below = 0;
    for (uint32_t i = 0; i < 4; i++)
        above += volumes[i] > 0, below += volumes[i] < 0;
    return above == 4 || below == 4;
}

// The foot of the perpendicular from 0; false if that misses it.
static bool foot_on(const simplex *on, rs_point *foot) {
    const rs_point *p = on->corners;
    *foot = on->count == 4 ? (rs_point){0, 0, 0} : p[0];
    if (on->count == 1 || on->count == 4)
        return on->count == 1 || holds_zero(p);
    rs_point side = minus(p[1], p[0]);
    if (on->count == 2) {
        if (!(dot(p[0], side) < 0 && dot(p[1], side) > 0))
            return false;
        *foot = minus(p[0], times(side, dot(p[0], side) / dot(side, side)));
        return true;
    }
    rs_point area = cross(side, minus(p[2], p[0]));
    for (uint32_t i = 0; i < 3; i++)
        if (!(dot(cross(p[i], minus(p[(i + 1) % 3], p[i])), area) > 0))
            return false;
    *foot = times(area, dot(p[0], area) / dot(area, area));
    return true;
}

// Takes the part of the simplex, with a new corner, that comes nearest to 0. False if none is nearer than
// before.
static bool close_in(simplex *present, rs_point corner, rs_point *nearest) {
    const simplex old = *present;
    bool is_nearer = false;
    for (uint32_t kept = 0; kept < 1u << old.count; kept++) {
        simplex part = {{corner}, 1};
        rs_point foot;
        for (uint32_t i = 0; i < old.count; i++)
            if (kept >> i & 1)
                part.corners[part.count++] = old.corners[i];
        if (foot_on(&part, &foot) && dot(foot, foot) < dot(*nearest, *nearest))
            *present = part, *nearest = foot, is_nearer = true;
    }
    return is_nearer;
}

// The shortest way from the second's hull to the first's, without their radii.
static rs_point separation(const rs_convex *a, const rs_convex *b) {
    rs_point nearest = minus(a->points[0], b->points[0]);
    simplex present = {{nearest}, 1};
    for (uint32_t round = 0; round < MOST_ROUNDS && present.count < 4; round++) {
        rs_point corner = minus(farthest_along(a, times(nearest, -1)), farthest_along(b, nearest));
        if (dot(minus(nearest, corner), nearest) <= CONVERGED * dot(nearest, nearest) ||
            !close_in(&present, corner, &nearest))
            break;
    }
    return nearest;
}

bool rs_convexes_overlap(const rs_convex *a, const rs_convex *b) {
    rs_point apart = separation(a, b);
    return sqrt(dot(apart, apart)) <= a->radius + b->radius + TOUCHING;
}

// The shape lies wholly behind the plane at its nearest point, so the sphere can safely go as far as that.
bool rs_sweep_sphere(const rs_convex *convex, rs_point centre, double radius, rs_vec direction,
                     float *distance, rs_vec *normal) {
    const rs_point back = rs_point_add((rs_point){0, 0, 0}, rs_negate(direction));
    double gone = 0;
    for (uint32_t round = 0; round < MOST_ROUNDS && gone <= *distance; round++) {
        rs_point apart = separation(&(rs_convex){{minus(centre, times(back, gone))}, 1, 0}, convex);
        double length = sqrt(dot(apart, apart)), gap = length - convex->radius - radius;
        if (!(length > convex->radius && dot(apart, back) > LEAST_CLOSING * length))
            return false;
        if (gap <= TOUCHING) {
            *distance = (float)gone;
            *normal = rs_point_sub(times(apart, 1 / length), (rs_point){0, 0, 0});
            return true;
        }
        gone += (gap - TOUCHING / 2) * length / dot(apart, back);
    }
    return false;
}
