// The few solids that are near an actor, so that its nodes need not search a whole map's. It is a cache, and
// never changes a result.
#ifndef RS_COLLISION_SHORTLIST_H
#define RS_COLLISION_SHORTLIST_H

#include "collision/colliders.h"

enum {
    RS_SHORTLIST_SIZE = RS_LANES * RS_LANES,
};

// Within `radius` of `anchor` there is no solid but this one. A node that bears on it asks at every step.
typedef struct rs_lone_solid {
    rs_vec anchor; // about the shortlist's centre
    float radius;  // m, before the shortlist's `spent` comes off
    uint32_t slot;
} rs_lone_solid;

typedef struct rs_shortlist {
    rs_point centre;
    float radius; // m within which it has every solid that the actor can meet
    float spent;  // m that solids may have moved since it was made
    rs_tree tree; // with room for RS_SHORTLIST_SIZE
    uint32_t slots[RS_SHORTLIST_SIZE];
    rs_lone_solid *lone; // by row * 8 + lane
} rs_shortlist;

// Takes off how far solids may have moved in a step, and makes the list anew if they or the actor have gone
// far.
void rs_keep_shortlist(rs_actor *actor, float moved);

#endif
