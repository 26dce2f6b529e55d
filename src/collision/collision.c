#include "collision/collision.h"

const rs_family rs_collision_family = {.keys = NULL};

void rs_collision_begin(rs_scene *scene, uint32_t steps) {
    (void)scene;
    (void)steps;
}

void rs_collision_end(rs_scene *scene, uint32_t steps) {
    (void)scene;
    (void)steps;
}

bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b) {
    (void)a;
    (void)b;
    return true;
}

float rs_ground_clearance(const rs_actor *actor) {
    (void)actor;
    return 0;
}

void rs_collision_tick(rs_actor *actor) {
    (void)actor;
}

void rs_touch_colliders(rs_actor *actor) {
    (void)actor;
}

void rs_touch_self(rs_actor *actor) {
    (void)actor;
}

void rs_touch_actors(const rs_island *island) {
    (void)island;
}
