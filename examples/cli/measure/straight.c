// Tests in a straight line: acceleration, braking and the wall.
#include "trial.h"

#include <math.h>
#include <stdlib.h>

#define IDLING_TICKS 100
#define LONGEST_RUN_TICKS (300 * TICKS_PER_SECOND)
#define PATIENCE_TICKS (5 * TICKS_PER_SECOND) // without a gain, after which it is at its top speed
#define LEAST_GAIN 0.05                       // m/s
#define GREATEST_LOSS 5                       // m/s: more than any change of gear costs
#define STANDING_SPEED 0.5                    // m/s
#define AIM_DISTANCE 1000                     // m
#define OVERTURNED (60 * DEGREE)
#define BRAKING_SPEED (100 * KMH)
#define ENTRY_SPEED (115 * KMH) // so that the brakes are full on by the time that it is down to the other
#define LONGEST_STOP_TICKS (60 * TICKS_PER_SECOND)
#define WALL_SPEED (56 * KMH)
#define WALL_GAP 0.05 // m
#define LONGEST_CRASH_STEPS RIGSIM_STEPS_PER_SECOND
#define STEP (1.0 / RIGSIM_STEPS_PER_SECOND) // s

// The library's driver steers, where it can, and the pedals are ours.
static void floor_it(trial *t, const double forward[3]) {
    const double *at = t->state.position;
    const double aim[3] = {at[0] + AIM_DISTANCE * forward[0], 0, at[2] + AIM_DISTANCE * forward[2]};
    rigsim_actor_drive_towards(t->world, t->actor, aim, ground_speed(t) + 1);
    set_control(t, RIGSIM_CONTROL_BRAKE, 0);
    set_control(t, RIGSIM_CONTROL_THROTTLE, 1);
}

static void time_passing(double mark, double before, double after, int ticks, double *seconds) {
    if (isnan(*seconds) && before < mark && after >= mark)
        *seconds = (ticks + (mark - before) / (after - before)) * TICK;
}

const char *test_acceleration(trial *t) {
    uint32_t kind = vehicle_of(t->rig).kind;
    if (has_fixed_nodes(t))
        return "it is fixed to the ground";
    if (kind == RIGSIM_KIND_AIRCRAFT || kind == RIGSIM_KIND_BOAT)
        return "it is not made to drive on land";
    settle(t);
    set_control(t, RIGSIM_CONTROL_ENGINE, 1);
    for (int i = 0; i < IDLING_TICKS; i++)
        tick(t);
    double forward[3], best = 0, record = 0;
    find_forward(t, forward);
    for (int i = 0, record_tick = 0; i - record_tick < PATIENCE_TICKS; i++) {
        double before = ground_speed(t);
        floor_it(t, forward);
        if (!tick(t) || lean(t) > OVERTURNED)
            return "it overturns";
        if (ground_speed(t) < best - GREATEST_LOSS)
            return "it spins or breaks up before it reaches a top speed";
        if (i == LONGEST_RUN_TICKS)
            return "it is still gaining speed after five minutes";
        time_passing(100 * KMH, before, ground_speed(t), i, &t->figures[FIGURE_TO_100_KMH]);
        time_passing(100 * MPH, before, ground_speed(t), i, &t->figures[FIGURE_TO_100_MPH]);
        best = fmax(best, ground_speed(t));
        if (best > record + LEAST_GAIN)
            record = best, record_tick = i;
    }
    if (best < STANDING_SPEED)
        return "it does not move under its own power";
    t->figures[FIGURE_TOP_SPEED] = best;
    return best < 100 * KMH   ? "it does not reach 100 km/h"
           : best < 100 * MPH ? "it does not reach 100 mph"
                              : NULL;
}

static bool has_brakes(const trial *t) {
    const rigsim_desc *desc = rigsim_rig_desc(t->rig);
    rigsim_wheel wheel;
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_WHEELS, i, &wheel, sizeof wheel); i++) {
        if (wheel.flags & RIGSIM_WHEEL_SERVICE_BRAKE)
            return true;
    }
    return rigsim_desc_count(desc, RIGSIM_TABLE_WHEEL_BRAKES) > 0;
}

static const char *stop(trial *t, double anti_lock, double *distance) {
    const char *why = bring_up_to(t, ENTRY_SPEED);
    if (why || !has_brakes(t))
        return why ? why : "it has no brakes";
    set_control(t, RIGSIM_CONTROL_ANTI_LOCK, anti_lock);
    set_control(t, RIGSIM_CONTROL_BRAKE, 1);
    double covered = 0;
    for (int i = 0; ground_speed(t) > STANDING_SPEED; i++) {
        double before = ground_speed(t);
        if (!tick(t) || lean(t) > OVERTURNED)
            return "it overturns";
        if (i == LONGEST_STOP_TICKS)
            return "it does not stop within a minute";
        double after = ground_speed(t);
        double share = before > BRAKING_SPEED ? (BRAKING_SPEED - after) / (before - after) : 1;
        covered += after < BRAKING_SPEED ? share * TICK * (fmin(before, BRAKING_SPEED) + after) / 2 : 0;
    }
    *distance = covered;
    return NULL;
}

const char *test_braking(trial *t) {
    const char *as_built = stop(t, 0, &t->figures[FIGURE_STOPPING]);
    const char *helped = is_blown_up(t) ? NULL : stop(t, 1, &t->figures[FIGURE_STOPPING_ANTI_LOCK]);
    return as_built ? as_built : helped;
}

static double along(const double forward[3], const double vector[3]) {
    return forward[0] * vector[0] + forward[2] * vector[2];
}

// A plane that faces it, just ahead of its foremost node.
static rigsim_collider add_wall(trial *t, const double forward[3]) {
    double reach = -INFINITY;
    rigsim_node_state node;
    for (uint32_t i = 0; rigsim_actor_get_node(t->world, t->actor, i, &node, sizeof node) == RIGSIM_OK; i++)
        reach = fmax(reach, along(forward, node.position));
    rigsim_collider_options wall;
    rigsim_collider_options_init(&wall, sizeof wall);
    wall.shape = RIGSIM_SHAPE_PLANE;
    for (int axis = 0; axis < 3; axis++)
        wall.position[axis] = (reach + WALL_GAP) * forward[axis];
    // A quarter turn takes its normal from up to backwards.
    wall.rotation[0] = -forward[2];
    wall.rotation[2] = forward[0];
    wall.rotation[3] = 1;
    rigsim_collider added;
    require(rigsim_collider_add(t->world, &wall, &added), "add the wall");
    return added;
}

// As in a laboratory, the crush is worked out from the speed, since the nose may be in pieces.
static const char *crash(trial *t, rigsim_collider wall, const double forward[3]) {
    double speeds[RIGSIM_STEPS_PER_TICK], crush = 0, peak = 0; // those of the last 10 ms
    for (int i = 0; i < RIGSIM_STEPS_PER_TICK; i++)
        speeds[i] = along(forward, t->state.velocity);
    bool has_touched = false, has_stopped = false;
    for (int i = 0; i < LONGEST_CRASH_STEPS; i++) {
        double impulse[3], *earlier = &speeds[i % RIGSIM_STEPS_PER_TICK];
        if (!take_steps(t, 1))
            return NULL;
        require(rigsim_collider_take_impulse(t->world, wall, impulse, NULL), "read the wall");
        double speed = along(forward, t->state.velocity);
        has_touched |= along(forward, impulse) > 0;
        has_stopped |= speed <= 0;
        crush += has_touched && !has_stopped ? speed * STEP : 0;
        peak = fmax(peak, (*earlier - speed) / TICK);
        *earlier = speed;
    }
    if (!has_touched || !has_stopped)
        return "the wall does not stop it";
    t->figures[FIGURE_CRUSH] = crush;
    t->figures[FIGURE_PEAK_DECELERATION] = peak;
    return NULL;
}

const char *test_wall(trial *t) {
    if (has_fixed_nodes(t))
        return "it is fixed to the ground";
    launch(t, WALL_SPEED);
    if (is_blown_up(t))
        return NULL;
    double forward[3];
    find_forward(t, forward);
    rigsim_collider wall = add_wall(t, forward);
    const char *why = crash(t, wall, forward);
    require(rigsim_collider_remove(t->world, wall), "remove the wall");
    return why;
}
