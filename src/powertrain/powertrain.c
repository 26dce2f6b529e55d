// The life of a powertrain's state, and its stages of the step.
#include "powertrain/powertrain.h"

#include "powertrain/parts.h"

static const float SPAWN_TYRE_PRESSURE = 50;
static const float SMOOTHING = 0.005f; // of the way to the wheels' speed, in a step

void rs_powertrain_drive(rs_actor *actor) {
    RS_DISPATCH(actor->width, rs_drive_wheels)(actor);
}

void rs_powertrain_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_driveline_sense(actor);
    state->smooth_speed = rs_mix(state->smooth_speed, actor->bus.wheel_speed, SMOOTHING); // the tick snaps it
    if (state->model->has_engine)
        rs_engine_step(actor);
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_powertrain_model *model = actor->rig->powertrain;
    if (!model)
        return;
    uint32_t ports = rs_shaft_port(model, model->shaft_count);
    rs_powertrain state = {.model = model};
    state.wheels = RS_CARVE(carver, rs_wheel_block, model->block_count);
    state.driveline.junctions = RS_CARVE(carver, rs_junction, model->junction_count);
    state.driveline.speeds = RS_CARVE(carver, rs_floats, rs_blocks_for(ports));
    state.driveline.torques = RS_CARVE(carver, rs_floats, rs_blocks_for(ports));
    state.driveline.loose = RS_CARVE(carver, bool, ports);
    state.aids.wheel_slips = RS_CARVE(carver, rs_regulator, actor->rig->wheel_count);
    state.memory.samples = RS_CARVE(carver, uint32_t, model->has_engine ? RS_SHIFT_HISTORY : 0);
    actor->powertrain = rs_carve_copy(carver, &state, sizeof state);
}

void rs_brakes_resume(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float speed = rs_limit(actor->wheels.speed[i], RS_BLOW_UP_SPEED);
        float creep = 1 - RS_FIELD_LANE(state->model->brakes, kept, i);
        RS_FIELD_LANE(state->wheels, last_speed, i) = speed;
        RS_FIELD_LANE(state->wheels, held, i) =
            creep > 0 ? speed * RS_FIELD_LANE(state->model->brakes, winding, i) / creep : 0;
    }
}

// All that measures the wheels takes their speeds as if they had always had them.
static void take_wheel_speeds(rs_actor *actor) {
    rs_driveline_sense(actor);
    actor->powertrain->smooth_speed = actor->powertrain->speedometer = actor->bus.wheel_speed;
    rs_brakes_resume(actor);
}

static void reset(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (!state)
        return;
    const rs_powertrain_model *model = state->model;
    state->driveline.all_wheel_drive = rs_starts_in_all_wheel_drive(model);
    state->engine.scale = state->brake_scale = 1;
    state->gearbox.transfer_ratio = state->gearbox.ratio_factor = 1;
    state->engine.curve_torque = rs_curve_torque(&model->engine, 0);
    state->gearbox.selector = RIGSIM_SELECTOR_NEUTRAL;
    state->aids.anti_lock.on = model->anti_lock.flags & RIGSIM_SLIP_CONTROL_ON;
    state->aids.traction.on = model->traction.flags & RIGSIM_SLIP_CONTROL_ON;
    state->aids.stability.on = model->stability.flags & RIGSIM_SLIP_CONTROL_ON;
    state->tyre_pressure = SPAWN_TYRE_PRESSURE;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        rs_wheel_block *block = &state->wheels[i / RS_LANES];
        block->anti_lock_factor.lane[i % RS_LANES] = block->traction_factor.lane[i % RS_LANES] = 1;
    }
    actor->bus.has_engine = model->has_engine;
    rs_driveline_connect(actor);
    take_wheel_speeds(actor);
}

void rs_powertrain_respun(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    take_wheel_speeds(actor);
    if (state->gearbox.gear > 0 && rs_clutch_is_automatic(&state->gearbox))
        rs_gearbox_suit_speed(actor);
    rs_engine_match_wheels(actor, false);
}

static void resume_engine(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    rs_gearbox *gearbox = &state->gearbox;
    state->engine.ignition = rs_reading(actor, RIGSIM_SIGNAL_IGNITION_ON, 0) != 0;
    state->engine.running = rs_reading(actor, RIGSIM_SIGNAL_ENGINE_RUNNING, 0) != 0;
    state->engine.rpm = rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_ENGINE_RPM, 0), 0, model->cutoff_rpm);
    state->engine.curve_torque = rs_curve_torque(model, state->engine.rpm);
    if (rs_reading(actor, RIGSIM_SIGNAL_ENGINE_FAULT, 0) == RIGSIM_ENGINE_FAULT_NO_FUEL)
        state->engine.leak_ticks = UINT32_MAX;
    state->cruise.engaged = rs_reading(actor, RIGSIM_SIGNAL_CRUISE_ENGAGED, 0) != 0;
    state->cruise.speed = rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_CRUISE_SPEED, 0), 0, RS_MAX_SPEED);
    state->cruise.rpm = state->engine.rpm;
    gearbox->gear = (int32_t)rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_GEAR, 0), -1, (float)model->top_gear);
    rs_gearbox_set_mode(actor, (uint32_t)rs_control(actor, RIGSIM_CONTROL_GEARBOX_MODE, 0));
    if (gearbox->selector == RIGSIM_SELECTOR_DRIVE)
        gearbox->selector = (uint32_t)rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_SELECTOR_POSITION, 0),
                                               RIGSIM_SELECTOR_DRIVE, RIGSIM_SELECTOR_FIRST);
    if (state->model->transfer_case)
        gearbox->transfer_ratio = rs_usable_ratio(rs_reading(actor, RIGSIM_SIGNAL_TRANSFER_RATIO, 0));
    rs_gearbox_refresh(state);
    rs_engine_match_wheels(actor, false);
}

static void resume(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (!state)
        return;
    state->odometer = rs_reading(actor, RIGSIM_SIGNAL_ODOMETER, 0);
    rs_driveline_connect(actor);
    take_wheel_speeds(actor);
    if (state->model->has_engine)
        resume_engine(actor);
}

const rs_family rs_powertrain_family = {
    .topic = RS_TOPIC_POWERTRAIN,
    .keys = rs_powertrain_keys,
    .key_count = RS_POWERTRAIN_KEY_COUNT,
    .compile = rs_powertrain_compile,
    .count_key = rs_powertrain_count_key,
    .signal = rs_powertrain_signal,
    .lay_out = lay_out,
    .reset = reset,
    .resume = resume,
    .transfer = rs_powertrain_transfer,
};
