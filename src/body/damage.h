// All yielding and breaking. The vector passes only find what is overloaded, and these settle it.
#ifndef RS_BODY_DAMAGE_H
#define RS_BODY_DAMAGE_H

#include "body/body.h"

typedef struct rs_overload {
    rs_floats elastic, stiffness; // N of tension in the spring alone, and N/m
    uint32_t lanes, burst;        // bits: which to look at, and which of them break whatever their force
} rs_overload;

// Yields or breaks members of one of the layout's blocks, and corrects their stress.
void rs_members_overload(rs_actor *actor, uint32_t block, const rs_overload *overload);

// Adds to the J that the actor has absorbed.
static inline void rs_absorb(rs_actor *actor, float energy) {
    actor->beams.absorbed += (double)rs_clamp(energy, 0, RS_ABSURD);
}

void rs_bar_break(rs_actor *actor, uint32_t bar);
void rs_latch_break(rs_actor *actor, uint32_t latch);

// Marks a face and its triangle as gone, and no more.
void rs_mark_torn(rs_actor *actor, uint32_t face);

#endif
