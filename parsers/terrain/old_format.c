// .terrn files: a few lines in a fixed order, and then what a .tobj holds.
#include "terrain/reader.h"

#include "text/number.h"

static const rs_geometry_keys CFG_KEYS = {
    .size_x = "PageWorldX",
    .size_z = "PageWorldZ",
    .full_height = "MaxHeight",
    .raw_size = "Heightmap.raw.size",
    .raw_bytes = "Heightmap.raw.bpp",
    .reverse_rows = "Heightmap.flip",
    .heightmap = "Heightmap.image",
    .texture = "WorldTexture",
};

// The next line that says something, trimmed; empty at the end of the file.
static rs_slice next_entry(rs_scanner *scanner) {
    while (rs_next_line(scanner)) {
        rs_slice line = rs_slice_trim(scanner->line);
        if (!rs_is_remark(line))
            return line;
    }
    return (rs_slice){scanner->line.text, 0};
}

// A word, and its value after blanks.
static rs_setting setting_of(const rs_scanner *scanner) {
    rs_setting setting = {.text = scanner->line};
    rs_next_field(&setting.text, " \t", &setting.key);
    setting.value = rs_bare_value(setting.text);
    setting.place = rs_scanner_place(scanner, setting.value.length ? setting.value : scanner->line);
    return setting;
}

static void read_other_line(rs_map_reader *reader, rs_scanner *scanner) {
    rs_setting setting = setting_of(scanner);
    if (rs_slice_is_any_case(setting.key, "gravity"))
        rs_read_gravity(reader, &setting);
    else if (rs_slice_is_any_case(setting.key, "landuse-config") && !reader->has_land_use)
        rs_read_land_use(reader, setting.place, setting.value);
    else if (rs_slice_is_any_case(setting.key, "tree_begin"))
        while (rs_next_line(scanner) && !rs_slice_starts_any_case(scanner->line, "tree_end"))
            continue;
}

static void refuse(rs_map_reader *reader, const rs_scanner *scanner, const char *wanted) {
    if (!reader->status)
        rs_log_error(&reader->loader->log, (rs_place){scanner->file, scanner->line_number, 0}, "bad-header",
                     "here a .terrn has %s", wanted);
    rs_map_check(reader, RIGSIM_ERROR_INPUT);
}

// The water, the sky and the start.
static void read_header(rs_map_reader *reader, rs_scanner *scanner) {
    rigsim_terrain_info *info = &reader->terrain->info;
    rs_slice line = next_entry(scanner);
    for (; rs_is_letter(rs_slice_at(line, 0)); line = next_entry(scanner)) {
        rs_setting setting = setting_of(scanner);
        if (rs_slice_is_any_case(setting.key, "w"))
            info->has_water = rs_setting_numbers(&reader->loader->log, &setting, -RS_TERRAIN_REACH,
                                                 RS_TERRAIN_REACH, &info->water_level, 1);
        else
            read_other_line(reader, scanner);
    }
    line = rs_bare_value(next_entry(scanner)); // the one before it was the sky's colour
    double numbers[RS_MOST_NUMBERS];
    // Places for a camera and a person follow the vehicle's, but not in every map.
    bool is_read = rs_read_numbers(line, numbers, 9) || rs_read_numbers(line, numbers, 6) ||
                   rs_read_numbers(line, numbers, 3);
    if (is_read && rs_all_within(numbers, 3, RS_TERRAIN_REACH))
        rs_point_store(info->start, rs_point_of(numbers));
    else
        refuse(reader, scanner, "the nine numbers of its start, after a line for the colour of its sky");
}

void rs_read_old_map(rs_map_reader *reader, const char *path) {
    rs_scanner scanner = {.file = path};
    if (!rs_map_read_text(reader, path, true, &scanner.rest))
        return;
    rs_slice title = next_entry(&scanner);
    rs_slice name = rs_bare_value(next_entry(&scanner));
    reader->terrain->info.name = rs_map_keep(reader, title);
    if (!name.length) {
        refuse(reader, &scanner, "the name of its .cfg file, after its title");
        return;
    }
    const char *file = rs_map_find_needed(reader, rs_scanner_place(&scanner, name), name);
    if (file)
        rs_read_geometry(reader, file, &CFG_KEYS);
    read_header(reader, &scanner);
    rs_read_placements(reader, scanner, read_other_line);
}
