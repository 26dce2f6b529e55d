// The ground, water, wind and scenery of a run.
#include "inputs.h"
#include "maps.h"
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SKY_HEIGHT 2e4 // m: above any terrain

bool ground_height(const stage *set, double x, double z, double *height) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_ACTORS;
    ray.ignored_layers = SCENERY_LAYER;
    memcpy(ray.origin, (double[]){x, SKY_HEIGHT, z}, sizeof ray.origin);
    ray.length = 2 * SKY_HEIGHT;
    rigsim_ray_hit hit;
    if (rigsim_world_cast_ray(set->world, &ray, &hit, sizeof hit) != RIGSIM_OK)
        return false;
    *height = hit.position[1];
    return true;
}

// Prints the diagnostics of a load, and closes its loader.
static bool succeeded(rigsim_status status, loader *from) {
    require_memory(status, "load the surroundings");
    put_diagnostics(stderr, from, RIGSIM_SEVERITY_NOTE);
    bool usable = status == RIGSIM_OK && !from->fault.code;
    close_loader(from);
    return usable;
}

static bool load_surfaces(rigsim_world *world, const char *path) {
    loader from = {0};
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    path = begin_load(&from, path, RIGSIM_CONTENT_SURFACES, &options);
    return succeeded(
        path ? rigsim_world_load_surfaces(world, path, &options, &from.report) : RIGSIM_ERROR_INPUT, &from);
}

static int choose_surface(const request *asked, rigsim_world *world, uint32_t *surface) {
    if (asked->ground_models && !load_surfaces(world, asked->ground_models))
        return EXIT_UNUSABLE;
    if (!asked->surface || rigsim_surface_find(world, asked->surface, surface) == RIGSIM_OK)
        return EXIT_SUCCESS;
    complain("there is no surface", asked->surface, "; these are known:");
    const char *name;
    for (uint32_t i = 0; rigsim_surface_get(world, i, NULL, 0, &name) == RIGSIM_OK; i++) {
        fputs("  ", stderr);
        put_plain(stderr, name);
    }
    fputc('\n', stderr);
    return EXIT_USAGE;
}

static int build_on_plane(const request *asked, const rigsim_world_options *options, stage *set) {
    require(rigsim_world_create(options, &set->world), "create the world");
    rigsim_collider plane;
    rigsim_collider_options ground;
    uint32_t count;
    require(rigsim_world_list_colliders(set->world, &plane, 1, &count), "find the ground");
    require(rigsim_collider_get(set->world, plane, &ground, sizeof ground), "read the ground");
    ground.position[1] = set->ground = asked->ground.value[0];
    int status = choose_surface(asked, set->world, &ground.surface);
    require(rigsim_collider_set(set->world, plane, &ground), "move the ground");
    return status;
}

static bool lay_parts(const request *asked, const stage *set, uint32_t parts, uint32_t surface,
                      uint32_t layers) {
    rigsim_terrain_options options;
    rigsim_terrain_options_init(&options, sizeof options);
    options.parts = parts;
    options.surface = surface;
    options.layers = layers;
    rigsim_status status = rigsim_world_use_terrain(set->world, set->terrain, &options, NULL);
    require_memory(status, "add the terrain");
    return status == RIGSIM_OK || complain("a world cannot hold all the surfaces of", asked->terrain, "");
}

// The map's own ground models come first, so that --ground-models can change them.
static int build_on_terrain(const request *asked, rigsim_world_options *options, stage *set) {
    if (asked->ground.given) {
        complain("there is no plane for --ground to move on the terrain", asked->terrain, "");
        return EXIT_USAGE;
    }
    set->terrain = open_map(asked->files, asked->terrain);
    if (!set->terrain)
        return EXIT_UNUSABLE;
    rigsim_terrain_info info = map_info(set->terrain);
    set->has_objects = !asked->no_objects;
    set->start_heading = info.start_heading;
    memcpy(set->start, info.start, sizeof set->start);
    if (!set->water.given)
        set->water = (optional){info.has_water, {info.water_level}};
    options->flags |= RIGSIM_WORLD_NO_GROUND;
    require(rigsim_world_create(options, &set->world), "create the world");

    uint32_t surface = RIGSIM_SURFACE_GRAVEL;
    if (!lay_parts(asked, set, RIGSIM_TERRAIN_SURFACES | (asked->gravity.given ? 0 : RIGSIM_TERRAIN_GRAVITY),
                   surface, 0))
        return EXIT_UNUSABLE;
    int status = choose_surface(asked, set->world, &surface);
    uint32_t ground = RIGSIM_TERRAIN_GROUND | (asked->surface ? 0 : RIGSIM_TERRAIN_LAND_USE);
    uint32_t objects =
        set->has_objects ? RIGSIM_TERRAIN_OBJECTS | RIGSIM_TERRAIN_ROADS | RIGSIM_TERRAIN_TREES : 0;
    if (status == EXIT_SUCCESS && !(lay_parts(asked, set, ground, surface, 0) &&
                                    lay_parts(asked, set, objects, surface, 1 | SCENERY_LAYER)))
        return EXIT_UNUSABLE;
    return status;
}

static int add_scenery(const request *asked, stage *set) {
    set->scenery = open_scenery(asked, asked->files, asked->scenery);
    if (!set->scenery)
        return EXIT_UNUSABLE;
    rigsim_site_options options;
    rigsim_site_options_init(&options, sizeof options);
    options.layers = 1 | SCENERY_LAYER;
    if (rigsim_world_add_scenery(set->world, set->scenery, &options, &set->site) == RIGSIM_OK)
        return EXIT_SUCCESS;
    complain("a world cannot hold all the paving and thermals of", asked->scenery, "");
    return EXIT_UNUSABLE;
}

int build_surroundings(const request *asked, rigsim_world_options *options, stage *set) {
    set->water = asked->water;
    int status = asked->terrain ? build_on_terrain(asked, options, set) : build_on_plane(asked, options, set);
    if (status == EXIT_SUCCESS && set->water.given)
        require(rigsim_world_set_still_water(set->world, set->water.value[0]), "add the water");
    if (status == EXIT_SUCCESS && asked->wind.given)
        require(rigsim_world_set_wind(set->world, asked->wind.value), "set the wind");
    return status == EXIT_SUCCESS && asked->scenery ? add_scenery(asked, set) : status;
}
