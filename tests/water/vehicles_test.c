// Whole vehicles in the water.
#include "tank.h"

#include <math.h>

static rigsim_actor launch(rigsim_world *world, double throttle) {
    rigsim_actor boat = stand(world, load_desc(source_path("examples/rigs/boat.boat")), 0, -0.5, 0);
    set_control(world, boat, RIGSIM_CONTROL_THROTTLE, 0, throttle);
    run_for(world, 15);
    return boat;
}

static void the_sample_boat_goes_ahead_and_astern(void) {
    for (int way = -1; way <= 1; way += 2) {
        rigsim_world *world = new_tank();
        rigsim_actor boat = launch(world, way * 0.5);
        CHECK(way * signal_of(world, boat, RIGSIM_SIGNAL_FORWARD_SPEED, 0) > 1);
        CHECK_NEAR(signal_of(world, boat, RIGSIM_SIGNAL_ROLL, 0), 0, 0.02);
        CHECK_EQUAL(signal_of(world, boat, RIGSIM_SIGNAL_SUNK, 0), 0);
        rigsim_world_destroy(world);
    }
}

static void the_sample_boat_turns_both_ways(void) {
    for (int side = -1; side <= 1; side += 2) {
        rigsim_world *world = new_tank();
        rigsim_actor boat = launch(world, 1);
        set_control(world, boat, side < 0 ? RIGSIM_CONTROL_RUDDER : RIGSIM_CONTROL_STEER, 0, side * 0.4);
        run_for(world, 3);
        // It sets out towards -x, so right is -z.
        CHECK(side * state_of(world, boat).velocity[2] < -2);
        CHECK(side * state_of(world, boat).angular_velocity[1] < -0.1);
        run_for(world, 20);
        CHECK_NEAR(signal_of(world, boat, RIGSIM_SIGNAL_ROLL, 0), 0, 0.5);
        rigsim_world_destroy(world);
    }
}

static void deep_water_crushes_the_sample_boat_and_it_sinks(void) {
    for (int depth = 100; depth <= 1000; depth += 450) {
        rigsim_world *world = new_tank();
        rigsim_actor boat = stand(world, load_desc(source_path("examples/rigs/boat.boat")), 0, -depth, 0);
        run_for(world, 10);
        CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BLOW_UP, NULL), 0);
        CHECK_EQUAL(signal_of(world, boat, RIGSIM_SIGNAL_SUNK, 0), 1);
        double sinking = -state_of(world, boat).velocity[1];
        CHECK(sinking > 0.5 && sinking < 5);
        rigsim_world_destroy(world);
    }
}

static void an_engine_drowns_when_its_intake_goes_under(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 2, 1000);
    NEW_ROW(rigsim_engine, engine, RIGSIM_TABLE_ENGINES);
    const float gears[] = {3, 2, 1};
    CHECK_OK(rigsim_desc_add_numbers(desc, gears, 3, &engine.gears));
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    NEW_ROW(rigsim_intake, intake, RIGSIM_TABLE_INTAKES);
    intake.node = 2;
    ADD_ROW(desc, RIGSIM_TABLE_INTAKES, intake);
    rigsim_actor truck = stand(world, desc, 0, 0, 0);
    set_control(world, truck, RIGSIM_CONTROL_ENGINE, 0, 1);
    for (int deep = 0; deep < 2; deep++) {
        CHECK_OK(rigsim_world_set_still_water(world, deep ? 1.1 : 0.9));
        run_for(world, 1);
        CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_DROWNED, 0), deep);
        CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_ENGINE_RUNNING, 0), !deep);
    }
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(the_sample_boat_goes_ahead_and_astern), CASE(the_sample_boat_turns_both_ways),
          CASE(deep_water_crushes_the_sample_boat_and_it_sinks),
          CASE(an_engine_drowns_when_its_intake_goes_under))
