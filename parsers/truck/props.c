// Rigid meshes, and the animations that move them.
#include "text/number.h"
#include "text/scan.h"
#include "truck/references.h"
#include "truck/sources.h"

#include <rigsim/visuals.h>
#include <rigsim/world.h>
#include <string.h>

static const float WHEEL_OFFSET[3] = {-0.67f, -0.61f, 0.24f}; // m, for left-hand drive
static const float WHEEL_TILT = -59, WHEEL_TURN = 160;        // degrees
static const float ORANGE[3] = {1, 0.5f, 0}, RED[3] = {1, 0, 0};
static const float LEVER_TIME = 0.4f;  // s
static const float WIDEST_ANGLE = 180; // degrees either way, for a limit of 0
static const float WIDEST_OFFSET = 10; // the same, in the units of an offset

enum {
    CHANNELS = 6,
};

// A mesh's name gives its role. The first that fits is taken.
static const struct {
    const char *word;
    bool is_prefix;
    uint32_t role;
} ROLES[] = {
    {"leftmirror", false, RIGSIM_PROP_LEFT_MIRROR},
    {"rightmirror", false, RIGSIM_PROP_RIGHT_MIRROR},
    {"dashboard", false, RIGSIM_PROP_DASHBOARD},
    {"spinprop", true, RIGSIM_PROP_PROPELLER_DISC},
    {"pale", true, RIGSIM_PROP_BLADE},
    {"seat", true, RIGSIM_PROP_SEAT},
    {"beacon", true, RIGSIM_PROP_BEACON},
    {"redbeacon", true, RIGSIM_PROP_FLASHER},
    {"lightb", true, RIGSIM_PROP_LIGHT_BAR},
};

// In the order of the channels, and then of the animation's flags.
static const char *const MODES[] = {"x-rotation", "y-rotation",  "z-rotation", "x-offset", "y-offset",
                                    "z-offset",   "autoanimate", "noflip",     "bounce",   "eventlock"};

typedef struct animation {
    truck_sources sources;
    uint32_t modes; // a bit for each of MODES
    bool follows_input, follows_gauge, follows_indicators;
    rs_slice input, gauge;
} animation;

static uint32_t role_of(rs_slice mesh) {
    for (uint32_t i = 0; i < RS_COUNT_OF(ROLES); i++)
        if (ROLES[i].is_prefix ? rs_slice_starts(mesh, ROLES[i].word)
                               : rs_slice_has_word(mesh, ROLES[i].word))
            return ROLES[i].role;
    return RIGSIM_PROP_PLAIN;
}

static void read_steering_wheel(truck_fields *in, rigsim_prop *prop) {
    memcpy(prop->wheel_offset, WHEEL_OFFSET, sizeof WHEEL_OFFSET);
    if (rs_slice_has_word(rs_truck_field(in, MESH_NAME), "dashboard-rh"))
        prop->wheel_offset[0] = -WHEEL_OFFSET[0];
    if (!rs_truck_in_comment(in, rs_truck_field(in, PROP_EXTRA_NAME)))
        prop->wheel_mesh = rs_truck_field_text(in, PROP_EXTRA_NAME);
    if (in->count >= PROP_EXTRA_VALUES + 3)
        rs_truck_reals(in, PROP_EXTRA_VALUES, 3, prop->wheel_offset);
    prop->wheel_tilt = rs_to_radians(WHEEL_TILT);
    prop->wheel_turn = rs_to_radians(rs_truck_real_or(in, PROP_WHEEL_TURN, WHEEL_TURN));
}

static void read_light(truck_fields *in, rigsim_prop *prop) {
    memcpy(prop->light_colour, prop->role == RIGSIM_PROP_BEACON ? ORANGE : RED, sizeof RED);
    if (prop->role == RIGSIM_PROP_BEACON && in->count >= PROP_EXTRA_VALUES + 3) {
        prop->light_material = rs_truck_field_text(in, PROP_EXTRA_NAME);
        rs_truck_reals(in, PROP_EXTRA_VALUES, 3, prop->light_colour);
    }
}

static void add_prop(truck_fields *in) {
    uint32_t nodes[3];
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    in->line->row = rs_truck_count(in->truck, RIGSIM_TABLE_PROPS);
    rigsim_prop *prop = rs_truck_add_row(in, RIGSIM_TABLE_PROPS);
    memcpy(prop->nodes, nodes, sizeof nodes);
    rs_truck_placement(in, MESH_PLACEMENT, prop->offset, prop->rotation);
    prop->mesh = rs_truck_field_text(in, MESH_NAME);
    prop->role = role_of(rs_truck_field(in, MESH_NAME));
    if (prop->role == RIGSIM_PROP_DASHBOARD)
        read_steering_wheel(in, prop);
    else if (prop->role == RIGSIM_PROP_BEACON || prop->role == RIGSIM_PROP_FLASHER)
        read_light(in, prop);
}

static rigsim_prop *owner_of(const truck_fields *in) {
    return rs_truck_owner_row(in, RIGSIM_TABLE_PROPS);
}

static void set_view(truck_fields *in) {
    if (owner_of(in))
        owner_of(in)->view = rs_truck_view(in, FIELD_VALUE);
}

static bool read_source(truck_fields *in, rs_slice word, animation *read) {
    if (rs_truck_is(in, word, "event"))
        read->follows_input = true;
    else if (rs_truck_is(in, word, "dashboard"))
        read->follows_gauge = true;
    else if (rs_truck_is(in, word, "signalstalk"))
        read->follows_indicators = true;
    else
        return rs_truck_choose_source(in, &read->sources, word, true);
    return true;
}

static bool read_mode(truck_fields *in, rs_slice word, animation *read) {
    uint32_t mode = 0;
    while (mode < RS_COUNT_OF(MODES) && !rs_truck_is(in, word, MODES[mode]))
        mode++;
    read->modes |= mode < RS_COUNT_OF(MODES) ? 1u << mode : 0;
    return mode < RS_COUNT_OF(MODES);
}

// A field is "name: word | word", or only a mode.
static void read_attribute(truck_fields *in, rs_slice field, animation *read) {
    rs_slice name = rs_slice_left_of(field, ':');
    rs_slice rest = rs_slice_has(field, ':') ? rs_slice_right_of(field, ':') : field;
    if (rs_truck_is(in, name, "event")) {
        read->input = rest;
        return;
    }
    if (rs_truck_is(in, name, "link")) {
        read->gauge = rest;
        return;
    }
    for (rs_slice word; rs_next_field(&rest, "| \t", &word) && !rs_truck_in_comment(in, word);)
        if (!(rs_truck_is(in, name, "source") ? read_source(in, word, read) : read_mode(in, word, read)))
            rs_truck_complain(in, word, "unknown-word", "'%.*s' means nothing here, and is ignored",
                              RS_QUOTE(word));
}

static void set_channel(rigsim_prop_animation *row, const rigsim_prop *prop, const float values[3]) {
    bool turns = row->channel < 3;
    float unit = turns ? (float)RS_RADIANS_PER_DEGREE : 1;
    float widest = unit * (turns ? WIDEST_ANGLE : WIDEST_OFFSET);
    float start = turns ? prop->rotation[row->channel] : prop->offset[row->channel - 3];
    row->gain = values[ANIMATION_RATIO] * unit;
    if (row->flags & RIGSIM_ANIMATION_CONTINUOUS) {
        row->gain *= RIGSIM_STEPS_PER_SECOND; // the ratio is for each step
        row->min = values[ANIMATION_LOWER] != 0 ? start + values[ANIMATION_LOWER] * unit : -widest;
        row->max = values[ANIMATION_UPPER] != 0 ? start + values[ANIMATION_UPPER] * unit : widest;
    }
}

static void add_animation(truck_fields *in) {
    truck *t = in->truck;
    animation read = {.modes = 0};
    float values[3]; // the ratio and the two limits
    rs_truck_reals(in, ANIMATION_RATIO, 3, values);
    for (uint32_t i = ANIMATION_ATTRIBUTES; i < in->count; i++)
        read_attribute(in, in->items[i], &read);
    bool has_channel = read.modes % (1 << CHANNELS) != 0;
    if (!has_channel)
        rs_truck_complain(in, in->data, "too-few-fields",
                          "an animation needs a mode, so the line is skipped");
    if (!owner_of(in) || !has_channel)
        return;
    for (uint32_t i = 0; i < 2; i++)
        read.sources.shift_keys[i] = (int32_t)rs_clamp(values[ANIMATION_LOWER + i], -1, UINT8_MAX);

    rigsim_prop_animation shared = {.source = rs_truck_source(t, in->line), .prop = in->line->owner->row};
    shared.flags = read.modes >> CHANNELS | (read.follows_indicators ? RIGSIM_ANIMATION_INDICATORS : 0);
    shared.terms = rs_truck_add_terms(in, &read.sources, RIGSIM_TABLE_PROP_TERMS);
    shared.input = read.follows_input ? rs_truck_text(t, read.input) : 0;
    shared.gauge = read.follows_gauge ? rs_truck_text(t, read.gauge) : 0;
    shared.travel_time = rs_truck_follows_lever(&read.sources) ? *(const float *)in->context : 0;
    for (shared.channel = 0; shared.channel < CHANNELS; shared.channel++) {
        if (!(read.modes >> shared.channel & 1))
            continue;
        set_channel(&shared, owner_of(in), values);
        *(rigsim_prop_animation *)rs_truck_add_row(in, RIGSIM_TABLE_PROP_ANIMATIONS) = shared;
    }
}

static void read_lever_time(truck_fields *in) {
    if (rs_truck_is(in, rs_truck_field(in, SETTING_NAME), "shifterAnimTime"))
        *(float *)in->context = rs_max(rs_truck_real(in, SETTING_VALUE), 0);
}

void rs_truck_build_props(truck *t) {
    float lever_time = LEVER_TIME;
    rs_truck_each(t, KEY_GUISETTINGS, read_lever_time, &lever_time);
    rs_truck_each(t, KEY_PROPS, add_prop, NULL);
    rs_truck_each(t, KEY_PROP_CAMERA_MODE, set_view, NULL);
    rs_truck_each(t, KEY_ADD_ANIMATION, add_animation, &lever_time);
}
