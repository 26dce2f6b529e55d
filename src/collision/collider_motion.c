// Where a collider is. Its pose is a closed form of the step, so that stepping never has to write it.
#include "collision/colliders.h"
#include "collision/geometry.h"
#include "collision/rigid_bodies.h"

static const double FARTHEST_POSITION = 1e9; // m

static bool is_size(double length) {
    return length > 0 && length <= RS_LARGEST_EXTENT;
}

static bool shape_is_valid(const rigsim_collider_options *options) {
    const double *half = options->half_extents;
    switch (options->shape) {
    case RIGSIM_SHAPE_PLANE:
        return true;
    case RIGSIM_SHAPE_BOX:
        return is_size(half[0]) && is_size(half[1]) && is_size(half[2]);
    case RIGSIM_SHAPE_SPHERE:
        return is_size(options->radius);
    case RIGSIM_SHAPE_CAPSULE:
        return is_size(options->radius) && (half[1] == 0 || is_size(half[1]));
    case RIGSIM_SHAPE_GEOMETRY:
        return options->geometry != NULL;
    default:
        return false;
    }
}

bool rs_collider_options_valid(const rs_colliders *colliders, const rigsim_collider_options *options) {
    rs_basis basis;
    return shape_is_valid(options) && options->surface < colliders->surfaces.count &&
           rs_flags_known(options->flags, RIGSIM_COLLIDER_NO_SPIN) && rs_mass_is_valid(options) &&
           (options->layers | options->ignored_layers) <= RIGSIM_ALL_LAYERS &&
           rs_all_within(options->position, 3, FARTHEST_POSITION) &&
           rs_all_within(options->velocity, 3, RS_FASTEST_COLLIDER) &&
           rs_all_within(options->angular_velocity, 3, RS_FASTEST_COLLIDER) &&
           rs_basis_from_quaternion(options->rotation, &basis);
}

static double seconds_since_posed(const rs_collider *collider, uint64_t step) {
    return step > collider->posed_at ? (double)(step - collider->posed_at) / RIGSIM_STEPS_PER_SECOND : 0;
}

// False, and nothing written, if it has not turned.
static bool turned_rotation(const rigsim_collider_options *options, double seconds, double turned[4]) {
    const double *spin = options->angular_velocity, *q = options->rotation;
    double rate = sqrt(spin[0] * spin[0] + spin[1] * spin[1] + spin[2] * spin[2]);
    if (rate * seconds == 0)
        return false;
    double half_angle = rs_wrap_angle(0.5 * rate * seconds);
    double w = rs_cos(half_angle), scale = rs_sin(half_angle) / rate;
    double x = spin[0] * scale, y = spin[1] * scale, z = spin[2] * scale;
    turned[0] = w * q[0] + x * q[3] + y * q[2] - z * q[1];
    turned[1] = w * q[1] + y * q[3] + z * q[0] - x * q[2];
    turned[2] = w * q[2] + z * q[3] + x * q[1] - y * q[0];
    turned[3] = w * q[3] - x * q[0] - y * q[1] - z * q[2];
    return true;
}

static rs_point travelled_position(const rigsim_collider_options *options, double seconds) {
    const double *from = options->position, *velocity = options->velocity;
    return (rs_point){from[0] + velocity[0] * seconds, from[1] + velocity[1] * seconds,
                      from[2] + velocity[2] * seconds};
}

rigsim_collider_options rs_collider_options_at(const rs_collider *collider, uint64_t step) {
    rigsim_collider_options options = collider->options;
    if (collider->travels) {
        double seconds = seconds_since_posed(collider, step);
        rs_point_store(options.position, travelled_position(&collider->options, seconds));
        turned_rotation(&collider->options, seconds, options.rotation);
    }
    return options;
}

rs_placing rs_travelled_pose(const rs_collider *collider, uint64_t step) {
    double seconds = seconds_since_posed(collider, step), rotation[4];
    rs_placing pose = {travelled_position(&collider->options, seconds), collider->pose.basis};
    if (turned_rotation(&collider->options, seconds, rotation))
        rs_basis_from_quaternion(rotation, &pose.basis);
    return pose;
}

rs_box rs_extent_of(const rigsim_collider_options *options) {
    if (options->shape == RIGSIM_SHAPE_PLANE)
        return (rs_box){{0, 0, 0}, {0, 0, 0}};
    return options->shape == RIGSIM_SHAPE_GEOMETRY ? options->geometry->extent : rs_convex_extent(options);
}

float rs_reach_of(rs_box extent) {
    rs_vec low = rs_absolute(extent.min), high = rs_absolute(extent.max);
    return rs_length((rs_vec){rs_max(low.x, high.x), rs_max(low.y, high.y), rs_max(low.z, high.z)});
}

rs_box rs_box_turned(rs_box box, const rs_basis *basis) {
    rs_basis spread = {rs_absolute(basis->x), rs_absolute(basis->y), rs_absolute(basis->z)};
    rs_vec middle = rs_rotate(basis, rs_midpoint(box.min, box.max));
    rs_vec half = rs_rotate(&spread, rs_scale(rs_sub(box.max, box.min), 0.5f));
    return (rs_box){rs_sub(middle, half), rs_add(middle, half)};
}

void rs_collider_prepare_motion(rs_collider *collider) {
    const rigsim_collider_options *options = &collider->options;
    collider->pose.position = rs_point_of(options->position);
    rs_basis_from_quaternion(options->rotation, &collider->pose.basis);
    collider->velocity = rs_vec_of_doubles(options->velocity);
    collider->angular_velocity = rs_vec_of_doubles(options->angular_velocity);

    bool spins = rs_length(collider->angular_velocity) > 0;
    collider->slides = spins || rs_length(collider->velocity) > 0;
    collider->travels = collider->slides && !(options->flags & RIGSIM_COLLIDER_CONVEYOR);
    collider->is_turned =
        spins || options->rotation[0] != 0 || options->rotation[1] != 0 || options->rotation[2] != 0;
}

void rs_collider_prepare(rs_collider *collider, uint64_t step) {
    collider->extent = rs_extent_of(&collider->options);
    collider->radius = rs_reach_of(collider->extent);
    rs_weigh_body(collider);
    rs_collider_prepare_motion(collider);
    rs_collider_sweep(collider, step);
}

void rs_collider_sweep(rs_collider *collider, uint64_t step) {
    rs_placing pose = rs_collider_pose(collider, step);
    rs_vec position = rs_vec_of_point(pose.position);

    // The bounds are floats about the world's origin, so they are grown by more than their rounding.
    float margin = 1e-6f * (rs_length(position) + collider->radius) + RS_SKIN;
    if (collider->travels)
        margin += RS_TICK_SECONDS *
                  (rs_length(collider->velocity) + rs_length(collider->angular_velocity) * collider->radius);
    collider->bounds =
        rs_box_grown(rs_box_moved(rs_box_turned(collider->extent, &pose.basis), position), margin);
}
