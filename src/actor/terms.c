// Reads a term's signal, and shapes it by the term's response.
#include "actor/terms.h"

#include "base/curve.h"

#include <rigsim/aero.h>

static float kick(rs_term *term, float change, float hold) {
    term->kick = change != 0 ? copysignf(hold, change) : rs_towards(term->kick, 0, RS_TICK_SECONDS);
    return fabsf(term->kick) > RS_TICK_SECONDS / 2 ? copysignf(1, term->kick) : 0;
}

static float respond(rs_term *term, const rigsim_term *row, const rigsim_desc *desc, float x) {
    switch (row->response) {
    case RIGSIM_RESPONSE_CURVE:
        return row->curve.count < 2 ? 0
                                    : rs_polyline(rs_desc_numbers(desc, row->curve), row->curve.count / 2, x);
    case RIGSIM_RESPONSE_FRACTION:
        return fmodf(x, 1);
    case RIGSIM_RESPONSE_KICK:
        return kick(term, x - term->last, row->hold);
    default:
        return x;
    }
}

static bool is_too_slow(const rs_actor *actor, const rigsim_term *row) {
    double airspeed;
    return row->min_airspeed > 0 && rs_actor_signal(actor, RIGSIM_SIGNAL_INDICATED_AIRSPEED, 0, &airspeed) &&
           airspeed < (double)row->min_airspeed;
}

void rs_term_read(rs_term *term, const rigsim_term *row, const rs_actor *actor, bool primed) {
    double signal;
    term->applies = rs_actor_signal(actor, row->key, row->index, &signal);
    if (!term->applies)
        return;
    float reading = rs_bounded((float)signal), x = rs_bounded(row->offset + row->scale * reading);
    if (!primed)
        term->last = x;
    term->applies = reading >= row->min_reading && reading <= row->max_reading;
    term->clears = row->response == RIGSIM_RESPONSE_RISING && x < term->last;
    term->value = rs_bounded(row->gain * respond(term, row, actor->rig->desc, x));
    if (is_too_slow(actor, row))
        term->value = 0;
    term->last = x;
}

float rs_term_add(float sum, const rs_term *term, const rigsim_term *row) {
    float before = row->flags & RIGSIM_TERM_REPLACES ? 0 : sum;
    return rs_clamp(term->clears ? 0 : term->value + before, row->min_sum, row->max_sum);
}
