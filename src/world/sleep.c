// When an actor counts as idle, and who must wake when the host takes one away.
#include "collision/actor_index.h"
#include "water/water.h"
#include "world/world.h"

enum {
    SETTLING_TICKS = RS_TICKS_TO_SLEEP / 2,
    TICKS_BETWEEN_SPINS = 7, // between measurements; a prime, so as not to keep time with a sway
};

// Controls and wheels at work will move it in the end, as when it digs itself out of mud.
static bool is_busy(const rs_actor *actor) {
    for (uint32_t wheel = 0; wheel < actor->rig->wheel_count; wheel++)
        if (fabsf(actor->wheels.speed[wheel]) > RS_IDLE_TREAD_SPEED)
            return true;
    return actor->scene->flags & RIGSIM_WORLD_NO_SLEEP || actor->mode != RIGSIM_MODE_DYNAMIC ||
           rs_control_on(actor, RIGSIM_CONTROL_STAY_AWAKE) ||
           (actor->bus.has_engine && rs_control_on(actor, RIGSIM_CONTROL_THROTTLE));
}

static uint32_t idle_ticks_now(const rs_actor *actor) {
    if (is_busy(actor) ||
        rs_distance(actor->centre, actor->senses.last_centre) > RS_IDLE_SPEED * RS_TICK_SECONDS)
        return 0;
    if (rs_distance(actor->centre, actor->senses.idle_centre) > RS_IDLE_DRIFT)
        return SETTLING_TICKS;
    // What spins on the spot leaves its mean position still. Finding the spin is slow, so it is done last.
    if (actor->idle_ticks + 1 == RS_TICKS_TO_SLEEP &&
        rs_length(rs_actor_pose(actor).angular_velocity) > RS_IDLE_SPIN)
        return RS_TICKS_TO_SLEEP - TICKS_BETWEEN_SPINS;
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
