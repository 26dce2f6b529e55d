#include "tunnel.h"

#include <math.h>

static const double TICK = 0.01; // s

rigsim_world *new_tunnel(void) {
    return new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
}

void blow(rigsim_world *world, double speed, double angle) {
    const double wind[3] = {speed * cos(angle), speed * sin(angle), 0};
    CHECK_OK(rigsim_world_set_wind(world, wind));
}

uint32_t add_stock_airfoil(rigsim_desc *desc, uint32_t shape) {
    NEW_ROW(rigsim_airfoil, airfoil, RIGSIM_TABLE_AIRFOILS);
    airfoil.shape = shape;
    return ADD_ROW(desc, RIGSIM_TABLE_AIRFOILS, airfoil);
}

rigsim_wing flat_wing(rigsim_desc *desc, uint32_t airfoil, double chord, double span, double node_mass) {
    NEW_ROW(rigsim_wing, wing, RIGSIM_TABLE_WINGS);
    for (uint32_t corner = 0; corner < 8; corner++)
        wing.nodes[corner] = corner & 2 ? wing.nodes[corner - 2]
                                        : add_node(desc, (corner & 4 ? 0.75 : -0.25) * chord, 0,
                                                   (corner & 1 ? -0.5 : 0.5) * span, node_mass);
    wing.airfoil = airfoil;
    return wing;
}

static void add_momentum(load *sum, const rigsim_world *world, rigsim_actor actor, double factor) {
    rigsim_node_state node;
    for (uint32_t i = 0; rigsim_actor_get_node(world, actor, i, &node, sizeof node) == RIGSIM_OK; i++) {
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3, last = (axis + 2) % 3;
            sum->force[axis] += factor * node.mass * node.velocity[axis];
            sum->moment[axis] +=
                factor * node.mass *
                (node.position[next] * node.velocity[last] - node.position[last] * node.velocity[next]);
        }
    }
}

load measure_load(rigsim_world *world, rigsim_actor actor) {
    load sum = {{0}, {0}};
    run_for(world, TICK); // a force found in one step acts in the next
    add_momentum(&sum, world, actor, -1 / TICK);
    run_for(world, TICK);
    add_momentum(&sum, world, actor, 1 / TICK);
    return sum;
}
