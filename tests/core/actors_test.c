// What a host does with actors: handles, placing, handling, sleep and events.
#include "scenes.h"

#include <math.h>

static rigsim_world_info info_of(const rigsim_world *world) {
    rigsim_world_info info;
    CHECK_OK(rigsim_world_get_info(world, &info, sizeof info));
    return info;
}

static uint64_t actor_hash(const rigsim_world *world, rigsim_actor actor) {
    uint64_t hash;
    CHECK_OK(rigsim_actor_hash(world, actor, &hash));
    return hash;
}

static rigsim_actor driving_truck(rigsim_world *world) {
    rigsim_actor actor = stand(world, load_desc(source_path("examples/rigs/hauler.truck")), 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_STEER, 0, 0.5);
    return actor;
}

static void a_stale_handle_is_an_error(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor gone = stand(world, crate(1, 80), 0, 0, 0), listed[2];
    CHECK_OK(rigsim_world_step(world, 7));
    CHECK_OK(rigsim_actor_destroy(world, gone));
    rigsim_actor heir = stand(world, crate(1, 80), 0, 0, 0);
    CHECK_OK(rigsim_world_step(world, 7));
    CHECK_EQUAL(rigsim_actor_destroy(world, gone), RIGSIM_ERROR_STALE_HANDLE);
    CHECK_EQUAL(rigsim_actor_set(world, gone, RIGSIM_CONTROL_BRAKE, 0, 1), RIGSIM_ERROR_STALE_HANDLE);
    CHECK_EQUAL(rigsim_actor_repair(world, 0), RIGSIM_ERROR_STALE_HANDLE);
    uint32_t count;
    CHECK_OK(rigsim_world_list_actors(world, listed, 2, &count));
    CHECK(count == 1 && listed[0] == heir);
    rigsim_world_destroy(world);
}

static void bad_arguments_change_nothing(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, crate(1, 80), 0, 0, 0);
    uint64_t before = hash_of(world);
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[1] = NAN;
    CHECK_EQUAL(rigsim_actor_teleport(world, actor, &options), RIGSIM_ERROR_ARGUMENT);
    options.position[1] = options.rotation[3] = 0;
    CHECK_EQUAL(rigsim_actor_reset(world, actor, &options), RIGSIM_ERROR_ARGUMENT);
    float nodes[8][3] = {[7] = {0, INFINITY, 0}};
    CHECK_EQUAL(rigsim_actor_write_positions(world, actor, NULL, nodes, 0, 8), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_read_positions(world, actor, NULL, nodes, 0, 7), RIGSIM_ERROR_CAPACITY);
    CHECK_EQUAL(rigsim_actor_set(world, actor, RIGSIM_CONTROL_BRAKE, 0, NAN), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_set(world, actor, RIGSIM_SIGNAL_SPEED, 0, 1), RIGSIM_ERROR_UNSUPPORTED);
    CHECK_EQUAL(rigsim_actor_apply_impulse(world, actor, 8, (double[]){1, 0, 0}), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_world_advance(world, -1), RIGSIM_ERROR_ARGUMENT);
    CHECK(hash_of(world) == before);
    rigsim_world_destroy(world);
}

static void a_reset_in_mid_turn_is_a_fresh_spawn(void) {
    rigsim_world *world = new_world(GRAVITY, 0), *other = new_world(GRAVITY, 0);
    rigsim_actor used = driving_truck(world);
    run_for(world, 3), run_for(other, 3);
    CHECK_OK(rigsim_actor_reset(world, used, NULL));
    rigsim_actor fresh = stand(other, load_desc(source_path("examples/rigs/hauler.truck")), 0, 0, 0);
    run_for(world, 1), run_for(other, 1);
    CHECK(actor_hash(world, used) == actor_hash(other, fresh));
    rigsim_world_destroy(world), rigsim_world_destroy(other);
}

static void a_teleport_keeps_the_shape_and_the_drive(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = driving_truck(world);
    run_for(world, 4);
    double span = distance_between(node_of(world, actor, 0).position, node_of(world, actor, 40).position);
    double speed = signal_of(world, actor, RIGSIM_SIGNAL_SPEED, 0);
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[0] = 5000, options.velocity[0] = speed;
    options.rotation[1] = 1, options.rotation[3] = 0;
    CHECK_OK(rigsim_actor_teleport(world, actor, &options));
    rigsim_actor_state state = state_of(world, actor);
    CHECK_NEAR(state.origin[0], 5000, 1e-3);
    CHECK_NEAR(state.bounds_min[1], 0, 1e-5);
    CHECK_NEAR(fabs(state.rotation[1]), 1, 1e-5);
    CHECK_NEAR(distance_between(node_of(world, actor, 0).position, node_of(world, actor, 40).position), span,
               1e-4);
    run_for(world, 0.5);
    CHECK(state_of(world, actor).velocity[0] > 0.8 * speed);
    rigsim_world_destroy(world);
}

static void a_repair_mends_in_place_and_keeps_the_controls(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = driving_truck(world);
    run_for(world, 3);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, 30, (double[]){0, 3e4, 0}));
    run_for(world, 0.05);
    CHECK(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0) > 0);
    rigsim_actor_state before = state_of(world, actor);
    CHECK_OK(rigsim_actor_repair(world, actor));
    rigsim_actor_state after = state_of(world, actor);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    CHECK(distance_between(before.position, after.position) < 1 && after.bounds_min[1] > -1e-4);
    CHECK_NEAR(after.rotation[1], before.rotation[1], 0.05);
    run_for(world, 3);
    CHECK(signal_of(world, actor, RIGSIM_SIGNAL_SPEED, 0) > 1);
    rigsim_world_destroy(world);
}

static void bulk_data_lands_in_the_hosts_axes_and_comes_back(void) {
    const double to_host[12] = {0, 0, 100, 0, 100, 0, 0, -1e7, 0, 100, 0, 0};
    const double to_library[12] = {0, 0.01, 0, 1e5, 0, 0, 0.01, 3, 0.01, 0, 0, 0};
    struct {
        float xyz[3], other;
    } vertices[8] = {[7].other = 42};
    rigsim_world *world = new_world(0, 0);
    rigsim_actor actor = stand(world, crate(1, 80), 1e5, 0, 0);
    CHECK_OK(rigsim_actor_read_positions(world, actor, to_host, vertices, sizeof *vertices, 8));
    CHECK(vertices[7].xyz[0] == 50 && vertices[7].xyz[1] == 50 && vertices[7].xyz[2] == 100 &&
          vertices[7].other == 42);
    CHECK_OK(rigsim_actor_write_positions(world, actor, to_library, vertices, sizeof *vertices, 8));
    CHECK_NEAR(distance_between(state_of(world, actor).position, (double[]){1e5, 3.5, 0}), 0, 1e-6);
    CHECK_OK(rigsim_actor_write_velocities(world, actor, to_library, vertices, sizeof *vertices, 8));
    CHECK_NEAR(node_of(world, actor, 7).velocity[1], 1, 1e-6);
    rigsim_world_destroy(world);
}

static void hosts_push_pull_and_pin(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor pushed = place(world, crate(1, 80), 0, 0, 0), pinned = place(world, crate(1, 80), 50, 0, 0);
    rigsim_desc *bob = new_desc();
    add_node(bob, 0, 0, 0, 3000);
    rigsim_actor pulled = place(world, bob, 100, 0, 0);
    double sag = 3000 * GRAVITY / 30000;
    CHECK_OK(rigsim_actor_set_node_load(world, pushed, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                        (double[]){0, 80 * (GRAVITY + 1), 0}));
    CHECK_OK(rigsim_actor_set_node_load(world, pinned, 7, RIGSIM_NODE_LOAD_PIN, (double[]){50.5, 1, 0.5}));
    CHECK_OK(rigsim_actor_set_node_load(world, pulled, 0, RIGSIM_NODE_LOAD_PULL, (double[]){100, sag, 0}));
    run_for(world, 2);
    CHECK_NEAR(state_of(world, pushed).velocity[1], 2, 0.01);
    CHECK_NEAR(distance_between(node_of(world, pinned, 7).position, (double[]){50.5, 1, 0.5}), 0, 0);
    CHECK_NEAR(state_of(world, pulled).position[1], 0, 1e-3);
    CHECK_OK(rigsim_actor_set_node_load(world, pinned, 7, RIGSIM_NODE_LOAD_NONE, NULL));
    run_for(world, 2);
    CHECK(state_of(world, pinned).position[1] < -10);
    rigsim_world_destroy(world);
}

static void kinematic_actors_glide_and_disabled_ones_wait(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, crate(1, 80), 0, 5, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, RIGSIM_NONE, (double[]){800, 0, 0}));
    CHECK_OK(rigsim_actor_set_mode(world, actor, RIGSIM_MODE_KINEMATIC));
    run_for(world, 3);
    CHECK_NEAR(distance_between(state_of(world, actor).position, (double[]){30, 5.5, 0}), 0, 5e-3);
    CHECK_OK(rigsim_actor_set_mode(world, actor, RIGSIM_MODE_DISABLED));
    run_for(world, 3);
    CHECK_NEAR(state_of(world, actor).position[0], 30, 5e-3);
    CHECK_OK(rigsim_actor_set_mode(world, actor, RIGSIM_MODE_DYNAMIC));
    run_for(world, 0.5);
    CHECK_NEAR(state_of(world, actor).velocity[0], 10, 1e-3);
    CHECK_NEAR(state_of(world, actor).velocity[1], -GRAVITY / 2, 0.01);
    rigsim_world_destroy(world);
}

static void idle_actors_sleep_and_are_woken_before_they_are_hit(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor near = stand(world, crate(2, 80), 0, 0, 0), far = stand(world, crate(2, 80), 0, 0, 100);
    rigsim_actor restless = stand(world, crate(2, 80), 0, 0, 200);
    set_control(world, restless, RIGSIM_CONTROL_STAY_AWAKE, 0, 1);
    run_for(world, 9.9);
    CHECK(info_of(world).awake_count == 3 && info_of(world).island_count == 3);
    run_for(world, 0.3);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_SLEEP, NULL), 2);
    uint64_t asleep = actor_hash(world, far);
    rigsim_rig *small = compile(crate(1, 80));
    launch(world, small, 6, 1, 0, 0, -20);
    rigsim_rig_release(small);
    run_for(world, 0.5);
    CHECK(state_of(world, near).position[0] < -0.2);
    CHECK(actor_hash(world, far) == asleep && state_of(world, far).flags == RIGSIM_ACTOR_ASLEEP);
    set_control(world, far, RIGSIM_CONTROL_BRAKE, 0, 1);
    CHECK_EQUAL(state_of(world, far).flags, 0);
    rigsim_world_destroy(world);
}

static void a_load_wakes_when_its_support_is_taken_away(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor table = stand(world, crate(2, 400), 0, 0, 0),
                 load = stand(world, crate(1, 80), 0.1, 2.03, 0.2);
    run_for(world, 12);
    CHECK(info_of(world).awake_count == 0 && state_of(world, load).position[1] > 2.4);
    CHECK_OK(rigsim_actor_destroy(world, table));
    run_for(world, 3);
    CHECK(state_of(world, load).position[1] < 1);
    rigsim_world_destroy(world);
}

static void a_shed_part_stays_put_and_joins_no_islands(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_desc *desc = crate(1, 80);
    uint32_t part = add_node(desc, 1, 0, 0, 10);
    rigsim_actor mover = stand(world, desc, 0, 0, 0), parked = stand(world, crate(2, 80), -1000, 0, 0);
    for (uint32_t node = 0; node < part; node++) {
        CHECK_OK(rigsim_actor_set_node_load(world, mover, node, RIGSIM_NODE_LOAD_FORCE,
                                            (double[]){0, 10 * GRAVITY, 0}));
        CHECK_OK(rigsim_actor_apply_impulse(world, mover, node, (double[]){-700, 3, 0}));
    }
    run_for(world, 29);
    CHECK(node_of(world, mover, 0).position[0] < -2000);
    CHECK_NEAR(distance_between(node_of(world, mover, part).position, (double[]){1, 0, 0}), 0, 2e-3);
    CHECK_EQUAL(state_of(world, parked).flags, RIGSIM_ACTOR_ASLEEP);
    CHECK_EQUAL(info_of(world).island_count, 1);
    rigsim_world_destroy(world);
}

static void events_come_in_order_and_overflow_is_reported(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    for (int actor = 0; actor < 2; actor++) {
        rigsim_desc *desc = new_desc();
        add_fixed_node(desc, 0, 0, 0);
        for (uint32_t i = 1; i <= 70; i++) {
            NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
            beam.b = add_node(desc, 1, 0, 0, 10), beam.spring = beam.damping = 0,
            beam.break_stretch = 0.01f * (float)i;
            ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
        }
        CHECK_OK(rigsim_actor_apply_impulse(world, place(world, desc, 0, 0, 50 * actor), RIGSIM_NONE,
                                            (double[]){900 - 100 * actor, 0, 0}));
    }
    run_for(world, 1);
    rigsim_event events[7];
    uint64_t step = 0;
    uint32_t count, breaks = 0, lost = 0;
    do {
        CHECK_OK(rigsim_world_drain_events(world, events, sizeof *events, 7, &count));
        for (uint32_t i = 0; i < count; step = events[i++].step) {
            CHECK(events[i].step >= step);
            breaks += events[i].kind == RIGSIM_EVENT_BEAM_BREAK;
            lost += events[i].kind == RIGSIM_EVENT_OVERFLOW ? events[i].index : 0;
        }
    } while (count == 7);
    CHECK(breaks == 128 && lost == 12);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_stale_handle_is_an_error), CASE(bad_arguments_change_nothing),
          CASE(a_reset_in_mid_turn_is_a_fresh_spawn), CASE(a_teleport_keeps_the_shape_and_the_drive),
          CASE(a_repair_mends_in_place_and_keeps_the_controls),
          CASE(bulk_data_lands_in_the_hosts_axes_and_comes_back), CASE(hosts_push_pull_and_pin),
          CASE(kinematic_actors_glide_and_disabled_ones_wait),
          CASE(idle_actors_sleep_and_are_woken_before_they_are_hit),
          CASE(a_load_wakes_when_its_support_is_taken_away), CASE(a_shed_part_stays_put_and_joins_no_islands),
          CASE(events_come_in_order_and_overflow_is_reported))
