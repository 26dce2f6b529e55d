#include "studio.h"

rigsim_desc *new_frame(void) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0);
    add_fixed_node(desc, 2, 0, 0);
    add_fixed_node(desc, 0, 0, 1);
    add_fixed_node(desc, 0, 1, 0);
    add_beam(desc, 0, 1, 1e4, 10);
    return desc;
}

studio open_studio(rigsim_desc *desc) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
    return (studio){world, place(world, desc, 0, 0, 0)};
}

rigsim_placement placement_of(studio at, uint32_t kind, uint32_t row) {
    rigsim_placement all[16];
    CHECK_OK(rigsim_actor_read_placements(at.world, at.actor, kind, NULL, all, sizeof *all, 16));
    return all[row];
}

vector column_of(rigsim_placement placed, uint32_t column) {
    return (vector){{placed.matrix[column], placed.matrix[4 + column], placed.matrix[8 + column]}};
}

void hold(studio at, uint32_t key, uint32_t index, double value, double seconds) {
    set_control(at.world, at.actor, key, index, value);
    run_for(at.world, seconds);
}
