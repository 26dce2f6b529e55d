// Whole cars, under the controls that drive a truck.
#include "base/maths.h"
#include "shelf.h"

#define SPRIG "examples/rigs/sprig"

typedef struct drive {
    rigsim_world *world;
    rigsim_actor car;
} drive;

static drive start(const char *path) {
    rigsim_desc *car = load_desc(path);
    drive d = {.world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP)};
    d.car = stand(d.world, car, 0, 0, 0);
    return d;
}

static double reading(drive d, uint32_t key) {
    return signal_of(d.world, d.car, key, 0);
}

static void set(drive d, uint32_t key, double value) {
    set_control(d.world, d.car, key, 0, value);
}

// The height of the lowest rim node of a wheel.
static double rim_height(drive d, uint32_t index) {
    rigsim_rig *rig;
    rigsim_wheel wheel;
    CHECK_OK(rigsim_actor_get_rig(d.world, d.car, &rig));
    GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_WHEELS, index, wheel);
    const uint32_t *ring = rigsim_desc_indices(rigsim_rig_desc(rig), &wheel.ring);
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < wheel.ring.count; i++)
        lowest = fmin(lowest, node_of(d.world, d.car, ring[i]).position[1]);
    return lowest;
}

static void check_stands(drive d) {
    double fresh[4];
    for (uint32_t i = 0; i < 4; i++)
        fresh[i] = signal_of(d.world, d.car, RIGSIM_SIGNAL_GAS_PRESSURE, i);
    run_for(d.world, 10);
    CHECK_EQUAL(reading(d, RIGSIM_SIGNAL_BROKEN_BEAMS), 0);
    CHECK_NEAR(reading(d, RIGSIM_SIGNAL_SPEED), 0, 0.05);
    for (uint32_t i = 0; i < 4; i++) {
        CHECK_NEAR(signal_of(d.world, d.car, RIGSIM_SIGNAL_GAS_PRESSURE, i) / fresh[i], 1, 0.15);
        CHECK_THAT(rim_height(d, i) > 0.03, "rim %u is %g m up", (unsigned)i, rim_height(d, i));
    }
}

// Holds a control until the forward speed passes a mark.
static void press_until(drive d, uint32_t key, double speed, double most_seconds) {
    double sign = key == RIGSIM_CONTROL_BRAKE ? -1 : 1;
    set(d, key, 1);
    for (int tenth = 0; sign * (reading(d, RIGSIM_SIGNAL_FORWARD_SPEED) - speed) < 0; tenth++) {
        CHECK_THAT(tenth < 10 * most_seconds, "%g m/s, not %g", reading(d, RIGSIM_SIGNAL_FORWARD_SPEED),
                   speed);
        run_for(d.world, 0.1);
    }
    set(d, key, 0);
}

static void check_turns(drive d, double side) {
    double heading = reading(d, RIGSIM_SIGNAL_HEADING);
    set(d, RIGSIM_CONTROL_STEER, 0.15 * side);
    run_for(d.world, 1);
    set(d, RIGSIM_CONTROL_STEER, 0);
    run_for(d.world, 0.5);
    double turn = side * remainder(reading(d, RIGSIM_SIGNAL_HEADING) - heading, 2 * RS_PI);
    CHECK_THAT(turn > 0.1 && turn < 1, "it turned %g rad to side %g", turn, side);
}

static void check_drives(const char *path) {
    drive d = start(path);
    check_stands(d);
    set(d, RIGSIM_CONTROL_ENGINE, 1);
    press_until(d, RIGSIM_CONTROL_THROTTLE, 15.5, 15);
    CHECK(state_of(d.world, d.car).velocity[0] < -14);
    check_turns(d, 1);
    check_turns(d, -1);
    press_until(d, RIGSIM_CONTROL_BRAKE, 0.1, 8);
    set(d, RIGSIM_CONTROL_BRAKE, 1);
    run_for(d.world, 2);
    CHECK_NEAR(reading(d, RIGSIM_SIGNAL_SPEED), 0, 0.05);
    CHECK_EQUAL(reading(d, RIGSIM_SIGNAL_BROKEN_BEAMS), 0);
    rigsim_world_destroy(d.world);
}

static void the_sample_car_drives_on_petrol(void) {
    check_drives(source_path(SPRIG));
}

static void the_sample_car_drives_on_batteries(void) {
    check_drives(source_path(SPRIG "/trail.pc"));
}

static void a_kart_drives(void) {
    check_drives(shared_path("corpus/jbeam/ntoff-beamng-mods/ekart"));
}

static void an_exported_saloon_drives(void) {
    check_drives(shared_path("corpus/jbeam/Automation-game-Oxygen-motors-oxygen-challenger/doge_charger"));
}

static void a_rally_car_drives(void) {
    check_drives(shared_path(
        "corpus/jbeam/ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/wrc+_tarmac_balanced.pc"));
}

static void a_punctured_tyre_goes_flat(void) {
    drive d = start(source_path(SPRIG));
    run_for(d.world, 1);
    double inflated = rim_height(d, 0);
    set(d, RIGSIM_CONTROL_PUNCTURE, 1);
    run_for(d.world, 3);
    CHECK_NEAR(reading(d, RIGSIM_SIGNAL_GAS_PRESSURE), 0, 100);
    CHECK_THAT(rim_height(d, 0) < inflated / 2 && rim_height(d, 1) > 0.9 * inflated, "%g and %g m",
               rim_height(d, 0), rim_height(d, 1));
    rigsim_world_destroy(d.world);
}

static uint32_t bent_beams(drive d) {
    static rigsim_beam_state beams[4096];
    uint32_t count = 0;
    CHECK_OK(rigsim_actor_read_beams(d.world, d.car, beams, sizeof *beams, 4096));
    for (uint32_t i = 0; i < 4096; i++)
        count += (beams[i].flags & RIGSIM_BEAM_STATE_BENT) != 0;
    return count;
}

// The car meets the tail of a vehicle that stands ahead of it.
static void check_crash(const char *path) {
    rigsim_desc *obstacle = load_desc(path);
    drive d = start(source_path(SPRIG));
    rigsim_actor other = stand(d.world, obstacle, 0, 0, 0);
    rigsim_actor_state before = state_of(d.world, other);
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    pose.position[0] = before.bounds_max[0] + 4, pose.position[2] = before.position[2];
    pose.velocity[0] = -15;
    CHECK_OK(rigsim_actor_reset(d.world, d.car, &pose));
    run_for(d.world, 1);

    rigsim_actor_state car = state_of(d.world, d.car), after = state_of(d.world, other);
    CHECK(!((car.flags | after.flags) & RIGSIM_ACTOR_BLOWN_UP));
    CHECK_THAT(car.velocity[0] > -4 && after.velocity[0] < -0.3, "%g and %g m/s", car.velocity[0],
               after.velocity[0]);
    // A low nose goes under a high tail, but no farther than the wheels there.
    CHECK(car.bounds_min[0] > after.position[0] && bent_beams(d) > 0);
    rigsim_world_destroy(d.world);
}

static void a_car_hits_the_sample_truck(void) {
    check_crash(source_path("examples/rigs/hauler.truck"));
}

static void a_car_hits_a_bus(void) {
    check_crash(shared_path("corpus/truck/official/95bbUID-agoras.truck"));
}

TEST_MAIN(CASE(the_sample_car_drives_on_petrol), CASE(the_sample_car_drives_on_batteries),
          CASE(a_kart_drives), CASE(an_exported_saloon_drives), CASE(a_rally_car_drives),
          CASE(a_punctured_tyre_goes_flat), CASE(a_car_hits_the_sample_truck), CASE(a_car_hits_a_bus))
