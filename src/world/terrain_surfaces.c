// Lays a terrain's ground models over a world's surfaces.
#include "world/terrain.h"

#include "base/assert.h"
#include "collision/surfaces.h"

#include <string.h>

// `count` if there is none.
static uint32_t find(const rs_surface_plan *plan, const char *name) {
    uint32_t number = 0;
    while (number < plan->count && strcmp(plan->surfaces[number].name, name) != 0)
        number++;
    return number;
}

static struct rs_planned_surface *append(rs_surface_plan *plan, const char *name) {
    RS_ASSERT(plan->count < RIGSIM_MAX_SURFACES && strlen(name) <= RIGSIM_MAX_SURFACE_NAME);
    struct rs_planned_surface *added = &plan->surfaces[plan->count++];
    memcpy(added->name, name, strlen(name) + 1);
    rigsim_surface_init(&added->values, sizeof added->values);
    return added;
}

static bool plan_model(rs_surface_plan *plan, const rs_ground_model *model) {
    uint32_t number = find(plan, model->name);
    if (number == RIGSIM_MAX_SURFACES)
        return false;
    struct rs_planned_surface *surface =
        number < plan->count ? &plan->surfaces[number] : append(plan, model->name);
    uint32_t base = model->base ? find(plan, model->base) : number;
    if (base < plan->count)
        surface->values = plan->surfaces[base].values;
    for (size_t at = 0; at < sizeof surface->values; at += sizeof(uint32_t))
        if (model->given >> at / sizeof(uint32_t) & 1)
            memcpy((char *)&surface->values + at, (const char *)&model->values + at, sizeof(uint32_t));
    surface->is_changed = true;
    return true;
}

bool rs_plan_surfaces(rs_surface_plan *plan, const rigsim_world *world, const rigsim_terrain *terrain) {
    rigsim_surface values;
    const char *name;
    while (rigsim_surface_get(world, plan->count, &values, sizeof values, &name) == RIGSIM_OK)
        append(plan, name)->values = values;
    plan->world_count = plan->count;
    const rs_ground_model *models = terrain->ground_models.items;
    for (uint32_t i = 0; i < terrain->ground_models.count; i++)
        if (!plan_model(plan, &models[i]))
            return false;
    return true;
}

void rs_number_surfaces(const rs_surface_plan *plan, const rigsim_terrain *terrain, uint32_t unknown,
                        uint8_t numbers[RIGSIM_MAX_SURFACES]) {
    RS_ASSERT(terrain->lists[RIGSIM_MAP_SURFACES].count <= RIGSIM_MAX_SURFACES);
    for (uint32_t i = 0; i < terrain->lists[RIGSIM_MAP_SURFACES].count; i++) {
        uint32_t number = find(plan, RS_MAP_ITEMS(terrain, RIGSIM_MAP_SURFACES, rigsim_map_surface)[i].name);
        numbers[i] = (uint8_t)(number < plan->count ? number : unknown);
    }
}

static rigsim_status set_some(rigsim_world *world, const rs_surface_plan *plan, uint32_t first,
                              uint32_t end) {
    rigsim_status status = RIGSIM_OK;
    for (uint32_t i = first; i < end && status == RIGSIM_OK; i++)
        if (plan->surfaces[i].is_changed)
            status = plan->is_removable
                         ? rs_set_map_surface(world, plan->surfaces[i].name, &plan->surfaces[i].values)
                         : rigsim_surface_set(world, plan->surfaces[i].name, &plan->surfaces[i].values, NULL);
    return status;
}

// Only a world's first new surface needs memory, so the new ones go before any that it has is changed.
rigsim_status rs_set_surfaces(rigsim_world *world, const rs_surface_plan *plan, bool changes_old) {
    rigsim_status status = set_some(world, plan, plan->world_count, plan->count);
    return status == RIGSIM_OK && changes_old ? set_some(world, plan, 0, plan->world_count) : status;
}
