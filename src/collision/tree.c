#include "collision/tree.h"

#include "base/sort.h"

#include <rigsim/base.h>

uint32_t rs_tree_plan(rs_tree *tree, uint32_t item_count) {
    uint32_t blocks = 0;
    tree->level_count = 0;
    for (uint32_t boxes = item_count; boxes > 0; boxes = boxes > RS_LANES ? rs_blocks_for(boxes) : 0) {
        tree->first_block[tree->level_count] = blocks;
        tree->box_count[tree->level_count++] = boxes;
        blocks += rs_blocks_for(boxes);
    }
    return blocks;
}

static void key_by_longest_axis(uint64_t *keys, uint32_t count, const rs_vec *centres) {
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < count; i++)
        box = rs_box_with(box, centres[(uint32_t)keys[i]]);
    rs_vec size = rs_sub(box.max, box.min);
    bool by_x = size.x >= size.y && size.x >= size.z, by_y = size.y >= size.z;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)keys[i];
        float along = by_x ? centres[index].x : by_y ? centres[index].y : centres[index].z;
        keys[i] = (uint64_t)rs_sort_key(along) << 32 | index;
    }
}

static void swap(uint64_t *a, uint64_t *b) {
    uint64_t held = *a;
    *a = *b, *b = held;
}

// Brings the `wanted` least of some distinct keys to the front.
static void select_least(uint64_t *keys, uint32_t count, uint32_t wanted, uint64_t *random) {
    uint32_t low = 0, high = count;
    while (low < wanted && wanted < high) {
        swap(&keys[low + rs_random(random) % (high - low)], &keys[high - 1]);
        uint64_t pivot = keys[high - 1];
        uint32_t split = low;
        for (uint32_t i = low; i + 1 < high; i++) {
            bool less = keys[i] < pivot;
            swap(&keys[i], &keys[split]);
            split += less;
        }
        swap(&keys[split], &keys[high - 1]);
        if (split < wanted)
            low = split + 1;
        else
            high = split;
    }
}

void rs_tree_order(uint64_t *keys, uint32_t count, const rs_vec *centres) {
    uint64_t random = 0;
    uint32_t span = RS_LANES;
    while (span < count)
        span *= 2;
    for (; span > RS_LANES; span /= 2)
        for (uint32_t first = 0; first + span / 2 < count; first += span) {
            uint32_t length = count - first < span ? count - first : span;
            key_by_longest_axis(keys + first, length, centres);
            select_least(keys + first, length, span / 2, &random);
        }
}

static void set_box(rs_tree *tree, uint32_t level, uint32_t index, rs_box box) {
    rs_box_block *block = &tree->blocks[tree->first_block[level] + index / RS_LANES];
    uint32_t lane = index % RS_LANES;
    block->min.x.lane[lane] = box.min.x, block->max.x.lane[lane] = box.max.x;
    block->min.y.lane[lane] = box.min.y, block->max.y.lane[lane] = box.max.y;
    block->min.z.lane[lane] = box.min.z, block->max.z.lane[lane] = box.max.z;
}

// Round one block of a level. An empty box adds nothing.
static rs_box box_of_block(const rs_tree *tree, uint32_t level, uint32_t index) {
    const rs_box_block *block = &tree->blocks[tree->first_block[level] + index];
    const uint32_t left = tree->box_count[level] - index * RS_LANES,
                   count = left < RS_LANES ? left : RS_LANES;
    rs_box box = rs_box_empty();
    for (uint32_t lane = 0; lane < count; lane++)
        box = rs_box_union(
            box, (rs_box){{block->min.x.lane[lane], block->min.y.lane[lane], block->min.z.lane[lane]},
                          {block->max.x.lane[lane], block->max.y.lane[lane], block->max.z.lane[lane]}});
    return box;
}

static void fit_branch(rs_tree *tree, uint32_t level, uint32_t index) {
    set_box(tree, level, index, box_of_block(tree, level - 1, index));
}

void rs_tree_set_box(rs_tree *tree, uint32_t item, rs_box box) {
    set_box(tree, 0, item, box);
}

void rs_tree_fit_from(rs_tree *tree, uint32_t first_item) {
    for (uint32_t level = 1, first = first_item / RS_LANES; level < tree->level_count;
         level++, first /= RS_LANES)
        for (uint32_t index = first; index < tree->box_count[level]; index++)
            fit_branch(tree, level, index);
}

void rs_tree_fit(rs_tree *tree) {
    rs_tree_fit_from(tree, 0);
    tree->box = tree->level_count ? box_of_block(tree, tree->level_count - 1, 0) : rs_box_empty();
}

void rs_tree_refit(rs_tree *tree, uint32_t item, rs_box box) {
    set_box(tree, 0, item, box);
    for (uint32_t level = 1; level < tree->level_count; level++) {
        item /= RS_LANES;
        fit_branch(tree, level, item);
    }
}

void rs_walk_near(rs_walk *walk, rs_vec point, float limit) {
    walk->level = RIGSIM_NONE;
    walk->is_ray = false;
    walk->point = point;
    walk->limit = limit;
}

static float reciprocal(float value) {
    return fabsf(value) > 1e-20f ? 1 / value : 1e20f;
}

void rs_walk_along(rs_walk *walk, rs_vec origin, rs_vec direction, float limit) {
    rs_walk_near(walk, origin, limit);
    walk->is_ray = true;
    walk->radius = 0;
    walk->per_direction = (rs_vec){reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)};
}
