// Anti-lock brakes and traction control, each by a regulator or by pulses, and the switches of the aids.
#include "powertrain/parts.h"
#include "rig/wheel_places.h"

static const float MAX_SLIP = 0.25f;        // of those that pulse
static const float MIN_REFERENCE_SPEED = 1; // m/s that their slip is measured against
static const float FULL_TRACTION_SPEED = 5; // m/s of the wheel, below which traction control fades out
static const float SLOW_SLIP_SPEED = 2;     // m/s of slip that regulated brakes allow besides their target
static const float MOST_IMBALANCE = 1.15f;  // of a wheel's braking over the best on the other side
static const float THROTTLE_RATE = 5;       // a second: the fastest that traction control moves the throttle
static const float SLIDING_SPEED = 1;       // m/s sideways, at which a tyre would have no slip to spare
static const float LEAST_ALLOWANCE = 0.25f; // of the target
static const float SIDEWAYS_SMOOTHING = 0.2f; // of the way, in a tick
static const float STANDING_SPEED = 1;        // m/s
static const float LAUNCH_THROTTLE = 0.9f, LAUNCH_STEERING = 0.25f;

// m/s of a wheel's hub, the way that it rolls and to its right. So they are true of each wheel in a bend.
typedef struct hub_speeds {
    float rolling, sideways;
} hub_speeds;

static hub_speeds measure_hub(const rs_actor *actor, uint32_t index) {
    const rigsim_wheel *wheel = &actor->rig->wheels[index];
    rs_vec axis = rs_unit(rs_node_span(actor, wheel->axle_a, wheel->axle_b));
    rs_vec velocity =
        rs_midpoint(rs_node_velocity(actor, wheel->axle_a), rs_node_velocity(actor, wheel->axle_b));
    velocity = rs_sub(velocity, actor->bus.road_velocity);
    rs_vec forward = rs_unit(rs_across(actor->powertrain->aids.heading, axis));
    return (hub_speeds){fabsf(rs_dot(velocity, forward)),
                        rs_dot(velocity, axis) * actor->rig->wheel_places[index].axle_sign};
}

// True once in each pulse time.
static bool beat(rs_aid *aid, const rs_slip_model *model) {
    if (++aid->pulse_steps < model->pulse_steps)
        return false;
    aid->pulse_steps = 0;
    aid->pulse = !aid->pulse;
    return true;
}

static float allowed_slip(float ground) {
    return MAX_SLIP * rs_max(MIN_REFERENCE_SPEED, fabsf(ground));
}

// Of a fraction from 0 to 1.
static float power(float fraction, float exponent) {
    return exponent == 1 || fraction == 0 ? fraction : rs_snap((float)rs_pow(fraction, exponent));
}

// ---- anti-lock brakes

static bool is_guarded(const rs_actor *actor, uint32_t wheel) {
    const rs_powertrain *state = actor->powertrain;
    return RS_FIELD_LANE(state->wheels, demand, wheel) > 0 && !actor->wheels.detached[wheel] &&
           (state->model->aided_wheels[wheel].has_anti_lock ||
            rs_control(actor, RIGSIM_CONTROL_ANTI_LOCK, 0) > 0);
}

static void pulse_brakes(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_slip_model *model = &state->model->anti_lock;
    float ground = rs_ground_speed(actor, state->aids.heading), allowed = allowed_slip(ground);
    if (!(fabsf(ground) > model->min_speed))
        return;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float speed = actor->wheels.speed[i], *factor = &RS_FIELD_LANE(state->wheels, anti_lock_factor, i);
        bool locking = fabsf(speed) < fabsf(ground) && fabsf(speed - ground) > allowed;
        if (!locking || !is_guarded(actor, i))
            continue;
        if (state->aids.anti_lock.pulse)
            *factor = power(fabsf(speed / ground), model->exponent);
        RS_FIELD_LANE(state->wheels, demand, i) *= *factor;
        state->aids.anti_lock.acting = true;
    }
}

static float regulated_factor(const rs_actor *actor, uint32_t wheel) {
    const rs_powertrain *state = actor->powertrain;
    const rs_slip_model *model = &state->model->anti_lock;
    float ground = measure_hub(actor, wheel).rolling;
    if (!(ground > model->min_speed) || !is_guarded(actor, wheel))
        return 1;
    float slip = rs_clamp(1 - fabsf(actor->wheels.speed[wheel]) / ground, 0, 1);
    float target = rs_min(state->model->aided_wheels[wheel].target_slip + SLOW_SLIP_SPEED / ground, 1);
    return rs_regulate_share(&state->aids.wheel_slips[wheel], &model->regulator, target - slip);
}

// One side may brake only a little harder than the other, or a patch of ice would spin the vehicle.
static void regulate_brakes(const rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    const rs_wheel_place *wheels = actor->rig->wheel_places;
    float best[3] = {-1, -1, -1}; // by side
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float factor = RS_FIELD_LANE(state->wheels, anti_lock_factor, i) = regulated_factor(actor, i);
        if (is_guarded(actor, i))
            best[1 + wheels[i].side] = rs_max(best[1 + wheels[i].side], factor);
    }
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float *factor = &RS_FIELD_LANE(state->wheels, anti_lock_factor, i), other = best[1 - wheels[i].side];
        if (wheels[i].side && other >= 0 && is_guarded(actor, i))
            *factor = rs_min(*factor, MOST_IMBALANCE * other);
    }
}

void rs_anti_lock_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    bool is_due = beat(&state->aids.anti_lock, &state->model->anti_lock);
    if (state->model->anti_lock.target_slip == 0) {
        pulse_brakes(actor);
        return;
    }
    if (is_due)
        regulate_brakes(actor);
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float factor = RS_FIELD_LANE(state->wheels, anti_lock_factor, i);
        RS_FIELD_LANE(state->wheels, demand, i) *= factor;
        state->aids.anti_lock.acting |= factor < 1;
    }
}

static void rest_anti_lock(const rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        RS_FIELD_LANE(actor->powertrain->wheels, anti_lock_factor, i) = 1;
        actor->powertrain->aids.wheel_slips[i] = (rs_regulator){0, 0};
    }
}

// ---- traction control

void rs_traction_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_slip_model *model = &state->model->traction;
    float ground = rs_ground_speed(actor, state->aids.heading), allowed = allowed_slip(ground);
    // Without drive the only torques are the couplings', and cutting one side of those would make energy.
    bool driving = state->clutch.torque != 0;
    beat(&state->aids.traction, model);
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float speed = actor->wheels.speed[i], *factor = &RS_FIELD_LANE(state->wheels, traction_factor, i);
        bool spinning = fabsf(speed - ground) > allowed && fabsf(speed) > fabsf(ground);
        if (!spinning || !driving || actor->wheels.torque[i] == 0) {
            *factor = 1;
            continue;
        }
        if (state->aids.traction.pulse)
            *factor = power(fabsf(ground / speed), model->exponent);
        actor->wheels.torque[i] *= power(*factor, rs_min(fabsf(speed) / FULL_TRACTION_SPEED, 1));
        state->aids.traction.acting = true;
    }
}

// The worst driven wheel's slip, over the target. Tyres that are already sliding sideways have less grip to
// spare, and are allowed less.
static float excess_spin(const rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_side driven = state->driveline.drive.wheels;
    float worst = 0, sideways = 0;
    for (const rs_link *link = driven.links; link < driven.links + driven.count; link++) {
        if (!actor->rig->wheel_places[link->port].is_on_road || actor->wheels.detached[link->port])
            continue;
        hub_speeds hub = measure_hub(actor, link->port);
        float speed = fabsf(actor->wheels.speed[link->port]);
        worst = rs_max(worst, (speed - hub.rolling) / rs_max(speed, FULL_TRACTION_SPEED));
        sideways += hub.sideways * link->part;
    }
    state->aids.sideways_speed = rs_snap(rs_mix(state->aids.sideways_speed, sideways, SIDEWAYS_SMOOTHING));
    float allowance = rs_max(1 - fabsf(state->aids.sideways_speed) / SLIDING_SPEED, LEAST_ALLOWANCE);
    return worst - state->model->traction.target_slip * allowance;
}

static float regulate_throttle(rs_actor *actor) {
    const rs_slip_model *model = &actor->powertrain->model->traction;
    rs_aids *aids = &actor->powertrain->aids;
    if (!aids->traction.on || model->target_slip == 0) {
        aids->spin = (rs_regulator){0, 0};
        return aids->traction_cut = aids->sideways_speed = 0;
    }
    float wanted = rs_regulate_share(&aids->spin, &model->regulator, excess_spin(actor));
    aids->traction_cut = rs_towards(aids->traction_cut, rs_min(wanted, 1 - model->least_throttle),
                                    THROTTLE_RATE * RS_TICK_SECONDS);
    aids->traction.acting = aids->traction_cut > 0;
    return aids->traction_cut;
}

// ---- the switches

static bool is_switched_on(const rs_actor *actor, uint32_t flags, uint32_t key) {
    float choice = flags & RIGSIM_SLIP_CONTROL_FIXED ? 0 : rs_control(actor, key, 0);
    return choice == 0 ? flags & RIGSIM_SLIP_CONTROL_ON : choice > 0;
}

static bool is_launching(const rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    if (!(state->model->traction.flags & RIGSIM_SLIP_CONTROL_LAUNCH) ||
        rs_control(actor, RIGSIM_CONTROL_TRACTION_CONTROL, 0) < 0 || state->engine.demand < LAUNCH_THROTTLE ||
        fabsf(actor->bus.steering) > LAUNCH_STEERING)
        return false;
    return state->aids.launching || fabsf(rs_ground_speed(actor, rs_actor_heading(actor))) < STANDING_SPEED;
}

float rs_aids_tick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_powertrain_model *model = state->model;
    rs_aids *aids = &state->aids;
    bool any_was_on = aids->anti_lock.on || aids->traction.on || aids->stability.on;
    aids->anti_lock.on = is_switched_on(actor, model->anti_lock.flags, RIGSIM_CONTROL_ANTI_LOCK);
    aids->traction.on = model->has_traction_control &&
                        is_switched_on(actor, model->traction.flags, RIGSIM_CONTROL_TRACTION_CONTROL);
    aids->launching = is_launching(actor);
    aids->traction.on |= aids->launching;
    aids->stability.on = is_switched_on(actor, model->stability.flags, RIGSIM_CONTROL_STABILITY_CONTROL);
    if (!any_was_on && !aids->anti_lock.on && !aids->traction.on && !aids->stability.on)
        return 0;
    aids->anti_lock.acting = aids->traction.acting = false;
    aids->heading = rs_actor_heading(actor);
    if (!(state->brake > 0 || state->parking_brake || actor->bus.foot_brake.active || aids->brake_torque > 0))
        rest_anti_lock(actor);
    float cut = regulate_throttle(actor);
    return rs_max(cut, rs_stability_tick(actor));
}
