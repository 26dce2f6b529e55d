// Finds beams that are too stiff or too damped for their nodes' masses, to warn of them or to cap them.
//
// The springs that do most work in the worst vibration are softened on paper, and the search repeats until
// the rig would be stable.
#include "rig/analysis.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

static const double WARNING_RATIO = 1.05; // real rigs sit right at 1, where friction and yielding save them
static const double CAPPING_RATIO = 0.98; // the search falls a little short, and shapes change
static const double SAFE_RATIO = 0.95;
static const double FIRST_BLAME = 0.4; // the least work that is blamed, as a share of the worst spring's
static const double DEEPEST_CUT = 0.5; // of a damper in one round, after which the worst vibration is another

enum {
    ITERATIONS = 250,
    ROUNDS = 24,
    CAPPING_ITERATIONS = 100,
    CAPPING_ROUNDS = 60,
    MOST_WARNINGS = 40,
};

static void soften_worst(const rs_vibration *s, double blame, double factor) {
    double worst = 0;
    for (uint32_t i = 0; i < s->spring_count; i++)
        worst = rs_spring_work(&s->springs[i]) > worst ? rs_spring_work(&s->springs[i]) : worst;
    for (rs_spring *one = s->springs; one < s->springs + s->spring_count; one++)
        if (rs_spring_work(one) >= blame * worst)
            one->elastic_left *= factor, one->damper_left *= factor;
}

// Rounds towards 0 to two digits, so that the advice is easy to type and still safe.
static double round_down(double value) {
    if (!(value > 1e-30))
        return 0;
    double unit = rs_pow(10, floor(rs_ln(value) / rs_ln(10)) - 1);
    return floor(value / unit) * unit;
}

static void warn(const rs_vibration *s, rs_log *log, uint32_t index, double left) {
    const rigsim_beam *beam = &s->rig->beams[index];
    const rigsim_node *nodes = s->rig->nodes;
    bool blame_a = nodes[beam->b].flags & RIGSIM_NODE_FIXED || (nodes[beam->a].mass <= nodes[beam->b].mass &&
                                                                !(nodes[beam->a].flags & RIGSIM_NODE_FIXED));
    uint32_t light = blame_a ? beam->a : beam->b;
    const rs_spring *one = &s->springs[index];
    bool damped = one->damper > one->elastic;
    // Take it all from the term at fault if that leaves some of it, and otherwise from both.
    double excess = (1 - left) * (one->elastic + one->damper);
    double alone = 1 - excess / (damped ? one->damper : one->elastic);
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
static uint32_t warn_of_softened(const rs_vibration *s, rs_log *log) {
    const rigsim_rig *rig = s->rig;
    uint32_t beams = 0, lines = 0;
    for (uint32_t first = 0, end; first < rig->beam_count; first = end) {
        uint32_t worst = first;
        for (end = first;
             end < rig->beam_count && (end == first || same_line(&rig->beams[first], &rig->beams[end]));
             end++) {
            beams += s->springs[end].elastic_left < 1;
            worst = s->springs[end].elastic_left < s->springs[worst].elastic_left ? end : worst;
        }
        if (s->springs[worst].elastic_left < 1 && lines++ < MOST_WARNINGS)
            warn(s, log, worst, s->springs[worst].elastic_left);
    }
    if (lines > MOST_WARNINGS)
        rs_log_warning(
            log, rs_desc_place(rig->desc, rig->vehicle->source), "too-stiff",
            "%u more lines have beams that will blow up; soften the defaults or make the nodes heavier",
            (unsigned)(lines - MOST_WARNINGS));
    return beams;
}

void rs_analyse_stability(const rigsim_rig *rig, rs_pool *scratch, rs_log *log, rigsim_analysis *analysis) {
    rs_vibration s;
    if (!rs_vibration_open(&s, rig, scratch))
        return;
    double ratio = analysis->stiffness_ratio = rs_vibration_find(&s, ITERATIONS);
    if (ratio < WARNING_RATIO)
        return;
    // The blame widens at each round, so that a rig that is too stiff all over is also done in time.
    double blame = FIRST_BLAME;
    for (int round = 0; round < ROUNDS && ratio > 1; round++) {
        soften_worst(&s, blame, SAFE_RATIO / ratio);
        ratio = rs_vibration_find(&s, ITERATIONS);
        blame *= 0.7;
    }
    analysis->unstable_beams = warn_of_softened(&s, log);
}

// ---- capping

static double damper_work(const rs_spring *spring) {
    return spring->damper * spring->damper_left * spring->square;
}

// Takes the excess out of the dampers that work hardest. False if the springs alone are too much.
static bool relax_dampers(const rs_vibration *s, double blame, double ratio) {
    double worst = 0, all = 0, blamed = 0;
    for (const rs_spring *one = s->springs; one < s->springs + s->spring_count; one++) {
        worst = damper_work(one) > worst ? damper_work(one) : worst;
        all += damper_work(one);
    }
    if (!(ratio - all < SAFE_RATIO))
        return false;
    for (const rs_spring *one = s->springs; one < s->springs + s->spring_count; one++)
        blamed += damper_work(one) >= blame * worst ? damper_work(one) : 0;
    double factor = 1 - (ratio - SAFE_RATIO) / blamed;
    for (rs_spring *one = s->springs; one < s->springs + s->spring_count; one++)
        if (damper_work(one) >= blame * worst)
            one->damper_left *= factor > DEEPEST_CUT ? factor : DEEPEST_CUT;
    return true;
}

// 1/kg: the eigenvalue that a spring of weight 1 would have by itself.
static double mobility_of(const rigsim_rig *rig, const rs_spring *spring) {
    double sum = 0;
    for (uint32_t i = 0; i < spring->node_count; i++) {
        const rigsim_node *node = &rig->nodes[spring->nodes[i]];
        if (!(node->flags & RIGSIM_NODE_FIXED))
            sum += (double)rs_dot(spring->gradient[i], spring->gradient[i]) / (double)node->mass;
    }
    return sum;
}

// Most excess is one damper's own, and this spares it the rounds.
static void relax_lone_dampers(const rs_vibration *s) {
    for (rs_spring *one = s->springs; one < s->springs + s->spring_count; one++) {
        double alone = one->damper * mobility_of(s->rig, one);
        one->damper_left = alone > CAPPING_RATIO ? SAFE_RATIO / alone : 1;
    }
}

static void scale(float *rate, double share) {
    *rate = *rate > 0 ? (float)((double)*rate * share) : *rate;
}

// A stop takes no part in the described shape's vibrations, so it is held to what its own two nodes bear.
static void cap_stop(const rs_vibration *s, uint32_t beam, float *damping) {
    double alone =
        (double)*damping * rs_damper_weight(&s->rig->beams[beam]) * mobility_of(s->rig, &s->springs[beam]);
    if (alone > CAPPING_RATIO)
        scale(damping, SAFE_RATIO / alone);
}

static void cap_beams(const rs_vibration *s) {
    const rigsim_desc *desc = s->rig->desc;
    rigsim_beam *beam = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = 0; i < s->rig->beam_count; i++, beam++) {
        scale(&beam->spring, s->springs[i].elastic_left);
        scale(&beam->damping, s->springs[i].damper_left);
        if (beam->law != RIGSIM_LAW_BOUNDED)
            continue;
        scale(&beam->stop_spring, s->springs[i].elastic_left);
        scale(&beam->stop_damping, s->springs[i].damper_left);
        cap_stop(s, i, &beam->damping);
        cap_stop(s, i, &beam->stop_damping);
    }
    rigsim_strut *strut = rs_desc_rows(desc, RIGSIM_TABLE_STRUTS);
    for (uint32_t i = 0; i < 2 * rs_desc_count(desc, RIGSIM_TABLE_STRUTS); i++) {
        rigsim_damper *damper = i % 2 ? &strut[i / 2].rebound : &strut[i / 2].compression;
        scale(&damper->slow, s->springs[strut[i / 2].beam].damper_left);
        scale(&damper->fast, s->springs[strut[i / 2].beam].damper_left);
        cap_stop(s, strut[i / 2].beam, &damper->stop);
    }
    rigsim_elbow *elbow = rs_desc_rows(desc, RIGSIM_TABLE_ELBOWS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_ELBOWS); i++, elbow++) {
        scale(&elbow->open_spring, s->springs[elbow->beam].elastic_left);
        scale(&elbow->open_damping, s->springs[elbow->beam].damper_left);
    }
}

static void cap_other_springs(const rs_vibration *s) {
    const rs_spring *one = s->springs + s->rig->beam_count;
    rigsim_torsion_bar *bar = rs_desc_rows(s->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < rs_desc_count(s->rig->desc, RIGSIM_TABLE_TORSION_BARS); i++, bar++, one++) {
        scale(&bar->spring, one->elastic_left);
        scale(&bar->reverse_spring, one->elastic_left);
        scale(&bar->damping, one->damper_left);
        scale(&bar->reverse_damping, one->damper_left);
    }
    rigsim_slide_node *slide = rs_desc_rows(s->rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    for (; one < s->springs + s->spring_count; slide++, one += 2)
        scale(&slide->spring,
              one[0].elastic_left < one[1].elastic_left ? one[0].elastic_left : one[1].elastic_left);
}

// One warning for all the dampers, or all the springs, placed at the one that lost most.
static void warn_of_caps(const rs_vibration *s, rs_log *log, bool of_springs) {
    uint32_t count = 0, worst = 0;
    double least = 1;
    for (uint32_t i = 0; i < s->spring_count; i++) {
        double left = of_springs ? s->springs[i].elastic_left : s->springs[i].damper_left;
        if (left >= 1 || (!of_springs && s->springs[i].damper == 0))
            continue;
        count++;
        if (left < least)
            least = left, worst = i;
    }
    if (!count)
        return;
    const rigsim_rig *rig = s->rig;
    rigsim_source source =
        worst < rig->beam_count ? rig->beams[worst].source : rig->nodes[s->springs[worst].nodes[0]].source;
    rs_log_warning(log, rs_desc_place(rig->desc, source), of_springs ? "spring-capped" : "damping-capped",
                   "the masses do not bear the %s of %u parts, which was lowered, here to %.3g%%; heavier "
                   "nodes would keep it",
                   of_springs ? "stiffness" : "damping", (unsigned)count, 100 * least);
}

void rs_cap_damping(rigsim_rig *rig, rs_log *log) {
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_vibration s;
    if (rs_vibration_open(&s, rig, &scratch)) {
        relax_lone_dampers(&s);
        double blame = FIRST_BLAME;
        for (int round = 0; round < CAPPING_ROUNDS; round++) {
            double ratio = rs_vibration_find(&s, CAPPING_ITERATIONS);
            if (!(ratio > CAPPING_RATIO))
                break;
            if (!relax_dampers(&s, blame, ratio))
                soften_worst(&s, blame, SAFE_RATIO / ratio);
            blame *= 0.85;
        }
        cap_beams(&s);
        cap_other_springs(&s);
        warn_of_caps(&s, log, false);
        warn_of_caps(&s, log, true);
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}
