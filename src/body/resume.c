#include "body/resume.h"

#include "body/structure.h"
#include "body/transfer.h"

// Of the way that a step would move a node from rest. Up to a half is safe on any rig that is stable.
static const float SWEEP_SHARE = 0.4f;
static const float LONGEST_MOVE = 3e-4f; // m in a sweep, so that in all a node strays a centimetre at most
static const float PARTED_RATIO = 2, PARTED_SLACK = 0.5f; // of a beam's length, and m: no bending does this
static const float MOST_HARDENING = 10;
static const float FLAT = 0.1f; // of a tyre's described pressure

enum {
    SWEEPS = 32,
};

void rs_settle_at_once(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rigsim_torsion_bar *bars = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    if (!model)
        return;
    for (uint32_t i = 0; i < model->settling_count; i++)
        RS_BEAM_VALUE(actor, model->settling_beams[i], rest_length) =
            actor->rig->beams[model->settling_beams[i]].rest_length;
    for (uint32_t i = 0; i < rs_bar_count(actor->rig); i++)
        RS_FIELD_LANE(actor->bars, rest_twist, i) = bars[i].rest_twist;
    actor->structure->age = model->settling_steps;
}

static bool is_at_work(const rs_actor *actor, uint32_t beam) {
    return rs_beam_holds(&actor->rig->beams[beam]) && !rs_beam_is_broken(actor, beam);
}

// Nodes creep the way that their beams push them. Rounding strains stiff beams against each other, which this
// soon undoes, while a spring that bears a true load hardly gives.
static void sweep(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    for (uint32_t beam = 0; beam < rig->beam_count; beam++) {
        rs_vec span = rs_node_span(actor, rig->beams[beam].a, rig->beams[beam].b);
        float length = rs_length(span);
        rs_vec pull = rs_scale(span, rs_beam_tension(actor, beam, length) / rs_max(length, FLT_EPSILON));
        rs_node_push(actor, rig->beams[beam].a, pull);
        rs_node_push(actor, rig->beams[beam].b, rs_negate(pull));
    }
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_vec force = rs_node_force(actor, node);
        float move =
            rs_length(force) * SWEEP_SHARE * RS_STEP_SECONDS * RS_STEP_SECONDS / rs_node_mass(actor, node);
        if (!(rig->nodes[node].flags & RIGSIM_NODE_FIXED) && !rs_node_is_retired(actor, node) &&
            rs_is_finite(move))
            rs_node_set_motion(
                actor, node,
                rs_add_scaled(rs_node_position(actor, node), rs_unit(force), rs_min(move, LONGEST_MOVE)),
                rs_node_velocity(actor, node));
        rs_node_set_force(actor, node, (rs_vec){0, 0, 0});
    }
}

// As yielding to this length would have.
static void harden(rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    rs_beam_wear *wear = &actor->beams.wear[beam];
    float length = RS_BEAM_VALUE(actor, beam, rest_length);
    if (row->flags & RIGSIM_BEAM_PLASTIC || !(row->flags & RIGSIM_BEAM_YIELDS) ||
        !(length > 0 && row->rest_length > 0))
        return;
    float *force = length < row->rest_length ? &wear->compression_yield : &wear->tension_yield;
    float ratio = rs_max(length / row->rest_length, row->rest_length / length);
    *force = rs_limit(*force * rs_min(ratio, MOST_HARDENING), RIGSIM_UNLIMITED);
    RS_BEAM_VALUE(actor, beam, gate) =
        rs_min(rs_min(wear->compression_yield, wear->tension_yield), wear->strength);
}

// News of beams lags behind the shape, so in the thick of a crash some have broken or bent unheard of.
static void catch_up(rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    float length = rs_node_distance(actor, row->a, row->b), before = RS_BEAM_VALUE(actor, beam, rest_length);
    bool has_parted = actor->debris.fates[row->a] != actor->debris.fates[row->b] ||
                      (length > PARTED_RATIO * rs_max(before, row->rest_length) + PARTED_SLACK &&
                       rs_beam_tension(actor, beam, length) > 2 * actor->beams.wear[beam].strength);
    if (has_parted && row->law != RIGSIM_LAW_SUPPORT) {
        rs_restore_broken(actor, beam);
        return;
    }
    if (actor->beams.flags[beam] & RS_BEAM_BENT)
        harden(actor, beam);
    rs_relieve_beam(actor, beam);
    if (RS_BEAM_VALUE(actor, beam, rest_length) != before)
        actor->beams.flags[beam] |= RS_BEAM_BENT;
}

static void find_flat_tyres(rs_actor *actor) {
    for (uint32_t i = 0; actor->structure && i < actor->rig->structure->chamber_count; i++) {
        rs_chamber *chamber = &actor->structure->chambers[i];
        if (chamber->pressure > 0 &&
            rs_reading(actor, RIGSIM_SIGNAL_GAS_PRESSURE, i) < FLAT * chamber->pressure)
            chamber->seal = 0;
    }
}

void rs_ease_into_shape(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    for (uint32_t i = 0; i < SWEEPS; i++)
        sweep(actor);
    for (uint32_t beam = 0; beam < rig->beam_count; beam++)
        if (is_at_work(actor, beam))
            catch_up(actor, beam);
    find_flat_tyres(actor);
}
