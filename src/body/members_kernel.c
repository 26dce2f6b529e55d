// The laws of struts, gas springs and elbows, eight at a time.
#include "actor/wide_faces.h"
#include "body/damage.h"
#include "body/smoothing.h"
#include "body/structure.h"

static const float SHORTEST_COLUMN = 1e-6f;    // m, of gas
static const float LEAST_SIDE_SQUARE = 1e-12f; // m^2, across a folded elbow

// What a law finds. Tensions are in N.
typedef struct member_load {
    wide elastic, damper;
    wide stiffness; // N/m: the steepest that `elastic` rises here
    uint32_t burst; // a bit for each lane
} member_load;

// A member between its two ends.
typedef struct member_line {
    wide3 direction; // from b to a
    wide extension, rate;
} member_line;

RS_INLINE wide felt(rs_actor *actor, uint32_t block, wide rate) {
    return actor->rig->layout.smoothed_count ? rs_felt_rate(rs_smoothing_from(actor, 0), block, rate) : rate;
}

RS_INLINE member_line measure(rs_actor *actor, uint32_t block, const rs_picks *a, const rs_picks *b) {
    wide3 span = w3_sub(w3_fetch(actor->nodes.position, a), w3_fetch(actor->nodes.position, b));
    wide3 motion = w3_sub(w3_fetch(actor->nodes.velocity, a), w3_fetch(actor->nodes.velocity, b));
    wide length = w3_length(span);
    wide3 direction = w3_scale(span, w_div(w_all(1), length));
    return (member_line){direction, w_sub(length, w_load(&actor->beams.blocks[block].rest_length)),
                         felt(actor, block, w3_dot(motion, direction))};
}

// Records the stress and returns it, after any yielding or breaking.
RS_INLINE wide bear(rs_actor *actor, uint32_t block, member_load load) {
    rs_beam_block *beams = &actor->beams.blocks[block];
    wide gate = w_load(&beams->gate);
    wide_mask live = w_less(gate, w_all(INFINITY));
    wide stress = w_keep(live, w_negate(w_add(load.elastic, load.damper)));
    w_store(&beams->stress, stress);
    uint32_t lanes = w_bits(w_greater(w_abs(stress), gate)) | (load.burst & w_bits(live));
    if (!RS_RARELY(lanes))
        return stress;
    rs_overload overload = {.lanes = lanes, .burst = load.burst};
    w_store(&overload.elastic, load.elastic);
    w_store(&overload.stiffness, load.stiffness);
    rs_members_overload(actor, block, &overload);
    return w_load(&beams->stress);
}

RS_INLINE void push_ends(rs_actor *actor, const rs_picks *a, const rs_picks *b, wide3 force) {
    w3_add_at(actor->nodes.force, a, force);
    w3_sub_at(actor->nodes.force, b, force);
}

#define DAMPER(strut, rebounding, field)                                                                     \
    w_select((rebounding), w_load(&(strut)->rebound.field), w_load(&(strut)->compression.field))

RS_INLINE void push_struts(rs_actor *actor, uint32_t block, const rs_strut_block *strut, wide extra_damping) {
    const wide zero = w_all(0), one = w_all(1);
    member_line line = measure(actor, block, &strut->a, &strut->b);
    wide overshoot = w_add(w_max(w_sub(line.extension, w_load(&strut->long_travel)), zero),
                           w_min(w_add(line.extension, w_load(&strut->short_travel)), zero));
    wide weight = w_min(w_mul(w_abs(overshoot), w_load(&strut->blend_gain)), one);
    wide spring = w_load(&actor->beams.blocks[block].spring);
    wide stop = w_mul(weight, w_sub(w_load(&strut->stop_spring), spring));

    wide_mask rebounding = w_greater(line.rate, zero);
    wide slow_rate = w_limit(line.rate, DAMPER(strut, rebounding, split_speed));
    wide damper = w_add_product(w_mul(DAMPER(strut, rebounding, slow), slow_rate),
                                DAMPER(strut, rebounding, fast), w_sub(line.rate, slow_rate));
    damper = w_mul(damper, w_add_product(one, extra_damping, w_load(&strut->scaled)));

    member_load load = {
        w_add_product(w_mul(spring, line.extension), stop, overshoot),
        w_add_product(damper, weight, w_sub(w_mul(DAMPER(strut, rebounding, stop), line.rate), damper)),
        w_add(spring, w_max(w_add(stop, stop), zero)), 0};
    push_ends(actor, &strut->a, &strut->b, w3_scale(line.direction, bear(actor, block, load)));
}

RS_INLINE void push_gas_springs(rs_actor *actor, uint32_t block, const rs_gas_block *gas, wide extra_spring) {
    const rs_beam_block *beams = &actor->beams.blocks[block];
    member_line line = measure(actor, block, &gas->a, &gas->b);
    wide squeeze = w_div(w_load(&gas->squeeze), w_max(w_load(&beams->rest_length), w_all(SHORTEST_COLUMN)));
    wide compression =
        w_div(w_all(1), w_max(w_add_product(w_all(1), squeeze, line.extension), w_all(RS_SMALLEST_GAS)));
    wide pressure = w_min(w_mul(w_load(&gas->pressure), compression), w_load(&gas->max_pressure));
    wide area = w_mul(w_load(&gas->area), w_add_product(w_all(1), extra_spring, w_load(&gas->scaled)));
    wide spring = w_keep(w_greater(line.extension, w_all(0)), w_load(&beams->spring));

    member_load load = {
        w_add_product(w_mul(spring, line.extension), area, w_sub(w_all(RS_ATMOSPHERE), pressure)),
        w_mul(w_load(&beams->damping), line.rate),
        w_add_product(spring, w_mul(area, pressure), w_mul(squeeze, compression)),
        w_bits(w_greater(pressure, w_load(&gas->burst_pressure)))};
    push_ends(actor, &gas->a, &gas->b, w3_scale(line.direction, bear(actor, block, load)));
}

// Each node is pushed along the gradient of the extension, so momentum and angular momentum are kept.
RS_INLINE void push_elbows(rs_actor *actor, uint32_t block, const rs_elbow_block *elbow, bool along_rows) {
    const rs_nodes *nodes = &actor->nodes;
    const rs_beam_block *beams = &actor->beams.blocks[block];
    wide3 corner = rs_corner_positions(nodes, &elbow->nodes[2], along_rows);
    wide3 leg_a = w3_sub(rs_corner_positions(nodes, &elbow->nodes[0], along_rows), corner);
    wide3 leg_b = w3_sub(rs_corner_positions(nodes, &elbow->nodes[1], along_rows), corner),
          span = w3_sub(leg_a, leg_b);
    wide a = w3_length(leg_a), b = w3_length(leg_b), length = w3_length(span);
    wide versine = w_load(&elbow->versine);

    // The law of cosines, in a form that keeps its precision at small angles.
    wide excess = w_sub(a, b), bend_a = w_mul(a, versine), bend_b = w_mul(b, versine);
    wide side =
        w_sqrt(w_max(w_add_product(w_mul(excess, excess), w_add(a, a), bend_b), w_all(LEAST_SIDE_SQUARE)));
    wide ratio = w_mul(w_load(&beams->rest_length), w_load(&elbow->over_length));
    wide extension = w_sub(length, w_mul(ratio, side));
    wide3 direction = w3_scale(span, w_div(w_all(1), length));
    wide3 towards_a =
        w3_sub(direction, w3_scale(leg_a, w_div(w_mul(ratio, w_add(bend_b, excess)), w_mul(side, a))));
    wide3 away_from_b =
        w3_add_scaled(direction, leg_b, w_div(w_mul(ratio, w_sub(bend_a, excess)), w_mul(side, b)));

    wide3 drift = rs_corner_velocities(nodes, &elbow->nodes[2], along_rows);
    wide rate =
        w_sub(w3_dot(towards_a, w3_sub(rs_corner_velocities(nodes, &elbow->nodes[0], along_rows), drift)),
              w3_dot(away_from_b, w3_sub(rs_corner_velocities(nodes, &elbow->nodes[1], along_rows), drift)));
    wide_mask open = w_greater(extension, w_all(0));
    wide spring = w_select(open, w_load(&elbow->open_spring), w_load(&beams->spring));
    wide damping = w_select(open, w_load(&elbow->open_damping), w_load(&beams->damping));
    wide stress =
        bear(actor, block,
             (member_load){w_mul(spring, extension), w_mul(damping, felt(actor, block, rate)), spring, 0});

    wide3 on_a = w3_scale(towards_a, stress), on_b = w3_scale(away_from_b, w_negate(stress));
    rs_push_corner(nodes, &elbow->nodes[0], on_a, along_rows);
    rs_push_corner(nodes, &elbow->nodes[1], on_b, along_rows);
    rs_push_corner(nodes, &elbow->nodes[2], w3_sub(w3_zero(), w3_add(on_a, on_b)), along_rows);
}

void RS_KERNEL(rs_push_members)(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const uint32_t *first = actor->rig->layout.first_block;
    const wide extra_spring = w_all(rs_control(actor, RIGSIM_CONTROL_SPRING_SCALE, 0) - 1);
    const wide extra_damping = w_all(rs_control(actor, RIGSIM_CONTROL_DAMPING_SCALE, 0) - 1);
    for (uint32_t block = first[RS_BLOCK_STRUT]; block < first[RS_BLOCK_STRUT + 1]; block++)
        push_struts(actor, block, &model->struts[block - first[RS_BLOCK_STRUT]], extra_damping);
    for (uint32_t block = first[RS_BLOCK_GAS]; block < first[RS_BLOCK_GAS + 1]; block++)
        push_gas_springs(actor, block, &model->gas_springs[block - first[RS_BLOCK_GAS]], extra_spring);
    const uint32_t first_picked = first[RS_BLOCK_ELBOW] + actor->rig->layout.row_elbow_blocks;
    for (uint32_t block = first[RS_BLOCK_ELBOW]; block < first_picked; block++)
        push_elbows(actor, block, &model->elbows[block - first[RS_BLOCK_ELBOW]], true);
    for (uint32_t block = first_picked; block < first[RS_BLOCK_ELBOW + 1]; block++)
        push_elbows(actor, block, &model->elbows[block - first[RS_BLOCK_ELBOW]], false);
}
