// However a rolling vehicle comes to be in gear, the gear and the engine's speed suit the road's.
#include "garage.h"

static const double RATIOS[] = {0, 16, 10, 6.4, 4.8, 4};
static const uint32_t CLUTCHES[] = {RIGSIM_CLUTCH_VISCOUS, RIGSIM_CLUTCH_FRICTION, RIGSIM_CLUTCH_CONVERTER};

static rigsim_spawn_options moving_at(double speed) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.velocity[0] = -speed;
    return place;
}

static void spawn_at(double speed, uint32_t clutch) {
    rigsim_desc *desc = without_air(new_cart(WHEEL_MASS));
    rigsim_engine engine = default_engine();
    engine.clutch = clutch, engine.torque = 300, engine.inertia = 2, engine.launch_rpm = 1200,
    engine.launched_rpm = 1600;
    if (clutch != RIGSIM_CLUTCH_VISCOUS)
        engine.shift_points = add_numbers(desc, (float[]){1000, 1200, 2000, 2400}, 4);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    test_on_the_road(desc);
    rigsim_spawn_options place = moving_at(speed);
    CHECK_OK(rigsim_actor_reset(garage.world, garage.actor, &place));
}

static void check_suits(double speed) {
    run(TICK);
    double gear = GET(GEAR), rpm = GET(ENGINE_RPM);
    CHECK(gear >= 1 && rpm > 1000 && rpm < 2450);
    CHECK_NEAR(rpm, speed / WHEEL_RADIUS * RPM_PER_RADIAN * RATIOS[(int)gear], 0.04 * rpm);
    for (int i = 0; i < 40; i++) {
        run(TICK);
        CHECK_NEAR(GET(DRIVE_SPEED), GET(FORWARD_SPEED), 0.06 * speed);
        CHECK(GET(FORWARD_SPEED) > 0.96 * speed && GET(ENGINE_RPM) < 2600);
    }
}

static void an_engine_that_is_lit_at_speed(void) {
    for (int i = 0; i < 18; i++) {
        double speed = 6 + 11 * (i / 6 % 3);
        spawn_at(speed, CLUTCHES[i % 3]);
        SET(GEARBOX_MODE, i / 3 % 2 ? RIGSIM_GEARBOX_SEMI_AUTOMATIC : RIGSIM_GEARBOX_AUTOMATIC);
        SET(ENGINE, 1);
        SET(THROTTLE, 0.3);
        check_suits(speed);
    }
}

static void a_selector_that_goes_into_drive_at_speed(void) {
    for (int i = 0; i < 3; i++) {
        spawn_at(20, CLUTCHES[i]);
        SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
        SET(ENGINE, 1);
        run(0.5);
        SET(SELECTOR, RIGSIM_SELECTOR_DRIVE);
        check_suits(GET(FORWARD_SPEED));
    }
}

static void teleport_to(double speed) {
    rigsim_spawn_options place = moving_at(speed);
    CHECK_OK(rigsim_actor_teleport(garage.world, garage.actor, &place));
}

static void a_teleport_to_speed_and_back_to_rest(void) {
    for (int i = 0; i < 3; i++) {
        spawn_at(0, CLUTCHES[i]);
        SET(ENGINE, 1);
        run(0.5);
        teleport_to(25);
        check_suits(25);
        teleport_to(0);
        CHECK(GET(GEAR) == 1 && GET(ENGINE_RPM) == 800);
        run(0.2);
        CHECK(fabs(GET(DRIVE_SPEED)) < 0.4 && GET(SPEED) < 0.4 && GET(ENGINE_RUNNING));
    }
}

static void a_teleport_at_the_same_speed_leaves_the_engine_alone(void) {
    spawn_at(10, RIGSIM_CLUTCH_CONVERTER);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(0.5);
    double rpm = GET(ENGINE_RPM), gear = GET(GEAR);
    teleport_to(GET(SPEED));
    CHECK(GET(ENGINE_RPM) == rpm && GET(GEAR) == gear);
}

// The first gear's clutch is held open to save the engine, which must not stop the shifts.
static void an_automatic_leaves_a_gear_that_is_far_too_low(void) {
    spawn_at(20, RIGSIM_CLUTCH_VISCOUS);
    SET(SELECTOR, RIGSIM_SELECTOR_FIRST);
    SET(ENGINE, 1);
    run(TICK);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_SEMI_AUTOMATIC);
    run(TICK);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_AUTOMATIC);
    SET(THROTTLE, 1);
    run(4);
    CHECK(GET(GEAR) >= 3 && GET(FORWARD_SPEED) > 19);
}

static void locked_wheels_do_not_bring_on_first_gear(void) {
    spawn_at(28, RIGSIM_CLUTCH_FRICTION);
    SET(ENGINE, 1);
    SET(GRIP_SCALE, 0.1);
    SET(BRAKE, 1);
    run(2);
    CHECK(fabs(GET(DRIVE_SPEED)) < 0.5 && GET(FORWARD_SPEED) > 24 && GET(GEAR) >= 3);
}

static void a_jbeam_car_at_speed_takes_a_high_gear(void) {
    test_on_the_road(load_desc(shared_path("faults/jbeam/cart")));
    rigsim_spawn_options place = moving_at(35);
    CHECK_OK(rigsim_actor_reset(garage.world, garage.actor, &place));
    SET(ENGINE, 1);
    SET(THROTTLE, 0.3);
    for (int i = 0; i < 10; i++) {
        run(0.1);
        CHECK(GET(GEAR) >= 4 && GET(ENGINE_RPM) < 6000);
        CHECK_NEAR(WHEEL(SPEED, 2), 35, 1.5);
    }
}

static void a_jbeam_engine_cruises_at_its_rpm_in_neutral(void) {
    test_on_the_road(load_desc(source_path("examples/rigs/sprig")));
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    SET(ENGINE, 1);
    SET(THROTTLE, 0.3);
    run_until(RIGSIM_SIGNAL_ENGINE_RPM, 4000, 5);
    double rpm = GET(ENGINE_RPM);
    SET(THROTTLE, 0);
    SET(CRUISE, 1);
    run(3);
    CHECK_NEAR(GET(ENGINE_RPM), rpm, 5);
}

TEST_MAIN(CASE(a_jbeam_car_at_speed_takes_a_high_gear), CASE(a_jbeam_engine_cruises_at_its_rpm_in_neutral),
          CASE(an_engine_that_is_lit_at_speed), CASE(a_selector_that_goes_into_drive_at_speed),
          CASE(a_teleport_to_speed_and_back_to_rest),
          CASE(a_teleport_at_the_same_speed_leaves_the_engine_alone),
          CASE(an_automatic_leaves_a_gear_that_is_far_too_low),
          CASE(locked_wheels_do_not_bring_on_first_gear))
