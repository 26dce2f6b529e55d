// The stages of contact.
#ifndef RS_COLLISION_COLLISION_H
#define RS_COLLISION_COLLISION_H

#include "actor/actor.h"

extern const rs_family rs_collision_family;

// For the whole world, before and after each run of steps. A run never crosses a tick, and scene->step is
// the count at its start both times.
void rs_collision_begin(rs_scene *scene, uint32_t steps);
void rs_collision_end(rs_scene *scene, uint32_t steps);

// Whether two actors whose boxes come close during the tick must share an island.
bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b);

// How far an actor must rise for its nodes to be clear of the colliders; 0 if they are.
float rs_ground_clearance(const rs_actor *actor);

typedef struct rs_ground {
    float drop; // m down to it
    rs_vec normal;
} rs_ground;

// These two look at the colliders that an actor meets, or if that is NULL a new one. The first says how far
// a place must rise to be out of them; the second finds the first within `reach` metres below.
float rs_burial_of(const rs_scene *scene, const rs_actor *actor, rs_point place);
bool rs_ground_below(const rs_scene *scene, const rs_actor *actor, rs_point from, float reach,
                     rs_ground *ground);

// Discards what the host has not taken of each collider's impulse.
void rs_forget_impulses(rs_scene *scene);

void rs_collision_tick(rs_actor *actor);

// Just before the nodes move, when all other forces are in: nodes against colliders.
void rs_touch_colliders(rs_actor *actor);

// After the beams: an actor's nodes against its own triangles.
void rs_touch_self(rs_actor *actor);

// Last in the step, for an island of two or more: nodes against the triangles of other actors.
void rs_touch_actors(const rs_island *island);

#endif
