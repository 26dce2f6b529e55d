// Terms, which turn an actor's signals into the input of an animator or of a prop's animation.
#ifndef RS_RIG_TERMS_H
#define RS_RIG_TERMS_H

#include "base/curve.h"
#include "rig/actor.h"

#include <rigsim/aero.h>
#include <rigsim/machinery.h>

#define RS_TERM_LIMIT 1e15f // so that a description's absurd numbers cannot multiply up to infinity

typedef struct rs_term {
    float last; // x at the tick before
    float kick; // s left of a kick, with its sign
    // Worked out afresh at each tick, before anything reads them.
    float value;
    bool applies, clears;
} rs_term;

static inline float rs_term_bounded(float value) {
    return rs_limit(value, RS_TERM_LIMIT);
}

static inline float rs_term_kick(rs_term *term, float change, float hold) {
    term->kick = change != 0 ? copysignf(hold, change) : rs_towards(term->kick, 0, RS_TICK_SECONDS);
    return fabsf(term->kick) > RS_TICK_SECONDS / 2 ? copysignf(1, term->kick) : 0;
}

static inline float rs_term_response(rs_term *term, const rigsim_term *row, const rigsim_desc *desc,
                                     float x) {
    switch (row->response) {
    case RIGSIM_RESPONSE_CURVE:
        return row->curve.count < 2 ? 0
                                    : rs_polyline(rs_desc_numbers(desc, row->curve), row->curve.count / 2, x);
    case RIGSIM_RESPONSE_FRACTION:
        return fmodf(x, 1);
    case RIGSIM_RESPONSE_KICK:
        return rs_term_kick(term, x - term->last, row->hold);
    default:
        return x;
    }
}

static inline bool rs_term_is_too_slow(const rs_actor *actor, const rigsim_term *row) {
    double airspeed;
    return row->min_airspeed > 0 && rs_actor_signal(actor, RIGSIM_SIGNAL_INDICATED_AIRSPEED, 0, &airspeed) &&
           airspeed < (double)row->min_airspeed;
}

// Takes one tick's reading. It is `primed` if it has an earlier one to compare with.
static inline void rs_term_read(rs_term *term, const rigsim_term *row, const rs_actor *actor, bool primed) {
    double signal;
    term->applies = rs_actor_signal(actor, row->key, row->index, &signal);
    if (!term->applies)
        return;
    float reading = rs_term_bounded((float)signal), x = rs_term_bounded(row->offset + row->scale * reading);
    if (!primed)
        term->last = x;
    term->applies = reading >= row->min_reading && reading <= row->max_reading;
    term->clears = row->response == RIGSIM_RESPONSE_RISING && x < term->last;
    term->value = rs_term_bounded(row->gain * rs_term_response(term, row, actor->rig->desc, x));
    if (rs_term_is_too_slow(actor, row))
        term->value = 0;
    term->last = x;
}

// The sum once a term that applies is in it.
static inline float rs_term_add(float sum, const rs_term *term, const rigsim_term *row) {
    sum = term->clears ? 0 : term->value + (row->flags & RIGSIM_TERM_REPLACES ? 0 : sum);
    return rs_clamp(sum, row->min_sum, row->max_sum);
}

#endif
