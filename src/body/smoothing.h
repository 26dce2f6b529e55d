// The low-pass on the rate that beams damp, for kernels.
#ifndef RS_BODY_SMOOTHING_H
#define RS_BODY_SMOOTHING_H

#include "actor/actor.h"
#include "base/simd/wide.h"

// Copies of pointers, which the compiler can keep in registers. Only for a rig with smoothed blocks.
typedef struct rs_smoothing {
    const uint32_t *places; // from some block on
    const rs_floats *retentions;
    rs_floats *felt_rates;
} rs_smoothing;

RS_INLINE rs_smoothing rs_smoothing_from(const rs_actor *actor, size_t block) {
    const rs_layout *layout = &actor->rig->layout;
    return (rs_smoothing){layout->smoothing_of_block + block, layout->retentions, actor->beams.felt_rates};
}

// Steps a block's filters, if it has any, and returns the rates that its dampers feel.
RS_INLINE wide rs_felt_rate(rs_smoothing from, size_t block, wide rate) {
    uint32_t place = from.places[block];
    if (place == RIGSIM_NONE)
        return rate;
    wide felt = w_mix(rate, w_load(&from.felt_rates[place]), w_load(&from.retentions[place]));
    w_store(&from.felt_rates[place], w_snap(felt));
    return felt;
}

#endif
