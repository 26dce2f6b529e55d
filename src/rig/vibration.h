// A rig's worst vibration, from its description alone.
//
// Semi-implicit Euler is stable while M^-1 (K dt^2 / 4 + D dt / 2) has no eigenvalue above 1. Power
// iteration finds the largest, from below, together with the vibration that has it.
#ifndef RS_RIG_VIBRATION_H
#define RS_RIG_VIBRATION_H

#include "rig/rig.h"

#define RS_SAFE_RATIO 0.95 // the eigenvalue to which one that is too high is brought down
#define RS_FIRST_BLAME 0.4 // the least work that is blamed at first, as a share of the worst spring's

// Anything that resists one measure of a few nodes' positions, such as a length or a twist.
typedef struct rs_spring {
    uint32_t nodes[4], node_count;
    rs_vec gradient[4];               // of the measure, at each node
    double elastic, damper;           // k dt^2 / 4 and d dt / 2
    double elastic_left, damper_left; // the shares of those that are in force
    double square;                    // of the measure, in the present vibration
} rs_spring;

typedef struct rs_vibration {
    const rigsim_rig *rig;
    rs_spring *springs; // the beams, then the torsion bars, then two for each slide node
    uint32_t spring_count;
    double (*shape)[3], (*force)[3];
} rs_vibration;

// False if out of memory.
bool rs_vibration_open(rs_vibration *vibration, const rigsim_rig *rig, rs_pool *scratch);

// Returns the largest eigenvalue, which is the sum of the springs' works in its vibration.
double rs_vibration_find(const rs_vibration *vibration, int iterations);

static inline const rs_spring *rs_springs_end(const rs_vibration *vibration) {
    return vibration->springs + vibration->spring_count;
}

static inline double rs_spring_work(const rs_spring *spring) {
    return (spring->elastic * spring->elastic_left + spring->damper * spring->damper_left) * spring->square;
}

// What a damping of 1 N s/m adds to a beam's `damper`, after its cutoff.
double rs_damper_weight(const rigsim_beam *beam);

// Softens, on paper, every spring that does at least the share `blame` of the worst one's work.
void rs_vibration_soften(const rs_vibration *vibration, double blame, double factor);

// From a beam's second node to its first, as described; zero if it does not hold them apart.
rs_vec rs_beam_direction(const rigsim_rig *rig, uint32_t beam);

#endif
