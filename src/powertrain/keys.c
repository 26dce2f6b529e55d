// The powertrain's controls and signals.
#include "powertrain/parts.h"

#define MAX_MODE 1e6 // so that a host can count key presses without wrapping them
#define MAX_SCALE 100

const rigsim_key_info rs_powertrain_keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_IGNITION, "ignition", "", RS_WHOLE, 0, 1, 0, "switches the ignition on or off"),
    RS_CONTROL(RIGSIM_CONTROL_STARTER, "starter", "", RS_WHOLE, 0, 1, 0, "cranks the engine"),
    RS_CONTROL(RIGSIM_CONTROL_CLUTCH, "clutch", "", 0, 0, 1, 0, "the pedal: 1 opens the clutch"),
    RS_CONTROL(RIGSIM_CONTROL_GEARBOX_MODE, "gearbox_mode", "", RS_WHOLE, 0, RIGSIM_GEARBOX_RANGES, 0,
               "0 automatic, 1 semi-automatic, 2 sequential, 3 stick, 4 stick with ranges"),
    RS_CONTROL(RIGSIM_CONTROL_SELECTOR, "selector", "", RS_WHOLE, 0, RIGSIM_SELECTOR_FIRST, 0,
               "0 drive once lit, 1 reverse, 2 neutral, 3 drive, 4 second, 5 first"),
    RS_CONTROL(RIGSIM_CONTROL_SHIFT, "shift", "", RS_WHOLE, -1, 1, 0, "going to 1 shifts up, and to -1 down"),
    RS_CONTROL(RIGSIM_CONTROL_GEAR_LEVER, "gear_lever", "", RS_WHOLE, RIGSIM_LEVER_NEUTRAL, RIGSIM_MAX_GEARS,
               0, "the gear to take: -1 reverse, 0 or -2 neutral"),
    RS_CONTROL(RIGSIM_CONTROL_GEAR_RANGE, "gear_range", "", RS_WHOLE, 0, RIGSIM_MAX_GEARS, 0,
               "which six gears the stick reaches"),
    RS_CONTROL(RIGSIM_CONTROL_ARCADE, "arcade", "", RS_WHOLE, 0, 1, 0,
               "the brake reverses, and pedals start the engine"),
    RS_CONTROL(RIGSIM_CONTROL_AXLE_MODE, "axle_mode", "", RS_WHOLE, 0, MAX_MODE, 0,
               "which of its couplings each axle uses"),
    RS_CONTROL(RIGSIM_CONTROL_INTER_AXLE_MODE, "inter_axle_mode", "", RS_WHOLE, 0, MAX_MODE, 0,
               "which coupling joins the axles"),
    RS_CONTROL(RIGSIM_CONTROL_ALL_WHEEL_DRIVE, "all_wheel_drive", "", RS_WHOLE, 0, 1, 0,
               "drives the transfer case's wheels too"),
    RS_CONTROL(RIGSIM_CONTROL_TRANSFER_RANGE, "transfer_range", "", RS_WHOLE, 0, MAX_MODE, 0,
               "which ratio the transfer case uses"),
    RS_CONTROL(RIGSIM_CONTROL_ANTI_LOCK, "anti_lock", "", RS_WHOLE, -1, 1, 0, "1 on, -1 off, 0 as described"),
    RS_CONTROL(RIGSIM_CONTROL_TRACTION_CONTROL, "traction_control", "", RS_WHOLE, -1, 1, 0,
               "1 on, -1 off, 0 as described"),
    RS_CONTROL(RIGSIM_CONTROL_ANTI_ROLLBACK, "anti_rollback", "", RS_WHOLE, 0, 1, 0,
               "holds an automatic on a slope"),
    RS_CONTROL(RIGSIM_CONTROL_CRUISE, "cruise", "", RS_WHOLE, 0, 1, 0, "going to 1 holds the present speed"),
    RS_CONTROL(RIGSIM_CONTROL_CRUISE_ADJUST, "cruise_adjust", "", RS_WHOLE, -1, 1, 0,
               "1 raises the target, and -1 lowers it"),
    RS_CONTROL(RIGSIM_CONTROL_CRUISE_READJUST, "cruise_readjust", "", RS_WHOLE, 0, 1, 0,
               "raises the target to the present speed"),
    RS_CONTROL(RIGSIM_CONTROL_SPEED_LIMIT, "speed_limit", "m/s", 0, 0, RS_MAX_SPEED, 0,
               "where the throttle is cut; 0 as described"),
    RS_CONTROL(RIGSIM_CONTROL_TYRE_INFLATION, "tyre_inflation", "", 0, -1, 1, 0,
               "1 pumps the tyres up, and -1 lets them down"),
    RS_CONTROL(RIGSIM_CONTROL_TORQUE_SCALE, "torque_scale", "", 0, 0, MAX_SCALE, 1,
               "multiplies the engine's torque"),
    RS_CONTROL(RIGSIM_CONTROL_BRAKE_SCALE, "brake_scale", "", 0, 0, MAX_SCALE, 1,
               "multiplies the torque of every brake"),
    RS_CONTROL(RIGSIM_CONTROL_STABILITY_CONTROL, "stability_control", "", RS_WHOLE, -1, 1, 0,
               "1 on, -1 off, 0 as described"),
    RS_CONTROL(RIGSIM_CONTROL_MOTOR_THROTTLE, "motor_throttle", "", RS_INDEXED, -1, 1, 0,
               "works a motor that the pedal does not"),

    RS_SIGNAL(RIGSIM_SIGNAL_ENGINE_RPM, "engine_rpm", "rpm", 0, "the engine's speed"),
    RS_SIGNAL(RIGSIM_SIGNAL_GEAR, "gear", "", RS_WHOLE, "-1 reverse, 0 neutral, 1 first"),
    RS_SIGNAL(RIGSIM_SIGNAL_GEAR_COUNT, "gear_count", "", RS_WHOLE, "how many forward gears there are"),
    RS_SIGNAL(RIGSIM_SIGNAL_SHIFT_UP_RPM, "shift_up_rpm", "rpm", 0, "the top of the engine's band"),
    RS_SIGNAL(RIGSIM_SIGNAL_ENGINE_RUNNING, "engine_running", "", RS_WHOLE, "whether the engine runs"),
    RS_SIGNAL(RIGSIM_SIGNAL_IGNITION_ON, "ignition_on", "", RS_WHOLE, "whether the ignition is on"),
    RS_SIGNAL(RIGSIM_SIGNAL_ENGINE_TORQUE, "engine_torque", "N m", 0, "the torque of combustion"),
    RS_SIGNAL(RIGSIM_SIGNAL_APPLIED_THROTTLE, "applied_throttle", "", 0,
              "the throttle after shifts and assists"),
    RS_SIGNAL(RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, "clutch_engagement", "", 0, "0 open to 1 closed"),
    RS_SIGNAL(RIGSIM_SIGNAL_CLUTCH_TORQUE, "clutch_torque", "N m", 0,
              "the torque on the wheels' side of the gears"),
    RS_SIGNAL(RIGSIM_SIGNAL_CLUTCH_WARNING, "clutch_warning", "", RS_WHOLE,
              "whether the clutch is overloaded"),
    RS_SIGNAL(RIGSIM_SIGNAL_SELECTOR_POSITION, "selector_position", "", RS_WHOLE,
              "as the selector control; 0 in other modes"),
    RS_SIGNAL(RIGSIM_SIGNAL_SHIFTING, "shifting", "", RS_WHOLE, "whether a timed shift is under way"),
    RS_SIGNAL(RIGSIM_SIGNAL_CRANK_FACTOR, "crank_factor", "", 0,
              "the pump's speed: 0 at idle, 5 at the top of the band"),
    RS_SIGNAL(RIGSIM_SIGNAL_BOOST, "boost", "Pa", 0, "the pressure of all turbos together"),
    RS_SIGNAL(RIGSIM_SIGNAL_EXHAUST_SMOKE, "exhaust_smoke", "", 0, "how black the exhaust is, 0 to 1"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIR_CHARGE, "air_charge", "", 0, "the compressor's charge, 0 to 1"),
    RS_SIGNAL(RIGSIM_SIGNAL_CRUISE_ENGAGED, "cruise_engaged", "", RS_WHOLE,
              "whether cruise control is at work"),
    RS_SIGNAL(RIGSIM_SIGNAL_CRUISE_SPEED, "cruise_speed", "m/s", 0, "the target of cruise control"),
    RS_SIGNAL(RIGSIM_SIGNAL_DRIVE_SPEED, "drive_speed", "m/s", 0, "the mean speed of the driven wheels"),
    RS_SIGNAL(RIGSIM_SIGNAL_SPEEDOMETER, "speedometer", "m/s", 0, "the drive speed, smoothed"),
    RS_SIGNAL(RIGSIM_SIGNAL_ODOMETER, "odometer", "m", 0, "how far the driven wheels have rolled"),
    RS_SIGNAL(RIGSIM_SIGNAL_APPLIED_BRAKE, "applied_brake", "", 0, "the foot brake after assists and towing"),
    RS_SIGNAL(RIGSIM_SIGNAL_PARKING_BRAKE_ON, "parking_brake_on", "", RS_WHOLE,
              "whether the parking brake is on"),
    RS_SIGNAL(RIGSIM_SIGNAL_COUPLING, "coupling", "", RS_WHOLE | RS_INDEXED,
              "of a differential: 0 split, 1 open, 2 viscous, 3 locked"),
    RS_SIGNAL(RIGSIM_SIGNAL_AXLE_COUPLING, "axle_coupling", "", RS_WHOLE, "the coupling of the first axle"),
    RS_SIGNAL(RIGSIM_SIGNAL_ALL_WHEELS_DRIVEN, "all_wheels_driven", "", RS_WHOLE,
              "whether all-wheel drive is engaged"),
    RS_SIGNAL(RIGSIM_SIGNAL_TRANSFER_RATIO, "transfer_ratio", "", 0, "the transfer case's ratio"),
    RS_SIGNAL(RIGSIM_SIGNAL_ANTI_LOCK_STATE, "anti_lock_state", "", RS_WHOLE,
              "0 hidden, 1 off, 2 on, 3 acting"),
    RS_SIGNAL(RIGSIM_SIGNAL_TRACTION_CONTROL_STATE, "traction_control_state", "", RS_WHOLE,
              "0 hidden, 1 off, 2 on, 3 acting"),
    RS_SIGNAL(RIGSIM_SIGNAL_TYRE_PRESSURE, "tyre_pressure", "", 0, "0 to 100"),
    RS_SIGNAL(RIGSIM_SIGNAL_STABILITY_CONTROL_STATE, "stability_control_state", "", RS_WHOLE,
              "0 hidden, 1 off, 2 on, 3 acting"),
    RS_SIGNAL(RIGSIM_SIGNAL_ENGINE_FAULT, "engine_fault", "", RS_WHOLE,
              "0 none, 1 leaking fuel, 2 out of fuel, 3 broken"),
};

_Static_assert(RS_COUNT_OF(rs_powertrain_keys) == RS_POWERTRAIN_KEY_COUNT, "the count is the table's");

uint32_t rs_powertrain_count_key(const rigsim_rig *rig, uint32_t key) {
    const rs_powertrain_model *model = rig->powertrain;
    if (!model)
        return 0;
    switch (key) {
    case RIGSIM_CONTROL_BRAKE_SCALE:
    case RIGSIM_SIGNAL_DRIVE_SPEED:
    case RIGSIM_SIGNAL_SPEEDOMETER:
    case RIGSIM_SIGNAL_ODOMETER:
    case RIGSIM_SIGNAL_APPLIED_BRAKE:
    case RIGSIM_SIGNAL_PARKING_BRAKE_ON:
        return 1;
    case RIGSIM_SIGNAL_COUPLING:
        return model->junction_count - model->shaft_count;
    case RIGSIM_CONTROL_MOTOR_THROTTLE:
        return model->motor_control_count;
    case RIGSIM_CONTROL_AXLE_MODE:
    case RIGSIM_SIGNAL_AXLE_COUPLING:
        return model->first_axle != RIGSIM_NONE;
    case RIGSIM_CONTROL_INTER_AXLE_MODE:
        return model->has_inter_axle;
    case RIGSIM_CONTROL_ALL_WHEEL_DRIVE:
        return model->transfer_case && model->transfer_case->wheels.count;
    case RIGSIM_CONTROL_TRANSFER_RANGE:
    case RIGSIM_SIGNAL_ALL_WHEELS_DRIVEN:
    case RIGSIM_SIGNAL_TRANSFER_RATIO:
        return model->transfer_case != NULL;
    case RIGSIM_CONTROL_ANTI_LOCK:
    case RIGSIM_SIGNAL_ANTI_LOCK_STATE:
    case RIGSIM_CONTROL_STABILITY_CONTROL:
    case RIGSIM_SIGNAL_STABILITY_CONTROL_STATE:
        return rig->wheel_count > 0;
    case RIGSIM_CONTROL_TRACTION_CONTROL:
    case RIGSIM_SIGNAL_TRACTION_CONTROL_STATE:
        return model->has_traction_control;
    case RIGSIM_CONTROL_TYRE_INFLATION:
    case RIGSIM_SIGNAL_TYRE_PRESSURE:
        return model->has_tyre_pressure;
    default:
        return model->has_engine;
    }
}

static double combustion_torque(const rs_actor *actor) {
    const rs_engine *engine = &actor->powertrain->engine;
    return rs_engine_is_lit(engine) ? rs_engine_full_torque(engine) * rs_engine_load(actor) : 0;
}

static double engine_signal(const rs_actor *actor, uint32_t key) {
    const rs_powertrain *state = actor->powertrain;
    const rs_engine *engine = &state->engine;
    switch (key) {
    case RIGSIM_SIGNAL_ENGINE_RPM:
        return engine->rpm;
    case RIGSIM_SIGNAL_GEAR:
        return state->gearbox.gear;
    case RIGSIM_SIGNAL_GEAR_COUNT:
        return state->model->engine.top_gear;
    case RIGSIM_SIGNAL_SHIFT_UP_RPM:
        return state->model->engine.shift_up_rpm;
    case RIGSIM_SIGNAL_ENGINE_RUNNING:
        return engine->running;
    case RIGSIM_SIGNAL_IGNITION_ON:
        return engine->ignition;
    case RIGSIM_SIGNAL_ENGINE_TORQUE:
        return combustion_torque(actor);
    case RIGSIM_SIGNAL_APPLIED_THROTTLE:
        return rs_applied_throttle(engine);
    case RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT:
        return state->clutch.engagement;
    case RIGSIM_SIGNAL_CLUTCH_TORQUE:
        return state->clutch.torque;
    case RIGSIM_SIGNAL_CLUTCH_WARNING:
        return rs_clutch_is_overloaded(state);
    case RIGSIM_SIGNAL_SELECTOR_POSITION:
        return state->gearbox.selector;
    case RIGSIM_SIGNAL_SHIFTING:
        return rs_is_shifting(&state->gearbox) || state->gearbox.blend_rate > 0 ||
               state->gearbox.ignition_cut;
    case RIGSIM_SIGNAL_CRANK_FACTOR:
        return actor->bus.crank_factor;
    case RIGSIM_SIGNAL_BOOST:
        return rs_boost_pressure(state);
    case RIGSIM_SIGNAL_EXHAUST_SMOKE:
        return engine->running ? rs_applied_throttle(engine) * rs_max(1 - state->turbos.speed[0], 0) : 0;
    case RIGSIM_SIGNAL_AIR_CHARGE:
        return engine->air / RS_FULL_AIR;
    case RIGSIM_SIGNAL_ENGINE_FAULT:
        return rs_engine_fault(actor);
    case RIGSIM_SIGNAL_CRUISE_ENGAGED:
        return state->cruise.engaged;
    default:
        return state->cruise.speed;
    }
}

// An aid that the rig does not describe has no lamp until it is turned on.
static double lamp(const rs_actor *actor, const rs_aid *control, uint32_t flags, uint32_t table) {
    if ((flags & RIGSIM_SLIP_CONTROL_HIDDEN) || (!control->on && !rs_only_row(actor->rig, table)))
        return RIGSIM_ASSIST_HIDDEN;
    if (!control->on)
        return RIGSIM_ASSIST_OFF;
    return control->acting ? RIGSIM_ASSIST_ACTING : RIGSIM_ASSIST_ON;
}

// One that is out of use passes nothing between its sides, as a split one does.
static double coupling(const rs_junction *junction) {
    return junction->is_cut ? RIGSIM_COUPLING_SPLIT : junction->coupling->kind;
}

double rs_powertrain_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rs_powertrain *state = actor->powertrain;
    switch (key) {
    case RIGSIM_SIGNAL_DRIVE_SPEED:
        return actor->bus.wheel_speed;
    case RIGSIM_SIGNAL_SPEEDOMETER:
        return state->speedometer;
    case RIGSIM_SIGNAL_ODOMETER:
        return state->odometer;
    case RIGSIM_SIGNAL_APPLIED_BRAKE:
        return actor->bus.brake;
    case RIGSIM_SIGNAL_PARKING_BRAKE_ON:
        return state->parking_brake;
    case RIGSIM_SIGNAL_COUPLING:
        return coupling(&state->driveline.junctions[state->model->shaft_count + index]);
    case RIGSIM_SIGNAL_AXLE_COUPLING:
        return coupling(&state->driveline.junctions[state->model->first_axle]);
    case RIGSIM_SIGNAL_ALL_WHEELS_DRIVEN:
        return state->driveline.all_wheel_drive;
    case RIGSIM_SIGNAL_TRANSFER_RATIO:
        return state->gearbox.transfer_ratio;
    case RIGSIM_SIGNAL_ANTI_LOCK_STATE:
        return lamp(actor, &state->aids.anti_lock, state->model->anti_lock.flags, RIGSIM_TABLE_ANTI_LOCK);
    case RIGSIM_SIGNAL_TRACTION_CONTROL_STATE:
        return lamp(actor, &state->aids.traction, state->model->traction.flags,
                    RIGSIM_TABLE_TRACTION_CONTROL);
    case RIGSIM_SIGNAL_STABILITY_CONTROL_STATE:
        return lamp(actor, &state->aids.stability, state->model->stability.flags,
                    RIGSIM_TABLE_STABILITY_CONTROL);
    case RIGSIM_SIGNAL_TYRE_PRESSURE:
        return state->tyre_pressure;
    default:
        return engine_signal(actor, key);
    }
}
