// Brakes, anti-lock brakes and traction control.
#include "actor/actor.h"
#include "garage.h"

static const double BRAKE_TORQUE = 500; // N m
static const double SPIN = 10;          // m/s

static void spin_on_the_stand(const uint32_t *flags, uint32_t count) {
    rigsim_desc *desc = new_stand(count, 0);
    add_brakes(desc, BRAKE_TORQUE);
    for (uint32_t i = 0; i < count; i++)
        set_wheel_flags(desc, i, flags[i]);
    test_in_the_air(desc);
    for (uint32_t i = 0; i < count; i++)
        spin_wheel(i, SPIN);
    run(0.1);
}

static rs_bus *bus(void) {
    return &rs_scene_actor(rs_scene_of(garage.world), garage.actor)->bus;
}

static void each_brake_acts_on_its_own_wheels(void) {
    spin_on_the_stand((uint32_t[]){0, RIGSIM_WHEEL_SERVICE_BRAKE, BRAKED}, 3);
    SET(BRAKE, 0.5);
    SET(PARKING_BRAKE, 1);
    run(0.4);
    double loss = 0.4 * BRAKE_TORQUE * WHEEL_RADIUS / WHEEL_INERTIA;
    CHECK_NEAR(WHEEL(SPEED, 0), SPIN, 0.05);
    CHECK_NEAR(WHEEL(SPEED, 1), SPIN - 0.5 * loss, 0.05);
    CHECK_NEAR(WHEEL(SPEED, 2), SPIN - 2.5 * loss, 0.05);
    SET(BRAKE_SCALE, 0.5);
    run(TICK);
    CHECK_NEAR(WHEEL(TORQUE, 2), -1.25 * BRAKE_TORQUE, 0.01);
}

static void wheels_past_the_first_eight_brake_too(void) {
    rigsim_desc *desc = new_stand(10, 10);
    test_in_the_air(desc);
    spin_wheel(9, SPIN);
    run(TICK);
    CHECK_NEAR(GET(DRIVE_SPEED), SPIN / 10, 0.01);
    SET(BRAKE, 0.01);
    run(TICK);
    CHECK_NEAR(WHEEL(TORQUE, 9), -300, 0.01);
}

static void skid_steering_brakes_the_inner_side(void) {
    spin_on_the_stand((uint32_t[]){RIGSIM_WHEEL_BRAKES_TURNING_RIGHT, RIGSIM_WHEEL_BRAKES_TURNING_LEFT}, 2);
    SET(STEER, 0.5);
    run(1);
    CHECK_NEAR(WHEEL(TORQUE, 0), -0.5 * BRAKE_TORQUE, 1);
    CHECK(WHEEL(TORQUE, 1) == 0);
}

static void a_trailer_obeys_its_tractor(void) {
    spin_on_the_stand((uint32_t[]){BRAKED}, 1);
    bus()->towed_brake = (rs_override){true, 0.5f};
    bus()->towed_parking_brake = (rs_override){true, 1};
    run(TICK);
    CHECK(GET(APPLIED_BRAKE) == 0.5 && GET(PARKING_BRAKE_ON));
    CHECK_NEAR(WHEEL(TORQUE, 0), -2.5 * BRAKE_TORQUE, 0.01);
}

static void a_lifted_wheel_stops_without_reversing(void) {
    const double torques[] = {500, 5000, 30000};
    for (int i = 0; i < 3; i++) {
        rigsim_desc *desc = new_stand(1, 0);
        add_brakes(desc, torques[i]);
        test_in_the_air(desc);
        spin_wheel(0, SPIN);
        run(0.1);
        SET(BRAKE, 1);
        run_until(RIGSIM_SIGNAL_WHEEL_SPEED, 0.01, 3);
        double angle = WHEEL(ANGLE, 0);
        run(2);
        CHECK_NEAR(WHEEL(SPEED, 0), 0, 1e-3);
        CHECK_NEAR(WHEEL(ANGLE, 0), angle, 0.01);
    }
}

static void park_on_a_slope(double heading, double grip) {
    test_under_tilted_gravity(new_cart(WHEEL_MASS), 15, heading);
    SET(PARKING_BRAKE, 1);
    SET(GRIP_SCALE, grip);
    run(3);
}

static void holds_its_wheels_on_a_slope_but_slides_on_ice(void) {
    const double headings[] = {0, 45, 90, 180};
    for (int i = 0; i < 4; i++) {
        park_on_a_slope(headings[i], 1);
        double odometer = GET(ODOMETER), angle = WHEEL(ANGLE, 2);
        run(60);
        CHECK_NEAR((WHEEL(ANGLE, 2) - angle) * WHEEL_RADIUS, 0, 0.03);
        CHECK(GET(ODOMETER) - odometer < WHEEL_RADIUS); // so the angle has not gone right round
    }
    park_on_a_slope(0, 0.1);
    CHECK(GET(SPEED) > 3 && fabs(GET(DRIVE_SPEED)) < 0.1);
}

static void drive_with(uint32_t table, uint32_t flags) {
    rigsim_desc *desc = new_cart(WHEEL_MASS);
    add_default_engine(desc);
    add_brakes(desc, 6000);
    NEW_ROW(rigsim_slip_control, control, table);
    control.flags = flags;
    control.exponent = 10;
    ADD_ROW(desc, table, control);
    test_on_the_road(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
}

// The wheels' speed over the vehicle's, half a second into a hard stop.
static double rolling_under_braking(uint32_t flags, int choice) {
    drive_with(RIGSIM_TABLE_ANTI_LOCK, flags);
    SET(ANTI_LOCK, choice);
    run_until(RIGSIM_SIGNAL_FORWARD_SPEED, 15, 15);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    SET(BRAKE, 1);
    run(0.5);
    return GET(DRIVE_SPEED) / GET(FORWARD_SPEED);
}

static void anti_lock_brakes_keep_the_wheels_turning(void) {
    CHECK_NEAR(rolling_under_braking(RIGSIM_SLIP_CONTROL_ON, 0), 0.75, 0.05);
    CHECK_EQUAL(GET(ANTI_LOCK_STATE), RIGSIM_ASSIST_ACTING);
    CHECK_NEAR(rolling_under_braking(RIGSIM_SLIP_CONTROL_ON, -1), 0, 0.05);
    CHECK_EQUAL(GET(ANTI_LOCK_STATE), RIGSIM_ASSIST_OFF);
    CHECK_NEAR(rolling_under_braking(RIGSIM_SLIP_CONTROL_FIXED | RIGSIM_SLIP_CONTROL_HIDDEN, 1), 0, 0.05);
    CHECK_EQUAL(GET(ANTI_LOCK_STATE), RIGSIM_ASSIST_HIDDEN);
}

static double wheelspin_on_ice(int choice) {
    drive_with(RIGSIM_TABLE_TRACTION_CONTROL, 0);
    SET(TRACTION_CONTROL, choice);
    SET(GRIP_SCALE, 0.2);
    run(5);
    return GET(DRIVE_SPEED) / GET(FORWARD_SPEED);
}

static void traction_control_curbs_wheelspin(void) {
    CHECK(wheelspin_on_ice(0) > 2);
    CHECK(wheelspin_on_ice(1) < 1.5);
    CHECK_EQUAL(GET(TRACTION_CONTROL_STATE), RIGSIM_ASSIST_ACTING);
}

TEST_MAIN(CASE(each_brake_acts_on_its_own_wheels), CASE(wheels_past_the_first_eight_brake_too),
          CASE(skid_steering_brakes_the_inner_side), CASE(a_trailer_obeys_its_tractor),
          CASE(a_lifted_wheel_stops_without_reversing), CASE(holds_its_wheels_on_a_slope_but_slides_on_ice),
          CASE(anti_lock_brakes_keep_the_wheels_turning), CASE(traction_control_curbs_wheelspin))
