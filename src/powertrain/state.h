// An actor's powertrain.
#ifndef RS_POWERTRAIN_STATE_H
#define RS_POWERTRAIN_STATE_H

#include "powertrain/model.h"

// Keeps a rare path out of the function that every step runs, which then has fewer registers to save.
#ifdef __GNUC__
#define RS_APART __attribute__((noinline))
#else
#define RS_APART
#endif

#define RS_CLOSED_THROTTLE 0.06f // below this, a turbo has no exhaust to drive it
#define RS_SHIFT_MARGIN_RPM 100  // an automatic leaves a gear this far short of the shift-up speed
#define RS_FULL_AIR 50000.0f     // rpm s, at which the compressor purges
#define RS_LEAST_RPM 1e-6f       // below this an engine is at rest

enum {
    RS_SHIFT_HISTORY = 200, // ticks
    RS_CRUISE_HISTORY = 30, // ticks
};

typedef struct rs_engine {
    float rpm;
    float demand;       // the throttle that the driver or cruise control asks for
    float throttle;     // as the shifts and machinery leave it
    float withheld;     // the share of that which the aids and the speed limiter take away
    float curve_torque; // N m at this rpm
    float boost;        // the share of that which a turbo and a supercharger add
    float turbo_torque; // N m that turbos add besides
    float scale;        // on all of those, and on engine braking
    float air;          // rpm s gathered by the compressor
    bool ignition, running, starter;
    bool is_dead;        // broken or out of fuel, as of this tick
    uint32_t leak_ticks; // for which its fuel has been running out
    uint32_t cut_steps;  // for which the limiter has cut the fuel; 0 if it has not
} rs_engine;

typedef struct rs_clutch {
    float engagement;
    float torque;      // N m on the wheels' side
    float load;        // N m on the engine's side
    float held, fluid; // in the spring of the plates, and the converter's smoothed torque
} rs_clutch;

enum {
    RS_SHIFT_NONE,
    RS_SHIFT_OPENING, // the new gear is still pending
    RS_SHIFT_CLOSING,
    RS_SHIFT_SETTLING,
};

typedef struct rs_gearbox {
    uint32_t mode, selector; // RIGSIM_GEARBOX_*, RIGSIM_SELECTOR_*
    int32_t gear, next_gear;
    uint32_t phase, phase_steps; // RS_SHIFT_*, and its clock
    uint32_t range;              // of the stick
    float transfer_ratio;
    float ratio_factor;    // on the gear's ratio: the variator's, or what is left of a power shift
    float blend_rate;      // at which a power shift brings that to 1, in a step; 0 without one
    uint32_t ignition_cut; // steps left of it, after an instant shift
    // These follow from the rest.
    float per_ratio;   // 1 over the present gear's overall ratio; 0 in neutral
    float clutch_gain; // the most that the clutch carries, over the engine's torque; 0 in neutral
} rs_gearbox;

// Sums of packed samples, in their own whole units so that they never drift.
typedef struct rs_driving_sums {
    uint32_t throttle, brake, rpm;
} rs_driving_sums;

// What the automatic gearbox remembers of the driver.
typedef struct rs_shift_memory {
    uint32_t *samples; // a ring of RS_SHIFT_HISTORY
    uint32_t next, count;
    rs_driving_sums recent, lasting;
    float sportiness;
    uint32_t hold;         // ticks for which it will not shift down for comfort
    uint32_t up_proposals; // made while cruising
    uint32_t idle_ticks;   // since the throttle was last open
} rs_shift_memory;

typedef struct rs_turbos {
    float speed[RIGSIM_MAX_TURBOS];
    float felt[RIGSIM_MAX_TURBOS]; // past the blow-off valve
    bool gate_open, venting, backfired;
    float pressure, last_load; // Pa, and the engine's, of one with a spindle
    rs_regulator gate;
    float supercharger_pressure; // Pa
} rs_turbos;

typedef struct rs_cruise {
    bool engaged;
    float speed, rpm; // the targets
    float throttles[RS_CRUISE_HISTORY];
    uint32_t next, count;
} rs_cruise;

typedef struct rs_aid {
    bool on, pulse, acting;
    uint32_t pulse_steps;
} rs_aid;

typedef struct rs_aids {
    rs_aid anti_lock, traction, stability;
    rs_vec heading;            // at the last tick
    rs_regulator *wheel_slips; // for anti-lock brakes
    rs_regulator spin, speeding, turning[RS_STABILITY_REGULATORS];
    bool launching;
    float sideways_speed;  // m/s of the driven wheels, smoothed
    float traction_cut;    // of the throttle
    float yaw_rate;        // rad/s to the right, smoothed
    uint32_t braked_wheel; // by stability control,
    float brake_torque;    // with this many N m
} rs_aids;

typedef struct rs_junction {
    float held; // N m in its coupling's spring
    // The rest follow from the modes, and from what has come off.
    const rs_coupling *coupling;
    float shares[2]; // of its torque
    float leans[2];  // the sides' weights in its speed
    float scales[2]; // on each side's speed, to make up for the ports that it has lost
    bool is_cut;     // it is given no torque
    bool is_coupled; // both sides have wheels, and something acts between them
} rs_junction;

typedef struct rs_driveline {
    uint32_t axle_mode, inter_axle_mode;
    bool all_wheel_drive;
    rs_junction *junctions;
    // The rest follow from those and from the body.
    rs_drive drive;
    rs_floats *speeds, *torques; // by port; the torques last for one step
    bool *loose;                 // by port: no wheel is left on it
    uint32_t broken_count;       // of beams, when that was found
    bool is_loaded;              // the gearbox has a wheel left to turn
} rs_driveline;

typedef struct rs_wheel_block {
    rs_floats held;     // N m in the brake's spring
    rs_floats pressure; // N m that the service brake has got to
    rs_floats last_speed, last_torque;
    rs_floats anti_lock_factor, traction_factor;
    // These last for one step.
    rs_floats demand;    // N m, of the service brake
    rs_floats outside;   // N: the force that the last change of speed reveals
    rs_floats arm_speed; // m/s at the tread
} rs_wheel_block;

typedef struct rs_powertrain {
    const rs_powertrain_model *model;
    rs_wheel_block *wheels;
    rs_driveline driveline;

    float wheel_rpm;          // at the gearbox's output: without shafts, the driven wheels' mean
    float smooth_speed;       // m/s
    float brake, brake_scale; // the pedal after the assists, and the factor on every brake
    bool parking_brake;
    bool has_pressure; // in any wheel's brake
    rs_aids aids;

    rs_engine engine;
    rs_clutch clutch;
    rs_gearbox gearbox;
    rs_turbos turbos;
    rs_shift_memory memory;
    rs_cruise cruise;

    float speedometer, tyre_pressure;
    double odometer;
} rs_powertrain;

#endif
