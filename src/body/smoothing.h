// The low-pass on the rate that beams damp, for kernels.
#ifndef RS_BODY_SMOOTHING_H
#define RS_BODY_SMOOTHING_H

#include "actor/actor.h"
#include "base/simd/wide.h"

// Steps a block's filters, if it has any, and returns the rates that its dampers feel. Only for a rig with
// smoothed blocks.
RS_INLINE wide rs_felt_rate(rs_actor *actor, uint32_t block, wide rate) {
    const rs_layout *layout = &actor->rig->layout;
    uint32_t place = layout->smoothing_of_block[block];
    if (place == RIGSIM_NONE)
        return rate;
    rs_floats *kept = &actor->beams.felt_rates[place];
    wide felt = w_mix(rate, w_load(kept), w_load(&layout->retentions[place]));
    w_store(kept, w_snap(felt));
    return felt;
}

#endif
