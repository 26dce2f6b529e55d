// The ground, water and wind of a run.
#include "stage.h"

#include <stdlib.h>
#include <string.h>

bool ground_height(const stage *set, double x, double z, double *height) {
    (void)x, (void)z;
    *height = set->ground;
    return true;
}

static int choose_surface(const request *asked, rigsim_world *world, uint32_t *surface) {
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

int build_surroundings(const request *asked, rigsim_world_options *options, stage *set) {
    set->water = asked->water;
    int status = build_on_plane(asked, options, set);
    if (status == EXIT_SUCCESS && set->water.given)
        require(rigsim_world_set_still_water(set->world, set->water.value[0]), "add the water");
    if (status == EXIT_SUCCESS && asked->wind.given)
        require(rigsim_world_set_wind(set->world, asked->wind.value), "set the wind");
    return status;
}
