// The stages of water, for an actor that has water state.
#ifndef RS_WATER_WATER_H
#define RS_WATER_WATER_H

#include "actor/actor.h"

extern const rs_family rs_water_family;

void rs_water_tick(rs_actor *actor);

// Just after the nodes have moved.
void rs_water_step(rs_actor *actor);

#endif
