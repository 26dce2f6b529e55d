// Ways to crash whole vehicles, for the tests of contact.
#ifndef TESTS_COLLISION_SCENES_H
#define TESTS_COLLISION_SCENES_H

#include "props.h"

#define SAMPLE_CAR source_path("examples/rigs/runabout.truck")
#define SAMPLE_COUPE source_path("examples/rigs/sprig")
#define RALLY_CAR                                                                                            \
    shared_path("corpus/jbeam/ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/"                        \
                "wrc+_tarmac_balanced.pc")

// On the ground, rolling, with its centre of mass over x and z, and its nose turned `yaw` from -x.
rigsim_actor roll(rigsim_world *world, rigsim_rig *rig, double x, double z, double yaw, double speed);

// A box, an upright capsule as wide, or a mesh of that box.
rigsim_collider add_solid(rigsim_world *world, uint32_t shape, const double centre[3],
                          const double half_extents[3]);

uint32_t node_count_of(const rigsim_world *world, rigsim_actor actor);
double kinetic_energy(const rigsim_world *world, rigsim_actor actor);
double fastest_node(const rigsim_world *world, rigsim_actor actor);
bool is_blown_up(const rigsim_world *world, rigsim_actor actor);

// Joins some nodes each to each, stiffly.
void brace(rigsim_desc *desc, const uint32_t *nodes, uint32_t count);
// Eight such nodes of one mass at the corners of a box. It reuses any that the description has there.
void add_slab(rigsim_desc *desc, const double low[3], const double high[3], double node_mass);

#endif
