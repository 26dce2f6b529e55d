// For kernels: finds a tree's items whose boxes overlap another, in the order of the items.
#ifndef RS_COLLISION_WIDE_TREE_H
#define RS_COLLISION_WIDE_TREE_H

#include "base/simd/wide.h"
#include "collision/tree.h"

#include <rigsim/base.h>

// A bit for each box of a block that overlaps.
RS_INLINE uint32_t w_overlaps(const rs_tree *tree, uint32_t level, uint32_t block, const rs_box *box) {
    const rs_box_block *boxes = &tree->blocks[tree->first_block[level] + block];
    wide3 below = w3_sub(w3_all(box->max), w3_load(&boxes->min)),
          above = w3_sub(w3_load(&boxes->max), w3_all(box->min));
    wide least = w_min(w_min(w_min(below.x, above.x), w_min(below.y, above.y)), w_min(below.z, above.z));
    uint32_t left = tree->box_count[level] - block * RS_LANES;
    return w_bits(w_at_least(least, w_all(0))) & (left < RS_LANES ? (1u << left) - 1 : RS_ALL_LANES);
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
