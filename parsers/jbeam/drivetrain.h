// The sections that drive and brake the wheels.
#ifndef RS_JBEAM_DRIVETRAIN_H
#define RS_JBEAM_DRIVETRAIN_H

#include "jbeam/jbeam.h"

// Runs once every node, beam and wheel is in the description. Each wheel then has its axle, ring, radius and
// reaction nodes, and RIGSIM_WHEEL_REVERSED where needed for positive torque to roll it forward, but is
// neither driven nor braked. Fuel has been added to the nodes' masses.
void rs_jbeam_build_drivetrain(jbeam *j);

#endif
