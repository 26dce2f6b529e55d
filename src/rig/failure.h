// Yielding and breaking, for whatever steps a beam.
#ifndef RS_RIG_FAILURE_H
#define RS_RIG_FAILURE_H

#include "rig/actor.h"

// Breaks a group's beams and detaches its wheels.
void rs_group_set_off(rs_actor *actor, const rigsim_break_group *group);

// Notes that a beam's own load has passed its strength.
static inline void rs_beam_mark_failed(rs_actor *actor, uint32_t beam) {
    actor->beams.failures += !(actor->beams.flags[beam] & RS_BEAM_FAILED);
    actor->beams.flags[beam] |= RS_BEAM_FAILED;
}

// Given its spring's tension (N) and how steeply that rises (N/m), moves a beam's rest length until the
// tension is down to the yield force or the length is at its limit. Returns the tension given up.
static inline float rs_beam_give(rs_actor *actor, uint32_t beam, float tension, float stiffness) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    float excess = fabsf(tension) - row->yield_force;
    if (!(row->flags & RIGSIM_BEAM_YIELDS && excess > 0 && stiffness > 0))
        return 0;
    // An actuator may have taken it past a limit, and yielding does not bring it back.
    float *rest_length = &RS_BEAM_VALUE(actor, beam, rest_length), before = *rest_length;
    float shortest = rs_min(row->min_set * row->rest_length, before);
    float longest = rs_max(rs_min(row->max_set * row->rest_length, RIGSIM_UNLIMITED), before);
    *rest_length = rs_clamp(before + copysignf(excess, tension) / stiffness, shortest, longest);
    if (*rest_length != before)
        actor->beams.flags[beam] |= RS_BEAM_BENT;
    return (*rest_length - before) * stiffness;
}

#endif
