// The structure's controls and signals.
#include "structure/model.h"

const rigsim_key_info rs_structure_keys[RS_STRUCTURE_KEY_COUNT] = {
    RS_CONTROL(RIGSIM_CONTROL_CUSTOM_INPUT, "custom_input", "", RS_INDEXED, -1, 1, 0,
               "an input of the vehicle's own"),
    RS_CONTROL(RIGSIM_CONTROL_PUNCTURE, "puncture", "", RS_WHOLE | RS_INDEXED, 0, 1, 0,
               "punctures a tyre or other pressure group"),
    RS_CONTROL(RIGSIM_CONTROL_UNLATCH, "unlatch", "", RS_WHOLE | RS_INDEXED, 0, 1, 0, "holds a latch open"),
    RS_SIGNAL(RIGSIM_SIGNAL_GAS_PRESSURE, "gas_pressure", "Pa", RS_INDEXED,
              "in a tyre or other pressure group, above the atmosphere"),
    RS_SIGNAL(RIGSIM_SIGNAL_GAS_VOLUME, "gas_volume", "m^3", RS_INDEXED, "of a pressure group"),
    RS_SIGNAL(RIGSIM_SIGNAL_SERVO_OUTPUT, "servo_output", "", RS_INDEXED, "how far a servo has moved"),
    RS_SIGNAL(RIGSIM_SIGNAL_BAR_TORQUE, "bar_torque", "N m", RS_INDEXED, "in a torsion bar"),
    RS_SIGNAL(RIGSIM_SIGNAL_LATCH_STATE, "latch_state", "", RS_WHOLE | RS_INDEXED,
              "0 open, 1 shut, 2 broken"),
    RS_SIGNAL(RIGSIM_SIGNAL_FACE_TORN, "face_torn", "", RS_WHOLE | RS_INDEXED, "1 once a face has gone"),
};

uint32_t rs_structure_count_key(const rigsim_rig *rig, uint32_t key) {
    switch (key) {
    case RIGSIM_CONTROL_CUSTOM_INPUT:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_CUSTOM_INPUTS);
    case RIGSIM_CONTROL_UNLATCH:
    case RIGSIM_SIGNAL_LATCH_STATE:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_LATCHES);
    case RIGSIM_SIGNAL_SERVO_OUTPUT:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_SERVOS);
    case RIGSIM_SIGNAL_BAR_TORQUE:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    case RIGSIM_SIGNAL_FACE_TORN:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_FACES);
    default:
        return rs_desc_count(rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    }
}

double rs_structure_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rs_structure *state = actor->structure;
    switch (key) {
    case RIGSIM_SIGNAL_GAS_PRESSURE:
        return state->chambers[index].pressure;
    case RIGSIM_SIGNAL_GAS_VOLUME:
        return state->chambers[index].volume;
    case RIGSIM_SIGNAL_SERVO_OUTPUT:
        return state->servos[index].output;
    case RIGSIM_SIGNAL_BAR_TORQUE: {
        float torque = RS_FIELD_LANE(state->bars, torque, index);
        return rs_is_finite(torque) ? torque : 0;
    }
    case RIGSIM_SIGNAL_LATCH_STATE:
        return state->latches[index];
    default:
        return state->torn_faces[index];
    }
}
