// Actors that no force moves. Within a tick each node goes in a straight line, so contact sees true
// velocities, and turning costs one pass over the nodes a tick.
#ifndef RS_WORLD_KINEMATIC_H
#define RS_WORLD_KINEMATIC_H

#include "body/body.h"

// Gives its nodes the velocities that turn it by its spin in the rest of the tick.
void rs_turn_kinematic(rs_actor *actor);

// The same at a tick, where a puppet's updates take the place of its spin.
void rs_kinematic_tick(rs_actor *actor);

// Takes it through steps of one tick, from actor->step on.
void rs_step_kinematic(rs_actor *actor, uint32_t steps);

#endif
