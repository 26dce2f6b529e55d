// The tick: the driver's controls reach the powertrain, and then the slow parts take their turn.
#include "powertrain/parts.h"
#include "powertrain/powertrain.h"

static const float ARCADE_SPEED = 1; // m/s, within which a pedal changes direction
static const float ARCADE_PEDAL = 0.5f;
static const float SPEEDOMETER_RATE = 0.3f;               // of the way, in a tick
static const float INFLATION_RATE = 0.347f;               // of the pressure, in a second
static const float MIN_INFLATION = 1, MAX_INFLATION = 10; // a second
static const float MAX_TYRE_PRESSURE = 100;
static const float TYRE_SPRING = 1e4f; // N/m per unit of pressure

static uint32_t choice(const rs_actor *actor, uint32_t key) {
    return rs_powertrain_count_key(actor->rig, key) ? (uint32_t)rs_control(actor, key, 0) : 0;
}

static void take_driveline_controls(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_powertrain_model *model = state->model;
    const rigsim_transfer_case *row = model->transfer_case;
    rs_driveline *driveline = &state->driveline;
    if (row) {
        driveline->all_wheel_drive =
            rs_starts_in_all_wheel_drive(model) || choice(actor, RIGSIM_CONTROL_ALL_WHEEL_DRIVE);
        uint32_t range = choice(actor, RIGSIM_CONTROL_TRANSFER_RANGE) % (row->ratios.count + 1);
        bool low = range && (driveline->all_wheel_drive || (row->flags & RIGSIM_TRANSFER_TWO_WHEEL_LOW));
        state->gearbox.transfer_ratio =
            low ? rs_usable_ratio(rs_desc_numbers(actor->rig->desc, row->ratios)[range - 1]) : 1;
        rs_gearbox_refresh(state);
    }
    driveline->axle_mode = choice(actor, RIGSIM_CONTROL_AXLE_MODE);
    driveline->inter_axle_mode = choice(actor, RIGSIM_CONTROL_INTER_AXLE_MODE);
    if (row || model->first_axle != RIGSIM_NONE || model->has_inter_axle)
        rs_driveline_connect(actor);
}

static void take_brake_controls(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_bus *bus = &actor->bus;
    state->brake = bus->towed_brake.active ? rs_clamp(bus->towed_brake.value, 0, 1)
                                           : rs_control(actor, RIGSIM_CONTROL_BRAKE, 0);
    state->parking_brake = bus->towed_parking_brake.active
                               ? bus->towed_parking_brake.value != 0
                               : rs_control_on(actor, RIGSIM_CONTROL_PARKING_BRAKE);
    state->brake_scale = rs_control(actor, RIGSIM_CONTROL_BRAKE_SCALE, 0);
}

static void take_switches(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    if (rs_control_changed(actor, RIGSIM_CONTROL_GEARBOX_MODE, 0))
        rs_gearbox_set_mode(actor, (uint32_t)rs_control(actor, RIGSIM_CONTROL_GEARBOX_MODE, 0));
    if (rs_control_changed(actor, RIGSIM_CONTROL_IGNITION, 0))
        state->engine.ignition = rs_control_on(actor, RIGSIM_CONTROL_IGNITION);
    if (rs_control_changed(actor, RIGSIM_CONTROL_ENGINE, 0)) {
        if (rs_control_on(actor, RIGSIM_CONTROL_ENGINE))
            rs_engine_light(actor);
        else
            rs_engine_stop(actor);
    }
    state->engine.starter = rs_control_on(actor, RIGSIM_CONTROL_STARTER);
    state->engine.scale = rs_control(actor, RIGSIM_CONTROL_TORQUE_SCALE, 0);
}

static void change_direction(rs_actor *actor, bool forwards) {
    if (actor->powertrain->gearbox.mode == RIGSIM_GEARBOX_AUTOMATIC)
        rs_gearbox_select(actor, forwards ? RIGSIM_SELECTOR_DRIVE : RIGSIM_SELECTOR_REVERSE);
    else
        rs_gearbox_engage(actor, forwards ? 1 : -1);
}

// One pedal means forwards and the other backwards, and the gearbox and starter see to the rest.
static void take_arcade_pedals(rs_actor *actor, float forwards, float backwards) {
    rs_powertrain *state = actor->powertrain;
    if (state->engine.ignition && !state->engine.running && !actor->bus.drowned &&
        (forwards > 0 || backwards > 0))
        rs_engine_light(actor);
    if (fabsf(state->smooth_speed) <= ARCADE_SPEED) {
        float speed = rs_ground_speed(actor, rs_actor_heading(actor));
        if (state->gearbox.gear > 0 && backwards > ARCADE_PEDAL && forwards < ARCADE_PEDAL &&
            speed < ARCADE_SPEED)
            change_direction(actor, false);
        else if (state->gearbox.gear < 0 && forwards > ARCADE_PEDAL && backwards < ARCADE_PEDAL &&
                 speed > -ARCADE_SPEED)
            change_direction(actor, true);
    }
    bool reversing = state->gearbox.gear < 0;
    rs_engine_demand(state, reversing ? backwards : forwards);
    state->brake = reversing ? forwards : backwards;
}

static void take_pedals(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    float throttle = rs_max(rs_control(actor, RIGSIM_CONTROL_THROTTLE, 0), 0);
    bool automatic_clutch = rs_clutch_is_automatic(&state->gearbox);
    if (automatic_clutch && rs_control_on(actor, RIGSIM_CONTROL_ARCADE) && !actor->bus.towed_brake.active)
        take_arcade_pedals(actor, throttle, state->brake);
    else
        rs_engine_demand(state, throttle);
    if (!automatic_clutch && !actor->bus.clutch.active)
        state->clutch.engagement = 1 - rs_control(actor, RIGSIM_CONTROL_CLUTCH, 0);
}

// Until the pressure first changes, the tyres keep the springs that they were described with.
static void inflate_tyres(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    float *pressure = &actor->powertrain->tyre_pressure, before = *pressure;
    float rate = rs_clamp(INFLATION_RATE * before, MIN_INFLATION, MAX_INFLATION);
    *pressure =
        rs_clamp(before + rs_control(actor, RIGSIM_CONTROL_TYRE_INFLATION, 0) * rate * RS_TICK_SECONDS, 0,
                 MAX_TYRE_PRESSURE);
    if (*pressure == before)
        return;
    rs_actor_keep_awake(actor);
    for (uint32_t wheel = 0; wheel < rig->wheel_count; wheel++) {
        rigsim_list list = rig->wheels[wheel].pressure_beams;
        const uint32_t *beams = rs_desc_indices(rig->desc, list);
        for (uint32_t i = 0; i < list.count; i++)
            rs_beam_set_rates(actor, beams[i], TYRE_SPRING * (1 + *pressure), rig->beams[beams[i]].damping);
    }
}

static void move_gauges(rs_powertrain *state, float speed) {
    state->smooth_speed = rs_snap(state->smooth_speed);
    state->speedometer = rs_snap(rs_mix(state->speedometer, speed, SPEEDOMETER_RATE));
    state->odometer += (double)(fabsf(speed) * RS_TICK_SECONDS);
}

void rs_powertrain_tick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    take_brake_controls(actor);
    // Controls seldom change, and these two read most of them.
    if (actor->controls.unsettled)
        take_driveline_controls(actor);
    state->engine.withheld = actor->rig->wheel_count ? rs_aids_tick(actor) : 0;
    if (state->model->has_engine) {
        if (actor->controls.unsettled)
            take_switches(actor);
        take_pedals(actor);
        rs_gearbox_follow_levers(actor);
        rs_assists_tick(actor);
        rs_automatic_decide(actor);
        rs_engine_tick(actor);
        rs_turbos_tick(actor);
        rs_boost_tick(actor);
    }
    if (state->model->has_tyre_pressure)
        inflate_tyres(actor);
    move_gauges(state, actor->bus.wheel_speed);
}
