// Anti-lock brakes, traction control and stability control that go by regulators: their laws on a cart in
// free flight, whose wheels keep the slip that they are given, and their effect on vehicles of both formats.
#include "garage.h"

#define PACE 20.0   // m/s
#define FEEBLE 10.0 // N m: too little to slow a wheel

static const char *const SAMPLES[] = {"examples/rigs/runabout.truck", "examples/rigs/sprig"};

static void launch(double speed, double yaw_rate) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.velocity[0] = -speed, place.angular_velocity[1] = yaw_rate;
    CHECK_OK(rigsim_actor_reset(garage.world, garage.actor, &place));
}

static rigsim_desc *feeble_cart(void) {
    rigsim_desc *desc = without_air(new_cart(WHEEL_MASS));
    rigsim_engine motor = default_engine();
    motor.flags = RIGSIM_ENGINE_ELECTRIC, motor.clutch = RIGSIM_CLUTCH_DIRECT, motor.torque = 0;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, motor);
    add_brakes(desc, FEEBLE);
    return desc;
}

static void fly(rigsim_desc *desc, double yaw_rate) {
    test_in_the_air(desc);
    launch(PACE, yaw_rate);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
}

static void aids_that_are_not_described_are_off_and_have_no_lamp(void) {
    fly(feeble_cart(), 1);
    spin_wheel(2, 2 * PACE);
    run(0.1);
    CHECK(GET(ANTI_LOCK_STATE) + GET(TRACTION_CONTROL_STATE) + GET(STABILITY_CONTROL_STATE) ==
          RIGSIM_ASSIST_HIDDEN);
    CHECK(GET(APPLIED_THROTTLE) == 1);
    SET(TRACTION_CONTROL, 1);
    SET(ANTI_LOCK, 1);
    run(TICK);
    CHECK(GET(TRACTION_CONTROL_STATE) == RIGSIM_ASSIST_ACTING && GET(ANTI_LOCK_STATE) == RIGSIM_ASSIST_ON);
}

// Wheels 0 and 2 are on one side.
static void anti_lock_brakes_answer_the_slip_and_keep_the_sides_even(void) {
    fly(feeble_cart(), 0);
    spin_wheel(0, 0.8 * PACE), spin_wheel(2, 0.78 * PACE);
    SET(ANTI_LOCK, 1);
    SET(BRAKE, 1);
    run(0.5);
    const double target = 0.18 + 2 / PACE, gain = 5 + 0.3 * 0.5;
    CHECK_NEAR(-WHEEL(TORQUE, 0) / FEEBLE, gain * (target - 1 + WHEEL(SPEED, 0) / PACE), 0.01);
    CHECK_NEAR(-WHEEL(TORQUE, 2) / FEEBLE, gain * (target - 1 + WHEEL(SPEED, 2) / PACE), 0.01);
    CHECK_NEAR(WHEEL(TORQUE, 1), 1.15 * WHEEL(TORQUE, 0), 1e-3);
}

static void traction_control_takes_throttle_for_the_worst_slip(void) {
    rigsim_desc *desc = feeble_cart();
    NEW_ROW(rigsim_slip_control, control, RIGSIM_TABLE_TRACTION_CONTROL);
    control.target_slip = 0.1f, control.gains = (rigsim_gains){2, 3, 0}, control.least_throttle = 0.25f;
    ADD_ROW(desc, RIGSIM_TABLE_TRACTION_CONTROL, control);
    fly(desc, 0);
    spin_wheel(0, 2 * PACE), spin_wheel(2, PACE / 0.8);
    run(0.03);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 1 - 5 * 0.02, 1e-4);
    run(0.97);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 1 - (2 + 3 * 1) * (1 - PACE / WHEEL(SPEED, 2) - 0.1), 0.01);
    run(2);
    CHECK(GET(APPLIED_THROTTLE) == 0.25);
}

static void a_tyre_that_slides_sideways_is_allowed_less_slip(void) {
    rigsim_desc *desc = feeble_cart();
    NEW_ROW(rigsim_slip_control, control, RIGSIM_TABLE_TRACTION_CONTROL);
    control.target_slip = 0.2f, control.gains.proportional = 2;
    ADD_ROW(desc, RIGSIM_TABLE_TRACTION_CONTROL, control);
    fly(desc, 0);
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.velocity[0] = -PACE, place.velocity[2] = 0.5;
    CHECK_OK(rigsim_actor_teleport(garage.world, garage.actor, &place));
    spin_wheel(2, PACE / 0.8);
    run(0.3);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 1 - 2 * (1 - PACE / WHEEL(SPEED, 2) - 0.2 * 0.5), 0.02);
}

static void launch_control_acts_from_rest_until_the_driver_lifts(void) {
    rigsim_desc *desc = new_cart(WHEEL_MASS);
    add_default_engine(desc);
    NEW_ROW(rigsim_slip_control, control, RIGSIM_TABLE_TRACTION_CONTROL);
    control.flags = RIGSIM_SLIP_CONTROL_LAUNCH, control.target_slip = 0.2f,
    control.gains = (rigsim_gains){3, 4, 0.1f};
    ADD_ROW(desc, RIGSIM_TABLE_TRACTION_CONTROL, control);
    test_on_the_road(desc);
    SET(GRIP_SCALE, 0.3);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(4);
    CHECK(GET(FORWARD_SPEED) > 2 && GET(DRIVE_SPEED) - GET(FORWARD_SPEED) < 2 &&
          GET(TRACTION_CONTROL_STATE) >= RIGSIM_ASSIST_ON);
    SET(THROTTLE, 0.5);
    run(0.1);
    SET(THROTTLE, 1);
    run(0.1);
    CHECK(GET(TRACTION_CONTROL_STATE) == RIGSIM_ASSIST_OFF && GET(APPLIED_THROTTLE) == 1);
}

// It yaws to the left with straight wheels, so the right front one is the outer.
static void stability_control_brakes_the_outer_front_wheel_for_oversteer(void) {
    rigsim_desc *desc = feeble_cart();
    NEW_ROW(rigsim_stability_control, control, RIGSIM_TABLE_STABILITY_CONTROL);
    control.angle_threshold = 1;
    ADD_ROW(desc, RIGSIM_TABLE_STABILITY_CONTROL, control);
    fly(desc, 0.3);
    run(0.3);
    CHECK_NEAR(-WHEEL(TORQUE, 0) / FEEBLE, 2 * (0.3 - 0.1), 0.05);
    CHECK(WHEEL(TORQUE, 1) == 0 && WHEEL(TORQUE, 2) == 0 && WHEEL(TORQUE, 3) == 0);
    CHECK_NEAR(GET(APPLIED_THROTTLE), 1 - 2 * (0.3 - 0.1), 0.05);
}

// Its front wheels are built turned to the right, and it goes straight on.
static void stability_control_brakes_the_inner_rear_wheel_for_understeer(void) {
    const double angles[] = {0.08, 0.2};
    for (int i = 0; i < 2; i++) {
        rigsim_desc *desc = feeble_cart();
        for (uint32_t index = 0; index < rigsim_desc_count(desc, RIGSIM_TABLE_NODES); index++) {
            rigsim_node node;
            GET_ROW(desc, RIGSIM_TABLE_NODES, index, node);
            double x = node.position[0] + 2, z = node.position[2] - copysign(1.2, node.position[2]);
            if (x > 0.6)
                continue;
            node.position[0] += (float)(x * (cos(angles[i]) - 1) - z * sin(angles[i]));
            node.position[2] += (float)(z * (cos(angles[i]) - 1) + x * sin(angles[i]));
            SET_ROW(desc, RIGSIM_TABLE_NODES, index, node);
        }
        fly(desc, 0);
        SET(STABILITY_CONTROL, 1);
        run(0.2);
        double wanted = fmin(angles[i] * PACE / (4 * (1 + pow(PACE / 40, 2))), 9 / PACE);
        CHECK_NEAR(-WHEEL(TORQUE, 2) / FEEBLE, 2 * (wanted - 0.1), 0.03);
        CHECK(WHEEL(TORQUE, 0) == 0 && WHEEL(TORQUE, 1) == 0 && WHEEL(TORQUE, 3) == 0);
    }
}

static void drive_sample(const char *path, double speed, double grip) {
    test_on_the_road(load_desc(path));
    launch(speed, 0);
    SET(GRIP_SCALE, grip);
}

static void any_vehicle_stops_sooner_on_ice_with_anti_lock_brakes(void) {
    for (int i = 0; i < 2; i++) {
        double lost[2];
        for (int on = 0; on <= 1; on++) {
            drive_sample(source_path(SAMPLES[i]), PACE, 0.3);
            SET(ANTI_LOCK, on ? 1 : -1);
            SET(BRAKE, 1);
            run(2);
            lost[on] = PACE - GET(SPEED);
            CHECK((fabs(WHEEL(SPEED, 0)) > GET(SPEED) / 2) == on);
        }
        CHECK(lost[1] > 1.05 * lost[0]);
    }
}

static void any_vehicle_pulls_away_on_ice_without_wheelspin(void) {
    for (int i = 0; i < 4; i++) {
        drive_sample(source_path(SAMPLES[i / 2]), 0, 0.3);
        SET(TRACTION_CONTROL, i % 2 ? 1 : -1);
        SET(ENGINE, 1);
        SET(THROTTLE, 1);
        run(3);
        CHECK(GET(FORWARD_SPEED) > 2.5 && (GET(DRIVE_SPEED) - GET(FORWARD_SPEED) < 2) == i % 2);
    }
}

static void any_vehicle_survives_a_swerve_with_stability_control(void) {
    for (int i = 0; i < 4; i++) {
        drive_sample(source_path(SAMPLES[i / 2]), 28, 0.5);
        SET(STABILITY_CONTROL, i % 2 ? 1 : -1);
        SET(ENGINE, 1);
        SET(THROTTLE, 0.4);
        double straightest = 1;
        for (int tenth = 0; tenth < 45; tenth++) {
            SET(STEER, tenth < 5 || tenth >= 27 ? 0 : tenth < 15 ? 0.5 : -0.5);
            run(0.1);
            straightest = fmin(straightest, GET(FORWARD_SPEED) / GET(SPEED));
        }
        CHECK_THAT(i % 2 ? straightest > cos(0.35) : straightest < cos(0.7), "case %d slides at %g rad", i,
                   acos(straightest));
    }
}

// The speed that it gains over the belt in 3 s of full throttle, and then loses in 0.5 s of braking.
static void drive_on_a_belt(const char *path, double belt_speed, double *gained, double *lost) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options belt;
    rigsim_collider_options_init(&belt, sizeof belt);
    belt.shape = RIGSIM_SHAPE_PLANE, belt.flags = RIGSIM_COLLIDER_CONVEYOR, belt.velocity[0] = -belt_speed;
    CHECK_OK(rigsim_collider_add(world, &belt, NULL));
    test_in_world(without_air(load_desc(path)), world);
    launch(belt_speed, 0);
    SET(BRAKE, 1);
    run(2);
    double start = GET(FORWARD_SPEED);
    SET(BRAKE, 0), SET(ANTI_LOCK, 1), SET(TRACTION_CONTROL, 1), SET(STABILITY_CONTROL, 1);
    SET(GRIP_SCALE, 0.5), SET(ENGINE, 1), SET(THROTTLE, 1);
    run(3);
    *gained = GET(FORWARD_SPEED) - start;
    SET(THROTTLE, 0), SET(BRAKE, 1);
    run(0.5);
    *lost = start + *gained - GET(FORWARD_SPEED);
}

static void the_aids_work_alike_on_a_moving_road(void) {
    for (int i = 0; i < 2; i++) {
        double gained[3], lost[3];
        for (int belt = 0; belt < 3; belt++) {
            drive_on_a_belt(source_path(SAMPLES[i]), belt == 2 ? -8 : 8 * belt, &gained[belt], &lost[belt]);
            CHECK_NEAR(gained[belt], gained[0], 0.1 * gained[0]);
            CHECK_NEAR(lost[belt], lost[0], 0.15 * lost[0]);
        }
    }
}

// Nobody steers it, and without its aids it spins within six seconds.
static void a_car_with_too_much_power_holds_a_straight_line(void) {
    drive_sample(shared_path("corpus/jbeam/Automation-game-Oxygen-motors-oxygen-challenger/doge_charger"), 0,
                 1);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    double heading = GET(HEADING);
    for (int second = 0; second < 12; second++) {
        run(1);
        CHECK_NEAR(GET(HEADING), heading, 0.15);
    }
    rigsim_node_state node = node_of(garage.world, garage.actor, 0);
    CHECK(GET(FORWARD_SPEED) > 48 && fabs(node.position[2]) < 0.04 * fabs(node.position[0]));
}

TEST_MAIN(CASE(a_car_with_too_much_power_holds_a_straight_line),
          CASE(a_tyre_that_slides_sideways_is_allowed_less_slip),
          CASE(launch_control_acts_from_rest_until_the_driver_lifts),
          CASE(aids_that_are_not_described_are_off_and_have_no_lamp),
          CASE(anti_lock_brakes_answer_the_slip_and_keep_the_sides_even),
          CASE(traction_control_takes_throttle_for_the_worst_slip),
          CASE(stability_control_brakes_the_outer_front_wheel_for_oversteer),
          CASE(stability_control_brakes_the_inner_rear_wheel_for_understeer),
          CASE(any_vehicle_stops_sooner_on_ice_with_anti_lock_brakes),
          CASE(the_aids_work_alike_on_a_moving_road), CASE(any_vehicle_pulls_away_on_ice_without_wheelspin),
          CASE(any_vehicle_survives_a_swerve_with_stability_control))
