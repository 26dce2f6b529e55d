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

static void transfer_gear(rs_archive *archive, int32_t *gear, int32_t top_gear) {
    uint32_t from_reverse = (uint32_t)(*gear + 1);
    rs_archive_below(archive, &from_reverse, (uint32_t)top_gear + 2);
    if (rs_archive_restoring(archive))
        *gear = (int32_t)from_reverse - 1;
}

static void transfer_gearbox(rs_powertrain *state, rs_archive *archive) {
    rs_gearbox *gearbox = &state->gearbox;
    rs_archive_below(archive, &gearbox->mode, RIGSIM_GEARBOX_RANGES + 1);
    rs_archive_below(archive, &gearbox->selector, RIGSIM_SELECTOR_FIRST + 1);
    transfer_gear(archive, &gearbox->gear, state->model->engine.top_gear);
    transfer_gear(archive, &gearbox->next_gear, state->model->engine.top_gear);
    rs_archive_below(archive, &gearbox->phase, RS_SHIFT_SETTLING + 1);
    rs_archive_words(archive, &gearbox->phase_steps, 1);
    rs_archive_below(archive, &gearbox->range, RIGSIM_MAX_GEARS);
    rs_archive_floats(archive, &state->clutch.engagement, 1);
    rs_archive_floats(archive, &state->clutch.torque, 1);
    rs_archive_floats(archive, &state->clutch.load, 1);
    rs_archive_floats(archive, &state->clutch.held, 1);
    rs_archive_floats(archive, &state->clutch.fluid, 1);
    rs_archive_floats(archive, &gearbox->ratio_factor, 1);
    rs_archive_floats(archive, &gearbox->blend_rate, 1);
    rs_automatic_transfer(&state->memory, archive);
}

static void transfer_engine(rs_engine *engine, rs_turbos *turbos, rs_archive *archive) {
    rs_archive_floats(archive, &engine->rpm, 1);
    rs_archive_floats(archive, &engine->demand, 1);
    rs_archive_floats(archive, &engine->throttle, 1);
    rs_archive_floats(archive, &engine->turbo_torque, 1);
    rs_archive_floats(archive, &engine->scale, 1);
    rs_archive_floats(archive, &engine->air, 1);
    rs_archive_bool(archive, &engine->ignition);
    rs_archive_bool(archive, &engine->running);
    rs_archive_bool(archive, &engine->starter);
    rs_archive_words(archive, &engine->cut_steps, 1);
    rs_archive_floats(archive, turbos->speed, RIGSIM_MAX_TURBOS);
    rs_archive_floats(archive, turbos->felt, RIGSIM_MAX_TURBOS);
    rs_archive_bool(archive, &turbos->gate_open);
    rs_archive_bool(archive, &turbos->venting);
    rs_archive_bool(archive, &turbos->backfired);
}

static void transfer_cruise(rs_cruise *cruise, rs_archive *archive) {
    rs_archive_bool(archive, &cruise->engaged);
    rs_archive_floats(archive, &cruise->speed, 1);
    rs_archive_floats(archive, &cruise->rpm, 1);
    rs_archive_floats(archive, cruise->throttles, RS_CRUISE_HISTORY);
    rs_archive_below(archive, &cruise->next, RS_CRUISE_HISTORY);
    rs_archive_below(archive, &cruise->count, RS_CRUISE_HISTORY + 1);
}

static void transfer_slip_control(rs_slip_control *control, rs_archive *archive) {
    rs_archive_bool(archive, &control->on);
    rs_archive_bool(archive, &control->pulse);
    rs_archive_bool(archive, &control->acting);
    rs_archive_words(archive, &control->pulse_steps, 1);
}

static void transfer_driveline(rs_powertrain *state, uint32_t wheel_count, rs_archive *archive) {
    for (uint32_t i = 0; i < wheel_count; i++) {
        rs_wheel_block *block = &state->wheels[i / RS_LANES];
        rs_archive_floats(archive, &block->slow_speed.lane[i % RS_LANES], 1);
        rs_archive_floats(archive, &block->last_speed.lane[i % RS_LANES], 1);
        rs_archive_floats(archive, &block->last_torque.lane[i % RS_LANES], 1);
        rs_archive_floats(archive, &block->anti_lock_factor.lane[i % RS_LANES], 1);
        rs_archive_floats(archive, &block->traction_factor.lane[i % RS_LANES], 1);
    }
    for (uint32_t i = 0; i < state->model->differential_count; i++) {
        rs_archive_below(archive, &state->differentials[i].coupling, RS_UNCOUPLED + 1);
        rs_archive_floats(archive, &state->differentials[i].twist, 1);
    }
    rs_archive_floats(archive, &state->gearbox.transfer_ratio, 1);
    rs_archive_floats(archive, &state->wheel_rpm, 1);
    rs_archive_floats(archive, &state->smooth_speed, 1);
    rs_archive_floats(archive, &state->brake, 1);
    rs_archive_floats(archive, &state->brake_scale, 1);
    rs_archive_bool(archive, &state->parking_brake);
    rs_archive_bool(archive, &state->all_wheel_drive);
    transfer_slip_control(&state->anti_lock, archive);
    transfer_slip_control(&state->traction, archive);
    rs_archive_vec(archive, &state->heading);
    rs_archive_floats(archive, &state->speedometer, 1);
    rs_archive_floats(archive, &state->tyre_pressure, 1);
    rs_archive_doubles(archive, &state->odometer, 1);
}

static void transfer_own_parts(rs_powertrain *state, rs_archive *archive) {
    for (uint32_t i = 0; i < state->model->shaft_count; i++) {
        rs_archive_floats(archive, &state->shafts[i].rpm, 1);
        rs_archive_floats(archive, &state->shafts[i].held, 1);
        rs_archive_bool(archive, &state->shafts[i].loose);
    }
    for (uint32_t i = 0; i < state->model->wheel_brake_count; i++)
        rs_archive_floats(archive, &state->brakes_held[i], 1);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_powertrain *state = actor->powertrain;
    if (!state)
        return;
    transfer_driveline(state, actor->rig->wheel_count, archive);
    transfer_own_parts(state, archive);
    if (state->model->has_engine) {
        transfer_engine(&state->engine, &state->turbos, archive);
        transfer_gearbox(state, archive);
        transfer_cruise(&state->cruise, archive);
    }
    if (rs_archive_restoring(archive)) {
        state->drive = state->model->drive[state->all_wheel_drive];
        state->engine.curve_torque = rs_curve_torque(&state->model->engine, state->engine.rpm);
        rs_gearbox_refresh(state);
    }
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
    .transfer = transfer,
};
