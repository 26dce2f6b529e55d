// What a description's turbo and supercharger add to its engine, once they have settled at full throttle.
// Clutches and shift points are sized by it.
#ifndef RS_DESC_BOOST_H
#define RS_DESC_BOOST_H

#include "desc/desc.h"

#include <rigsim/powertrain.h>

// The shares of its exhaust_curve that a turbo gets without load, and gains with it.
#define RS_IDLE_EXHAUST 0.1f
#define RS_LOAD_EXHAUST 0.8f

// The factor on the engine's own torque.
float rs_steady_boost(const rigsim_desc *desc, float rpm);

#endif
