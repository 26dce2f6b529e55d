// Where the host's ways of handling an actor meet each other: modes, pins, damage, repair and sleep.
#include "scenes.h"

#include <math.h>

static rigsim_spawn_options moving_at(double x, double speed) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[0] = x, options.velocity[0] = speed;
    return options;
}

static double node_speed(const rigsim_world *world, rigsim_actor actor, uint32_t node) {
    return distance_between(node_of(world, actor, node).velocity, (double[]){0, 0, 0});
}

static double diagonal_of(const rigsim_world *world, rigsim_actor block) {
    return distance_between(node_of(world, block, 0).position, node_of(world, block, 7).position);
}

static void pin(rigsim_world *world, rigsim_actor actor, uint32_t node) {
    CHECK_OK(rigsim_actor_set_node_load(world, actor, node, RIGSIM_NODE_LOAD_PIN,
                                        node_of(world, actor, node).position));
}

static void a_kinematic_actor_keeps_its_shape_when_spun_or_pinned(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 0, 0);
    CHECK_OK(rigsim_actor_set_mode(world, block, RIGSIM_MODE_KINEMATIC));
    rigsim_spawn_options options = moving_at(0, 2);
    options.angular_velocity[1] = 1;
    CHECK_OK(rigsim_actor_teleport(world, block, &options));
    pin(world, block, 0);
    run_for(world, 3);
    CHECK_NEAR(diagonal_of(world, block), sqrt(3), 0.005);
    CHECK_NEAR(state_of(world, block).position[0], 6, 0.01);
    rigsim_world_destroy(world);
}

static void a_kinematic_actor_turns_as_it_was_teleported(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 0, 0);
    CHECK_OK(rigsim_actor_set_mode(world, block, RIGSIM_MODE_KINEMATIC));
    CHECK_OK(rigsim_world_step(world, 7));
    rigsim_spawn_options options = moving_at(0, 2);
    options.angular_velocity[1] = 2;
    CHECK_OK(rigsim_actor_teleport(world, block, &options));
    run_for(world, 1);
    rigsim_actor_state state = state_of(world, block);
    CHECK_NEAR(state.rotation[1], sin(1), 1e-4);
    CHECK_NEAR(state.angular_velocity[1], 2, 1e-3);
    CHECK_NEAR(state.position[0], 2, 1e-3);

    static unsigned char snapshot[1 << 14];
    uint64_t size;
    CHECK_OK(rigsim_world_save(world, snapshot, sizeof snapshot, &size));
    run_for(world, 100);
    CHECK_NEAR(diagonal_of(world, block), sqrt(3), 0.005);
    uint64_t hash = hash_of(world);
    CHECK_OK(rigsim_world_restore(world, snapshot, size, NULL, 0, NULL));
    for (int i = 0; i < 40000; i++)
        CHECK_OK(rigsim_world_step(world, 5));
    CHECK(hash_of(world) == hash);
    rigsim_world_destroy(world);
}

static void a_pinned_node_stays_still_after_a_teleport_or_a_change_of_mode(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 5, 0);
    pin(world, block, 0);
    rigsim_spawn_options options = moving_at(10, 2);
    options.position[1] = 5;
    CHECK_OK(rigsim_actor_teleport(world, block, &options));
    CHECK(node_speed(world, block, 0) == 0);
    run_for(world, 0.3);
    CHECK_OK(rigsim_actor_set_mode(world, block, RIGSIM_MODE_KINEMATIC));
    CHECK(node_speed(world, block, 0) > 0.5);
    CHECK_OK(rigsim_actor_set_mode(world, block, RIGSIM_MODE_DYNAMIC));
    CHECK(node_speed(world, block, 0) == 0);
    rigsim_world_destroy(world);
}

static void a_part_that_fell_away_does_not_set_the_height(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = crate(1, 100);
    uint32_t loose = add_node(desc, 0, 0.5, 0, 1);
    rigsim_actor block = stand(world, desc, 0, 0, 0);
    CHECK_OK(rigsim_actor_set_node_load(world, block, loose, RIGSIM_NODE_LOAD_PIN, (double[]){0, -300, 0}));
    rigsim_spawn_options options = moving_at(50, 0);
    CHECK_OK(rigsim_actor_teleport(world, block, &options));
    CHECK_NEAR(node_of(world, block, 0).position[1], 0, 1e-3);
    CHECK_OK(rigsim_actor_repair(world, block));
    CHECK_NEAR(node_of(world, block, 0).position[1], 0, 1e-3);
    rigsim_world_destroy(world);
}

static void a_repair_between_ticks_is_the_same_after_a_restore(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 20, 0);
    CHECK_OK(rigsim_world_step(world, 50 * RIGSIM_STEPS_PER_TICK + 13));
    static unsigned char bytes[1 << 16];
    uint64_t size;
    CHECK_OK(rigsim_world_save(world, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_actor_repair(world, block));
    uint64_t hash = hash_of(world);
    CHECK_OK(rigsim_world_restore(world, bytes, size, NULL, 0, NULL));
    CHECK_OK(rigsim_actor_repair(world, block));
    CHECK(hash_of(world) == hash);
    rigsim_world_destroy(world);
}

static void a_repair_keeps_the_mode(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 5, 0);
    CHECK_OK(rigsim_actor_set_mode(world, block, RIGSIM_MODE_KINEMATIC));
    CHECK_OK(rigsim_actor_repair(world, block));
    run_for(world, 0.5);
    CHECK_EQUAL(state_of(world, block).mode, RIGSIM_MODE_KINEMATIC);
    CHECK_NEAR(state_of(world, block).bounds_min[1], 5, 1e-3);
    rigsim_world_destroy(world);
}

static void an_actor_that_blew_up_takes_no_velocity(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = stand(world, crate(1, 100), 0, 5, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, block, RIGSIM_NONE, (double[]){1e9, 0, 0}));
    run_for(world, 0.1);
    CHECK(state_of(world, block).flags & RIGSIM_ACTOR_BLOWN_UP);
    rigsim_spawn_options options = moving_at(10, 5);
    CHECK_OK(rigsim_actor_teleport(world, block, &options));
    CHECK_OK(rigsim_actor_write_velocities(world, block, NULL, (float[8 * 3]){1}, 0, 8));
    CHECK(signal_of(world, block, RIGSIM_SIGNAL_SPEED, 0) == 0);
    rigsim_world_destroy(world);
}

static void wheels_roll_after_a_kinematic_actor_was_disabled(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(load_desc(source_path("examples/rigs/hauler.truck")));
    rigsim_actor truck = launch(world, rig, 0, 0, 0, 0, -20);
    CHECK_OK(rigsim_actor_set_mode(world, truck, RIGSIM_MODE_KINEMATIC));
    CHECK_OK(rigsim_actor_set_mode(world, truck, RIGSIM_MODE_DISABLED));
    CHECK_OK(rigsim_actor_set_mode(world, truck, RIGSIM_MODE_DYNAMIC));
    CHECK_OK(rigsim_world_step(world, 2));
    CHECK_NEAR(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_SPEED, 0), 20, 1);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void a_parked_vehicle_made_kinematic_does_not_drift(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor truck = stand(world, load_desc(source_path("examples/rigs/hauler.truck")), 0, 0, 0);
    run_for(world, 1);
    CHECK(signal_of(world, truck, RIGSIM_SIGNAL_SPEED, 0) > 0);
    CHECK_OK(rigsim_actor_set_mode(world, truck, RIGSIM_MODE_KINEMATIC));
    rigsim_actor_state before = state_of(world, truck);
    run_for(world, 2);
    CHECK_NEAR(distance_between(state_of(world, truck).position, before.position), 0, 1e-5);
    rigsim_world_destroy(world);
}

static void what_spins_on_the_spot_stays_awake(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor spinning = stand(world, crate(1, 100), 0, 0, 0),
                 still = stand(world, crate(1, 100), 50, 0, 0);
    rigsim_spawn_options options = moving_at(0, 0);
    options.angular_velocity[1] = 2;
    CHECK_OK(rigsim_actor_teleport(world, spinning, &options));
    run_for(world, 12);
    CHECK_EQUAL(state_of(world, spinning).flags, 0);
    CHECK_EQUAL(state_of(world, still).flags, RIGSIM_ACTOR_ASLEEP);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_kinematic_actor_keeps_its_shape_when_spun_or_pinned),
          CASE(a_kinematic_actor_turns_as_it_was_teleported),
          CASE(a_pinned_node_stays_still_after_a_teleport_or_a_change_of_mode),
          CASE(a_part_that_fell_away_does_not_set_the_height),
          CASE(a_repair_between_ticks_is_the_same_after_a_restore), CASE(a_repair_keeps_the_mode),
          CASE(an_actor_that_blew_up_takes_no_velocity),
          CASE(wheels_roll_after_a_kinematic_actor_was_disabled),
          CASE(a_parked_vehicle_made_kinematic_does_not_drift), CASE(what_spins_on_the_spot_stays_awake))
