// A car's engine, with a friction clutch or a converter, and the gearboxes that go by shift points.
#include "garage.h"

#define TORQUE 200.0 // N m
#define INERTIA 0.2  // kg m^2
#define IDLE 800.0   // rpm

static rigsim_desc *desc;
static rigsim_engine engine;

// Its overall ratios are 16, 10, 6.4, 4.8 and 4.
static void plan(rigsim_desc *rig, uint32_t clutch) {
    desc = without_air(rig);
    engine = default_engine();
    engine.clutch = clutch;
    engine.torque = (float)TORQUE, engine.inertia = (float)INERTIA, engine.braking_torque = 0;
    engine.idle_rpm = (float)IDLE, engine.idle_gain = 0.001f, engine.idle_throttle = 0.5f;
    engine.shift_up_rpm = engine.limiter_rpm = 6000;
    engine.shift_points = add_numbers(desc, (float[]){1200, 2500, 2500, 5000}, 4);
}

static void start(uint32_t selector, double throttle) {
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    test_in_the_air(desc);
    SET(SELECTOR, selector);
    SET(ENGINE, 1);
    SET(THROTTLE, throttle);
}

static double overall_ratio(void) {
    return GET(ENGINE_RPM) / (GET(DRIVE_SPEED) / WHEEL_RADIUS * RPM_PER_RADIAN);
}

static void drag_sets_the_free_speed_and_the_governor_the_idle(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.friction = 10, engine.viscous_friction = 0.02f, engine.pumping_torque = 20;
    start(RIGSIM_SELECTOR_NEUTRAL, 0.5);
    run(10);
    CHECK_NEAR(GET(ENGINE_RPM), (0.5 * TORQUE - 10 - 0.5 * 20) / 0.02, 2);
    SET(THROTTLE, 0);
    run(5);
    const double gain = 0.001 * (TORQUE + 20); // N m per rpm short
    CHECK_NEAR(GET(ENGINE_RPM), (gain * IDLE - 30) / (gain + 0.02), 0.5);
}

static void a_butterfly_gives_more_at_low_speed(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.flags = RIGSIM_ENGINE_BUTTERFLY;
    start(RIGSIM_SELECTOR_NEUTRAL, 0.1);
    run_until(RIGSIM_SIGNAL_ENGINE_RPM, 3000, 5);
    CHECK_NEAR(GET(ENGINE_TORQUE), TORQUE * (0.1 + 0.09 * 6000 / GET(ENGINE_RPM)), 0.01);
}

static double lowest_rpm_at_the_limiter(float drop_rpm, float time) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.friction = 40, engine.limiter_drop_rpm = drop_rpm, engine.limiter_time = time;
    start(RIGSIM_SELECTOR_NEUTRAL, 1);
    run(1);
    double lowest = 6000;
    for (int i = 0; i < 2000; i++) {
        run(STEP);
        CHECK(GET(ENGINE_RPM) < 6005);
        lowest = fmin(lowest, GET(ENGINE_RPM));
    }
    return lowest;
}

static void the_limiter_cuts_for_a_drop_or_a_time(void) {
    CHECK_NEAR(lowest_rpm_at_the_limiter(300, 0), 5700, 2);
    CHECK_NEAR(lowest_rpm_at_the_limiter(0, 0.1f), 6000 - 0.1 * 40 / INERTIA * RPM_PER_RADIAN, 5);
}

static void a_lagging_turbo_multiplies_the_torque(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.inertia = 100;
    NEW_ROW(rigsim_turbo, turbo, RIGSIM_TABLE_TURBOS);
    turbo.max_pressure = 1e5f;
    turbo.gain_curve = add_numbers(desc, (float[]){0, 0, 2000, 1}, 4);
    ADD_ROW(desc, RIGSIM_TABLE_TURBOS, turbo);
    start(RIGSIM_SELECTOR_NEUTRAL, 1);
    run(0.5);
    CHECK_NEAR(GET(BOOST), 1e5 * (1 - exp(-1)), 500);
    CHECK_NEAR(GET(ENGINE_TORQUE), TORQUE * (1 + GET(BOOST) / 1e5 * GET(ENGINE_RPM) / 2000), 0.05);
}

static void a_friction_clutch_locks_and_joins_the_inertias(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    start(RIGSIM_SELECTOR_FIRST, 0);
    run(0.5);
    CHECK_NEAR(GET(DRIVE_SPEED), 0, 1e-4);
    SET(THROTTLE, 0.25);
    run_until(RIGSIM_SIGNAL_ENGINE_RPM, 2500, 10);
    double before = GET(ENGINE_RPM);
    run(1);
    CHECK_NEAR(overall_ratio(), 16, 0.005);
    CHECK_NEAR(GET(ENGINE_RPM) - before, 50 / (INERTIA + 2 * WHEEL_INERTIA / 256) * RPM_PER_RADIAN, 8);
    SET(THROTTLE, 0);
    SET(BRAKE, 0.05);
    run(4);
    CHECK(GET(ENGINE_RUNNING) && fabs(GET(CLUTCH_TORQUE)) < 1 && fabs(GET(DRIVE_SPEED)) < 0.01);
}

static void a_friction_clutch_slips_at_its_torque(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.clutch_torque = 120;
    start(RIGSIM_SELECTOR_FIRST, 1);
    SET(BRAKE, 1);
    run(1);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 120 * 16, 0.01);
    CHECK(GET(CLUTCH_WARNING));
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_SEQUENTIAL);
    SET(CLUTCH, 0.75);
    run(0.1);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 30 * 16, 0.01);
    SET(CLUTCH, 0);
    SET(THROTTLE, 0);
    run(4);
    CHECK(!GET(ENGINE_RUNNING));
}

static void a_stalled_converter_multiplies_the_torque(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_CONVERTER);
    start(RIGSIM_SELECTOR_FIRST, 1);
    SET(BRAKE, 1);
    run(3);
    CHECK_NEAR(GET(ENGINE_RPM), sqrt(TORQUE / (9e-5 * 10 / 11)), 3);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 2 * TORQUE * 16, 20);
}

// With a steady load in first gear; gives the output's speed over the engine's.
static double settle_converter(float lockup_torque) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_CONVERTER);
    NEW_ROW(rigsim_converter, converter, RIGSIM_TABLE_CONVERTERS);
    converter.lockup_torque = lockup_torque, converter.lockup_gear = 1;
    ADD_ROW(desc, RIGSIM_TABLE_CONVERTERS, converter);
    NEW_ROW(rigsim_shaft, load, RIGSIM_TABLE_SHAFTS);
    load.viscous_friction = 16;
    add_axle(desc, load, 0, 0.5);
    start(RIGSIM_SELECTOR_FIRST, 1);
    run(8);
    CHECK_NEAR(GET(CLUTCH_TORQUE), TORQUE * 16, 10);
    return 16 / overall_ratio();
}

static void a_converter_slips_by_its_law_until_it_locks_up(void) {
    double slip = 1 - settle_converter(0), rpm = GET(ENGINE_RPM);
    CHECK_NEAR(9e-5 * rpm * rpm * 10 * slip / (1 + 10 * slip), TORQUE, 2);
    CHECK_NEAR(settle_converter(300), 1, 1e-4);
}

static double first_shift_rpm(double throttle) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.inertia = 1;
    start(RIGSIM_SELECTOR_DRIVE, throttle);
    run_until(RIGSIM_SIGNAL_SHIFTING, 1, 20);
    return GET(ENGINE_RPM);
}

static void shift_points_rise_with_the_square_of_the_throttle(void) {
    CHECK_NEAR(first_shift_rpm(0.5), 2500 + 0.25 * 2500, 25);
    CHECK_NEAR(first_shift_rpm(1), 5000, 40);
    run_until(RIGSIM_SIGNAL_GEAR, 3, 20);
    SET(THROTTLE, 0);
    SET(BRAKE, 0.02);
    run_until(RIGSIM_SIGNAL_GEAR, 1, 20);
    CHECK(GET(ENGINE_RUNNING));
}

static void a_power_shift_blends_the_ratios_under_load(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.flags = RIGSIM_ENGINE_POWER_SHIFT;
    engine.clutch_torque = 1000;
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run_until(RIGSIM_SIGNAL_SHIFTING, 1, 10);
    run(0.24);
    CHECK(GET(GEAR) == 2 && GET(APPLIED_THROTTLE) == 1 && GET(CLUTCH_TORQUE) > 0);
    CHECK_NEAR(overall_ratio(), 13, 0.1);
    run(0.4);
    CHECK(!GET(SHIFTING));
    CHECK_NEAR(overall_ratio(), 10, 0.01);
}

static void a_variator_holds_the_engine_speed_through_its_range(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.gears = add_numbers(desc, (float[]){4}, 1);
    engine.variator_range = 0.4f;
    engine.shift_down_rpm = 2000;
    start(RIGSIM_SELECTOR_DRIVE, 0.5);
    run_until(RIGSIM_SIGNAL_DRIVE_SPEED, 20, 20);
    // The ratio lags by 0.25 s, in which the wheels gain the share x. At constant power that gives a series.
    double x = 0.25 * GET(CLUTCH_TORQUE) / (2 * WHEEL_INERTIA) * WHEEL_RADIUS / 20;
    CHECK_NEAR(GET(ENGINE_RPM), 3000 * (1 + x + 3 * x * x + 15 * x * x * x), 20);
    run_until(RIGSIM_SIGNAL_DRIVE_SPEED, 32, 20);
    CHECK_NEAR(overall_ratio(), 16 * 0.4, 0.01);
}

// The default viscous rates would diverge on these wheels.
static void light_wheels_pull_without_chatter(void) {
    for (uint32_t clutch = RIGSIM_CLUTCH_FRICTION; clutch <= RIGSIM_CLUTCH_CONVERTER; clutch++) {
        plan(new_stand(2, 2), clutch);
        lighten_wheels(desc, 0.01);
        NEW_ROW(rigsim_shaft, locked, RIGSIM_TABLE_SHAFTS);
        locked.lock_torque = 1e9f, locked.viscous_friction = 1;
        add_axle(desc, locked, 0, 1);
        start(RIGSIM_SELECTOR_FIRST, 0.06);
        run(10);
        for (int i = 0; i < 200; i++) {
            double before = WHEEL(SPEED, 0);
            run(STEP);
            CHECK(before > 2 && fabs(WHEEL(SPEED, 0) - before) < 0.005);
            CHECK_NEAR(WHEEL(SPEED, 1), before, 0.02);
        }
    }
}

TEST_MAIN(CASE(drag_sets_the_free_speed_and_the_governor_the_idle), CASE(a_butterfly_gives_more_at_low_speed),
          CASE(the_limiter_cuts_for_a_drop_or_a_time), CASE(a_lagging_turbo_multiplies_the_torque),
          CASE(a_friction_clutch_locks_and_joins_the_inertias), CASE(a_friction_clutch_slips_at_its_torque),
          CASE(a_stalled_converter_multiplies_the_torque),
          CASE(a_converter_slips_by_its_law_until_it_locks_up),
          CASE(shift_points_rise_with_the_square_of_the_throttle),
          CASE(a_power_shift_blends_the_ratios_under_load),
          CASE(a_variator_holds_the_engine_speed_through_its_range), CASE(light_wheels_pull_without_chatter))
