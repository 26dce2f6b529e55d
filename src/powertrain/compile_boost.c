// Builds the models of turbos and superchargers.
#include "powertrain/model.h"

static const float TURBO_SECONDS_PER_PASCAL = 0.03f / RIGSIM_PASCALS_PER_PSI;
static const float TURBO_SURGE_PRESSURE = 13 * RIGSIM_PASCALS_PER_PSI;
static const float LEAST_SPOOL_FACTOR = 1e-6f, MAX_SPOOL_FACTOR = 1e6f;
static const float MAX_TURBO_RATE = 0.25f;        // beyond this a surge would overshoot
static const float LEAST_SPINDLE_INERTIA = 1e-9f; // kg m^2

static rs_turbo_model compile_turbo(const rigsim_turbo *row, const rs_engine_model *engine) {
    float pressure = rs_clamp(row->max_pressure, 1, RS_MAX_BOOST), gate = row->wastegate_pressure / pressure;
    float seconds =
        rs_clamp(row->inertia, LEAST_SPOOL_FACTOR, MAX_SPOOL_FACTOR) * pressure * TURBO_SECONDS_PER_PASCAL;
    float start_rpm = rs_clamp(row->start_rpm, 0, RS_MAX_RPM), margin = rs_clamp(row->wastegate_margin, 0, 1);
    return (rs_turbo_model){
        .flags = row->flags,
        .count = row->count,
        .rate = rs_min(RS_STEP_SECONDS / seconds, MAX_TURBO_RATE),
        .torque = rs_limit(row->torque, RS_MAX_ENGINE_TORQUE) / (float)row->count,
        .max_pressure = pressure,
        .start_rpm = start_rpm,
        .per_working_rpm = 1 / rs_max(engine->shift_up_rpm - start_rpm, 1),
        .surge_speed = TURBO_SURGE_PRESSURE / pressure,
        .blow_off_speed = row->blow_off_pressure / pressure,
        .gate_speed = gate,
        .gate_opens = gate * (1 + margin),
        .gate_shuts = gate * (1 - margin),
        .anti_lag_chance = row->anti_lag_chance,
        .anti_lag_rpm = row->anti_lag_rpm,
        .anti_lag_power = row->anti_lag_power,
    };
}

static const float *compile_gate(rigsim_rig *rig, const rigsim_turbo *row, int32_t top_gear) {
    float *pressures = RS_TAKE(&rig->pool, float, (uint32_t)top_gear + 2);
    if (!pressures)
        return NULL;
    uint32_t count = row->gear_pressures.count;
    const float *given = count ? rs_desc_numbers(rig->desc, row->gear_pressures) : &row->wastegate_pressure;
    uint32_t last = count ? count - 1 : 0;
    for (int32_t gear = -1; gear <= top_gear; gear++)
        pressures[gear + 1] =
            rs_limit(given[gear > 0 && (uint32_t)gear <= last ? (uint32_t)gear - 1 : last], RS_MAX_BOOST);
    return pressures + 1;
}

static rs_spindle_model compile_spindle(rigsim_rig *rig, const rigsim_turbo *row, int32_t top_gear,
                                        rs_log *log) {
    rs_spindle_model made = {.mobility =
                                 RS_TICK_SECONDS / rs_max(row->spindle_inertia, LEAST_SPINDLE_INERTIA),
                             .friction = rs_min(row->spindle_friction, RS_MAX_TORQUE),
                             .back_pressure = rs_min(row->back_pressure, RS_MAX_FACTOR),
                             .anti_lag_speed = row->anti_lag_spindle_rpm / RIGSIM_RPM_PER_RADIAN,
                             .most_rise = row->pressure_rate * RS_TICK_SECONDS};
    made.pressure = rs_curve_compile(rig, row->pressure_curve, row->source, log);
    made.exhaust = rs_curve_compile(rig, row->exhaust_curve, row->source, log);
    made.gate_pressure = compile_gate(rig, row, top_gear);
    if (made.pressure.count)
        made.top_speed =
            rs_max(made.pressure.pairs[2 * (size_t)made.pressure.count - 2] / RIGSIM_RPM_PER_RADIAN, 1);
    return made;
}

static rs_turbo_model compile_multiplying_turbo(rigsim_rig *rig, const rigsim_turbo *row, int32_t top_gear,
                                                rs_log *log) {
    rs_turbo_model made = {.flags = row->flags,
                           .max_pressure = rs_clamp(row->max_pressure, 1, RS_MAX_BOOST),
                           .gain = rs_curve_compile(rig, row->gain_curve, row->source, log),
                           .anti_lag_rpm = row->anti_lag_rpm,
                           .anti_lag_power = rs_clamp(row->anti_lag_power, 0, RS_MAX_TORQUE),
                           .lag_rate = RS_TICK_SECONDS / rs_max(row->lag_time, RS_TICK_SECONDS)};
    made.spindle = compile_spindle(rig, row, top_gear, log);
    return made;
}

static rs_supercharger_model compile_supercharger(rigsim_rig *rig, const rigsim_supercharger *row,
                                                  rs_log *log) {
    rs_supercharger_model made = {.gain = rs_min(row->gain, 1),
                                  .most_change = row->pressure_rate * RS_TICK_SECONDS};
    made.pressure = rs_curve_compile(rig, row->pressure_curve, row->source, log);
    made.loss = rs_curve_compile(rig, row->loss_curve, row->source, log);
    made.throttle = rs_curve_compile(rig, row->throttle_curve, row->source, log);
    return made;
}

void rs_boost_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_turbo *turbo = rs_only_row(rig, RIGSIM_TABLE_TURBOS);
    const rigsim_supercharger *supercharger = rs_only_row(rig, RIGSIM_TABLE_SUPERCHARGERS);
    if (turbo && turbo->count)
        model->turbo = turbo->gain_curve.count
                           ? compile_multiplying_turbo(rig, turbo, model->engine.top_gear, log)
                           : compile_turbo(turbo, &model->engine);
    if (supercharger)
        model->supercharger = compile_supercharger(rig, supercharger, log);
}
