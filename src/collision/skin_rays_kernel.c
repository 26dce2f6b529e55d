// Casts a ray at an actor's skin as it is now. It only reads, so it goes by the nodes and not by the tree.
#include "base/simd/wide.h"
#include "collision/rays.h"

static const float OVERLAP = 1e-4f; // of a face's size, so that rounding leaves no crack between neighbours

// A bit for each of eight patches that has nodes on both sides of two planes through the ray.
RS_INLINE uint32_t patches_round(const rs_actor *actor, uint32_t block, rs_vec origin,
                                 const rs_vec across[2]) {
    const rs_picks *nodes = &actor->rig->collision->skin.nodes_across[block * RS_LANES];
    wide low[2] = {w_all(FLT_MAX), w_all(FLT_MAX)}, high[2] = {w_all(-FLT_MAX), w_all(-FLT_MAX)};
    for (uint32_t k = 0; k < RS_LANES; k++) {
        wide3 at = w3_sub(w3_fetch(actor->nodes.position, &nodes[k]), w3_all(origin));
        for (uint32_t i = 0; i < 2; i++) {
            wide along = w3_dot(at, w3_all(across[i]));
            low[i] = w_min(along, low[i]), high[i] = w_max(along, high[i]);
        }
    }
    return w_bits(w_both(w_at_most(w_max(low[0], low[1]), w_all(RS_RAY_OVERLAP)),
                         w_at_least(w_min(high[0], high[1]), w_all(-RS_RAY_OVERLAP))));
}

// Faces are met from either side.
RS_INLINE void cast_patch(const rs_actor *actor, uint32_t index, rs_vec origin, rs_skin_cast *cast) {
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    wide3 corner = w3_fetch(actor->nodes.position, &patch->corners[0]), direction = w3_all(cast->direction);
    wide3 first = w3_sub(w3_fetch(actor->nodes.position, &patch->corners[1]), corner);
    wide3 second = w3_sub(w3_fetch(actor->nodes.position, &patch->corners[2]), corner);
    corner = w3_sub(corner, w3_all(origin));
    wide3 area = w3_cross(first, second), turn = w3_cross(corner, direction);
    wide approach = w3_dot(area, direction);
    wide_mask is_sound = w_both(w_greater(w3_dot(area, area), w_all(RS_LEAST_AREA_SQUARED)),
                                w_greater(w_abs(approach), w_all(RS_TINY)));
    wide per_approach = w_div(w_all(1), w_select(is_sound, approach, w_all(1)));
    wide u = w_mul(w3_dot(turn, second), per_approach),
         v = w_negate(w_mul(w3_dot(turn, first), per_approach));
    wide_mask inside =
        w_both(w_at_least(w_min(u, v), w_all(-OVERLAP)), w_at_most(w_add(u, v), w_all(1 + OVERLAP)));
    rs_floats distances;
    rs_vecs areas;
    w_store(&distances, w_mul(w3_dot(area, corner), per_approach));
    w3_store(&areas, area);
    uint32_t lanes = w_bits(w_both(is_sound, inside)) & ~(actor->collision->torn[index] >> RS_FIRST_FACE);
    for (lanes &= (1u << patch->face_count) - 1; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes), face = patch->first_face + lane;
        // Where cover lies in the plane of an authored triangle, that one is the answer.
        float bias = actor->rig->collision->skin.faces[face].triangle == RIGSIM_NONE ? RS_RAY_OVERLAP : 0;
        if (!(distances.lane[lane] >= 0 && distances.lane[lane] + bias < cast->distance + cast->bias))
            continue;
        rs_vec normal = rs_unit(rs_lane_vec(&areas, lane));
        cast->normal = rs_dot(normal, cast->direction) > 0 ? rs_negate(normal) : normal;
        cast->distance = distances.lane[lane], cast->bias = bias, cast->face = face;
    }
}

bool RS_KERNEL(rs_cast_skin)(const rs_actor *actor, rs_vec origin, rs_skin_cast *cast) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_vec side = rs_perpendicular(cast->direction);
    const rs_vec across[2] = {side, rs_cross(cast->direction, side)};
    cast->face = RIGSIM_NONE, cast->bias = 0;
    for (uint32_t block = 0; block < rs_blocks_for(skin->patch_count); block++)
        for (uint32_t near =
                 patches_round(actor, block, origin, across) & skin->blocks_in[RS_MEETS_OTHERS][block];
             near; near &= near - 1)
            cast_patch(actor, block * RS_LANES + rs_lowest_bit(near), origin, cast);
    return cast->face != RIGSIM_NONE;
}
