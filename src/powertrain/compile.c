// Builds the model of the engine, and calls the other stages.
#include "desc/boost.h"
#include "powertrain/model.h"

enum {
    MAX_CURVE_SAMPLES = 4096,
    PEAK_SAMPLES = 128,
};

static const float DEFAULT_IDLE_RPM = 800;
static const float DEFAULT_BRAKING_SHARE = 0.2f;                      // of the rated torque
static const float CLUTCH_RESERVE = 1.5f;                             // over the engine's greatest torque
static const float LEAST_CURVE_GAP = 1e-3f;                           // rpm
static const float LEAST_INERTIA = 1e-6f, MAX_INERTIA = 1e9f;         // kg m^2
static const float CUTOFF_SHARE = 1.25f;                              // of the shift-up rpm
static const float PUMP_READY_SHARE = 0.95f, CRANK_FROM_SHARE = 1.1f; // of the idle rpm
static const float CURVE_OVERSHOOT = 0.01f; // of its last rpm, by which a curve's grid may pass it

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
        samples[i] = rs_limit(rs_polyline(points, count, first + (float)i * gap), RS_MAX_FACTOR);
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

static void compile_speeds(rs_engine_model *engine, const rigsim_engine *row) {
    engine->shift_down_rpm = rs_clamp(row->shift_down_rpm, 0, RS_MAX_RPM);
    engine->shift_up_rpm = rs_clamp(row->shift_up_rpm, 1, RS_MAX_RPM);
    engine->idle_rpm = rs_clamp(
        row->idle_rpm < 0 ? rs_min(row->shift_down_rpm, DEFAULT_IDLE_RPM) : row->idle_rpm, 0, RS_MAX_RPM);
    engine->stall_rpm = rs_clamp(row->stall_rpm, 0, RS_MAX_RPM);
    engine->band_rpm = rs_max(engine->shift_up_rpm - engine->shift_down_rpm, 1);
    engine->per_shift_up_rpm = 1 / engine->shift_up_rpm;
    engine->pump_ready_rpm = PUMP_READY_SHARE * engine->idle_rpm;
    engine->crank_from_rpm = CRANK_FROM_SHARE * engine->idle_rpm;
    engine->crank_per_rpm = RS_FULL_CRANK_FACTOR / rs_max(engine->shift_up_rpm - engine->crank_from_rpm, 1);
}

static void compile_limiters(rs_engine_model *engine, const rigsim_engine *row) {
    float from =
        row->limiter_rpm > 0 ? rs_min(row->limiter_rpm, RS_MAX_RPM) : CUTOFF_SHARE * engine->shift_up_rpm;
    engine->fade_rpm = rs_min(row->limiter_fade_rpm, RS_MAX_RPM);
    engine->cutoff_rpm = from + engine->fade_rpm;
    engine->resume_rpm = rs_max(engine->cutoff_rpm - row->limiter_drop_rpm, engine->idle_rpm);
    engine->limiter_steps = rs_steps_in(row->limiter_time);
    engine->cruise_min_speed = rs_clamp(row->cruise_min_speed, 0, RS_MAX_SPEED);
    engine->speed_limit = row->speed_limit;
    engine->reverse_speed_limit = row->reverse_speed_limit < 0 ? row->speed_limit : row->reverse_speed_limit;
    engine->speed_limiter = rs_excess_regulator(row->speed_limit_gains);
}

static void compile_drag(rs_engine_model *engine, const rigsim_engine *row) {
    float braking = row->braking_torque < 0 ? DEFAULT_BRAKING_SHARE * row->torque : row->braking_torque;
    engine->braking_torque = rs_clamp(braking, 0, RS_MAX_ENGINE_TORQUE);
    engine->friction = rs_min(row->friction, RS_MAX_ENGINE_TORQUE);
    engine->viscous_friction = rs_min(row->viscous_friction, RS_MAX_ENGINE_TORQUE);
    engine->pumping_torque = rs_min(row->pumping_torque, RS_MAX_ENGINE_TORQUE);
}

static void compile_idling(rs_engine_model *engine, const rigsim_engine *row) {
    engine->idle_throttle = rs_clamp(row->idle_throttle, 0, RS_MAX_FACTOR);
    engine->min_throttle = rs_clamp(row->min_throttle, 0, RS_MAX_FACTOR);
    if (row->idle_gain > 0) {
        engine->idle_gain = rs_min(row->idle_gain, 1);
        engine->most_idle_throttle = engine->idle_throttle;
        engine->idle_throttle = engine->min_throttle;
    }
}

static void compile_engine(rigsim_rig *rig, rs_engine_model *engine, const rigsim_engine *row, rs_log *log) {
    engine->flags = row->flags;
    engine->torque = rs_limit(row->torque, RS_MAX_ENGINE_TORQUE);
    engine->mobility =
        RS_STEP_SECONDS * RIGSIM_RPM_PER_RADIAN / rs_clamp(row->inertia, LEAST_INERTIA, MAX_INERTIA);
    compile_speeds(engine, row);
    compile_limiters(engine, row);
    compile_drag(engine, row);
    compile_idling(engine, row);
    compile_curve(rig, engine, row, log);
    engine->regeneration = rs_curve_compile(rig, row->regeneration_curve, row->source, log);
    engine->regeneration_pedal = rs_clamp(row->regeneration_pedal, 1 / RS_MAX_FACTOR, RS_MAX_FACTOR);
}

// The butterfly and the clutch go by what it gives with full boost, up to the limiter.
static void size_by_peaks(const rigsim_rig *rig, rs_powertrain_model *model, const rigsim_engine *row) {
    rs_engine_model *engine = &model->engine;
    float peak_torque = 0, peak_power = 0, added = model->turbo.torque * (float)model->turbo.count;
    for (uint32_t i = 0; i <= PEAK_SAMPLES; i++) {
        float rpm = engine->cutoff_rpm * (float)i / PEAK_SAMPLES;
        float torque = rs_clamp(rs_curve_torque(engine, rpm) * rs_steady_boost(rig->desc, rpm) + added, 0,
                                RS_MAX_TORQUE);
        peak_torque = rs_max(peak_torque, torque);
        peak_power = rs_max(peak_power, torque * rpm);
    }
    engine->peak_power = row->flags & RIGSIM_ENGINE_BUTTERFLY ? peak_power : 0;
    engine->clutch_torque =
        rs_min(row->clutch_torque < 0 ? CLUTCH_RESERVE * peak_torque : row->clutch_torque, RS_MAX_TORQUE);
}

rs_curve rs_curve_compile(rigsim_rig *rig, rigsim_list list, rigsim_source source, rs_log *log) {
    float *pairs = list.count ? RS_TAKE(&rig->pool, float, list.count) : NULL;
    if (!pairs)
        return (rs_curve){NULL, 0};
    for (uint32_t i = 0; i < list.count; i++)
        pairs[i] = rs_limit(rs_desc_numbers(rig->desc, list)[i], RS_MAX_ENGINE_TORQUE);
    if (list.count % 2 == 0 && smallest_gap(pairs, list.count / 2) > 0)
        return (rs_curve){pairs, list.count / 2};
    rs_log_warning(log, rs_desc_place(rig->desc, source), "bad-torque-curve",
                   "the curve is ignored: give pairs of an rpm and a value, with the rpm rising");
    return (rs_curve){NULL, 0};
}

void rs_powertrain_compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_engine *engine = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    if (!engine && !rig->wheel_count)
        return;
    rs_powertrain_model *model = RS_TAKE(&rig->pool, rs_powertrain_model, 1);
    if (!model)
        return;
    rig->powertrain = model;
    model->has_engine = engine != NULL;
    model->block_count = rs_blocks_for(rig->wheel_count);
    rs_junctions_compile(rig, model, log);
    if (rig->pool.failed)
        return;
    rs_driveline_compile(rig, model, log);
    rs_brakes_compile(rig, model);
    rs_aids_compile(rig, model);
    if (!engine)
        return;
    compile_engine(rig, &model->engine, engine, log);
    rs_transmission_compile(rig, model, log);
    rs_boost_compile(rig, model, log);
    size_by_peaks(rig, model, engine);
}
