// Hulls, nodes and screws in flat water.
#include "tank.h"

#include <math.h>

static void a_box_floats_at_archimedes_draught(void) {
    rigsim_world *world = new_tank();
    rigsim_actor box = place(world, new_box(), 0, -0.3, 0);
    run_for(world, 30);
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        run_for(world, 0.01);
        sum += signal_of(world, box, RIGSIM_SIGNAL_DRAUGHT, 0);
    }
    CHECK_NEAR(sum / 1000, BOX_DRAUGHT, 0.003);
    rigsim_world_destroy(world);
}

static void a_heeled_box_rights_itself(void) {
    rigsim_world *world = new_tank();
    rigsim_actor box = place(world, new_box(), 0, 0, 0);
    rigsim_spawn_options heeled;
    rigsim_spawn_options_init(&heeled, sizeof heeled);
    heeled.flags = RIGSIM_SPAWN_EXACT;
    heeled.position[1] = -BOX_DRAUGHT;
    heeled.rotation[0] = sin(0.3), heeled.rotation[3] = cos(0.3);
    CHECK_OK(rigsim_actor_teleport(world, box, &heeled));
    CHECK_NEAR(fabs(signal_of(world, box, RIGSIM_SIGNAL_ROLL, 0)), 0.6, 0.01);
    // Its flat faces damp a roll only weakly, so it is still swinging, but about upright and less far.
    run_for(world, 90);
    double least = 0, most = 0;
    for (int i = 0; i < 200; i++) {
        run_for(world, 0.02);
        double roll = signal_of(world, box, RIGSIM_SIGNAL_ROLL, 0);
        least = fmin(least, roll), most = fmax(most, roll);
    }
    CHECK_NEAR(least + most, 0, 0.02);
    CHECK(most < 0.3);
    rigsim_world_destroy(world);
}

// The force on a triangle of loose, heavy nodes, in a current along x, without gravity.
static void press_plate(const double corners[3][3], rigsim_hull_triangle weights, int copies, double current,
                        double force[3]) {
    const double mass = 1e7, seconds = 0.01;
    rigsim_desc *desc = new_desc();
    for (uint32_t i = 0; i < 3; i++)
        add_node(desc, corners[i][0], corners[i][1], corners[i][2], mass);
    for (int copy = 0; copy < copies; copy++) {
        for (uint32_t i = 0; i < 3; i++)
            weights.nodes[i] = (i + (uint32_t)copy) % 3;
        ADD_ROW(desc, RIGSIM_TABLE_HULL_TRIANGLES, weights);
    }
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_set_still_water(world, 0));
    river stream = {0, current};
    if (current != 0)
        set_river(world, &stream);
    rigsim_actor plate = place(world, desc, 0, 0, 0);
    run_for(world, seconds);
    rigsim_actor_state before = state_of(world, plate);
    run_for(world, seconds);
    rigsim_actor_state after = state_of(world, plate);
    for (int axis = 0; axis < 3; axis++)
        force[axis] = (after.velocity[axis] - before.velocity[axis]) * 3 * mass / seconds;
    rigsim_world_destroy(world);
}

// An upright triangle facing +x, 2 m wide at the top and 1 m tall, with its point at a depth.
static void pressure_is_the_integral_over_the_wet_part(void) {
    for (int tenths = -1; tenths <= 15; tenths++) {
        double depth = tenths / 10.0, wet = fmin(fmax(depth, 0), 1), force[3];
        const double corners[3][3] = {{0, -depth, 0}, {0, 1 - depth, -1}, {0, 1 - depth, 1}};
        press_plate(corners, (rigsim_hull_triangle){.buoyancy = 1}, 1, 0, force);
        CHECK_NEAR(force[0], -9810 * wet * wet * (depth - 2 * wet / 3), 0.1);
    }
}

static void drag_acts_on_either_face_and_repeats_add_up(void) {
    const double corners[3][3] = {{0, -3, 0}, {0, -2, -1}, {0, -2, 1}};
    double force[3];
    press_plate(corners, (rigsim_hull_triangle){.drag = 1}, 1, 2, force);
    CHECK_NEAR(force[0], 2000, 0.1);
    press_plate(corners, (rigsim_hull_triangle){.drag = 1}, 3, -2, force);
    CHECK_NEAR(force[0], -6000, 0.3);
}

static void degenerate_triangles_give_nothing(void) {
    const double shapes[2][3][3] = {{{0, -1, 0}, {0, -1, 0}, {0, -1, 0}}, {{0, -1, 0}, {0, 0, 0}, {0, 1, 0}}};
    for (int i = 0; i < 2; i++) {
        double force[3];
        press_plate(shapes[i], (rigsim_hull_triangle){.buoyancy = 1, .drag = 1}, 1, 2, force);
        CHECK(force[0] == 0 && force[1] == 0 && force[2] == 0);
    }
}

static void only_a_failed_hull_beam_sinks_it(void) {
    const uint32_t far_ends[] = {7, 1}; // of a diagonal through the inside, and of an edge
    for (int breach = 0; breach < 2; breach++) {
        rigsim_desc *desc = new_box();
        uint32_t weak = add_beam(desc, 0, far_ends[breach], 1e5, 0);
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, weak, beam);
        beam.rest_length = 1, beam.strength = 100;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, weak, beam);
        rigsim_world *world = new_tank();
        rigsim_actor box = place(world, desc, 0, -BOX_DRAUGHT, 0);
        run_for(world, 5);
        rigsim_event event = {.index = weak};
        CHECK_EQUAL(signal_of(world, box, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 1);
        CHECK_EQUAL(count_events(world, RIGSIM_EVENT_SUNK, &event), breach);
        CHECK_EQUAL(event.index, weak);
        CHECK_EQUAL(signal_of(world, box, RIGSIM_SIGNAL_SUNK, 0), breach);
        // Its bottom and its top, of 8 m^2 each, still drag.
        CHECK_NEAR(state_of(world, box).velocity[1], breach ? -sqrt(BOX_MASS * GRAVITY / (500 * 16)) : 0,
                   0.02);
        rigsim_world_destroy(world);
    }
}

static rigsim_desc *new_float(double mass, double buoyancy) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_node, node, RIGSIM_TABLE_NODES);
    node.mass = (float)mass, node.buoyancy = (float)buoyancy;
    ADD_ROW(desc, RIGSIM_TABLE_NODES, node);
    return desc;
}

static void a_node_without_a_hull_has_its_own_buoyancy(void) {
    const double masses[] = {5, 50}, buoyancy = 200;
    for (int i = 0; i < 4; i++) {
        rigsim_world *world = new_tank();
        river still = {0, 0};
        if (i & 2)
            set_river(world, &still);
        rigsim_actor actor = place(world, new_float(masses[i & 1], buoyancy), 0, -100, 0);
        run_for(world, 6);
        double net = buoyancy - masses[i & 1] * GRAVITY;
        CHECK_NEAR(state_of(world, actor).velocity[1], copysign(sqrt(fabs(net) / 10), net), 1e-3);
        rigsim_world_destroy(world);
    }
}

static void what_floats_on_earth_floats_under_any_gravity(void) {
    const double gravities[] = {1.62, 20};
    for (int i = 0; i < 2; i++) {
        rigsim_world *world = new_world(gravities[i], RIGSIM_WORLD_NO_GROUND);
        CHECK_OK(rigsim_world_set_still_water(world, 0));
        rigsim_actor box = place(world, new_box(), 0, -BOX_DRAUGHT, 0);
        rigsim_actor neutral = place(world, new_float(50, 50 * GRAVITY), 20, -10, 0);
        run_for(world, 1);
        CHECK_NEAR(signal_of(world, box, RIGSIM_SIGNAL_DRAUGHT, 0), BOX_DRAUGHT, 0.01);
        CHECK_NEAR(state_of(world, neutral).position[1], -10, 1e-3);
        rigsim_world_destroy(world);
    }
}

static void a_falling_node_splashes_once(void) {
    rigsim_world *world = new_tank();
    place(world, new_float(50, 0), 7, 5, 0);
    run_for(world, 3);
    rigsim_event splash;
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_SPLASH, &splash), 1);
    CHECK_NEAR(splash.speed, sqrt(2 * GRAVITY * 5), 0.06);
    CHECK_NEAR(distance_between(splash.position, (double[]){7, 0, 0}), 0, 0.06);
    rigsim_world_destroy(world);
}

static void a_screw_pushes_and_steers_only_under_water(void) {
    const double mass = 1e9, thrust = 5000;
    for (int wet = 0; wet < 2; wet++) {
        rigsim_desc *desc = new_desc();
        NEW_ROW(rigsim_screw, screw, RIGSIM_TABLE_SCREWS);
        screw.node = add_node(desc, 0, 0, 0, mass);
        screw.ahead_node = add_fixed_node(desc, -2, 0, 0);
        screw.top_node = add_fixed_node(desc, 0, 3, 0);
        screw.thrust = (float)thrust;
        ADD_ROW(desc, RIGSIM_TABLE_SCREWS, screw);
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        CHECK_OK(rigsim_world_set_still_water(world, wet ? 0.1 : -0.1));
        rigsim_actor boat = place(world, desc, 0, 0, 0);
        set_control(world, boat, RIGSIM_CONTROL_THROTTLE, 0, -0.5);
        set_control(world, boat, RIGSIM_CONTROL_STEER, 0, 2.0 / 3);
        run_for(world, 1);
        rigsim_node_state node = node_of(world, boat, screw.node);
        CHECK_NEAR(node.velocity[0] * mass, wet * thrust / 2 * sqrt(0.75), 3);
        CHECK_NEAR(node.velocity[2] * mass, wet * -thrust / 2 * 0.5, 3);
        CHECK_NEAR(signal_of(world, boat, RIGSIM_SIGNAL_SCREW_THRUST, 0), wet * -thrust / 2, 0);
        rigsim_world_destroy(world);
    }
}

TEST_MAIN(CASE(a_box_floats_at_archimedes_draught), CASE(a_heeled_box_rights_itself),
          CASE(pressure_is_the_integral_over_the_wet_part), CASE(drag_acts_on_either_face_and_repeats_add_up),
          CASE(degenerate_triangles_give_nothing), CASE(only_a_failed_hull_beam_sinks_it),
          CASE(a_node_without_a_hull_has_its_own_buoyancy),
          CASE(what_floats_on_earth_floats_under_any_gravity), CASE(a_falling_node_splashes_once),
          CASE(a_screw_pushes_and_steers_only_under_water))
