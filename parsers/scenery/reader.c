// Reads object files, follows their references, and brings every position into metres about one origin.
//
// Each file is parsed once, into entries, however often it is referred to.
#include "scenery/scenery.h"
#include "text/names.h"
#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

#define METRES_PER_DEGREE 111120.0 // 60 nautical miles
#define LARGEST_NUMBER 1e8
#define DEFAULT_TILE_SIZE 1000.0 // m

typedef enum units {
    DEGREES,
    METRES,
    TILES
} units;

typedef struct entry {
    const char *name;
    double numbers[RS_OBJECT_NUMBERS];
    uint32_t line;
    uint32_t target; // the file that a reference leads to, once `resolved`; RIGSIM_NONE for none
    bool is_reference, resolved, reported;
} entry;

typedef struct sheet {
    const char *path;
    uint32_t first, count; // entries
    units units;
    double tile_size; // m; 0 if it records none
    bool is_open;
    bool has_decimal_commas;
} sheet;

// Where a file's 0, 0 lies, and how its objects are turned and scaled.
typedef struct placement {
    rs_point position;
    double angle, scale[3];
    double unit; // m for each of its x and y, unless they are degrees
} placement;

typedef struct reader {
    rs_loader *loader;
    rigsim_scenery *scenery;
    const char *root;
    uint32_t known; // RIGSIM_SCENERY_*
    rs_array entries, sheets;
    rs_names paths;
    uint32_t visits;
} reader;

static const placement IN_PLACE = {.scale = {1, 1, 1}, .unit = 1};

static sheet *sheet_at(const reader *r, uint32_t index) {
    return (sheet *)r->sheets.items + index;
}

static entry *entry_at(const reader *r, uint32_t index) {
    return (entry *)r->entries.items + index;
}

// ---- one file

static const char SEPARATORS[] = " \t;";

// A comma after a value only parts it from the next.
static bool next_value(rs_slice *rest, rs_slice *field) {
    bool found = rs_next_field(rest, SEPARATORS, field);
    field->length -= field->length > 1 && rs_slice_ends_any_case(*field, ",");
    return found;
}

// In quotes, it may have blanks.
static bool next_name(rs_slice *rest, rs_slice *name) {
    rs_slice line = rs_slice_trim(*rest), inside = rs_slice_after(line, 1);
    if (rs_slice_at(line, 0) == '"' && rs_slice_has(inside, '"')) {
        *name = rs_slice_head(inside, rs_slice_find(inside, '"'));
        *rest = rs_slice_after(inside, name->length + 1 + (rs_slice_at(inside, name->length + 1) == ','));
        return true;
    }
    bool found = next_value(rest, name);
    *name = rs_unquoted(*name);
    return found;
}

static rs_slice before_comment(rs_slice line) {
    return rs_slice_head(line, rs_slice_find_word(line, "//"));
}

// It tells how to read the likes of 1,250.
static bool uses_decimal_commas(rs_slice text) {
    bool has_comma = false;
    for (rs_scanner scanner = {.rest = text}; rs_next_line(&scanner);) {
        for (rs_slice rest = before_comment(scanner.line), field; next_value(&rest, &field);) {
            double value;
            rs_typing typing = rs_read_typed(field, &value);
            if (typing == RS_TYPED_PLAINLY && rs_slice_has(field, '.'))
                return false;
            has_comma |= typing == RS_TYPED_DECIMAL_COMMA;
        }
    }
    return has_comma;
}

static bool read_numbers(reader *r, const sheet *file, const rs_scanner *scanner, rs_slice name,
                         rs_slice rest, double *numbers) {
    rs_log *log = &r->loader->log;
    rs_slice field;
    for (uint32_t i = 0; i < RS_OBJECT_NUMBERS; i++) {
        if (!next_value(&rest, &field)) {
            rs_log_warning(log, rs_scanner_place(scanner, name), "too-few-fields",
                           "'%.*s' is skipped: it needs 7 numbers with blanks between them, and has %u",
                           RS_QUOTE(name), (unsigned)i);
            return false;
        }
        rs_typing typing = rs_read_typed(field, &numbers[i]);
        if (typing == RS_TYPED_EITHER_WAY && !file->has_decimal_commas) {
            rs_log_warning(log, rs_scanner_place(scanner, field), "decimal-comma",
                           "'%.*s' is skipped: '%.*s' could be %g or %g; write the one that is meant",
                           RS_QUOTE(name), RS_QUOTE(field), numbers[i], 1000 * numbers[i]);
            return false;
        }
        if (typing == RS_TYPED_NO_NUMBER || !(fabs(numbers[i]) <= LARGEST_NUMBER)) {
            rs_log_warning(log, rs_scanner_place(scanner, field), "not-a-number",
                           "'%.*s' is skipped: '%.*s' is not a number like -12.5, within 1e8 of 0",
                           RS_QUOTE(name), RS_QUOTE(field));
            return false;
        }
    }
    if (next_value(&rest, &field))
        rs_log_warning(log, rs_scanner_place(scanner, field), "too-many-fields",
                       "what follows the seventh number is ignored");
    return true;
}

static bool mentions(rs_slice comment, const char *words) {
    for (; comment.length; comment = rs_slice_after(comment, 1))
        if (rs_slice_starts_any_case(comment, words))
            return true;
    return false;
}

static void read_comment(rs_slice comment, sheet *file) {
    if (mentions(comment, "saved in meters"))
        file->units = METRES;
    if (!mentions(comment, "original tile size"))
        return;
    double size;
    rs_slice rest = rs_slice_right_of(comment, '='), value;
    next_value(&rest, &value);
    rs_typing typing = rs_read_typed(value, &size);
    if (typing == RS_TYPED_NO_NUMBER)
        rs_parse_real(value, &size); // it may have a unit
    size *=
        typing == RS_TYPED_EITHER_WAY && !file->has_decimal_commas ? 1000 : 1; // no tile is a metre across
    file->units = TILES;
    file->tile_size = size > 0 && size <= LARGEST_NUMBER ? size : 0;
}

static rigsim_status read_entries(reader *r, rs_slice text, sheet *file) {
    text = rs_plain_spaces(text);
    file->has_decimal_commas = uses_decimal_commas(text);
    for (rs_scanner scanner = {.file = file->path, .rest = text}; rs_next_line(&scanner);) {
        rs_slice rest = before_comment(scanner.line), name;
        read_comment(rs_slice_after(scanner.line, rest.length), file);
        entry read = {.line = scanner.line_number};
        if (!next_name(&rest, &name) || !read_numbers(r, file, &scanner, name, rest, read.numbers))
            continue;
        read.name = rs_pool_string(&r->scenery->pool, name.text, name.length);
        read.is_reference = rs_slice_ends_any_case(name, ".txt");
        entry *added = read.name ? RS_PUSH(&r->entries, &r->loader->pool.allocator, entry) : NULL;
        if (!added)
            return RIGSIM_ERROR_MEMORY;
        *added = read;
        file->count++;
    }
    return RIGSIM_OK;
}

// The name's prefix says what the units are, and failing that the comments do.
static units units_of(const char *path, units by_comments) {
    rs_slice name = rs_path_name(path);
    if (rs_slice_starts_any_case(name, "abs") || rs_slice_is_any_case(name, RS_MAIN_OBJECTS) ||
        rs_slice_is_any_case(name, RS_AUTOMATIC_OBJECTS))
        return DEGREES;
    if (rs_slice_starts_any_case(name, "txt") && rs_is_digit(rs_slice_at(name, 3)))
        return TILES;
    return rs_slice_starts_any_case(name, "rel") ? METRES : by_comments;
}

static rigsim_status open_sheet(reader *r, const char *path, uint32_t *index) {
    rs_slice whole = rs_slice_of(path), text = {"", 0};
    *index = rs_names_add(&r->paths, whole, r->sheets.count);
    if (*index != r->sheets.count)
        return *index == RIGSIM_NONE ? RIGSIM_ERROR_MEMORY : RIGSIM_OK;
    sheet file = {.path = rs_pool_string(&r->scenery->pool, whole.text, whole.length),
                  .first = r->entries.count};
    if (!file.path)
        return RIGSIM_ERROR_MEMORY;
    bool is_main = *index == 0;
    rigsim_status status =
        is_main ? rs_read_text(r->loader, path, &text) : rs_read_optional_text(r->loader, path, &text);
    if (!status)
        status = read_entries(r, text, &file);
    if (status)
        return status;
    file.units = units_of(path, file.units);
    sheet *added = RS_PUSH(&r->sheets, &r->loader->pool.allocator, sheet);
    if (added)
        *added = file;
    return added ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
}

// Gives RIGSIM_NONE, with a warning, if there is no such file.
static rigsim_status find_sheet(reader *r, rs_slice name, rs_place from, uint32_t *index) {
    const rigsim_load_options *options = &r->loader->options;
    const char *path = rs_find_beside(r->loader, r->root, name);
    for (uint32_t i = 0; !path && i < options->common_folder_count; i++) {
        const char *inside = rs_path_join(&r->loader->pool, rs_slice_of(options->common_folders[i]),
                                          rs_slice_of(RS_MAIN_OBJECTS));
        path = inside ? rs_find_beside(r->loader, inside, name) : NULL;
    }
    if (path)
        return open_sheet(r, path, index);
    *index = RIGSIM_NONE;
    rs_log_warning(&r->loader->log, from, "file-not-found",
                   "'%.*s' is skipped: it is not within the scenery's folder or a common one",
                   RS_QUOTE(name));
    return RIGSIM_OK;
}

// ---- positions

// A sinusoidal projection.
static double easting(const rigsim_scenery_info *info, const double degrees[2]) {
    double longitude = degrees[0] - info->central_meridian;
    longitude -= 360 * floor(longitude / 360 + 0.5);
    return METRES_PER_DEGREE * longitude * rs_cos(degrees[1] * RS_RADIANS_PER_DEGREE);
}

static rs_point project(reader *r, const double degrees[2]) {
    rigsim_scenery_info *info = &r->scenery->info;
    if (!(r->known & RIGSIM_SCENERY_ORIGIN)) {
        info->origin[0] = degrees[0];
        info->origin[1] = degrees[1];
    }
    if (!(r->known & RIGSIM_SCENERY_MERIDIAN))
        info->central_meridian = info->origin[0];
    r->known |= RIGSIM_SCENERY_ORIGIN | RIGSIM_SCENERY_MERIDIAN;
    return (rs_point){easting(info, degrees) - easting(info, info->origin), 0,
                      METRES_PER_DEGREE * (info->origin[1] - degrees[1])};
}

// False if it is off the globe.
static bool locate(reader *r, units kind, const placement *group, const double numbers[2], rs_point *place) {
    if (kind == DEGREES) {
        if (!rs_is_on_globe(numbers))
            return false;
        *place = project(r, numbers);
        return true;
    }
    double east = numbers[0] * group->unit * group->scale[0],
           north = numbers[1] * group->unit * group->scale[2];
    double cosine = rs_cos(group->angle), sine = rs_sin(group->angle);
    *place = (rs_point){group->position.x + east * cosine - north * sine, group->position.y,
                        group->position.z - east * sine - north * cosine};
    return fabs(place->x) <= LARGEST_NUMBER && fabs(place->z) <= LARGEST_NUMBER;
}

// ---- objects and references

// A line gets one warning, however often its file is used.
static void warn_once(reader *r, uint32_t file, uint32_t index, const char *code, const char *reason) {
    entry *line = entry_at(r, index);
    if (!line->reported)
        rs_log_warning(&r->loader->log, (rs_place){sheet_at(r, file)->path, line->line, 1}, code, "'%.*s' %s",
                       RS_QUOTE(rs_slice_of(line->name)), reason);
    line->reported = true;
}

static rigsim_status add_object(reader *r, uint32_t file, uint32_t index, const placement *group,
                                rs_point place) {
    const entry *line = entry_at(r, index);
    rigsim_scenery_object *object =
        RS_PUSH(&r->scenery->objects, &r->scenery->pool.allocator, rigsim_scenery_object);
    if (!object)
        return RIGSIM_ERROR_MEMORY;
    rs_describe_object(rs_path_name(line->name), line->numbers, group->scale, object);
    object->name = line->name;
    object->file = sheet_at(r, file)->path;
    object->line = line->line;
    object->position[0] = place.x;
    object->position[1] += place.y;
    object->position[2] = place.z;
    object->angle += group->angle;
    if (object->type == RIGSIM_OBJECT_UNKNOWN)
        warn_once(r, file, index, "unknown-object", "is of no known type, and does nothing");
    return RIGSIM_OK;
}

// A reference's numbers are east, north, height, angle, and then the scales east, north and up.
static placement placement_of(const placement *group, const double *numbers, rs_point place) {
    place.y += numbers[2] * group->scale[1];
    return (placement){
        .position = place,
        .angle = group->angle + numbers[3],
        .scale = {group->scale[0] * numbers[4], group->scale[1] * numbers[6], group->scale[2] * numbers[5]},
        .unit = 1};
}

static double tile_unit(reader *r, const sheet *file, double size) {
    if (size > 0 || file->tile_size > 0)
        return size > 0 ? size : file->tile_size;
    rs_log_warning(&r->loader->log, (rs_place){file->path, 0, 0}, "no-tile-size",
                   "a tile is taken to be %g m; add the line `// Original tile size = SIZE`",
                   DEFAULT_TILE_SIZE);
    return DEFAULT_TILE_SIZE;
}

static rigsim_status resolve(reader *r, uint32_t file, uint32_t index) {
    entry line = *entry_at(r, index);
    if (line.resolved)
        return RIGSIM_OK;
    rigsim_status status = find_sheet(r, rs_slice_of(line.name),
                                      (rs_place){sheet_at(r, file)->path, line.line, 1}, &line.target);
    line.resolved = true;
    *entry_at(r, index) = line;
    return status;
}

// NOLINTBEGIN(misc-no-recursion): RIGSIM_MAX_SCENERY_DEPTH bounds it
static rigsim_status expand(reader *r, uint32_t file, const placement *group, uint32_t depth);

static rigsim_status visit(reader *r, uint32_t file, uint32_t index, const placement *group, uint32_t depth) {
    rigsim_status status = entry_at(r, index)->is_reference ? resolve(r, file, index) : RIGSIM_OK;
    entry line = *entry_at(r, index);
    if (status || (line.is_reference && line.target == RIGSIM_NONE))
        return status;
    const sheet *target = line.is_reference ? sheet_at(r, line.target) : NULL;
    rs_point place;
    if (target && target->is_open) {
        warn_once(r, file, index, "reference-cycle", "is skipped: it leads back to this file");
    } else if (target && depth == RIGSIM_MAX_SCENERY_DEPTH) {
        warn_once(r, file, index, "nesting-too-deep", "is skipped: references are nested too deeply");
    } else if (target && target->units == DEGREES) {
        return expand(r, line.target, &IN_PLACE, depth + 1);
    } else if (!locate(r, sheet_at(r, file)->units, group, line.numbers, &place)) {
        warn_once(r, file, index, "off-the-globe",
                  "is skipped: it is off the globe (a file in metres needs a name that starts with rel)");
    } else if (target) {
        placement inner = placement_of(group, line.numbers, place);
        inner.unit = target->units == TILES ? tile_unit(r, target, 0) : 1;
        return expand(r, line.target, &inner, depth + 1);
    } else {
        return add_object(r, file, index, group, place);
    }
    return RIGSIM_OK;
}

static rigsim_status expand(reader *r, uint32_t file, const placement *group, uint32_t depth) {
    sheet whole = *sheet_at(r, file);
    rigsim_status status = RIGSIM_OK;
    sheet_at(r, file)->is_open = true;
    for (uint32_t i = whole.first; i < whole.first + whole.count && !status; i++) {
        if (++r->visits > RIGSIM_MAX_SCENERY_OBJECTS) {
            rs_log_error(&r->loader->log, (rs_place){whole.path, entry_at(r, i)->line, 1}, "too-many-objects",
                         "with this line, the scenery comes to more than %d objects and references",
                         RIGSIM_MAX_SCENERY_OBJECTS);
            return RIGSIM_ERROR_LIMIT;
        }
        status = visit(r, file, i, group, depth);
    }
    sheet_at(r, file)->is_open = false;
    return status;
}
// NOLINTEND(misc-no-recursion)

static rigsim_status read_whole(reader *r, const char *path) {
    uint32_t file;
    rigsim_status status = open_sheet(r, path, &file);
    if (status)
        return status;
    placement whole = IN_PLACE;
    whole.unit = sheet_at(r, file)->units == TILES ? tile_unit(r, sheet_at(r, file), 0) : 1;
    return expand(r, file, &whole, 0);
}

static rigsim_status read_tile(reader *r, const rigsim_scenery_tile *tile) {
    uint32_t file;
    rigsim_status status = find_sheet(r, rs_slice_of(tile->name), (rs_place){r->root, 0, 0}, &file);
    if (status || file == RIGSIM_NONE)
        return status;
    placement corner = IN_PLACE;
    corner.position = project(r, tile->corner);
    corner.unit = tile_unit(r, sheet_at(r, file), tile->size);
    sheet_at(r, file)->units = TILES;
    return expand(r, file, &corner, 0);
}

// The objects of the ground's textures, as the original program saved them beside the main file.
static rigsim_status read_automatic(reader *r) {
    const char *path = rs_find_beside(r->loader, r->root, rs_slice_of(RS_AUTOMATIC_OBJECTS));
    bool wanted = path && rs_slice_is_any_case(rs_path_name(r->root), RS_MAIN_OBJECTS) &&
                  rs_names_find(&r->paths, rs_slice_of(path)) == RIGSIM_NONE;
    return wanted ? read_whole(r, path) : RIGSIM_OK;
}

rigsim_status rs_read_scenery(rs_loader *loader, const char *path, const rigsim_scenery_options *options,
                              rigsim_scenery *scenery) {
    reader r = {.loader = loader,
                .scenery = scenery,
                .root = path,
                .known = options->flags,
                .paths = {.pool = &loader->pool}};
    scenery->info =
        (rigsim_scenery_info){{options->origin[0], options->origin[1]}, options->central_meridian, 0, 0};
    rigsim_status status = read_whole(&r, path);
    for (uint32_t i = 0; i < options->tile_count && !status; i++)
        status = read_tile(&r, &options->tiles[i]);
    if (!status && !options->tile_count)
        status = read_automatic(&r);
    if (!status && !scenery->objects.count) {
        rs_log_error(&loader->log, (rs_place){path, 0, 0}, "no-objects",
                     "there is no object here; each is a line with a name and 7 numbers");
        status = RIGSIM_ERROR_INPUT;
    }
    scenery->info.object_count = scenery->objects.count;
    scenery->info.file_count = r.sheets.count;
    rs_array_release(&r.entries, &loader->pool.allocator);
    rs_array_release(&r.sheets, &loader->pool.allocator);
    return status;
}
