// A shut latch is a constraint: it gives its two nodes the same motion, so it adds no stiffness that light
// nodes could not bear.
#include "structure/model.h"

static const float GAP_CLOSED = 0.2f; // of the gap between the nodes, at each step

static const rigsim_latch *latch_row(const rs_actor *actor, uint32_t latch) {
    return (const rigsim_latch *)rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_LATCHES) + latch;
}

void rs_latches_reset(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->structure->latch_count; i++) {
        const rigsim_latch *row = latch_row(actor, i);
        float gap = rs_described_distance(actor->rig, row->a, row->b);
        actor->structure->latches[i] = gap <= row->start_range ? RIGSIM_LATCH_SHUT : RIGSIM_LATCH_OPEN;
    }
}

void rs_latch_break(rs_actor *actor, uint32_t latch) {
    if (actor->structure->latches[latch] != RIGSIM_LATCH_BROKEN)
        rs_actor_event(actor, RIGSIM_EVENT_LATCH_BREAK, latch,
                       rs_node_position(actor, latch_row(actor, latch)->a));
    actor->structure->latches[latch] = RIGSIM_LATCH_BROKEN;
}

static rs_vec next_velocity(const rs_actor *actor, uint32_t node) {
    return rs_add_scaled(rs_node_velocity(actor, node), rs_node_force(actor, node),
                         rs_node_mobility(actor, node));
}

static void hold(rs_actor *actor, uint32_t latch) {
    const rigsim_latch *row = latch_row(actor, latch);
    uint32_t *state = &actor->structure->latches[latch];
    rs_vec gap = rs_node_span(actor, row->a, row->b);
    float distance = rs_length(gap);
    float mobility = rs_node_mobility(actor, row->a) + rs_node_mobility(actor, row->b);
    if (rs_control(actor, RIGSIM_CONTROL_UNLATCH, latch) != 0)
        *state = RIGSIM_LATCH_OPEN;
    else if (distance <= row->range)
        *state = RIGSIM_LATCH_SHUT;
    if (*state != RIGSIM_LATCH_SHUT || !(mobility > 0))
        return;

    float closing_rate = rs_min(row->speed / (distance + FLT_MIN), GAP_CLOSED * RIGSIM_STEPS_PER_SECOND);
    rs_vec parting = rs_sub(next_velocity(actor, row->b), next_velocity(actor, row->a));
    rs_vec force = rs_scale(rs_add_scaled(parting, gap, closing_rate), 1 / mobility);
    if (rs_length(force) > row->strength) {
        rs_latch_break(actor, latch);
        return;
    }
    rs_node_push(actor, row->a, force);
    rs_node_push(actor, row->b, rs_negate(force));
}

void rs_latches_hold(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->structure->latch_count; i++)
        if (actor->structure->latches[i] != RIGSIM_LATCH_BROKEN)
            hold(actor, i);
}
