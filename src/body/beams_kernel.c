// The beam pass. The chain from a position to a force is longer than the processor can look ahead, so blocks
// go a run at a time through two loops: one measures them, and the other applies each block's force while it
// works out the law of the block two further on.
#include "body/beam_laws.h"
#include "body/body.h"
#include "body/smoothing.h"

enum {
    RUN_BLOCKS = 24,
};

// One block between the loops.
typedef struct beam_measure {
    rs_vecs span;       // m, from the far end to the near one
    rs_floats square;   // m^2, of the length
    rs_floats approach; // m^2/s: the rate times the length
} beam_measure;

// One run. Its pointers are copies, which the compiler can keep in registers.
typedef struct beam_run {
    rs_block_kind kind; // constant wherever it is read, and so is `smoothed`
    bool smoothed;
    rs_actor *actor;
    rs_nodes nodes;
    size_t first, count;
    rs_beam_block *blocks;
    const rs_block_ends *ends;
    const rs_picks *far_picks;
    const rs_blend_block *blends;
    rs_smoothing smoothing;
} beam_run;

RS_INLINE bool is_picked(const beam_run *run) {
    return run->kind == RS_BLOCK_PICKED || run->kind == RS_BLOCK_PICKED_BLENDED;
}

RS_INLINE rs_node_row *row_at(const beam_run *run, uint32_t offset) {
    return (rs_node_row *)((char *)run->nodes.rows + offset);
}

RS_INLINE void measure(const beam_run *run, size_t i, beam_measure *measured) {
    const rs_node_row *near = row_at(run, run->ends[i].near_row), *far = row_at(run, run->ends[i].far_row);
    wide3 far_position =
        is_picked(run) ? w3_fetch(run->nodes.position, &run->far_picks[i]) : w3_load(&far->position);
    wide3 far_velocity =
        is_picked(run) ? w3_fetch(run->nodes.velocity, &run->far_picks[i]) : w3_load(&far->velocity);
    wide3 span = w3_sub(w3_load(&near->position), far_position);
    wide approach = w3_dot(span, w3_sub(w3_load(&near->velocity), far_velocity));
    w3_store(&measured->span, span);
    // The floor lets a beam of no length be divided by; its span is zero, so its force is too.
    w_store(&measured->square, w_add(w3_dot(span, span), w_all(RS_TINY)));
    w_store(&measured->approach, approach);
}

RS_INLINE const rs_blend_block *blend_of(const beam_run *run, size_t i) {
    return (const rs_blend_block *)((const char *)run->blends + run->ends[i].blend);
}

RS_INLINE beam_rates rates_of(const beam_run *run, size_t i, beam_motion motion) {
    beam_rates own = {w_load(&run->blocks[i].spring), w_load(&run->blocks[i].damping)};
    if (run->kind < RS_BLOCK_BLENDED)
        return own;
    if (run->kind != RS_BLOCK_SHOCK)
        return blended_rates(blend_of(run, i), motion, own);
    const rs_layout *layout = &run->actor->rig->layout;
    beam_rates scale = {w_all(rs_control(run->actor, RIGSIM_CONTROL_SPRING_SCALE, 0)),
                        w_all(rs_control(run->actor, RIGSIM_CONTROL_DAMPING_SCALE, 0))};
    return shock_rates(blend_of(run, i),
                       &layout->shocks[run->first + i - layout->first_block[RS_BLOCK_SHOCK]], motion, scale);
}

RS_INLINE wide_mask is_torn(const beam_run *run, size_t i, wide length) {
    wide rest_length = w_load(&run->blocks[i].rest_length);
    return w_greater(w_sub(length, rest_length),
                     w_mul(w_load(&blend_of(run, i)->break_stretch), rest_length));
}

// Stops are the rig's and cannot be zeroed, so a bounded beam that exerts nothing must be masked.
RS_INLINE wide_mask is_live(const beam_run *run, size_t i) {
    return w_less(w_load(&run->blocks[i].gate), w_all(INFINITY));
}

RS_INLINE wide_mask is_overloaded(const beam_run *run, size_t i, wide stress, wide length) {
    wide_mask overloaded = w_greater(w_abs(stress), w_load(&run->blocks[i].gate));
    return run->kind < RS_BLOCK_BLENDED
               ? overloaded
               : w_either(overloaded, w_both(is_live(run, i), is_torn(run, i, length)));
}

// Returns the force over the length.
RS_INLINE wide apply_law(const beam_run *run, size_t i, const beam_measure *measured, wide_mask *overloaded) {
    wide length = w_sqrt(w_load(&measured->square)), over_length = w_div(w_all(1), length);
    wide rest_length = w_load(&run->blocks[i].rest_length);
    beam_motion motion = {rest_length, w_sub(length, rest_length),
                          w_mul(w_load(&measured->approach), over_length)};
    if (run->smoothed)
        motion.rate = rs_felt_rate(run->smoothing, i, motion.rate);
    beam_rates rates = rates_of(run, i, motion);
    wide stress = w_sub(w_mul(rates.spring, w_sub(rest_length, length)), w_mul(rates.damping, motion.rate));
    if (run->kind >= RS_BLOCK_BLENDED)
        stress = w_keep(is_live(run, i), stress);
    *overloaded = w_either(*overloaded, is_overloaded(run, i, stress, length));
    w_store(&run->blocks[i].stress, stress);
    return w_mul(stress, over_length);
}

// The force on a near row is summed in registers for as long as blocks share that row.
typedef struct near_sum {
    wide3 force;
    uint32_t row;
} near_sum;

RS_INLINE void hand_over(const beam_run *run, const near_sum *sum) {
    rs_vecs *force = &row_at(run, sum->row)->force;
    w3_add_to(force, sum->force);
}

RS_INLINE void apply_force(const beam_run *run, size_t i, wide3 force, near_sum *sum) {
    if (run->ends[i].near_row == sum->row) {
        sum->force = w3_add(sum->force, force);
    } else {
        hand_over(run, sum);
        *sum = (near_sum){force, run->ends[i].near_row};
    }
    rs_vecs *far = &row_at(run, run->ends[i].far_row)->force;
    if (is_picked(run))
        w3_sub_at(run->nodes.force, &run->far_picks[i], force);
    else
        w3_store(far, w3_sub(w3_load(far), force));
}

RS_INLINE void mark_overloads(const beam_run *run, const beam_measure *measured) {
    for (size_t i = 0; i < run->count; i++) {
        const uint32_t *beams = run->actor->rig->layout.beam_of_slot + (run->first + i) * RS_LANES;
        wide length = w_sqrt(w_load(&measured[i].square));
        uint32_t lanes = w_bits(is_overloaded(run, i, w_load(&run->blocks[i].stress), length));
        for (; lanes; lanes &= lanes - 1)
            rs_set_bit(run->actor->beams.overloaded, beams[rs_lowest_bit(lanes)]);
    }
}

RS_INLINE bool push_run(const beam_run *run) {
    beam_measure measured[RUN_BLOCKS];
    for (size_t i = 0; i < run->count; i++)
        measure(run, i, &measured[i]);

    const wide zero = w_all(0);
    wide_mask overloaded = w_less(zero, zero);
    near_sum sum = {{zero, zero, zero}, run->ends[0].near_row};
    wide now = zero, next = zero;
    for (size_t i = 0; i < 2 && i < run->count; i++) {
        now = next;
        next = apply_law(run, i, &measured[i], &overloaded);
    }
    now = run->count > 1 ? now : next;
    for (size_t i = 0; i < run->count; i++) {
        wide later = i + 2 < run->count ? apply_law(run, i + 2, &measured[i + 2], &overloaded) : zero;
        apply_force(run, i, w3_scale(w3_load(&measured[i].span), now), &sum);
        now = next;
        next = later;
    }
    hand_over(run, &sum);

    if (!RS_RARELY(w_bits(overloaded)))
        return false;
    mark_overloads(run, measured);
    return true;
}

RS_INLINE bool push_kind(rs_actor *actor, rs_block_kind kind, bool smoothed) {
    const rs_layout *layout = &actor->rig->layout;
    bool overloaded = false;
    for (size_t first = layout->first_block[kind], end = layout->first_block[kind + 1]; first < end;
         first += RUN_BLOCKS) {
        const beam_run run = {
            .kind = kind,
            .smoothed = smoothed,
            .actor = actor,
            .nodes = actor->nodes,
            .first = first,
            .count = end - first < RUN_BLOCKS ? end - first : RUN_BLOCKS,
            .blocks = actor->beams.blocks + first,
            .ends = layout->ends + first,
            .far_picks = layout->far_picks + (kind < RS_BLOCK_SHOCK ? first : 0),
            .blends = layout->blends,
            .smoothing = smoothed ? rs_smoothing_from(actor, first) : (rs_smoothing){0},
        };
        overloaded |= push_run(&run);
    }
    return overloaded;
}

RS_INLINE bool push_kinds(rs_actor *actor, bool smoothed) {
    bool overloaded = push_kind(actor, RS_BLOCK_PICKED, smoothed);
    overloaded |= push_kind(actor, RS_BLOCK_LINEAR, smoothed);
    overloaded |= push_kind(actor, RS_BLOCK_BLENDED, smoothed);
    overloaded |= push_kind(actor, RS_BLOCK_PICKED_BLENDED, smoothed);
    return overloaded | push_kind(actor, RS_BLOCK_SHOCK, smoothed);
}

bool RS_KERNEL(rs_push_beams)(rs_actor *actor) {
    const rs_layout *layout = &actor->rig->layout;
    bool overloaded = layout->smoothed_count ? push_kinds(actor, true) : push_kinds(actor, false);

    // Ghost rows hand their forces back, the wheels' included.
    const rs_node_row *ghosts = actor->nodes.rows + layout->row_count;
    rs_quad *forces = actor->nodes.force;
    for (uint32_t i = 0, count = layout->ghost_count; i < count; i++)
        w3_add_at(forces, &layout->ghost_picks[i], w3_load(&ghosts[i].force));
    return overloaded;
}
