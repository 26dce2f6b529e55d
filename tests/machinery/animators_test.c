// Animators with each source. The expected inputs are worked out here from the signals that they follow.
#include "yard.h"

#define KNOTS 1.9438 // in 1 m/s
#define DEGREES (180 / PI)

// The animator is beam 0 or, after other beams, the last. Its factor is 0.01.
#define ANIMATOR "animators\n4,5,0.01,"

static double input_of(yard at) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(at.world, at.actor, &rig));
    return (1 - rest_length(at, rigsim_desc_count(rigsim_rig_desc(rig), RIGSIM_TABLE_BEAMS) - 1) / 2) / 0.01;
}

// Runs the tick in which the animator takes up the present signals, and checks its input.
static void check_input(yard at, const char *source, double expected) {
    run_for(at.world, TICK);
    CHECK_THAT(fabs(input_of(at) - expected) < 1e-3, "%s gives %g, not %g", source, input_of(at), expected);
}

typedef struct linear_source {
    const char *name;
    uint32_t key;
    double scale, offset;
} linear_source;

// Some signals change during a tick and some at its start, so the animator has one of two readings.
static void check_linear(yard at, const linear_source *source) {
    double before = get(at, source->key, 0);
    run_for(at.world, TICK);
    double after = get(at, source->key, 0), read = (input_of(at) - source->offset) / source->scale;
    CHECK_THAT(before != 0, "%s has nothing to follow", source->name);
    CHECK_THAT(fmin(fabs(read - before), fabs(read - after)) < 1e-3 / fabs(source->scale),
               "%s follows %g, not %g", source->name, read, after);
    close_yard(at);
}

#define WHEEL "wheels\n0.5,0.2,8,0,2,9999,1,1,4,200,800000,4000,a,b\n"

static void sources_of_a_land_vehicle(void) {
    const linear_source sources[] = {
        {"tacho", RIGSIM_SIGNAL_ENGINE_RPM, -1 / 2000.0, 0},
        {"speedo", RIGSIM_SIGNAL_DRIVE_SPEED, -3 / 140.0, 0},
        {"accel", RIGSIM_SIGNAL_APPLIED_THROTTLE, -1, -0.06},
        {"brakes", RIGSIM_SIGNAL_APPLIED_BRAKE, -1, 0},
        {"clutch", RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, 1, -1},
        {"turbo", RIGSIM_SIGNAL_BOOST, -3.34 / 67 / 6894.757, 0},
        {"shifterlin", RIGSIM_SIGNAL_GEAR, -1 / 5.0, -2 / 5.0},
    };
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        yard at = open_yard(POSTS ENGINE WHEEL ANIMATOR "%s", sources[i].name);
        set(at, RIGSIM_CONTROL_ENGINE, 1);
        set(at, RIGSIM_CONTROL_THROTTLE, 0.8);
        set(at, RIGSIM_CONTROL_BRAKE, 0.01);
        run_for(at.world, 4);
        check_linear(at, &sources[i]);
    }
}

static void shift_to(yard at, int gear) {
    set(at, RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_STICK);
    set(at, RIGSIM_CONTROL_CLUTCH, 1);
    flip(at, RIGSIM_CONTROL_GEAR_LEVER, gear);
    CHECK(get(at, RIGSIM_SIGNAL_GEAR, 0) == gear);
}

static void the_gear_lever_moves_through_its_gate(void) {
    const char *names[] = {"shifterman1", "shifterman2"};
    const double inputs[][5] = {{1, -0.5, 0, 0, -1}, {1, 0.5, 1, 0, 1}};
    for (int i = 0; i < 2; i++) {
        yard at = open_yard(POSTS ENGINE ANIMATOR "%s", names[i]);
        for (int gear = -1; gear <= 3; gear++) {
            shift_to(at, gear);
            check_input(at, names[i], inputs[i][gear + 1]);
        }
        close_yard(at);
    }
}

static void a_sequential_lever_kicks_for_a_moment(void) {
    yard at = open_yard(POSTS ENGINE ANIMATOR "sequential");
    shift_to(at, 1);
    run_for(at.world, 0.3);
    shift_to(at, 2);
    run_for(at.world, 0.15);
    check_input(at, "sequential", 1);
    run_for(at.world, 0.06);
    check_input(at, "sequential", 0);
    shift_to(at, 1);
    check_input(at, "sequential", -1);
    close_yard(at);
}

static void torque_follows_only_rising_revs(void) {
    yard at = open_yard(POSTS ENGINE ANIMATOR "torque");
    flip(at, RIGSIM_CONTROL_ENGINE, 1);
    shift_to(at, 0);
    set(at, RIGSIM_CONTROL_THROTTLE, 1);
    for (int tick = 0; tick < 500 && get(at, RIGSIM_SIGNAL_CRANK_FACTOR, 0) < 3; tick++)
        run_for(at.world, TICK);
    check_input(at, "torque", -get(at, RIGSIM_SIGNAL_CRANK_FACTOR, 0) / 10);
    set(at, RIGSIM_CONTROL_THROTTLE, 0);
    run_for(at.world, 0.3);
    CHECK(get(at, RIGSIM_SIGNAL_CRANK_FACTOR, 0) > 1);
    check_input(at, "torque", 0);
    close_yard(at);
}

static void difflock_follows_the_first_axle(void) {
    yard at = open_yard(POSTS ENGINE WHEEL "0.5,0.2,8,1,3,9999,1,1,4,200,800000,4000,a,b\n"
                                           "axles\nw1(0 2),w2(1 3),d(osl)\n" ANIMATOR "difflock");
    for (int mode = 0; mode < 3; mode++) {
        flip(at, RIGSIM_CONTROL_AXLE_MODE, mode);
        check_input(at, "difflock", mode / 2.0);
    }
    close_yard(at);
}

static yard flying(const char *source, double height, double speed, double climb, double roll, double pitch) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_EXACT;
    options.position[1] = height - 1;
    options.velocity[0] = speed, options.velocity[1] = climb;
    // Only one of the two angles is given.
    options.rotation[0] = sin(roll / 2), options.rotation[2] = -sin(pitch / 2);
    options.rotation[3] = cos((roll + pitch) / 2);
    yard at = open_yard("nodes\n0,0,1,0\n1,2,1,0\n2,0,1,1\n3,0,1,-1\n4,0,1,2\n5,2,1,2\ncameras\n0,1,2\n"
                        "set_beam_defaults 1,0\n" ANIMATOR "%s",
                        source);
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, &options));
    return at;
}

static void sources_of_motion(void) {
    const struct {
        const char *name;
        double height, speed, climb, roll, pitch, input;
    } cases[] = {
        {"airspeed", 0, 40, 0, 0, 0, -40 * KNOTS / 100},
        {"airspeed", 3000, 40, 0, 0, 0, -40 * KNOTS / 100 * pow(1 - 0.0065 * 3000 / 288.15, 2.6247)},
        {"vvi", 0, 0, 10, 0, 0, -10 / 30.48},
        {"vvi", 0, 0, -50, 0, 0, 1},
        {"altimeter1k", 4000, 0, 0, 0, 0, 13 - 4000 / 304.8},
        {"altimeter10k", 4000, 0, 0, 0, 0, 1 - 4000 / 3048.0},
        {"altimeter100k", 4000, 0, 0, 0, 0, -4000 / 30480.0},
        {"altimeter100k", 40000, 0, 0, 0, 0, -1},
        {"vvi|altimeter100k", 3048, 0, 15.24, 0, 0, (-0.5 - 0.1) / 2},
        {"vvi|tacho", 0, 0, 15.24, 0, 0, -0.5},
        {"vvi|pitch", 0, 0, 15.24, 0, PI / 4, 0.5 / 2},
        {"pitch", 0, 0, 0, 0, -PI / 6, -1.0 / 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        yard at = flying(cases[i].name, cases[i].height, cases[i].speed, cases[i].climb, cases[i].roll,
                         cases[i].pitch);
        check_input(at, cases[i].name, cases[i].input);
        close_yard(at);
    }
}

static void roll_goes_on_when_upside_down(void) {
    for (int sixth = -5; sixth <= 5; sixth += 2) {
        yard at = flying("roll", 0, 0, 0, sixth * PI / 6, 0);
        check_input(at, "roll", sixth / 6.0);
        close_yard(at);
    }
}

static void limits_and_inertia_apply(void) {
    yard at =
        open_yard(POSTS ENGINE "animators\n0,1,0.5,parking|longlimit:0.1\n2,3,-0.5,parking|shortlimit:0.2\n"
                               "set_inertia_defaults 1,1,slow25,slow25\n4,5,0.5,parking");
    set(at, RIGSIM_CONTROL_PARKING_BRAKE, 1);
    run_for(at.world, 1);
    CHECK_NEAR(rest_length(at, 0), 2.2, 1e-5);
    CHECK_NEAR(rest_length(at, 1), 1.6, 1e-5);
    CHECK_NEAR(rest_length(at, 2), 2.5, 1e-3);
    close_yard(at);
}

#define AIRFRAME                                                                                             \
    POSTS "nodes\n6,0,2,0\n7,0,0,0\n8,0,1,-1\n9,2,2,0\nfixes\n6\n7\n8\n9\nairbrakes\n0,1,2,6,0,0,0,1,1,60,"  \
          "0,0,1,1\n"                                                                                        \
          "pistonprops\n0,1,6,7,2,8,-1,500,20,Clark-Y.afl\n"

static void sources_of_an_aircraft(void) {
    const linear_source sources[] = {
        {"throttle1", RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE, -1, 0},
        {"aerostatus1", RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0.5, 0},
        {"aerotorq1", RIGSIM_SIGNAL_PROPELLER_TORQUE, 1 / 120.0, 0},
        {"aeropit1", RIGSIM_SIGNAL_PROPELLER_PITCH, DEGREES / 120, 0},
        {"airbrake", RIGSIM_CONTROL_AIRBRAKE, -1 / 5.0, 0},
    };
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        yard at = open_yard(AIRFRAME ANIMATOR "%s", sources[i].name);
        set(at, RIGSIM_CONTROL_ENGINE, 1);
        set(at, RIGSIM_CONTROL_THROTTLE, 0.8);
        set(at, RIGSIM_CONTROL_AIRBRAKE, 2);
        run_for(at.world, 1);
        check_linear(at, &sources[i]);
    }
}

static void the_rpm_needle_has_two_slopes(void) {
    yard at = open_yard(POSTS "turbojets\n0,1,2,0,1,0,0.5,0.5,1\n" ANIMATOR "rpm1");
    set(at, RIGSIM_CONTROL_ENGINE, 1);
    set(at, RIGSIM_CONTROL_THROTTLE, 1);
    double percent = 0;
    for (int second = 0; second < 9; second++) {
        run_for(at.world, 1);
        percent = get(at, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 0);
        double needle = percent < 60 ? 1.9167 * percent - 5 : 110 + 4.075 * (percent - 60);
        CHECK_NEAR(input_of(at), -needle / 314, 3e-3);
    }
    CHECK(percent > 60);
    close_yard(at);
}

#define WING "0,1,2,3,4,5,6,7,0,0,0,0,0,0,0,0,f,0.75,-30,0,Clark-Y.afl\n"

// Five wings on one heavy box, sinking at a tenth of its speed.
static yard gliding(const char *source, double speed) {
    yard at = open_yard("minimass\n1000000\nnodes\n0,0,0,1\n1,0,0,0\n2,0,0.1,1\n3,0,0.1,0\n4,1,0,1\n5,1,0,0\n"
                        "6,1,0.1,1\n7,1,0.1,0\n8,0,1,0\n9,2,1,0\nwings\n" WING WING WING WING WING
                        "animators\n8,9,0.01,%s",
                        source);
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.velocity[0] = -speed, options.velocity[1] = -speed / 10;
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, &options));
    set(at, RIGSIM_CONTROL_FLAPS, 3);
    run_for(at.world, 0.05);
    return at;
}

static void sources_of_wings(void) {
    const struct {
        const char *name;
        double speed, input;
    } cases[] = {{"flap", 30, -0.33}, {"aoa", 30, -atan(0.1) * DEGREES / 25}, {"aoa", 4, 0}};
    for (int i = 0; i < 3; i++) {
        yard at = gliding(cases[i].name, cases[i].speed);
        check_input(at, cases[i].name, cases[i].input);
        close_yard(at);
    }
}

static void sources_of_a_boat(void) {
    const linear_source sources[] = {{"throttleboat", RIGSIM_SIGNAL_SCREW_THROTTLE, 1, 0},
                                     {"rudderboat", RIGSIM_SIGNAL_SCREW_RUDDER, -1, 0}};
    for (int i = 0; i < 2; i++) {
        yard at = open_yard(POSTS "screwprops\n0,1,2,100\n" ANIMATOR "%s", sources[i].name);
        set(at, RIGSIM_CONTROL_THROTTLE, 0.8);
        set(at, RIGSIM_CONTROL_RUDDER, 0.5);
        run_for(at.world, 2);
        check_linear(at, &sources[i]);
    }
}

TEST_MAIN(CASE(sources_of_a_land_vehicle), CASE(the_gear_lever_moves_through_its_gate),
          CASE(a_sequential_lever_kicks_for_a_moment), CASE(torque_follows_only_rising_revs),
          CASE(difflock_follows_the_first_axle), CASE(sources_of_motion), CASE(roll_goes_on_when_upside_down),
          CASE(limits_and_inertia_apply), CASE(sources_of_an_aircraft), CASE(the_rpm_needle_has_two_slopes),
          CASE(sources_of_wings), CASE(sources_of_a_boat))
