// The driveline's graph: speeds pass from the wheels to the gearbox, and torques back.
#include "powertrain/parts.h"

#include <string.h>

static const float OPEN_MIN_SPEED = 1; // m/s, below which an open differential splits equally
static const float OPEN_MIN_SHARE = 0.1f;

static inline float *by_port(rs_floats *blocks) {
    return (float *)(void *)blocks;
}

static inline float side_speed(const float *speeds, rs_side side) {
    float sum = 0;
    for (uint32_t i = 0; i < side.count; i++)
        sum += speeds[side.links[i].port] * side.links[i].weight;
    return sum;
}

static inline void give_side(float *torques, rs_side side, float torque) {
    for (uint32_t i = 0; i < side.count; i++)
        torques[side.links[i].port] += torque * side.links[i].part;
}

static inline float take_from_side(float *torques, rs_side side) {
    float sum = 0;
    for (uint32_t i = 0; i < side.count; i++) {
        const rs_link *link = &side.links[i];
        sum += torques[link->port];
        torques[link->port] = 0;
    }
    return sum;
}

// ---- speeds

static void sense_shafts(const rs_powertrain_model *whole, rs_driveline *driveline) {
    float *speeds = by_port(driveline->speeds);
    for (uint32_t i = whole->shaft_count; i--;) {
        const rs_side *sides = whole->junctions[i].sides;
        const float *leans = driveline->junctions[i].leans;
        float rpm = leans[0] * side_speed(speeds, sides[0]) + leans[1] * side_speed(speeds, sides[1]);
        speeds[rs_shaft_port(whole, i)] = rs_limit(rpm * whole->shafts[i].ratio, RS_MAX_RPM);
    }
}

void rs_driveline_sense(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_driveline *driveline = &state->driveline;
    for (size_t i = 0; i < state->model->block_count; i++)
        memcpy(&driveline->speeds[i], actor->wheels.speed + i * RS_LANES, sizeof(rs_floats));
    sense_shafts(state->model, driveline);
    state->wheel_rpm = side_speed(by_port(driveline->speeds), driveline->drive.outputs);
    actor->bus.wheel_speed = side_speed(by_port(driveline->speeds), driveline->drive.wheels);
}

// ---- what is joined to what

static uint32_t count_attached(const rs_driveline *driveline, rs_side side) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < side.count; i++)
        count += !driveline->loose[side.links[i].port];
    return count;
}

static bool is_parked(const rs_driveline *driveline, const rs_junction_model *model) {
    return (model->flags & RS_JUNCTION_PART_TIME) && !driveline->all_wheel_drive;
}

// A side without wheels is taken to turn with the other, and its share of the torque is lost. Gives whether
// either side has any.
static bool connect_sides(const rs_driveline *driveline, const rs_junction_model *model,
                          rs_junction *junction) {
    uint32_t mode = model->flags & RS_JUNCTION_INTER_AXLE ? driveline->inter_axle_mode : driveline->axle_mode;
    const rs_coupling *coupling = junction->coupling = &model->modes[mode % model->mode_count];
    uint32_t attached[] = {count_attached(driveline, model->sides[0]),
                           count_attached(driveline, model->sides[1])};
    for (uint32_t k = 0; k < 2; k++) {
        junction->shares[k] = model->shares[k];
        junction->leans[k] = attached[k] ? model->shares[k] + (attached[!k] ? 0 : model->shares[!k]) : 0;
        junction->scales[k] = (float)model->sides[k].count / rs_max((float)attached[k], 1);
    }
    junction->is_cut = is_parked(driveline, model);
    junction->is_coupled =
        attached[0] && attached[1] &&
        (coupling->kind != RIGSIM_COUPLING_SPLIT || coupling->drive_share + coupling->coast_share > 0);
    return attached[0] || attached[1];
}

// But a shaft that is locked, or whose other output is only parked, gives all to the one that is left.
static void connect_shaft(rs_actor *actor, uint32_t index) {
    const rs_powertrain_model *whole = actor->powertrain->model;
    rs_driveline *driveline = &actor->powertrain->driveline;
    const rs_junction_model *model = &whole->junctions[index];
    rs_junction *junction = &driveline->junctions[index];
    bool has_wheels = connect_sides(driveline, model, junction);
    junction->is_cut |= driveline->loose[rs_shaft_port(whole, index)]; // so far, only if it is broken
    driveline->loose[rs_shaft_port(whole, index)] = junction->is_cut || !has_wheels;
    bool keeps_all = junction->coupling->kind == RIGSIM_COUPLING_LOCKED;
    for (uint32_t k = 0; k < 2 && model->sides[1].count; k++)
        keeps_all |=
            is_parked(driveline, &whole->junctions[model->sides[k].links->port - rs_shaft_port(whole, 0)]);
    if (keeps_all)
        memcpy(junction->shares, junction->leans, sizeof junction->shares);
}

void rs_driveline_connect(rs_actor *actor) {
    const rs_powertrain_model *whole = actor->powertrain->model;
    rs_driveline *driveline = &actor->powertrain->driveline;
    driveline->drive = whole->drive[driveline->all_wheel_drive];
    driveline->broken_count = actor->beams.broken_count;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        driveline->loose[i] = actor->wheels.detached[i];
        RS_LANE(driveline->speeds, i) = driveline->loose[i] ? 0 : actor->wheels.speed[i];
    }
    if (whole->shaft_count)
        rs_mark_broken_shafts(actor, &driveline->loose[rs_shaft_port(whole, 0)]);
    for (uint32_t i = whole->shaft_count; i--;)
        connect_shaft(actor, i);
    for (uint32_t i = whole->shaft_count; i < whole->junction_count; i++)
        connect_sides(driveline, &whole->junctions[i], &driveline->junctions[i]);
    driveline->is_loaded = !whole->shaft_count || count_attached(driveline, driveline->drive.outputs);
    sense_shafts(whole, driveline);
}

static inline bool has_lost_parts(const rs_actor *actor, const rs_powertrain *state) {
    for (size_t i = 0; i < state->model->block_count; i++)
        if (memcmp(actor->wheels.detached + i * RS_LANES, state->driveline.loose + i * RS_LANES,
                   RS_LANES * sizeof(bool)) != 0)
            return true;
    return state->driveline.broken_count != actor->beams.broken_count;
}

// ---- torques

// The torque that passes from its first side to its second.
static inline float couple(const float *speeds, const rs_junction_model *model, rs_junction *junction,
                           float torque) {
    const rs_coupling *coupling = junction->coupling;
    float a = side_speed(speeds, model->sides[0]) * junction->scales[0];
    float b = side_speed(speeds, model->sides[1]) * junction->scales[1];
    if (coupling->kind == RIGSIM_COUPLING_OPEN) {
        if (!(rs_min(fabsf(a), fabsf(b)) > OPEN_MIN_SPEED))
            return 0;
        return torque *
               (0.5f - rs_clamp(fabsf(a) / (fabsf(a) + fabsf(b)), OPEN_MIN_SHARE, 1 - OPEN_MIN_SHARE));
    }
    bool coasts = torque * (a * junction->leans[0] + b * junction->leans[1]) < 0;
    float most = coupling->torque + (coasts ? coupling->coast_share : coupling->drive_share) * fabsf(torque);
    return rs_friction_torque(&junction->held, coupling->friction, a - b, most);
}

static inline void share_out(rs_driveline *driveline, const rs_junction_model *model, rs_junction *junction,
                             float torque) {
    if (!junction->is_coupled || junction->coupling->friction.winding == 0)
        junction->held = 0;
    float passed = junction->is_coupled ? couple(by_port(driveline->speeds), model, junction, torque) : 0;
    give_side(by_port(driveline->torques), model->sides[0], torque * junction->shares[0] - passed);
    give_side(by_port(driveline->torques), model->sides[1], torque * junction->shares[1] + passed);
}

static float motor_torque(const rs_actor *actor, const rs_shaft_model *shaft, float rpm) {
    const rs_powertrain *state = actor->powertrain;
    if (!rs_engine_is_lit(&state->engine))
        return 0;
    float full = rs_curve_at(shaft->motor, fabsf(rpm), 0) * state->engine.scale;
    if (shaft->motor_control != RIGSIM_NONE)
        return full * rs_control(actor, RIGSIM_CONTROL_MOTOR_THROTTLE, shaft->motor_control);
    float direction = (float)((state->gearbox.gear > 0) - (state->gearbox.gear < 0));
    return full * direction * rs_applied_throttle(&state->engine) -
           rs_regeneration(state, shaft->regeneration, rpm);
}

// What it has for its outputs. Losses fade near rest, where they would otherwise turn it back.
static float shaft_torque(const rs_actor *actor, const rs_shaft_model *shaft, float given, float rpm) {
    float torque = shaft->motor.count ? given + motor_torque(actor, shaft, rpm) : given;
    float lost = shaft->friction + shaft->viscous_friction * fabsf(rpm) + shaft->loss * fabsf(torque);
    return rs_limit((torque - rs_limit(shaft->drag_damping * rpm, lost)) * shaft->ratio, RS_MAX_TORQUE);
}

void rs_driveline_drive(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_powertrain_model *whole = state->model;
    rs_driveline *driveline = &state->driveline;
    float *torques = by_port(driveline->torques);
    if (has_lost_parts(actor, state))
        rs_driveline_connect(actor);
    give_side(torques, driveline->drive.outputs, state->clutch.torque);
    for (uint32_t i = 0; i < whole->junction_count; i++) {
        const rs_junction_model *model = &whole->junctions[i];
        rs_junction *junction = &driveline->junctions[i];
        float torque;
        if (i < whole->shaft_count) {
            uint32_t port = rs_shaft_port(whole, i);
            torque = shaft_torque(actor, &whole->shafts[i], junction->is_cut ? 0 : torques[port],
                                  by_port(driveline->speeds)[port]);
            torques[port] = 0;
        } else if (junction->is_cut) {
            continue;
        } else {
            torque = take_from_side(torques, model->sides[0]) + take_from_side(torques, model->sides[1]);
        }
        share_out(driveline, model, junction, torque);
    }
    for (size_t i = 0; i < whole->block_count; i++) {
        memcpy(actor->wheels.torque + i * RS_LANES, &driveline->torques[i], sizeof(rs_floats));
        driveline->torques[i] = (rs_floats){{0}};
    }
}
