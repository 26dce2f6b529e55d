#include "jbeam/commas.h"

#include "jbeam/jbeam.h"

enum {
    GROUP_DIGITS = 3,
    MOST_DECIMALS = 15, // that a double holds exactly
};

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
