// An actor's powertrain, and the calls between the family's files.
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
#define RS_WINDING_RATE 0.05f    // of a damper's torque that the spring beside it takes up in a step
#define RS_LEAST_RPM 1e-6f       // below this an engine is at rest

enum {
    RS_SHIFT_HISTORY = 200,                    // ticks
    RS_CRUISE_HISTORY = 30,                    // ticks
    RS_UNCOUPLED = RIGSIM_COUPLING_LOCKED + 1, // a transfer case's differential, out of all-wheel drive
};

typedef struct rs_engine {
    float rpm;
    float demand;       // the throttle that the driver or cruise control asks for
    float throttle;     // as applied
    float curve_torque; // N m at this rpm
    float turbo_torque; // N m
    float scale;        // on both of those, and on engine braking
    float air;          // rpm s gathered by the compressor
    bool ignition, running, starter;
    uint32_t cut_steps; // for which the limiter has cut the fuel; 0 if it has not
} rs_engine;

typedef struct rs_clutch {
    float engagement;
    float torque; // N m on the wheels' side
    // N m on the engine's side, unless the clutch is viscous.
    float load;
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
    float ratio_factor; // on the gear's ratio: the variator's, or what is left of a power shift
    float blend_rate;   // at which a power shift brings that to 1, in a step; 0 without one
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
} rs_shift_memory;

typedef struct rs_turbos {
    float speed[RIGSIM_MAX_TURBOS];
    float felt[RIGSIM_MAX_TURBOS]; // past the blow-off valve
    bool gate_open, venting, backfired;
} rs_turbos;

typedef struct rs_cruise {
    bool engaged;
    float speed, rpm; // the targets
    float throttles[RS_CRUISE_HISTORY];
    uint32_t next, count;
} rs_cruise;

typedef struct rs_slip_control {
    bool on, pulse, acting;
    uint32_t pulse_steps;
} rs_slip_control;

typedef struct rs_differential {
    uint32_t coupling; // RIGSIM_COUPLING_* or RS_UNCOUPLED
    float twist;       // m
} rs_differential;

typedef struct rs_shaft {
    float rpm;    // before its ratio
    float held;   // N m in its coupling's spring
    bool loose;   // no wheel is left on it
    float torque; // N m that it is given; lasts for one step
} rs_shaft;

typedef struct rs_wheel_block {
    rs_floats slow_speed; // m/s: a running sum that settles at ten times the speed
    rs_floats last_speed, last_torque;
    rs_floats anti_lock_factor, traction_factor;
    // These last for one step.
    rs_floats stopping_torque, service_torque;
} rs_wheel_block;

typedef struct rs_powertrain {
    const rs_powertrain_model *model;
    rs_drive drive; // the model's, for the present state of the transfer case
    rs_wheel_block *wheels;
    rs_differential *differentials;
    rs_shaft *shafts;
    float *brakes_held; // N m in the spring of each wheel brake

    float wheel_rpm;          // at the gearbox's output: without shafts, the driven wheels' mean
    float smooth_speed;       // m/s
    float brake, brake_scale; // the pedal after the assists, and the factor on every brake
    bool parking_brake, all_wheel_drive;
    rs_slip_control anti_lock, traction;
    rs_vec heading; // at the last tick, for those two

    rs_engine engine;
    rs_clutch clutch;
    rs_gearbox gearbox;
    rs_turbos turbos;
    rs_shift_memory memory;
    rs_cruise cruise;

    float speedometer, tyre_pressure;
    double odometer;
} rs_powertrain;

// Dry friction that the step can follow: a damper beside a spring, which both slip at `most`. So it carries a
// steady load without slip. `held` is the spring's torque.
static inline float rs_dry_friction(float *held, float damper_torque, float most) {
    *held = rs_snap(rs_limit(*held + damper_torque * RS_WINDING_RATE, most));
    return rs_limit(*held + damper_torque, most);
}

// m/s of node 0 along a direction. Locked or spinning wheels do not hide it.
static inline float rs_ground_speed(const rs_actor *actor, rs_vec direction) {
    return rs_dot(rs_node_velocity(actor, 0), direction);
}

// ---- engine.c

// Running at idle, and in gear if the clutch is automatic.
void rs_engine_light(rs_actor *actor);
void rs_engine_stop(rs_actor *actor);
void rs_plain_engine_step(rs_actor *actor);
void rs_engine_step(rs_actor *actor);
void rs_engine_tick(rs_actor *actor);

// The throttle at which it burns: the applied one, or more to keep idling or to drive the pump.
static inline float rs_engine_mixture(const rs_actor *actor) {
    const float pump_gain = 10; // per unit of crank factor short of 1
    const rs_engine *engine = &actor->powertrain->engine;
    const rs_engine_model *model = &actor->powertrain->model->engine;
    float mixture =
        rs_max(engine->throttle, engine->rpm <= model->idle_rpm ? model->idle_throttle : model->min_throttle);
    if (actor->bus.pump_demand)
        mixture = rs_max(mixture, rs_min(pump_gain * (1 - actor->bus.crank_factor), 1));
    return mixture;
}

// N m at full throttle, at its own rpm or at another.
static inline float rs_engine_full_torque(const rs_engine *engine) {
    return (engine->curve_torque + engine->turbo_torque) * engine->scale;
}

static inline float rs_engine_torque_at(const rs_powertrain *state, float rpm) {
    return (rs_curve_torque(&state->model->engine, rpm) + state->engine.turbo_torque) * state->engine.scale;
}

static inline bool rs_engine_is_lit(const rs_engine *engine) {
    return engine->running && engine->ignition;
}

static inline bool rs_is_shifting(const rs_gearbox *gearbox) {
    return gearbox->phase == RS_SHIFT_OPENING || gearbox->phase == RS_SHIFT_CLOSING;
}

// A shift has the throttle to itself.
static inline void rs_engine_demand(rs_powertrain *state, float throttle) {
    state->engine.demand = throttle;
    if (!rs_is_shifting(&state->gearbox))
        state->engine.throttle = throttle;
}

// An event at the vehicle's centre node.
void rs_powertrain_event(rs_actor *actor, uint32_t kind, float value);

// ---- combustion.c

// The share of its full torque that a lit engine gives, after the governor, the butterfly and the limiter.
float rs_engine_load(const rs_actor *actor);
// N m of friction and pumping.
float rs_engine_drag(const rs_powertrain *state, float load);
void rs_limiter_step(rs_powertrain *state);

// ---- clutch.c

// These are for friction clutches and converters. The first finds their torques, and the second works them.
void rs_clutch_step(rs_powertrain *state);
void rs_clutch_work(rs_powertrain *state);
bool rs_clutch_is_overloaded(const rs_powertrain *state);

// ---- shafts.c

// Finds each shaft's speed from the wheels', and the gearbox's from those.
void rs_shafts_sense(rs_actor *actor);
// Adds the torque of the gearbox and the motors to the wheels'.
void rs_shafts_drive(rs_actor *actor);
// Whether the gearbox has any wheel left to turn.
bool rs_shafts_are_loaded(const rs_powertrain *state);

// ---- wheel_brakes.c

// The first sets their service torques in the blocks, and the second takes them out again and applies them.
void rs_wheel_brakes_demand(rs_actor *actor);
void rs_wheel_brakes_apply(rs_actor *actor);
void rs_wheel_brakes_release(rs_actor *actor);

// ---- shift_points.c

void rs_shift_by_points(rs_actor *actor);
// Moves the variator, or blends a power shift.
void rs_ratio_step(rs_powertrain *state);

// ---- turbo.c

void rs_turbos_step(rs_actor *actor);
void rs_turbos_tick(rs_actor *actor);
float rs_turbos_boost(const rs_powertrain *state); // Pa

// ---- gearbox.c

static inline float rs_gear_ratio(const rs_powertrain *state, int32_t gear) {
    return state->model->engine.ratios[gear] * state->gearbox.transfer_ratio;
}

// What the wheels would turn the engine at.
static inline float rs_rpm_in_gear(const rs_powertrain *state, int32_t gear) {
    return state->wheel_rpm * rs_gear_ratio(state, gear);
}

// Engine speed over that of the gearbox's output; 0 in neutral.
static inline float rs_present_ratio(const rs_powertrain *state) {
    return rs_gear_ratio(state, state->gearbox.gear) * state->gearbox.ratio_factor;
}

static inline bool rs_clutch_is_automatic(const rs_gearbox *gearbox) {
    return gearbox->mode <= RIGSIM_GEARBOX_SEMI_AUTOMATIC;
}

// The highest gear that a forward position of the selector allows.
static inline int32_t rs_selector_top_gear(const rs_powertrain *state) {
    int32_t top = state->model->engine.top_gear;
    if (state->gearbox.selector == RIGSIM_SELECTOR_SECOND && top > 2)
        return 2;
    return state->gearbox.selector == RIGSIM_SELECTOR_FIRST ? 1 : top;
}

// Brings what follows from the gear and the transfer ratio up to date.
void rs_gearbox_refresh(rs_powertrain *state);
// Changes gear at once, and ends any shift.
void rs_gearbox_engage(rs_actor *actor, int32_t gear);
// Changes gear in the way of the present mode.
void rs_gearbox_request(rs_actor *actor, int32_t gear);
void rs_gearbox_select(rs_actor *actor, uint32_t selector);
void rs_gearbox_set_mode(rs_actor *actor, uint32_t mode);
void rs_gearbox_follow_levers(rs_actor *actor);
void rs_gearbox_step_shift(rs_actor *actor);

// ---- automatic.c

void rs_automatic_decide(rs_actor *actor);
void rs_automatic_transfer(rs_shift_memory *memory, rs_archive *archive);

// ---- differential.c

void rs_differentials_select(rs_actor *actor, uint32_t axle_mode, uint32_t inter_axle_mode);
void rs_differentials_step(rs_actor *actor);

// ---- slip_control.c

void rs_slip_controls_tick(rs_actor *actor);
void rs_traction_step(rs_actor *actor);
// Lowers the blocks' service torques.
void rs_anti_lock_step(rs_actor *actor);

// ---- assists.c

void rs_assists_tick(rs_actor *actor);

// ---- wheels_kernel.c

RS_DECLARE_KERNEL(void, rs_drive_wheels, (rs_actor * actor));

// ---- transfer.c

void rs_powertrain_transfer(rs_actor *actor, rs_archive *archive);

// ---- keys.c

enum {
    RS_POWERTRAIN_KEY_COUNT = 54,
};

extern const rigsim_key_info rs_powertrain_keys[];
uint32_t rs_powertrain_count_key(const rigsim_rig *rig, uint32_t key);
double rs_powertrain_signal(const rs_actor *actor, uint32_t key, uint32_t index);

#endif
