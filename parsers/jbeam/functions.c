// The functions of numbers that a formula may call.
#include "jbeam/front.h"
#include "text/number.h"

static const double SMOOTHING_WIDTH = 0.1; // of smoothmin, where it is given none

static double absolute(double x) {
    return fabs(x);
}

static double round_down(double x) {
    return floor(x);
}

static double round_up(double x) {
    return ceil(x);
}

static double round_nearest(double x) {
    return floor(x + 0.5);
}

static double square_root(double x) {
    return sqrt(x);
}

static double square(double x) {
    return x * x;
}

static double sign(double x) {
    return (x > 0) - (x < 0);
}

static double tangent(double x) {
    return rs_sin(x) / rs_cos(x);
}

static double arc_cosine(double x) {
    return RS_PI / 2 - rs_asin(x);
}

static double arc_tangent(double x) {
    return rs_atan2(x, 1);
}

static double radians(double x) {
    return x * RS_RADIANS_PER_DEGREE;
}

static double degrees(double x) {
    return x / RS_RADIANS_PER_DEGREE;
}

static double lesser(double a, double b) {
    return b < a ? b : a;
}

static double greater(double a, double b) {
    return b > a ? b : a;
}

static double smoothstep(double x) {
    x = lesser(greater(x, 0), 1);
    return x * x * (3 - 2 * x);
}

static double smootherstep(double x) {
    x = lesser(greater(x, 0), 1);
    return x * x * x * (10 + x * (6 * x - 15));
}

// The lesser of two, rounded off by a parabola where they are within `width` of each other.
static double smooth_lesser(double a, double b, double width) {
    double overlap = greater(width - fabs(a - b), 0);
    return lesser(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

static double hyperbolic_sine(double x) {
    return (rs_exp(x) - rs_exp(-x)) / 2;
}

static double hyperbolic_cosine(double x) {
    return (rs_exp(x) + rs_exp(-x)) / 2;
}

static double hyperbolic_tangent(double x) {
    return sign(x) * (1 - 2 / (rs_exp(2 * fabs(x)) + 1));
}

static double whole_part(double x) {
    return sign(x) * floor(fabs(x));
}

static double mantissa(double x) {
    int exponent;
    return frexp(x, &exponent);
}

static double times_power_of_two(double x, double exponent) {
    const double most = 4096; // past any double's
    return ldexp(x, (int)rs_clamp_double(exponent, -most, most));
}

// A vehicle must be the same at every load, so chance always gives the middle of its range.
static double middle(double low, double high) {
    return floor((low + high) / 2);
}

static double middle_from_one(double high) {
    return middle(1, high);
}

static double common_logarithm(double x) {
    return rs_ln(x) / rs_ln(10);
}

static double logarithm(double x, double base) {
    return rs_ln(x) / rs_ln(base);
}

static double truncated_remainder(double a, double b) {
    return fmod(a, b);
}

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
    bool folds; // over any number of arguments
} FUNCTIONS[] = {
    {"abs", absolute, NULL, false},
    {"acos", arc_cosine, NULL, false},
    {"asin", rs_asin, NULL, false},
    {"atan", arc_tangent, rs_atan2, false},
    {"atan2", NULL, rs_atan2, false},
    {"ceil", round_up, NULL, false},
    {"cos", rs_cos, NULL, false},
    {"cosh", hyperbolic_cosine, NULL, false},
    {"deg", degrees, NULL, false},
    {"exp", rs_exp, NULL, false},
    {"floor", round_down, NULL, false},
    {"fmod", NULL, truncated_remainder, false},
    {"frexp", mantissa, NULL, false},
    {"ldexp", NULL, times_power_of_two, false},
    {"log", rs_ln, logarithm, false},
    {"log10", common_logarithm, NULL, false},
    {"max", NULL, greater, true},
    {"min", NULL, lesser, true},
    {"modf", whole_part, NULL, false},
    {"pow", NULL, rs_pow, false},
    {"rad", radians, NULL, false},
    {"random", middle_from_one, middle, false},
    {"round", round_nearest, NULL, false},
    {"sign", sign, NULL, false},
    {"sin", rs_sin, NULL, false},
    {"sinh", hyperbolic_sine, NULL, false},
    {"smootherstep", smootherstep, NULL, false},
    {"smoothstep", smoothstep, NULL, false},
    {"sqrt", square_root, NULL, false},
    {"square", square, NULL, false},
    {"tan", tangent, NULL, false},
    {"tanh", hyperbolic_tangent, NULL, false},
};

bool rs_jbeam_call(rs_slice name, const double *arguments, uint32_t count, double *result) {
    if (rs_slice_is(name, "clamp") && count >= 3) {
        *result = lesser(greater(arguments[0], arguments[1]), arguments[2]);
        return true;
    }
    if (rs_slice_is(name, "smoothmin") && count >= 2) {
        *result = smooth_lesser(arguments[0], arguments[1], count > 2 ? arguments[2] : SMOOTHING_WIDTH);
        return true;
    }
    if (rs_slice_is(name, "random") && !count) {
        *result = 0.5;
        return true;
    }
    for (uint32_t f = 0; count && f < RS_COUNT_OF(FUNCTIONS); f++) {
        if (!rs_slice_is(name, FUNCTIONS[f].name))
            continue;
        *result = arguments[0];
        if (FUNCTIONS[f].folds)
            for (uint32_t i = 1; i < count; i++)
                *result = FUNCTIONS[f].of_two(*result, arguments[i]);
        else if (count >= 2 && FUNCTIONS[f].of_two)
            *result = FUNCTIONS[f].of_two(arguments[0], arguments[1]);
        else if (FUNCTIONS[f].of_one)
            *result = FUNCTIONS[f].of_one(arguments[0]);
        else
            return false;
        return true;
    }
    return false;
}
