// Commands, hydros, rotators and triggers.
#include "truck/inertia.h"
#include "truck/parts.h"
#include "truck/references.h"

#include <rigsim/machinery.h>
#include <string.h>

// The format's rudder is positive to the left, and ours to the right.
static const struct {
    char letter;
    uint32_t inputs;
} HYDRO_LETTERS[] = {
    {'n', RIGSIM_HYDRO_STEERING},
    {'s', RIGSIM_HYDRO_SLOW_STEERING},
    {'a', RIGSIM_HYDRO_AILERON},
    {'r', RIGSIM_HYDRO_MINUS_RUDDER},
    {'e', RIGSIM_HYDRO_ELEVATOR},
    {'u', RIGSIM_HYDRO_AILERON | RIGSIM_HYDRO_ELEVATOR},
    {'v', RIGSIM_HYDRO_MINUS_AILERON | RIGSIM_HYDRO_ELEVATOR},
    {'x', RIGSIM_HYDRO_AILERON | RIGSIM_HYDRO_MINUS_RUDDER},
    {'y', RIGSIM_HYDRO_MINUS_AILERON | RIGSIM_HYDRO_MINUS_RUDDER},
    {'g', RIGSIM_HYDRO_ELEVATOR | RIGSIM_HYDRO_MINUS_RUDDER},
    {'h', RIGSIM_HYDRO_MINUS_ELEVATOR | RIGSIM_HYDRO_MINUS_RUDDER},
};

static const uint32_t ENGINE_ACTIONS[] = {RIGSIM_TRIGGER_CLUTCH,   RIGSIM_TRIGGER_BRAKE,
                                          RIGSIM_TRIGGER_THROTTLE, RIGSIM_TRIGGER_NOTHING,
                                          RIGSIM_TRIGGER_SHIFT_UP, RIGSIM_TRIGGER_SHIFT_DOWN};

// The first character of the text that is one of `letters`, or 0.
static char first_of(rs_slice text, const char *letters) {
    for (uint32_t i = 0; i < text.length; i++)
        if (strchr(letters, text.text[i]))
            return text.text[i];
    return 0;
}

static uint32_t automatic_flags(rs_slice written, truck_letters options) {
    switch (first_of(written, "cpo")) {
    case 'c':
        return RIGSIM_COMMAND_SELF_CENTRING |
               (rs_truck_has(options, 'o') ? rs_truck_flag(options, 'p', RIGSIM_COMMAND_ONE_PRESS) : 0);
    case 'p':
        return RIGSIM_COMMAND_ONE_PRESS;
    case 'o':
        return RIGSIM_COMMAND_STOPS_AT_CENTRE;
    default:
        return 0;
    }
}

static rigsim_text description_at(truck_fields *in, uint32_t index) {
    rs_slice text = rs_truck_field(in, index);
    return rs_truck_in_comment(in, text) ? 0 : rs_truck_spaced_text(in->truck, text);
}

static bool is_refused_key(int32_t key) {
    return key == 0 || key > RIGSIM_MAX_COMMAND_KEY;
}

static void add_command(truck_fields *in) {
    uint32_t ends[2], at = COMMAND_SHORTEN_RATE + (in->line->keyword == KEY_COMMANDS2);
    int32_t shorten_key = rs_truck_integer(in, at + COMMAND_SHORTEN_KEY),
            lengthen_key = rs_truck_integer(in, at + COMMAND_LENGTHEN_KEY);
    bool is_refused = is_refused_key(shorten_key) || is_refused_key(lengthen_key);
    if (!rs_truck_vet(in, is_refused ? "command keys run from 1 to 84" : NULL) ||
        !rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    truck_letters options = rs_truck_options(in, at + COMMAND_OPTIONS, "irfcpo", "nv");
    rigsim_beam *beam = rs_truck_add_scaled_beam(in->truck, in->line, ends[0], ends[1]);
    beam->law = rs_truck_has(options, 'r') ? RIGSIM_LAW_ROPE : RIGSIM_LAW_LINEAR;
    beam->flags = rs_truck_flag(options, 'i', RIGSIM_BEAM_HIDDEN);

    rigsim_command *command = rs_truck_add_row(in, RIGSIM_TABLE_COMMANDS);
    command->beam = rs_truck_latest_beam(in->truck);
    command->shorten_key = shorten_key;
    command->lengthen_key = lengthen_key;
    command->shorten_rate = rs_truck_real(in, COMMAND_SHORTEN_RATE);
    command->lengthen_rate = rs_truck_real(in, at + COMMAND_LENGTHEN_RATE);
    command->min_ratio = rs_truck_real(in, at + COMMAND_MIN_RATIO);
    command->max_ratio = rs_truck_real(in, at + COMMAND_MAX_RATIO);
    command->description = description_at(in, at + COMMAND_DESCRIPTION);
    command->inertia = rs_truck_line_inertia(in, at + COMMAND_INERTIA);
    command->engine_coupling = rs_truck_real_or(in, at + COMMAND_ENGINE_COUPLING, 1);
    command->flags = automatic_flags(rs_truck_field(in, at + COMMAND_OPTIONS), options) |
                     rs_truck_flag(options, 'f', RIGSIM_COMMAND_GOVERNED);
    command->flags |=
        rs_truck_boolean_or(in, at + COMMAND_NEEDS_ENGINE, true) ? RIGSIM_COMMAND_NEEDS_ENGINE : 0;
    command->flags |= rs_truck_boolean_or(in, at + COMMAND_SOUNDS, true) ? 0 : RIGSIM_COMMAND_SILENT;
}

static void add_hydro(truck_fields *in) {
    static const char KNOWN[] = "nsareuvxyghij";
    uint32_t ends[2];
    if (!rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    truck_letters options = rs_truck_options(in, HYDRO_OPTIONS, KNOWN, "");
    rigsim_beam *beam = rs_truck_add_scaled_beam(in->truck, in->line, ends[0], ends[1]);
    beam->flags = rs_truck_has(options, 'i') || rs_truck_has(options, 'j') ? RIGSIM_BEAM_HIDDEN : 0;

    rigsim_hydro *hydro = rs_truck_add_row(in, RIGSIM_TABLE_HYDROS);
    hydro->beam = rs_truck_latest_beam(in->truck);
    hydro->factor = rs_truck_real(in, HYDRO_FACTOR);
    hydro->inertia = rs_truck_line_inertia(in, HYDRO_INERTIA);
    // A leading i does not displace the steering that a hydro has by default.
    hydro->inputs =
        !options || first_of(rs_truck_field(in, HYDRO_OPTIONS), KNOWN) == 'i' ? RIGSIM_HYDRO_STEERING : 0;
    for (uint32_t i = 0; i < RS_COUNT_OF(HYDRO_LETTERS); i++)
        hydro->inputs |= rs_truck_flag(options, HYDRO_LETTERS[i].letter, HYDRO_LETTERS[i].inputs);
}

static void add_rotator(truck_fields *in) {
    uint32_t nodes[ROTATOR_RATE],
        at = in->line->keyword == KEY_ROTATORS2 ? ROTATOR2_INERTIA : ROTATOR_INERTIA;
    if (!rs_truck_nodes(in, FIELD_NODES, RS_COUNT_OF(nodes), nodes))
        return;
    rigsim_rotator *rotator = rs_truck_add_row(in, RIGSIM_TABLE_ROTATORS);
    memcpy(rotator->axis, nodes + ROTATOR_AXIS, sizeof rotator->axis);
    memcpy(rotator->base, nodes + ROTATOR_BASE, sizeof rotator->base);
    memcpy(rotator->plate, nodes + ROTATOR_PLATE, sizeof rotator->plate);
    rotator->rate = rs_truck_real(in, ROTATOR_RATE);
    rotator->left_key = rs_truck_integer(in, ROTATOR_LEFT_KEY);
    rotator->right_key = rs_truck_integer(in, ROTATOR_RIGHT_KEY);
    if (in->line->keyword == KEY_ROTATORS2) {
        rotator->stiffness = rs_truck_real(in, ROTATOR2_STIFFNESS);
        rotator->tolerance = rs_truck_real(in, ROTATOR2_TOLERANCE);
        rotator->description = description_at(in, ROTATOR2_DESCRIPTION);
    }
    rotator->inertia = rs_truck_line_inertia(in, at);
    rotator->engine_coupling = rs_truck_real_or(in, at + ROTATOR_ENGINE_COUPLING, 1);
    rotator->flags =
        rs_truck_boolean_or(in, at + ROTATOR_NEEDS_ENGINE, false) ? RIGSIM_COMMAND_NEEDS_ENGINE : 0;
}

// Why a trigger cannot be built, or NULL.
static const char *trigger_fault(truck_letters options, int32_t short_target, int32_t long_target) {
    bool works_hooks = rs_truck_has(options, 'h') || rs_truck_has(options, 'H');
    bool blocks = rs_truck_has(options, 'A') || rs_truck_has(options, 'B');
    if (rs_truck_has(options, 'E'))
        return works_hooks || blocks || rs_truck_has(options, 's') ? "option E rules out A, B, h, H and s"
                                                                   : NULL;
    if (works_hooks)
        return NULL;
    if (blocks)
        return short_target < 0 || long_target < 0 ? "a blocker's counts cannot be negative" : NULL;
    return short_target < 1 || short_target > RIGSIM_MAX_COMMAND_KEY ? "command keys run from 1 to 84" : NULL;
}

static uint32_t trigger_action(truck_letters options, int32_t long_target) {
    if (rs_truck_has(options, 'B'))
        return RIGSIM_TRIGGER_DISABLE;
    if (rs_truck_has(options, 'A'))
        return RIGSIM_TRIGGER_ENABLE;
    if (long_target == -1 && !rs_truck_has(options, 'h') && !rs_truck_has(options, 'H'))
        return RIGSIM_TRIGGER_BLOCK_KEY;
    if (rs_truck_has(options, 's'))
        return RIGSIM_TRIGGER_SWAP;
    if (rs_truck_has(options, 'h'))
        return RIGSIM_TRIGGER_UNLOCK;
    if (rs_truck_has(options, 'H'))
        return RIGSIM_TRIGGER_LOCK;
    if (!rs_truck_has(options, 'E'))
        return RIGSIM_TRIGGER_PRESS;
    return (uint32_t)long_target < RS_COUNT_OF(ENGINE_ACTIONS) ? ENGINE_ACTIONS[long_target]
                                                               : RIGSIM_TRIGGER_NOTHING;
}

static void add_trigger(truck_fields *in) {
    uint32_t ends[2];
    int32_t short_target = rs_truck_integer(in, TRIGGER_SHORT_TARGET),
            long_target = rs_truck_integer(in, TRIGGER_LONG_TARGET);
    truck_letters options = rs_truck_options(in, TRIGGER_OPTIONS, "icxbBAshHtE", "nv");
    const char *fault = trigger_fault(options, short_target, long_target);
    if (fault)
        rs_truck_warn(in, rs_truck_field(in, TRIGGER_SHORT_TARGET), "bad-value", "%s, so the line is skipped",
                      fault);
    if (fault || !rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    rigsim_beam *beam = rs_truck_add_grouped_beam(in->truck, in->line, ends[0], ends[1]);
    beam->flags = RIGSIM_BEAM_SENSOR | rs_truck_flag(options, 'i', RIGSIM_BEAM_HIDDEN);
    beam->spring = beam->damping = 0;
    beam->short_bound = rs_truck_real(in, TRIGGER_SHORT_BOUND);
    beam->long_bound = rs_truck_real(in, TRIGGER_LONG_BOUND);
    if (rs_truck_has(options, 'c')) {
        beam->short_bound = fabsf(beam->short_bound - 1);
        beam->long_bound -= 1;
    }

    rigsim_trigger *trigger = rs_truck_add_row(in, RIGSIM_TABLE_TRIGGERS);
    trigger->beam = rs_truck_latest_beam(in->truck);
    trigger->action = trigger_action(options, long_target);
    trigger->flags =
        rs_truck_flag(options, 't', RIGSIM_TRIGGER_CONTINUOUS) |
        rs_truck_flag(options, 'x', RIGSIM_TRIGGER_STARTS_DISABLED) |
        (rs_truck_has(options, 'B') ? 0 : rs_truck_flag(options, 'b', RIGSIM_TRIGGER_STARTS_BLOCKING));
    trigger->short_target = short_target;
    trigger->long_target = long_target;
    // The ramp starts as far beyond the rest length as the short bound is within it.
    trigger->ramp_start = beam->short_bound;
    float interval = rs_truck_real(in, TRIGGER_INTERVAL);
    trigger->interval = interval > 0 ? interval : 1;
}

void rs_truck_build_actuators(truck *t) {
    rs_truck_each(t, KEY_COMMANDS, add_command, NULL);
    rs_truck_each(t, KEY_HYDROS, add_hydro, NULL);
    rs_truck_each(t, KEY_TRIGGERS, add_trigger, NULL);
    rs_truck_each(t, KEY_ROTATORS, add_rotator, NULL);
    rs_truck_each(t, KEY_ROTATORS2, add_rotator, NULL);
}
