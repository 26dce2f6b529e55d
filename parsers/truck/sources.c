// Turns each source of an animator or a prop into terms.
#include "truck/sources.h"

#include "text/number.h"

#include <rigsim/aero.h>
#include <rigsim/machinery.h>
#include <rigsim/powertrain.h>
#include <rigsim/water.h>

#define KNOTS 1.9438f // in 1 m/s
#define DEGREES ((float)(1 / RS_RADIANS_PER_DEGREE))
#define THOUSAND_FEET 304.8f // m
#define ATTACK_KNOTS 10      // below which the angle of attack reads 0

enum {
    REPLACES = 1 << 0,
    NUMBERED = 1 << 1, // its word ends in a number, from 1
    PROPS_ONLY = 1 << 2,
    LEVER = 1 << 3,
    PROPELLER = 1 << 4, // it does not apply to a jet
};

enum {
    ANY_KEY = RIGSIM_SIGNAL_MASS, // for a constant term: every rig has it
    MAX_ANIMATOR_ENGINE = 9,      // its number is one digit
    ATTACK_WING = 4,              // the segment whose angle the dial shows
};

// Where terms are being added.
typedef struct term_writer {
    truck_fields *in;
    uint32_t table;
} term_writer;

// A source is a straight line of one key, unless its `adjust` makes more of that term.
typedef void (*adjuster)(const term_writer *to, rigsim_term *term);

typedef struct source {
    const char *word;
    uint32_t flags, key;
    float scale, offset;
    adjuster adjust;
} source;

static const rigsim_engine *engine_of(const term_writer *to) {
    return rs_desc_rows(to->in->truck->desc, RIGSIM_TABLE_ENGINES);
}

static int32_t gear_count(const term_writer *to) {
    return engine_of(to) ? (int32_t)engine_of(to)->gears.count : 0;
}

static void set_curve(const term_writer *to, rigsim_term *term, const float *points, uint32_t count) {
    term->response = RIGSIM_RESPONSE_CURVE;
    term->curve = rs_desc_add_numbers(to->in->truck->desc, points, count);
}
#define SET_CURVE(to, term, points) set_curve((to), (term), (points), RS_COUNT_OF(points))

static void add_point(const term_writer *to, rigsim_term *term, int32_t x, float y) {
    term->response = RIGSIM_RESPONSE_CURVE;
    rs_truck_append_number(to->in->truck, &term->curve, (float)x);
    rs_truck_append_number(to->in->truck, &term->curve, y);
}

// Hands the readings from `from` up to a new term, and returns it. The old pointer is then stale.
static rigsim_term *split_term(const term_writer *to, rigsim_term *term, float from) {
    rigsim_term upper = *term;
    term->max_reading = from - 0.5f;
    upper.min_reading = from;
    upper.response = RIGSIM_RESPONSE_LINEAR;
    upper.curve = (rigsim_list){0, 0};
    rigsim_term *added = rs_truck_add_row(to->in, to->table);
    *added = upper;
    return added;
}

static void lock_state(const term_writer *to, rigsim_term *term) {
    static const float POINTS[] = {RIGSIM_COUPLING_SPLIT, 0.5f, RIGSIM_COUPLING_OPEN, 0};
    if (!rs_truck_count(to->in->truck, RIGSIM_TABLE_DIFFERENTIALS)) {
        term->key = ANY_KEY;
        term->scale = 0;
        term->offset = 0.5f;
        return;
    }
    SET_CURVE(to, term, POINTS);
    term = split_term(to, term, RIGSIM_COUPLING_VISCOUS);
    term->flags = 0;
    term->scale = 0;
    term = split_term(to, term, RIGSIM_COUPLING_LOCKED);
    term->flags = RIGSIM_TERM_REPLACES;
    term->offset = 1;
}

static void rising(const term_writer *to, rigsim_term *term) {
    (void)to;
    term->response = RIGSIM_RESPONSE_RISING;
    term->gain = -0.1f;
}

static void kick(const term_writer *to, rigsim_term *term) {
    (void)to;
    term->response = RIGSIM_RESPONSE_KICK;
}

// The two movements of an H-shaped gate: across it, and along its slots.
static void gate_across(const term_writer *to, rigsim_term *term) {
    static const float POINTS[] = {-1, 1, 0, -0.5f};
    SET_CURVE(to, term, POINTS);
    term = split_term(to, term, 1);
    term->flags = 0;
    for (int32_t gear = 1; gear <= gear_count(to); gear++) {
        int32_t slot = (gear - 1) / 2;
        add_point(to, term, gear, (float)-slot);
    }
}

static void gate_along(const term_writer *to, rigsim_term *term) {
    for (int32_t gear = -1; gear <= gear_count(to); gear++)
        add_point(to, term, gear, gear == 0 ? 0.5f : (float)(gear % 2 != 0));
}

static void by_gear_count(const term_writer *to, rigsim_term *term) {
    term->gain = 1 / (float)(gear_count(to) + 2);
}

static void by_speedometer(const term_writer *to, rigsim_term *term) {
    term->gain = 1 / to->in->truck->speedometer_max;
}

static void by_top_rpm(const term_writer *to, rigsim_term *term) {
    term->gain = engine_of(to) && engine_of(to)->shift_up_rpm > 0 ? 1 / engine_of(to)->shift_up_rpm : 0;
}

// A dial of 314 degrees, which is more open above 60 percent.
static void rpm_dial(const term_writer *to, rigsim_term *term) {
    static const float POINTS[] = {0, 5 / 314.0f, 60, -110 / 314.0f, 110, -1};
    SET_CURVE(to, term, POINTS);
}

static void climb(const term_writer *to, rigsim_term *term) {
    (void)to;
    term->min_sum = -1;
    term->max_sum = 1;
}

static void turning_needle(const term_writer *to, rigsim_term *term) {
    (void)to;
    term->response = RIGSIM_RESPONSE_FRACTION;
}

static void stopping_needle(const term_writer *to, rigsim_term *term) {
    (void)to;
    term->min_sum = -1;
}

static void attack(const term_writer *to, rigsim_term *term) {
    if (rs_truck_count(to->in->truck, RIGSIM_TABLE_WINGS) > ATTACK_WING) {
        term->index = ATTACK_WING;
    } else {
        term->key = ANY_KEY;
        term->scale = 0;
    }
    term->min_airspeed = ATTACK_KNOTS / KNOTS;
    term->min_sum = -1;
    term->max_sum = 1;
}

// 1 in one gear: that of the word's number, or else of the offset.
static void in_gear(const term_writer *to, rigsim_term *term) {
    static const float POINTS[] = {-1, 0, 0, 1, 1, 0};
    term->offset -= (float)term->index;
    term->index = 0;
    SET_CURVE(to, term, POINTS);
}

static void selector(const term_writer *to, rigsim_term *term) {
    static const float POINTS[] = {-1, -1 / 3.0f, 1, -1};
    SET_CURVE(to, term, POINTS);
}

// In the order of summing. The format's rudders are positive to the left, and ours to the right.
static const source SOURCES[] = {
    {"rudderboat", REPLACES, RIGSIM_SIGNAL_SCREW_RUDDER, -1, 0, NULL},
    {"throttleboat", REPLACES, RIGSIM_SIGNAL_SCREW_THROTTLE, 1, 0, NULL},
    {"difflock", REPLACES, RIGSIM_SIGNAL_AXLE_COUPLING, 1, 0, lock_state},
    {"heading", REPLACES | PROPS_ONLY, RIGSIM_SIGNAL_HEADING, 0.5f / RS_HALF_TURN, 0, NULL},
    {"torque", 0, RIGSIM_SIGNAL_CRANK_FACTOR, 1, 0, rising},
    {"sequential", REPLACES | LEVER, RIGSIM_SIGNAL_GEAR, 1, 0, kick},
    {"shifterman1", REPLACES | LEVER, RIGSIM_SIGNAL_GEAR, 1, 0, gate_across},
    {"shifterman2", REPLACES | LEVER, RIGSIM_SIGNAL_GEAR, 1, 0, gate_along},
    {"shifterlin", LEVER, RIGSIM_SIGNAL_GEAR, -1, -2, by_gear_count},
    {"parking", 0, RIGSIM_SIGNAL_PARKING_BRAKE_ON, -1, 0, NULL},
    {"speedo", 0, RIGSIM_SIGNAL_DRIVE_SPEED, -3, 0, by_speedometer},
    {"tacho", 0, RIGSIM_SIGNAL_ENGINE_RPM, -1, 0, by_top_rpm},
    {"turbo", 0, RIGSIM_SIGNAL_BOOST, -3.34f / 67 / RIGSIM_PASCALS_PER_PSI, 0, NULL},
    {"brakes", 0, RIGSIM_SIGNAL_APPLIED_BRAKE, -1, 0, NULL},
    {"accel", 0, RIGSIM_SIGNAL_APPLIED_THROTTLE, -1, -0.06f, NULL},
    {"clutch", 0, RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, 1, -1, NULL},
    {"rpm", NUMBERED, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 1, 0, rpm_dial},
    {"throttle", NUMBERED, RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE, -1, 0, NULL},
    {"aerotorq", REPLACES | NUMBERED | PROPELLER, RIGSIM_SIGNAL_PROPELLER_TORQUE, 1 / 120.0f, 0, NULL},
    {"aeropit", REPLACES | NUMBERED | PROPELLER, RIGSIM_SIGNAL_PROPELLER_PITCH, DEGREES / 120, 0, NULL},
    {"aerostatus", REPLACES | NUMBERED, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0.5f, 0, NULL},
    {"airspeed", 0, RIGSIM_SIGNAL_INDICATED_AIRSPEED, -KNOTS / 100, 0, NULL},
    {"vvi", 0, RIGSIM_SIGNAL_VERTICAL_SPEED, -10 / THOUSAND_FEET, 0, climb},
    {"altimeter1k", 0, RIGSIM_SIGNAL_ALTITUDE, -1 / THOUSAND_FEET, 0, turning_needle},
    {"altimeter10k", 0, RIGSIM_SIGNAL_ALTITUDE, -0.1f / THOUSAND_FEET, 0, turning_needle},
    {"altimeter100k", 0, RIGSIM_SIGNAL_ALTITUDE, -0.01f / THOUSAND_FEET, 0, stopping_needle},
    {"aoa", 0, RIGSIM_SIGNAL_ANGLE_OF_ATTACK, -DEGREES / 25, 0, attack},
    {"roll", REPLACES, RIGSIM_SIGNAL_BANK, 1 / RS_HALF_TURN, 0, NULL},
    {"pitch", REPLACES, RIGSIM_SIGNAL_PITCH, 2 / RS_HALF_TURN, 0, NULL},
    {"airbrake", 0, RIGSIM_CONTROL_AIRBRAKE, -0.2f, 0, NULL},
    {"flap", REPLACES, RIGSIM_SIGNAL_FLAP_COMMAND, 1, 0, NULL},
    {"steeringwheel", PROPS_ONLY, RIGSIM_SIGNAL_STEERING, 1, 0, NULL},
    {"aileron", PROPS_ONLY, RIGSIM_SIGNAL_AILERON_POSITION, 1, 0, NULL},
    {"elevator", PROPS_ONLY, RIGSIM_SIGNAL_ELEVATOR_POSITION, 1, 0, NULL},
    {"rudderair", PROPS_ONLY, RIGSIM_SIGNAL_RUDDER_POSITION, -1, 0, NULL},
    {"permanent", PROPS_ONLY, ANY_KEY, 0, 1, NULL},
    {"gearreverse", PROPS_ONLY, RIGSIM_SIGNAL_GEAR, 1, 1, in_gear},
    {"gearneutral", PROPS_ONLY, RIGSIM_SIGNAL_GEAR, 1, 0, in_gear},
    {"gear", PROPS_ONLY | NUMBERED, RIGSIM_SIGNAL_GEAR, 1, -1, in_gear},
    {"autoshifterlin", PROPS_ONLY | LEVER, RIGSIM_SIGNAL_GEAR, 1, 0, selector},
};
_Static_assert(RS_COUNT_OF(SOURCES) <= TRUCK_MAX_SOURCES, "each source needs a bit and a number");

bool rs_truck_choose_source(truck_fields *in, truck_sources *sources, rs_slice word, bool for_prop) {
    for (uint32_t i = 0; i < RS_COUNT_OF(SOURCES); i++) {
        const source *candidate = &SOURCES[i];
        if (!rs_slice_starts_any_case(word, candidate->word) || (candidate->flags & PROPS_ONLY && !for_prop))
            continue;
        rs_slice digits = rs_slice_after(word, rs_slice_of(candidate->word).length);
        int32_t number = 1;
        uint32_t length = candidate->flags & NUMBERED ? rs_parse_integer(digits, &number) : 0;
        if (length != digits.length || number < 1 || number > (for_prop ? UINT8_MAX : MAX_ANIMATOR_ENGINE))
            continue;
        rs_truck_warn_of_case(in, rs_slice_head(word, word.length - digits.length),
                              rs_slice_of(candidate->word));
        sources->has_exact_word |= rs_slice_starts(word, candidate->word);
        sources->chosen |= (uint64_t)1 << i;
        sources->numbers[i] = (uint8_t)(number - 1);
        return true;
    }
    return false;
}

bool rs_truck_follows_lever(const truck_sources *sources) {
    for (uint32_t i = 0; i < RS_COUNT_OF(SOURCES); i++)
        if (sources->chosen >> i & 1 && SOURCES[i].flags & LEVER)
            return true;
    return false;
}

// 1 while the first key is held at all, and -1 while the second is.
static void add_key_terms(const term_writer *to, const int32_t keys[2]) {
    for (uint32_t i = 0; i < 2; i++) {
        if (keys[i] < 1 || keys[i] > RIGSIM_MAX_COMMAND_KEY)
            continue;
        rigsim_term *term = rs_truck_add_row(to->in, to->table);
        term->key = RIGSIM_SIGNAL_COMMAND_VALUE;
        term->index = (uint32_t)keys[i];
        term->flags = RIGSIM_TERM_REPLACES;
        term->min_reading = FLT_MIN;
        term->scale = 0;
        term->offset = i ? -1 : 1;
    }
}

static void add_term(const term_writer *to, const source *chosen, uint32_t number) {
    if (chosen->flags & PROPELLER && number < rs_truck_count(to->in->truck, RIGSIM_TABLE_JETS))
        return;
    rigsim_term *term = rs_truck_add_row(to->in, to->table);
    term->key = chosen->key;
    term->index = number;
    term->flags = chosen->flags & REPLACES ? RIGSIM_TERM_REPLACES : 0;
    term->scale = chosen->scale;
    term->offset = chosen->offset;
    if (chosen->adjust)
        chosen->adjust(to, term);
}

rigsim_list rs_truck_add_terms(truck_fields *in, const truck_sources *sources, uint32_t table) {
    const term_writer to = {in, table};
    truck *t = in->truck;
    uint32_t first = rs_truck_count(t, table);
    for (uint32_t i = 0; i < RS_COUNT_OF(SOURCES); i++) {
        if (!(sources->chosen >> i & 1))
            continue;
        if (SOURCES[i].adjust == kick && (sources->shift_keys[0] || sources->shift_keys[1]))
            add_key_terms(&to, sources->shift_keys);
        else
            add_term(&to, &SOURCES[i], sources->numbers[i]);
    }
    rigsim_list terms = {0, 0};
    for (uint32_t row = first; row < rs_truck_count(t, table); row++)
        rs_truck_append(t, &terms, row);
    return terms;
}
