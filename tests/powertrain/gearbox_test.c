// Each gearbox mode, and the automatic's decisions.
#include "garage.h"

static void start(rigsim_desc *desc, uint32_t mode) {
    add_default_engine(desc);
    test_on_the_road(desc);
    SET(GEARBOX_MODE, mode);
    SET(ENGINE, 1);
    run(0.2);
}

static void start_cart(uint32_t mode) {
    start(new_cart(WHEEL_MASS), mode);
}

static double rpm_from_wheels(double ratio) {
    return GET(DRIVE_SPEED) / WHEEL_RADIUS * RPM_PER_RADIAN * ratio;
}

static void flick(int direction) {
    SET(SHIFT, direction);
    run(TICK);
    SET(SHIFT, 0);
    run(TICK);
}

static void one_default_engine_row_drives_through_every_gear(void) {
    start_cart(RIGSIM_GEARBOX_AUTOMATIC);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_SHIFT, NULL), 1);
    SET(THROTTLE, 1);
    for (int gear = 2; gear <= 5; gear++) {
        run_until(RIGSIM_SIGNAL_SHIFTING, 1, 15);
        // First gear goes by the wheels' speed, as its clutch may slip.
        CHECK_NEAR(gear == 2 ? rpm_from_wheels(16) : GET(ENGINE_RPM), 2400, 25);
        run_until(RIGSIM_SIGNAL_SHIFTING, 0, 1);
        rigsim_event event;
        CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_SHIFT, &event), 1);
        CHECK(event.value == (float)gear && GET(GEAR) == gear);
    }
    CHECK(GET(FORWARD_SPEED) > 20 && state_of(garage.world, garage.actor).position[0] < -50);
    CHECK_NEAR(GET(ODOMETER), -state_of(garage.world, garage.actor).position[0], 0.1 * GET(ODOMETER));
    CHECK_NEAR(GET(SPEEDOMETER), GET(DRIVE_SPEED), 0.3);

    SET(THROTTLE, 0);
    SET(BRAKE, 0.05);
    run_until(RIGSIM_SIGNAL_GEAR, 1, 20);
    run(3);
    CHECK(GET(ENGINE_RUNNING) && GET(SPEED) < 0.05);
}

static void a_light_foot_shifts_early(void) {
    start_cart(RIGSIM_GEARBOX_AUTOMATIC);
    SET(THROTTLE, 0.35);
    run_until(RIGSIM_SIGNAL_GEAR, 2, 30);
    run_until(RIGSIM_SIGNAL_SHIFTING, 0, 1);
    run_until(RIGSIM_SIGNAL_SHIFTING, 1, 30);
    CHECK(GET(ENGINE_RPM) < 2100);
    run_until(RIGSIM_SIGNAL_SHIFTING, 0, 1);
    CHECK_EQUAL(GET(GEAR), 3);
}

static void a_heavy_foot_kicks_down(void) {
    start_cart(RIGSIM_GEARBOX_SEMI_AUTOMATIC);
    SET(GEAR_LEVER, 3);
    SET(THROTTLE, 0.5);
    run_until(RIGSIM_SIGNAL_DRIVE_SPEED, 9.5, 20);
    CHECK(GET(GEAR) == 3 && GET(ENGINE_RPM) > 1100 && rpm_from_wheels(10) < 2000);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_AUTOMATIC);
    SET(THROTTLE, 1);
    run(0.3);
    CHECK_EQUAL(GET(GEAR), 2);
}

static void the_lever_reaches_neutral_from_where_it_starts(void) {
    start_cart(RIGSIM_GEARBOX_SEMI_AUTOMATIC);
    run(0.1);
    CHECK_EQUAL(GET(GEAR), 1);
    SET(GEAR_LEVER, RIGSIM_LEVER_NEUTRAL);
    run(1);
    CHECK_EQUAL(GET(GEAR), 0);
    SET(ENGINE, 0);
    run(TICK);
    SET(ENGINE, 1);
    run(TICK);
    CHECK(GET(ENGINE_RUNNING) && GET(GEAR) == 0);
}

static void the_selector_limits_the_gears(void) {
    start_cart(RIGSIM_GEARBOX_AUTOMATIC);
    SET(THROTTLE, 1);
    SET(SELECTOR, RIGSIM_SELECTOR_FIRST);
    run(6);
    CHECK(GET(GEAR) == 1 && GET(ENGINE_RPM) > 3000);
    SET(SELECTOR, RIGSIM_SELECTOR_SECOND);
    run(5);
    CHECK(GET(GEAR) == 2 && GET(ENGINE_RPM) > 3000);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    run(TICK);
    CHECK(GET(GEAR) == 0 && GET(CLUTCH_TORQUE) == 0);
    SET(SELECTOR, RIGSIM_SELECTOR_DRIVE);
    run(TICK);
    CHECK_EQUAL(GET(GEAR), 3);
}

static void reverses(void) {
    start_cart(RIGSIM_GEARBOX_AUTOMATIC);
    SET(SELECTOR, RIGSIM_SELECTOR_REVERSE);
    SET(THROTTLE, 1);
    run(6);
    CHECK_EQUAL(GET(GEAR), -1);
    CHECK_NEAR(GET(DRIVE_SPEED), -3125 / RPM_PER_RADIAN / 16 * WHEEL_RADIUS, 0.2);
    CHECK(GET(FORWARD_SPEED) < -9);
}

static void a_timed_shift_cuts_and_restores_the_throttle(void) {
    start_cart(RIGSIM_GEARBOX_SEMI_AUTOMATIC);
    SET(THROTTLE, 1);
    run(3);
    CHECK(GET(GEAR) == 1 && GET(CLUTCH_ENGAGEMENT) == 1);
    SET(SHIFT, 1);
    run(0.1);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 0.25, 1e-4);
    CHECK_NEAR(GET(CLUTCH_ENGAGEMENT), 0.25, 1e-4);
    CHECK_EQUAL(GET(GEAR), 1);
    run(0.11);
    CHECK(GET(GEAR) == 2 && GET(APPLIED_THROTTLE) < 1e-4);
    run(0.19);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 0.5 * sqrt(0.5), 1e-3);
    run(0.2);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 0.75, 0.005);
    run(1);
    CHECK(GET(GEAR) == 2 && GET(APPLIED_THROTTLE) == 1);
    SET(GEAR_LEVER, 4);
    run(1);
    CHECK_EQUAL(GET(GEAR), 4);
    SET(GEAR_LEVER, 6);
    run(1);
    CHECK_EQUAL(GET(GEAR), 4);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_AUTOMATIC);
    run(TICK);
    CHECK_EQUAL(GET(SELECTOR_POSITION), RIGSIM_SELECTOR_DRIVE);
}

static void a_sequential_box_grinds_without_the_clutch(void) {
    start(new_stand(0, 0), RIGSIM_GEARBOX_SEQUENTIAL);
    flick(1);
    CHECK_EQUAL(GET(GEAR), 0);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_GEAR_GRIND, NULL), 1);
    SET(CLUTCH, 1);
    flick(1), flick(1);
    CHECK_EQUAL(GET(GEAR), 2);
    flick(-1), flick(-1), flick(-1), flick(-1);
    CHECK_EQUAL(GET(GEAR), -1);
}

static void a_stick_goes_in_once_the_clutch_opens(void) {
    start(new_stand(0, 0), RIGSIM_GEARBOX_STICK);
    SET(GEAR_LEVER, 3);
    run(0.1);
    CHECK_EQUAL(GET(GEAR), 0);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_GEAR_GRIND, NULL), 1);
    SET(CLUTCH, 0.8);
    run(TICK);
    CHECK_EQUAL(GET(GEAR), 3);
    CHECK_NEAR(GET(CLUTCH_ENGAGEMENT), 0.2, 1e-6);
}

static void the_range_changes_only_in_neutral(void) {
    rigsim_desc *desc = new_stand(0, 0);
    rigsim_engine engine = default_engine();
    engine.gears = add_numbers(desc, (float[]){9, 8, 7, 6, 5, 4, 3, 2, 1}, 9);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    test_in_the_air(desc);
    CHECK_EQUAL(GET(GEAR_COUNT), 9);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_RANGES);
    SET(CLUTCH, 1);
    SET(GEAR_LEVER, 2);
    run(TICK);
    SET(GEAR_RANGE, 1);
    run(TICK);
    CHECK_EQUAL(GET(GEAR), 2);
    SET(GEAR_LEVER, 0);
    run(TICK);
    SET(GEAR_LEVER, 2);
    run(TICK);
    CHECK_EQUAL(GET(GEAR), 8);
}

static void arcade_pedals_start_and_reverse(void) {
    rigsim_desc *desc = new_cart(WHEEL_MASS);
    add_default_engine(desc);
    test_on_the_road(desc);
    SET(ARCADE, 1);
    SET(IGNITION, 1);
    SET(BRAKE, 1);
    run(2);
    CHECK(GET(ENGINE_RUNNING) && GET(GEAR) == -1 && GET(FORWARD_SPEED) < -2 && GET(APPLIED_BRAKE) == 0);
    SET(BRAKE, 0);
    SET(THROTTLE, 1);
    run(TICK);
    CHECK(GET(GEAR) == -1 && GET(APPLIED_BRAKE) == 1);
    run(3);
    CHECK(GET(GEAR) > 0 && GET(FORWARD_SPEED) > 2);
}

static void a_shift_may_end_without_settling(void) {
    rigsim_desc *desc = new_cart(WHEEL_MASS);
    rigsim_engine engine = default_engine();
    engine.post_shift_time = 0;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    test_on_the_road(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run_until(RIGSIM_SIGNAL_GEAR, 4, 30);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_ENGINE_STALL, NULL), 0);
}

TEST_MAIN(CASE(one_default_engine_row_drives_through_every_gear), CASE(a_light_foot_shifts_early),
          CASE(a_heavy_foot_kicks_down), CASE(the_lever_reaches_neutral_from_where_it_starts),
          CASE(the_selector_limits_the_gears), CASE(reverses),
          CASE(a_timed_shift_cuts_and_restores_the_throttle), CASE(a_shift_may_end_without_settling),
          CASE(a_sequential_box_grinds_without_the_clutch), CASE(a_stick_goes_in_once_the_clutch_opens),
          CASE(the_range_changes_only_in_neutral), CASE(arcade_pedals_start_and_reverse))
