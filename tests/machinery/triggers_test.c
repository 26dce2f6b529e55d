// Triggers in each of their roles. The first is on nodes 2 and 3, and the second on nodes 4 and 5.
#include "yard.h"

#define RAM POSTS "commands2\n0,1,1,1,0.1,9,1,2\ntriggers\n"
#define FIRST "2,3,0.1,0.2,"
#define SECOND "\n4,5,0.1,0.2,"

// Lengths on each side of those bounds.
#define SHORT 1.75
#define INSIDE 2.0
#define LONG 2.45

static void stretch(yard at, uint32_t trigger, double length) {
    pin(at, 3 + 2 * trigger, length, 1, 1 + trigger);
    run_for(at.world, TICK);
}

static void check_keys(yard at, double first, double second) {
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_COMMAND_VALUE, 1), first, 1e-5);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_COMMAND_VALUE, 2), second, 1e-5);
}

static void a_trigger_drives_a_command(void) {
    const char *lines[] = {FIRST "1,2", "2,3,0.9,1.2,1,2,c"};
    for (int i = 0; i < 2; i++) {
        yard at = open_yard(RAM "%s", lines[i]);
        stretch(at, 0, 2.35);
        stretch(at, 0, 1.85);
        CHECK(rest_length(at, 0) == 2);
        stretch(at, 0, LONG);
        run_for(at.world, 1 - TICK);
        CHECK(get(at, RIGSIM_SIGNAL_TRIGGER_STATE, 0) == 1);
        CHECK_NEAR(rest_length(at, 0), 3, 2e-3);
        stretch(at, 0, SHORT);
        run_for(at.world, 0.5 - TICK);
        stretch(at, 0, INSIDE);
        CHECK_NEAR(rest_length(at, 0), 2.5, 2e-3);
        check_keys(at, 0, 0);
        close_yard(at);
    }
}

static void option_t_sends_a_ramp(void) {
    yard at = open_yard(RAM FIRST "1,2,t");
    stretch(at, 0, 2.25);
    check_keys(at, 0.25, 0.25);
    stretch(at, 0, LONG);
    check_keys(at, 1, 0);
    stretch(at, 0, SHORT);
    check_keys(at, 0, 0);
    close_yard(at);
}

static void option_x_starts_disabled(void) {
    yard at = open_yard(RAM FIRST "1,2,x");
    stretch(at, 0, LONG);
    check_keys(at, 0, 0);
    close_yard(at);
}

static void options_a_and_b_switch_the_next_triggers(void) {
    for (int inverted = 0; inverted < 2; inverted++) {
        yard at = open_yard(RAM FIRST "1,1,%s" SECOND "1,2,x", inverted ? "A" : "B");
        stretch(at, 1, LONG);
        check_keys(at, 0, !inverted);
        stretch(at, 0, SHORT);
        check_keys(at, 0, inverted);
        stretch(at, 0, INSIDE);
        check_keys(at, 0, !inverted);
        close_yard(at);
    }
}

static void a_key_blocker_stops_triggers_but_not_the_host(void) {
    yard at = open_yard(RAM FIRST "2,-1,b" SECOND "1,2");
    stretch(at, 1, LONG);
    check_keys(at, 0, 0);
    hold_key(at, 2, 1, 1);
    CHECK_NEAR(rest_length(at, 0), 3, 1e-3);
    stretch(at, 0, LONG);
    check_keys(at, 0, 1);
    close_yard(at);
}

static void option_b_blocks_from_the_start_unless_a_later_trigger_frees(void) {
    const char *lines[] = {FIRST "1,2" SECOND "1,2,b", FIRST "1,2,b" SECOND "1,2"};
    for (int freed = 0; freed < 2; freed++) {
        yard at = open_yard(RAM "%s", lines[freed]);
        stretch(at, 0, LONG);
        check_keys(at, 0, freed);
        close_yard(at);
    }
}

static void option_s_swaps_keys_at_its_interval(void) {
    yard at = open_yard(RAM FIRST "2,1,s,0.5" SECOND "1,2");
    stretch(at, 1, LONG);
    check_keys(at, 0, 1);
    stretch(at, 0, LONG);
    run_for(at.world, 0.45);
    check_keys(at, 1, 0);
    run_for(at.world, 0.1);
    check_keys(at, 0, 1);
    stretch(at, 0, INSIDE);
    stretch(at, 0, SHORT);
    check_keys(at, 1, 0);
    close_yard(at);
}

static void option_e_works_the_pedals(void) {
    const uint32_t signals[] = {RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, RIGSIM_SIGNAL_APPLIED_BRAKE,
                                RIGSIM_SIGNAL_APPLIED_THROTTLE};
    for (int function = 0; function < 3; function++) {
        yard at = open_yard(POSTS ENGINE "triggers\n" FIRST "0,%d,Et", function);
        set(at, RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_SEQUENTIAL);
        const double lengths[] = {2.25, LONG, SHORT}, values[] = {0.25, 1, 0};
        for (int i = 0; i < 3; i++) {
            stretch(at, 0, lengths[i]);
            CHECK_NEAR(get(at, signals[function], 0), values[i], 1e-5);
        }
        close_yard(at);
    }
}

static void option_e_shifts_once_for_each_entry(void) {
    yard at = open_yard(POSTS ENGINE "triggers\n" FIRST "0,4,E" SECOND "0,5,E");
    set(at, RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_SEQUENTIAL);
    set(at, RIGSIM_CONTROL_CLUTCH, 1);
    run_for(at.world, 0.1);
    double gear = get(at, RIGSIM_SIGNAL_GEAR, 0);
    stretch(at, 0, LONG);
    run_for(at.world, 2);
    CHECK(get(at, RIGSIM_SIGNAL_GEAR, 0) == gear + 1);
    stretch(at, 1, SHORT);
    run_for(at.world, 2);
    CHECK(get(at, RIGSIM_SIGNAL_GEAR, 0) == gear);
    close_yard(at);
}

static void options_h_lock_and_unlock_a_hook_group(void) {
    yard at = open_yard(POSTS "nodes\n6,0,1.2,0,h\n7,0,1.2,2,h\nhooks\n6,selflock,hookgroup:-3,timer:1\n"
                              "7,selflock,hookgroup:-4\ntriggers\n" FIRST "-5,-3,H" SECOND "-3,-5,h");
    stretch(at, 0, LONG);
    stretch(at, 0, INSIDE);
    CHECK(get(at, RIGSIM_SIGNAL_HOOK_STATE, 0) && !get(at, RIGSIM_SIGNAL_HOOK_STATE, 1));
    run_for(at.world, 1);
    pin(at, 6, 0, 1.1, 0);
    stretch(at, 1, SHORT);
    stretch(at, 1, INSIDE);
    stretch(at, 0, LONG);
    run_for(at.world, 0.9);
    CHECK_EQUAL(links_of(at, NULL), 0);
    run_for(at.world, 0.2);
    CHECK_EQUAL(links_of(at, NULL), 1);
    close_yard(at);
}

#define TWO_RAMS "nodes\n0,0,0,0\n1,1,0,0\n2,2,0,0\ncommands\n0,1,1,0.5,2,1,2\n1,2,1,0.5,2,3,4\ntriggers\n"

static void faulty_chains_are_reported_and_a_shuttle_is_not(void) {
    CHECK_EQUAL(warning_line("trigger-loop", TWO_RAMS "0,1,0.1,0.1,1,2"), 9);
    CHECK_EQUAL(warning_line("trigger-loop", TWO_RAMS "0,2,0.1,0.1,1,2\n0,1,0.1,0.1,9,4\n2,1,0.1,0.1,9,2"),
                10);
    CHECK_EQUAL(warning_line("trigger-loop", TWO_RAMS "0,1,0.1,0.1,2,1"), 0);
    CHECK_EQUAL(warning_line("trigger-loop", TWO_RAMS "0,1,0.1,0.1,3,4"), 0);
    CHECK_EQUAL(warning_line("key-out-of-range", TWO_RAMS "0,1,0.1,0.1,3,99"), 9);
    CHECK_EQUAL(warning_line("trigger-count", TWO_RAMS "0,1,0.1,0.1,2,2,B\n1,2,0.1,0.1,1,2"), 9);
}

static void the_rest_works_beside_a_loop(void) {
    yard at = open_yard(RAM "0,1,0.1,0.1,1,2" SECOND "1,2");
    stretch(at, 1, LONG);
    check_keys(at, 0, 1);
    close_yard(at);
}

TEST_MAIN(CASE(a_trigger_drives_a_command), CASE(option_t_sends_a_ramp), CASE(option_x_starts_disabled),
          CASE(options_a_and_b_switch_the_next_triggers), CASE(a_key_blocker_stops_triggers_but_not_the_host),
          CASE(option_b_blocks_from_the_start_unless_a_later_trigger_frees),
          CASE(option_s_swaps_keys_at_its_interval), CASE(option_e_works_the_pedals),
          CASE(option_e_shifts_once_for_each_entry), CASE(options_h_lock_and_unlock_a_hook_group),
          CASE(faulty_chains_are_reported_and_a_shuttle_is_not), CASE(the_rest_works_beside_a_loop))
