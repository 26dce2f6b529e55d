// Wrecks come to rest and fall asleep, so that a game stops paying for them.
#include "scenes.h"

#include <stdlib.h>

enum {
    CARS = 16,
};

static bool is_asleep(const rigsim_world *world, rigsim_actor actor) {
    return state_of(world, actor).flags & RIGSIM_ACTOR_ASLEEP;
}

// They go on trembling against each other, and are never all still at one instant.
static void a_pile_up_falls_asleep(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    for (int scene = 0; scene < 2; scene++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor cars[CARS];
        for (int i = 0; i < CARS; i++) {
            const double yaw = 360 * DEGREES * i / CARS + 0.07 * scene * (i % 3), radius = i % 2 ? 12 : 19;
            cars[i] = roll(world, rig, radius * cos(yaw), -radius * sin(yaw), yaw, 15);
        }
        run_for(world, 1.5);
        for (int i = 0; i < CARS; i++)
            set_control(world, cars[i], RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
        run_for(world, 30);
        for (int i = 0; i < CARS; i++)
            CHECK_THAT(is_asleep(world, cars[i]), "car %d of scene %d is awake", i, scene);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

// Nothing else slows its front wheels.
static void the_wheels_of_a_car_on_its_roof_run_down(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_COUPE));
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor car = roll(world, rig, 0, 0, 0, 5);
    const uint32_t count = node_count_of(world, car);
    float(*places)[3] = calloc(count, sizeof *places), (*velocities)[3] = calloc(count, sizeof *velocities);
    CHECK_OK(rigsim_actor_read_positions(world, car, NULL, places, 0, count));
    CHECK_OK(rigsim_actor_read_velocities(world, car, NULL, velocities, 0, count));
    const rigsim_actor_state upright = state_of(world, car);
    for (uint32_t i = 0; i < count; i++) {
        places[i][1] = (float)upright.bounds_max[1] - places[i][1], places[i][2] *= -1;
        velocities[i][0] += 5, velocities[i][1] *= -1;
    }
    CHECK_OK(rigsim_actor_write_positions(world, car, NULL, places, 0, count));
    CHECK_OK(rigsim_actor_write_velocities(world, car, NULL, velocities, 0, count));
    free(places), free(velocities);

    run_for(world, 8);
    const double speed = fabs(signal_of(world, car, RIGSIM_SIGNAL_WHEEL_SPEED, 0));
    run_for(world, 2);
    CHECK(speed > 2 && !is_asleep(world, car));
    CHECK_NEAR(fabs(signal_of(world, car, RIGSIM_SIGNAL_WHEEL_SPEED, 0)), speed - 2 * 0.5, 0.1);
    run_for(world, 15);
    CHECK(is_asleep(world, car));
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_pile_up_falls_asleep), CASE(the_wheels_of_a_car_on_its_roof_run_down))
