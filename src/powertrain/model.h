// What a rig knows of its powertrain: the description's rows, made safe and ready for the step.
//
// Every value is limited to a range in which no product of them overflows, and nothing divides by zero.
#ifndef RS_POWERTRAIN_MODEL_H
#define RS_POWERTRAIN_MODEL_H

#include "actor/actor.h"
#include "powertrain/driveline_model.h"

#define RS_MAX_RPM 1e6f
#define RS_MAX_SPEED 1e4f         // m/s
#define RS_MAX_TORQUE 1e12f       // N m
#define RS_MAX_ENGINE_TORQUE 1e9f // N m
#define RS_MAX_TIME 1e3f          // s, of a shift, a pause or a pulse
#define RS_MAX_FACTOR 1e6f        // of a curve, a boost or a regulator
#define RS_MAX_BOOST 1e9f         // Pa
#define RS_FULL_CRANK_FACTOR 5.0f // the pump's speed at the shift-up rpm, and its greatest
// A damper sees speeds a step late, so it rings if it would undo more than this share of them in a step.
#define RS_CALM_GAIN 0.25f
#define RS_WINDING_RATE 0.05f // of a damper's torque that the spring beside it takes up in a step

typedef struct rs_powertrain_model {
    bool has_engine, has_skid_steering, has_tyre_pressure;
    rs_engine_model engine;
    rs_turbo_model turbo;
    rs_supercharger_model supercharger;

    uint32_t block_count;               // of wheels
    rs_drive drive[2];                  // without and with all-wheel drive
    const rs_junction_model *junctions; // the shafts', and then the differentials'
    const rs_shaft_model *shafts;
    const rs_mount *mounts;
    uint32_t junction_count, shaft_count, mount_count, motor_control_count;
    uint32_t first_axle; // a junction that the axle mode works, or RIGSIM_NONE
    bool has_inter_axle;
    const rigsim_transfer_case *transfer_case; // or NULL

    const rs_brake_block *brakes;
    bool has_brake_arms;
    const rs_aided_wheel *aided_wheels;
    bool has_traction_control;
    rs_slip_model anti_lock, traction;
    rs_stability_model stability;
} rs_powertrain_model;

// Its stages follow, in their order.
void rs_powertrain_compile(rigsim_rig *rig, rs_log *log);
void rs_junctions_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);
void rs_driveline_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);
void rs_brakes_compile(rigsim_rig *rig, rs_powertrain_model *model);
void rs_aids_compile(rigsim_rig *rig, rs_powertrain_model *model);
void rs_transmission_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);
void rs_boost_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log);

// A copy with its numbers made safe. It is empty, with a warning, unless the list is ascending pairs.
rs_curve rs_curve_compile(rigsim_rig *rig, rigsim_list list, rigsim_source source, rs_log *log);

// One that runs at each tick, and only answers an excess.
rs_regulator_model rs_excess_regulator(rigsim_gains gains);

// The force on a wheel's arm node that reacts 1 N m, and the opposite of that on its near node. Zero if the
// arm takes none. `axis` is the way round that its torque counts.
rs_vec rs_arm_lever(const rigsim_wheel *wheel, rs_vec axis, rs_vec arm);

static inline uint32_t rs_near_node(const rigsim_wheel *wheel) {
    return wheel->near_node == RIGSIM_NONE ? wheel->axle_a : wheel->near_node;
}

static inline uint32_t rs_shaft_port(const rs_powertrain_model *model, uint32_t shaft) {
    return model->block_count * RS_LANES + shaft;
}

// The table's one row, or its defaults.
static inline const void *rs_row_or_defaults(const rigsim_rig *rig, uint32_t table) {
    const void *row = rs_only_row(rig, table);
    return row ? row : rs_table_of(table)->defaults;
}

static inline uint32_t rs_steps_in(float seconds) {
    return (uint32_t)(rs_clamp(seconds, 0, RS_MAX_TIME) * RIGSIM_STEPS_PER_SECOND + 0.5f);
}

static inline uint32_t rs_ticks_in(float seconds) {
    return (rs_steps_in(seconds) + RIGSIM_STEPS_PER_TICK / 2) / RIGSIM_STEPS_PER_TICK;
}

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

static inline bool rs_starts_in_all_wheel_drive(const rs_powertrain_model *model) {
    return model->transfer_case && model->transfer_case->wheels.count &&
           (model->transfer_case->flags & RIGSIM_TRANSFER_FULL_TIME);
}

#endif
