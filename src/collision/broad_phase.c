#include "collision/broad_phase.h"

#include <string.h>

static const float LEAST_DRIFT = 8; // m that a box may move and keep its item; a larger one may move its size

enum {
    LEAST_BRANCH = RS_LANES * RS_LANES, // items that are worth putting in order
    UNTIDY_SHARE = 8,                   // one item in so many may be a hole or in the tail
};

// The spare items make the tail's reaching the end as rare as tidying.
static uint32_t item_capacity(uint32_t slot_capacity) {
    return slot_capacity + slot_capacity / UNTIDY_SHARE + 1;
}

static size_t carve(rs_broad_phase *index, void *block, uint32_t capacity) {
    rs_carver carver = {block, 0};
    index->tree.blocks = RS_CARVE(&carver, rs_box_block, rs_tree_plan(&index->tree, item_capacity(capacity)));
    index->order = RS_CARVE(&carver, uint64_t, item_capacity(capacity));
    index->items = RS_CARVE(&carver, uint32_t, capacity);
    index->boxes = RS_CARVE(&carver, rs_box, capacity);
    index->centres = RS_CARVE(&carver, rs_vec, capacity);
    return carver.used;
}

// Each level stays where the plan for all items put it.
static void set_end(rs_broad_phase *index, uint32_t end) {
    rs_tree shape = {0};
    rs_tree_plan(&shape, end);
    index->tree.level_count = shape.level_count;
    memcpy(index->tree.box_count, shape.box_count, sizeof shape.box_count);
    index->end = end;
}

static uint32_t slot_at(const rs_broad_phase *index, uint32_t item) {
    return (uint32_t)index->order[item];
}

static rs_vec centre_of(rs_box box) {
    return rs_midpoint(box.min, box.max);
}

// Orders the items from `first` on, with their holes last. Those are given back only if they are at least
// half, or else adding and removing one box could order a large branch again and again.
static void put_in_order(rs_broad_phase *index, uint32_t first) {
    uint32_t live = first;
    for (uint32_t item = first; item < index->end; item++) {
        uint32_t slot = slot_at(index, item);
        if (slot == RIGSIM_NONE)
            continue;
        index->order[live++] = slot;
        index->centres[slot] = centre_of(index->boxes[slot]);
    }
    rs_tree_order(index->order + first, live - first, index->centres);
    if (live - first <= index->end - live)
        set_end(index, live);
    for (uint32_t item = first; item < index->end; item++) {
        if (item < live)
            index->items[slot_at(index, item)] = item;
        else
            index->order[item] = RIGSIM_NONE;
        rs_tree_set_box(&index->tree, item,
                        item < live ? index->boxes[slot_at(index, item)] : rs_box_empty());
    }
    rs_tree_fit_from(&index->tree, first);
}

static void put_all_in_order(rs_broad_phase *index) {
    put_in_order(index, 0);
    set_end(index, index->ordered = index->count);
}

bool rs_broad_reserve(rs_broad_phase *index, const rigsim_allocator *allocator, uint32_t capacity) {
    if (capacity <= index->slot_capacity)
        return true;
    rs_broad_phase larger = {.count = index->count, .slot_capacity = capacity};
    larger.block_bytes = carve(&larger, NULL, capacity);
    larger.block = rs_allocate(allocator, larger.block_bytes);
    if (!larger.block)
        return false;
    carve(&larger, larger.block, capacity);
    uint32_t end = 0;
    for (uint32_t slot = 0; slot < capacity; slot++) {
        larger.items[slot] = RIGSIM_NONE;
        if (slot < index->slot_capacity && index->items[slot] != RIGSIM_NONE)
            larger.boxes[larger.order[end++] = slot] = index->boxes[slot];
    }
    set_end(&larger, end);
    put_all_in_order(&larger);
    rs_broad_release(index, allocator);
    *index = larger;
    return true;
}

void rs_broad_release(rs_broad_phase *index, const rigsim_allocator *allocator) {
    rs_release(allocator, index->block, index->block_bytes);
}

static void append(rs_broad_phase *index, uint32_t slot, rs_box box) {
    if (index->end == item_capacity(index->slot_capacity))
        put_all_in_order(index);
    uint32_t item = index->end, levels = index->tree.level_count, filled = 0;
    index->order[item] = slot;
    index->items[slot] = item;
    index->boxes[slot] = box;
    index->centres[slot] = centre_of(box);
    index->count++;
    set_end(index, item + 1);
    for (uint32_t span = LEAST_BRANCH; index->end % span == 0 && index->end - span >= index->ordered;
         span *= RS_LANES)
        filled = span;
    rs_tree_set_box(&index->tree, item, box);
    if (filled)
        put_in_order(index, index->end - filled);
    else
        rs_tree_fit_from(&index->tree, index->tree.level_count > levels ? 0 : item);
}

void rs_broad_remove(rs_broad_phase *index, uint32_t slot) {
    uint32_t item = index->items[slot];
    if (item == RIGSIM_NONE)
        return;
    index->order[item] = index->items[slot] = RIGSIM_NONE;
    index->count--;
    rs_tree_refit(&index->tree, item, rs_box_empty());
}

void rs_broad_put(rs_broad_phase *index, uint32_t slot, rs_box box) {
    RS_ASSERT(slot < index->slot_capacity);
    if (index->items[slot] != RIGSIM_NONE && rs_distance(centre_of(box), index->centres[slot]) <
                                                 rs_max(rs_distance(box.min, box.max), LEAST_DRIFT)) {
        index->boxes[slot] = box;
        rs_tree_refit(&index->tree, index->items[slot], box);
        return;
    }
    rs_broad_remove(index, slot);
    append(index, slot, box);
}

void rs_broad_tidy(rs_broad_phase *index) {
    uint32_t holes = index->end - index->count, tail = index->end - index->ordered;
    if (holes + tail > index->count / UNTIDY_SHARE)
        put_all_in_order(index);
}

uint32_t rs_broad_next(rs_broad_search *search) {
    if (!search->found)
        search->found =
            RS_DISPATCH(search->width, rs_next_overlaps)(&search->walk, &search->index->tree, &search->block);
    if (!search->found)
        return RIGSIM_NONE;
    uint32_t item = search->block * RS_LANES + rs_lowest_bit(search->found);
    search->found &= search->found - 1;
    return slot_at(search->index, item);
}

rs_box rs_box_in_world(rs_box box, rs_point origin) {
    rs_vec shift = rs_point_sub(origin, (rs_point){0, 0, 0});
    float size = rs_length(shift) + rs_length(box.min) + rs_length(box.max);
    return rs_box_grown(rs_box_moved(box, shift), 4 * FLT_EPSILON * size);
}
