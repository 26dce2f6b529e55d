// Lamps, and the materials that light up with them.
#include "text/number.h"
#include "truck/inertia.h"
#include "truck/references.h"

#include <rigsim/visuals.h>
#include <string.h>

static const float BLINK_TIME = 0.5f;                     // s
static const float HEADLIGHT_SIZE = 1, USUAL_SIZE = 0.5f; // m
static const float STAND_OFF = 0.1f;                      // m for each unit of the z offset

enum {
    MILLISECONDS_PER_SECOND = 1000,
    SWITCHES = 10,
    PARKING_BRAKE_SWITCH = 12,
    MAX_CONTROL = 500,
    MAX_BLINK = 60000, // ms
    USUAL = -1,        // as a size or a blink time
    BY_LAMP = -2,      // the same
};

// Sets the lamp from the letter at `index`, and the field after it.
static void read_lamp(truck_fields *in, uint32_t index, rigsim_flare *flare) {
    const rs_slice letters = rs_slice_of("fhgstbRlr;ud"); // in the order of RIGSIM_LAMP_*, with a gap
    char letter = rs_slice_at(rs_truck_field(in, index), 0);
    flare->lamp = letter != ';' && rs_slice_has(letters, letter) ? rs_slice_find(letters, letter)
                                                                 : RIGSIM_LAMP_LOW_BEAM;
    if (flare->lamp == RIGSIM_LAMP_GAUGE)
        flare->gauge = rs_truck_field_text(in, index + LAMP_CONTROL);
    if (flare->lamp != RIGSIM_LAMP_SWITCH)
        return;
    int32_t number = rs_truck_integer_or(in, index + LAMP_CONTROL, -1);
    if (number == PARKING_BRAKE_SWITCH)
        flare->lamp = RIGSIM_LAMP_PARKING_BRAKE;
    else
        flare->number = (uint32_t)rs_clamp_double(number, 1, SWITCHES);
}

// A bit for each lamp that can be switched by itself.
static uint32_t circuit_of(const rigsim_flare *flare) {
    return 1u << (flare->number ? RIGSIM_LAMP_GAUGE + flare->number : flare->lamp);
}

static void read_own_circuit(truck_fields *in) {
    rigsim_flare flare = {.number = 0};
    read_lamp(in, LAMP_LETTER, &flare);
    *(uint32_t *)in->context |= circuit_of(&flare);
}

static void set_look(rigsim_flare *flare, int32_t blink, float size) {
    bool indicates = flare->lamp == RIGSIM_LAMP_LEFT_INDICATOR || flare->lamp == RIGSIM_LAMP_RIGHT_INDICATOR;
    bool is_headlight = flare->lamp == RIGSIM_LAMP_LOW_BEAM;
    if (blink >= 0)
        flare->blink_time = (float)blink / MILLISECONDS_PER_SECOND;
    else
        flare->blink_time = blink == USUAL || indicates ? BLINK_TIME : 0;
    if (size == USUAL || size == BY_LAMP)
        size = size == BY_LAMP && is_headlight ? HEADLIGHT_SIZE : USUAL_SIZE;
    flare->size = fabsf(size);
    flare->flags |= size < 0 ? RIGSIM_FLARE_ALL_ROUND : 0;
}

static void set_fading(truck *t, rigsim_flare *flare, truck_inertia inertia) {
    flare->rise_time = inertia.start_pace;
    flare->fall_time = inertia.stop_pace;
    flare->rise_curve = rs_truck_inertia_curve(t, inertia.start_curve);
    flare->fall_curve = rs_truck_inertia_curve(t, inertia.stop_curve);
}

static void add_flare(truck_fields *in) {
    uint32_t nodes[3], at = FLARE_STAND_OFF + (in->line->keyword != KEY_FLARES); // the lamp's letter
    int32_t control =
        rs_slice_starts(rs_truck_field(in, at), "u") ? rs_truck_integer_or(in, at + LAMP_CONTROL, -1) : -1;
    int32_t blink = rs_truck_integer_or(in, at + LAMP_BLINK, BY_LAMP);
    if (control < -1 || control > MAX_CONTROL || blink < BY_LAMP || blink > MAX_BLINK) {
        rs_truck_warn(
            in, rs_truck_field(in, at + LAMP_CONTROL), "bad-value",
            "the control must be from -1 to 500 and the blink time from -2 to 60000, so the line is skipped");
        return;
    }
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    rigsim_flare *flare = rs_truck_add_row(in, RIGSIM_TABLE_FLARES);
    memcpy(flare->nodes, nodes, sizeof nodes);
    rs_truck_reals(in, FLARE_OFFSET, 2, flare->offset);
    flare->stand_off =
        STAND_OFF * (in->line->keyword == KEY_FLARES ? 1 : rs_truck_real_or(in, FLARE_STAND_OFF, 1));
    read_lamp(in, at, flare);
    flare->flags = *(const uint32_t *)in->context & circuit_of(flare) ? RIGSIM_FLARE_NOT_IMPORTED : 0;
    set_look(flare, blink, rs_truck_real_or(in, at + LAMP_SIZE, USUAL));
    flare->material = rs_truck_asset(in, at + LAMP_MATERIAL);
    if (in->line->keyword == KEY_FLARES3)
        set_fading(in->truck, flare, in->defaults->inertia);
}

static void bind_material(truck_fields *in) {
    uint32_t flare = (uint32_t)rs_truck_integer(in, BINDING_FLARE);
    uint32_t flares = rs_truck_count(in->truck, RIGSIM_TABLE_FLARES);
    if (flare >= flares) {
        rs_truck_warn(in, in->data, "bad-value",
                      "there are %u flares, counted from 0, so the line is skipped", (unsigned)flares);
        return;
    }
    rigsim_flare_material *binding = rs_truck_add_row(in, RIGSIM_TABLE_FLARE_MATERIALS);
    binding->flare = flare;
    binding->material = rs_truck_field_text(in, BINDING_MATERIAL);
}

void rs_truck_build_flares(truck *t) {
    uint32_t own_circuits = 0;
    rs_truck_each(t, KEY_FLAREGROUPS_NO_IMPORT, read_own_circuit, &own_circuits);
    rs_truck_each(t, KEY_FLARES, add_flare, &own_circuits);
    rs_truck_each(t, KEY_FLARES3, add_flare, &own_circuits);
    rs_truck_each(t, KEY_MATERIALFLAREBINDINGS, bind_material, NULL);
}
