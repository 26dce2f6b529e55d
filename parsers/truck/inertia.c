// The game's named inertia curves, and the rows that use them.
#include "truck/inertia.h"

#include "text/number.h"

#include <rigsim/machinery.h>

enum {
    SLOW = 100, // curve SLOW + n is the constant n percent
};

static const struct {
    const char *name;
    uint32_t count;
    float points[9];
} CURVES[] = {
    {"", 0, {0}},
    {"constant", 2, {1, 1}},
    {"linear", 2, {0, 1}},
    {"degressiv", 5, {0, 0.5f, 0.701f, 0.866f, 1}},
    {"progressiv", 5, {0, 0.063f, 0.25f, 0.564f, 1}},
    {"smooth", 6, {0, 0.032f, 0.256f, 0.743f, 0.968f, 1}},
    {"revprogressiv", 5, {1, 0.564f, 0.25f, 0.163f, 0.1f}},
    {"smoothcrane", 9, {0.9f, 0.9f, 0.9f, 0.1f, 0.332f, 0.556f, 0.743f, 0.968f, 1}},
};

static const int32_t SLOW_PERCENTS[] = {1, 2, 4, 8, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90};

static uint32_t curve_named(truck_fields *in, rs_slice name) {
    for (uint32_t i = 0; i < RS_COUNT_OF(CURVES); i++)
        if (!name.length || rs_truck_is(in, name, CURVES[i].name))
            return i;
    rs_slice digits = rs_slice_after(name, sizeof "slow" - 1);
    int32_t percent = 0;
    if (digits.length == 2 && rs_parse_integer(digits, &percent) == 2 &&
        rs_truck_is(in, rs_slice_head(name, sizeof "slow" - 1), "slow"))
        for (uint32_t i = 0; i < RS_COUNT_OF(SLOW_PERCENTS); i++)
            if (percent == SLOW_PERCENTS[i])
                return SLOW + (uint32_t)percent;
    if (rs_is_letter(name.text[0]) && !rs_truck_in_comment(in, name))
        rs_truck_complain(in, name, "unknown-word",
                          "there is no inertia curve '%.*s', so this has no inertia", RS_QUOTE(name));
    return 0;
}

void rs_truck_read_inertia(truck_fields *in, uint32_t first, truck_inertia *inertia) {
    inertia->start_pace = rs_truck_real(in, first + INERTIA_START_PACE);
    inertia->stop_pace = rs_truck_real(in, first + INERTIA_STOP_PACE);
    if (in->count > first + INERTIA_START_CURVE)
        inertia->start_curve = curve_named(in, in->items[first + INERTIA_START_CURVE]);
    if (in->count > first + INERTIA_STOP_CURVE)
        inertia->stop_curve = curve_named(in, in->items[first + INERTIA_STOP_CURVE]);
}

rigsim_list rs_truck_inertia_curve(truck *t, uint32_t curve) {
    if (curve < SLOW)
        return rs_desc_add_numbers(t->desc, CURVES[curve].points, CURVES[curve].count);
    float share = (float)(curve - SLOW) / 100, points[2] = {share, share};
    return rs_desc_add_numbers(t->desc, points, 2);
}

uint32_t rs_truck_inertia_row(truck_fields *in, truck_inertia inertia) {
    truck *t = in->truck;
    const truck_inertia *last = &t->last_inertia;
    if (t->last_inertia_row != RIGSIM_NONE && inertia.start_pace == last->start_pace &&
        inertia.stop_pace == last->stop_pace && inertia.start_curve == last->start_curve &&
        inertia.stop_curve == last->stop_curve)
        return t->last_inertia_row;
    t->last_inertia = inertia;
    t->last_inertia_row = rs_truck_count(t, RIGSIM_TABLE_INERTIAS);
    rigsim_inertia *row = rs_truck_add_row(in, RIGSIM_TABLE_INERTIAS);
    row->start_pace = inertia.start_pace;
    row->stop_pace = inertia.stop_pace;
    row->start_curve = rs_truck_inertia_curve(t, inertia.start_curve);
    row->stop_curve = rs_truck_inertia_curve(t, inertia.stop_curve);
    return t->last_inertia_row;
}

uint32_t rs_truck_line_inertia(truck_fields *in, uint32_t first) {
    truck_inertia own = {0, 0, 0, 0}, sticky = in->defaults->inertia;
    rs_truck_read_inertia(in, first, &own);
    if (own.start_pace != 0 && own.stop_pace != 0)
        return rs_truck_inertia_row(in, own);
    return sticky.start_pace > 0 || sticky.stop_pace > 0 ? rs_truck_inertia_row(in, sticky) : RIGSIM_NONE;
}
