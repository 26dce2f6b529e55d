// Whole vehicles under keys, and under the driver for traffic.
#include "yard.h"

#include <string.h>

#define OLD_TRUCKS "corpus/truck/ohlidalp-ror-legacy-svn-trunk/"
#define RUNABOUT "examples/rigs/runabout.truck"
#define HAULER "examples/rigs/hauler.truck"
#define FRAME 0.05 // s

// Facing -x, with its engine running.
static yard set_off(const char *path, double speed) {
    yard at = {new_world(GRAVITY, 0), 0};
    at.actor = stand(at.world, load_desc(path), 0, 0, 0);
    set(at, RIGSIM_CONTROL_ENGINE, 1);
    run_for(at.world, 0.3);
    rigsim_actor_state state = state_of(at.world, at.actor);
    rigsim_spawn_options moving = {sizeof moving, RIGSIM_SPAWN_EXACT, .velocity = {-speed}};
    memcpy(moving.position, state.origin, sizeof moving.position);
    memcpy(moving.rotation, state.rotation, sizeof moving.rotation);
    CHECK_OK(rigsim_actor_teleport(at.world, at.actor, &moving));
    return at;
}

// rad by which it points off its path.
static double skid(yard at) {
    rigsim_actor_state state = state_of(at.world, at.actor);
    return fabs(
        remainder(get(at, RIGSIM_SIGNAL_HEADING, 0) - atan2(state.velocity[0], -state.velocity[2]), 2 * PI));
}

// Holds the throttle, with the right key for a while. Gives the worst skid, and the rad that it turns by.
static double worst_skid(yard at, double seconds, double *turn) {
    double worst = 0, heading = get(at, RIGSIM_SIGNAL_HEADING, 0);
    set(at, RIGSIM_CONTROL_THROTTLE, 1);
    for (int frame = 0; frame * FRAME < seconds + 1; frame++) {
        set(at, RIGSIM_CONTROL_STEER, frame * FRAME < seconds);
        run_for(at.world, FRAME);
        worst = fmax(worst, skid(at));
    }
    *turn = remainder(get(at, RIGSIM_SIGNAL_HEADING, 0) - heading, 2 * PI);
    return worst;
}

static void check_keys_turn_it(const char *path) {
    double turn;
    yard at = set_off(path, 20);
    set(at, RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_KEYS);
    double worst = worst_skid(at, 1, &turn);
    CHECK_THAT(worst < 0.2 && turn > 0.2 && turn < 0.8, "%s skids by %g and turns by %g", path, worst, turn);
    close_yard(at);
}

static void keys_do_not_spin_the_samples(void) {
    check_keys_turn_it(source_path(RUNABOUT));
    check_keys_turn_it(source_path("examples/rigs/sprig"));
    check_keys_turn_it(source_path(HAULER));
}

// rad to the right, however many times it goes round.
static double turn_during(yard at, double steer, double seconds) {
    double turn = 0;
    set(at, RIGSIM_CONTROL_STEER, steer);
    for (int frame = 0; frame * FRAME < seconds; frame++) {
        double heading = get(at, RIGSIM_SIGNAL_HEADING, 0);
        run_for(at.world, FRAME);
        turn += remainder(get(at, RIGSIM_SIGNAL_HEADING, 0) - heading, 2 * PI);
    }
    return turn;
}

static void a_tap_under_power_turns_the_samples_and_they_straighten(void) {
    const char *paths[] = {RUNABOUT, HAULER, "examples/rigs/sprig"};
    for (int i = 0; i < 3; i++) {
        double turn;
        yard at = set_off(source_path(paths[i]), 0);
        set(at, RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_KEYS);
        set(at, RIGSIM_CONTROL_THROTTLE, 1);
        run_for(at.world, 3);
        double worst = worst_skid(at, 1, &turn);
        CHECK_THAT(worst < 0.15 && turn > 0.35 && turn < 0.8, "%s skids by %g and turns by %g", paths[i],
                   worst, turn);
        CHECK_NEAR(turn_during(at, 0, 2), 0, 0.05);
        close_yard(at);
    }
}

static void the_sample_boat_turns_while_its_key_is_held_and_no_longer(void) {
    yard at = {new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND), 0};
    CHECK_OK(rigsim_world_set_still_water(at.world, 0.4));
    at.actor = stand(at.world, load_desc(source_path("examples/rigs/boat.boat")), 0, 0, 0);
    set(at, RIGSIM_CONTROL_THROTTLE, 1);
    run_for(at.world, 3);
    CHECK_NEAR(turn_during(at, 1, 3), 2, 0.6);
    CHECK(skid(at) < 0.6 && get(at, RIGSIM_SIGNAL_FORWARD_SPEED, 0) > 4);
    CHECK_NEAR(turn_during(at, 0, 1), 0.2, 0.2);
    CHECK_NEAR(turn_during(at, 0, 3), 0, 0.1);
    close_yard(at);
}

static void keys_do_not_spin_real_cars_that_full_lock_does(void) {
    check_keys_turn_it(shared_path(OLD_TRUCKS "DodgeCharger.truck"));
    check_keys_turn_it(shared_path(OLD_TRUCKS "NSX.truck"));
    double turn;
    yard at = set_off(shared_path(OLD_TRUCKS "NSX.truck"), 20);
    CHECK(worst_skid(at, 1, &turn) > 0.8);
    close_yard(at);
}

static void a_held_key_corners_at_a_share_of_the_grip(void) {
    const double concrete = 1.2;
    for (int halves = 1; halves <= 2; halves++) {
        yard at = set_off(source_path(RUNABOUT), 22);
        set(at, RIGSIM_CONTROL_GRIP_SCALE, halves / 2.0);
        set(at, RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_KEYS);
        set(at, RIGSIM_CONTROL_STEER, -1);
        run_for(at.world, 1.5);
        double heading = get(at, RIGSIM_SIGNAL_HEADING, 0), limit = 0.7 * concrete * halves / 2 * GRAVITY;
        run_for(at.world, 0.5);
        double rate = remainder(heading - get(at, RIGSIM_SIGNAL_HEADING, 0), 2 * PI) / 0.5;
        CHECK_NEAR(rate * get(at, RIGSIM_SIGNAL_SPEED, 0), 0.9 * limit, 0.15 * limit);
        close_yard(at);
    }
}

static void keys_reach_full_lock_for_parking(void) {
    yard at = set_off(source_path(RUNABOUT), 4);
    set(at, RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_KEYS);
    set(at, RIGSIM_CONTROL_STEER, 1);
    run_for(at.world, 0.8);
    CHECK(get(at, RIGSIM_SIGNAL_STEERING, 0) > 0.99);
    close_yard(at);
}

// Gives how near it comes.
static double drive_to(yard at, double x, double z, double speed, double seconds, double frame) {
    double nearest = INFINITY;
    for (int i = 0; i * frame < seconds && nearest > 2; i++) {
        CHECK_OK(rigsim_actor_drive_towards(at.world, at.actor, (double[]){x, 0, z}, speed));
        run_for(at.world, frame);
        rigsim_actor_state state = state_of(at.world, at.actor);
        nearest = fmin(nearest, hypot(state.position[0] - x, state.position[2] - z));
    }
    return nearest;
}

static void the_driver_reaches_points_all_round_at_any_frame_rate(void) {
    const char *paths[] = {RUNABOUT, HAULER, "examples/rigs/sprig"};
    const double points[][2] = {{30, 0}, {-10, 35}, {-20, -30}}, frames[] = {0.1, 0.01, 1.0 / 60};
    for (int i = 0; i < 3; i++) {
        yard at = {new_world(GRAVITY, 0), 0};
        at.actor = stand(at.world, load_desc(source_path(paths[i])), 0, 0, 0);
        set(at, RIGSIM_CONTROL_PARKING_BRAKE, 1);
        set(at, RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_STICK);
        CHECK_THAT(drive_to(at, points[i][0], points[i][1], 8, 15, frames[i]) <= 2, "%s misses", paths[i]);
        CHECK_NEAR(get(at, RIGSIM_SIGNAL_SPEED, 0), 8, 1);
        close_yard(at);
    }
}

static void the_driver_stops_reverses_and_lets_it_sleep(void) {
    yard at = set_off(source_path(RUNABOUT), 15);
    set(at, RIGSIM_CONTROL_ARCADE, 1);
    CHECK(drive_to(at, -5, -15, -3, 14, FRAME) <= 2);
    CHECK_NEAR(get(at, RIGSIM_SIGNAL_FORWARD_SPEED, 0), -3, 0.5);
    drive_to(at, 100, 0, 0, 13, FRAME);
    CHECK(state_of(at.world, at.actor).flags & RIGSIM_ACTOR_ASLEEP);
    CHECK(drive_to(at, -30, 0, 8, 10, FRAME) <= 2);
    close_yard(at);
}

static void the_driver_slows_for_a_turn_on_ice(void) {
    yard at = set_off(source_path(RUNABOUT), 12);
    set(at, RIGSIM_CONTROL_GRIP_SCALE, 0.3);
    for (int frame = 0; frame < 100; frame++) {
        drive_to(at, -10, 60, 30, FRAME, FRAME);
        CHECK(skid(at) < 0.3);
    }
    CHECK(drive_to(at, -10, 60, 10, 15, FRAME) <= 2);
    close_yard(at);
}

static void the_driver_refuses_what_it_cannot_use(void) {
    yard at = set_off(source_path(RUNABOUT), 0),
         crate = beside(at, load_desc(source_path("examples/rigs/crate.load")), 0, 0, 9);
    uint64_t hash = hash_of(at.world);
    const double origin[3] = {0};
    CHECK_EQUAL(rigsim_actor_drive_towards(at.world, crate.actor, origin, 5), RIGSIM_ERROR_UNSUPPORTED);
    CHECK_EQUAL(rigsim_actor_drive_towards(at.world, at.actor + 7, origin, 5), RIGSIM_ERROR_STALE_HANDLE);
    CHECK_EQUAL(rigsim_actor_drive_towards(at.world, at.actor, NULL, 5), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_drive_towards(at.world, at.actor, origin, NAN), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_drive_towards(at.world, at.actor, (double[]){0, 0, 1e300}, 5),
                RIGSIM_ERROR_ARGUMENT);
    CHECK(hash_of(at.world) == hash);
    close_yard(at);
}

TEST_MAIN(CASE(keys_do_not_spin_the_samples), CASE(a_tap_under_power_turns_the_samples_and_they_straighten),
          CASE(the_sample_boat_turns_while_its_key_is_held_and_no_longer),
          CASE(keys_do_not_spin_real_cars_that_full_lock_does),
          CASE(a_held_key_corners_at_a_share_of_the_grip), CASE(keys_reach_full_lock_for_parking),
          CASE(the_driver_reaches_points_all_round_at_any_frame_rate),
          CASE(the_driver_stops_reverses_and_lets_it_sleep), CASE(the_driver_slows_for_a_turn_on_ice),
          CASE(the_driver_refuses_what_it_cannot_use))
