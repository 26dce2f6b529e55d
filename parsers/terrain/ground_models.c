// Ground-model .cfg files: a section for each surface, which may be based on another. And the names by which
// a map knows its surfaces.
#include "terrain/reader.h"

#include <string.h>

#define FORMAT_VERSION 3
#define MAX_VALUE 1e9
#define MAX_SURFACE_FILES 64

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

// All the sections of one name in a file.
typedef struct section {
    rs_slice name;
    rs_place place;
    const rs_setting *base;
    rs_ground_model model;
    uint32_t surface, base_surface; // among RIGSIM_MAP_SURFACES
} section;

typedef struct model_file {
    rs_map_reader *reader;
    section *sections; // with room for RIGSIM_MAX_SURFACES
    uint32_t count;
    rs_names names;
    bool is_pending[RIGSIM_MAX_SURFACES + 1]; // by surface: the file has it, and its model is not yet listed
} model_file;

// ---- names

static rs_surface_name *name_at(const rs_map_reader *reader, uint32_t surface) {
    return (rs_surface_name *)reader->surface_names.items + surface;
}

static const char *spelling_of(const rs_map_reader *reader, uint32_t surface) {
    return RS_MAP_ITEMS(reader->terrain, RIGSIM_MAP_SURFACES, rigsim_map_surface)[surface].name;
}

static uint32_t find_surface(const rs_map_reader *reader, rs_slice name) {
    uint32_t surface = rs_names_find(&reader->surfaces, name);
    return surface == RIGSIM_NONE ? rs_names_find(&reader->surfaces_any_case, name) : surface;
}

static uint32_t add_surface(rs_map_reader *reader, rs_place place, rs_slice name) {
    rs_surface_name *named = RS_MAP_PUSH(reader, &reader->surface_names, rs_surface_name);
    rigsim_map_surface *added = rs_map_add(reader, RIGSIM_MAP_SURFACES, place);
    if (!named || !added)
        return RS_HOSTS_SURFACE;
    named->place = place;
    added->name = rs_map_keep(reader, name);
    rs_names_add(&reader->surfaces, rs_slice_of(added->name), reader->surface_names.count - 1);
    rs_names_add(&reader->surfaces_any_case, rs_slice_of(added->name), reader->surface_names.count - 1);
    return reader->surface_names.count - 1;
}

void rs_know_surface(rs_map_reader *reader, const char *name) {
    uint32_t surface = add_surface(reader, (rs_place){0}, rs_slice_of(name));
    if (!reader->status)
        name_at(reader, surface)->is_defined = true;
}

static bool has_room_for(rs_map_reader *reader, rs_place place, rs_slice name, uint32_t count) {
    if (count < RIGSIM_MAX_SURFACES && name.length <= RIGSIM_MAX_SURFACE_NAME)
        return true;
    if (!reader->status)
        rs_log_error(&reader->loader->log, place, "too-many-surfaces",
                     "a world holds %d surfaces at most, with names of up to %d bytes", RIGSIM_MAX_SURFACES,
                     RIGSIM_MAX_SURFACE_NAME);
    return rs_map_check(reader, RIGSIM_ERROR_LIMIT);
}

uint32_t rs_name_surface(rs_map_reader *reader, rs_place place, rs_slice name) {
    uint32_t surface = find_surface(reader, name);
    if (surface != RIGSIM_NONE)
        return surface;
    return has_room_for(reader, place, name, reader->surface_names.count) ? add_surface(reader, place, name)
                                                                          : RS_HOSTS_SURFACE;
}

void rs_warn_of_unknown_surfaces(rs_map_reader *reader) {
    for (uint32_t i = 0; !reader->status && i < reader->surface_names.count; i++)
        if (!name_at(reader, i)->is_defined)
            rs_log_warning(
                &reader->loader->log, name_at(reader, i)->place, "unknown-surface",
                "the map has no ground model '%s', so it is gravel on the land and concrete on an object",
                spelling_of(reader, i));
}

// ---- files

static void check_version(rs_map_reader *reader, const rs_setting *setting) {
    double version = FORMAT_VERSION;
    if (rs_slice_is_any_case(setting->key, "version"))
        rs_setting_numbers(&reader->loader->log, setting, 0, MAX_VALUE, &version, 1);
    if (version == FORMAT_VERSION)
        return;
    rs_log_error(&reader->loader->log, setting->place, "ground-model-version",
                 "only version %d of ground models is read", FORMAT_VERSION);
    rs_map_check(reader, RIGSIM_ERROR_INPUT);
}

static void give(rs_log *log, const rs_setting *setting, rs_ground_model *model, size_t offset,
                 const void *word) {
    uint32_t bit = 1u << offset / sizeof(uint32_t);
    if (model->given & bit)
        rs_log_warning(log, setting->place, "duplicate-key", "'%.*s' is given above too; this line is used",
                       RS_QUOTE(setting->key));
    model->given |= bit;
    memcpy((char *)&model->values + offset, word, sizeof(uint32_t));
}

static void read_value(rs_log *log, const rs_setting *setting, section *into) {
    for (uint32_t i = 0; i < RS_COUNT_OF(NUMBER_KEYS); i++) {
        double value;
        if (!rs_slice_is_any_case(setting->key, NUMBER_KEYS[i].key))
            continue;
        if (rs_setting_numbers(log, setting, 0, MAX_VALUE, &value, 1))
            give(log, setting, &into->model, NUMBER_KEYS[i].offset, &(float){(float)value});
        return;
    }
    if (rs_slice_is_any_case(setting->key, "base")) {
        into->base = setting;
    } else if (rs_slice_is_any_case(setting->key, "fx_type")) {
        uint32_t effect = RS_COUNT_OF(EFFECT_NAMES) - 1;
        while (effect != RIGSIM_EFFECT_NONE && !rs_slice_is_any_case(setting->value, EFFECT_NAMES[effect]))
            effect--;
        give(log, setting, &into->model, offsetof(rigsim_surface, effect), &effect);
    } else if (setting->key.length && !rs_slice_starts_any_case(setting->key, "fx_")) {
        rs_log_warning(log, setting->place, "unknown-key",
                       "a ground model has no key '%.*s', so it is ignored", RS_QUOTE(setting->key));
    }
}

static void read_setting(model_file *file, const rs_setting *setting) {
    if (!setting->section.length || rs_is_general(setting)) {
        check_version(file->reader, setting);
        return;
    }
    uint32_t index = rs_names_add(&file->names, setting->section, file->count);
    if (index == file->count && has_room_for(file->reader, setting->place, setting->section, file->count))
        file->sections[file->count++] = (section){setting->section, setting->place, .base = NULL};
    if (rs_map_check(file->reader, RIGSIM_OK))
        read_value(&file->reader->loader->log, setting, &file->sections[index]);
}

// A name that differs from a surface's only in case means that surface, unless the file tells the two apart.
static void choose_surface(model_file *file, section *one) {
    rs_map_reader *reader = file->reader;
    one->surface = find_surface(reader, one->name);
    rs_slice other = one->surface == RIGSIM_NONE ? one->name : rs_slice_of(spelling_of(reader, one->surface));
    bool is_told_apart =
        !rs_slice_equal(other, one->name) && (rs_names_find(&file->names, other) != RIGSIM_NONE ||
                                              (one->base && rs_slice_equal(one->base->value, other)));
    if (one->surface == RIGSIM_NONE || is_told_apart || file->is_pending[one->surface])
        one->surface = has_room_for(reader, one->place, one->name, reader->surface_names.count)
                           ? add_surface(reader, one->place, one->name)
                           : RS_HOSTS_SURFACE;
    file->is_pending[one->surface] = true;
}

static void choose_base(const model_file *file, section *one) {
    rs_map_reader *reader = file->reader;
    one->base_surface =
        one->base && one->base->value.length ? find_surface(reader, one->base->value) : RIGSIM_NONE;
    bool is_known = one->base_surface != RIGSIM_NONE &&
                    (file->is_pending[one->base_surface] || name_at(reader, one->base_surface)->is_defined);
    if (one->base && !is_known)
        rs_log_warning(&reader->loader->log, one->base->place, "unknown-parent",
                       "there is no ground model '%.*s' to start from", RS_QUOTE(one->base->value));
    one->model.name = spelling_of(reader, one->surface);
    one->model.base = is_known ? spelling_of(reader, one->base_surface) : NULL;
}

// Each after its base.
static void list_models(model_file *file) {
    rs_map_reader *reader = file->reader;
    const section *end = file->sections + file->count;
    for (bool progress = true; progress;) {
        progress = false;
        for (const section *one = file->sections; one < end; one++) {
            if (!file->is_pending[one->surface] || (one->model.base && file->is_pending[one->base_surface]))
                continue;
            rs_ground_model *listed = RS_MAP_PUSH(reader, &reader->terrain->ground_models, rs_ground_model);
            if (listed)
                *listed = one->model;
            file->is_pending[one->surface] = false;
            progress = true;
        }
    }
    for (const section *one = file->sections; one < end; one++) {
        if (!file->is_pending[one->surface] || !one->base)
            continue;
        rs_log_error(&reader->loader->log, one->base->place, "reference-cycle",
                     "the bases of '%s' go round in a circle; remove one of them", one->model.name);
        rs_map_check(reader, RIGSIM_ERROR_INPUT);
    }
}

void rs_read_ground_models(rs_map_reader *reader, const char *path) {
    rs_pool *pool = &reader->loader->pool;
    model_file file = {reader, RS_TAKE(pool, section, RIGSIM_MAX_SURFACES), .names = {.pool = pool}};
    rs_settings settings = {0};
    rs_map_check(reader, rs_read_settings(reader->loader, path, &settings));
    for (uint32_t i = 0; !reader->status && i < settings.count; i++)
        read_setting(&file, &settings.items[i]);
    for (uint32_t i = 0; !reader->status && i < file.count; i++)
        choose_surface(&file, &file.sections[i]);
    for (uint32_t i = 0; !reader->status && i < file.count; i++)
        choose_base(&file, &file.sections[i]);
    if (!reader->status)
        list_models(&file);
    for (uint32_t i = 0; !reader->status && i < file.count; i++)
        name_at(reader, file.sections[i].surface)->is_defined = true;
}

// False if it is there already, or on failure.
static bool list_file(rs_map_reader *reader, rs_place place, const char *path) {
    rigsim_terrain_info *info = &reader->terrain->info;
    for (uint32_t i = 0; i < info->surface_file_count; i++)
        if (strcmp(info->surface_files[i], path) == 0)
            return false;
    if (info->surface_file_count == MAX_SURFACE_FILES) {
        rs_log_error(&reader->loader->log, place, "too-many-files",
                     "a terrain may name %d ground-model files at most", MAX_SURFACE_FILES);
        return rs_map_check(reader, RIGSIM_ERROR_LIMIT);
    }
    if (!info->surface_files)
        info->surface_files = RS_TAKE(&reader->terrain->pool, const char *, MAX_SURFACE_FILES);
    if (info->surface_files)
        ((const char **)info->surface_files)[info->surface_file_count++] =
            rs_map_keep(reader, rs_slice_of(path));
    return rs_map_check(reader, RIGSIM_OK);
}

void rs_read_named_ground_models(rs_map_reader *reader, rs_place place, rs_slice name) {
    const char *path = rs_map_find_optional(reader, place, name);
    if (!path || !list_file(reader, place, path))
        return;
    uint32_t before = reader->terrain->ground_models.count;
    rs_held held;
    rs_hold_diagnostics(reader->loader, &held);
    rs_read_ground_models(reader, path);
    if (reader->status == RIGSIM_OK || reader->status == RIGSIM_ERROR_MEMORY) {
        rs_pass_on_by_line(reader->loader, &held, path);
        return;
    }
    rs_pass_on_as_skipped(reader->loader, &held);
    reader->terrain->ground_models.count = before;
    reader->status = RIGSIM_OK;
}
