// Predictions of trouble, from the description alone. Each adds warnings to the log.
#ifndef RS_RIG_ANALYSIS_H
#define RS_RIG_ANALYSIS_H

#include "desc/labels.h"
#include "rig/rig.h"

// The sine of the angle to a line or a plane within which a beam lies in it.
#define RS_FLATNESS 0.01f

enum {
    RS_MOST_WARNINGS = 40, // of one kind; the rest are counted in one more
};

// Lowers rates in the rig's description until it is stable. Part of compiling.
void rs_cap_damping(rigsim_rig *rig, rs_log *log);

// Sets rig->least_masses. Part of compiling.
void rs_find_least_masses(rigsim_rig *rig);

// Sets stiffness_ratio and unstable_beams.
void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

// Sets unbraced_nodes.
void rs_analyse_bracing(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

// A part with an excused node is held by more than beams, or is meant to swing.
void rs_analyse_hinges(const rigsim_rig *rig, const bool *excused, rs_pool *scratch, rs_log *log);

// The far end of an entry of the node's beams; the node itself, if that beam holds nothing.
static inline uint32_t rs_held_neighbour(const rigsim_rig *rig, uint32_t node, uint32_t entry) {
    const rigsim_beam *beam = &rig->beams[rig->beams_of_node.items[entry]];
    return rs_beam_holds(beam) ? rs_other_end(beam, node) : node;
}

// Completes a triangle of beams from its first corner. `seen_from` is scratch, by node, and starts as zeros.
bool rs_find_triangle(const rigsim_rig *rig, uint32_t corners[3], uint32_t *seen_from);

#endif
