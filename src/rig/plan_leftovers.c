// Gives blocks to the beams that fit no row, by making ghost rows for their ends.
#include "rig/planner.h"
#include "rig/row_groups.h"

#include <rigsim/structure.h>

static rs_lane_items ends_of(const rs_planner *plan, rs_lane_items beams, bool far) {
    rs_lane_items nodes = rs_no_items();
    for (uint32_t lane = 0; lane < RS_LANES && beams.item[lane] != RIGSIM_NONE; lane++)
        nodes.item[lane] = far ? plan->beams[beams.item[lane]].b : plan->beams[beams.item[lane]].a;
    return nodes;
}

static void add_block(rs_planner *plan, rs_block_kind kind, rs_lane_items beams) {
    rs_row_pair ends = {0, 0};
    if (kind < RS_BLOCK_PARKED)
        ends.near_row = rs_plan_ghost(plan, ends_of(plan, beams, false));
    if (kind == RS_BLOCK_BLENDED || kind == RS_BLOCK_SHOCK)
        ends.far_row = rs_plan_ghost(plan, ends_of(plan, beams, true));
    rs_plan_block(plan, kind == RS_BLOCK_LINEAR ? RS_BLOCK_PICKED : kind, ends, beams);
}

// Fills empty lanes with beams of one kind, from beam *next on. Returns how many lanes are then full.
static uint32_t fill(const rs_planner *plan, rs_block_kind kind, uint32_t *next, rs_lane_items *beams,
                     uint32_t filled) {
    for (; filled < RS_LANES && *next < plan->beam_count; ++*next)
        if (plan->waiting[*next] == kind)
            beams->item[filled++] = *next;
    return filled;
}

enum {
    DEEPEST_FAN = 4, // blocks
};

// Claims `depth` of a node's linear beams for one lane, from entry *next of the lists on. False if too few
// wait.
static bool claim_fan(rs_planner *plan, uint32_t node, uint32_t *next, uint32_t depth, uint32_t lane,
                      rs_lane_items *blocks) {
    uint32_t found = 0;
    for (; found < depth && *next < plan->beams_of_node.first[node + 1]; ++*next)
        if (plan->waiting[plan->beams_of_node.items[*next]] == RS_BLOCK_LINEAR)
            blocks[found++].item[lane] = plan->beams_of_node.items[*next];
    for (uint32_t i = 0; found == depth && i < depth; i++)
        plan->waiting[blocks[i].item[lane]] = RS_BLOCK_KINDS;
    return found == depth;
}

// Leftovers gather at busy nodes, so one ghost row of those serves several blocks.
static void add_ghost_fans(rs_planner *plan, uint32_t depth) {
    rs_lane_items hubs, blocks[DEEPEST_FAN];
    uint32_t lanes = 0, next = 0;
    for (uint32_t node = 0; node < plan->node_count; node++) {
        while (claim_fan(plan, node, &next, depth, lanes, blocks)) {
            hubs.item[lanes++] = node;
            if (lanes < RS_LANES)
                continue;
            rs_row_pair rows = {rs_plan_ghost(plan, hubs), 0};
            for (uint32_t i = 0; i < depth; i++)
                rs_plan_block(plan, RS_BLOCK_PICKED, rows, blocks[i]);
            lanes = 0;
        }
    }
    while (lanes--)
        for (uint32_t i = 0; i < depth; i++)
            plan->waiting[blocks[i].item[lanes]] = RS_BLOCK_LINEAR;
}

// They need no ghosts: the pass over members reads the rows themselves.
static void add_elbows_along_rows(rs_planner *plan) {
    const rigsim_elbow *rows = rs_desc_rows(plan->desc, RIGSIM_TABLE_ELBOWS);
    uint32_t row_count = rs_desc_count(plan->desc, RIGSIM_TABLE_ELBOWS), count = 0;
    rs_triple *triples = RS_TAKE(&plan->scratch, rs_triple, row_count);
    uint32_t *beams = RS_TAKE(&plan->scratch, uint32_t, row_count),
             *slots = RS_TAKE(&plan->scratch, uint32_t, row_count);
    for (uint32_t i = 0; !plan->scratch.failed && i < row_count; i++) {
        const rigsim_beam *beam = &plan->beams[rows[i].beam];
        if (plan->waiting[rows[i].beam] != RS_BLOCK_ELBOW)
            continue;
        plan->waiting[beams[count] = rows[i].beam] = RS_BLOCK_KINDS; // in case it is named twice
        triples[count++] = rs_elbow_triple(plan->slot_of_node[beam->a], plan->slot_of_node[beam->b],
                                           plan->slot_of_node[rows[i].corner]);
    }
    const uint32_t block_count = rs_group_by_rows(triples, count, slots, &plan->scratch);
    rs_lane_items *blocks = RS_TAKE(&plan->scratch, rs_lane_items, block_count);
    for (uint32_t block = 0; blocks && block < block_count; block++)
        blocks[block] = rs_no_items();
    for (uint32_t i = 0; i < count; i++) {
        plan->waiting[beams[i]] = RS_BLOCK_ELBOW;
        if (blocks && slots[i] != RIGSIM_NONE)
            blocks[slots[i] / RS_LANES].item[slots[i] % RS_LANES] = beams[i];
    }
    for (uint32_t block = 0; blocks && block < block_count; block++)
        rs_plan_block(plan, RS_BLOCK_ELBOW, (rs_row_pair){0, 0}, blocks[block]);
    plan->row_elbow_blocks = block_count;
}

void rs_plan_leftovers(rs_planner *plan) {
    add_elbows_along_rows(plan);
    for (uint32_t depth = DEEPEST_FAN; depth > 1; depth--)
        add_ghost_fans(plan, depth);
    static const rs_block_kind kinds[] = {RS_BLOCK_ELBOW, RS_BLOCK_GAS,     RS_BLOCK_STRUT, RS_BLOCK_PARKED,
                                          RS_BLOCK_SHOCK, RS_BLOCK_BLENDED, RS_BLOCK_LINEAR};
    uint32_t next[RS_BLOCK_KINDS] = {0};
    for (const rs_block_kind *kind = kinds; kind < kinds + RS_COUNT_OF(kinds); kind++) {
        rs_lane_items beams = rs_no_items();
        for (uint32_t filled; (filled = fill(plan, *kind, &next[*kind], &beams, 0)); beams = rs_no_items()) {
            // A linear beam is a blended one without bounds, so it can ride in a spare lane.
            if (*kind == RS_BLOCK_BLENDED)
                fill(plan, RS_BLOCK_LINEAR, &next[RS_BLOCK_LINEAR], &beams, filled);
            add_block(plan, *kind, beams);
        }
    }
}
