// Torque into rings of nodes, and speed out of them.
#include "base/simd/wide.h"
#include "body/body.h"

static const float SHORTEST_ARM = 0.01f; // m: a shorter one would need huge forces, and takes no reaction
static const float LEAST_SPOKE_SQUARE = 1e-12f; // m^2: a node at its hub has no tangent

// Pushes each ring node along its tangent, and returns each lane's part of its wheel's speed.
RS_INLINE wide turn_rings(const rs_actor *actor, const rs_wheel_bank *bank, wide3 axis, wide torque) {
    rs_node_row *rows = actor->nodes.rows;
    const rs_ring_row *ring = actor->rig->layout.ring_rows + bank->first_ring_row;
    wide speed = w_all(0);
    bool driven = w_bits(w_at_most(w_abs(torque), w_all(0))) != RS_ALL_LANES;
    for (uint32_t i = 0, count = bank->ring_row_count; i < count; i++) {
        rs_node_row *row = &rows[ring[i].row];
        const rs_node_row *hub = &rows[bank->hub_rows[i % 2]];
        wide3 spoke = w3_sub(w3_load(&row->position), w3_load(&hub->position));
        wide square = w_max(w3_dot(spoke, spoke), w_all(LEAST_SPOKE_SQUARE));
        wide share = w_div(w_load(&ring[i].weight), square);
        wide3 tangent = w3_cross(axis, spoke);
        wide3 motion = w3_sub(w3_load(&row->velocity), w3_load(&hub->velocity));
        speed = w_add_product(speed, w_mul(w3_dot(motion, tangent), share), w_sqrt(square));
        if (driven)
            w3_store(&row->force, w3_add_scaled(w3_load(&row->force), tangent, w_mul(share, torque)));
    }
    return speed;
}

// The same for a bank with driven rims. Their radii are measured square to the axle, and their hubs take the
// opposite force, so that the torque is exact however the nodes lie.
RS_INLINE wide turn_rims(const rs_actor *actor, const rs_wheel_bank *bank, wide3 axis, wide torque) {
    rs_node_row *rows = actor->nodes.rows;
    const rs_ring_row *ring = actor->rig->layout.ring_rows + bank->first_ring_row;
    wide speed = w_all(0), rolling_radius = w_load(&bank->rim_driven_radius);
    wide_mask is_rim = w_greater(rolling_radius, w_all(0));
    for (uint32_t i = 0, count = bank->ring_row_count; i < count; i++) {
        rs_node_row *row = &rows[ring[i].row], *hub = &rows[bank->hub_rows[i % 2]];
        wide3 spoke = w3_sub(w3_load(&row->position), w3_load(&hub->position));
        wide3 tangent = w3_cross(axis, spoke);
        wide square = w_max(w_select(is_rim, w3_dot(tangent, tangent), w3_dot(spoke, spoke)),
                            w_all(SHORTEST_ARM * SHORTEST_ARM));
        wide share = w_div(w_load(&ring[i].weight), square);
        wide3 motion = w3_sub(w3_load(&row->velocity), w3_load(&hub->velocity));
        speed = w_add_product(speed, w_mul(w3_dot(motion, tangent), share),
                              w_select(is_rim, rolling_radius, w_sqrt(square)));
        wide push = w_mul(share, torque);
        w3_store(&row->force, w3_add_scaled(w3_load(&row->force), tangent, push));
        w3_store(&hub->force, w3_sub(w3_load(&hub->force), w3_scale(tangent, w_keep(is_rim, push))));
    }
    return speed;
}

// A couple on the arm. For a wheel driven at its tread, it fades as the arm leans along the axle.
RS_INLINE void react(const rs_actor *actor, const rs_wheel_bank *bank, wide3 axis, wide torque) {
    wide reaction = w_mul(torque, w_load(&bank->reaction));
    if (!w_bits(w_greater(w_abs(reaction), w_all(0))))
        return;
    wide3 arm =
        w3_sub(w3_fetch(actor->nodes.position, &bank->arm), w3_fetch(actor->nodes.position, &bank->near));
    wide3 sweep = w3_cross(axis, arm);
    wide reach = w3_length(sweep);
    wide lean = w_keep(w_at_most(w_load(&bank->rim_driven_radius), w_all(0)), w_abs(w3_dot(axis, arm)));
    wide left = w_max(w_sub(reach, w_add(lean, lean)), w_all(0));
    wide_mask holds = w_greater(reach, w_all(SHORTEST_ARM));
    wide size = w_keep(holds, w_div(w_mul(reaction, left), w_mul(reach, w_mul(reach, reach))));
    wide3 force = w3_scale(sweep, size);
    w3_add_at(actor->nodes.force, &bank->near, force);
    w3_sub_at(actor->nodes.force, &bank->arm, force);
}

void RS_KERNEL(rs_turn_wheels)(rs_actor *actor) {
    const rs_layout *layout = &actor->rig->layout;
    const rs_wheels wheels = actor->wheels;
    for (const rs_wheel_bank *bank = layout->banks; bank < layout->banks + layout->bank_count; bank++) {
        rs_floats lanes;
        for (uint32_t lane = 0; lane < RS_LANES; lane++) {
            uint32_t wheel = bank->wheel[lane];
            lanes.lane[lane] = wheels.detached[wheel] ? 0 : wheels.torque[wheel];
            wheels.speed[wheel] = 0;
        }
        wide torque = w_load(&lanes);
        wide3 axle = w3_sub(w3_load(&actor->nodes.rows[bank->hub_rows[1]].position),
                            w3_load(&actor->nodes.rows[bank->hub_rows[0]].position));
        wide3 axis = w3_unit(axle);
        w_store(&lanes, bank->has_driven_rims ? turn_rims(actor, bank, axis, torque)
                                              : turn_rings(actor, bank, axis, torque));
        react(actor, bank, axis, torque);
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            wheels.speed[bank->wheel[lane]] += wheels.detached[bank->wheel[lane]] ? 0 : lanes.lane[lane];
    }
}
