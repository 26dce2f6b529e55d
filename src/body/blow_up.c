// What happens when the integration runs away.
#include "body/body.h"

static const float FARTHEST_SOUND_NODE = 1e7f; // m from the actor's origin

// Not a number counts as the largest of all.
static float magnitude(float value) {
    return rs_is_finite(value) ? fabsf(value) : FLT_MAX;
}

static uint32_t fastest_node(const rs_actor *actor) {
    uint32_t fastest = 0;
    float top = 0;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        float speed = magnitude(rs_length(rs_node_velocity(actor, node)));
        if (speed > top) {
            fastest = node;
            top = speed;
        }
    }
    return fastest;
}

// A beam that has just broken under the strain has no stress left, so ties go to the stiffest.
static uint32_t most_loaded_beam(const rs_actor *actor, uint32_t node) {
    const rigsim_rig *rig = actor->rig;
    uint32_t worst = RIGSIM_NONE;
    float top = -1;
    for (uint32_t i = rig->beams_of_node.first[node]; i < rig->beams_of_node.first[node + 1]; i++) {
        uint32_t beam = rig->beams_of_node.items[i];
        float load = magnitude(RS_BEAM_VALUE(actor, beam, stress));
        if (load > top || (load == top && rig->beams[beam].spring > rig->beams[worst].spring)) {
            worst = beam;
            top = load;
        }
    }
    return worst;
}

void rs_blow_up(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rs_vec zero = {0, 0, 0};
    uint32_t culprit = fastest_node(actor), beam = most_loaded_beam(actor, culprit);
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_vec position = rs_node_position(actor, node);
        rs_node_set_motion(actor, node,
                           rs_length(position) < FARTHEST_SOUND_NODE ? position : actor->senses.last_centre,
                           zero);
        rs_node_set_force(actor, node, zero);
    }
    for (uint32_t i = 0; i < rig->beam_count; i++)
        RS_BEAM_VALUE(actor, i, stress) = 0;
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        actor->wheels.speed[i] = actor->wheels.torque[i] = 0;
    actor->blown_up = true;
    RS_DISPATCH(actor->width, rs_measure_nodes)(actor);

    rigsim_event *event =
        rs_actor_event(actor, RIGSIM_EVENT_BLOW_UP, culprit, rs_node_position(actor, culprit));
    if (event)
        event->other_index = beam;
}
