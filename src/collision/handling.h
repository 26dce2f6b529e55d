// Slip, tyre forces and suspension travel, as vehicle engineers measure them.
#ifndef RS_COLLISION_HANDLING_H
#define RS_COLLISION_HANDLING_H

#include "collision/state.h"

// At the end of a tick: turns each wheel's sum of friction into its means along and across it.
void rs_resolve_friction(rs_actor *actor);

double rs_handling_signal(const rs_actor *actor, uint32_t key, uint32_t wheel);
void rs_transfer_handling(rs_actor *actor, rs_archive *archive);

#endif
