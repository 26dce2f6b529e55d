// Brakes, anti-lock brakes and traction control.
#include "text/scan.h"
#include "truck/fields.h"

#include <rigsim/powertrain.h>
#include <rigsim/world.h>

static const float KPH_PER_METRE_PER_SECOND = 3.6f;
static const float MAX_PULSE_RATE = RIGSIM_STEPS_PER_SECOND; // Hz

static void read_brakes(truck_fields *in) {
    rigsim_brakes *brakes = rs_truck_add_row(in, RIGSIM_TABLE_BRAKES);
    brakes->torque = rs_truck_real(in, BRAKES_TORQUE);
    brakes->parking_torque = rs_truck_real_or(in, BRAKES_PARKING_TORQUE, -1);
}

static uint32_t apply_mode(rs_slice field, uint32_t flags) {
    if (!rs_slice_has(field, ':') || !rs_slice_is_any_case(rs_slice_left_of(field, ':'), "mode"))
        return RIGSIM_SLIP_CONTROL_ON;
    rs_slice rest = rs_slice_right_of(field, ':');
    for (rs_slice word; rs_next_field(&rest, "&", &word);) {
        word = rs_slice_trim(word);
        if (rs_slice_starts_any_case(word, "nodash"))
            flags |= RIGSIM_SLIP_CONTROL_HIDDEN;
        else if (rs_slice_starts_any_case(word, "notoggle"))
            flags |= RIGSIM_SLIP_CONTROL_FIXED;
        else if (rs_slice_starts_any_case(word, "on"))
            flags |= RIGSIM_SLIP_CONTROL_ON;
        else if (rs_slice_starts_any_case(word, "off"))
            flags &= ~(uint32_t)RIGSIM_SLIP_CONTROL_ON;
    }
    return flags;
}

static void read_slip_control(truck_fields *in) {
    bool is_anti_lock = in->line->keyword == KEY_ANTILOCKBRAKES;
    uint32_t pulse_field = is_anti_lock ? ANTI_LOCK_PULSE : TRACTION_PULSE;
    rigsim_slip_control *control =
        rs_truck_add_row(in, is_anti_lock ? RIGSIM_TABLE_ANTI_LOCK : RIGSIM_TABLE_TRACTION_CONTROL);
    control->exponent = rs_truck_real(in, SLIP_EXPONENT);
    control->min_speed =
        is_anti_lock ? (float)rs_truck_integer(in, ANTI_LOCK_MIN_SPEED) / KPH_PER_METRE_PER_SECOND : 0;
    // Even anti-lock brakes heed their rate only on a line of four fields.
    float rate = in->count > TRACTION_PULSE ? rs_truck_real(in, pulse_field) : 0;
    control->pulse_time = rate > 1 && rate < MAX_PULSE_RATE ? 1 / rate : 0;
    control->flags = is_anti_lock ? RIGSIM_SLIP_CONTROL_ON : 0;
    for (uint32_t i = pulse_field + 1; i < in->count; i++)
        control->flags = apply_mode(in->items[i], control->flags);
}

void rs_truck_build_brakes(truck *t) {
    rs_truck_last(t, KEY_BRAKES, read_brakes, NULL);
    rs_truck_last(t, KEY_ANTILOCKBRAKES, read_slip_control, NULL);
    rs_truck_last(t, KEY_TRACTIONCONTROL, read_slip_control, NULL);
}
