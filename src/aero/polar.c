// Resamples each airfoil's curves, and finds the angles at which it stalls.
#include "aero/polar.h"

#define STALL_LOSS 0.03f // of lift coefficient: a lesser dip is noise in a measured polar

enum {
    POLAR_COLUMNS = 4, // angle, lift, drag, moment
    // Stall is sought within 30 degrees. Further out, even a flat plate's lift rises again.
    STALL_SEARCH_SAMPLES = 30 + RS_POLAR_FINE_DEGREES * (RS_POLAR_FINE_STEPS - 1),
};

static float degrees_of_sample(int sample) {
    float offset = (float)(sample - RS_POLAR_MIDDLE);
    float fine = rs_limit(offset, RS_POLAR_FINE_DEGREES * RS_POLAR_FINE_STEPS);
    return rs_min(fine / RS_POLAR_FINE_STEPS + (offset - fine), 180);
}

static float angle_of_sample(int sample) {
    return (float)(degrees_of_sample(sample) * RS_RADIANS_PER_DEGREE);
}

static bool ascends(const float *rows, uint32_t count) {
    for (size_t i = 1; i < count; i++)
        if (rows[i * POLAR_COLUMNS] <= rows[(i - 1) * POLAR_COLUMNS])
            return false;
    return true;
}

static void store(rs_quad *sample, rs_vec value) {
    *sample = (rs_quad){rs_snap(value.x), rs_snap(value.y), rs_snap(value.z), 0};
}

static void resample(rs_polar *polar, const float *rows, uint32_t count) {
    const float *row = rows, *last = rows + (size_t)(count - 1) * POLAR_COLUMNS;
    for (int i = 0; i < RS_POLAR_SAMPLES; i++) {
        float angle = angle_of_sample(i);
        while (row < last && row[POLAR_COLUMNS] <= angle)
            row += POLAR_COLUMNS;
        rs_vec value = rs_vec_of(row + 1);
        if (row < last && angle > row[0]) {
            const float *next = row + POLAR_COLUMNS;
            float share = (angle - row[0]) / (next[0] - row[0]);
            value = rs_add_scaled(value, rs_sub(rs_vec_of(next + 1), value), share);
        }
        store(&polar->samples[i], value);
    }
}

// The angle of the first peak of lift on one side (+1 or -1), or half a turn for an airfoil without any.
static float stall_angle(const rs_polar *polar, int side) {
    int best = RS_POLAR_MIDDLE;
    for (int i = 1; i <= STALL_SEARCH_SAMPLES; i++) {
        int sample = RS_POLAR_MIDDLE + side * i;
        float gain = (float)side * (polar->samples[sample].x - polar->samples[best].x);
        if (gain < -STALL_LOSS)
            break;
        best = gain > 0 ? sample : best;
    }
    return best == RS_POLAR_MIDDLE ? (float)(side * RS_PI) : angle_of_sample(best);
}

static void compile_polar(rs_polar *polar, const rigsim_airfoil *airfoil, const rigsim_desc *desc,
                          rs_log *log) {
    const float *rows = rs_desc_numbers(desc, airfoil->polar);
    uint32_t count = airfoil->polar.count / POLAR_COLUMNS;
    if (airfoil->shape != RIGSIM_AIRFOIL_POLAR) {
        for (int i = 0; i < RS_POLAR_SAMPLES; i++)
            store(&polar->samples[i], rs_stock_airfoil(airfoil->shape, degrees_of_sample(i)));
    } else if (airfoil->polar.count % POLAR_COLUMNS || !ascends(rows, count)) {
        rs_log_error(
            log, rs_desc_place(desc, airfoil->source), "bad-polar",
            "give an airfoil's polar in fours (angle, lift, drag, moment), with the angles ascending");
    } else if (count) {
        resample(polar, rows, count);
    }
    polar->low_stall = stall_angle(polar, -1);
    polar->high_stall = stall_angle(polar, 1);
}

const rs_polar *rs_polars_compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_airfoil *airfoils = rs_desc_rows(rig->desc, RIGSIM_TABLE_AIRFOILS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_AIRFOILS);
    rs_polar *polars = RS_TAKE(&rig->pool, rs_polar, count);
    for (uint32_t i = 0; polars && i < count; i++)
        compile_polar(&polars[i], &airfoils[i], rig->desc, log);
    return polars;
}
