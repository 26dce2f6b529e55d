// The rate limiters that hydros, commands, rotators, animators and lamps can have.
#ifndef RS_TRUCK_INERTIA_H
#define RS_TRUCK_INERTIA_H

#include "truck/fields.h"

// Reads two paces and two curve names. An absent pace is 0, and an absent curve is left as it is.
void rs_truck_read_inertia(truck_fields *in, uint32_t first, truck_inertia *inertia);

// The points of a curve; empty for curve 0.
rigsim_list rs_truck_inertia_curve(truck *t, uint32_t curve);

uint32_t rs_truck_inertia_row(truck_fields *in, truck_inertia inertia);

// The row for the line's own inertia, which starts at field `first`, or else for the default, or RIGSIM_NONE.
uint32_t rs_truck_line_inertia(truck_fields *in, uint32_t first);

#endif
