// What the game's names say: wheel_F_4, steelwheel_01a_14x5.5_F, tire_R_205_50_15_sport, tire_F_31_10.5_15.
#include "jbeam/stand_ins.h"
#include "text/number.h"
#include "text/scan.h"

enum {
    MOST_WORDS = 16,
};

static const double INCH = 0.0254, MILLIMETRE = 1e-3;         // m
static const double LEAST_DIAMETER = 4, MOST_DIAMETER = 64;   // inches
static const double LEAST_WIDTH = 1, MOST_WIDTH = 48;         // inches
static const double LEAST_SECTION = 100, MOST_SECTION = 1200; // mm; a lesser figure is a height in inches
static const double LEAST_ASPECT = 15, MOST_ASPECT = 120;     // percent

static const struct {
    jbeam_stand_in_kind kind;
    const char *words;
} KINDS[] = {
    {JBEAM_HUB, "hub hubs wheelhub wheelhubs"},
    {JBEAM_RIM, "wheel wheels rim rims"},
    {JBEAM_TYRE, "tire tires tyre tyres"},
};

static const struct {
    const char *words;
    double grip;
} COMPOUNDS[] = {
    {"race slick drag tarmac", 1.3},
    {"sport semislick", 1.12},
    {"offroad mud desert crawler biasply drift", 0.9},
};

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool is_axle(rs_slice word) {
    char end = rs_slice_at(word, 0);
    return (end == 'F' || end == 'R') &&
           (word.length == 1 || (word.length == 2 && rs_is_digit(word.text[1])));
}

// As 14x5.5.
static void read_rim_size(jbeam_order *order, rs_slice word) {
    double diameter, width;
    if (rs_is_real(rs_slice_left_of(word, 'x'), &diameter) &&
        rs_is_real(rs_slice_right_of(word, 'x'), &width) &&
        is_within(diameter, LEAST_DIAMETER, MOST_DIAMETER) && is_within(width, LEAST_WIDTH, MOST_WIDTH)) {
        order->diameter = diameter;
        order->rim_width = width;
    }
}

// As 205 50 15, in millimetres, percent and inches, or 31 10.5 15, all in inches.
static void read_tyre_size(jbeam_order *order, const rs_slice words[3]) {
    double first, second, diameter;
    if (!rs_is_real(words[0], &first) || !rs_is_real(words[1], &second) || !rs_is_real(words[2], &diameter) ||
        !is_within(diameter, LEAST_DIAMETER, MOST_DIAMETER))
        return;
    bool is_metric =
        is_within(first, LEAST_SECTION, MOST_SECTION) && is_within(second, LEAST_ASPECT, MOST_ASPECT);
    if (!is_metric &&
        !(is_within(first, diameter + 1, LEAST_SECTION) && is_within(second, LEAST_WIDTH, MOST_WIDTH)))
        return;
    order->diameter = diameter;
    order->section = is_metric ? first * MILLIMETRE : second * INCH;
    order->wall = is_metric ? order->section * second / 100 : (first - diameter) / 2 * INCH;
}

void rs_jbeam_read_part_name(jbeam_order *order, rs_slice name) {
    rs_slice words[MOST_WORDS];
    uint32_t count = rs_split(name, "_", words, MOST_WORDS);
    for (uint32_t i = 0; i < count; i++) {
        read_rim_size(order, words[i]);
        if (order->kind == JBEAM_TYRE && i + 3 <= count)
            read_tyre_size(order, &words[i]);
        if (order->kind == JBEAM_HUB && rs_is_digit(words[i].text[0]) &&
            !rs_is_digit(rs_slice_at(words[i], 1)))
            order->lugs = words[i].text[0] - '0';
        for (uint32_t c = 0; c < RS_COUNT_OF(COMPOUNDS); c++)
            order->grip = rs_is_among(words[i], COMPOUNDS[c].words) ? COMPOUNDS[c].grip : order->grip;
    }
}

jbeam_order rs_jbeam_read_slot_type(rs_slice type) {
    jbeam_order order = {.kind = JBEAM_NO_STAND_IN, .grip = 1};
    rs_slice words[MOST_WORDS];
    uint32_t count = rs_split(type, "_", words, MOST_WORDS);
    for (uint32_t i = 0; i + 1 < count && !order.kind; i++) {
        for (uint32_t k = 0; k < RS_COUNT_OF(KINDS) && is_axle(words[i + 1]); k++) {
            if (!rs_is_among(words[i], KINDS[k].words))
                continue;
            order.kind = KINDS[k].kind;
            order.is_games = i == 0;
            rs_format(order.axle, sizeof order.axle, "%.*s", RS_QUOTE(words[i + 1]));
        }
    }
    if (order.kind)
        rs_jbeam_read_part_name(&order, type);
    return order;
}
