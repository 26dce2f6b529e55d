// Whole aircraft, flown by a simple pilot.
#include "tunnel.h"

#include <math.h>

typedef struct flight {
    rigsim_world *world;
    rigsim_actor plane;
} flight;

static double gauge(flight f, uint32_t key) {
    return signal_of(f.world, f.plane, key, 0);
}

static double height_of(flight f) {
    return state_of(f.world, f.plane).position[1];
}

static double limited(double value, double limit) {
    return fmax(fmin(value, limit), -limit);
}

// Squared, since a control surface's force goes with the root of its deflection.
static void move_stick(flight f, uint32_t key, double effort) {
    set_control(f.world, f.plane, key, 0, limited(effort * fabs(effort), 1));
}

// Holds a height, and a bank that is positive to the right. Gives the most of the wing that stalled.
static double fly(flight f, double seconds, double throttle, double height, double bank) {
    double stall = 0, trim = 0;
    set_control(f.world, f.plane, RIGSIM_CONTROL_THROTTLE, 0, throttle);
    for (int tick = 0; tick < seconds * 100; tick++) {
        double error = limited((height - height_of(f)) / 4, 3) - state_of(f.world, f.plane).velocity[1];
        double pitch_rate = signal_of(f.world, f.plane, RIGSIM_SIGNAL_ANGULAR_VELOCITY, 2);
        if (gauge(f, RIGSIM_SIGNAL_AIRSPEED) > 15)
            trim = limited(trim + 4e-4 * error, 1);
        move_stick(f, RIGSIM_CONTROL_ELEVATOR, trim + 0.04 * error - 0.8 * pitch_rate);
        move_stick(f, RIGSIM_CONTROL_AILERON, 3 * (bank + gauge(f, RIGSIM_SIGNAL_ROLL)));
        run_for(f.world, 0.01);
        stall = fmax(stall, gauge(f, RIGSIM_SIGNAL_STALL));
    }
    return stall;
}

static flight line_up(const char *path) {
    flight f = {new_world(GRAVITY, 0), 0};
    f.plane = stand(f.world, load_desc(path), 0, 0, 0);
    set_control(f.world, f.plane, RIGSIM_CONTROL_ENGINE, 0, 1);
    return f;
}

// The sample, cruising at 100 m.
static flight take_off(void) {
    flight f = line_up(source_path("examples/rigs/aeroplane.airplane"));
    fly(f, 50, 1, 100, 0);
    fly(f, 20, 0.5, 100, 0);
    return f;
}

static double turn_since(flight f, double heading) {
    return remainder(gauge(f, RIGSIM_SIGNAL_HEADING) - heading, 2 * PI);
}

static void the_sample_takes_off_and_holds_its_height(void) {
    flight f = take_off();
    CHECK_NEAR(height_of(f), 100, 2);
    CHECK_NEAR(fly(f, 20, 0.5, 100, 0), 0, 0);
    CHECK_NEAR(height_of(f), 100, 2);
    CHECK_EQUAL(gauge(f, RIGSIM_SIGNAL_BROKEN_BEAMS), 0);
    rigsim_world_destroy(f.world);
}

// Without much slip, it turns at g tan(bank) over its speed.
static void the_sample_banks_and_yaws_as_it_is_told(void) {
    flight f = take_off();
    for (int side = -1; side <= 1; side += 2) {
        fly(f, 6, 0.6, 100, side * 0.4);
        double heading = gauge(f, RIGSIM_SIGNAL_HEADING);
        fly(f, 6, 0.6, 100, side * 0.4);
        CHECK_NEAR(gauge(f, RIGSIM_SIGNAL_ROLL), -side * 0.4, 0.05);
        CHECK_NEAR(turn_since(f, heading) / 6, side * GRAVITY * tan(0.4) / gauge(f, RIGSIM_SIGNAL_AIRSPEED),
                   0.02);
    }
    fly(f, 6, 0.6, 100, 0);
    double heading = gauge(f, RIGSIM_SIGNAL_HEADING);
    set_control(f.world, f.plane, RIGSIM_CONTROL_RUDDER, 0, -1);
    fly(f, 1, 0.6, 100, 0);
    CHECK(turn_since(f, heading) < -0.05);
    rigsim_world_destroy(f.world);
}

static void the_sample_stalls_when_too_slow(void) {
    flight f = take_off();
    CHECK_NEAR(fly(f, 3, 0, 100, 0), 0, 0);
    CHECK(gauge(f, RIGSIM_SIGNAL_AIRSPEED) > 23);
    CHECK(fly(f, 6, 0, 100, 0) > 0.5);
    CHECK(gauge(f, RIGSIM_SIGNAL_VERTICAL_SPEED) < -5);
    rigsim_world_destroy(f.world);
}

static void a_transport_lifts_off_when_it_should(void) {
    flight f = line_up(shared_path("corpus/truck/CuriousMike56-ror-installer/5822UID-an-12.airplane"));
    run_for(f.world, 2);
    set_control(f.world, f.plane, RIGSIM_CONTROL_THROTTLE, 0, 1);
    int tenths = 20;
    for (; tenths < 200 && state_of(f.world, f.plane).bounds_min[1] <= 1; tenths++)
        run_for(f.world, 0.1);
    CHECK_NEAR(tenths / 10.0, 16.5, 1.5);
    rigsim_world_destroy(f.world);
}

static uint64_t hash_after_a_flight(uint32_t backend, uint32_t slice, bool with_reset) {
    rigsim_world_options settings;
    rigsim_world_options_init(&settings, sizeof settings);
    settings.backend = backend;
    flight f = {NULL, 0};
    CHECK_OK(rigsim_world_create(&settings, &f.world));
    blow(f.world, 35, 0.1);
    f.plane = stand(f.world, load_desc(source_path("examples/rigs/aeroplane.airplane")), 0, 50, 0);
    for (int run = 0; run <= with_reset; run++) {
        if (run)
            CHECK_OK(rigsim_actor_reset(f.world, f.plane, NULL));
        const uint32_t keys[] = {RIGSIM_CONTROL_ENGINE, RIGSIM_CONTROL_THROTTLE, RIGSIM_CONTROL_AILERON,
                                 RIGSIM_CONTROL_FLAPS};
        for (int i = 0; i < 4; i++)
            set_control(f.world, f.plane, keys[i], 0, 1);
        for (uint32_t step = 0; step < 4200; step += slice)
            CHECK_OK(rigsim_world_step(f.world, slice));
    }
    uint64_t hash = 0;
    CHECK_OK(rigsim_actor_hash(f.world, f.plane, &hash));
    rigsim_world_destroy(f.world);
    return hash;
}

static void flight_gives_the_same_bits_on_every_back_end_and_after_a_reset(void) {
    uint64_t expected = hash_after_a_flight(RIGSIM_BACKEND_BEST, 4200, true);
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            CHECK(hash_after_a_flight(backend, 7, false) == expected);
}

TEST_MAIN(CASE(the_sample_takes_off_and_holds_its_height), CASE(the_sample_banks_and_yaws_as_it_is_told),
          CASE(the_sample_stalls_when_too_slow), CASE(a_transport_lifts_off_when_it_should),
          CASE(flight_gives_the_same_bits_on_every_back_end_and_after_a_reset))
