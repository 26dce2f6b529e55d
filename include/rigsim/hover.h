// Hover vehicles: a cushion that holds a rig off the ground and the water, drives it and steers it.
//
// It follows RIGSIM_CONTROL_THROTTLE, _STEER and _ELEVATOR, and the two controls here, whether the engine is
// on or off. A rig with a cushion never sleeps. docs/hover.md gives the forces.
#ifndef RIGSIM_HOVER_H
#define RIGSIM_HOVER_H

#include "keys.h"

enum {
    RIGSIM_TABLE_CUSHION = 0x100, // rigsim_cushion; at most one row
};

// Its forces move all the rig's nodes as one body, with the axes of the vehicle's frame. The
// craft is "floating" while neither stabiliser is compressed, and "airborne" while neither finds anything
// within twice its length. The defaults are 0, but where another is given.
typedef struct rigsim_cushion {
    rigsim_source source;
    // m/s^2 that it was tuned for. Unless airborne it feels this in place of the world's; 0 for the world's.
    float design_gravity;
    float airborne_gravity; // multiplies the world's gravity while airborne; 1

    // Two stabilisers reach down from this far ahead of and behind the centre of mass, in m.
    float reach;
    float rest_length, fast_length; // m, at rest and from `fast_speed` up
    float fast_speed;               // m/s
    float spring;                   // N/m, of each
    float damping;                  // N s/m, of each
    float max_damped_rise;          // m/s: rising faster adds no damping; unlimited

    float forward_thrust, reverse_thrust, strafe_thrust; // N
    float floating_thrust;                               // multiplies thrust while floating; 1
    float jet_thrust;                                    // multiplies it while jetting; 1
    float max_energy;                                    // the jets' store, in any unit; it starts full
    float start_energy;                                  // the least with which they light
    float energy_drain, energy_recharge;                 // for each second

    float drag;          // N s/m
    float vertical_drag; // multiplies its vertical part; 1
    float floating_drag; // multiplies its level part while floating; 1
    float braking;       // N against the motion, without thrust and below `braking_speed`
    float braking_speed; // m/s

    float yaw_torque, roll_torque; // N m at full steer
    float pitch_torque;            // N m at full elevator
    float aligning_torque;         // N m, times the sine of its tilt from the ground's normal
    float righting_torque;         // N m, times the sine of its tilt from upright, while airborne
    float spin_drag;               // 1/s at which angular momentum fades

    // These take the place of the buoyancy and water drag of its nodes.
    float buoyancy;         // in weights of the craft, when wholly under water
    float least_immersion;  // the share of its height that must be under for water to act
    float air_drag;         // N s/m
    float water_drag;       // N s/m, when wholly under
    float medium_spin_drag; // 1/kg: what `spin_drag` gains for each N s/m of those two

    float trail_height;    // m above the ground within which it leaves a trail of dust
    float trail_speed;     // m/s at which that has a rate of 1; 1
    float trail_offset[3]; // m from the ground below to the trail, in the world's axes
    float dust_height;     // m above the ground within which it raises dust, moving or not
} rigsim_cushion;

enum {
    RIGSIM_CONTROL_STRAFE = 0x200, // -1 (left) to 1 (right)
    RIGSIM_CONTROL_JET = 0x201,    // 1 jets, while there is energy
};

enum {
    RIGSIM_SIGNAL_HOVER_VOLUME = 0x1200, // of the engine's sound: 0.25 at idle, to 1
    RIGSIM_SIGNAL_JETTING = 0x1201,
    RIGSIM_SIGNAL_JET_ENERGY = 0x1202,
    RIGSIM_SIGNAL_FLOATING = 0x1203,
    RIGSIM_SIGNAL_AIRBORNE = 0x1204,
    RIGSIM_SIGNAL_RIDE_HEIGHT = 0x1205, // m from the centre of mass down to ground or water; -1 out of range
    RIGSIM_SIGNAL_DUST_TRAIL = 0x1206,  // multiplies the emitter's rate; 0 for no trail
    RIGSIM_SIGNAL_DUST_TRAIL_POSITION = 0x1207, // m: world x, y and z at index 0, 1 and 2
    RIGSIM_SIGNAL_LIFT_DUST = 0x1208,           // 1 within `dust_height` of the ground
};

#endif
