// A wind tunnel: rigs of heavy, loose nodes, whose change of momentum tells the forces on them.
#ifndef TESTS_AERO_TUNNEL_H
#define TESTS_AERO_TUNNEL_H

#include "../support/workshop.h"

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)
#define SEA_LEVEL_DENSITY 1.225 // kg/m^3
#define HEAVY 1e9               // kg: a node that the air cannot move enough to matter

typedef struct load {
    double force[3];  // N
    double moment[3]; // N m about the origin
} load;

// Without gravity, ground or sleep.
rigsim_world *new_tunnel(void);

// Blows towards +x, rising at an angle.
void blow(rigsim_world *world, double speed, double angle);

uint32_t add_stock_airfoil(rigsim_desc *desc, uint32_t shape);

// A flat segment on four new nodes, with its quarter chord on the z axis. The row is not yet added.
rigsim_wing flat_wing(rigsim_desc *desc, uint32_t airfoil, double chord, double span, double node_mass);

// The mean over the next tick, on all the actor's nodes.
load measure_load(rigsim_world *world, rigsim_actor actor);

#endif
