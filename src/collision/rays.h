// Casting rays at colliders.
#ifndef RS_COLLISION_RAYS_H
#define RS_COLLISION_RAYS_H

#include "collision/colliders.h"
#include "collision/geometry.h"

// The cast is in the world's axes, and is changed only by a hit.
bool rs_cast_collider(const rs_scene *scene, const rs_collider *collider, rs_cast *cast);

// The first that it hits of those that the filter meets, other than `ignored`; NULL if there is none.
const rs_collider *rs_cast_colliders(const rs_scene *scene, rs_filter filter, rigsim_collider ignored,
                                     rs_cast *cast);

#endif
