// The workers share one pile-up, and leave its bits as they are.
#include "scenes.h"

enum {
    CARS = 8,
};

static uint32_t most_tasks;

static void run_at_once(void *user, rigsim_task task, void *context, uint32_t count) {
    most_tasks = count > most_tasks ? count : most_tasks;
    run_on_threads(user, task, context, count);
}

static void run_in_turn(void *user, rigsim_task task, void *context, uint32_t count) {
    (void)user;
    while (count--)
        task(context, count);
}

// They start so near each other that they are one island throughout.
static uint64_t pile_up(uint32_t workers, rigsim_task_runner runner, uint32_t contact_capacity) {
    rigsim_world_options options;
    rigsim_world *world;
    rigsim_world_options_init(&options, sizeof options);
    options.workers = workers, options.run_tasks = runner, options.contact_capacity = contact_capacity;
    CHECK_OK(rigsim_world_create(&options, &world));
    add_box(world, XYZ(0, 0, 0), XYZ(3, 0.03, 3));
    rigsim_rig *rigs[] = {compile(load_desc(SAMPLE_CAR)), compile(load_desc(SAMPLE_COUPE))};
    for (int i = 0; i < CARS; i++) {
        double angle = i * 360 * DEGREES / CARS;
        roll(world, rigs[i % 2], 5 * cos(angle), -5 * sin(angle), angle, 14);
    }
    run_for(world, 0.2);
    rigsim_world_info info;
    CHECK_OK(rigsim_world_get_info(world, &info, sizeof info));
    CHECK_EQUAL(info.island_count, 1);
    CHECK(count_events(world, contact_capacity ? RIGSIM_EVENT_CONTACT_OVERFLOW : RIGSIM_EVENT_IMPACT, NULL) >=
          CARS);
    uint64_t hash = hash_of(world);
    rigsim_world_destroy(world);
    rigsim_rig_release(rigs[0]);
    rigsim_rig_release(rigs[1]);
    return hash;
}

static void one_island_takes_all_the_workers(void) {
    const uint64_t alone = pile_up(1, NULL, 0);
    CHECK(pile_up(3, run_at_once, 0) == alone);
    CHECK_EQUAL(most_tasks, 3);
    CHECK(pile_up(3, run_in_turn, 0) == alone);
}

static void so_it_does_when_its_lists_overflow(void) {
    CHECK(pile_up(2, run_at_once, 20) == pile_up(1, NULL, 20));
}

TEST_MAIN(CASE(one_island_takes_all_the_workers), CASE(so_it_does_when_its_lists_overflow))
