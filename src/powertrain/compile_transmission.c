// Builds the model of the clutch and the gearbox.
#include "powertrain/model.h"

enum {
    POINTS_PER_GEAR = 4,
};

static const float DEFAULT_GEARS[] = {4, 2.5f, 1.6f, 1.2f, 1};
static const float DEFAULT_CLUTCH_STIFFNESS = 5000; // N m per rpm
static const float LEAST_CLOSING_TIME = 0.05f;      // s
static const float LEAST_LAUNCH_BAND = 1.1f;        // from launch_rpm to launched_rpm
static const float LEAST_VARIATOR_RANGE = 0.01f;
static const float MAX_CAPACITY = 1e3f; // N m per rpm^2
static const float MAX_CONVERTER_STIFFNESS = 1e3f, MAX_STALL_RATIO = 100;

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
static float calm_clutch_stiffness(const rs_powertrain_model *model) {
    float slip_per_torque = 0; // rpm in a step, per N m
    for (int32_t gear = 1; gear <= model->engine.top_gear; gear++) {
        float ratio = model->engine.ratios[gear];
        slip_per_torque = rs_max(slip_per_torque, model->engine.mobility / (ratio * ratio));
    }
    return rs_min(DEFAULT_CLUTCH_STIFFNESS, RS_CALM_GAIN / (slip_per_torque + model->drive[0].mobility));
}

static rigsim_converter compile_converter(const rigsim_rig *rig) {
    rigsim_converter row = *(const rigsim_converter *)rs_row_or_defaults(rig, RIGSIM_TABLE_CONVERTERS);
    row.capacity = rs_min(row.capacity, MAX_CAPACITY);
    row.stiffness = rs_min(row.stiffness, MAX_CONVERTER_STIFFNESS);
    row.stall_ratio = rs_clamp(row.stall_ratio, 1, MAX_STALL_RATIO);
    row.coupling_point = rs_min(row.coupling_point, 1);
    row.lockup_torque = rs_min(row.lockup_torque, RS_MAX_TORQUE);
    return row;
}

static void compile_clutch(const rigsim_rig *rig, rs_powertrain_model *model, const rigsim_engine *row) {
    rs_engine_model *engine = &model->engine;
    engine->clutch = row->clutch;
    engine->clutch_stiffness = row->clutch_stiffness < 0 ? calm_clutch_stiffness(model)
                                                         : rs_min(row->clutch_stiffness, RS_MAX_TORQUE);
    engine->bite_rpm = (3 * engine->shift_down_rpm + engine->stall_rpm) / 4;
    engine->clutch_slip_rpm = rs_min(row->clutch_slip_rpm, RS_MAX_RPM);
    engine->closing_rate = RS_STEP_SECONDS / rs_max(engine->clutch_time, LEAST_CLOSING_TIME);
    engine->launch_rpm = rs_min(row->launch_rpm, RS_MAX_RPM);
    engine->launched_rpm =
        rs_max(rs_min(row->launched_rpm, RS_MAX_RPM), LEAST_LAUNCH_BAND * engine->launch_rpm);
    engine->load_mobility = model->drive[0].mobility;
    engine->converter = compile_converter(rig);
}

static void compile_timing(rs_engine_model *engine, const rigsim_engine *row) {
    engine->shift_time = rs_clamp(row->shift_time, 0, RS_MAX_TIME);
    engine->gentle_shift_time =
        row->gentle_shift_time < 0 ? engine->shift_time : rs_min(row->gentle_shift_time, RS_MAX_TIME);
    engine->clutch_time = rs_clamp(row->clutch_time, 0, engine->shift_time);
    engine->declutch_time = rs_min(engine->clutch_time, engine->shift_time - engine->clutch_time);
    engine->post_shift_time = rs_clamp(row->post_shift_time, 0, RS_MAX_TIME);
    engine->ignition_cut_steps = rs_steps_in(row->ignition_cut_time);
    engine->pause_ticks = rs_ticks_in(row->shift_pause);
    engine->eagerness_hold_ticks = rs_ticks_in(row->eagerness_hold_time);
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
    engine->shift_points = points;
}

void rs_transmission_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_engine *row = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    rs_engine_model *engine = &model->engine;
    compile_gears(rig, engine, row, log);
    compile_timing(engine, row);
    compile_clutch(rig, model, row);
    compile_shift_points(rig, engine, row, log);
    engine->variator_range = rs_clamp(row->variator_range, LEAST_VARIATOR_RANGE, 1);
    engine->gearbox_friction = rs_min(row->gearbox_friction, RS_MAX_ENGINE_TORQUE);
    engine->gearbox_viscous_friction = rs_min(row->gearbox_viscous_friction, RS_MAX_ENGINE_TORQUE);
    engine->up_slip_power = row->up_slip_power;
    engine->down_slip_power = row->down_slip_power;
}
