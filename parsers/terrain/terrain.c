// .terrn2 files: a terrain's name, gravity, water and start, and the files that hold the rest.
#include "terrain/objects.h"

#include "text/number.h"

#define DEFAULT_GRAVITY (-9.81) // m/s^2
#define MAX_GRAVITY 1e3         // m/s^2
#define DEFAULT_START 512       // m along x and z
#define MAX_DEGREES 3600

// In the order of their numbers.
static const char STOCK_SURFACES[][10] = {"concrete", "asphalt", "gravel", "rock", "ice",
                                          "snow",     "metal",   "grass",  "sand"};

static const rs_setting *general(const rs_settings *settings, const char *key) {
    return rs_find_setting(settings, "General", key);
}

static bool read_lengths(rs_log *log, const rs_setting *setting, double *values, uint32_t count) {
    return rs_setting_numbers(log, setting, -RS_TERRAIN_REACH, RS_TERRAIN_REACH, values, count);
}

void rs_read_gravity(rs_map_reader *reader, const rs_setting *setting) {
    rs_setting_numbers(&reader->loader->log, setting, -MAX_GRAVITY, MAX_GRAVITY,
                       &reader->terrain->info.gravity, 1);
}

static void read_general(rs_map_reader *reader, const rs_settings *settings) {
    rigsim_terrain_info *info = &reader->terrain->info;
    rs_log *log = settings->log;
    const rs_setting *name = general(settings, "Name");
    if (name)
        info->name = rs_map_keep(reader, name->text);
    info->has_water = rs_setting_is_on(log, general(settings, "Water"));
    read_lengths(log, general(settings, "WaterLine"), &info->water_level, 1);
    read_lengths(log, general(settings, "WaterBottomLine"), &info->outside_height, 1);
    read_lengths(log, general(settings, "StartPosition"), info->start, 3);
    rs_read_gravity(reader, general(settings, "Gravity"));
    // The file's angle is from +x towards +z.
    double degrees = 0;
    reader->has_start_rotation =
        rs_setting_numbers(log, general(settings, "StartRotation"), -MAX_DEGREES, MAX_DEGREES, &degrees, 1);
    info->start_heading = (180 - degrees) * RS_RADIANS_PER_DEGREE;
}

// Their keys are Telepoint1/Position and Telepoint1/Name, and count up to the first gap.
static void read_places(rs_map_reader *reader, const rs_settings *settings) {
    rs_names keys = {.pool = &reader->loader->pool, .any_case = true};
    for (uint32_t i = 0; i < settings->count; i++)
        if (rs_slice_is_any_case(settings->items[i].section, "Teleport"))
            rs_names_add(&keys, settings->items[i].key, i);
    for (unsigned number = 1; !reader->status; number++) {
        char key[32];
        rs_format(key, sizeof key, "Telepoint%u/Position", number);
        uint32_t position = rs_names_find(&keys, rs_slice_of(key));
        rs_format(key, sizeof key, "Telepoint%u/Name", number);
        uint32_t name = rs_names_find(&keys, rs_slice_of(key));
        if (position == RIGSIM_NONE)
            return;
        rigsim_map_place read = {
            .name = name == RIGSIM_NONE ? "" : rs_map_keep(reader, settings->items[name].text)};
        rigsim_map_place *place = read_lengths(settings->log, &settings->items[position], read.position, 3)
                                      ? rs_map_add(reader, RIGSIM_MAP_PLACES, settings->items[position].place)
                                      : NULL;
        if (place)
            *place = read;
    }
}

static void read_object_file(rs_map_reader *reader, const rs_setting *setting) {
    // The name is the key, but one is easily taken for the other.
    bool is_value =
        rs_slice_ends_any_case(setting->value, ".tobj") && !rs_slice_ends_any_case(setting->key, ".tobj");
    rs_scanner scanner = {
        .file = rs_map_find_optional(reader, setting->place, is_value ? setting->value : setting->key)};
    if (!scanner.file)
        return;
    uint32_t first_line = rs_names_add(&reader->object_files, rs_slice_of(scanner.file), setting->place.line);
    if (rs_map_check(reader, RIGSIM_OK) && first_line != setting->place.line)
        rs_log_warning(&reader->loader->log, setting->place, "duplicate-key",
                       "line %u names this file too; it is read once", (unsigned)first_line);
    else if (rs_map_read_text(reader, scanner.file, false, &scanner.rest))
        rs_read_placements(reader, scanner, NULL);
}

static void read_terrn2(rs_map_reader *reader, const char *path) {
    rs_settings settings;
    if (!rs_map_check(reader, rs_read_settings(reader->loader, path, &settings)))
        return;
    const rs_setting *geometry = general(&settings, "GeometryConfig");
    if (!geometry) {
        rs_log_error(settings.log, (rs_place){path, 0, 0}, "no-geometry",
                     "a terrain needs a line 'GeometryConfig = NAME.otc' under [General]");
        rs_map_check(reader, RIGSIM_ERROR_INPUT);
        return;
    }
    read_general(reader, &settings);
    read_places(reader, &settings);
    const char *file = rs_map_find_needed(reader, geometry->place, geometry->value);
    if (file)
        rs_read_geometry(reader, file, NULL);
    const rs_setting *land_use = general(&settings, "TractionMap");
    if (land_use)
        rs_read_land_use(reader, land_use->place, land_use->value);
    for (const rs_setting *one = settings.items; one < settings.items + settings.count && !reader->status;
         one++)
        if (one->key.length && rs_slice_is_any_case(one->section, "Objects"))
            read_object_file(reader, one);
}

static void read_bare_geometry(rs_map_reader *reader, const char *path) {
    rigsim_terrain_info *info = &reader->terrain->info;
    rs_read_geometry(reader, path, NULL);
    info->start[0] = info->samples ? reader->size[0] / 2 : 0;
    info->start[2] = info->samples ? reader->size[1] / 2 : 0;
}

static void read_terrain(rs_map_reader *reader, const char *path) {
    reader->terrain->info = (rigsim_terrain_info){
        .gravity = DEFAULT_GRAVITY,
        .start = {DEFAULT_START, 0, DEFAULT_START},
        .name = rs_map_keep(reader, rs_path_name(path)),
        .path = rs_map_keep(reader, rs_slice_of(path)),
    };
    rs_know_surface(reader, "");
    for (uint32_t i = 0; i < RS_COUNT_OF(STOCK_SURFACES); i++)
        rs_know_surface(reader, STOCK_SURFACES[i]);
    if (rs_path_ends(path, ".otc"))
        read_bare_geometry(reader, path);
    else if (rs_path_ends(path, ".terrn"))
        rs_read_old_map(reader, path);
    else
        read_terrn2(reader, path);
    rs_plant_trees(reader);
    rs_warn_of_missing(reader);
    rs_warn_of_unknown_surfaces(reader);
    if (!reader->status)
        rs_settle_start(reader);
}

rigsim_status rigsim_terrain_load(const char *path, const rigsim_load_options *options,
                                  rigsim_terrain **terrain, rigsim_report **report) {
    rs_loader loader;
    if (!path || !terrain || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    rs_map_reader reader;
    if (rs_map_begin(&reader, &loader, path))
        read_terrain(&reader, path);
    rigsim_terrain *result = rs_map_end(&reader);
    if (result)
        *terrain = result;
    return rs_loader_end(&loader, reader.status);
}

// The file is read as a terrain that has nothing but ground models.
rigsim_status rigsim_world_load_surfaces(rigsim_world *world, const char *path,
                                         const rigsim_load_options *options, rigsim_report **report) {
    rs_loader loader;
    if (!world || !path || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    rs_map_reader reader;
    if (rs_map_begin(&reader, &loader, path)) {
        const char *name;
        for (uint32_t i = 0; rigsim_surface_get(world, i, NULL, 0, &name) == RIGSIM_OK; i++)
            rs_know_surface(&reader, name);
        rs_read_ground_models(&reader, path);
    }
    rigsim_terrain *models = rs_map_end(&reader);
    rigsim_terrain_options taken = {.size = sizeof taken, .parts = RIGSIM_TERRAIN_SURFACES};
    rigsim_status status = models ? rigsim_world_use_terrain(world, models, &taken, NULL) : reader.status;
    rigsim_terrain_destroy(models);
    return rs_loader_end(&loader, status);
}
