// Anti-lock brakes and traction control.
#include "powertrain/state.h"

static const float MAX_SLIP = 0.25f;
static const float MIN_REFERENCE_SPEED = 1; // m/s that slip is measured against
static const float FULL_TRACTION_SPEED = 5; // m/s of the wheel, below which traction control fades out

static bool is_switched_on(const rs_actor *actor, const rs_slip_model *model, uint32_t key) {
    if (!model->fitted)
        return false;
    float choice = model->flags & RIGSIM_SLIP_CONTROL_FIXED ? 0 : rs_control(actor, key, 0);
    return choice == 0 ? model->flags & RIGSIM_SLIP_CONTROL_ON : choice > 0;
}

void rs_slip_controls_tick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    state->anti_lock.on = is_switched_on(actor, &state->model->anti_lock, RIGSIM_CONTROL_ANTI_LOCK);
    state->traction.on = is_switched_on(actor, &state->model->traction, RIGSIM_CONTROL_TRACTION_CONTROL);
    state->anti_lock.acting = state->traction.acting = false;
    if (state->anti_lock.on || state->traction.on)
        state->heading = rs_actor_heading(actor);
    if (!state->model->anti_lock.fitted || state->brake > 0 || state->parking_brake ||
        actor->bus.foot_brake.active)
        return;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++)
        RS_FIELD_LANE(state->wheels, anti_lock_factor, i) = 1;
}

static void beat(rs_slip_control *control, const rs_slip_model *model) {
    if (++control->pulse_steps >= model->pulse_steps) {
        control->pulse_steps = 0;
        control->pulse = !control->pulse;
    }
}

static float allowed_slip(float ground) {
    return MAX_SLIP * rs_max(MIN_REFERENCE_SPEED, fabsf(ground));
}

// Of a fraction from 0 to 1.
static float power(float fraction, float exponent) {
    return exponent == 1 || fraction == 0 ? fraction : rs_snap((float)rs_pow(fraction, exponent));
}

void rs_anti_lock_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_slip_model *model = &state->model->anti_lock;
    float ground = rs_ground_speed(actor, state->heading), allowed = allowed_slip(ground);
    beat(&state->anti_lock, model);
    if (!(fabsf(ground) > model->min_speed))
        return;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        rs_wheel_block *block = &state->wheels[i / RS_LANES];
        float speed = actor->wheels.speed[i], *service = &block->service_torque.lane[i % RS_LANES];
        bool locking = fabsf(speed) < fabsf(ground) && fabsf(speed - ground) > allowed;
        if (!locking || *service == 0 || actor->wheels.detached[i])
            continue;
        float *factor = &block->anti_lock_factor.lane[i % RS_LANES];
        if (state->anti_lock.pulse)
            *factor = power(fabsf(speed / ground), model->exponent);
        *service *= *factor;
        state->anti_lock.acting = true;
    }
}

void rs_traction_step(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_slip_model *model = &state->model->traction;
    float ground = rs_ground_speed(actor, state->heading), allowed = allowed_slip(ground);
    // Without drive the only torques are the couplings', and cutting one side of those would make energy.
    bool driving = state->clutch.torque != 0;
    beat(&state->traction, model);
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float speed = actor->wheels.speed[i], *factor = &RS_FIELD_LANE(state->wheels, traction_factor, i);
        bool spinning = fabsf(speed - ground) > allowed && fabsf(speed) > fabsf(ground);
        if (!spinning || !driving || actor->wheels.torque[i] == 0) {
            *factor = 1;
            continue;
        }
        if (state->traction.pulse)
            *factor = power(fabsf(ground / speed), model->exponent);
        actor->wheels.torque[i] *= power(*factor, rs_min(fabsf(speed) / FULL_TRACTION_SPEED, 1));
        state->traction.acting = true;
    }
}
