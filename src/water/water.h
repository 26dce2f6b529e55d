// The stages of water, for an actor that has water state.
#ifndef RS_WATER_WATER_H
#define RS_WATER_WATER_H

#include "actor/actor.h"

extern const rs_family rs_water_family;

void rs_water_tick(rs_actor *actor);

// Just after the nodes have moved.
void rs_water_step(rs_actor *actor);

// Buoyancy and drag. Drag must know where the other forces would take a node, so it follows them.
void rs_water_push(rs_actor *actor);

// Whether waves or the host's own surface have come up to it. They can move it at any time.
bool rs_water_may_stir(const rs_actor *actor);

#endif
