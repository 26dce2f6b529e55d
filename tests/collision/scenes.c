#include "scenes.h"

rigsim_actor roll(rigsim_world *world, rigsim_rig *rig, double x, double z, double yaw, double speed) {
    rigsim_spawn_options at;
    rigsim_actor actor;
    rigsim_spawn_options_init(&at, sizeof at);
    at.rotation[1] = sin(yaw / 2), at.rotation[3] = cos(yaw / 2);
    CHECK_OK(rigsim_actor_spawn(world, rig, &at, &actor));
    rigsim_actor_state state = state_of(world, actor);
    at.position[0] = x - state.position[0], at.position[2] = z - state.position[2];
    at.velocity[0] = -speed * cos(yaw), at.velocity[2] = speed * sin(yaw);
    CHECK_OK(rigsim_actor_reset(world, actor, &at));
    return actor;
}

rigsim_collider add_solid(rigsim_world *world, uint32_t shape, const double centre[3],
                          const double half_extents[3]) {
    static const uint32_t FACES[12][3] = {{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
                                          {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}};
    rigsim_collider_options options = shape_at(shape, centre[0], centre[1], centre[2]);
    memcpy(options.half_extents, half_extents, sizeof options.half_extents);
    options.radius = half_extents[0], options.surface = RIGSIM_SURFACE_METAL;
    float corners[8][3];
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] =
                (float)(corner >> (2 - axis) & 1 ? half_extents[axis] : -half_extents[axis]);
    if (shape == RIGSIM_SHAPE_GEOMETRY)
        options.geometry = mesh_of((const float(*)[3])corners, 8, FACES, 12);
    rigsim_collider collider = add_collider(world, options);
    rigsim_geometry_release(options.geometry);
    return collider;
}

uint32_t node_count_of(const rigsim_world *world, rigsim_actor actor) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    return rigsim_desc_count(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES);
}

double kinetic_energy(const rigsim_world *world, rigsim_actor actor) {
    double energy = 0;
    for (uint32_t i = 0; i < node_count_of(world, actor); i++) {
        rigsim_node_state node = node_of(world, actor, i);
        energy += node.mass * pow(distance_between(node.velocity, XYZ(0, 0, 0)), 2) / 2;
    }
    return energy;
}

double fastest_node(const rigsim_world *world, rigsim_actor actor) {
    double most = 0;
    for (uint32_t i = 0; i < node_count_of(world, actor); i++)
        most = fmax(most, distance_between(node_of(world, actor, i).velocity, XYZ(0, 0, 0)));
    return most;
}

bool is_blown_up(const rigsim_world *world, rigsim_actor actor) {
    return state_of(world, actor).flags & RIGSIM_ACTOR_BLOWN_UP;
}

void brace(rigsim_desc *desc, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, nodes[i], node);
        for (uint32_t j = 0; j < i; j++)
            add_beam(desc, nodes[i], nodes[j], 1e5 * node.mass, 40 * node.mass);
    }
}

static uint32_t node_at(rigsim_desc *desc, const double place[3], double mass) {
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_NODES); i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
        if (distance_between(place, XYZ(node.position[0], node.position[1], node.position[2])) < 1e-4)
            return i;
    }
    return add_node(desc, place[0], place[1], place[2], mass);
}

void add_slab(rigsim_desc *desc, const double low[3], const double high[3], double node_mass) {
    uint32_t nodes[8];
    for (int i = 0; i < 8; i++)
        nodes[i] =
            node_at(desc, XYZ(i & 1 ? high[0] : low[0], i & 2 ? high[1] : low[1], i & 4 ? high[2] : low[2]),
                    node_mass);
    brace(desc, nodes, 8);
}
