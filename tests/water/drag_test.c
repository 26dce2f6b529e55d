// Drag in water: fords, currents and hard landings, and the water that an actor is put into.
#include "tank.h"

#include <math.h>

#define RALLY_CAR "corpus/jbeam/ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/wrc+_tarmac_balanced.pc"

static rigsim_spawn_options moving(double y, int axis, double speed) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[1] = y, options.velocity[axis] = speed;
    return options;
}

static rigsim_actor throw_in(rigsim_world *world, rigsim_desc *desc, rigsim_spawn_options options) {
    rigsim_rig *rig = compile(desc);
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    return actor;
}

static rigsim_desc *lone_node(double mass) {
    rigsim_desc *desc = new_desc();
    add_node(desc, 0, 0, 0, mass);
    return desc;
}

static rigsim_world *weightless_tank(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_set_still_water(world, 0));
    return world;
}

// Under a drag of k m v^2, one over the speed grows by k each second.
static void a_node_of_any_mass_slows_by_the_square_of_its_speed(void) {
    const double masses[] = {0.001, 0.15, 5, 50}, speeds[] = {1, 30, 2000};
    for (int i = 0; i < 12; i++) {
        double mass = masses[i % 4], speed = speeds[i / 4], k = fmin(10 / mass, 2);
        rigsim_world *world = weightless_tank();
        rigsim_actor node = throw_in(world, lone_node(mass), moving(-10, 0, speed));
        for (int step = 0; step < 200; step++) {
            CHECK_OK(rigsim_world_step(world, 1));
            CHECK_NEAR(1 / state_of(world, node).velocity[0], 1 / speed + k * step / 2000, 1e-4);
        }
        rigsim_world_destroy(world);
    }
}

// Ten rows of ten nodes of 1 kg, 10 cm apart and 2 cm under water. Each stands for a square of 2 / 500 m^2.
static void a_floor_of_light_nodes_drags_by_its_leading_edge(void) {
    for (int axis = 0; axis < 3; axis++) {
        rigsim_desc *desc = new_desc();
        for (int row = 0; row < 10; row++)
            for (int column = 0; column < 10; column++)
                add_node(desc, row * 0.1, 0, column * 0.1, 1);
        rigsim_world *world = weightless_tank();
        rigsim_actor floor = throw_in(world, desc, moving(-0.02, axis, -10));
        run_for(world, 0.01);
        double before = state_of(world, floor).velocity[axis];
        run_for(world, 0.01);
        double drag = 100 * (1 / before - 1 / state_of(world, floor).velocity[axis]) / 0.01; // kg/m
        CHECK_NEAR(drag, axis == 1 ? 100 * 2 : 500 * (0.9 + sqrt(2.0 / 500)) * 0.02, 0.1);
        rigsim_world_destroy(world);
    }
}

static void a_current_carries_a_rig_without_a_hull(void) {
    rigsim_world *world = weightless_tank();
    river stream = {0, 3};
    set_river(world, &stream);
    rigsim_actor node = place(world, lone_node(20), 0, -10, 0);
    run_for(world, 4);
    CHECK_NEAR(state_of(world, node).velocity[0], 3 - 1 / (1.0 / 3 + 0.5 * 4), 1e-3);
    rigsim_world_destroy(world);
}

// A plate of 2 m^2 on three nodes meets a current face on. Unchecked, its drag would throw it back.
static void a_light_hull_is_stopped_and_never_turned_back(void) {
    const double speeds[] = {2, 15, 300};
    for (int i = 0; i < 6; i++) {
        rigsim_desc *desc = new_desc();
        NEW_ROW(rigsim_hull_triangle, plate, RIGSIM_TABLE_HULL_TRIANGLES);
        for (uint32_t corner = 0; corner < 3; corner++)
            plate.nodes[corner] = add_node(desc, 0, 2 * (corner == 1), 2 * (corner == 2), 1);
        plate.buoyancy = 0;
        ADD_ROW(desc, RIGSIM_TABLE_HULL_TRIANGLES, plate);
        rigsim_world *world = weightless_tank();
        river stream = {0, -4};
        double current = i < 3 ? 0 : stream.current, last = speeds[i % 3];
        if (current != 0)
            set_river(world, &stream);
        rigsim_actor actor = throw_in(world, desc, moving(-10, 0, last));
        for (int step = 0; step < 200; step++) {
            CHECK_OK(rigsim_world_step(world, 1));
            double speed = state_of(world, actor).velocity[0];
            CHECK(speed <= last + 1e-4 && speed >= current - 1e-4);
            last = speed;
        }
        CHECK_NEAR(last, current, 0.05);
        rigsim_world_destroy(world);
    }
}

static void check_ford(const char *path, double depth, double speed) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor car = throw_in(world, load_desc(path), moving(0, 0, -speed));
    run_for(world, 0.2);
    double dry_speed = -state_of(world, car).velocity[0];
    CHECK_OK(rigsim_world_set_still_water(world, depth));
    run_for(world, 0.6);
    CHECK_EQUAL(signal_of(world, car, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    double wet_speed = -state_of(world, car).velocity[0]; // along the road, for a kart may somersault
    CHECK(wet_speed > 0 && wet_speed < dry_speed - 1);
    rigsim_world_destroy(world);
}

static void a_ford_slows_the_sample_coupe_and_breaks_nothing(void) {
    check_ford(source_path("examples/rigs/sprig"), 0.15, 25);
    check_ford(source_path("examples/rigs/sprig"), 1000, 25);
}

static void and_real_cars_too(void) {
    check_ford(shared_path(RALLY_CAR), 0.15, 25);
    check_ford(shared_path("corpus/jbeam/ntoff-beamng-mods/ekart"), 0.05, 40);
}

// Between soundings it is lifted out of the water, and then put back.
static void a_teleport_changes_the_hulls_forces_at_once(void) {
    rigsim_world *world = new_tank();
    rigsim_actor box = place(world, new_box(), 0, -BOX_DRAUGHT, 0);
    run_for(world, 1);
    for (int afloat = 0; afloat < 2; afloat++) {
        CHECK_OK(rigsim_world_step(world, 1));
        rigsim_spawn_options to = moving(afloat ? -BOX_DRAUGHT : 50, 0, 0);
        CHECK_OK(rigsim_actor_teleport(world, box, &to));
        CHECK_OK(rigsim_world_step(world, 9));
        CHECK_NEAR(state_of(world, box).velocity[1], afloat ? 0 : -GRAVITY * 8 / 2000, 1e-3);
    }
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_SPLASH, NULL), 0);
    rigsim_world_destroy(world);
}

// A shoal lies under one end, and a prop slides by what the gauge reads.
static void the_depth_gauge_reads_the_water_under_the_keel(void) {
    rigsim_world *world = new_tank();
    rigsim_desc *desc = new_box();
    NEW_ROW(rigsim_prop, needle, RIGSIM_TABLE_PROPS);
    NEW_ROW(rigsim_prop_animation, slide, RIGSIM_TABLE_PROP_ANIMATIONS);
    needle.nodes[1] = 1, needle.nodes[2] = 4;
    slide.prop = ADD_ROW(desc, RIGSIM_TABLE_PROPS, needle);
    slide.channel = 5, slide.gain = 1;
    CHECK_OK(rigsim_desc_add_text(desc, "water_depth", &slide.gauge));
    ADD_ROW(desc, RIGSIM_TABLE_PROP_ANIMATIONS, slide);
    rigsim_actor box = place(world, desc, 0, -BOX_DRAUGHT, 0);
    CHECK_NEAR(signal_of(world, box, RIGSIM_SIGNAL_KEEL_CLEARANCE, 0), 1e4, 0);
    rigsim_collider_options shoal;
    rigsim_collider handle;
    rigsim_collider_options_init(&shoal, sizeof shoal);
    shoal.shape = RIGSIM_SHAPE_BOX;
    shoal.position[0] = 2, shoal.position[1] = -8;
    shoal.half_extents[0] = shoal.half_extents[1] = 1, shoal.half_extents[2] = 5;
    CHECK_OK(rigsim_collider_add(world, &shoal, &handle));
    CHECK_NEAR(signal_of(world, box, RIGSIM_SIGNAL_KEEL_CLEARANCE, 0), 7 - BOX_DRAUGHT, 1e-4);
    run_for(world, 0.02);
    rigsim_placement placed;
    CHECK_OK(rigsim_actor_read_placements(world, box, RIGSIM_PLACE_PROPS, NULL, &placed, sizeof placed, 1));
    CHECK_NEAR(fabs(placed.matrix[7] + BOX_DRAUGHT), 7 - BOX_DRAUGHT, 0.01);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_node_of_any_mass_slows_by_the_square_of_its_speed),
          CASE(a_floor_of_light_nodes_drags_by_its_leading_edge),
          CASE(a_current_carries_a_rig_without_a_hull), CASE(a_light_hull_is_stopped_and_never_turned_back),
          CASE(a_ford_slows_the_sample_coupe_and_breaks_nothing), CASE(and_real_cars_too),
          CASE(a_teleport_changes_the_hulls_forces_at_once),
          CASE(the_depth_gauge_reads_the_water_under_the_keel))
