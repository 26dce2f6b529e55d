// Where the body, wheels, props, lamps, cameras, sounds and emitters are.
#include "actor/pose.h"
#include "base/float_mode.h"
#include "view/frames.h"
#include "view/model.h"

#include <rigsim/aero.h>
#include <rigsim/powertrain.h>

static const double LARGEST_INVERSE = 1e15; // of an entry of a transform's

#define ROW_OF(type, shape, table, row) ((const type *)rs_desc_rows((shape)->rig->desc, (table)) + (row))

static rs_mount place_body(const rs_shape *shape, uint32_t row) {
    (void)row;
    rs_pose pose = rs_actor_pose(shape->actor);
    rs_vec centre, velocity, turn = rs_scale(pose.angular_velocity, -shape->lag);
    rs_centre_of_mass(shape->actor, &centre, &velocity);
    rs_vec origin = rs_add(rs_add_scaled(pose.origin, velocity, -shape->lag),
                           rs_cross(turn, rs_sub(pose.origin, centre)));
    return rs_mount_along(origin, rs_add(pose.rotation.x, rs_cross(turn, pose.rotation.x)),
                          rs_add(pose.rotation.y, rs_cross(turn, pose.rotation.y)));
}

// A rim's mesh has its x outboard, and its -z towards the first node of the ring.
static rs_mount place_rim(const rs_shape *shape, uint32_t row) {
    const rigsim_wheel_look *look = ROW_OF(rigsim_wheel_look, shape, RIGSIM_TABLE_WHEEL_LOOKS, row);
    rs_mount mount = rs_mount_on_wheel(shape, look->wheel);
    float side = look->flags & RIGSIM_WHEEL_LOOK_RIGHT ? -1 : 1;
    mount.axes =
        (rs_basis){rs_scale(mount.axes.x, side), rs_scale(mount.axes.z, side), rs_negate(mount.axes.y)};
    return mount;
}

static rs_mount place_prop(const rs_shape *shape, uint32_t row) {
    const rigsim_prop *prop = ROW_OF(rigsim_prop, shape, RIGSIM_TABLE_PROPS, row);
    float channels[RS_CHANNELS];
    rs_animate_prop(shape->actor, row, channels);
    rs_mount mount = rs_mount_on_nodes(shape, prop->nodes, channels + 3);
    rs_mount_turn(&mount, channels);
    rs_mount_turn(&mount, (const float[3]){0, channels[RS_LAST_OWN_TURN], 0});
    rs_mount_turn(&mount, channels + RS_FIRST_OWN_TURN);
    if (prop->role == RIGSIM_PROP_BEACON || prop->role == RIGSIM_PROP_FLASHER ||
        prop->role == RIGSIM_PROP_LIGHT_BAR)
        mount.level *= rs_control(shape->actor, RIGSIM_CONTROL_BEACONS, 0);
    return mount;
}

static rs_mount place_steering_wheel(const rs_shape *shape, uint32_t row) {
    const rigsim_prop *prop = ROW_OF(rigsim_prop, shape, RIGSIM_TABLE_PROPS, row);
    rs_mount mount = place_prop(shape, row);
    mount.origin = rs_add(mount.origin, rs_rotate(&mount.axes, rs_vec_of(prop->wheel_offset)));
    rs_mount_turn(&mount, (const float[3]){prop->wheel_tilt, 0, 0});
    rs_mount_turn(&mount, (const float[3]){0, prop->wheel_turn * shape->actor->bus.steering, 0});
    mount.level = prop->role == RIGSIM_PROP_DASHBOARD ? mount.level : 0;
    return mount;
}

static rs_mount place_flare(const rs_shape *shape, uint32_t row) {
    const rigsim_flare *flare = ROW_OF(rigsim_flare, shape, RIGSIM_TABLE_FLARES, row);
    rs_mount mount = rs_mount_on_nodes(shape, flare->nodes,
                                       (const float[3]){flare->offset[0], flare->offset[1], flare->height});
    rs_mount_turn(&mount, flare->rotation);
    return mount;
}

static uint32_t node_or(uint32_t node, uint32_t otherwise) {
    return node == RIGSIM_NONE ? otherwise : node;
}

static rs_mount vehicle_frame(const rs_shape *shape) {
    const rs_axes *axes = &shape->rig->axes;
    rs_vec centre = rs_shape_node(shape, axes->centre_node);
    rs_frame frame = rs_frame_at(axes, centre, rs_shape_node(shape, axes->back_node),
                                 rs_shape_node(shape, axes->side_node));
    return rs_mount_along(centre, rs_cross(frame.forward, frame.up), frame.up);
}

// With x to the right and z to the back, which is kept exactly.
static rs_mount camera_frame(const rs_shape *shape, const rigsim_camera *camera) {
    const rigsim_vehicle *vehicle = shape->rig->vehicle;
    if (camera->centre_node == RIGSIM_NONE && camera->back_node == RIGSIM_NONE &&
        camera->left_node == RIGSIM_NONE)
        return vehicle_frame(shape);
    bool flipped = camera->flags & RIGSIM_CAMERA_FLIPPED ||
                   (camera->left_node == RIGSIM_NONE && shape->rig->axes.mirrored);
    rs_vec centre = rs_shape_node(shape, node_or(camera->centre_node, vehicle->centre_node));
    rs_vec back = rs_sub(rs_shape_node(shape, node_or(camera->back_node, vehicle->back_node)), centre);
    rs_vec right = rs_sub(centre, rs_shape_node(shape, node_or(camera->left_node, vehicle->left_node)));
    right = rs_across(flipped ? rs_negate(right) : right, rs_unit(back));
    return rs_mount_along(centre, right, rs_cross(back, right));
}

static rs_mount place_camera(const rs_shape *shape, uint32_t row) {
    const rigsim_camera *camera = ROW_OF(rigsim_camera, shape, RIGSIM_TABLE_CAMERAS, row);
    const rs_shape described = {.rig = shape->rig};
    rs_mount rest = camera_frame(&described, camera), mount = camera_frame(shape, camera);
    if (camera->nodes.count)
        mount.origin = rs_shape_node(shape, rs_desc_indices(shape->rig->desc, camera->nodes)[0]);
    mount.origin =
        rs_add(mount.origin, rs_rotate(&mount.axes, rs_unrotate(&rest.axes, rs_vec_of(camera->offset))));
    return mount;
}

static rs_mount place_video_camera(const rs_shape *shape, uint32_t row) {
    const rigsim_video_camera *camera = ROW_OF(rigsim_video_camera, shape, RIGSIM_TABLE_VIDEO_CAMERAS, row);
    rs_mount mount = rs_mount_on_nodes(shape, camera->nodes, camera->offset);
    rs_vec stand = rs_shape_node(shape, node_or(camera->position_node, camera->nodes[0]));
    mount.origin = rs_add(mount.origin, rs_sub(stand, rs_shape_node(shape, camera->nodes[0])));
    rs_mount_turn(&mount, camera->rotation);
    return mount;
}

static rs_mount place_sound(const rs_shape *shape, uint32_t row) {
    rs_vec origin = rs_shape_node(shape, ROW_OF(rigsim_sound, shape, RIGSIM_TABLE_SOUNDS, row)->node);
    return rs_mount_along(origin, (rs_vec){1, 0, 0}, (rs_vec){0, 1, 0});
}

static rs_mount place_emitter(const rs_shape *shape, uint32_t row) {
    const rigsim_emitter *emitter = ROW_OF(rigsim_emitter, shape, RIGSIM_TABLE_EMITTERS, row);
    rs_vec origin = rs_shape_node(shape, emitter->node);
    rs_vec along = rs_unit(rs_sub(origin, rs_shape_node(shape, emitter->back_node)));
    rs_mount mount = rs_mount_along(origin, rs_perpendicular(along), along);
    bool is_exhaust = emitter->kind == RIGSIM_EMITTER_EXHAUST;
    mount.level *=
        rs_reading(shape->actor, is_exhaust ? RIGSIM_SIGNAL_EXHAUST_SMOKE : RIGSIM_CONTROL_EMITTERS, 0);
    return mount;
}

static rs_mount place_airbrake(const rs_shape *shape, uint32_t row) {
    const rigsim_airbrake *airbrake = ROW_OF(rigsim_airbrake, shape, RIGSIM_TABLE_AIRBRAKES, row);
    rs_mount mount = rs_mount_on_nodes(shape, airbrake->nodes, airbrake->offset);
    rs_mount_turn(&mount,
                  (const float[3]){-rs_reading(shape->actor, RIGSIM_SIGNAL_AIRBRAKE_ANGLE, row), 0, 0});
    return mount;
}

static const struct {
    uint32_t table;
    rs_mount (*place)(const rs_shape *shape, uint32_t row);
} KINDS[] = {
    [RIGSIM_PLACE_WHEELS] = {RIGSIM_TABLE_WHEELS, rs_mount_on_wheel},
    [RIGSIM_PLACE_PROPS] = {RIGSIM_TABLE_PROPS, place_prop},
    [RIGSIM_PLACE_STEERING_WHEELS] = {RIGSIM_TABLE_PROPS, place_steering_wheel},
    [RIGSIM_PLACE_FLARES] = {RIGSIM_TABLE_FLARES, place_flare},
    [RIGSIM_PLACE_CAMERAS] = {RIGSIM_TABLE_CAMERAS, place_camera},
    [RIGSIM_PLACE_VIDEO_CAMERAS] = {RIGSIM_TABLE_VIDEO_CAMERAS, place_video_camera},
    [RIGSIM_PLACE_SOUNDS] = {RIGSIM_TABLE_SOUNDS, place_sound},
    [RIGSIM_PLACE_EMITTERS] = {RIGSIM_TABLE_EMITTERS, place_emitter},
    [RIGSIM_PLACE_AIRBRAKES] = {RIGSIM_TABLE_AIRBRAKES, place_airbrake},
    [RIGSIM_PLACE_BODY] = {RIGSIM_TABLE_VEHICLE, place_body},
    [RIGSIM_PLACE_RIMS] = {RIGSIM_TABLE_WHEEL_LOOKS, place_rim},
};

// The directions in the library's axes that a transform takes to the host's x, y and z. False if it flattens.
static bool find_host_axes(const double m[12], rs_basis *axes) {
    double cofactors[3][3], determinant = 0;
    for (size_t row = 0; row < 3; row++) {
        const double *next = m + 4 * ((row + 1) % 3), *last = m + 4 * ((row + 2) % 3);
        for (size_t i = 0; i < 3; i++)
            cofactors[row][i] = next[(i + 1) % 3] * last[(i + 2) % 3] - next[(i + 2) % 3] * last[(i + 1) % 3];
        determinant += m[4 * row] * cofactors[row][0];
    }
    for (size_t row = 0; row < 3; row++) {
        for (size_t i = 0; i < 3; i++)
            cofactors[row][i] /= determinant;
        if (!rs_all_within(cofactors[row], 3, LARGEST_INVERSE))
            return false;
    }
    *axes = (rs_basis){rs_vec_of_doubles(cofactors[0]), rs_vec_of_doubles(cofactors[1]),
                       rs_vec_of_doubles(cofactors[2])};
    return true;
}

// `mesh_axes` are those of the host's mesh, in the thing's own.
static rigsim_placement for_host(const rs_shape *shape, const rs_mount *mount, const rs_basis *mesh_axes) {
    rs_vec x = rs_to_host(shape, rs_rotate(&mount->axes, mesh_axes->x), false);
    rs_vec y = rs_to_host(shape, rs_rotate(&mount->axes, mesh_axes->y), false);
    rs_vec z = rs_to_host(shape, rs_rotate(&mount->axes, mesh_axes->z), false);
    rs_vec at = rs_to_host(shape, mount->origin, true);
    return (rigsim_placement){{x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z},
                              rs_clamp(mount->level, 0, 1)};
}

static uint32_t plain_kind(uint32_t kind) {
    return kind & ~(uint32_t)RIGSIM_PLACE_HOST_AXES;
}

uint32_t rigsim_rig_placement_count(const rigsim_rig *rig, uint32_t kind) {
    return rig && plain_kind(kind) < RS_COUNT_OF(KINDS)
               ? rs_desc_count(rig->desc, KINDS[plain_kind(kind)].table)
               : 0;
}

static rigsim_status place_all(const rs_shape *shape, uint32_t kind, char *out, uint32_t element_size) {
    rs_basis mesh_axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (kind & RIGSIM_PLACE_HOST_AXES && !find_host_axes(shape->transform, &mesh_axes))
        return RIGSIM_ERROR_ARGUMENT;
    kind = plain_kind(kind);
    const rs_actor *tractor = kind == RIGSIM_PLACE_FLARES ? rs_tractor_of(shape->actor) : NULL;
    for (uint32_t row = 0; row < rigsim_rig_placement_count(shape->rig, kind); row++) {
        rs_mount mount = KINDS[kind].place(shape, row);
        if (kind == RIGSIM_PLACE_FLARES)
            mount.level *= rs_flare_brightness(shape->actor, tractor, row);
        rigsim_placement known = for_host(shape, &mount, &mesh_axes);
        rs_copy_sized(out + (size_t)row * element_size, element_size, &known, sizeof known);
    }
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_read_placements(const rigsim_world *world, rigsim_actor actor, uint32_t kind,
                                           const double *transform, rigsim_placement *placements,
                                           uint32_t element_size, uint32_t capacity) {
    rs_shape shape;
    rigsim_status status = rs_shape_of(world, actor, transform, &shape);
    if (status)
        return status;
    if (plain_kind(kind) >= RS_COUNT_OF(KINDS) || (!placements && capacity))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity < rigsim_rig_placement_count(shape.rig, kind))
        return RIGSIM_ERROR_CAPACITY;
    rs_float_mode host = rs_float_mode_enter();
    status = place_all(&shape, kind, (char *)placements, element_size);
    rs_float_mode_leave(host);
    return status;
}
