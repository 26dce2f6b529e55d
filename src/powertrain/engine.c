// The engine's step, and the viscous clutch.
#include "powertrain/state.h"

static const float STARTER_FADE = 2.7f; // e-foldings of its torque from rest to idle
static const float PUMP_LOSS = 8;       // J from the engine for each that commands do
static const float PUMP_RADIANS_PER_RPM = 0.105f, PUMP_MIN_RPM = 100;
static const float MAX_LAUNCH_THROTTLE = 0.9f; // the rest lets the engine gain speed while the clutch slips
static const float LAUNCH_BAND = 0.4f;         // of the band of rpm, over which it bites at full throttle
static const float MIN_LAUNCH_MIXTURE = 0.2f;
// Below this a direct motor's drag fades, so as not to rock the wheels.
static const float FULL_DRAG_RPM = 100;

// e^-x for x from 0, within 2e-4: the fourth power of a short series, as rs_exp is too slow for each step.
static inline float decay(float x) {
    const float far_enough = 32;
    float y = rs_min(x, far_enough) * 0.25f, square = y * y;
    float root = (1 + y) + square * ((0.5f + y * (1.0f / 6)) + square * (1.0f / 24));
    root *= root;
    return 1 / (root * root);
}

void rs_powertrain_event(rs_actor *actor, uint32_t kind, float value) {
    rigsim_event *event =
        rs_actor_event(actor, kind, 0, rs_node_position(actor, actor->rig->vehicle->centre_node));
    if (event)
        event->value = value;
}

static void set_running(rs_actor *actor, bool running) {
    if (actor->powertrain->engine.running != running)
        rs_powertrain_event(actor, running ? RIGSIM_EVENT_ENGINE_START : RIGSIM_EVENT_ENGINE_STALL, 0);
    actor->powertrain->engine.running = running;
}

static inline void set_rpm(rs_actor *actor, rs_engine *engine, const rs_engine_model *model, float rpm) {
    engine->rpm = rpm;
    engine->curve_torque = rs_curve_torque(model, rpm);
    actor->bus.crank_factor =
        rs_clamp((rpm - model->crank_from_rpm) * model->crank_per_rpm, 0, RS_FULL_CRANK_FACTOR);
    actor->bus.pump_ready = engine->running && rpm > model->pump_ready_rpm;
}

void rs_engine_light(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    state->engine.ignition = true;
    set_running(actor, true);
    set_rpm(actor, &state->engine, &state->model->engine, state->model->engine.idle_rpm);
    state->engine.throttle = state->engine.turbo_torque = state->engine.air = 0;
    state->clutch = (rs_clutch){.engagement = 0};
    state->engine.cut_steps = 0;
    state->turbos = (rs_turbos){.gate_open = false};
    if (state->gearbox.mode == RIGSIM_GEARBOX_AUTOMATIC)
        rs_gearbox_select(actor, (uint32_t)rs_control(actor, RIGSIM_CONTROL_SELECTOR, 0));
    else
        rs_gearbox_engage(actor, state->gearbox.mode == RIGSIM_GEARBOX_SEMI_AUTOMATIC &&
                                     rs_control(actor, RIGSIM_CONTROL_GEAR_LEVER, 0) != RIGSIM_LEVER_NEUTRAL);
}

void rs_engine_stop(rs_actor *actor) {
    actor->powertrain->engine.ignition = false;
    set_running(actor, false);
}

void rs_engine_tick(rs_actor *actor) {
    rs_engine *engine = &actor->powertrain->engine;
    if (!(actor->powertrain->model->engine.flags & RIGSIM_ENGINE_AIR_COMPRESSOR))
        return;
    engine->air += engine->rpm * RS_TICK_SECONDS;
    if (engine->air > RS_FULL_AIR) {
        engine->air = 0;
        rs_powertrain_event(actor, RIGSIM_EVENT_AIR_PURGE, 0);
    }
}

static void start_or_stall(rs_actor *actor, const rs_engine *engine, const rs_engine_model *model) {
    bool electric = model->flags & RIGSIM_ENGINE_ELECTRIC;
    if (actor->bus.drowned || (electric ? !engine->ignition : engine->rpm < model->stall_rpm))
        set_running(actor, false);
    else if (engine->ignition && (electric ? engine->starter : engine->rpm >= model->idle_rpm))
        set_running(actor, true);
}

// Of an engine that is not burning: its drag, or the starter's push.
static float dead_torque(const rs_engine *engine, const rs_engine_model *model) {
    if (!engine->ignition || !engine->starter)
        return -model->braking_torque;
    if ((model->flags & RIGSIM_ENGINE_ELECTRIC) || engine->rpm >= model->idle_rpm)
        return 0;
    return model->torque * decay(STARTER_FADE * engine->rpm / model->idle_rpm) + model->braking_torque;
}

static inline float braking_torque(const rs_engine *engine, const rs_engine_model *model) {
    return model->braking_torque * engine->scale * model->per_shift_up_rpm * engine->rpm *
           (1 - engine->throttle);
}

static inline float plain_torque(const rs_actor *actor, const rs_engine *engine,
                                 const rs_engine_model *model) {
    if (!rs_engine_is_lit(engine))
        return dead_torque(engine, model);
    float drag = braking_torque(engine, model);
    return engine->rpm < model->cutoff_rpm ? rs_engine_full_torque(engine) * rs_engine_mixture(actor) - drag
                                           : -drag;
}

// The starter's torque is what is left after the drag.
static float detailed_torque(const rs_actor *actor, const rs_powertrain *state,
                             const rs_engine_model *model) {
    const rs_engine *engine = &state->engine;
    if (!rs_engine_is_lit(engine))
        return dead_torque(engine, model) -
               (engine->ignition && engine->starter ? 0 : rs_engine_drag(state, 0));
    float load = rs_engine_load(actor);
    return rs_engine_full_torque(engine) * load - braking_torque(engine, model) - rs_engine_drag(state, load);
}

// `torque` is all but the pump's.
static inline void turn_engine(rs_actor *actor, rs_engine *engine, const rs_engine_model *model,
                               float torque) {
    bool lit = rs_engine_is_lit(engine);
    if (actor->bus.pump_work > 0 && engine->rpm > PUMP_MIN_RPM)
        torque -= PUMP_LOSS * actor->bus.pump_work / (PUMP_RADIANS_PER_RPM * RS_STEP_SECONDS * engine->rpm);
    if (!lit || engine->rpm < model->stall_rpm || actor->bus.drowned)
        start_or_stall(actor, engine, model);
    float rpm = engine->rpm + torque * model->mobility;
    set_rpm(actor, engine, model, rpm > RS_LEAST_RPM ? rs_min(rpm, RS_MAX_RPM) : 0);
}

// rpm on the wheels' side
static inline float clutch_slip(const rs_powertrain *state) {
    return state->engine.rpm * state->gearbox.per_ratio - state->wheel_rpm;
}

// A stiff viscous coupling, softened near no slip so that it does not chatter.
static inline void load_clutch(rs_powertrain *state, const rs_engine_model *model) {
    float slip = clutch_slip(state);
    float most = state->gearbox.clutch_gain *
                 rs_max(fabsf(model->torque) * state->engine.scale, rs_engine_full_torque(&state->engine));
    float torque = rs_limit(slip * (state->clutch.engagement * model->clutch_stiffness), most);
    state->clutch.torque = torque * (1 - decay(fabsf(slip)));
}

// Closes as far as the engine has torque to spare, which grows as it runs above the shift-down speed.
static float launch_engagement(const rs_actor *actor, const rs_powertrain *state,
                               const rs_engine_model *model) {
    float full = rs_engine_full_torque(&state->engine), most = state->gearbox.clutch_gain * fabsf(full);
    float load = rs_limit(clutch_slip(state) * model->clutch_stiffness, most) * state->gearbox.per_ratio;
    if (!(load > 0))
        return 0;
    float band = LAUNCH_BAND * model->band_rpm * sqrtf(rs_max(MIN_LAUNCH_MIXTURE, rs_engine_mixture(actor)));
    float spare = full * rs_min(state->engine.throttle, MAX_LAUNCH_THROTTLE) *
                  rs_min(1, (state->engine.rpm - model->shift_down_rpm) / band);
    return rs_snap(rs_min(spare / load, 1));
}

static inline void work_clutch(const rs_actor *actor, rs_powertrain *state, const rs_engine_model *model) {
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

static void obey_machinery(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_bus *bus = &actor->bus;
    if (bus->throttle.active)
        state->engine.throttle = rs_clamp(bus->throttle.value, 0, 1);
    if (bus->clutch.active)
        state->clutch.engagement = rs_clamp(bus->clutch.value, 0, 1);
    if (bus->shift_request)
        rs_gearbox_request(actor, state->gearbox.gear + (bus->shift_request > 0 ? 1 : -1));
    bus->shift_request = 0;
}

static inline void begin_step(rs_actor *actor) {
    if (actor->bus.throttle.active || actor->bus.clutch.active || actor->bus.shift_request)
        obey_machinery(actor);
    if (actor->powertrain->model->turbo.count)
        rs_turbos_step(actor);
}

void rs_plain_engine_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    begin_step(actor);
    turn_engine(actor, &state->engine, model,
                plain_torque(actor, &state->engine, model) - state->clutch.torque * state->gearbox.per_ratio);
    load_clutch(state, model);
    if (state->gearbox.phase != RS_SHIFT_NONE)
        rs_gearbox_step_shift(actor);
    if (rs_clutch_is_automatic(&state->gearbox))
        work_clutch(actor, state, model);
}

// A motor without a clutch has the wheels' speed, and gives them its torque.
static void turn_with_wheels(rs_actor *actor, rs_powertrain *state, const rs_engine_model *model) {
    rs_engine *engine = &state->engine;
    float ratio = rs_present_ratio(state), rpm = rs_limit(state->wheel_rpm * ratio, RS_MAX_RPM);
    start_or_stall(actor, engine, model);
    set_rpm(actor, engine, model, fabsf(rpm));
    float load = rs_engine_is_lit(engine) ? rs_engine_load(actor) : 0;
    float drag =
        (rs_engine_drag(state, load) + braking_torque(engine, model)) * rs_limit(rpm / FULL_DRAG_RPM, 1);
    state->clutch.engagement = state->gearbox.gear != 0;
    state->clutch.torque = rs_limit((rs_engine_full_torque(engine) * load - drag) * ratio, RS_MAX_TORQUE);
}

void rs_engine_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    uint32_t clutch = model->details.clutch;
    begin_step(actor);
    rs_limiter_step(state);
    rs_ratio_step(state);
    if (state->gearbox.phase != RS_SHIFT_NONE)
        rs_gearbox_step_shift(actor);
    if (clutch == RIGSIM_CLUTCH_DIRECT) {
        turn_with_wheels(actor, state, model);
        return;
    }
    bool viscous = clutch == RIGSIM_CLUTCH_VISCOUS, automatic = rs_clutch_is_automatic(&state->gearbox);
    float load = viscous ? state->clutch.torque * state->gearbox.per_ratio : state->clutch.load;
    turn_engine(actor, &state->engine, model, detailed_torque(actor, state, model) - load);
    if (viscous)
        load_clutch(state, model);
    else
        rs_clutch_step(state);
    if (automatic && viscous)
        work_clutch(actor, state, model);
    else if (automatic)
        rs_clutch_work(state);
}
