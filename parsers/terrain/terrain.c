// .terrn2 files: a terrain's name, gravity, water and start, and the files that hold the rest.
#include "terrain/terrain.h"

#include "base/maths.h"
#include "text/scan.h"

#define DEFAULT_GRAVITY (-9.81) // m/s^2
#define MAX_GRAVITY 1e3         // m/s^2
#define DEFAULT_START 512       // m along x and z
#define MAX_DEGREES 3600
#define MAX_SURFACE_FILES 64

const char *rs_find_named_file(rs_loader *loader, rs_place place, rs_slice name) {
    const char *path = rs_find_beside(loader, place.file, name);
    if (!path && !loader->pool.failed)
        rs_log_error(&loader->log, place, "file-not-found", "there is no '%.*s' beside this file",
                     RS_QUOTE(name));
    return path;
}

// For files that a terrain can be used without.
static const char *find_optional_file(rs_loader *loader, const rs_setting *setting) {
    const char *path = rs_find_beside(loader, setting->place.file, setting->value);
    if (!path && !loader->pool.failed)
        rs_log_warning(&loader->log, setting->place, "file-not-found",
                       "there is no '%.*s' beside this file, so it is skipped", RS_QUOTE(setting->value));
    return path;
}

static const char *keep_text(rigsim_terrain *terrain, rs_slice text) {
    return rs_pool_string(&terrain->pool, text.text, text.length);
}

// Of a land-use file, only the ground-model files that it names are of use without its image.
static rigsim_status read_land_use(rs_loader *loader, const char *path, rigsim_terrain *terrain) {
    rs_settings settings;
    rs_slice text;
    rigsim_status status = rs_read_optional_text(loader, path, &text);
    if (status == RIGSIM_OK)
        status = rs_parse_settings(loader, path, text, &settings);
    const char **files = RS_TAKE(&terrain->pool, const char *, MAX_SURFACE_FILES);
    if (status != RIGSIM_OK || !files)
        return files ? status : RIGSIM_ERROR_MEMORY;
    terrain->info.surface_files = files;
    for (const rs_setting *one = settings.items; one < settings.items + settings.count; one++) {
        if (!rs_is_among(one->section, "general config"))
            continue;
        if (rs_slice_is(one->key, "texture"))
            rs_log_note(&loader->log, one->place, "land-use-skipped",
                        "the land-use image '%.*s' is skipped, so the ground is all of one surface",
                        RS_QUOTE(one->value));
        if (!rs_is_among(one->key, "frictionconfig loadGroundModelsConfig"))
            continue;
        if (terrain->info.surface_file_count == MAX_SURFACE_FILES) {
            rs_log_error(&loader->log, one->place, "too-many-files",
                         "a terrain may name %d ground-model files at most", MAX_SURFACE_FILES);
            return RIGSIM_ERROR_LIMIT;
        }
        const char *file = find_optional_file(loader, one);
        if (file)
            files[terrain->info.surface_file_count++] = keep_text(terrain, rs_slice_of(file));
    }
    return RIGSIM_OK;
}

static const rs_setting *general(const rs_settings *settings, const char *key) {
    return rs_find_setting(settings, "General", key);
}

static void read_lengths(const rs_settings *settings, const char *key, double *values, uint32_t count) {
    rs_setting_numbers(settings->log, general(settings, key), -RS_TERRAIN_REACH, RS_TERRAIN_REACH, values,
                       count);
}

static void read_general(const rs_settings *settings, rigsim_terrain *terrain) {
    rigsim_terrain_info *info = &terrain->info;
    const rs_setting *name = general(settings, "Name");
    if (name)
        info->name = keep_text(terrain, name->value);
    info->has_water = rs_setting_is_on(general(settings, "Water"));
    read_lengths(settings, "WaterLine", &info->water_level, 1);
    read_lengths(settings, "WaterBottomLine", &info->outside_height, 1);
    read_lengths(settings, "StartPosition", info->start, 3);
    rs_setting_numbers(settings->log, general(settings, "Gravity"), -MAX_GRAVITY, MAX_GRAVITY, &info->gravity,
                       1);
    double degrees = 0;
    rs_setting_numbers(settings->log, general(settings, "StartRotation"), -MAX_DEGREES, MAX_DEGREES, &degrees,
                       1);
    info->start_heading = degrees * RS_RADIANS_PER_DEGREE;
}

static void note_objects(const rs_settings *settings) {
    for (const rs_setting *one = settings->items; one < settings->items + settings->count; one++) {
        if (one->key.length && rs_slice_is(one->section, "Objects"))
            rs_log_note(settings->log, one->place, "objects-skipped",
                        "the objects that '%.*s' places are skipped", RS_QUOTE(one->key));
    }
}

static rigsim_status read_terrn2(rs_loader *loader, const char *path, rigsim_terrain *terrain) {
    rs_settings settings;
    rigsim_status status = rs_read_settings(loader, path, &settings);
    if (status != RIGSIM_OK)
        return status;
    const rs_setting *geometry = general(&settings, "GeometryConfig");
    if (!geometry) {
        rs_log_error(&loader->log, (rs_place){path, 0, 0}, "no-geometry",
                     "a terrain needs a line 'GeometryConfig = NAME.otc' under [General]");
        return RIGSIM_ERROR_INPUT;
    }
    read_general(&settings, terrain);
    note_objects(&settings);
    const rs_setting *land_use = general(&settings, "TractionMap");
    const char *file = land_use ? find_optional_file(loader, land_use) : NULL;
    if (file && (status = read_land_use(loader, file, terrain)) != RIGSIM_OK)
        return status;
    file = rs_find_named_file(loader, geometry->place, geometry->value);
    return file ? rs_read_geometry(loader, file, terrain) : RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_status read_terrain(rs_loader *loader, const char *path, rigsim_terrain *terrain) {
    rigsim_terrain_info *info = &terrain->info;
    *info = (rigsim_terrain_info){.gravity = DEFAULT_GRAVITY, .start = {DEFAULT_START, 0, DEFAULT_START}};
    info->name = keep_text(terrain, rs_path_name(path));
    if (!rs_path_ends(path, ".otc"))
        return read_terrn2(loader, path, terrain);
    rigsim_status status = rs_read_geometry(loader, path, terrain);
    double half_width = rs_terrain_half_width(info);
    info->start[0] = info->corner[0] + half_width;
    info->start[2] = info->corner[1] + half_width;
    return status;
}

rigsim_status rigsim_terrain_load(const char *path, const rigsim_load_options *options,
                                  rigsim_terrain **terrain, rigsim_report **report) {
    rs_loader loader;
    if (!path || !terrain || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_terrain *result = rs_allocate(&loader.pool.allocator, sizeof *result);
    if (!result)
        return rs_loader_end(&loader, RIGSIM_ERROR_MEMORY);
    result->pool.allocator = loader.pool.allocator;
    rigsim_status status = read_terrain(&loader, path, result);
    status = rs_loader_end(&loader, result->pool.failed ? RIGSIM_ERROR_MEMORY : status);
    if (status == RIGSIM_OK)
        *terrain = result;
    else
        rigsim_terrain_destroy(result);
    return status;
}

void rigsim_terrain_destroy(rigsim_terrain *terrain) {
    if (!terrain)
        return;
    rigsim_allocator allocator = terrain->pool.allocator;
    rs_pool_release(&terrain->pool);
    rs_release(&allocator, terrain, sizeof *terrain);
}

rigsim_status rigsim_terrain_get_info(const rigsim_terrain *terrain, rigsim_terrain_info *info,
                                      uint32_t size) {
    if (!terrain || !info)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(info, size, &terrain->info, sizeof terrain->info);
    return RIGSIM_OK;
}
