// A shut latch is a constraint: it gives its two nodes the same motion, so it adds no stiffness that light
// nodes could not bear.
#include "body/damage.h"

#include <rigsim/structure.h>

static const float GAP_CLOSED = 0.2f; // of the gap between the nodes, at each step

static uint32_t latch_count(const rigsim_rig *rig) {
    return rs_desc_count(rig->desc, RIGSIM_TABLE_LATCHES);
}

static const rigsim_latch *latch_row(const rs_actor *actor, uint32_t latch) {
    return (const rigsim_latch *)rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_LATCHES) + latch;
}

static void reset(rs_actor *actor) {
    for (uint32_t i = 0; i < latch_count(actor->rig); i++) {
        const rigsim_latch *row = latch_row(actor, i);
        float gap = rs_described_distance(actor->rig, row->a, row->b);
        actor->latches[i] = gap <= row->start_range ? RIGSIM_LATCH_SHUT : RIGSIM_LATCH_OPEN;
    }
}

static rs_vec next_velocity(const rs_actor *actor, uint32_t node) {
    return rs_add_scaled(rs_node_velocity(actor, node), rs_node_force(actor, node),
                         rs_node_mobility(actor, node));
}

static void hold(rs_actor *actor, uint32_t latch) {
    const rigsim_latch *row = latch_row(actor, latch);
    uint32_t *state = &actor->latches[latch];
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
    for (uint32_t i = 0; i < latch_count(actor->rig); i++)
        if (actor->latches[i] != RIGSIM_LATCH_BROKEN)
            hold(actor, i);
}

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_UNLATCH, "unlatch", "", RS_WHOLE | RS_INDEXED, 0, 1, 0, "holds a latch open"),
    RS_SIGNAL(RIGSIM_SIGNAL_LATCH_STATE, "latch_state", "", RS_WHOLE | RS_INDEXED,
              "0 open, 1 shut, 2 broken"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    (void)key;
    return latch_count(rig);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    (void)key;
    return actor->latches[index];
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    uint32_t count = latch_count(actor->rig);
    actor->latches = count ? RS_CARVE(carver, uint32_t, count) : NULL;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "latches", 1, RIGSIM_TABLE_LATCHES, latch_count(actor->rig), i)
        rs_archive_below(archive, &actor->latches[i], RIGSIM_LATCH_BROKEN + 1);
    for (uint32_t i = 0; rs_archive_refitting(archive) && i < latch_count(actor->rig); i++) {
        const rigsim_latch *row = latch_row(actor, i);
        if (rs_row_is_new(archive, RIGSIM_TABLE_LATCHES, i) &&
            rs_node_distance(actor, row->a, row->b) > row->start_range)
            actor->latches[i] = RIGSIM_LATCH_OPEN;
    }
}

const rs_family rs_latches_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .transfer = transfer,
};
