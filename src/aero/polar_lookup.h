// Angles of attack and their coefficients, eight at a time. For kernel files only.
#ifndef RS_AERO_POLAR_LOOKUP_H
#define RS_AERO_POLAR_LOOKUP_H

#include "aero/polar.h"
#include "base/simd/wide.h"

// Good to 2e-6 rad. It gives 0 for a zero vector.
RS_INLINE wide w_atan2(wide y, wide x) {
    wide up = w_abs(y), along = w_abs(x);
    wide ratio = w_div(w_min(up, along), w_max(w_max(up, along), w_all(RS_TINY)));
    // An odd polynomial for the first octant, in pairs of terms so that they need not wait for each other.
    wide square = w_mul(ratio, ratio), fourth = w_mul(square, square);
    wide low = w_add_product(w_all(0.99997726f), square, w_all(-0.33262347f));
    wide middle = w_add_product(w_all(0.19354346f), square, w_all(-0.11643287f));
    wide high = w_add_product(w_all(0.05265332f), square, w_all(-0.0117212f));
    wide angle = w_mul(ratio, w_add_product(low, fourth, w_add_product(middle, fourth, high)));
    angle = w_select(w_less(along, up), w_sub(w_all((float)(RS_PI / 2)), angle), angle);
    angle = w_select(w_less(x, w_all(0)), w_sub(w_all(RS_HALF_TURN), angle), angle);
    return w_select(w_less(y, w_all(0)), w_negate(angle), angle);
}

// Where eight angles fall among their polars' samples.
typedef struct polar_place {
    rs_floats share; // of the way to the next sample
    rs_picks picks;
} polar_place;

// `polars` picks each lane's first sample. Angles may be up to a turn and a half from 0.
RS_INLINE void polar_find(polar_place *place, const rs_picks *polars, wide angle) {
    wide degrees = w_mul(angle, w_all((float)(1 / RS_RADIANS_PER_DEGREE)));
    degrees = w_sub(degrees, w_keep(w_greater(degrees, w_all(180)), w_all(360)));
    degrees = w_add(degrees, w_keep(w_less(degrees, w_all(-180)), w_all(360)));
    wide fine = w_limit(degrees, w_all(RS_POLAR_FINE_DEGREES));
    wide position =
        w_add_product(w_add(degrees, w_all(RS_POLAR_MIDDLE)), fine, w_all(RS_POLAR_FINE_STEPS - 1));
    rs_floats positions;
    w_store(&positions, w_clamp(position, w_all(0), w_all(2 * RS_POLAR_MIDDLE)));
    rs_picks picks = *polars;
    rs_floats share;
#pragma GCC unroll 1 // left as a loop, the compiler makes it a few vector instructions
    for (int lane = 0; lane < RS_LANES; lane++) {
        int32_t sample = (int32_t)positions.lane[lane];
        share.lane[lane] = positions.lane[lane] - (float)sample;
        picks.offset[lane] += (uint32_t)sample * (uint32_t)sizeof(rs_quad);
    }
    place->share = share;
    place->picks = picks;
}

// x lift, y drag, z moment.
RS_INLINE wide3 polar_read(const rs_polar *polars, const polar_place *place) {
    wide3 before = w3_fetch(polars->samples, &place->picks);
    wide3 after = w3_fetch(polars->samples + 1, &place->picks);
    return w3_add_scaled(before, w3_sub(after, before), w_load(&place->share));
}

#endif
