// The row that the tables of animator terms and of prop terms share.
#ifndef RS_DESC_TERM_SCHEMA_H
#define RS_DESC_TERM_SCHEMA_H

#include "desc/schema.h"

#include <rigsim/machinery.h>

#define ROW rigsim_term
static const ROW term = {.scale = 1,
                         .gain = 1,
                         .hold = 0.2f,
                         .min_reading = -RIGSIM_UNLIMITED,
                         .max_reading = RIGSIM_UNLIMITED,
                         .min_sum = -RIGSIM_UNLIMITED,
                         .max_sum = RIGSIM_UNLIMITED};
static const rs_field term_fields[] = {
    RS_WORD(key),         RS_WORD(index),        RS_CHOICE(response, RIGSIM_RESPONSE_KICK),
    RS_WORD(flags),       RS_REAL(scale),        RS_REAL(offset),
    RS_REAL(gain),        RS_NUMBER_LIST(curve), RS_NON_NEGATIVE(hold),
    RS_REAL(min_reading), RS_REAL(max_reading),  RS_REAL(min_airspeed),
    RS_REAL(min_sum),     RS_REAL(max_sum)};
#undef ROW

#endif
