// Combustion engines, their turbos, and electric motors.
#include "jbeam/drivetrain_parts.h"

enum {
    SECONDS_PER_MINUTE = 60,
    CURVE_STEPS = 128, // from rest to where the torque has faded out
};

static const float USUAL_IDLE_RPM = 800, USUAL_MAX_RPM = 6000;
static const float LEAST_RPM = 10;
static const float STALL_SHARE = 0.3f;       // of the idle speed
static const float ENGINE_FADE_RPM = 1000;   // past maxRPM, over which the torque falls to nothing
static const float MOTOR_FADE_SHARE = 0.05f; // of maxRPM: the same for a motor
static const float USUAL_INERTIA = 0.1f, OLD_INERTIA = 0.2f, LEAST_INERTIA = 1e-3f; // kg m^2
static const float OLD_FRICTION = 20;                                               // N m
static const float OLD_VISCOUS_FRICTION = 0.2f;               // N m per revolution a second
static const float IDLE_GAIN = 0.01f / RIGSIM_RPM_PER_RADIAN; // throttle per rpm
static const float USUAL_IDLE_THROTTLE = 0.15f;
static const float USUAL_LIMITER_DROP = 0.03f; // of its speed
static const float USUAL_LIMITER_TIME = 0.15f; // s
static const float GAIN_PER_PASCAL = 8.7e-6f;  // of the torque, at an efficiency of 1

// The three tables of an engine's torque, and the factor on the first.
typedef struct torque_law {
    jbeam_table base, intake, exhaust, factors;
    float factor;
    float max_rpm, end_rpm;
} torque_law;

static float cell(jbeam *j, const jbeam_value *row, const char *key) {
    return rs_clamp(rs_jbeam_number(j, row, key, 0), -JBEAM_MAX_QUANTITY, JBEAM_MAX_QUANTITY);
}

// Straight lines between the rows, and the end values beyond them.
static float look_up(jbeam *j, jbeam_table table, float rpm, float fallback) {
    float last_rpm = 0, last = fallback;
    for (uint32_t i = 0; i < table.count && rs_jbeam_spend(j, 1, table.rows[i].place); i++) {
        float at = cell(j, &table.rows[i], "rpm"), value = cell(j, &table.rows[i], "torque");
        if (at > rpm)
            return i ? last + (value - last) * (rpm - last_rpm) / (at - last_rpm) : value;
        last_rpm = at;
        last = value;
    }
    return last;
}

static torque_law read_torque(jbeam *j, const jbeam_value *settings, jbeam_table base, bool is_electric) {
    const jbeam_value *factor = rs_jbeam_get(settings, "torqueModMult");
    torque_law law = {.base = base, .factor = 1};
    law.intake = rs_jbeam_rows(j, rs_jbeam_get(settings, "torqueModIntake"));
    law.exhaust = rs_jbeam_rows(j, rs_jbeam_get(settings, "torqueModExhaust"));
    if (rs_jbeam_is(factor, JBEAM_ARRAY))
        law.factors = rs_jbeam_rows(j, factor);
    else
        law.factor = rs_jbeam_quantity(j, settings, "torqueModMult", 1);
    if (!base.count)
        rs_jbeam_warn(j, settings->place, "no-torque",
                      "this engine gives no torque: it has no table of rpm and torque");
    float last_rpm = base.count ? cell(j, &base.rows[base.count - 1], "rpm") : USUAL_MAX_RPM;
    law.max_rpm = rs_clamp(rs_jbeam_number(j, settings, "maxRPM", last_rpm), LEAST_RPM, JBEAM_MAX_RPM);
    law.end_rpm = law.max_rpm + (is_electric ? MOTOR_FADE_SHARE * law.max_rpm : ENGINE_FADE_RPM);
    return law;
}

// Pairs of an rpm and a torque. The steps are whole rpm, so that they are exactly even.
static rigsim_list sample_torque(jbeam *j, const torque_law *law, float *peak) {
    rigsim_list list = {0, 0};
    float step = (float)((uint32_t)(law->end_rpm / CURVE_STEPS) + 1);
    for (uint32_t i = 0; i <= CURVE_STEPS; i++) {
        float rpm = step * (float)i;
        float fade = rs_clamp((law->end_rpm - rpm) / (law->end_rpm - law->max_rpm), 0, 1);
        float torque = look_up(j, law->base, rpm, 0);
        torque *= look_up(j, law->factors, rpm, law->factor);
        torque += look_up(j, law->intake, rpm, 0);
        torque += look_up(j, law->exhaust, rpm, 0);
        torque = rs_clamp(torque, 0, JBEAM_MAX_QUANTITY) * fade;
        rs_jbeam_append_number(j, &list, rpm);
        rs_jbeam_append_number(j, &list, torque);
        *peak = rs_max(*peak, torque);
    }
    return list;
}

rigsim_list rs_jbeam_motor_curve(jbeam *j, const jbeam_value *motor) {
    torque_law law = read_torque(j, motor, rs_jbeam_rows(j, rs_jbeam_get(motor, "torque")), true);
    float peak = 0;
    return sample_torque(j, &law, &peak);
}

static void set_curve(jbeam *j, const torque_law *law, rigsim_engine *engine) {
    engine->torque = 0;
    engine->torque_curve = sample_torque(j, law, &engine->torque);
    if (rs_jbeam_failed(j) || engine->torque == 0)
        return;
    float *pairs = (float *)rs_desc_numbers(j->desc, engine->torque_curve);
    for (uint32_t i = 1; i < engine->torque_curve.count; i += 2)
        pairs[i] /= engine->torque;
}

static void set_combustion(jbeam *j, const jbeam_value *settings, float max_rpm, rigsim_engine *engine) {
    engine->flags |= RIGSIM_ENGINE_BUTTERFLY;
    engine->idle_rpm = rs_clamp(rs_jbeam_number(j, settings, "idleRPM", USUAL_IDLE_RPM), 1, max_rpm);
    engine->stall_rpm = STALL_SHARE * engine->idle_rpm;
    engine->idle_gain = IDLE_GAIN;
    engine->idle_throttle = rs_jbeam_quantity(j, settings, "maxIdleThrottle", USUAL_IDLE_THROTTLE);
    if (!rs_jbeam_flag(settings, "hasRevLimiter", true))
        return;
    engine->limiter_rpm = rs_clamp(rs_jbeam_number(j, settings, "revLimiterRPM", max_rpm), engine->idle_rpm,
                                   engine->limiter_rpm);
    if (rs_jbeam_says(settings, "revLimiterType", "timeBased"))
        engine->limiter_time = rs_jbeam_quantity(j, settings, "revLimiterCutTime", USUAL_LIMITER_TIME);
    else
        engine->limiter_drop_rpm =
            rs_jbeam_quantity(j, settings, "revLimiterRPMDrop", USUAL_LIMITER_DROP * engine->limiter_rpm);
}

static void set_drag(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine) {
    const jbeam_value *settings = unit->engine;
    engine->braking_torque = 0;
    engine->inertia = rs_max(
        rs_jbeam_quantity(j, settings, "inertia", unit->is_old ? OLD_INERTIA : USUAL_INERTIA), LEAST_INERTIA);
    engine->friction = rs_jbeam_quantity(j, settings, "friction", unit->is_old ? OLD_FRICTION : 0);
    engine->viscous_friction =
        unit->is_old
            ? rs_jbeam_quantity(j, settings, "brakingCoefRPS", OLD_VISCOUS_FRICTION) / SECONDS_PER_MINUTE
            : rs_jbeam_quantity(j, settings, "dynamicFriction", 0) / RIGSIM_RPM_PER_RADIAN;
    if (!unit->is_electric)
        engine->pumping_torque = rs_jbeam_quantity(j, settings, "engineBrakeTorque", 2 * engine->friction);
}

// A wastegate that is set by gear keeps its highest setting.
static void add_turbo(jbeam *j, const jbeam_value *settings) {
    const jbeam_value *gates = rs_jbeam_get(settings, "wastegateStart");
    const jbeam_value *map = rs_jbeam_get(settings, "engineDef");
    float pressure = 0, last_rpm = -1;
    for (uint32_t i = 0; i < rs_jbeam_count(gates); i++)
        pressure = rs_clamp(rs_jbeam_as_number(j, rs_jbeam_item(gates, i), 0) * RIGSIM_PASCALS_PER_PSI,
                            pressure, JBEAM_MAX_QUANTITY);
    rigsim_list gains = {0, 0};
    for (uint32_t i = 0; pressure > 0 && i < rs_jbeam_count(map); i++) {
        const jbeam_value *row = rs_jbeam_item(map, i);
        float rpm = rs_jbeam_is(row, JBEAM_ARRAY) ? rs_jbeam_as_number(j, rs_jbeam_item(row, 0), -1) : -1;
        if (rpm <= last_rpm || rpm > JBEAM_MAX_RPM)
            continue;
        float efficiency = rs_clamp(rs_jbeam_as_number(j, rs_jbeam_item(row, 1), 0), 0, JBEAM_MAX_QUANTITY);
        last_rpm = rpm;
        rs_jbeam_append_number(j, &gains, rpm);
        rs_jbeam_append_number(j, &gains, GAIN_PER_PASCAL * pressure * efficiency);
    }
    if (!gains.count)
        return;
    rigsim_turbo *turbo = rs_jbeam_add(j, RIGSIM_TABLE_TURBOS, settings);
    turbo->max_pressure = pressure;
    turbo->gain_curve = gains;
}

void rs_jbeam_build_engine(jbeam *j, const jbeam_power_unit *unit) {
    const jbeam_value *settings = unit->engine;
    jbeam_table base =
        unit->is_old ? rs_jbeam_table(j, "enginetorque") : rs_jbeam_rows(j, rs_jbeam_get(settings, "torque"));
    torque_law law = read_torque(j, settings, base, unit->is_electric);
    rs_slice turbo = unit->is_old ? rs_slice_of("turbocharger") : rs_jbeam_text(j, settings, "turbocharger");
    if (!unit->is_electric)
        add_turbo(j, rs_jbeam_dictionary(j, turbo));

    rigsim_engine *engine = rs_jbeam_add(j, RIGSIM_TABLE_ENGINES, settings);
    set_curve(j, &law, engine);
    set_drag(j, unit, engine);
    engine->limiter_rpm = law.end_rpm;
    if (unit->is_electric) {
        engine->flags |= RIGSIM_ENGINE_ELECTRIC;
        engine->idle_rpm = engine->stall_rpm = engine->idle_throttle = 0;
    } else {
        set_combustion(j, settings, law.max_rpm, engine);
    }
    engine->shift_up_rpm = rs_min(law.max_rpm, engine->limiter_rpm);
    if (!rs_jbeam_failed(j))
        rs_jbeam_fit_gearbox(j, unit, engine);
}
