#include "powertrain/powertrain.h"

const rs_family rs_powertrain_family = {.keys = NULL};

void rs_powertrain_tick(rs_actor *actor) {
    (void)actor;
}

void rs_powertrain_drive(rs_actor *actor) {
    (void)actor;
}

void rs_powertrain_step(rs_actor *actor) {
    (void)actor;
}
