#include "machinery/machinery.h"

const rs_family rs_machinery_family = {.keys = NULL};

void rs_links_tick(rs_scene *scene) {
    (void)scene;
}

void rs_machinery_tick(rs_actor *actor) {
    (void)actor;
}

void rs_links_reel(rs_actor *actor) {
    (void)actor;
}

void rs_machinery_step(rs_actor *actor) {
    (void)actor;
}

void rs_machinery_sense(rs_actor *actor) {
    (void)actor;
}

void rs_links_pull(rs_actor *actor) {
    (void)actor;
}
