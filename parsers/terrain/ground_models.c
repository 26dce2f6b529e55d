// Ground-model .cfg files: a section for each surface, which may be based on another.
#include "terrain/settings.h"

#include "text/names.h"
#include "text/scan.h"

#include <rigsim/terrain.h>

#define FORMAT_VERSION 3
#define MAX_VALUE 1e9

static const struct {
    const char *key;
    size_t offset;
} NUMBER_KEYS[] = {
    {"adhesion velocity", offsetof(rigsim_surface, adhesion_speed)},
    {"static friction coefficient", offsetof(rigsim_surface, static_friction)},
    {"sliding friction coefficient", offsetof(rigsim_surface, sliding_friction)},
    {"hydrodynamic friction", offsetof(rigsim_surface, viscous_friction)},
    {"stribeck velocity", offsetof(rigsim_surface, stribeck_speed)},
    {"alpha", offsetof(rigsim_surface, stribeck_exponent)},
    {"strength", offsetof(rigsim_surface, strength)},
    {"solid ground level", offsetof(rigsim_surface, mud_depth)},
    {"fluid density", offsetof(rigsim_surface, mud_density)},
    {"flow consistency index", offsetof(rigsim_surface, mud_consistency)},
    {"flow behavior index", offsetof(rigsim_surface, mud_flow_index)},
    {"drag anisotropy", offsetof(rigsim_surface, mud_anisotropy)},
};

static const char *const EFFECT_NAMES[] = {
    [RIGSIM_EFFECT_NONE] = "",         [RIGSIM_EFFECT_HARD] = "HARD",         [RIGSIM_EFFECT_DUSTY] = "DUSTY",
    [RIGSIM_EFFECT_CLUMPY] = "CLUMPY", [RIGSIM_EFFECT_PARTICLE] = "PARTICLE",
};

// One of the world's surfaces, or one that the file adds. Its index is the number that it will have.
typedef struct model {
    const char *name;
    rigsim_surface surface;
    const rs_setting *base;
    bool is_pending; // the file names it, and its values are not worked out yet
    bool is_changed;
} model;

typedef struct catalogue {
    rs_loader *loader;
    rs_settings settings;
    uint32_t *owners; // for each setting, its model or RIGSIM_NONE
    model *models;
    uint32_t count, world_count; // the world's own come first
    rs_names names;
} catalogue;

static model *add_model(catalogue *all, rs_slice name) {
    model *added = &all->models[all->count];
    added->name = rs_pool_string(&all->loader->pool, name.text, name.length);
    if (!added->name || rs_names_add(&all->names, rs_slice_of(added->name), all->count) == RIGSIM_NONE)
        return NULL;
    rigsim_surface_init(&added->surface, sizeof added->surface);
    all->count++;
    return added;
}

static rigsim_status list_world(catalogue *all, const rigsim_world *world) {
    rigsim_surface surface;
    const char *name;
    while (rigsim_surface_get(world, all->count, &surface, sizeof surface, &name) == RIGSIM_OK) {
        model *added = add_model(all, rs_slice_of(name));
        if (!added)
            return RIGSIM_ERROR_MEMORY;
        added->surface = surface;
    }
    all->world_count = all->count;
    return RIGSIM_OK;
}

static rigsim_status check_version(rs_log *log, const rs_setting *setting) {
    double version = FORMAT_VERSION;
    if (rs_slice_is(setting->key, "version"))
        rs_setting_numbers(log, setting, 0, MAX_VALUE, &version, 1);
    if (version == FORMAT_VERSION)
        return RIGSIM_OK;
    rs_log_error(log, setting->place, "ground-model-version", "only version %d of ground models is read",
                 FORMAT_VERSION);
    return RIGSIM_ERROR_INPUT;
}

// Finds or adds the model that a setting belongs to.
static rigsim_status assign(catalogue *all, const rs_setting *setting, uint32_t *owner) {
    rs_slice name = setting->section;
    *owner = RIGSIM_NONE;
    if (!name.length || rs_is_among(name, "general config"))
        return check_version(&all->loader->log, setting);
    *owner = rs_names_find(&all->names, name);
    if (*owner == RIGSIM_NONE) {
        if (all->count == RIGSIM_MAX_SURFACES || name.length > RIGSIM_MAX_SURFACE_NAME) {
            rs_log_error(&all->loader->log, setting->place, "too-many-surfaces",
                         "a world holds %d surfaces at most, with names of up to %d bytes",
                         RIGSIM_MAX_SURFACES, RIGSIM_MAX_SURFACE_NAME);
            return RIGSIM_ERROR_LIMIT;
        }
        *owner = all->count;
        if (!add_model(all, name))
            return RIGSIM_ERROR_MEMORY;
    }
    model *one = &all->models[*owner];
    one->is_pending = one->is_changed = true;
    if (rs_slice_is(setting->key, "base"))
        one->base = setting;
    return RIGSIM_OK;
}

static void apply(rs_log *log, const rs_setting *setting, rigsim_surface *surface) {
    for (uint32_t i = 0; i < RS_COUNT_OF(NUMBER_KEYS); i++) {
        double value;
        if (rs_slice_is(setting->key, NUMBER_KEYS[i].key) &&
            rs_setting_numbers(log, setting, 0, MAX_VALUE, &value, 1))
            *(float *)((char *)surface + NUMBER_KEYS[i].offset) = (float)value;
    }
    if (!rs_slice_is(setting->key, "fx_type"))
        return;
    surface->effect = RIGSIM_EFFECT_NONE;
    for (uint32_t effect = 0; effect < RS_COUNT_OF(EFFECT_NAMES); effect++) {
        if (rs_slice_is(setting->value, EFFECT_NAMES[effect]))
            surface->effect = effect;
    }
}

// Lays a model's own settings over its base's. False if that base must be worked out first.
static bool resolve(catalogue *all, uint32_t index) {
    model *one = &all->models[index];
    uint32_t base = one->base ? rs_names_find(&all->names, one->base->value) : RIGSIM_NONE;
    if (base != RIGSIM_NONE && all->models[base].is_pending)
        return false;
    if (base != RIGSIM_NONE)
        one->surface = all->models[base].surface;
    else if (one->base)
        rs_log_warning(&all->loader->log, one->base->place, "unknown-parent",
                       "there is no ground model '%.*s' to start from", RS_QUOTE(one->base->value));
    for (uint32_t i = 0; i < all->settings.count; i++) {
        if (all->owners[i] == index)
            apply(&all->loader->log, &all->settings.items[i], &one->surface);
    }
    one->is_pending = false;
    return true;
}

static rigsim_status resolve_all(catalogue *all) {
    for (bool progress = true; progress;) {
        progress = false;
        for (uint32_t i = 0; i < all->count; i++)
            progress |= all->models[i].is_pending && resolve(all, i);
    }
    for (const model *one = all->models; one < all->models + all->count; one++) {
        if (one->is_pending && one->base)
            rs_log_error(&all->loader->log, one->base->place, "reference-cycle",
                         "the bases of '%s' go round in a circle; remove one of them", one->name);
    }
    return rs_log_status(&all->loader->log);
}

static rigsim_status read_models(catalogue *all, const rigsim_world *world, const char *path) {
    rigsim_status status = rs_read_settings(all->loader, path, &all->settings);
    if (status != RIGSIM_OK)
        return status;
    all->owners = RS_TAKE(&all->loader->pool, uint32_t, all->settings.count);
    all->models = RS_TAKE(&all->loader->pool, model, RIGSIM_MAX_SURFACES);
    status = all->loader->pool.failed ? RIGSIM_ERROR_MEMORY : list_world(all, world);
    for (uint32_t i = 0; i < all->settings.count && status == RIGSIM_OK; i++)
        status = assign(all, &all->settings.items[i], &all->owners[i]);
    return status == RIGSIM_OK ? resolve_all(all) : status;
}

static rigsim_status set_models(rigsim_world *world, const model *models, uint32_t count) {
    rigsim_status status = RIGSIM_OK;
    for (uint32_t i = 0; i < count && status == RIGSIM_OK; i++) {
        if (models[i].is_changed)
            status = rigsim_surface_set(world, models[i].name, &models[i].surface, NULL);
    }
    return status;
}

rigsim_status rigsim_world_load_surfaces(rigsim_world *world, const char *path,
                                         const rigsim_load_options *options, rigsim_report **report) {
    rs_loader loader;
    if (!world || !path || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    catalogue all = {.loader = &loader, .names = {.pool = &loader.pool}};
    // The world is touched only once the whole file is known to be good.
    rigsim_status status = read_models(&all, world, path);
    // Only a world's first new surface needs memory, so the new ones go before any that it has is changed.
    if (status == RIGSIM_OK)
        status = set_models(world, all.models + all.world_count, all.count - all.world_count);
    if (status == RIGSIM_OK)
        status = set_models(world, all.models, all.world_count);
    return rs_loader_end(&loader, status);
}
