// An .afl file has a heading, a line that begins with "alpha", and then rows of four numbers: the angle of
// attack in degrees, ascending from -180 to 180, and the coefficients of lift, drag and moment.
#include "tables/airfoil.h"

#include "text/file.h"
#include "text/number.h"
#include "text/scan.h"

#include <rigsim/aero.h>

#define MAX_COEFFICIENT 1000.0
#define MAX_ANGLE 180.0 // degrees

enum {
    COLUMNS = 4,
    MAX_POLAR_ROWS = 36001, // one every hundredth of a degree
};

static const struct {
    const char *name;
    uint32_t shape;
} STOCK[] = {
    {"NACA0009.afl", RIGSIM_AIRFOIL_NACA_0009},
    {"Clark-Y.afl", RIGSIM_AIRFOIL_CLARK_Y},
    {"NACA64.1.412.afl", RIGSIM_AIRFOIL_NACA_64_412},
    {"NACA64.3.618.afl", RIGSIM_AIRFOIL_NACA_64_618},
};

// Why a file cannot be used, and where. No `reason` means that it can.
typedef struct fault {
    const char *reason;
    rs_place place;
} fault;

static uint32_t stock_shape(rs_slice name) {
    for (uint32_t i = 0; i < RS_COUNT_OF(STOCK); i++)
        if (rs_slice_is_any_case(name, STOCK[i].name))
            return STOCK[i].shape;
    return RIGSIM_AIRFOIL_POLAR;
}

// `previous` is NULL for the first row.
static fault read_row(const rs_scanner *scanner, const float *previous, float row[COLUMNS]) {
    rs_slice fields[COLUMNS];
    if (rs_split(scanner->line, " \t", fields, COLUMNS) < COLUMNS)
        return (fault){"a row needs an angle, lift, drag and moment",
                       rs_scanner_place(scanner, scanner->line)};
    for (uint32_t i = 0; i < COLUMNS; i++) {
        double value = 0;
        rs_place place = rs_scanner_place(scanner, fields[i]);
        if (!rs_is_real(fields[i], &value))
            return (fault){rs_slice_has(fields[i], ',') ? "write numbers with decimal points, and no commas"
                                                        : "this is not a number",
                           place};
        if (fabs(value) > (i ? MAX_COEFFICIENT : MAX_ANGLE))
            return (fault){i ? "a coefficient must be within 1000 of 0" : "angles run from -180 to 180",
                           place};
        row[i] = i ? (float)value : rs_to_radians(value);
    }
    if (previous && row[0] <= previous[0])
        return (fault){"each angle must be greater than the one before",
                       rs_scanner_place(scanner, fields[0])};
    return (fault){0};
}

// Fills an array of rows; one that cannot grow fails the loader's pool.
static fault read_rows(rs_loader *loader, rs_scanner *scanner, rs_array *rows) {
    const rs_place whole_file = {scanner->file, 0, 0};
    do {
        if (!rs_next_line(scanner))
            return (fault){"no line begins with \"alpha\"", whole_file};
    } while (!rs_slice_starts_any_case(rs_slice_trim(scanner->line), "alpha"));

    while (rs_next_line(scanner)) {
        if (!rs_slice_trim(scanner->line).length)
            continue;
        if (rows->count == MAX_POLAR_ROWS)
            return (fault){"there are more than 36001 rows", rs_scanner_place(scanner, scanner->line)};
        float *row = rs_array_push(rows, &loader->pool.allocator, sizeof(float[COLUMNS]), 1);
        if (!row) {
            loader->pool.failed = true;
            return (fault){"memory ran out", whole_file};
        }
        fault found = read_row(scanner, rows->count > 1 ? row - COLUMNS : NULL, row);
        if (found.reason || row[0] >= RS_HALF_TURN)
            return found;
    }
    return (fault){rows->count < 2 ? "there are fewer than two rows" : NULL, whole_file};
}

static fault read_polar(rs_loader *loader, const char *path, rigsim_desc *desc, rigsim_list *polar) {
    rs_scanner scanner = {.file = path};
    rigsim_status status = rs_read_text(loader, path, &scanner.rest);
    loader->pool.failed |= status == RIGSIM_ERROR_MEMORY;
    if (status)
        return (fault){"the file is empty, too large or not text", {path, 0, 0}};
    rs_array rows = {0};
    fault found = read_rows(loader, &scanner, &rows);
    if (!found.reason)
        *polar = rs_desc_add_numbers(desc, rows.items, rows.count * COLUMNS);
    rs_array_release(&rows, &loader->pool.allocator);
    return found;
}

// Its own loader keeps quiet, since an airfoil that cannot be read must not refuse the rig.
static void look_up(rs_loader *outer, rigsim_desc *desc, rs_slice name, rigsim_airfoil *airfoil) {
    rs_log *log = &outer->log;
    rs_loader loader = {.options = outer->options,
                        .pool = {.allocator = desc->allocator},
                        .log = {.allocator = desc->allocator}};
    const char *path = rs_find_beside(&loader, rigsim_desc_text(desc, airfoil->source.file), name);
    fault found = path ? read_polar(&loader, path, desc, &airfoil->polar) : (fault){0};
    if (!path || found.reason)
        airfoil->shape = stock_shape(name);
    bool built_in = airfoil->shape != RIGSIM_AIRFOIL_POLAR;
    const char *fallback =
        built_in ? "the built-in airfoil of that name is used" : "it will give no lift or drag";
    if (loader.pool.failed)
        desc->failure = desc->failure ? desc->failure : RIGSIM_ERROR_MEMORY;
    else if (found.reason)
        rs_log_warning(log, found.place, "bad-airfoil", "%s; until airfoil \"%.*s\" is mended, %s",
                       found.reason, RS_QUOTE(name), fallback);
    else if (!path && !built_in)
        rs_log_warning(log, rs_desc_place(desc, airfoil->source), "unknown-airfoil",
                       "airfoil \"%.*s\" is not built in; until its file is put beside this one, %s",
                       RS_QUOTE(name), fallback);
    rs_pool_release(&loader.pool);
}

uint32_t rs_airfoil_named(rs_loader *loader, rigsim_desc *desc, rs_slice name, rigsim_source source) {
    uint32_t count = rs_desc_count(desc, RIGSIM_TABLE_AIRFOILS);
    const rigsim_airfoil *known = rs_desc_rows(desc, RIGSIM_TABLE_AIRFOILS);
    for (uint32_t i = 0; i < count; i++)
        if (rs_slice_is(name, rigsim_desc_text(desc, known[i].name)))
            return i;
    rigsim_airfoil *airfoil =
        rs_add_row(desc, RIGSIM_TABLE_AIRFOILS, source, &loader->log, rs_desc_place(desc, source));
    if (!airfoil)
        return RIGSIM_NONE;
    airfoil->name = rs_add_slice(desc, name);
    look_up(loader, desc, name, airfoil);
    return desc->failure ? RIGSIM_NONE : count;
}
