// Clutches and torque converters: what each carries, and how it is worked when it is automatic.
#include "powertrain/parts.h"

static const float WARNING_SLIP_RPM = 10; // on the wheels' side
// Speeds, as multiples of the idle speed.
static const float GENTLE_BITE = 1.05f, GENTLE_LAUNCH = 1.75f, DECLUTCH = 1.1f;
static const float LOCKUP_FROM = 1.2f, LOCKUP_OVER = 0.3f;
// Speeds of the gearbox's input, as shares of the engine's.
static const float CAUGHT_UP = 0.9f;
static const float LOCKUP_FROM_SPEED = 0.7f, LOCKUP_OVER_SPEED = 0.15f;

static const float MAX_LAUNCH_THROTTLE = 0.9f; // the rest lets the engine gain speed while the clutch slips
static const float LAUNCH_BAND = 0.4f;         // of the band of rpm, over which it bites at full throttle
static const float MIN_LAUNCH_MIXTURE = 0.2f;
static const float LOSS_GAIN =
    1.0f / 8; // of the calm damping, with which the gearbox's losses fade near rest

static float input_rpm(const rs_powertrain *state) {
    return rs_limit(state->wheel_rpm * rs_present_ratio(state), RS_MAX_RPM);
}

// N m per rpm on the engine's side. In a low gear the wheels are very light as seen from there.
static float calm_damping(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    float ratio = rs_present_ratio(state);
    return RS_CALM_GAIN / (model->mobility + model->load_mobility * ratio * ratio);
}

float rs_gearbox_output(const rs_powertrain *state, float torque) {
    const rs_engine_model *model = &state->model->engine;
    float rpm = input_rpm(state),
          lost = model->gearbox_friction + model->gearbox_viscous_friction * fabsf(rpm);
    if (lost > 0)
        torque -= rs_limit(LOSS_GAIN * calm_damping(state) * rpm, lost);
    return rs_limit(torque * rs_present_ratio(state), RS_MAX_TORQUE);
}

// ---- the viscous clutch

// rpm on the wheels' side
static float output_slip(const rs_powertrain *state) {
    return state->engine.rpm * state->gearbox.per_ratio - state->wheel_rpm;
}

// It is stiff, and softened near no slip so that it does not chatter.
static void load_viscous(rs_powertrain *state, const rs_engine_model *model) {
    float slip = output_slip(state);
    float most = state->gearbox.clutch_gain *
                 rs_max(fabsf(model->torque) * state->engine.scale, rs_engine_full_torque(&state->engine));
    float torque = rs_limit(slip * (state->clutch.engagement * model->clutch_stiffness), most);
    state->clutch.torque = torque * (1 - rs_decay(fabsf(slip)));
    state->clutch.load = state->clutch.torque * state->gearbox.per_ratio;
    if (model->gearbox_friction + model->gearbox_viscous_friction > 0)
        state->clutch.torque = rs_gearbox_output(state, state->clutch.load);
}

// Closes as far as the engine has torque to spare, which grows as it runs above the shift-down speed.
static float launch_engagement(const rs_actor *actor, const rs_powertrain *state,
                               const rs_engine_model *model) {
    float full = rs_engine_full_torque(&state->engine), most = state->gearbox.clutch_gain * fabsf(full);
    float load = rs_limit(output_slip(state) * model->clutch_stiffness, most) * state->gearbox.per_ratio;
    if (!(load > 0))
        return 0;
    float band = LAUNCH_BAND * model->band_rpm * sqrtf(rs_max(MIN_LAUNCH_MIXTURE, rs_engine_mixture(actor)));
    float spare = full * rs_min(rs_applied_throttle(&state->engine), MAX_LAUNCH_THROTTLE) *
                  rs_min(1, (state->engine.rpm - model->shift_down_rpm) / band);
    return rs_snap(rs_min(spare / load, 1));
}

static void work_viscous(const rs_actor *actor, rs_powertrain *state, const rs_engine_model *model) {
    float rpm = state->engine.rpm, *engagement = &state->clutch.engagement;
    if (state->gearbox.gear == 0 || rpm < model->bite_rpm) {
        *engagement = 0;
    } else if (rpm < model->shift_down_rpm) {
        float share = (rpm - model->bite_rpm) / (model->shift_down_rpm - model->bite_rpm);
        *engagement = rs_min(*engagement, share * share);
    } else if (*engagement < 1 && state->gearbox.phase != RS_SHIFT_OPENING) {
        *engagement = rs_max(launch_engagement(actor, state, model), *engagement);
    }
}

// ---- those with plates

// The fluid's torque on the engine. Where its law is too steep for the step, only the calm part of a change
// acts at once and the rest follows within a few ticks, so the steady torque is the law's all the same.
static float stir_fluid(rs_powertrain *state, float slip, float damping, float most) {
    const rigsim_converter *converter = &state->model->engine.converter;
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
    const rigsim_converter *converter = &model->converter;
    if (state->gearbox.gear < 1 || (uint32_t)state->gearbox.gear < converter->lockup_gear ||
        state->brake > converter->unlock_brake)
        return 0;
    if (converter->lockup_rpm > 0)
        return converter->lockup_torque * rs_ramp(input, converter->lockup_rpm, converter->lockup_range_rpm);
    return converter->lockup_torque * rs_ramp(speed_ratio, LOCKUP_FROM_SPEED, LOCKUP_OVER_SPEED) *
           rs_ramp(input, LOCKUP_FROM * model->idle_rpm, LOCKUP_OVER * model->idle_rpm);
}

static void load_plates(rs_powertrain *state, const rs_engine_model *model) {
    rs_clutch *clutch = &state->clutch;
    float closed =
        state->gearbox.gear && state->driveline.is_loaded ? clutch->engagement * state->engine.scale : 0;
    float input = input_rpm(state), slip = state->engine.rpm - input, damping = calm_damping(state);
    float plates = model->clutch_torque, fluid = 0, gained = 0;
    if (model->clutch == RIGSIM_CLUTCH_CONVERTER) {
        float speed_ratio = input / rs_max(state->engine.rpm, 1);
        fluid = stir_fluid(state, slip, damping, closed * model->clutch_torque);
        gained = rs_max(fluid, 0) * (model->converter.stall_ratio - 1) *
                 (1 - rs_ramp(speed_ratio, 0, model->converter.coupling_point));
        plates = lockup_torque(state, input, speed_ratio);
    } else if (model->clutch == RIGSIM_CLUTCH_CENTRIFUGAL) {
        plates *= rs_ramp(state->engine.rpm, model->launch_rpm, model->launched_rpm - model->launch_rpm);
    }
    rs_friction friction = {damping, damping * RS_WINDING_RATE, model->clutch_slip_rpm};
    clutch->load = fluid + rs_friction_torque(&clutch->held, friction, slip, closed * plates);
    clutch->torque = rs_gearbox_output(state, clutch->load + gained);
}

// Closed once the gearbox can keep the engine alive and has caught up with it. Until then it goes by the
// engine's speed alone, so it can never stall it.
static float wanted_engagement(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    float rpm = state->engine.rpm, input = input_rpm(state), demand = state->engine.demand;
    float bite = rs_mix(GENTLE_BITE * model->idle_rpm, model->launch_rpm, demand);
    float closed = rs_mix(GENTLE_LAUNCH * model->idle_rpm, model->launched_rpm, demand);
    if (input > DECLUTCH * model->idle_rpm && input > rs_min(CAUGHT_UP * rpm, closed))
        return 1;
    float share = rs_ramp(rpm, bite, closed - bite);
    return share * share;
}

static void work_plates(rs_powertrain *state, const rs_engine_model *model) {
    float wanted = 0;
    if (state->gearbox.gear)
        wanted = model->clutch == RIGSIM_CLUTCH_FRICTION ? wanted_engagement(state) : 1;
    float rise = state->gearbox.phase == RS_SHIFT_OPENING ? 0 : model->closing_rate;
    state->clutch.engagement = rs_snap(rs_min(wanted, state->clutch.engagement + rise));
}

void rs_clutch_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    bool automatic = rs_clutch_is_automatic(&state->gearbox);
    if (model->clutch == RIGSIM_CLUTCH_VISCOUS) {
        load_viscous(state, model);
        if (automatic)
            work_viscous(actor, state, model);
    } else {
        load_plates(state, model);
        if (automatic)
            work_plates(state, model);
    }
}

bool rs_clutch_is_overloaded(const rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    if (model->clutch == RIGSIM_CLUTCH_VISCOUS)
        return fabsf(state->clutch.torque) >= WARNING_SLIP_RPM * model->clutch_stiffness;
    return model->clutch != RIGSIM_CLUTCH_CONVERTER && model->clutch != RIGSIM_CLUTCH_DIRECT &&
           fabsf(state->clutch.load) >= model->clutch_torque * state->engine.scale;
}
