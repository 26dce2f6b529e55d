// Warns of beams that are too stiff or too damped for their nodes' masses.
//
// The springs that do most work in the worst vibration are softened on paper, and the search repeats until
// the rig would be stable.
#include "rig/analysis.h"
#include "rig/vibration.h"

static const double WARNING_RATIO = 1.05; // real rigs sit right at 1, where friction and yielding save them
// At each round, so that a rig that is too stiff all over is also done in time.
static const double BLAME_WIDENING = 0.7;
static const double LEAST_ADVICE = 1e-30; // a smaller rate is given as 0

enum {
    ITERATIONS = 250,
    ROUNDS = 24,
};

// Rounds towards 0 to two digits, so that the advice is easy to type and still safe.
static double round_down(double value) {
    if (!(value > LEAST_ADVICE))
        return 0;
    double unit = rs_pow(10, floor(rs_ln(value) / rs_ln(10)) - 1);
    return floor(value / unit) * unit;
}

// A fixed node counts as the heavier.
static uint32_t lighter_end(const rigsim_node *nodes, const rigsim_beam *beam) {
    if (nodes[beam->b].flags & RIGSIM_NODE_FIXED)
        return beam->a;
    if (nodes[beam->a].flags & RIGSIM_NODE_FIXED)
        return beam->b;
    return nodes[beam->a].mass <= nodes[beam->b].mass ? beam->a : beam->b;
}

static void warn(const rs_vibration *vibration, rs_log *log, uint32_t index, double left) {
    const rigsim_beam *beam = &vibration->rig->beams[index];
    const rigsim_node *nodes = vibration->rig->nodes;
    uint32_t light = lighter_end(nodes, beam);
    const rs_spring *spring = &vibration->springs[index];
    bool damped = spring->damper > spring->elastic;
    // Take it all from the term at fault if that leaves some of it, and otherwise from both.
    double excess = (1 - left) * (spring->elastic + spring->damper);
    double alone = 1 - excess / (damped ? spring->damper : spring->elastic);
    bool both = alone < left / 2;
    double kept = both ? left : alone, stable_spring = beam->spring, stable_damping = beam->damping;
    if (both || !damped)
        stable_spring = round_down(stable_spring * kept);
    if (both || damped)
        stable_damping = round_down(stable_damping * kept);
    rs_log_warning(
        log, rs_desc_place(vibration->rig->desc, beam->source), damped ? "too-damped" : "too-stiff",
        "beam %u is too %s for node %s (%.3g kg) and will blow up; a spring of %g with a damping of %g "
        "would be stable, as would heavier nodes",
        (unsigned)index, damped ? "damped" : "stiff", rs_node_label(vibration->rig->desc, light).text,
        (double)nodes[light].mass, stable_spring, stable_damping);
}

static bool same_line(const rigsim_beam *a, const rigsim_beam *b) {
    return a->source.line && a->source.line == b->source.line && a->source.file == b->source.file;
}

// One line can make many beams, such as a wheel's; it is named once, for the worst of them.
static uint32_t warn_of_softened(const rs_vibration *vibration, rs_log *log) {
    const rigsim_rig *rig = vibration->rig;
    uint32_t beams = 0, lines = 0;
    for (uint32_t first = 0, end; first < rig->beam_count; first = end) {
        uint32_t worst = first;
        for (end = first;
             end < rig->beam_count && (end == first || same_line(&rig->beams[first], &rig->beams[end]));
             end++) {
            beams += vibration->springs[end].elastic_left < 1;
            if (vibration->springs[end].elastic_left < vibration->springs[worst].elastic_left)
                worst = end;
        }
        if (vibration->springs[worst].elastic_left < 1 && lines++ < RS_MOST_WARNINGS)
            warn(vibration, log, worst, vibration->springs[worst].elastic_left);
    }
    if (lines > RS_MOST_WARNINGS)
        rs_log_warning(
            log, rs_desc_place(rig->desc, rig->vehicle->source), "too-stiff",
            "%u more lines have beams that will blow up; soften the defaults or make the nodes heavier",
            (unsigned)(lines - RS_MOST_WARNINGS));
    return beams;
}

void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis) {
    rs_vibration vibration;
    if (!rs_vibration_open(&vibration, rig, scratch))
        return;
    double ratio = analysis->stiffness_ratio = rs_vibration_find(&vibration, ITERATIONS);
    if (ratio < WARNING_RATIO)
        return;
    double blame = RS_FIRST_BLAME;
    for (int round = 0; round < ROUNDS && ratio > 1; round++) {
        rs_vibration_soften(&vibration, blame, RS_SAFE_RATIO / ratio);
        ratio = rs_vibration_find(&vibration, ITERATIONS);
        blame *= BLAME_WIDENING;
    }
    analysis->unstable_beams = warn_of_softened(&vibration, log);
}
