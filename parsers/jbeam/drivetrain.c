// The order in which the drivetrain is built, and the wheels' brakes.
#include "jbeam/drivetrain.h"

#include "jbeam/drivetrain_parts.h"

static void add_brake(jbeam *j, uint32_t wheel, const jbeam_value *row) {
    float torque = rs_jbeam_quantity(j, row, "brakeTorque", 0);
    float parking = rs_jbeam_quantity(j, row, "parkingTorque", 0);
    if (torque == 0 && parking == 0)
        return;
    rigsim_wheel_brake *brake = rs_jbeam_add(j, RIGSIM_TABLE_WHEEL_BRAKES, row);
    brake->wheel = wheel;
    brake->torque = torque;
    brake->parking_torque = parking;
    brake->knee = rs_jbeam_quantity(j, row, "brakeInputSplit", 1);
    brake->knee_gain = rs_jbeam_quantity(j, row, "brakeSplitCoef", 1);
    rs_jbeam_wheel_row(j, wheel)->flags |=
        (torque > 0 ? RIGSIM_WHEEL_SERVICE_BRAKE : 0) | (parking > 0 ? RIGSIM_WHEEL_PARKING_BRAKE : 0);
    if (rs_jbeam_flag(row, "enableABS", false) && !rs_desc_count(j->desc, RIGSIM_TABLE_ANTI_LOCK))
        rs_jbeam_add(j, RIGSIM_TABLE_ANTI_LOCK, row);
}

static jbeam_power_unit build_shafts(jbeam *j) {
    jbeam_table devices = rs_jbeam_table(j, "powertrain");
    if (devices.count)
        return rs_jbeam_build_devices(j, devices);
    const jbeam_value *engine = rs_jbeam_dictionary(j, rs_slice_of("engine"));
    if (engine)
        rs_jbeam_build_old_axles(j);
    return (jbeam_power_unit){.engine = engine, .gearbox = engine, .is_old = true};
}

void rs_jbeam_build_drivetrain(jbeam *j) {
    for (uint32_t i = 0; i < j->wheels.count && !rs_jbeam_failed(j); i++)
        add_brake(j, i, ((const jbeam_wheel *)j->wheels.items)[i].row);
    jbeam_power_unit unit = build_shafts(j);
    if (!unit.engine || rs_jbeam_failed(j))
        return;
    rs_jbeam_build_engine(j, &unit);
    rs_desc_vehicle(j->desc)->kind = RIGSIM_KIND_LAND;
    const jbeam_value *aid = rs_jbeam_dictionary(j, rs_slice_of("motorTorqueControl"));
    if (rs_jbeam_flag(aid, "useForTractionControl", false))
        rs_jbeam_add(j, RIGSIM_TABLE_TRACTION_CONTROL, aid);
}
