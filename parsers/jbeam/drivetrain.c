// The order in which the drivetrain is built, and the wheels' brakes.
#include "jbeam/drivetrain.h"

#include "jbeam/drivetrain_parts.h"

static const float USUAL_APPLY_TIME = 0.05f, USUAL_RELEASE_TIME = 0.1f;      // s
static const float USUAL_ANTI_LOCK_SLIP = 0.18f, USUAL_ANTI_LOCK_RATE = 100; // and Hz
static const float ANTI_LOCK_SPEED = 5;                                      // m/s
static const rigsim_gains ANTI_LOCK_GAINS = {5, 0.3f, 0.05f};

// The first wheel that has them sets their pace.
static void add_anti_lock(jbeam *j, const jbeam_value *row) {
    float rate = rs_max(rs_jbeam_quantity(j, row, "absHz", USUAL_ANTI_LOCK_RATE), 1);
    if (rs_desc_count(j->desc, RIGSIM_TABLE_ANTI_LOCK))
        return;
    rigsim_slip_control *control = rs_jbeam_add(j, RIGSIM_TABLE_ANTI_LOCK, row);
    control->min_speed = ANTI_LOCK_SPEED;
    control->pulse_time = 1 / rate;
    control->target_slip = USUAL_ANTI_LOCK_SLIP;
    control->gains = ANTI_LOCK_GAINS;
}

static void add_brake(jbeam *j, uint32_t wheel, const jbeam_value *row) {
    float torque =
        rs_jbeam_flag(row, "useDefaultBrakeInput", true) ? rs_jbeam_quantity(j, row, "brakeTorque", 0) : 0;
    float parking = rs_jbeam_quantity(j, row, "parkingTorque", 0);
    if (torque == 0 && parking == 0)
        return;
    bool has_anti_lock = rs_jbeam_flag(row, "enableABS", false);
    has_anti_lock |= rs_jbeam_flag(row, "enableABSactuator", false);
    rigsim_wheel_brake *brake = rs_jbeam_add(j, RIGSIM_TABLE_WHEEL_BRAKES, row);
    brake->wheel = wheel;
    brake->torque = torque;
    brake->parking_torque = parking;
    brake->knee = rs_min(rs_jbeam_quantity(j, row, "brakeInputSplit", 1), 1);
    brake->knee_gain = rs_min(rs_jbeam_quantity(j, row, "brakeSplitCoef", 1), 1);
    brake->flags = has_anti_lock ? 0 : RIGSIM_WHEEL_BRAKE_NO_ANTI_LOCK;
    brake->apply_time = rs_jbeam_quantity(j, row, "brakePressureInDelay", USUAL_APPLY_TIME);
    brake->release_time = rs_jbeam_quantity(j, row, "brakePressureOutDelay", USUAL_RELEASE_TIME);
    brake->target_slip = rs_jbeam_quantity(j, row, "absSlipRatioTarget", 0);
    rs_jbeam_wheel_row(j, wheel)->flags |=
        (torque > 0 ? RIGSIM_WHEEL_SERVICE_BRAKE : 0) | (parking > 0 ? RIGSIM_WHEEL_PARKING_BRAKE : 0);
    if (has_anti_lock)
        add_anti_lock(j, row);
}

static jbeam_power_unit build_shafts(jbeam *j, jbeam_table controllers) {
    jbeam_table devices = rs_jbeam_table(j, "powertrain");
    if (devices.count)
        return rs_jbeam_build_devices(
            j, devices, rs_jbeam_settings(j, rs_jbeam_controller(j, controllers, "vehicleController"), NULL));
    const jbeam_value *engine = rs_jbeam_dictionary(j, rs_slice_of("engine"));
    if (engine)
        rs_jbeam_build_old_axles(j);
    return (jbeam_power_unit){.engine = engine, .gearbox = engine, .controller = engine, .is_old = true};
}

void rs_jbeam_build_drivetrain(jbeam *j) {
    for (uint32_t i = 0; i < j->wheels.count && !rs_jbeam_failed(j); i++)
        add_brake(j, i, ((const jbeam_wheel *)j->wheels.items)[i].row);
    jbeam_table controllers = rs_jbeam_table(j, "controller");
    rs_jbeam_note_controllers(j, controllers);
    jbeam_power_unit unit = build_shafts(j, controllers);
    if (!unit.engine || rs_jbeam_failed(j))
        return;
    rs_jbeam_build_engine(j, &unit);
    rs_jbeam_tie_engine(j, &unit);
    rs_desc_vehicle(j->desc)->kind = RIGSIM_KIND_LAND;
    rs_jbeam_fit_anti_lag(j, &unit, controllers);
    rs_jbeam_build_aids(j, controllers);
}
