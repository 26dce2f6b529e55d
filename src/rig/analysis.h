// Predictions of trouble, from the description alone. Each adds warnings to the log.
#ifndef RS_RIG_ANALYSIS_H
#define RS_RIG_ANALYSIS_H

#include "rig/rig.h"

enum {
    RS_MOST_WARNINGS = 40, // of one kind; the rest are counted in one more
};

// Lowers rates in the rig's description until it is stable. Part of compiling.
void rs_cap_damping(rigsim_rig *rig, rs_log *log);

// Sets stiffness_ratio and unstable_beams.
void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

// Sets unbraced_nodes.
void rs_analyse_bracing(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis);

#endif
