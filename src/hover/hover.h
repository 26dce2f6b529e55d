// The stages of hover, for an actor that has that state.
#ifndef RS_HOVER_HOVER_H
#define RS_HOVER_HOVER_H

#include "actor/actor.h"

extern const rs_family rs_hover_family;

void rs_hover_tick(rs_actor *actor);

// After machinery, and before the beams.
void rs_hover_step(rs_actor *actor);

#endif
