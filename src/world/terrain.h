// How a terrain's surfaces enter a world. They are planned first and set last, so a failure leaves none.
#ifndef RS_WORLD_TERRAIN_H
#define RS_WORLD_TERRAIN_H

#include "desc/terrain.h"

typedef struct rs_surface_plan {
    struct rs_planned_surface {
        char name[RIGSIM_MAX_SURFACE_NAME + 1];
        rigsim_surface values;
        bool is_changed;
    } surfaces[RIGSIM_MAX_SURFACES]; // by the numbers that they will have
    uint32_t count, world_count;     // the world's own come first
    bool is_removable;               // they come with colliders, and go with them
} rs_surface_plan;

// False if the world has no room for them.
bool rs_plan_surfaces(rs_surface_plan *plan, const rigsim_world *world, const rigsim_terrain *terrain);

// For each of RIGSIM_MAP_SURFACES, its number in the world; `unknown` for a name that nothing defines.
void rs_number_surfaces(const rs_surface_plan *plan, const rigsim_terrain *terrain, uint32_t unknown,
                        uint8_t numbers[RIGSIM_MAX_SURFACES]);

// Adds the new ones, and changes the others if asked to. Fails with MEMORY, and has then changed nothing.
rigsim_status rs_set_surfaces(rigsim_world *world, const rs_surface_plan *plan, bool changes_old);

#endif
