// Engines, gearboxes and differentials, and the tables, controls and signals of these and of brakes.h.
//
// One default engine row and some wheels with RIGSIM_WHEEL_DRIVEN make a rig that drives. Every other table
// is optional: without differentials the driven wheels share the torque equally, and without a brakes row
// the defaults apply. Engine speeds are in rpm, and wheel speeds in m/s at the tread.
#ifndef RIGSIM_POWERTRAIN_H
#define RIGSIM_POWERTRAIN_H

#include "brakes.h"
#include "keys.h"

#define RIGSIM_RPM_PER_RADIAN 9.5492966f // rpm in 1 rad/s; also kg m^2 in 1 N m per rpm/s
#define RIGSIM_PASCALS_PER_PSI 6894.757f
#define RIGSIM_MAX_GEARS 255
#define RIGSIM_MAX_TURBOS 4

// All but the differentials, shafts and wheel brakes have one row at most. Only the brakes and the driver's
// aids act without an engine, along with the couplings and losses of differentials and shafts.
enum {
    RIGSIM_TABLE_ENGINES = 0x20,           // rigsim_engine
    RIGSIM_TABLE_TURBOS = 0x21,            // rigsim_turbo
    RIGSIM_TABLE_DIFFERENTIALS = 0x22,     // rigsim_differential
    RIGSIM_TABLE_TRANSFER_CASES = 0x23,    // rigsim_transfer_case
    RIGSIM_TABLE_BRAKES = 0x24,            // rigsim_brakes
    RIGSIM_TABLE_ANTI_LOCK = 0x25,         // rigsim_slip_control
    RIGSIM_TABLE_TRACTION_CONTROL = 0x26,  // rigsim_slip_control
    RIGSIM_TABLE_CONVERTERS = 0x27,        // rigsim_converter
    RIGSIM_TABLE_SHAFTS = 0x28,            // rigsim_shaft
    RIGSIM_TABLE_WHEEL_BRAKES = 0x29,      // rigsim_wheel_brake
    RIGSIM_TABLE_SUPERCHARGERS = 0x2a,     // rigsim_supercharger
    RIGSIM_TABLE_STABILITY_CONTROL = 0x2b, // rigsim_stability_control
};

enum {
    RIGSIM_ENGINE_ELECTRIC = 1 << 0,       // never stalls, starts at once, and shifts only by shift_points
    RIGSIM_ENGINE_AIR_COMPRESSOR = 1 << 1, // for gauge and sound
    RIGSIM_ENGINE_GAUGE_TURBO = 1 << 2,    // without a turbo row, shows a boost that adds no torque
    RIGSIM_ENGINE_CRUISE_BRAKES = 1 << 3,  // cruise control may brake
    // Reversed wheels count as standing still in the mean speed that the clutch sees.
    RIGSIM_ENGINE_IGNORES_REVERSED = 1 << 4,
    // A throttle t gives the share t + t (1 - t) peak power / present full power of the torque, up to all
    // of it: a little goes a long way at low speed, as with a butterfly valve.
    RIGSIM_ENGINE_BUTTERFLY = 1 << 5,
    // Between forward gears the ratio blends over shift_time, with throttle and clutch left alone.
    RIGSIM_ENGINE_POWER_SHIFT = 1 << 6,
    // Between forward gears the ratio changes at once, with the clutch closed, as in a sequential gearbox.
    RIGSIM_ENGINE_INSTANT_SHIFT = 1 << 7,
    // The limiter's cut ends at limiter_drop_rpm or at limiter_time, whichever comes first.
    RIGSIM_ENGINE_BRIEF_CUT = 1 << 8,
};

// What joins the engine to the gearbox.
enum {
    RIGSIM_CLUTCH_VISCOUS = 0,   // always slips a little, by clutch_stiffness
    RIGSIM_CLUTCH_FRICTION = 1,  // locks, up to clutch_torque
    RIGSIM_CLUTCH_CONVERTER = 2, // the converter row, or its defaults
    RIGSIM_CLUTCH_DIRECT = 3,    // nothing: a motor that turns with the wheels, whose inertia is left out
    // A friction clutch that no pedal works: it closes evenly from launch_rpm to launched_rpm.
    RIGSIM_CLUTCH_CENTRIFUGAL = 4,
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
    float shift_up_rpm;   // the top of its band; 2500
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

    // Drag at the crankshaft, besides braking_torque.
    float friction;         // N m
    float viscous_friction; // N m per rpm
    float pumping_torque;   // N m with the throttle shut, fading as it opens
    // Throttle per rpm short of idle_rpm, up to idle_throttle. At 0 (the default) all of that comes at once.
    float idle_gain;
    float limiter_rpm;      // fuel is cut from here; 0 (the default) for 1.25 times shift_up_rpm
    float limiter_drop_rpm; // it stays cut until the engine has slowed by this,
    float limiter_time;     // and for this many s at least

    uint32_t clutch; // RIGSIM_CLUTCH_*
    // N m at the engine that a friction clutch or a converter can carry; negative (the default) for 1.5
    // times the engine's greatest.
    float clutch_torque;
    // At full throttle an automatic friction clutch closes between these speeds, and nearer idle with less.
    float launch_rpm, launched_rpm; // 2000, 3000

    // Numbers in fours, for each forward gear from first, the last repeated: the rpm at which an automatic
    // shifts down when driven gently and when driven hard, and then those at which it shifts up. Empty (the
    // default) to judge by shift_down_rpm, shift_up_rpm and the driver's habits.
    rigsim_list shift_points;
    float shift_pause; // s from one shift by those points to the next; 0.5
    // Below 1 (the default), the forward ratio varies without steps, down to this share of the gear's.
    float variator_range;

    float limiter_fade_rpm;  // above 0, the limiter does not cut, but shuts the throttle over this much more
    float ignition_cut_time; // s without torque after an instant shift up
    // s that a power shift takes for a gentle driver; negative (the default) for shift_time.
    float gentle_shift_time;
    float eagerness_hold_time; // s off the throttle before the shift points fall back; 2.25
    // W of wheelspin or skid above which it does not shift up, or down, by those points; unlimited.
    float up_slip_power, down_slip_power;
    // Slip at which a friction or centrifugal clutch carries all that it can; at 0 (the default) it locks.
    float clutch_slip_rpm;
    float gearbox_friction, gearbox_viscous_friction; // N m, and per rpm, at the gearbox's input
    float reverse_speed_limit;                        // m/s; negative (the default) for speed_limit
    // Of the share of the throttle that is taken away, per m/s over the limit. With none (the default), the
    // throttle is held under 2 per m/s short of it.
    rigsim_gains speed_limit_gains;
    // Numbers in pairs: an rpm, ascending, and the N m there with which it brakes when the pedal is up, in
    // gear. Empty for none.
    rigsim_list regeneration_curve;
    float regeneration_pedal; // by which that has faded out, for the motors of shafts too; 0.15
} rigsim_engine;

// A torque converter. With its output at the fraction v of the engine's rpm, it loads the engine with
// capacity rpm^2 s (1 - v) / (1 + s |1 - v|), where s is the stiffness.
typedef struct rigsim_converter {
    rigsim_source source;
    float capacity;       // N m per rpm^2; 9e-5
    float stiffness;      // 10
    float stall_ratio;    // the factor on that torque at v = 0; 2
    float coupling_point; // the v by which the factor has fallen to 1; 0.85
    float lockup_torque;  // N m of a clutch beside it, which closes as v nears 1 well above idle
    uint32_t lockup_gear; // the lowest in which it does; 2
    // Above 0, that clutch closes from this speed of the gearbox's input to lockup_range_rpm more, whatever
    // v.
    float lockup_rpm, lockup_range_rpm;
    float unlock_brake; // of the pedal, above which it is open; 1
} rigsim_converter;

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
    // Numbers in pairs: an rpm, ascending, and the share of its own torque that the engine gains there at
    // max_pressure. With these and no pressure_curve, the pressure simply follows the throttle, and of the
    // other numbers only lag_time counts.
    rigsim_list gain_curve;
    float lag_time; // s in which it goes 63% of the way; 0.5

    // Numbers in pairs: an rpm of the spindle, ascending to its greatest, and the Pa there. With these and a
    // gain_curve, the exhaust turns one spindle, and only the flags and the numbers below count besides.
    rigsim_list pressure_curve;
    // The same: an rpm of the engine, and the N m on the spindle there, before the wastegate. Of that it gets
    // (0.1 + 0.8 load) throttle^2.
    rigsim_list exhaust_curve;
    // Numbers: the Pa at which the wastegate aims in each forward gear. The last serves every other gear.
    rigsim_list gear_pressures;
    float spindle_inertia;  // kg m^2; 0.075
    float spindle_friction; // N m
    float back_pressure;    // N m per (rad/s)^2 of the spindle; 5e-4
    float pressure_rate;    // Pa/s: the fastest that the pressure rises; 30 psi/s
    // With anti-lag, anti_lag_power N m keep the spindle up to this rpm while the throttle is under a fifth,
    // and the engine is above anti_lag_rpm or the brake is pressed by more than a fifth.
    float anti_lag_spindle_rpm;
} rigsim_turbo;

// A blower that the engine drives. It multiplies the engine's torque by 1 + gain pressure - loss, and a
// turbo's gain_curve multiplies that.
typedef struct rigsim_supercharger {
    rigsim_source source;
    // Numbers in pairs, with the first of each ascending.
    rigsim_list pressure_curve; // an rpm of the engine, and the Pa there
    rigsim_list loss_curve;     // an rpm, and the share of the torque that turns the blower; empty for none
    rigsim_list throttle_curve; // a throttle, and a factor on the pressure; empty for 1. Under 0.01 it is 0
    float gain;                 // per Pa; 8.7e-6
    float pressure_rate;        // Pa/s: the fastest that the pressure changes; 50 psi/s
} rigsim_supercharger;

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
    RIGSIM_SHAFT_INTER_AXLE = 1 << 0, // its coupling follows the inter-axle mode control, not the axle one
    // Its input turns it only in all-wheel drive, and otherwise gives all its torque to its other output.
    RIGSIM_SHAFT_PART_TIME = 1 << 1,
};

// Anything between the gearbox and a wheel: a shaft, a reduction, a differential or a motor. The rows form
// trees. If there are any, they alone take the gearbox's torque to the wheels, in place of equal shares.
typedef struct rigsim_shaft {
    rigsim_source source;
    uint32_t input; // an earlier shaft, which may have two outputs; RIGSIM_NONE (the default) for the gearbox
    // Its part of the input's torque, which is also its weight in the input's speed. The shares of one input
    // should add up to 1, and a tree with a motor of its own has none of the gearbox's. 1 by default.
    float share;
    float ratio;    // its speed over its outputs'; 1
    uint32_t wheel; // that it turns, in place of outputs; RIGSIM_NONE by default
    // Losses, before the ratio.
    float friction;         // N m
    float viscous_friction; // N m per rpm
    float loss;             // a share of the torque
    // A coupling passes torque from the faster of two outputs to the slower. The most that it carries is
    // lock_torque, plus a share of the torque that they get: one when driving, and one on the overrun.
    float lock_torque; // N m
    float lock_share, overrun_lock_share;
    float lock_slip; // rpm of difference at which it carries that most; at 0 (the default) it locks
    // Numbers in pairs: an rpm, ascending, and the N m there of a motor on this shaft, before the ratio. It
    // follows the throttle and the gear's direction while the engine runs. Empty for none.
    rigsim_list motor_curve;

    uint32_t flags; // RIGSIM_SHAFT_*
    // Numbers in fours: lock_torque, lock_share, overrun_lock_share and lock_slip in mode 1, 2 and so on.
    rigsim_list modes;
    rigsim_list regeneration_curve; // of its motor, as the engine's
    // The index of RIGSIM_CONTROL_MOTOR_THROTTLE that its motor follows, in place of the pedal and the gear;
    // RIGSIM_NONE by default.
    uint32_t motor_control;
    // Three nodes, not in line, that take the reaction to its wheel's drive, which leaves the wheel's arm
    // that of the brake alone. Empty (the default) for the arm to take both.
    rigsim_list mount;
} rigsim_shaft;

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

enum {
    RIGSIM_GEARBOX_AUTOMATIC = 0,
    RIGSIM_GEARBOX_SEMI_AUTOMATIC = 1, // the driver picks gears, and the clutch is automatic
    // In the rest the driver works the clutch, and a change with it more than a quarter closed grinds.
    RIGSIM_GEARBOX_SEQUENTIAL = 2,
    RIGSIM_GEARBOX_STICK = 3,  // RIGSIM_CONTROL_GEAR_LEVER is held in its position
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

// A position of the gear lever besides -1 for reverse and the forward gears from 1. The lever starts at 0,
// which is neutral too, but cannot be moved there from there.
#define RIGSIM_LEVER_NEUTRAL (-2)

// Besides the engine, throttle, brake and parking brake controls of keys.h. Those marked "on change" act
// when they take a new value, as other things move the same state.
enum {
    RIGSIM_CONTROL_IGNITION = 0x40,     // on change: 1 is on
    RIGSIM_CONTROL_STARTER = 0x41,      // 1 cranks
    RIGSIM_CONTROL_CLUTCH = 0x42,       // the pedal: 1 opens the clutch
    RIGSIM_CONTROL_GEARBOX_MODE = 0x43, // RIGSIM_GEARBOX_*
    RIGSIM_CONTROL_SELECTOR = 0x44,     // on change: RIGSIM_SELECTOR_*, in the automatic mode
    RIGSIM_CONTROL_SHIFT = 0x45,        // on change: 1 asks for the next gear up, and -1 down
    RIGSIM_CONTROL_GEAR_LEVER = 0x46,   // on change, or held with a stick: the gear, or RIGSIM_LEVER_NEUTRAL
    RIGSIM_CONTROL_GEAR_RANGE = 0x47,   // from 0, in RIGSIM_GEARBOX_RANGES; taken only in neutral
    RIGSIM_CONTROL_ARCADE = 0x48,       // 1: pedals start the engine, and the brake reverses
    RIGSIM_CONTROL_AXLE_MODE = 0x49,    // which of its couplings each axle uses, from 0, cyclically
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
    // These start at 0 again.
    RIGSIM_CONTROL_STABILITY_CONTROL = 0x57, // 1 on, -1 off, 0 as described
    RIGSIM_CONTROL_MOTOR_THROTTLE = 0x58,    // -1 to 1, for the shafts whose motor_control is `index`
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
    RIGSIM_SIGNAL_CLUTCH_WARNING = 0x104a,    // 1 while it is overloaded, and slips
    RIGSIM_SIGNAL_SELECTOR_POSITION = 0x104b, // RIGSIM_SELECTOR_*
    RIGSIM_SIGNAL_SHIFTING = 0x104c,
    RIGSIM_SIGNAL_CRANK_FACTOR = 0x104d,  // how fast the pump turns: 0 at idle, 5 at the shift-up speed
    RIGSIM_SIGNAL_BOOST = 0x104e,         // Pa, summed over the turbos and the supercharger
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
    // The rest need the part. Any rig with wheels has the aids, though traction control needs an engine.
    RIGSIM_SIGNAL_COUPLING = 0x1058,      // RIGSIM_COUPLING_* of differential `index`
    RIGSIM_SIGNAL_AXLE_COUPLING = 0x1059, // the same of the first that is not between axles
    RIGSIM_SIGNAL_ALL_WHEELS_DRIVEN = 0x105a,
    RIGSIM_SIGNAL_TRANSFER_RATIO = 0x105b,
    RIGSIM_SIGNAL_ANTI_LOCK_STATE = 0x105c,         // RIGSIM_ASSIST_*
    RIGSIM_SIGNAL_TRACTION_CONTROL_STATE = 0x105d,  // the same
    RIGSIM_SIGNAL_TYRE_PRESSURE = 0x105e,           // 0 to 100, from 50; gives 1e4 (1 + this) N/m a beam
    RIGSIM_SIGNAL_STABILITY_CONTROL_STATE = 0x105f, // RIGSIM_ASSIST_*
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
