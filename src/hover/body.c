// Between a cloud of nodes and the rigid body on which a cushion's law is stated.
#include "hover/model.h"

static const float LEAST_BULK = 1e-9f; // the determinant of a tensor whose trace is 1

// Adds the mass times the offset's outer product with itself.
static void add_moment(rs_basis *moments, rs_vec offset, float mass) {
    rs_vec weighted = rs_scale(offset, mass);
    moments->x = rs_add_scaled(moments->x, weighted, offset.x);
    moments->y = rs_add_scaled(moments->y, weighted, offset.y);
    moments->z = rs_add_scaled(moments->z, weighted, offset.z);
}

// Solves a symmetric tensor for `right`. False, and zero, if it is flat.
static bool solve(const rs_basis *tensor, rs_vec right, rs_vec *solution) {
    float scale = 1 / (tensor->x.x + tensor->y.y + tensor->z.z);
    rs_vec x = rs_scale(tensor->x, scale), y = rs_scale(tensor->y, scale), z = rs_scale(tensor->z, scale);
    rs_basis adjugate = {rs_cross(y, z), rs_cross(z, x), rs_cross(x, y)};
    float determinant = rs_dot(x, adjugate.x);
    bool solid = determinant > LEAST_BULK;
    *solution = solid ? rs_scale(rs_unrotate(&adjugate, right), scale / determinant) : (rs_vec){0, 0, 0};
    return solid;
}

bool rs_weigh_axes(const rigsim_rig *rig, rs_axis_weights *weights) {
    const rigsim_node *nodes = rig->nodes;
    const rs_frame frame = rs_described_frame(rig);
    float mass = 0;
    for (uint32_t i = 0; i < rig->node_count; i++)
        mass += nodes[i].mass;
    rs_vec centre = {0, 0, 0};
    for (uint32_t i = 0; i < rig->node_count; i++)
        centre = rs_add_scaled(centre, rs_described_position(rig, i), nodes[i].mass / mass);
    rs_basis moments = {0};
    for (uint32_t i = 0; i < rig->node_count; i++)
        add_moment(&moments, rs_sub(rs_described_position(rig, i), centre), nodes[i].mass);
    for (uint32_t i = 0; i < rig->node_count; i++) {
        rs_vec weight;
        if (!solve(&moments, rs_scale(rs_sub(rs_described_position(rig, i), centre), nodes[i].mass), &weight))
            return false;
        weights[i] = (rs_axis_weights){rs_dot(weight, frame.forward), rs_dot(weight, frame.up)};
    }
    return true;
}

rs_hover_body rs_measure_hover_body(const rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    rs_hover_body body = {0};
    for (uint32_t node = 0; node < rig->node_count; node++) {
        float mass = rs_node_mass(actor, node);
        body.mass += mass;
        body.centre = rs_add_scaled(body.centre, rs_node_position(actor, node), mass);
        body.velocity = rs_add_scaled(body.velocity, rs_node_velocity(actor, node), mass);
    }
    float share = body.mass > 0 ? 1 / body.mass : 0;
    body.centre = rs_scale(body.centre, share);
    body.velocity = rs_scale(body.velocity, share);

    rs_basis moments = {0};
    rs_vec forward = {0, 0, 0}, up = {0, 0, 0};
    for (uint32_t node = 0; node < rig->node_count; node++) {
        float mass = rs_node_mass(actor, node);
        rs_vec offset = rs_sub(rs_node_position(actor, node), body.centre);
        rs_vec velocity = rs_sub(rs_node_velocity(actor, node), body.velocity);
        add_moment(&moments, offset, mass);
        body.momentum = rs_add_scaled(body.momentum, rs_cross(offset, velocity), mass);
        forward = rs_add_scaled(forward, offset, rig->hover->weights[node].forward);
        up = rs_add_scaled(up, offset, rig->hover->weights[node].up);
    }
    float trace = moments.x.x + moments.y.y + moments.z.z;
    body.inertia =
        (rs_basis){rs_sub((rs_vec){trace, 0, 0}, moments.x), rs_sub((rs_vec){0, trace, 0}, moments.y),
                   rs_sub((rs_vec){0, 0, trace}, moments.z)};
    body.frame.forward = rs_unit(forward);
    body.frame.up = rs_unit(rs_across(up, body.frame.forward));
    body.frame.right = rs_cross(body.frame.forward, body.frame.up);
    return body;
}

void rs_push_hover_body(rs_actor *actor, const rs_hover_body *body, rs_vec force, rs_vec torque) {
    rs_vec linear = rs_scale(force, 1 / body->mass), angular;
    solve(&body->inertia, torque, &angular);
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_vec offset = rs_sub(rs_node_position(actor, node), body->centre);
        rs_node_push(actor, node,
                     rs_scale(rs_add(linear, rs_cross(angular, offset)), rs_node_mass(actor, node)));
    }
}
