// Inertia: how fast an input may start and stop changing.
#include "machinery/ram.h"

#include "base/curve.h"

#define CAUGHT_UP 0.002f // a smaller gap between input and output restarts the curve

const rigsim_inertia *rs_inertia_of(const rigsim_rig *rig, uint32_t row) {
    if (row == RIGSIM_NONE)
        return NULL;
    const rigsim_inertia *inertia =
        (const rigsim_inertia *)rs_desc_rows(rig->desc, RIGSIM_TABLE_INERTIAS) + row;
    return inertia->start_curve.count && inertia->stop_curve.count ? inertia : NULL;
}

float rs_inertia_chase(rs_inertia_filter *filter, const rigsim_rig *rig, const rigsim_inertia *inertia,
                       float input) {
    if (fabsf(input - filter->output) < CAUGHT_UP)
        filter->clock = 0;
    filter->clock += RS_STEP_SECONDS;

    bool starting = fabsf(input) > fabsf(filter->output);
    rigsim_list curve = starting ? inertia->start_curve : inertia->stop_curve;
    float progress = rs_clamp((starting ? inertia->start_pace : inertia->stop_pace) * filter->clock, 0, 1);
    float share =
        rs_spline(rs_desc_numbers(rig->desc, curve), curve.count, progress * (float)(curve.count - 1));
    filter->output = rs_towards(filter->output, input, rs_max(share * inertia->rate * RS_STEP_SECONDS, 0));
    return filter->output;
}

void rs_inertia_transfer(rs_inertia_filter *filter, rs_archive *archive) {
    rs_archive_floats(archive, &filter->output, 1);
    rs_archive_floats(archive, &filter->clock, 1);
}
