// Puts a terrain into a world, through the public API as a host could.
#include "desc/terrain.h"

#include "base/float_mode.h"

#include <rigsim/collision.h>

#define APRON_WIDTH 1e5 // m
#define APRON_DEPTH 100 // m

static rigsim_status add_land(rigsim_world *world, const rigsim_terrain *terrain,
                              rigsim_collider_options options, rigsim_collider *collider) {
    const rigsim_terrain_info *info = &terrain->info;
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.flags = RIGSIM_HEIGHTFIELD_ALTERNATE;
    data.columns = data.rows = info->samples;
    data.spacing[0] = data.spacing[1] = info->spacing;
    data.heights = info->heights;
    rigsim_status status =
        rigsim_geometry_create_heightfield(&data, &terrain->pool.allocator, &options.geometry);
    if (status != RIGSIM_OK)
        return status;
    options.shape = RIGSIM_SHAPE_GEOMETRY;
    options.position[0] = info->corner[0];
    options.position[2] = info->corner[1];
    status = rigsim_collider_add(world, &options, collider);
    rigsim_geometry_release(options.geometry);
    return status;
}

// A plane would run on under the land and cover its hollows, so the ground outside is four slabs, laid like
// the sails of a windmill.
static rigsim_status add_slab(rigsim_world *world, const rigsim_terrain_info *info, uint32_t side,
                              rigsim_collider_options options, rigsim_collider *collider) {
    double half_width = rs_terrain_half_width(info);
    double outward = side & 1 ? 1 : -1;
    uint32_t across = side & 2 ? 2 : 0, along = 2 - across;
    options.shape = RIGSIM_SHAPE_BOX;
    options.position[0] = info->corner[0] + half_width;
    options.position[1] = info->outside_height - APRON_DEPTH / 2.0;
    options.position[2] = info->corner[1] + half_width;
    options.position[across] += outward * (half_width + APRON_WIDTH / 2);
    options.position[along] += (across ? -outward : outward) * APRON_WIDTH / 2;
    options.half_extents[across] = APRON_WIDTH / 2;
    options.half_extents[along] = half_width + APRON_WIDTH / 2;
    options.half_extents[1] = APRON_DEPTH / 2.0;
    return rigsim_collider_add(world, &options, collider);
}

static rigsim_status add_ground(rigsim_world *world, const rigsim_terrain *terrain, uint32_t surface,
                                rigsim_collider *added) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.flags = RIGSIM_COLLIDER_UNMEASURED;
    options.surface = surface;
    options.shape = RIGSIM_SHAPE_PLANE;
    if (!terrain->info.samples)
        return rigsim_collider_add(world, &options, &added[0]);
    rigsim_status status = add_land(world, terrain, options, &added[0]);
    for (uint32_t i = 1; i < RIGSIM_TERRAIN_COLLIDERS && status == RIGSIM_OK; i++)
        status = add_slab(world, &terrain->info, i - 1, options, &added[i]);
    return status;
}

rigsim_status rigsim_world_add_terrain(rigsim_world *world, const rigsim_terrain *terrain, uint32_t surface,
                                       rigsim_collider colliders[RIGSIM_TERRAIN_COLLIDERS]) {
    if (!world || !terrain)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_collider added[RIGSIM_TERRAIN_COLLIDERS] = {0};
    rs_float_mode host_mode = rs_float_mode_enter();
    rigsim_status status = add_ground(world, terrain, surface, added);
    rs_float_mode_leave(host_mode);
    for (uint32_t i = 0; i < RIGSIM_TERRAIN_COLLIDERS; i++) {
        if (status != RIGSIM_OK && added[i])
            rigsim_collider_remove(world, added[i]);
        else if (status == RIGSIM_OK && colliders)
            colliders[i] = added[i];
    }
    return status;
}
