// What a rig knows of its engine, boost, clutch and gearbox.
#ifndef RS_POWERTRAIN_ENGINE_MODEL_H
#define RS_POWERTRAIN_ENGINE_MODEL_H

#include "base/curve.h"
#include "powertrain/regulator.h"

// Pairs of numbers, joined by straight lines. The first of each is most often an rpm.
typedef struct rs_curve {
    const float *pairs;
    uint32_t count;
} rs_curve;

// The rpm at which to leave a gear, when driven gently and hard.
typedef struct rs_shift_points {
    float gentle_down, hard_down, gentle_up, hard_up;
} rs_shift_points;

typedef struct rs_engine_model {
    uint32_t flags;               // RIGSIM_ENGINE_*
    float torque, braking_torque; // N m
    float mobility;               // rpm gained in a step, per N m
    float shift_down_rpm, shift_up_rpm, idle_rpm, stall_rpm;
    float band_rpm; // from shifting down to shifting up
    float per_shift_up_rpm;
    float pump_ready_rpm, crank_from_rpm, crank_per_rpm;

    const float *curve; // evenly spaced factors on the torque
    uint32_t curve_count;
    float curve_from_rpm, curve_per_rpm;
    float friction, viscous_friction, pumping_torque; // N m, and per rpm
    float peak_power;                                 // N m rpm, for a butterfly; else 0
    float idle_throttle, min_throttle;
    float idle_gain, most_idle_throttle; // of the governor
    rs_curve regeneration;
    float regeneration_pedal;

    float cutoff_rpm; // no fuel from here
    float fade_rpm;   // before that, over which a soft limiter shuts the throttle; else 0
    float resume_rpm; // after the limiter has cut
    uint32_t limiter_steps;
    float cruise_min_speed, speed_limit, reverse_speed_limit; // m/s
    rs_regulator_model speed_limiter;

    uint32_t clutch;        // RIGSIM_CLUTCH_*
    float clutch_stiffness; // N m per rpm
    float bite_rpm;         // an automatic viscous clutch is fully open below this
    float clutch_torque;    // N m
    float clutch_slip_rpm;
    float closing_rate; // of an automatic clutch, in a step
    float launch_rpm, launched_rpm;
    float load_mobility; // rpm that the gearbox's output gains in a step, per N m
    rigsim_converter converter;

    const float *ratios; // by gear, from -1; with the final ratio
    int32_t top_gear;
    float gearbox_friction, gearbox_viscous_friction; // N m, and per rpm
    float variator_range;
    float shift_time, gentle_shift_time, clutch_time, declutch_time, post_shift_time; // s
    uint32_t ignition_cut_steps;
    const rs_shift_points *shift_points; // by gear, from first; or NULL
    uint32_t pause_ticks, eagerness_hold_ticks;
    float up_slip_power, down_slip_power; // W
} rs_engine_model;

// A turbo that the exhaust turns.
typedef struct rs_spindle_model {
    rs_curve pressure, exhaust; // empty without one
    float top_speed;            // rad/s
    float mobility;             // rad/s gained in a tick, per N m
    float friction, back_pressure;
    float anti_lag_speed;       // rad/s
    float most_rise;            // Pa in a tick
    const float *gate_pressure; // Pa by gear, from -1
} rs_spindle_model;

// A turbo's speed is kept as a fraction of its greatest, and so are these pressures.
typedef struct rs_turbo_model {
    uint32_t flags, count; // RIGSIM_TURBO_*; none without a row
    float rate;            // speed gained in a step, per unit of drive
    float torque;          // N m from one at full speed
    float max_pressure;    // Pa
    float start_rpm, per_working_rpm;
    float surge_speed, blow_off_speed, gate_speed, gate_opens, gate_shuts;
    float anti_lag_chance, anti_lag_rpm, anti_lag_power;
    // These are for a turbo that multiplies the engine's torque, whose count is 0.
    rs_curve gain;
    float lag_rate; // of the way, in a tick
    rs_spindle_model spindle;
} rs_turbo_model;

typedef struct rs_supercharger_model {
    rs_curve pressure, loss, throttle; // all empty without one
    float gain;                        // per Pa
    float most_change;                 // Pa in a tick
} rs_supercharger_model;

// An empty curve gives `fallback`.
static inline float rs_curve_at(rs_curve curve, float x, float fallback) {
    return curve.count ? rs_polyline(curve.pairs, curve.count, x) : fallback;
}

// N m at full throttle, without boost.
static inline float rs_curve_torque(const rs_engine_model *engine, float rpm) {
    if (!engine->curve_count)
        return engine->torque;
    return engine->torque * rs_spline(engine->curve, engine->curve_count,
                                      (rpm - engine->curve_from_rpm) * engine->curve_per_rpm);
}

#endif
