// Builds the model of what a plain engine lacks: friction, a governor, a limiter that holds, a clutch that is
// not viscous, and shift points.
#include "powertrain/model.h"

enum {
    POINTS_PER_GEAR = 4,
    PEAK_SAMPLES = 128,
};

static const float CLUTCH_RESERVE = 1.5f;      // over the engine's greatest torque
static const float MAX_DRAG = 1e9f;            // N m, and per rpm
static const float LEAST_CLOSING_TIME = 0.05f; // s
static const float LEAST_LAUNCH_BAND = 1.1f;   // from launch_rpm to launched_rpm
static const float LEAST_VARIATOR_RANGE = 0.01f;
static const float MAX_CAPACITY = 1e3f; // N m per rpm^2
static const float MAX_CONVERTER_STIFFNESS = 1e3f, MAX_STALL_RATIO = 100;

typedef struct peaks {
    float torque; // N m
    float power;  // N m rpm
} peaks;

// With full boost, up to the limiter.
static peaks find_peaks(const rs_powertrain_model *model) {
    const rs_turbo_model *turbo = &model->turbo;
    peaks found = {0, 0};
    for (uint32_t i = 0; i <= PEAK_SAMPLES; i++) {
        float rpm = model->engine.cutoff_rpm * (float)i / PEAK_SAMPLES;
        float gain = turbo->gain.count ? rs_rpm_curve_at(turbo->gain, rpm) : 0;
        float torque =
            rs_curve_torque(&model->engine, rpm) * (1 + gain) + turbo->torque * (float)turbo->count;
        found.torque = rs_clamp(torque, found.torque, RS_MAX_TORQUE);
        found.power = rs_max(found.power, rs_min(torque, RS_MAX_TORQUE) * rpm);
    }
    return found;
}

static void compile_combustion(rs_engine_model *engine, const rigsim_engine *row, peaks peak) {
    rs_engine_details *details = &engine->details;
    details->friction = rs_min(row->friction, MAX_DRAG);
    details->viscous_friction = rs_min(row->viscous_friction, MAX_DRAG);
    details->pumping_torque = rs_min(row->pumping_torque, MAX_DRAG);
    details->peak_power = row->flags & RIGSIM_ENGINE_BUTTERFLY ? peak.power : 0;
    details->resume_rpm = rs_max(engine->cutoff_rpm - row->limiter_drop_rpm, engine->idle_rpm);
    details->limiter_steps =
        (uint32_t)(rs_min(row->limiter_time, RS_MAX_TIME) * RIGSIM_STEPS_PER_SECOND + 0.5f);
    if (row->idle_gain > 0) {
        details->idle_gain = rs_min(row->idle_gain, 1);
        details->most_idle_throttle = engine->idle_throttle;
        engine->idle_throttle = engine->min_throttle;
    }
}

static rigsim_converter compile_converter(const rigsim_rig *rig) {
    const rigsim_converter *given = rs_only_row(rig, RIGSIM_TABLE_CONVERTERS);
    rigsim_converter row =
        *(given ? given : (const rigsim_converter *)rs_table_of(RIGSIM_TABLE_CONVERTERS)->defaults);
    row.capacity = rs_min(row.capacity, MAX_CAPACITY);
    row.stiffness = rs_min(row.stiffness, MAX_CONVERTER_STIFFNESS);
    row.stall_ratio = rs_clamp(row.stall_ratio, 1, MAX_STALL_RATIO);
    row.coupling_point = rs_min(row.coupling_point, 1);
    row.lockup_torque = rs_min(row.lockup_torque, RS_MAX_TORQUE);
    return row;
}

static void compile_clutch(const rigsim_rig *rig, rs_powertrain_model *model, const rigsim_engine *row,
                           peaks peak) {
    rs_engine_details *details = &model->engine.details;
    details->clutch = row->clutch;
    details->clutch_torque =
        rs_min(row->clutch_torque < 0 ? CLUTCH_RESERVE * peak.torque : row->clutch_torque, RS_MAX_TORQUE);
    details->closing_rate = RS_STEP_SECONDS / rs_max(model->engine.clutch_time, LEAST_CLOSING_TIME);
    details->launch_rpm = rs_min(row->launch_rpm, RS_MAX_RPM);
    details->launched_rpm =
        rs_max(rs_min(row->launched_rpm, RS_MAX_RPM), LEAST_LAUNCH_BAND * details->launch_rpm);
    details->load_mobility = rs_add_drive_mobility(model->shaft_mobility, rig, &model->drive[0]);
    details->converter = compile_converter(rig);
}

static void compile_shift_points(rigsim_rig *rig, rs_engine_model *engine, const rigsim_engine *row,
                                 rs_log *log) {
    uint32_t given = row->shift_points.count / POINTS_PER_GEAR;
    if (row->shift_points.count % POINTS_PER_GEAR) {
        rs_log_warning(log, rs_desc_place(rig->desc, row->source), "bad-shift-points",
                       "the shift points are ignored: give four numbers for each gear");
        return;
    }
    rs_shift_points *points = given ? RS_TAKE(&rig->pool, rs_shift_points, (uint32_t)engine->top_gear) : NULL;
    for (uint32_t i = 0; points && i < (uint32_t)engine->top_gear; i++) {
        const float *rpm = rs_desc_numbers(rig->desc, row->shift_points) +
                           (size_t)POINTS_PER_GEAR * (i < given ? i : given - 1);
        points[i] = (rs_shift_points){rs_clamp(rpm[0], 0, RS_MAX_RPM), rs_clamp(rpm[1], 0, RS_MAX_RPM),
                                      rs_clamp(rpm[2], 0, RS_MAX_RPM), rs_clamp(rpm[3], 0, RS_MAX_RPM)};
    }
    engine->details.shift_points = points;
    engine->details.pause_ticks = (uint32_t)(rs_min(row->shift_pause, RS_MAX_TIME) / RS_TICK_SECONDS + 0.5f);
}

static bool is_plain(const rigsim_engine *row) {
    float details = row->friction + row->viscous_friction + row->pumping_torque + row->idle_gain +
                    row->limiter_drop_rpm + row->limiter_time;
    return details == 0 && row->clutch == RIGSIM_CLUTCH_VISCOUS && row->variator_range >= 1 &&
           !(row->flags & (RIGSIM_ENGINE_BUTTERFLY | RIGSIM_ENGINE_POWER_SHIFT));
}

void rs_engine_details_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_engine *row = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    peaks peak = find_peaks(model);
    compile_combustion(&model->engine, row, peak);
    compile_clutch(rig, model, row, peak);
    compile_shift_points(rig, &model->engine, row, log);
    model->engine.details.variator_range = rs_clamp(row->variator_range, LEAST_VARIATOR_RANGE, 1);
    model->has_plain_engine = is_plain(row) && !model->shaft_count;
}
