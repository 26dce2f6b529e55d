// Short forms of questions to the library that cannot fail.
#include "host.h"

rigsim_vehicle vehicle_of(const rigsim_rig *rig) {
    rigsim_vehicle row;
    require(rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_VEHICLE, 0, &row, sizeof row), "read the rig");
    return row;
}

rigsim_rig_info info_of(const rigsim_rig *rig) {
    rigsim_rig_info info;
    require(rigsim_rig_get_info(rig, &info, sizeof info), "read the rig");
    return info;
}

const char *name_of(const rigsim_rig *rig) {
    return rigsim_desc_text(rigsim_rig_desc(rig), vehicle_of(rig).name);
}

rigsim_terrain_info map_info(const rigsim_terrain *terrain) {
    rigsim_terrain_info info;
    require(rigsim_terrain_get_info(terrain, &info, sizeof info), "read the map");
    return info;
}

rigsim_world_info world_info(const rigsim_world *world) {
    rigsim_world_info info;
    require(rigsim_world_get_info(world, &info, sizeof info), "read the world");
    return info;
}

rigsim_actor_state actor_state(const rigsim_world *world, rigsim_actor actor) {
    rigsim_actor_state state;
    require(rigsim_actor_get_state(world, actor, &state, sizeof state), "read an actor");
    return state;
}

double signal_or_zero(const rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index) {
    double value;
    return rigsim_actor_get(world, actor, key, index, &value) == RIGSIM_OK ? value : 0;
}
