// The shape of a terrain: a .otc file names a page file, which names a raw heightmap.
#include "terrain/terrain.h"

#include "text/scan.h"

#define MIN_WIDTH 10       // m
#define DEFAULT_WIDTH 1024 // m
#define DEFAULT_HEIGHT 50  // m
#define DEFAULT_SAMPLES 1025
#define MAX_SAMPLE_BYTES 64 // that a file may state; any number but 2 means 1
#define MAX_PAGE_NAME 512   // bytes

typedef struct heightmap {
    const unsigned char *bytes;
    uint32_t side, sample_bytes;
    bool reverse_rows, reverse_columns;
} heightmap;

// These files hold whole numbers, and a fraction is dropped.
static uint32_t whole_setting(const rs_settings *settings, const char *key, double min, double max,
                              double value) {
    rs_setting_numbers(settings->log, rs_find_setting(settings, "", key), min, max, &value, 1);
    return (uint32_t)value;
}

// The name of page 0, 0: a pattern with its indices filled in, or else one made from the file's own name.
static const char *find_page(rs_loader *loader, const rs_settings *settings) {
    const rs_setting *format = rs_find_setting(settings, "", "PageFileFormat");
    char name[MAX_PAGE_NAME];
    if (!format) {
        rs_slice own = rs_path_stem(rs_path_name(settings->file), ".otc");
        rs_format(name, sizeof name, "%.*s-page-0-0.otc", (int)own.length, own.text);
        return rs_find_named_file(loader, (rs_place){settings->file, 0, 0}, rs_slice_of(name));
    }
    uint32_t length = 0;
    for (rs_slice rest = format->value; rest.length && length < sizeof name;) {
        bool is_index = rs_slice_starts(rest, "{X}") || rs_slice_starts(rest, "{Z}");
        name[length++] = (char)(is_index ? '0' : rest.text[0]);
        rest = rs_slice_after(rest, is_index ? sizeof "{X}" - 1 : 1);
    }
    return rs_find_named_file(loader, format->place, (rs_slice){name, length});
}

// The page file's first line names the heightmap. The rest of it is for drawing.
static rigsim_status find_heightmap(rs_loader *loader, const char *page, const char **path) {
    rs_scanner scanner = {.file = page};
    rigsim_status status = rs_read_text(loader, page, &scanner.rest);
    if (status != RIGSIM_OK)
        return status;
    rs_slice name = {0};
    while (!name.length && rs_next_line(&scanner))
        name = rs_slice_trim(scanner.line);
    rs_place place = rs_scanner_place(&scanner, name);
    if (!rs_slice_has_word(name, ".raw") && !rs_slice_ends_any_case(name, ".raw")) {
        rs_log_error(&loader->log, place, "heightmap-not-raw",
                     "images are not read; convert '%.*s' to a .raw file of 16-bit little-endian samples",
                     RS_QUOTE(name));
        return RIGSIM_ERROR_INPUT;
    }
    *path = rs_find_named_file(loader, place, name);
    return *path ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_status read_heightmap(rs_loader *loader, const rs_settings *settings, heightmap *map) {
    const char *page = find_page(loader, settings), *path = NULL;
    rigsim_status status = page ? find_heightmap(loader, page, &path) : RIGSIM_ERROR_NOT_FOUND;
    rs_slice bytes;
    if (status != RIGSIM_OK || (status = rs_read_bytes(loader, path, &bytes)) != RIGSIM_OK)
        return status;
    *map = (heightmap){.bytes = (const unsigned char *)bytes.text};
    map->side =
        whole_setting(settings, "Heightmap.0.0.raw.size", 2, RIGSIM_MAX_TERRAIN_SAMPLES, DEFAULT_SAMPLES);
    map->sample_bytes = whole_setting(settings, "Heightmap.0.0.raw.bpp", 0, MAX_SAMPLE_BYTES, 2) == 2 ? 2 : 1;
    // A flip is named after the axis that it turns about.
    map->reverse_rows = rs_setting_is_on(rs_find_setting(settings, "", "Heightmap.0.0.flipX"));
    map->reverse_columns = rs_setting_is_on(rs_find_setting(settings, "", "Heightmap.0.0.flipY"));
    uint32_t needed = map->side * map->side * map->sample_bytes;
    if (bytes.length == needed)
        return RIGSIM_OK;
    rs_log_error(
        &loader->log, (rs_place){path, 0, 0}, "heightmap-size",
        "it has %u bytes, but %u by %u samples take %u; correct Heightmap.0.0.raw.size or .bpp in %s",
        (unsigned)bytes.length, (unsigned)map->side, (unsigned)map->side, (unsigned)needed, settings->file);
    return RIGSIM_ERROR_INPUT;
}

// From 0 to 1.
static double sample(const heightmap *map, uint32_t column, uint32_t row) {
    column = map->reverse_columns ? map->side - 1 - column : column;
    row = map->reverse_rows ? map->side - 1 - row : row;
    const unsigned char *at = map->bytes + ((size_t)row * map->side + column) * map->sample_bytes;
    return map->sample_bytes == 2 ? (at[0] | at[1] << 8) / (double)UINT16_MAX : at[0] / (double)UINT8_MAX;
}

// The map at point (i, j) of a grid with `cells` cells a side: bilinear, and exact where the grids meet.
static double resample(const heightmap *map, uint32_t i, uint32_t j, uint32_t cells) {
    uint32_t x = i * (map->side - 1), z = j * (map->side - 1);
    uint32_t column = x / cells, row = z / cells;
    double u = (double)(x % cells) / cells, v = (double)(z % cells) / cells;
    uint32_t next_column = column + (u > 0), next_row = row + (v > 0);
    double first = (1 - u) * sample(map, column, row) + u * sample(map, next_column, row);
    double second = (1 - u) * sample(map, column, next_row) + u * sample(map, next_column, next_row);
    return (1 - v) * first + v * second;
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

rigsim_status rs_read_geometry(rs_loader *loader, const char *path, rigsim_terrain *terrain) {
    rs_settings settings;
    rigsim_status status = rs_read_settings(loader, path, &settings);
    if (status != RIGSIM_OK || rs_setting_is_on(rs_find_setting(&settings, "", "Flat")))
        return status;
    note_other_pages(&settings);
    double size_x = whole_setting(&settings, "WorldSizeX", MIN_WIDTH, RS_TERRAIN_REACH, DEFAULT_WIDTH);
    double size_z = whole_setting(&settings, "WorldSizeZ", MIN_WIDTH, RS_TERRAIN_REACH, DEFAULT_WIDTH);
    double full_height = whole_setting(&settings, "WorldSizeY", 0, RS_TERRAIN_REACH, DEFAULT_HEIGHT);
    uint32_t side = whole_setting(&settings, "PageSize", 2, RIGSIM_MAX_TERRAIN_SAMPLES, DEFAULT_SAMPLES);
    heightmap map;
    status = read_heightmap(loader, &settings, &map);
    if (status != RIGSIM_OK)
        return status;
    size_t count = (size_t)side * side;
    float *heights = RS_TAKE(&terrain->pool, float, count);
    if (!heights)
        return RIGSIM_ERROR_MEMORY;
    for (uint32_t j = 0; j < side; j++) {
        for (uint32_t i = 0; i < side; i++) {
            double share = side == map.side ? sample(&map, i, j) : resample(&map, i, j, side - 1);
            heights[(size_t)j * side + i] = (float)(full_height * share);
        }
    }
    // The grid is square, and shares its centre with the size that the file gives.
    double width = size_x > size_z ? size_x : size_z;
    terrain->info.heights = heights;
    terrain->info.samples = side;
    terrain->info.spacing = width / (side - 1);
    terrain->info.corner[0] = (size_x - width) / 2;
    terrain->info.corner[1] = (size_z - width) / 2;
    return RIGSIM_OK;
}
