// The frame that three of an actor's nodes give, and the g-forces felt in it.
#include "actor/actor.h"

static const float STANDARD_GRAVITY = 9.80665f; // m/s^2: the unit of g-forces in a world without gravity
static const float LEAST_GRAVITY = 1e-3f;       // m/s^2

rs_frame rs_actor_frame(const rs_actor *actor) {
    const rs_axes *axes = &actor->rig->axes;
    return rs_frame_at(axes, rs_node_position(actor, axes->centre_node),
                       rs_node_position(actor, axes->back_node), rs_node_position(actor, axes->side_node));
}

rs_vec rs_actor_heading(const rs_actor *actor) {
    return rs_actor_frame(actor).forward;
}

rs_vec rs_actor_g_force(const rs_actor *actor) {
    rs_frame frame = rs_actor_frame(actor);
    float gravity = rs_length(actor->scene->gravity);
    rs_vec felt = rs_scale(actor->senses.smooth_acceleration,
                           1 / (gravity > LEAST_GRAVITY ? gravity : STANDARD_GRAVITY));
    return (rs_vec){-rs_dot(felt, frame.forward), 1 + rs_dot(felt, frame.up), -rs_dot(felt, frame.right)};
}
