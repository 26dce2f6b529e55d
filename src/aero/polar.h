// An airfoil's coefficients against its angle of attack, sampled so that a kernel finds them without a
// search: every tenth of a degree where wings fly and stall, and every degree elsewhere.
#ifndef RS_AERO_POLAR_H
#define RS_AERO_POLAR_H

#include "rig/rig.h"

#include <rigsim/aero.h>

enum {
    RS_POLAR_FINE_DEGREES = 20,                                                // either side of 0
    RS_POLAR_FINE_STEPS = 10,                                                  // to a degree
    RS_POLAR_MIDDLE = 180 + RS_POLAR_FINE_DEGREES * (RS_POLAR_FINE_STEPS - 1), // the sample at 0
    RS_POLAR_SAMPLES = 2 * RS_POLAR_MIDDLE + 2, // the last repeats, so that each has a next
};

typedef struct rs_polar {
    rs_quad samples[RS_POLAR_SAMPLES]; // x lift, y drag, z moment
    float low_stall, high_stall;       // rad
} rs_polar;

// One for each airfoil of the description, from the rig's pool.
const rs_polar *rs_polars_compile(rigsim_rig *rig, rs_log *log);

// x lift, y drag and z moment of a built-in shape, within 180 degrees of 0.
rs_vec rs_stock_airfoil(uint32_t shape, float degrees);

#endif
