// How much of its torque an engine gives, and what it loses to drag.
#include "powertrain/state.h"

float rs_engine_load(const rs_actor *actor) {
    const rs_engine *engine = &actor->powertrain->engine;
    const rs_engine_model *model = &actor->powertrain->model->engine;
    const rs_engine_details *details = &model->details;
    if (engine->cut_steps || engine->rpm >= model->cutoff_rpm)
        return 0;
    float governor =
        rs_min((model->idle_rpm - engine->rpm) * details->idle_gain, details->most_idle_throttle);
    float throttle = rs_max(rs_engine_mixture(actor), governor);
    if (details->peak_power == 0 || throttle >= 1)
        return throttle;
    float power = rs_max(rs_engine_full_torque(engine) * engine->rpm, 1);
    return rs_min(throttle + throttle * (1 - throttle) * details->peak_power / power, 1);
}

float rs_engine_drag(const rs_powertrain *state, float load) {
    const rs_engine_details *details = &state->model->engine.details;
    return state->engine.scale * (details->friction + details->viscous_friction * state->engine.rpm +
                                  details->pumping_torque * rs_max(1 - load, 0));
}

void rs_limiter_step(rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    rs_engine *engine = &state->engine;
    if (!engine->cut_steps)
        engine->cut_steps = engine->rpm >= model->cutoff_rpm;
    else if (engine->cut_steps < model->details.limiter_steps)
        engine->cut_steps++;
    else if (engine->rpm < model->details.resume_rpm)
        engine->cut_steps = 0;
}
