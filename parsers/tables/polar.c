// A file has any heading, a line that begins with "alpha" and may name the columns, and then a row for each
// angle of attack.
#include "tables/polar.h"

#include "base/sort.h"
#include "text/file.h"
#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

#include <string.h>

static const double MAX_COEFFICIENT = 1000;
static const double PLATE_FORCE = 2;   // a flat plate's coefficient, square to the flow
static const double PLATE_DRAG = 0.02; // and edge on

enum {
    ANGLE,
    LIFT,
    DRAG,
    MOMENT,
    COLUMNS,
};

enum {
    MAX_FIELDS = 16,
    MAX_ROWS = 36001, // one every hundredth of a degree
    HALF_TURN = 180,  // degrees
    PLATE_STEP = 10,  // degrees between the rows that continue a table
};

typedef struct row {
    double values[COLUMNS]; // the angle is in degrees
    uint32_t line;
    bool is_wrapped; // it was written a turn away
} row;

typedef struct table {
    rs_loader *loader;
    rs_scanner scanner;
    uint32_t fields[COLUMNS]; // where each column is; the moment's may be RIGSIM_NONE
    rs_array rows;
    bool has_end[2]; // a row at minus half a turn, and at half a turn
} table;

static const rs_polar_fault NO_FAULT = {0};

static rs_polar_fault fault_at(const table *in, rs_slice part, const char *reason) {
    return (rs_polar_fault){reason, rs_scanner_place(&in->scanner, part)};
}

// ---- reading

static bool starts_heading(rs_slice line) {
    line = rs_slice_trim(rs_slice_after(line, rs_slice_at(line, 0) == '#'));
    return rs_slice_starts_any_case(rs_slice_after(line, rs_opening_quote(line)), "alpha");
}

// Columns that have no known names are in the usual order.
static void read_heading(table *in) {
    static const char *const NAMES[COLUMNS] = {"alpha", "cl", "cd", "cm"};
    uint32_t count = 0, other = RIGSIM_NONE; // a column such as "Cm0.25" or "moment"
    memset(in->fields, 0xff, sizeof in->fields);
    for (rs_slice rest = in->scanner.line, name;
         count < MAX_FIELDS && rs_next_field(&rest, " \t,;:#", &name);) {
        for (uint32_t column = LIFT; column < COLUMNS; column++)
            if (rs_slice_is_any_case(rs_unquoted(rs_slice_left_of(name, '(')), NAMES[column]))
                in->fields[column] = count;
        if (rs_slice_starts_any_case(name, "cm") || rs_slice_starts_any_case(name, "mom"))
            other = count;
        count += name.text[0] != '(' && name.text[0] != '['; // a unit is no column
    }
    bool is_named = in->fields[LIFT] != RIGSIM_NONE && in->fields[DRAG] != RIGSIM_NONE;
    for (uint32_t column = ANGLE; column < COLUMNS; column++)
        if (!is_named || column == ANGLE)
            in->fields[column] = column;
    if (is_named && in->fields[MOMENT] == RIGSIM_NONE)
        in->fields[MOMENT] = other;
}

// Commas part the values only where nothing else does, and otherwise they are decimal.
static uint32_t split_row(const table *in, rs_slice fields[MAX_FIELDS]) {
    rs_slice rest = in->scanner.line;
    if (rs_split(rest, " \t;", fields, 2) < 2 && !rs_slice_has(rest, '"'))
        return rs_split(rest, " \t;,", fields, MAX_FIELDS);
    uint32_t count = 0;
    for (rs_slice field; count < MAX_FIELDS && rs_next_field(&rest, " \t;\"", &field);) {
        field = rs_slice_after(field, field.text[0] == ',');
        field.length -= rs_slice_ends_any_case(field, ",");
        if (field.length)
            fields[count++] = field;
    }
    return count;
}

static bool is_row(const table *in) {
    rs_slice fields[MAX_FIELDS];
    double angle;
    return split_row(in, fields) && rs_read_typed(fields[0], &angle) != RS_TYPED_NO_NUMBER;
}

static rs_polar_fault add_row(table *in, row read) {
    if (in->rows.count > MAX_ROWS)
        return fault_at(in, in->scanner.line, "there are more than 36001 rows");
    row *added = RS_PUSH(&in->rows, &in->loader->pool.allocator, row);
    in->loader->pool.failed |= !added;
    if (!added)
        return fault_at(in, in->scanner.line, "memory ran out");
    *added = read;
    return NO_FAULT;
}

static rs_polar_fault read_row(table *in) {
    rs_slice fields[MAX_FIELDS];
    uint32_t count = split_row(in, fields);
    row read = {.line = in->scanner.line_number};
    for (uint32_t column = ANGLE; column < COLUMNS && in->fields[column] != RIGSIM_NONE; column++) {
        if (in->fields[column] >= count)
            return fault_at(in, in->scanner.line, "a row needs an angle, lift, drag and moment");
        rs_slice field = fields[in->fields[column]];
        if (rs_read_typed(field, &read.values[column]) == RS_TYPED_NO_NUMBER)
            return fault_at(in, field, "this is not a number");
        if (fabs(read.values[column]) > (column == ANGLE ? 2 * HALF_TURN : MAX_COEFFICIENT))
            return fault_at(in, field,
                            column == ANGLE ? "angles run from -180 to 180, or from 0 to 360"
                                            : "a coefficient must be within 1000 of 0");
    }
    double *angle = &read.values[ANGLE];
    in->has_end[*angle > 0] |= fabs(*angle) == HALF_TURN;
    read.is_wrapped = fabs(*angle) > HALF_TURN;
    *angle -= read.is_wrapped ? copysign(2 * HALF_TURN, *angle) : 0;
    return add_row(in, read);
}

// X-Plane's files go on after the table, with more tables or other data.
static rs_polar_fault read_rows(table *in) {
    bool has_heading = false;
    while (!(in->has_end[0] && in->has_end[1]) && rs_next_line(&in->scanner)) {
        rs_slice rest = in->scanner.line, word;
        rs_polar_fault found = NO_FAULT;
        if (!in->rows.count && starts_heading(in->scanner.line)) {
            read_heading(in);
            has_heading = true;
        } else if (!has_heading || !rs_next_field(&rest, " \t,;-", &word) || word.text[0] == '#') {
            continue; // a blank line, or a rule
        } else if (in->has_end[1] && !is_row(in)) {
            break;
        } else {
            found = read_row(in);
        }
        if (found.reason)
            return found;
    }
    const char *reason = in->rows.count < 2 ? "there are fewer than two rows" : NULL;
    return (rs_polar_fault){has_heading ? reason : "no line begins with \"alpha\"", {in->scanner.file, 0, 0}};
}

// ---- making a whole turn of it

// Well past the stall every section is much like a flat plate, whose centre of pressure moves aft as it
// turns.
static row plate_row(int32_t degrees) {
    double angle = degrees * RS_RADIANS_PER_DEGREE, normal = PLATE_FORCE * rs_sin(angle);
    double arm = fabs((double)degrees) / (2 * HALF_TURN); // chords behind the quarter
    return (row){
        .values = {degrees, normal * rs_cos(angle), normal * rs_sin(angle) + PLATE_DRAG, -normal * arm}};
}

static rs_polar_fault complete_turn(table *in) {
    const row *rows = in->rows.items;
    row low = rows[0], high = rows[0];
    bool is_wrapped = false;
    for (uint32_t i = 0; i < in->rows.count; i++) {
        low = rows[i].values[ANGLE] < low.values[ANGLE] ? rows[i] : low;
        high = rows[i].values[ANGLE] > high.values[ANGLE] ? rows[i] : high;
        is_wrapped |= rows[i].is_wrapped;
    }
    rs_polar_fault found = NO_FAULT;
    if (is_wrapped) { // it goes all the way round, so its two ends meet
        double gap = low.values[ANGLE] + 2 * HALF_TURN - high.values[ANGLE];
        double share = gap > 0 ? (HALF_TURN - high.values[ANGLE]) / gap : 0;
        row end = {.is_wrapped = true};
        for (uint32_t column = LIFT; column < COLUMNS; column++)
            end.values[column] = high.values[column] + share * (low.values[column] - high.values[column]);
        for (int32_t side = -1; side <= 1 && !found.reason; side += 2) {
            end.values[ANGLE] = side * HALF_TURN;
            found = add_row(in, end);
        }
        return found;
    }
    for (int32_t angle = -HALF_TURN; angle <= HALF_TURN && !found.reason; angle += PLATE_STEP)
        if (angle <= low.values[ANGLE] - PLATE_STEP || angle >= high.values[ANGLE] + PLATE_STEP)
            found = add_row(in, plate_row(angle));
    return found;
}

static bool are_alike(const row *a, const row *b) {
    return a->values[LIFT] == b->values[LIFT] && a->values[DRAG] == b->values[DRAG] &&
           a->values[MOMENT] == b->values[MOMENT];
}

// XFOIL lists angles as they were asked for, which is often up from 0 and then down from it.
static rs_polar_fault write_in_order(const table *in, rigsim_desc *desc, rigsim_list *polar) {
    const row *rows = in->rows.items, *last = NULL;
    uint64_t *keys = RS_TAKE(&in->loader->pool, uint64_t, in->rows.count);
    float *numbers = RS_TAKE(&in->loader->pool, float, (size_t)COLUMNS * in->rows.count), *next = numbers;
    if (!keys || !numbers)
        return fault_at(in, in->scanner.line, "memory ran out");
    for (uint32_t i = 0; i < in->rows.count; i++)
        keys[i] = (uint64_t)rs_sort_key(rs_to_radians(rows[i].values[ANGLE]) + 0.0f) << 32 | i;
    rs_sort(keys, in->rows.count);
    for (uint32_t i = 0; i < in->rows.count; i++) {
        const row *one = &rows[(uint32_t)keys[i]];
        bool is_repeated = last && keys[i] >> 32 == keys[i - 1] >> 32;
        if (is_repeated && !one->is_wrapped && !last->is_wrapped && !are_alike(one, last))
            return (rs_polar_fault){"an earlier row has this angle with other values",
                                    {in->scanner.file, one->line, 1}};
        if (is_repeated)
            continue;
        last = one;
        *next++ = rs_to_radians(one->values[ANGLE]);
        for (uint32_t column = LIFT; column < COLUMNS; column++)
            *next++ = (float)one->values[column];
    }
    *polar = rs_desc_add_numbers(desc, numbers, (uint32_t)(next - numbers));
    return NO_FAULT;
}

rs_polar_fault rs_read_polar(rs_loader *loader, const char *path, rigsim_desc *desc, rigsim_list *polar) {
    rs_slice text;
    rigsim_status status = rs_read_text(loader, path, &text);
    loader->pool.failed |= status == RIGSIM_ERROR_MEMORY;
    if (status)
        return (rs_polar_fault){"the file is empty, too large or not text", {path, 0, 0}};
    table in = {.loader = loader, .scanner = {.file = path, .rest = rs_plain_spaces(text)}};
    rs_polar_fault found = read_rows(&in);
    if (!found.reason)
        found = complete_turn(&in);
    if (!found.reason)
        found = write_in_order(&in, desc, polar);
    rs_array_release(&in.rows, &loader->pool.allocator);
    return found;
}
