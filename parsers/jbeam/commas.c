#include "jbeam/commas.h"

#include "jbeam/jbeam.h"
#include "text/number.h"

enum {
    GROUP_DIGITS = 3,
    MOST_BYTES = 40,
    MOST_DECIMALS = 15, // that a double holds exactly
};

static bool could_be_thousands(rs_slice text) {
    text = rs_slice_after(text, rs_slice_at(text, 0) == '-' || rs_slice_at(text, 0) == '+');
    text = rs_slice_head(text, rs_slice_find(text, '.'));
    uint32_t lead = rs_slice_find(text, ',');
    if (!lead || lead > GROUP_DIGITS || lead == text.length || text.text[0] == '0' ||
        (text.length - lead) % (GROUP_DIGITS + 1))
        return false;
    for (uint32_t i = 0; i < text.length; i++)
        if ((text.length - i) % (GROUP_DIGITS + 1) ? !rs_is_digit(text.text[i]) : text.text[i] != ',')
            return false;
    return true;
}

// With each comma as a point, or left out.
static bool reads_as(rs_slice text, bool is_decimal, double *number) {
    char plain[MOST_BYTES];
    uint32_t length = 0;
    for (uint32_t i = 0; i < text.length; i++)
        if (text.text[i] != ',' || is_decimal)
            plain[length++] = (char)(text.text[i] == ',' ? '.' : text.text[i]);
    return rs_is_real((rs_slice){plain, length}, number);
}

jbeam_commas rs_jbeam_read_commas(rs_slice text, double *number) {
    if (text.length > MOST_BYTES || !rs_slice_has(text, ','))
        return JBEAM_COMMAS_NONE;
    bool is_decimal = reads_as(text, true, number);
    if (!could_be_thousands(text))
        return is_decimal ? JBEAM_COMMAS_CLEAR : JBEAM_COMMAS_NONE;
    if (is_decimal)
        return JBEAM_COMMAS_AMBIGUOUS;
    return reads_as(text, false, number) ? JBEAM_COMMAS_CLEAR : JBEAM_COMMAS_NONE;
}

static bool has_trait(const jbeam_value *array, uint32_t index, uint8_t trait) {
    return index < array->count && array->items[index].kind == JBEAM_NUMBER &&
           array->items[index].traits & trait;
}

static bool is_split_at(const jbeam_value *array, uint32_t i) {
    return has_trait(array, i, JBEAM_IS_WHOLE) && !has_trait(array, i, JBEAM_IS_TIGHT) &&
           has_trait(array, i + 1, JBEAM_IS_WHOLE) && has_trait(array, i + 1, JBEAM_IS_TIGHT) &&
           !has_trait(array, i + 2, JBEAM_IS_TIGHT) && array->items[i + 1].count <= MOST_DECIMALS;
}

// 0 unless every comma without a space lies in such a number, since otherwise it is the author's habit.
static uint32_t count_split_numbers(const jbeam_value *array) {
    uint32_t split = 0, tight = 0;
    for (uint32_t i = 0; i < array->count; i++) {
        split += is_split_at(array, i);
        tight += has_trait(array, i, JBEAM_IS_TIGHT);
    }
    return split == tight ? split : 0;
}

bool rs_jbeam_has_split_number(const jbeam_value *array) {
    for (uint32_t i = 0; i < array->count; i++)
        if (has_trait(array, i, JBEAM_IS_WHOLE) && has_trait(array, i + 1, JBEAM_IS_TIGHT))
            return true;
    return false;
}

static jbeam_value join_decimals(const jbeam_value *halves) {
    double scale = 1;
    for (uint32_t i = 0; i < halves[1].count; i++)
        scale *= 10;
    jbeam_value joined = halves[0];
    joined.number = copysign((fabs(halves[0].number) * scale + halves[1].number) / scale, halves[0].number);
    return joined;
}

const jbeam_value *rs_jbeam_join_split_cells(jbeam *j, const jbeam_value *cells, uint32_t excess) {
    if (count_split_numbers(cells) != excess)
        return NULL;
    for (uint32_t i = 0; i < cells->count; i++)
        if (is_split_at(cells, i) && cells->items[i].number != 0 && cells->items[i + 1].count == GROUP_DIGITS)
            return NULL;
    uint32_t mark = rs_jbeam_mark(j);
    for (uint32_t i = 0; i < cells->count; i++) {
        jbeam_value cell = cells->items[i];
        if (is_split_at(cells, i)) {
            cell = join_decimals(&cells->items[i++]);
            rs_jbeam_warn(j, cell.place, "decimal-comma",
                          "this has a decimal comma, and is read as %g; BeamNG needs a point", cell.number);
        }
        rs_jbeam_push(j, &cell);
    }
    return rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_ARRAY, cells->place));
}

void rs_jbeam_check_list(jbeam *j, const jbeam_value *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (!has_trait(list, i, JBEAM_IS_WHOLE))
            return;
    if (list->count > 2 && count_split_numbers(list))
        rs_jbeam_warn(j, list->place, "decimal-comma",
                      "this is read as %u numbers; if it has decimal commas, write points instead",
                      (unsigned)list->count);
}
