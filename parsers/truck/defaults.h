// The sticky directives, which hold from their line to the end of the file.
#ifndef RS_TRUCK_DEFAULTS_H
#define RS_TRUCK_DEFAULTS_H

#include "truck/fields.h"

#define TRUCK_NODE_OPTIONS "lchbmfpxy"
#define TRUCK_IDLE_NODE_OPTIONS "neL"

truck_defaults rs_truck_built_in_defaults(truck *t);

// Applies a line if it is a sticky directive, and says whether it was.
bool rs_truck_apply_directive(truck_fields *in, truck_defaults *defaults);

#endif
