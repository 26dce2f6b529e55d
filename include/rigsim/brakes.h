// The rows of brakes, and of anti-lock, traction and stability control. powertrain.h has their tables'
// numbers, their controls and their signals.
#ifndef RIGSIM_BRAKES_H
#define RIGSIM_BRAKES_H

#include "description.h"

// A regulator's answer to an error, to its integral over s, and to its change in a second.
typedef struct rigsim_gains {
    float proportional, integral, derivative;
} rigsim_gains;

// For each wheel whose flags give it that brake.
typedef struct rigsim_brakes {
    rigsim_source source;
    float torque;         // N m; 30000
    float parking_torque; // N m; negative (the default) for twice `torque`
} rigsim_brakes;

enum {
    RIGSIM_WHEEL_BRAKE_NO_ANTI_LOCK = 1 << 0, // unless the control is set to 1
};

// One wheel's own brake, in place of those above and whatever its flags. It opposes the wheel's turning
// against its arm, and holds without creeping.
typedef struct rigsim_wheel_brake {
    rigsim_source source;
    uint32_t wheel;
    float torque;                   // N m per unit of pedal, up to the knee
    float parking_torque;           // N m; the greater of the two acts
    float knee;                     // of the pedal; 1
    float knee_gain;                // the factor on the pedal's travel beyond it; 1
    uint32_t flags;                 // RIGSIM_WHEEL_BRAKE_*
    float apply_time, release_time; // s in which the pedal's torque can rise by `torque`, and fall by it
    float target_slip;              // for anti-lock brakes that have one; 0 (the default) for theirs
} rigsim_wheel_brake;

enum {
    RIGSIM_SLIP_CONTROL_ON = 1 << 0,     // unless the driver switches it; set by default
    RIGSIM_SLIP_CONTROL_FIXED = 1 << 1,  // the driver cannot switch it
    RIGSIM_SLIP_CONTROL_HIDDEN = 1 << 2, // it has no lamp: its state signal reads 0
    // Traction control that is off still acts from a standing start, until the driver lifts or steers, or
    // sets its control to -1.
    RIGSIM_SLIP_CONTROL_LAUNCH = 1 << 3,
};

// Anti-lock brakes or traction control. A rig without the row has one with a target_slip, which is off until
// the control turns it on.
//
// With a target_slip, a regulator sets each wheel's share of its brake, or takes away a share of the
// throttle. Without one, when a wheel slips by more than a quarter, its brake or drive torque is multiplied
// by (the lesser of its and the vehicle's speed over the greater) ^ exponent.
typedef struct rigsim_slip_control {
    rigsim_source source;
    uint32_t flags;   // RIGSIM_SLIP_CONTROL_*
    float exponent;   // limited to 1..20; 1
    float min_speed;  // m/s below which anti-lock brakes rest, at least 0.5; traction control ignores it
    float pulse_time; // s for which it regulates, and then as long holds; 0 (the default) for one step
    // Up to 1. Anti-lock brakes then decide once in each pulse_time, and traction control at each tick.
    float target_slip;
    rigsim_gains gains;   // per unit of slip
    float least_throttle; // the share of it that traction control always leaves
} rigsim_slip_control;

// Brakes one wheel, and takes away throttle, when the vehicle does not turn as it is steered. A rig without
// the row has the default one, which is off until the control turns it on.
typedef struct rigsim_stability_control {
    rigsim_source source;
    uint32_t flags; // RIGSIM_SLIP_CONTROL_*
    // At speed v, with the front wheels at an angle d and a wheelbase L, the vehicle should turn at
    // d v / (L (1 + (v / characteristic_speed)^2)), and at no more than side_acceleration / v.
    float characteristic_speed; // m/s; 40
    float side_acceleration;    // m/s^2; 9
    // The errors are the excess of that yaw rate's error, and of the rear axle's slip angle, over these.
    float yaw_threshold;                       // rad/s; 0.1
    float angle_threshold;                     // rad; 0.08
    rigsim_gains yaw_brake, angle_brake;       // the greater gives the share of the wheel's brake; 2 and 5
    rigsim_gains yaw_throttle, angle_throttle; // the greater gives the share of the throttle; 2 and 5
} rigsim_stability_control;

#endif
