// Builds the model of the trees of shafts.
#include "powertrain/model.h"

static const float MAX_LOCK_SHARE = 1e3f;
static const float MAX_VISCOUS_FRICTION = 1e6f;                    // N m per rpm
static const float LEAST_MOBILITY = 1e-12f, MOST_MOBILITY = 1e12f; // rpm in a step, per N m
// Every shaft on the way to a wheel may have losses, so each gets only a part of the calm gain.
static const float DRAG_GAIN = RS_CALM_GAIN / 8;

static rigsim_shaft made_safe(rigsim_shaft row) {
    row.share = rs_min(row.share, 1);
    row.ratio = rs_usable_ratio(row.ratio);
    row.friction = rs_min(row.friction, RS_MAX_TORQUE);
    row.viscous_friction = rs_min(row.viscous_friction, MAX_VISCOUS_FRICTION);
    row.loss = rs_min(row.loss, 1);
    row.lock_torque = rs_min(row.lock_torque, RS_MAX_TORQUE);
    row.lock_share = rs_min(row.lock_share, MAX_LOCK_SHARE);
    row.overrun_lock_share = rs_min(row.overrun_lock_share, MAX_LOCK_SHARE);
    row.lock_slip = rs_min(row.lock_slip, RS_MAX_RPM);
    return row;
}

// Gives what is wrong, or NULL.
static const char *join_input(rs_shaft_model *shafts, uint32_t index) {
    uint32_t input = shafts[index].row.input;
    if (input == RIGSIM_NONE)
        return NULL;
    if (input >= index)
        return "must come after its input";
    if (shafts[input].row.wheel != RIGSIM_NONE)
        return "has an input that turns a wheel, and so can have no outputs";
    if (shafts[input].output_count == RS_COUNT_OF(shafts[input].outputs))
        return "has an input with two outputs already";
    shafts[input].outputs[shafts[input].output_count++] = index;
    return NULL;
}

// How light it is, from the wheels below it, and so how stiff its losses and its coupling may be.
static void weigh(const rigsim_rig *rig, const rs_shaft_model *shafts, rs_shaft_model *shaft) {
    float mobility = 0, opposed = 0;
    if (shaft->row.wheel != RIGSIM_NONE) {
        const rigsim_wheel *wheel = &rig->wheels[shaft->row.wheel];
        shaft->rpm_per_speed = RIGSIM_RPM_PER_RADIAN / rs_usable_radius(wheel);
        mobility = rs_wheel_mobility(wheel) * shaft->rpm_per_speed;
    }
    for (uint32_t i = 0; i < shaft->output_count; i++) {
        const rs_shaft_model *output = &shafts[shaft->outputs[i]];
        mobility += output->mobility * output->row.share * output->row.share;
        opposed += output->mobility;
    }
    shaft->mobility = rs_clamp(mobility * shaft->row.ratio * shaft->row.ratio, LEAST_MOBILITY, MOST_MOBILITY);
    shaft->drag_damping = DRAG_GAIN / shaft->mobility;
    shaft->lock_damping = RS_CALM_GAIN / rs_max(opposed, LEAST_MOBILITY);
}

void rs_shafts_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_shaft *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_SHAFTS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_SHAFTS);
    rs_shaft_model *shafts = RS_TAKE(&rig->pool, rs_shaft_model, count);
    if (!shafts)
        return;
    model->shafts = shafts;
    model->shaft_count = count;
    for (uint32_t i = 0; i < count; i++) {
        shafts[i].row = made_safe(rows[i]);
        shafts[i].motor = rs_rpm_curve_compile(rig, rows[i].motor_curve, rows[i].source, log);
        const char *fault = join_input(shafts, i);
        if (fault)
            rs_log_error(log, rs_desc_place(rig->desc, rows[i].source), "bad-shaft", "shaft %u %s",
                         (unsigned)i, fault);
    }
    for (uint32_t i = count; i--;) {
        weigh(rig, shafts, &shafts[i]);
        if (rows[i].input == RIGSIM_NONE)
            model->shaft_mobility += shafts[i].mobility * shafts[i].row.share * shafts[i].row.share;
    }
}
