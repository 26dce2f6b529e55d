// Hulls outside the step: packing their triangles into blocks, and sinking.
#include "base/sort.h"
#include "water/model.h"

#include <string.h>

enum {
    NODE_BITS = 20,
    NODE_MASK = (1 << NODE_BITS) - 1,
};
_Static_assert(RIGSIM_MAX_NODES <= 1 << NODE_BITS, "three nodes must fit in a key");

// Distinct keys, ascending.
typedef struct key_set {
    uint64_t *keys;
    uint32_t count;
} key_set;

typedef struct weights {
    float buoyancy, drag;
} weights;

static key_set set_of(uint64_t *keys, uint32_t count) {
    rs_sort(keys, count);
    key_set set = {keys, 0};
    for (uint32_t i = 0; i < count; i++)
        if (!set.count || keys[i] != keys[set.count - 1])
            keys[set.count++] = keys[i];
    return set;
}

// RIGSIM_NONE if it is not there.
static uint32_t find(key_set set, uint64_t key) {
    uint32_t low = 0, high = set.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set.keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set.count && set.keys[low] == key ? low : RIGSIM_NONE;
}

static uint64_t edge_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << NODE_BITS | b : (uint64_t)b << NODE_BITS | a;
}

// The same wherever the corners start, and different for the other winding.
static uint64_t triangle_key(const uint32_t nodes[3]) {
    uint32_t first = nodes[1] < nodes[0];
    first = nodes[2] < nodes[first] ? 2 : first;
    return ((uint64_t)nodes[(first + 2) % 3] << NODE_BITS | nodes[(first + 1) % 3]) << NODE_BITS |
           nodes[first];
}

static uint32_t corner_of(uint64_t key, uint32_t corner) {
    return (uint32_t)(key >> corner * NODE_BITS) & NODE_MASK;
}

// Orders as the height of the triangle's lowest corner does.
static uint32_t height_rank(const rigsim_rig *rig, uint64_t key) {
    float lowest = FLT_MAX;
    for (uint32_t corner = 0; corner < 3; corner++)
        lowest = rs_min(lowest, rig->nodes[corner_of(key, corner)].position[1]);
    return rs_sort_key(lowest);
}

// Repeated triangles become one with their weights summed. They go from keel to deck, so that a block tends
// to be wholly dry, and can be skipped, or not at all.
static void pack_triangles(rigsim_rig *rig, rs_water_model *model, rs_pool *scratch) {
    const rigsim_hull_triangle *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_HULL_TRIANGLES);
    uint32_t row_count = rs_desc_count(rig->desc, RIGSIM_TABLE_HULL_TRIANGLES);
    uint64_t *keys = RS_TAKE(scratch, uint64_t, row_count), *order = RS_TAKE(scratch, uint64_t, row_count);
    weights *sums = RS_TAKE(scratch, weights, row_count);
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < row_count; i++)
        keys[i] = triangle_key(rows[i].nodes);
    key_set triangles = set_of(keys, row_count);
    for (uint32_t i = 0; i < row_count; i++) {
        weights *sum = &sums[find(triangles, triangle_key(rows[i].nodes))];
        *sum = (weights){sum->buoyancy + rows[i].buoyancy, sum->drag + rows[i].drag};
    }
    for (uint32_t i = 0; i < triangles.count; i++)
        order[i] = (uint64_t)height_rank(rig, keys[i]) << 32 | i;
    rs_sort(order, triangles.count);

    model->hull_block_count = rs_blocks_for(triangles.count);
    model->hull = RS_TAKE(&rig->pool, rs_hull_block, model->hull_block_count);
    for (uint32_t slot = 0; model->hull && slot < model->hull_block_count * RS_LANES; slot++) {
        bool spare = slot >= triangles.count;
        uint32_t triangle = (uint32_t)order[spare ? triangles.count - 1 : slot], lane = slot % RS_LANES;
        rs_hull_block *block = &model->hull[slot / RS_LANES];
        for (uint32_t corner = 0; corner < 3; corner++)
            block->corners[corner].offset[lane] = rs_node_pick(rig, corner_of(keys[triangle], corner));
        block->buoyancy.lane[lane] = spare ? 0 : sums[triangle].buoyancy;
        block->drag.lane[lane] = spare ? 0 : sums[triangle].drag;
    }
}

static void find_seams(rigsim_rig *rig, rs_water_model *model, rs_pool *scratch) {
    const rigsim_hull_triangle *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_HULL_TRIANGLES);
    uint32_t row_count = rs_desc_count(rig->desc, RIGSIM_TABLE_HULL_TRIANGLES), edge_count = 0;
    uint64_t *keys = RS_TAKE(scratch, uint64_t, (size_t)row_count * 3);
    uint32_t *seams = RS_TAKE(scratch, uint32_t, rig->beam_count);
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < row_count; i++)
        for (uint32_t corner = 0; rows[i].buoyancy > 0 && corner < 3; corner++)
            keys[edge_count++] = edge_key(rows[i].nodes[corner], rows[i].nodes[(corner + 1) % 3]);
    key_set edges = set_of(keys, edge_count);
    for (uint32_t beam = 0; beam < rig->beam_count; beam++)
        if (find(edges, edge_key(rig->beams[beam].a, rig->beams[beam].b)) != RIGSIM_NONE)
            seams[model->seam_count++] = beam;
    model->seams = RS_TAKE(&rig->pool, uint32_t, model->seam_count);
    if (model->seams && model->seam_count)
        memcpy(model->seams, seams, model->seam_count * sizeof *seams);
}

void rs_hull_compile(rigsim_rig *rig, rs_water_model *model) {
    rs_pool scratch = {.allocator = rig->pool.allocator};
    pack_triangles(rig, model, &scratch);
    find_seams(rig, model, &scratch);
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}

void rs_hull_let_go(rs_actor *actor) {
    size_t bytes = (size_t)actor->rig->layout.row_count * RS_LANES * sizeof(rs_quad);
    memset(actor->water->hull_forces, 0, bytes);
    memset(actor->water->hull_drags, 0, bytes);
}

bool rs_hull_watch_seams(rs_actor *actor) {
    const rs_water_model *model = actor->rig->water;
    rs_water *water = actor->water;
    water->failures = actor->beams.failures;
    for (uint32_t i = 0; i < model->seam_count && !water->sunk; i++) {
        uint32_t beam = model->seams[i];
        if (actor->beams.flags[beam] & RS_BEAM_FAILED) {
            water->sunk = true;
            rs_actor_event(actor, RIGSIM_EVENT_SUNK, beam,
                           rs_node_position(actor, actor->rig->beams[beam].a));
            return true;
        }
    }
    return false;
}
