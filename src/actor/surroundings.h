// What any force may ask of its actor's surroundings. Contact and water answer, and only read the scene, so
// any island may ask.
#ifndef RS_ACTOR_SURROUNDINGS_H
#define RS_ACTOR_SURROUNDINGS_H

#include "actor/actor.h"

typedef struct rs_ground_hit {
    rs_point place;
    rs_vec normal;
    float distance; // m
} rs_ground_hit;

// The first collider along a ray, of those that the actor meets. False if there is none.
bool rs_probe_ground(const rs_actor *actor, rs_point start, rs_vec direction, float length,
                     rs_ground_hit *hit);

// The static friction of its tyres on what they stood on in the last tick, as a mean by load. In the air it
// is 1, before the grip scale.
float rs_tyre_friction(const rs_actor *actor);

typedef struct rs_water_hit {
    double height; // m: world y of the surface
    rs_vec flow;   // m/s
} rs_water_hit;

// The water above or below a place. False in a dry world.
bool rs_probe_water(const rs_actor *actor, rs_point place, rs_water_hit *hit);

#endif
