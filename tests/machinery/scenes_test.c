// Whole jobs with the sample rigs, and the reference's tractor and trailer.
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

static yard sample(rigsim_world *world, const char *file, double x, double y, double z) {
    return (yard){world, place(world, load_desc(source_path(file)), x, y, z)};
}

static double lowest(yard at) {
    return state_of(at.world, at.actor).bounds_min[1];
}

static void a_crane_lifts_a_crate_slews_and_sets_it_down(void) {
    enum {
        HOIST = 1,
        LOWER = 2,
        SLEW_LEFT = 5
    };
    rigsim_world *world = new_world(GRAVITY, 0);
    yard crane = sample(world, "examples/rigs/jib-crane.fixed", 0, 0, 0);
    yard crate = sample(world, "examples/rigs/crate.load", -6, 0, 0);
    hold_key(crane, LOWER, 1, 2.5);
    run_for(world, 1);
    flip(crane, RIGSIM_CONTROL_LOCK, 1);
    CHECK_EQUAL(links_of(crane, NULL), 1);
    hold_key(crane, HOIST, 1, 4);
    CHECK(lowest(crate) > 1.5);
    hold_key(crane, SLEW_LEFT, 1, PI / 2 / 0.15);
    hold_key(crane, LOWER, 1, 5);
    flip(crane, RIGSIM_CONTROL_LOCK, 0);
    hold_key(crane, HOIST, 1, 4);

    rigsim_actor_state state = state_of(world, crate.actor);
    CHECK_NEAR(state.bounds_min[1], 0, 0.01);
    CHECK_NEAR(state.bounds_max[1], 1.4, 0.01);
    CHECK_NEAR(state.position[0], 0, 1);
    CHECK_NEAR(state.position[2], 6, 0.5);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BEAM_BREAK, NULL), 0);
    rigsim_world_destroy(world);
}

static yard couple_samples(yard *trailer) {
    rigsim_world *world = new_world(GRAVITY, 0);
    yard hauler = sample(world, "examples/rigs/hauler.truck", 0, 0, 0);
    *trailer = sample(world, "examples/rigs/flatbed.trailer", 7.2, 0, 0);
    flip(hauler, RIGSIM_CONTROL_LOCK, 1);
    CHECK_EQUAL(links_of(hauler, NULL), 1);
    return hauler;
}

static void a_trailer_brakes_with_its_tractor_until_it_is_unhooked(void) {
    yard trailer, hauler = couple_samples(&trailer);
    set(hauler, RIGSIM_CONTROL_BRAKE, 0.75);
    set(hauler, RIGSIM_CONTROL_TRAILER_PARKING_BRAKE, 1);
    run_for(hauler.world, 0.1);
    CHECK(get(trailer, RIGSIM_SIGNAL_APPLIED_BRAKE, 0) == 0.75);
    CHECK(get(trailer, RIGSIM_SIGNAL_PARKING_BRAKE_ON, 0) && !get(hauler, RIGSIM_SIGNAL_PARKING_BRAKE_ON, 0));
    flip(hauler, RIGSIM_CONTROL_LOCK, 0);
    CHECK(get(trailer, RIGSIM_SIGNAL_APPLIED_BRAKE, 0) == 0 &&
          !get(trailer, RIGSIM_SIGNAL_PARKING_BRAKE_ON, 0));
    close_yard(hauler);
}

// How far a crate on a slippery deck has shifted after a hard turn and a stop.
static double shift_in_a_turn(bool tied) {
    enum {
        DECK_CORNER = 4
    };
    yard trailer, hauler = couple_samples(&trailer);
    yard crate = sample(hauler.world, "examples/rigs/crate.load", 7.2 + 3.4, 1.2, 0);
    set(crate, RIGSIM_CONTROL_GRIP_SCALE, 0.1);
    set(trailer, RIGSIM_CONTROL_TIE, tied);
    run_for(hauler.world, 2);
    CHECK_EQUAL(links_of(trailer, NULL), tied ? 4 : 0);
    double before = distance_between(state_of(crate.world, crate.actor).position,
                                     node_of(trailer.world, trailer.actor, DECK_CORNER).position);
    set(hauler, RIGSIM_CONTROL_ENGINE, 1);
    set(hauler, RIGSIM_CONTROL_THROTTLE, 0.7);
    set(hauler, RIGSIM_CONTROL_STEER, 0.7);
    run_for(hauler.world, 9);
    CHECK(fabs(remainder(get(trailer, RIGSIM_SIGNAL_HEADING, 0) + PI / 2, 2 * PI)) > 1);
    double after = distance_between(state_of(crate.world, crate.actor).position,
                                    node_of(trailer.world, trailer.actor, DECK_CORNER).position);
    CHECK(tied ? lowest(crate) > 0.9 : lowest(crate) < 0.5);
    close_yard(hauler);
    return fabs(after - before);
}

static void a_tied_crate_stays_on_through_a_turn(void) {
    CHECK(shift_in_a_turn(true) < 0.05);
    CHECK(shift_in_a_turn(false) > 1);
}

static uint64_t actor_hash(yard at) {
    uint64_t hash;
    CHECK_OK(rigsim_actor_hash(at.world, at.actor, &hash));
    return hash;
}

static void a_reset_in_mid_turn_forgets_steering_and_hook(void) {
    yard trailer, hauler = couple_samples(&trailer);
    set(hauler, RIGSIM_CONTROL_ENGINE, 1);
    set(hauler, RIGSIM_CONTROL_THROTTLE, 1);
    set(hauler, RIGSIM_CONTROL_STEER, 1);
    run_for(hauler.world, 3);
    CHECK_OK(rigsim_actor_reset(hauler.world, hauler.actor, NULL));
    CHECK(get(trailer, RIGSIM_SIGNAL_LINKED_MASS, 0) == 0);
    CHECK_OK(rigsim_actor_destroy(hauler.world, trailer.actor));

    rigsim_world *world = new_world(GRAVITY, 0);
    run_for(world, 3 + TICK);
    yard fresh = sample(world, "examples/rigs/hauler.truck", 0, 0, 0);
    CHECK(actor_hash(hauler) == actor_hash(fresh));
    run_for(hauler.world, 0.5);
    run_for(world, 0.5);
    CHECK(actor_hash(hauler) == actor_hash(fresh));
    close_yard(hauler);
    close_yard(fresh);
}

static void slicing_time_does_not_change_a_coupled_run(void) {
    uint64_t hashes[2];
    const uint32_t slices[] = {2100, 7};
    for (int i = 0; i < 2; i++) {
        yard trailer, hauler = couple_samples(&trailer);
        set(hauler, RIGSIM_CONTROL_STEER, 1);
        set(hauler, RIGSIM_CONTROL_BRAKE, 1);
        for (uint32_t done = 0; done < slices[0]; done += slices[i])
            CHECK_OK(rigsim_world_step(hauler.world, slices[i]));
        hashes[i] = hash_of(hauler.world);
        close_yard(hauler);
    }
    CHECK(hashes[0] == hashes[1]);
}

enum {
    TIME,
    X,
    SPEED = 4,
    HOOK_GAP = 20,
    COLUMNS,
    ROWS = 301
};

static void read_trace(const char *path, double rows[ROWS][COLUMNS]) {
    FILE *file = fopen(path, "r");
    char line[512];
    CHECK(file && fgets(line, sizeof line, file));
    for (int row = 0; row < ROWS; row++) {
        char *at = fgets(line, sizeof line, file);
        CHECK(at);
        for (int column = 0; column < COLUMNS; column++, at++)
            rows[row][column] = strtod(at, &at);
    }
    fclose(file);
}

static void the_semi_pulls_its_trailer_as_the_reference_does(void) {
    enum {
        HOOK_NODE = 34
    };
    static double rows[ROWS][COLUMNS];
    read_trace(shared_path("reference/truck/pairs/semi-with-trailer.csv"), rows);
    rigsim_world *world = new_world(GRAVITY, 0);
    yard semi = {world,
                 stand(world, load_desc(shared_path("corpus/truck/official/b6b0UID-semi.truck")), 0, 0, 0)};
    yard trailer =
        beside(semi, load_desc(shared_path("corpus/truck/official/b6b0UID-semi.trailer")), 2.8, 1.76, 0);
    set(semi, RIGSIM_CONTROL_LOCK, 1);
    set(semi, RIGSIM_CONTROL_ENGINE, 1);
    for (int row = 1; row < ROWS; row++) {
        bool driving = row > 50 && row <= 250;
        set(semi, RIGSIM_CONTROL_THROTTLE, driving);
        set(semi, RIGSIM_CONTROL_BRAKE, !driving);
        run_for(world, 0.1);
        if (row < 80 || row % 10)
            continue;
        double travelled = rows[0][X] - rows[row][X];
        CHECK_NEAR(rows[0][X] - state_of(world, semi.actor).position[0], travelled, 0.05 * travelled);
        CHECK_NEAR(distance_between(node_of(world, semi.actor, HOOK_NODE).position,
                                    node_of(world, trailer.actor, 0).position),
                   rows[row][HOOK_GAP], 0.005);
        if (driving)
            CHECK_NEAR(get(semi, RIGSIM_SIGNAL_SPEED, 0), rows[row][SPEED], 0.05 * rows[row][SPEED]);
    }
    CHECK(get(trailer, RIGSIM_SIGNAL_SPEED, 0) < 0.1);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BEAM_BREAK, NULL), 0);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_crane_lifts_a_crate_slews_and_sets_it_down),
          CASE(a_trailer_brakes_with_its_tractor_until_it_is_unhooked),
          CASE(a_tied_crate_stays_on_through_a_turn), CASE(a_reset_in_mid_turn_forgets_steering_and_hook),
          CASE(slicing_time_does_not_change_a_coupled_run),
          CASE(the_semi_pulls_its_trailer_as_the_reference_does))
