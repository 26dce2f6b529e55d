// Air, wings and aircraft engines.
//
// The air thins with world y. It is still until the host gives it a wind or updraughts, which wings,
// propellers, airbrakes and node drag then feel. None of the parts here adds mass or beams.
#ifndef RIGSIM_AERO_H
#define RIGSIM_AERO_H

#include "keys.h"

enum {
    RIGSIM_TABLE_AIRFOILS = 0x60,   // rigsim_airfoil
    RIGSIM_TABLE_WINGS = 0x61,      // rigsim_wing
    RIGSIM_TABLE_FUSELAGES = 0x62,  // rigsim_fuselage; at most one row
    RIGSIM_TABLE_AIRBRAKES = 0x63,  // rigsim_airbrake
    RIGSIM_TABLE_PROPELLERS = 0x64, // rigsim_propeller
    RIGSIM_TABLE_JETS = 0x65,       // rigsim_jet
};

enum {
    RIGSIM_AIRFOIL_POLAR = 0,       // as the row's `polar` has it
    RIGSIM_AIRFOIL_NACA_0009 = 1,   // symmetric, for tails
    RIGSIM_AIRFOIL_CLARK_Y = 2,     // flat-bottomed, for propellers and slow wings
    RIGSIM_AIRFOIL_NACA_64_412 = 3, // cambered and thin
    RIGSIM_AIRFOIL_NACA_64_618 = 4, // cambered and thick, with a gentle stall
};

typedef struct rigsim_airfoil {
    rigsim_source source;
    rigsim_text name;
    uint32_t shape; // RIGSIM_AIRFOIL_*
    // Numbers in fours: an angle of attack (rad, ascending) and the coefficients of lift, drag and moment
    // there. The end values hold out to half a turn. Empty gives 0 at every angle.
    rigsim_list polar;
} rigsim_airfoil;

enum {
    RIGSIM_WING_ALL_MOVING = 1 << 0, // the whole segment turns, and `hinge` is only for drawing
    RIGSIM_WING_PIVOT_LEFT = 1 << 8, // for the host: it is drawn turning about its left edge, not its right
};

// One segment of a wing. Rows in a run make one wing, from right tip to left, for as long as each one's
// nodes[1] is the nodes[0] of the one before.
typedef struct rigsim_wing {
    rigsim_source source;
    // The corners of its box. The front four, then the rear four, each as lower left, lower right, upper
    // left, upper right. The lower ones give its shape; a flat wing names them again as the upper ones.
    uint32_t nodes[8];
    uint32_t airfoil; // a row of the airfoils
    uint32_t flags;   // RIGSIM_WING_*
    // Its control surface's command is the sum of these times their controls, the flaps' running from 0 to
    // -1. A positive command raises the trailing edge, which on an upright fin with its left nodes on top
    // is to the right. So a right aileron has aileron 1, a left elevon has aileron -0.5 and elevator 0.5,
    // and a flap has flap 1.
    float aileron, elevator, rudder, flap;
    float hinge;                          // where the surface starts, as a fraction of the chord; 1
    float min_deflection, max_deflection; // rad, at commands of -1 and 1
    float efficacy;                       // multiplies its forces; 1
    float texture[8]; // for the host: u, v at the front left, front right, rear left and rear right
} rigsim_wing;

// Drag on the body as a whole, shared equally by all nodes. It adds to the vehicle's `node_drag`, which a
// rig with a fuselage usually sets to 0.
typedef struct rigsim_fuselage {
    rigsim_source source;
    uint32_t node;   // where the airflow is measured
    float drag_area; // m^2: frontal area times drag coefficient
} rigsim_fuselage;

// A panel that drags by its area times the sine of its angle, whichever way it faces.
typedef struct rigsim_airbrake {
    rigsim_source source;
    // They share the force. The airflow is measured at the first, and the panel is drawn from there with
    // its x towards the second and its y towards the third.
    uint32_t nodes[4];
    float width, length;    // m
    float max_angle;        // rad, at the last notch
    float drag_coefficient; // 1.2
    float offset[3];        // for the host: x and y as fractions of the way to those nodes, and z in m
    float texture[4];       // for the host: u, v of two opposite corners
} rigsim_airbrake;

// An engine whose blade tips are nodes, which spin on the rig's own beams, clockwise seen from behind.
typedef struct rigsim_propeller {
    rigsim_source source;
    uint32_t hub;
    uint32_t axis_node;   // on the shaft, behind the hub
    uint32_t tips[4];     // two to four nodes; the first RIGSIM_NONE (the default) ends them
    uint32_t couple_node; // is pushed round the shaft by the engine's torque; RIGSIM_NONE
    uint32_t airfoil;     // a row of the airfoils
    float power;          // W
    float fixed_pitch;    // rad; 0 (the default) or less to govern the pitch instead
    float governed_rpm;   // 1010
    float blade_chord;    // m; 0.4
    float warm_up;        // s from ignition to full power; 14
} rigsim_propeller;

enum {
    RIGSIM_JET_REVERSIBLE = 1 << 0,
};

// Pushes its back node towards its front node, whatever the speed and height.
typedef struct rigsim_jet {
    rigsim_source source;
    uint32_t front_node, back_node;
    uint32_t side_node;                                 // for the host; RIGSIM_NONE
    uint32_t flags;                                     // RIGSIM_JET_*
    float dry_thrust;                                   // N
    float wet_thrust;                                   // N in all with the afterburner; 0 for none
    float warm_up;                                      // s from ignition to full power; 15
    float front_diameter, back_diameter, nozzle_length; // m, for the host
} rigsim_jet;

// Air engines are numbered jets first, then propellers. RIGSIM_CONTROL_ENGINE and _THROTTLE work them all.
enum {
    RIGSIM_CONTROL_FLAPS = 0xc0,    // notch 0 to 5
    RIGSIM_CONTROL_AIRBRAKE = 0xc1, // notch 0 to 5
    // For air engine `index`.
    RIGSIM_CONTROL_AIR_IGNITION = 0xc2, // going to 1 starts it, with its warm-up; going to 0 stops it
    RIGSIM_CONTROL_AIR_THROTTLE = 0xc3, // 0 to 1; it follows the greater of this and the common throttle
    RIGSIM_CONTROL_AIR_REVERSE = 0xc4,  // 1 for reverse thrust
};

enum {
    RIGSIM_AIR_ENGINE_OFF = 0,
    RIGSIM_AIR_ENGINE_RUNNING = 1,
    RIGSIM_AIR_ENGINE_FAILED = 2, // bent out of true, until the actor is reset or repaired
};

enum {
    // Every rig has these four, measured at node 0, or at the centre node if that one spins or has come off.
    RIGSIM_SIGNAL_AIRSPEED = 0x10c0,           // m/s through the air
    RIGSIM_SIGNAL_INDICATED_AIRSPEED = 0x10c1, // m/s that would give the same pressure at y = 0
    RIGSIM_SIGNAL_ALTITUDE = 0x10c2,           // m: world y
    RIGSIM_SIGNAL_VERTICAL_SPEED = 0x10c3,     // m/s
    RIGSIM_SIGNAL_STALL = 0x10c4,              // the share of the wings' area that is stalled, 0 to 1
    RIGSIM_SIGNAL_FLAP_COMMAND = 0x10c5,       // 0 (up) to -1 (fully down)
    // For wing segment `index`.
    RIGSIM_SIGNAL_ANGLE_OF_ATTACK = 0x10c6, // rad, positive when the air meets the underside
    RIGSIM_SIGNAL_WING_STALLED = 0x10c7,    // 1 past the first peak of its airfoil's lift, either way
    RIGSIM_SIGNAL_WING_DEFLECTION = 0x10c8, // rad of its control surface
    RIGSIM_SIGNAL_WING_BROKEN = 0x10c9,
    // For airbrake `index`.
    RIGSIM_SIGNAL_AIRBRAKE_ANGLE = 0x10ca, // rad
    // For air engine `index`; 0 where its kind has no such thing.
    RIGSIM_SIGNAL_AIR_ENGINE_STATE = 0x10cb,    // RIGSIM_AIR_ENGINE_*
    RIGSIM_SIGNAL_AIR_ENGINE_PERCENT = 0x10cc,  // speed: a jet's spool, or a propeller's with 101 as governed
    RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE = 0x10cd, // 0 to 1, as applied
    RIGSIM_SIGNAL_AIR_ENGINE_THRUST = 0x10ce,   // N, positive forwards
    RIGSIM_SIGNAL_AFTERBURNER = 0x10cf,
    RIGSIM_SIGNAL_PROPELLER_RPM = 0x10d0,
    RIGSIM_SIGNAL_PROPELLER_PITCH = 0x10d1,  // rad
    RIGSIM_SIGNAL_PROPELLER_TORQUE = 0x10d2, // percent of what full power gives at 100 percent speed
};

enum {
    RIGSIM_EVENT_WING_BROKEN = 0xc0,       // index: the segment, which was stretched to twice its area
    RIGSIM_EVENT_AIR_ENGINE_FAILED = 0xc1, // index: the air engine
};

#define RIGSIM_MAX_UPDRAUGHTS 4096

// An upright column of rising air. It is at full speed within the inner radius, and fades along half a
// cosine to nothing at the outer one. Columns that overlap add up.
typedef struct rigsim_updraught {
    double x, z;                       // m: its axis
    double top;                        // m: the world y at which it ends
    double inner_radius, outer_radius; // m
    double speed;                      // m/s; negative for sinking air
} rigsim_updraught;

typedef struct rigsim_air_sample {
    double velocity[3]; // m/s
    double density;     // kg/m^3
} rigsim_air_sample;

// Sets the velocity of all the air, in m/s, up to 1000 along each axis. Like the next call, it acts from
// the next tick, and a change wakes the actors that it might move.
RIGSIM_API rigsim_status rigsim_world_set_wind(rigsim_world *world, const double velocity[3]);

// Replaces the world's updraughts with a copy of these. Can fail with MEMORY or LIMIT.
RIGSIM_API rigsim_status rigsim_world_set_updraughts(rigsim_world *world, const rigsim_updraught *updraughts,
                                                     uint32_t element_size, uint32_t count);

// Writes up to `capacity` of them, and sets *count to the number that the world has.
RIGSIM_API rigsim_status rigsim_world_list_updraughts(const rigsim_world *world, rigsim_updraught *updraughts,
                                                      uint32_t element_size, uint32_t capacity,
                                                      uint32_t *count);

// The air at a position, in m: its wind and updraughts together.
RIGSIM_API rigsim_status rigsim_world_sample_air(const rigsim_world *world, const double position[3],
                                                 rigsim_air_sample *sample, uint32_t size);

#endif
