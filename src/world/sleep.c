// When an actor counts as idle, and who must wake when the host takes one away.
#include "collision/actor_index.h"
#include "collision/state.h"
#include "water/water.h"
#include "world/world.h"

enum {
    SETTLING_TICKS = RS_TICKS_TO_SLEEP / 2,
};

static bool is_spinning(const rs_actor *actor, uint32_t wheel) {
    return fabsf(actor->wheels.speed[wheel]) > RS_IDLE_TREAD_SPEED;
}

// Controls and wheels at work will move it in the end, as when it digs itself out of mud.
static bool is_busy(const rs_actor *actor) {
    for (uint32_t wheel = 0; wheel < actor->rig->wheel_count; wheel++)
        if (is_spinning(actor, wheel) && actor->collision->tallies[wheel].load > 0)
            return true;
    return actor->scene->flags & RIGSIM_WORLD_NO_SLEEP || actor->mode != RIGSIM_MODE_DYNAMIC ||
           rs_control_on(actor, RIGSIM_CONTROL_STAY_AWAKE) ||
           (actor->bus.has_engine && rs_control_on(actor, RIGSIM_CONTROL_THROTTLE));
}

// Takes a share of their speed round the axle.
static void slow_ring(rs_actor *actor, const rigsim_wheel *wheel, rigsim_list ring, float share) {
    const rs_vec axle = rs_node_span(actor, wheel->axle_a, wheel->axle_b);
    for (uint32_t i = 0; i < ring.count; i++) {
        const uint32_t node = rs_desc_indices(actor->rig->desc, ring)[i];
        const rs_vec way = rs_unit(rs_cross(axle, rs_node_span(actor, wheel->axle_a, node))),
                     velocity = rs_node_velocity(actor, node);
        const float speed = rs_dot(rs_sub(velocity, rs_node_velocity(actor, wheel->axle_a)), way);
        rs_node_set_motion(actor, node, rs_node_position(actor, node),
                           rs_add_scaled(velocity, way, -share * speed));
    }
}

// Nothing else would stop a wheel in the air, and one wreck on its roof would keep a whole pile-up awake.
// False once none is left spinning.
static bool run_down_wheels(rs_actor *actor) {
    bool any = false;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        if (!is_spinning(actor, i))
            continue;
        const rigsim_wheel *wheel = &actor->rig->wheels[i];
        const float share = RS_BEARING_DRAG * RS_TICK_SECONDS / fabsf(actor->wheels.speed[i]);
        slow_ring(actor, wheel, wheel->ring, share);
        slow_ring(actor, wheel, wheel->other_ring, share);
        any = true;
    }
    return any;
}

// What spins on the spot leaves its mean position still. Finding its pose is slow, so that is done only at
// the two ends of the time; its spin tells whole turns from none.
static bool has_turned(const rs_actor *actor) {
    const rs_pose pose = rs_actor_pose(actor);
    const rs_vec *before = actor->senses.idle_axes;
    return rs_distance(pose.rotation.x, before[0]) > RS_IDLE_TURN ||
           rs_distance(pose.rotation.y, before[1]) > RS_IDLE_TURN ||
           rs_length(pose.angular_velocity) > RS_IDLE_SPIN;
}

static uint32_t idle_ticks_now(rs_actor *actor) {
    if (is_busy(actor) ||
        rs_distance(actor->centre, actor->senses.last_centre) > RS_IDLE_SPEED * RS_TICK_SECONDS)
        return 0;
    if (actor->idle_ticks >= SETTLING_TICKS &&
        (run_down_wheels(actor) || rs_distance(actor->centre, actor->senses.idle_centre) > RS_IDLE_DRIFT ||
         (actor->idle_ticks + 1 == RS_TICKS_TO_SLEEP && has_turned(actor))))
        return SETTLING_TICKS;
    return actor->idle_ticks + 1;
}

void rs_count_idle_time(rs_actor *actor) {
    actor->was_drowsy = false;
    if (actor->idle_ticks && rs_water_may_stir(actor))
        rs_actor_wake(actor);
    if (actor->asleep)
        return;
    if (actor->idle_ticks <= SETTLING_TICKS)
        actor->senses.idle_centre = actor->centre;
    if (actor->idle_ticks == SETTLING_TICKS) {
        const rs_basis axes = rs_actor_pose(actor).rotation;
        actor->senses.idle_axes[0] = axes.x, actor->senses.idle_axes[1] = axes.y;
    }
    actor->idle_ticks = idle_ticks_now(actor);
    actor->senses.last_centre = actor->centre;
}

// Actors that touch share their idle time, so only one that was drowsy at the last tick can bear another.
void rs_wake_neighbours(const rs_actor *actor) {
    const rs_scene *scene = actor->scene;
    if (!rs_actor_is_drowsy(actor) && !actor->was_drowsy)
        return;
    rs_box reach = rs_box_grown(actor->bounds, RS_NEIGHBOUR_RANGE);
    rs_actor_search search =
        rs_actors_within(scene, rs_box_in_world(reach, actor->origin), (rs_filter){0, 0});
    for (rs_actor *other; (other = rs_next_actor(&search));) {
        if (other != actor && rs_actor_is_drowsy(other) &&
            rs_boxes_overlap(reach, rs_box_moved(other->bounds, rs_point_sub(other->origin, actor->origin))))
            rs_actor_wake(other);
    }
}
