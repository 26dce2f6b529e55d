// Nodes against the triangles of rigs.
#include "props.h"

static const double RANGE = 0.02; // m, by default

static rigsim_world *space(double gravity) {
    return new_world(gravity, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
}

// A fixed triangle and a node at `height` over it, as one rig or two. Returns the node's actor; it is node 0
// of its own rig, or node 3.
static rigsim_actor node_over_triangle(rigsim_world *world, bool one_rig, double height) {
    rigsim_desc *desc = fixed_triangle(1);
    if (one_rig)
        add_node_flags(desc, add_node(desc, 0, height, 0, 5), RIGSIM_NODE_TOUCHES_SELF);
    rigsim_actor triangle = place(world, desc, 0, 0, 0);
    return one_rig ? triangle : place(world, lone_node(5), 0, height, 0);
}

static void a_fast_node_stays_on_its_side(void) {
    for (int trial = 0; trial < 80; trial++) {
        bool one_rig = trial & 1;
        double side = trial & 2 ? 1 : -1, speed = trial & 4 ? 100 : 400;
        uint32_t node = one_rig ? 3 : 0;
        rigsim_world *world = space(0);
        rigsim_actor actor = node_over_triangle(world, one_rig, side * (2 + 0.0031 * trial));
        CHECK_OK(rigsim_actor_apply_impulse(world, actor, node, XYZ(0, -side * speed * 5, 0)));
        run_for(world, 0.2);
        CHECK_THAT(side * node_of(world, actor, node).position[1] >= RANGE - 1e-6, "at %g in trial %d",
                   node_of(world, actor, node).position[1], trial);
        CHECK_NEAR(node_of(world, actor, node).velocity[1], 0, 8.01);
        rigsim_world_destroy(world);
    }
}

static void a_node_does_not_pass_a_free_triangle_or_a_shared_edge(void) {
    rigsim_world *world = space(0);
    rigsim_actor crate = place(world, crate_desc(2, 1, 2, 400), 0, -1, 0);
    rigsim_actor node = launch(world, lone_node(5), XYZ(0, 1.013, 0), XYZ(0, -100, 0));
    run_for(world, 0.2);
    CHECK(node_of(world, node, 0).position[1] > state_of(world, crate).bounds_max[1]);
    rigsim_world_destroy(world);
}

static void a_long_rest_does_not_delay_contact(void) {
    for (int one_rig = 0; one_rig < 2; one_rig++) {
        uint32_t node = one_rig ? 3 : 0;
        rigsim_world *world = space(0);
        rigsim_actor actor = node_over_triangle(world, one_rig, RANGE + 0.001);
        run_for(world, 10.003);
        CHECK_OK(rigsim_actor_apply_impulse(world, actor, node, XYZ(0, -3 * 5, 0)));
        // One step takes it in, and the next has felt it.
        CHECK_OK(rigsim_world_step(world, 2));
        CHECK(node_of(world, actor, node).velocity[1] > -0.2 * 3);
        rigsim_world_destroy(world);
    }
}

static void a_node_rests_at_the_range(void) {
    for (int one_rig = 0; one_rig < 2; one_rig++) {
        rigsim_world *world = space(GRAVITY);
        rigsim_actor actor = node_over_triangle(world, one_rig, 0.5);
        run_for(world, 2);
        CHECK_NEAR(node_of(world, actor, one_rig ? 3 : 0).position[1], RANGE, 5e-4);
        rigsim_world_destroy(world);
    }
}

static void only_the_chosen_meet(void) {
    const uint32_t flags[] = {0, RIGSIM_WORLD_NO_SELF_COLLISION, RIGSIM_WORLD_NO_ACTOR_COLLISION};
    for (int i = 0; i < 3; i++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND | flags[i]);
        rigsim_desc *desc = fixed_triangle(1);
        uint32_t plain = add_node(desc, 0, 0.1, 0, 5), contacter = add_node(desc, 0, 0.1, 0, 5);
        add_node_flags(desc, contacter, RIGSIM_NODE_TOUCHES_SELF);
        rigsim_actor rig = place(world, desc, 0, 0, 0);
        rigsim_actor other = place(world, lone_node(5), 0, 0.1, 0),
                     ghost = place(world, lone_node(5), 0, 0.1, 0);
        set_control(world, ghost, RIGSIM_CONTROL_IGNORED_LAYERS, 0, 1);
        run_for(world, 1);
        CHECK(node_of(world, rig, plain).position[1] < 0 && node_of(world, ghost, 0).position[1] < 0);
        CHECK_EQUAL(node_of(world, rig, contacter).position[1] > 0, i != 1);
        CHECK_EQUAL(node_of(world, other, 0).position[1] > 0, i != 2);
        rigsim_world_destroy(world);
    }
}

static void a_crash_in_free_space_keeps_momentum(void) {
    rigsim_world *world = space(0);
    rigsim_actor small = launch(world, crate_desc(1, 1, 1, 200), XYZ(-4, 0.9, 0.6), XYZ(20, 0, 1));
    rigsim_actor large = launch(world, crate_desc(3, 2, 3, 800), XYZ(2, 0, 0), XYZ(-5, 1, 0));
    run_for(world, 0.6);
    rigsim_actor_state a = state_of(world, small), b = state_of(world, large);
    CHECK(a.velocity[0] < 5);
    for (int axis = 0; axis < 3; axis++)
        CHECK_NEAR(200 * a.velocity[axis] + 800 * b.velocity[axis], XYZ(0, 800, 200)[axis], 0.5);
    double before = 200 * 401 + 800 * 26;
    CHECK(200 * pow(speed_of(world, small), 2) + 800 * pow(speed_of(world, large), 2) < before);

    rigsim_event event;
    CHECK(count_events(world, RIGSIM_EVENT_IMPACT, &event) >= 2);
    CHECK(event.other == (event.actor == small ? large : small));
    CHECK_NEAR(event.speed, 25, 0.1);
    rigsim_world_destroy(world);
}

static void a_kinematic_actor_is_not_held_back(void) {
    // By its triangles, and then by its nodes.
    for (int ram_is_large = 0; ram_is_large < 2; ram_is_large++) {
        rigsim_world *world = space(0);
        double ram_size = ram_is_large ? 3 : 1, size = 4 - ram_size;
        rigsim_actor ram = launch(world, crate_desc(ram_size, ram_size, ram_size, 10),
                                  XYZ(-4, -ram_size / 2, 0), XYZ(4, 0, 0));
        rigsim_actor crate = place(world, crate_desc(size, size, size, 4000), 0, -size / 2, 0);
        CHECK_OK(rigsim_actor_set_mode(world, ram, RIGSIM_MODE_KINEMATIC));
        run_for(world, 1);
        CHECK_NEAR(state_of(world, ram).velocity[0], 4, 1e-6);
        CHECK_NEAR(state_of(world, crate).velocity[0], 6.5, 2.5);
        rigsim_world_destroy(world);
    }
}

static void overlapping_spawns_are_not_launched(void) {
    uint64_t seed = 3;
    rigsim_rig *rig = compile(crate_desc(1, 1, 1, 400));
    for (int trial = 0; trial < 30; trial++) {
        rigsim_world *world = space(0);
        double shift[3], spread = trial % 3 == 0 ? 0 : trial % 3 == 1 ? 0.02 : 1;
        for (int axis = 0; axis < 3; axis++)
            shift[axis] = random_between(&seed, -spread, spread);
        launch_rig(world, rig, XYZ(0, 0, 0), 0, XYZ(0, 0, 0));
        rigsim_actor second = launch_rig(world, rig, shift, trial % 2 * 0.01 * trial, XYZ(0, 0, 0));
        run_for(world, 1);
        CHECK_NEAR(speed_of(world, second), 0, 2);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void triangles_without_area_meet_nothing(void) {
    rigsim_world *world = space(GRAVITY);
    rigsim_desc *desc = new_desc();
    for (int i = -1; i <= 1; i++)
        add_fixed_node(desc, i, 0, 0);
    add_triangle(desc, 0, 1, 2);
    add_triangle(desc, 1, 1, 1);
    add_node_flags(desc, add_node(desc, 0, 0, 0, 5), RIGSIM_NODE_TOUCHES_SELF);
    rigsim_actor rig = place(world, desc, 0, 0, 0), node = place(world, lone_node(5), 0, 0, 0);
    run_for(world, 1);
    CHECK_NEAR(node_of(world, rig, 3).velocity[1], -GRAVITY, 0.01);
    CHECK_NEAR(node_of(world, node, 0).velocity[1], -GRAVITY, 0.01);
    rigsim_world_destroy(world);
}

static void a_triangle_has_the_surface_that_it_names(void) {
    rigsim_world *world = space(GRAVITY);
    rigsim_desc *desc = fixed_triangle(50);
    rigsim_triangle triangle;
    GET_ROW(desc, RIGSIM_TABLE_TRIANGLES, 0, triangle);
    CHECK_OK(rigsim_desc_add_text(desc, "grease", &triangle.surface));
    SET_ROW(desc, RIGSIM_TABLE_TRIANGLES, 0, triangle);
    place(world, desc, 0, 0, 0);
    rigsim_actor node = launch(world, lone_node(5), XYZ(0, RANGE, 0), XYZ(10, 0, 0));
    run_for(world, 0.5);
    double speed = speed_of(world, node);
    CHECK_NEAR(speed, 10 - 0.9 * GRAVITY * 0.5, 0.3);
    CHECK_OK(rigsim_surface_set(world, "grease", NULL, NULL));
    run_for(world, 0.5);
    CHECK_NEAR(speed_of(world, node), speed, 0.01);
    rigsim_world_destroy(world);
}

static void a_full_memory_is_reported_and_skips_nothing(void) {
    rigsim_world_options options;
    rigsim_world *world;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = RIGSIM_WORLD_NO_GROUND, options.contact_capacity = 2;
    CHECK_OK(rigsim_world_create(&options, &world));
    rigsim_actor floor = place(world, fixed_triangle(10), 0, 0, 0);
    rigsim_desc *desc = new_desc();
    for (int i = 0; i < 200; i++)
        add_node(desc, 0.01 * i, 0, 0, 5);
    rigsim_actor nodes = place(world, desc, 0, 0.1, 0);
    run_for(world, 0.6);
    rigsim_event event;
    CHECK_NEAR(state_of(world, nodes).bounds_min[1], RANGE, 0.005);
    CHECK(count_events(world, RIGSIM_EVENT_CONTACT_OVERFLOW, &event) > 0 &&
          (event.actor == floor || event.actor == nodes));
    rigsim_world_destroy(world);
}

static void destroying_one_of_a_touching_pair_frees_the_other(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor base = place(world, crate_desc(3, 1, 3, 800), 0, 0, 0);
    rigsim_actor top = place(world, crate_desc(1, 1, 1, 200), 0.3, 1.03, 0.1);
    run_for(world, 1.003);
    CHECK_OK(rigsim_actor_destroy(world, top));
    top = place(world, crate_desc(1, 1, 1, 200), 0.3, 1.03, 0.1);
    run_for(world, 1);
    CHECK_NEAR(state_of(world, top).bounds_min[1], 1 + RANGE, 0.003);
    CHECK_OK(rigsim_actor_destroy(world, base));
    run_for(world, 5);
    CHECK_NEAR(state_of(world, top).bounds_min[1], 0, 0.003);
    rigsim_world_destroy(world);
}

// Their contacts share one batch, whose spare lanes must not reach past the small one. ASan sees it if they
// do.
static void a_large_and_a_small_actor_rest_on_one_triangle(void) {
    enum {
        NODES = 4000,
        TOUCHING = 8
    };
    rigsim_world *world = space(GRAVITY);
    place(world, fixed_triangle(50), 0, 0, 0);
    rigsim_desc *desc = new_desc();
    for (int i = 0; i < NODES; i++)
        add_node(desc, 0.001 * i, i < NODES - TOUCHING ? 10 : RANGE, 0, 5);
    rigsim_actor large = place(world, desc, 0, 0, 0), small = place(world, lone_node(5), 0, RANGE, 1);
    run_for(world, 0.05);
    CHECK_NEAR(node_of(world, large, NODES - 1).position[1], RANGE, 1e-3);
    CHECK_NEAR(node_of(world, small, 0).position[1], RANGE, 1e-3);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_large_and_a_small_actor_rest_on_one_triangle), CASE(a_fast_node_stays_on_its_side),
          CASE(a_node_does_not_pass_a_free_triangle_or_a_shared_edge),
          CASE(a_long_rest_does_not_delay_contact), CASE(a_node_rests_at_the_range),
          CASE(only_the_chosen_meet), CASE(a_crash_in_free_space_keeps_momentum),
          CASE(a_kinematic_actor_is_not_held_back), CASE(overlapping_spawns_are_not_launched),
          CASE(triangles_without_area_meet_nothing), CASE(a_triangle_has_the_surface_that_it_names),
          CASE(a_full_memory_is_reported_and_skips_nothing),
          CASE(destroying_one_of_a_touching_pair_frees_the_other))
