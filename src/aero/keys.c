// The controls and signals of rigsim/aero.h.
#include "aero/model.h"

#define GOVERNED_PERCENT 101.0f // a propeller's gauge reads this at its governed speed

const rigsim_key_info rs_aero_keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_FLAPS, "flaps", "", RS_WHOLE, 0, RS_LAST_NOTCH, 0, "the flap lever's notch"),
    RS_CONTROL(RIGSIM_CONTROL_AIRBRAKE, "airbrake", "", RS_WHOLE, 0, RS_LAST_NOTCH, 0,
               "the airbrake lever's notch"),
    RS_CONTROL(RIGSIM_CONTROL_AIR_IGNITION, "air_ignition", "", RS_WHOLE | RS_INDEXED, 0, 1, 0,
               "starts or stops one air engine"),
    RS_CONTROL(RIGSIM_CONTROL_AIR_THROTTLE, "air_throttle", "", RS_INDEXED, 0, 1, 0,
               "one air engine's own throttle"),
    RS_CONTROL(RIGSIM_CONTROL_AIR_REVERSE, "air_reverse", "", RS_WHOLE | RS_INDEXED, 0, 1, 0,
               "reverses one air engine"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIRSPEED, "airspeed", "m/s", 0, "speed through the air"),
    RS_SIGNAL(RIGSIM_SIGNAL_INDICATED_AIRSPEED, "indicated_airspeed", "m/s", 0,
              "airspeed as a pressure gauge reads it"),
    RS_SIGNAL(RIGSIM_SIGNAL_ALTITUDE, "altitude", "m", 0, "world y of node 0"),
    RS_SIGNAL(RIGSIM_SIGNAL_VERTICAL_SPEED, "vertical_speed", "m/s", 0, "rate of climb"),
    RS_SIGNAL(RIGSIM_SIGNAL_STALL, "stall", "", 0, "the share of the wings' area that is stalled"),
    RS_SIGNAL(RIGSIM_SIGNAL_FLAP_COMMAND, "flap_command", "", 0, "0 with the flaps up, -1 fully down"),
    RS_SIGNAL(RIGSIM_SIGNAL_ANGLE_OF_ATTACK, "angle_of_attack", "rad", RS_INDEXED,
              "at which the air meets a wing segment"),
    RS_SIGNAL(RIGSIM_SIGNAL_WING_STALLED, "wing_stalled", "", RS_WHOLE | RS_INDEXED,
              "a wing segment is stalled"),
    RS_SIGNAL(RIGSIM_SIGNAL_WING_DEFLECTION, "wing_deflection", "rad", RS_INDEXED,
              "of a segment's control surface"),
    RS_SIGNAL(RIGSIM_SIGNAL_WING_BROKEN, "wing_broken", "", RS_WHOLE | RS_INDEXED, "a wing segment is torn"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIRBRAKE_ANGLE, "airbrake_angle", "rad", RS_INDEXED,
              "how far an airbrake is open"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIR_ENGINE_STATE, "air_engine_state", "", RS_WHOLE | RS_INDEXED,
              "0 off, 1 running, 2 failed"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, "air_engine_percent", "%", RS_INDEXED,
              "an air engine's speed"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE, "air_engine_throttle", "", RS_INDEXED,
              "an air engine's throttle, as applied"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIR_ENGINE_THRUST, "air_engine_thrust", "N", RS_INDEXED,
              "an air engine's thrust"),
    RS_SIGNAL(RIGSIM_SIGNAL_AFTERBURNER, "afterburner", "", RS_WHOLE | RS_INDEXED,
              "a jet's afterburner is lit"),
    RS_SIGNAL(RIGSIM_SIGNAL_PROPELLER_RPM, "propeller_rpm", "rpm", RS_INDEXED, "a propeller's speed"),
    RS_SIGNAL(RIGSIM_SIGNAL_PROPELLER_PITCH, "propeller_pitch", "rad", RS_INDEXED,
              "a propeller's blade pitch"),
    RS_SIGNAL(RIGSIM_SIGNAL_PROPELLER_TORQUE, "propeller_torque", "%", RS_INDEXED, "a propeller's torque"),
};

uint32_t rs_aero_count_key(const rigsim_rig *rig, uint32_t key) {
    const rs_aero_model *model = rig->aero;
    if (key >= RIGSIM_SIGNAL_AIRSPEED && key <= RIGSIM_SIGNAL_VERTICAL_SPEED)
        return rig->node_count > 0;
    if (!model)
        return 0;
    switch (key) {
    case RIGSIM_CONTROL_FLAPS:
    case RIGSIM_SIGNAL_STALL:
    case RIGSIM_SIGNAL_FLAP_COMMAND:
        return model->wing_count > 0;
    case RIGSIM_CONTROL_AIRBRAKE:
        return model->airbrake_count > 0;
    case RIGSIM_SIGNAL_ANGLE_OF_ATTACK:
    case RIGSIM_SIGNAL_WING_STALLED:
    case RIGSIM_SIGNAL_WING_DEFLECTION:
    case RIGSIM_SIGNAL_WING_BROKEN:
        return model->wing_count;
    case RIGSIM_SIGNAL_AIRBRAKE_ANGLE:
        return model->airbrake_count;
    default:
        return model->jet_count + model->propeller_count;
    }
}

static bool is_blade_tip(const rigsim_rig *rig, uint32_t node) {
    for (uint32_t i = 0; rig->aero && i < rig->aero->propeller_count * RS_MAX_BLADES; i++)
        if (rig->aero->propellers[i / RS_MAX_BLADES].tips[i % RS_MAX_BLADES] == node)
            return true;
    return false;
}

// Node 0, unless that says nothing of the vehicle.
static uint32_t instrument_node(const rs_actor *actor) {
    bool spins =
        actor->rig->nodes[0].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM) || is_blade_tip(actor->rig, 0);
    return spins || rs_node_has_come_off(actor, 0) ? rs_anchor_node(actor) : 0;
}

static float airspeed(const rs_actor *actor) {
    uint32_t node = instrument_node(actor);
    return rs_distance(rs_node_velocity(actor, node), rs_wind_at(actor->scene, rs_node_place(actor, node)));
}

static float propeller_signal(const rigsim_propeller *propeller, const rs_air_engine *engine, uint32_t key) {
    float rpm = engine->spin * RIGSIM_RPM_PER_RADIAN;
    float rpm_per_percent = propeller->governed_rpm / GOVERNED_PERCENT;
    switch (key) {
    case RIGSIM_SIGNAL_AIR_ENGINE_PERCENT:
        return rpm / rpm_per_percent;
    case RIGSIM_SIGNAL_PROPELLER_RPM:
        return rpm;
    case RIGSIM_SIGNAL_PROPELLER_PITCH:
        return engine->pitch;
    case RIGSIM_SIGNAL_PROPELLER_TORQUE: {
        float rated_spin = 100 * rpm_per_percent / RIGSIM_RPM_PER_RADIAN;
        return engine->power != 0 ? 100 * rs_propeller_torque(engine) * rated_spin / propeller->power : 0;
    }
    default:
        return 0;
    }
}

static float engine_state(const rs_air_engine *engine) {
    if (engine->failed)
        return RIGSIM_AIR_ENGINE_FAILED;
    return engine->running ? RIGSIM_AIR_ENGINE_RUNNING : RIGSIM_AIR_ENGINE_OFF;
}

static float engine_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rs_aero_model *model = actor->rig->aero;
    const rs_air_engine *engine = &actor->aero->engines[index];
    if (key == RIGSIM_SIGNAL_AIR_ENGINE_STATE)
        return engine_state(engine);
    if (key == RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE)
        return engine->throttle;
    if (key == RIGSIM_SIGNAL_AIR_ENGINE_THRUST)
        return engine->thrust;
    if (index >= model->jet_count)
        return propeller_signal(&model->propellers[index - model->jet_count], engine, key);
    if (key == RIGSIM_SIGNAL_AFTERBURNER)
        return rs_jet_is_afterburning(&model->jets[index], engine);
    return key == RIGSIM_SIGNAL_AIR_ENGINE_PERCENT ? 100 * engine->spool : 0;
}

static double measure(const rs_actor *actor, uint32_t key, uint32_t index) {
    switch (key) {
    case RIGSIM_SIGNAL_AIRSPEED:
        return airspeed(actor);
    case RIGSIM_SIGNAL_INDICATED_AIRSPEED:
        return airspeed(actor) *
               sqrtf(rs_air_density(rs_node_place(actor, instrument_node(actor)).y) / RS_SEA_LEVEL_DENSITY);
    case RIGSIM_SIGNAL_ALTITUDE:
        return rs_node_place(actor, instrument_node(actor)).y;
    case RIGSIM_SIGNAL_VERTICAL_SPEED:
        return rs_node_velocity(actor, instrument_node(actor)).y;
    case RIGSIM_SIGNAL_STALL:
        return rs_stalled_share(actor);
    case RIGSIM_SIGNAL_FLAP_COMMAND:
        return rs_flap_command(actor->aero);
    case RIGSIM_SIGNAL_ANGLE_OF_ATTACK:
        return rs_wing_angle_of_attack(actor, index);
    case RIGSIM_SIGNAL_WING_STALLED:
        return rs_wing_is_stalled(actor, index);
    case RIGSIM_SIGNAL_WING_DEFLECTION:
        return actor->aero->wings[index].deflection;
    case RIGSIM_SIGNAL_WING_BROKEN:
        return actor->aero->wings[index].broken;
    case RIGSIM_SIGNAL_AIRBRAKE_ANGLE:
        return rs_airbrake_angle(actor, index);
    default:
        return engine_signal(actor, key, index);
    }
}

double rs_aero_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    double value = measure(actor, key, index);
    return rs_is_finite(value) ? value : 0;
}
