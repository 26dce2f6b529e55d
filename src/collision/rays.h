// Casting rays at colliders and at skins.
#ifndef RS_COLLISION_RAYS_H
#define RS_COLLISION_RAYS_H

#include "collision/state.h"

// The cast is in the world's axes, and is changed only by a hit.
bool rs_cast_collider(const rs_scene *scene, const rs_collider *collider, rs_cast *cast);

// The first that it hits of those that the filter meets, other than `ignored`; NULL if there is none.
const rs_collider *rs_cast_colliders(const rs_scene *scene, rs_filter filter, rigsim_collider ignored,
                                     rs_cast *cast);

// As casts of a sphere: at a collider other than a plane, in its own axes; and at a skin, about its actor's
// origin.
bool rs_sweep_at_solid(const rs_collider *collider, rs_width width, float radius, rs_cast *cast);
bool rs_sweep_at_skin(const rs_actor *actor, float radius, rs_cast *cast);

typedef struct rs_skin_cast {
    rs_vec direction; // of length 1
    float distance;   // m: the most to look at, and then where it hit
    rs_vec normal;    // facing the ray
    uint32_t face;    // of the skin
    float bias;       // m by which that face counts as farther than it is
} rs_skin_cast;

// From a place about the actor's origin.
RS_DECLARE_KERNEL(bool, rs_cast_skin, (const rs_actor *actor, rs_vec origin, rs_skin_cast *cast));

#endif
