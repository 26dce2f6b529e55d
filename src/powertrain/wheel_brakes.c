// Brakes that belong to one wheel each.
#include "powertrain/state.h"

static const float MAX_KNEE_GAIN = 1e3f;

void rs_wheel_brakes_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_brake_block *common) {
    const rigsim_wheel_brake *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    rs_wheel_brake_model *made = RS_TAKE(&rig->pool, rs_wheel_brake_model, count);
    model->wheel_brakes = made;
    model->wheel_brake_count = count;
    for (uint32_t i = 0; made && i < count; i++) {
        rigsim_wheel_brake row = rows[i];
        row.torque = rs_min(row.torque, RS_MAX_TORQUE);
        row.parking_torque = rs_min(row.parking_torque, RS_MAX_TORQUE);
        row.knee_gain = rs_min(row.knee_gain, MAX_KNEE_GAIN);
        made[i] = (rs_wheel_brake_model){row, RS_CALM_GAIN / rs_wheel_mobility(&rig->wheels[row.wheel])};
        rs_brake_block *block = &common[row.wheel / RS_LANES];
        block->service.lane[row.wheel % RS_LANES] = block->parking.lane[row.wheel % RS_LANES] = 0;
    }
}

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
            rs_grip(&state->brakes_held[i], model->damping * actor->wheels.speed[wheel], most);
        *service = 0;
    }
}

void rs_wheel_brakes_release(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->powertrain->model->wheel_brake_count; i++)
        actor->powertrain->brakes_held[i] = 0;
}
