// Anti-rollback, cruise control and the speed limiter.
#include "garage.h"

static rigsim_desc *cart_with(rigsim_engine engine) {
    rigsim_desc *desc = new_cart(WHEEL_MASS);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    add_brakes(desc, 3000);
    return desc;
}

static void reach(double speed) {
    SET(ENGINE, 1);
    SET(THROTTLE, 0.7);
    run_until(RIGSIM_SIGNAL_DRIVE_SPEED, speed, 20);
    SET(THROTTLE, 0);
}

// The cart is let fall with its nose up, which is all that the assist knows of a slope.
static double brake_when_pitched(double degrees, uint32_t selector) {
    test_on_the_road(cart_with(default_engine()));
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    pose.position[1] = 5;
    pose.rotation[2] = -tan(degrees * acos(-1) / 360), pose.rotation[3] = 1;
    CHECK_OK(rigsim_actor_reset(garage.world, garage.actor, &pose));
    SET(ANTI_ROLLBACK, 1);
    SET(ENGINE, 1);
    SET(SELECTOR, selector);
    run(0.1);
    return GET(APPLIED_BRAKE);
}

static void anti_rollback_brakes_only_against_the_gear(void) {
    CHECK_NEAR(brake_when_pitched(10, RIGSIM_SELECTOR_DRIVE), 1, 0.01);
    CHECK_NEAR(brake_when_pitched(-10, RIGSIM_SELECTOR_REVERSE), 1, 0.01);
    CHECK(brake_when_pitched(-10, RIGSIM_SELECTOR_DRIVE) == 0);
    CHECK(brake_when_pitched(10, RIGSIM_SELECTOR_NEUTRAL) == 0);
    CHECK(brake_when_pitched(10, RIGSIM_SELECTOR_DRIVE) > 0);
    SET(THROTTLE, 1);
    run_until(RIGSIM_SIGNAL_APPLIED_BRAKE, 0, 0.8);
}

static void anti_rollback_holds_an_idling_automatic(void) {
    for (int on = 0; on <= 1; on++) {
        test_under_tilted_gravity(cart_with(default_engine()), 5, 0);
        SET(ANTI_ROLLBACK, on);
        SET(ENGINE, 1);
        run(3);
        CHECK(on ? GET(SPEED) < 0.02 : GET(SPEED) > 1);
    }
    SET(THROTTLE, 1);
    run(2);
    CHECK(GET(FORWARD_SPEED) > 2);
}

static void cruise_control_holds_its_target_uphill(void) {
    test_under_tilted_gravity(cart_with(default_engine()), 3, 0);
    reach(6);
    SET(CRUISE, 1);
    run(8);
    double target = GET(CRUISE_SPEED);
    CHECK_NEAR(target, 6, 0.5);
    CHECK_NEAR(GET(DRIVE_SPEED), target, 0.5);
    SET(CRUISE_ADJUST, 1);
    run(5);
    SET(CRUISE_ADJUST, 0);
    CHECK_NEAR(GET(CRUISE_SPEED), 2 * target, 0.01);
    run(5);
    CHECK_NEAR(GET(DRIVE_SPEED), 2 * target, 0.8);

    SET(THROTTLE, 1);
    run(2);
    SET(CRUISE_READJUST, 1);
    run(TICK);
    CHECK(GET(CRUISE_SPEED) > 2 * target + 1 && GET(CRUISE_ENGAGED));
    SET(BRAKE, 0.1);
    run(TICK);
    CHECK(!GET(CRUISE_ENGAGED));
}

static void cruise_control_can_brake_downhill(void) {
    for (int brakes = 0; brakes <= 1; brakes++) {
        rigsim_engine engine = default_engine();
        engine.flags = brakes ? RIGSIM_ENGINE_CRUISE_BRAKES : 0;
        test_under_tilted_gravity(cart_with(engine), 15, 180);
        reach(12);
        SET(CRUISE, 1);
        run(5);
        CHECK(GET(CRUISE_ENGAGED) && (GET(DRIVE_SPEED) < GET(CRUISE_SPEED) + 1) == brakes);
    }
}

static void cruise_control_needs_its_least_speed_in_gear_and_holds_rpm_in_neutral(void) {
    rigsim_engine engine = default_engine();
    engine.cruise_min_speed = 10;
    test_on_the_road(cart_with(engine));
    reach(5);
    SET(CRUISE, 1);
    run(TICK);
    CHECK(!GET(CRUISE_ENGAGED));
    SET(CRUISE, 0);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    run(TICK);
    double rpm = GET(ENGINE_RPM);
    SET(CRUISE, 1);
    run(3);
    CHECK_NEAR(GET(ENGINE_RPM), rpm, 30);
}

static void the_limiter_cuts_the_throttle(void) {
    rigsim_engine engine = default_engine();
    engine.speed_limit = 6;
    test_on_the_road(cart_with(engine));
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(6);
    CHECK_NEAR(GET(DRIVE_SPEED), 6, 0.15);
    SET(SPEED_LIMIT, 10);
    run(6);
    CHECK_NEAR(GET(DRIVE_SPEED), 10, 0.25);
}

TEST_MAIN(CASE(anti_rollback_brakes_only_against_the_gear), CASE(anti_rollback_holds_an_idling_automatic),
          CASE(cruise_control_holds_its_target_uphill), CASE(cruise_control_can_brake_downhill),
          CASE(cruise_control_needs_its_least_speed_in_gear_and_holds_rpm_in_neutral),
          CASE(the_limiter_cuts_the_throttle))
