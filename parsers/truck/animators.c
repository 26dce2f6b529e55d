// Beams whose length follows the vehicle's own state.
#include "text/scan.h"
#include "truck/inertia.h"
#include "truck/parts.h"
#include "truck/references.h"
#include "truck/sources.h"

#include <rigsim/machinery.h>

// km/h: the scale of the speedometer, unless the file gives one between the other two.
static const float SPEEDOMETER_MAX = 140, LEAST_SPEEDOMETER_MAX = 10, MOST_SPEEDOMETER_MAX = 32000;
static const float SHORT_LIMIT = 0.99999f, LONG_LIMIT = 1e6f; // fractions of the length

typedef struct animator_options {
    truck_sources sources;
    float short_limit, long_limit;
    bool is_hidden;
} animator_options;

static void read_speedometer(truck_fields *in) {
    if (!rs_truck_is(in, rs_truck_field(in, SETTING_NAME), "speedoMax"))
        return;
    float max = rs_truck_real(in, SETTING_VALUE);
    in->truck->speedometer_max =
        max > LEAST_SPEEDOMETER_MAX && max < MOST_SPEEDOMETER_MAX ? max : SPEEDOMETER_MAX;
}

static void read_option(truck_fields *in, rs_slice word, animator_options *options) {
    rs_slice name = rs_slice_left_of(word, ':'), value = rs_slice_right_of(word, ':');
    if (rs_truck_is(in, name, "shortlimit") && value.length)
        options->short_limit = rs_truck_real_of(in, value, SHORT_LIMIT);
    else if (rs_truck_is(in, name, "longlimit") && value.length)
        options->long_limit = rs_truck_real_of(in, value, LONG_LIMIT);
    else if (rs_truck_is(in, word, "inv"))
        options->is_hidden = true;
    else if (word.length && !rs_truck_is(in, word, "vis") &&
             !rs_truck_choose_source(in, &options->sources, word, false))
        rs_truck_complain(in, word, "unknown-word", "'%.*s' is not an option of animators, and is ignored",
                          RS_QUOTE(word));
}

static void add_animator(truck_fields *in) {
    animator_options options = {.short_limit = SHORT_LIMIT, .long_limit = LONG_LIMIT};
    for (rs_slice rest = rs_truck_field(in, ANIMATOR_OPTIONS), word; rs_next_field(&rest, "|", &word);)
        read_option(in, rs_slice_trim(word), &options);
    rs_slice surplus = rs_truck_field(in, ANIMATOR_OPTIONS + 1);
    if (rs_is_digit(rs_slice_at(surplus, 0)) && !rs_truck_in_comment(in, surplus))
        rs_truck_complain(in, surplus, "decimal-comma",
                          "a comma ends the options, so the rest is ignored; write a decimal point");
    uint32_t ends[2];
    bool would_be_dropped = !in->line->section && !in->follows_drop;
    if (!rs_truck_vet(in, options.sources.chosen ? NULL : "this animator follows nothing") ||
        !rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    rs_truck_add_scaled_beam(in->truck, in->line, ends[0], ends[1])->flags =
        options.is_hidden ? RIGSIM_BEAM_HIDDEN : 0;

    if (!options.sources.has_exact_word && would_be_dropped)
        rs_desc_mark_added(in->truck->desc, RIGSIM_TABLE_BEAMS, rs_truck_latest_beam(in->truck), 1);

    rigsim_animator *animator = rs_truck_add_row(in, RIGSIM_TABLE_ANIMATORS);
    animator->beam = rs_truck_latest_beam(in->truck);
    animator->terms = rs_truck_add_terms(in, &options.sources, RIGSIM_TABLE_ANIMATOR_TERMS);
    animator->factor = rs_truck_real(in, ANIMATOR_FACTOR);
    animator->min_ratio = 1 - options.short_limit;
    animator->max_ratio = 1 + options.long_limit;
    truck_inertia inertia = in->defaults->inertia;
    if (inertia.start_pace > 0 && inertia.stop_pace > 0)
        animator->inertia = rs_truck_inertia_row(in, inertia);
}

void rs_truck_build_animators(truck *t) {
    t->speedometer_max = SPEEDOMETER_MAX;
    rs_truck_each(t, KEY_GUISETTINGS, read_speedometer, NULL);
    rs_truck_each(t, KEY_ANIMATORS, add_animator, NULL);
}
