// Fits a rig that has changed since a save into the shape that was saved. Saved nodes stay exactly where they
// were, and nothing new or corrected may give them a blow.
#include "body/transfer.h"

static const float LEAST_LEVER = 1e-3f; // m off a point or a line, for a node to give a direction
static const float STRAIN_WEIGHT = 20;  // a guide that is a twentieth out of place counts as twice as far
static const float GLANCE = 1e-3f;      // s ahead at which a node is placed again, to find its velocity
static const float PARTED = 0.2f;       // of the rig's size: no bending takes the ends of a beam so far apart

typedef struct refit {
    rs_actor *actor;
    bool *placed; // by node
} refit;

// Up to three placed nodes, whose motion since the spawn a new node shares.
typedef struct guides {
    uint32_t nodes[3];
    uint32_t count;
} guides;

// Low for a node that is near, gives a good lever, and has kept its distance from the guides so far.
static float cost_as_guide(const rs_actor *actor, uint32_t node, const guides *so_far, uint32_t candidate) {
    const rigsim_rig *rig = actor->rig;
    float distance = rs_described_distance(rig, node, candidate), strain = 0;
    if (!so_far->count)
        return distance;
    rs_vec lever = rs_described_span(rig, so_far->nodes[0], candidate);
    if (so_far->count == 2)
        lever = rs_across(lever, rs_unit(rs_described_span(rig, so_far->nodes[0], so_far->nodes[1])));
    if (!(rs_length(lever) > LEAST_LEVER))
        return FLT_MAX;
    for (uint32_t i = 0; i < so_far->count; i++)
        strain += fabsf(rs_node_distance(actor, so_far->nodes[i], candidate) -
                        rs_described_distance(rig, so_far->nodes[i], candidate));
    return (distance + rs_length(lever) + STRAIN_WEIGHT * strain) / rs_length(lever);
}

// Adds the best of the nodes that beams join to `hub`, or of all nodes if that is RIGSIM_NONE.
static bool add_guide(const refit *work, uint32_t node, guides *so_far, uint32_t hub) {
    const rigsim_rig *rig = work->actor->rig;
    const rs_adjacency *beams = &rig->beams_of_node;
    bool any = hub == RIGSIM_NONE;
    float least = FLT_MAX;
    for (uint32_t i = any ? 0 : beams->first[hub]; i < (any ? rig->node_count : beams->first[hub + 1]); i++) {
        uint32_t candidate = any ? i : rs_other_end(&rig->beams[beams->items[i]], hub);
        // A wheel turns by itself, so it guides only what is joined to it.
        bool turns = hub != node && rig->nodes[candidate].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM);
        if (!work->placed[candidate] || turns || !(any || rs_beam_holds(&rig->beams[beams->items[i]])))
            continue;
        float cost = cost_as_guide(work->actor, node, so_far, candidate);
        if (cost < least) {
            least = cost;
            so_far->nodes[so_far->count] = candidate;
        }
    }
    so_far->count += least < FLT_MAX;
    return least < FLT_MAX;
}

static rs_basis frame_of(const rs_vec points[3], uint32_t count) {
    if (count < 2)
        return (rs_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_vec x = rs_unit(rs_sub(points[1], points[0]));
    rs_vec y = count == 3 ? rs_unit(rs_across(rs_sub(points[2], points[0]), x)) : rs_perpendicular(x);
    return (rs_basis){x, y, rs_cross(x, y)};
}

// From the first guide to the node, some time from now.
static rs_vec offset_after(const rs_actor *actor, uint32_t node, const guides *by, float seconds) {
    rs_vec described[3] = {{0}}, present[3] = {{0}};
    for (uint32_t i = 0; i < by->count; i++) {
        described[i] = rs_described_position(actor->rig, by->nodes[i]);
        present[i] = rs_add_scaled(rs_node_span(actor, by->nodes[0], by->nodes[i]),
                                   rs_node_velocity(actor, by->nodes[i]), seconds);
    }
    rs_basis then = frame_of(described, by->count), now = frame_of(present, by->count);
    return rs_rotate(&now, rs_unrotate(&then, rs_described_span(actor->rig, by->nodes[0], node)));
}

// False if no placed node is joined to it, unless `anyhow`.
static bool place(const refit *work, uint32_t node, bool anyhow) {
    rs_actor *actor = work->actor;
    guides by = {.count = 0};
    if (!add_guide(work, node, &by, node) && !(anyhow && add_guide(work, node, &by, RIGSIM_NONE)))
        return false;
    while (by.count < 3 && (add_guide(work, node, &by, node) || add_guide(work, node, &by, by.nodes[0]) ||
                            add_guide(work, node, &by, RIGSIM_NONE)))
        continue;
    rs_vec offset = offset_after(actor, node, &by, 0);
    rs_vec swing = rs_scale(rs_sub(offset_after(actor, node, &by, GLANCE), offset), 1 / GLANCE);
    rs_vec velocity = rs_add(rs_node_velocity(actor, by.nodes[0]), swing);
    bool moves = !(actor->rig->nodes[node].flags & RIGSIM_NODE_FIXED) && rs_vec_is_finite(velocity);
    rs_node_set_motion(actor, node, rs_add(rs_node_position(actor, by.nodes[0]), offset),
                       moves ? velocity : (rs_vec){0, 0, 0});
    work->placed[node] = true;
    return true;
}

// Outwards from the saved nodes, so that a new part holds together. One that is joined to nothing saved
// starts from the nearest node.
static void place_new_nodes(rs_actor *actor, const rs_archive *archive) {
    uint32_t count = actor->rig->node_count;
    refit work = {actor, RS_TAKE(archive->reading->scratch, bool, count)};
    if (!work.placed)
        return;
    for (uint32_t node = 0; node < count; node++)
        work.placed[node] = !rs_row_is_new(archive, RIGSIM_TABLE_NODES, node);
    for (bool progress = true; progress;) {
        progress = false;
        for (uint32_t node = 0; node < count; node++)
            progress |= !work.placed[node] && place(&work, node, false);
        for (uint32_t node = 0; node < count && !progress; node++)
            progress = !work.placed[node] && place(&work, node, true);
    }
}

// Whether it would push or pull at this length.
static bool is_engaged(const rigsim_beam *beam, float length, float rest_length) {
    if (beam->law == RIGSIM_LAW_ROPE || beam->law == RIGSIM_LAW_SUPPORT)
        return beam->law == RIGSIM_LAW_ROPE ? length > rest_length : length < rest_length;
    return beam->spring != 0 || length < (1 - beam->short_bound) * rest_length ||
           length > (1 + beam->long_bound) * rest_length;
}

static void relax_new_beam(rs_actor *actor, uint32_t index) {
    const rigsim_beam *beam = &actor->rig->beams[index];
    float length = rs_node_distance(actor, beam->a, beam->b);
    if (!is_engaged(beam, length, beam->rest_length))
        return;
    // It would have gone with the part that has come off.
    if (length - rs_described_distance(actor->rig, beam->a, beam->b) > PARTED * actor->rig->size)
        rs_restore_broken(actor, index);
    else
        RS_BEAM_VALUE(actor, index, rest_length) = length;
}

float rs_beam_tension(const rs_actor *actor, uint32_t index, float length) {
    const rigsim_beam *beam = &actor->rig->beams[index];
    const rs_layout *layout = &actor->rig->layout;
    float rest_length = RS_BEAM_VALUE(actor, index, rest_length), extension = length - rest_length;
    float spring = RS_BEAM_VALUE(actor, index, spring);
    float overshoot =
        rs_max(extension - beam->long_bound * rest_length, -extension - beam->short_bound * rest_length);
    if (layout->slot_of_beam[index] / RS_LANES >= layout->first_block[RS_BLOCK_PARKED] ||
        rs_beam_is_broken(actor, index) ||
        beam->law == (extension < 0 ? RIGSIM_LAW_ROPE : RIGSIM_LAW_SUPPORT))
        return 0;
    if (beam->law == RIGSIM_LAW_BOUNDED && overshoot > 0) {
        float weight = beam->blend_length > 0 ? overshoot / beam->blend_length : 1;
        spring = rs_mix(spring, beam->stop_spring,
                        beam->flags & RIGSIM_BEAM_BLEND_CAPPED ? rs_min(weight, 1) : weight);
    }
    return rs_bounded(spring * extension);
}

void rs_relieve_beam(rs_actor *actor, uint32_t index) {
    const rigsim_beam *beam = &actor->rig->beams[index];
    rs_vec span = rs_node_span(actor, beam->a, beam->b);
    rs_vec parting = rs_sub(rs_node_velocity(actor, beam->b), rs_node_velocity(actor, beam->a));
    float length = rs_length(span), *rest_length = &RS_BEAM_VALUE(actor, index, rest_length);
    float spring = RS_BEAM_VALUE(actor, index, spring), stress = RS_BEAM_VALUE(actor, index, stress);
    float damper = RS_BEAM_VALUE(actor, index, damping) * rs_dot(parting, rs_unit(span));
    float gate = RS_BEAM_VALUE(actor, index, gate), force = fabsf(rs_beam_tension(actor, index, length));
    if (spring > 0 && force > gate && force > fabsf(stress) + fabsf(damper) + gate / 2)
        *rest_length = rs_clamp(length + rs_limit(stress, gate) / spring, 0, RIGSIM_UNLIMITED);
}

void rs_body_refit(rs_actor *actor, rs_archive *archive) {
    place_new_nodes(actor, archive);
    for (uint32_t beam = 0; beam < actor->rig->beam_count; beam++) {
        if (!rs_beam_holds(&actor->rig->beams[beam]) || rs_beam_is_broken(actor, beam))
            continue;
        if (rs_row_is_new(archive, RIGSIM_TABLE_BEAMS, beam))
            relax_new_beam(actor, beam);
        else
            rs_relieve_beam(actor, beam);
    }
}
