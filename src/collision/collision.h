// The stages of contact.
#ifndef RS_COLLISION_COLLISION_H
#define RS_COLLISION_COLLISION_H

#include "actor/actor.h"

extern const rs_family rs_collision_family;

// For the whole world, before and after each run of steps. A run never crosses a tick, and scene->step is
// the count at its start both times.
void rs_collision_begin(rs_scene *scene);
void rs_collision_end(rs_scene *scene, uint32_t steps);

// Whether two actors whose boxes come close during the tick must share an island.
bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b);

typedef struct rs_ground {
    float drop; // m down to it
    rs_vec normal;
} rs_ground;

// These three look at the colliders that an actor meets, or if that is NULL a new one. The first says how far
// a place must rise to be out of them; the second finds the first within `reach` metres below; the third says
// whether a line passes through a steep face.
float rs_burial_of(const rs_scene *scene, const rs_actor *actor, rs_point place);
bool rs_ground_below(const rs_scene *scene, const rs_actor *actor, rs_point from, float reach,
                     rs_ground *ground);
bool rs_crosses_wall(const rs_scene *scene, const rs_actor *actor, rs_point from, rs_point to);

// Whether an upright ridge, which is too thin for lines to find, stands within a box in some axes.
bool rs_holds_post(const rs_scene *scene, const rs_actor *actor, rs_point origin, const rs_basis *axes,
                   rs_box box);

// The edges of a rig's skin, each as two nodes.
uint32_t rs_skin_edge_count(const rigsim_rig *rig);
const uint32_t *rs_skin_edge_nodes(const rigsim_rig *rig, uint32_t edge);

// Discards what the host has not taken of each collider's impulse.
void rs_forget_impulses(rs_scene *scene);

void rs_collision_tick(rs_actor *actor);

// Before the last step of a tick: tells the driver's aids how the road moves, which may be another actor.
void rs_sense_road(rs_actor *actor);

// First in a step. If it says that lists of pairs are due, fit all the island's actors, and then list for
// all. Each of those two changes only its own actor.
bool rs_begin_listings(const rs_island *island);
void rs_fit_for_listing(rs_actor *actor);
void rs_list_foreign_pairs(rs_actor *owner, const rs_island *island);

// Then, when all other forces are in: the skins of an island's actors against each other. A face
// takes its turn before the ground does, since nothing may push a node through that.
void rs_touch_actors(const rs_island *island);

// Then, just before an actor's nodes move: its skin against itself and against colliders' ridges, and last
// its nodes against colliders.
void rs_touch_self(rs_actor *actor);
void rs_touch_ridges(rs_actor *actor);
void rs_touch_colliders(rs_actor *actor);

// The host has put an actor somewhere new, perhaps into another.
void rs_collision_placed(rs_actor *actor);

// Ends an actor's contact for this step.
void rs_collision_stepped(rs_actor *actor);

#endif
