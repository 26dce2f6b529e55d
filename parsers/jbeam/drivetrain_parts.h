// What the files that build the drivetrain share.
#ifndef RS_JBEAM_DRIVETRAIN_PARTS_H
#define RS_JBEAM_DRIVETRAIN_PARTS_H

#include "jbeam/jbeam.h"

#include <rigsim/powertrain.h>

#define JBEAM_MAX_RPM 1e6f
#define JBEAM_MAX_QUANTITY 1e9f // of a torque, ratio or time, so that products of them stay finite

// The settings of the devices that make up the description's one engine row. Any may be NULL.
typedef struct jbeam_power_unit {
    const jbeam_value *engine, *clutch, *converter, *gearbox;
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

// ---- drivetrain_devices.c: both add shafts, and mark the driven wheels.

jbeam_power_unit rs_jbeam_build_devices(jbeam *j, jbeam_table rows);
void rs_jbeam_build_old_axles(jbeam *j);

// ---- drivetrain_engine.c

void rs_jbeam_build_engine(jbeam *j, const jbeam_power_unit *unit);

// Pairs of an rpm and a torque.
rigsim_list rs_jbeam_motor_curve(jbeam *j, const jbeam_value *motor);

// ---- drivetrain_gearbox.c

// Fills in the clutch, gears and shift points of an engine whose curve and speeds are set, and whose turbo
// is in the description.
void rs_jbeam_fit_gearbox(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine);

#endif
