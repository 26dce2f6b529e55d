// Turbochargers that add a torque of their own, and the one that only moves a gauge.
#include "powertrain/parts.h"

// A turbo's speed tends to its drive, which is these times the engine's share of its working speed.
static const float FULL_DRIVE = 1.5f, COASTING_DRIVE = 0.1f, VENTED_DRIVE = 0.07f;
static const float MAX_SPEED = 10; // of the rated speed; backfires can pass 1
static const float SURGE_DRAG = 3.5f;
static const float NEAR_GATE = 0.95f, NEAR_GATE_INERTIA = 0.7f, BELOW_GATE_INERTIA = 1.3f;
static const float VENTING_INERTIA = 0.1f, FILLING_INERTIA = 0.05f;
static const float ANTI_LAG_MAX_THROTTLE = 0.5f, ANTI_LAG_MIN_SPEED = 0.35f;
static const float GAUGE_PRESSURE = 20 * RIGSIM_PASCALS_PER_PSI;
static const float GAUGE_SECONDS = 0.6f;

static float exhaust_drive(rs_powertrain *state, float speed, float mixture) {
    const rs_turbo_model *model = &state->model->turbo;
    float working = (state->engine.rpm - model->start_rpm) * model->per_working_rpm;
    if (working < 0)
        return 0;
    if (!state->engine.running || mixture <= RS_CLOSED_THROTTLE || speed > 1)
        return COASTING_DRIVE * working;
    if (model->flags & RIGSIM_TURBO_WASTEGATE)
        state->turbos.gate_open = speed >= (state->turbos.gate_open ? model->gate_shuts : model->gate_opens);
    return FULL_DRIVE * (state->turbos.gate_open ? -speed : mixture * working);
}

// The factor by which a backfire turns the turbo's slowing into a kick; 1 without one.
static float anti_lag(rs_actor *actor, float speed) {
    rs_powertrain *state = actor->powertrain;
    const rs_turbo_model *model = &state->model->turbo;
    if (rs_applied_throttle(&state->engine) >= ANTI_LAG_MAX_THROTTLE ||
        state->engine.rpm <= model->anti_lag_rpm || speed <= ANTI_LAG_MIN_SPEED || speed >= 1)
        return 1;
    float draw = rs_random_fraction(&actor->random);
    if (draw <= model->anti_lag_chance)
        return 1;
    state->turbos.backfired = true;
    return 1 - draw * model->anti_lag_power;
}

static bool is_venting(const rs_powertrain *state, float speed) {
    return rs_applied_throttle(&state->engine) < RS_CLOSED_THROTTLE &&
           speed > state->model->turbo.blow_off_speed;
}

// What the engine feels past the blow-off valve, which follows the turbo up quickly and drops when it vents.
static float past_valve(const rs_powertrain *state, float felt, float speed, float rate, float mixture) {
    float drive = felt < speed ? FULL_DRIVE * mixture : VENTED_DRIVE;
    if (is_venting(state, speed))
        rate *= 1 / VENTING_INERTIA;
    else if (felt < speed)
        rate *= 1 / FILLING_INERTIA;
    float target = drive * state->engine.rpm * state->model->engine.per_shift_up_rpm;
    return rs_snap(rs_clamp(rs_mix(felt, target, rs_min(rate, 1)), 0, MAX_SPEED));
}

void rs_turbos_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_turbo_model *model = &state->model->turbo;
    bool has_valve = model->flags & RIGSIM_TURBO_BLOW_OFF;
    float mixture = rs_engine_mixture(actor), total = 0;
    for (uint32_t i = 0; i < model->count; i++) {
        float speed = state->turbos.speed[i], rate = model->rate;
        float push = exhaust_drive(state, speed, mixture) - speed;
        if ((model->flags & RIGSIM_TURBO_WASTEGATE) && state->engine.rpm >= model->start_rpm)
            rate *= speed > NEAR_GATE * model->gate_speed ? 1 / NEAR_GATE_INERTIA : 1 / BELOW_GATE_INERTIA;
        if (!has_valve && speed > model->surge_speed &&
            rs_applied_throttle(&state->engine) < RS_CLOSED_THROTTLE)
            push *= SURGE_DRAG;
        if (model->flags & RIGSIM_TURBO_ANTI_LAG)
            push *= anti_lag(actor, speed);
        speed = rs_snap(rs_clamp(speed + push * rate, 0, MAX_SPEED));
        state->turbos.speed[i] = speed;
        state->turbos.felt[i] =
            has_valve ? past_valve(state, state->turbos.felt[i], speed, rate, mixture) : speed;
        total += state->turbos.felt[i];
    }
    state->engine.turbo_torque = total * model->torque;
}

// Nothing feels this one, so a tick is often enough.
static void spin_gauge_turbo(rs_powertrain *state) {
    const rs_engine *engine = &state->engine;
    float drive = engine->running && engine->throttle > RS_CLOSED_THROTTLE ? FULL_DRIVE * engine->throttle
                                                                           : COASTING_DRIVE;
    float *speed = &state->turbos.speed[0];
    float target = drive * engine->rpm * state->model->engine.per_shift_up_rpm;
    *speed = rs_snap(rs_min(rs_mix(*speed, target, RS_TICK_SECONDS / GAUGE_SECONDS), 1));
}

void rs_turbos_tick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (!state->model->turbo.count) {
        if (!state->model->turbo.gain.count && (state->model->engine.flags & RIGSIM_ENGINE_GAUGE_TURBO))
            spin_gauge_turbo(state);
        return;
    }
    bool venting =
        (state->model->turbo.flags & RIGSIM_TURBO_BLOW_OFF) && is_venting(state, state->turbos.speed[0]);
    if (venting && !state->turbos.venting)
        rs_powertrain_event(actor, RIGSIM_EVENT_BLOW_OFF, 0);
    if (state->turbos.backfired)
        rs_powertrain_event(actor, RIGSIM_EVENT_BACKFIRE, 0);
    state->turbos.venting = venting;
    state->turbos.backfired = false;
}

float rs_turbos_boost(const rs_powertrain *state) {
    const rs_turbo_model *model = &state->model->turbo;
    if (!model->count)
        return state->turbos.speed[0] * GAUGE_PRESSURE;
    float total = 0;
    for (uint32_t i = 0; i < model->count; i++)
        total += state->turbos.felt[i];
    return total * model->max_pressure;
}
