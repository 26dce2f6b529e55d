#include "hover/hover.h"

const rs_family rs_hover_family = {.keys = NULL};

void rs_hover_tick(rs_actor *actor) {
    (void)actor;
}

void rs_hover_step(rs_actor *actor) {
    (void)actor;
}
