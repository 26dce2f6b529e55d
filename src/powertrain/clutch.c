// Friction clutches and torque converters.
#include "powertrain/state.h"

static const float WARNING_SLIP_RPM = 10; // on the wheels' side
// Speeds, as multiples of the idle speed.
static const float GENTLE_BITE = 1.05f, GENTLE_LAUNCH = 1.75f, DECLUTCH = 1.1f;
static const float LOCKUP_FROM = 1.2f, LOCKUP_OVER = 0.3f;
// Speeds of the gearbox's input, as shares of the engine's.
static const float CAUGHT_UP = 0.9f;
static const float LOCKUP_FROM_SPEED = 0.7f, LOCKUP_OVER_SPEED = 0.15f;

// From 0 at `from` to 1 when `over` further.
static float ramp(float value, float from, float over) {
    return rs_clamp((value - from) / rs_max(over, FLT_MIN), 0, 1);
}

static float input_rpm(const rs_powertrain *state) {
    return rs_limit(state->wheel_rpm * rs_present_ratio(state), RS_MAX_RPM);
}

// N m per rpm on the engine's side. In a low gear the wheels are very light as seen from there.
static float calm_damping(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    float ratio = rs_present_ratio(state);
    return RS_CALM_GAIN / (model->mobility + model->details.load_mobility * ratio * ratio);
}

// The fluid's torque on the engine. Where its law is too steep for the step, only the calm part of a change
// acts at once and the rest follows within a few ticks, so the steady torque is the law's all the same.
static float stir_fluid(rs_powertrain *state, float slip, float damping, float most) {
    const rigsim_converter *converter = &state->model->engine.details.converter;
    float rpm = state->engine.rpm;
    float slope = converter->capacity * state->engine.scale * rpm * converter->stiffness;
    float steady = slope * slip * (rpm / rs_max(rpm + converter->stiffness * fabsf(slip), RS_LEAST_RPM));
    float calm_part = damping / rs_max(slope * converter->stall_ratio, rs_max(damping, FLT_MIN));
    float change = (rs_limit(steady, most) - state->clutch.fluid) * calm_part;
    state->clutch.fluid = rs_snap(state->clutch.fluid + change * RS_WINDING_RATE);
    return rs_limit(state->clutch.fluid + change * (1 - RS_WINDING_RATE), most);
}

static float lockup_torque(const rs_powertrain *state, float input, float speed_ratio) {
    const rs_engine_model *model = &state->model->engine;
    if (state->gearbox.gear < 1 || (uint32_t)state->gearbox.gear < model->details.converter.lockup_gear)
        return 0;
    return model->details.converter.lockup_torque * ramp(speed_ratio, LOCKUP_FROM_SPEED, LOCKUP_OVER_SPEED) *
           ramp(input, LOCKUP_FROM * model->idle_rpm, LOCKUP_OVER * model->idle_rpm);
}

void rs_clutch_step(rs_powertrain *state) {
    const rs_engine_details *details = &state->model->engine.details;
    rs_clutch *clutch = &state->clutch;
    float closed =
        state->gearbox.gear && rs_shafts_are_loaded(state) ? clutch->engagement * state->engine.scale : 0;
    float input = input_rpm(state), slip = state->engine.rpm - input, damping = calm_damping(state);
    float plates = details->clutch_torque, fluid = 0, gained = 0;
    if (details->clutch == RIGSIM_CLUTCH_CONVERTER) {
        float speed_ratio = input / rs_max(state->engine.rpm, 1);
        fluid = stir_fluid(state, slip, damping, closed * details->clutch_torque);
        gained = rs_max(fluid, 0) * (details->converter.stall_ratio - 1) *
                 (1 - ramp(speed_ratio, 0, details->converter.coupling_point));
        plates = lockup_torque(state, input, speed_ratio);
    }
    clutch->load = fluid + rs_dry_friction(&clutch->held, damping * slip, closed * plates);
    clutch->torque = rs_limit((clutch->load + gained) * rs_present_ratio(state), RS_MAX_TORQUE);
}

// Closed once the gearbox can keep the engine alive and has caught up with it. Until then it goes by the
// engine's speed alone, so it can never stall it.
static float wanted_engagement(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    float rpm = state->engine.rpm, input = input_rpm(state), demand = state->engine.demand;
    float bite = rs_mix(GENTLE_BITE * model->idle_rpm, model->details.launch_rpm, demand);
    float closed = rs_mix(GENTLE_LAUNCH * model->idle_rpm, model->details.launched_rpm, demand);
    if (input > DECLUTCH * model->idle_rpm && input > rs_min(CAUGHT_UP * rpm, closed))
        return 1;
    float share = ramp(rpm, bite, closed - bite);
    return share * share;
}

void rs_clutch_work(rs_powertrain *state) {
    const rs_engine_details *details = &state->model->engine.details;
    float wanted = 0;
    if (state->gearbox.gear)
        wanted = details->clutch == RIGSIM_CLUTCH_CONVERTER ? 1 : wanted_engagement(state);
    float rise = state->gearbox.phase == RS_SHIFT_OPENING ? 0 : details->closing_rate;
    state->clutch.engagement = rs_snap(rs_min(wanted, state->clutch.engagement + rise));
}

bool rs_clutch_is_overloaded(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    if (model->details.clutch == RIGSIM_CLUTCH_VISCOUS)
        return fabsf(state->clutch.torque) >= WARNING_SLIP_RPM * model->clutch_stiffness;
    return model->details.clutch == RIGSIM_CLUTCH_FRICTION &&
           fabsf(state->clutch.load) >= model->details.clutch_torque * state->engine.scale;
}
