#include "collision/surfaces.h"

#include "base/float_mode.h"
#include "collision/state.h"

#include <string.h>

static const float LARGEST_VALUE = 1e9f;
static const float LEAST_SPEED = 1e-6f; // m/s: stands for 0 in a divisor

static const rigsim_surface DEFAULTS = {.size = sizeof DEFAULTS, .stribeck_exponent = 2, .strength = 1};

static const struct {
    const char *name;
    float adhesion_speed, static_friction, sliding_friction, viscous_friction, stribeck_speed;
    uint32_t effect;
} STOCK[] = {
    {"concrete", 3, 1.2f, 0.75f, 0.01f, 6, RIGSIM_EFFECT_HARD},
    {"asphalt", 3, 1.2f, 0.75f, 0.01f, 6, RIGSIM_EFFECT_HARD},
    {"gravel", 3, 0.85f, 0.6f, 0.006f, 3, RIGSIM_EFFECT_DUSTY},
    {"rock", 3, 0.95f, 0.7f, 0.007f, 8, RIGSIM_EFFECT_HARD},
    {"ice", 1, 0.3f, 0.2f, 0.0001f, 3, RIGSIM_EFFECT_NONE},
    {"snow", 2, 0.65f, 0.4f, 0.004f, 6, RIGSIM_EFFECT_CLUMPY},
    {"metal", 3, 0.7f, 0.4f, 0.001f, 3, RIGSIM_EFFECT_HARD},
    {"grass", 3, 0.8f, 0.55f, 0.005f, 7, RIGSIM_EFFECT_DUSTY},
    {"sand", 3, 0.7f, 0.55f, 0.0001f, 9, RIGSIM_EFFECT_DUSTY},
};

void rs_set_surface_lane(rs_surface_lanes *lanes, uint32_t lane, const rs_surface *surface) {
    const rigsim_surface *values = &surface->values;
    lanes->adhesion_speed.lane[lane] = values->adhesion_speed;
    lanes->per_adhesion_speed.lane[lane] = 1 / rs_max(values->adhesion_speed, LEAST_SPEED);
    lanes->per_stribeck_speed.lane[lane] = 1 / rs_max(values->stribeck_speed, LEAST_SPEED);
    lanes->stribeck_exponent.lane[lane] = values->stribeck_exponent;
    lanes->static_friction.lane[lane] = values->static_friction;
    lanes->sliding_friction.lane[lane] = values->sliding_friction;
    lanes->viscous_friction.lane[lane] = values->viscous_friction;
    lanes->strength.lane[lane] = values->strength;
    lanes->mud_depth.lane[lane] = values->mud_depth;
    lanes->mud_density.lane[lane] = values->mud_density;
    lanes->mud_consistency.lane[lane] = values->mud_consistency;
    lanes->mud_flow_index.lane[lane] = values->mud_flow_index;
    lanes->mud_anisotropy.lane[lane] = values->mud_anisotropy;
    lanes->has_mud |= values->mud_depth > 0;
    lanes->has_odd_exponent |= values->stribeck_exponent != 2;
}

static void define(rs_surface *surface, const char *name, const rigsim_surface *values) {
    rs_surface defined = {.values = *values};
    defined.values.size = sizeof defined.values;
    memcpy(defined.name, name, strlen(name) + 1);
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        rs_set_surface_lane(&defined.lanes, lane, &defined);
    *surface = defined;
}

bool rs_add_stock_surfaces(rs_array *surfaces, const rigsim_allocator *allocator) {
    rs_surface *added = rs_array_push(surfaces, allocator, sizeof *added, RS_COUNT_OF(STOCK));
    for (uint32_t i = 0; added && i < RS_COUNT_OF(STOCK); i++) {
        rigsim_surface values = DEFAULTS;
        values.effect = STOCK[i].effect;
        values.adhesion_speed = STOCK[i].adhesion_speed;
        values.static_friction = STOCK[i].static_friction;
        values.sliding_friction = STOCK[i].sliding_friction;
        values.viscous_friction = STOCK[i].viscous_friction;
        values.stribeck_speed = STOCK[i].stribeck_speed;
        define(&added[i], STOCK[i].name, &values);
    }
    return added != NULL;
}

uint32_t rs_find_surface(const rs_array *surfaces, const char *name) {
    const rs_surface *all = surfaces->items;
    for (uint32_t i = 0; i < surfaces->count; i++)
        if (strcmp(all[i].name, name) == 0)
            return i;
    return RIGSIM_NONE;
}

uint32_t rs_surface_or_concrete(const rs_array *surfaces, const char *name) {
    uint32_t found = rs_find_surface(surfaces, name);
    return found == RIGSIM_NONE ? RIGSIM_SURFACE_CONCRETE : found;
}

static bool is_valid(const rigsim_surface *surface) {
    const float numbers[] = {
        surface->adhesion_speed,   surface->static_friction, surface->sliding_friction,
        surface->viscous_friction, surface->stribeck_speed,  surface->stribeck_exponent,
        surface->strength,         surface->mud_depth,       surface->mud_density,
        surface->mud_consistency,  surface->mud_flow_index,  surface->mud_anisotropy,
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(numbers); i++)
        if (!(numbers[i] >= 0 && numbers[i] <= LARGEST_VALUE))
            return false;
    return surface->effect <= RIGSIM_EFFECT_PARTICLE;
}

void rigsim_surface_init(rigsim_surface *surface, uint32_t size) {
    rs_options_init(surface, size, &DEFAULTS, sizeof DEFAULTS);
}

// The first surface that a host adds makes room for all that it may, so no later one can fail. A file of them
// is then set whole or not at all.
static bool add_surface(rs_array *surfaces, const rigsim_allocator *allocator) {
    uint32_t count = surfaces->count;
    if (!rs_array_push(surfaces, allocator, sizeof(rs_surface), RIGSIM_MAX_SURFACES - count))
        return false;
    surfaces->count = count + 1;
    return true;
}

static rigsim_status set_surface(rs_scene *scene, const char *name, const rigsim_surface *values,
                                 uint32_t *number) {
    rs_array *surfaces = &scene->colliders->surfaces;
    if (!is_valid(values))
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t found = rs_find_surface(surfaces, name);
    if (strlen(name) > RIGSIM_MAX_SURFACE_NAME ||
        (found == RIGSIM_NONE && surfaces->count == RIGSIM_MAX_SURFACES))
        return RIGSIM_ERROR_LIMIT;
    if (found == RIGSIM_NONE) {
        if (!add_surface(surfaces, &scene->allocator))
            return RIGSIM_ERROR_MEMORY;
        found = surfaces->count - 1;
    } else {
        // What was at rest on it may now slide or sink.
        for (uint32_t slot = 0; slot < scene->slot_count; slot++)
            if (scene->actors[slot])
                rs_actor_wake(scene->actors[slot]);
    }
    define((rs_surface *)surfaces->items + found, name, values);
    if (number)
        *number = found;
    return RIGSIM_OK;
}

rigsim_status rigsim_surface_set(rigsim_world *world, const char *name, const rigsim_surface *surface,
                                 uint32_t *number) {
    rigsim_surface values = DEFAULTS;
    if (!world || !name || !*name || !rs_options_read(&values, sizeof values, surface))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = set_surface(rs_scene_of(world), name, &values, number);
    rs_float_mode_leave(host);
    return status;
}

rigsim_status rs_set_map_surface(rigsim_world *world, const char *name, const rigsim_surface *values) {
    rs_array *surfaces = &rs_scene_of(world)->colliders->surfaces;
    uint32_t number = rs_find_surface(surfaces, name);
    rs_surface before = {.is_added_by_map = true};
    if (number != RIGSIM_NONE)
        before = ((const rs_surface *)surfaces->items)[number];
    rigsim_status status = set_surface(rs_scene_of(world), name, values, &number);
    if (status != RIGSIM_OK)
        return status;
    rs_surface *surface = (rs_surface *)surfaces->items + number;
    surface->is_added_by_map = before.is_added_by_map;
    surface->is_changed_by_map = !before.is_added_by_map;
    surface->former = before.is_changed_by_map ? before.former : before.values;
    return RIGSIM_OK;
}

// Numbers never change, so only those after the last that is needed can go.
void rs_withdraw_map_surfaces(rigsim_world *world) {
    rs_colliders *colliders = rs_scene_of(world)->colliders;
    uint32_t needed = 0;
    for (uint32_t i = 0; i < colliders->surfaces.count; i++) {
        rs_surface surface = *rs_surface_at(colliders, i);
        if (surface.is_changed_by_map)
            set_surface(rs_scene_of(world), surface.name, &surface.former, NULL);
        needed = surface.is_added_by_map ? needed : i + 1;
    }
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        const rs_collider *collider = rs_collider_at(colliders, slot);
        if (collider->handle && collider->options.surface >= needed)
            needed = collider->options.surface + 1;
    }
    colliders->surfaces.count = needed;

    // The next map may add as many others, so skins must look theirs up again.
    const rs_scene *scene = rs_scene_of(world);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot])
            scene->actors[slot]->collision->surface_count = 0;
}

rigsim_status rigsim_surface_find(const rigsim_world *world, const char *name, uint32_t *number) {
    if (!world || !name || !number)
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t found = rs_find_surface(&rs_scene_of(world)->colliders->surfaces, name);
    if (found == RIGSIM_NONE)
        return RIGSIM_ERROR_NOT_FOUND;
    *number = found;
    return RIGSIM_OK;
}

rigsim_status rigsim_surface_get(const rigsim_world *world, uint32_t number, rigsim_surface *surface,
                                 uint32_t size, const char **name) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    const rs_colliders *colliders = rs_scene_of(world)->colliders;
    if (number >= colliders->surfaces.count)
        return RIGSIM_ERROR_NOT_FOUND;
    const rs_surface *found = rs_surface_at(colliders, number);
    rs_options_init(surface, size, &found->values, sizeof found->values);
    if (name)
        *name = found->name;
    return RIGSIM_OK;
}
