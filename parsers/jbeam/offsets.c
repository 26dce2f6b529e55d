// nodeOffset, nodeMove and nodeRotate. Nested slots stack them by a suffix, as in nodeMove2: the highest
// number acts first, and the plain key last.
#include "jbeam/build.h"

#include <string.h>

enum {
    LEVELS = 101, // the plain keys, and suffixes of up to two digits
};

typedef enum shift_kind {
    OFFSET,
    MOVE,
    ROTATE,
    SHIFT_KINDS,
} shift_kind;

static const char *const STEMS[SHIFT_KINDS] = {"nodeOffset", "nodeMove", "nodeRotate"};
static const float MOST_REACH = 1e6f; // m from the origin

typedef struct shifts {
    uint32_t level_count;
    const jbeam_value *at[LEVELS][SHIFT_KINDS];
} shifts;

// RIGSIM_NONE if the key is not the stem with a suffix.
static uint32_t level_of(rs_slice key, const char *stem) {
    rs_slice suffix = rs_slice_after(key, (uint32_t)strlen(stem));
    int32_t number = 0;
    if (!rs_slice_starts_any_case(key, stem) || suffix.length > 2)
        return RIGSIM_NONE;
    if (!suffix.length)
        return 0;
    return rs_is_digit(suffix.text[0]) && rs_parse_integer(suffix, &number) == suffix.length
               ? 1 + (uint32_t)number
               : RIGSIM_NONE;
}

static void gather_shift(const jbeam_value *row, rs_slice written, shifts *found) {
    for (uint32_t kind = 0; kind < SHIFT_KINDS; kind++) {
        uint32_t level = level_of(written, STEMS[kind]);
        if (level == RIGSIM_NONE)
            continue;
        char key[sizeof "nodeOffset99"];
        rs_slice suffix = rs_slice_after(written, (uint32_t)strlen(STEMS[kind]));
        rs_format(key, sizeof key, "%s%.*s", STEMS[kind], RS_QUOTE(suffix));
        for (; found->level_count <= level; found->level_count++)
            memset((void *)found->at[found->level_count], 0, sizeof found->at[0]);
        found->at[level][kind] = rs_jbeam_get(row, key);
    }
}

static void gather_shifts(jbeam *j, const jbeam_value *row, shifts *found) {
    found->level_count = 0;
    for (const jbeam_value *layer = row;
         rs_jbeam_is(layer, JBEAM_OBJECT) && rs_jbeam_spend(j, layer->count, row->place); layer = layer->base)
        for (uint32_t i = 0; i < layer->count; i++)
            gather_shift(row, layer->items[i].key, found);
}

static rs_vec distance_of(jbeam *j, const jbeam_value *xyz) {
    if (rs_jbeam_get(xyz, "x") && rs_jbeam_get(xyz, "y") && rs_jbeam_get(xyz, "z"))
        return rs_jbeam_as_vector(j, xyz, 0);
    if (xyz)
        rs_jbeam_warn(j, xyz->place, "too-few-fields", "%.*s is ignored: it needs all of x, y and z",
                      RS_QUOTE(xyz->key));
    return (rs_vec){0, 0, 0};
}

// About the file's y, then x, then z, as a flexbody is turned.
static rs_vec turned(jbeam *j, const jbeam_value *rotation, rs_vec a) {
    rs_vec degrees = rs_jbeam_as_vector(j, rotation, 0);
    a = rs_turn(a, (rs_vec){0, 1, 0}, rs_wrap_angle(rs_to_radians(degrees.y)));
    a = rs_turn(a, (rs_vec){1, 0, 0}, rs_wrap_angle(rs_to_radians(degrees.x)));
    return rs_turn(a, (rs_vec){0, 0, 1}, rs_wrap_angle(rs_to_radians(degrees.z)));
}

static rs_vec turned_about_pivot(jbeam *j, const jbeam_value *rotation, rs_vec point) {
    rs_vec pivot;
    pivot.x = rs_jbeam_number(j, rotation, "px", 0);
    pivot.y = rs_jbeam_number(j, rotation, "py", 0);
    pivot.z = rs_jbeam_number(j, rotation, "pz", 0);
    return rs_add(pivot, turned(j, rotation, rs_sub(point, pivot)));
}

rs_vec rs_jbeam_place(jbeam *j, const jbeam_value *row, rs_vec written) {
    shifts found;
    gather_shifts(j, row, &found);
    bool ignores_offsets = rs_jbeam_flag(row, "ignoreNodeOffset", false);
    rs_vec point = written;
    for (uint32_t level = found.level_count; level--;) {
        const jbeam_value *const *shift = found.at[level];
        rs_vec offset = distance_of(j, ignores_offsets ? NULL : shift[OFFSET]);
        offset.x *= (float)((point.x > 0) - (point.x < 0));
        point = rs_add(rs_add(point, offset), distance_of(j, shift[MOVE]));
        if (shift[ROTATE])
            point = turned_about_pivot(j, shift[ROTATE], point);
    }
    if (!(rs_length(point) <= MOST_REACH))
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, row->place, "node-too-far",
                      "this lies more than the limit of %g m from the origin", MOST_REACH);
    return rs_unrotate(&j->axes, point);
}

rs_vec rs_jbeam_aim(jbeam *j, const jbeam_value *row, rs_vec direction) {
    shifts found;
    gather_shifts(j, row, &found);
    for (uint32_t level = found.level_count; level--;)
        if (found.at[level][ROTATE])
            direction = turned(j, found.at[level][ROTATE], direction);
    return rs_unrotate(&j->axes, direction);
}

bool rs_jbeam_is_shifted(jbeam *j, const jbeam_value *row) {
    shifts found;
    gather_shifts(j, row, &found);
    return found.level_count > 0;
}
