// Trees of shafts, their couplings and motors, and wheel brakes, on wheels in the air.
#include "actor/actor.h"
#include "garage.h"

#define TORQUE 100.0 // N m, of the motor

// A motor with no clutch, and an overall ratio of 1.
static rigsim_desc *new_motor_stand(uint32_t wheels) {
    rigsim_desc *desc = without_air(new_stand(wheels, wheels));
    rigsim_engine motor = default_engine();
    motor.flags = RIGSIM_ENGINE_ELECTRIC;
    motor.clutch = RIGSIM_CLUTCH_DIRECT;
    motor.torque = (float)TORQUE;
    motor.braking_torque = motor.idle_rpm = motor.idle_throttle = 0;
    motor.gears = add_numbers(desc, (float[]){1}, 1);
    motor.reverse_ratio = motor.final_ratio = 1;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, motor);
    return desc;
}

static rigsim_shaft plain_shaft(void) {
    NEW_ROW(rigsim_shaft, shaft, RIGSIM_TABLE_SHAFTS);
    return shaft;
}

static void start_axle(rigsim_shaft differential, double first_share, double throttle) {
    rigsim_desc *desc = new_motor_stand(2);
    add_axle(desc, differential, 0, first_share);
    test_in_the_air(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, throttle);
}

// The mean torque on each of two wheels over a while, from the speed that they gain.
static void check_torques(double first, double second, double seconds) {
    run(0.2);
    double before[] = {WHEEL(SPEED, 0), WHEEL(SPEED, 1)}, per_gain = WHEEL_INERTIA / WHEEL_RADIUS / seconds;
    run(seconds);
    double tolerance = 0.01 * (fabs(first) + fabs(second));
    CHECK_NEAR((WHEEL(SPEED, 0) - before[0]) * per_gain, first, tolerance);
    CHECK_NEAR((WHEEL(SPEED, 1) - before[1]) * per_gain, second, tolerance);
}

static void a_differential_gears_and_splits(void) {
    rigsim_shaft differential = plain_shaft();
    differential.ratio = 4;
    start_axle(differential, 0.7, 1);
    check_torques(4 * TORQUE * 0.7, 4 * TORQUE * 0.3, 1);
    double mean = (0.7 * WHEEL(SPEED, 0) + 0.3 * WHEEL(SPEED, 1)) / WHEEL_RADIUS;
    CHECK_NEAR(GET(ENGINE_RPM), 4 * mean * RPM_PER_RADIAN, 0.01);
    SET(SELECTOR, RIGSIM_SELECTOR_REVERSE);
    check_torques(-4 * TORQUE * 0.7, -4 * TORQUE * 0.3, 2);
}

static void losses_come_off_before_the_ratio(void) {
    rigsim_shaft differential = plain_shaft();
    differential.ratio = 4, differential.friction = 10, differential.loss = 0.2f;
    start_axle(differential, 0.5, 1);
    check_torques(2 * (0.8 * TORQUE - 10), 2 * (0.8 * TORQUE - 10), 1);
}

static void viscous_friction_slows_exponentially(void) {
    rigsim_shaft differential = plain_shaft();
    differential.viscous_friction = 5;
    start_axle(differential, 0.5, 0);
    spin_wheel(0, 4), spin_wheel(1, 4);
    run(2);
    CHECK_NEAR(WHEEL(SPEED, 0), 4 * exp(-2 * 5 * RPM_PER_RADIAN / (2 * WHEEL_INERTIA)), 0.02);
}

static void a_limited_slip_passes_its_preload_and_a_share(void) {
    rigsim_shaft differential = plain_shaft();
    differential.lock_torque = 10, differential.lock_share = 0.3f, differential.overrun_lock_share = 0.1f;
    differential.lock_slip = 10;
    start_axle(differential, 0.5, 1);
    spin_wheel(0, 6), spin_wheel(1, 2);
    check_torques(50 - 40, 50 + 40, 1);
    SET(SELECTOR, RIGSIM_SELECTOR_REVERSE);
    check_torques(-50 - 20, -50 + 20, 1);
}

static void a_viscous_coupling_evens_speeds_exponentially(void) {
    rigsim_shaft differential = plain_shaft();
    differential.lock_torque = 1000, differential.lock_slip = 500;
    start_axle(differential, 0.5, 0);
    spin_wheel(0, 4);
    run(1);
    CHECK_NEAR(WHEEL(SPEED, 0) - WHEEL(SPEED, 1), 4 * exp(-2 * 2 * RPM_PER_RADIAN / WHEEL_INERTIA), 0.03);
    CHECK_NEAR(WHEEL(SPEED, 0) + WHEEL(SPEED, 1), 4, 0.02);
}

static void a_locked_coupling_holds_up_to_its_torque(void) {
    rigsim_shaft differential = plain_shaft();
    differential.lock_torque = 60;
    start_axle(differential, 1, 1);
    check_torques(50, 50, 1);
    CHECK_NEAR(WHEEL(SPEED, 0), WHEEL(SPEED, 1), 1e-3);
    SET(TORQUE_SCALE, 2);
    check_torques(140, 60, 1);
}

static void a_second_motor_follows_throttle_and_direction(void) {
    rigsim_desc *desc = new_motor_stand(2);
    rigsim_shaft first = plain_shaft(), second = plain_shaft();
    first.wheel = 0;
    second.wheel = 1, second.share = 0, second.ratio = 3;
    second.motor_curve = add_numbers(desc, (float[]){0, 80, 1000, 80}, 4);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, first);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, second);
    test_in_the_air(desc);
    SET(THROTTLE, 0.5);
    run(0.1);
    CHECK_NEAR(WHEEL(SPEED, 1), 0, 1e-4);
    SET(ENGINE, 1);
    check_torques(50, 120, 1);
    SET(SELECTOR, RIGSIM_SELECTOR_REVERSE);
    check_torques(-50, -120, 1);
}

static void a_motor_may_follow_its_own_control(void) {
    rigsim_desc *desc = new_motor_stand(2);
    rigsim_shaft first = plain_shaft(), second = plain_shaft();
    first.wheel = 0;
    second.wheel = 1, second.share = 0, second.motor_control = 0;
    second.motor_curve = add_numbers(desc, (float[]){0, 80}, 2);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, first);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, second);
    test_in_the_air(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    SET(MOTOR_THROTTLE, -0.5);
    check_torques(100, -40, 0.5);
}

static void the_axle_mode_switches_a_coupling(void) {
    rigsim_desc *desc = new_motor_stand(2);
    rigsim_shaft differential = plain_shaft();
    differential.modes = add_numbers(desc, (float[]){500, 0, 0, 0}, 4);
    add_axle(desc, differential, 0, 0.8);
    test_in_the_air(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    check_torques(80, 20, 0.5);
    SET(AXLE_MODE, 1);
    check_torques(50, 50, 0.5);
    CHECK_EQUAL(GET(AXLE_COUPLING), RIGSIM_COUPLING_LOCKED);
}

static void a_part_time_shaft_turns_only_in_all_wheel_drive(void) {
    rigsim_desc *desc = new_motor_stand(2);
    add_axle(desc, plain_shaft(), 0, 0.5);
    rigsim_shaft shaft;
    GET_ROW(desc, RIGSIM_TABLE_SHAFTS, 2, shaft);
    shaft.flags = RIGSIM_SHAFT_PART_TIME;
    SET_ROW(desc, RIGSIM_TABLE_SHAFTS, 2, shaft);
    NEW_ROW(rigsim_transfer_case, transfer, RIGSIM_TABLE_TRANSFER_CASES);
    transfer.wheels = add_indices(desc, (uint32_t[]){1}, 1);
    ADD_ROW(desc, RIGSIM_TABLE_TRANSFER_CASES, transfer);
    test_in_the_air(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    check_torques(100, 0, 0.5);
    CHECK_NEAR(GET(ENGINE_RPM), WHEEL(SPEED, 0) / WHEEL_RADIUS * RPM_PER_RADIAN, 0.01);
    SET(ALL_WHEEL_DRIVE, 1);
    check_torques(50, 50, 0.5);
}

static void a_broken_shaft_loses_its_share_unless_its_input_is_locked(void) {
    for (int locked = 0; locked <= 1; locked++) {
        rigsim_desc *desc = new_motor_stand(2);
        rigsim_shaft differential = plain_shaft();
        differential.lock_torque = locked ? 500 : 0;
        add_axle(desc, differential, 0, 0.5);
        uint32_t spare = add_beam(desc, 0, 1, 1, 0), pin = add_beam(desc, 0, 1, 1, 0);
        NEW_ROW(rigsim_breakdown, tie, RIGSIM_TABLE_BREAKDOWNS);
        tie.kind = RIGSIM_BREAKDOWN_SHAFT, tie.shaft = 2;
        tie.beams = add_indices(desc, (uint32_t[]){spare, pin}, 2);
        ADD_ROW(desc, RIGSIM_TABLE_BREAKDOWNS, tie);
        test_in_the_air(desc);
        SET(ENGINE, 1);
        SET(THROTTLE, 1);
        check_torques(50, 50, 0.3);
        rs_beam_break(rs_scene_actor(rs_scene_of(garage.world), garage.actor), pin);
        check_torques(locked ? 100 : 50, 0, 0.3);
    }
}

// Three loose nodes of 10 kg, at no special angle to the axle, and an arm of the same.
static void a_mount_takes_the_whole_reaction_to_the_drive_and_the_arm_none(void) {
    rigsim_desc *desc = new_motor_stand(1);
    const uint32_t nodes[] = {add_node(desc, 3, 0, 0, 10), add_node(desc, 4, 0.3, 0.5, 10),
                              add_node(desc, 3.2, 1, -0.4, 10)};
    rigsim_wheel wheel;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    wheel.arm_node = add_node(desc, 2, 1, 0.1, 10);
    SET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    rigsim_shaft shaft = plain_shaft();
    shaft.wheel = 0, shaft.mount = add_indices(desc, nodes, 3);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, shaft);
    test_in_the_air(desc);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(0.1);
    for (int axis = 0; axis < 3; axis++) {
        double momentum = 0, spin = 0;
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        for (int i = 0; i < 3; i++) {
            rigsim_node_state node = node_of(garage.world, garage.actor, nodes[i]);
            momentum += 10 * node.velocity[axis];
            spin +=
                10 * (node.position[next] * node.velocity[last] - node.position[last] * node.velocity[next]);
        }
        CHECK_NEAR(momentum, 0, 1e-3);
        CHECK_NEAR(spin, axis == 2 ? -TORQUE * (0.1 - 2 * STEP) : 0, 0.01);
        CHECK_NEAR(node_of(garage.world, garage.actor, wheel.arm_node).velocity[axis], 0, 1e-5);
    }
}

static void add_wheel_brake(rigsim_desc *desc, uint32_t wheel, float torque, float parking, float knee) {
    NEW_ROW(rigsim_wheel_brake, brake, RIGSIM_TABLE_WHEEL_BRAKES);
    brake.wheel = wheel, brake.torque = torque, brake.parking_torque = parking;
    brake.knee = knee, brake.knee_gain = 0.5f;
    ADD_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, brake);
}

static void a_wheel_with_its_own_brake_ignores_its_flags(void) {
    rigsim_desc *desc = without_air(new_stand(2, 0));
    set_wheel_flags(desc, 0, BRAKED | RIGSIM_WHEEL_BRAKES_TURNING_RIGHT);
    add_wheel_brake(desc, 0, 200, 0, 1);
    test_in_the_air(desc);
    spin_wheel(0, 8);
    SET(STEER, 1);
    run(0.5);
    CHECK_EQUAL(WHEEL(TORQUE, 0), 0);
    CHECK(WHEEL(SPEED, 0) > 7);
}

static void each_wheel_has_its_own_brake(void) {
    rigsim_desc *desc = without_air(new_stand(2, 0));
    add_wheel_brake(desc, 0, 200, 0, 1);
    add_wheel_brake(desc, 1, 100, 150, 0.4f);
    test_in_the_air(desc);
    spin_wheel(0, 8), spin_wheel(1, 8);
    SET(BRAKE, 0.8);
    check_torques(-160, -100 * (0.4 + 0.4 * 0.5), 1);
    SET(PARKING_BRAKE, 1);
    check_torques(-160, -150, 1);
    run(4);
    CHECK(fabs(WHEEL(SPEED, 0)) < 1e-3 && fabs(WHEEL(SPEED, 1)) < 1e-3);
}

static void a_brake_comes_on_and_goes_off_at_its_rates(void) {
    rigsim_desc *desc = without_air(new_stand(1, 0));
    NEW_ROW(rigsim_wheel_brake, brake, RIGSIM_TABLE_WHEEL_BRAKES);
    brake.torque = 200, brake.apply_time = 0.05f, brake.release_time = 0.1f;
    ADD_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, brake);
    test_in_the_air(desc);
    spin_wheel(0, 8);
    SET(BRAKE, 1);
    run(0.02);
    CHECK_NEAR(WHEEL(TORQUE, 0), -80, 0.01);
    run(0.08);
    SET(BRAKE, 0);
    run(0.07);
    CHECK_NEAR(WHEEL(TORQUE, 0), -60, 0.01);
    run(0.04);
    CHECK_EQUAL(WHEEL(TORQUE, 0), 0);
}

// The arm is a node that is free to go round the axle, so the two end up turning together.
static void a_brake_stops_its_wheel_against_its_arm(void) {
    const double masses[] = {2, 50, 400};
    for (int i = 0; i < 3; i++) {
        rigsim_desc *desc = without_air(new_stand(1, 0));
        rigsim_wheel wheel;
        GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
        wheel.flags |= RIGSIM_WHEEL_RIM_DRIVEN;
        wheel.arm_node = add_node(desc, 0.5, 1, 0.2, masses[i]);
        add_beam(desc, wheel.axle_a, wheel.arm_node, 1e5 * masses[i], 100 * masses[i]);
        add_beam(desc, wheel.axle_b, wheel.arm_node, 1e5 * masses[i], 100 * masses[i]);
        SET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
        add_wheel_brake(desc, 0, 500, 0, 1);
        test_in_the_air(desc);
        spin_wheel(0, 4);
        double energy = kinetic_energy();
        SET(BRAKE, 1);
        for (int tick = 0; tick < 150; tick++) {
            run(TICK);
            CHECK(kinetic_energy() < 1.001 * energy);
        }
        double together = 4 * WHEEL_MASS / (WHEEL_MASS + masses[i]);
        CHECK_NEAR(WHEEL(SPEED, 0), together, 0.02);
        CHECK_NEAR(
            distance_between(node_of(garage.world, garage.actor, wheel.arm_node).velocity, (double[3]){0}),
            together, 0.02);
    }
}

static void wheel_brakes_hold_light_wheels_on_a_slope(void) {
    rigsim_desc *desc = new_cart(8);
    for (uint32_t wheel = 0; wheel < 4; wheel++)
        add_wheel_brake(desc, wheel, 3000, 0, 1);
    test_under_tilted_gravity(desc, 10, 0);
    SET(BRAKE, 1);
    run(4);
    double place = node_of(garage.world, garage.actor, 0).position[0];
    run(6);
    CHECK_NEAR(node_of(garage.world, garage.actor, 0).position[0], place, 0.0025);
    SET(BRAKE, 0);
    run(2);
    CHECK(fabs(WHEEL(SPEED, 2)) > 1);
}

TEST_MAIN(CASE(a_differential_gears_and_splits), CASE(losses_come_off_before_the_ratio),
          CASE(viscous_friction_slows_exponentially), CASE(a_limited_slip_passes_its_preload_and_a_share),
          CASE(a_viscous_coupling_evens_speeds_exponentially), CASE(a_locked_coupling_holds_up_to_its_torque),
          CASE(a_second_motor_follows_throttle_and_direction), CASE(each_wheel_has_its_own_brake),
          CASE(a_wheel_with_its_own_brake_ignores_its_flags), CASE(wheel_brakes_hold_light_wheels_on_a_slope),
          CASE(a_motor_may_follow_its_own_control), CASE(the_axle_mode_switches_a_coupling),
          CASE(a_part_time_shaft_turns_only_in_all_wheel_drive),
          CASE(a_broken_shaft_loses_its_share_unless_its_input_is_locked),
          CASE(a_mount_takes_the_whole_reaction_to_the_drive_and_the_arm_none),
          CASE(a_brake_comes_on_and_goes_off_at_its_rates), CASE(a_brake_stops_its_wheel_against_its_arm))
