// Finds beams that are too stiff or too damped for their nodes' masses.
//
// Semi-implicit Euler is stable while M^-1 (K dt^2 / 4 + D dt / 2) has no eigenvalue above 1. Power
// iteration finds the largest, from below, together with the vibration that has it. The beams that do most
// work in that vibration are softened on paper, and the search repeats until the rig would be stable.
#include "rig/analysis.h"
#include "rig/scene.h"

static const double WARNING_RATIO = 1.05; // real rigs sit right at 1, where friction and yielding save them
static const double SAFE_RATIO = 0.95;
static const double FIRST_BLAME = 0.4; // the least work that is blamed, as a share of the worst beam's

enum {
    ITERATIONS = 250,
    ROUNDS = 24,
    MOST_WARNINGS = 40,
};

typedef struct spring {
    rs_vec direction;
    double weight;   // kg: k dt^2 / 4 + d dt / 2
    double softened; // the share of it that is left
    double work;     // in the present vibration
} spring;

typedef struct search {
    const rigsim_rig *rig;
    spring *springs;
    double (*shape)[3], (*force)[3];
} search;

static double spring_weight(const rigsim_beam *beam) {
    return (double)beam->spring / (4.0 * RIGSIM_STEPS_PER_SECOND * RIGSIM_STEPS_PER_SECOND);
}

static double damper_weight(const rigsim_beam *beam) {
    return (double)beam->damping / (2.0 * RIGSIM_STEPS_PER_SECOND);
}

// Sets the forces that the shape calls up, and returns the work that they do.
static double resist(const search *s) {
    double total = 0;
    for (uint32_t i = 0; i < s->rig->beam_count; i++) {
        spring *one = &s->springs[i];
        uint32_t a = s->rig->beams[i].a, b = s->rig->beams[i].b;
        double direction[3], stretch = 0;
        rs_vec_store_doubles(direction, one->direction);
        for (int axis = 0; axis < 3; axis++)
            stretch += (s->shape[a][axis] - s->shape[b][axis]) * direction[axis];
        double tension = one->weight * one->softened * stretch;
        for (int axis = 0; axis < 3; axis++) {
            s->force[a][axis] += tension * direction[axis];
            s->force[b][axis] -= tension * direction[axis];
        }
        total += one->work = tension * stretch;
    }
    return total;
}

// Turns the forces into the next shape, scaled to unit inertia. False if nothing moves.
static bool follow(const search *s) {
    double inertia = 0;
    for (uint32_t node = 0; node < s->rig->node_count; node++) {
        const rigsim_node *row = &s->rig->nodes[node];
        double mobility = row->flags & RIGSIM_NODE_FIXED ? 0 : 1 / (double)row->mass;
        for (int axis = 0; axis < 3; axis++) {
            s->shape[node][axis] = s->force[node][axis] * mobility;
            inertia += s->shape[node][axis] * s->force[node][axis];
            s->force[node][axis] = 0;
        }
    }
    if (!(inertia > 0))
        return false;
    double scale = 1 / sqrt(inertia);
    for (uint32_t node = 0; node < s->rig->node_count; node++)
        for (int axis = 0; axis < 3; axis++)
            s->shape[node][axis] =
                fabs(s->shape[node][axis] * scale) < 1e-60 ? 0 : s->shape[node][axis] * scale;
    return true;
}

static double largest_ratio(const search *s) {
    uint64_t seed = 0;
    double ratio = 0;
    for (uint32_t node = 0; node < s->rig->node_count; node++)
        for (int axis = 0; axis < 3; axis++)
            s->force[node][axis] = (double)rs_random_fraction(&seed) - 0.5;
    for (int i = 0; i < ITERATIONS && follow(s); i++)
        ratio = resist(s);
    return ratio;
}

static void soften_worst(const search *s, double blame, double factor) {
    double worst = 0;
    for (uint32_t i = 0; i < s->rig->beam_count; i++)
        worst = s->springs[i].work > worst ? s->springs[i].work : worst;
    for (uint32_t i = 0; i < s->rig->beam_count; i++)
        if (s->springs[i].work >= blame * worst)
            s->springs[i].softened *= factor;
}

// Rounds towards 0 to two digits, so that the advice is easy to type and still safe.
static double round_down(double value) {
    if (!(value > 1e-30))
        return 0;
    double unit = rs_pow(10, floor(rs_ln(value) / rs_ln(10)) - 1);
    return floor(value / unit) * unit;
}

static void warn(const search *s, rs_log *log, uint32_t index, double left) {
    const rigsim_beam *beam = &s->rig->beams[index];
    const rigsim_node *nodes = s->rig->nodes;
    bool blame_a = nodes[beam->b].flags & RIGSIM_NODE_FIXED || (nodes[beam->a].mass <= nodes[beam->b].mass &&
                                                                !(nodes[beam->a].flags & RIGSIM_NODE_FIXED));
    uint32_t light = blame_a ? beam->a : beam->b;
    bool damped = damper_weight(beam) > spring_weight(beam);
    // Take it all from the term at fault if that leaves some of it, and otherwise from both.
    double excess = (1 - left) * s->springs[index].weight;
    double alone = 1 - excess / (damped ? damper_weight(beam) : spring_weight(beam));
    bool both = alone < left / 2;
    double stable_spring =
        both || !damped ? round_down((double)beam->spring * (both ? left : alone)) : (double)beam->spring;
    double stable_damping =
        both || damped ? round_down((double)beam->damping * (both ? left : alone)) : (double)beam->damping;
    rs_log_warning(
        log, rs_desc_place(s->rig->desc, beam->source), damped ? "too-damped" : "too-stiff",
        "beam %u is too %s for node %u (%.3g kg) and will blow up; a spring of %g with a damping of %g "
        "would be stable, as would heavier nodes",
        (unsigned)index, damped ? "damped" : "stiff", (unsigned)light, (double)nodes[light].mass,
        stable_spring, stable_damping);
}

static bool same_line(const rigsim_beam *a, const rigsim_beam *b) {
    return a->source.line && a->source.line == b->source.line && a->source.file == b->source.file;
}

// One line can make many beams, such as a wheel's; it is named once, for the worst of them.
static uint32_t warn_of_softened(const search *s, rs_log *log) {
    const rigsim_rig *rig = s->rig;
    uint32_t beams = 0, lines = 0;
    for (uint32_t first = 0, end; first < rig->beam_count; first = end) {
        uint32_t worst = first;
        for (end = first;
             end < rig->beam_count && (end == first || same_line(&rig->beams[first], &rig->beams[end]));
             end++) {
            beams += s->springs[end].softened < 1;
            worst = s->springs[end].softened < s->springs[worst].softened ? end : worst;
        }
        if (s->springs[worst].softened < 1 && lines++ < MOST_WARNINGS)
            warn(s, log, worst, s->springs[worst].softened);
    }
    if (lines > MOST_WARNINGS)
        rs_log_warning(
            log, rs_desc_place(rig->desc, rig->vehicle->source), "too-stiff",
            "%u more lines have beams that will blow up; soften the defaults or make the nodes heavier",
            (unsigned)(lines - MOST_WARNINGS));
    return beams;
}

void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis) {
    search s = {rig, RS_TAKE(scratch, spring, rig->beam_count),
                rs_pool_take(scratch, rig->node_count, sizeof *s.shape),
                rs_pool_take(scratch, rig->node_count, sizeof *s.force)};
    if (!s.springs || !s.shape || !s.force)
        return;
    for (uint32_t i = 0; i < rig->beam_count; i++) {
        const rigsim_beam *beam = &rig->beams[i];
        double weight = spring_weight(beam) + damper_weight(beam);
        // A rope or a support acts for half of each swing at most, which gives no steady growth.
        bool one_sided = beam->law == RIGSIM_LAW_ROPE || beam->law == RIGSIM_LAW_SUPPORT;
        s.springs[i] = (spring){rs_beam_direction(rig, i),
                                weight < 0  ? 0
                                : one_sided ? weight / 2
                                            : weight,
                                1, 0};
    }
    double ratio = analysis->stiffness_ratio = largest_ratio(&s);
    if (ratio < WARNING_RATIO)
        return;
    // The blame widens at each round, so that a rig that is too stiff all over is also done in time.
    double blame = FIRST_BLAME;
    for (int round = 0; round < ROUNDS && ratio > 1; round++) {
        soften_worst(&s, blame, SAFE_RATIO / ratio);
        ratio = largest_ratio(&s);
        blame *= 0.7;
    }
    analysis->unstable_beams = warn_of_softened(&s, log);
}
