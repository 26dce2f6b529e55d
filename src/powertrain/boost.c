// Turbos and superchargers that multiply the engine's torque. They are slow enough to go by ticks.
#include "desc/boost.h"
#include "powertrain/parts.h"

static const float FASTEST_FALL = 200 * RIGSIM_PASCALS_PER_PSI * RS_TICK_SECONDS; // Pa in a tick
// The blow-off valve is wanted under this load, or when the load drops by that much in a tick.
static const float VENTING_LOAD = 0.05f, VENTING_DROP = 0.3f;
static const float VENTED_DRAG = 0.4f, SURGING_DRAG = 2; // factors on the back pressure
static const float ANTI_LAG_PEDAL = 0.2f;
static const float BYPASS_THROTTLE = 0.01f; // under which a supercharger gives no pressure

// It gives the share of the exhaust that goes past the spindle, for the excess in Pa.
static const rs_regulator_model WASTEGATE = {.gains = {1e-4f, 1.5e-3f, 0},
                                             .period = RS_TICK_SECONDS,
                                             .lag = RS_TICK_SECONDS,
                                             .least_error = -RS_MAX_BOOST,
                                             .least_sum = -50,
                                             .most_sum = 500};

static float exhaust_torque(rs_powertrain *state, float load) {
    const rs_turbo_model *model = &state->model->turbo;
    float throttle = rs_engine_is_lit(&state->engine) ? rs_applied_throttle(&state->engine) : 0;
    float torque = (RS_IDLE_EXHAUST + RS_LOAD_EXHAUST * load) * throttle * throttle *
                   rs_curve_at(model->spindle.exhaust, state->engine.rpm, 0);
    if (!(model->flags & RIGSIM_TURBO_WASTEGATE))
        return torque;
    float excess = state->turbos.pressure - model->spindle.gate_pressure[state->gearbox.gear];
    return torque * (1 - rs_regulate_share(&state->turbos.gate, &WASTEGATE, excess));
}

static float back_pressure(rs_actor *actor, float load) {
    rs_powertrain *state = actor->powertrain;
    const rs_turbo_model *model = &state->model->turbo;
    rs_turbos *turbos = &state->turbos;
    bool is_wanted = load < VENTING_LOAD || rs_applied_throttle(&state->engine) == 0 ||
                     turbos->last_load - load > VENTING_DROP;
    bool venting = is_wanted && (model->flags & RIGSIM_TURBO_BLOW_OFF);
    if (venting && !turbos->venting && turbos->pressure > 0)
        rs_powertrain_event(actor, RIGSIM_EVENT_BLOW_OFF, 0);
    turbos->venting = venting;
    turbos->last_load = load;
    return model->spindle.back_pressure * (venting ? VENTED_DRAG : is_wanted ? SURGING_DRAG : 1);
}

// The rad/s that anti-lag adds to this speed in a tick.
static float anti_lag(const rs_powertrain *state, float speed) {
    const rs_turbo_model *model = &state->model->turbo;
    bool is_wanted = state->engine.rpm > model->anti_lag_rpm || state->brake > ANTI_LAG_PEDAL;
    if (!(model->flags & RIGSIM_TURBO_ANTI_LAG) || !rs_engine_is_lit(&state->engine) || !is_wanted ||
        rs_applied_throttle(&state->engine) >= ANTI_LAG_PEDAL)
        return 0;
    return rs_clamp(model->spindle.anti_lag_speed - speed, 0,
                    model->anti_lag_power * model->spindle.mobility);
}

static void turn_spindle(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_spindle_model *model = &state->model->turbo.spindle;
    rs_turbos *turbos = &state->turbos;
    float load = rs_engine_is_lit(&state->engine) ? rs_min(rs_engine_load(actor), 1) : 0;
    float speed = turbos->speed[0] * model->top_speed;
    // The back pressure is taken at the new speed, so that no spindle is too light for the tick.
    float drag = back_pressure(actor, load) * speed * model->mobility;
    speed = (speed + (exhaust_torque(state, load) - model->friction) * model->mobility) / (1 + drag);
    speed = rs_clamp(speed + anti_lag(state, speed), 0, model->top_speed);
    turbos->speed[0] = rs_snap(speed / model->top_speed);
    float wanted = state->engine.running ? rs_curve_at(model->pressure, speed * RIGSIM_RPM_PER_RADIAN, 0) : 0;
    turbos->pressure =
        rs_towards(turbos->pressure, wanted, wanted > turbos->pressure ? model->most_rise : FASTEST_FALL);
}

static void lag_behind_throttle(rs_powertrain *state) {
    const rs_turbo_model *model = &state->model->turbo;
    float *speed = &state->turbos.speed[0];
    float target = rs_engine_is_lit(&state->engine) ? rs_applied_throttle(&state->engine) : 0;
    *speed = rs_snap(rs_mix(*speed, target, model->lag_rate));
    state->turbos.pressure = *speed * model->max_pressure;
}

static float turbo_factor(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_turbo_model *model = &state->model->turbo;
    if (!model->gain.count)
        return 1;
    if (model->spindle.pressure.count)
        turn_spindle(actor);
    else
        lag_behind_throttle(state);
    state->engine.turbo_torque = 0;
    return rs_max(
        1 + state->turbos.pressure / model->max_pressure * rs_curve_at(model->gain, state->engine.rpm, 0), 0);
}

static float supercharger_factor(rs_powertrain *state) {
    const rs_supercharger_model *model = &state->model->supercharger;
    if (!model->pressure.count)
        return 1;
    float rpm = state->engine.rpm, throttle = rs_applied_throttle(&state->engine);
    float wanted = throttle < BYPASS_THROTTLE
                       ? 0
                       : rs_curve_at(model->pressure, rpm, 0) * rs_curve_at(model->throttle, throttle, 1);
    float *pressure = &state->turbos.supercharger_pressure;
    *pressure = rs_towards(*pressure, rs_limit(wanted, RS_MAX_BOOST), model->most_change);
    return rs_max(1 + model->gain * *pressure - rs_curve_at(model->loss, rpm, 0), 0);
}

void rs_boost_tick(rs_actor *actor) {
    float turbo = turbo_factor(actor);
    actor->powertrain->engine.boost =
        rs_min(turbo * supercharger_factor(actor->powertrain), RS_MAX_FACTOR) - 1;
}

float rs_boost_pressure(const rs_powertrain *state) {
    return state->turbos.supercharger_pressure +
           (state->model->turbo.gain.count ? state->turbos.pressure : rs_turbos_boost(state));
}
