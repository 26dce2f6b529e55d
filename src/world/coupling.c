// Puts a trailer on a tractor's hitch, and raises its legs.
#include "actor/surroundings.h"
#include "base/float_mode.h"
#include "collision/collision.h"
#include "machinery/actuators.h"
#include "machinery/links.h"
#include "world/world.h"

#include <rigsim/driving.h>

static const float STEEPEST_PITCH = 0.5f; // rad, against the tractor
static const float SHORTEST_ARM = 0.5f;   // m behind the eye: no pitch would lift what is nearer
static const float HEADROOM = 1.5f;       // m above a node from which its ground is looked for
static const float LEG_STEEPNESS = 0.7f;  // the least share of a leg's length by which it descends
static const float FOOT_DEPTH = 0.5f; // the least share of a wheel's radius by which a foot is below its axle
enum {
    PITCH_PASSES = 3,
};

// A trailer in its present shape, swung about its eye.
typedef struct swing {
    const rs_actor *trailer;
    rs_pose pose;
    uint32_t eye;
    rs_point hitch;
    rs_basis rotation;  // from its description's axes
    rs_vec back, right; // the tractor's
} swing;

static rs_vec from_eye(const swing *at, rs_vec position) {
    rs_vec span = rs_sub(position, rs_node_position(at->trailer, at->eye));
    return rs_rotate(&at->rotation, rs_unrotate(&at->pose.rotation, span));
}

// The angle by which its tail must rise for no node to be under the ground; 0 if there is no ground.
static float needed_lift(const swing *at) {
    const rigsim_rig *rig = at->trailer->rig;
    const rs_vec down = {0, -1, 0};
    float most = -FLT_MAX;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_vec offset = from_eye(at, rs_node_position(at->trailer, node));
        float arm = rs_dot(offset, at->back);
        rs_ground_hit ground;
        if (rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND && !rs_node_has_come_off(at->trailer, node) &&
            arm > SHORTEST_ARM &&
            rs_probe_ground(at->trailer, rs_point_add(at->hitch, rs_add_scaled(offset, down, -HEADROOM)),
                            down, HEADROOM + STEEPEST_PITCH * arm, &ground))
            most = rs_max(most, (HEADROOM - ground.distance) / arm);
    }
    return most > -FLT_MAX ? most : 0;
}

static rs_basis turned(const rs_basis *basis, rs_vec axis, double angle) {
    return (rs_basis){rs_turn(basis->x, axis, angle), rs_turn(basis->y, axis, angle),
                      rs_turn(basis->z, axis, angle)};
}

static rigsim_spawn_options place_behind(const rs_actor *tractor, const rs_actor *trailer,
                                         const rigsim_hitch *hitch) {
    rs_basis body = rs_actor_pose(tractor).rotation, front = rs_level_axes(tractor->rig);
    rs_basis own = rs_level_axes(trailer->rig);
    front = (rs_basis){rs_rotate(&body, front.x), rs_rotate(&body, front.y), rs_rotate(&body, front.z)};
    const rs_basis in_line = {rs_rotate(&front, rs_unrotate(&own, (rs_vec){1, 0, 0})), front.y,
                              rs_rotate(&front, rs_unrotate(&own, (rs_vec){0, 0, 1}))};
    swing at = {trailer, rs_actor_pose(trailer), hitch->eye, rs_node_place(tractor, hitch->node),
                in_line, rs_negate(front.x),     front.z};
    float pitch = 0;
    for (int pass = 0; pass < PITCH_PASSES; pass++) {
        pitch = rs_limit(pitch + needed_lift(&at), STEEPEST_PITCH);
        at.rotation = turned(&in_line, at.right, -pitch);
    }
    rigsim_spawn_options place = {.size = sizeof place, .flags = RIGSIM_SPAWN_EXACT};
    rs_vec centre, velocity;
    rs_centre_of_mass(tractor, &centre, &velocity);
    rs_point_store(place.position, rs_point_add(at.hitch, from_eye(&at, at.pose.origin)));
    rs_basis_to_quaternion(&at.rotation, place.rotation);
    rs_vec_store_doubles(place.velocity, velocity);
    return place;
}

// The height along `up` under which a node is a foot. The rams of a suspension end above it.
static float foot_level(const rs_actor *trailer, rs_vec up) {
    const rigsim_rig *rig = trailer->rig;
    float level = rig->wheel_count ? FLT_MAX : -FLT_MAX;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        if (!rs_node_has_come_off(trailer, wheel->axle_a))
            level = rs_min(level,
                           rs_dot(rs_node_position(trailer, wheel->axle_a), up) - FOOT_DEPTH * wheel->radius);
    }
    return level;
}

// No file says which commands are legs. They are the rams that reach steeply down to a foot.
static void raise_legs(rs_actor *trailer) {
    const rigsim_rig *rig = trailer->rig;
    const rs_basis body = rs_actor_pose(trailer).rotation;
    const rs_vec up = rs_rotate(&body, rs_level_axes(rig).y);
    const float level = foot_level(trailer, up);
    const rigsim_command *rams = rs_desc_rows(rig->desc, RIGSIM_TABLE_COMMANDS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_COMMANDS); i++) {
        const rigsim_beam *beam = &rig->beams[rams[i].beam];
        rs_vec a = rs_node_position(trailer, beam->a), b = rs_node_position(trailer, beam->b);
        float low = rs_min(rs_dot(a, up), rs_dot(b, up)), high = rs_max(rs_dot(a, up), rs_dot(b, up));
        if (low < level && high - low > LEG_STEEPNESS * rs_distance(a, b))
            rs_commands_run_key(trailer, rams[i].shorten_key);
    }
}

static bool can_couple(const rs_actor *actor) {
    return actor->mode != RIGSIM_MODE_DISABLED && !actor->blown_up;
}

static rigsim_status couple(rigsim_world *world, const rs_actor *tractor, rs_actor *trailer) {
    rigsim_hitch hitch;
    rigsim_status status = rigsim_rig_find_hitch(tractor->rig, trailer->rig, &hitch, sizeof hitch);
    if (status)
        return status;
    bool is_trailers = hitch.flags & RIGSIM_HITCH_TRAILER_HOOKS;
    const rs_actor *hooking = is_trailers ? trailer : tractor, *caught = is_trailers ? tractor : trailer;
    const rigsim_hook *hooks = rs_desc_rows(hooking->rig->desc, RIGSIM_TABLE_HOOKS);
    if (!can_couple(tractor) || !can_couple(trailer) ||
        !rs_tether_is_usable(hooking, hooks[hitch.hook].beam) || rs_node_has_come_off(tractor, hitch.node) ||
        rs_node_has_come_off(trailer, hitch.eye))
        return RIGSIM_ERROR_NOT_FOUND;
    rs_collision_begin(&world->scene);
    rigsim_spawn_options place = place_behind(tractor, trailer, &hitch);
    status = rigsim_actor_teleport(world, trailer->handle, &place);
    status = status ? status
                    : rigsim_actor_set_hook(world, hooking->handle, hitch.hook, caught->handle,
                                            is_trailers ? hitch.node : hitch.eye);
    if (status == RIGSIM_OK)
        raise_legs(trailer);
    return status;
}

rigsim_status rigsim_actor_couple(rigsim_world *world, rigsim_actor tractor_handle,
                                  rigsim_actor trailer_handle) {
    rs_actor *tractor, *trailer;
    rigsim_status status = rs_find_actor(world, tractor_handle, &tractor);
    status = status ? status : rs_find_actor(world, trailer_handle, &trailer);
    if (status || tractor == trailer)
        return status ? status : RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    status = couple(world, tractor, trailer);
    rs_float_mode_leave(host);
    return status;
}
