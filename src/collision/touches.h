// Nodes against the triangles of rigs. The kernels find pairs that have come to touch; the triangle's actor
// remembers each, and pushes it apart at every step until it has parted.
#ifndef RS_COLLISION_TOUCHES_H
#define RS_COLLISION_TOUCHES_H

#include "collision/state.h"

// Of a triangle's size. Neighbours overlap by this, so that rounding leaves no crack between them.
#define RS_TRIANGLE_OVERLAP 1e-4f

// m^4: a triangle whose doubled area, squared, is less than this has no normal and meets nothing.
#define RS_LEAST_AREA_SQUARED 1e-12f

static inline bool rs_actors_linked(const rs_actor *a, const rs_actor *b) {
    return a->bus.link_group && a->bus.link_group == b->bus.link_group;
}

// Whether the triangles of `owner` meet any nodes of another actor.
static inline bool rs_triangles_meet(const rs_actor *owner, const rs_actor *other) {
    const rs_collision_model *nodes = other->rig->collision;
    return owner->rig->collision->triangle_count &&
           (rs_actors_linked(owner, other) ? nodes->meets_linked : nodes->meets_others) &&
           rs_filters_meet(rs_actor_filter(owner), rs_actor_filter(other));
}

RS_DECLARE_KERNEL(void, rs_find_own_touches, (rs_actor * actor));
// Both finds and presses, for each owner of triangles in turn.
RS_DECLARE_KERNEL(void, rs_touch_in_island, (const rs_island *island));

// A node of `other`, which may be the owner itself, is within range of a triangle or has just crossed it.
// Returns whether that is now remembered.
bool rs_note_touch(rs_actor *owner, rs_actor *other, uint32_t triangle, uint32_t quad);

// Push apart what the actor remembers, and forget what has parted.
void rs_press_own_touches(rs_actor *actor);
void rs_press_foreign_touches(rs_actor *owner, const rs_island *island);

// Forgets the touches by one other actor, or with 0 by all others.
void rs_forget_touches(rs_actor *owner, rigsim_actor other);

void rs_transfer_touches(rs_actor *actor, rs_archive *archive);

#endif
