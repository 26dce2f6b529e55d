// Finds the nearest free anchor of an actor, without looking at them all.
//
// The anchors are sorted along a space-filling curve when the rig is compiled, and sit a few to a leaf under
// a binary tree. Its boxes hold the anchors that are free, and are fitted when a round of searches first
// needs them.
#include "machinery/links.h"

#include "base/sort.h"

enum {
    LEAF_ANCHORS = 8,
    CURVE_BITS = 10, // for each axis
    MOST_LEVELS = 32,
};

static const rigsim_anchor *anchors_of(const rigsim_rig *rig) {
    return rs_desc_rows(rig->desc, RIGSIM_TABLE_ANCHORS);
}

static uint32_t anchor_count(const rigsim_rig *rig) {
    return rs_desc_count(rig->desc, RIGSIM_TABLE_ANCHORS);
}

// Morton's order.
static uint32_t place_on_curve(rs_vec point, rs_box all) {
    rs_vec size = rs_sub(all.max, all.min), offset = rs_sub(point, all.min);
    float side = rs_max(rs_max(size.x, size.y), rs_max(size.z, FLT_MIN));
    const float shares[3] = {offset.x / side, offset.y / side, offset.z / side};
    uint32_t code = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t cell = (uint32_t)(rs_clamp(shares[axis], 0, 1) * ((1 << CURVE_BITS) - 1));
        for (uint32_t bit = 0; bit < CURVE_BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

void rs_anchors_compile(rs_links_model *model, rigsim_rig *rig) {
    uint32_t count = anchor_count(rig);
    uint64_t *order = count ? RS_TAKE(&rig->pool, uint64_t, count) : NULL;
    if (!order)
        return;
    rs_box all = rs_box_empty();
    for (uint32_t i = 0; i < count; i++)
        all = rs_box_with(all, rs_described_position(rig, anchors_of(rig)[i].node));
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            (uint64_t)place_on_curve(rs_described_position(rig, anchors_of(rig)[i].node), all) << 32 | i;
    rs_sort(order, count);
    model->anchor_order = order;
    for (model->anchor_leaves = 1; model->anchor_leaves * LEAF_ANCHORS < count;)
        model->anchor_leaves *= 2;
}

// The row of an anchor of a leaf; RIGSIM_NONE if that one is taken, or past the last.
static uint32_t free_row(const rs_actor *owner, uint32_t leaf, uint32_t member) {
    const rs_links_model *model = owner->rig->links;
    uint32_t at = (leaf - model->anchor_leaves) * LEAF_ANCHORS + member;
    if (at >= anchor_count(owner->rig))
        return RIGSIM_NONE;
    uint32_t row = (uint32_t)model->anchor_order[at];
    const rigsim_anchor *anchor = &anchors_of(owner->rig)[row];
    return anchor->flags & RIGSIM_ANCHOR_SHARED || !owner->links->is_taken[anchor->node] ? row : RIGSIM_NONE;
}

// Box 1 is the root, and box n holds boxes 2n and 2n + 1.
static void fit_box(rs_actor *owner, uint32_t index) {
    rs_box *boxes = owner->links->anchor_boxes, box = rs_box_empty();
    bool is_leaf = index >= owner->rig->links->anchor_leaves;
    for (uint32_t member = 0; is_leaf && member < LEAF_ANCHORS; member++) {
        uint32_t row = free_row(owner, index, member);
        if (row != RIGSIM_NONE)
            box = rs_box_with(box, rs_node_position(owner, anchors_of(owner->rig)[row].node));
    }
    for (uint32_t child = 2 * index; !is_leaf && child < 2 * index + 2; child++)
        if (boxes[child].min.x <= boxes[child].max.x)
            box = rs_box_with(rs_box_with(box, boxes[child].min), boxes[child].max);
    boxes[index] = box;
}

// Anchors keep no lasting state, so that there is nothing to put right when a holder goes away.
static void survey(rs_actor *owner, uint32_t kind) {
    for (uint32_t node = 0; node < owner->rig->node_count; node++)
        owner->links->is_taken[node] = false;
    for (uint32_t slot = 0; slot < owner->scene->slot_count; slot++) {
        const rs_actor *holder = owner->scene->actors[slot];
        if (!holder || !holder->links || !holder->links->holding[kind])
            continue;
        for (uint32_t row = 0; row < rs_grip_count(holder->rig, kind); row++) {
            const rs_grip *grip = rs_grip_at(holder, kind, row);
            if (rs_grip_actor(holder, kind, grip) == owner)
                owner->links->is_taken[grip->target] = true;
        }
    }
    for (uint32_t index = 2 * owner->rig->links->anchor_leaves; --index;)
        fit_box(owner, index);
    owner->links->is_surveyed = true;
}

void rs_anchors_begin_round(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot] && scene->actors[slot]->links)
            scene->actors[slot]->links->is_surveyed = false;
}

// It is never more than the distance to a point inside, even after rounding.
static float distance_to(rs_box box, rs_vec from) {
    if (box.min.x > box.max.x)
        return INFINITY;
    return rs_distance(from, (rs_vec){rs_clamp(from.x, box.min.x, box.max.x),
                                      rs_clamp(from.y, box.min.y, box.max.y),
                                      rs_clamp(from.z, box.min.z, box.max.z)});
}

// Of anchors that are equally near, the first actor's first is taken, whatever the shape of the tree.
static void search_leaf(rs_anchor_search *search, rs_actor *owner, uint32_t leaf, rs_vec from,
                        uint32_t except) {
    rs_search *best = &search->nearest;
    for (uint32_t member = 0; member < LEAF_ANCHORS; member++) {
        uint32_t row = free_row(owner, leaf, member);
        uint32_t node = row == RIGSIM_NONE ? RIGSIM_NONE : anchors_of(owner->rig)[row].node;
        if (node == RIGSIM_NONE || node == except)
            continue;
        float distance = rs_distance(from, rs_node_position(owner, node));
        if (distance < best->distance ||
            (distance == best->distance && best->actor == owner && row < search->row))
            *search = (rs_anchor_search){{best->from, distance, owner, node}, search->kind, row, leaf};
    }
}

void rs_anchors_search(rs_anchor_search *search, rs_actor *owner, uint32_t except) {
    rs_vec from;
    if (!rs_search_reaches(&search->nearest, owner, &from) || !anchor_count(owner->rig))
        return;
    if (!owner->links->is_surveyed)
        survey(owner, search->kind);
    const rs_box *boxes = owner->links->anchor_boxes;
    uint32_t waiting[MOST_LEVELS] = {1}, count = 1;
    while (count) {
        uint32_t index = waiting[--count], left = 2 * index;
        if (distance_to(boxes[index], from) > search->nearest.distance)
            continue;
        if (index >= owner->rig->links->anchor_leaves) {
            search_leaf(search, owner, index, from, except);
            continue;
        }
        uint32_t nearer = left + (distance_to(boxes[left + 1], from) < distance_to(boxes[left], from));
        waiting[count++] = nearer ^ 1;
        waiting[count++] = nearer;
    }
}

void rs_anchors_take(const rs_anchor_search *search) {
    search->nearest.actor->links->is_taken[search->nearest.target] = true;
    for (uint32_t index = search->leaf; index; index /= 2)
        fit_box(search->nearest.actor, index);
}
