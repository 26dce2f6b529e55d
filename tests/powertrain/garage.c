#include "garage.h"

#include <stdlib.h>

#define MAX_NODES 512

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

struct garage garage;

static void add_wheel(rigsim_desc *desc, uint32_t axle, uint32_t arm, double mass, uint32_t flags) {
    rigsim_wheel_plan plan;
    rigsim_wheel_plan_init(&plan, sizeof plan);
    plan.flags = flags;
    plan.axle_a = axle, plan.axle_b = axle + 1, plan.arm_node = arm;
    plan.mass = (float)mass;
    plan.spring *= (float)(mass / WHEEL_MASS), plan.damping *= (float)(mass / WHEEL_MASS);
    CHECK_OK(rigsim_desc_add_wheel(desc, &plan, NULL));
}

rigsim_desc *new_stand(uint32_t wheels, uint32_t driven) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0);
    for (uint32_t i = 0; i < wheels; i++) {
        uint32_t axle = add_fixed_node(desc, 0, 1, i);
        add_fixed_node(desc, 0, 1, i + 0.4);
        add_wheel(desc, axle, RIGSIM_NONE, WHEEL_MASS, i < driven ? DRIVEN : BRAKED);
    }
    return desc;
}

rigsim_desc *new_cart(double wheel_mass) {
    const uint32_t first_axle = 4, nodes = 12;
    rigsim_desc *desc = new_desc();
    for (uint32_t i = 0; i < first_axle; i++)
        add_node(desc, i & 2 ? 1 : -1, 1.2, i & 1 ? 1 : -1, 100);
    for (uint32_t i = 0; i < nodes - first_axle; i++)
        add_node(desc, i & 4 ? 2 : -2, WHEEL_RADIUS, (i & 2 ? 1 : -1.4) + (i & 1 ? 0.4 : 0), 100);
    for (uint32_t a = 0; a < nodes; a++) {
        for (uint32_t b = 0; b < a; b++)
            add_beam(desc, a, b, 9e6, 12e3);
    }
    for (uint32_t i = 0; i < 4; i++)
        add_wheel(desc, first_axle + 2 * i, i, wheel_mass, i < 2 ? BRAKED : DRIVEN);

    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.centre_node = 0, vehicle.back_node = 2, vehicle.left_node = 1;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    return desc;
}

rigsim_engine default_engine(void) {
    NEW_ROW(rigsim_engine, engine, RIGSIM_TABLE_ENGINES);
    return engine;
}

void add_default_engine(rigsim_desc *desc) {
    rigsim_engine engine = default_engine();
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
}

rigsim_list add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count) {
    rigsim_list list;
    CHECK_OK(rigsim_desc_add_numbers(desc, numbers, count, &list));
    return list;
}

rigsim_list add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count) {
    rigsim_list list;
    CHECK_OK(rigsim_desc_add_indices(desc, indices, count, &list));
    return list;
}

void add_switchable_differential(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t size, uint32_t flags,
                                 const uint32_t *couplings, uint32_t count) {
    NEW_ROW(rigsim_differential, row, RIGSIM_TABLE_DIFFERENTIALS);
    row.flags = flags;
    row.side_a = add_indices(desc, (uint32_t[]){a, a + 1, a + 2}, size);
    row.side_b = add_indices(desc, (uint32_t[]){b, b + 1, b + 2}, size);
    row.couplings = add_indices(desc, couplings, count);
    ADD_ROW(desc, RIGSIM_TABLE_DIFFERENTIALS, row);
}

void add_differential(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t size, uint32_t coupling) {
    add_switchable_differential(desc, a, b, size, size > 1 ? RIGSIM_DIFFERENTIAL_INTER_AXLE : 0, &coupling,
                                1);
}

void add_axle(rigsim_desc *desc, rigsim_shaft shaft, uint32_t first_wheel, double first_share) {
    NEW_ROW(rigsim_shaft, half, RIGSIM_TABLE_SHAFTS);
    half.input = ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, shaft);
    for (uint32_t i = 0; i < 2; i++) {
        half.wheel = first_wheel + i;
        half.share = (float)(i ? 1 - first_share : first_share);
        ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, half);
    }
}

rigsim_desc *without_air(rigsim_desc *desc) {
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    return desc;
}

void lighten_wheels(rigsim_desc *desc, double factor) {
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_NODES); i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
        node.mass *= (float)factor;
        SET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
    }
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS); i++) {
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        beam.spring *= (float)factor, beam.damping *= (float)factor;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
    }
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_WHEELS); i++) {
        rigsim_wheel wheel;
        GET_ROW(desc, RIGSIM_TABLE_WHEELS, i, wheel);
        wheel.mass *= (float)factor;
        SET_ROW(desc, RIGSIM_TABLE_WHEELS, i, wheel);
    }
}

void add_brakes(rigsim_desc *desc, double torque) {
    NEW_ROW(rigsim_brakes, brakes, RIGSIM_TABLE_BRAKES);
    brakes.torque = (float)torque;
    ADD_ROW(desc, RIGSIM_TABLE_BRAKES, brakes);
}

void set_wheel_flags(rigsim_desc *desc, uint32_t wheel, uint32_t flags) {
    rigsim_wheel row;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, wheel, row);
    row.flags = flags;
    SET_ROW(desc, RIGSIM_TABLE_WHEELS, wheel, row);
}

static void close_world(void) {
    rigsim_world_destroy(garage.world);
    garage.world = NULL;
}

void test_in_world(rigsim_desc *desc, rigsim_world *made) {
    if (!garage.world)
        CHECK(atexit(close_world) == 0);
    close_world();
    garage.world = made;
    garage.actor = place(garage.world, desc, 0, 0, 0);
}

void test_in_the_air(rigsim_desc *desc) {
    test_in_world(desc, new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP));
}

void test_on_the_road(rigsim_desc *desc) {
    test_in_world(desc, new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP));
}

void test_under_tilted_gravity(rigsim_desc *desc, double angle, double heading) {
    rigsim_world_options options;
    rigsim_world *made = NULL;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = RIGSIM_WORLD_NO_SLEEP;
    options.gravity[0] = GRAVITY * sin(angle * RADIANS_PER_DEGREE) * cos(heading * RADIANS_PER_DEGREE);
    options.gravity[1] = -GRAVITY * cos(angle * RADIANS_PER_DEGREE);
    options.gravity[2] = GRAVITY * sin(angle * RADIANS_PER_DEGREE) * sin(heading * RADIANS_PER_DEGREE);
    CHECK_OK(rigsim_world_create(&options, &made));
    test_in_world(desc, made);
}

void run(double seconds) {
    run_for(garage.world, seconds);
}

double run_until(uint32_t signal, double value, double limit) {
    double start = signal_of(garage.world, garage.actor, signal, 0);
    for (int ticks = 0; ticks * TICK <= limit; ticks++) {
        if ((signal_of(garage.world, garage.actor, signal, 0) - value) * (start - value) <= 0)
            return ticks * TICK;
        run(TICK);
    }
    test_fail(__FILE__, __LINE__, "signal %#x is %g, not %g", signal,
              signal_of(garage.world, garage.actor, signal, 0), value);
}

static const rigsim_desc *desc_under_test(void) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(garage.world, garage.actor, &rig));
    return rigsim_rig_desc(rig);
}

void spin_wheel(uint32_t wheel, double speed) {
    static float velocities[MAX_NODES][3];
    const rigsim_desc *desc = desc_under_test();
    rigsim_wheel row;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, wheel, row);
    CHECK_OK(rigsim_actor_read_velocities(garage.world, garage.actor, NULL, velocities, 0, MAX_NODES));
    rigsim_node_state hub = node_of(garage.world, garage.actor, row.axle_a);
    for (uint32_t i = 0; i < row.ring.count; i++) {
        uint32_t node = rigsim_desc_indices(desc, &row.ring)[i];
        rigsim_node_state at = node_of(garage.world, garage.actor, node);
        velocities[node][0] =
            (float)(hub.velocity[0] - (at.position[1] - hub.position[1]) * speed / WHEEL_RADIUS);
        velocities[node][1] =
            (float)(hub.velocity[1] + (at.position[0] - hub.position[0]) * speed / WHEEL_RADIUS);
    }
    CHECK_OK(rigsim_actor_write_velocities(garage.world, garage.actor, NULL, velocities, 0,
                                           rigsim_desc_count(desc, RIGSIM_TABLE_NODES)));
}

double kinetic_energy(void) {
    double energy = 0;
    for (uint32_t i = 0; i < rigsim_desc_count(desc_under_test(), RIGSIM_TABLE_NODES); i++) {
        rigsim_node_state node = node_of(garage.world, garage.actor, i);
        energy += node.mass * pow(distance_between(node.velocity, (double[3]){0}), 2) / 2;
    }
    return energy;
}
