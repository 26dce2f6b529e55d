// Rows of nodes in the water.
#include "base/simd/wide.h"
#include "water/model.h"

uint32_t RS_KERNEL(rs_wet_lanes)(const rs_sea_view *view, const rs_vecs *points, rs_vecs *flows) {
    if (rs_sea_is_flat(view->sea)) {
        w3_store(flows, w3_zero());
        return w_bits(w_at_most(w_load(&points->y), w_all(view->level)));
    }
    rs_soundings soundings;
    RS_KERNEL(rs_sea_sound)(view, points, &soundings);
    *flows = soundings.flow;
    return w_bits(w_at_least(w_load(&soundings.depth), w_all(0)));
}

RS_INLINE wide_mask mask_of(uint32_t bits) {
    static const int32_t bit_of_lane[RS_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    rs_floats set;
#pragma GCC unroll 1 // left as a loop, the compiler makes it a few vector instructions
    for (int lane = 0; lane < RS_LANES; lane++)
        set.lane[lane] = (float)((int32_t)bits & bit_of_lane[lane]);
    return w_greater(w_load(&set), w_all(0));
}

static uint32_t debris_in_row(const rs_actor *actor, uint32_t row) {
    uint32_t lanes = 0;
    for (uint32_t lane = 0; actor->debris.count && lane < RS_LANES; lane++) {
        uint32_t node = actor->rig->layout.node_of_quad[row * RS_LANES + rs_quad_of_lane(lane)];
        lanes |= (uint32_t)(node != RIGSIM_NONE && rs_node_has_come_off(actor, node)) << lane;
    }
    return lanes;
}

// For a rig without a hull, and the scattered pieces of one that has sunk. In waves the soundings say which
// nodes are wet; in flat water, their heights do.
void RS_KERNEL(rs_float_nodes)(rs_actor *actor) {
    const rs_sea *sea = actor->scene->sea;
    const rs_floats *buoyancy = actor->rig->water->buoyancy;
    wide level = w_all((float)(sea->level - actor->origin.y));
    wide drag_per_kg = w_all(RS_DRAG_PER_LIGHT_KG * (1 - actor->water->sheltered));
    wide heaviness = w_all(rs_water_heaviness(actor->scene));
    bool flat = rs_sea_is_flat(sea);
    for (uint32_t i = 0; i < actor->rig->layout.row_count; i++) {
        rs_node_row *row = &actor->nodes.rows[i];
        wide_mask wet = flat ? w_less(w_load(&row->position.y), level) : mask_of(actor->water->wet[i]);
        if (!buoyancy)
            wet = w_both(wet, mask_of(debris_in_row(actor, i)));
        if (!w_bits(wet))
            continue;
        wide3 force = w3_load(&row->force);
        if (buoyancy)
            force.y = w_add(force.y, w_keep(wet, w_mul(w_load(&buoyancy[i]), heaviness)));

        // The drag is on the velocity with which the node ends the step. So it can neither turn the node back
        // nor upset beams that are only just stable.
        wide3 through = w3_sub(w3_load(&row->velocity), w3_load(&actor->water->flows[i]));
        wide mass = w_load(&row->mass);
        wide drag =
            w_select(w_less(mass, w_all(RS_LIGHT_NODE)), w_mul(mass, drag_per_kg), w_all(RS_NODE_WATER_DRAG));
        wide speed = w_max(w3_length(through), w_all(RS_CREEPING_FLOW));
        wide rate = w_keep(wet, w_mul(speed, drag)), mobility = w_load(&row->mobility);
        wide3 undragged =
            w3_add_scaled(through, w3_add(force, w3_load_quads(actor->nodes.force + i * RS_LANES)), mobility);
        wide felt_rate = w_div(rate, w_add_product(w_all(1), rate, mobility));
        w3_store(&row->force, w3_sub(force, w3_scale(undragged, felt_rate)));
    }
}
