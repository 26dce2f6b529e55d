// How much of its torque an engine gives, and what it loses to drag.
#include "powertrain/parts.h"

static const float STARTER_FADE = 2.7f; // e-foldings of its torque from rest to idle

// How far a butterfly's share of the torque bulges above the throttle.
static float bulge(const rs_engine *engine, const rs_engine_model *model) {
    return model->peak_power / rs_max(rs_engine_full_torque(engine) * engine->rpm, 1);
}

float rs_engine_load(const rs_actor *actor) {
    const rs_engine *engine = &actor->powertrain->engine;
    const rs_engine_model *model = &actor->powertrain->model->engine;
    if (engine->cut_steps || engine->rpm >= model->cutoff_rpm || actor->powertrain->gearbox.ignition_cut)
        return 0;
    float governor = rs_min((model->idle_rpm - engine->rpm) * model->idle_gain, model->most_idle_throttle);
    float throttle = rs_max(rs_engine_mixture(actor), governor);
    if (engine->rpm > model->cutoff_rpm - model->fade_rpm)
        throttle *= (model->cutoff_rpm - engine->rpm) / model->fade_rpm;
    if (model->peak_power == 0 || throttle >= 1)
        return throttle;
    return rs_min(throttle + throttle * (1 - throttle) * bulge(engine, model), 1);
}

static float friction_torque(const rs_engine *engine, const rs_engine_model *model, float load) {
    return engine->scale * (model->friction + model->viscous_friction * engine->rpm +
                            model->pumping_torque * rs_max(1 - load, 0));
}

// With the throttle shut.
static float braking_torque(const rs_engine *engine, const rs_engine_model *model) {
    return model->braking_torque * engine->scale * model->per_shift_up_rpm * engine->rpm;
}

float rs_engine_drag(const rs_powertrain *state, float load) {
    const rs_engine *engine = &state->engine;
    const rs_engine_model *model = &state->model->engine;
    return friction_torque(engine, model, load) +
           braking_torque(engine, model) * (1 - rs_applied_throttle(engine));
}

// The starter's torque is what is left after the drag.
static float dead_torque(const rs_engine *engine, const rs_engine_model *model) {
    if (!engine->ignition || !engine->starter)
        return -model->braking_torque - friction_torque(engine, model, 0);
    if ((model->flags & RIGSIM_ENGINE_ELECTRIC) || engine->rpm >= model->idle_rpm)
        return 0;
    return model->torque * rs_decay(STARTER_FADE * engine->rpm / model->idle_rpm) + model->braking_torque;
}

float rs_engine_torque(const rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    const rs_engine *engine = &state->engine;
    if (!rs_engine_is_lit(engine))
        return dead_torque(engine, &state->model->engine);
    // With only its ignition cut, it still breathes through an open throttle.
    float load = rs_engine_load(actor),
          breath = state->gearbox.ignition_cut ? rs_applied_throttle(engine) : load;
    return rs_engine_full_torque(engine) * load - rs_engine_drag(state, breath) -
           rs_regeneration(state, state->model->engine.regeneration, engine->rpm);
}

// The torque is (full + pumping) load + braking throttle - drag, and the load is quadratic in the throttle.
float rs_throttle_for(const rs_powertrain *state, float torque) {
    const rs_engine *engine = &state->engine;
    const rs_engine_model *model = &state->model->engine;
    float per_load = rs_engine_full_torque(engine) + engine->scale * model->pumping_torque;
    float braking = braking_torque(engine, model), range = rs_max(per_load + braking, FLT_MIN);
    float share = rs_limit((torque + friction_torque(engine, model, 0) + braking) / range, 1);
    if (share <= 0 || share >= 1)
        return share;
    float bend = rs_clamp(bulge(engine, model) * per_load / range, 0, RS_MAX_FACTOR);
    return 2 * share / (1 + bend + sqrtf(rs_max((1 + bend) * (1 + bend) - 4 * bend * share, 0)));
}

float rs_regeneration(const rs_powertrain *state, rs_curve curve, float rpm) {
    if (!curve.count || !state->gearbox.gear || !rs_engine_is_lit(&state->engine))
        return 0;
    float lifted = rs_max(1 - state->engine.demand / state->model->engine.regeneration_pedal, 0);
    return copysignf(rs_curve_at(curve, fabsf(rpm), 0) * lifted * state->engine.scale, rpm);
}

void rs_limiter_step(rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    rs_engine *engine = &state->engine;
    bool has_slowed = engine->rpm < model->resume_rpm, has_waited = engine->cut_steps >= model->limiter_steps;
    if (!engine->cut_steps)
        engine->cut_steps = engine->rpm >= model->cutoff_rpm;
    else if (model->flags & RIGSIM_ENGINE_BRIEF_CUT ? has_slowed || has_waited : has_slowed && has_waited)
        engine->cut_steps = 0;
    else
        engine->cut_steps += !has_waited;
}
