// The shape of a terrain: a .otc file names a page file, which names a heightmap and the ground's textures.
#include "terrain/reader.h"

#include "text/number.h"

#define MIN_WIDTH 10       // m
#define DEFAULT_WIDTH 1024 // m
#define DEFAULT_HEIGHT 50  // m
#define DEFAULT_SAMPLES 1025
#define MAX_SAMPLE_BYTES 64 // that a file may state; any number but 2 means 1
#define MAX_PAGE_NAME 512   // bytes

static const rs_geometry_keys OTC_KEYS = {
    .size_x = "WorldSizeX",
    .size_z = "WorldSizeZ",
    .full_height = "WorldSizeY",
    .raw_size = "Heightmap.0.0.raw.size",
    .raw_bytes = "Heightmap.0.0.raw.bpp",
    .reverse_rows = "Heightmap.0.0.flipX", // a flip is named after the axis that it turns about
};

typedef struct heightmap {
    rs_slice name; // empty for flat ground
    rs_place place;
    const unsigned char *raw; // or else it is an image
    rs_png image;
    uint32_t columns, rows, sample_bytes;
    bool reverse_rows, reverse_columns;
} heightmap;

// These files hold whole numbers, and a fraction is dropped.
static uint32_t whole_setting(const rs_settings *settings, const char *key, double min, double max,
                              double value) {
    rs_setting_numbers(settings->log, rs_find_setting(settings, "", key), min, max, &value, 1);
    return (uint32_t)value;
}

static bool is_on(const rs_settings *settings, const char *key) {
    return rs_setting_is_on(settings->log, rs_find_setting(settings, "", key));
}

// The name of page 0, 0: a pattern with its indices filled in, or else one made from the file's own name.
static const char *find_page(rs_map_reader *reader, const rs_settings *settings, bool is_needed) {
    const rs_setting *format = rs_find_setting(settings, "", "PageFileFormat");
    char name[MAX_PAGE_NAME] = {0};
    rs_slice own = rs_path_stem(rs_path_name(settings->file), ".otc"),
             rest = format ? format->value : (rs_slice){0};
    if (!format)
        rs_format(name, sizeof name, "%.*s-page-0-0.otc", (int)own.length, own.text);
    for (uint32_t length = 0; rest.length && length + 1 < sizeof name; length++) {
        bool is_index = rs_slice_starts_any_case(rest, "{X}") || rs_slice_starts_any_case(rest, "{Z}");
        name[length] = (char)(is_index ? '0' : rest.text[0]);
        rest = rs_slice_after(rest, is_index ? sizeof "{X}" - 1 : 1);
    }
    rs_place place = format ? format->place : (rs_place){settings->file, 0, 0};
    return (is_needed ? rs_map_find_needed : rs_map_find)(reader, place, rs_slice_of(name));
}

static void read_layer(rs_map_reader *reader, const rs_scanner *scanner) {
    enum {
        SIZE,
        TEXTURE,
        NORMAL_MAP,
        MASK,
        CHANNEL,
        STRENGTH,
        FIELDS
    };
    rs_slice fields[FIELDS] = {0};
    double size, strength = 1;
    uint32_t count = rs_split(scanner->line, ",", fields, FIELDS);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = rs_bare_value(fields[i]);
    if (count <= TEXTURE || !rs_is_real(fields[SIZE], &size) || !(size > 0 && size <= RS_TERRAIN_REACH))
        return;
    if (count > STRENGTH)
        rs_parse_real(fields[STRENGTH], &strength);
    rigsim_map_layer *layer = rs_map_add(reader, RIGSIM_MAP_LAYERS, rs_scanner_place(scanner, scanner->line));
    uint32_t channel = rs_slice_find(rs_slice_of("rgba"), rs_lower(rs_slice_at(fields[CHANNEL], 0))) % 4;
    if (layer)
        *layer =
            (rigsim_map_layer){size, rs_clamp_double(strength, 0, 1),      channel,
                               0,    rs_map_keep(reader, fields[TEXTURE]), rs_map_keep(reader, fields[MASK])};
}

// Flat ground needs its page file only for drawing.
static void read_page(rs_map_reader *reader, const rs_settings *settings, bool is_flat, heightmap *map) {
    rs_scanner scanner = {.file = find_page(reader, settings, !is_flat)};
    if (!scanner.file || !rs_map_read_text(reader, scanner.file, !is_flat, &scanner.rest))
        return;
    while (!map->name.length && rs_next_line(&scanner)) {
        map->name = rs_bare_value(scanner.line);
        map->place = rs_scanner_place(&scanner, map->name);
        map->name.length *= !rs_is_remark(map->name);
    }
    // A line that only counts the layers follows one that was left empty for want of a heightmap.
    double count;
    if (rs_is_real(map->name, &count))
        map->name.length = 0;
    while (!reader->status && rs_next_line(&scanner))
        read_layer(reader, &scanner);
}

static void read_old_page(rs_map_reader *reader, const rs_settings *settings, const rs_geometry_keys *keys,
                          heightmap *map) {
    const rs_setting *image = rs_find_setting(settings, "", keys->heightmap);
    const rs_setting *texture = rs_find_setting(settings, "", keys->texture);
    rigsim_map_layer *layer = texture ? rs_map_add(reader, RIGSIM_MAP_LAYERS, texture->place) : NULL;
    if (layer)
        *layer = (rigsim_map_layer){reader->terrain->info.size, 1,
                                    .texture = rs_map_keep(reader, texture->value), ""};
    if (image) {
        map->name = image->value;
        map->place = image->place;
        return;
    }
    rs_log_error(settings->log, (rs_place){settings->file, 0, 0}, "no-geometry",
                 "it needs a line '%s=NAME.raw'", keys->heightmap);
    rs_map_check(reader, RIGSIM_ERROR_INPUT);
}

static rigsim_status take_raw(const rs_settings *settings, const rs_geometry_keys *keys, const char *path,
                              rs_slice bytes, heightmap *map) {
    map->raw = (const unsigned char *)bytes.text;
    map->columns = map->rows =
        whole_setting(settings, keys->raw_size, 2, RIGSIM_MAX_TERRAIN_SAMPLES, DEFAULT_SAMPLES);
    map->sample_bytes = whole_setting(settings, keys->raw_bytes, 0, MAX_SAMPLE_BYTES, 2) == 2 ? 2 : 1;
    uint32_t needed = map->columns * map->rows * map->sample_bytes;
    if (bytes.length == needed)
        return RIGSIM_OK;
    rs_log_error(settings->log, (rs_place){path, 0, 0}, "heightmap-size",
                 "it has %u bytes, but %u by %u samples take %u; correct %s or .bpp in %s",
                 (unsigned)bytes.length, (unsigned)map->columns, (unsigned)map->rows, (unsigned)needed,
                 keys->raw_size, settings->file);
    return RIGSIM_ERROR_INPUT;
}

static rigsim_status read_heightmap(rs_loader *loader, const rs_settings *settings,
                                    const rs_geometry_keys *keys, const char *path, heightmap *map) {
    map->reverse_rows = is_on(settings, keys->reverse_rows);
    map->reverse_columns = is_on(settings, "Heightmap.0.0.flipY");
    rs_slice bytes;
    rigsim_status status = rs_read_large_bytes(loader, path, &bytes);
    if (status != RIGSIM_OK)
        return status;
    if (rs_is_png(bytes) || rs_path_ends(path, ".png")) {
        status = rs_png_decode(bytes, path, &loader->pool, &loader->log, &map->image);
        map->columns = map->image.width;
        map->rows = map->image.height;
        return status;
    }
    if (rs_slice_has_word(map->name, ".raw") || rs_path_ends(path, ".raw"))
        return take_raw(settings, keys, path, bytes, map);
    rs_log_error(&loader->log, map->place, "heightmap-not-raw",
                 "convert '%.*s' to a PNG, or to a .raw file of 16-bit little-endian samples",
                 RS_QUOTE(map->name));
    return RIGSIM_ERROR_INPUT;
}

// From 0 to 1.
static double sample(const heightmap *map, uint32_t column, uint32_t row) {
    column = map->reverse_columns ? map->columns - 1 - column : column;
    row = map->reverse_rows ? map->rows - 1 - row : row;
    if (!map->raw) {
        uint32_t rgba[4];
        rs_png_pixel(&map->image, column, row, rgba);
        return rgba[0] / (double)RS_PNG_FULL;
    }
    const unsigned char *at = map->raw + ((size_t)row * map->columns + column) * map->sample_bytes;
    return map->sample_bytes == 2 ? (at[0] | at[1] << 8) / (double)UINT16_MAX : at[0] / (double)UINT8_MAX;
}

// The map at point (i, j) of a grid with `cells` cells a side: bilinear, and exact where the grids meet.
static double resample(const heightmap *map, uint64_t i, uint64_t j, uint32_t cells) {
    uint64_t x = i * (map->columns - 1), z = j * (map->rows - 1);
    uint32_t column = (uint32_t)(x / cells), row = (uint32_t)(z / cells);
    double u = (double)(x % cells) / cells, v = (double)(z % cells) / cells;
    uint32_t next_column = column + (u > 0), next_row = row + (v > 0);
    double first = (1 - u) * sample(map, column, row) + u * sample(map, next_column, row);
    double second = (1 - u) * sample(map, column, next_row) + u * sample(map, next_column, next_row);
    return (1 - v) * first + v * second;
}

static void fill_heights(rs_map_reader *reader, const heightmap *map, uint32_t side, double full_height) {
    size_t count = (size_t)side * side;
    float *heights = RS_TAKE(&reader->terrain->pool, float, count);
    if (!rs_map_check(reader, RIGSIM_OK))
        return;
    bool fits = side == map->columns && side == map->rows;
    for (uint32_t j = 0; j < side; j++)
        for (uint32_t i = 0; i < side; i++)
            heights[(size_t)j * side + i] =
                (float)(full_height * (fits ? sample(map, i, j) : resample(map, i, j, side - 1)));
    // The grid is square, and shares its centre with the size that the file gives.
    rigsim_terrain_info *info = &reader->terrain->info;
    info->heights = heights;
    info->samples = side;
    info->spacing = info->size / (side - 1);
    info->corner[0] = (reader->size[0] - info->size) / 2;
    info->corner[1] = (reader->size[1] - info->size) / 2;
}

static void note_other_pages(const rs_settings *settings) {
    static const char *const KEYS[] = {"PagesX", "PagesZ"};
    for (uint32_t i = 0; i < RS_COUNT_OF(KEYS); i++) {
        const rs_setting *pages = rs_find_setting(settings, "", KEYS[i]);
        double last = 0;
        if (rs_setting_numbers(settings->log, pages, 0, RS_TERRAIN_REACH, &last, 1) && last >= 1)
            rs_log_note(settings->log, pages->place, "pages-skipped", "only page 0, 0 is solid");
    }
}

void rs_read_geometry(rs_map_reader *reader, const char *path, const rs_geometry_keys *keys) {
    keys = keys ? keys : &OTC_KEYS;
    rs_settings settings;
    if (!rs_map_check(reader, rs_read_settings(reader->loader, path, &settings)))
        return;
    reader->size[0] = whole_setting(&settings, keys->size_x, MIN_WIDTH, RS_TERRAIN_REACH, DEFAULT_WIDTH);
    reader->size[1] = whole_setting(&settings, keys->size_z, MIN_WIDTH, RS_TERRAIN_REACH, DEFAULT_WIDTH);
    reader->terrain->info.size = reader->size[reader->size[1] > reader->size[0]];
    bool is_flat = is_on(&settings, "Flat");
    heightmap map = {0};
    if (keys->heightmap)
        read_old_page(reader, &settings, keys, &map);
    else
        read_page(reader, &settings, is_flat, &map);
    if (is_flat || !map.name.length)
        return;
    note_other_pages(&settings);
    double full_height = whole_setting(&settings, keys->full_height, 0, RS_TERRAIN_REACH, DEFAULT_HEIGHT);
    uint32_t side = whole_setting(&settings, "PageSize", 2, RIGSIM_MAX_TERRAIN_SAMPLES, DEFAULT_SAMPLES);
    path = rs_map_find_needed(reader, map.place, map.name);
    if (path && rs_map_check(reader, read_heightmap(reader->loader, &settings, keys, path, &map)))
        fill_heights(reader, &map, side, full_height);
}
