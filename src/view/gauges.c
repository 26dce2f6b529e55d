// The dashboard values that flares and animations name, in the units of a dial.
#include "view/model.h"

#include <rigsim/aero.h>
#include <rigsim/machinery.h>
#include <rigsim/powertrain.h>
#include <rigsim/water.h>
#include <string.h>

#define KNOTS 1.9438f    // in 1 m/s
#define LAST_AUTO_GEAR 5 // shown in modes without a selector

typedef enum reading {
    SCALED,
    NUMBERED, // the same, with the index at the end of its name
    LAMP,     // `key` is a RIGSIM_LAMP_*
    MAGNITUDE,
    OPEN,
    EITHER_BEAM,
    STALLED,
    SELECTOR,
    LOCKED,
    TIED,
    LOW_PRESSURE,
    FAILED, // numbered
} reading;

typedef struct rs_gauge_kind {
    const char *name;
    reading how;
    uint32_t key;
    float scale;
} rs_gauge_kind;

static const rs_gauge_kind KINDS[] = {
    {"rpm", SCALED, RIGSIM_SIGNAL_ENGINE_RPM, 1},
    {"accelerator", SCALED, RIGSIM_SIGNAL_APPLIED_THROTTLE, 1},
    {"engine_clutch", SCALED, RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, 1},
    {"brake", SCALED, RIGSIM_SIGNAL_APPLIED_BRAKE, 1},
    {"throttle_input", SCALED, RIGSIM_CONTROL_THROTTLE, 1},
    {"brake_input", SCALED, RIGSIM_CONTROL_BRAKE, 1},
    {"clutch_pedal", OPEN, RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, 1},
    {"steering_position", SCALED, RIGSIM_SIGNAL_STEERING, 1},
    {"speed", SCALED, RIGSIM_SIGNAL_SPEED, 1},
    {"wheel_speed", MAGNITUDE, RIGSIM_SIGNAL_SPEEDOMETER, 1},
    {"speedo_kph", SCALED, RIGSIM_SIGNAL_SPEEDOMETER, 3.6f},
    {"speedo_mph", SCALED, RIGSIM_SIGNAL_SPEEDOMETER, 2.236936f},
    {"engine_turbo", SCALED, RIGSIM_SIGNAL_BOOST, 3.34f / RIGSIM_PASCALS_PER_PSI},
    {"engine_running", SCALED, RIGSIM_SIGNAL_ENGINE_RUNNING, 1},
    {"engine_ignition", STALLED, RIGSIM_SIGNAL_IGNITION_ON, 1},
    {"engine_battery", STALLED, RIGSIM_SIGNAL_IGNITION_ON, 1},
    {"engine_clutch_warning", SCALED, RIGSIM_SIGNAL_CLUTCH_WARNING, 1},
    {"engine_gear", SCALED, RIGSIM_SIGNAL_GEAR, 1},
    {"engine_num_gear", SCALED, RIGSIM_SIGNAL_GEAR_COUNT, 1},
    {"engine_auto_gear", SELECTOR, RIGSIM_SIGNAL_SELECTOR_POSITION, 1},
    {"roll", SCALED, RIGSIM_SIGNAL_ROLL, 1 / RS_DEGREE},
    {"pitch", SCALED, RIGSIM_SIGNAL_PITCH, 1 / RS_DEGREE},
    {"roll_corr", SCALED, RIGSIM_SIGNAL_LEVELLING_TRIM, -10},
    {"parkingbrake", LAMP, RIGSIM_LAMP_PARKING_BRAKE, 1},
    {"locked", LOCKED, RIGSIM_SIGNAL_HOOK_STATE, 1},
    {"low_pressure", LOW_PRESSURE, RIGSIM_SIGNAL_COMMAND_VALUE, 1},
    {"tractioncontrol_mode", SCALED, RIGSIM_SIGNAL_TRACTION_CONTROL_STATE, 1},
    {"antilockbrake_mode", SCALED, RIGSIM_SIGNAL_ANTI_LOCK_STATE, 1},
    {"ties_mode", TIED, RIGSIM_SIGNAL_TIES_HOLDING, 1},
    {"odometer_total", SCALED, RIGSIM_SIGNAL_ODOMETER, 1},
    {"odometer_user", SCALED, RIGSIM_SIGNAL_ODOMETER, 1},
    {"headlights", LAMP, RIGSIM_LAMP_LOW_BEAM, 1},
    {"highbeams", LAMP, RIGSIM_LAMP_HIGH_BEAM, 1},
    {"any_headlights", EITHER_BEAM, RIGSIM_CONTROL_LOW_BEAMS, 1},
    {"foglights", LAMP, RIGSIM_LAMP_FOG, 1},
    {"sidelights", LAMP, RIGSIM_LAMP_SIDE, 1},
    {"lights", LAMP, RIGSIM_LAMP_SIDE, 1},
    {"brake_lights", LAMP, RIGSIM_LAMP_BRAKE, 1},
    {"reverse_light", LAMP, RIGSIM_LAMP_REVERSE, 1},
    {"beacons", SCALED, RIGSIM_CONTROL_BEACONS, 1},
    {"custom_light", NUMBERED, RIGSIM_CONTROL_LIGHT_SWITCH, 1},
    {"signal_turnleft", LAMP, RIGSIM_LAMP_LEFT_INDICATOR, 1},
    {"signal_turnright", LAMP, RIGSIM_LAMP_RIGHT_INDICATOR, 1},
    {"signal_warning", SCALED, RIGSIM_CONTROL_HAZARD_LIGHTS, 1},
    {"screw_throttle_", NUMBERED, RIGSIM_SIGNAL_SCREW_THROTTLE, 1},
    {"screw_steer_", NUMBERED, RIGSIM_SIGNAL_SCREW_RUDDER, 1},
    {"aeroengine_throttle_", NUMBERED, RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE, 1},
    {"aeroengine_failed_", FAILED, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 1},
    {"aeroengine_rpm_", NUMBERED, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 1},
    {"wing_aoa_", NUMBERED, RIGSIM_SIGNAL_ANGLE_OF_ATTACK, 1 / RS_DEGREE},
    {"water_depth", SCALED, RIGSIM_SIGNAL_KEEL_CLEARANCE, 1},
    {"water_speed", SCALED, RIGSIM_SIGNAL_FORWARD_SPEED, KNOTS},
    {"airspeed", SCALED, RIGSIM_SIGNAL_INDICATED_AIRSPEED, KNOTS},
    {"altitude", SCALED, RIGSIM_SIGNAL_ALTITUDE, 1.1811f},
};

// One or two digits, and nothing else.
static bool read_index(const char *text, uint32_t *index) {
    uint32_t digits = 0;
    for (*index = 0; digits < 2 && text[digits] >= '0' && text[digits] <= '9'; digits++)
        *index = *index * 10 + (uint32_t)(text[digits] - '0');
    return digits && !text[digits];
}

rs_gauge rs_gauge_find(const char *name) {
    size_t whole = strlen(name);
    for (const rs_gauge_kind *kind = KINDS; whole && kind < KINDS + RS_COUNT_OF(KINDS); kind++) {
        size_t length = strlen(kind->name);
        uint32_t index = 0;
        if (length > whole || memcmp(name, kind->name, length) != 0)
            continue;
        if (kind->how == NUMBERED || kind->how == FAILED ? read_index(name + length, &index)
                                                         : length == whole)
            return (rs_gauge){kind, index};
    }
    return (rs_gauge){NULL, 0};
}

static bool has_locked_hook(const rs_actor *actor) {
    for (uint32_t hook = 0; hook < rigsim_rig_key_count(actor->rig, RIGSIM_SIGNAL_HOOK_STATE); hook++)
        if (rs_reading(actor, RIGSIM_SIGNAL_HOOK_STATE, hook) == RIGSIM_HOOK_STATE_LOCKED)
            return true;
    return false;
}

float rs_gauge_read(const rs_actor *actor, rs_gauge gauge) {
    if (!gauge.kind)
        return 0;
    if (gauge.kind->how == LAMP)
        return rs_lamp_is_on(actor, gauge.kind->key, 0);
    float value = rs_reading(actor, gauge.kind->key, gauge.index);
    switch (gauge.kind->how) {
    case MAGNITUDE:
        return fabsf(value);
    case OPEN:
        return rigsim_rig_key_count(actor->rig, gauge.kind->key) ? 1 - value : 0;
    case EITHER_BEAM:
        return value != 0 || rs_lamp_is_on(actor, RIGSIM_LAMP_HIGH_BEAM, 0);
    case STALLED:
        return rs_reading(actor, RIGSIM_SIGNAL_ENGINE_RUNNING, 0) == 0 ? value : 0;
    case SELECTOR:
        return value == RIGSIM_SELECTOR_AUTOMATIC ? LAST_AUTO_GEAR : value - RIGSIM_SELECTOR_REVERSE;
    case LOCKED:
        return has_locked_hook(actor);
    case TIED:
        return value > 0 ? 2 : 0;
    case LOW_PRESSURE:
        return actor->bus.has_engine && !actor->bus.pump_ready &&
               rigsim_rig_key_count(actor->rig, gauge.kind->key);
    case FAILED:
        return value == RIGSIM_AIR_ENGINE_FAILED;
    default:
        return value * gauge.kind->scale;
    }
}
