// Where a skin's patches and features are going.
#include "base/simd/wide.h"
#include "collision/pairs.h"

// Only the nodes that are still part of it count.
static rs_box box_of_torn_patch(const rs_actor *actor, uint32_t index, rs_vec drift, float seconds) {
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    uint32_t left = ~actor->collision->torn[index];
    rs_box box = rs_box_empty();
    for (uint32_t lane = 0; lane < patch->node_count; lane++) {
        if (!(rs_features_at(patch, 1u << lane) & left))
            continue;
        uint32_t quad = rs_picked_quad(&patch->nodes, lane);
        rs_vec at = rs_quad_position(actor, quad);
        box = rs_box_with(rs_box_with(box, at),
                          rs_add_scaled(at, rs_sub(rs_quad_velocity(actor, quad), drift), seconds));
    }
    return box;
}

void RS_KERNEL(rs_fit_skin)(rs_actor *actor, rs_role role, rs_vec drift, float seconds) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_collision *state = actor->collision;
    float margin = rs_skin_margin(actor);
    const wide3 grown = w3_all((rs_vec){margin, margin, margin});
    for (uint32_t block = 0; block < rs_blocks_for(skin->patch_count); block++) {
        wide3 low = w3_all(rs_box_empty().min), high = w3_all(rs_box_empty().max);
        uint32_t wanted = skin->blocks_in[role][block];
        for (uint32_t k = 0; wanted && k < RS_LANES; k++) {
            const rs_picks *nodes = &skin->nodes_across[block * RS_LANES + k];
            wide3 at = w3_fetch(actor->nodes.position, nodes);
            wide3 later = w3_add_scaled(at, w3_sub(w3_fetch(actor->nodes.velocity, nodes), w3_all(drift)),
                                        w_all(seconds));
            low = w3_min(w3_min(at, later), low);
            high = w3_max(w3_max(at, later), high);
        }
        w3_store(&state->tree.blocks[block].min, w3_sub(low, grown));
        w3_store(&state->tree.blocks[block].max, w3_add(high, grown));
        for (; wanted && state->has_torn; wanted &= wanted - 1) {
            uint32_t index = block * RS_LANES + rs_lowest_bit(wanted);
            if (state->torn[index] & RS_NODE_FEATURES)
                rs_tree_set_box(&state->tree, index,
                                rs_box_grown(box_of_torn_patch(actor, index, drift, seconds), margin));
        }
    }
    rs_tree_fit(&state->tree);
}

// The features that reach between two planes, given how far along their normal the nodes are and will be.
RS_INLINE uint32_t reaching(const rs_patch *patch, wide now, wide later, float low, float high) {
    return rs_features_at(patch, w_bits(w_at_least(w_max(now, later), w_all(low)))) &
           rs_features_at(patch, w_bits(w_at_most(w_min(now, later), w_all(high))));
}

uint32_t RS_KERNEL(rs_features_near_line)(const rs_actor *actor, const rs_patch *patch, const rs_ridge *line,
                                          float reach, float seconds) {
    rs_vec span = rs_sub(line->ends[1], line->ends[0]), along = rs_unit(span);
    along = rs_dot(along, along) > 0 ? along : (rs_vec){1, 0, 0};
    rs_vec across = rs_unit(rs_across(line->outward, along));
    across = rs_dot(across, across) > 0 ? across : rs_perpendicular(along);
    wide3 at = w3_sub(w3_fetch(actor->nodes.position, &patch->nodes), w3_all(line->ends[0]));
    wide3 later = w3_add_scaled(at, w3_fetch(actor->nodes.velocity, &patch->nodes), w_all(seconds));
    rs_vec third = rs_cross(along, across);
    const rs_vec axes[] = {along, across, third, rs_unit(rs_add(across, third)),
                           rs_unit(rs_sub(across, third))};
    uint32_t features = UINT32_MAX;
    for (uint32_t i = 0; i < RS_COUNT_OF(axes); i++)
        features &= reaching(patch, w3_dot(at, w3_all(axes[i])), w3_dot(later, w3_all(axes[i])), -reach,
                             i ? reach : reach + rs_length(span));
    return features;
}
