// The life of a powertrain's state, and its stages of the step.
#include "powertrain/powertrain.h"

#include "powertrain/state.h"

static const float SPAWN_TYRE_PRESSURE = 50;
static const float SMOOTHING = 0.005f; // of the way to the wheels' speed, in a step

void rs_powertrain_drive(rs_actor *actor) {
    RS_DISPATCH(actor->width, rs_drive_wheels)(actor);
}

static inline void sense_wheels(rs_actor *actor, rs_powertrain *state) {
    const rs_sensed_wheel *sensed = state->drive.sensed;
    float speed = 0, rpm = 0;
    for (const rs_sensed_wheel *end = sensed + state->drive.sensed_count; sensed < end; sensed++) {
        speed += actor->wheels.speed[sensed->wheel];
        rpm += actor->wheels.speed[sensed->wheel] * sensed->rpm_weight;
    }
    speed *= state->drive.speed_weight;
    actor->bus.wheel_speed = speed;
    state->wheel_rpm = rpm;
    state->smooth_speed = rs_mix(state->smooth_speed, speed, SMOOTHING); // the tick snaps it
}

RS_APART static void step_with_details(rs_actor *actor) {
    if (actor->powertrain->model->shaft_count)
        rs_shafts_sense(actor);
    if (actor->powertrain->model->has_engine)
        rs_engine_step(actor);
}

void rs_powertrain_step(rs_actor *actor) {
    sense_wheels(actor, actor->powertrain);
    if (actor->powertrain->model->has_plain_engine)
        rs_plain_engine_step(actor);
    else
        step_with_details(actor);
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_powertrain_model *model = actor->rig->powertrain;
    if (!model)
        return;
    rs_powertrain state = {.model = model};
    state.wheels = RS_CARVE(carver, rs_wheel_block, model->block_count);
    state.differentials = RS_CARVE(carver, rs_differential, model->differential_count);
    state.shafts = RS_CARVE(carver, rs_shaft, model->shaft_count);
    state.brakes_held = RS_CARVE(carver, float, model->wheel_brake_count);
    state.memory.samples = RS_CARVE(carver, uint32_t, model->has_engine ? RS_SHIFT_HISTORY : 0);
    actor->powertrain = rs_carve_copy(carver, &state, sizeof state);
}

static void reset(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (!state)
        return;
    const rs_powertrain_model *model = state->model;
    state->all_wheel_drive = rs_starts_in_all_wheel_drive(model);
    state->drive = model->drive[state->all_wheel_drive];
    state->engine.scale = state->brake_scale = 1;
    state->gearbox.transfer_ratio = state->gearbox.ratio_factor = 1;
    state->engine.curve_torque = rs_curve_torque(&model->engine, 0);
    state->gearbox.selector = RIGSIM_SELECTOR_NEUTRAL;
    state->anti_lock.on = model->anti_lock.flags & RIGSIM_SLIP_CONTROL_ON;
    state->traction.on = model->traction.flags & RIGSIM_SLIP_CONTROL_ON;
    state->tyre_pressure = SPAWN_TYRE_PRESSURE;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        rs_wheel_block *block = &state->wheels[i / RS_LANES];
        block->anti_lock_factor.lane[i % RS_LANES] = block->traction_factor.lane[i % RS_LANES] = 1;
    }
    rs_differentials_select(actor, 0, 0);
    actor->bus.has_engine = model->has_engine;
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
    .transfer = rs_powertrain_transfer,
};
