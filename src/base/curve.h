// Curves through samples. Both hold their end values outside their range.
#ifndef RS_BASE_CURVE_H
#define RS_BASE_CURVE_H

#include "base/maths.h"

// A cubic Hermite spline through `count` (1 or more) evenly spaced values; `position` counts samples from 0.
// The slope at a sample is half the difference of its neighbours, an end being its own neighbour.
static inline float rs_spline(const float *values, uint32_t count, float position) {
    if (!(position > 0))
        return values[0];
    if (position >= (float)(count - 1))
        return values[count - 1];
    uint32_t i = (uint32_t)position;
    float t = position - (float)i, rise = values[i + 1] - values[i];
    float leaving = (values[i + 1] - values[i ? i - 1 : 0]) / 2;
    float arriving = (values[i + 2 < count ? i + 2 : i + 1] - values[i]) / 2;
    return values[i] +
           t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

// Straight lines through `count` (1 or more) pairs x, y, with x ascending.
static inline float rs_polyline(const float *pairs, uint32_t count, float x) {
    if (!(x > pairs[0]))
        return pairs[1];
    if (x >= pairs[2 * count - 2])
        return pairs[2 * count - 1];
    uint32_t low = 0, high = count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (pairs[2 * middle] <= x)
            low = middle;
        else
            high = middle;
    }
    const float *left = pairs + 2 * low, *right = pairs + 2 * high;
    return left[1] + (right[1] - left[1]) * (x - left[0]) / (right[0] - left[0]);
}

#endif
