#include "collision/state.h"

static const float HEAVY_SHARE = 0.8f; // of the mean mass of a node
static const float CORE_REACH = 0.25f; // of the rig's size from its centre of mass: crashes seldom get so far

// The one farthest from a point, or from the line through it along a unit axis.
static uint32_t farthest(const rigsim_rig *rig, const uint32_t *nodes, uint32_t count, rs_vec from,
                         rs_vec axis) {
    uint32_t best = nodes[0];
    float most = 0;
    for (uint32_t i = 0; i < count; i++) {
        float distance = rs_length(rs_across(rs_sub(rs_described_position(rig, nodes[i]), from), axis));
        if (distance > most)
            most = distance, best = nodes[i];
    }
    return best;
}

static uint32_t list_core(const rigsim_rig *rig, uint32_t *nodes, float reach, float least_mass) {
    rs_vec centre = {0, 0, 0};
    uint32_t count = 0;
    for (uint32_t node = 0; node < rig->node_count; node++)
        centre = rs_add_scaled(centre, rs_described_position(rig, node), rig->nodes[node].mass / rig->mass);
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (rig->nodes[node].mass >= least_mass &&
            rs_distance(rs_described_position(rig, node), centre) <= reach &&
            rig->collision->traits[rs_node_quad(rig, node)].part == rig->wheel_count)
            nodes[count++] = node;
    return count;
}

// Any frame would be safe. One that stays rigid saves the most listing.
static void choose_frame(const rigsim_rig *rig, uint32_t *nodes, uint32_t frame[RS_FRAME_NODES]) {
    const rs_vec none = {0, 0, 0};
    uint32_t count =
        list_core(rig, nodes, CORE_REACH * rig->size, HEAVY_SHARE * rig->mass / (float)rig->node_count);
    if (count < 2 * RS_FRAME_NODES)
        count = list_core(rig, nodes, FLT_MAX, 0);
    uint32_t first = farthest(rig, nodes, count, rs_described_position(rig, nodes[0]), none);
    rs_vec from = rs_described_position(rig, first);
    uint32_t second = farthest(rig, nodes, count, from, none);
    frame[0] = rs_node_quad(rig, first), frame[1] = rs_node_quad(rig, second);
    frame[2] =
        rs_node_quad(rig, farthest(rig, nodes, count, from, rs_unit(rs_described_span(rig, first, second))));
}

static uint32_t list_watched(const rigsim_rig *rig, const rs_skin *skin, bool *is_watched, uint32_t *nodes) {
    uint32_t count = 0;
    for (const rs_patch *patch = skin->patches; patch < skin->patches + skin->patch_count; patch++)
        for (uint32_t lane = 0; lane < patch->node_count; lane++)
            if (rs_features_at(patch, 1u << lane) & patch->roles[RS_MEETS_SELF])
                is_watched[rig->layout.node_of_quad[rs_picked_quad(&patch->nodes, lane)]] = true;
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (is_watched[node])
            nodes[count++] = node;
    return count;
}

void rs_compile_watch(rigsim_rig *rig, const rs_skin *skin, rs_watch_model *model) {
    if (rig->pool.failed || !(rs_counterparts(skin->roles[RS_MEETS_SELF]) & skin->roles[RS_MEETS_SELF]))
        return;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    bool *is_watched = RS_TAKE(&scratch, bool, rig->node_count);
    uint32_t *nodes = RS_TAKE(&scratch, uint32_t, rig->node_count);
    if (!scratch.failed) {
        uint32_t count = list_watched(rig, skin, is_watched, nodes);
        model->block_count = rs_blocks_for(count);
        model->nodes = RS_TAKE(&rig->pool, rs_picks, model->block_count);
        for (uint32_t i = 0; model->nodes && i < model->block_count * RS_LANES; i++)
            model->nodes[i / RS_LANES].offset[i % RS_LANES] = rs_node_pick(rig, nodes[i < count ? i : 0]);
        choose_frame(rig, nodes, model->frame_quads);
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}

void rs_transfer_watch(rs_actor *actor, rs_archive *archive) {
    for (uint32_t block = 0; block < actor->rig->collision->watch.block_count; block++) {
        rs_vecs *places = &actor->collision->watch.places[block];
        rs_archive_floats(archive, places->x.lane, RS_LANES);
        rs_archive_floats(archive, places->y.lane, RS_LANES);
        rs_archive_floats(archive, places->z.lane, RS_LANES);
    }
}
