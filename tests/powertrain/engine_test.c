// The engine and its clutch, against their equations of motion.
#include "actor/actor.h"
#include "garage.h"

static const double MOBILITY = RPM_PER_RADIAN / 10; // rpm/s per N m, of the default engine

static void test_engine(rigsim_desc *desc, rigsim_engine engine) {
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    test_in_the_air(desc);
}

static void idle_in_neutral(rigsim_desc *desc, rigsim_engine engine) {
    test_engine(desc, engine);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    SET(ENGINE, 1);
    run(TICK);
}

static rs_bus *bus(void) {
    return &rs_scene_actor(rs_scene_of(garage.world), garage.actor)->bus;
}

static void spawns_off_and_lights_at_once(void) {
    test_engine(new_stand(2, 2), default_engine());
    run(0.1);
    CHECK(GET(ENGINE_RPM) == 0 && GET(GEAR) == 0 && !GET(ENGINE_RUNNING) && !GET(IGNITION_ON));
    SET(ENGINE, 1);
    run(1);
    CHECK_NEAR(GET(ENGINE_RPM), 800, 0.1);
    CHECK_EQUAL(GET(GEAR), 1);
    CHECK_EQUAL(GET(SELECTOR_POSITION), RIGSIM_SELECTOR_DRIVE);
    CHECK(GET(DRIVE_SPEED) == 0);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_ENGINE_START, NULL), 1);
}

static void only_an_engine_has_engine_keys(void) {
    rigsim_rig *rig = compile(new_stand(2, 0));
    CHECK_EQUAL(rigsim_rig_key_count(rig, RIGSIM_SIGNAL_ENGINE_RPM), 0);
    CHECK_EQUAL(rigsim_rig_key_count(rig, RIGSIM_SIGNAL_GEAR), 0);
    CHECK_EQUAL(rigsim_rig_key_count(rig, RIGSIM_CONTROL_BRAKE_SCALE), 1);
    rigsim_rig_release(rig);
}

static void revs_by_torque_over_inertia_up_to_the_cutoff(void) {
    for (int scale = 1; scale <= 2; scale++) {
        idle_in_neutral(new_stand(0, 0), default_engine());
        SET(TORQUE_SCALE, scale);
        SET(THROTTLE, 1);
        run(1);
        CHECK_NEAR(GET(ENGINE_RPM), 800 + scale * 1000 * MOBILITY, 1);
        CHECK_NEAR(GET(ENGINE_TORQUE), scale * 1000, 0.01);
        run(2);
        CHECK_NEAR(GET(ENGINE_RPM), 1.25 * 2500, 1);
    }
}

static void engine_braking_is_exponential(void) {
    idle_in_neutral(new_stand(0, 0), default_engine());
    SET(THROTTLE, 1);
    run(2);
    double start = GET(ENGINE_RPM);
    SET(THROTTLE, 0);
    run(3);
    CHECK_NEAR(GET(ENGINE_RPM), start * exp(-3 * 200 * MOBILITY / 2500), 1);
}

static void winds_down_and_stalls_without_ignition(void) {
    test_engine(new_stand(0, 0), default_engine());
    SET(IGNITION, 1);
    SET(ENGINE, 1);
    run(TICK);
    SET(IGNITION, 0);
    CHECK_NEAR(run_until(RIGSIM_SIGNAL_ENGINE_RUNNING, 0, 5), (800 - 300) / (200 * MOBILITY), 2 * TICK);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_ENGINE_STALL, NULL), 1);
    run(2);
    CHECK(GET(ENGINE_RPM) == 0);
}

static void the_starter_cranks_it_to_idle(void) {
    test_engine(new_stand(0, 0), default_engine());
    SET(STARTER, 1);
    run(0.5);
    CHECK(GET(ENGINE_RPM) == 0);
    double seconds = 0;
    for (int rpm = 0; rpm < 800; rpm++)
        seconds += 1 / (MOBILITY * (1000 * exp(-2.7 * (rpm + 0.5) / 800) + 200));
    SET(IGNITION, 1);
    CHECK_NEAR(run_until(RIGSIM_SIGNAL_ENGINE_RUNNING, 1, 5), seconds, 2 * TICK);
}

static void stalls_against_the_brakes_and_can_be_push_started(void) {
    rigsim_engine engine = default_engine();
    engine.inertia = 1;
    test_engine(new_stand(2, 2), engine);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_STICK);
    SET(GEAR_LEVER, 5);
    SET(CLUTCH, 1);
    SET(ENGINE, 1);
    SET(BRAKE, 1);
    run(0.1);
    SET(CLUTCH, 0);
    run(0.5);
    CHECK(!GET(ENGINE_RUNNING));
    SET(BRAKE, 0);
    spin_wheel(0, 20), spin_wheel(1, 20);
    run(0.3);
    CHECK(GET(ENGINE_RUNNING));
}

static void an_electric_motor_starts_at_once_and_never_stalls(void) {
    rigsim_engine engine = default_engine();
    engine.flags = RIGSIM_ENGINE_ELECTRIC;
    engine.idle_throttle = 0;
    test_engine(new_stand(2, 2), engine);
    SET(IGNITION, 1);
    SET(STARTER, 1);
    run(TICK);
    SET(STARTER, 0);
    SET(SELECTOR, RIGSIM_SELECTOR_SECOND);
    run(0.5);
    CHECK(GET(ENGINE_RUNNING) && GET(ENGINE_RPM) == 0);
    CHECK_EQUAL(GET(SELECTOR_POSITION), RIGSIM_SELECTOR_DRIVE);
    SET(THROTTLE, 1);
    run(5);
    CHECK(GET(ENGINE_RPM) > 3000 && GET(GEAR) == 1);
    SET(IGNITION, 0);
    run(TICK);
    CHECK(!GET(ENGINE_RUNNING));
}

// The factor on the torque at one rpm, from an engine that idles there and is too heavy to leave it.
static double curve_at(const float *points, uint32_t count, float rpm) {
    rigsim_desc *desc = new_stand(0, 0);
    rigsim_engine engine = default_engine();
    engine.torque_curve = add_numbers(desc, points, count);
    engine.inertia = 1e9f;
    engine.idle_rpm = rpm;
    engine.shift_up_rpm = 1e4f;
    idle_in_neutral(desc, engine);
    SET(THROTTLE, 1);
    run(TICK);
    return GET(ENGINE_TORQUE) / engine.torque;
}

static void the_torque_curve_is_a_spline_through_even_samples(void) {
    const float ramp[] = {1000, 0, 2000, 1}, uneven[] = {1000, 0.2f, 2000, 0.4f, 3500, 1};
    CHECK_NEAR(curve_at(ramp, 4, 1250), 0.5 * 0.25 + 1.5 * pow(0.25, 2) - pow(0.25, 3), 1e-5);
    CHECK_NEAR(curve_at(ramp, 4, 500), 0, 1e-5);
    CHECK_NEAR(curve_at(ramp, 4, 5000), 1, 1e-5);
    CHECK_NEAR(curve_at(ramp + 2, 2, 500), 1, 1e-5);
    // The grid stops at 3000, as 4000 would be too far past the last point; 3990 is near enough.
    CHECK_NEAR(curve_at(uneven, 6, 5000), 0.8, 1e-5);
    CHECK_NEAR(curve_at((float[]){1000, 0.2f, 2000, 0.4f, 3990, 0.9f}, 6, 5000), 0.9, 1e-5);
    CHECK_NEAR(curve_at((float[]){2000, 0.2f, 1000, 0.4f}, 4, 1500), 1, 1e-5);
}

// Engine and wheels then turn as one body, whose inertia is the engine's and the wheels' over the ratio
// squared.
static void a_closed_clutch_joins_the_inertias(void) {
    for (int factor = 1; factor <= 2; factor++) {
        rigsim_engine engine = default_engine();
        engine.drive_factor = (float)factor;
        engine.final_ratio = 1.5f;
        test_engine(new_stand(2, 2), engine);
        SET(SELECTOR, RIGSIM_SELECTOR_FIRST);
        SET(ENGINE, 1);
        SET(THROTTLE, 1);
        run_until(RIGSIM_SIGNAL_ENGINE_RPM, 1500, 5);
        CHECK(GET(CLUTCH_ENGAGEMENT) == 1);
        double start = GET(ENGINE_RPM), ratio = 6;
        run(0.5);
        double gain = 0.5 * 1000 * RPM_PER_RADIAN / (10 + 2 * WHEEL_INERTIA / (factor * ratio * ratio));
        CHECK_NEAR(GET(ENGINE_RPM) - start, gain, 0.02 * gain);
        CHECK_NEAR(GET(DRIVE_SPEED) / WHEEL_RADIUS * RPM_PER_RADIAN * ratio, GET(ENGINE_RPM), 15);
    }
}

static void a_slipping_clutch_carries_half_as_much_again_as_first_gear(void) {
    rigsim_engine engine = default_engine();
    engine.inertia = 1000;
    test_engine(new_stand(2, 2), engine);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_STICK);
    SET(GEAR_LEVER, 3);
    SET(CLUTCH, 1);
    SET(ENGINE, 1);
    SET(BRAKE, 1);
    run(TICK);
    SET(CLUTCH, 0);
    run(0.2);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 1.5 * 1000 * 16, 0.1);
}

static void the_pump_revs_and_loads_it(void) {
    idle_in_neutral(new_stand(0, 0), default_engine());
    CHECK(bus()->has_engine && bus()->pump_ready && GET(CRANK_FACTOR) == 0);
    bus()->pump_demand = true;
    run(3);
    CHECK_NEAR(GET(CRANK_FACTOR), 0.99, 0.005);
    SET(THROTTLE, 1);
    run(TICK);
    double start = GET(ENGINE_RPM);
    bus()->pump_work = (float)(500 * start * 0.105 * STEP / 8);
    run(TICK);
    CHECK_NEAR(GET(ENGINE_RPM) - start, 500 * MOBILITY * TICK, 0.05);
}

static void drowns(void) {
    rigsim_desc *desc = new_stand(0, 0);
    NEW_ROW(rigsim_intake, intake, RIGSIM_TABLE_INTAKES);
    ADD_ROW(desc, RIGSIM_TABLE_INTAKES, intake);
    idle_in_neutral(desc, default_engine());
    CHECK_OK(rigsim_world_set_still_water(garage.world, 1));
    run(2 * TICK); // one to get wet
    CHECK(!GET(ENGINE_RUNNING) && !bus()->pump_ready);
}

static void machinery_can_work_the_pedals_and_shift(void) {
    test_engine(new_stand(2, 2), default_engine());
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_SEQUENTIAL);
    SET(ENGINE, 1);
    run(TICK);
    bus()->throttle = (rs_override){true, 0.5f};
    bus()->clutch = (rs_override){true, 0.125f};
    bus()->foot_brake = (rs_override){true, 0.75f};
    bus()->shift_request = 1;
    run(2 * TICK);
    CHECK(GET(APPLIED_THROTTLE) == 0.5 && GET(CLUTCH_ENGAGEMENT) == 0.125 && GET(APPLIED_BRAKE) == 0.75);
    CHECK(GET(GEAR) == 1 && bus()->shift_request == 0);
}

static void the_compressor_purges(void) {
    rigsim_engine engine = default_engine();
    engine.flags = RIGSIM_ENGINE_AIR_COMPRESSOR;
    idle_in_neutral(new_stand(0, 0), engine);
    run(50);
    CHECK_NEAR(GET(AIR_CHARGE), 800 * 50 / 50000.0, 0.001);
    run(13);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_AIR_PURGE, NULL), 1);
}

TEST_MAIN(CASE(spawns_off_and_lights_at_once), CASE(only_an_engine_has_engine_keys),
          CASE(revs_by_torque_over_inertia_up_to_the_cutoff), CASE(engine_braking_is_exponential),
          CASE(winds_down_and_stalls_without_ignition), CASE(the_starter_cranks_it_to_idle),
          CASE(stalls_against_the_brakes_and_can_be_push_started),
          CASE(an_electric_motor_starts_at_once_and_never_stalls),
          CASE(the_torque_curve_is_a_spline_through_even_samples), CASE(a_closed_clutch_joins_the_inertias),
          CASE(a_slipping_clutch_carries_half_as_much_again_as_first_gear), CASE(the_pump_revs_and_loads_it),
          CASE(drowns), CASE(machinery_can_work_the_pedals_and_shift), CASE(the_compressor_purges))
