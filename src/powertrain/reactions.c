// What drive and brakes push against. The wheel stage reacts each wheel's whole torque on its arm.
#include "powertrain/parts.h"

static const float SHORTEST_ARM = 0.01f; // m: a shorter one would need huge forces, and takes no reaction

rs_vec rs_arm_lever(const rigsim_wheel *wheel, rs_vec axis, rs_vec arm) {
    rs_vec sweep = rs_cross(axis, arm);
    float reach = rs_length(sweep),
          lean = wheel->flags & RIGSIM_WHEEL_RIM_DRIVEN ? 0 : fabsf(rs_dot(axis, arm));
    if (!(reach > SHORTEST_ARM))
        return (rs_vec){0, 0, 0};
    return rs_scale(sweep, -wheel->reaction * rs_max(reach - 2 * lean, 0) / (reach * reach * reach));
}

static rs_vec turning_axis(const rs_actor *actor, const rigsim_wheel *wheel) {
    rs_vec axis = rs_unit(rs_node_span(actor, wheel->axle_a, wheel->axle_b));
    return wheel->flags & RIGSIM_WHEEL_REVERSED ? rs_negate(axis) : axis;
}

static rs_vec present_lever(const rs_actor *actor, const rigsim_wheel *wheel, rs_vec axis) {
    return rs_arm_lever(wheel, axis, rs_node_span(actor, rs_near_node(wheel), wheel->arm_node));
}

// The speed is the one that the reaction does work against, so a brake that opposes it takes energy out.
void rs_arms_sense(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &actor->rig->wheels[i];
        if (wheel->arm_node == RIGSIM_NONE || RS_FIELD_LANE(state->model->brakes, holds, i) == 0)
            continue;
        rs_vec motion =
            rs_sub(rs_node_velocity(actor, rs_near_node(wheel)), rs_node_velocity(actor, wheel->arm_node));
        float spin = rs_dot(present_lever(actor, wheel, turning_axis(actor, wheel)), motion);
        RS_FIELD_LANE(state->wheels, arm_speed, i) = rs_limit(spin * rs_usable_radius(wheel), RS_MAX_SPEED);
    }
}

// Forces on three nodes whose sum is zero, and whose moment is exactly `torque`. False, and none, if the
// nodes are in line.
static bool twist(rs_actor *actor, const uint32_t nodes[3], rs_vec torque) {
    rs_vec a = rs_node_span(actor, nodes[0], nodes[1]), b = rs_node_span(actor, nodes[0], nodes[2]);
    rs_vec normal = rs_cross(a, b);
    float area = rs_dot(normal, normal), edges = rs_dot(a, a) + rs_dot(b, b);
    if (!(area > SHORTEST_ARM * SHORTEST_ARM * edges))
        return false;
    torque = rs_scale(torque, 1 / area);
    rs_vec spin = rs_scale(normal, rs_dot(torque, normal) / edges);
    rs_vec on_a = rs_add_scaled(rs_cross(spin, a), normal, -rs_dot(b, torque));
    rs_vec on_b = rs_add_scaled(rs_cross(spin, b), normal, rs_dot(a, torque));
    rs_node_push(actor, nodes[0], rs_negate(rs_add(on_a, on_b)));
    rs_node_push(actor, nodes[1], on_a);
    rs_node_push(actor, nodes[2], on_b);
    return true;
}

void rs_mounts_react(rs_actor *actor) {
    const rs_powertrain_model *model = actor->powertrain->model;
    for (const rs_mount *mount = model->mounts; mount < model->mounts + model->mount_count; mount++) {
        const rigsim_wheel *wheel = &actor->rig->wheels[mount->wheel];
        float torque = actor->wheels.torque[mount->wheel];
        if (torque == 0 || actor->wheels.detached[mount->wheel])
            continue;
        rs_vec axis = turning_axis(actor, wheel);
        if (!twist(actor, mount->nodes, rs_scale(axis, -torque)) || wheel->arm_node == RIGSIM_NONE)
            continue;
        rs_vec force = rs_scale(present_lever(actor, wheel, axis), torque);
        rs_node_push(actor, wheel->arm_node, rs_negate(force));
        rs_node_push(actor, rs_near_node(wheel), force);
    }
}
