// Predictions of trouble, from the description alone. Each adds warnings to the log.
#ifndef RS_RIG_ANALYSIS_H
#define RS_RIG_ANALYSIS_H

#include "rig/rig.h"

// Sets stiffness_ratio and unstable_beams.
void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

// Sets unbraced_nodes.
void rs_analyse_bracing(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

// From a beam's second node to its first, as described; zero if it does not hold them apart.
rs_vec rs_beam_direction(const rigsim_rig *rig, uint32_t beam);

#endif
