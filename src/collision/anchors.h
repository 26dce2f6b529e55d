// Holds a parked actor in place on colliders.
//
// A loaded node hops on the ground and slips a little at each hop, so the contact law alone lets a braked
// vehicle creep. While an actor is all but still, each touching node remembers where it came down, and
// friction sees its distance from there as slip.
//
// Without a steady push the anchors wait a while, so feet and tyres scrub as their vehicles were built to.
// There are none under more shear than sliding friction could stop, so they do not move the point of letting
// go.
#ifndef RS_COLLISION_ANCHORS_H
#define RS_COLLISION_ANCHORS_H

#include "collision/contacts.h"

#define RS_ANCHOR_RATE 100.0f  // 1/s: the slip that each metre from an anchor counts as
#define RS_ANCHOR_REACH 0.005f // m: a node that slides farther drags its anchor along
#define RS_PARKED_SPEED 0.15f  // m/s, of an actor over a surface

static inline bool rs_is_parked_on(const rs_collision *state, rs_vec surface_velocity) {
    rs_vec drift = rs_sub(state->mean_velocity, surface_velocity);
    return rs_dot(drift, drift) < RS_PARKED_SPEED * RS_PARKED_SPEED;
}

uint32_t rs_anchor_capacity(const rigsim_rig *rig);

// Before a batch is solved: adds the anchors' pull to its surface velocities.
void rs_anchor_contacts(rs_actor *actor, rs_contacts *batch);

// After it is solved: notes how hard its parked contacts were sheared.
void rs_note_shear(rs_actor *actor, const rs_contacts *batch);

// At each step: moves the anchors along with their surfaces.
void rs_carry_anchors(rs_collision *state);

// At each tick: measures the actor's speed, and shear, and drops the anchors that have gone unused.
void rs_tick_anchors(rs_actor *actor);

void rs_rebase_anchors(rs_actor *actor, rs_vec shift);
void rs_transfer_anchors(rs_actor *actor, rs_archive *archive);

#endif
