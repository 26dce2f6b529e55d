// Spots numbers typed with decimal commas. A comma parts fields, so "0,5" is silently a 0 and a 5.
#include "truck/fields.h"

#include <string.h>

enum {
    MAX_FRACTION_DIGITS = 9,
};

static char kind_at(const char *shape, uint32_t index) {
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

static bool is_whole(rs_slice text) {
    return is_digits(rs_slice_after(text, rs_slice_at(text, 0) == '-'));
}

// Whether this field and the next could be the two halves of a number.
static bool is_pair(const truck_fields *in, uint32_t index) {
    rs_slice whole = rs_truck_field(in, index), fraction = rs_truck_field(in, index + 1);
    return is_whole(whole) && is_digits(fraction) && fraction.text == whole.text + whole.length + 1 &&
           fraction.text[-1] == ',' && fraction.length <= MAX_FRACTION_DIGITS;
}

// Where blanks part the values, as in "1, 0,5, 2,25": joining each pair must give a line of the right shape.
static uint32_t first_pair_among_blanks(const truck_fields *in, const truck_syntax *syntax) {
    uint32_t first = RIGSIM_NONE, values = 0, wholes = 0;
    for (uint32_t i = 0; i < in->count && !rs_truck_in_comment(in, in->items[i]); i++, values++) {
        wholes += is_whole(in->items[i]);
        if (!is_pair(in, i))
            continue;
        rs_slice fraction = in->items[i + 1];
        bool is_round =
            fraction.length > 2 && fraction.text[0] != '0' && rs_slice_ends_any_case(fraction, "00");
        if (kind_at(syntax->shape, values) != 'r' || is_pair(in, i + 1) || is_round)
            return RIGSIM_NONE;
        first = first == RIGSIM_NONE ? i : first;
        i++;
    }
    return wholes > 1 && values >= syntax->min_fields ? first : RIGSIM_NONE;
}

// Where commas part everything, as in "1,0,5,2,25": numbers spill into a word's place, or off the end.
static uint32_t first_pair_of_overflow(const truck_fields *in, const truck_syntax *syntax) {
    uint32_t first = RIGSIM_NONE;
    for (uint32_t i = 0; i < in->count && !rs_truck_in_comment(in, in->items[i]); i++) {
        char kind = kind_at(syntax->shape, i);
        if (first != RIGSIM_NONE && kind != 'r' && kind != 'i')
            return is_whole(in->items[i]) ? first : RIGSIM_NONE;
        if (first == RIGSIM_NONE && kind == 'r' && is_pair(in, i))
            first = i;
    }
    return RIGSIM_NONE;
}

static bool has_decimal_point(const truck_fields *in) {
    for (const char *c = in->data.text; c + 1 < in->comment; c++)
        if (c[0] == '.' && rs_is_digit(c[1]))
            return true;
    return false;
}

void rs_truck_check_commas(truck_fields *in) {
    const truck_syntax *syntax = &rs_truck_syntax[in->line->keyword];
    if (!syntax->shape[0] || in->count <= syntax->min_fields || has_decimal_point(in))
        return;
    uint32_t pair = first_pair_among_blanks(in, syntax);
    pair = pair == RIGSIM_NONE ? first_pair_of_overflow(in, syntax) : pair;
    if (pair != RIGSIM_NONE)
        rs_truck_warn(
            in, in->items[pair], "decimal-comma",
            "this line seems to use decimal commas, but a comma parts two values: write a point, as "
            "in %.*s.%.*s",
            RS_QUOTE(in->items[pair]), RS_QUOTE(in->items[pair + 1]));
}
