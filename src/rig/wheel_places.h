// Where a vehicle's wheels are, for whatever steers it or keeps it steady.
#ifndef RS_RIG_WHEEL_PLACES_H
#define RS_RIG_WHEEL_PLACES_H

#include "rig/rig.h"

typedef struct rs_wheel_place {
    int8_t side, end; // 1 on the right and in front, -1 on the left and behind, or 0
    int8_t axle_sign; // 1 if its axle points right
    bool is_on_road;
} rs_wheel_place;

// Sets rig->wheel_places and rig->tipping_ratio. Part of compiling.
void rs_rig_place_wheels(rigsim_rig *rig);

#endif
