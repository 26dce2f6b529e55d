// Land-use files: an image stretched over the map, and the surface that each of its colours stands for.
#include "terrain/reader.h"

#define MOST_FLAT_CELLS 2048 // along a side of flat ground, which has no cells of its own

enum {
    COLOUR_BYTES = 4, // alpha, red, green and blue
};

static int hex_digit(char c) {
    uint32_t value = rs_slice_find(rs_slice_of("0123456789abcdef"), rs_lower(c));
    return value < 16 ? (int)value : -1;
}

static bool parse_colour(rs_slice key, char colour[COLOUR_BYTES]) {
    if (key.length != 2 + 2 * COLOUR_BYTES || !rs_slice_starts_any_case(key, "0x"))
        return false;
    for (size_t i = 0; i < COLOUR_BYTES; i++) {
        int high = hex_digit(key.text[2 + 2 * i]), low = hex_digit(key.text[3 + 2 * i]);
        if (high < 0 || low < 0)
            return false;
        colour[i] = (char)(high << 4 | low);
    }
    return true;
}

static void read_colour(rs_map_reader *reader, const rs_setting *setting, rs_names *colours) {
    char *colour = RS_TAKE(&reader->loader->pool, char, COLOUR_BYTES);
    if (colour && !parse_colour(setting->key, colour)) {
        rs_log_warning(&reader->loader->log, setting->place, "bad-value",
                       "a colour is written 0xAARRGGBB, as in 0xff00ff00; '%.*s' is ignored",
                       RS_QUOTE(setting->key));
        return;
    }
    uint32_t *surface = colour ? rs_names_entry(colours, (rs_slice){colour, COLOUR_BYTES}) : NULL;
    if (surface && *surface != RIGSIM_NONE)
        rs_log_warning(&reader->loader->log, setting->place, "duplicate-key",
                       "'%.*s' is given above too; this line is used", RS_QUOTE(setting->key));
    if (surface)
        *surface = rs_name_surface(reader, setting->place, setting->value);
}

static uint32_t surface_of_pixel(const rs_names *colours, const uint32_t rgba[4]) {
    const char colour[COLOUR_BYTES] = {(char)(rgba[3] >> 8), (char)(rgba[0] >> 8), (char)(rgba[1] >> 8),
                                       (char)(rgba[2] >> 8)};
    uint32_t surface = rs_names_find(colours, (rs_slice){colour, COLOUR_BYTES});
    return surface == RIGSIM_NONE ? RS_HOSTS_SURFACE : surface;
}

// The game reads the image once for each whole metre. A cell takes what that gives at its middle.
static void fill_cells(rs_map_reader *reader, const rs_png *image, const rs_names *colours) {
    rigsim_terrain_info *info = &reader->terrain->info;
    uint32_t cells = info->samples ? info->samples - 1 : (uint32_t)rs_min((float)info->size, MOST_FLAT_CELLS);
    uint8_t *surfaces = RS_TAKE(&reader->terrain->pool, uint8_t, (size_t)cells * cells);
    if (!rs_map_check(reader, RIGSIM_OK))
        return;
    info->cells = cells;
    info->cell_surfaces = surfaces;
    double spacing = info->size / cells;
    for (uint32_t j = 0; j < cells; j++) {
        double z = floor(info->corner[1] + (j + 0.5) * spacing);
        for (uint32_t i = 0; i < cells; i++) {
            uint32_t rgba[4];
            bool is_inside =
                rs_map_pixel(reader, image, floor(info->corner[0] + (i + 0.5) * spacing), z, rgba);
            *surfaces++ = (uint8_t)(is_inside ? surface_of_pixel(colours, rgba) : info->outside_surface);
        }
    }
}

static const rs_setting *find_general(const rs_settings *settings, const char *key) {
    for (const rs_setting *one = settings->items; one < settings->items + settings->count; one++)
        if (rs_is_general(one) && one->value.length && rs_slice_is_any_case(one->key, key))
            return rs_find_setting(settings,
                                   rs_slice_is_any_case(one->section, "config") ? "config" : "general", key);
    return rs_find_setting(settings, "config", key);
}

void rs_read_land_use(rs_map_reader *reader, rs_place place, rs_slice name) {
    reader->has_land_use = true;
    const char *path = rs_map_find_optional(reader, place, name);
    rs_slice text;
    rs_settings settings;
    if (!path || !rs_map_read_text(reader, path, false, &text) ||
        !rs_map_check(reader, rs_parse_settings(reader->loader, path, text, &settings)))
        return;
    const rs_setting *end = settings.items + settings.count;
    for (const rs_setting *one = settings.items; one < end && !reader->status; one++)
        if (rs_is_general(one) && one->value.length &&
            (rs_slice_is_any_case(one->key, "frictionconfig") ||
             rs_slice_is_any_case(one->key, "loadGroundModelsConfig")))
            rs_read_named_ground_models(reader, one->place, one->value);

    rs_names colours = {.pool = &reader->loader->pool};
    for (const rs_setting *one = settings.items; one < end && !reader->status; one++)
        if (rs_slice_is_any_case(one->section, "use-map") && one->key.length)
            read_colour(reader, one, &colours);
    const rs_setting *outside = find_general(&settings, "defaultuse"),
                     *texture = find_general(&settings, "texture");
    if (outside)
        reader->terrain->info.outside_surface = rs_name_surface(reader, outside->place, outside->value);
    rs_png image;
    if (texture && rs_map_read_image(reader, texture->place, texture->value, &image))
        fill_cells(reader, &image, &colours);
}
