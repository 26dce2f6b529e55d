// Colliders with mass, which contact moves within the step.
//
// Each belongs to one island for a tick, and only that island may read or write its motion, so the contact of
// immovable colliders passes them by. Between blows its pose is the closed form that every collider has, and
// a blow starts that again. So it costs nothing while no actor is near, and needs no state of its own.
#ifndef RS_COLLISION_RIGID_BODIES_H
#define RS_COLLISION_RIGID_BODIES_H

#include "collision/colliders.h"

bool rs_mass_is_valid(const rigsim_collider_options *options);

// Works out its mobilities from its options.
void rs_weigh_body(rs_collider *collider);

// ---- grouping: release all, claim for each actor that will be stepped, number the islands, and then deal

void rs_release_bodies(rs_colliders *colliders);

// Calls `join` with the actor's slot and that of each other which has claimed a body that this one may meet.
void rs_claim_bodies(const rs_actor *actor, void (*join)(void *context, uint32_t a, uint32_t b),
                     void *context);

void rs_deal_bodies(rs_scene *scene);

// ---- stepping

// The bodies of an island, in the order of their slots. NULL ends them.
static inline rs_collider *rs_first_body(const rs_island *island) {
    const rs_colliders *colliders = island->actors[0]->scene->colliders;
    const uint32_t *firsts = colliders->first_bodies.items;
    uint32_t slot = colliders->claimed_count ? firsts[island->actors[0]->island] : RIGSIM_NONE;
    return slot == RIGSIM_NONE ? NULL : rs_collider_at(colliders, slot);
}

static inline rs_collider *rs_next_body(const rs_colliders *colliders, const rs_collider *body) {
    return body->next_body == RIGSIM_NONE ? NULL : rs_collider_at(colliders, body->next_body);
}

// m/s and rad/s that it gains at a step.
void rs_strike_body(rs_collider *body, uint64_t step, rs_vec velocity, rs_vec angular_velocity);

// The skins and nodes of an island's actors against its bodies.
void rs_touch_bodies(const rs_island *island);

// After a run of steps, which ended at this one: tells the broad phase where they have gone.
void rs_index_bodies(rs_colliders *colliders, uint64_t step);

#endif
