// How far a rig's light nodes shelter one another. Each drags as if it met fresh water, but together they can
// stop no more than the water in their path, so a flat floor of a hundred of them drags by its leading edge.
#include "actor/surroundings.h"
#include "water/model.h"

static bool is_counted(const rs_actor *actor, uint32_t node) {
    return rs_node_is_wet(actor, node) && rs_node_mass(actor, node) < RS_LIGHT_NODE &&
           !rs_node_has_come_off(actor, node);
}

static rs_vec velocity_through_water(const rs_actor *actor, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    return rs_sub(rs_node_velocity(actor, node),
                  rs_lane_vec(&actor->water->flows[quad / RS_LANES], rs_lane_of_quad(quad)));
}

// m^2, of the rectangle round the nodes as the water meets them. Each stands for a square of this side, as
// far as that is under water.
static float frontal_area(const rs_actor *actor, rs_vec direction, float side) {
    rs_vec level = {direction.z, 0, -direction.x};
    level = rs_length(level) > FLT_EPSILON ? rs_unit(level) : (rs_vec){1, 0, 0};
    rs_vec upright = rs_cross(direction, level);
    rs_box box = rs_box_empty();
    uint32_t highest = 0;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (!is_counted(actor, node))
            continue;
        rs_vec position = rs_node_position(actor, node);
        highest = position.y > box.max.y ? node : highest;
        box = rs_box_with(box, (rs_vec){rs_dot(position, level), position.y, rs_dot(position, upright)});
    }
    rs_point top = rs_node_place(actor, highest);
    rs_water_hit water = {.height = top.y};
    rs_probe_water(actor, top, &water);
    float cover = (float)rs_clamp_double(water.height - top.y, 0, side);
    return (box.max.x - box.min.x + side) * (box.max.z - box.min.z + cover);
}

float rs_sheltered_share(const rs_actor *actor) {
    float mass = 0, heaviest = 0;
    rs_vec momentum = {0, 0, 0};
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (!is_counted(actor, node))
            continue;
        mass += rs_node_mass(actor, node);
        heaviest = rs_max(rs_node_mass(actor, node), heaviest);
        momentum = rs_add_scaled(momentum, velocity_through_water(actor, node), rs_node_mass(actor, node));
    }
    if (!(rs_length(momentum) > mass * RS_CREEPING_FLOW && rs_vec_is_finite(momentum)))
        return 0;
    float side = sqrtf(heaviest * RS_DRAG_PER_LIGHT_KG / RS_HALF_WATER_DENSITY);
    float exposed =
        RS_HALF_WATER_DENSITY * frontal_area(actor, rs_unit(momentum), side) / (mass * RS_DRAG_PER_LIGHT_KG);
    return exposed < 1 ? 1 - exposed : 0;
}
