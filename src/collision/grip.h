// What a rig changes of the surfaces' friction: node by node, and surface by surface.
#ifndef RS_COLLISION_GRIP_H
#define RS_COLLISION_GRIP_H

#include "actor/actor.h"

#include <rigsim/collision.h>

enum {
    RS_STOCK_SURFACES = RIGSIM_SURFACE_SAND + 1,
};

// Factors on a surface's figures.
typedef struct rs_grip_factors {
    float static_friction, sliding_friction, viscous_friction, per_stribeck_speed;
} rs_grip_factors;

// How a node's friction depends on its slip, its load and its tyre's gas.
typedef struct rs_grip_curve {
    float sliding_grip, per_slide_speed, fade, least;
    float exponent;          // 0 for the surface's
    uint32_t pressure_group; // whose puncture brings in the next two, or RIGSIM_NONE
    float flat_grip, flat_sliding_grip;
} rs_grip_curve;

typedef struct rs_grip {
    rs_grip_curve *curves;                           // by quad
    rs_grip_factors surfaces[RS_STOCK_SURFACES + 1]; // the last serves all that a host adds
    bool has_exponents;
} rs_grip;

// NULL if the rig keeps to the usual law.
const rs_grip *rs_compile_grip(rigsim_rig *rig);

static inline rs_grip_factors rs_grip_factors_at(const rs_actor *actor, const rs_grip *grip, uint32_t quad,
                                                 uint32_t surface) {
    const rs_grip_curve *own = &grip->curves[quad];
    rs_grip_factors factors = grip->surfaces[surface < RS_STOCK_SURFACES ? surface : RS_STOCK_SURFACES];
    factors.sliding_friction *= own->sliding_grip;
    factors.per_stribeck_speed *= own->per_slide_speed;
    if (own->pressure_group != RIGSIM_NONE && actor->bus.punctured[own->pressure_group]) {
        factors.static_friction *= own->flat_grip;
        factors.sliding_friction *= own->flat_sliding_grip;
    }
    return factors;
}

#endif
