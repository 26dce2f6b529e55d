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

static double lowest_rpm_at_the_limiter(float drop_rpm, float time, uint32_t flags) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.flags = flags;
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
    const double timed = 6000 - 0.1 * 40 / INERTIA * RPM_PER_RADIAN;
    CHECK_NEAR(lowest_rpm_at_the_limiter(300, 0.1f, 0), 5700, 2);
    CHECK_NEAR(lowest_rpm_at_the_limiter(0, 0.1f, 0), timed, 5);
    CHECK_NEAR(lowest_rpm_at_the_limiter(300, 0.1f, RIGSIM_ENGINE_BRIEF_CUT), timed, 5);
    CHECK_NEAR(lowest_rpm_at_the_limiter(100, 0.1f, RIGSIM_ENGINE_BRIEF_CUT), 5900, 2);
}

static void a_soft_limiter_settles_where_the_throttle_meets_the_drag(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.friction = 40, engine.limiter_fade_rpm = 50;
    start(RIGSIM_SELECTOR_NEUTRAL, 1);
    run(1.5);
    CHECK_NEAR(GET(ENGINE_RPM), 6000 + 50 * (1 - 40 / TORQUE), 0.1);
}

static void cruise_control_holds_the_rpm_against_every_kind_of_drag(void) {
    for (int butterfly = 0; butterfly <= 1; butterfly++) {
        plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
        engine.flags = butterfly ? RIGSIM_ENGINE_BUTTERFLY : 0;
        engine.friction = 10, engine.viscous_friction = 0.01f, engine.pumping_torque = 20,
        engine.braking_torque = 30;
        start(RIGSIM_SELECTOR_NEUTRAL, 0.6);
        run_until(RIGSIM_SIGNAL_ENGINE_RPM, 3500, 5);
        double rpm = GET(ENGINE_RPM);
        SET(THROTTLE, 0);
        SET(CRUISE, 1);
        run(3);
        CHECK_NEAR(GET(ENGINE_RPM), rpm, 2);
    }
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
static double settle_converter(float lockup_torque, float lockup_rpm) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_CONVERTER);
    NEW_ROW(rigsim_converter, converter, RIGSIM_TABLE_CONVERTERS);
    converter.lockup_torque = lockup_torque, converter.lockup_gear = 1;
    converter.lockup_rpm = lockup_rpm, converter.lockup_range_rpm = 100, converter.unlock_brake = 0.2f;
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
    double slip = 1 - settle_converter(0, 0), rpm = GET(ENGINE_RPM);
    CHECK_NEAR(9e-5 * rpm * rpm * 10 * slip / (1 + 10 * slip), TORQUE, 2);
    CHECK_NEAR(settle_converter(300, 0), 1, 1e-4);
    CHECK_NEAR(settle_converter(300, 4000), 1 - slip, 1e-3);
    CHECK_NEAR(settle_converter(300, 2000), 1, 1e-4);
    SET(BRAKE_SCALE, 0);
    SET(BRAKE, 0.3);
    run(3);
    CHECK_NEAR(16 / overall_ratio(), 1 - slip, 2e-3);
}

static double first_shift_rpm(double throttle) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.inertia = 1;
    start(RIGSIM_SELECTOR_DRIVE, throttle);
    run_until(RIGSIM_SIGNAL_SHIFTING, 1, 20);
    return GET(ENGINE_RPM);
}

static void shift_points_rise_with_the_square_of_the_throttle(void) {
    CHECK_NEAR(first_shift_rpm(0.5), 2500 + pow(0.5 * 4 / 3, 2) * 2500, 25);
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

static void a_gentle_driver_gets_a_slower_power_shift(void) {
    const double throttles[] = {0.3, 0.5625, 1}, times[] = {0.6, 0.35, 0.1};
    for (int i = 0; i < 3; i++) {
        plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
        engine.flags = RIGSIM_ENGINE_POWER_SHIFT;
        engine.shift_time = 0.1f, engine.gentle_shift_time = 0.6f;
        start(RIGSIM_SELECTOR_DRIVE, throttles[i]);
        run_until(RIGSIM_SIGNAL_SHIFTING, 1, 10);
        CHECK_NEAR(run_until(RIGSIM_SIGNAL_SHIFTING, 0, 1), times[i], 1.5 * TICK);
    }
}

static void an_instant_shift_keeps_the_clutch_closed_and_cuts_the_ignition(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.flags = RIGSIM_ENGINE_INSTANT_SHIFT, engine.ignition_cut_time = 0.15f;
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run_until(RIGSIM_SIGNAL_GEAR, 2, 10);
    double speed = GET(DRIVE_SPEED) / WHEEL_RADIUS,
           momentum = 2 * WHEEL_INERTIA * speed + 10 * INERTIA * GET(ENGINE_RPM) / RPM_PER_RADIAN;
    run(0.13);
    CHECK(GET(ENGINE_TORQUE) == 0 && GET(CLUTCH_ENGAGEMENT) == 1 && GET(SHIFTING));
    CHECK_NEAR(overall_ratio(), 10, 0.05);
    // What the engine had too much of has gone into the wheels.
    CHECK_NEAR(GET(DRIVE_SPEED) / WHEEL_RADIUS, momentum / (2 * WHEEL_INERTIA + 100 * INERTIA), 0.15);
    run(0.02);
    CHECK(GET(ENGINE_TORQUE) == TORQUE && !GET(SHIFTING));
}

// It coasts at 4000 rpm in first gear, and shifts up once its point has fallen to that.
static void eagerness_is_held_off_the_throttle_and_then_fades(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.inertia = 0.5f;
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run(1);
    run_until(RIGSIM_SIGNAL_DRIVE_SPEED, 4000 / RPM_PER_RADIAN / 16 * WHEEL_RADIUS, 10);
    SET(THROTTLE, 0);
    double waited = run_until(RIGSIM_SIGNAL_SHIFTING, 1, 10);
    CHECK_NEAR(waited, 2.25 + (1 - sqrt((GET(ENGINE_RPM) - 2500) / 2500)) / 0.15, 0.05);
}

// On the stand all the engine's power is wheelspin.
static void wheelspin_forbids_a_shift(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_FRICTION);
    engine.friction = 20, engine.up_slip_power = 1000;
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run_until(RIGSIM_SIGNAL_ENGINE_RPM, 5900, 10);
    CHECK_EQUAL(GET(GEAR), 1);
}

static void a_centrifugal_clutch_closes_with_the_rpm_and_may_slip_by_a_law(void) {
    for (int slips = 0; slips <= 1; slips++) {
        plan(new_stand(2, 2), RIGSIM_CLUTCH_CENTRIFUGAL);
        engine.launch_rpm = 1000, engine.launched_rpm = slips ? 1200 : 3000;
        engine.clutch_torque = 400, engine.clutch_slip_rpm = slips ? 5000 : 0;
        start(RIGSIM_SELECTOR_FIRST, 1);
        SET(BRAKE, 1);
        run(3);
        CHECK_NEAR(GET(ENGINE_RPM), slips ? 5000 * TORQUE / 400 : 1000 + 2000 * TORQUE / 400, 5);
    }
}

static void the_gearbox_loses_torque_at_its_input(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_DIRECT);
    engine.flags = RIGSIM_ENGINE_ELECTRIC, engine.gearbox_friction = 10,
    engine.gearbox_viscous_friction = 0.02f;
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run(1);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 16 * (TORQUE - 10 - 0.02 * GET(ENGINE_RPM)), 0.01);
}

static void a_motor_regenerates_under_a_light_pedal(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_DIRECT);
    engine.flags = RIGSIM_ENGINE_ELECTRIC, engine.idle_rpm = 0;
    engine.regeneration_curve = add_numbers(desc, (float[]){0, 0, 1000, 90}, 4);
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run(0.6);
    SET(THROTTLE, 0.05);
    run(TICK);
    CHECK_NEAR(GET(CLUTCH_TORQUE), 16 * (0.05 * TORQUE - 90 * (1 - 0.05 / 0.15)), 0.01);
    SET(THROTTLE, 0);
    run_until(RIGSIM_SIGNAL_ENGINE_RPM, 900, 5);
    double rpm = GET(ENGINE_RPM);
    run(1);
    CHECK_NEAR(GET(ENGINE_RPM), rpm * exp(-0.09 * RPM_PER_RADIAN * 256 / (2 * WHEEL_INERTIA)), 2);
}

static void a_regulated_speed_limit_leaves_no_excess_either_way(void) {
    plan(new_stand(2, 2), RIGSIM_CLUTCH_DIRECT);
    engine.flags = RIGSIM_ENGINE_ELECTRIC, engine.idle_rpm = 0, engine.friction = 100;
    engine.speed_limit = 6, engine.reverse_speed_limit = 3,
    engine.speed_limit_gains = (rigsim_gains){0.2f, 1, 0};
    start(RIGSIM_SELECTOR_DRIVE, 1);
    run(7);
    CHECK_NEAR(GET(DRIVE_SPEED), 6, 0.01);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 0.5, 0.01);
    SET(SELECTOR, RIGSIM_SELECTOR_REVERSE);
    run(8);
    CHECK_NEAR(GET(DRIVE_SPEED), -3, 0.01);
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
          CASE(a_variator_holds_the_engine_speed_through_its_range), CASE(light_wheels_pull_without_chatter),
          CASE(a_soft_limiter_settles_where_the_throttle_meets_the_drag),
          CASE(cruise_control_holds_the_rpm_against_every_kind_of_drag),
          CASE(a_gentle_driver_gets_a_slower_power_shift),
          CASE(an_instant_shift_keeps_the_clutch_closed_and_cuts_the_ignition),
          CASE(eagerness_is_held_off_the_throttle_and_then_fades), CASE(wheelspin_forbids_a_shift),
          CASE(a_centrifugal_clutch_closes_with_the_rpm_and_may_slip_by_a_law),
          CASE(the_gearbox_loses_torque_at_its_input), CASE(a_motor_regenerates_under_a_light_pedal),
          CASE(a_regulated_speed_limit_leaves_no_excess_either_way))
