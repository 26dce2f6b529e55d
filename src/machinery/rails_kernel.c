// Slide nodes that are well within a segment of their own actor's rails, eight at a time. That is nearly all,
// at nearly every step. The rest have their turns in rails.c.
#include "base/simd/wide.h"
#include "machinery/links.h"

typedef struct slide_block {
    rs_picks nodes, starts, ends;
    rs_floats spring, tolerance, break_force;
} slide_block;

// Leaves a lane empty unless it is on a sound segment of its own actor, with no slack to take up.
static void gather(const rs_actor *actor, uint32_t first, uint32_t count, slide_block *block) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_slide_node *rows =
        (const rigsim_slide_node *)rs_desc_rows(rig->desc, RIGSIM_TABLE_SLIDE_NODES) + first;
    const rs_grip *grips = rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, first);
    for (uint32_t lane = 0; lane < count; lane++) {
        if (grips[lane].other || grips[lane].target >= rig->links->segment_count || grips[lane].slack > 0)
            continue;
        const rs_segment *segment = &rig->links->segments[grips[lane].target];
        if (rs_segment_is_broken(actor, segment))
            continue;
        block->nodes.offset[lane] = rs_node_pick(rig, rows[lane].node);
        block->starts.offset[lane] = rs_node_pick(rig, segment->a);
        block->ends.offset[lane] = rs_node_pick(rig, segment->b);
        block->spring.lane[lane] = rows[lane].spring;
        block->tolerance.lane[lane] = rows[lane].tolerance;
        block->break_force.lane[lane] = rows[lane].break_force;
    }
}

uint32_t RS_KERNEL(rs_pull_plain_slides)(rs_actor *actor, uint32_t first, uint32_t count) {
    slide_block block = {rs_idle_picks(), rs_idle_picks(), .ends = rs_idle_picks()};
    const wide zero = w_all(0), one = w_all(1);
    gather(actor, first, count, &block);
    const wide3 start = w3_fetch(actor->nodes.position, &block.starts);
    const wide3 span = w3_sub(w3_fetch(actor->nodes.position, &block.ends), start);
    const wide3 offset = w3_sub(w3_fetch(actor->nodes.position, &block.nodes), start);
    const wide span_square = w3_dot(span, span), fraction = w_div(w3_dot(offset, span), span_square);
    const wide3 gap = w3_sub(w3_scale(span, fraction), offset);
    const wide distance = w3_length(gap), spare = w_min(fraction, w_sub(one, fraction));
    const wide tension = w_mul(w_load(&block.spring), w_max(w_sub(distance, w_load(&block.tolerance)), zero));

    // An empty lane has no span, and so no fraction that is a number.
    const wide_mask is_plain =
        w_both(w_greater(w_mul(spare, w_sqrt(span_square)), w_mul(w_all(RS_END_ZONE), distance)),
               w_at_most(tension, w_load(&block.break_force)));
    const wide3 force = w3_select(is_plain, w3_scale(gap, w_div(tension, distance)), w3_zero());
    const wide3 on_end = w3_scale(force, w_keep(is_plain, fraction));
    w3_add_at(actor->nodes.force, &block.nodes, force);
    w3_add_at(actor->nodes.force, &block.starts, w3_sub(on_end, force));
    w3_sub_at(actor->nodes.force, &block.ends, on_end);
    return w_bits(is_plain);
}
