// What a rig knows of its driveline, its brakes and the aids that work them.
//
// The driveline is one graph. Its ports have a speed and take a torque: first the wheels, in m/s and padded
// to whole blocks, and then the shafts, in rpm. A junction shares torque between two sides, each a few links
// to ports, and its coupling passes more from the faster to the slower. A shaft is a junction that is given
// its torque, and a differential is one that takes back what its wheels have been given so far.
#ifndef RS_POWERTRAIN_DRIVELINE_MODEL_H
#define RS_POWERTRAIN_DRIVELINE_MODEL_H

#include "base/lanes.h"
#include "powertrain/engine_model.h"

// Friction that the step can follow: a damper beside a spring, which both slip at the most that it carries.
// So it holds a steady load without slip, unless it is meant to give.
typedef struct rs_friction {
    float damping; // N m per unit of slip
    float winding; // N m that the spring takes up in a step, per unit of slip
    float slip;    // at which it carries its most, if it is meant to give; else 0
} rs_friction;

// One mode of a junction's coupling.
typedef struct rs_coupling {
    uint32_t kind;                  // RIGSIM_COUPLING_*
    float torque;                   // N m: the most that it carries,
    float drive_share, coast_share; // besides these shares of the torque through the junction
    rs_friction friction;
} rs_coupling;

typedef struct rs_link {
    uint32_t port;
    float part;   // of its side's torque
    float weight; // of its speed in its side's
} rs_link;

typedef struct rs_side {
    const rs_link *links;
    uint32_t count;
} rs_side;

enum {
    RS_JUNCTION_INTER_AXLE = 1 << 0,
    RS_JUNCTION_PART_TIME = 1 << 1, // it is out of use, but in all-wheel drive
};

typedef struct rs_junction_model {
    rs_side sides[2];
    float shares[2]; // of its torque, and the sides' weights in its speed
    uint32_t flags;  // RS_JUNCTION_*
    uint32_t mode_count;
    const rs_coupling *modes;
} rs_junction_model;

typedef struct rs_shaft_model {
    float ratio;
    float friction, viscous_friction, loss;
    float drag_damping; // N m per rpm: the most that the step can follow
    float mobility;     // rpm that it gains in a step, per N m
    float rolling_rpm;  // when its wheels roll at 1 m/s
    rs_curve motor, regeneration;
    uint32_t motor_control;
} rs_shaft_model;

// The nodes that take the reaction to a wheel's drive.
typedef struct rs_mount {
    uint32_t wheel, nodes[3];
} rs_mount;

// What the gearbox turns, in one state of the transfer case.
typedef struct rs_drive {
    rs_side outputs;   // whose speed is in rpm
    rs_side wheels;    // whose speed is the mean of the driven wheels'
    float radius;      // m, their mean
    float mobility;    // rpm that the gearbox's output gains in a step, per N m
    float rolling_rpm; // of that, when the wheels roll at 1 m/s
} rs_drive;

// A brake's spring takes up torque as its wheel turns. One that `holds` is plain friction against its arm.
// The other kind lets its spring creep, and makes up for the outside force that it infers.
typedef struct rs_brake_block {
    rs_floats service, parking, turning_right, turning_left; // N m at full demand
    rs_floats knee, knee_gain;
    rs_floats most_rise, most_fall; // N m in a step
    rs_floats holds;                // 1 or 0
    rs_floats damping, winding;     // as in rs_friction, per m/s
    rs_floats kept;                 // of the spring's torque, in a step
    rs_floats mass_rate;            // kg/s: the tread's mass over the step
    rs_floats per_radius;
} rs_brake_block;

// A wheel as the aids know it.
typedef struct rs_aided_wheel {
    bool has_anti_lock; // as described
    float target_slip;
    float authority; // N m: the most that stability control asks of its brake
} rs_aided_wheel;

// Anti-lock brakes or traction control.
typedef struct rs_slip_model {
    uint32_t flags; // RIGSIM_SLIP_CONTROL_*
    uint32_t pulse_steps;
    float exponent, min_speed;
    float target_slip; // 0 if it has no regulator
    float least_throttle;
    rs_regulator_model regulator;
} rs_slip_model;

enum {
    RS_YAW_BRAKE,
    RS_ANGLE_BRAKE,
    RS_YAW_THROTTLE,
    RS_ANGLE_THROTTLE,
    RS_STABILITY_REGULATORS,
};

typedef struct rs_stability_model {
    uint32_t flags; // RIGSIM_SLIP_CONTROL_*
    float characteristic_speed, side_acceleration, yaw_threshold, angle_threshold;
    rs_regulator_model regulators[RS_STABILITY_REGULATORS];
} rs_stability_model;

#endif
