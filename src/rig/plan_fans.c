// Seats the nodes that no wheel has, and gives blocks to their linear beams.
//
// Each beam is owned by one of its ends. Nodes that own as many beams share a row, and the row's blocks fan
// out from it: the first beam of each node, then the second, and so on.
#include "base/sort.h"
#include "rig/planner.h"

#include <string.h>

enum {
    FEWEST_IN_FAN = 3, // lanes; the beams of a thinner block are cheaper as leftovers
    BALANCING_PASSES = 3,
};

typedef struct ownership {
    uint32_t *owner; // of each beam; RIGSIM_NONE if it is not for a fan
    uint32_t *owned; // by each node
} ownership;

static bool is_free(const rs_planner *plan, uint32_t node) {
    return plan->slot_of_node[node] == RIGSIM_NONE;
}

// Gives the beam to whichever free end owns fewer, so that rows come out even.
static void choose_owner(const rs_planner *plan, ownership *own, uint32_t index) {
    const rigsim_beam *beam = &plan->beams[index];
    uint32_t *owner = &own->owner[index];
    if (*owner != RIGSIM_NONE)
        own->owned[*owner]--;
    if (is_free(plan, beam->a) && (!is_free(plan, beam->b) || own->owned[beam->a] <= own->owned[beam->b]))
        *owner = beam->a;
    else if (is_free(plan, beam->b))
        *owner = beam->b;
    if (*owner != RIGSIM_NONE)
        own->owned[*owner]++;
}

static void add_fan(rs_planner *plan, const ownership *own, rs_lane_items nodes) {
    const uint32_t *first = plan->beams_of_node.first, *items = plan->beams_of_node.items;
    uint32_t row = rs_plan_row(plan, nodes), passed[RS_LANES] = {0};
    for (;;) {
        rs_lane_items beams = rs_no_items();
        uint32_t filled = 0;
        for (uint32_t lane = 0; lane < RS_LANES && nodes.item[lane] != RIGSIM_NONE; lane++) {
            uint32_t node = nodes.item[lane];
            while (beams.item[lane] == RIGSIM_NONE && first[node] + passed[lane] < first[node + 1]) {
                uint32_t beam = items[first[node] + passed[lane]++];
                beams.item[lane] = own->owner[beam] == node ? beam : RIGSIM_NONE;
            }
            filled += beams.item[lane] != RIGSIM_NONE;
        }
        if (filled < FEWEST_IN_FAN)
            return;
        rs_plan_block(plan, RS_BLOCK_PICKED, (rs_block_ends){row, 0}, beams);
    }
}

void rs_plan_fans(rs_planner *plan) {
    ownership own = {RS_TAKE(&plan->scratch, uint32_t, plan->beam_count),
                     RS_TAKE(&plan->scratch, uint32_t, plan->node_count)};
    uint64_t *keys = RS_TAKE(&plan->scratch, uint64_t, plan->node_count);
    if (!own.owner || !own.owned || !keys)
        return;
    memset(own.owner, 0xff, plan->beam_count * sizeof *own.owner);
    for (int pass = 0; pass < BALANCING_PASSES; pass++)
        for (uint32_t beam = 0; beam < plan->beam_count; beam++)
            if (plan->waiting[beam] == RS_BLOCK_LINEAR)
                choose_owner(plan, &own, beam);

    uint32_t count = 0;
    for (uint32_t node = 0; node < plan->node_count; node++)
        if (is_free(plan, node))
            keys[count++] = (uint64_t)~own.owned[node] << 32 | node;
    rs_sort(keys, count);
    for (uint32_t first = 0; first < count; first += RS_LANES) {
        rs_lane_items nodes = rs_no_items();
        for (uint32_t lane = 0; lane < RS_LANES && first + lane < count; lane++)
            nodes.item[lane] = (uint32_t)keys[first + lane];
        add_fan(plan, &own, nodes);
    }
}
