// Structural parts beyond plain beams: struts, gas, torsion bars, skin faces, servos and latches.
//
// A strut, gas spring or elbow gives a beam another law. The beam keeps its rest length, yield force,
// strength, damping cutoff and groups, and it yields as a RIGSIM_BEAM_PLASTIC does. A beam may have only one
// such row, and then no shock; its `law` and `break_stretch` are not used. Below, x is its extension, v its
// rate and T its tension. Pressures are gauge: Pa above an atmosphere of 101325.
#ifndef RIGSIM_STRUCTURE_H
#define RIGSIM_STRUCTURE_H

#include "keys.h"

enum {
    RIGSIM_TABLE_STRUTS = 0xe0,          // rigsim_strut
    RIGSIM_TABLE_GAS_SPRINGS = 0xe1,     // rigsim_gas_spring
    RIGSIM_TABLE_ELBOWS = 0xe2,          // rigsim_elbow
    RIGSIM_TABLE_TORSION_BARS = 0xe3,    // rigsim_torsion_bar
    RIGSIM_TABLE_FACES = 0xe4,           // rigsim_face
    RIGSIM_TABLE_PRESSURE_GROUPS = 0xe5, // rigsim_pressure_group
    RIGSIM_TABLE_CUSTOM_INPUTS = 0xe6,   // rigsim_custom_input
    RIGSIM_TABLE_SERVOS = 0xe7,          // rigsim_servo
    RIGSIM_TABLE_THRUSTERS = 0xe8,       // rigsim_thruster
    RIGSIM_TABLE_LATCHES = 0xe9,         // rigsim_latch
    RIGSIM_TABLE_GRIPS = 0xea,           // rigsim_grip
    RIGSIM_TABLE_DEFLATIONS = 0xeb,      // rigsim_deflation
};

// ---- beams with other laws

// A damper's rates for one direction of motion. Its force is continuous.
typedef struct rigsim_damper {
    float slow; // N s/m, up to the split speed
    float fast; // N s/m, of the speed beyond it
    float stop; // N s/m, in the stop
} rigsim_damper;

// A spring with a four-way damper and progressive stops. With e the signed overshoot of its travel and
// w = min(1, |e| / blend_length), T = spring x + w (stop_spring - spring) e + (1 - w) damper + w stop v.
// `spring`, `stop_spring` and `blend_length` are the beam's; the beam's damping and bounds are not used.
typedef struct rigsim_strut {
    rigsim_source source;
    uint32_t beam;
    float short_travel, long_travel; // m from the rest length; unlimited
    float split_speed;               // m/s; unlimited
    rigsim_damper compression, rebound;
    float rebound_split_speed; // m/s while it extends; negative (the default) for `split_speed`
} rigsim_strut;

// A piston on a column of gas, whose absolute pressure is inversely as 1 + squeeze x / rest length.
// T = -area pressure + spring max(x, 0) + damping v, with the beam's spring and damping.
typedef struct rigsim_gas_spring {
    rigsim_source source;
    uint32_t beam;
    float pressure;       // Pa at the rest length; 2e5
    float area;           // m^2; 0.01
    float squeeze;        // 0 keeps the pressure constant, and 2 halves the column; 1
    float burst_pressure; // Pa at which the beam breaks; unlimited
    float max_pressure;   // Pa past which squeezing it pushes no harder; unlimited
} rigsim_gas_spring;

// Makes a beam hold the angle between its two ends at a third node, whatever the lengths of the two legs. Its
// x is how much longer it is than the present legs would make it at the described angle. A rest length other
// than the distance between its nodes scales that length in proportion.
typedef struct rigsim_elbow {
    rigsim_source source;
    uint32_t beam;
    uint32_t corner; // node
    // N/m and N s/m while x is above 0; negative (the default) for the beam's.
    float open_spring, open_damping;
} rigsim_elbow;

// Resists the twist of two levers, nodes[0] and nodes[3], about the axis from nodes[1] to nodes[2]. Twist is
// 0 as described, and positive when the second lever turns right-handedly about that line. It does nothing
// while a lever lies on the axis, and it breaks with a beam that joins two successive nodes of the four.
typedef struct rigsim_torsion_bar {
    rigsim_source source;
    rigsim_text name;
    uint32_t nodes[4];
    float spring;  // N m/rad
    float damping; // N m s/rad
    // The same while it is twisted the negative way from rest; negative (the default) for no difference.
    float reverse_spring, reverse_damping;
    float yield_torque; // N m, perfectly plastic; unlimited
    float strength;     // N m; unlimited
    float rest_twist;   // rad at which it is relaxed
    float settle_time;  // s after spawning over which that grows from 0
} rigsim_torsion_bar;

// ---- skin and gas

enum {
    // It tears once a break leaves at most one of its edges with a beam (see RIGSIM_BEAM_SPARES_FACES).
    RIGSIM_FACE_TEARS = 1 << 0,
};

// A triangle of skin, which catches the air on both faces and may hold gas. With Q the dynamic pressure times
// its area and a the angle of the flow to its plane, it drags by Q (drag sin^2 a + skin_drag) and lifts by
// Q lift sin a cos a. Lift fades to nothing between the stall angle and twice that. Nodes collide only with
// rows of RIGSIM_TABLE_TRIANGLES, so a solid face has one of those too.
typedef struct rigsim_face {
    rigsim_source source;
    uint32_t nodes[3];           // anticlockwise seen from outside
    uint32_t flags;              // RIGSIM_FACE_*
    uint32_t triangle;           // the row that goes when it tears, or RIGSIM_NONE (the default)
    uint32_t pressure_group;     // the row whose gas it encloses, or RIGSIM_NONE (the default)
    float drag, lift, skin_drag; // coefficients; 1, 1 and 0
    float stall_angle;           // rad; 0.58
} rigsim_face;

// Gas at a constant temperature inside the faces that name this row, such as a tyre's. It is punctured when
// one of them tears, or a beam along one of their edges breaks. For it to float, add hull triangles.
typedef struct rigsim_pressure_group {
    rigsim_source source;
    rigsim_text name;
    rigsim_list beams;    // others whose breaking punctures it
    float pressure;       // Pa in the described shape; 2e5
    float burst_pressure; // Pa that punctures it; unlimited
    float leak_time;      // s in which a puncture empties it; 0.5
} rigsim_pressure_group;

// What else a puncture does to a tyre, at once and until it is repaired.
typedef struct rigsim_deflation {
    rigsim_source source;
    uint32_t pressure_group;
    rigsim_list beams;        // each in at most one row
    float spring;             // multiplies their `spring`, and is at most 1; 1
    rigsim_list nodes;        // each in at most one row
    float grip, sliding_grip; // multiply their static and their sliding friction; 1
} rigsim_deflation;

// ---- grip

// How the whole rig grips one surface, as factors on that surface's figures. Vehicles that were tuned on
// different grounds can so share a road. The factors of each node apply as well.
typedef struct rigsim_grip {
    rigsim_source source;
    // One of RIGSIM_SURFACE_*, or RIGSIM_NONE (the default) for every surface that has no row.
    uint32_t surface;
    float static_friction, sliding_friction, viscous_friction, stribeck_speed; // 1
} rigsim_grip;

// ---- actuators and latches

// An input of the vehicle's own, which the host drives with RIGSIM_CONTROL_CUSTOM_INPUT at this row's index.
typedef struct rigsim_custom_input {
    rigsim_source source;
    rigsim_text name;
} rigsim_custom_input;

// Moves a beam, a torsion bar or both at a limited rate. Its output starts at 0. A beam's rest length is
// multiplied by 1 + output, and a bar's rest twist gains output radians.
typedef struct rigsim_servo {
    rigsim_source source;
    uint32_t beam, torsion_bar; // rows, or RIGSIM_NONE (the default)
    // The control or signal that it follows; RIGSIM_CONTROL_STEER. One that the rig lacks reads 0.
    uint32_t key, index;
    float min_input, max_input; // the input is limited to these; -1 and 1
    // The output that it seeks at each of those. Straight lines join them to 0 midway.
    float at_min, at_max;
    // 1/s: the most that the output falls and rises, and moves while the input is midway; 2.
    float fall_rate, rise_rate, centring_rate;
    float input_offset; // moves that midway point along the input
    float max_force;    // N in its beam, or N m in its bar, above which it gives way; unlimited
} rigsim_servo;

// Pushes one node towards another with min(gain input, max_thrust), and with no reaction.
typedef struct rigsim_thruster {
    rigsim_source source;
    uint32_t node, towards;
    uint32_t key, index; // as a servo's; RIGSIM_CONTROL_THROTTLE
    float gain;          // N; 1
    float max_thrust;    // N; unlimited
    // N s^2/m^2: it pushes too by this times the square of its node's speed backwards, above 0.3 m/s.
    float braking;
} rigsim_thruster;

// Pins two nodes of one rig together, as a door's catch does. (Between rigs, use a rigsim_hook.)
typedef struct rigsim_latch {
    rigsim_source source;
    rigsim_text name;
    uint32_t a, b;     // nodes
    float start_range; // m: it starts shut if they are described this near each other; 0.2
    float range;       // m within which it shuts again after being opened; 0.01
    float speed;       // m/s at which it draws them together; 0.3
    float strength;    // N that breaks it for good; 1e6
} rigsim_latch;

// ---- running

enum {
    RIGSIM_CONTROL_CUSTOM_INPUT = 0x1c0, // -1 to 1: custom input `index`
    RIGSIM_CONTROL_PUNCTURE = 0x1c1,     // 1 punctures pressure group `index`, until a reset or repair
    RIGSIM_CONTROL_UNLATCH = 0x1c2,      // while 1, latch `index` is open
};

enum {
    RIGSIM_LATCH_OPEN = 0,
    RIGSIM_LATCH_SHUT = 1,
    RIGSIM_LATCH_BROKEN = 2,
};

enum {
    RIGSIM_SIGNAL_GAS_PRESSURE = 0x11c0, // Pa in pressure group `index`
    RIGSIM_SIGNAL_GAS_VOLUME = 0x11c1,   // m^3 of it
    RIGSIM_SIGNAL_SERVO_OUTPUT = 0x11c2, // of servo `index`
    RIGSIM_SIGNAL_BAR_TORQUE = 0x11c3,   // N m in torsion bar `index`, with the sign of its twist
    RIGSIM_SIGNAL_LATCH_STATE = 0x11c4,  // RIGSIM_LATCH_* of latch `index`
    RIGSIM_SIGNAL_FACE_TORN = 0x11c5,    // 1 once face `index` has gone
};

// index: the row.
enum {
    RIGSIM_EVENT_PUNCTURE = 0x1c0, // value: the pressure that it had
    RIGSIM_EVENT_BAR_BREAK = 0x1c1,
    RIGSIM_EVENT_LATCH_BREAK = 0x1c2,
};

#endif
