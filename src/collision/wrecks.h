// Keeps actors from being held together by skins that have passed through each other.
//
// In a hard crash a few features cross, and would then hook. Forks, hooks and rails work by just such
// contacts, but are entered slowly. So two actors that have hit hard are entangled until they are clear of
// each other, and meanwhile no contact may hold them together. Two that were put into each other are parted.
#ifndef RS_COLLISION_WRECKS_H
#define RS_COLLISION_WRECKS_H

#include "collision/pairs.h"

void rs_entangle(rs_actor *a, rs_actor *b);
bool rs_are_entangled(const rs_actor *a, const rs_actor *b); // never while they are linked

// At the end of a tick, while no island is being stepped.
void rs_disentangle(rs_actor *actor);

void rs_note_parting(rs_actor *a, rs_actor *b);
bool rs_are_parting(const rs_actor *a, const rs_actor *b);

// What two actors meet of each other; RS_ROLES for nothing.
rs_role rs_role_between(const rs_actor *a, const rs_actor *b);

// At a tick: gives an actor that has just been unhitched time to get clear.
void rs_follow_hitch(rs_actor *actor);

// Before an island's pairs are listed.
void rs_part_overlaps(const rs_island *island);

void rs_transfer_company(rs_company *company, rs_archive *archive);

#endif
