// Torsion bars, servos, thrusters, latches, open rails and driven rims.
#include "bench.h"

#include <math.h>

static rigsim_torsion_bar plain_bar(void) {
    NEW_ROW(rigsim_torsion_bar, bar, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < 4; i++)
        bar.nodes[i] = i;
    bar.spring = 100;
    return bar;
}

// The axis runs along x. Both levers are a metre long and point along y; all nodes but the last are fixed.
static rigsim_desc *new_bar(rigsim_torsion_bar bar, double mass) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 1, 0);
    add_fixed_node(desc, 0, 0, 0);
    add_fixed_node(desc, 1, 0, 0);
    add_node(desc, 1, 1, 0, mass);
    ADD_ROW(desc, RIGSIM_TABLE_TORSION_BARS, bar);
    return desc;
}

static double torque_at(bench at, double twist, double rate) {
    const float positions[12] = {0, 1, 0, 0, 0, 0, 1, 0, 0, 1, (float)cos(twist), (float)sin(twist)};
    const float velocities[12] = {[10] = (float)(-rate * sin(twist)), [11] = (float)(rate * cos(twist))};
    CHECK_OK(rigsim_actor_write_positions(at.world, at.actor, NULL, positions, 0, 4));
    CHECK_OK(rigsim_actor_write_velocities(at.world, at.actor, NULL, velocities, 0, 4));
    take_steps(at, 1);
    return read_signal(at, RIGSIM_SIGNAL_BAR_TORQUE, 0);
}

static void a_bar_s_torque_is_linear_in_its_twist(void) {
    rigsim_torsion_bar bar = plain_bar();
    bar.damping = 10, bar.reverse_spring = 300, bar.reverse_damping = 20;
    bench at = open_bench(new_bar(bar, UNSTOPPABLE));
    for (int tenths = -31; tenths <= 31; tenths++)
        CHECK_NEAR(torque_at(at, tenths / 10.0, 0), (tenths < 0 ? 30 : 10) * tenths, 3e-4);
    CHECK_NEAR(torque_at(at, 1, 2), 100 * 1.001 + 20, 1e-3);
    CHECK_NEAR(torque_at(at, -1, 2), -300 * 0.999 + 40, 1e-3);
    close_bench(at);
}

static void a_bar_settles_yields_and_breaks(void) {
    rigsim_torsion_bar bar = plain_bar();
    bar.rest_twist = 0.2f, bar.settle_time = 0.2f, bar.yield_torque = 50, bar.strength = 150;
    bench at = open_bench(new_bar(bar, UNSTOPPABLE));
    run_for(at.world, 0.1);
    CHECK_NEAR(torque_at(at, 0, 0), -10, 1e-3);
    run_for(at.world, 0.2);
    CHECK_NEAR(torque_at(at, 1.2, 0), 50, 1e-3);
    CHECK_NEAR(torque_at(at, 0.7, 0), 0, 1e-3);
    CHECK_NEAR(torque_at(at, 2.3, 0), 0, 0);
    CHECK_NEAR(torque_at(at, 1, 0), 0, 0);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_BAR_BREAK, NULL), 1);
    close_bench(at);
}

// 1 kg at 1 m on 100 N m/rad swings at 10 rad/s.
static void a_bar_swings_at_its_period(void) {
    bench at = open_bench(new_bar(plain_bar(), 1));
    set_velocity(at, 3, 0, 0, 0.1);
    run_for(at.world, 0.4);
    CHECK_NEAR(node_of(at.world, at.actor, 3).position[2], 0.01 * sin(4), 2e-5);
    close_bench(at);
}

static void a_bar_keeps_momentum_and_goes_with_its_beam(void) {
    rigsim_desc *desc = new_desc();
    rigsim_torsion_bar bar = plain_bar();
    add_node(desc, -0.3, 1, 0.2, 1);
    add_node(desc, 0, 0, 0, 2);
    add_node(desc, 1, 0.1, 0, 3);
    add_node(desc, 1.4, -0.5, 0.7, 4);
    bar.damping = 1, bar.rest_twist = 0.1f;
    ADD_ROW(desc, RIGSIM_TABLE_TORSION_BARS, bar);
    rigsim_beam weak = rigid_beam(1, 0);
    weak.break_stretch = 1;
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, weak);
    bench at = open_bench(desc);
    set_velocity(at, 3, 0.2, 0.3, 0.1);
    check_momentum_is_kept(at, 4, 0.3);
    CHECK(read_signal(at, RIGSIM_SIGNAL_BAR_TORQUE, 0) != 0);
    set_velocity(at, 0, 0, 20, 0);
    run_for(at.world, 0.1);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_BAR_BREAK, NULL), 1);
    close_bench(at);
}

static double length_after(bench at, double input, double seconds) {
    set_control(at.world, at.actor, RIGSIM_CONTROL_CUSTOM_INPUT, 0, input);
    run_for(at.world, seconds);
    return beam_of(at.world, at.actor, 0).rest_length;
}

static void a_servo_follows_its_input_at_its_rates(void) {
    rigsim_desc *desc = new_ram(rigid_beam(1, 0));
    NEW_ROW(rigsim_custom_input, input_row, RIGSIM_TABLE_CUSTOM_INPUTS);
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    servo.beam = 0, servo.key = RIGSIM_CONTROL_CUSTOM_INPUT,
    servo.index = ADD_ROW(desc, RIGSIM_TABLE_CUSTOM_INPUTS, input_row);
    servo.min_input = -0.5f, servo.max_input = 0.5f, servo.at_min = -0.2f, servo.at_max = 0.4f;
    servo.rise_rate = 1, servo.fall_rate = 2, servo.centring_rate = 0.5f;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    bench at = open_bench(desc);
    CHECK_NEAR(length_after(at, 1, 0.1), 1.1, 1e-5);
    CHECK_NEAR(length_after(at, 1, 1), 1.4, 1e-6);
    CHECK_NEAR(length_after(at, -0.25, 0.1), 1.2, 1e-5);
    CHECK_NEAR(length_after(at, -0.25, 1), 0.9, 1e-6);
    CHECK_NEAR(length_after(at, 0, 0.1), 0.95, 1e-5);
    CHECK_NEAR(length_after(at, 0, 1), 1, 0);
    close_bench(at);
}

static void steering_turns_a_bar_past_half_a_turn(void) {
    rigsim_torsion_bar bar = plain_bar();
    bar.damping = 20;
    rigsim_desc *desc = new_bar(bar, 1);
    add_beam(desc, 2, 3, 1e6, 100);
    add_beam(desc, 1, 3, 1e6, 100);
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    servo.torsion_bar = 0, servo.at_min = -4, servo.at_max = 4;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    bench at = open_bench(desc);
    set_control(at.world, at.actor, RIGSIM_CONTROL_STEER, 0, 1);
    run_for(at.world, 4);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_STEERING, 0), 1, 0);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_SERVO_OUTPUT, 0), 4, 0);
    CHECK_NEAR(node_of(at.world, at.actor, 3).position[1], cos(4), 1e-3);
    CHECK_NEAR(node_of(at.world, at.actor, 3).position[2], sin(4), 1e-3);
    close_bench(at);
}

// The ram is 0.1 m too long for its nodes, so it pushes back towards the centre with 100 N on 0.1 m of
// stroke.
static void a_steering_servo_feels_its_load(void) {
    rigsim_desc *desc = new_ram(rigid_beam(1000, 0));
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    servo.beam = 0, servo.at_min = -0.1f, servo.at_max = 0.1f;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    bench at = open_bench(desc);
    set_control(at.world, at.actor, RIGSIM_CONTROL_STEER, 0, 1);
    run_for(at.world, 2);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_STEERING_LOAD, 0), -10, 1e-3);
    close_bench(at);
}

static void a_thruster_pushes_up_to_its_limit(void) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_thruster, thruster, RIGSIM_TABLE_THRUSTERS);
    thruster.node = add_node(desc, 0, 0, 0, 100);
    thruster.towards = add_node(desc, 0, 0, 5, 100);
    thruster.gain = 200, thruster.max_thrust = 150;
    ADD_ROW(desc, RIGSIM_TABLE_THRUSTERS, thruster);
    bench at = open_bench(desc);
    set_control(at.world, at.actor, RIGSIM_CONTROL_THROTTLE, 0, 0.5);
    run_for(at.world, 1);
    set_control(at.world, at.actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(at.world, 1);
    CHECK_NEAR(node_of(at.world, at.actor, 0).velocity[2], 2.5, 2e-3);
    CHECK_NEAR(node_of(at.world, at.actor, 1).velocity[2], 0, 0);
    close_bench(at);
}

// 20 g and 60 g, which no spring as firm as the latch could join.
static bench open_latch(double gap) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_latch, latch, RIGSIM_TABLE_LATCHES);
    latch.a = add_node(desc, 0, 0, 0, 0.02);
    latch.b = add_node(desc, gap, 0, 0, 0.06);
    latch.strength = 1000;
    ADD_ROW(desc, RIGSIM_TABLE_LATCHES, latch);
    return open_bench(desc);
}

static double latch_gap(bench at) {
    return distance_between(node_of(at.world, at.actor, 0).position, node_of(at.world, at.actor, 1).position);
}

static void pull_apart(bench at, double force) {
    CHECK_OK(
        rigsim_actor_set_node_load(at.world, at.actor, 0, RIGSIM_NODE_LOAD_FORCE, (double[]){0, -force, 0}));
    CHECK_OK(
        rigsim_actor_set_node_load(at.world, at.actor, 1, RIGSIM_NODE_LOAD_FORCE, (double[]){0, force, 0}));
}

static void a_latch_draws_in_holds_and_breaks(void) {
    bench at = open_latch(0.1);
    run_for(at.world, 0.2);
    CHECK_NEAR(latch_gap(at), 0.04, 2e-4);
    run_for(at.world, 0.3);
    pull_apart(at, 990);
    run_for(at.world, 0.1);
    CHECK_NEAR(latch_gap(at), 0, 1e-6);
    CHECK_NEAR(node_of(at.world, at.actor, 0).position[0], 0.075, 1e-5);
    pull_apart(at, 1010);
    take_steps(at, 2);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_LATCH_STATE, 0), RIGSIM_LATCH_BROKEN, 0);
    close_bench(at);
}

static void a_latch_opens_and_shuts_again_in_range(void) {
    bench at = open_latch(0);
    set_control(at.world, at.actor, RIGSIM_CONTROL_UNLATCH, 0, 1);
    set_velocity(at, 1, 1, 0, 0);
    run_for(at.world, 0.1);
    set_control(at.world, at.actor, RIGSIM_CONTROL_UNLATCH, 0, 0);
    set_velocity(at, 1, -1, 0, 0);
    run_for(at.world, 0.05);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_LATCH_STATE, 0), RIGSIM_LATCH_OPEN, 0);
    check_momentum_is_kept(at, 2, 0.2);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_LATCH_STATE, 0), RIGSIM_LATCH_SHUT, 0);
    CHECK_NEAR(latch_gap(at), 0, 1e-6);
    close_bench(at);
}

// 1 kg at 1 m/s meets a cap of 1e4 N/m with 100 N. Returns its speed afterwards.
static double speed_after_rail_end(double end_force) {
    rigsim_desc *desc = new_desc();
    const uint32_t ends[2] = {0, 1};
    add_fixed_node(desc, 0, 0, 0);
    add_fixed_node(desc, 1, 0, 0);
    rigsim_rail rail = {.flags = RIGSIM_RAIL_NEEDS_NO_BEAMS};
    CHECK_OK(rigsim_desc_add_indices(desc, ends, 2, &rail.nodes));
    NEW_ROW(rigsim_slide_node, slide, RIGSIM_TABLE_SLIDE_NODES);
    slide.node = add_node(desc, 0.8, 0, 0, 1);
    slide.rail = ADD_ROW(desc, RIGSIM_TABLE_RAILS, rail);
    slide.spring = 1e4f, slide.end_force = (float)end_force;
    ADD_ROW(desc, RIGSIM_TABLE_SLIDE_NODES, slide);
    bench at = open_bench(desc);
    set_velocity(at, 2, 1, 0, 0);
    run_for(at.world, 0.5);
    double speed = node_of(at.world, at.actor, 2).velocity[0];
    close_bench(at);
    return speed;
}

static void a_slide_node_leaves_an_open_or_weak_end(void) {
    CHECK_NEAR(speed_after_rail_end(0), 1, 0.01);
    CHECK_NEAR(speed_after_rail_end(60), 0.8, 0.05);
    CHECK_NEAR(speed_after_rail_end(110), -1, 0.01);
}

// Eight nodes of 10 kg at 0.2 m from a fixed axle, well to one side of it, spinning at 10 rad/s.
static bench open_rim(void) {
    rigsim_desc *desc = new_desc();
    uint32_t ring[8];
    NEW_ROW(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS);
    wheel.axle_a = add_fixed_node(desc, 0, 0, 0);
    wheel.axle_b = add_fixed_node(desc, 0, 0, 0.2);
    for (int i = 0; i < 8; i++) {
        ring[i] = add_node(desc, 0.2 * cos(i * PI / 4), 0.2 * sin(i * PI / 4), 0.3, 10);
        add_beam(desc, ring[i], wheel.axle_a, 4e7, 2000);
        add_beam(desc, ring[i], wheel.axle_b, 4e7, 2000);
    }
    CHECK_OK(rigsim_desc_add_indices(desc, ring, 8, &wheel.ring));
    wheel.flags = RIGSIM_WHEEL_RIM_DRIVEN | RIGSIM_WHEEL_SERVICE_BRAKE;
    wheel.radius = 0.3f;
    ADD_ROW(desc, RIGSIM_TABLE_WHEELS, wheel);
    bench at = open_bench(desc);
    for (int i = 0; i < 8; i++)
        set_velocity(at, ring[i], -2 * sin(i * PI / 4), 2 * cos(i * PI / 4), 0);
    return at;
}

static void a_rim_gives_the_speed_at_the_tread_and_brakes_with_its_whole_torque(void) {
    const double inertia = 80 * 0.2 * 0.2; // kg m^2
    bench at = open_rim();
    run_for(at.world, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_WHEEL_SPEED, 0), 3, 0.005);
    set_control(at.world, at.actor, RIGSIM_CONTROL_BRAKE, 0, 0.001);
    run_for(at.world, 0.05);
    double speed = read_signal(at, RIGSIM_SIGNAL_WHEEL_SPEED, 0),
           torque = read_signal(at, RIGSIM_SIGNAL_WHEEL_TORQUE, 0);
    CHECK(torque < -1);
    run_for(at.world, 0.1);
    CHECK_NEAR((read_signal(at, RIGSIM_SIGNAL_WHEEL_SPEED, 0) - speed) / 0.3 / 0.1 * inertia, torque,
               -0.01 * torque);
    close_bench(at);
}

TEST_MAIN(CASE(a_bar_s_torque_is_linear_in_its_twist), CASE(a_bar_settles_yields_and_breaks),
          CASE(a_bar_swings_at_its_period), CASE(a_bar_keeps_momentum_and_goes_with_its_beam),
          CASE(a_servo_follows_its_input_at_its_rates), CASE(steering_turns_a_bar_past_half_a_turn),
          CASE(a_steering_servo_feels_its_load), CASE(a_thruster_pushes_up_to_its_limit),
          CASE(a_latch_draws_in_holds_and_breaks), CASE(a_latch_opens_and_shuts_again_in_range),
          CASE(a_slide_node_leaves_an_open_or_weak_end),
          CASE(a_rim_gives_the_speed_at_the_tread_and_brakes_with_its_whole_torque))
