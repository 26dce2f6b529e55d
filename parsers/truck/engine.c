// The engine, with its options, turbo, torque curve and governors.
#include "text/number.h"
#include "truck/fields.h"

#include <rigsim/powertrain.h>
#include <rigsim/water.h>

static const float DEFAULT_INERTIA = 10;    // N m per rpm/s
static const float TRUCK_CLUTCH = 10000;    // N m per rpm of slip
static const float CAR_CLUTCH = 5000;       // the same
static const float HIGHEST_IDLE_RPM = 800;  // unless the file gives one
static const float MARGIN = 0.9f;           // of the shift time for the clutch, and of idle for the stall
static const float OMITTED = 9999;          // in engturbo
static const float TORQUE_PER_PSI = 0.068f; // of the rated torque: an atmosphere of boost doubles it

enum {
    TRUCK_ENGINE = RIGSIM_ENGINE_AIR_COMPRESSOR | RIGSIM_ENGINE_GAUGE_TURBO,
    MAX_STOCK_POINTS = 16,
};

typedef struct stock_curve {
    const char *name;
    bool starts_at_rest; // with no torque at 0 rpm
    float first_rpm, step_rpm;
    float factors[MAX_STOCK_POINTS]; // up to the first 0
} stock_curve;

static const stock_curve STOCK_CURVES[] = {
    {"default", false, 0, 0, {0}},
    {"diesel", true, 1000, 500, {0.79f, 0.9f, 0.97f, 0.99f, 0.9f, 0.77f}},
    {"turbodiesel", true, 1000, 500, {0.89f, 1, 1, 1, 1, 1, 0.89f, 0.81f, 0.65f}},
    {"gas", true, 1000, 500, {0.75f, 0.8f, 0.88f, 0.93f, 1, 0.98f, 0.93f, 0.9f, 0.88f, 0.83f, 0.78f}},
    {"turbogas", true, 1000, 500, {0.67f, 1, 1, 1, 1, 1, 1, 1, 0.95f, 0.88f, 0.83f}},
    {"wheelloader",
     true,
     800,
     100,
     {0.66f, 0.74f, 0.81f, 0.88f, 0.96f, 0.99f, 1, 0.93f, 0.88f, 0.85f, 0.77f, 0.74f, 0.7f, 0.66f, 0.63f,
      0.59f}},
    {"compacttractor", false, 1800, 200, {0.87f, 0.87f, 0.84f, 0.85f, 0.88f, 0.88f, 0.89f, 0.93f, 0.96f, 1}},
    {"tractor",
     false,
     1000,
     100,
     {0.9f, 0.93f, 0.98f, 0.99f, 1, 1, 0.97f, 0.93f, 0.87f, 0.83f, 0.77f, 0.67f, 0.5f}},
    {"hydrostatic", false, 400, 200, {1, 0.7f, 0.55f, 0.4f, 0.35f, 0.3f, 0.25f}},
};

// The torquecurve lines of the common part, or of the section if it has any.
typedef struct curve_reading {
    uint32_t section;
    const stock_curve *named;
    rigsim_list points;
    bool is_disordered;
} curve_reading;

static rigsim_engine *engine_of(const truck *t) {
    return rs_desc_rows(t->desc, RIGSIM_TABLE_ENGINES);
}

static void read_engine(truck_fields *in) {
    truck *t = in->truck;
    rigsim_list gears = {0, 0};
    for (uint32_t i = ENGINE_GEARS; i < in->count && rs_truck_real_or(in, i, -1) >= 0; i++)
        rs_truck_append_number(t, &gears, rs_truck_real(in, i));
    if (!gears.count) {
        rs_truck_warn(in, rs_truck_field(in, ENGINE_GEARS), "no-gears",
                      "an engine needs a forward gear, so the line is skipped");
        return;
    }
    rigsim_engine *engine = engine_of(t) ? engine_of(t) : rs_truck_add_row(in, RIGSIM_TABLE_ENGINES);
    engine->source.line = in->line->number;
    engine->flags = TRUCK_ENGINE | RIGSIM_ENGINE_IGNORES_REVERSED;
    engine->shift_down_rpm = fabsf(rs_truck_real(in, ENGINE_SHIFT_DOWN));
    engine->shift_up_rpm = fabsf(rs_truck_real(in, ENGINE_SHIFT_UP));
    engine->torque = rs_truck_real(in, ENGINE_TORQUE);
    engine->final_ratio = rs_truck_real(in, ENGINE_FINAL_RATIO);
    engine->reverse_ratio = rs_truck_real(in, ENGINE_REVERSE);
    engine->gears = gears;
    engine->idle_rpm = rs_min(engine->shift_down_rpm, HIGHEST_IDLE_RPM);
    engine->inertia = DEFAULT_INERTIA * RIGSIM_RPM_PER_RADIAN;
    engine->clutch_stiffness = TRUCK_CLUTCH;
}

static void read_options(truck_fields *in) {
    rigsim_engine *engine = engine_of(in->truck);
    float inertia = rs_truck_real(in, ENGOPTION_INERTIA);
    if (inertia > 0)
        engine->inertia = inertia * RIGSIM_RPM_PER_RADIAN;
    else
        rs_truck_complain(in, in->data, "bad-value",
                          "the engine's inertia must be above 0, so this is ignored");

    rs_slice letter = rs_slice_head(rs_truck_field(in, ENGOPTION_TYPE), 1);
    char type = (char)(rs_truck_is(in, letter, "c e") ? rs_lower(letter.text[0]) : 't');
    engine->flags &= ~(uint32_t)(TRUCK_ENGINE | RIGSIM_ENGINE_ELECTRIC);
    bool is_truck = type != 'e' && type != 'c';
    engine->flags |= (is_truck ? TRUCK_ENGINE : 0) | (type == 'e' ? RIGSIM_ENGINE_ELECTRIC : 0);
    float clutch = rs_truck_real_or(in, ENGOPTION_CLUTCH, -1),
          usual_clutch = is_truck ? TRUCK_CLUTCH : CAR_CLUTCH;
    engine->clutch_stiffness = clutch >= 0 ? clutch : usual_clutch;

    // The first two act the other way round from what the format's manual says.
    float *optional[] = {&engine->clutch_time,  &engine->shift_time,    &engine->post_shift_time,
                         &engine->stall_rpm,    &engine->idle_rpm,      &engine->idle_throttle,
                         &engine->min_throttle, &engine->braking_torque};
    for (uint32_t i = 0; i < RS_COUNT_OF(optional); i++) {
        float value = rs_truck_real(in, ENGOPTION_TUNING + i);
        *optional[i] = value > 0 ? value : *optional[i];
    }
    engine->clutch_time = rs_min(engine->clutch_time, MARGIN * engine->shift_time);
    engine->stall_rpm = rs_min(engine->stall_rpm, MARGIN * engine->idle_rpm);
}

static float turbo_value(truck_fields *in, uint32_t index, float absent) {
    float value = rs_truck_real_or(in, index, absent);
    return value == OMITTED ? absent : value;
}

static float turbo_pressure(truck_fields *in, uint32_t index, float absent, bool is_whole) {
    float psi = rs_truck_real_or(in, index, OMITTED);
    if (psi == OMITTED)
        return absent;
    return (is_whole ? floorf(psi) : psi) * RIGSIM_PASCALS_PER_PSI;
}

static void read_turbo(truck_fields *in) {
    rigsim_turbo *turbo = rs_truck_add_row(in, RIGSIM_TABLE_TURBOS);
    turbo->count = (uint32_t)rs_clamp_double(rs_truck_integer(in, TURBO_COUNT), 0, RIGSIM_MAX_TURBOS);
    turbo->inertia = rs_truck_real(in, TURBO_INERTIA);
    turbo->start_rpm = turbo_value(in, TURBO_START_RPM, 0);
    if (rs_truck_integer(in, TURBO_VERSION) == 1) {
        turbo->torque = turbo_value(in, TURBO_BOOST, 0);
        return;
    }
    turbo->max_pressure = turbo_pressure(in, TURBO_BOOST, turbo->max_pressure, false);
    turbo->torque = TORQUE_PER_PSI * engine_of(in->truck)->torque * (float)turbo->count *
                    (turbo->max_pressure / RIGSIM_PASCALS_PER_PSI);
    turbo->flags = turbo_value(in, TURBO_BLOW_OFF, 0) == 1 ? RIGSIM_TURBO_BLOW_OFF : 0;
    turbo->blow_off_pressure = turbo_pressure(in, TURBO_BLOW_OFF_PRESSURE, turbo->blow_off_pressure, true);
    turbo->flags |= turbo_value(in, TURBO_WASTEGATE, 0) == 1 ? RIGSIM_TURBO_WASTEGATE : 0;
    turbo->wastegate_pressure =
        turbo_pressure(in, TURBO_WASTEGATE_PRESSURE, turbo->wastegate_pressure, false);
    turbo->wastegate_margin = turbo_value(in, TURBO_WASTEGATE_MARGIN, 0);
    turbo->flags |= turbo_value(in, TURBO_ANTI_LAG, 0) == 1 ? RIGSIM_TURBO_ANTI_LAG : 0;
    turbo->anti_lag_chance = turbo_value(in, TURBO_ANTI_LAG_CHANCE, turbo->anti_lag_chance);
    turbo->anti_lag_rpm = turbo_value(in, TURBO_ANTI_LAG_RPM, turbo->anti_lag_rpm);
    turbo->anti_lag_power = turbo_value(in, TURBO_ANTI_LAG_POWER, turbo->anti_lag_power);
}

static const stock_curve *curve_named(truck_fields *in) {
    rs_slice name = rs_truck_field(in, FIELD_VALUE);
    for (uint32_t i = 0; i < RS_COUNT_OF(STOCK_CURVES); i++) {
        if (!rs_truck_is(in, name, STOCK_CURVES[i].name))
            continue;
        if (rs_is_blank(rs_slice_at(in->data, name.length)))
            rs_truck_complain(
                in, name, "odd-notation",
                "the game takes the blanks after '%.*s' for part of the name, and then makes the "
                "torque flat; remove them",
                RS_QUOTE(name));
        return &STOCK_CURVES[i];
    }
    rs_truck_warn(in, name, "unknown-word",
                  "there is no torque curve '%.*s', so the torque is flat; a point needs a comma",
                  RS_QUOTE(name));
    return &STOCK_CURVES[0];
}

static void read_curve_line(truck_fields *in) {
    truck *t = in->truck;
    curve_reading *curve = in->context;
    if (in->line->section != curve->section)
        *curve = (curve_reading){.section = in->line->section};
    if (in->count == 1) {
        curve->named = curve_named(in);
    } else if (in->count == CURVE_FIELDS) {
        float rpm = rs_truck_real(in, CURVE_RPM);
        if (curve->points.count && rpm <= rs_desc_numbers(t->desc, curve->points)[curve->points.count - 2]) {
            rs_truck_warn(in, in->data, "bad-torque-curve",
                          "each rpm must be above the last, so the torque is flat");
            curve->is_disordered = true;
        }
        rs_truck_append_number(t, &curve->points, rpm);
        rs_truck_append_number(t, &curve->points, rs_truck_real(in, CURVE_FACTOR));
    } else {
        rs_truck_warn(in, in->items[CURVE_FIELDS], "too-many-fields",
                      "a point is an rpm and a factor, so the line is skipped");
    }
}

static rigsim_list stock_points(truck *t, const stock_curve *curve) {
    rigsim_list points = {0, 0};
    for (uint32_t i = 0; curve->starts_at_rest && i < 2; i++)
        rs_truck_append_number(t, &points, 0);
    for (uint32_t i = 0; i < MAX_STOCK_POINTS && curve->factors[i] > 0; i++) {
        rs_truck_append_number(t, &points, curve->first_rpm + curve->step_rpm * (float)i);
        rs_truck_append_number(t, &points, curve->factors[i]);
    }
    return points;
}

static void read_cruise_control(truck_fields *in) {
    rigsim_engine *engine = engine_of(in->truck);
    engine->cruise_min_speed = rs_truck_real(in, CRUISE_MIN_SPEED);
    engine->flags |= rs_truck_integer(in, CRUISE_BRAKES) ? RIGSIM_ENGINE_CRUISE_BRAKES : 0;
}

static void read_speed_limit(truck_fields *in) {
    engine_of(in->truck)->speed_limit = rs_truck_real(in, FIELD_VALUE);
}

void rs_truck_build_engine(truck *t) {
    rs_truck_each(t, KEY_ENGINE, read_engine, NULL);
    if (!engine_of(t))
        return;
    rs_truck_each(t, KEY_ENGOPTION, read_options, NULL);
    rs_truck_last(t, KEY_ENGTURBO, read_turbo, NULL);
    rs_truck_last(t, KEY_CRUISECONTROL, read_cruise_control, NULL);
    rs_truck_last(t, KEY_SPEEDLIMITER, read_speed_limit, NULL);

    curve_reading curve = {.section = 0};
    rs_truck_each(t, KEY_TORQUECURVE, read_curve_line, &curve);
    if (curve.named || !curve.is_disordered)
        engine_of(t)->torque_curve = curve.named ? stock_points(t, curve.named) : curve.points;

    // The engine drowns when the driver does.
    const truck_line *cinecam = t->lists[KEY_CINECAM].first;
    if (cinecam)
        ((rigsim_intake *)rs_truck_add(t, RIGSIM_TABLE_INTAKES, cinecam))->node = cinecam->row;
}
