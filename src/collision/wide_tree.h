// For kernels: finds a tree's items whose boxes overlap another, in the order of the items.
#ifndef RS_COLLISION_WIDE_TREE_H
#define RS_COLLISION_WIDE_TREE_H

#include "base/simd/wide.h"
#include "collision/tree.h"

#include <rigsim/base.h>

RS_INLINE wide_box w_box_all(const rs_box *box) {
    return (wide_box){w3_all(box->min), w3_all(box->max)};
}

// A bit for each lane in which they overlap.
RS_INLINE uint32_t w_boxes_overlap(const rs_box_block *boxes, wide_box box) {
    const wide3 min = w3_load(&boxes->min), max = w3_load(&boxes->max);
    wide_mask x = w_both(w_at_least(box.max.x, min.x), w_at_most(box.min.x, max.x));
    wide_mask y = w_both(w_at_least(box.max.y, min.y), w_at_most(box.min.y, max.y));
    wide_mask z = w_both(w_at_least(box.max.z, min.z), w_at_most(box.min.z, max.z));
    return w_bits(w_both(w_both(x, y), z));
}

// A bit for each box of a tree's block that overlaps.
RS_INLINE uint32_t w_overlaps(const rs_tree *tree, uint32_t level, uint32_t block, const rs_box *box) {
    const rs_box_block *boxes = &tree->blocks[tree->first_block[level] + block];
    uint32_t left = tree->box_count[level] - block * RS_LANES;
    return w_boxes_overlap(boxes, w_box_all(box)) & (left < RS_LANES ? (1u << left) - 1 : RS_ALL_LANES);
}

// As rs_next_overlaps.
RS_INLINE uint32_t w_next_overlaps(rs_box_walk *walk, const rs_tree *tree, uint32_t *block) {
    uint32_t level = walk->level;
    if (level == RIGSIM_NONE && tree->level_count > 0) {
        level = tree->level_count - 1;
        walk->block[level] = 0;
        walk->pending[level] = w_overlaps(tree, level, 0, &walk->box);
    }
    while (level < tree->level_count) {
        uint32_t pending = walk->pending[level];
        if (!pending) {
            level++;
        } else if (level == 0) {
            walk->level = 1;
            *block = walk->block[0];
            return pending;
        } else {
            uint32_t child = walk->block[level] * RS_LANES + rs_lowest_bit(pending);
            walk->pending[level--] = pending & (pending - 1);
            walk->block[level] = child;
            walk->pending[level] = w_overlaps(tree, level, child, &walk->box);
        }
    }
    walk->level = level;
    return 0;
}

#endif
