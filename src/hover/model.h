// A cushion's compiled form and its state. Rays are cast once a tick, and what they find is kept as planes,
// against which the forces are worked out at every step.
#ifndef RS_HOVER_MODEL_H
#define RS_HOVER_MODEL_H

#include "actor/actor.h"

#include <rigsim/hover.h>

enum {
    RS_STABILISERS = 2, // front, then rear
};

// The sum of each node's position times its weight is the body's axis that fits all nodes best, so a dent
// hardly turns the frame.
typedef struct rs_axis_weights {
    float forward, up;
} rs_axis_weights;

typedef struct rs_hover_model {
    rigsim_cushion cushion;
    rs_axis_weights *weights; // by node
} rs_hover_model;

// What a stabiliser found at the last tick.
typedef struct rs_footing {
    rs_point place;
    rs_vec normal;  // zero if it found nothing
    bool submerged; // it starts under water
} rs_footing;

typedef struct rs_hover {
    rs_footing footings[RS_STABILISERS];
    float immersion;   // the share of the craft's height that is under water
    rs_vec current;    // m/s, of that water
    float ride_height; // m; negative out of range
    float energy;
    float trail_rate;
    rs_point trail_place;
    bool jetting, floating, airborne, lift_dust;
} rs_hover;

// All of an actor's nodes, taken as one body.
typedef struct rs_hover_body {
    float mass;       // kg
    rs_vec centre;    // m
    rs_vec velocity;  // m/s
    rs_vec momentum;  // kg m^2/s, angular
    rs_basis inertia; // kg m^2
    rs_frame frame;   // square
} rs_hover_body;

// False if the nodes lie in one plane.
bool rs_weigh_axes(const rigsim_rig *rig, rs_axis_weights *weights);
rs_hover_body rs_measure_hover_body(const rs_actor *actor);

// Shares a force at the centre of mass, and a torque, among the nodes so that they strain no beam.
void rs_push_hover_body(rs_actor *actor, const rs_hover_body *body, rs_vec force, rs_vec torque);

rs_vec rs_stabiliser_start(const rigsim_cushion *cushion, const rs_hover_body *body, uint32_t stabiliser);

// Looks for ground and water. It only reads the scene.
void rs_hover_sense(rs_actor *actor);

// N forward and to the right that the controls ask for.
float rs_forward_thrust(const rs_actor *actor);
float rs_strafe_thrust(const rs_actor *actor);

#endif
