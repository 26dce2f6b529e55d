// What a rig knows of its powertrain: the description's rows, made safe and ready for the step.
//
// Every value is limited to a range in which no product of them overflows, and nothing divides by zero.
#ifndef RS_POWERTRAIN_MODEL_H
#define RS_POWERTRAIN_MODEL_H

#include "base/curve.h"

#include "actor/actor.h"

#include <rigsim/powertrain.h>

#define RS_MAX_RPM 1e6f
#define RS_MAX_SPEED 1e4f         // m/s
#define RS_MAX_TORQUE 1e12f       // N m
#define RS_MAX_TIME 1e3f          // s, of a shift, a pause or a pulse
#define RS_FULL_CRANK_FACTOR 5.0f // the pump's speed at the shift-up rpm, and its greatest
// A damper sees speeds a step late, so it rings if it would undo more than this share of them in a step.
#define RS_CALM_GAIN 0.25f

// Pairs of an rpm and a value, joined by straight lines.
typedef struct rs_rpm_curve {
    const float *pairs;
    uint32_t count;
} rs_rpm_curve;

// The rpm at which to leave a gear, when driven gently and hard.
typedef struct rs_shift_points {
    float gentle_down, hard_down, gentle_up, hard_up;
} rs_shift_points;

// What only an engine that is not plain has.
typedef struct rs_engine_details {
    float friction, viscous_friction, pumping_torque; // N m, and per rpm
    float peak_power;                                 // N m rpm, for a butterfly; else 0
    float idle_gain, most_idle_throttle;              // of the governor
    float resume_rpm;                                 // after the limiter has cut
    uint32_t limiter_steps;
    uint32_t clutch;     // RIGSIM_CLUTCH_*
    float clutch_torque; // N m
    float closing_rate;  // of an automatic clutch, in a step
    float launch_rpm, launched_rpm;
    float load_mobility; // rpm that the gearbox's output gains in a step, per N m
    rigsim_converter converter;
    const rs_shift_points *shift_points; // by gear, from first; or NULL
    uint32_t pause_ticks;
    float variator_range;
} rs_engine_details;

typedef struct rs_engine_model {
    uint32_t flags;               // RIGSIM_ENGINE_*
    float torque, braking_torque; // N m
    float mobility;               // rpm gained in a step, per N m
    float shift_down_rpm, shift_up_rpm, idle_rpm, stall_rpm;
    float band_rpm;   // from shifting down to shifting up
    float cutoff_rpm; // no fuel from here
    float bite_rpm;   // the automatic clutch is fully open below this
    float per_shift_up_rpm;
    float idle_throttle, min_throttle;
    float pump_ready_rpm, crank_from_rpm, crank_per_rpm;
    float clutch_stiffness;                                        // N m per rpm
    float shift_time, clutch_time, declutch_time, post_shift_time; // s
    float cruise_min_speed, speed_limit;                           // m/s

    const float *curve; // evenly spaced factors on the torque
    uint32_t curve_count;
    float curve_from_rpm, curve_per_rpm;

    const float *ratios; // by gear, from -1; with the final ratio
    int32_t top_gear;
    rs_engine_details details;
} rs_engine_model;

// A turbo's speed is kept as a fraction of its greatest, and so are these pressures.
typedef struct rs_turbo_model {
    uint32_t flags, count; // RIGSIM_TURBO_*; none without a row
    float rate;            // speed gained in a step, per unit of drive
    float torque;          // N m from one at full speed
    float max_pressure;    // Pa
    float start_rpm, per_working_rpm;
    float surge_speed, blow_off_speed, gate_speed, gate_opens, gate_shuts;
    float anti_lag_chance, anti_lag_rpm, anti_lag_power;
    rs_rpm_curve gain; // of a lagging turbo, whose count is 0
    float lag_rate;    // of the way, in a tick
} rs_turbo_model;

typedef struct rs_differential_model {
    // 1 or 2 if each side has that many wheels and none is named twice, which are then listed here; else 0.
    uint32_t side_size;
    uint32_t a[2], b[2];
    float damping, spring;
    const rigsim_differential *row;
} rs_differential_model;

// A wheel whose speed the clutch sees.
typedef struct rs_sensed_wheel {
    uint32_t wheel;
    float rpm_weight; // its part in the mean rpm, per m/s
} rs_sensed_wheel;

// Which wheels are driven.
typedef struct rs_drive {
    const rs_floats *shares; // of the clutch's torque, in blocks
    const rs_sensed_wheel *sensed;
    uint32_t sensed_count;
    float speed_weight; // of each of those in the mean speed
    float radius;       // m, the mean
} rs_drive;

typedef struct rs_brake_block {
    rs_floats service, parking, turning_right, turning_left; // N m at full demand
    rs_floats mass_rate;                                     // kg/s: the tread's mass over the step
    rs_floats mobility;                                      // m/s gained in a step, per N m
    rs_floats radius, per_radius;
} rs_brake_block;

typedef struct rs_shaft_model {
    rigsim_shaft row; // with its numbers made safe
    uint32_t outputs[2], output_count;
    float rpm_per_speed;              // of its wheel, per m/s
    float mobility;                   // rpm that it gains in a step, per N m
    float drag_damping, lock_damping; // N m per rpm: the most that the step can follow
    rs_rpm_curve motor;
} rs_shaft_model;

typedef struct rs_wheel_brake_model {
    rigsim_wheel_brake row; // with its numbers made safe
    float damping;          // N m per m/s
} rs_wheel_brake_model;

typedef struct rs_slip_model {
    bool fitted;
    uint32_t flags; // RIGSIM_SLIP_CONTROL_*
    uint32_t pulse_steps;
    float exponent, min_speed;
} rs_slip_model;

typedef struct rs_powertrain_model {
    bool has_engine, has_skid_steering, has_tyre_pressure;
    bool has_plain_engine; // with a viscous clutch, no details and no shafts, for which the step is shorter
    bool has_own_parts;    // shafts or wheel brakes
    rs_engine_model engine;
    rs_turbo_model turbo;

    uint32_t block_count;
    rs_drive drive[2]; // without and with all-wheel drive
    const rs_brake_block *brakes;
    rs_slip_model anti_lock, traction;

    const rs_differential_model *differentials;
    uint32_t differential_count;
    uint32_t first_axle; // a differential, or RIGSIM_NONE
    bool has_inter_axle;
    bool has_plain_differentials;              // all have a side_size
    const rigsim_transfer_case *transfer_case; // or NULL

    const rs_shaft_model *shafts;
    const rs_wheel_brake_model *wheel_brakes;
    uint32_t shaft_count, wheel_brake_count;
    float shaft_mobility; // rpm that the gearbox's output gains in a step through them, per N m
} rs_powertrain_model;

void rs_powertrain_compile(rigsim_rig *rig, rs_log *log);
void rs_driveline_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);
void rs_shafts_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);

void rs_engine_details_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);

// Adds the rpm that the gearbox's output gains in a step, per N m, through wheels that share its torque.
float rs_add_drive_mobility(float sum, const rigsim_rig *rig, const rs_drive *drive);

// A copy with its numbers made safe. It is empty, with a warning, unless the list is ascending pairs.
rs_rpm_curve rs_rpm_curve_compile(rigsim_rig *rig, rigsim_list list, rigsim_source source, rs_log *log);

// A gear ratio that can be multiplied and divided by.
static inline float rs_usable_ratio(float ratio) {
    const float least = 1e-3f, most = 1e5f;
    return copysignf(rs_clamp(fabsf(ratio), least, most), ratio);
}

static inline float rs_usable_radius(const rigsim_wheel *wheel) {
    const float least = 1e-3f, most = 1e3f; // m
    return rs_clamp(wheel->radius, least, most);
}

static inline float rs_usable_mass(const rigsim_wheel *wheel) {
    const float least = 1e-6f, most = 1e9f; // kg
    return rs_clamp(wheel->mass, least, most);
}

// The m/s that its tread gains in a step, per N m.
static inline float rs_wheel_mobility(const rigsim_wheel *wheel) {
    return RS_STEP_SECONDS / (rs_usable_mass(wheel) * rs_usable_radius(wheel));
}

static inline float rs_rpm_curve_at(rs_rpm_curve curve, float rpm) {
    return rs_polyline(curve.pairs, curve.count, rpm);
}

static inline bool rs_starts_in_all_wheel_drive(const rs_powertrain_model *model) {
    return model->transfer_case && model->transfer_case->wheels.count &&
           (model->transfer_case->flags & RIGSIM_TRANSFER_FULL_TIME);
}

// N m at full throttle, without turbos.
static inline float rs_curve_torque(const rs_engine_model *engine, float rpm) {
    if (!engine->curve_count)
        return engine->torque;
    return engine->torque * rs_spline(engine->curve, engine->curve_count,
                                      (rpm - engine->curve_from_rpm) * engine->curve_per_rpm);
}

#endif
