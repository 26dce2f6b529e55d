// Plans a layout: sorts beams by law, runs the planner's parts in order, and keeps the books for them.
#include "rig/planner.h"

#include <rigsim/structure.h>
#include <string.h>

rs_lane_items rs_no_items(void) {
    rs_lane_items none;
    memset(&none, 0xff, sizeof none);
    return none;
}

uint32_t rs_plan_append(rs_planner *plan, rs_array *array, const void *item, size_t size) {
    void *place = plan->scratch.failed ? NULL : rs_array_push(array, &plan->scratch.allocator, size, 1);
    plan->scratch.failed |= !place;
    if (place)
        memcpy(place, item, size);
    return array->count - 1;
}

uint32_t rs_plan_row(rs_planner *plan, rs_lane_items nodes) {
    uint32_t row = rs_plan_append(plan, &plan->rows, &nodes, sizeof nodes);
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        if (nodes.item[lane] != RIGSIM_NONE)
            plan->slot_of_node[nodes.item[lane]] = row * RS_LANES + lane;
    return row;
}

uint32_t rs_plan_ghost(rs_planner *plan, rs_lane_items nodes) {
    return RS_PLANNED_GHOST | rs_plan_append(plan, &plan->ghosts, &nodes, sizeof nodes);
}

rs_lane_items rs_planned_nodes(const rs_planner *plan, uint32_t row) {
    const rs_lane_items *all = row & RS_PLANNED_GHOST ? plan->ghosts.items : plan->rows.items;
    return plan->scratch.failed ? rs_no_items() : all[row & ~RS_PLANNED_GHOST];
}

void rs_plan_block(rs_planner *plan, rs_block_kind kind, rs_row_pair ends, rs_lane_items beams) {
    rs_plan_append(plan, &plan->blocks, &(rs_planned_block){kind, ends, beams}, sizeof(rs_planned_block));
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        if (beams.item[lane] != RIGSIM_NONE)
            plan->waiting[beams.item[lane]] = RS_BLOCK_KINDS;
}

static uint32_t waiting_beam(const rs_planner *plan, uint32_t a, uint32_t b, rs_block_kind kind) {
    static const uint32_t BUSIEST_NODE = 64; // beams; searching further would make planning quadratic
    const uint32_t *first = plan->beams_of_node.first;
    if (a == RIGSIM_NONE || b == RIGSIM_NONE)
        return RIGSIM_NONE;
    for (uint32_t i = first[a]; i < first[a + 1] && i - first[a] < BUSIEST_NODE; i++) {
        uint32_t beam = plan->beams_of_node.items[i];
        if (plan->waiting[beam] == kind && rs_other_end(&plan->beams[beam], a) == b)
            return beam;
    }
    return RIGSIM_NONE;
}

void rs_plan_join(rs_planner *plan, rs_block_kind kind, rs_row_pair rows, uint32_t fewest) {
    rs_lane_items near = rs_planned_nodes(plan, rows.near_row), far = rs_planned_nodes(plan, rows.far_row);
    rs_lane_items beams = rs_no_items();
    uint32_t missed = 0;
    for (uint32_t lane = 0; lane < RS_LANES && missed <= RS_LANES - fewest; lane++) {
        uint32_t beam = waiting_beam(plan, near.item[lane], far.item[lane], kind);
        // With a ghost row, two lanes can hold the two ends of one beam.
        for (uint32_t earlier = 0; earlier < lane; earlier++)
            beam = beams.item[earlier] == beam ? RIGSIM_NONE : beam;
        beams.item[lane] = beam;
        missed += beam == RIGSIM_NONE;
    }
    if (missed <= RS_LANES - fewest)
        rs_plan_block(plan, kind, rows, beams);
}

static rs_block_kind kind_for(const rigsim_beam *beam, bool is_shock) {
    if (!rs_beam_holds(beam) || beam->a == beam->b)
        return RS_BLOCK_PARKED;
    if (is_shock)
        return RS_BLOCK_SHOCK;
    bool is_plain = beam->law == RIGSIM_LAW_LINEAR && beam->break_stretch >= RIGSIM_UNLIMITED;
    return is_plain ? RS_BLOCK_LINEAR : RS_BLOCK_BLENDED;
}

static void give_law(rs_planner *plan, uint32_t beam, rs_block_kind kind) {
    if (plan->waiting[beam] != RS_BLOCK_PARKED)
        plan->waiting[beam] = kind;
}

static void sort_beams_by_law(rs_planner *plan) {
    const rigsim_shock *shocks = rs_desc_rows(plan->desc, RIGSIM_TABLE_SHOCKS);
    memset(plan->shock_of_beam, 0xff, plan->beam_count * sizeof *plan->shock_of_beam);
    for (uint32_t i = 0; i < rs_desc_count(plan->desc, RIGSIM_TABLE_SHOCKS); i++)
        plan->shock_of_beam[shocks[i].beam] = i;
    for (uint32_t i = 0; i < plan->beam_count; i++)
        plan->waiting[i] = kind_for(&plan->beams[i], plan->shock_of_beam[i] != RIGSIM_NONE);

    const rigsim_strut *struts = rs_desc_rows(plan->desc, RIGSIM_TABLE_STRUTS);
    const rigsim_gas_spring *gas_springs = rs_desc_rows(plan->desc, RIGSIM_TABLE_GAS_SPRINGS);
    const rigsim_elbow *elbows = rs_desc_rows(plan->desc, RIGSIM_TABLE_ELBOWS);
    for (uint32_t i = 0; i < rs_desc_count(plan->desc, RIGSIM_TABLE_STRUTS); i++)
        give_law(plan, struts[i].beam, RS_BLOCK_STRUT);
    for (uint32_t i = 0; i < rs_desc_count(plan->desc, RIGSIM_TABLE_GAS_SPRINGS); i++)
        give_law(plan, gas_springs[i].beam, RS_BLOCK_GAS);
    for (uint32_t i = 0; i < rs_desc_count(plan->desc, RIGSIM_TABLE_ELBOWS); i++)
        give_law(plan, elbows[i].beam, RS_BLOCK_ELBOW);
}

bool rs_layout_plan(rs_layout *layout, const rigsim_desc *desc, rs_adjacency beams_of_node, rs_pool *pool) {
    rs_planner plan = {
        .desc = desc,
        .beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS),
        .node_count = rs_desc_count(desc, RIGSIM_TABLE_NODES),
        .beam_count = rs_desc_count(desc, RIGSIM_TABLE_BEAMS),
        .beams_of_node = beams_of_node,
        .scratch = {.allocator = pool->allocator},
    };
    plan.slot_of_node = RS_TAKE(&plan.scratch, uint32_t, plan.node_count);
    plan.shock_of_beam = RS_TAKE(&plan.scratch, uint32_t, plan.beam_count);
    plan.waiting = RS_TAKE(&plan.scratch, uint8_t, plan.beam_count);
    if (!plan.scratch.failed) {
        memset(plan.slot_of_node, 0xff, plan.node_count * sizeof *plan.slot_of_node);
        sort_beams_by_law(&plan);
        rs_plan_wheels(&plan);
        rs_plan_strips(&plan);
        rs_plan_fans(&plan);
        rs_plan_leftovers(&plan);
    }
    if (!plan.scratch.failed)
        rs_plan_write(&plan, layout, pool);
    pool->failed |= plan.scratch.failed;

    rs_array *arrays[] = {&plan.rows, &plan.ghosts, &plan.blocks, &plan.banks, &plan.ring_rows};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++)
        rs_array_release(arrays[i], &pool->allocator);
    rs_pool_release(&plan.scratch);
    return !pool->failed;
}
