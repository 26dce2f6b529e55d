// Puts a terrain into a world: first all that can fail and be undone, and then the rest.
#include "world/terrain.h"

#include "base/float_mode.h"
#include "collision/colliders.h"

#include <rigsim/water.h>
#include <string.h>

#define APRON_WIDTH 1e5 // m
#define APRON_DEPTH 100 // m

static const rigsim_terrain_options DEFAULTS = {
    .size = sizeof DEFAULTS, .parts = RIGSIM_TERRAIN_ALL, .surface = RIGSIM_SURFACE_GRAVEL};

typedef struct added_collider {
    rigsim_collider handle;
    uint32_t surface; // which the world may not have yet
    bool is_apron;
} added_collider;

typedef struct laying {
    rigsim_world *world;
    const rigsim_terrain *terrain;
    rigsim_terrain_options options;
    rs_pool scratch;
    rs_surface_plan *plan;
    uint8_t land_surfaces[RIGSIM_MAX_SURFACES], solid_surfaces[RIGSIM_MAX_SURFACES]; // by the map's index
    rigsim_geometry **geometries;                                                    // by mesh
    added_collider *added;
    uint32_t count;
} laying;

static rigsim_collider_options collider_of(const laying *job, uint32_t shape) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = shape;
    options.flags = RIGSIM_COLLIDER_UNMEASURED;
    options.layers = job->options.layers;
    return options;
}

static rigsim_status add(laying *job, rigsim_collider_options *options, uint32_t surface) {
    added_collider *added = &job->added[job->count];
    added->surface = surface;
    options->surface = surface < job->plan->world_count ? surface : RIGSIM_SURFACE_CONCRETE;
    rigsim_status status = rigsim_collider_add(job->world, options, &added->handle);
    job->count += status == RIGSIM_OK;
    return status;
}

// From the map's indices to the world's numbers. NULL gives NULL.
static const uint8_t *renumbered(laying *job, const uint8_t *surfaces, size_t count, const uint8_t *numbers) {
    uint8_t *result = surfaces ? RS_TAKE(&job->scratch, uint8_t, count) : NULL;
    for (size_t i = 0; result && i < count; i++)
        result[i] = numbers[surfaces[i]];
    return result;
}

// ---- the ground

// A flat terrain needs a heightfield only to carry its land use.
static rigsim_status add_land(laying *job, const uint8_t *cell_surfaces) {
    const rigsim_terrain_info *info = &job->terrain->info;
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.flags = RIGSIM_HEIGHTFIELD_ALTERNATE;
    data.columns = data.rows = info->samples ? info->samples : info->cells + 1;
    data.spacing[0] = data.spacing[1] = info->size / (data.rows - 1);
    data.heights =
        info->samples ? info->heights : RS_TAKE(&job->scratch, float, (size_t)data.rows *data.columns);
    data.surfaces = renumbered(job, cell_surfaces, (size_t)info->cells * info->cells, job->land_surfaces);
    if (job->scratch.failed)
        return RIGSIM_ERROR_MEMORY;
    rigsim_collider_options options = collider_of(job, RIGSIM_SHAPE_GEOMETRY);
    options.position[0] = info->corner[0];
    options.position[2] = info->corner[1];
    rigsim_status status =
        rigsim_geometry_create_heightfield(&data, &job->scratch.allocator, &options.geometry);
    if (status == RIGSIM_OK)
        status = add(job, &options, job->options.surface);
    rigsim_geometry_release(options.geometry);
    return status;
}

// A plane would run on under the land and cover its hollows, so the ground outside is four slabs, laid like
// the sails of a windmill.
static rigsim_status add_apron(laying *job, uint32_t side, uint32_t surface) {
    const rigsim_terrain_info *info = &job->terrain->info;
    double half_width = info->size / 2, outward = side & 1 ? 1 : -1;
    uint32_t across = side & 2 ? 2 : 0, along = 2 - across;
    rigsim_collider_options options = collider_of(job, RIGSIM_SHAPE_BOX);
    options.position[0] = info->corner[0] + half_width;
    options.position[1] = (info->samples ? info->outside_height : 0) - APRON_DEPTH / 2.0;
    options.position[2] = info->corner[1] + half_width;
    options.position[across] += outward * (half_width + APRON_WIDTH / 2);
    options.position[along] += (across ? -outward : outward) * APRON_WIDTH / 2;
    options.half_extents[across] = APRON_WIDTH / 2;
    options.half_extents[along] = half_width + APRON_WIDTH / 2;
    options.half_extents[1] = APRON_DEPTH / 2.0;
    job->added[job->count].is_apron = true;
    return add(job, &options, surface);
}

static rigsim_status add_ground(laying *job) {
    const rigsim_terrain_info *info = &job->terrain->info;
    const uint8_t *cell_surfaces = job->options.parts & RIGSIM_TERRAIN_LAND_USE ? info->cell_surfaces : NULL;
    if (!info->samples && !cell_surfaces) {
        rigsim_collider_options plane = collider_of(job, RIGSIM_SHAPE_PLANE);
        return add(job, &plane, job->options.surface);
    }
    rigsim_status status = add_land(job, cell_surfaces);
    for (uint32_t side = 0; side < RIGSIM_TERRAIN_COLLIDERS - 1 && status == RIGSIM_OK; side++)
        status = add_apron(job, side,
                           cell_surfaces ? job->land_surfaces[info->outside_surface] : job->options.surface);
    return status;
}

// ---- what stands on it

static rigsim_status make_geometry(laying *job, uint32_t index) {
    const rigsim_map_mesh *mesh = RS_MAP_ITEMS(job->terrain, RIGSIM_MAP_MESHES, rigsim_map_mesh) + index;
    rigsim_mesh_data data;
    rigsim_mesh_data_init(&data, sizeof data);
    data.vertex_count = mesh->vertex_count;
    data.triangle_count = mesh->triangle_count;
    data.vertices = mesh->vertices;
    data.indices = mesh->indices;
    data.surfaces = renumbered(job, mesh->surfaces, mesh->triangle_count, job->solid_surfaces);
    return job->scratch.failed
               ? RIGSIM_ERROR_MEMORY
               : rigsim_geometry_create_mesh(&data, &job->scratch.allocator, &job->geometries[index]);
}

static rigsim_status add_solid(laying *job, uint32_t index) {
    const rigsim_map_solid *solid = RS_MAP_ITEMS(job->terrain, RIGSIM_MAP_SOLIDS, rigsim_map_solid) + index;
    uint32_t part = solid->flags & RIGSIM_MAP_ROAD   ? RIGSIM_TERRAIN_ROADS
                    : solid->flags & RIGSIM_MAP_TREE ? RIGSIM_TERRAIN_TREES
                                                     : RIGSIM_TERRAIN_OBJECTS;
    if (solid->flags & RIGSIM_MAP_GHOST || !(job->options.parts & part))
        return RIGSIM_OK;
    bool is_box = solid->mesh == RIGSIM_NONE;
    rigsim_status status =
        is_box || job->geometries[solid->mesh] ? RIGSIM_OK : make_geometry(job, solid->mesh);
    rigsim_collider_options options = collider_of(job, is_box ? RIGSIM_SHAPE_BOX : RIGSIM_SHAPE_GEOMETRY);
    memcpy(options.position, solid->position, sizeof options.position);
    memcpy(options.rotation, solid->rotation, sizeof options.rotation);
    memcpy(options.half_extents, solid->half_extents, sizeof options.half_extents);
    options.geometry = is_box ? NULL : job->geometries[solid->mesh];
    options.user = job->options.first_user ? job->options.first_user + index : 0;
    return status == RIGSIM_OK ? add(job, &options, job->solid_surfaces[solid->surface]) : status;
}

// ---- the whole

static rigsim_status lay(laying *job) {
    const rs_array *lists = job->terrain->lists;
    job->plan = RS_TAKE(&job->scratch, rs_surface_plan, 1);
    job->geometries = RS_TAKE(&job->scratch, rigsim_geometry *, lists[RIGSIM_MAP_MESHES].count);
    job->added =
        RS_TAKE(&job->scratch, added_collider, RIGSIM_TERRAIN_COLLIDERS + lists[RIGSIM_MAP_SOLIDS].count);
    if (job->scratch.failed)
        return RIGSIM_ERROR_MEMORY;
    if (!rs_plan_surfaces(job->plan, job->world, job->terrain))
        return RIGSIM_ERROR_LIMIT;
    if (job->options.surface >= job->plan->world_count)
        return RIGSIM_ERROR_ARGUMENT;
    rs_number_surfaces(job->plan, job->terrain, job->options.surface, job->land_surfaces);
    rs_number_surfaces(job->plan, job->terrain, RIGSIM_SURFACE_CONCRETE, job->solid_surfaces);
    rigsim_status status = job->options.parts & RIGSIM_TERRAIN_GROUND ? add_ground(job) : RIGSIM_OK;
    for (uint32_t i = 0; i < lists[RIGSIM_MAP_SOLIDS].count && status == RIGSIM_OK; i++)
        status = add_solid(job, i);
    for (uint32_t i = 0; i < lists[RIGSIM_MAP_MESHES].count; i++)
        rigsim_geometry_release(job->geometries[i]);
    job->plan->is_removable = job->count > 0;
    return status == RIGSIM_OK
               ? rs_set_surfaces(job->world, job->plan, job->options.parts & RIGSIM_TERRAIN_SURFACES)
               : status;
}

// `colliders` is NULL, or else gets the first and the aprons. Those and the default plane are then the host's
// to remove.
static void settle(const laying *job, rigsim_collider *colliders) {
    rs_scene *scene = rs_scene_of(job->world);
    for (uint32_t i = 0; i < job->count; i++) {
        const added_collider *added = &job->added[i];
        rs_collider *collider = rs_find_collider(scene->colliders, added->handle);
        collider->options.surface = added->surface;
        collider->owns_others = i == 0;
        if (colliders && (i == 0 || added->is_apron))
            colliders[i] = added->handle;
        else if (i > 0)
            collider->owner = job->added[0].handle;
    }
    if (!colliders && job->options.parts & RIGSIM_TERRAIN_GROUND)
        rigsim_collider_remove(job->world, scene->colliders->default_ground); // if it is still there
}

static void set_surroundings(const laying *job) {
    const rigsim_terrain_info *info = &job->terrain->info;
    rs_scene *scene = rs_scene_of(job->world);
    if (job->options.parts & RIGSIM_TERRAIN_GRAVITY) {
        scene->gravity = (rs_vec){0, (float)info->gravity, 0};
        for (uint32_t slot = 0; slot < scene->slot_count; slot++)
            if (scene->actors[slot])
                rs_actor_wake(scene->actors[slot]);
    }
    if (job->options.parts & RIGSIM_TERRAIN_WATER && info->has_water)
        rigsim_world_set_still_water(job->world, info->water_level);
    else if (job->options.parts & RIGSIM_TERRAIN_WATER)
        rigsim_world_remove_water(job->world);
}

static rigsim_status put_in_world(rigsim_world *world, const rigsim_terrain *terrain,
                                  rigsim_terrain_options options, rigsim_collider *land,
                                  rigsim_collider *colliders) {
    laying job = {world, terrain, options, .scratch.allocator = terrain->pool.allocator};
    rs_float_mode host_mode = rs_float_mode_enter();
    rigsim_status status = lay(&job);
    if (status == RIGSIM_OK) {
        settle(&job, colliders);
        set_surroundings(&job);
    }
    if (status == RIGSIM_OK && land)
        *land = job.count ? job.added[0].handle : 0;
    while (status != RIGSIM_OK && job.count)
        rigsim_collider_remove(world, job.added[--job.count].handle);
    rs_pool_release(&job.scratch);
    rs_float_mode_leave(host_mode);
    return status;
}

void rigsim_terrain_options_init(rigsim_terrain_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_world_use_terrain(rigsim_world *world, const rigsim_terrain *terrain,
                                       const rigsim_terrain_options *options, rigsim_collider *land) {
    rigsim_terrain_options chosen = DEFAULTS;
    if (!world || !terrain || !rs_options_read(&chosen, sizeof chosen, options) ||
        chosen.parts > RIGSIM_TERRAIN_ALL)
        return RIGSIM_ERROR_ARGUMENT;
    return put_in_world(world, terrain, chosen, land, NULL);
}

rigsim_status rigsim_world_add_terrain(rigsim_world *world, const rigsim_terrain *terrain, uint32_t surface,
                                       rigsim_collider colliders[RIGSIM_TERRAIN_COLLIDERS]) {
    if (!world || !terrain)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_terrain_options options = DEFAULTS;
    options.parts &= ~(uint32_t)(RIGSIM_TERRAIN_SURFACES | RIGSIM_TERRAIN_GRAVITY | RIGSIM_TERRAIN_WATER);
    options.surface = surface;
    rigsim_collider added[RIGSIM_TERRAIN_COLLIDERS] = {0};
    rigsim_status status = put_in_world(world, terrain, options, NULL, added);
    if (status == RIGSIM_OK && colliders)
        memcpy(colliders, added, sizeof added);
    return status;
}
