#include "aero/aero.h"

const rs_family rs_aero_family = {.keys = NULL};

void rs_aero_tick(rs_actor *actor) {
    (void)actor;
}

void rs_aero_step(rs_actor *actor) {
    (void)actor;
}
