// Lowers the dampers that a rig's masses cannot bear, and its springs if that is not enough.
#include "rig/analysis.h"
#include "rig/vibration.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

static const double CAPPING_RATIO = 0.98; // the search falls a little short, and shapes change
static const double DEEPEST_CUT = 0.5; // of a damper in one round, after which the worst vibration is another
static const double BLAME_WIDENING = 0.85; // at each round

enum {
    ITERATIONS = 100,
    ROUNDS = 60,
};

static double damper_work(const rs_spring *spring) {
    return spring->damper * spring->damper_left * spring->square;
}

// Takes the excess out of the dampers that work hardest. False if the springs alone are too much.
static bool relax_dampers(const rs_vibration *vibration, double blame, double ratio) {
    double worst = 0, all = 0, blamed = 0;
    for (const rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++) {
        worst = damper_work(spring) > worst ? damper_work(spring) : worst;
        all += damper_work(spring);
    }
    if (!(ratio - all < RS_SAFE_RATIO))
        return false;
    for (const rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++)
        blamed += damper_work(spring) >= blame * worst ? damper_work(spring) : 0;
    double factor = 1 - (ratio - RS_SAFE_RATIO) / blamed;
    for (rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++)
        if (damper_work(spring) >= blame * worst)
            spring->damper_left *= factor > DEEPEST_CUT ? factor : DEEPEST_CUT;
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
static void relax_lone_dampers(const rs_vibration *vibration) {
    for (rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++) {
        double alone = spring->damper * mobility_of(vibration->rig, spring);
        spring->damper_left = alone > CAPPING_RATIO ? RS_SAFE_RATIO / alone : 1;
    }
}

static void scale(float *rate, double share) {
    *rate = *rate > 0 ? (float)((double)*rate * share) : *rate;
}

// A stop takes no part in the described shape's vibrations, so it is held to what its own two nodes bear.
static void cap_stop(const rs_vibration *vibration, uint32_t beam, float *damping) {
    double alone = (double)*damping * rs_damper_weight(&vibration->rig->beams[beam]) *
                   mobility_of(vibration->rig, &vibration->springs[beam]);
    if (alone > CAPPING_RATIO)
        scale(damping, RS_SAFE_RATIO / alone);
}

static void cap_beams(const rs_vibration *vibration) {
    const rigsim_desc *desc = vibration->rig->desc;
    rigsim_beam *beam = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = 0; i < vibration->rig->beam_count; i++, beam++) {
        scale(&beam->spring, vibration->springs[i].elastic_left);
        scale(&beam->damping, vibration->springs[i].damper_left);
        if (beam->law != RIGSIM_LAW_BOUNDED)
            continue;
        scale(&beam->stop_spring, vibration->springs[i].elastic_left);
        scale(&beam->stop_damping, vibration->springs[i].damper_left);
        cap_stop(vibration, i, &beam->damping);
        cap_stop(vibration, i, &beam->stop_damping);
    }
    rigsim_strut *strut = rs_desc_rows(desc, RIGSIM_TABLE_STRUTS);
    for (uint32_t i = 0; i < 2 * rs_desc_count(desc, RIGSIM_TABLE_STRUTS); i++) {
        rigsim_damper *damper = i % 2 ? &strut[i / 2].rebound : &strut[i / 2].compression;
        scale(&damper->slow, vibration->springs[strut[i / 2].beam].damper_left);
        scale(&damper->fast, vibration->springs[strut[i / 2].beam].damper_left);
        cap_stop(vibration, strut[i / 2].beam, &damper->stop);
    }
    rigsim_elbow *elbow = rs_desc_rows(desc, RIGSIM_TABLE_ELBOWS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_ELBOWS); i++, elbow++) {
        scale(&elbow->open_spring, vibration->springs[elbow->beam].elastic_left);
        scale(&elbow->open_damping, vibration->springs[elbow->beam].damper_left);
    }
}

static void cap_other_springs(const rs_vibration *vibration) {
    const rs_spring *spring = vibration->springs + vibration->rig->beam_count;
    const rigsim_desc *desc = vibration->rig->desc;
    rigsim_torsion_bar *bar = rs_desc_rows(desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_TORSION_BARS); i++, bar++, spring++) {
        scale(&bar->spring, spring->elastic_left);
        scale(&bar->reverse_spring, spring->elastic_left);
        scale(&bar->damping, spring->damper_left);
        scale(&bar->reverse_damping, spring->damper_left);
    }
    rigsim_slide_node *slide = rs_desc_rows(desc, RIGSIM_TABLE_SLIDE_NODES);
    for (; spring < rs_springs_end(vibration); slide++, spring += 2) {
        double one_way = spring[0].elastic_left, other_way = spring[1].elastic_left;
        scale(&slide->spring, one_way < other_way ? one_way : other_way);
    }
}

// One warning for all the dampers, or all the springs, placed at the one that lost most.
static void warn_of_caps(const rs_vibration *vibration, rs_log *log, bool of_springs) {
    uint32_t count = 0, worst = 0;
    double least = 1;
    for (uint32_t i = 0; i < vibration->spring_count; i++) {
        double left = of_springs ? vibration->springs[i].elastic_left : vibration->springs[i].damper_left;
        if (left >= 1 || (!of_springs && vibration->springs[i].damper == 0))
            continue;
        count++;
        if (left < least) {
            least = left;
            worst = i;
        }
    }
    if (!count)
        return;
    const rigsim_rig *rig = vibration->rig;
    rigsim_source source = worst < rig->beam_count ? rig->beams[worst].source
                                                   : rig->nodes[vibration->springs[worst].nodes[0]].source;
    rs_log_warning(log, rs_desc_place(rig->desc, source), of_springs ? "spring-capped" : "damping-capped",
                   "the masses do not bear the %s of %u parts, which was lowered, here to %.3g%%; heavier "
                   "nodes would keep it",
                   of_springs ? "stiffness" : "damping", (unsigned)count, 100 * least);
}

void rs_cap_damping(rigsim_rig *rig, rs_log *log) {
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_vibration vibration;
    if (rs_vibration_open(&vibration, rig, &scratch)) {
        relax_lone_dampers(&vibration);
        double blame = RS_FIRST_BLAME;
        for (int round = 0; round < ROUNDS; round++) {
            double ratio = rs_vibration_find(&vibration, ITERATIONS);
            if (!(ratio > CAPPING_RATIO))
                break;
            if (!relax_dampers(&vibration, blame, ratio))
                rs_vibration_soften(&vibration, blame, RS_SAFE_RATIO / ratio);
            blame *= BLAME_WIDENING;
        }
        cap_beams(&vibration);
        cap_other_springs(&vibration);
        warn_of_caps(&vibration, log, false);
        warn_of_caps(&vibration, log, true);
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}
