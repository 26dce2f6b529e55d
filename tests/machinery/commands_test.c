// Commands, rotators, and the forwarding of their keys.
#include "yard.h"

#include <string.h>

// From 1 m to 4 m, so that its centre is at 2.5 m; 0.2 m/s in and 0.4 m/s out.
#define RAM "commands2\n0,1,0.2,0.4,0.5,2,1,2"

static void a_command_moves_at_its_rates_between_its_limits(void) {
    yard at = open_yard(POSTS RAM);
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(rest_length(at, 0), 2.4, 1e-3);
    hold_key(at, 1, 0.5, 1);
    run_for(at.world, 1);
    CHECK_NEAR(rest_length(at, 0), 2.3, 1e-3);
    hold_key(at, 2, 1, 5);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_COMMAND_RATIO, 0), 2, 2e-4);
    // This takes longer than an idle actor stays awake.
    hold_key(at, 1, 1, 16);
    CHECK_NEAR(rest_length(at, 0), 1, 2e-4);
    close_yard(at);
}

static void opposing_keys_add_up(void) {
    yard at = open_yard(POSTS RAM);
    set_control(at.world, at.actor, RIGSIM_CONTROL_COMMAND, 1, 1);
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(rest_length(at, 0), 2.2, 1e-3);
    close_yard(at);
}

static void option_r_cannot_push(void) {
    yard at = open_yard(POSTS RAM ",r\n2,3,0.2,0.4,0.5,2,1,2,n");
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, 0, 1e-3);
    CHECK_NEAR(beam_of(at.world, at.actor, 1).stress, 400, 1);
    close_yard(at);
}

static void option_c_returns_to_the_middle_of_its_limits(void) {
    yard at = open_yard(POSTS RAM ",c");
    run_for(at.world, 0.5);
    CHECK_NEAR(rest_length(at, 0), 2.2, 1e-3);
    hold_key(at, 2, 1, 2);
    CHECK_NEAR(rest_length(at, 0), 3, 2e-3);
    run_for(at.world, 1);
    CHECK_NEAR(rest_length(at, 0), 2.8, 2e-3);
    run_for(at.world, 3);
    CHECK_NEAR(rest_length(at, 0), 2.5, 3e-4);
    close_yard(at);
}

static void tap(yard at, uint32_t key, double wait) {
    hold_key(at, key, 1, 0.1);
    run_for(at.world, wait - 0.1);
}

static void option_p_moves_until_a_second_press_ends(void) {
    yard at = open_yard(POSTS RAM ",p");
    tap(at, 2, 1);
    CHECK_NEAR(rest_length(at, 0), 2.4, 2e-3);
    tap(at, 2, 1);
    CHECK_NEAR(rest_length(at, 0), 2.44, 2e-3);
    tap(at, 2, 1);
    tap(at, 1, 1);
    CHECK_NEAR(rest_length(at, 0), 2.64, 3e-3);
    run_for(at.world, 9);
    CHECK_NEAR(rest_length(at, 0), 1, 2e-4);
    close_yard(at);
}

static void option_o_also_stops_once_at_the_centre(void) {
    yard at = open_yard(POSTS RAM ",o");
    const struct {
        uint32_t key;
        double length;
    } taps[] = {{2, 2.5}, {2, 4}, {1, 2.5}, {1, 1}};
    for (int i = 0; i < 4; i++) {
        tap(at, taps[i].key, 8);
        CHECK_NEAR(rest_length(at, 0), taps[i].length, 1e-3);
    }
    close_yard(at);
}

static void option_f_caps_its_own_speed_and_that_of_higher_keys(void) {
    yard at = open_yard(POSTS RAM "\n2,3,0.2,0.4,0.5,2,3,4,f\n4,5,0.2,0.4,0.5,2,5,6");
    set(at, RIGSIM_CONTROL_PUMP_SPEED, 2);
    const double lengths[] = {2.8, 2.4, 2.4};
    for (uint32_t i = 0; i < 3; i++) {
        hold_key(at, 2 * i + 2, 1, 1);
        CHECK_NEAR(rest_length(at, i), lengths[i], 1e-3);
    }
    close_yard(at);
}

static void the_engine_drives_only_the_commands_that_need_it(void) {
    yard at = open_yard(POSTS ENGINE RAM "\n2,3,0.2,0.4,0.5,2,1,2,n,free,0,0,none,none,0,0");
    hold_key(at, 2, 1, 1);
    CHECK(rest_length(at, 0) == 2);
    CHECK_NEAR(rest_length(at, 1), 2.4, 1e-3);

    // The engine revs itself for the pump, and the rate follows.
    set(at, RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_AUTOMATIC);
    set(at, RIGSIM_CONTROL_ENGINE, 1);
    run_for(at.world, 0.1);
    set(at, RIGSIM_CONTROL_SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    run_for(at.world, 2);
    double idle = get(at, RIGSIM_SIGNAL_ENGINE_RPM, 0), expected = 2;
    for (int tick = 0; tick < 400; tick++) {
        hold_key(at, 2, 1, TICK);
        expected += 0.4 * get(at, RIGSIM_SIGNAL_CRANK_FACTOR, 0) * TICK;
    }
    CHECK(get(at, RIGSIM_SIGNAL_ENGINE_RPM, 0) > idle + 50 && expected > 2.1);
    CHECK_NEAR(rest_length(at, 0), expected, 0.01);
    close_yard(at);
}

static double rpm_while_pumping(double coupling) {
    yard at = open_yard(POSTS ENGINE "set_beam_defaults 100000,0\ncommands2\n"
                                     "0,1,0.2,0.4,0.5,2,1,2,n,ram,0,0,none,none,%g,1",
                        coupling);
    flip(at, RIGSIM_CONTROL_ENGINE, 1);
    set(at, RIGSIM_CONTROL_SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    hold_key(at, 2, 1, 5);
    double rpm = get(at, RIGSIM_SIGNAL_ENGINE_RPM, 0);
    close_yard(at);
    return rpm;
}

static void work_loads_the_engine(void) {
    CHECK(rpm_while_pumping(1) < rpm_while_pumping(0.001) - 20);
}

static void inertia_belongs_to_the_key_and_quickens_with_each_beam(void) {
    yard at = open_yard(POSTS RAM "\n2,3,0.2,0.4,0.5,2,1,2,n,ram,1,1,slow25,slow50");
    // Two visits a step: up at 1 a second, and down at 2.
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(rest_length(at, 0), 2 + 0.4 * 0.5, 1e-3);
    run_for(at.world, 1);
    CHECK_NEAR(rest_length(at, 0), 2 + 0.4 * 0.75, 1e-3);
    CHECK_NEAR(rest_length(at, 1), rest_length(at, 0), 1e-3);
    close_yard(at);
}

// Node 6 is a corner of a plate that turns about y, and lies on +x at spawn.
#define TURNTABLE                                                                                            \
    "nodes\n0,0,2,0\n1,0,0,0\n2,1,0,0\n3,0,0,1\n4,-1,0,0\n5,0,0,-1\n6,1,1,0\n7,0,1,1\n8,-1,1,0\n9,0,1,-1\n"  \
    "fixes\n0\n1\n2\n3\n4\n5\nbeams\n6,7\n7,8\n8,9\n9,6\n6,8\n7,9\n6,0\n7,0\n8,0\n9,0\n6,1\n7,1\n8,1\n9,1\n"
#define PLATES "0,1,2,3,4,5,6,7,8,9"

static double plate_angle(yard at) {
    rigsim_node_state corner = node_of(at.world, at.actor, 6);
    return atan2(-corner.position[2], corner.position[0]);
}

static void a_rotator_turns_right_handedly_without_limit(void) {
    yard at = open_yard(TURNTABLE "rotators\n" PLATES ",2,1,2");
    hold_key(at, 2, 1, 4);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_ROTATOR_ANGLE, 0), 8, 1e-5);
    CHECK_NEAR(plate_angle(at), 8 - 2 * PI, 0.01);
    hold_key(at, 1, 0.5, 1);
    CHECK_NEAR(plate_angle(at), 7 - 2 * PI, 0.01);
    close_yard(at);
}

static double mean_angle_under_torque(double stiffness, double tolerance) {
    yard at = open_yard(TURNTABLE "rotators2\n" PLATES ",2,1,2,%g,%g,table", stiffness, tolerance);
    push(at, 6, 0, 0, -100);
    double sum = 0;
    for (int tick = 0; tick < 100; tick++) {
        run_for(at.world, TICK);
        sum += plate_angle(at);
    }
    close_yard(at);
    return sum / 100;
}

static void a_rotator_has_its_stiffness_outside_its_tolerance(void) {
    CHECK_NEAR(mean_angle_under_torque(1e5, 0), 100 / (4 * 1e5), 1e-5);
    // Left free, 200 kg m^2 under 100 N m: the mean of t^2 / 4 over a second.
    CHECK_NEAR(mean_angle_under_torque(1e5, 1.5), 1.0 / 12, 0.003);
}

static void keys_reach_importers_in_range_only_when_forwarded(void) {
    yard source = open_yard("forwardcommands\n" POSTS);
    yard near = beside(source, rig_of("importcommands\n" POSTS RAM), 3.3, 0, 0);
    yard far = beside(source, rig_of("importcommands\n" POSTS RAM), 0, 3.5, 0);
    yard deaf = beside(source, rig_of(POSTS RAM), 0, 0, 1);
    hold_key(source, 2, 1, 1);
    set(source, RIGSIM_CONTROL_FORWARD_COMMANDS, RIGSIM_FORWARD_LINKED);
    hold_key(source, 2, 1, 1);
    CHECK(rest_length(near, 0) == 2);
    run_for(source.world, 11);
    set(source, RIGSIM_CONTROL_FORWARD_COMMANDS, RIGSIM_FORWARD_NEARBY);
    hold_key(source, 2, 1, 1);
    run_for(source.world, 1);
    CHECK_NEAR(rest_length(near, 0), 2.4, 1e-3);
    CHECK(rest_length(far, 0) == 2 && rest_length(deaf, 0) == 2);
    close_yard(source);
}

// As when two players park side by side, with a load between them.
static void forwarded_keys_add_to_those_of_others(void) {
    yard first = open_yard("forwardcommands\nimportcommands\n" POSTS RAM);
    yard second = beside(first, rig_of("forwardcommands\nimportcommands\n" POSTS RAM), 0, 0, 2);
    yard load = beside(first, rig_of("importcommands\n" POSTS RAM), 0, 0, 1);
    set(first, RIGSIM_CONTROL_FORWARD_COMMANDS, RIGSIM_FORWARD_NEARBY);
    set(second, RIGSIM_CONTROL_FORWARD_COMMANDS, RIGSIM_FORWARD_NEARBY);
    hold_key(first, 2, 1, 0.5);
    CHECK_NEAR(rest_length(first, 0), 2.2, 1e-3);
    CHECK_NEAR(rest_length(second, 0), 2.2, 1e-3);
    CHECK_NEAR(rest_length(load, 0), 2.2, 1e-3);
    hold_key(load, 2, 1, 0.5);
    CHECK_NEAR(rest_length(first, 0), 2.2, 1e-3);
    CHECK_NEAR(rest_length(load, 0), 2.4, 1e-3);
    close_yard(first);
}

static void the_host_can_list_pairs_of_keys(void) {
    rigsim_rig *rig = compile(rig_of(TURNTABLE RAM "\n2,3,1,1,1,2,1,2,n,Boom\n4,5,1,1,1,2,7,8,n,Winch\n"
                                                   "rotators2\n" PLATES ",2,4,3,1000,0,Slew"));
    const rigsim_command_info expected[] = {{"Boom", 1, 2}, {"Winch", 7, 8}, {"Slew", 4, 3}};
    rigsim_command_info info;
    for (uint32_t i = 0; i < 3; i++) {
        CHECK_OK(rigsim_rig_command_at(rig, i, &info, sizeof info));
        CHECK(!strcmp(info.description, expected[i].description));
        CHECK(info.minus_key == expected[i].minus_key && info.plus_key == expected[i].plus_key);
    }
    CHECK_EQUAL(rigsim_rig_command_at(rig, 3, &info, sizeof info), RIGSIM_ERROR_NOT_FOUND);
    rigsim_rig_release(rig);
}

static void a_key_out_of_range_is_reported_and_the_other_works(void) {
    CHECK_EQUAL(warning_line("key-out-of-range", "nodes\n0,0,0,0\n1,1,0,0\ncommands\n0,1,1,1,2,-3,2"), 5);
    CHECK(warning_line("key-out-of-range", TURNTABLE "rotators\n" PLATES ",2,85,2"));
    yard at = open_yard(TURNTABLE "rotators\n" PLATES ",1,85,2");
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(plate_angle(at), 1, 0.01);
    close_yard(at);
}

TEST_MAIN(CASE(a_command_moves_at_its_rates_between_its_limits), CASE(opposing_keys_add_up),
          CASE(option_r_cannot_push), CASE(option_c_returns_to_the_middle_of_its_limits),
          CASE(option_p_moves_until_a_second_press_ends), CASE(option_o_also_stops_once_at_the_centre),
          CASE(option_f_caps_its_own_speed_and_that_of_higher_keys),
          CASE(the_engine_drives_only_the_commands_that_need_it), CASE(work_loads_the_engine),
          CASE(inertia_belongs_to_the_key_and_quickens_with_each_beam),
          CASE(a_rotator_turns_right_handedly_without_limit),
          CASE(a_rotator_has_its_stiffness_outside_its_tolerance),
          CASE(keys_reach_importers_in_range_only_when_forwarded),
          CASE(forwarded_keys_add_to_those_of_others), CASE(the_host_can_list_pairs_of_keys),
          CASE(a_key_out_of_range_is_reported_and_the_other_works))
