// A terrain's life, and the host's calls that read it.
#include "terrain/reader.h"

size_t rs_map_item_size(uint32_t list) {
    static const size_t SIZES[RS_MAP_LISTS] = {
        [RIGSIM_MAP_OBJECTS] = sizeof(rigsim_map_object),
        [RIGSIM_MAP_SOLIDS] = sizeof(rigsim_map_solid),
        [RIGSIM_MAP_MESHES] = sizeof(rigsim_map_mesh),
        [RIGSIM_MAP_SURFACES] = sizeof(rigsim_map_surface),
        [RIGSIM_MAP_ROADS] = sizeof(rigsim_map_road),
        [RIGSIM_MAP_ROAD_POINTS] = sizeof(rigsim_map_road_point),
        [RIGSIM_MAP_RIGS] = sizeof(rigsim_map_rig),
        [RIGSIM_MAP_EVENT_BOXES] = sizeof(rigsim_map_event_box),
        [RIGSIM_MAP_PLACES] = sizeof(rigsim_map_place),
        [RIGSIM_MAP_LAYERS] = sizeof(rigsim_map_layer),
        [RIGSIM_MAP_MISSING] = sizeof(rigsim_map_missing),
    };
    return SIZES[list];
}

rigsim_terrain *rs_terrain_create(const rigsim_allocator *allocator) {
    rigsim_terrain *terrain = rs_allocate(allocator, sizeof *terrain);
    if (terrain)
        terrain->pool.allocator = *allocator;
    return terrain;
}

void rigsim_terrain_destroy(rigsim_terrain *terrain) {
    if (!terrain)
        return;
    rigsim_allocator allocator = terrain->pool.allocator;
    for (uint32_t list = 0; list < RS_MAP_LISTS; list++)
        rs_array_release(&terrain->lists[list], &allocator);
    rs_array_release(&terrain->ground_models, &allocator);
    rs_pool_release(&terrain->pool);
    rs_release(&allocator, terrain, sizeof *terrain);
}

rigsim_status rigsim_terrain_get_info(const rigsim_terrain *terrain, rigsim_terrain_info *info,
                                      uint32_t size) {
    if (!terrain || !info)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(info, size, &terrain->info, sizeof terrain->info);
    return RIGSIM_OK;
}

uint32_t rigsim_map_count(const rigsim_terrain *terrain, uint32_t list) {
    return terrain && list < RS_MAP_LISTS ? terrain->lists[list].count : 0;
}

rigsim_status rigsim_map_get(const rigsim_terrain *terrain, uint32_t list, uint32_t index, void *item,
                             uint32_t size) {
    if (!item || index >= rigsim_map_count(terrain, list))
        return RIGSIM_ERROR_ARGUMENT;
    size_t own_size = rs_map_item_size(list);
    rs_copy_sized(item, size, RS_MAP_ITEMS(terrain, list, char) + index * own_size, own_size);
    return RIGSIM_OK;
}
