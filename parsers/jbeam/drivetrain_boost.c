// Turbochargers and superchargers.
#include "base/curve.h"
#include "jbeam/drivetrain_parts.h"

static const float GAIN_PER_PASCAL = 8.7e-6f;      // of the torque, at an efficiency of 1
static const float SPINDLE_INERTIA = 0.075f;       // kg m^2 per unit of the file's
static const float USUAL_SPINDLE_FRICTION = 0.01f; // N m
static const float GATE_BAND = 0.01f;              // psi from where it starts to open to its limit
static const float USUAL_ENGAGE_RPM = 1000;
static const float ENGAGING_BAND = 0.2f, DISENGAGING_BAND = 0.05f; // of the speed at which each starts
static const float KILO = 1000, PERCENT = 0.01f;

// A blower's pressure per rpm is (rise r^2 + base) times its rating, at the share r of its top speed.
typedef struct blower_law {
    float rise, base;
} blower_law;

static const blower_law ROOTS = {-0.55f, 1}, TWISTED_ROOTS = {-0.35f, 1}, SCREWS = {0.3f, 0.7f},
                        CENTRIFUGAL = {0.6f, 0.45f};

// How to make pairs of a table without a header: of its first column, and another.
typedef struct columns {
    uint32_t second;
    float first_scale, second_scale;
} columns;

static rigsim_list read_pairs(jbeam *j, const jbeam_value *table, columns wanted) {
    rigsim_list pairs = {0, 0};
    float last = -1;
    for (uint32_t i = 0; i < rs_jbeam_count(table); i++) {
        const jbeam_value *row = rs_jbeam_item(table, i), *first = rs_jbeam_item(row, 0);
        if (!rs_jbeam_is(row, JBEAM_ARRAY) || (i == 0 && rs_jbeam_is(first, JBEAM_STRING)))
            continue;
        float at = rs_jbeam_as_number(j, first, -1) * wanted.first_scale;
        if (at <= last || at > JBEAM_MAX_QUANTITY)
            continue;
        last = at;
        float value =
            rs_limit(rs_jbeam_as_number(j, rs_jbeam_item(row, wanted.second), 1), JBEAM_MAX_QUANTITY);
        rs_jbeam_append_number(j, &pairs, at);
        rs_jbeam_append_number(j, &pairs, rs_bounded(value * wanted.second_scale));
    }
    return pairs;
}

// In psi. The last entry is repeated.
static float gate_entry(jbeam *j, const jbeam_value *list, uint32_t gear, float fallback) {
    uint32_t count = rs_jbeam_count(list);
    return count ? rs_clamp(
                       rs_jbeam_as_number(j, rs_jbeam_item(list, gear < count ? gear : count - 1), fallback),
                       0, JBEAM_MAX_RPM)
                 : fallback;
}

static void set_wastegate(jbeam *j, const jbeam_value *settings, rigsim_turbo *turbo) {
    const jbeam_value *starts = rs_jbeam_get(settings, "wastegateStart"),
                      *limits = rs_jbeam_get(settings, "wastegateLimit");
    if (!rs_jbeam_count(starts))
        return;
    turbo->flags |= RIGSIM_TURBO_WASTEGATE;
    turbo->max_pressure = 1;
    for (uint32_t i = 0; (i < rs_jbeam_count(starts) || i < rs_jbeam_count(limits)) && i < RIGSIM_MAX_GEARS;
         i++) {
        float start = gate_entry(j, starts, i, 0);
        float target = (start + gate_entry(j, limits, i, start + GATE_BAND)) / 2 * RIGSIM_PASCALS_PER_PSI;
        rs_jbeam_append_number(j, &turbo->gear_pressures, target);
        turbo->max_pressure = rs_max(turbo->max_pressure, target);
    }
}

static float sample_rpm(float top_rpm, uint32_t step) {
    return top_rpm * (float)step / JBEAM_CURVE_STEPS;
}

// The drive grows with the engine's speed, besides the table's factor.
static rigsim_list exhaust_curve(jbeam *j, const jbeam_value *settings, float top_rpm) {
    rigsim_list factors = read_pairs(j, rs_jbeam_get(settings, "engineDef"), (columns){2, 1, 1}),
                curve = {0, 0};
    float most = rs_jbeam_quantity(j, settings, "maxExhaustPower", 1);
    for (uint32_t i = 0; i <= JBEAM_CURVE_STEPS && factors.count && !rs_jbeam_failed(j); i++) {
        float rpm = sample_rpm(top_rpm, i),
              factor = rs_polyline(rs_desc_numbers(j->desc, factors), factors.count / 2, rpm);
        rs_jbeam_append_number(j, &curve, rpm);
        rs_jbeam_append_number(j, &curve, most * rs_clamp(factor, 0, 1) * rpm / top_rpm);
    }
    return curve;
}

// Without a table of pressures, it only lags behind the throttle to its wastegate's.
static void add_turbo(jbeam *j, const jbeam_value *settings, bool is_diesel, float top_rpm) {
    const jbeam_value *map = rs_jbeam_get(settings, "engineDef"),
                      *pressures = rs_jbeam_get(settings, "pressurePSI");
    if (!rs_jbeam_is(map, JBEAM_ARRAY) || (!pressures && !rs_jbeam_get(settings, "wastegateStart"))) {
        rs_jbeam_warn(j, settings->place, "no-torque",
                      "this turbo gives no boost: it needs \"engineDef\" and \"pressurePSI\"");
        return;
    }
    rigsim_turbo *turbo = rs_jbeam_add(j, RIGSIM_TABLE_TURBOS, settings);
    turbo->flags = rs_jbeam_flag(settings, "bovEnabled", true) && !is_diesel ? RIGSIM_TURBO_BLOW_OFF : 0;
    set_wastegate(j, settings, turbo);
    turbo->gain_curve = read_pairs(j, map, (columns){1, 1, GAIN_PER_PASCAL * turbo->max_pressure});
    turbo->pressure_curve = read_pairs(j, pressures, (columns){1, 1, RIGSIM_PASCALS_PER_PSI});
    turbo->exhaust_curve = exhaust_curve(j, settings, top_rpm);
    turbo->spindle_inertia = SPINDLE_INERTIA * rs_jbeam_quantity(j, settings, "inertia", 1);
    turbo->spindle_friction = rs_jbeam_quantity(j, settings, "frictionCoef", USUAL_SPINDLE_FRICTION);
    turbo->back_pressure = rs_jbeam_quantity(j, settings, "backPressureCoef", turbo->back_pressure);
    turbo->pressure_rate =
        RIGSIM_PASCALS_PER_PSI *
        rs_jbeam_quantity(j, settings, "pressureRatePSI", turbo->pressure_rate / RIGSIM_PASCALS_PER_PSI);
}

static blower_law read_blower_law(const jbeam_value *settings) {
    if (rs_jbeam_says(settings, "type", "screws"))
        return SCREWS;
    if (rs_jbeam_says(settings, "type", "centrifugal"))
        return CENTRIFUGAL;
    return rs_jbeam_flag(settings, "twistedLobes", false) ? TWISTED_ROOTS : ROOTS;
}

// The share of the engine's speed that the blower's clutch passes on.
static float blower_clutch(jbeam *j, const jbeam_value *settings, float rpm, float top_rpm) {
    float in = rs_max(rs_jbeam_quantity(j, settings, "clutchEngageRPM", USUAL_ENGAGE_RPM), 1);
    float out = rs_max(rs_jbeam_quantity(j, settings, "clutchDisengageRPM", 2 * top_rpm), 1);
    return rs_clamp(rs_min((rpm - in) / (ENGAGING_BAND * in), 1 - (rpm - out) / (DISENGAGING_BAND * out)), 0,
                    1);
}

// Pairs of the engine's rpm and `rating` per 1000 rpm of the blower, shaped by a law.
static rigsim_list blower_curve(jbeam *j, const jbeam_value *settings, float top_rpm, float rating,
                                blower_law law) {
    float ratio = rs_jbeam_quantity(j, settings, "gearRatio", 1);
    rigsim_list curve = {0, 0};
    for (uint32_t i = 0; i <= JBEAM_CURVE_STEPS; i++) {
        float rpm = sample_rpm(top_rpm, i), turning = rpm * blower_clutch(j, settings, rpm, top_rpm);
        float share = turning / top_rpm;
        rs_jbeam_append_number(j, &curve, rpm);
        rs_jbeam_append_number(
            j, &curve, rs_bounded(rating * (turning * ratio / KILO) * (law.rise * share * share + law.base)));
    }
    return curve;
}

static void add_supercharger(jbeam *j, const jbeam_value *settings, float top_rpm) {
    float rating = rs_jbeam_quantity(j, settings, "pressurePSIPer1kRPM", 0) * RIGSIM_PASCALS_PER_PSI;
    float loss = rs_jbeam_quantity(j, settings, "crankLossPer1kRPM", 0);
    rigsim_supercharger *row = rs_jbeam_add(j, RIGSIM_TABLE_SUPERCHARGERS, settings);
    row->gain = GAIN_PER_PASCAL;
    row->pressure_curve = blower_curve(j, settings, top_rpm, rating, read_blower_law(settings));
    row->loss_curve = blower_curve(j, settings, top_rpm, loss, (blower_law){0, 1});
    row->throttle_curve = read_pairs(j, rs_jbeam_get(settings, "boostController"), (columns){1, PERCENT, 1});
    row->pressure_rate =
        RIGSIM_PASCALS_PER_PSI *
        rs_jbeam_quantity(j, settings, "pressureRatePSI", row->pressure_rate / RIGSIM_PASCALS_PER_PSI);
}

static const jbeam_value *charger(jbeam *j, const jbeam_power_unit *unit, const char *key) {
    return rs_jbeam_dictionary(j, unit->is_old ? rs_slice_of(key) : rs_jbeam_text(j, unit->engine, key));
}

void rs_jbeam_build_boost(jbeam *j, const jbeam_power_unit *unit, float top_rpm) {
    const jbeam_value *turbo = charger(j, unit, "turbocharger"),
                      *supercharger = charger(j, unit, "supercharger");
    if (turbo)
        add_turbo(j, turbo, rs_jbeam_says(unit->engine, "requiredEnergyType", "diesel"), top_rpm);
    if (supercharger)
        add_supercharger(j, supercharger, top_rpm);
}

void rs_jbeam_fit_anti_lag(jbeam *j, const jbeam_power_unit *unit, jbeam_table controllers) {
    jbeam_controller controller = rs_jbeam_controller(j, controllers, "antiLag");
    if (!controller.row || !rs_desc_count(j->desc, RIGSIM_TABLE_TURBOS))
        return;
    const jbeam_value *settings = rs_jbeam_settings(j, controller, NULL);
    rigsim_turbo *turbo = (rigsim_turbo *)rs_desc_rows(j->desc, RIGSIM_TABLE_TURBOS);
    turbo->flags |= RIGSIM_TURBO_ANTI_LAG;
    turbo->anti_lag_rpm = rs_jbeam_quantity(j, settings, "minActiveEngineRPM", turbo->anti_lag_rpm);
    turbo->anti_lag_spindle_rpm = rs_jbeam_quantity(j, settings, "turboTargetRPM", 0);
    turbo->anti_lag_power = rs_jbeam_quantity(j, charger(j, unit, "turbocharger"), "maxAntilagPower", 0);
}
