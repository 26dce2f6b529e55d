// Keeps crashed actors from hooking together.
//
// Only nodes meet triangles, so in a crash edges pass through each other and nodes end up behind panels.
// Forks, hooks and rails work by just such contacts, but are entered slowly. So two actors that have hit hard
// are entangled until they are clear of each other, and meanwhile no contact may hold them together.
#ifndef RS_COLLISION_WRECKS_H
#define RS_COLLISION_WRECKS_H

#include "collision/state.h"

#define RS_CRASH_SPEED 4.0f // m/s

bool rs_are_entangled(const rs_actor *a, const rs_actor *b);
void rs_entangle(rs_actor *a, rs_actor *b);

// Whether a push on a node of `other` would draw that actor towards the owner of the triangle, by pulling on
// it. The walls round a load do the one but not the other.
bool rs_is_hook(const rs_actor *owner, const rs_actor *other, uint32_t quad, rs_vec push);

// At the end of a tick, while no island is being stepped.
void rs_disentangle(rs_actor *actor);

#endif
