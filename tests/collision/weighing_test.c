// What rests on a collider goes on pressing it while it sleeps.
#include "scenes.h"

// The moment is about the top of a scale that is 2 m high. Friction there may hold any thrust between two
// scales.
static double weigh(rigsim_world *world, rigsim_collider scale, double *moment) {
    double impulse[3], turn[3];
    CHECK_OK(rigsim_collider_take_impulse(world, scale, NULL, NULL));
    run_for(world, 0.5);
    CHECK_OK(rigsim_collider_take_impulse(world, scale, impulse, turn));
    *moment = -2 * (turn[2] + impulse[0]) / GRAVITY;
    return -2 * impulse[1] / GRAVITY;
}

// A block lies across two scales, with a load on its end.
static void sleepers_go_on_weighing(void) {
    static char saved[1 << 15];
    uint64_t size;
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider scales[] = {add_box(world, XYZ(-2.5, -1, 0), XYZ(1, 1, 2)),
                                add_box(world, XYZ(2.5, -1, 0), XYZ(1, 1, 2))};
    rigsim_actor block = place(world, crate_desc(4, 1, 2, 400), 0, 0, 0);
    place(world, crate_desc(1, 1, 1, 200), 1, 1.03, 0);
    run_for(world, 13);
    CHECK(state_of(world, block).flags & RIGSIM_ACTOR_ASLEEP);
    double moment;
    for (int pass = 0; pass < 2; pass++) {
        CHECK_NEAR(weigh(world, scales[0], &moment), 250, 3);
        CHECK_NEAR(moment, 125, 2);
        CHECK_NEAR(weigh(world, scales[1], &moment), 350, 3);
        CHECK(state_of(world, block).flags & RIGSIM_ACTOR_ASLEEP);
        CHECK_OK(rigsim_world_save(world, saved, sizeof saved, &size));
        CHECK_OK(rigsim_world_restore(world, saved, size, NULL, 0, NULL));
    }
    CHECK_OK(rigsim_actor_destroy(world, block));
    CHECK_OK(rigsim_collider_take_impulse(world, scales[0], NULL, NULL));
    CHECK_NEAR(weigh(world, scales[0], &moment), 0, 0);
    rigsim_world_destroy(world);
}

static void what_rests_on_many_scales_weighs_on_all(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = new_desc();
    rigsim_collider scales[9];
    for (int i = 0; i < 9; i++)
        add_node(desc, 2 * i, 0, 0, 10), scales[i] = add_box(world, XYZ(2 * i, -0.5, 0), XYZ(0.5, 0.5, 0.5));
    place(world, desc, 0, 0, 0);
    run_for(world, 12);
    double moment;
    for (int i = 0; i < 9; i++)
        CHECK_NEAR(weigh(world, scales[i], &moment), 10, 0.1);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(sleepers_go_on_weighing), CASE(what_rests_on_many_scales_weighs_on_all))
