// Brakes that belong to one wheel each.
#include "powertrain/state.h"

static float *service_torque(const rs_powertrain *state, uint32_t wheel) {
    return &RS_FIELD_LANE(state->wheels, service_torque, wheel);
}

void rs_wheel_brakes_demand(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    float pedal = actor->bus.brake;
    for (uint32_t i = 0; i < state->model->wheel_brake_count; i++) {
        const rigsim_wheel_brake *row = &state->model->wheel_brakes[i].row;
        *service_torque(state, row->wheel) +=
            row->torque * (rs_min(pedal, row->knee) + rs_max(pedal - row->knee, 0) * row->knee_gain);
    }
}

void rs_wheel_brakes_apply(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    for (uint32_t i = 0; i < state->model->wheel_brake_count; i++) {
        const rs_wheel_brake_model *model = &state->model->wheel_brakes[i];
        uint32_t wheel = model->row.wheel;
        float *service = service_torque(state, wheel);
        float most =
            state->brake_scale * rs_max(*service, state->parking_brake ? model->row.parking_torque : 0);
        actor->wheels.torque[wheel] -=
            rs_dry_friction(&state->brakes_held[i], model->damping * actor->wheels.speed[wheel], most);
        *service = 0;
    }
}

void rs_wheel_brakes_release(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->powertrain->model->wheel_brake_count; i++)
        actor->powertrain->brakes_held[i] = 0;
}
