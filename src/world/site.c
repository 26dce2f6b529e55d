// Puts a scenery into a world, through the public API as a host could.
#include "world/site.h"
#include "base/float_mode.h"

#include <rigsim/aero.h>

#define FARTHEST 1e6     // m: the most that a height or a radius counts for
#define FASTEST_AIR 1000 // m/s

static const rigsim_site_options DEFAULTS = {
    .size = sizeof DEFAULTS, .paving = RIGSIM_SURFACE_ASPHALT, .cloud_base = 1500};

void rigsim_site_options_init(rigsim_site_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static size_t site_bytes(uint32_t count) {
    return sizeof(rigsim_site) + count * sizeof(rs_placed);
}

// All shapes are made before any is added, so that no object is laid on top of another.
static rigsim_status place_objects(const rigsim_world *world, const rigsim_scenery_object *objects,
                                   const rigsim_site_options *options, rigsim_site *site) {
    rs_site_builder builder = {.world = world, .options = options, .allocator = site->allocator};
    rigsim_status status = RIGSIM_OK;
    for (uint32_t i = 0; i < site->count && !status; i++) {
        rs_placed *placed = &site->objects[i];
        *placed = (rs_placed){
            .type = objects[i].type, .position = rs_point_of(objects[i].position), .angle = objects[i].angle};
        placed->height = rs_clamp_double(placed->position.y, -FARTHEST, FARTHEST);
        placed->position.y = placed->height + rs_ground_level(world, placed->position.x, placed->position.z);
        status = rs_shape_object(&builder, &objects[i], placed);
    }
    rs_array_release(&builder.vertices, &site->allocator);
    rs_array_release(&builder.indices, &site->allocator);
    return status;
}

static rigsim_status add_colliders(rigsim_world *world, const rigsim_site_options *options,
                                   rigsim_site *site) {
    rigsim_status status = RIGSIM_OK;
    for (uint32_t i = 0; i < site->count && !status; i++) {
        rs_placed *placed = &site->objects[i];
        if (!placed->geometry)
            continue;
        rigsim_collider_options collider;
        rigsim_collider_options_init(&collider, sizeof collider);
        collider.shape = RIGSIM_SHAPE_GEOMETRY;
        collider.geometry = placed->geometry;
        collider.flags = RIGSIM_COLLIDER_UNMEASURED;
        collider.surface = rs_object_is_paved(placed->type) ? options->paving : RIGSIM_SURFACE_CONCRETE;
        collider.layers = options->layers;
        collider.user = i;
        rs_object_pose(world, placed, collider.position, collider.rotation);
        status = rigsim_collider_add(world, &collider, &placed->collider);
    }
    return status;
}

static rigsim_status add_thermals(rigsim_world *world, const rigsim_scenery_object *objects,
                                  double cloud_base, const rigsim_site *site) {
    uint32_t count, thermals = 0;
    for (uint32_t i = 0; i < site->count; i++)
        thermals += objects[i].type == RIGSIM_OBJECT_THERMAL;
    if (!thermals)
        return RIGSIM_OK;
    rigsim_world_list_updraughts(world, NULL, 0, 0, &count);
    size_t bytes = (count + thermals) * sizeof(rigsim_updraught);
    rigsim_updraught *all = rs_allocate(&site->allocator, bytes);
    if (!all)
        return RIGSIM_ERROR_MEMORY;
    rigsim_world_list_updraughts(world, all, sizeof *all, count, &count);
    for (uint32_t i = 0; i < site->count; i++) {
        rs_point foot = site->objects[i].position;
        if (objects[i].type == RIGSIM_OBJECT_THERMAL)
            all[count++] = (rigsim_updraught){foot.x,
                                              foot.z,
                                              foot.y + cloud_base,
                                              rs_clamp_double(objects[i].inner_radius, 0, FARTHEST),
                                              rs_clamp_double(objects[i].outer_radius, 0, FARTHEST),
                                              rs_clamp_double(objects[i].speed, -FASTEST_AIR, FASTEST_AIR)};
    }
    rigsim_status status = rigsim_world_set_updraughts(world, all, sizeof *all, count);
    rs_release(&site->allocator, all, bytes);
    return status;
}

static rigsim_status build(rigsim_world *world, const rigsim_scenery_object *objects,
                           const rigsim_site_options *options, rigsim_site *site) {
    rigsim_status status = place_objects(world, objects, options, site);
    if (!status)
        status = add_colliders(world, options, site);
    if (!status)
        status = add_thermals(world, objects, options->cloud_base, site);
    for (uint32_t i = site->count; i--;) {
        rs_placed *placed = &site->objects[i];
        if (status && placed->collider)
            rigsim_collider_remove(world, placed->collider);
        rigsim_geometry_release(placed->geometry);
        placed->geometry = NULL;
    }
    return status;
}

rigsim_status rigsim_world_add_scenery(rigsim_world *world, const rigsim_scenery *scenery,
                                       const rigsim_site_options *options, rigsim_site **site) {
    rigsim_site_options given = DEFAULTS;
    if (!world || !scenery || !site || !rs_options_read(&given, sizeof given, options))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_site *made = rs_allocate(&scenery->pool.allocator, site_bytes(scenery->objects.count));
    if (!made)
        return RIGSIM_ERROR_MEMORY;
    made->allocator = scenery->pool.allocator;
    made->count = scenery->objects.count;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = build(world, scenery->objects.items, &given, made);
    rs_float_mode_leave(host);
    if (status)
        rigsim_site_destroy(made);
    else
        *site = made;
    return status;
}

void rigsim_site_destroy(rigsim_site *site) {
    if (!site)
        return;
    rigsim_allocator allocator = site->allocator;
    rs_release(&allocator, site, site_bytes(site->count));
}
