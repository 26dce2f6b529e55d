// Numbers typed with decimal commas or separators of thousands, which the game cuts into several fields.
#ifndef RS_TRUCK_COMMAS_H
#define RS_TRUCK_COMMAS_H

#include "truck/fields.h"

// Whether the file's nodes are written with decimal commas, which settles the lines that could be either.
bool rs_truck_uses_decimal_commas(truck *t, rs_slice text);

// In the first pass. Where only one reading makes sense this marks the line and joins its fields; where two
// do, it warns.
void rs_truck_settle_commas(truck_fields *in);

// Makes one field of the pieces of each number, in a line that is marked.
void rs_truck_join_numbers(truck_fields *in);

#endif
