// Parts that have come off.
#include "scenes.h"

// The sample car, with a loose kilogram beside it as its last node.
static rigsim_actor car_with_lost_part(rigsim_world *world, uint32_t *part) {
    rigsim_desc *desc = load_desc(SAMPLE_CAR);
    *part = add_node(desc, 0, 0.5, 2.5, 1);
    rigsim_actor car = stand(world, desc, 0, 0, 0);
    set_control(world, car, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    return car;
}

static void a_part_that_falls_off_the_world_leaves_its_car_alone(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_box(world, XYZ(0, -0.5, 0), XYZ(50, 0.5, 2));
    uint32_t part;
    rigsim_actor car = car_with_lost_part(world, &part);
    run_for(world, 3);
    rigsim_actor_state parked = state_of(world, car);
    CHECK(parked.bounds_min[1] > -0.01 && parked.position[1] > 0.3 &&
          node_of(world, car, part).position[1] < -10);
    run_for(world, 11);
    CHECK_EQUAL(state_of(world, car).flags, RIGSIM_ACTOR_ASLEEP);
    CHECK_NEAR(distance_between(state_of(world, car).position, parked.position), 0, 0.01);

    // It was retired out of sight, and repair brings it back.
    rigsim_node_state retired = node_of(world, car, part);
    CHECK(retired.position[1] < -100 && retired.position[1] > -130 && retired.velocity[1] == 0);
    CHECK_OK(rigsim_actor_repair(world, car));
    CHECK(node_of(world, car, part).position[1] > 0);
    rigsim_world_destroy(world);
}

static void a_part_with_ground_under_it_falls_all_the_way(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
    rigsim_desc *desc = block_desc(1, 1, 1, 400);
    uint32_t part = add_node(desc, 5, 0, 0, 1), thread = add_beam(desc, 0, part, 100, 0);
    rigsim_beam beam;
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, thread, beam);
    beam.strength = beam.yield_force = 0.1f;
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, thread, beam);
    add_box(world, XYZ(0, 299, 0), XYZ(1, 1, 1));
    rigsim_actor block = place(world, desc, 0, 300, 0);
    run_for(world, 12);
    // Its rig has no drag. Both kinds that debris feels balance its weight at this speed.
    double square = 9.81 / (30 * 30),
           terminal = (sqrt(0.25 * 0.25 + 4 * square * GRAVITY) - 0.25) / (2 * square);
    CHECK_NEAR(node_of(world, block, part).velocity[1], -terminal, 0.2);
    run_for(world, 300 / terminal);
    CHECK_NEAR(node_of(world, block, part).position[1], 0, 0.01);
    rigsim_world_destroy(world);
}

static void a_runaway_part_is_retired_and_blows_nothing_up(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    uint32_t part;
    rigsim_actor car = car_with_lost_part(world, &part);
    run_for(world, 0.103);
    CHECK_OK(rigsim_actor_apply_impulse(world, car, part, XYZ(0, 1e4, 0)));
    run_for(world, 0.5);
    CHECK(!is_blown_up(world, car) && speed_of(world, car) < 0.5);
    CHECK_NEAR(node_of(world, car, part).velocity[1], 0, 0);
    rigsim_world_destroy(world);
}

// Cost follows the pairs that are listed.
static void one_fast_node_lists_no_more_pairs(void) {
    double pairs[2] = {0, 0};
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_desc *desc = load_desc(SAMPLE_CAR);
        uint32_t loose = add_node(desc, 0, 3, 0, 10);
        rigsim_actor cars[4] = {stand(world, desc, 0, 0, 0)};
        rigsim_actor_state first = state_of(world, cars[0]);
        for (int i = 1; i < 4; i++)
            cars[i] = roll(world, rig, first.position[0],
                           first.position[2] + i * (first.bounds_max[2] - first.bounds_min[2] + 0.03), 0, 0);
        run_for(world, 0.02);
        CHECK_OK(rigsim_actor_apply_impulse(world, cars[0], loose, XYZ(0, 1e4 * is_fast, 0)));
        run_for(world, 0.03);
        for (int i = 0; i < 4; i++)
            pairs[is_fast] += signal_of(world, cars[i], RIGSIM_SIGNAL_CONTACT_PAIRS, 1);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
    CHECK(pairs[0] > 0);
    CHECK_NEAR(pairs[1], pairs[0], 0);
}

static void debris_outlasts_a_snapshot(void) {
    static unsigned char snapshot[1 << 18];
    uint64_t size;
    uint32_t part;
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_box(world, XYZ(0, -0.5, 0), XYZ(50, 0.5, 2));
    rigsim_actor car = car_with_lost_part(world, &part);
    run_for(world, 1.003);
    CHECK_OK(rigsim_world_save(world, snapshot, sizeof snapshot, &size));
    run_for(world, 0.2);
    uint64_t later = hash_of(world);
    CHECK_OK(rigsim_world_restore(world, snapshot, size, NULL, 0, NULL));
    CHECK(state_of(world, car).bounds_min[1] > -0.01);
    run_for(world, 0.2);
    CHECK(hash_of(world) == later);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_part_that_falls_off_the_world_leaves_its_car_alone),
          CASE(a_part_with_ground_under_it_falls_all_the_way),
          CASE(a_runaway_part_is_retired_and_blows_nothing_up), CASE(one_fast_node_lists_no_more_pairs),
          CASE(debris_outlasts_a_snapshot))
