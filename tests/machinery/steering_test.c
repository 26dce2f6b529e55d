// Control states, hydros, inertia, force feedback and active shocks.
#include "yard.h"

#define ONE_HYDRO POSTS "hydros\n0,1,0.25"

// The input that a hydro of that factor, on beam 0, has been given.
static double hydro_input(yard at) {
    return (1 - rest_length(at, 0) / 2) / 0.25;
}

static void analogue_steering_follows_its_law(void) {
    const double settings[][2] = {{1, 1}, {2, 1}, {0.5, 0.5}};
    for (int i = 0; i < 3; i++) {
        yard at = open_yard(ONE_HYDRO);
        set(at, RIGSIM_CONTROL_STEERING_SMOOTHING, settings[i][0]);
        set(at, RIGSIM_CONTROL_STEERING_SENSITIVITY, settings[i][1]);
        set(at, RIGSIM_CONTROL_STEER, 1);
        double error = 1;
        for (int tick = 0; tick < 60; tick++) {
            for (int step = 0; step < RIGSIM_STEPS_PER_TICK; step++)
                error -= 10 / settings[i][0] * error * exp(-error / settings[i][1]) / RIGSIM_STEPS_PER_SECOND;
            run_for(at.world, TICK);
            CHECK_NEAR(get(at, RIGSIM_SIGNAL_STEERING, 0), 1 - error, 1e-3);
        }
        run_for(at.world, 3);
        CHECK(get(at, RIGSIM_SIGNAL_STEERING, 0) == 1);
        CHECK_NEAR(rest_length(at, 0), 1.5, 1e-6);
        close_yard(at);
    }
}

static void keys_wind_on_at_two_a_second_and_centre_at_one(void) {
    yard at = open_yard(ONE_HYDRO);
    set(at, RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_KEYS);
    set(at, RIGSIM_CONTROL_STEER, -1);
    run_for(at.world, 0.4);
    CHECK_NEAR(hydro_input(at), -0.8, 1e-3);
    set(at, RIGSIM_CONTROL_STEER, 0);
    run_for(at.world, 0.5);
    CHECK_NEAR(hydro_input(at), -0.3, 1e-3);
    run_for(at.world, 0.5);
    CHECK(rest_length(at, 0) == 2);
    close_yard(at);
}

// A driven wheel on a fixed axle, run up to speed in the air. Its hydro is the last beam.
static yard spinning_wheel(const char *options, uint32_t *hydro) {
    yard at = open_yard(POSTS ENGINE "wheels\n0.5,0.2,8,0,2,9999,1,1,4,200,800000,4000,a,b\n"
                                     "hydros\n4,5,0.25,%s",
                        options);
    *hydro = 8 * 8;
    set(at, RIGSIM_CONTROL_ENGINE, 1);
    set(at, RIGSIM_CONTROL_THROTTLE, 1);
    for (int tick = 0; tick < 2000 && get(at, RIGSIM_SIGNAL_DRIVE_SPEED, 0) < 31; tick++)
        run_for(at.world, TICK);
    CHECK(get(at, RIGSIM_SIGNAL_DRIVE_SPEED, 0) > 30);
    return at;
}

static void keys_steer_more_slowly_at_speed_unless_steady(void) {
    const double modes[] = {RIGSIM_STEERING_KEYS, RIGSIM_STEERING_KEYS_STEADY}, rates[] = {0.2, 2};
    for (int i = 0; i < 2; i++) {
        uint32_t hydro;
        yard at = spinning_wheel("n", &hydro);
        set(at, RIGSIM_CONTROL_STEERING_MODE, modes[i]);
        set(at, RIGSIM_CONTROL_STEER, 1);
        run_for(at.world, 0.2);
        CHECK_NEAR(get(at, RIGSIM_SIGNAL_STEERING, 0), 0.2 * rates[i], 2e-3);
        close_yard(at);
    }
}

static void slow_steering_fades_out_at_speed(void) {
    const char *options[] = {"s", "si", "is"};
    const double lengths[] = {2, 2, 1.75};
    for (int i = 0; i < 3; i++) {
        uint32_t hydro;
        yard at = spinning_wheel(options[i], &hydro);
        set(at, RIGSIM_CONTROL_STEER, 1);
        run_for(at.world, 2);
        CHECK_NEAR(rest_length(at, hydro), lengths[i], 1e-4);
        close_yard(at);
    }
}

static void each_letter_picks_its_inputs(void) {
    // A file's rudder is positive to the left.
    const double steer = 0.9, aileron = 0.5, elevator = 0.3, rudder = -0.1;
    const struct {
        const char *letters;
        double input;
    } cases[] = {
        {"n", steer},
        {"s", steer},
        {"i", steer},
        {"j", 0},
        {"a", aileron},
        {"ai", aileron},
        {"e", elevator},
        {"r", rudder},
        {"u", (aileron + elevator) / 2},
        {"v", (elevator - aileron) / 2},
        {"x", (aileron + rudder) / 2},
        {"y", (rudder - aileron) / 2},
        {"g", (elevator + rudder) / 2},
        {"h", (rudder - elevator) / 2},
        {"au", (aileron + elevator) / 2},
        {"ia", 1.0 / 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        yard at = open_yard(ONE_HYDRO ",%s", cases[i].letters);
        set(at, RIGSIM_CONTROL_STEER, steer);
        set(at, RIGSIM_CONTROL_AILERON, aileron);
        set(at, RIGSIM_CONTROL_ELEVATOR, elevator);
        set(at, RIGSIM_CONTROL_RUDDER, -rudder);
        run_for(at.world, 2);
        CHECK_THAT(fabs(hydro_input(at) - cases[i].input) < 1e-3, "%s gives %g", cases[i].letters,
                   hydro_input(at));
        close_yard(at);
    }
}

static void flight_controls_move_at_three_a_second(void) {
    yard at = open_yard(ONE_HYDRO ",e");
    set(at, RIGSIM_CONTROL_ELEVATOR, 1);
    run_for(at.world, 0.2);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_ELEVATOR_POSITION, 0), 0.6, 1e-3);
    close_yard(at);
}

static void inertia_limits_the_rate_by_its_two_curves(void) {
    yard at = open_yard(ONE_HYDRO ",e,1,1,linear,slow10");
    set(at, RIGSIM_CONTROL_ELEVATOR, 1);
    run_for(at.world, 0.8);
    // Twice the integral of the spline t / 2 + 3 t^2 / 2 - t^3.
    const double t = 0.8, started = t * t / 2 + t * t * t - t * t * t * t / 2;
    CHECK_NEAR(hydro_input(at), started, 3e-3);
    run_for(at.world, 1);
    set(at, RIGSIM_CONTROL_ELEVATOR, 0);
    run_for(at.world, 2);
    CHECK_NEAR(hydro_input(at), 1 - 2 * 0.1 * 2, 3e-3);
    close_yard(at);
}

static void an_unknown_curve_means_no_inertia(void) {
    yard at = open_yard(ONE_HYDRO ",e,1,1,slow01,straight");
    set(at, RIGSIM_CONTROL_ELEVATOR, 1);
    run_for(at.world, 0.2);
    CHECK_NEAR(hydro_input(at), 0.6, 1e-3);
    close_yard(at);
}

static void the_steering_load_is_a_mean_over_all_rams(void) {
    yard at = open_yard(ONE_HYDRO "\n2,3,0.25,e");
    set(at, RIGSIM_CONTROL_STEER, 1);
    set(at, RIGSIM_CONTROL_ELEVATOR, 1);
    run_for(at.world, 2);
    // Half a metre short, between fixed nodes: 500 N of tension, resisting the turn.
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_STEERING_LOAD, 0), 0.25 * 2 * -500 / 2, 0.01);
    close_yard(at);
}

#define ACTIVE_SHOCKS POSTS "shocks\n2,3,100,0,0.5,0.5,1,L\n4,5,100,0,0.5,0.5,1,R"

// Right runs from node 2 to node 0, so lowering node 2 leaves the right side high.
static void roll(yard at, double angle) {
    pin(at, 2, 0, 1 - sin(angle), cos(angle));
}

static void active_shocks_trim_against_roll(void) {
    yard at = open_yard(ACTIVE_SHOCKS);
    roll(at, 0.005);
    run_for(at.world, 1);
    CHECK(get(at, RIGSIM_SIGNAL_LEVELLING_TRIM, 0) == 0);
    roll(at, 0.05);
    run_for(at.world, 2);
    CHECK_NEAR(rest_length(at, 0), 2 * 0.95, 1e-4);
    CHECK_NEAR(rest_length(at, 1), 2 * 1.05, 1e-4);
    run_for(at.world, 3);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_LEVELLING_TRIM, 0), 0.1, 1e-7);
    close_yard(at);
}

static void active_shocks_pause_on_a_reversal_unless_it_is_steep(void) {
    const double rolls[] = {-0.05, -0.3}, trims[] = {0.025, -0.025};
    for (int i = 0; i < 2; i++) {
        yard at = open_yard(ACTIVE_SHOCKS);
        roll(at, 0.05);
        run_for(at.world, 1);
        roll(at, rolls[i]);
        run_for(at.world, 2);
        CHECK_NEAR(get(at, RIGSIM_SIGNAL_LEVELLING_TRIM, 0), trims[i], 5e-4);
        run_for(at.world, 2);
        CHECK(get(at, RIGSIM_SIGNAL_LEVELLING_TRIM, 0) < 0.001);
        close_yard(at);
    }
}

TEST_MAIN(CASE(analogue_steering_follows_its_law), CASE(keys_wind_on_at_two_a_second_and_centre_at_one),
          CASE(keys_steer_more_slowly_at_speed_unless_steady), CASE(slow_steering_fades_out_at_speed),
          CASE(each_letter_picks_its_inputs), CASE(flight_controls_move_at_three_a_second),
          CASE(inertia_limits_the_rate_by_its_two_curves), CASE(an_unknown_curve_means_no_inertia),
          CASE(the_steering_load_is_a_mean_over_all_rams), CASE(active_shocks_trim_against_roll),
          CASE(active_shocks_pause_on_a_reversal_unless_it_is_steep))
