// Takes from an actor's skin what damage has left without support.
//
// A beam that breaks as it is crushed leaves its cover in place, as crumpled metal would. The cover goes when
// the ends of that beam have parted.
#include "collision/state.h"

static const float PARTED_RATIO = 1.3f; // of a broken beam's described length, and then some
static const float PARTED_SLACK = 0.1f; // m
static const float BURST_RATIO = 3;     // the same for a side with no broken beam under it
static const float BURST_SLACK = 0.5f;  // m

static bool has_parted(const rs_actor *actor, uint32_t a, uint32_t b, uint32_t beam) {
    if (beam != RIGSIM_NONE && !rs_beam_is_broken(actor, beam))
        return false;
    float length = rs_described_distance(actor->rig, a, b);
    return !(rs_node_distance(actor, a, b) <= (beam == RIGSIM_NONE ? BURST_RATIO * length + BURST_SLACK
                                                                   : PARTED_RATIO * length + PARTED_SLACK));
}

// An authored triangle tears by its own rule, if it has one.
static bool face_is_torn(const rs_actor *actor, const rs_skin *skin, uint32_t index) {
    const rs_skin_face *face = &skin->faces[index];
    if (face->triangle != RIGSIM_NONE)
        return actor->tears.triangles && actor->tears.triangles[face->triangle];
    for (uint32_t i = 0; i < 3; i++)
        if (has_parted(actor, face->nodes[i], face->nodes[i == 2 ? 0 : i + 1], skin->sides[index][i]))
            return true;
    return false;
}

// A patch stays with the body if any of it does, and otherwise with its first node. The rest would swell its
// box, and leaves it.
static uint32_t nodes_gone(const rs_actor *actor, const rs_patch *patch) {
    const uint32_t *node_of_quad = actor->rig->layout.node_of_quad;
    uint32_t first = node_of_quad[rs_picked_quad(&patch->nodes, 0)], debris = 0, astray = 0;
    for (uint32_t lane = 0; lane < patch->node_count; lane++) {
        uint32_t node = node_of_quad[rs_picked_quad(&patch->nodes, lane)];
        if (!rs_node_has_come_off(actor, node))
            continue;
        debris |= 1u << lane;
        astray |= (uint32_t)(rs_node_is_retired(actor, node) || has_parted(actor, first, node, RIGSIM_NONE))
                  << lane;
    }
    return debris == (1u << patch->node_count) - 1 ? astray : debris;
}

static uint32_t torn_features(const rs_actor *actor, const rs_skin *skin, const rs_patch *patch,
                              uint32_t torn) {
    for (uint32_t i = 0; i < patch->face_count; i++)
        if (!(torn >> (RS_FIRST_FACE + i) & 1) && face_is_torn(actor, skin, patch->first_face + i))
            torn |= 1u << (RS_FIRST_FACE + i);
    for (uint32_t i = 0; i < patch->edge_count; i++) {
        const rs_skin_edge *edge = &skin->edges[patch->first_edge + i];
        if (!(torn >> (RS_FIRST_EDGE + i) & 1) &&
            has_parted(actor, edge->nodes[0], edge->nodes[1], edge->beam))
            torn |= 1u << (RS_FIRST_EDGE + i);
    }
    return torn;
}

void rs_tear_skin(rs_actor *actor) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_collision *state = actor->collision;
    if (!actor->beams.broken_count && !actor->debris.count && !actor->tears.count)
        return;
    for (uint32_t index = 0; index < skin->patch_count; index++) {
        const rs_patch *patch = &skin->patches[index];
        uint32_t gone = actor->debris.count ? nodes_gone(actor, patch) : 0;
        state->torn[index] |= rs_features_at(patch, gone);
        // Stretching takes a while, so patches take turns to be measured.
        if (!state->has_ticked || state->is_disturbed || (index + actor->step / RIGSIM_STEPS_PER_TICK) % 2)
            state->torn[index] = torn_features(actor, skin, patch, state->torn[index]);
        state->has_torn |= state->torn[index] != 0;
    }
}

bool rs_patch_is_debris(const rs_actor *actor, uint32_t index) {
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    uint32_t left = ~actor->collision->torn[index] & ((1u << patch->node_count) - 1);
    return !left ||
           rs_node_has_come_off(
               actor, actor->rig->layout.node_of_quad[rs_picked_quad(&patch->nodes, rs_lowest_bit(left))]);
}

void rs_transfer_tears(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_archive_bool(archive, &state->has_torn);
    if (state->has_torn)
        rs_archive_words(archive, state->torn, actor->rig->collision->skin.patch_count);
}
