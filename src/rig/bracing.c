// Finds nodes that will fold.
//
// Vehicles are full of motions that are meant (wheels, hinges, steering), so the whole structure cannot be
// asked to be rigid. These two local faults are never meant: a node whose beams lie in one plane, and a node
// whose beams are part of no triangle.
#include "rig/analysis.h"
#include "rig/vibration.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

// The sine of the angle to a line or a plane within which a beam lies in it.
static const float FLATNESS = 0.01f;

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
        if (rs_length(held[count]) < FLATNESS)
            return count;
        held[count] = rs_unit(held[count]);
    }
    return 3;
}

static uint32_t neighbour(const rigsim_rig *rig, uint32_t node, uint32_t entry) {
    const rigsim_beam *beam = &rig->beams[rig->beams_of_node.items[entry]];
    return rs_beam_holds(beam) ? rs_other_end(beam, node) : node;
}

// Two neighbours close a triangle if a beam joins them or both are fixed. Many beams can brace without
// triangles, so a busy node counts as held. `seen_from` is scratch, by node.
static bool is_in_triangle(const rigsim_rig *rig, uint32_t node, uint32_t *seen_from) {
    static const uint32_t BEAMS_THAT_BRACE_ANYWAY = 6;
    const uint32_t *first = rig->beams_of_node.first;
    uint32_t fixed = 0;
    if (first[node + 1] - first[node] >= BEAMS_THAT_BRACE_ANYWAY)
        return true;
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
        seen_from[neighbour(rig, node, i)] = node + 1;
        fixed += rig->nodes[neighbour(rig, node, i)].flags & RIGSIM_NODE_FIXED ? 1 : 0;
    }
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
        uint32_t next = neighbour(rig, node, i);
        if (first[next + 1] - first[next] > BUSIEST_NODE)
            return true;
        for (uint32_t j = first[next]; next != node && j < first[next + 1]; j++) {
            uint32_t third = neighbour(rig, next, j);
            if (third != node && third != next && seen_from[third] == node + 1)
                return true;
        }
    }
    return fixed >= 2;
}

// Nodes that are meant to swing, or that something other than beams holds.
static void excuse_nodes(const rigsim_rig *rig, bool *excused) {
    const rigsim_slide_node *slides = rs_desc_rows(rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_SLIDE_NODES); i++)
        excused[slides[i].node] = true;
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
    if (!excused || !seen_from)
        return;
    excuse_nodes(rig, excused);
    for (uint32_t node = 0; node < rig->node_count; node++) {
        int held = directions_held(rig, node);
        if (excused[node] || (held == 3 && is_in_triangle(rig, node, seen_from)))
            continue;
        if (analysis->unbraced_nodes++ < RS_MOST_WARNINGS)
            rs_log_warning(log, rs_desc_place(rig->desc, rig->nodes[node].source), "unbraced-node",
                           "node %u %s", (unsigned)node, faults[held]);
    }
    if (analysis->unbraced_nodes > RS_MOST_WARNINGS)
        rs_log_warning(log, rs_desc_place(rig->desc, rig->vehicle->source), "unbraced-node",
                       "%u more nodes are not braced; add diagonal beams",
                       (unsigned)(analysis->unbraced_nodes - RS_MOST_WARNINGS));
}
