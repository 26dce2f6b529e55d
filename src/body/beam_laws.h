// How beams choose their spring and damping, eight at a time. For beams_kernel.c.
#ifndef RS_BODY_BEAM_LAWS_H
#define RS_BODY_BEAM_LAWS_H

#include "actor/actor.h"
#include "base/simd/wide.h"

typedef struct beam_motion {
    wide rest_length; // m
    wide extension;   // m
    wide rate;        // m/s, positive when lengthening
} beam_motion;

typedef struct beam_rates {
    wide spring, damping;
} beam_rates;

RS_INLINE beam_rates select_rates(wide_mask mask, beam_rates if_true, beam_rates if_false) {
    return (beam_rates){w_select(mask, if_true.spring, if_false.spring),
                        w_select(mask, if_true.damping, if_false.damping)};
}

// Metres past the nearer bound; 0 between them.
RS_INLINE wide overshoot(const rs_blend_block *blend, beam_motion motion) {
    wide past_long = w_sub(motion.extension, w_mul(w_load(&blend->long_bound), motion.rest_length));
    wide past_short =
        w_negate(w_add_product(motion.extension, w_load(&blend->short_bound), motion.rest_length));
    return w_max(w_max(past_long, past_short), w_all(0));
}

RS_INLINE beam_rates blended_rates(const rs_blend_block *blend, beam_motion motion, beam_rates own) {
    wide weight = w_min(w_mul(overshoot(blend, motion), w_load(&blend->gain)), w_load(&blend->cap));
    return (beam_rates){w_mix(own.spring, w_load(&blend->stop_spring), weight),
                        w_mix(own.damping, w_load(&blend->stop_damping), weight)};
}

#define STROKE(shock, rebounding, field)                                                                     \
    w_select((rebounding), w_load(&(shock)->rebound.field), w_load(&(shock)->compression.field))

// The square of the share of a travel that has been used, up to 1; 1 if there is no travel.
RS_INLINE wide progress(wide used, wide travel) {
    wide share = w_div(used, travel);
    return w_min(w_mul(share, share), w_all(1));
}

RS_INLINE beam_rates progressive_rates(const rs_blend_block *blend, const rs_shock_block *shock,
                                       beam_motion motion, beam_rates own, wide_mask rebounding) {
    const wide one = w_all(1);
    // A cushion takes the last fifth of the travel, and stiffens even a shock without rates of its own.
    const wide cushion_start = w_all(0.8f), cushions_in_travel = w_all(5), cushion_base = w_all(100);
    wide long_travel = w_mul(w_load(&blend->long_bound), motion.rest_length);
    wide short_travel = w_mul(w_load(&blend->short_bound), motion.rest_length);
    wide used = progress(motion.extension, w_select(rebounding, long_travel, short_travel));
    beam_rates rates = {
        w_mul(own.spring, w_add_product(one, STROKE(shock, rebounding, spring_progression), used)),
        w_mul(own.damping, w_add_product(one, STROKE(shock, rebounding, damping_progression), used))};
    beam_rates stop = {w_load(&blend->stop_spring), w_load(&blend->stop_damping)};
    wide_mask at_stop = w_greater(overshoot(blend, motion), w_all(0));

    // Both cushions stiffen by the rebound's progression, and let go at once when the shock turns back.
    wide into_long = w_sub(motion.extension, w_mul(cushion_start, long_travel));
    wide into_short = w_add_product(motion.extension, cushion_start, short_travel);
    wide_mask near_long = w_greater(into_long, w_all(0)), near_short = w_less(into_short, w_all(0));
    wide depth = progress(w_mul(cushions_in_travel, w_select(near_long, into_long, into_short)),
                          w_select(near_long, long_travel, short_travel));
    beam_rates cushioned = {w_add_product(rates.spring, w_add(rates.spring, cushion_base),
                                          w_mul(w_load(&shock->rebound.spring_progression), depth)),
                            w_add_product(rates.damping, w_add(rates.damping, cushion_base),
                                          w_mul(w_load(&shock->rebound.damping_progression), depth))};
    wide_mask pressing = w_either(w_both(near_long, rebounding), w_and_not(near_short, rebounding));
    beam_rates soft =
        select_rates(w_either(near_long, near_short), select_rates(pressing, cushioned, own), rates);
    beam_rates soft_stop = {w_max(soft.spring, stop.spring), w_max(soft.damping, stop.damping)};

    wide_mask is_soft = w_at_least(w_load(&shock->law), w_all(RIGSIM_SHOCK_CUSHIONED));
    return select_rates(is_soft, select_rates(at_stop, soft_stop, soft), select_rates(at_stop, stop, rates));
}

RS_INLINE beam_rates two_speed_rates(const rs_blend_block *blend, const rs_shock_block *shock,
                                     beam_motion motion, beam_rates own, wide_mask rebounding,
                                     beam_rates compression) {
    const wide slowest = w_all(0.15f), fastest = w_all(20); // m/s
    wide speed = w_clamp(w_abs(motion.rate), slowest, fastest);
    wide split = STROKE(shock, rebounding, split_speed);
    wide slow = w_mul(STROKE(shock, rebounding, slow_factor), w_min(speed, split));
    wide fast = w_mul(STROKE(shock, rebounding, fast_factor), w_max(w_sub(speed, split), w_all(0)));
    beam_rates within = {own.spring, w_mul(own.damping, w_div(w_add(slow, fast), speed))};
    return select_rates(w_greater(overshoot(blend, motion), w_all(0)),
                        blended_rates(blend, motion, compression), within);
}

RS_INLINE beam_rates shock_rates(const rs_blend_block *blend, const rs_shock_block *shock, beam_motion motion,
                                 beam_rates scale) {
    wide_mask rebounding = w_greater(motion.rate, w_all(0));
    wide_mask two_speed = w_at_least(w_load(&shock->law), w_all(RIGSIM_SHOCK_TWO_SPEED));
    beam_rates own = {w_mul(scale.spring, STROKE(shock, rebounding, spring)),
                      w_mul(scale.damping, STROKE(shock, rebounding, damping))};
    beam_rates rates = progressive_rates(blend, shock, motion, own, rebounding);
    if (!w_bits(two_speed))
        return rates;
    beam_rates compression = {w_mul(scale.spring, w_load(&shock->compression.spring)),
                              w_mul(scale.damping, w_load(&shock->compression.damping))};
    return select_rates(two_speed, two_speed_rates(blend, shock, motion, own, rebounding, compression),
                        rates);
}

#endif
