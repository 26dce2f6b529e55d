// Waves, the host's own surface, and the calls that set them.
#include "tank.h"

#include <math.h>

static const double TURN = 6.283185307179586;

static rigsim_water_sample water_at(const rigsim_world *world, double x, double y, double z) {
    rigsim_water_sample sample;
    CHECK_OK(rigsim_world_sample_water(world, (double[]){x, y, z}, &sample, sizeof sample));
    return sample;
}

static rigsim_water_options sea_of(const rigsim_wave_train *train, double sea_state) {
    rigsim_water_options options;
    rigsim_water_options_init(&options, sizeof options);
    options.trains = train, options.train_count = train != NULL, options.sea_state = sea_state;
    return options;
}

static void a_wave_is_a_running_sine_however_far_out(void) {
    const rigsim_wave_train train = {25, 0.5, 4, 0.7};
    rigsim_water_options options = sea_of(&train, 2);
    options.level = 30;
    rigsim_world *world = new_tank();
    CHECK_OK(rigsim_world_set_water(world, &options));
    for (int i = 0; i < 40; i++) {
        run_for(world, 0.13);
        double x = 5003.7 * i, z = -7.1 * i, speed = 1.25 * 5, orbit = TURN * speed / 25;
        double phase = TURN * (speed * 0.13 * (i + 1) + x * sin(0.7) + z * cos(0.7)) / 25;
        rigsim_water_sample surface = water_at(world, x, 30, z), deep = water_at(world, x, 30 - 25 / TURN, z);
        CHECK_NEAR(surface.height, 30 + sin(phase), 1e-4);
        CHECK_NEAR(surface.velocity[1], orbit * cos(phase), 1e-4);
        CHECK_NEAR(surface.velocity[0], -orbit * sin(phase) * sin(0.7), 1e-4);
        CHECK_NEAR(deep.velocity[1], orbit * cos(phase) * exp(-1), 0.01);
    }
    rigsim_world_destroy(world);
}

static void the_sea_grows_from_a_calm_centre_to_its_cap(void) {
    const rigsim_wave_train train = {40, 1, 3, 0};
    rigsim_water_options options = sea_of(&train, 0);
    options.sea_state_growth = 1e-6;
    options.calm_centre[0] = 500, options.calm_centre[1] = 10;
    rigsim_world *world = new_tank();
    CHECK_OK(rigsim_world_set_water(world, &options));
    CHECK_NEAR(water_at(world, 500, 0, 10).height, 0, 1e-6);
    CHECK_NEAR(water_at(world, 1500, 0, 10).height, 1, 1e-4);
    CHECK_NEAR(water_at(world, 9000, 0, 10).height, 3, 1e-4);
    rigsim_world_destroy(world);
}

static void a_box_rides_a_long_swell(void) {
    const rigsim_wave_train swell = {400, 1, 1, 1};
    rigsim_water_options options = sea_of(&swell, 1);
    rigsim_world *world = new_tank();
    CHECK_OK(rigsim_world_set_water(world, &options));
    rigsim_actor box = place(world, new_box(), 0, -BOX_DRAUGHT, 0);
    run_for(world, 20);
    double highest = 0;
    for (int i = 0; i < 32; i++) {
        run_for(world, 0.5);
        rigsim_actor_state state = state_of(world, box);
        double surface = water_at(world, state.position[0], 0, state.position[2]).height;
        CHECK_NEAR(state.position[1], surface + 0.5 - BOX_DRAUGHT, 0.06);
        highest = fmax(highest, state.position[1]);
    }
    CHECK_NEAR(highest, 1, 0.06);
    rigsim_world_destroy(world);
}

static void a_box_floats_and_drifts_on_the_hosts_surface(void) {
    river stream = {3, 2};
    rigsim_world *world = new_tank();
    set_river(world, &stream);
    rigsim_actor box = place(world, new_box(), 0, 3 - BOX_DRAUGHT, 0);
    run_for(world, 20);
    // The ends, of 1 m^2 each under water, both drag: by the square of the speed down to 0.3 m/s, and then in
    // proportion to it.
    double per_metre = 1000 / BOX_MASS, slow_from = (1 / 0.3 - 1 / 2.0) / per_metre;
    CHECK_NEAR(state_of(world, box).velocity[0], 2 - 0.3 * exp(-per_metre * 0.3 * (20 - slow_from)), 0.01);
    CHECK_NEAR(state_of(world, box).position[1], 3.5 - BOX_DRAUGHT, 0.01);

    stream = (river){NAN, INFINITY};
    run_for(world, 1);
    CHECK_EQUAL(state_of(world, box).flags, 0);
    CHECK_NEAR(water_at(world, 0, 0, 0).height, 0, 0);
    rigsim_world_destroy(world);
}

static void a_change_of_level_wakes_what_floats(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_set_still_water(world, 0));
    rigsim_actor box = place(world, new_box(), 0, -BOX_DRAUGHT, 0);
    run_for(world, 12);
    CHECK_OK(rigsim_world_set_still_water(world, 0));
    CHECK_EQUAL(state_of(world, box).flags, RIGSIM_ACTOR_ASLEEP);
    CHECK_OK(rigsim_world_remove_water(world));
    run_for(world, 1);
    CHECK_NEAR(state_of(world, box).velocity[1], -GRAVITY, 0.02);
    CHECK_NEAR(signal_of(world, box, RIGSIM_SIGNAL_DRAUGHT, 0), 0, 0);
    rigsim_world_destroy(world);
}

static void bad_water_is_refused_and_changes_nothing(void) {
    const rigsim_wave_train flat = {0, 1, 1, 0};
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_water_sample sample;
    CHECK_EQUAL(rigsim_world_sample_water(world, (double[]){0, 0, 0}, &sample, sizeof sample),
                RIGSIM_ERROR_NOT_FOUND);
    CHECK_OK(rigsim_world_set_still_water(world, 4));
    CHECK_EQUAL(rigsim_world_set_still_water(world, NAN), RIGSIM_ERROR_ARGUMENT);
    rigsim_water_options options = sea_of(&flat, 1);
    CHECK_EQUAL(rigsim_world_set_water(world, &options), RIGSIM_ERROR_ARGUMENT);
    options.train_count = RIGSIM_MAX_WAVE_TRAINS + 1;
    CHECK_EQUAL(rigsim_world_set_water(world, &options), RIGSIM_ERROR_LIMIT);
    options = sea_of(NULL, -1);
    CHECK_EQUAL(rigsim_world_set_water(world, &options), RIGSIM_ERROR_ARGUMENT);
    CHECK_NEAR(water_at(world, 0, 0, 0).height, 4, 0);
    rigsim_world_destroy(world);
}

static uint64_t hash_after_a_storm(uint32_t backend, uint32_t slice) {
    rigsim_world_options settings;
    rigsim_world_options_init(&settings, sizeof settings);
    settings.backend = backend, settings.flags = RIGSIM_WORLD_NO_GROUND;
    rigsim_world *world = NULL;
    CHECK_OK(rigsim_world_create(&settings, &world));
    rigsim_water_options options = sea_of(NULL, 2);
    CHECK_OK(rigsim_world_set_water(world, &options));
    place(world, new_box(), 0, 0, 0);
    rigsim_desc *raft = new_desc();
    add_block(raft, 2, 1, 2, 400);
    place(world, raft, 30, 0, 0);
    for (uint32_t step = 0; step < 4200; step += slice)
        CHECK_OK(rigsim_world_step(world, slice));
    uint64_t hash = hash_of(world);
    rigsim_world_destroy(world);
    return hash;
}

static void waves_give_the_same_bits_on_every_back_end(void) {
    uint64_t expected = hash_after_a_storm(RIGSIM_BACKEND_PLAIN, 4200);
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            CHECK(hash_after_a_storm(backend, 7) == expected);
}

TEST_MAIN(CASE(a_wave_is_a_running_sine_however_far_out), CASE(the_sea_grows_from_a_calm_centre_to_its_cap),
          CASE(a_box_rides_a_long_swell), CASE(a_box_floats_and_drifts_on_the_hosts_surface),
          CASE(a_change_of_level_wakes_what_floats), CASE(bad_water_is_refused_and_changes_nothing),
          CASE(waves_give_the_same_bits_on_every_back_end))
