#include "bench.h"

#include <math.h>

bench open_bench(rigsim_desc *desc) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
    return (bench){world, place(world, desc, 0, 0, 0)};
}

void close_bench(bench at) {
    rigsim_world_destroy(at.world);
}

void set_velocity(bench at, uint32_t node, double x, double y, double z) {
    rigsim_node_state now = node_of(at.world, at.actor, node);
    double impulse[3] = {now.mass * (x - now.velocity[0]), now.mass * (y - now.velocity[1]),
                         now.mass * (z - now.velocity[2])};
    CHECK_OK(rigsim_actor_apply_impulse(at.world, at.actor, node, impulse));
}

void take_steps(bench at, uint32_t steps) {
    CHECK_OK(rigsim_world_step(at.world, steps));
}

double read_signal(bench at, uint32_t key, uint32_t index) {
    return signal_of(at.world, at.actor, key, index);
}

rigsim_beam rigid_beam(double spring, double damping) {
    NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
    beam.b = 1;
    beam.spring = (float)spring, beam.damping = (float)damping;
    beam.yield_force = beam.strength = RIGSIM_UNLIMITED;
    return beam;
}

rigsim_desc *new_ram(rigsim_beam beam) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0);
    add_node(desc, 1, 0, 0, UNSTOPPABLE);
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
    return desc;
}

double tension_at(bench at, double extension, double rate) {
    const float positions[6] = {0, 0, 0, (float)(1 + extension - rate / RIGSIM_STEPS_PER_SECOND), 0, 0};
    const float velocities[6] = {0, 0, 0, (float)rate, 0, 0};
    CHECK_OK(rigsim_actor_write_positions(at.world, at.actor, NULL, positions, 0, 2));
    CHECK_OK(rigsim_actor_write_velocities(at.world, at.actor, NULL, velocities, 0, 2));
    take_steps(at, 1);
    return -beam_of(at.world, at.actor, 0).stress;
}

void momentum_of(bench at, uint32_t nodes, double momentum[6]) {
    for (int i = 0; i < 6; i++)
        momentum[i] = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        rigsim_node_state s = node_of(at.world, at.actor, node);
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3, last = (axis + 2) % 3;
            momentum[axis] += s.mass * s.velocity[axis];
            momentum[3 + axis] +=
                s.mass * (s.position[next] * s.velocity[last] - s.position[last] * s.velocity[next]);
        }
    }
}

void check_momentum_is_kept(bench at, uint32_t nodes, double seconds) {
    double before[6], after[6];
    momentum_of(at, nodes, before);
    run_for(at.world, seconds);
    momentum_of(at, nodes, after);
    double size = fabs(before[0]) + fabs(before[1]) + fabs(before[2]);
    CHECK(size > 0);
    for (int i = 0; i < 6; i++)
        CHECK_NEAR(after[i], before[i], 1e-4 * size);
}

uint32_t add_balloon(rigsim_desc *desc, uint32_t first_node, double pressure) {
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    NEW_ROW(rigsim_pressure_group, group, RIGSIM_TABLE_PRESSURE_GROUPS);
    NEW_ROW(rigsim_face, face, RIGSIM_TABLE_FACES);
    group.pressure = (float)pressure;
    face.pressure_group = ADD_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, group);
    face.drag = face.lift = 0;
    for (int i = 0; i < 12; i++) {
        face.nodes[0] = first_node + sides[i / 2][0];
        face.nodes[1] = first_node + sides[i / 2][1 + i % 2];
        face.nodes[2] = first_node + sides[i / 2][2 + i % 2];
        ADD_ROW(desc, RIGSIM_TABLE_FACES, face);
    }
    return face.pressure_group;
}
