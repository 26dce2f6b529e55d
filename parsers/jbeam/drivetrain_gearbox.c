// Clutches, converters, gearboxes, and the controller that works them.
#include "base/curve.h"
#include "desc/boost.h"
#include "jbeam/drivetrain_parts.h"

enum {
    USUAL_BEFORE_FIRST = 2, // reverse and neutral
    SEARCH_STEPS = 50,      // for the best shift point, through the upper half of the engine's speeds
};

static const float STAND_IN_GEARS[] = {4, 2.5f, 1.6f, 1.2f, 1};
static const float CLUTCH_RESERVE = 1.25f;                   // over the engine's greatest torque
static const float CONVERTER_DENSITY = 3.376f;               // N m per m^5 and (rad/s)^2
static const float USUAL_DIAMETER = 0.3f, MAX_DIAMETER = 10; // m
static const float USUAL_LOCKUP_TORQUE = 100;                // N m
static const float LOCKUP_RANGE_SHARE = 0.2f, UNLOCK_BRAKE = 0.2f;
static const float USUAL_ENGAGE_START = 800, USUAL_ENGAGE_END = 1100; // rpm, of a centrifugal clutch
static const float USUAL_CVT_LOW = 2.5f, USUAL_CVT_HIGH = 0.5f, LEAST_RATIO = 1e-3f;
static const float USUAL_SHIFT_TIME = 0.2f, USUAL_BLEND_TIME = 0.5f;        // s
static const float USUAL_HANDOVER_TIME = 0.05f, USUAL_IGNITION_CUT = 0.15f; // s
static const float GENTLE_HANDOVER = 10;                                    // times as long
static const float LEAST_SHIFT_MARGIN = 100;                                // rpm under the top speed
static const float CLUTCH_TIME_SHARE = 0.25f;                               // of a shift
static const float USUAL_GENTLE_DOWN = 2000, USUAL_HARD_DOWN = 3500, USUAL_GENTLE_UP = 2500,
                   USUAL_HARD_UP = 5000; // rpm
// Shares of the engine's top speed. The usual figures suit one of about 6000 rpm, and these a slower one.
static const float LATEST_SHIFT = 0.98f, LATEST_LAUNCH = 0.65f, LATEST_BITE = 0.45f;
static const float KICK_DOWN_SHARE = 0.85f; // of the speed at which a gear is entered from below
static const float EARLIEST_BITE = 1.1f, CVT_CRUISE = 1.75f; // of the idle speed

// N m with full boost.
static float full_torque(const jbeam *j, const rigsim_engine *engine, float rpm) {
    float torque = engine->torque * rs_polyline(rs_desc_numbers(j->desc, engine->torque_curve),
                                                engine->torque_curve.count / 2, rpm);
    return torque * rs_steady_boost(j->desc, rpm);
}

static float usual_clutch_torque(const jbeam *j, const rigsim_engine *engine) {
    float peak = 0;
    for (uint32_t i = 0; i < engine->torque_curve.count; i += 2)
        peak = rs_max(peak, full_torque(j, engine, rs_desc_numbers(j->desc, engine->torque_curve)[i]));
    return rs_min(CLUTCH_RESERVE * peak + engine->inertia * engine->shift_up_rpm / RIGSIM_RPM_PER_RADIAN,
                  JBEAM_MAX_QUANTITY);
}

static void add_converter(jbeam *j, const jbeam_value *settings, const jbeam_value *controller) {
    rigsim_converter *converter = rs_jbeam_add(j, RIGSIM_TABLE_CONVERTERS, settings);
    float diameter =
        rs_min(rs_jbeam_quantity(j, settings, "converterDiameter", USUAL_DIAMETER), MAX_DIAMETER);
    float per_rpm = diameter * diameter / RIGSIM_RPM_PER_RADIAN;
    converter->capacity = CONVERTER_DENSITY * diameter * per_rpm * per_rpm;
    converter->stiffness = rs_jbeam_quantity(j, settings, "converterStiffness", converter->stiffness);
    converter->stall_ratio = rs_jbeam_quantity(j, settings, "stallTorqueRatio", converter->stall_ratio);
    converter->coupling_point = rs_jbeam_quantity(j, settings, "couplingAVRatio", converter->coupling_point);
    converter->lockup_rpm = rs_jbeam_quantity(j, controller, "torqueConverterLockupRPM", 0);
    if (converter->lockup_rpm == 0)
        return;
    converter->lockup_range_rpm = rs_jbeam_quantity(j, controller, "torqueConverterLockupRange",
                                                    LOCKUP_RANGE_SHARE * converter->lockup_rpm);
    converter->lockup_torque = rs_jbeam_quantity(j, settings, "lockupClutchTorque", USUAL_LOCKUP_TORQUE);
    converter->lockup_gear = (uint32_t)rs_jbeam_quantity(j, controller, "torqueConverterLockupMinGear", 0);
    converter->unlock_brake = UNLOCK_BRAKE;
}

// Both close with the engine's speed alone, and the viscous one then still slips.
static void set_centrifugal_clutch(jbeam *j, const jbeam_value *clutch, rigsim_engine *engine) {
    engine->clutch = RIGSIM_CLUTCH_CENTRIFUGAL;
    if (rs_jbeam_says(clutch, "type", "centrifugalClutch")) {
        engine->launch_rpm = rs_jbeam_quantity(j, clutch, "engageRPMStart", USUAL_ENGAGE_START);
        engine->launched_rpm = rs_jbeam_quantity(j, clutch, "engageRPMEnd", USUAL_ENGAGE_END);
        return;
    }
    jbeam_viscosity law = rs_jbeam_viscosity(j, clutch, JBEAM_USUAL_VISCOUS_RATE, RIGSIM_RPM_PER_RADIAN);
    engine->clutch_torque = law.torque;
    engine->clutch_slip_rpm = law.slip_rpm;
    engine->launch_rpm = rs_jbeam_quantity(j, clutch, "cutInRPM", engine->idle_rpm);
    engine->launched_rpm = engine->launch_rpm + rs_jbeam_quantity(j, clutch, "stallRPM", engine->idle_rpm);
}

// A combustion engine must be able to idle, so it gets a clutch even if the file gives it none.
static void set_clutch(jbeam *j, const jbeam_power_unit *unit, const jbeam_value *controller,
                       rigsim_engine *engine) {
    float usual = usual_clutch_torque(j, engine), top = engine->shift_up_rpm;
    if (unit->is_electric) {
        engine->clutch = RIGSIM_CLUTCH_DIRECT;
    } else if (unit->converter) {
        engine->clutch = RIGSIM_CLUTCH_CONVERTER;
        engine->clutch_torque = rs_jbeam_quantity(j, unit->converter, "converterTorque", usual);
        add_converter(j, unit->converter, controller);
    } else {
        engine->clutch = RIGSIM_CLUTCH_FRICTION;
        engine->clutch_torque =
            rs_jbeam_quantity(j, unit->clutch ? unit->clutch : unit->gearbox, "lockTorque", usual);
    }
    float start = rs_jbeam_quantity(j, controller, "clutchLaunchStartRPM",
                                    rs_min(engine->launch_rpm, LATEST_BITE * top));
    float target = rs_jbeam_quantity(j, controller, "clutchLaunchTargetRPM",
                                     rs_min(engine->launched_rpm, LATEST_LAUNCH * top));
    engine->launch_rpm =
        rs_max(rs_min(rs_min(start, target), LATEST_LAUNCH * top), EARLIEST_BITE * engine->idle_rpm);
    engine->launched_rpm = rs_min(rs_max(start, target), LATEST_SHIFT * top);
    if (engine->clutch == RIGSIM_CLUTCH_FRICTION && unit->clutch &&
        !rs_jbeam_says(unit->clutch, "type", "frictionClutch"))
        set_centrifugal_clutch(j, unit->clutch, engine);
}

// Gives how many entries come before first gear, as lists of shift points run beside this one.
static uint32_t set_gears(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine) {
    const jbeam_value *ratios = rs_jbeam_get(unit->gearbox, unit->is_old ? "gears" : "gearRatios");
    uint32_t before_first = 0;
    engine->reverse_ratio = 0;
    engine->final_ratio = unit->is_old ? rs_jbeam_number(j, unit->gearbox, "differential", 1) : 1;
    for (uint32_t i = 0;
         i < rs_jbeam_count(ratios) && engine->gears.count < RIGSIM_MAX_GEARS && !rs_jbeam_failed(j); i++) {
        float ratio = rs_jbeam_as_number(j, rs_jbeam_item(ratios, i), 0);
        if (ratio > 0)
            rs_jbeam_append_number(j, &engine->gears, rs_clamp(ratio, LEAST_RATIO, JBEAM_MAX_QUANTITY));
        engine->reverse_ratio = rs_max(engine->reverse_ratio, -ratio);
        before_first += engine->gears.count == 0;
    }
    if (!engine->gears.count)
        rs_jbeam_append_number(j, &engine->gears, 1);
    if (engine->reverse_ratio == 0 && !rs_jbeam_failed(j))
        engine->reverse_ratio = rs_desc_numbers(j->desc, engine->gears)[0];
    return before_first;
}

// The old format has no way to say that an engine is not joined to the wheels.
static uint32_t set_stand_in_gears(jbeam *j, const jbeam_value *settings, rigsim_engine *engine) {
    rs_jbeam_warn(j, settings->place, "no-gears",
                  "this engine has no \"gears\", so it gets five usual ones; is its transmission missing?");
    for (uint32_t i = 0; i < RS_COUNT_OF(STAND_IN_GEARS); i++)
        rs_jbeam_append_number(j, &engine->gears, STAND_IN_GEARS[i]);
    engine->final_ratio = rs_jbeam_number(j, settings, "differential", engine->final_ratio);
    return USUAL_BEFORE_FIRST;
}

static void set_variator(jbeam *j, const jbeam_value *gearbox, const jbeam_value *controller,
                         rigsim_engine *engine) {
    float low = rs_max(rs_jbeam_quantity(j, gearbox, "maxGearRatio", USUAL_CVT_LOW), LEAST_RATIO);
    rs_jbeam_append_number(j, &engine->gears, low);
    engine->reverse_ratio = low;
    engine->final_ratio = 1;
    engine->variator_range =
        rs_clamp(rs_jbeam_quantity(j, gearbox, "minGearRatio", USUAL_CVT_HIGH), LEAST_RATIO, low) / low;
    float latest = LATEST_SHIFT * engine->shift_up_rpm;
    engine->shift_up_rpm = rs_min(rs_jbeam_quantity(j, controller, "cvtHighRPM", latest), latest);
    engine->shift_down_rpm = rs_jbeam_quantity(j, controller, "cvtLowRPM", CVT_CRUISE * engine->idle_rpm);
}

static void set_timing(jbeam *j, const jbeam_power_unit *unit, const jbeam_value *controller,
                       rigsim_engine *engine) {
    const jbeam_value *gearbox = unit->gearbox;
    bool blends = rs_jbeam_says(gearbox, "type", "automaticGearbox") ||
                  rs_jbeam_says(gearbox, "transmissionType", "automatic");
    float delay = rs_jbeam_quantity(j, controller, "transmissionShiftDelay", USUAL_SHIFT_TIME);
    engine->shift_time = delay;
    engine->shift_pause =
        rs_jbeam_quantity(j, controller, "transmissionGearChangeDelay", engine->shift_pause);
    if (rs_jbeam_says(gearbox, "type", "sequentialGearbox")) {
        engine->flags |= RIGSIM_ENGINE_INSTANT_SHIFT;
        engine->ignition_cut_time = rs_jbeam_quantity(j, controller, "ignitionCutTime", USUAL_IGNITION_CUT);
    } else if (rs_jbeam_says(gearbox, "type", "dctGearbox") || rs_jbeam_flag(gearbox, "dct", false)) {
        engine->flags |= RIGSIM_ENGINE_POWER_SHIFT;
        engine->shift_time = rs_jbeam_quantity(j, controller, "dctClutchTime", USUAL_HANDOVER_TIME);
        engine->gentle_shift_time = GENTLE_HANDOVER * engine->shift_time;
        engine->shift_pause = rs_max(engine->shift_pause, delay); // in which the next gear is preselected
    } else if (blends || unit->converter) {
        float least = rs_jbeam_quantity(j, gearbox, "gearChangeTime", USUAL_BLEND_TIME);
        engine->flags |= RIGSIM_ENGINE_POWER_SHIFT;
        engine->shift_time = rs_max(rs_jbeam_quantity(j, controller, "minGearChangeTime", 0), least);
        engine->gentle_shift_time = rs_max(rs_jbeam_quantity(j, controller, "maxGearChangeTime", 0), least);
    }
    engine->clutch_time = engine->post_shift_time = CLUTCH_TIME_SHARE * engine->shift_time;
    engine->eagerness_hold_time =
        rs_jbeam_quantity(j, controller, "aggressionHoldOffThrottleDelay", engine->eagerness_hold_time);
    engine->up_slip_power = rs_jbeam_amount(j, controller, "wheelSlipUpThreshold", engine->up_slip_power);
    engine->down_slip_power =
        rs_jbeam_amount(j, controller, "wheelSlipDownThreshold", engine->down_slip_power);
}

static float latest_shift_rpm(const rigsim_engine *engine) {
    return rs_max(rs_min(LATEST_SHIFT * engine->shift_up_rpm, engine->shift_up_rpm - LEAST_SHIFT_MARGIN), 0);
}

// A number, or the entry of a list whose last is repeated. 0 holds a place in such a list.
static float shift_point(jbeam *j, const jbeam_value *controller, const char *key, uint32_t entry,
                         float fallback) {
    const jbeam_value *list = rs_jbeam_get(controller, key);
    uint32_t count = rs_jbeam_count(list);
    float rpm = count ? rs_jbeam_as_number(j, rs_jbeam_item(list, entry < count ? entry : count - 1), 0) : 0;
    return rpm > 0 ? rs_min(rpm, JBEAM_MAX_RPM) : fallback;
}

// The lowest rpm from which the next gear, whose ratio is `step` times this one's, always pulls harder.
static float best_shift_rpm(const jbeam *j, const rigsim_engine *engine, float step) {
    float latest = latest_shift_rpm(engine), best = latest;
    for (uint32_t i = 0; i <= SEARCH_STEPS; i++) {
        float rpm = latest * (1 - (float)i / (2 * SEARCH_STEPS));
        if (full_torque(j, engine, rpm * step) * step <= full_torque(j, engine, rpm))
            break;
        best = rpm;
    }
    return best;
}

static void set_shift_points(jbeam *j, const jbeam_value *controller, uint32_t before_first,
                             rigsim_engine *engine) {
    bool calculates = rs_jbeam_flag(controller, "calculateOptimalLoadShiftPoints", false);
    float latest = latest_shift_rpm(engine), entered_at = 0;
    for (uint32_t i = 0; i < engine->gears.count && !rs_jbeam_failed(j); i++) {
        const float *gears = rs_desc_numbers(j->desc, engine->gears);
        uint32_t entry = before_first + i;
        float step = i + 1 < engine->gears.count ? rs_min(gears[i + 1] / gears[i], 1) : 1;
        float gentle_down = shift_point(j, controller, "lowShiftDownRPM", entry,
                                        shift_point(j, controller, "shiftDownRPM", entry, USUAL_GENTLE_DOWN));
        float hard_down = shift_point(j, controller, "highShiftDownRPM", entry,
                                      shift_point(j, controller, "shiftDownRPM", entry, USUAL_HARD_DOWN));
        float gentle_up = shift_point(j, controller, "lowShiftUpRPM", entry,
                                      shift_point(j, controller, "shiftUpRPM", entry, USUAL_GENTLE_UP));
        float hard_up = shift_point(j, controller, "highShiftUpRPM", entry,
                                    shift_point(j, controller, "shiftUpRPM", entry, USUAL_HARD_UP));
        if (calculates) {
            hard_down = KICK_DOWN_SHARE * entered_at;
            hard_up = best_shift_rpm(j, engine, step);
            entered_at = hard_up * step;
        }
        const float points[] = {gentle_down, hard_down, gentle_up, hard_up};
        for (uint32_t k = 0; k < RS_COUNT_OF(points); k++)
            rs_jbeam_append_number(j, &engine->shift_points, rs_min(points[k], latest));
    }
}

void rs_jbeam_fit_gearbox(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine) {
    const jbeam_value *controller = unit->controller;
    if (!unit->is_old) {
        engine->gearbox_friction = rs_jbeam_quantity(j, unit->gearbox, "friction", 0);
        engine->gearbox_viscous_friction =
            rs_jbeam_quantity(j, unit->gearbox, "dynamicFriction", 0) / RIGSIM_RPM_PER_RADIAN;
    }
    engine->shift_down_rpm = engine->idle_rpm;
    set_clutch(j, unit, controller, engine);
    set_timing(j, unit, controller, engine);
    if (rs_jbeam_says(unit->gearbox, "type", "cvtGearbox"))
        set_variator(j, unit->gearbox, controller, engine);
    else if (unit->is_old && !rs_jbeam_get(unit->gearbox, "gears"))
        set_shift_points(j, controller, set_stand_in_gears(j, unit->engine, engine), engine);
    else
        set_shift_points(j, controller, set_gears(j, unit, engine), engine);
}
