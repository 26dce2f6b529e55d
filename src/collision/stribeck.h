// For kernels: how friction depends on slip, against colliders and skins alike.
#ifndef RS_COLLISION_STRIBECK_H
#define RS_COLLISION_STRIBECK_H

#include "base/simd/wide.h"
#include "collision/contacts.h"

#define MOST_VISCOUS_FRICTION 5.0f

// A sticking node's slip is braked by at least this line, up to its end, in shares of the static friction.
// Vehicles were tuned with it, and without it they drift sideways at low speed.
#define LEAST_GRIP 0.042f
#define GRIP_SLOPE 0.72f
#define GRIP_LINE_END 0.5f

// e^x as (e^(x / 2^halvings))^(2^halvings), for x no farther from 0 than 2^halvings.
RS_INLINE wide w_exp(wide x, int halvings) {
    wide t = w_mul(x, w_all(1.0f / (float)(1 << halvings)));
    wide tail = w_add_product(w_all(0.5f), t, w_add_product(w_all(1.0f / 6), t, w_all(1.0f / 24)));
    wide power = w_add_product(w_add(w_all(1), t), w_mul(t, t), tail);
    for (int i = 0; i < halvings; i++)
        power = w_mul(power, power);
    return power;
}

// To about a part in ten thousand, and limited to e^-30 up to e^30. The base is above 0.
RS_INLINE wide w_pow(wide base, wide exponent) {
    for (int i = 0; i < 6; i++)
        base = w_sqrt(base);
    wide z = w_div(w_sub(base, w_all(1)), w_add(base, w_all(1))), square = w_mul(z, z);
    wide series = w_add_product(w_all(1.0f / 5), square, w_all(1.0f / 7));
    series = w_add_product(w_all(1), square, w_add_product(w_all(1.0f / 3), square, series));
    wide logarithm = w_mul(w_mul(z, w_all(128)), series);
    return w_exp(w_clamp(w_mul(exponent, logarithm), w_all(-30), w_all(30)), 7);
}

// A surface's friction, as the nodes' own curves leave it.
typedef struct stribeck {
    wide holding, kinetic, viscous, per_speed, exponent;
    bool has_odd_exponent; // some lane's may not be 2
} stribeck;

RS_INLINE stribeck curve_of(const rs_surface_lanes *surface) {
    return (stribeck){w_load(&surface->static_friction),   w_load(&surface->sliding_friction),
                      w_load(&surface->viscous_friction),  w_load(&surface->per_stribeck_speed),
                      w_load(&surface->stribeck_exponent), surface->has_odd_exponent};
}

// Of the slip, on the Stribeck curve: friction has faded by e to the minus this.
RS_INLINE wide fading(stribeck curve, wide slip) {
    wide ratio = w_mul(slip, curve.per_speed), square = w_mul(ratio, ratio);
    if (!RS_RARELY(curve.has_odd_exponent))
        return square;
    wide_mask is_odd = w_greater(w_abs(w_sub(curve.exponent, w_all(2))), w_all(0));
    return w_select(is_odd, w_pow(ratio, curve.exponent), square);
}

RS_INLINE wide decay_of(wide exponent) {
    return w_exp(w_negate(w_min(exponent, w_all(16))), 4);
}

RS_INLINE wide sliding_coefficient(stribeck curve, wide slip, wide decay) {
    wide viscous = w_min(w_mul(curve.viscous, slip), w_all(MOST_VISCOUS_FRICTION));
    return w_add_product(w_add(curve.kinetic, viscous), w_sub(curve.holding, curve.kinetic), decay);
}

// Of the static friction, given the slip as a share of the adhesion speed, and the decay of that.
RS_INLINE wide sticking_share(wide share, wide decay) {
    wide line = w_min(w_add_product(w_all(LEAST_GRIP), share, w_all(GRIP_SLOPE)), w_all(GRIP_LINE_END));
    return w_max(w_sub(w_all(1), decay), line);
}

#endif
