// The trees of shafts: speeds pass from the wheels to their roots, and torques back.
#include "powertrain/state.h"

// An output that has lost its wheels is taken to turn with the other, and its share of the torque is lost.
static float output_rpm(const rs_powertrain *state, const rs_shaft_model *model, bool *loose) {
    float rpm = 0;
    *loose = true;
    for (uint32_t i = 0; i < model->output_count; i++) {
        uint32_t own = model->outputs[i], other = model->outputs[model->output_count - 1 - i];
        rpm +=
            state->model->shafts[own].row.share * state->shafts[state->shafts[own].loose ? other : own].rpm;
        *loose &= state->shafts[own].loose;
    }
    return rpm;
}

void rs_shafts_sense(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    state->wheel_rpm = 0;
    for (uint32_t i = state->model->shaft_count; i--;) {
        const rs_shaft_model *model = &state->model->shafts[i];
        rs_shaft *shaft = &state->shafts[i];
        float rpm;
        if (model->row.wheel == RIGSIM_NONE) {
            rpm = output_rpm(state, model, &shaft->loose);
        } else {
            rpm = actor->wheels.speed[model->row.wheel] * model->rpm_per_speed;
            shaft->loose = actor->wheels.detached[model->row.wheel];
        }
        shaft->rpm = rs_limit(rpm * model->row.ratio, RS_MAX_RPM);
        if (model->row.input == RIGSIM_NONE)
            state->wheel_rpm += shaft->rpm * model->row.share;
    }
}

bool rs_shafts_are_loaded(const rs_powertrain *state) {
    for (uint32_t i = 0; i < state->model->shaft_count; i++) {
        const rigsim_shaft *row = &state->model->shafts[i].row;
        if (row->input == RIGSIM_NONE && row->share > 0 && !state->shafts[i].loose)
            return true;
    }
    return state->model->shaft_count == 0;
}

// From -1 to 1, or more with the torque scale.
static float motor_throttle(const rs_powertrain *state) {
    if (!rs_engine_is_lit(&state->engine) || state->gearbox.gear == 0)
        return 0;
    return (state->gearbox.gear > 0 ? 1.0f : -1.0f) * state->engine.throttle * state->engine.scale;
}

// Losses fade near rest, where they would otherwise turn the shaft back.
static float after_losses(const rs_shaft_model *model, float torque, float rpm) {
    const rigsim_shaft *row = &model->row;
    float lost = row->friction + row->viscous_friction * fabsf(rpm) + row->loss * fabsf(torque);
    return torque - rs_limit(model->drag_damping * rpm, lost);
}

// The torque that passes from its first output to its second, when they get `torque` between them.
static float couple(const rs_powertrain *state, const rs_shaft_model *model, rs_shaft *shaft, float torque) {
    const rigsim_shaft *row = &model->row;
    const rs_shaft *a = &state->shafts[model->outputs[0]], *b = &state->shafts[model->outputs[1]];
    bool overrun = torque * row->ratio * shaft->rpm < 0;
    float most = row->lock_torque + (overrun ? row->overrun_lock_share : row->lock_share) * fabsf(torque);
    if (a->loose || b->loose || !(most > 0))
        return shaft->held = 0;
    // It grips at the slip that would give its present torque. That is the plain damper's law when steady,
    // but only as steep as the step can follow.
    float give = row->lock_slip / most, damping = model->lock_damping / (1 + model->lock_damping * give);
    return rs_dry_friction(&shaft->held, damping * (a->rpm - b->rpm - give * rs_limit(shaft->held, most)),
                           most);
}

void rs_shafts_drive(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    const rs_shaft_model *models = state->model->shafts;
    float throttle = motor_throttle(state);
    for (uint32_t i = 0; i < state->model->shaft_count; i++) {
        const rs_shaft_model *model = &models[i];
        rs_shaft *shaft = &state->shafts[i];
        float torque =
            model->row.input == RIGSIM_NONE ? state->clutch.torque * model->row.share : shaft->torque;
        if (model->motor.count)
            torque += throttle * rs_rpm_curve_at(model->motor, fabsf(shaft->rpm));
        torque = rs_limit(after_losses(model, torque, shaft->rpm) * model->row.ratio, RS_MAX_TORQUE);
        if (model->row.wheel != RIGSIM_NONE)
            actor->wheels.torque[model->row.wheel] += torque;
        float passed = model->output_count == 2 ? couple(state, model, shaft, torque) : 0;
        for (uint32_t k = 0; k < model->output_count; k++)
            state->shafts[model->outputs[k]].torque =
                torque * models[model->outputs[k]].row.share + (k ? passed : -passed);
    }
}
