// The built-in airfoils, each fitted to a few figures. Angles here are in degrees.
//
// Lift is straight within 10 degrees of 0, rounds off to the stall and falls away to 20. From 45 degrees
// every section acts as a flat plate, and flying backwards it has half its forward lift.
#include "aero/polar.h"

#include "base/curve.h"

#define STRAIGHT_DEGREES 10.0f
#define PLATE_LIFT 1.17f // at 45 degrees

// What happens on one side of 0.
typedef struct stall {
    float angle, lift;
    float lift_at_20, lift_at_30, drag_at_10, drag_at_20, moment_at_10, moment_at_20;
} stall;

typedef struct section {
    float lift_at_0, lift_slope, moment_at_0;
    float bucket[6]; // angle and drag, at three points within 10 degrees
    float drag_at_30, drag_at_45, drag_at_135, drag_at_180;
    stall low, high;
} section;

static const section sections[] = {
    [RIGSIM_AIRFOIL_NACA_0009] = {0,
                                  0.105f,
                                  0,
                                  {-5, 0.0063f, 0, 0.0052f, 5, 0.0063f},
                                  0.14f,
                                  0.45f,
                                  0.51f,
                                  0.021f,
                                  {-13.5f, -1.32f, -0.42f, -0.86f, 0.011f, 0.036f, 0, 0.84f},
                                  {13.5f, 1.32f, 0.42f, 0.86f, 0.011f, 0.036f, 0, -0.84f}},
    [RIGSIM_AIRFOIL_CLARK_Y] = {0.47f,
                                0.089f,
                                -0.07f,
                                {-4.2f, 0.0082f, 0, 0.0091f, 5, 0.0136f},
                                0.16f,
                                0.46f,
                                0.56f,
                                0.036f,
                                {-15, -0.74f, -0.24f, -0.79f, 0.0101f, 0.027f, -0.07f, -0.07f},
                                {15.2f, 1.68f, 1.18f, 1.17f, 0.023f, 0.059f, -0.07f, -0.07f}},
    [RIGSIM_AIRFOIL_NACA_64_412] = {0.29f,
                                    0.107f,
                                    -0.062f,
                                    {0, 0.0042f, 0.1f, 0.0042f, 5, 0.0073f},
                                    0.14f,
                                    0.45f,
                                    0.5f,
                                    0.017f,
                                    {-12.1f, -1.11f, -0.53f, -0.91f, 0.0122f, 0.032f, -0.051f, 0.035f},
                                    {15.1f, 1.69f, 1.11f, 1.15f, 0.013f, 0.033f, -0.072f, -0.15f}},
    [RIGSIM_AIRFOIL_NACA_64_618] = {0.4f,
                                    0.103f,
                                    -0.101f,
                                    {0, 0.005f, 2.5f, 0.0049f, 5, 0.0053f},
                                    0.26f,
                                    0.52f,
                                    0.81f,
                                    0.02f,
                                    {-17.4f, -0.8f, -0.75f, -1, 0.0265f, 0.27f, -0.064f, -0.026f},
                                    {16.5f, 1.6f, 1.55f, 1.33f, 0.0141f, 0.171f, -0.115f, -0.1f}},
};

#define POLYLINE(pairs, x) rs_polyline((pairs), RS_COUNT_OF(pairs) / 2, (x))

static float sine(float degrees) {
    return (float)rs_sin(degrees * RS_RADIANS_PER_DEGREE);
}

// Within 45 degrees of 0.
static float forward_lift(const section *foil, float degrees) {
    const stall *side = degrees < 0 ? &foil->low : &foil->high;
    float sign = degrees < 0 ? -1.0f : 1.0f, size = fabsf(degrees), peak = fabsf(side->angle);
    if (size <= STRAIGHT_DEGREES)
        return foil->lift_at_0 + foil->lift_slope * degrees;
    if (size < peak) {
        // A power curve that leaves the straight part at its slope.
        float run = peak - STRAIGHT_DEGREES;
        float rise = side->lift - (foil->lift_at_0 + sign * foil->lift_slope * STRAIGHT_DEGREES);
        float power = rs_max(foil->lift_slope * run / fabsf(rise), 1);
        return side->lift - rise * (float)rs_pow((peak - size) / run, power);
    }
    const float stalled[] = {peak, side->lift,       20, side->lift_at_20,
                             30,   side->lift_at_30, 45, sign * PLATE_LIFT};
    return POLYLINE(stalled, size);
}

static float lift_of(const section *foil, float degrees) {
    float sign = degrees < 0 ? -1.0f : 1.0f, size = fabsf(degrees);
    if (size <= 45)
        return forward_lift(foil, degrees);
    if (size <= 135)
        return PLATE_LIFT * sine(2 * degrees);
    if (size >= 160)
        return forward_lift(foil, degrees - sign * 180) / 2;
    const float blend[] = {135, -sign * PLATE_LIFT, 160, forward_lift(foil, -sign * 20) / 2};
    return POLYLINE(blend, size);
}

static float drag_of(const section *foil, float degrees) {
    const stall *side = degrees < 0 ? &foil->low : &foil->high;
    const float *bucket = foil->bucket;
    // clang-format off
    const float attached[] = {-10, foil->low.drag_at_10, bucket[0], bucket[1], bucket[2], bucket[3],
                              bucket[4], bucket[5], 10, foil->high.drag_at_10};
    const float separated[] = {10, side->drag_at_10, 20, side->drag_at_20, 30, foil->drag_at_30,
                               45, foil->drag_at_45, 60, 0.83f, 70, 1.05f, 90, 1.28f, 110, 1.05f,
                               135, foil->drag_at_135, 150, foil->drag_at_30, 180, foil->drag_at_180};
    // clang-format on
    return fabsf(degrees) <= 10 ? POLYLINE(attached, degrees) : POLYLINE(separated, fabsf(degrees));
}

// A plate's force acts at half chord, a quarter behind where moments are taken.
static float plate_moment(const section *foil, float degrees) {
    return -0.25f * drag_of(foil, degrees) * sine(degrees);
}

static float moment_of(const section *foil, float degrees) {
    if (fabsf(degrees) >= 45)
        return plate_moment(foil, degrees);
    const stall *side = degrees < 0 ? &foil->low : &foil->high;
    // clang-format off
    const float moments[] = {0, foil->moment_at_0, 10, side->moment_at_10,
                             fabsf(side->angle), side->moment_at_10, 20, side->moment_at_20,
                             45, plate_moment(foil, degrees < 0 ? -45.0f : 45.0f)};
    // clang-format on
    return POLYLINE(moments, fabsf(degrees));
}

rs_vec rs_stock_airfoil(uint32_t shape, float degrees) {
    const section *foil = &sections[shape];
    return (rs_vec){lift_of(foil, degrees), drag_of(foil, degrees), moment_of(foil, degrees)};
}
