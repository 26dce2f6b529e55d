// Plain beams, and the three kinds of shock.
#include "text/number.h"
#include "truck/parts.h"
#include "truck/references.h"

#include <rigsim/machinery.h>

static const float SUPPORT_BREAK_STRETCH = 4; // lengths
static const float SHOCK_STRENGTH = 4;        // times the default
static const float LEAST_SHOCK_VALUE = -0.8f; // in shocks2 and shocks3

static void add_plain_beam(truck_fields *in) {
    uint32_t ends[2];
    if (!rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    truck_letters options = rs_truck_options(in, BEAM_OPTIONS, "irs", "nv");
    rigsim_beam *beam = rs_truck_add_scaled_beam(in->truck, in->line, ends[0], ends[1]);
    in->line->row = rs_truck_latest_beam(in->truck);
    beam->flags = RIGSIM_BEAM_YIELDS | rs_truck_flag(options, 'i', RIGSIM_BEAM_HIDDEN);
    if (rs_truck_has(options, 's')) {
        int32_t stretch = rs_truck_integer(in, BEAM_BREAK_STRETCH);
        beam->law = RIGSIM_LAW_SUPPORT;
        beam->break_stretch = stretch > 0 ? (float)stretch : SUPPORT_BREAK_STRETCH;
    } else if (rs_truck_has(options, 'r')) {
        beam->law = RIGSIM_LAW_ROPE;
    }
}

// `travel` is the short bound, the long bound and the precompression, as written.
static void add_shock_beam(truck_fields *in, const uint32_t ends[2], const float rates[2],
                           const float travel[3], truck_letters options) {
    rigsim_beam *beam = rs_truck_add_grouped_beam(in->truck, in->line, ends[0], ends[1]);
    float length = beam->rest_length, short_bound = travel[0], long_bound = travel[1];
    if (rs_truck_has(options, 'm') && length > 0) {
        short_bound /= length;
        long_bound /= length;
    }
    if (rs_truck_has(options, 'M') && length > 0) {
        short_bound = rs_min(1, (length - short_bound) / length);
        long_bound = rs_max(0, (long_bound - length) / length);
    }
    beam->law = RIGSIM_LAW_BOUNDED;
    beam->flags = RIGSIM_BEAM_SUSPENSION | rs_truck_flag(options, 'i', RIGSIM_BEAM_HIDDEN);
    beam->stop_spring = beam->spring;
    beam->stop_damping = beam->damping;
    beam->spring = rates[0];
    beam->damping = rates[1];
    beam->strength = rs_to_float(beam->strength * SHOCK_STRENGTH);
    beam->short_bound = short_bound;
    beam->long_bound = long_bound;
    beam->rest_length = rs_max(length * travel[2], 0);
}

static void add_simple_shock(truck_fields *in) {
    uint32_t ends[2];
    float values[SHOCK_OPTIONS - SHOCK_SPRING];
    if (!rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    rs_truck_reals(in, SHOCK_SPRING, RS_COUNT_OF(values), values);
    truck_letters options = rs_truck_options(in, SHOCK_OPTIONS, "iLRm", "nv");
    add_shock_beam(in, ends, values, &values[SHOCK_TRAVEL - SHOCK_SPRING], options);
    if (rs_truck_has(options, 'L') || rs_truck_has(options, 'R')) {
        rigsim_leveller *leveller = rs_truck_add_row(in, RIGSIM_TABLE_LEVELLERS);
        leveller->beam = rs_truck_latest_beam(in->truck);
        leveller->gain = rs_truck_has(options, 'R') ? 1 : -1;
    }
}

static void set_stroke(rigsim_stroke *stroke, const float *values, bool has_two_speeds) {
    stroke->spring = values[0];
    stroke->damping = values[1];
    if (has_two_speeds) {
        stroke->slow_factor = values[2];
        stroke->split_speed = values[3];
        stroke->fast_factor = values[4];
    } else {
        stroke->spring_progression = values[2];
        stroke->damping_progression = values[3];
    }
}

// A line of shocks2 or shocks3 has one stroke's values, then the other's, then the travel.
static void add_two_stroke_shock(truck_fields *in) {
    bool has_two_speeds = in->line->keyword == KEY_SHOCKS3, is_sound = true;
    uint32_t ends[2], stroke = has_two_speeds ? 5 : 4, count = 2 * stroke + 3;
    float values[13];
    rs_truck_reals(in, SHOCK_SPRING, count, values);
    for (uint32_t i = 0; i < count; i++)
        is_sound = is_sound && values[i] >= LEAST_SHOCK_VALUE;
    if (!rs_truck_vet(in, is_sound ? NULL : "this shock has a negative value") ||
        !rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    truck_letters options = rs_truck_options(in, SHOCK_SPRING + count, has_two_speeds ? "imM" : "ismM", "nv");
    add_shock_beam(in, ends, values, values + count - 3, options);

    rigsim_shock *shock = rs_truck_add_row(in, RIGSIM_TABLE_SHOCKS);
    shock->beam = rs_truck_latest_beam(in->truck);
    shock->law = has_two_speeds ? RIGSIM_SHOCK_TWO_SPEED : RIGSIM_SHOCK_PROGRESSIVE;
    if (rs_truck_has(options, 's'))
        shock->law = RIGSIM_SHOCK_CUSHIONED;
    set_stroke(&shock->compression, values, has_two_speeds);
    set_stroke(&shock->rebound, values + stroke, has_two_speeds);
}

void rs_truck_build_beams(truck *t) {
    rs_truck_each(t, KEY_BEAMS, add_plain_beam, NULL);
    rs_truck_each(t, KEY_SHOCKS, add_simple_shock, NULL);
    rs_truck_each(t, KEY_SHOCKS2, add_two_stroke_shock, NULL);
    rs_truck_each(t, KEY_SHOCKS3, add_two_stroke_shock, NULL);
}
