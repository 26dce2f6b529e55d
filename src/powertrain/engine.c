// Starting and stopping the engine, and its step.
#include "powertrain/parts.h"

static const float PUMP_LOSS = 8; // J from the engine for each that commands do
static const float PUMP_RADIANS_PER_RPM = 0.105f, PUMP_MIN_RPM = 100;
// Below this a direct motor's drag fades, so as not to rock the wheels.
static const float FULL_DRAG_RPM = 100;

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

void rs_engine_match_wheels(rs_actor *actor, bool may_keep_speed) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    if (!rs_engine_is_lit(&state->engine) || !state->gearbox.gear)
        return;
    float rpm = state->wheel_rpm * rs_present_ratio(state);
    bool can_turn_with_wheels = rpm > model->idle_rpm && rpm < model->cutoff_rpm;
    if (may_keep_speed && (!can_turn_with_wheels || rpm < state->engine.rpm))
        return;
    set_rpm(actor, &state->engine, model, rs_clamp(rpm, model->idle_rpm, model->cutoff_rpm));
    bool automatic = rs_clutch_is_automatic(&state->gearbox);
    state->clutch = (rs_clutch){.engagement = automatic ? can_turn_with_wheels : state->clutch.engagement};
}

void rs_engine_light(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    state->engine.ignition = true;
    if (state->engine.is_dead)
        return;
    set_running(actor, true);
    set_rpm(actor, &state->engine, &state->model->engine, state->model->engine.idle_rpm);
    state->engine.throttle = state->engine.boost = state->engine.turbo_torque = state->engine.air = 0;
    state->clutch = (rs_clutch){.engagement = 0};
    state->engine.cut_steps = 0;
    state->turbos = (rs_turbos){.gate_open = false};
    if (state->gearbox.mode == RIGSIM_GEARBOX_AUTOMATIC)
        rs_gearbox_select(actor, (uint32_t)rs_control(actor, RIGSIM_CONTROL_SELECTOR, 0));
    else if (state->gearbox.mode == RIGSIM_GEARBOX_SEMI_AUTOMATIC &&
             rs_control(actor, RIGSIM_CONTROL_GEAR_LEVER, 0) != RIGSIM_LEVER_NEUTRAL)
        rs_gearbox_suit_speed(actor);
    else
        rs_gearbox_engage(actor, 0);
    rs_engine_match_wheels(actor, true);
}

void rs_engine_stop(rs_actor *actor) {
    actor->powertrain->engine.ignition = false;
    set_running(actor, false);
}

void rs_engine_tick(rs_actor *actor) {
    rs_engine *engine = &actor->powertrain->engine;
    if (actor->beams.broken_count)
        rs_breakdowns_tick(actor);
    if (engine->is_dead)
        set_running(actor, false);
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
    if (actor->bus.drowned || engine->is_dead ||
        (electric ? !engine->ignition : engine->rpm < model->stall_rpm))
        set_running(actor, false);
    else if (engine->ignition && (electric ? engine->starter : engine->rpm >= model->idle_rpm))
        set_running(actor, true);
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

// A motor without a clutch has the wheels' speed, and gives them its torque.
static void turn_with_wheels(rs_actor *actor, rs_powertrain *state, const rs_engine_model *model) {
    rs_engine *engine = &state->engine;
    float ratio = rs_present_ratio(state), rpm = rs_limit(state->wheel_rpm * ratio, RS_MAX_RPM);
    start_or_stall(actor, engine, model);
    set_rpm(actor, engine, model, fabsf(rpm));
    float load = rs_engine_is_lit(engine) ? rs_engine_load(actor) : 0;
    float drag = rs_engine_drag(state, load) * rs_limit(rpm / FULL_DRAG_RPM, 1) +
                 rs_regeneration(state, model->regeneration, rpm);
    state->clutch.engagement = state->gearbox.gear != 0;
    state->clutch.torque = rs_gearbox_output(state, rs_engine_full_torque(engine) * load - drag);
}

void rs_engine_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    if (actor->bus.throttle.active || actor->bus.clutch.active || actor->bus.shift_request)
        obey_machinery(actor);
    if (state->model->turbo.count)
        rs_turbos_step(actor);
    if (state->engine.cut_steps || state->engine.rpm >= model->cutoff_rpm)
        rs_limiter_step(state);
    if (state->gearbox.blend_rate > 0 || model->variator_range < 1)
        rs_ratio_step(state);
    bool is_direct = model->clutch == RIGSIM_CLUTCH_DIRECT;
    if (!is_direct)
        turn_engine(actor, &state->engine, model, rs_engine_torque(actor) - state->clutch.load);
    if (state->gearbox.phase != RS_SHIFT_NONE)
        rs_gearbox_step_shift(actor);
    if (is_direct)
        turn_with_wheels(actor, state, model);
    else
        rs_clutch_step(actor);
    state->gearbox.ignition_cut -= state->gearbox.ignition_cut > 0;
}
