// The stages of the powertrain, for an actor that has one.
#ifndef RS_POWERTRAIN_POWERTRAIN_H
#define RS_POWERTRAIN_POWERTRAIN_H

#include "actor/actor.h"

extern const rs_family rs_powertrain_family;

// Takes the driver's inputs, runs the assists and makes the gearbox's decision.
void rs_powertrain_tick(rs_actor *actor);

// Before the wheel stage: sets each wheel's torque from the differentials and the brakes.
void rs_powertrain_drive(rs_actor *actor);

// After the wheel stage and machinery: takes the measured speeds, and steps engine, clutch and gearbox.
void rs_powertrain_step(rs_actor *actor);

// The host has given the wheels new speeds: the gear and the engine's speed are made to suit them.
void rs_powertrain_respun(rs_actor *actor);

#endif
