// A test bench: one actor in empty space, whose parts are moved at set speeds.
#ifndef TESTS_STRUCTURE_BENCH_H
#define TESTS_STRUCTURE_BENCH_H

#include "../support/workshop.h"

#define UNSTOPPABLE 1e11    // kg: no test's force changes such a node's speed
#define ATMOSPHERE 101325.0 // Pa
#define PI 3.14159265358979323846

typedef struct bench {
    rigsim_world *world;
    rigsim_actor actor;
} bench;

// Without ground, gravity or sleep. It destroys the description.
bench open_bench(rigsim_desc *desc);
void close_bench(bench at);

void set_velocity(bench at, uint32_t node, double x, double y, double z);
void take_steps(bench at, uint32_t steps);
double read_signal(bench at, uint32_t key, uint32_t index);

// A fixed node 0 and an unstoppable node 1, a metre along x, with this beam between them.
rigsim_desc *new_ram(rigsim_beam beam);
rigsim_beam rigid_beam(double spring, double damping);
// Moves node 1 of a ram to an extension, arriving at a rate, and gives the tension there.
double tension_at(bench at, double extension, double rate);

// Linear, then angular about the origin, of the first nodes.
void momentum_of(bench at, uint32_t nodes, double momentum[6]);
void check_momentum_is_kept(bench at, uint32_t nodes, double seconds);

// Twelve faces round the nodes of add_block, without drag, in a new pressure group. Returns the group.
uint32_t add_balloon(rigsim_desc *desc, uint32_t first_node, double pressure);

#endif
