// Anti-rollback, cruise control and the speed limiter, which work the pedals after the driver.
#include "powertrain/parts.h"

static const float LEVEL_SINE = 0.0348995f;       // of two degrees
static const float ROLLING_SPEED = 0.02f;         // m/s uphill, at which the brakes have let go
static const float CREEPING_SPEED = 0.2f;         // m/s, below which an idling automatic is held
static const float PRESSED = 0.05f;               // of a pedal
static const float CRUISE_GAIN = 0.25f;           // N m at the engine, per kg and m/s short
static const float CRUISE_RPM_GAIN = 50;          // throttle per band short, and per N m s/rpm of inertia
static const float CRUISE_DOUBLING = 1.00138726f; // in a tick: twice in five seconds
static const float CRUISE_BRAKE_MARGIN = 0.5f, CRUISE_FULL_BRAKE = 2; // m/s too fast
static const float LIMITER_GAIN = 2;                                  // throttle per m/s short
static const float LIMITER_ALLOWANCE = 1.02f;                         // for the tyres' slip

static float total_mass(const rs_actor *actor) {
    return actor->mass + actor->bus.linked_mass;
}

// The brake that makes up for what the engine does not yet pull.
static float hill_brake(const rs_actor *actor, float sine) {
    const rs_powertrain *state = actor->powertrain;
    bool reversing = state->gearbox.selector == RIGSIM_SELECTOR_REVERSE;
    float uphill_speed = reversing ? -state->smooth_speed : state->smooth_speed;
    float downhill_pull = total_mass(actor) * rs_length(actor->scene->gravity) * fabsf(sine);
    float needed = downhill_pull * state->driveline.drive.radius;
    if (reversing != (sine < 0) || uphill_speed >= ROLLING_SPEED || !(needed > 0))
        return 0;
    float lacking = rs_max(1 - fabsf(state->clutch.torque) / needed, 0);
    if (uphill_speed > 0)
        lacking *= sqrtf(1 - uphill_speed / ROLLING_SPEED);
    return sqrtf(lacking);
}

static void stop_rollback(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (state->gearbox.mode != RIGSIM_GEARBOX_AUTOMATIC || !state->engine.ignition ||
        state->gearbox.selector == RIGSIM_SELECTOR_NEUTRAL)
        return;
    float sine = rs_actor_heading(actor).y;
    if (fabsf(sine) > LEVEL_SINE)
        state->brake = rs_max(state->brake, hill_brake(actor, sine));
    else if (state->brake == 0 && !state->parking_brake && state->clutch.torque == 0)
        state->brake = rs_max(0, 1 - fabsf(state->smooth_speed) / CREEPING_SPEED);
}

static float speed_limit(const rs_actor *actor) {
    float chosen = rs_control(actor, RIGSIM_CONTROL_SPEED_LIMIT, 0);
    const rs_engine_model *model = &actor->powertrain->model->engine;
    if (chosen > 0)
        return chosen;
    return actor->powertrain->gearbox.gear < 0 ? model->reverse_speed_limit : model->speed_limit;
}

static bool must_cancel_cruise(const rs_powertrain *state, float brake_pedal) {
    if (state->gearbox.gear < 0 || !rs_engine_is_lit(&state->engine))
        return true;
    return state->gearbox.gear > 0 && (brake_pedal > PRESSED || state->parking_brake ||
                                       state->cruise.speed < state->model->engine.cruise_min_speed);
}

// The throttle that balances the engine's drag and closes the gap to the target.
static float cruise_throttle(const rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    if (state->gearbox.gear)
        return rs_throttle_for(state, CRUISE_GAIN * (state->cruise.speed - actor->bus.wheel_speed) *
                                          total_mass(actor));
    float inertia = RS_STEP_SECONDS / model->mobility;
    float share = CRUISE_RPM_GAIN * inertia * (state->cruise.rpm - state->engine.rpm) / model->band_rpm;
    return rs_throttle_for(state, share * rs_engine_full_torque(&state->engine));
}

static float running_mean(rs_cruise *cruise, float throttle) {
    cruise->throttles[cruise->next] = throttle;
    cruise->next = (cruise->next + 1) % RS_CRUISE_HISTORY;
    cruise->count += cruise->count < RS_CRUISE_HISTORY;
    float sum = 0;
    for (uint32_t i = 0; i < cruise->count; i++)
        sum += cruise->throttles[i];
    return sum / (float)cruise->count;
}

static void adjust_cruise(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    rs_cruise *cruise = &state->cruise;
    float adjust = rs_control(actor, RIGSIM_CONTROL_CRUISE_ADJUST, 0);
    float limit = rs_min(speed_limit(actor), RS_MAX_SPEED);
    if (adjust > 0 && state->gearbox.gear)
        cruise->speed = rs_min(rs_max(cruise->speed * CRUISE_DOUBLING, model->cruise_min_speed), limit);
    else if (adjust > 0)
        cruise->rpm = rs_min(cruise->rpm * CRUISE_DOUBLING, model->shift_up_rpm);
    else if (adjust < 0 && state->gearbox.gear)
        cruise->speed = rs_max(rs_snap(cruise->speed / CRUISE_DOUBLING), model->cruise_min_speed);
    else if (adjust < 0)
        cruise->rpm = rs_max(rs_snap(cruise->rpm / CRUISE_DOUBLING), model->shift_down_rpm);
    if (rs_control_on(actor, RIGSIM_CONTROL_CRUISE_READJUST)) {
        cruise->speed = rs_min(rs_max(cruise->speed, state->smooth_speed), limit);
        cruise->rpm = state->engine.rpm;
    }
}

static void cruise(rs_actor *actor, float brake_pedal) {
    rs_powertrain *state = actor->powertrain;
    if (must_cancel_cruise(state, brake_pedal)) {
        state->cruise.engaged = false;
        return;
    }
    if (state->gearbox.gear && rs_control(actor, RIGSIM_CONTROL_CLUTCH, 0) > PRESSED)
        return;
    bool coasting = state->engine.demand == 0;
    float throttle = running_mean(&state->cruise, rs_limit(cruise_throttle(actor), 1));
    rs_engine_demand(state, rs_clamp(throttle, state->engine.throttle, 1));
    adjust_cruise(actor);
    float excess = state->smooth_speed - state->cruise.speed;
    if ((state->model->engine.flags & RIGSIM_ENGINE_CRUISE_BRAKES) && coasting &&
        excess > CRUISE_BRAKE_MARGIN)
        state->brake = rs_max(state->brake, rs_min(excess / CRUISE_FULL_BRAKE, 1));
}

static void limit_speed(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_regulator_model *regulator = &state->model->engine.speed_limiter;
    float limit = speed_limit(actor), speed = fabsf(actor->bus.wheel_speed);
    if (regulator->gains.proportional + regulator->gains.integral > 0) {
        float cut = rs_regulate_share(&state->aids.speeding, regulator, speed - rs_min(limit, RS_MAX_SPEED));
        state->engine.withheld = rs_max(state->engine.withheld, cut);
    } else {
        state->engine.throttle =
            rs_clamp(LIMITER_GAIN * (limit - speed / LIMITER_ALLOWANCE), 0, state->engine.throttle);
    }
}

void rs_assists_tick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    float brake_pedal = state->brake;
    if (rs_control_on(actor, RIGSIM_CONTROL_ANTI_ROLLBACK))
        stop_rollback(actor);
    if (rs_control_changed(actor, RIGSIM_CONTROL_CRUISE, 0))
        state->cruise = (rs_cruise){.engaged = rs_control_on(actor, RIGSIM_CONTROL_CRUISE),
                                    .speed = state->smooth_speed,
                                    .rpm = state->engine.rpm};
    if (state->cruise.engaged)
        cruise(actor, brake_pedal);
    if (state->gearbox.gear)
        limit_speed(actor);
}
