// The parts of the walk over the body's state.
#ifndef RS_BODY_TRANSFER_H
#define RS_BODY_TRANSFER_H

#include "body/body.h"

void rs_beams_transfer(rs_actor *actor, rs_archive *archive);

// Fits what a rig has gained or changed since a save into the shape that was restored.
void rs_body_refit(rs_actor *actor, rs_archive *archive);

// N in a beam's spring at this length; 0 for one that the beam pass leaves alone.
float rs_beam_tension(const rs_actor *actor, uint32_t index, float length);

// A beam whose node is not where it was would yield or break at once. It takes the length that gives it the
// stress that it had.
void rs_relieve_beam(rs_actor *actor, uint32_t index);

// Takes a beam's force away and counts it as broken, with no event and no consequence.
static inline void rs_restore_broken(rs_actor *actor, uint32_t beam) {
    RS_BEAM_VALUE(actor, beam, spring) = RS_BEAM_VALUE(actor, beam, damping) = 0;
    RS_BEAM_VALUE(actor, beam, gate) = INFINITY;
    actor->beams.flags[beam] |= RS_BEAM_BROKEN;
    actor->beams.broken_count++;
}

#endif
