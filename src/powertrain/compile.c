// Builds the model of the engine, its turbos and its gearbox.
#include "powertrain/model.h"

enum {
    MAX_CURVE_SAMPLES = 4096,
};

static const float DEFAULT_GEARS[] = {4, 2.5f, 1.6f, 1.2f, 1};
static const float DEFAULT_IDLE_RPM = 800;
static const float DEFAULT_BRAKING_SHARE = 0.2f;    // of the rated torque
static const float DEFAULT_CLUTCH_STIFFNESS = 5000; // N m per rpm
static const float MAX_ENGINE_TORQUE = 1e9f;        // N m
static const float MAX_CURVE_FACTOR = 1e6f;
static const float LEAST_CURVE_GAP = 1e-3f;                           // rpm
static const float LEAST_INERTIA = 1e-6f, MAX_INERTIA = 1e9f;         // kg m^2
static const float CUTOFF_SHARE = 1.25f;                              // of the shift-up rpm
static const float PUMP_READY_SHARE = 0.95f, CRANK_FROM_SHARE = 1.1f; // of the idle rpm
static const float CURVE_OVERSHOOT = 0.01f; // of its last rpm, by which a curve's grid may pass it
static const float TURBO_SECONDS_PER_PASCAL = 0.03f / RIGSIM_PASCALS_PER_PSI;
static const float TURBO_SURGE_PRESSURE = 13 * RIGSIM_PASCALS_PER_PSI;
static const float MAX_BOOST = 1e9f; // Pa
static const float LEAST_SPOOL_FACTOR = 1e-6f, MAX_SPOOL_FACTOR = 1e6f;
static const float MAX_TURBO_RATE = 0.25f; // beyond this a surge would overshoot

// The smallest gap between points, or 0 if they do not ascend.
static float smallest_gap(const float *points, uint32_t count) {
    float gap = RIGSIM_UNLIMITED;
    for (size_t i = 1; i < count; i++)
        gap = rs_min(gap, points[2 * i] - points[2 * i - 2]);
    return rs_max(gap, 0);
}

static void resample_curve(rigsim_rig *rig, rs_engine_model *engine, const float *points, uint32_t count) {
    float first = points[0], last = points[2 * (size_t)count - 2];
    float gap =
        rs_max(smallest_gap(points, count), rs_max((last - first) / MAX_CURVE_SAMPLES, LEAST_CURVE_GAP));
    uint32_t steps = (uint32_t)((last - first) / gap);
    float end = first + (float)steps * gap;
    if (end < last && end + gap - last < CURVE_OVERSHOOT * last)
        steps++;
    float *samples = RS_TAKE(&rig->pool, float, steps + 1);
    if (!samples)
        return;
    for (uint32_t i = 0; i <= steps; i++)
        samples[i] = rs_limit(rs_polyline(points, count, first + (float)i * gap), MAX_CURVE_FACTOR);
    engine->curve = samples;
    engine->curve_count = steps + 1;
    engine->curve_from_rpm = first;
    engine->curve_per_rpm = 1 / gap;
}

static void compile_curve(rigsim_rig *rig, rs_engine_model *engine, const rigsim_engine *row, rs_log *log) {
    const float *points = rs_desc_numbers(rig->desc, row->torque_curve);
    uint32_t count = row->torque_curve.count / 2;
    if (row->torque_curve.count % 2 || smallest_gap(points, count) == 0)
        rs_log_warning(log, rs_desc_place(rig->desc, row->source), "bad-torque-curve",
                       "the torque curve is ignored: give pairs of an rpm and a factor, with the rpm rising");
    else if (count)
        resample_curve(rig, engine, points, count);
}

static void compile_gears(rigsim_rig *rig, rs_engine_model *engine, const rigsim_engine *row, rs_log *log) {
    uint32_t count = row->gears.count ? row->gears.count : RS_COUNT_OF(DEFAULT_GEARS);
    const float *gears = row->gears.count ? rs_desc_numbers(rig->desc, row->gears) : DEFAULT_GEARS;
    if (count > RIGSIM_MAX_GEARS) {
        rs_log_error(log, rs_desc_place(rig->desc, row->source), "too-many-gears",
                     "the gearbox has %u gears, and may have %d at most", (unsigned)count, RIGSIM_MAX_GEARS);
        return;
    }
    float *ratios = RS_TAKE(&rig->pool, float, count + 2);
    if (!ratios)
        return;
    ratios[0] = -rs_usable_ratio(row->reverse_ratio * row->final_ratio);
    for (uint32_t i = 0; i < count; i++)
        ratios[i + 2] = rs_usable_ratio(gears[i] * row->final_ratio);
    engine->ratios = ratios + 1;
    engine->top_gear = (int32_t)count;
}

// The clutch acts a step late, so one that is too stiff for what it joins chatters.
static float calm_clutch_stiffness(const rigsim_rig *rig, const rs_powertrain_model *model) {
    float slip_per_torque = 0; // rpm in a step, per N m
    for (int32_t gear = 1; gear <= model->engine.top_gear; gear++) {
        float ratio = model->engine.ratios[gear];
        slip_per_torque = rs_max(slip_per_torque, model->engine.mobility / (ratio * ratio));
    }
    slip_per_torque = rs_add_drive_mobility(slip_per_torque, rig, &model->drive[0]);
    return rs_min(DEFAULT_CLUTCH_STIFFNESS, RS_CALM_GAIN / (slip_per_torque + model->shaft_mobility));
}

static void compile_speeds(rs_engine_model *engine, const rigsim_engine *row) {
    engine->shift_down_rpm = rs_clamp(row->shift_down_rpm, 0, RS_MAX_RPM);
    engine->shift_up_rpm = rs_clamp(row->shift_up_rpm, 1, RS_MAX_RPM);
    engine->idle_rpm = rs_clamp(
        row->idle_rpm < 0 ? rs_min(row->shift_down_rpm, DEFAULT_IDLE_RPM) : row->idle_rpm, 0, RS_MAX_RPM);
    engine->stall_rpm = rs_clamp(row->stall_rpm, 0, RS_MAX_RPM);
    engine->band_rpm = rs_max(engine->shift_up_rpm - engine->shift_down_rpm, 1);
    engine->cutoff_rpm =
        row->limiter_rpm > 0 ? rs_min(row->limiter_rpm, RS_MAX_RPM) : CUTOFF_SHARE * engine->shift_up_rpm;
    engine->bite_rpm = (3 * engine->shift_down_rpm + engine->stall_rpm) / 4;
    engine->per_shift_up_rpm = 1 / engine->shift_up_rpm;
    engine->pump_ready_rpm = PUMP_READY_SHARE * engine->idle_rpm;
    engine->crank_from_rpm = CRANK_FROM_SHARE * engine->idle_rpm;
    engine->crank_per_rpm = RS_FULL_CRANK_FACTOR / rs_max(engine->shift_up_rpm - engine->crank_from_rpm, 1);
}

static void compile_engine(rigsim_rig *rig, rs_powertrain_model *model, const rigsim_engine *row,
                           rs_log *log) {
    rs_engine_model *engine = &model->engine;
    engine->flags = row->flags;
    engine->torque = rs_limit(row->torque, MAX_ENGINE_TORQUE);
    engine->braking_torque =
        rs_clamp(row->braking_torque < 0 ? DEFAULT_BRAKING_SHARE * row->torque : row->braking_torque, 0,
                 MAX_ENGINE_TORQUE);
    engine->mobility =
        RS_STEP_SECONDS * RIGSIM_RPM_PER_RADIAN / rs_clamp(row->inertia, LEAST_INERTIA, MAX_INERTIA);
    engine->idle_throttle = rs_clamp(row->idle_throttle, 0, MAX_CURVE_FACTOR);
    engine->min_throttle = rs_clamp(row->min_throttle, 0, MAX_CURVE_FACTOR);
    engine->shift_time = rs_clamp(row->shift_time, 0, RS_MAX_TIME);
    engine->clutch_time = rs_clamp(row->clutch_time, 0, engine->shift_time);
    engine->declutch_time = rs_min(engine->clutch_time, engine->shift_time - engine->clutch_time);
    engine->post_shift_time = rs_clamp(row->post_shift_time, 0, RS_MAX_TIME);
    engine->cruise_min_speed = rs_clamp(row->cruise_min_speed, 0, RS_MAX_SPEED);
    engine->speed_limit = row->speed_limit;
    compile_speeds(engine, row);
    compile_curve(rig, engine, row, log);
    compile_gears(rig, engine, row, log);
    if (!rig->pool.failed)
        engine->clutch_stiffness = row->clutch_stiffness < 0 ? calm_clutch_stiffness(rig, model)
                                                             : rs_min(row->clutch_stiffness, RS_MAX_TORQUE);
}

static rs_turbo_model compile_turbo(const rigsim_turbo *row, const rs_engine_model *engine) {
    float pressure = rs_clamp(row->max_pressure, 1, MAX_BOOST), gate = row->wastegate_pressure / pressure;
    float seconds =
        rs_clamp(row->inertia, LEAST_SPOOL_FACTOR, MAX_SPOOL_FACTOR) * pressure * TURBO_SECONDS_PER_PASCAL;
    float start_rpm = rs_clamp(row->start_rpm, 0, RS_MAX_RPM), margin = rs_clamp(row->wastegate_margin, 0, 1);
    return (rs_turbo_model){
        .flags = row->flags,
        .count = row->count,
        .rate = rs_min(RS_STEP_SECONDS / seconds, MAX_TURBO_RATE),
        .torque = rs_limit(row->torque, MAX_ENGINE_TORQUE) / (float)row->count,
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

static rs_turbo_model compile_lagging_turbo(rigsim_rig *rig, const rigsim_turbo *row, rs_log *log) {
    return (rs_turbo_model){.max_pressure = rs_clamp(row->max_pressure, 1, MAX_BOOST),
                            .gain = rs_rpm_curve_compile(rig, row->gain_curve, row->source, log),
                            .lag_rate = RS_TICK_SECONDS / rs_max(row->lag_time, RS_TICK_SECONDS)};
}

rs_rpm_curve rs_rpm_curve_compile(rigsim_rig *rig, rigsim_list list, rigsim_source source, rs_log *log) {
    float *pairs = list.count ? RS_TAKE(&rig->pool, float, list.count) : NULL;
    if (!pairs)
        return (rs_rpm_curve){NULL, 0};
    for (uint32_t i = 0; i < list.count; i++)
        pairs[i] = rs_limit(rs_desc_numbers(rig->desc, list)[i], MAX_ENGINE_TORQUE);
    if (list.count % 2 == 0 && smallest_gap(pairs, list.count / 2) > 0)
        return (rs_rpm_curve){pairs, list.count / 2};
    rs_log_warning(log, rs_desc_place(rig->desc, source), "bad-torque-curve",
                   "the curve is ignored: give pairs of an rpm and a value, with the rpm rising");
    return (rs_rpm_curve){NULL, 0};
}

void rs_powertrain_compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_engine *engine = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    const rigsim_turbo *turbo = rs_only_row(rig, RIGSIM_TABLE_TURBOS);
    if (!engine && !rig->wheel_count)
        return;
    rs_powertrain_model *model = RS_TAKE(&rig->pool, rs_powertrain_model, 1);
    if (!model)
        return;
    rig->powertrain = model;
    model->has_engine = engine != NULL;
    rs_driveline_compile(rig, model, log);
    if (!engine)
        return;
    compile_engine(rig, model, engine, log);
    if (turbo && turbo->count)
        model->turbo = turbo->gain_curve.count ? compile_lagging_turbo(rig, turbo, log)
                                               : compile_turbo(turbo, &model->engine);
    if (!rig->pool.failed)
        rs_engine_details_compile(rig, model, log);
}
