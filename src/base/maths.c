// Elementary functions: each reduces its argument to a small range, and sums a series there.
#include "base/maths.h"

#include <string.h>

// Each constant is split so that a whole multiple of its high part is exact.
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LN2 = 0.69314718055994530942, SQRT2 = 1.41421356237309504880;
static const double LARGEST_EXPONENT = 709, SMALLEST_EXPONENT = -708; // of e, within normal doubles
static const double LARGEST_DIRECT_ANGLE = 1e6;                       // rad
static const double LARGEST_WHOLE_POWER = 64;

enum {
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1023,
};

static const double INVERSE_FACTORIAL[] = {
    1.0,
    1.0,
    1.0 / 2,
    1.0 / 6,
    1.0 / 24,
    1.0 / 120,
    1.0 / 720,
    1.0 / 5040,
    1.0 / 40320,
    1.0 / 362880,
    1.0 / 3628800,
    1.0 / 39916800,
    1.0 / 479001600,
    1.0 / 6227020800,
    1.0 / 87178291200,
    1.0 / 1307674368000,
    1.0 / 20922789888000,
    1.0 / 355687428096000,
};

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << MANTISSA_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The sum of x^i / (first + 2 i)! up to the factorial of `last`.
static double factorial_series(double x, int first, int last) {
    double sum = 0;
    for (int n = last; n >= first; n -= 2)
        sum = sum * x + INVERSE_FACTORIAL[n];
    return sum;
}

// The sum of x^i / (2 i + 1), for |x| below 0.04.
static double odd_series(double x) {
    static const double inverse_odd[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
    double sum = 0;
    for (int i = 10; i >= 0; i--)
        sum = sum * x + inverse_odd[i];
    return sum;
}

double rs_exp(double x) {
    if (!(x < LARGEST_EXPONENT))
        return x > 0 ? HUGE_VAL : x;
    if (x < SMALLEST_EXPONENT)
        return 0;
    int doublings = (int)(x * (1 / LN2) + (x < 0 ? -0.5 : 0.5));
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW, square = rest * rest;
    return (factorial_series(square, 0, 12) + rest * factorial_series(square, 1, 13)) *
           power_of_two(doublings);
}

double rs_ln(double x) {
    if (x <= 0)
        return x == 0 ? -HUGE_VAL : (double)NAN;
    if (!rs_is_finite(x))
        return x;
    int doublings = x < DBL_MIN ? -MANTISSA_BITS : 0;
    x *= power_of_two(-doublings);
    uint64_t bits, one = (uint64_t)EXPONENT_BIAS << MANTISSA_BITS;
    memcpy(&bits, &x, sizeof bits);
    doublings += (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    bits = (bits & (((uint64_t)1 << MANTISSA_BITS) - 1)) | one;
    memcpy(&x, &bits, sizeof x);
    if (x > SQRT2) {
        x /= 2;
        doublings++;
    }
    double ratio = (x - 1) / (x + 1);
    return doublings * LN2_HIGH + (2 * ratio * odd_series(ratio * ratio) + doublings * LN2_LOW);
}

double rs_pow(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    // Small whole powers are exact where they can be: files compute indices with them.
    if (whole && fabs(exponent) <= LARGEST_WHOLE_POWER) {
        double result = 1;
        for (int bits = (int)fabs(exponent); bits; bits /= 2) {
            result *= bits % 2 ? base : 1;
            base *= base;
        }
        return exponent < 0 ? 1 / result : result;
    }
    if (base < 0 && whole)
        return (fmod(exponent, 2) == 0 ? 1 : -1) * rs_exp(exponent * rs_ln(-base));
    return rs_exp(exponent * rs_ln(base));
}

// The sine of the angle plus some quarter turns.
static double turned_sine(double angle, unsigned quarters) {
    if (!rs_is_finite(angle))
        return (double)NAN;
    if (fabs(angle) > LARGEST_DIRECT_ANGLE)
        angle = fmod(angle, 2 * RS_PI);
    int nearest = (int)(angle * (2 / RS_PI) + (angle < 0 ? -0.5 : 0.5));
    double rest = angle - nearest * HALF_PI_HIGH - nearest * HALF_PI_LOW;
    quarters += (unsigned)nearest;
    double value =
        quarters & 1 ? factorial_series(-rest * rest, 0, 16) : rest * factorial_series(-rest * rest, 1, 17);
    return quarters & 2 ? -value : value;
}

double rs_sin(double angle) {
    return turned_sine(angle, 0);
}

double rs_cos(double angle) {
    return turned_sine(angle, 1);
}

// For y from 0 to x. Measures from the nearest of three known angles, so that the series is short.
static double first_octant_angle(double y, double x) {
    const double tan_sixteenth = 0.1989, tan_three_sixteenths = 0.6682; // of half a turn
    double known = RS_PI / 4, tangent = 1;
    if (y < tan_sixteenth * x) {
        known = tangent = 0;
    } else if (y < tan_three_sixteenths * x) {
        known = RS_PI / 8;
        tangent = SQRT2 - 1;
    }
    double rest = (y - tangent * x) / (x + tangent * y);
    return known + rest * odd_series(-rest * rest);
}

double rs_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0)
        return 0;
    double angle = rise <= run ? first_octant_angle(rise, run) : RS_PI / 2 - first_octant_angle(run, rise);
    angle = x < 0 ? RS_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

double rs_asin(double sine) {
    if (fabs(sine) > 1)
        sine = copysign(1, sine);
    return rs_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double rs_wrap_angle(double angle) {
    return angle - 2 * RS_PI * floor(angle / (2 * RS_PI) + 0.5);
}
