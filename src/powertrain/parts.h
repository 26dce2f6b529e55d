// The calls between the powertrain's files, and the small laws that they share.
#ifndef RS_POWERTRAIN_PARTS_H
#define RS_POWERTRAIN_PARTS_H

#include "powertrain/state.h"

#include <rigsim/damage.h>

// The N m that friction passes, from its faster side to its slower. `held` is its spring's.
static inline float rs_friction_torque(float *held, rs_friction friction, float slip, float most) {
    if (friction.slip > 0 && most > 0) {
        // It grips at the slip that would give its present torque. That is the plain damper's law when
        // steady, but only as steep as the step can follow.
        float give = friction.slip / most;
        slip = (slip - give * rs_limit(*held, most)) / (1 + friction.damping * give);
    }
    *held = rs_snap(rs_limit(*held + friction.winding * slip, most));
    return rs_limit(*held + friction.damping * slip, most);
}

// From 0 at `from` to 1 when `over` further.
static inline float rs_ramp(float value, float from, float over) {
    return rs_clamp((value - from) / rs_max(over, FLT_MIN), 0, 1);
}

// e^-x for x from 0, within 2e-4: the fourth power of a short series, as rs_exp is too slow for each step.
static inline float rs_decay(float x) {
    const float far_enough = 32;
    float y = rs_min(x, far_enough) * 0.25f, square = y * y;
    float root = (1 + y) + square * ((0.5f + y * (1.0f / 6)) + square * (1.0f / 24));
    root *= root;
    return 1 / (root * root);
}

// m/s of the centre node along a direction. Locked or spinning wheels do not hide it.
static inline float rs_ground_speed(const rs_actor *actor, rs_vec direction) {
    return rs_dot(rs_sub(rs_node_velocity(actor, actor->rig->vehicle->centre_node), actor->bus.road_velocity),
                  direction);
}

// ---- engine.c

// Running, and in gear if the clutch is automatic.
void rs_engine_light(rs_actor *actor);
void rs_engine_stop(rs_actor *actor);
// Brings a running engine in gear to the speed of the wheels, or only up to it if it may keep its speed.
void rs_engine_match_wheels(rs_actor *actor, bool may_keep_speed);
void rs_engine_step(rs_actor *actor);
void rs_engine_tick(rs_actor *actor);

static inline float rs_applied_throttle(const rs_engine *engine) {
    return engine->throttle * (1 - engine->withheld);
}

// The throttle at which it burns: the applied one, or more to keep idling or to drive the pump.
static inline float rs_engine_mixture(const rs_actor *actor) {
    const float pump_gain = 10; // per unit of crank factor short of 1
    const rs_engine *engine = &actor->powertrain->engine;
    const rs_engine_model *model = &actor->powertrain->model->engine;
    float mixture = rs_max(rs_applied_throttle(engine),
                           engine->rpm <= model->idle_rpm ? model->idle_throttle : model->min_throttle);
    if (actor->bus.pump_demand)
        mixture = rs_max(mixture, rs_min(pump_gain * (1 - actor->bus.crank_factor), 1));
    return mixture;
}

// N m at full throttle, at its own rpm or at another.
static inline float rs_engine_full_torque(const rs_engine *engine) {
    return (engine->curve_torque * (1 + engine->boost) + engine->turbo_torque) * engine->scale;
}

static inline float rs_engine_torque_at(const rs_powertrain *state, float rpm) {
    return (rs_curve_torque(&state->model->engine, rpm) * (1 + state->engine.boost) +
            state->engine.turbo_torque) *
           state->engine.scale;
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

// ---- breakdowns.c

// Sets a flag for each shaft.
void rs_mark_broken_shafts(const rs_actor *actor, bool *is_broken);
// RIGSIM_ENGINE_FAULT_*.
uint32_t rs_engine_fault(const rs_actor *actor);
// For an engine whose actor has broken beams.
void rs_breakdowns_tick(rs_actor *actor);

// ---- combustion.c

// The share of its full torque that a lit engine gives, after the governor, the butterfly and the limiter.
float rs_engine_load(const rs_actor *actor);
// N m that a lit engine gives, less its drag; or that a dead one takes, or its starter gives.
float rs_engine_torque(const rs_actor *actor);
// N m of friction, pumping and engine braking.
float rs_engine_drag(const rs_powertrain *state, float load);
// The throttle at which it would give this many N m, after its drag. Beyond 0 to 1 if it cannot.
float rs_throttle_for(const rs_powertrain *state, float torque);
// N m with which a motor at this signed speed opposes its turning.
float rs_regeneration(const rs_powertrain *state, rs_curve curve, float rpm);
void rs_limiter_step(rs_powertrain *state);

// ---- clutch.c

// Finds its torques, and works it if it is automatic.
void rs_clutch_step(rs_actor *actor);
// What comes out of the gearbox, for these N m at its input.
float rs_gearbox_output(const rs_powertrain *state, float torque);
bool rs_clutch_is_overloaded(const rs_powertrain *state);

// ---- driveline.c

// Brings all that follows from the modes, and from what has come off, up to date.
void rs_driveline_connect(rs_actor *actor);
// Finds each shaft's speed from the wheels', and the gearbox's from those.
void rs_driveline_sense(rs_actor *actor);
// Sets the wheels' torques from those of the gearbox, the motors and the couplings.
void rs_driveline_drive(rs_actor *actor);

// ---- reactions.c

// Moves the reaction to the wheels' present torques from their arms to their mounts.
void rs_mounts_react(rs_actor *actor);
// Fills in the blocks' arm speeds.
void rs_arms_sense(rs_actor *actor);

// ---- shift_points.c

void rs_shift_by_points(rs_actor *actor);
// The gear that a driver would be in at the wheels' speed and the present throttle.
int32_t rs_gear_by_points(rs_actor *actor);
// Puts the variator where it would settle.
void rs_variator_settle(rs_powertrain *state);
// Moves the variator, or blends a power shift.
void rs_ratio_step(rs_powertrain *state);

// ---- turbo.c

void rs_turbos_step(rs_actor *actor);
void rs_turbos_tick(rs_actor *actor);
float rs_turbos_boost(const rs_powertrain *state); // Pa

// ---- boost.c

// Finds what a turbo with a gain curve and a supercharger add to the engine.
void rs_boost_tick(rs_actor *actor);
float rs_boost_pressure(const rs_powertrain *state); // Pa, of them all

// ---- gearbox.c

static inline float rs_gear_ratio(const rs_powertrain *state, int32_t gear) {
    return state->model->engine.ratios[gear] * state->gearbox.transfer_ratio;
}

// What the wheels would turn the engine at.
static inline float rs_rpm_in_gear(const rs_powertrain *state, int32_t gear) {
    return state->wheel_rpm * rs_gear_ratio(state, gear);
}

// The speed of the gearbox's output, if the wheels rolled without slip.
static inline float rs_road_rpm(const rs_actor *actor) {
    return rs_ground_speed(actor, rs_actor_heading(actor)) * actor->powertrain->driveline.drive.rolling_rpm;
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
// Takes the forward gear that suits the wheels' speed, at once.
void rs_gearbox_suit_speed(rs_actor *actor);
void rs_gearbox_select(rs_actor *actor, uint32_t selector);
void rs_gearbox_set_mode(rs_actor *actor, uint32_t mode);
void rs_gearbox_follow_levers(rs_actor *actor);
void rs_gearbox_step_shift(rs_actor *actor);

// ---- automatic.c

void rs_automatic_decide(rs_actor *actor);
void rs_automatic_transfer(rs_shift_memory *memory, rs_archive *archive);

// ---- slip_control.c

// Switches the aids, and gives the share of the throttle that traction and stability control take away.
float rs_aids_tick(rs_actor *actor);
// For traction control without a regulator, which lowers the wheels' torques.
void rs_traction_step(rs_actor *actor);
// Lowers the blocks' demands.
void rs_anti_lock_step(rs_actor *actor);

// ---- stability.c

// Chooses a wheel to brake, and gives the share of the throttle to take away.
float rs_stability_tick(rs_actor *actor);

// ---- assists.c

void rs_assists_tick(rs_actor *actor);

// ---- wheels_kernel.c

RS_DECLARE_KERNEL(void, rs_drive_wheels, (rs_actor * actor));

// ---- powertrain.c

// Makes the brakes' memory that of wheels which have been turning steadily.
void rs_brakes_resume(rs_actor *actor);

// ---- transfer.c

void rs_powertrain_transfer(rs_actor *actor, rs_archive *archive);

// ---- keys.c

enum {
    RS_POWERTRAIN_KEY_COUNT = 58,
};

extern const rigsim_key_info rs_powertrain_keys[];
uint32_t rs_powertrain_count_key(const rigsim_rig *rig, uint32_t key);
double rs_powertrain_signal(const rs_actor *actor, uint32_t key, uint32_t index);

#endif
