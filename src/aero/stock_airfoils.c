// The built-in airfoils, each fitted to a few figures. Angles here are in degrees.
//
// Lift is straight within 10 degrees of 0, rounds off to the stall and falls away to 20. From there every
// section blends into one flat plate, and out of it again to fly backwards, with half its lift and four
// times its drag.
#include "aero/polar.h"

#include "base/curve.h"

#define STRAIGHT_DEGREES 10.0f
#define ATTACHED_DEGREES 20.0f // within which the section's own figures hold
#define PLATE_DEGREES 45.0f    // from which its lift and moment are the plate's
#define PLATE_LIFT 1.17f       // there
#define PLATE_DRAG 1.28f       // square to the flow
#define BACKWARD_LIFT 0.5f
#define BACKWARD_DRAG 4.0f

// What happens on one side of 0.
typedef struct stall {
    float angle, lift, lift_at_20;
} stall;

typedef struct section {
    float lift_at_0, lift_slope;
    stall low, high;
    // Drag rises from its least as a power of the angle.
    float least_drag, least_drag_angle, drag_at_10, drag_power;
    float moments[8]; // angle and moment, at four corners
} section;

// clang-format off
static const section sections[] = {
    [RIGSIM_AIRFOIL_NACA_0009] = {
        0, 0.105f, {-13.5f, -1.32f, -0.42f}, {13.5f, 1.32f, 0.42f}, 0.0052f, 0, 0.011f, 2.4f,
        {-20, 0.84f, -13.5f, 0, 13.5f, 0, 20, -0.84f}},
    [RIGSIM_AIRFOIL_CLARK_Y] = {
        0.47f, 0.089f, {-15, -0.74f, -0.24f}, {15.2f, 1.68f, 1.18f}, 0.0082f, -4.2f, 0.023f, 2.3f,
        {-20, -0.07f, -10, -0.07f, 10, -0.07f, 20, -0.07f}},
    [RIGSIM_AIRFOIL_NACA_64_412] = {
        0.29f, 0.107f, {-12.1f, -1.11f, -0.53f}, {15.1f, 1.69f, 1.11f}, 0.005f, -0.3f, 0.013f, 1.85f,
        {-20, 0.035f, -10.2f, -0.051f, 14.9f, -0.077f, 20, -0.15f}},
    [RIGSIM_AIRFOIL_NACA_64_618] = {
        0.4f, 0.103f, {-17.4f, -0.8f, -0.75f}, {16.5f, 1.6f, 1.55f}, 0.0061f, 1.2f, 0.0141f, 4,
        {-20, -0.026f, 5, -0.12f, 12.5f, -0.11f, 20, -0.1f}},
};
// clang-format on

static float sine(float degrees) {
    return (float)rs_sin(degrees * RS_RADIANS_PER_DEGREE);
}

static float attached_lift(const section *foil, float degrees) {
    const stall *side = degrees < 0 ? &foil->low : &foil->high;
    float size = fabsf(degrees), peak = fabsf(side->angle);
    if (size <= STRAIGHT_DEGREES)
        return foil->lift_at_0 + foil->lift_slope * degrees;
    if (size >= peak)
        return rs_mix(side->lift, side->lift_at_20, (size - peak) / (ATTACHED_DEGREES - peak));
    // A power curve that leaves the straight part at its slope.
    float run = peak - STRAIGHT_DEGREES;
    float rise = side->lift - (foil->lift_at_0 + foil->lift_slope * copysignf(STRAIGHT_DEGREES, degrees));
    float power = rs_max(foil->lift_slope * run / fabsf(rise), 1);
    return side->lift - rise * (float)rs_pow((peak - size) / run, power);
}

static float attached_drag(const section *foil, float degrees) {
    float share = fabsf(degrees - foil->least_drag_angle) / (STRAIGHT_DEGREES - foil->least_drag_angle);
    return rs_mix(foil->least_drag, foil->drag_at_10, (float)rs_pow(share, foil->drag_power));
}

// The angle between the flow and whichever edge meets it.
static float incidence_of(float degrees) {
    return rs_min(fabsf(degrees), 180 - fabsf(degrees));
}

// From 0 where the flow is still attached to 1 where it is a plate's.
static float separation(float incidence) {
    return rs_clamp((incidence - ATTACHED_DEGREES) / (PLATE_DEGREES - ATTACHED_DEGREES), 0, 1);
}

static float lift_of(const section *foil, float degrees) {
    float incidence = incidence_of(degrees);
    if (incidence >= PLATE_DEGREES)
        return PLATE_LIFT * sine(2 * degrees);
    bool backwards = fabsf(degrees) > 90;
    float angle = copysignf(rs_min(incidence, ATTACHED_DEGREES), backwards ? -degrees : degrees);
    float own = attached_lift(foil, angle) * (backwards ? BACKWARD_LIFT : 1);
    return rs_mix(own, copysignf(PLATE_LIFT, angle), sine(90 * separation(incidence)));
}

static float drag_of(const section *foil, float degrees) {
    float incidence = incidence_of(degrees);
    float own = attached_drag(foil, copysignf(rs_min(incidence, ATTACHED_DEGREES), degrees)) *
                (fabsf(degrees) > 90 ? BACKWARD_DRAG : 1);
    if (incidence <= ATTACHED_DEGREES)
        return own;
    float exposed = sine(incidence), at_20 = sine(ATTACHED_DEGREES);
    return rs_mix(own, PLATE_DRAG * (float)rs_pow(exposed, 0.75),
                  (exposed * exposed - at_20 * at_20) / (1 - at_20 * at_20));
}

// A plate's force acts at half chord, a quarter behind where moments are taken.
static float moment_of(const section *foil, float degrees) {
    float own =
        rs_polyline(foil->moments, RS_COUNT_OF(foil->moments) / 2, rs_limit(degrees, ATTACHED_DEGREES));
    return rs_mix(own, -0.25f * drag_of(foil, degrees) * sine(degrees), separation(fabsf(degrees)));
}

rs_vec rs_stock_airfoil(uint32_t shape, float degrees) {
    const section *foil = &sections[shape];
    return (rs_vec){lift_of(foil, degrees), drag_of(foil, degrees), moment_of(foil, degrees)};
}
