// Finds nodes that will fold.
//
// These two local faults are never meant: a node whose beams lie in one plane, and a node whose beams are
// part of no triangle.
#include "rig/analysis.h"
#include "rig/vibration.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

enum {
    BUSIEST_NODE = 256, // beams; searching a busier one for triangles would be slow
};

// How many directions the node's beams span, from 0 to 3.
static int directions_held(const rigsim_rig *rig, uint32_t node) {
    const rs_adjacency *at = &rig->beams_of_node;
    rs_vec held[3];
    for (int count = 0; count < 3; count++) {
        held[count] = (rs_vec){0, 0, 0};
        for (uint32_t i = at->first[node]; i < at->first[node + 1]; i++) {
            rs_vec fresh = rs_beam_direction(rig, at->items[i]);
            for (int known = 0; known < count; known++)
                fresh = rs_across(fresh, held[known]);
            held[count] = rs_dot(fresh, fresh) > rs_dot(held[count], held[count]) ? fresh : held[count];
        }
        if (rs_length(held[count]) < RS_FLATNESS)
            return count;
        held[count] = rs_unit(held[count]);
    }
    return 3;
}

static bool is_busy(const rigsim_rig *rig, uint32_t node) {
    return rig->beams_of_node.first[node + 1] - rig->beams_of_node.first[node] > BUSIEST_NODE;
}

bool rs_find_triangle(const rigsim_rig *rig, uint32_t corners[3], uint32_t *seen_from) {
    const uint32_t *first = rig->beams_of_node.first;
    uint32_t node = corners[0];
    for (uint32_t i = first[node]; i < first[node + 1]; i++)
        seen_from[rs_held_neighbour(rig, node, i)] = node + 1;
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
        uint32_t next = corners[1] = rs_held_neighbour(rig, node, i);
        if (next == node || is_busy(rig, next))
            continue;
        for (uint32_t j = first[next]; j < first[next + 1]; j++) {
            uint32_t third = corners[2] = rs_held_neighbour(rig, next, j);
            if (third != node && third != next && seen_from[third] == node + 1)
                return true;
        }
    }
    return false;
}

// Two fixed neighbours close a triangle too. Many beams can brace without any, so a busy node counts as held.
static bool is_in_triangle(const rigsim_rig *rig, uint32_t node, uint32_t *seen_from) {
    static const uint32_t BEAMS_THAT_BRACE_ANYWAY = 6;
    const uint32_t *first = rig->beams_of_node.first;
    uint32_t fixed = 0, corners[3] = {node, 0, 0};
    if (first[node + 1] - first[node] >= BEAMS_THAT_BRACE_ANYWAY)
        return true;
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
        uint32_t next = rs_held_neighbour(rig, node, i);
        if (is_busy(rig, next))
            return true;
        fixed += rig->nodes[next].flags & RIGSIM_NODE_FIXED ? 1 : 0;
    }
    return fixed >= 2 || rs_find_triangle(rig, corners, seen_from);
}

// A slide node holds its rail as much as the rail holds it. `is_ridden` is scratch, by rail.
static void excuse_rails(const rigsim_rig *rig, bool *is_ridden, bool *excused) {
    const rigsim_slide_node *slides = rs_desc_rows(rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    const rigsim_rail *rails = rs_desc_rows(rig->desc, RIGSIM_TABLE_RAILS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_SLIDE_NODES); i++) {
        uint32_t rail = slides[i].rail;
        excused[slides[i].node] = true;
        if (rail == RIGSIM_NONE || is_ridden[rail])
            continue;
        is_ridden[rail] = true;
        for (uint32_t j = 0; j < rails[rail].nodes.count; j++) {
            uint32_t node = rs_desc_indices(rig->desc, rails[rail].nodes)[j];
            excused[node] |= directions_held(rig, node) > 0;
        }
    }
}

// These hold a part that would otherwise turn, but do not brace a single node.
static void excuse_joints(const rigsim_rig *rig, bool *excused) {
    const rigsim_rotator *rotators = rs_desc_rows(rig->desc, RIGSIM_TABLE_ROTATORS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_ROTATORS); i++)
        for (int corner = 0; corner < 4; corner++)
            excused[rotators[i].base[corner]] = excused[rotators[i].plate[corner]] = true;
    const rigsim_latch *latches = rs_desc_rows(rig->desc, RIGSIM_TABLE_LATCHES);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_LATCHES); i++)
        excused[latches[i].a] = excused[latches[i].b] = true;
    const rigsim_hook *hooks = rs_desc_rows(rig->desc, RIGSIM_TABLE_HOOKS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_HOOKS); i++)
        excused[rig->beams[hooks[i].beam].a] = true;
}

// Nodes that are meant to swing, or that something other than beams holds.
static void excuse_nodes(const rigsim_rig *rig, bool *excused) {
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_TORSION_BARS); i++)
        for (int corner = 0; corner < 4; corner++)
            excused[bars[i].nodes[corner]] = true;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        if (rig->beams[i].law == RIGSIM_LAW_ROPE && !(rig->beams[i].flags & RIGSIM_BEAM_IDLE))
            excused[rig->beams[i].a] = excused[rig->beams[i].b] = true;
    for (uint32_t node = 0; node < rig->node_count; node++)
        excused[node] |= rig->nodes[node].flags & RIGSIM_NODE_FIXED || rig->node_count == 1;
}

void rs_analyse_bracing(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis) {
    static const char *const faults[] = {
        "has no beam of any length and will fall off; join it to three nodes that are not in line",
        "is held along one line only and will swing; add two beams in other directions",
        "has all its beams in one plane and will fold; add a beam out of that plane",
        "is the corner of no triangle and will fold; add diagonal beams",
    };
    bool *excused = RS_TAKE(scratch, bool, rig->node_count);
    uint32_t *seen_from = RS_TAKE(scratch, uint32_t, rig->node_count);
    bool *is_ridden = RS_TAKE(scratch, bool, rs_desc_count(rig->desc, RIGSIM_TABLE_RAILS));
    if (scratch->failed)
        return;
    excuse_rails(rig, is_ridden, excused);
    excuse_nodes(rig, excused);
    for (uint32_t node = 0; node < rig->node_count; node++) {
        int held = directions_held(rig, node);
        if (excused[node] || (held == 3 && is_in_triangle(rig, node, seen_from)))
            continue;
        if (analysis->unbraced_nodes++ < RS_MOST_WARNINGS)
            rs_log_warning(log, rs_desc_place(rig->desc, rig->nodes[node].source), "unbraced-node",
                           "node %s %s", rs_node_label(rig->desc, node).text, faults[held]);
    }
    if (analysis->unbraced_nodes > RS_MOST_WARNINGS)
        rs_log_warning(log, rs_desc_place(rig->desc, rig->vehicle->source), "unbraced-node",
                       "%u more nodes are not braced; add diagonal beams",
                       (unsigned)(analysis->unbraced_nodes - RS_MOST_WARNINGS));
    excuse_joints(rig, excused);
    rs_analyse_hinges(rig, excused, scratch, log);
}
