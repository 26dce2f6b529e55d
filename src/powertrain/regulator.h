// The one regulator of wastegates, speed limiters and the driver's aids.
#ifndef RS_POWERTRAIN_REGULATOR_H
#define RS_POWERTRAIN_REGULATOR_H

#include "base/maths.h"

#include <rigsim/powertrain.h>

typedef struct rs_regulator_model {
    rigsim_gains gains;
    float period;              // s between calls
    float lag;                 // s over which the error's rate is taken; at least the period
    float least_error;         // a lesser one only unwinds the integral
    float least_sum, most_sum; // of the integral
} rs_regulator_model;

typedef struct rs_regulator {
    float sum, lagging_error;
} rs_regulator;

static inline float rs_regulate(rs_regulator *state, const rs_regulator_model *model, float error) {
    state->sum = rs_snap(rs_clamp(state->sum + error * model->period, model->least_sum, model->most_sum));
    error = rs_clamp(error, model->least_error, RS_ABSURD);
    float rate = (error - state->lagging_error) / model->lag;
    state->lagging_error = rs_snap(state->lagging_error + rate * model->period);
    return model->gains.proportional * error + model->gains.integral * state->sum +
           model->gains.derivative * rate;
}

// From 0 to 1.
static inline float rs_regulate_share(rs_regulator *state, const rs_regulator_model *model, float error) {
    return rs_clamp(rs_regulate(state, model, error), 0, 1);
}

#endif
