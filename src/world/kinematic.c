#include "world/kinematic.h"

#include "world/net/puppet.h"

void rs_turn_kinematic(rs_actor *actor) {
    float rate = rs_length(actor->spin);
    if (!(rate > 0))
        return;
    uint32_t steps = RIGSIM_STEPS_PER_TICK - (uint32_t)(actor->step % RIGSIM_STEPS_PER_TICK);
    double seconds = (double)steps / RIGSIM_STEPS_PER_SECOND, angle = (double)rate * seconds;
    // The chord is worked out by itself: a difference of two places would round the shape away.
    float along = (float)(rs_sin(angle) / seconds), inwards = (float)((1 - rs_cos(angle)) / seconds);
    rs_vec axis = rs_unit(actor->spin), centre, velocity;
    rs_centre_of_mass(actor, &centre, &velocity);
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_vec position = rs_node_position(actor, node), tangent = rs_cross(axis, rs_sub(position, centre));
        rs_vec chord = rs_add_scaled(rs_scale(tangent, along), rs_cross(axis, tangent), inwards);
        if (!rs_node_is_retired(actor, node))
            rs_node_set_motion(actor, node, position, rs_add(velocity, chord));
    }
}

void rs_kinematic_tick(rs_actor *actor) {
    if (actor->puppet)
        rs_puppet_tick(actor);
    else
        rs_turn_kinematic(actor);
}

void rs_step_kinematic(rs_actor *actor, uint32_t steps) {
    if (actor->puppet)
        rs_puppet_step(actor, steps);
    else
        RS_DISPATCH(actor->width, rs_glide_nodes)(actor, steps);
}
