// Builds the models of anti-lock brakes, traction control and stability control.
#include "powertrain/model.h"

static const float MAX_SLIP_EXPONENT = 20;
static const float MIN_ANTI_LOCK_SPEED = 0.5f; // m/s
static const float MOST_ANTI_LOCK_SUM = 1;     // s
static const float RATE_LAG = 0.1f;            // s: a wheel's or a hub's speed is too rough to go by less
static const float GRIP_PER_WEIGHT = 20; // N per kg of a wheel's share of the mass: all that its tyre can use

// For rigs that describe none. They suit a lorry's air brakes as well as a kart's.
static const rigsim_slip_control STANDBY_ANTI_LOCK = {
    .min_speed = 2, .pulse_time = 0.01f, .target_slip = 0.18f, .gains = {5, 0.3f, 0.05f}};
static const rigsim_slip_control STANDBY_TRACTION = {.target_slip = 0.2f, .gains = {3, 4, 0.1f}};

static rigsim_gains usable_gains(rigsim_gains gains) {
    return (rigsim_gains){rs_min(gains.proportional, RS_MAX_FACTOR), rs_min(gains.integral, RS_MAX_FACTOR),
                          rs_min(gains.derivative, RS_MAX_FACTOR)};
}

rs_regulator_model rs_excess_regulator(rigsim_gains gains) {
    gains = usable_gains(gains);
    // The integral stops where it alone gives the full answer.
    return (rs_regulator_model){.gains = gains,
                                .period = RS_TICK_SECONDS,
                                .lag = RATE_LAG,
                                .most_sum = gains.integral > 1 / RS_MAX_FACTOR ? 1 / gains.integral : 0};
}

static rs_slip_model compile_slip_control(const rigsim_rig *rig, uint32_t table,
                                          const rigsim_slip_control *standby) {
    const rigsim_slip_control *row = rs_only_row(rig, table);
    row = row ? row : standby;
    return (rs_slip_model){.flags = row->flags,
                           .pulse_steps = rs_steps_in(rs_max(row->pulse_time, RS_STEP_SECONDS)),
                           .exponent = rs_clamp(row->exponent, 1, MAX_SLIP_EXPONENT),
                           .min_speed = rs_max(row->min_speed, MIN_ANTI_LOCK_SPEED),
                           .target_slip = rs_min(row->target_slip, 1),
                           .least_throttle = rs_min(row->least_throttle, 1),
                           .regulator = rs_excess_regulator(row->gains)};
}

static rs_slip_model compile_anti_lock(const rigsim_rig *rig) {
    rs_slip_model made = compile_slip_control(rig, RIGSIM_TABLE_ANTI_LOCK, &STANDBY_ANTI_LOCK);
    made.regulator.period = made.regulator.lag = (float)made.pulse_steps * RS_STEP_SECONDS;
    made.regulator.least_error = -1;
    made.regulator.least_sum = -MOST_ANTI_LOCK_SUM;
    made.regulator.most_sum = MOST_ANTI_LOCK_SUM;
    return made;
}

static rs_stability_model compile_stability(const rigsim_rig *rig) {
    const rigsim_stability_control *row = rs_row_or_defaults(rig, RIGSIM_TABLE_STABILITY_CONTROL);
    return (rs_stability_model){
        .flags = rs_desc_count(rig->desc, RIGSIM_TABLE_STABILITY_CONTROL) ? row->flags : 0,
        .characteristic_speed = rs_max(row->characteristic_speed, 1),
        .side_acceleration = row->side_acceleration,
        .yaw_threshold = row->yaw_threshold,
        .angle_threshold = row->angle_threshold,
        .regulators = {[RS_YAW_BRAKE] = rs_excess_regulator(row->yaw_brake),
                       [RS_ANGLE_BRAKE] = rs_excess_regulator(row->angle_brake),
                       [RS_YAW_THROTTLE] = rs_excess_regulator(row->yaw_throttle),
                       [RS_ANGLE_THROTTLE] = rs_excess_regulator(row->angle_throttle)}};
}

void rs_aids_compile(rigsim_rig *rig, rs_powertrain_model *model) {
    model->anti_lock = compile_anti_lock(rig);
    model->traction = compile_slip_control(rig, RIGSIM_TABLE_TRACTION_CONTROL, &STANDBY_TRACTION);
    model->has_traction_control =
        rig->wheel_count && (model->has_engine || rs_only_row(rig, RIGSIM_TABLE_TRACTION_CONTROL));
    model->stability = compile_stability(rig);
    rs_aided_wheel *wheels = RS_TAKE(&rig->pool, rs_aided_wheel, rig->wheel_count);
    model->aided_wheels = wheels;
    if (rig->pool.failed)
        return;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        float grip =
            GRIP_PER_WEIGHT * rig->mass / (float)rig->wheel_count * rs_usable_radius(&rig->wheels[i]);
        wheels[i] = (rs_aided_wheel){.has_anti_lock = true,
                                     .target_slip = model->anti_lock.target_slip,
                                     .authority = rs_min(grip, RS_FIELD_LANE(model->brakes, service, i))};
    }
    const rigsim_wheel_brake *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES); i++) {
        wheels[rows[i].wheel].has_anti_lock = !(rows[i].flags & RIGSIM_WHEEL_BRAKE_NO_ANTI_LOCK);
        if (rows[i].target_slip > 0)
            wheels[rows[i].wheel].target_slip = rs_min(rows[i].target_slip, 1);
    }
}
