// Crashes under default options: posts, rails, pipes, thin walls and other vehicles.
#include "scenes.h"

#include <stdio.h>

static const uint32_t SHAPES[] = {RIGSIM_SHAPE_CAPSULE, RIGSIM_SHAPE_BOX, RIGSIM_SHAPE_GEOMETRY};

static double nose_of(const rigsim_world *world, rigsim_actor actor) {
    return state_of(world, actor).bounds_min[0];
}

// Wherever it is across the nose, and so mostly between nodes.
static void check_posts(const char *path) {
    rigsim_rig *rig = compile(load_desc(path));
    for (int hit = 0; hit < 3; hit++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor car = roll(world, rig, 0, 0, 0, 15);
        double x = nose_of(world, car) - 0.5, mass = signal_of(world, car, RIGSIM_SIGNAL_MASS, 0), impulse[3];
        rigsim_collider post =
            add_solid(world, SHAPES[hit], XYZ(x, 2, 0.13 * hit - 0.11), XYZ(0.05, 3, 0.05));
        set_control(world, car, RIGSIM_CONTROL_GRIP_SCALE, 0, 0); // so that the post takes all that it loses
        run_for(world, 0.4);
        rigsim_actor_state state = state_of(world, car);
        CHECK_THAT(state.position[0] > x + 0.5 && state.velocity[0] > -1, "%s passed post %d", path, hit);
        CHECK_OK(rigsim_collider_take_impulse(world, post, impulse, NULL));
        CHECK_NEAR(impulse[0], -mass * (15 + state.velocity[0]), 0.03 * mass * 15);
        set_control(world, car, RIGSIM_CONTROL_GRIP_SCALE, 0, 1);

        CHECK_OK(rigsim_actor_set_node_load(world, car, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                            XYZ(mass * GRAVITY, 0.5 * mass * GRAVITY, 0)));
        run_for(world, 1.2);
        CHECK_THAT(nose_of(world, car) > x + 0.5, "%s is caught on post %d", path, hit);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void a_post_stops_a_vehicle_and_lets_it_go(void) {
    check_posts(SAMPLE_CAR);
    check_posts(SAMPLE_COUPE);
    check_posts(SAMPLE_TRUCK);
}

// The speed along a barrier 1.2 s after meeting it at 15 degrees. It is made of `lengths` pieces.
static double glance(rigsim_rig *rig, uint32_t shape, double bottom, double top, int lengths, double speed) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor car = roll(world, rig, 0, 0, 15 * DEGREES, speed);
    double z = state_of(world, car).bounds_max[2] + 0.5, half = 24.0 / lengths;
    for (int i = 0; i < lengths; i++)
        add_solid(world, shape, XYZ(8 - (2 * i + 1) * half, (bottom + top) / 2, z),
                  XYZ(half, (top - bottom) / 2, 0.04));
    run_for(world, 1.2);
    rigsim_actor_state state = state_of(world, car);
    rigsim_world_destroy(world);
    return state.position[2] < z ? -state.velocity[0] : 0;
}

static void a_car_slides_along_a_rail_and_over_its_joints(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    for (int start = 23; start <= 26; start += 3) {
        double past_wall = glance(rig, RIGSIM_SHAPE_BOX, 0, 1.5, 1, start);
        CHECK(past_wall > 12);
        for (int kind = 0; kind < 4; kind++) {
            double speed = glance(rig, SHAPES[1 + kind % 2], 0.45, 0.75, kind < 2 ? 1 : 12, start);
            CHECK_THAT(speed > 0.75 * past_wall, "%g m/s after rail %d, and %g after a wall", speed, kind,
                       past_wall);
        }
    }
    rigsim_rig_release(rig);
}

// A node that has landed hard is a little under the surface, where the next slab has its end.
static void the_joints_of_meshes_trip_no_node(void) {
    uint64_t seed = 3;
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    for (int i = 0; i < 40; i++)
        add_solid(world, RIGSIM_SHAPE_GEOMETRY, XYZ(0.2 * i, -0.5, 0), XYZ(0.1, 0.5, 50));
    rigsim_actor nodes[30];
    for (int i = 0; i < 30; i++)
        nodes[i] =
            launch(world, lone_node(5), XYZ(random_between(&seed, 0, 0.2), 0.01, 3 * i - 45), XYZ(30, -4, 0));
    run_for(world, 0.1);
    for (int i = 0; i < 30; i++)
        CHECK_NEAR(node_of(world, nodes[i], 0).velocity[0], 26, 4);
    rigsim_world_destroy(world);
}

// A pipe far thinner than the gap between a tyre's nodes lifts it, wherever it meets the tread.
static void a_tyre_rides_over_a_pipe(void) {
    const double radius = 0.02;
    rigsim_rig *rig = compile(load_desc(SAMPLE_TRUCK));
    rigsim_wheel wheel;
    GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_WHEELS, 0, wheel);
    for (int trial = 0; trial < 3; trial++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor truck = roll(world, rig, 0, 0, 0, 3);
        run_for(world, 0.6);
        rigsim_node_state hub = node_of(world, truck, wheel.axle_a);
        rigsim_collider_options pipe =
            shape_at(RIGSIM_SHAPE_CAPSULE, hub.position[0] - 0.7 - 0.043 * trial, radius, 0);
        pipe.radius = radius, pipe.half_extents[1] = 3, pipe.rotation[0] = 1;
        rigsim_collider handle = add_collider(world, pipe);
        double highest = 0, impulse[3];
        for (int tick = 0; tick < 45; tick++) {
            run_for(world, 0.01);
            highest = fmax(highest, node_of(world, truck, wheel.axle_a).position[1]);
        }
        CHECK_OK(rigsim_collider_take_impulse(world, handle, impulse, NULL));
        CHECK_THAT(highest > hub.position[1] + radius / 2 && impulse[1] < -500,
                   "it rose %g m, and pressed with %g N s", highest - hub.position[1], impulse[1]);
        CHECK(node_of(world, truck, wheel.axle_a).position[0] < pipe.position[0] - 0.2);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

// The point of a box, a ball or a mesh under the middle of a face bears the whole block.
static void a_block_rests_on_a_point(void) {
    for (uint32_t shape = RIGSIM_SHAPE_BOX; shape <= RIGSIM_SHAPE_GEOMETRY; shape++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
        double top = shape == RIGSIM_SHAPE_CAPSULE ? 0.2 : 0.1, impulse[3];
        rigsim_collider points[3];
        for (int i = 0; i < 3; i++)
            points[i] = add_solid(world, shape, XYZ(cos(2.1 * i + 0.3), -top, sin(2.1 * i + 0.3)),
                                  XYZ(0.1, 0.1, 0.1));
        rigsim_actor block = place(world, block_desc(4, 0.5, 4, 400), 0, 0.05, 0);
        run_for(world, 1);
        CHECK_NEAR(state_of(world, block).bounds_min[1], 0, 0.012);
        double borne = 0;
        for (int i = 0; i < 3; i++) {
            CHECK_OK(rigsim_collider_take_impulse(world, points[i], impulse, NULL));
            borne -= impulse[1];
        }
        CHECK_NEAR(borne, 400 * GRAVITY, 0.02 * 400 * GRAVITY);
        rigsim_world_destroy(world);
    }
}

// No corner can leave faster than twice the speed of what hits it.
static void many_nodes_on_one_light_panel_add_no_energy(void) {
    for (int side = 1; side <= 5; side += 2) {
        rigsim_desc *light = new_desc(), *heavy = new_desc();
        add_node(light, 0, -0.5, -0.6, 0.15), add_node(light, 0, -0.5, 0.6, 0.15),
            add_node(light, 0, 0.8, 0, 0.15);
        brace(light, (uint32_t[]){0, 1, 2}, 3);
        add_triangle(light, 0, 1, 2);
        for (int y = 0; y < side; y++)
            for (int z = 0; z < side; z++)
                add_node(heavy, 0.1, 0.06 * y - 0.03 * side - 0.04, 0.06 * z - 0.03 * side + 0.03, 1);
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor panel = place(world, light, 0, 0, 0),
                     nodes = launch(world, heavy, XYZ(0, 0, 0), XYZ(-5, 0, 0));
        double before = kinetic_energy(world, nodes);
        for (int step = 0; step < 200; step++) {
            CHECK_OK(rigsim_world_step(world, 1));
            CHECK(fastest_node(world, panel) <= 10);
            CHECK(kinetic_energy(world, panel) + kinetic_energy(world, nodes) <= before * (1 + 1e-5));
        }
        CHECK(state_of(world, panel).velocity[0] < -3);
        rigsim_world_destroy(world);
    }
}

static void tumbling_blocks_keep_momentum_and_gain_no_energy(void) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 40; trial++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor blocks[2];
        double masses[2] = {400, random_between(&seed, 100, 800)}, speed = random_between(&seed, 1, 25),
               before = 0, after = 0;
        for (int i = 0; i < 2; i++) {
            rigsim_spawn_options at;
            rigsim_spawn_options_init(&at, sizeof at);
            at.flags = RIGSIM_SPAWN_EXACT;
            for (int axis = 0; axis < 4; axis++)
                at.rotation[axis] = random_between(&seed, -1, 1);
            at.position[0] = 2.6 * i, at.velocity[0] = -speed * i;
            rigsim_desc *desc = new_desc();
            add_slab(desc, XYZ(-1, -0.4, -0.6), XYZ(1, 0.4, 0.6), masses[i] / 8);
            rigsim_rig *rig = compile(desc);
            CHECK_OK(rigsim_actor_spawn(world, rig, &at, &blocks[i]));
            rigsim_rig_release(rig);
            before += kinetic_energy(world, blocks[i]);
        }
        for (int tick = 0; tick < 250 / speed; tick++) {
            run_for(world, 0.01);
            CHECK(distance_between(state_of(world, blocks[0]).position, state_of(world, blocks[1]).position) >
                  0.75);
        }
        double momentum = 0;
        for (int i = 0; i < 2; i++)
            after += kinetic_energy(world, blocks[i]),
                momentum += masses[i] * state_of(world, blocks[i]).velocity[0];
        CHECK_THAT(after < before, "trial %d went from %g to %g J", trial, before, after);
        CHECK_NEAR(momentum, -masses[1] * speed, 1e-3 * masses[1] * speed);
        rigsim_world_destroy(world);
    }
}

static void check_head_on(const char *path, double speed) {
    rigsim_rig *rig = compile(load_desc(path));
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor a = roll(world, rig, 0, 0, 0, speed),
                 b = roll(world, rig, 2 * nose_of(world, a) - 0.5, 0.27, 180 * DEGREES, speed);
    double before = kinetic_energy(world, a) + kinetic_energy(world, b);
    for (int tick = 0; tick < 30; tick++) {
        run_for(world, 0.01);
        CHECK(kinetic_energy(world, a) + kinetic_energy(world, b) < 1.02 * before);
        double apart = state_of(world, a).position[0] - state_of(world, b).position[0];
        CHECK_THAT(apart > 0.5, "the middles of %s are %g m apart after %d ticks", path, apart, tick);
    }
    CHECK(!is_blown_up(world, a) && !is_blown_up(world, b) && state_of(world, a).velocity[0] > -2);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_CONTACT_OVERFLOW, NULL), 0);
    rigsim_world_destroy(world);
    rigsim_rig_release(rig);
}

static void vehicles_stop_each_other_head_on(void) {
    check_head_on(SAMPLE_CAR, 15);
    check_head_on(SAMPLE_COUPE, 30);
    check_head_on(SAMPLE_TRUCK, 15);
}

static void two_rally_cars_become_two_wrecks(void) {
    check_head_on(RALLY_CAR, 15);
}

static void check_thin_wall(const char *path) {
    rigsim_rig *rig = compile(load_desc(path));
    for (int trial = 0; trial < 4; trial++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor car = roll(world, rig, 0, 0, 0, trial < 2 ? 30 : 80);
        double x = nose_of(world, car) - 0.5;
        add_solid(world, SHAPES[1 + trial % 2], XYZ(x, 0, 0), XYZ(0.02, 500, 500));
        run_for(world, 0.15);
        for (uint32_t i = 0; i < node_count_of(world, car); i++) {
            rigsim_node node;
            GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES, i, node);
            CHECK_THAT(!(node.flags & RIGSIM_NODE_TOUCHES_GROUND) || node_of(world, car, i).position[0] > x,
                       "node %u passed in trial %d", (unsigned)i, trial);
        }
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void nothing_crosses_a_thin_wall(void) {
    check_thin_wall(SAMPLE_COUPE);
    // A light node at rest against the wall, which one step's force would carry far beyond it.
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    add_box(world, XYZ(-0.03, 0, 0), XYZ(0.01, 5, 5));
    rigsim_actor node = place(world, lone_node(0.01), 0, 0, 0);
    run_for(world, 0.01);
    CHECK_OK(rigsim_actor_set_node_load(world, node, 0, RIGSIM_NODE_LOAD_FORCE, XYZ(-8000, 0, 0)));
    run_for(world, 0.01);
    CHECK_NEAR(node_of(world, node, 0).position[0], -0.02, 0.0021);
    rigsim_world_destroy(world);
}

static void no_node_of_the_rally_car_does_either(void) {
    check_thin_wall(RALLY_CAR);
}

static void breaks_crowd_out_no_other_event(void) {
    uint32_t impacts[2] = {0, 0}, lost[2] = {0, 0};
    rigsim_desc *desc = load_desc(SAMPLE_CAR);
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS); i++) {
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        beam.strength = 2e4f;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
    }
    rigsim_rig *rig = compile(desc);
    for (int is_roomy = 0; is_roomy < 2; is_roomy++) {
        rigsim_world_options options;
        rigsim_world *world;
        rigsim_world_options_init(&options, sizeof options);
        options.event_capacity = is_roomy ? 10000 : 8;
        CHECK_OK(rigsim_world_create(&options, &world));
        rigsim_actor car = roll(world, rig, 0, 0, 0, 40);
        add_box(world, XYZ(nose_of(world, car) - 2.5, 0, 0), XYZ(2, 10, 10));
        rigsim_event event;
        for (uint32_t frame = 0, count; frame < 15; frame++)
            for (run_for(world, 1.0 / 60);
                 !rigsim_world_drain_events(world, &event, sizeof event, 1, &count) && count;)
                impacts[is_roomy] += event.kind == RIGSIM_EVENT_IMPACT,
                    lost[is_roomy] += event.kind == RIGSIM_EVENT_OVERFLOW;
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
    CHECK(lost[0] > 0 && lost[1] == 0 && impacts[1] > 5);
    CHECK_EQUAL(impacts[0], impacts[1]);
}

// Of a building, and of a wall that is lower than the car.
static void repair_finds_a_free_place_beside_the_wall(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    for (int trial = 0; trial < 4; trial++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor car = roll(world, rig, 0, 0, 0, 25);
        double face = nose_of(world, car) - 0.5, height = state_of(world, car).position[1];
        add_solid(world, SHAPES[1 + trial % 2], XYZ(face - 10, 0, 0), XYZ(10, trial < 2 ? 30 : 1, 10));
        run_for(world, 0.08);
        double wreck = state_of(world, car).position[0];
        CHECK_OK(rigsim_actor_repair(world, car));
        rigsim_actor_state state = state_of(world, car);
        CHECK_NEAR(state.position[1], height, 0.01);
        CHECK(state.bounds_min[0] > face && state.position[0] < wreck + 2);

        rigsim_spawn_options at;
        rigsim_spawn_options_init(&at, sizeof at);
        at.flags = RIGSIM_SPAWN_ON_GROUND,
        at.position[0] = state.origin[0] - (state.bounds_min[0] - face) - 0.3;
        at.position[0] = fmax(at.position[0], face + 0.01);
        add_solid(world, SHAPES[trial % 3], XYZ(at.position[0] + 1, 2, 0.1), XYZ(0.05, 3, 0.05));
        CHECK_OK(rigsim_actor_reset(world, car, &at));
        run_for(world, 0.3);
        state = state_of(world, car);
        CHECK(state.bounds_min[0] > face && state.position[1] < height + 0.01);
        CHECK(state.bounds_min[0] > at.position[0] + 1 || fabs(state.position[2] - 0.1) > 0.7);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

TEST_MAIN(CASE(a_post_stops_a_vehicle_and_lets_it_go), CASE(a_car_slides_along_a_rail_and_over_its_joints),
          CASE(the_joints_of_meshes_trip_no_node), CASE(a_tyre_rides_over_a_pipe),
          CASE(a_block_rests_on_a_point), CASE(many_nodes_on_one_light_panel_add_no_energy),
          CASE(tumbling_blocks_keep_momentum_and_gain_no_energy), CASE(vehicles_stop_each_other_head_on),
          CASE(two_rally_cars_become_two_wrecks), CASE(nothing_crosses_a_thin_wall),
          CASE(no_node_of_the_rally_car_does_either), CASE(breaks_crowd_out_no_other_event),
          CASE(repair_finds_a_free_place_beside_the_wall))
