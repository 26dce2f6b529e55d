// Traction and stability control, as their controllers and the default drive mode set them.
#include "jbeam/drivetrain_parts.h"

enum {
    KEY_BYTES = 160,
};

static const float USUAL_SLIP = 0.2f, LAUNCH_SLIP = 0.35f, LEAST_SLIP = 1e-3f;
static const float LEAST_RESET_RATE = 2; // 1/s
static const rigsim_gains USUAL_TRACTION_GAINS = {4, 4, 0.2f};
static const rigsim_gains NO_GAINS = {0, 0, 0};

typedef struct aids {
    jbeam *j;
    jbeam_table controllers;
    const jbeam_value *drive_modes;
    jbeam_controller motors, brakes;
} aids;

static rigsim_gains read_gains(jbeam *j, const jbeam_value *row) {
    float proportional = rs_jbeam_quantity(j, row, "kP", 0), integral = rs_jbeam_quantity(j, row, "kI", 0);
    return (rigsim_gains){proportional, integral, rs_jbeam_quantity(j, row, "kD", 0)};
}

static bool is_enabled(const aids *a, jbeam_controller controller, const char *key) {
    return rs_jbeam_flag(rs_jbeam_mode_settings(a->j, a->drive_modes, controller), key, true);
}

static bool is_used(const aids *a, jbeam_controller component, const char *key) {
    const jbeam_value *settings = rs_jbeam_settings(a->j, component, NULL);
    return settings && rs_jbeam_flag(settings, key, true);
}

// The motors share one throttle, so the first group's settings serve them all.
static void add_traction_control(const aids *a) {
    jbeam *j = a->j;
    jbeam_controller supervisor = rs_jbeam_controller(j, a->controllers, "tractionControl");
    const jbeam_value *settings = rs_jbeam_settings(j, a->motors, "tractionControl");
    jbeam_table groups = rs_jbeam_rows(j, rs_jbeam_get(settings, "wheelGroupSettings"));
    if (!is_used(a, a->motors, "useForTractionControl") || (!supervisor.row && !groups.count))
        return;
    const jbeam_value *group = groups.rows, *own = rs_jbeam_settings(j, a->motors, NULL);
    char key[KEY_BYTES];
    rs_slice motor = rs_jbeam_text(j, group, "motorName");
    rs_format(key, sizeof key, "tractionControl.wheelGroupSettings.%.*s.slipThreshold", RS_QUOTE(motor));
    float slip = rs_jbeam_quantity(j, group, "slipThreshold", USUAL_SLIP);
    slip = rs_jbeam_quantity(j, rs_jbeam_mode_settings(j, a->drive_modes, a->motors), key, slip);
    bool is_on =
        is_enabled(a, supervisor, "isEnabled") && is_enabled(a, a->motors, "tractionControl.isEnabled");

    rigsim_slip_control *row = rs_jbeam_add(j, RIGSIM_TABLE_TRACTION_CONTROL, own);
    row->flags = is_on ? RIGSIM_SLIP_CONTROL_ON : 0;
    row->target_slip = rs_max(slip, LEAST_SLIP);
    row->gains = group ? read_gains(j, group) : USUAL_TRACTION_GAINS;
    // Without an integral the wheels would settle well past the threshold, where a tyre has no grip to the
    // side.
    row->gains.integral = rs_max(row->gains.integral, LEAST_RESET_RATE * row->gains.proportional);
    row->least_throttle = rs_jbeam_quantity(j, own, "minimumThrottleLimit", 0);
}

// One component's part in yaw control. Gains that it lacks are left as they are.
static void read_yaw_component(const aids *a, jbeam_controller component, rigsim_stability_control *row,
                               rigsim_gains *yaw, rigsim_gains *angle) {
    jbeam *j = a->j;
    if (!is_used(a, component, "useForYawControl") || !is_enabled(a, component, "yawControl.isEnabled")) {
        *yaw = *angle = NO_GAINS;
        return;
    }
    const jbeam_value *settings = rs_jbeam_settings(j, component, "yawControl");
    const jbeam_value *mode = rs_jbeam_mode_settings(j, a->drive_modes, component);
    row->yaw_threshold = rs_jbeam_quantity(j, settings, "yawAVThreshold", row->yaw_threshold);
    row->yaw_threshold = rs_jbeam_quantity(j, mode, "yawControl.yawAVThreshold", row->yaw_threshold);
    row->yaw_threshold = rs_jbeam_quantity(j, mode, "yawControl.yawAvThreshold", row->yaw_threshold);
    row->angle_threshold = rs_jbeam_quantity(j, settings, "slipAngleThreshold", row->angle_threshold);
    row->angle_threshold = rs_jbeam_quantity(j, mode, "yawControl.slipAngleThreshold", row->angle_threshold);
    jbeam_table regulators = rs_jbeam_rows(j, rs_jbeam_get(settings, "PIDSettings"));
    for (uint32_t i = 0; i < regulators.count; i++)
        *(rs_jbeam_says(&regulators.rows[i], "type", "slipAngle") ? angle : yaw) =
            read_gains(j, &regulators.rows[i]);
}

static void add_yaw_control(const aids *a, jbeam_controller supervisor) {
    rigsim_stability_control *row = rs_jbeam_add(a->j, RIGSIM_TABLE_STABILITY_CONTROL, supervisor.row);
    row->flags = is_enabled(a, supervisor, "isEnabled") ? RIGSIM_SLIP_CONTROL_ON : 0;
    // The brakes' thresholds stand, if both have some.
    read_yaw_component(a, a->motors, row, &row->yaw_throttle, &row->angle_throttle);
    read_yaw_component(a, a->brakes, row, &row->yaw_brake, &row->angle_brake);
}

// The older controller has a list of configurations, of which it starts in one.
static const jbeam_value *esc_settings(jbeam *j, jbeam_controller esc) {
    const jbeam_value *settings = rs_jbeam_overlay(j, rs_jbeam_settings(j, esc, NULL),
                                                   rs_jbeam_dictionary(j, rs_slice_of("escConfig")));
    const jbeam_value *list = rs_jbeam_get(settings, "configurations"), *chosen = NULL;
    float order = rs_jbeam_number(j, settings, "defaultConfig", 1);
    for (uint32_t i = 0; rs_jbeam_is(list, JBEAM_OBJECT) && i < list->count; i++)
        if (rs_jbeam_is(&list->items[i], JBEAM_OBJECT) &&
            (!chosen || rs_jbeam_number(j, &list->items[i], "order", 0) == order))
            chosen = &list->items[i];
    return rs_jbeam_overlay(j, settings, chosen);
}

static void add_esc(jbeam *j, jbeam_controller esc) {
    const jbeam_value *settings = esc_settings(j, esc);
    uint32_t flags = rs_jbeam_flag(settings, "escConfigurationEnabled", true) ? RIGSIM_SLIP_CONTROL_ON : 0;
    rigsim_stability_control *row = rs_jbeam_add(j, RIGSIM_TABLE_STABILITY_CONTROL, esc.row);
    float multiplier = rs_jbeam_quantity(j, settings, "brakeForceMultiplier", 1);
    row->flags = flags;
    row->yaw_threshold = rs_jbeam_quantity(j, settings, "escThreshold", row->yaw_threshold);
    row->side_acceleration = rs_jbeam_quantity(j, settings, "maxSideAcceleration", row->side_acceleration);
    row->yaw_brake.proportional =
        multiplier * rs_jbeam_quantity(j, settings, "proportionalFactor", row->yaw_brake.proportional);
    row->yaw_brake.integral = multiplier * rs_jbeam_quantity(j, settings, "integralFactor", 0);
    row->angle_brake = row->yaw_throttle = row->angle_throttle = NO_GAINS;
    if (!rs_jbeam_get(settings, "slipThreshold") || rs_desc_count(j->desc, RIGSIM_TABLE_TRACTION_CONTROL))
        return;
    rigsim_slip_control *traction = rs_jbeam_add(j, RIGSIM_TABLE_TRACTION_CONTROL, esc.row);
    traction->flags = flags;
    traction->target_slip = rs_max(rs_jbeam_quantity(j, settings, "slipThreshold", USUAL_SLIP), LEAST_SLIP);
    traction->gains = USUAL_TRACTION_GAINS;
}

// Its script is not run. What it is for, a start without wheelspin, is left to traction control.
static void add_launch_control(jbeam *j, const jbeam_value *origin) {
    if (!rs_desc_count(j->desc, RIGSIM_TABLE_TRACTION_CONTROL)) {
        rigsim_slip_control *row = rs_jbeam_add(j, RIGSIM_TABLE_TRACTION_CONTROL, origin);
        row->flags = 0;
        row->target_slip = LAUNCH_SLIP;
        row->gains = USUAL_TRACTION_GAINS;
    }
    if (!rs_jbeam_failed(j))
        ((rigsim_slip_control *)rs_desc_rows(j->desc, RIGSIM_TABLE_TRACTION_CONTROL))->flags |=
            RIGSIM_SLIP_CONTROL_LAUNCH;
}

void rs_jbeam_build_aids(jbeam *j, jbeam_table controllers) {
    aids a = {.j = j, .controllers = controllers};
    a.drive_modes = rs_jbeam_settings(j, rs_jbeam_controller(j, controllers, "driveModes"), NULL);
    a.motors = rs_jbeam_controller(j, controllers, "motorTorqueControl");
    a.brakes = rs_jbeam_controller(j, controllers, "brakeControl");
    add_traction_control(&a);
    jbeam_controller yaw = rs_jbeam_controller(j, controllers, "yawControl");
    jbeam_controller esc = rs_jbeam_controller(j, controllers, "esc");
    if (yaw.row)
        add_yaw_control(&a, yaw);
    else if (esc.row)
        add_esc(j, esc);
    const jbeam_value *launch = rs_jbeam_launch_control(j, controllers);
    if (launch)
        add_launch_control(j, launch);
}
