// A line has two readings: the game's, in which every comma parts two fields, and the typist's, in which a
// comma between two digits is inside a number. Each is held against the shape that its keyword wants.
#include "truck/commas.h"

#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

#include <string.h>

enum {
    GROUP_DIGITS = 3,
    NODES_SAMPLED = 100, // lines, to tell how a file writes its numbers
};

// What the typist's reading of a line comes to.
typedef struct reading {
    bool fits;
    rs_slice first; // number that is in pieces
    uint32_t values;
    bool has_decimal_comma, has_thousands, has_either;
    bool has_spaces;  // inside a number
    bool is_unlikely; // as "9000,1200" is, and any in a line that also has bare commas between its values
} reading;

static char kind_at(const truck_fields *in, uint32_t index) {
    const char *shape = rs_truck_syntax[in->line->keyword].shape;
    uint32_t length = (uint32_t)strlen(shape);
    if (shape[length - 1] == '+' && index + 1 >= length)
        return shape[length - 2];
    return (char)(index < length ? shape[index] : 0);
}

static bool is_digits(rs_slice text) {
    for (uint32_t i = 0; i < text.length; i++)
        if (!rs_is_digit(text.text[i]))
            return false;
    return text.length > 0;
}

static rs_slice before_comment(const truck_fields *in, rs_slice field) {
    return rs_truck_in_comment(in, field) ? rs_slice_head(field, 0)
                                          : rs_slice_head(field, (uint32_t)(in->comment - field.text));
}

static bool is_number(const truck_fields *in, rs_slice field) {
    double value;
    return rs_read_typed(before_comment(in, field), &value) != RS_TYPED_NO_NUMBER;
}

// The comma, or the space before a group of thousands, that may tie a field to the next; 0 for none.
static char tie_after(const truck_fields *in, uint32_t index) {
    rs_slice left = in->items[index], right = rs_truck_field(in, index + 1);
    if (!left.length || !rs_is_digit(left.text[left.length - 1]) || !rs_is_digit(rs_slice_at(right, 0)) ||
        right.text != left.text + left.length + 1 || rs_truck_in_comment(in, right))
        return 0;
    if (right.text[-1] == ',')
        return ',';
    bool is_group = right.text[-1] == ' ' && is_digits(rs_slice_head(right, GROUP_DIGITS)) &&
                    right.length >= GROUP_DIGITS && !rs_is_digit(rs_slice_at(right, GROUP_DIGITS));
    return is_group && rs_slice_has_word(in->data, ", ") ? ' ' : 0;
}

// The fields from *index on that are tied together. Moves *index past them.
static rs_slice take_run(const truck_fields *in, uint32_t *index) {
    const char *start = in->items[*index].text;
    while (tie_after(in, *index))
        ++*index;
    rs_slice last = in->items[(*index)++];
    return (rs_slice){start, (uint32_t)(last.text + last.length - start)};
}

static bool is_misplaced(const truck_fields *in, uint32_t position, rs_slice field, rs_slice previous) {
    char kind = kind_at(in, position);
    if (kind == 'v')
        return position > 1 && is_number(in, field) && is_number(in, previous);
    return (kind == 'w' || !kind) && is_number(in, field);
}

static bool takes_real(const truck_fields *in, uint32_t position) {
    return kind_at(in, position) == 'r' || kind_at(in, position) == 'v';
}

// Whether this field and the next could be the pieces of a number.
static bool starts_number(const truck_fields *in, uint32_t index) {
    rs_slice whole = in->items[index], next = before_comment(in, rs_truck_field(in, index + 1));
    if (!takes_real(in, index) || !tie_after(in, index))
        return false;
    double value;
    rs_typing typing = rs_read_typed((rs_slice){whole.text, whole.length + 1 + next.length}, &value);
    return typing != RS_TYPED_NO_NUMBER;
}

// Nobody means a value to be written as 05, 000 or -0.
static bool has_telling_zero(const truck_fields *in, uint32_t index) {
    rs_slice next = before_comment(in, in->items[index + 1]);
    return (next.text[0] == '0' && rs_is_digit(rs_slice_at(next, 1))) || rs_slice_is(in->items[index], "-0");
}

// The first number in pieces, if the game's reading of the line makes no sense; otherwise RIGSIM_NONE.
static uint32_t cause_of_nonsense(const truck_fields *in) {
    uint32_t first = RIGSIM_NONE;
    for (uint32_t i = 0; i < in->count && !rs_truck_in_comment(in, in->items[i]); i++) {
        if (first != RIGSIM_NONE && is_misplaced(in, i, in->items[i], in->items[i - 1]))
            return first;
        if (starts_number(in, i) && has_telling_zero(in, i))
            return i;
        if (first == RIGSIM_NONE && starts_number(in, i))
            first = i;
    }
    return RIGSIM_NONE;
}

static bool note_number(reading *typed, rs_slice run) {
    double value;
    rs_typing typing = rs_read_typed(run, &value);
    typed->first = typed->first.text ? typed->first : run;
    typed->has_decimal_comma |= typing == RS_TYPED_DECIMAL_COMMA;
    typed->has_thousands |= typing == RS_TYPED_DECORATED;
    typed->has_either |= typing == RS_TYPED_EITHER_WAY;
    typed->has_spaces |= rs_slice_has(run, ' ');
    rs_slice fraction = rs_slice_right_of(run, ',');
    typed->is_unlikely |= typing == RS_TYPED_DECIMAL_COMMA && fraction.length > 2 &&
                          fraction.text[0] != '0' && rs_slice_ends_any_case(fraction, "00");
    return typing != RS_TYPED_NO_NUMBER;
}

static reading read_as_typed(const truck_fields *in) {
    reading typed = {.fits = true};
    rs_slice previous = {"", 0};
    for (uint32_t i = 0; typed.fits && i < in->count && !rs_truck_in_comment(in, in->items[i]);
         typed.values++) {
        uint32_t first = i;
        rs_slice run = before_comment(in, take_run(in, &i));
        typed.fits = !is_misplaced(in, typed.values, run, previous) &&
                     (i == first + 1 || (takes_real(in, typed.values) && note_number(&typed, run)));
        typed.is_unlikely |=
            previous.length && run.text == previous.text + previous.length + 1 && run.text[-1] == ',';
        previous = run;
    }
    typed.fits &= typed.first.text && typed.values >= rs_truck_syntax[in->line->keyword].min_fields;
    return typed;
}

void rs_truck_join_numbers(truck_fields *in) {
    rs_slice *joined = in->truck->fields.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->count;)
        joined[count++] = take_run(in, &i);
    in->count = count;
}

bool rs_truck_uses_decimal_commas(truck *t, rs_slice text) {
    truck_fields in = {.truck = t};
    uint32_t sampled = 0, with_commas = 0, with_points = 0;
    truck_keyword block = KEY_NONE;
    for (rs_scanner scanner = {.rest = text}; sampled < NODES_SAMPLED && rs_next_line(&scanner);) {
        truck_line line = {.text = rs_slice_trim(scanner.line), .keyword = block};
        truck_keyword keyword = rs_truck_leading_keyword(line.text);
        if (keyword != KEY_NONE && rs_truck_syntax[keyword].form & (BLOCK | CLOSES))
            block = keyword;
        if (keyword != KEY_NONE || (block != KEY_NODES && block != KEY_NODES2))
            continue;
        rs_truck_split(&in, &line);
        if (!in.count || rs_truck_in_comment(&in, in.items[0]))
            continue;
        sampled++;
        with_points += rs_slice_has(before_comment(&in, in.data), '.');
        with_commas += cause_of_nonsense(&in) != RIGSIM_NONE && read_as_typed(&in).fits;
    }
    return with_commas > with_points;
}

static void warn_of_doubt(truck_fields *in, rs_slice number) {
    rs_truck_warn(
        in, number, "decimal-comma",
        "'%.*s' looks like one number, but is read as two or more; write a decimal point and nothing "
        "between thousands, or else put ', ' between the values",
        RS_QUOTE(number));
}

static void join(truck_fields *in, const reading *typed) {
    truck *t = in->truck;
    bool is_decimal = t->uses_decimal_commas || typed->has_decimal_comma;
    in->line->commas = is_decimal ? COMMAS_ARE_DECIMAL : COMMAS_PART_THOUSANDS;
    rs_truck_join_numbers(in);
    if (!t->has_named_commas)
        rs_truck_warn(
            in, typed->first, "decimal-comma",
            "'%.*s' is read as one number%s, but the game cuts it in pieces; write a decimal point and "
            "nothing between thousands",
            RS_QUOTE(typed->first), t->uses_decimal_commas ? ", like others in this file" : "");
    t->has_named_commas = t->uses_decimal_commas;
}

void rs_truck_settle_commas(truck_fields *in) {
    const truck_syntax *syntax = &rs_truck_syntax[in->line->keyword];
    if (!syntax->shape[0] || in->count <= syntax->min_fields)
        return;
    uint32_t cause = cause_of_nonsense(in);
    reading typed = read_as_typed(in);
    bool in_habit = in->truck->uses_decimal_commas;
    bool is_likely = typed.fits && typed.values > 1 && !typed.has_spaces && !typed.is_unlikely;
    bool is_meant = typed.fits && (cause != RIGSIM_NONE || (is_likely && in_habit));
    if (is_meant && (!typed.has_either || in_habit || typed.has_decimal_comma != typed.has_thousands)) {
        join(in, &typed);
    } else if (is_meant || is_likely) {
        warn_of_doubt(in, typed.first);
    } else if (cause != RIGSIM_NONE) {
        rs_slice left = in->items[cause], right = in->items[cause + 1];
        warn_of_doubt(in, (rs_slice){left.text, left.length + 1 + right.length});
    }
}
