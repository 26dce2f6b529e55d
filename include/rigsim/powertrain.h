// Engines, gearboxes, differentials and brakes.
//
// One default engine row and some wheels with RIGSIM_WHEEL_DRIVEN make a rig that drives. Every other table
// is optional: without differentials the driven wheels share the torque equally, and without a brakes row
// the defaults apply. Engine speeds are in rpm, and wheel speeds in m/s at the tread.
#ifndef RIGSIM_POWERTRAIN_H
#define RIGSIM_POWERTRAIN_H

#include "keys.h"

#define RIGSIM_RPM_PER_RADIAN 9.5492966f // rpm in 1 rad/s; also kg m^2 in 1 N m per rpm/s
#define RIGSIM_PASCALS_PER_PSI 6894.757f
#define RIGSIM_MAX_GEARS 255
#define RIGSIM_MAX_TURBOS 4

// All but the differentials have one row at most. Only the brakes and the two slip controls act without
// an engine, along with the differentials' couplings.
enum {
    RIGSIM_TABLE_ENGINES = 0x20,          // rigsim_engine
    RIGSIM_TABLE_TURBOS = 0x21,           // rigsim_turbo
    RIGSIM_TABLE_DIFFERENTIALS = 0x22,    // rigsim_differential
    RIGSIM_TABLE_TRANSFER_CASES = 0x23,   // rigsim_transfer_case
    RIGSIM_TABLE_BRAKES = 0x24,           // rigsim_brakes
    RIGSIM_TABLE_ANTI_LOCK = 0x25,        // rigsim_slip_control
    RIGSIM_TABLE_TRACTION_CONTROL = 0x26, // rigsim_slip_control
};

enum {
    RIGSIM_ENGINE_ELECTRIC = 1 << 0,       // never stalls, starts at once and never shifts by itself
    RIGSIM_ENGINE_AIR_COMPRESSOR = 1 << 1, // for gauge and sound
    RIGSIM_ENGINE_GAUGE_TURBO = 1 << 2,    // without a turbo row, shows a boost that adds no torque
    RIGSIM_ENGINE_CRUISE_BRAKES = 1 << 3,  // cruise control may brake
    // Reversed wheels count as standing still in the mean speed that the clutch sees.
    RIGSIM_ENGINE_IGNORES_REVERSED = 1 << 4,
};

// An engine with its clutch and gearbox.
typedef struct rigsim_engine {
    rigsim_source source;
    uint32_t flags; // RIGSIM_ENGINE_*
    float torque;   // N m, rated; 1000
    // Numbers in pairs: an rpm, strictly ascending, and the factor on the rated torque there. They are
    // resampled at their smallest gap and joined by a spline. Empty (the default) for 1 everywhere.
    rigsim_list torque_curve;
    float braking_torque; // N m of drag at shift_up_rpm; negative (the default) for a fifth of `torque`
    float inertia;        // kg m^2; 10
    float shift_down_rpm; // 1000
    float shift_up_rpm;   // fuel is cut at 1.25 times this; 2500
    float idle_rpm;       // negative (the default) for the lesser of shift_down_rpm and 800
    float stall_rpm;      // 300
    float idle_throttle;  // the least throttle up to idle_rpm; 0.1
    float min_throttle;   // the least above it; 0
    // Numbers: the ratio of each forward gear, above 0. Empty (the default) for 4, 2.5, 1.6, 1.2 and 1.
    rigsim_list gears;
    float reverse_ratio; // above 0; 4
    float final_ratio;   // multiplies every gear; 4
    float drive_factor;  // multiplies the torque that the wheels get, but not the load on the engine; 1
    // N m on the wheels' side, per rpm of slip there. Negative (the default) for 5000, or as much as the
    // inertia of the engine and of the driven wheels can take, if that is less.
    float clutch_stiffness;
    float shift_time;       // s that a whole shift takes; 0.5
    float clutch_time;      // s of that to open the clutch, and again to bring the throttle back; 0.2
    float post_shift_time;  // s after it until the throttle is fully back; 0.2
    float cruise_min_speed; // m/s below which cruise control lets go
    float speed_limit;      // m/s at which the throttle is cut; unlimited
} rigsim_engine;

enum {
    RIGSIM_TURBO_BLOW_OFF = 1 << 0, // without this valve it surges when the throttle shuts
    RIGSIM_TURBO_WASTEGATE = 1 << 1,
    RIGSIM_TURBO_ANTI_LAG = 1 << 2,
};

// A set of like turbochargers. Pressures are each one's, above the atmosphere's.
typedef struct rigsim_turbo {
    rigsim_source source;
    uint32_t flags;           // RIGSIM_TURBO_*
    uint32_t count;           // up to RIGSIM_MAX_TURBOS; 1
    float inertia;            // a factor on the time to spool up, which is 0.6 s for 20 psi; 1
    float max_pressure;       // Pa; 20 psi
    float torque;             // N m that all of them together add at max_pressure
    float start_rpm;          // of the engine, from which they work
    float blow_off_pressure;  // Pa above which the valve vents; 11 psi
    float wastegate_pressure; // Pa; 20 psi
    float wastegate_margin;   // it opens this fraction above that pressure, and shuts as far below
    float anti_lag_chance;    // that a step has no backfire; 0.9975
    float anti_lag_rpm;       // of the engine, above which it works; 3000
    float anti_lag_power;     // how hard a backfire spins the turbo; 170
} rigsim_turbo;

// How a differential shares torque between its sides.
enum {
    RIGSIM_COUPLING_SPLIT = 0,   // equally
    RIGSIM_COUPLING_OPEN = 1,    // in proportion to their speeds, so the faster side gets more
    RIGSIM_COUPLING_VISCOUS = 2, // equally, with a damper between them
    RIGSIM_COUPLING_LOCKED = 3,  // equally, with a damper and a spring
};

enum {
    RIGSIM_DIFFERENTIAL_INTER_AXLE = 1 << 0, // follows the inter-axle mode control, not the axle one
    RIGSIM_DIFFERENTIAL_TRANSFER = 1 << 1,   // acts only while the transfer case is in all-wheel drive
};

// The driven wheels start each step with equal shares of the torque. Then each row in turn pools the torque
// of its two sides and shares it out again, so rows between axles should come before those of the axles.
// A side's speed is the mean of its wheels', and they share its torque equally.
typedef struct rigsim_differential {
    rigsim_source source;
    uint32_t flags;             // RIGSIM_DIFFERENTIAL_*
    rigsim_list side_a, side_b; // wheels, driven or not; at least one each
    rigsim_list couplings;      // indices: the RIGSIM_COUPLING_* of each mode; empty for split alone
    // Both are lowered if the wheels are too light for them.
    float damping; // N m per m/s of difference; 1e4
    float spring;  // N m per m of twist at the tread; 1e6
} rigsim_differential;

enum {
    RIGSIM_TRANSFER_FULL_TIME = 1 << 0,     // always in all-wheel drive
    RIGSIM_TRANSFER_TWO_WHEEL_LOW = 1 << 1, // the ratios work outside all-wheel drive too
};

typedef struct rigsim_transfer_case {
    rigsim_source source;
    uint32_t flags;     // RIGSIM_TRANSFER_*
    rigsim_list wheels; // driven in all-wheel drive, besides those that always are; empty if it has none
    rigsim_list ratios; // numbers above 0: they multiply every gear in range 1, 2 and so on; range 0 is 1
} rigsim_transfer_case;

// For each wheel whose flags give it that brake.
typedef struct rigsim_brakes {
    rigsim_source source;
    float torque;         // N m; 30000
    float parking_torque; // N m; negative (the default) for twice `torque`
} rigsim_brakes;

enum {
    RIGSIM_SLIP_CONTROL_ON = 1 << 0,     // unless the driver switches it; set by default
    RIGSIM_SLIP_CONTROL_FIXED = 1 << 1,  // the driver cannot switch it
    RIGSIM_SLIP_CONTROL_HIDDEN = 1 << 2, // it has no lamp: its state signal reads 0
};

// Anti-lock brakes or traction control. When a wheel slips by more than a quarter, its brake or drive
// torque is multiplied by (the lesser of its and the vehicle's speed over the greater) ^ exponent.
typedef struct rigsim_slip_control {
    rigsim_source source;
    uint32_t flags;   // RIGSIM_SLIP_CONTROL_*
    float exponent;   // limited to 1..20; 1
    float min_speed;  // m/s below which anti-lock brakes rest, at least 0.5; traction control ignores it
    float pulse_time; // s for which it regulates, and then as long holds; 0 (the default) for one step
} rigsim_slip_control;

enum {
    RIGSIM_GEARBOX_AUTOMATIC = 0,
    RIGSIM_GEARBOX_SEMI_AUTOMATIC = 1, // the driver picks gears, and the clutch is automatic
    // In the rest the driver works the clutch, and a change with it more than a quarter closed grinds.
    RIGSIM_GEARBOX_SEQUENTIAL = 2,
    RIGSIM_GEARBOX_STICK = 3,  // the gear control is the lever's position
    RIGSIM_GEARBOX_RANGES = 4, // the same, with forward positions 1 to 6 in each range
};

enum {
    RIGSIM_SELECTOR_AUTOMATIC = 0, // as a control: drive with the engine lit; as a signal: another mode
    RIGSIM_SELECTOR_REVERSE = 1,
    RIGSIM_SELECTOR_NEUTRAL = 2,
    RIGSIM_SELECTOR_DRIVE = 3,
    RIGSIM_SELECTOR_SECOND = 4, // the lowest two gears
    RIGSIM_SELECTOR_FIRST = 5,
};

// Besides the engine, throttle, brake and parking brake controls of keys.h. Those marked "on change" act
// when they take a new value, as other things move the same state.
enum {
    RIGSIM_CONTROL_IGNITION = 0x40,         // on change: 1 is on
    RIGSIM_CONTROL_STARTER = 0x41,          // 1 cranks
    RIGSIM_CONTROL_CLUTCH = 0x42,           // the pedal: 1 opens the clutch
    RIGSIM_CONTROL_GEARBOX_MODE = 0x43,     // RIGSIM_GEARBOX_*
    RIGSIM_CONTROL_SELECTOR = 0x44,         // on change: RIGSIM_SELECTOR_*, in the automatic mode
    RIGSIM_CONTROL_SHIFT = 0x45,            // on change: 1 asks for the next gear up, and -1 down
    RIGSIM_CONTROL_GEAR_LEVER = 0x46,       // on change, or held with a stick: -1 reverse, 0 neutral, 1...
    RIGSIM_CONTROL_GEAR_RANGE = 0x47,       // from 0, in RIGSIM_GEARBOX_RANGES; taken only in neutral
    RIGSIM_CONTROL_ARCADE = 0x48,           // 1: pedals start the engine, and the brake reverses
    RIGSIM_CONTROL_AXLE_MODE = 0x49,        // which of its couplings each axle uses, from 0, cyclically
    RIGSIM_CONTROL_INTER_AXLE_MODE = 0x4a,  // the same between axles
    RIGSIM_CONTROL_ALL_WHEEL_DRIVE = 0x4b,  // 1 engages the transfer case's wheels
    RIGSIM_CONTROL_TRANSFER_RANGE = 0x4c,   // from 0, cyclically
    RIGSIM_CONTROL_ANTI_LOCK = 0x4d,        // 1 on, -1 off, 0 as described
    RIGSIM_CONTROL_TRACTION_CONTROL = 0x4e, // the same
    RIGSIM_CONTROL_ANTI_ROLLBACK = 0x4f,    // 1 holds an automatic on a slope, and still when idling
    RIGSIM_CONTROL_CRUISE = 0x50,           // on change: 1 holds the present speed, or rpm in neutral
    RIGSIM_CONTROL_CRUISE_ADJUST = 0x51,    // held: 1 doubles the target in 5 s, and -1 halves it
    RIGSIM_CONTROL_CRUISE_READJUST = 0x52,  // held: 1 raises the target to the present speed
    RIGSIM_CONTROL_SPEED_LIMIT = 0x53,      // m/s; 0 as described
    RIGSIM_CONTROL_TYRE_INFLATION = 0x54,   // held: 1 pumps up, and -1 lets down
    // These start at 1.
    RIGSIM_CONTROL_TORQUE_SCALE = 0x55, // multiplies the engine's torque and what the clutch can carry
    RIGSIM_CONTROL_BRAKE_SCALE = 0x56,  // multiplies the torque of every brake
};

enum {
    RIGSIM_ASSIST_HIDDEN = 0,
    RIGSIM_ASSIST_OFF = 1,
    RIGSIM_ASSIST_ON = 2,
    RIGSIM_ASSIST_ACTING = 3,
};

enum {
    // A rig with an engine has these.
    RIGSIM_SIGNAL_ENGINE_RPM = 0x1040,
    RIGSIM_SIGNAL_GEAR = 0x1041,       // -1 reverse, 0 neutral, 1...
    RIGSIM_SIGNAL_GEAR_COUNT = 0x1042, // forward gears
    RIGSIM_SIGNAL_SHIFT_UP_RPM = 0x1043,
    RIGSIM_SIGNAL_ENGINE_RUNNING = 0x1044,
    RIGSIM_SIGNAL_IGNITION_ON = 0x1045,
    RIGSIM_SIGNAL_ENGINE_TORQUE = 0x1046,     // N m from combustion
    RIGSIM_SIGNAL_APPLIED_THROTTLE = 0x1047,  // 0 to 1, after shifts and assists
    RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT = 0x1048, // 0 open to 1 closed
    RIGSIM_SIGNAL_CLUTCH_TORQUE = 0x1049,     // N m on the wheels' side
    RIGSIM_SIGNAL_CLUTCH_WARNING = 0x104a,    // 1 while it carries the torque of 10 rpm of slip or more
    RIGSIM_SIGNAL_SELECTOR_POSITION = 0x104b, // RIGSIM_SELECTOR_*
    RIGSIM_SIGNAL_SHIFTING = 0x104c,
    RIGSIM_SIGNAL_CRANK_FACTOR = 0x104d,  // how fast the pump turns: 0 at idle, 5 at the shift-up speed
    RIGSIM_SIGNAL_BOOST = 0x104e,         // Pa, summed over the turbos
    RIGSIM_SIGNAL_EXHAUST_SMOKE = 0x104f, // 0 to 1
    RIGSIM_SIGNAL_AIR_CHARGE = 0x1050,    // 0 to 1, at which the compressor purges
    RIGSIM_SIGNAL_CRUISE_ENGAGED = 0x1051,
    RIGSIM_SIGNAL_CRUISE_SPEED = 0x1052, // m/s: the target
    // A rig with an engine or wheels has these.
    RIGSIM_SIGNAL_DRIVE_SPEED = 0x1053,   // m/s, the mean of the driven wheels'
    RIGSIM_SIGNAL_SPEEDOMETER = 0x1054,   // the same, smoothed for a needle
    RIGSIM_SIGNAL_ODOMETER = 0x1055,      // m
    RIGSIM_SIGNAL_APPLIED_BRAKE = 0x1056, // 0 to 1, after assists and towing
    RIGSIM_SIGNAL_PARKING_BRAKE_ON = 0x1057,
    // The rest need the part.
    RIGSIM_SIGNAL_COUPLING = 0x1058,      // RIGSIM_COUPLING_* of differential `index`
    RIGSIM_SIGNAL_AXLE_COUPLING = 0x1059, // the same of the first that is not between axles
    RIGSIM_SIGNAL_ALL_WHEELS_DRIVEN = 0x105a,
    RIGSIM_SIGNAL_TRANSFER_RATIO = 0x105b,
    RIGSIM_SIGNAL_ANTI_LOCK_STATE = 0x105c,        // RIGSIM_ASSIST_*
    RIGSIM_SIGNAL_TRACTION_CONTROL_STATE = 0x105d, // the same
    RIGSIM_SIGNAL_TYRE_PRESSURE = 0x105e,          // 0 to 100, from 50; gives 1e4 (1 + this) N/m a beam
};

enum {
    RIGSIM_EVENT_SHIFT = 0x40,        // value: the new gear
    RIGSIM_EVENT_GEAR_GRIND = 0x41,   // value: the gear that was refused
    RIGSIM_EVENT_ENGINE_START = 0x42, // it caught, or was lit
    RIGSIM_EVENT_ENGINE_STALL = 0x43, // it stopped running, for any reason
    RIGSIM_EVENT_AIR_PURGE = 0x44,
    RIGSIM_EVENT_BLOW_OFF = 0x45, // the turbos' valve began to vent
    RIGSIM_EVENT_BACKFIRE = 0x46, // at most one a tick
};

#endif
