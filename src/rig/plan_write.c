// Turns a finished plan into the arrays that the kernels read.
#include "base/maths.h"
#include "rig/planner.h"

#include <string.h>

static uint32_t final_row(const rs_layout *layout, uint32_t row) {
    return row & RS_PLANNED_GHOST ? layout->row_count + (row & ~RS_PLANNED_GHOST) : row;
}

// An empty lane gets no force, so any node will do for it. Different ones keep its sums from waiting on
// each other.
static rs_picks picks_of(const rs_layout *layout, rs_lane_items nodes) {
    rs_picks picks;
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        uint32_t quad = nodes.item[lane] == RIGSIM_NONE ? lane : layout->quad_of_node[nodes.item[lane]];
        picks.offset[lane] = quad * (uint32_t)sizeof(rs_quad);
    }
    return picks;
}

static void write_nodes(const rs_planner *plan, rs_layout *layout) {
    memset(layout->node_of_quad, 0xff, layout->row_count * RS_LANES * sizeof *layout->node_of_quad);
    for (uint32_t node = 0; node < plan->node_count; node++) {
        uint32_t slot = plan->slot_of_node[node], lane = slot % RS_LANES;
        layout->quad_of_node[node] = slot - lane + rs_quad_of_lane(lane);
        layout->node_of_quad[layout->quad_of_node[node]] = node;
    }
    for (uint32_t ghost = 0; ghost < layout->ghost_count; ghost++)
        layout->ghost_picks[ghost] = picks_of(layout, rs_planned_nodes(plan, RS_PLANNED_GHOST | ghost));
}

static void write_blend(rs_blend_block *block, uint32_t lane, const rigsim_beam *beam, bool is_shock) {
    uint32_t law = is_shock ? RIGSIM_LAW_BOUNDED : beam->law;
    bool bounded = law == RIGSIM_LAW_BOUNDED;
    float short_bound = law == RIGSIM_LAW_ROPE ? 0 : RIGSIM_UNLIMITED;
    float long_bound = law == RIGSIM_LAW_SUPPORT ? 0 : RIGSIM_UNLIMITED;
    bool gradual = bounded && beam->blend_length > 1 / RIGSIM_UNLIMITED;
    block->short_bound.lane[lane] = bounded ? beam->short_bound : short_bound;
    block->long_bound.lane[lane] = bounded ? beam->long_bound : long_bound;
    block->break_stretch.lane[lane] = beam->break_stretch;
    block->gain.lane[lane] = gradual ? 1 / beam->blend_length : RIGSIM_UNLIMITED;
    block->cap.lane[lane] = gradual && !(beam->flags & RIGSIM_BEAM_BLEND_CAPPED) ? RIGSIM_UNLIMITED : 1;
    block->stop_spring.lane[lane] = bounded ? beam->stop_spring : 0;
    block->stop_damping.lane[lane] = bounded ? beam->stop_damping : RS_SLACK_DAMPING * beam->damping;
}

static void write_stroke(rs_stroke_block *block, uint32_t lane, const rigsim_stroke *stroke) {
    block->spring.lane[lane] = stroke->spring;
    block->damping.lane[lane] = stroke->damping;
    block->spring_progression.lane[lane] = stroke->spring_progression;
    block->damping_progression.lane[lane] = stroke->damping_progression;
    block->split_speed.lane[lane] = stroke->split_speed;
    block->slow_factor.lane[lane] = stroke->slow_factor;
    block->fast_factor.lane[lane] = stroke->fast_factor;
}

static void write_shock(rs_shock_block *block, uint32_t lane, const rigsim_shock *shock) {
    block->law.lane[lane] = (float)shock->law;
    write_stroke(&block->compression, lane, &shock->compression);
    write_stroke(&block->rebound, lane, &shock->rebound);
}

static uint32_t row_offset(const rs_layout *layout, uint32_t row) {
    return final_row(layout, row) * (uint32_t)sizeof(rs_node_row);
}

// The spokes of like wheels share one blend, which saves cache.
static uint32_t add_blend(const rs_planner *plan, rs_layout *layout, const rs_planned_block *block) {
    rs_blend_block blend = {0};
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        if (block->beams.item[lane] != RIGSIM_NONE)
            write_blend(&blend, lane, &plan->beams[block->beams.item[lane]], block->kind == RS_BLOCK_SHOCK);
    const void *last = &layout->blends[layout->blend_count ? layout->blend_count - 1 : 0], *bits = &blend;
    if (!layout->blend_count || memcmp(last, bits, sizeof blend) != 0)
        layout->blends[layout->blend_count++] = blend;
    return (layout->blend_count - 1) * (uint32_t)sizeof blend;
}

static void write_block(const rs_planner *plan, rs_layout *layout, const rs_planned_block *block,
                        uint32_t index) {
    const rigsim_shock *shocks = rs_desc_rows(plan->desc, RIGSIM_TABLE_SHOCKS);
    rs_lane_items near = rs_planned_nodes(plan, block->ends.near_row), far = rs_no_items();
    bool has_blend = block->kind >= RS_BLOCK_BLENDED && block->kind <= RS_BLOCK_SHOCK;
    layout->ends[index] =
        (rs_block_ends){row_offset(layout, block->ends.near_row), row_offset(layout, block->ends.far_row),
                        has_blend ? add_blend(plan, layout, block) : 0};
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        uint32_t beam = layout->beam_of_slot[index * RS_LANES + lane] = block->beams.item[lane];
        if (beam == RIGSIM_NONE)
            continue;
        layout->slot_of_beam[beam] = index * RS_LANES + lane;
        far.item[lane] = rs_other_end(&plan->beams[beam], near.item[lane]);
        if (block->kind == RS_BLOCK_SHOCK)
            write_shock(&layout->shocks[index - layout->first_block[RS_BLOCK_SHOCK]], lane,
                        &shocks[plan->shock_of_beam[beam]]);
    }
    if (block->kind == RS_BLOCK_PICKED || block->kind == RS_BLOCK_PICKED_BLENDED)
        layout->far_picks[index] = picks_of(layout, far);
}

static rs_wheel_bank final_bank(const rs_planner *plan, const rs_layout *layout,
                                const rs_wheel_bank *planned) {
    rs_wheel_bank bank = *planned;
    const rigsim_wheel *wheels = rs_desc_rows(plan->desc, RIGSIM_TABLE_WHEELS);
    rs_lane_items arms = rs_no_items(), nears = rs_no_items();
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        if (bank.wheel[lane] == rs_desc_count(plan->desc, RIGSIM_TABLE_WHEELS))
            break;
        const rigsim_wheel *wheel = &wheels[bank.wheel[lane]];
        if (wheel->flags & RIGSIM_WHEEL_RIM_DRIVEN) {
            bank.rim_driven_radius.lane[lane] = wheel->radius;
            bank.has_driven_rims = true;
        }
        if ((lane && bank.wheel[lane] == bank.wheel[lane - 1]) || wheel->arm_node == RIGSIM_NONE)
            continue;
        arms.item[lane] = wheel->arm_node;
        nears.item[lane] = wheel->near_node == RIGSIM_NONE ? wheel->axle_a : wheel->near_node;
        bank.reaction.lane[lane] = wheel->flags & RIGSIM_WHEEL_REVERSED ? -wheel->reaction : wheel->reaction;
    }
    bank.arm = picks_of(layout, arms);
    bank.near = picks_of(layout, nears);
    for (int side = 0; side < 2; side++)
        bank.hub_rows[side] = final_row(layout, bank.hub_rows[side]);
    return bank;
}

static bool is_smoothed(const rs_planner *plan, const rs_layout *layout, uint32_t block) {
    for (uint32_t slot = block * RS_LANES; slot < (block + 1) * RS_LANES; slot++)
        if (layout->beam_of_slot[slot] != RIGSIM_NONE &&
            plan->beams[layout->beam_of_slot[slot]].damping_cutoff > 0)
            return true;
    return false;
}

static void write_smoothing(const rs_planner *plan, rs_layout *layout, rs_pool *pool) {
    uint32_t block_count = layout->first_block[RS_BLOCK_KINDS], next = 0;
    for (uint32_t block = 0; block < block_count; block++)
        layout->smoothed_count += is_smoothed(plan, layout, block);
    if (!layout->smoothed_count)
        return;
    layout->smoothing_of_block = RS_TAKE(pool, uint32_t, block_count);
    layout->retentions = RS_TAKE(pool, rs_floats, layout->smoothed_count);
    if (pool->failed)
        return;
    for (uint32_t block = 0; block < block_count; block++)
        layout->smoothing_of_block[block] = is_smoothed(plan, layout, block) ? next++ : RIGSIM_NONE;
    for (uint32_t beam = 0; beam < plan->beam_count; beam++) {
        uint32_t slot = layout->slot_of_beam[beam], place = layout->smoothing_of_block[slot / RS_LANES];
        if (place != RIGSIM_NONE)
            layout->retentions[place].lane[slot % RS_LANES] = rs_beam_retention(&plan->beams[beam]);
    }
}

static void take_arrays(const rs_planner *plan, rs_layout *layout, rs_pool *pool) {
    const uint32_t *first = layout->first_block;
    layout->quad_of_node = RS_TAKE(pool, uint32_t, plan->node_count);
    layout->node_of_quad = RS_TAKE(pool, uint32_t, layout->row_count * RS_LANES);
    layout->ghost_picks = RS_TAKE(pool, rs_picks, layout->ghost_count);
    layout->ends = RS_TAKE(pool, rs_block_ends, plan->blocks.count);
    layout->far_picks = RS_TAKE(pool, rs_picks, first[RS_BLOCK_SHOCK]);
    layout->blends = RS_TAKE(pool, rs_blend_block, first[RS_BLOCK_PARKED] - first[RS_BLOCK_BLENDED]);
    layout->shocks = RS_TAKE(pool, rs_shock_block, first[RS_BLOCK_PARKED] - first[RS_BLOCK_SHOCK]);
    layout->slot_of_beam = RS_TAKE(pool, uint32_t, plan->beam_count);
    layout->beam_of_slot = RS_TAKE(pool, uint32_t, plan->blocks.count * RS_LANES);
    layout->banks = RS_TAKE(pool, rs_wheel_bank, layout->bank_count);
    layout->ring_rows = RS_TAKE(pool, rs_ring_row, plan->ring_rows.count);
}

void rs_plan_write(const rs_planner *plan, rs_layout *layout, rs_pool *pool) {
    const rs_planned_block *blocks = plan->blocks.items;
    *layout = (rs_layout){.row_count = plan->rows.count,
                          .ghost_count = plan->ghosts.count,
                          .bank_count = plan->banks.count,
                          .row_elbow_blocks = plan->row_elbow_blocks};
    for (uint32_t i = 0; i < plan->blocks.count; i++)
        for (uint32_t later = blocks[i].kind + 1; later <= RS_BLOCK_KINDS; later++)
            layout->first_block[later]++;
    take_arrays(plan, layout, pool);
    if (pool->failed)
        return;

    write_nodes(plan, layout);
    uint32_t written[RS_BLOCK_KINDS] = {0};
    for (const rs_planned_block *block = blocks; block && block < blocks + plan->blocks.count; block++)
        write_block(plan, layout, block, layout->first_block[block->kind] + written[block->kind]++);
    write_smoothing(plan, layout, pool);
    for (uint32_t i = 0; i < plan->banks.count; i++)
        layout->banks[i] = final_bank(plan, layout, (const rs_wheel_bank *)plan->banks.items + i);
    for (uint32_t i = 0; i < plan->ring_rows.count; i++) {
        layout->ring_rows[i] = ((const rs_ring_row *)plan->ring_rows.items)[i];
        layout->ring_rows[i].row = final_row(layout, layout->ring_rows[i].row);
    }
}
