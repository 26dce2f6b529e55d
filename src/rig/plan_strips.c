// Seats the nodes that no wheel has, so that beams join row to row where they can.
//
// Each lane grows a strip of nodes through the structure, and all eight grow in step. For each new row the
// planner picks the recent rows that most lanes can find a common neighbour of, and those beams form blocks
// that need no fetching. Braced structures are full of triangles, so that takes about a third of the beams.
#include "rig/planner.h"

#include <string.h>

enum {
    WINDOW = 5, // recent rows that a new one may be joined to
    PATTERNS = 1 << WINDOW,
    MOST_CANDIDATES = 48,
    BUSIEST_NODE = 64, // beams searched at one node
    // A row-to-row block pays only if this many of its lanes are full.
    BLOCK_COST = 5,
};

// The unseated neighbours of one lane's recent nodes. Bit i of a pattern stands for the row i + 1 back.
typedef struct candidates {
    uint32_t node[MOST_CANDIDATES];
    uint8_t pattern[MOST_CANDIDATES];
    uint32_t count;
} candidates;

typedef struct grower {
    rs_planner *plan;
    rs_lane_items recent[WINDOW];
    candidates lanes[RS_LANES];
    uint32_t cursor[RS_LANES]; // where each lane looks for a node to start again from
    uint32_t unseated;
    bool *taken;
    uint8_t *position; // of each node in the list being made, plus 1
} grower;

static uint32_t bits_in(uint32_t pattern) {
    static const uint8_t NIBBLE[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return NIBBLE[pattern & 15] + NIBBLE[pattern >> 4];
}

static void find_candidates(const grower *strips, uint32_t lane, candidates *found) {
    const rs_planner *plan = strips->plan;
    const uint32_t *first = plan->beams_of_node.first;
    found->count = 0;
    for (uint32_t back = 0; back < WINDOW; back++) {
        uint32_t node = strips->recent[back].item[lane];
        for (uint32_t i = 0; node != RIGSIM_NONE && i < first[node + 1] - first[node] && i < BUSIEST_NODE;
             i++) {
            uint32_t beam = plan->beams_of_node.items[first[node] + i];
            uint32_t other = rs_other_end(&plan->beams[beam], node);
            if (plan->waiting[beam] != RS_BLOCK_LINEAR || strips->taken[other])
                continue;
            if (!strips->position[other] && found->count < MOST_CANDIDATES) {
                found->node[found->count] = other;
                found->pattern[found->count] = 0;
                strips->position[other] = (uint8_t)++found->count;
            }
            if (strips->position[other])
                found->pattern[strips->position[other] - 1] |= 1u << back;
        }
    }
    for (uint32_t i = 0; i < found->count; i++)
        strips->position[found->node[i]] = 0;
}

// The pattern whose beams outweigh the blocks that they need by most; 0 if none does.
static uint32_t best_pattern(const grower *strips) {
    int gain[PATTERNS] = {0};
    for (const candidates *lane = strips->lanes; lane < strips->lanes + RS_LANES; lane++) {
        // The most beams of each pattern that one candidate has: first where it has all, then from subsets.
        uint8_t joined[PATTERNS] = {0};
        for (uint32_t i = 0; i < lane->count; i++)
            joined[lane->pattern[i]] = (uint8_t)bits_in(lane->pattern[i]);
        for (uint32_t pattern = PATTERNS - 1; pattern; pattern--)
            for (uint32_t bits = joined[pattern] ? pattern : 0; bits; bits &= bits - 1)
                joined[pattern ^ 1u << rs_lowest_bit(bits)] = joined[pattern] - 1;
        for (uint32_t pattern = 1; pattern < PATTERNS; pattern++) {
            for (uint32_t bits = pattern; bits; bits &= bits - 1) {
                uint8_t fewer = joined[pattern ^ 1u << rs_lowest_bit(bits)];
                joined[pattern] = fewer > joined[pattern] ? fewer : joined[pattern];
            }
            gain[pattern] += joined[pattern];
        }
    }
    uint32_t best = 0;
    for (uint32_t pattern = 1; pattern < PATTERNS; pattern++) {
        gain[pattern] -= BLOCK_COST * (int)bits_in(pattern);
        best = gain[pattern] > gain[best] ? pattern : best;
    }
    return best;
}

// Ties go to the node with most neighbours in the strip, which keeps it compact, and then to the lowest.
static uint32_t best_candidate(const grower *strips, uint32_t lane, uint32_t pattern) {
    const candidates *found = &strips->lanes[lane];
    uint32_t best = RIGSIM_NONE, top = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t score = bits_in(found->pattern[i] & pattern) * (WINDOW + 1) + bits_in(found->pattern[i]);
        if (!strips->taken[found->node[i]] && (score > top || (score == top && found->node[i] < best))) {
            best = found->node[i];
            top = score;
        }
    }
    return best;
}

static uint32_t fresh_start(grower *strips, uint32_t lane) {
    uint32_t *cursor = &strips->cursor[lane];
    while (strips->taken[*cursor])
        *cursor = *cursor + 1 == strips->plan->node_count ? 0 : *cursor + 1;
    return *cursor;
}

static void grow_row(grower *strips) {
    rs_planner *plan = strips->plan;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        find_candidates(strips, lane, &strips->lanes[lane]);
    uint32_t pattern = best_pattern(strips);
    rs_lane_items nodes = rs_no_items();
    // Lanes that can go on choose before those that must start again.
    for (uint32_t turn = 0; turn < 2 * RS_LANES && strips->unseated; turn++) {
        uint32_t lane = turn % RS_LANES, *node = &nodes.item[lane];
        if (*node != RIGSIM_NONE)
            continue;
        *node = turn < RS_LANES ? best_candidate(strips, lane, pattern) : fresh_start(strips, lane);
        if (*node != RIGSIM_NONE) {
            strips->taken[*node] = true;
            strips->unseated--;
        }
    }
    uint32_t row = rs_plan_row(plan, nodes);
    for (uint32_t back = 0; back < WINDOW && back < row; back++)
        rs_plan_join(plan, RS_BLOCK_LINEAR, (rs_row_pair){row, row - back - 1}, BLOCK_COST);
    memmove(strips->recent + 1, strips->recent, (WINDOW - 1) * sizeof *strips->recent);
    strips->recent[0] = nodes;
}

void rs_plan_strips(rs_planner *plan) {
    grower *strips = RS_TAKE(&plan->scratch, grower, 1);
    bool *taken = RS_TAKE(&plan->scratch, bool, plan->node_count);
    uint8_t *position = RS_TAKE(&plan->scratch, uint8_t, plan->node_count);
    if (!strips || !taken || !position)
        return;
    strips->plan = plan;
    strips->taken = taken;
    strips->position = position;
    for (uint32_t back = 0; back < WINDOW; back++)
        strips->recent[back] = rs_no_items();
    for (uint32_t node = 0; node < plan->node_count; node++) {
        taken[node] = plan->slot_of_node[node] != RIGSIM_NONE;
        strips->unseated += !taken[node];
    }
    // Lanes start evenly apart, so that they seldom want the same nodes.
    for (uint32_t node = 0, passed = 0; node < plan->node_count; node++)
        if (!taken[node])
            strips->cursor[RS_LANES - 1 - (strips->unseated - ++passed) * RS_LANES / strips->unseated] = node;
    while (strips->unseated && !plan->scratch.failed)
        grow_row(strips);
}
