// The stages of structure, for an actor that has that state.
#ifndef RS_STRUCTURE_STRUCTURE_H
#define RS_STRUCTURE_STRUCTURE_H

#include "rig/actor.h"

extern const rs_family rs_structure_family;

void rs_structure_tick(rs_actor *actor);

// After the beams, whose forces its latches cancel and whose breaks it follows up.
void rs_structure_step(rs_actor *actor);

#endif
