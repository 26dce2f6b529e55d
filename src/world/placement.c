// Putting actors somewhere: spawning, repairing, teleporting and changing mode.
#include "base/float_mode.h"
#include "collision/collision.h"
#include "powertrain/powertrain.h"
#include "world/kinematic.h"
#include "world/net/puppet.h"
#include "world/world.h"

static const double FASTEST_START = 3000; // m/s
static const double FASTEST_SPIN = 1000;  // rad/s
static const rs_vec STILL = {0, 0, 0};

static const rigsim_spawn_options DEFAULT_OPTIONS = {.size = sizeof DEFAULT_OPTIONS,
                                                     .rotation = {0, 0, 0, 1}};

void rigsim_spawn_options_init(rigsim_spawn_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULT_OPTIONS, sizeof DEFAULT_OPTIONS);
}

bool rs_read_spawn_options(const rigsim_spawn_options *given, rigsim_spawn_options *options) {
    rs_basis rotation;
    *options = DEFAULT_OPTIONS;
    bool initialised = rs_options_read(options, sizeof *options, given);
    options->size = sizeof *options;
    return initialised && rs_flags_known(options->flags, RIGSIM_SPAWN_ON_GROUND) &&
           rs_all_within(options->position, 3, RS_FARTHEST_PLACE) &&
           rs_all_within(options->velocity, 3, FASTEST_START) &&
           rs_all_within(options->angular_velocity, 3, FASTEST_SPIN) &&
           rs_basis_from_quaternion(options->rotation, &rotation);
}

// Nothing slows a held node, so it would keep for ever any velocity that it was given.
static bool is_held(const rs_actor *actor, uint32_t node) {
    bool held = actor->rig->nodes[node].flags & RIGSIM_NODE_FIXED;
    for (uint32_t i = 0; i < actor->load_count; i++)
        held |= actor->loads[i].node == node && actor->loads[i].kind == RIGSIM_NODE_LOAD_PIN;
    return actor->blown_up || rs_node_is_retired(actor, node) || (held && actor->mode == RIGSIM_MODE_DYNAMIC);
}

static void add_velocity(rs_actor *actor, uint32_t node, rs_vec velocity) {
    velocity = is_held(actor, node) ? STILL : rs_add(rs_node_velocity(actor, node), velocity);
    rs_node_set_motion(actor, node, rs_node_position(actor, node), velocity);
}

// No beam acts on a kinematic actor, so whatever else its nodes were doing would ruin its shape.
static void move_as_one(rs_actor *actor, rs_vec velocity) {
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        rs_node_set_motion(actor, node, rs_node_position(actor, node),
                           actor->blown_up || rs_node_is_retired(actor, node) ? STILL : velocity);
}

static void add_rigid_motion(rs_actor *actor, rs_vec centre, rs_vec velocity, rs_vec spin) {
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        add_velocity(actor, node,
                     rs_add(velocity, rs_cross(spin, rs_sub(rs_node_position(actor, node), centre))));
}

// m/s at which a wheel's tread turns, the way that its speed counts, when it rolls along with this velocity.
static float rolling_speed(const rs_actor *actor, const rigsim_wheel *wheel, rs_vec up, rs_vec velocity) {
    float speed = rs_dot(rs_cross(up, velocity), rs_unit(rs_node_span(actor, wheel->axle_a, wheel->axle_b)));
    return rs_limit(wheel->flags & RIGSIM_WHEEL_REVERSED ? -speed : speed,
                    (float)FASTEST_SPIN * wheel->radius);
}

// So that a vehicle placed at speed rolls instead of skidding. A wheel whose road speed is much as it was
// `before` keeps its own. Gives whether any has changed.
static bool spin_wheels(rs_actor *actor, rs_vec up, rs_vec before, rs_vec velocity, float least_change) {
    const rigsim_rig *rig = actor->rig;
    bool any = false;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        float speed = rolling_speed(actor, wheel, up, velocity);
        if (actor->wheels.detached[i] || is_held(actor, wheel->axle_a) ||
            fabsf(speed - rolling_speed(actor, wheel, up, before)) <= least_change)
            continue;
        rs_vec hub = rs_node_position(actor, wheel->axle_a);
        rs_vec axis = rs_unit(rs_sub(rs_node_position(actor, wheel->axle_b), hub));
        float rate = rs_limit((speed - actor->wheels.speed[i]) / wheel->radius, (float)FASTEST_SPIN);
        rs_vec spin = rs_scale(axis, wheel->flags & RIGSIM_WHEEL_REVERSED ? -rate : rate);
        actor->wheels.speed[i] = speed;
        any = true;
        for (uint32_t j = 0; j < wheel->ring.count + wheel->other_ring.count; j++) {
            uint32_t node = j < wheel->ring.count
                                ? rs_desc_indices(rig->desc, wheel->ring)[j]
                                : rs_desc_indices(rig->desc, wheel->other_ring)[j - wheel->ring.count];
            add_velocity(actor, node, rs_cross(spin, rs_sub(rs_node_position(actor, node), hub)));
        }
    }
    return any;
}

// The height of the lowest node that touches ground, or of all if none does.
static float lowest_height(const rs_actor *actor) {
    float lowest = FLT_MAX, lowest_of_all = rs_node_position(actor, rs_anchor_node(actor)).y;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_vec position = rs_node_position(actor, node);
        if (rs_node_has_come_off(actor, node))
            continue;
        lowest_of_all = rs_min(lowest_of_all, position.y);
        if (actor->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND)
            lowest = rs_min(lowest, position.y);
    }
    return lowest < FLT_MAX ? lowest : lowest_of_all;
}

// The origin takes the lift, so that the nodes keep the description's exact numbers.
static void set_origin(rs_actor *actor, const rigsim_spawn_options *place) {
    actor->origin = rs_point_of(place->position);
    if (!(place->flags & RIGSIM_SPAWN_EXACT))
        actor->origin.y -= (double)lowest_height(actor);
}

void rs_place_nodes(rs_actor *actor, const rigsim_spawn_options *place) {
    const rigsim_rig *rig = actor->rig;
    rs_basis rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_basis_from_quaternion(place->rotation, &rotation);
    rs_vec centre = STILL;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_vec position = rs_rotate(&rotation, rs_described_position(rig, node));
        rs_node_set_motion(actor, node, position, STILL);
        centre = rs_add_scaled(centre, position, rig->nodes[node].mass / rig->mass);
    }
    set_origin(actor, place);
    rs_vec velocity = rs_vec_of_doubles(place->velocity), spin = rs_vec_of_doubles(place->angular_velocity);
    if (rs_dot(velocity, velocity) + rs_dot(spin, spin) > 0) {
        add_rigid_motion(actor, centre, velocity, spin);
        spin_wheels(actor, rotation.y, STILL, velocity, 0);
    }
}

void rs_actor_disturbed(rs_actor *actor) {
    rs_wake_neighbours(actor);
    rs_actor_moved(actor);
    actor->step = actor->scene->step;
    if (actor->mode == RIGSIM_MODE_DYNAMIC && !actor->blown_up)
        RS_EACH_FAMILY(actor->rig->families, displaced, (actor));
    rs_actor_wake(actor);
    actor->senses.last_centre = actor->centre;
    actor->senses.last_velocity = rs_node_velocity(actor, rs_anchor_node(actor));
}

static void teleport(rs_actor *actor, const rigsim_spawn_options *place) {
    rs_pose pose = rs_actor_pose(actor);
    rs_basis rotation = pose.rotation;
    rs_vec centre, velocity;
    rs_basis_from_quaternion(place->rotation, &rotation);
    rs_centre_of_mass(actor, &centre, &velocity);
    rs_vec before = rs_rotate(&rotation, rs_unrotate(&pose.rotation, velocity));
    rs_wake_neighbours(actor);

    // What is left after taking away the rigid motion is vibration and spinning parts, which are kept.
    add_rigid_motion(actor, centre, rs_negate(velocity), rs_negate(pose.angular_velocity));
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_vec position = rs_unrotate(&pose.rotation, rs_sub(rs_node_position(actor, node), pose.origin));
        rs_vec own_motion = rs_unrotate(&pose.rotation, rs_node_velocity(actor, node));
        rs_node_set_motion(actor, node, rs_rotate(&rotation, position), rs_rotate(&rotation, own_motion));
        rs_node_set_force(actor, node, STILL);
    }
    set_origin(actor, place);
    rs_centre_of_mass(actor, &centre, &velocity);
    add_rigid_motion(actor, centre, rs_vec_of_doubles(place->velocity),
                     rs_vec_of_doubles(place->angular_velocity));
    if (actor->mode == RIGSIM_MODE_KINEMATIC) {
        move_as_one(actor, rs_vec_of_doubles(place->velocity));
        actor->spin = actor->blown_up ? STILL : rs_vec_of_doubles(place->angular_velocity);
        actor->step = actor->scene->step;
        rs_turn_kinematic(actor);
    }
    bool respun = actor->mode != RIGSIM_MODE_KINEMATIC &&
                  spin_wheels(actor, rotation.y, before, rs_vec_of_doubles(place->velocity), RS_IDLE_SPEED);
    rs_collision_placed(actor);
    rs_actor_disturbed(actor);
    if (respun)
        rs_powertrain_respun(actor);
}

rigsim_status rigsim_actor_teleport(rigsim_world *world, rigsim_actor handle,
                                    const rigsim_spawn_options *given) {
    rs_actor *actor;
    rigsim_spawn_options options;
    rigsim_status status =
        rs_read_spawn_options(given, &options) ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rs_find_debris(actor);
    rs_stand_on_ground(actor->scene, actor->rig, actor, &options);
    teleport(actor, &options);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

bool rs_has_fixed_nodes(const rigsim_rig *rig) {
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (rig->nodes[node].flags & RIGSIM_NODE_FIXED)
            return true;
    return false;
}

// Upright on its heading, where it is or at the nearest free place. What is fixed to the ground stays there.
static void repair(rs_actor *actor) {
    uint32_t centre = rs_anchor_node(actor);
    rs_vec back = rs_actor_pose(actor).rotation.x;
    double yaw = rs_atan2(-back.z, back.x);
    rigsim_spawn_options place = DEFAULT_OPTIONS;
    place.rotation[1] = rs_sin(yaw / 2), place.rotation[3] = rs_cos(yaw / 2);
    rs_vec to_centre = rs_turn(rs_described_position(actor->rig, centre), (rs_vec){0, 1, 0}, yaw);
    rs_point_store(place.position, rs_point_add(rs_node_place(actor, centre), rs_negate(to_centre)));
    place.position[1] = actor->origin.y + (double)lowest_height(actor);
    uint32_t mode = actor->mode;
    if (!rs_has_fixed_nodes(actor->rig))
        rs_stand_in_place(actor, lowest_height(actor), &place);

    rs_wake_neighbours(actor);
    RS_EACH_FAMILY(rs_families, release, (actor));
    rs_actor_restart(actor, &place);
    actor->mode = mode;
    rs_actor_moved(actor);
}

rigsim_status rigsim_actor_repair(rigsim_world *world, rigsim_actor handle) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rs_find_debris(actor);
    repair(actor);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

static void change_mode(rs_actor *actor, uint32_t mode) {
    rs_vec centre, velocity;
    rs_centre_of_mass(actor, &centre, &velocity);
    bool was_kinematic = actor->mode == RIGSIM_MODE_KINEMATIC && !actor->puppet;
    if (actor->puppet)
        rs_take_over(actor);
    actor->mode = mode;
    actor->spin = STILL;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (is_held(actor, node))
            rs_node_set_motion(actor, node, rs_node_position(actor, node), STILL);
        if (was_kinematic)
            rs_node_set_force(actor, node, STILL);
    }
    // A parked vehicle still sways on its springs, and must not drift off with that.
    if (mode == RIGSIM_MODE_KINEMATIC)
        move_as_one(actor, rs_length(velocity) < RS_IDLE_SPEED ? STILL : velocity);
    for (uint32_t i = 0; was_kinematic && i < actor->rig->wheel_count; i++)
        actor->wheels.speed[i] = 0;
    if (was_kinematic)
        spin_wheels(actor, rs_actor_pose(actor).rotation.y, STILL, velocity, 0);
    rs_actor_disturbed(actor);
    if (was_kinematic && actor->rig->wheel_count)
        rs_powertrain_respun(actor);
}

rigsim_status rigsim_actor_set_mode(rigsim_world *world, rigsim_actor handle, uint32_t mode) {
    rs_actor *actor;
    rigsim_status status =
        mode <= RIGSIM_MODE_DISABLED ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status || actor->mode == mode)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    change_mode(actor, mode);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
