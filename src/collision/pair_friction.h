// For kernels: the friction of pairs.
//
// Its coefficients are found for eight pairs at once, from their slip before any of them is pressed. What is
// left for each pair's turn is short, and never does more than stop the slip that it then has.
#ifndef RS_COLLISION_PAIR_FRICTION_H
#define RS_COLLISION_PAIR_FRICTION_H

#include "collision/stribeck.h"

// Pairs that come later leave a stuck one moving a little, and always the same way. If that is the way in
// which its friction pushes, it would winch a crane's boom out, or walk a stack of crates apart. So it then
// lets so many times that speed slip back in the next step. Two would just undo the drift.
static const float SLIP_BACK = 2.5f;

// Where two features touch.
typedef struct touch {
    rs_actor *actors[2]; // as in rs_contact
    uint32_t quads[2];   // the point of each that bears most
    uint32_t surface;
} touch;

// Start from all zero.
typedef struct grips {
    // Gathered: the surface's curve, as the node's own leaves it.
    rs_floats holding, kinetic, viscous, per_speed, exponent;
    rs_floats strength;       // multiplies them all
    rs_floats fade, least;    // as in rs_grip_curve
    rs_floats adhesion_speed; // m/s; 0 unless it grips gently
    bool has_odd_exponent;

    // Found, as shares of the push.
    rs_floats sliding, braking;
    rs_floats limit; // of the pull that it holds while it grips gently; below 0 if it does not
} grips;

// The parts of one vehicle, or of a coupled pair, are built to slide.
RS_INLINE bool are_sliding_parts(const touch *at) {
    const rs_actor *first = at->actors[0], *second = at->actors[1];
    return first == second || (second && rs_actors_linked(first, second));
}

RS_INLINE void gather_grip(grips *of, size_t lane, const touch *at, rs_vec normal) {
    const bool side = at->actors[1] != NULL;
    const rs_actor *actor = at->actors[side];
    const uint32_t quad = at->quads[side];
    const rs_collision_model *model = actor->rig->collision;
    const rs_surface_lanes *surface = &rs_surface_at(actor->scene->colliders, at->surface)->lanes;
    rs_grip_factors factors = {1, 1, 1, 1};
    rs_grip_curve own = {.least = 1};
    if (model->grip)
        factors = rs_grip_factors_at(actor, model->grip, quad, at->surface), own = model->grip->curves[quad];
    of->holding.lane[lane] = surface->static_friction.lane[0] * factors.static_friction;
    of->kinetic.lane[lane] = surface->sliding_friction.lane[0] * factors.sliding_friction;
    of->viscous.lane[lane] = surface->viscous_friction.lane[0] * factors.viscous_friction;
    of->per_speed.lane[lane] = surface->per_stribeck_speed.lane[0] * factors.per_stribeck_speed;
    of->exponent.lane[lane] = own.exponent > 0 ? own.exponent : surface->stribeck_exponent.lane[0];
    of->has_odd_exponent |= of->exponent.lane[lane] != 2;
    of->fade.lane[lane] = own.fade, of->least.lane[lane] = own.least;
    of->strength.lane[lane] = surface->strength.lane[0] * model->traits[quad].friction *
                              rs_control(actor, RIGSIM_CONTROL_GRIP_SCALE, 0) *
                              rs_tread_share(actor, quad, normal);

    // A load must not creep on a deck. But tyres and sliding parts are tuned to the ground's law, which
    // brakes a slow slip only gently.
    const bool is_tyre = model->traits[quad].part < actor->rig->wheel_count;
    const bool is_gentle = !model->is_firm && (are_sliding_parts(at) || is_tyre);
    of->adhesion_speed.lane[lane] = surface->adhesion_speed.lane[0] * (float)is_gentle;
}

RS_INLINE void find_grips(grips *of, wide3 velocity, wide3 normal) {
    const stribeck curve = {w_load(&of->holding),   w_load(&of->kinetic),  w_load(&of->viscous),
                            w_load(&of->per_speed), w_load(&of->exponent), of->has_odd_exponent};
    const wide slip = w3_length(w3_sub(velocity, w3_scale(normal, w3_dot(velocity, normal))));
    const wide strength = w_load(&of->strength), adhesion_speed = w_load(&of->adhesion_speed);
    w_store(&of->sliding, w_mul(strength, sliding_coefficient(curve, slip, decay_of(fading(curve, slip)))));

    const wide share = w_div(slip, w_max(adhesion_speed, slip)), limit = w_mul(strength, curve.holding);
    w_store(&of->braking, w_mul(limit, sticking_share(share, decay_of(share))));
    w_store(&of->limit, w_select(w_less(slip, adhesion_speed), limit, w_all(-RS_ABSURD)));
}

// What a pair does in one step.
typedef struct response {
    float reaction; // N
    float slip;     // m/s
    rs_vec shear;   // N of friction on the second feature
} response;

// To a push of some m/s along the normal. `sliding` is the velocity across that as it will be, and `present`
// is the velocity before this step's forces.
RS_INLINE response respond(const grips *of, size_t lane, rs_vec sliding, rs_vec present, float push,
                           float inertia) {
    const float slip = rs_length(sliding), per_slip = 1 / (slip + RS_TINY);
    const float reaction = push * inertia;
    const float load = push * rs_max(of->least.lane[lane], 1 - of->fade.lane[lane] * reaction);
    const float slipping = rs_dot(present, sliding) * per_slip, pull = slip - slipping;
    const float most = pull <= load * of->limit.lane[lane] ? rs_max(pull + load * of->braking.lane[lane], 0)
                                                           : load * of->sliding.lane[lane];
    const float stopped = rs_min(most, rs_max(slip + SLIP_BACK * rs_min(slipping, 0), 0));
    return (response){reaction, slip, rs_scale(sliding, -stopped * per_slip * inertia)};
}

#endif
