#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SETTLING_TICKS 200
#define RUN_UP_TICKS 100
#define MOST_RUN_UP_LEAN (30 * DEGREE)

int open_trial(const request *asked, file_request *file, trial *t) {
    request alone = *asked;
    alone.files = file;
    alone.file_count = 1;
    alone.no_sleep = true;
    *t = (trial){0};
    for (int i = 0; i < FIGURE_COUNT; i++)
        t->figures[i] = NAN;
    int status = open_stage(&alone, &t->set);
    if (status != EXIT_SUCCESS)
        return status;
    t->world = t->set.world;
    t->rig = t->set.vehicles->rig;
    t->actor = t->set.vehicles->actors[0];
    return status;
}

bool is_blown_up(const trial *t) {
    return t->state.flags & RIGSIM_ACTOR_BLOWN_UP;
}

bool take_steps(trial *t, uint32_t steps) {
    if (is_blown_up(t))
        return false;
    require(rigsim_world_step(t->world, steps), "step the world");
    t->state = actor_state(t->world, t->actor);
    rigsim_event event, blow_up = {0};
    uint32_t count;
    while (rigsim_world_drain_events(t->world, &event, sizeof event, 1, &count) == RIGSIM_OK && count)
        blow_up = event.kind == RIGSIM_EVENT_BLOW_UP ? event : blow_up;
    if (is_blown_up(t) && !t->has_blown_up)
        put_blow_up(&t->set, t->actor, blow_up.actor ? &blow_up : NULL);
    t->has_blown_up |= is_blown_up(t);
    return !is_blown_up(t);
}

bool tick(trial *t) {
    return take_steps(t, RIGSIM_STEPS_PER_TICK);
}

void set_control(trial *t, uint32_t key, double value) {
    rigsim_actor_set(t->world, t->actor, key, 0, value);
}

double get_signal(const trial *t, uint32_t key, uint32_t index) {
    return signal_or_zero(t->world, t->actor, key, index);
}

bool has_fixed_nodes(const trial *t) {
    rigsim_node node;
    for (uint32_t i = 0; !rigsim_desc_get(rigsim_rig_desc(t->rig), RIGSIM_TABLE_NODES, i, &node, sizeof node);
         i++) {
        if (node.flags & RIGSIM_NODE_FIXED)
            return true;
    }
    return false;
}

double ground_speed(const trial *t) {
    return hypot(t->state.velocity[0], t->state.velocity[2]);
}

double lean(const trial *t) {
    return 2 * asin(fmin(hypot(t->state.rotation[0], t->state.rotation[2]), 1));
}

void find_forward(const trial *t, double forward[3]) {
    double heading = get_signal(t, RIGSIM_SIGNAL_HEADING, 0);
    forward[0] = sin(heading);
    forward[1] = 0;
    forward[2] = -cos(heading);
}

void settle(trial *t) {
    require(rigsim_actor_reset(t->world, t->actor, NULL), "reset the rig");
    t->state = actor_state(t->world, t->actor);
    set_control(t, RIGSIM_CONTROL_BRAKE, 1);
    for (int i = 0; i < SETTLING_TICKS; i++)
        tick(t);
}

void launch(trial *t, double speed) {
    settle(t);
    if (is_blown_up(t))
        return;
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    pose.flags = RIGSIM_SPAWN_EXACT;
    memcpy(pose.position, t->state.origin, sizeof pose.position);
    memcpy(pose.rotation, t->state.rotation, sizeof pose.rotation);
    find_forward(t, pose.velocity);
    for (int axis = 0; axis < 3; axis++)
        pose.velocity[axis] *= speed;
    set_control(t, RIGSIM_CONTROL_BRAKE, 0);
    require(rigsim_actor_teleport(t->world, t->actor, &pose), "launch the rig");
    t->state = actor_state(t->world, t->actor);
}

bool tow(trial *t, double speed) {
    double now = ground_speed(t);
    double gain = now > 0 ? get_signal(t, RIGSIM_SIGNAL_MASS, 0) * (speed / now - 1) : 0; // kg
    const double impulse[3] = {gain * t->state.velocity[0], 0, gain * t->state.velocity[2]};
    rigsim_actor_apply_impulse(t->world, t->actor, RIGSIM_NONE, impulse);
    return tick(t);
}

const char *bring_up_to(trial *t, double speed) {
    if (has_fixed_nodes(t))
        return "it is fixed to the ground";
    if (!info_of(t->rig).wheel_count)
        return "it has no wheels";
    launch(t, speed);
    for (int i = 0; i < RUN_UP_TICKS; i++)
        tow(t, speed);
    double load = 0;
    for (uint32_t wheel = 0; wheel < info_of(t->rig).wheel_count; wheel++)
        load += get_signal(t, RIGSIM_SIGNAL_WHEEL_LOAD, wheel);
    return load > 0 && lean(t) < MOST_RUN_UP_LEAN ? NULL : "it does not stay on its wheels";
}
