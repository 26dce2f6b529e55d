// Gives picked blocks to the beams that join no row to a row.
//
// Each such beam is owned by one of its ends, and a row's blocks fan out from it: the first beam of each of
// its nodes, then the second, and so on. A block is full only if all eight nodes own one more beam, so
// owners are changed, along chains of neighbours, until they do.
#include "rig/planner.h"

#include <string.h>

enum {
    // Lanes. The beams of a thinner block are cheaper as leftovers, which cost more if they are blended.
    FEWEST_LINEAR = 6,
    FEWEST_BLENDED = 4,
    MOST_SEARCHED = 48, // nodes, in one search for a beam without an owner
    BUSIEST_NODE = 256, // beams searched at one node
};

typedef struct ownership {
    rs_planner *plan;
    rs_block_kind kind; // of the beams being shared out
    uint32_t *owner;    // of each beam; RIGSIM_NONE if it has none
    uint32_t *visit;    // for each node, the number of the last search that reached it
    uint32_t searches, unowned;
} ownership;

// Makes a node own one more beam, and no other node fewer. Returns that beam, or RIGSIM_NONE.
static uint32_t acquire(ownership *own, uint32_t start) {
    const rs_planner *plan = own->plan;
    const uint32_t *first = plan->beams_of_node.first;
    struct {
        uint32_t node, beam, from; // it was reached by a beam that it owns, from an earlier entry
    } queue[MOST_SEARCHED];
    queue[0].node = start;
    own->visit[start] = ++own->searches;
    for (uint32_t at = 0, count = 1; at < count && own->unowned; at++) {
        uint32_t node = queue[at].node;
        for (uint32_t i = first[node]; i < first[node + 1] && i - first[node] < BUSIEST_NODE; i++) {
            uint32_t beam = plan->beams_of_node.items[i], owner = own->owner[beam];
            if (plan->waiting[beam] != own->kind)
                continue;
            if (owner == RIGSIM_NONE) {
                for (; at; beam = queue[at].beam, at = queue[at].from)
                    own->owner[beam] = queue[at].node;
                own->owner[beam] = start;
                own->unowned--;
                return beam;
            }
            if (own->visit[owner] != own->searches && count < MOST_SEARCHED) {
                own->visit[owner] = own->searches;
                queue[count].node = owner;
                queue[count].beam = beam;
                queue[count++].from = at;
            }
        }
    }
    return RIGSIM_NONE;
}

// The next beam that a node owns, from entry *passed of its list on.
static uint32_t next_owned(const ownership *own, uint32_t node, uint32_t *passed) {
    const rs_adjacency *beams = &own->plan->beams_of_node;
    while (node != RIGSIM_NONE && beams->first[node] + *passed < beams->first[node + 1]) {
        uint32_t beam = beams->items[beams->first[node] + (*passed)++];
        if (own->owner[beam] == node)
            return beam;
    }
    return RIGSIM_NONE;
}

// Adds one block to a row's fan, if at least `fewest` of its lanes can be filled.
static bool deepen(ownership *own, uint32_t row, uint32_t fewest) {
    rs_lane_items nodes = rs_planned_nodes(own->plan, row);
    uint32_t filled = 0, missed = 0;
    for (uint32_t lane = 0; lane < RS_LANES && missed <= RS_LANES - fewest; lane++) {
        if (nodes.item[lane] != RIGSIM_NONE && acquire(own, nodes.item[lane]) != RIGSIM_NONE)
            filled |= 1u << lane;
        else
            missed++;
    }
    if (missed <= RS_LANES - fewest)
        return true;
    for (; filled; filled &= filled - 1, own->unowned++)
        own->owner[next_owned(own, nodes.item[rs_lowest_bit(filled)], &(uint32_t){0})] = RIGSIM_NONE;
    return false;
}

static void add_fan(const ownership *own, uint32_t row, rs_block_kind kind) {
    rs_lane_items nodes = rs_planned_nodes(own->plan, row);
    uint32_t passed[RS_LANES] = {0};
    for (;;) {
        rs_lane_items beams;
        uint32_t filled = 0;
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            filled += (beams.item[lane] = next_owned(own, nodes.item[lane], &passed[lane])) != RIGSIM_NONE;
        if (!filled)
            return;
        rs_plan_block(own->plan, kind, (rs_row_pair){row, 0}, beams);
    }
}

// Rows take turns, so that none strips its neighbours. Full blocks come first, and then thinner ones.
static void share_out(ownership *own, rs_block_kind picked_kind, uint32_t fewest, uint32_t *open_rows) {
    rs_planner *plan = own->plan;
    memset(own->owner, 0xff, plan->beam_count * sizeof *own->owner);
    own->unowned = 0;
    for (uint32_t beam = 0; beam < plan->beam_count; beam++)
        own->unowned += plan->waiting[beam] == own->kind;
    for (uint32_t lanes = RS_LANES; lanes >= fewest; lanes--) {
        uint32_t open = 0;
        for (; open < plan->rows.count; open++)
            open_rows[open] = open;
        while (open && own->unowned >= lanes) {
            uint32_t kept = 0;
            for (uint32_t at = 0; at < open; at++)
                if (own->unowned >= lanes && deepen(own, open_rows[at], lanes))
                    open_rows[kept++] = open_rows[at];
            open = kept;
        }
    }
    for (uint32_t row = 0; row < plan->rows.count; row++)
        add_fan(own, row, picked_kind);
}

void rs_plan_fans(rs_planner *plan) {
    ownership own = {.plan = plan,
                     .owner = RS_TAKE(&plan->scratch, uint32_t, plan->beam_count),
                     .visit = RS_TAKE(&plan->scratch, uint32_t, plan->node_count)};
    uint32_t *open_rows = RS_TAKE(&plan->scratch, uint32_t, plan->rows.count);
    if (plan->scratch.failed || !own.owner || !own.visit || !open_rows)
        return;
    own.kind = RS_BLOCK_LINEAR;
    share_out(&own, RS_BLOCK_PICKED, FEWEST_LINEAR, open_rows);
    own.kind = RS_BLOCK_BLENDED;
    share_out(&own, RS_BLOCK_PICKED_BLENDED, FEWEST_BLENDED, open_rows);
}
