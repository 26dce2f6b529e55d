// Split speeds, pressure and force limits, and braking thrusters, against their closed forms.
#include "bench.h"

#include <math.h>

static void a_strut_splits_at_another_speed_in_rebound(void) {
    rigsim_desc *desc = new_ram(rigid_beam(0, 0));
    NEW_ROW(rigsim_strut, strut, RIGSIM_TABLE_STRUTS);
    strut.compression = strut.rebound = (rigsim_damper){100, 10, 0};
    strut.split_speed = 0.5f, strut.rebound_split_speed = 1.5f;
    ADD_ROW(desc, RIGSIM_TABLE_STRUTS, strut);
    bench at = open_bench(desc);
    CHECK_NEAR(tension_at(at, 0, -2), -(100 * 0.5 + 10 * 1.5), 1e-3);
    CHECK_NEAR(tension_at(at, 0, 2), 100 * 1.5 + 10 * 0.5, 1e-3);
    close_bench(at);
}

static void a_gas_spring_pushes_no_harder_than_its_limit(void) {
    rigsim_desc *desc = new_ram(rigid_beam(0, 0));
    NEW_ROW(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS);
    gas.max_pressure = 4e5f;
    ADD_ROW(desc, RIGSIM_TABLE_GAS_SPRINGS, gas);
    bench at = open_bench(desc);
    CHECK_NEAR(tension_at(at, -0.2, 0), -0.01 * ((2e5 + ATMOSPHERE) / 0.8 - ATMOSPHERE), 0.1);
    CHECK_NEAR(tension_at(at, -0.7, 0), -0.01 * 4e5, 0.1);
    close_bench(at);
}

static bench open_servo(float input_offset, float max_force) {
    rigsim_desc *desc = new_ram(rigid_beam(1e4, 0));
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    NEW_ROW(rigsim_custom_input, input, RIGSIM_TABLE_CUSTOM_INPUTS);
    servo.beam = 0, servo.key = RIGSIM_CONTROL_CUSTOM_INPUT;
    servo.at_min = -0.2f, servo.at_max = 0.4f;
    servo.input_offset = input_offset, servo.max_force = max_force;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    ADD_ROW(desc, RIGSIM_TABLE_CUSTOM_INPUTS, input);
    return open_bench(desc);
}

static double output_for(bench at, double input) {
    set_control(at.world, at.actor, RIGSIM_CONTROL_CUSTOM_INPUT, 0, input);
    run_for(at.world, 0.5);
    return read_signal(at, RIGSIM_SIGNAL_SERVO_OUTPUT, 0);
}

static void a_servo_rests_at_its_offset(void) {
    bench at = open_servo(0.5f, RIGSIM_UNLIMITED);
    CHECK_NEAR(output_for(at, 0.5), 0, 1e-6);
    CHECK_NEAR(output_for(at, 0.75), 0.2, 1e-6);
    CHECK_NEAR(output_for(at, -0.25), -0.1, 1e-6);
    close_bench(at);
}

// To within one step's movement.
static void a_servo_stalls_and_gives_way_at_its_force(void) {
    bench at = open_servo(0, 500);
    CHECK_NEAR(output_for(at, 1), 500 / 1e4, 1.5e-3);
    CHECK_NEAR(output_for(at, 0), 0, 1e-6);
    set_velocity(at, 1, 0.5, 0, 0);
    CHECK_NEAR(output_for(at, 0), 0.25 - 500 / 1e4, 1.5e-3);
    run_for(at.world, 0.5);
    CHECK_NEAR(output_for(at, 0), 0.4, 1e-6);
    close_bench(at);
}

static void a_hydro_moves_as_a_servo_without_limits_does(void) {
    rigsim_desc *with_hydro = new_ram(rigid_beam(1e4, 0)), *with_servo = new_ram(rigid_beam(1e4, 0));
    NEW_ROW(rigsim_hydro, hydro, RIGSIM_TABLE_HYDROS);
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    hydro.beam = servo.beam = 0;
    hydro.factor = servo.at_min = 0.25f, servo.at_max = -0.25f;
    servo.fall_rate = servo.rise_rate = servo.centring_rate = RIGSIM_UNLIMITED;
    ADD_ROW(with_hydro, RIGSIM_TABLE_HYDROS, hydro);
    ADD_ROW(with_servo, RIGSIM_TABLE_SERVOS, servo);
    bench both[] = {open_bench(with_hydro), open_bench(with_servo)};
    for (int i = 0; i < 2; i++) {
        set_control(both[i].world, both[i].actor, RIGSIM_CONTROL_STEER, 0, 0.8);
        take_steps(both[i], 137);
        double steering = read_signal(both[i], RIGSIM_SIGNAL_STEERING, 0);
        CHECK(steering > 0.1 && steering < 0.7);
        CHECK_NEAR(beam_of(both[i].world, both[i].actor, 0).rest_length, 1 - 0.25 * steering, 1e-6);
    }
    CHECK_NEAR(read_signal(both[0], RIGSIM_SIGNAL_STEERING_LOAD, 0),
               read_signal(both[1], RIGSIM_SIGNAL_STEERING_LOAD, 0), 1e-3);
    close_bench(both[0]);
    close_bench(both[1]);
}

static double speed_after_a_second(double speed, float braking) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_thruster, thruster, RIGSIM_TABLE_THRUSTERS);
    thruster.node = add_node(desc, 0, 0, 0, 100);
    thruster.towards = add_fixed_node(desc, 0, 0, 50);
    thruster.braking = braking;
    ADD_ROW(desc, RIGSIM_TABLE_THRUSTERS, thruster);
    bench at = open_bench(desc);
    set_velocity(at, 0, 0, 0, speed);
    run_for(at.world, 1);
    speed = node_of(at.world, at.actor, 0).velocity[2];
    close_bench(at);
    return speed;
}

static void a_thruster_brakes_with_the_square_of_speed(void) {
    CHECK_NEAR(speed_after_a_second(-10, 20), -10 / (1 + 20 * 10 / 100.0), 5e-3);
    CHECK_NEAR(speed_after_a_second(10, 20), 10, 0);
    CHECK_NEAR(speed_after_a_second(-0.25, 20), -0.25, 0);
    CHECK_NEAR(speed_after_a_second(-10, 1e9f), 0, 1e-5);
}

TEST_MAIN(CASE(a_strut_splits_at_another_speed_in_rebound),
          CASE(a_gas_spring_pushes_no_harder_than_its_limit), CASE(a_servo_rests_at_its_offset),
          CASE(a_servo_stalls_and_gives_way_at_its_force), CASE(a_hydro_moves_as_a_servo_without_limits_does),
          CASE(a_thruster_brakes_with_the_square_of_speed))
