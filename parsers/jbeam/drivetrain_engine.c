// Combustion engines and electric motors.
#include "base/curve.h"
#include "jbeam/drivetrain_parts.h"

enum {
    SECONDS_PER_MINUTE = 60,
};

static const float USUAL_IDLE_RPM = 800, USUAL_MAX_RPM = 6000;
static const float LEAST_RPM = 10;
static const float STALL_SHARE = 0.3f; // of the idle speed
static const float USUAL_DROP_OFF_RPM = 500;
// Pairs of an engine's excess over its top speed, in drop-off ranges, and the share of its torque there.
static const float DROP_OFF[] = {0, 1, 0.5f, 0.7f, 1, 0.2f, 2, 0};
static const float MOTOR_DROP_OFF = 0.01f; // the range of a motor, as a share of its top speed
static const float USUAL_INERTIA = 0.1f, OLD_INERTIA = 0.2f, LEAST_INERTIA = 1e-3f; // kg m^2
static const float OLD_FRICTION = 20;                                               // N m
static const float OLD_VISCOUS_FRICTION = 0.2f;               // N m per revolution a second
static const float IDLE_GAIN = 0.01f / RIGSIM_RPM_PER_RADIAN; // throttle per rpm
static const float USUAL_IDLE_THROTTLE = 0.15f;
static const float USUAL_LIMITER_DROP = 0.03f; // of its speed
static const float USUAL_LIMITER_TIME = 0.15f; // s
static const float USUAL_TIMED_DROP_RPM = 500, USUAL_SOFT_LIMITER_RPM = 50;
static const float USUAL_ONE_PEDAL_SHARE = 0.5f, USUAL_REGENERATION_FADE_RPM = 1000;
static const float WATTS_PER_KILOWATT = 1000;
static const rigsim_gains SPEED_LIMIT_GAINS = {0.2f, 1, 0};

// The three tables of an engine's torque, and the factor on the first.
typedef struct torque_law {
    jbeam_table base, intake, exhaust, factors;
    float factor;
    float max_rpm, drop_off_rpm, end_rpm;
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
    float top = last_rpm;
    if (!is_electric) {
        top = rs_jbeam_number(j, settings, "maxRPM", last_rpm);
        if (rs_jbeam_flag(settings, "hasRevLimiter", true))
            top = rs_min(rs_jbeam_number(j, settings, "revLimiterRPM", top), last_rpm);
    }
    law.max_rpm = rs_clamp(top, LEAST_RPM, JBEAM_MAX_RPM);
    law.drop_off_rpm = is_electric
                           ? MOTOR_DROP_OFF * law.max_rpm
                           : rs_jbeam_number(j, settings, "redlineTorqueDropOffRange", USUAL_DROP_OFF_RPM);
    law.drop_off_rpm = rs_clamp(law.drop_off_rpm, 1, JBEAM_MAX_RPM);
    law.end_rpm = law.max_rpm + 2 * law.drop_off_rpm;
    return law;
}

static float torque_at(jbeam *j, const torque_law *law, float rpm) {
    float fade = rs_polyline(DROP_OFF, RS_COUNT_OF(DROP_OFF) / 2, (rpm - law->max_rpm) / law->drop_off_rpm);
    rpm = rs_min(rpm, law->max_rpm);
    float torque = look_up(j, law->base, rpm, 0);
    torque *= look_up(j, law->factors, rpm, law->factor);
    torque += look_up(j, law->intake, rpm, 0);
    torque += look_up(j, law->exhaust, rpm, 0);
    return rs_clamp(torque, 0, JBEAM_MAX_QUANTITY) * fade;
}

// The steps are whole rpm, so that they are exactly even.
static float sample_rpm(const torque_law *law, uint32_t step) {
    return (float)((uint32_t)(law->end_rpm / JBEAM_CURVE_STEPS) + 1) * (float)step;
}

// Pairs of an rpm and a torque.
static rigsim_list sample_torque(jbeam *j, const torque_law *law, float *peak) {
    rigsim_list list = {0, 0};
    for (uint32_t i = 0; i <= JBEAM_CURVE_STEPS; i++) {
        float rpm = sample_rpm(law, i), torque = torque_at(j, law, rpm);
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

// It is the vehicleController of an electric vehicle that asks for it.
rigsim_list rs_jbeam_regeneration_curve(jbeam *j, const jbeam_power_unit *unit, const jbeam_value *motor) {
    rigsim_list list = {0, 0};
    if (!unit->is_electric || !unit->controller)
        return list;
    torque_law law = read_torque(j, motor, rs_jbeam_rows(j, rs_jbeam_get(motor, "torque")), true);
    jbeam_table given = rs_jbeam_rows(j, rs_jbeam_get(motor, "regenTorqueCurve"));
    float share =
        rs_min(rs_jbeam_quantity(j, unit->controller, "onePedalRegenCoef", USUAL_ONE_PEDAL_SHARE), 1);
    float fade_rpm = rs_max(rs_jbeam_quantity(j, motor, "regenFadeRPM", USUAL_REGENERATION_FADE_RPM), 1);
    float power = WATTS_PER_KILOWATT * RIGSIM_RPM_PER_RADIAN *
                  rs_jbeam_quantity(j, motor, "maxRegenPower", JBEAM_MAX_QUANTITY);
    for (uint32_t i = 0; share > 0 && i <= JBEAM_CURVE_STEPS; i++) {
        float rpm = sample_rpm(&law, i), own = torque_at(j, &law, rs_min(rpm, law.max_rpm));
        float torque = rs_min(rs_jbeam_quantity(j, motor, "maxRegenTorque", own), power / rs_max(rpm, 1)) *
                       rs_min(rpm / fade_rpm, 1);
        rs_jbeam_append_number(j, &list, rpm);
        rs_jbeam_append_number(j, &list, i ? share * fabsf(look_up(j, given, rpm, torque)) : 0);
    }
    return list;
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
    engine->limiter_rpm = max_rpm;
    if (rs_jbeam_says(settings, "revLimiterType", "timeBased")) {
        engine->flags |= RIGSIM_ENGINE_BRIEF_CUT;
        engine->limiter_time = rs_jbeam_quantity(j, settings, "revLimiterCutTime", USUAL_LIMITER_TIME);
        engine->limiter_drop_rpm =
            rs_jbeam_quantity(j, settings, "revLimiterMaxRPMDrop", USUAL_TIMED_DROP_RPM);
    } else if (rs_jbeam_says(settings, "revLimiterType", "soft")) {
        engine->limiter_fade_rpm =
            rs_jbeam_quantity(j, settings, "revLimiterSmoothOvershootRPM", USUAL_SOFT_LIMITER_RPM);
    } else {
        engine->limiter_drop_rpm =
            rs_jbeam_quantity(j, settings, "revLimiterRPMDrop", USUAL_LIMITER_DROP * max_rpm);
    }
}

static void set_drag(jbeam *j, const jbeam_power_unit *unit, rigsim_engine *engine) {
    const jbeam_value *settings = unit->engine;
    engine->braking_torque = 0;
    engine->inertia = rs_max(
        rs_jbeam_quantity(j, settings, "inertia", unit->is_old ? OLD_INERTIA : USUAL_INERTIA), LEAST_INERTIA);
    engine->inertia += rs_jbeam_quantity(j, unit->clutch, "additionalEngineInertia", 0);
    engine->inertia += rs_jbeam_quantity(j, unit->converter, "additionalEngineInertia", 0);
    engine->inertia += rs_jbeam_quantity(j, unit->gearbox, "additionalEngineInertia", 0);
    engine->friction = rs_jbeam_quantity(j, settings, "friction", unit->is_old ? OLD_FRICTION : 0);
    engine->viscous_friction =
        unit->is_old
            ? rs_jbeam_quantity(j, settings, "brakingCoefRPS", OLD_VISCOUS_FRICTION) / SECONDS_PER_MINUTE
            : rs_jbeam_quantity(j, settings, "dynamicFriction", 0) / RIGSIM_RPM_PER_RADIAN;
    if (!unit->is_electric)
        engine->pumping_torque = rs_jbeam_quantity(j, settings, "engineBrakeTorque", 2 * engine->friction);
}

// A limit of 0 or less is none.
static float read_speed_limit(jbeam *j, const jbeam_value *controller, const char *key) {
    float limit = rs_jbeam_number(j, controller, key, 0);
    return limit > 0 ? limit : RIGSIM_UNLIMITED;
}

void rs_jbeam_build_engine(jbeam *j, const jbeam_power_unit *unit) {
    const jbeam_value *settings = unit->engine;
    jbeam_table base =
        unit->is_old ? rs_jbeam_table(j, "enginetorque") : rs_jbeam_rows(j, rs_jbeam_get(settings, "torque"));
    torque_law law = read_torque(j, settings, base, unit->is_electric);
    if (!unit->is_electric)
        rs_jbeam_build_boost(j, unit, law.max_rpm);

    rigsim_engine *engine = rs_jbeam_add(j, RIGSIM_TABLE_ENGINES, settings);
    set_curve(j, &law, engine);
    set_drag(j, unit, engine);
    engine->limiter_rpm = law.end_rpm;
    if (unit->is_electric) {
        engine->flags |= RIGSIM_ENGINE_ELECTRIC;
        engine->idle_rpm = engine->stall_rpm = engine->idle_throttle = 0;
        engine->regeneration_curve = rs_jbeam_regeneration_curve(j, unit, settings);
    } else {
        set_combustion(j, settings, law.max_rpm, engine);
    }
    engine->shift_up_rpm = law.max_rpm;
    engine->speed_limit = read_speed_limit(j, unit->controller, "topSpeedLimit");
    engine->reverse_speed_limit = read_speed_limit(j, unit->controller, "topSpeedLimitReverse");
    engine->speed_limit_gains = SPEED_LIMIT_GAINS;
    if (!rs_jbeam_failed(j))
        rs_jbeam_fit_gearbox(j, unit, engine);
}
