#include "collision/wide_tree.h"

// Both take a box about the walk's point.
RS_INLINE wide squared_distance_to_boxes(wide3 min, wide3 max) {
    wide zero = w_all(0);
    wide3 outside = {w_max(w_max(min.x, w_negate(max.x)), zero), w_max(w_max(min.y, w_negate(max.y)), zero),
                     w_max(w_max(min.z, w_negate(max.z)), zero)};
    return w3_dot(outside, outside);
}

RS_INLINE wide distance_along_ray(wide3 min, wide3 max, wide3 per_direction, float radius) {
    wide_mask is_box = w_at_most(min.x, max.x); // an empty one is inside out, and would hold every ray
    const wide3 grown = w3_all((rs_vec){radius, radius, radius});
    min = w3_sub(min, grown), max = w3_add(max, grown);
    wide3 a = {w_mul(min.x, per_direction.x), w_mul(min.y, per_direction.y), w_mul(min.z, per_direction.z)};
    wide3 b = {w_mul(max.x, per_direction.x), w_mul(max.y, per_direction.y), w_mul(max.z, per_direction.z)};
    wide entry = w_max(w_max(w_min(a.x, b.x), w_min(a.y, b.y)), w_max(w_min(a.z, b.z), w_all(0)));
    wide exit = w_min(w_min(w_max(a.x, b.x), w_max(a.y, b.y)), w_max(a.z, b.z));
    return w_select(w_both(is_box, w_at_most(entry, w_mul(exit, w_all(1.000001f)))), entry, w_all(FLT_MAX));
}

RS_INLINE void open_block(rs_walk *walk, const rs_tree *tree, uint32_t level, uint32_t block) {
    const rs_box_block *boxes = &tree->blocks[tree->first_block[level] + block];
    wide3 point = w3_all(walk->point);
    wide3 min = w3_sub(w3_load(&boxes->min), point), max = w3_sub(w3_load(&boxes->max), point);
    wide distance = walk->is_ray ? distance_along_ray(min, max, w3_all(walk->per_direction), walk->radius)
                                 : squared_distance_to_boxes(min, max);
    uint32_t left = tree->box_count[level] - block * RS_LANES;
    w_store(&walk->distances[level], distance);
    walk->pending[level] = left < RS_LANES ? (1u << left) - 1 : 0xff;
    walk->block[level] = block;
}

uint32_t RS_KERNEL(rs_walk_next)(rs_walk *walk, const rs_tree *tree) {
    uint32_t level = walk->level;
    if (level == RIGSIM_NONE && tree->level_count > 0) {
        level = tree->level_count - 1;
        open_block(walk, tree, level, 0);
    }
    // An empty box is infinitely far, and must stay out of reach when the square overflows.
    wide limit = w_all(walk->is_ray ? walk->limit : rs_min(FLT_MAX, walk->limit * walk->limit));
    while (level < tree->level_count) {
        const rs_floats *distances = &walk->distances[level];
        uint32_t pending = walk->pending[level] & w_bits(w_at_most(w_load(distances), limit));
        if (!pending) {
            level++;
            continue;
        }
        uint32_t nearest = rs_lowest_bit(pending);
        for (uint32_t rest = pending & (pending - 1); rest; rest &= rest - 1)
            if (distances->lane[rs_lowest_bit(rest)] < distances->lane[nearest])
                nearest = rs_lowest_bit(rest);
        walk->pending[level] = pending & ~(1u << nearest);
        uint32_t index = walk->block[level] * RS_LANES + nearest;
        if (level == 0) {
            walk->level = 0;
            walk->distance = walk->is_ray ? distances->lane[nearest] : sqrtf(distances->lane[nearest]);
            return index;
        }
        open_block(walk, tree, --level, index);
    }
    walk->level = level;
    return RIGSIM_NONE;
}

uint32_t RS_KERNEL(rs_next_overlaps)(rs_box_walk *walk, const rs_tree *tree, uint32_t *block) {
    return w_next_overlaps(walk, tree, block);
}
