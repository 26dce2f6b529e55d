// Slip, tyre forces and travel, against Newton's laws and plain geometry.
#include "props.h"

#include <stdlib.h>

static const char *const CARS[] = {"examples/rigs/runabout.truck", "examples/rigs/sprig"};

enum {
    CAR_COUNT = sizeof CARS / sizeof *CARS,
    WHEELS = 4,
    TICKS = 30,
};

// Without drag, the tyres alone change its momentum.
static rigsim_actor start_car(rigsim_world *world, size_t car, double height, double forward, double right) {
    rigsim_desc *desc = load_desc(source_path(CARS[car]));
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    rigsim_rig *rig = compile(desc);
    rigsim_spawn_options options;
    rigsim_actor actor;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[1] = height, options.velocity[0] = -forward, options.velocity[2] = -right;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    return actor;
}

static double mean_of_wheels(const rigsim_world *world, rigsim_actor actor, uint32_t key) {
    double sum = 0;
    for (uint32_t wheel = 0; wheel < WHEELS; wheel++)
        sum += signal_of(world, actor, key, wheel);
    return sum / WHEELS;
}

static double mean_over_time(rigsim_world *world, rigsim_actor actor, uint32_t key) {
    double sum = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        run_for(world, 0.01);
        sum += mean_of_wheels(world, actor, key);
    }
    return sum / TICKS;
}

static void slip_angles_are_those_of_the_velocity(void) {
    for (size_t car = 0; car < CAR_COUNT; car++) {
        rigsim_world *world = new_world(0, 0);
        rigsim_actor actor = start_car(world, car, 1, 10, 2), parked = start_car(world, car, 9, 0, 0);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_SLIP_ANGLE, 0), atan(0.2), 1e-3);
        CHECK_NEAR(mean_of_wheels(world, actor, RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE), atan(0.2), 1e-3);
        for (uint32_t key = RIGSIM_SIGNAL_SLIP_ANGLE; key <= RIGSIM_SIGNAL_WHEEL_TRAVEL; key++)
            CHECK_NEAR(signal_of(world, parked, key, 0), 0, 1e-4);
        rigsim_world_destroy(world);
    }
}

// With a deck, it stands on another actor.
static void check_braking(size_t car, bool has_deck) {
    rigsim_world *world = new_world(GRAVITY, 0);
    if (has_deck)
        place(world, fixed_triangle(60), 0, 1, 0);
    rigsim_actor actor = start_car(world, car, has_deck ? 1.05 : 0, 15, 0);
    run_for(world, 0.6);
    CHECK_NEAR(mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_SLIP_RATIO), 0, 0.04);
    set_control(world, actor, RIGSIM_CONTROL_ANTI_LOCK, 0, -1);
    set_control(world, actor, RIGSIM_CONTROL_BRAKE_SCALE, 0, 5);
    set_control(world, actor, RIGSIM_CONTROL_BRAKE, 0, 1);
    run_for(world, 0.3);
    double before = speed_of(world, actor), mass = signal_of(world, actor, RIGSIM_SIGNAL_MASS, 0);
    double force = WHEELS * mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_LONGITUDINAL_FORCE);
    CHECK(force < -0.3 * mass * GRAVITY);
    CHECK_NEAR(force, mass * (speed_of(world, actor) - before) / (0.01 * TICKS), -0.03 * force);
    CHECK_NEAR(mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_SLIP_RATIO), -1, 0.1);
    rigsim_world_destroy(world);
}

static void locked_wheels_take_the_momentum(void) {
    for (size_t car = 0; car < CAR_COUNT; car++)
        check_braking(car, false);
    check_braking(0, true);
}

static void lateral_forces_hold_it_in_a_turn(void) {
    for (size_t car = 0; car < CAR_COUNT; car++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actor = start_car(world, car, 0, 15, 0);
        set_control(world, actor, RIGSIM_CONTROL_STEER, 0, 0.15);
        run_for(world, 2);
        rigsim_actor_state before = state_of(world, actor);
        double force = WHEELS * mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE);
        rigsim_actor_state after = state_of(world, actor);
        double turning = (before.velocity[0] * after.velocity[2] - before.velocity[2] * after.velocity[0]) /
                         speed_of(world, actor) / (0.01 * TICKS);
        CHECK(turning > 1);
        CHECK_NEAR(force, signal_of(world, actor, RIGSIM_SIGNAL_MASS, 0) * turning, 0.03 * force);
        CHECK(mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE) < 0);
        rigsim_world_destroy(world);
    }
}

static void slip_is_over_a_moving_road(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options belt = shape_at(RIGSIM_SHAPE_PLANE, 0, 0, 0);
    belt.flags = RIGSIM_COLLIDER_CONVEYOR, belt.velocity[2] = -3;
    add_collider(world, belt);
    rigsim_actor actor = start_car(world, 0, 0, 10, 3);
    run_for(world, 0.5);
    CHECK_NEAR(mean_over_time(world, actor, RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE), 0, 0.01);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_SLIP_ANGLE, 0), 0, 0.01);
    rigsim_world_destroy(world);
}

// The car is laid on its side, far away, with its first hub lifted.
static void travel_is_how_far_a_hub_has_risen_in_the_body(void) {
    static const double ON_ITS_SIDE[12] = {1, 0, 0, 500, 0, 0, -1, 9, 0, 1, 0, 0};
    for (size_t car = 0; car < CAR_COUNT; car++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actor = start_car(world, car, 0, 0, 0);
        rigsim_rig *rig;
        rigsim_wheel wheel;
        float places[512][3];
        CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
        GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_WHEELS, 0, wheel);
        CHECK_OK(rigsim_actor_read_positions(world, actor, NULL, places, 0, 512));
        places[wheel.axle_a][1] += 0.05f, places[wheel.axle_b][1] += 0.05f;
        CHECK_OK(rigsim_actor_write_positions(world, actor, ON_ITS_SIDE, places, 0,
                                              rigsim_desc_count(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES)));
        for (uint32_t i = 0; i < WHEELS; i++)
            CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_WHEEL_TRAVEL, i), i ? 0 : 0.05, 1e-3);
        rigsim_world_destroy(world);
    }
}

static void a_snapshot_in_mid_tick_keeps_the_forces(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = start_car(world, 0, 0, 10, 2);
    CHECK_OK(rigsim_world_step(world, 410));
    uint64_t size;
    rigsim_world_save(world, NULL, 0, &size);
    void *snapshot = malloc(size);
    CHECK_OK(rigsim_world_save(world, snapshot, size, &size));
    double forces[2][2];
    for (int run = 0; run < 2; run++) {
        forces[run][0] = mean_of_wheels(world, actor, RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE);
        CHECK_OK(rigsim_world_step(world, 15));
        forces[run][1] = mean_of_wheels(world, actor, RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE);
        CHECK_OK(rigsim_world_restore(world, snapshot, size, NULL, 0, NULL));
    }
    free(snapshot);
    CHECK(forces[0][0] != 0 && forces[0][0] == forces[1][0] && forces[0][1] == forces[1][1]);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(slip_angles_are_those_of_the_velocity), CASE(locked_wheels_take_the_momentum),
          CASE(lateral_forces_hold_it_in_a_turn), CASE(slip_is_over_a_moving_road),
          CASE(travel_is_how_far_a_hub_has_risen_in_the_body), CASE(a_snapshot_in_mid_tick_keeps_the_forces))
