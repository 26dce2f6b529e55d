#include "structure/structure.h"

const rs_family rs_structure_family = {.keys = NULL};

void rs_structure_tick(rs_actor *actor) {
    (void)actor;
}

void rs_structure_step(rs_actor *actor) {
    (void)actor;
}
