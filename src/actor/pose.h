// An actor seen as one rigid body.
#ifndef RS_ACTOR_POSE_H
#define RS_ACTOR_POSE_H

#include "actor/actor.h"

// The rigid motion that best fits an actor.
typedef struct rs_pose {
    rs_basis rotation; // from the description's axes
    rs_vec origin;     // where the description's origin has gone, about the actor's
    rs_vec angular_velocity;
} rs_pose;

rs_pose rs_actor_pose(const rs_actor *actor);
// The same of what its suspension carries.
rs_pose rs_sprung_pose(const rs_actor *actor);
void rs_centre_of_mass(const rs_actor *actor, rs_vec *position, rs_vec *velocity);

#endif
