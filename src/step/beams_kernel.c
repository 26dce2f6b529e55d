// The beam pass. Blocks go through three short loops (measure, law, apply) a run at a time, because the
// chain from a position to a force is longer than the processor can look ahead.
#include "rig/smoothing.h"
#include "step/beam_laws.h"
#include "step/step.h"

enum {
    RUN_BLOCKS = 16,
};

// One block between the loops.
typedef struct beam_work {
    rs_vecs span;       // m, from the far end to the near one
    rs_floats square;   // m^2, of the length; then the force over the length
    rs_floats approach; // m^2/s: the rate times the length
} beam_work;

// Copies of the pointers, which the compiler can then keep in registers.
typedef struct beam_pass {
    rs_actor *actor;
    const rs_layout *layout;
    rs_nodes nodes;
    rs_beam_block *blocks;
    const rs_block_ends *ends;
    const rs_picks *far_picks;
    bool smoothed; // constant where it is read, so that a rig without cutoffs pays nothing for them
} beam_pass;

RS_INLINE void measure(const beam_pass *pass, rs_block_kind kind, uint32_t block, beam_work *work) {
    const rs_node_row *near = &pass->nodes.rows[pass->ends[block].near_row];
    const rs_node_row *far = &pass->nodes.rows[pass->ends[block].far_row];
    bool picked = kind == RS_BLOCK_PICKED;
    wide3 span =
        w3_sub(w3_load(&near->position),
               picked ? w3_fetch(pass->nodes.position, &pass->far_picks[block]) : w3_load(&far->position));
    wide3 motion =
        w3_sub(w3_load(&near->velocity),
               picked ? w3_fetch(pass->nodes.velocity, &pass->far_picks[block]) : w3_load(&far->velocity));
    w3_store(&work->span, span);
    // The floor lets a beam of no length be divided by; its span is zero, so its force is too.
    w_store(&work->square, w_add(w3_dot(span, span), w_all(1e-30f)));
    w_store(&work->approach, w3_dot(span, motion));
}

static void mark_overloads(rs_actor *actor, uint32_t block, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t beam = actor->rig->layout.beam_of_slot[block * RS_LANES + rs_lowest_bit(lanes)];
        actor->beams.overloaded[beam / 32] |= 1u << beam % 32;
    }
}

RS_INLINE beam_rates rates_of(const beam_pass *pass, rs_block_kind kind, uint32_t block, beam_motion motion) {
    const rs_layout *layout = pass->layout;
    beam_rates own = {w_load(&pass->blocks[block].spring), w_load(&pass->blocks[block].damping)};
    if (kind < RS_BLOCK_BLENDED)
        return own;
    const rs_blend_block *blend = &layout->blends[block - layout->first_block[RS_BLOCK_BLENDED]];
    if (kind == RS_BLOCK_BLENDED)
        return blended_rates(blend, motion, own);
    beam_rates scale = {w_all(rs_control(pass->actor, RIGSIM_CONTROL_SPRING_SCALE, 0)),
                        w_all(rs_control(pass->actor, RIGSIM_CONTROL_DAMPING_SCALE, 0))};
    return shock_rates(blend, &layout->shocks[block - layout->first_block[RS_BLOCK_SHOCK]], motion, scale);
}

// Returns whether any lane is overloaded.
RS_INLINE bool apply_law(const beam_pass *pass, rs_block_kind kind, uint32_t block, beam_work *work) {
    rs_beam_block *beams = &pass->blocks[block];
    wide length = w_sqrt(w_load(&work->square)), over_length = w_div(w_all(1), length);
    wide rest_length = w_load(&beams->rest_length), gate = w_load(&beams->gate);
    beam_motion motion = {rest_length, w_sub(length, rest_length),
                          w_mul(w_load(&work->approach), over_length)};
    if (pass->smoothed)
        motion.rate = rs_felt_rate(pass->actor, block, motion.rate);
    beam_rates rates = rates_of(pass, kind, block, motion);
    wide stress = w_sub(w_mul(rates.spring, w_sub(rest_length, length)), w_mul(rates.damping, motion.rate));
    wide_mask overloaded = w_greater(w_abs(stress), gate);
    if (kind >= RS_BLOCK_BLENDED) {
        // Stops are the rig's and cannot be zeroed, so here a beam that exerts nothing is masked.
        const rs_blend_block *blend =
            &pass->layout->blends[block - pass->layout->first_block[RS_BLOCK_BLENDED]];
        wide_mask live = w_less(gate, w_all(INFINITY));
        wide_mask torn = w_greater(motion.extension, w_mul(w_load(&blend->break_stretch), rest_length));
        stress = w_keep(live, stress);
        overloaded = w_either(overloaded, w_both(live, torn));
    }
    w_store(&beams->stress, stress);
    w_store(&work->square, w_mul(stress, over_length));
    uint32_t lanes = w_bits(overloaded);
    if (RS_RARELY(lanes))
        mark_overloads(pass->actor, block, lanes);
    return lanes;
}

RS_INLINE void apply_force(const beam_pass *pass, rs_block_kind kind, uint32_t block, const beam_work *work) {
    wide3 force = w3_scale(w3_load(&work->span), w_load(&work->square));
    rs_vecs *near = &pass->nodes.rows[pass->ends[block].near_row].force;
    rs_vecs *far = &pass->nodes.rows[pass->ends[block].far_row].force;
    w3_store(near, w3_add(w3_load(near), force));
    if (kind == RS_BLOCK_PICKED)
        w3_sub_at(pass->nodes.force, &pass->far_picks[block], force);
    else
        w3_store(far, w3_sub(w3_load(far), force));
}

RS_INLINE bool push_kind(const beam_pass *pass, rs_block_kind kind) {
    beam_work work[RUN_BLOCKS];
    bool overloaded = false;
    uint32_t end = pass->layout->first_block[kind + 1];
    for (uint32_t first = pass->layout->first_block[kind]; first < end; first += RUN_BLOCKS) {
        uint32_t count = end - first < RUN_BLOCKS ? end - first : RUN_BLOCKS;
        for (uint32_t i = 0; i < count; i++)
            measure(pass, kind, first + i, &work[i]);
        for (uint32_t i = 0; i < count; i++)
            overloaded |= apply_law(pass, kind, first + i, &work[i]);
        for (uint32_t i = 0; i < count; i++)
            apply_force(pass, kind, first + i, &work[i]);
    }
    return overloaded;
}

RS_INLINE bool push_beams(rs_actor *actor, bool smoothed) {
    const rs_layout *layout = &actor->rig->layout;
    const beam_pass pass = {
        actor, layout, actor->nodes, actor->beams.blocks, layout->ends, layout->far_picks, smoothed};
    bool overloaded = push_kind(&pass, RS_BLOCK_PICKED);
    overloaded |= push_kind(&pass, RS_BLOCK_LINEAR);
    overloaded |= push_kind(&pass, RS_BLOCK_BLENDED);
    overloaded |= push_kind(&pass, RS_BLOCK_SHOCK);

    // Ghost rows hand their forces back, the wheels' included.
    const rs_node_row *ghosts = pass.nodes.rows + layout->row_count;
    for (uint32_t i = 0; i < layout->ghost_count; i++)
        w3_add_at(pass.nodes.force, &layout->ghost_picks[i], w3_load(&ghosts[i].force));
    return overloaded;
}

bool RS_KERNEL(rs_push_beams)(rs_actor *actor) {
    return actor->rig->layout.smoothed_count ? push_beams(actor, true) : push_beams(actor, false);
}
