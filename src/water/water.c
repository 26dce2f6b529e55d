#include "water/water.h"

const rs_family rs_water_family = {.keys = NULL};

void rs_water_tick(rs_actor *actor) {
    (void)actor;
}

void rs_water_step(rs_actor *actor) {
    (void)actor;
}
