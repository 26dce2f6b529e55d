// Builds the model of each wheel's brake, from its own row or the common one.
#include "powertrain/model.h"

static const float MAX_KNEE_GAIN = 1e3f;
// The spring of a common brake sums its wheel's speed over the last hundred steps, to ten times the torque
// that would stop it in one.
static const float CREEPING_KEPT = 0.99f, CREEPING_GAIN = 0.1f;
// An arm's speed is measured afresh, so its spring may be this much stiffer than a wheel's, whose is late.
static const float ARM_WINDING_RATE = 0.5f;
static const float MAX_ARM_MOBILITY = 1e12f; // m/s in a step, per N m

static void fit_common_brake(const rigsim_wheel *wheel, const rigsim_brakes *row, rs_brake_block *block,
                             uint32_t lane) {
    float service = rs_clamp(row->torque, 0, RS_MAX_TORQUE);
    float parking = row->parking_torque < 0 ? 2 * service : rs_min(row->parking_torque, RS_MAX_TORQUE);
    block->service.lane[lane] = wheel->flags & RIGSIM_WHEEL_SERVICE_BRAKE ? service : 0;
    block->parking.lane[lane] = wheel->flags & RIGSIM_WHEEL_PARKING_BRAKE ? parking : 0;
    block->turning_right.lane[lane] = wheel->flags & RIGSIM_WHEEL_BRAKES_TURNING_RIGHT ? service : 0;
    block->turning_left.lane[lane] = wheel->flags & RIGSIM_WHEEL_BRAKES_TURNING_LEFT ? service : 0;
    block->knee.lane[lane] = 1;
    block->most_rise.lane[lane] = block->most_fall.lane[lane] = RIGSIM_UNLIMITED;
    block->winding.lane[lane] = CREEPING_GAIN / rs_wheel_mobility(wheel);
    block->kept.lane[lane] = CREEPING_KEPT;
    block->mass_rate.lane[lane] = rs_usable_mass(wheel) * RIGSIM_STEPS_PER_SECOND;
    block->per_radius.lane[lane] = 1 / rs_usable_radius(wheel);
}

static float node_mobility(const rigsim_rig *rig, uint32_t node) {
    return rig->nodes[node].flags & RIGSIM_NODE_FIXED ? 0 : RS_STEP_SECONDS / rig->nodes[node].mass;
}

// The m/s at the tread that the arm gains in a step, per N m.
static float arm_mobility(const rigsim_rig *rig, const rigsim_wheel *wheel) {
    if (wheel->arm_node == RIGSIM_NONE)
        return 0;
    rs_vec axis = rs_unit(rs_described_span(rig, wheel->axle_a, wheel->axle_b));
    rs_vec lever = rs_arm_lever(wheel, axis, rs_described_span(rig, rs_near_node(wheel), wheel->arm_node));
    float nodes = node_mobility(rig, wheel->arm_node) + node_mobility(rig, rs_near_node(wheel));
    return rs_clamp(rs_dot(lever, lever) * nodes * rs_usable_radius(wheel), 0, MAX_ARM_MOBILITY);
}

static float change_in_step(float torque, float seconds) {
    return seconds > RS_STEP_SECONDS ? torque * RS_STEP_SECONDS / rs_min(seconds, RS_MAX_TIME)
                                     : RIGSIM_UNLIMITED;
}

// The torques of several rows for one wheel add up.
static void fit_own_brake(const rigsim_rig *rig, const rigsim_wheel_brake *row, rs_brake_block *block,
                          uint32_t lane) {
    float before = block->holds.lane[lane];
    float service = rs_min(before * block->service.lane[lane] + row->torque, RS_MAX_TORQUE);
    block->service.lane[lane] = service;
    block->parking.lane[lane] =
        rs_min(before * block->parking.lane[lane] + row->parking_torque, RS_MAX_TORQUE);
    block->turning_right.lane[lane] = block->turning_left.lane[lane] = 0;
    block->knee.lane[lane] = row->knee;
    block->knee_gain.lane[lane] = rs_min(row->knee_gain, MAX_KNEE_GAIN);
    block->most_rise.lane[lane] = change_in_step(service, row->apply_time);
    block->most_fall.lane[lane] = change_in_step(service, row->release_time);

    float wheel = rs_wheel_mobility(&rig->wheels[row->wheel]),
          arm = arm_mobility(rig, &rig->wheels[row->wheel]);
    block->holds.lane[lane] = block->kept.lane[lane] = 1;
    block->damping.lane[lane] = RS_CALM_GAIN / (wheel + arm);
    block->winding.lane[lane] = RS_CALM_GAIN / (wheel / RS_WINDING_RATE + arm / ARM_WINDING_RATE);
    block->mass_rate.lane[lane] = block->per_radius.lane[lane] = 0;
}

void rs_brakes_compile(rigsim_rig *rig, rs_powertrain_model *model) {
    const rigsim_brakes *common = rs_row_or_defaults(rig, RIGSIM_TABLE_BRAKES);
    const rigsim_wheel_brake *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    rs_brake_block *blocks = RS_TAKE(&rig->pool, rs_brake_block, model->block_count);
    model->brakes = blocks;
    if (!blocks)
        return;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        fit_common_brake(&rig->wheels[i], common, &blocks[i / RS_LANES], i % RS_LANES);
        if (rig->wheels[i].flags & (RIGSIM_WHEEL_BRAKES_TURNING_RIGHT | RIGSIM_WHEEL_BRAKES_TURNING_LEFT))
            model->has_skid_steering = true;
    }
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES); i++) {
        uint32_t wheel = rows[i].wheel;
        fit_own_brake(rig, &rows[i], &blocks[wheel / RS_LANES], wheel % RS_LANES);
        model->has_brake_arms |= rig->wheels[wheel].arm_node != RIGSIM_NONE;
    }
}
