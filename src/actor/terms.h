// Terms, which turn an actor's signals into the input of an animator or of a prop's animation.
#ifndef RS_ACTOR_TERMS_H
#define RS_ACTOR_TERMS_H

#include "actor/actor.h"

#include <rigsim/machinery.h>

typedef struct rs_term {
    float last; // x at the tick before
    float kick; // s left of a kick, with its sign
    // Worked out afresh at each tick, before anything reads them.
    float value;
    bool applies, clears;
} rs_term;

// Takes one tick's reading. It is `primed` if it has an earlier one to compare with.
void rs_term_read(rs_term *term, const rigsim_term *row, const rs_actor *actor, bool primed);

// The sum once a term that applies is in it.
float rs_term_add(float sum, const rs_term *term, const rigsim_term *row);

#endif
