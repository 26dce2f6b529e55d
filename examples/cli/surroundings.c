// The ground, water, wind and scenery of a run.
#include "inputs.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

#define SKY_HEIGHT 2e4 // m: above any terrain

bool ground_height(const stage *set, double x, double z, double *height) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_ACTORS;
    ray.ignored_layers = SCENERY_LAYER;
    ray.origin[0] = x;
    ray.origin[1] = SKY_HEIGHT;
    ray.origin[2] = z;
    ray.length = 2 * SKY_HEIGHT;
    rigsim_ray_hit hit;
    if (rigsim_world_cast_ray(set->world, &ray, &hit, sizeof hit) != RIGSIM_OK)
        return false;
    *height = hit.position[1];
    return true;
}

double depth_in_paving(const stage *set, const double point[3]) {
    const double reach = 0.25; // m
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_ACTORS;
    memcpy(ray.origin, point, sizeof ray.origin);
    ray.origin[1] += reach;
    ray.length = reach;
    rigsim_ray_hit hit;
    return rigsim_world_cast_ray(set->world, &ray, &hit, sizeof hit) == RIGSIM_OK ? reach - hit.distance : 0;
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

static bool load_terrain(const char *path, rigsim_terrain **terrain) {
    loader from = {0};
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    path = begin_load(&from, path, RIGSIM_CONTENT_TERRAIN, &options);
    return succeeded(path ? rigsim_terrain_load(path, &options, terrain, &from.report) : RIGSIM_ERROR_INPUT,
                     &from);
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

static int lay_terrain(const request *asked, const rigsim_terrain *terrain, rigsim_world_options *options,
                       stage *set) {
    rigsim_terrain_info info;
    require(rigsim_terrain_get_info(terrain, &info, sizeof info), "read the terrain");
    set->has_terrain = true;
    set->start_heading = info.start_heading;
    memcpy(set->start, info.start, sizeof set->start);
    if (!set->water.given)
        set->water = (optional){info.has_water, {info.water_level}};
    options->flags |= RIGSIM_WORLD_NO_GROUND;
    if (!asked->gravity.given)
        options->gravity[1] = info.gravity;
    require(rigsim_world_create(options, &set->world), "create the world");
    for (uint32_t i = 0; i < info.surface_file_count; i++) {
        if (!load_surfaces(set->world, info.surface_files[i]))
            return EXIT_UNUSABLE;
    }
    uint32_t surface = RIGSIM_SURFACE_GRAVEL;
    int status = choose_surface(asked, set->world, &surface);
    require(rigsim_world_add_terrain(set->world, terrain, surface, NULL), "add the terrain");
    return status;
}

static int build_on_terrain(const request *asked, rigsim_world_options *options, stage *set) {
    if (asked->ground.given) {
        complain("there is no plane for --ground to move on the terrain", asked->terrain, "");
        return EXIT_USAGE;
    }
    rigsim_terrain *terrain = NULL;
    int status =
        load_terrain(asked->terrain, &terrain) ? lay_terrain(asked, terrain, options, set) : EXIT_UNUSABLE;
    rigsim_terrain_destroy(terrain);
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
