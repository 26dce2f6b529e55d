// The stages of actuators (for an actor with machinery) and couplings (for one with links).
#ifndef RS_MACHINERY_MACHINERY_H
#define RS_MACHINERY_MACHINERY_H

#include "actor/actor.h"

extern const rs_family rs_machinery_family, rs_servos_family, rs_thrusters_family;

// Once a tick for the whole world, before islands are formed: carries out requests to lock and unlock,
// forwards commands and brakes, and keeps each actor's link group.
void rs_links_tick(rs_scene *scene);

void rs_machinery_tick(rs_actor *actor);

// First in the step, for all of an island: hooks reel in, and locked ropes hand their force over.
void rs_links_reel(rs_actor *actor);

// After the wheels: moves the control states, and drives rest lengths and rotators.
void rs_machinery_step(rs_actor *actor);

// After the beams: triggers, and what force feedback sums.
void rs_machinery_sense(rs_actor *actor);

// When all of an island have had their own stages: slide nodes, hooks and ties pull.
void rs_links_pull(rs_actor *actor);

// m that servos have added to a beam's rest length.
float rs_servo_stroke(const rs_actor *actor, uint32_t beam);

// For an actor with thrusters. Their step follows the beams.
void rs_thrusters_tick(rs_actor *actor);
void rs_thrusters_step(rs_actor *actor);

#endif
