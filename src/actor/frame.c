// The frame that three of an actor's nodes give, and the g-forces felt in it.
#include "actor/actor.h"

static const float STANDARD_GRAVITY = 9.80665f; // m/s^2: the unit of g-forces in a world without gravity
static const float LEAST_GRAVITY = 1e-3f;       // m/s^2

rs_frame rs_actor_frame(const rs_actor *actor) {
    const rigsim_vehicle *vehicle = actor->rig->vehicle;
    rs_vec centre = rs_node_position(actor, vehicle->centre_node);
    rs_vec forward = rs_unit(rs_sub(centre, rs_node_position(actor, vehicle->back_node)));
    rs_vec right = rs_unit(rs_sub(centre, rs_node_position(actor, vehicle->left_node)));
    return (rs_frame){forward, rs_unit(rs_cross(right, forward)), right};
}

rs_vec rs_actor_heading(const rs_actor *actor) {
    const rigsim_vehicle *vehicle = actor->rig->vehicle;
    rs_vec forward = rs_unit(rs_node_span(actor, vehicle->back_node, vehicle->centre_node));
    return vehicle->heading_offset == 0 ? forward
                                        : rs_turn(forward, (rs_vec){0, 1, 0}, vehicle->heading_offset);
}

rs_vec rs_actor_g_force(const rs_actor *actor) {
    rs_frame frame = rs_actor_frame(actor);
    float gravity = rs_length(actor->scene->gravity);
    rs_vec felt = rs_scale(actor->senses.smooth_acceleration,
                           1 / (gravity > LEAST_GRAVITY ? gravity : STANDARD_GRAVITY));
    return (rs_vec){-rs_dot(felt, frame.forward), 1 + rs_dot(felt, frame.up), -rs_dot(felt, frame.right)};
}
