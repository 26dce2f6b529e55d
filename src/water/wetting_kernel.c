// Rows of nodes in the water.
#include "base/simd/wide.h"
#include "water/model.h"

#define NODE_DRAG 10.0f // N s^2/m^2

uint32_t RS_KERNEL(rs_wet_lanes)(const rs_sea_view *view, const rs_node_row *row) {
    if (rs_sea_is_flat(view->sea))
        return w_bits(w_at_most(w_load(&row->position.y), w_all(view->level)));
    rs_soundings soundings;
    RS_KERNEL(rs_sea_sound)(view, &row->position, &soundings);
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

// For a rig without a hull. In waves the soundings say which nodes are wet; in flat water, their heights do.
void RS_KERNEL(rs_float_nodes)(rs_actor *actor) {
    const rs_sea *sea = actor->scene->sea;
    const rs_floats *buoyancy = actor->rig->water->buoyancy;
    wide level = w_all((float)(sea->level - actor->origin.y));
    bool flat = rs_sea_is_flat(sea);
    for (uint32_t i = 0; i < actor->rig->layout.row_count; i++) {
        rs_node_row *row = &actor->nodes.rows[i];
        wide_mask wet = flat ? w_less(w_load(&row->position.y), level) : mask_of(actor->water->wet[i]);
        if (!w_bits(wet))
            continue;
        // Drag can stop a light node within a step, but never turn it back.
        wide3 velocity = w3_load(&row->velocity);
        wide stopping = w_mul(w_load(&row->mass), w_all(RIGSIM_STEPS_PER_SECOND));
        wide rate = w_keep(wet, w_min(w_mul(w3_length(velocity), w_all(NODE_DRAG)), stopping));
        wide3 force = w3_sub(w3_load(&row->force), w3_scale(velocity, rate));
        force.y = w_add(force.y, w_keep(wet, w_load(&buoyancy[i])));
        w3_store(&row->force, force);
    }
}
