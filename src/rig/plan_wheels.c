// Seats the nodes of wheels. Each lane takes one arc of one wheel, and each row the next node along the arcs.
// Neighbours round a ring then share a lane, so nearly all of a wheel's beams join one row to another.
#include "base/sort.h"
#include "rig/planner.h"

enum {
    FEWEST_ROW_TO_ROW = 4, // lanes; with fewer, a block costs more than the beams would elsewhere
};

typedef struct bank_plan {
    const rigsim_wheel *wheels;
    uint32_t wheel[RS_LANES], start[RS_LANES]; // each lane's wheel, and where in its ring the arc starts
    uint32_t lanes, arc_length;
} bank_plan;

static rs_lane_items arc_nodes(const rs_planner *plan, const bank_plan *bank, uint32_t along, bool other) {
    rs_lane_items nodes = rs_no_items();
    for (uint32_t lane = 0; lane < bank->lanes; lane++) {
        const rigsim_wheel *wheel = &bank->wheels[bank->wheel[lane]];
        rigsim_list ring = other ? wheel->other_ring : wheel->ring;
        if (bank->start[lane] + along < ring.count)
            nodes.item[lane] = rs_desc_indices(plan->desc, ring)[bank->start[lane] + along];
    }
    return nodes;
}

// The row that has `node` in this lane, among the bank's; RIGSIM_NONE if none has.
static uint32_t row_in_lane(const rs_planner *plan, const rs_wheel_bank *bank, uint32_t node, uint32_t lane) {
    for (int side = 0; side < 2; side++)
        if (rs_planned_nodes(plan, bank->hub_rows[side]).item[lane] == node)
            return bank->hub_rows[side];
    uint32_t slot = plan->slot_of_node[node];
    return slot != RIGSIM_NONE && slot % RS_LANES == lane ? slot / RS_LANES : RIGSIM_NONE;
}

// Each beam of the row suggests a far row, which the other lanes may share.
static void join_row(rs_planner *plan, const rs_wheel_bank *bank, uint32_t row) {
    rs_lane_items nodes = rs_planned_nodes(plan, row);
    const uint32_t *first = plan->beams_of_node.first;
    for (uint32_t lane = 0; lane <= RS_LANES - FEWEST_ROW_TO_ROW; lane++) {
        uint32_t node = nodes.item[lane];
        if (node == RIGSIM_NONE)
            continue;
        for (uint32_t i = first[node]; i < first[node + 1]; i++) {
            uint32_t beam = plan->beams_of_node.items[i];
            rs_block_kind kind = plan->waiting[beam];
            if (kind != RS_BLOCK_LINEAR && kind != RS_BLOCK_BLENDED)
                continue;
            uint32_t far_row = row_in_lane(plan, bank, rs_other_end(&plan->beams[beam], node), lane);
            if (far_row != RIGSIM_NONE)
                rs_plan_join(plan, kind, (rs_row_pair){row, far_row}, FEWEST_ROW_TO_ROW);
        }
    }
}

static void add_ring_row(rs_planner *plan, const bank_plan *arcs, uint32_t along, bool seated) {
    rs_lane_items nodes = arc_nodes(plan, arcs, along, false);
    rs_ring_row ring = {.row = seated ? rs_plan_row(plan, nodes) : rs_plan_ghost(plan, nodes)};
    for (uint32_t lane = 0; lane < arcs->lanes; lane++) {
        const rigsim_wheel *wheel = &arcs->wheels[arcs->wheel[lane]];
        if (nodes.item[lane] != RIGSIM_NONE)
            ring.weight.lane[lane] =
                (wheel->flags & RIGSIM_WHEEL_REVERSED ? -1.0f : 1.0f) / wheel->ring.count;
    }
    rs_plan_append(plan, &plan->ring_rows, &ring, sizeof ring);
    if (seated && arcs->wheels[arcs->wheel[0]].other_ring.count)
        rs_plan_row(plan, arc_nodes(plan, arcs, along, true));
}

// Lays out up to eight wheels of one shape, given in the low halves of `keys`.
static void add_bank(rs_planner *plan, const uint64_t *keys, uint32_t count, bool seated) {
    bank_plan arcs = {.wheels = rs_desc_rows(plan->desc, RIGSIM_TABLE_WHEELS)};
    uint32_t ring_count = arcs.wheels[(uint32_t)keys[0]].ring.count, arcs_each = RS_LANES / count;
    // An even length keeps each row on one side of its wheels.
    arcs.arc_length = (ring_count + 2 * arcs_each - 1) / (2 * arcs_each) * 2;
    arcs.lanes = count * arcs_each;

    rs_wheel_bank bank = {.first_ring_row = plan->ring_rows.count, .ring_row_count = arcs.arc_length};
    rs_lane_items hubs[2] = {rs_no_items(), rs_no_items()};
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        bank.wheel[lane] = rs_desc_count(plan->desc, RIGSIM_TABLE_WHEELS);
        if (lane >= arcs.lanes)
            continue;
        bank.wheel[lane] = arcs.wheel[lane] = (uint32_t)keys[lane / arcs_each];
        arcs.start[lane] = lane % arcs_each * arcs.arc_length;
        hubs[0].item[lane] = arcs.wheels[arcs.wheel[lane]].axle_a;
        hubs[1].item[lane] = arcs.wheels[arcs.wheel[lane]].axle_b;
    }
    bank.hub_rows[0] = rs_plan_ghost(plan, hubs[0]);
    bank.hub_rows[1] = rs_plan_ghost(plan, hubs[1]);
    rs_plan_append(plan, &plan->banks, &bank, sizeof bank);

    uint32_t first_row = plan->rows.count;
    for (uint32_t along = 0; along < arcs.arc_length; along++)
        add_ring_row(plan, &arcs, along, seated);
    for (uint32_t row = first_row; row < plan->rows.count; row++)
        join_row(plan, &bank, row);
}

// Claims a ring's nodes. False if another ring, or this one twice, has named one of them.
static bool claim(const rs_planner *plan, rigsim_list ring, bool *claimed) {
    bool all_free = true;
    for (uint32_t i = 0; i < ring.count; i++) {
        bool *node = &claimed[rs_desc_indices(plan->desc, ring)[i]];
        all_free &= !*node;
        *node = true;
    }
    return all_free;
}

// Of up to eight. Powers of two fill every lane; three and seven come near enough.
static uint32_t wheels_in_bank(uint32_t alike) {
    return alike == 5 || alike == 6 ? 4 : alike;
}

void rs_plan_wheels(rs_planner *plan) {
    const rigsim_wheel *wheels = rs_desc_rows(plan->desc, RIGSIM_TABLE_WHEELS);
    uint32_t wheel_count = rs_desc_count(plan->desc, RIGSIM_TABLE_WHEELS), count = 0;
    uint64_t *keys = RS_TAKE(&plan->scratch, uint64_t, wheel_count);
    bool *claimed = RS_TAKE(&plan->scratch, bool, plan->node_count);
    if (!keys || !claimed)
        return;
    for (uint32_t i = 0; i < wheel_count; i++) {
        const rigsim_wheel *wheel = &wheels[i];
        if (!wheel->ring.count)
            continue;
        bool two_rings = wheel->other_ring.count != 0;
        keys[count] = (uint64_t)(2 * wheel->ring.count + two_rings) << 32 | i;
        // A wheel that shares its nodes works on copies of them instead.
        if (claim(plan, wheel->ring, claimed) && claim(plan, wheel->other_ring, claimed))
            count++;
        else
            add_bank(plan, &keys[count], 1, false);
    }
    rs_sort(keys, count);
    for (uint32_t first = 0, taken; first < count; first += taken) {
        uint32_t alike = 1;
        while (alike < RS_LANES && first + alike < count && keys[first + alike] >> 32 == keys[first] >> 32)
            alike++;
        taken = wheels_in_bank(alike);
        add_bank(plan, keys + first, taken, true);
    }
}
