// Maths that gives the same bits on every platform.
//
// libm's exp, pow, sin and atan2 differ between platforms, so these are built from + - * / alone. From
// <math.h> use only what IEEE 754 defines exactly: sqrt, fabs, floor, ceil, copysign and fmod.
#ifndef RS_BASE_MATHS_H
#define RS_BASE_MATHS_H

#include "base/float_rules.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define RS_PI 3.14159265358979323846
#define RS_RADIANS_PER_DEGREE (RS_PI / 180)
// The same in floats, in rad.
#define RS_HALF_TURN ((float)RS_PI)
#define RS_DEGREE ((float)RS_RADIANS_PER_DEGREE)

// Far beyond any real length, load or input. A result that is held within it cannot multiply up to infinity,
// however absurd a description's numbers are.
#define RS_ABSURD 1e15f

// Good to a few units in the last place of a double.
double rs_exp(double x);
double rs_ln(double x);
double rs_pow(double base, double exponent);
double rs_sin(double angle);
double rs_cos(double angle);
double rs_atan2(double y, double x);
double rs_asin(double sine); // limits its argument to -1..1

// The same angle, within half a turn of 0.
double rs_wrap_angle(double angle);

// Written out, because fminf and fmaxf differ between processors on NaN and signed zero.
static inline float rs_min(float a, float b) {
    return a < b ? a : b;
}

static inline float rs_max(float a, float b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline float rs_clamp(float value, float low, float high) {
    return rs_min(rs_max(value, low), high);
}

// Within `most` of 0.
static inline float rs_limit(float value, float most) {
    return rs_clamp(value, -most, most);
}

static inline float rs_bounded(float value) {
    return rs_limit(value, RS_ABSURD);
}

// Goes a share of the way. Done again and again, it is a low-pass filter.
static inline float rs_mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline bool rs_is_finite(double value) {
    return fabs(value) <= DBL_MAX;
}

// Decaying state passes through this, so that it never becomes denormal, which some processors crawl on.
static inline float rs_snap(float value) {
    return fabsf(value) < 1e-12f ? 0 : value;
}

// Moves by at most `most`, without passing the target.
static inline float rs_towards(float value, float target, float most) {
    return value < target ? rs_min(value + most, target) : rs_max(value - most, target);
}

// SplitMix64: any state, 0 too, is a good seed.
static inline uint32_t rs_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

// Uniform from 0 up to, but not including, 1.
static inline float rs_random_fraction(uint64_t *state) {
    return (float)(rs_random(state) >> 8) * 0x1p-24f;
}

// NaN gives `low`.
static inline double rs_clamp_double(double value, double low, double high) {
    if (value > high)
        return high;
    return value > low ? value : low;
}

#endif
