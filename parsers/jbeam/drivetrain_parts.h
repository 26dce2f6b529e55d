// What the files that build the drivetrain share.
#ifndef RS_JBEAM_DRIVETRAIN_PARTS_H
#define RS_JBEAM_DRIVETRAIN_PARTS_H

#include "jbeam/jbeam.h"

#include <rigsim/powertrain.h>

#define JBEAM_MAX_RPM 1e6f
#define JBEAM_MAX_QUANTITY 1e9f // of a torque, ratio or time, so that products of them stay finite

#define JBEAM_USUAL_VISCOUS_RATE 10.0f // N m per rad/s

enum {
    JBEAM_CURVE_STEPS = 128, // in which a law is sampled over an engine's speeds
};

// The settings of the devices that make up the description's one engine row. Any may be NULL.
typedef struct jbeam_power_unit {
    const jbeam_value *engine, *clutch, *converter, *gearbox;
    const jbeam_value *controller; // the settings of the vehicleController
    bool is_electric;
    bool is_old; // `engine` is the section of that name, which has the gears too
} jbeam_power_unit;

// A number from 0 that is small enough to compute with.
static inline float rs_jbeam_quantity(jbeam *j, const jbeam_value *object, const char *key, float fallback) {
    return rs_min(rs_jbeam_amount(j, object, key, fallback), JBEAM_MAX_QUANTITY);
}

static inline bool rs_jbeam_says(const jbeam_value *object, const char *key, const char *word) {
    return rs_jbeam_lists(rs_jbeam_item(rs_jbeam_get(object, key), 0), rs_slice_of(word));
}

static inline rigsim_wheel *rs_jbeam_wheel_row(const jbeam *j, uint32_t wheel) {
    return (rigsim_wheel *)rs_desc_rows(j->desc, RIGSIM_TABLE_WHEELS) + wheel;
}

// The most that a viscous coupling carries, in N m, and the slip at which it does.
typedef struct jbeam_viscosity {
    float torque, slip_rpm;
} jbeam_viscosity;

// Its viscousCoef is the torque at `rated_rpm` of slip.
static inline jbeam_viscosity rs_jbeam_viscosity(jbeam *j, const jbeam_value *settings, float usual,
                                                 float rated_rpm) {
    const float reserve = 10; // the most that it usually carries, over that
    float rate = rs_jbeam_quantity(j, settings, "viscousCoef", usual);
    float torque = rate > 0 ? rs_jbeam_quantity(j, settings, "viscousTorque", reserve * rate) : 0;
    return (jbeam_viscosity){torque, rate > 0 ? rs_min(rated_rpm * torque / rate, JBEAM_MAX_RPM) : 0};
}

// ---- drivetrain_controllers.c

// Without a row, the dictionary is the one that has the script's name. Either may be NULL.
typedef struct jbeam_controller {
    const jbeam_value *row, *dictionary;
    rs_slice name;
} jbeam_controller;

jbeam_controller rs_jbeam_controller(jbeam *j, jbeam_table controllers, const char *script);
// Its dictionary over its row's options; or with a key, the same of what each has under that. May be NULL.
const jbeam_value *rs_jbeam_settings(jbeam *j, jbeam_controller controller, const char *key);
// What the default drive mode changes in it, under keys such as "yawControl.isEnabled". May be NULL.
const jbeam_value *rs_jbeam_mode_settings(jbeam *j, const jbeam_value *drive_modes,
                                          jbeam_controller controller);
// The row of a controller that helps a standing start, or NULL.
const jbeam_value *rs_jbeam_launch_control(jbeam *j, jbeam_table controllers);
void rs_jbeam_note_controllers(jbeam *j, jbeam_table controllers);

// ---- drivetrain_devices.c and drivetrain_shafts.c: both add shafts, and mark the driven wheels.

jbeam_power_unit rs_jbeam_build_devices(jbeam *j, jbeam_table rows, const jbeam_value *controller);
void rs_jbeam_build_old_axles(jbeam *j);

// ---- drivetrain_engine.c

void rs_jbeam_build_engine(jbeam *j, const jbeam_power_unit *unit);

// Pairs of an rpm and a torque.
rigsim_list rs_jbeam_motor_curve(jbeam *j, const jbeam_value *motor);
rigsim_list rs_jbeam_regeneration_curve(jbeam *j, const jbeam_power_unit *unit, const jbeam_value *motor);

// ---- drivetrain_breakdowns.c: what a breakTriggerBeam puts out of action.

void rs_jbeam_tie_shaft(jbeam *j, const jbeam_value *settings, uint32_t shaft);
// With the tanks or batteries that it draws on.
void rs_jbeam_tie_engine(jbeam *j, const jbeam_power_unit *unit);

// ---- drivetrain_boost.c

void rs_jbeam_build_boost(jbeam *j, const jbeam_power_unit *unit, float top_rpm);
// Arms the turbo, if there is one with a spindle.
void rs_jbeam_fit_anti_lag(jbeam *j, const jbeam_power_unit *unit, jbeam_table controllers);

// ---- drivetrain_gearbox.c

// Fills in the clutch, gears and shift points of an engine whose curve and speeds are set, and whose boost
// is in the description.
void rs_jbeam_fit_gearbox(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine);

// ---- drivetrain_aids.c

void rs_jbeam_build_aids(jbeam *j, jbeam_table controllers);

#endif
