// Vectors and rotations. Floats are for work about an actor's origin; doubles are for places in the world.
#ifndef RS_BASE_VEC_H
#define RS_BASE_VEC_H

#include "base/maths.h"

typedef struct rs_vec {
    float x, y, z;
} rs_vec;

typedef struct rs_point {
    double x, y, z;
} rs_point;

// A rotation, as the images of the three axes.
typedef struct rs_basis {
    rs_vec x, y, z;
} rs_basis;

typedef struct rs_box {
    rs_vec min, max;
} rs_box;

static inline rs_vec rs_vec_of(const float xyz[3]) {
    return (rs_vec){xyz[0], xyz[1], xyz[2]};
}

static inline rs_vec rs_vec_of_doubles(const double xyz[3]) {
    return (rs_vec){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
}

static inline void rs_vec_store(float xyz[3], rs_vec a) {
    xyz[0] = a.x, xyz[1] = a.y, xyz[2] = a.z;
}

static inline void rs_vec_store_doubles(double xyz[3], rs_vec a) {
    xyz[0] = a.x, xyz[1] = a.y, xyz[2] = a.z;
}

static inline rs_vec rs_add(rs_vec a, rs_vec b) {
    return (rs_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline rs_vec rs_sub(rs_vec a, rs_vec b) {
    return (rs_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline rs_vec rs_scale(rs_vec a, float factor) {
    return (rs_vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline rs_vec rs_negate(rs_vec a) {
    return (rs_vec){-a.x, -a.y, -a.z};
}

// Axis 0, 1 or 2.
static inline rs_vec rs_absolute(rs_vec a) {
    return (rs_vec){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

static inline float rs_component(rs_vec a, uint32_t axis) {
    const float xyz[3] = {a.x, a.y, a.z};
    return xyz[axis];
}

static inline rs_vec rs_vec_snap(rs_vec a) {
    return (rs_vec){rs_snap(a.x), rs_snap(a.y), rs_snap(a.z)};
}

static inline rs_vec rs_midpoint(rs_vec a, rs_vec b) {
    return rs_scale(rs_add(a, b), 0.5f);
}

// a + b * factor
static inline rs_vec rs_add_scaled(rs_vec a, rs_vec b, float factor) {
    return rs_add(a, rs_scale(b, factor));
}

static inline float rs_dot(rs_vec a, rs_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rs_vec rs_cross(rs_vec a, rs_vec b) {
    return (rs_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float rs_length(rs_vec a) {
    return sqrtf(rs_dot(a, a));
}

static inline float rs_distance(rs_vec a, rs_vec b) {
    return rs_length(rs_sub(a, b));
}

// A zero vector stays zero.
static inline rs_vec rs_unit(rs_vec a) {
    float length = rs_length(a);
    return length > 0 ? rs_scale(a, 1 / length) : (rs_vec){0, 0, 0};
}

// The part of a vector that is square to a unit axis.
static inline rs_vec rs_across(rs_vec a, rs_vec axis) {
    return rs_add_scaled(a, axis, -rs_dot(a, axis));
}

static inline bool rs_vec_is_finite(rs_vec a) {
    return rs_is_finite(a.x) && rs_is_finite(a.y) && rs_is_finite(a.z);
}

static inline rs_point rs_point_of(const double xyz[3]) {
    return (rs_point){xyz[0], xyz[1], xyz[2]};
}

static inline void rs_point_store(double xyz[3], rs_point a) {
    xyz[0] = a.x, xyz[1] = a.y, xyz[2] = a.z;
}

static inline rs_point rs_point_add(rs_point a, rs_vec offset) {
    return (rs_point){a.x + (double)offset.x, a.y + (double)offset.y, a.z + (double)offset.z};
}

static inline rs_vec rs_point_sub(rs_point a, rs_point b) {
    return (rs_vec){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

static inline rs_vec rs_rotate(const rs_basis *basis, rs_vec a) {
    return rs_add_scaled(rs_add_scaled(rs_scale(basis->x, a.x), basis->y, a.y), basis->z, a.z);
}

static inline rs_vec rs_unrotate(const rs_basis *basis, rs_vec a) {
    return (rs_vec){rs_dot(basis->x, a), rs_dot(basis->y, a), rs_dot(basis->z, a)};
}

// Grows to fit any point.
static inline rs_box rs_box_empty(void) {
    return (rs_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline rs_box rs_box_with(rs_box box, rs_vec a) {
    return (rs_box){{rs_min(box.min.x, a.x), rs_min(box.min.y, a.y), rs_min(box.min.z, a.z)},
                    {rs_max(box.max.x, a.x), rs_max(box.max.y, a.y), rs_max(box.max.z, a.z)}};
}

// Either may be empty.
static inline rs_box rs_box_union(rs_box a, rs_box b) {
    return (rs_box){{rs_min(a.min.x, b.min.x), rs_min(a.min.y, b.min.y), rs_min(a.min.z, b.min.z)},
                    {rs_max(a.max.x, b.max.x), rs_max(a.max.y, b.max.y), rs_max(a.max.z, b.max.z)}};
}

// Round all that its points pass through in some seconds, at any velocities within a second box.
static inline rs_box rs_box_swept(rs_box box, rs_box velocities, float seconds) {
    velocities = rs_box_with(velocities, (rs_vec){0, 0, 0});
    return (rs_box){rs_add_scaled(box.min, velocities.min, seconds),
                    rs_add_scaled(box.max, velocities.max, seconds)};
}

static inline rs_box rs_box_grown(rs_box box, float margin) {
    rs_vec all_round = {margin, margin, margin};
    return (rs_box){rs_sub(box.min, all_round), rs_add(box.max, all_round)};
}

static inline rs_box rs_box_moved(rs_box box, rs_vec offset) {
    return (rs_box){rs_add(box.min, offset), rs_add(box.max, offset)};
}

static inline bool rs_boxes_overlap(rs_box a, rs_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

// Turns a vector right-handedly about a unit axis.
rs_vec rs_turn(rs_vec a, rs_vec axis, double angle);

// A unit vector square to a unit axis: straight down for +z.
rs_vec rs_perpendicular(rs_vec axis);

// Whether every number is finite and within `limit` of 0.
bool rs_all_within(const double *values, uint32_t count, double limit);

// From a quaternion x, y, z, w of any length. False if it is zero or not finite.
bool rs_basis_from_quaternion(const double quaternion[4], rs_basis *basis);
void rs_basis_to_quaternion(const rs_basis *basis, double quaternion[4]);

#endif
