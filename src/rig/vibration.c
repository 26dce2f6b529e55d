// Gathers a rig's springs and dampers, and finds their worst vibration.
#include "rig/vibration.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

static const double SPRING_WEIGHT = 1 / (4.0 * RIGSIM_STEPS_PER_SECOND * RIGSIM_STEPS_PER_SECOND); // s^2
static const double DAMPER_WEIGHT = 1 / (2.0 * RIGSIM_STEPS_PER_SECOND);                           // s

static const double LEAST_MOTION = 1e-60; // in a shape; less would decay into denormals

rs_vec rs_beam_direction(const rigsim_rig *rig, uint32_t beam) {
    const rigsim_beam *row = &rig->beams[beam];
    if (!rs_beam_holds(row))
        return (rs_vec){0, 0, 0};
    return rs_unit(rs_described_span(rig, row->b, row->a));
}

double rs_damper_weight(const rigsim_beam *beam) {
    double retention = (double)rs_beam_retention(beam);
    return DAMPER_WEIGHT * (1 - retention) / (1 + retention);
}

static void set_rates(rs_spring *spring, float stiffness, double damper) {
    spring->elastic = SPRING_WEIGHT * (double)rs_max(stiffness, 0);
    spring->damper = damper > 0 ? damper : 0;
}

static rs_spring beam_spring(const rigsim_rig *rig, uint32_t index) {
    const rigsim_beam *beam = &rig->beams[index];
    rs_vec direction = rs_beam_direction(rig, index);
    rs_spring spring = {
        .nodes = {beam->a, beam->b}, .node_count = 2, .gradient = {direction, rs_negate(direction)}};
    float stiffness = beam->spring, damping = beam->damping;
    if (beam->law == RIGSIM_LAW_ROPE || beam->law == RIGSIM_LAW_SUPPORT) {
        // It acts for half of each swing at most, which gives no steady growth.
        stiffness /= 2;
        damping /= 2;
    } else if (beam->law == RIGSIM_LAW_BOUNDED && beam->flags & RIGSIM_BEAM_BLEND_CAPPED &&
               beam->long_bound == 0) {
        // It has other rates in tension, and may be described so. At its bound it has each half of the time.
        float extension = rs_described_distance(rig, beam->a, beam->b) - beam->rest_length;
        float weight = extension > 0 ? 1 : 0.5f;
        if (beam->blend_length > 0)
            weight = rs_clamp(extension / beam->blend_length, 0, 1);
        stiffness = rs_mix(stiffness, beam->stop_spring, weight);
        damping = rs_mix(damping, beam->stop_damping, weight);
    }
    set_rates(&spring, stiffness, (double)damping * rs_damper_weight(beam));
    return spring;
}

static void add_struts(const rs_vibration *vibration) {
    const rigsim_strut *row = rs_desc_rows(vibration->rig->desc, RIGSIM_TABLE_STRUTS);
    for (uint32_t i = 0; i < rs_desc_count(vibration->rig->desc, RIGSIM_TABLE_STRUTS); i++, row++) {
        const rigsim_beam *beam = &vibration->rig->beams[row->beam];
        float damping = rs_max(row->compression.slow, row->compression.fast) / 2 +
                        rs_max(row->rebound.slow, row->rebound.fast) / 2;
        set_rates(&vibration->springs[row->beam], beam->spring, (double)damping * rs_damper_weight(beam));
    }
}

// Only what bends the corner counts: the part of the beam's direction that is square to each leg.
static void add_elbows(const rs_vibration *vibration) {
    const rigsim_elbow *row = rs_desc_rows(vibration->rig->desc, RIGSIM_TABLE_ELBOWS);
    for (uint32_t i = 0; i < rs_desc_count(vibration->rig->desc, RIGSIM_TABLE_ELBOWS); i++, row++) {
        const rigsim_beam *beam = &vibration->rig->beams[row->beam];
        rs_spring *spring = &vibration->springs[row->beam];
        for (int end = 0; end < 2; end++) {
            rs_vec leg = rs_described_span(vibration->rig, row->corner, spring->nodes[end]);
            spring->gradient[end] = rs_across(spring->gradient[end], rs_unit(leg));
        }
        spring->nodes[2] = row->corner;
        spring->gradient[2] = rs_negate(rs_add(spring->gradient[0], spring->gradient[1]));
        spring->node_count = 3;
        set_rates(spring, rs_max(beam->spring, row->open_spring),
                  (double)rs_max(beam->damping, row->open_damping) * rs_damper_weight(beam));
    }
}

static rs_spring bar_spring(const rigsim_rig *rig, const rigsim_torsion_bar *bar) {
    rs_spring spring = {.nodes = {bar->nodes[0], bar->nodes[1], bar->nodes[2], bar->nodes[3]},
                        .node_count = 4};
    rs_vec root = rs_described_position(rig, bar->nodes[1]);
    rs_vec axis = rs_sub(rs_described_position(rig, bar->nodes[2]), root);
    for (int lever = 0; lever < 4; lever += 3) {
        rs_vec arm = rs_sub(rs_described_position(rig, bar->nodes[lever]), root);
        rs_vec sweep = rs_cross(rs_unit(axis), arm);
        if (!(rs_length(sweep) > RS_SHORTEST_LEVER))
            return spring;
        float along = rs_dot(arm, axis) / rs_dot(axis, axis);
        spring.gradient[lever] = rs_scale(sweep, (lever ? 1.0f : -1.0f) / rs_dot(sweep, sweep));
        spring.gradient[1] = rs_add_scaled(spring.gradient[1], spring.gradient[lever], along - 1);
        spring.gradient[2] = rs_add_scaled(spring.gradient[2], spring.gradient[lever], -along);
    }
    set_rates(&spring, rs_max(bar->spring, bar->reverse_spring),
              DAMPER_WEIGHT * (double)rs_max(bar->damping, bar->reverse_damping));
    return spring;
}

// One spring for each direction square to the nearest segment of its rail.
static void add_slide_node(const rigsim_rig *rig, const rigsim_slide_node *slide, rs_spring springs[2]) {
    if (slide->rail == RIGSIM_NONE)
        return;
    rigsim_list rail = ((const rigsim_rail *)rs_desc_rows(rig->desc, RIGSIM_TABLE_RAILS))[slide->rail].nodes;
    const uint32_t *nodes = rs_desc_indices(rig->desc, rail);
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i + 1 < rail.count; i++) {
        rs_vec start = rs_described_position(rig, nodes[i]);
        rs_vec span = rs_sub(rs_described_position(rig, nodes[i + 1]), start);
        rs_vec offset = rs_sub(rs_described_position(rig, slide->node), start);
        float along = rs_clamp(rs_dot(offset, span) / rs_dot(span, span), 0, 1);
        float distance = rs_distance(offset, rs_scale(span, along));
        if (!(distance < nearest && rs_length(span) > 0))
            continue;
        nearest = distance;
        rs_vec across = rs_perpendicular(rs_unit(span));
        for (int way = 0; way < 2; way++, across = rs_cross(rs_unit(span), across)) {
            springs[way] =
                (rs_spring){.nodes = {slide->node, nodes[i], nodes[i + 1]},
                            .node_count = 3,
                            .gradient = {across, rs_scale(across, along - 1), rs_scale(across, -along)}};
            set_rates(&springs[way], slide->spring, 0);
        }
    }
}

bool rs_vibration_open(rs_vibration *vibration, const rigsim_rig *rig, rs_pool *scratch) {
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    const rigsim_slide_node *slides = rs_desc_rows(rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    uint32_t first_slide = rig->beam_count + rs_desc_count(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    *vibration = (rs_vibration){
        .rig = rig, .spring_count = first_slide + 2 * rs_desc_count(rig->desc, RIGSIM_TABLE_SLIDE_NODES)};
    vibration->springs = RS_TAKE(scratch, rs_spring, vibration->spring_count);
    vibration->shape = rs_pool_take(scratch, rig->node_count, sizeof *vibration->shape);
    vibration->force = rs_pool_take(scratch, rig->node_count, sizeof *vibration->force);
    if (scratch->failed)
        return false;
    for (uint32_t i = 0; i < first_slide; i++)
        vibration->springs[i] =
            i < rig->beam_count ? beam_spring(rig, i) : bar_spring(rig, &bars[i - rig->beam_count]);
    for (uint32_t i = first_slide; i < vibration->spring_count; i += 2)
        add_slide_node(rig, &slides[(i - first_slide) / 2], &vibration->springs[i]);
    add_struts(vibration);
    add_elbows(vibration);
    for (uint32_t i = 0; i < vibration->spring_count; i++)
        vibration->springs[i].elastic_left = vibration->springs[i].damper_left = 1;
    return true;
}

// Sets the forces that the shape calls up, and returns the work that they do.
static double resist(const rs_vibration *vibration) {
    double total = 0;
    for (rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++) {
        double gradient[4][3], measure = 0;
        for (uint32_t i = 0; i < spring->node_count; i++) {
            const double *shape = vibration->shape[spring->nodes[i]];
            rs_vec_store_doubles(gradient[i], spring->gradient[i]);
            measure += shape[0] * gradient[i][0] + shape[1] * gradient[i][1] + shape[2] * gradient[i][2];
        }
        double tension =
            (spring->elastic * spring->elastic_left + spring->damper * spring->damper_left) * measure;
        for (uint32_t i = 0; i < spring->node_count; i++)
            for (int axis = 0; axis < 3; axis++)
                vibration->force[spring->nodes[i]][axis] += tension * gradient[i][axis];
        spring->square = measure * measure;
        total += tension * measure;
    }
    return total;
}

// Turns the forces into the next shape, scaled to unit inertia. False if nothing moves.
static bool follow(const rs_vibration *vibration) {
    double inertia = 0;
    for (uint32_t node = 0; node < vibration->rig->node_count; node++) {
        const rigsim_node *row = &vibration->rig->nodes[node];
        double mobility = row->flags & RIGSIM_NODE_FIXED ? 0 : 1 / (double)row->mass;
        for (int axis = 0; axis < 3; axis++) {
            vibration->shape[node][axis] = vibration->force[node][axis] * mobility;
            inertia += vibration->shape[node][axis] * vibration->force[node][axis];
            vibration->force[node][axis] = 0;
        }
    }
    if (!(inertia > 0))
        return false;
    double scale = 1 / sqrt(inertia);
    for (uint32_t node = 0; node < vibration->rig->node_count; node++) {
        for (int axis = 0; axis < 3; axis++) {
            double motion = vibration->shape[node][axis] * scale;
            vibration->shape[node][axis] = fabs(motion) < LEAST_MOTION ? 0 : motion;
        }
    }
    return true;
}

double rs_vibration_find(const rs_vibration *vibration, int iterations) {
    uint64_t seed = 0;
    double ratio = 0;
    for (uint32_t node = 0; node < vibration->rig->node_count; node++)
        for (int axis = 0; axis < 3; axis++)
            vibration->force[node][axis] = (double)rs_random_fraction(&seed) - 0.5;
    for (int i = 0; i < iterations && follow(vibration); i++)
        ratio = resist(vibration);
    return ratio;
}

void rs_vibration_soften(const rs_vibration *vibration, double blame, double factor) {
    double worst = 0;
    for (const rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++)
        worst = rs_spring_work(spring) > worst ? rs_spring_work(spring) : worst;
    for (rs_spring *spring = vibration->springs; spring < rs_springs_end(vibration); spring++)
        if (rs_spring_work(spring) >= blame * worst) {
            spring->elastic_left *= factor;
            spring->damper_left *= factor;
        }
}
