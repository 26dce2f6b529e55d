// What becomes of an overloaded beam: it yields or fails. That is rare, so it follows the vector passes, one
// beam at a time.
#include "body/damage.h"

static const uint32_t BEAMS_A_CORNER_KEEPS = 2;

// Notes that a beam's own load has passed its strength.
static void mark_failed(rs_actor *actor, uint32_t beam) {
    actor->beams.failures += !(actor->beams.flags[beam] & RS_BEAM_FAILED);
    actor->beams.flags[beam] |= RS_BEAM_FAILED;
}

// Its set, up to its own length, times its first yield force: J that depend on its shape alone.
static float bending(const rigsim_beam *row, float rest_length) {
    return row->yield_force * rs_min(fabsf(rest_length - row->rest_length), row->rest_length);
}

// Counts the work of a `force` that has moved a rest length, but only for new bending. A crushed beam may be
// too stiff for the step, and yield to and fro for ever on energy that no blow gave it.
static void absorb_yield(rs_actor *actor, const rigsim_beam *row, float before, float after, float force) {
    double gain = (double)(bending(row, after) - bending(row, before)) - actor->beams.unbent;
    actor->beams.unbent = rs_clamp_double(-gain, 0, RS_ABSURD);
    if (gain > 0)
        rs_absorb(actor, (float)gain * fabsf(force) / row->yield_force);
}

// Given its spring's tension (N) and how steeply that rises (N/m), moves a beam's rest length until the
// tension is down to the yield force or the length is at its limit. Returns the tension given up.
static float give_way(rs_actor *actor, uint32_t beam, float tension, float stiffness) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    float excess = fabsf(tension) - row->yield_force;
    if (!(row->flags & RIGSIM_BEAM_YIELDS && excess > 0 && stiffness > 0))
        return 0;
    // An actuator may have taken it past a limit, and yielding does not bring it back.
    float *rest_length = &RS_BEAM_VALUE(actor, beam, rest_length), before = *rest_length;
    float shortest = rs_min(row->min_set * row->rest_length, before);
    float longest = rs_max(rs_min(row->max_set * row->rest_length, RIGSIM_UNLIMITED), before);
    *rest_length = rs_clamp(before + copysignf(excess, tension) / stiffness, shortest, longest);
    if (*rest_length != before)
        actor->beams.flags[beam] |= RS_BEAM_BENT;
    absorb_yield(actor, row, before, *rest_length, row->yield_force);
    return (*rest_length - before) * stiffness;
}

static void update_gate(rs_actor *actor, uint32_t beam) {
    const rs_beam_wear *wear = &actor->beams.wear[beam];
    RS_BEAM_VALUE(actor, beam, gate) =
        rs_min(rs_min(wear->compression_yield, wear->tension_yield), wear->strength);
}

static float harden(float yield_force, float ratio) {
    return rs_limit(yield_force * ratio, RIGSIM_UNLIMITED);
}

// Moves the rest length if the beam yields, and returns the force that it then exerts.
static float yield(rs_actor *actor, uint32_t beam, float stress, float extension) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    rs_beam_wear *wear = &actor->beams.wear[beam];
    float spring = RS_BEAM_VALUE(actor, beam, spring);
    float *rest_length = &RS_BEAM_VALUE(actor, beam, rest_length);
    bool crushed = stress > wear->compression_yield && extension < 0 && row->law != RIGSIM_LAW_ROPE;
    bool stretched = stress < -wear->tension_yield && extension > 0 && row->law != RIGSIM_LAW_SUPPORT;
    if (!(row->flags & RIGSIM_BEAM_YIELDS) || spring == 0 || !(crushed || stretched))
        return stress;

    // The stress includes damping, so a fast blow can move the length against it. Crashes rely on that.
    float limit = crushed ? wear->compression_yield : -wear->tension_yield;
    float change = extension + (1 - row->plasticity) * limit / spring, before = *rest_length;
    float shortest = crushed ? rs_min(RS_SHORTEST_CRUSH, before) : -RIGSIM_UNLIMITED;
    float after = rs_clamp(before + change, shortest, RIGSIM_UNLIMITED);
    *rest_length = after;
    if (crushed && after < before && after > 0) {
        wear->compression_yield = harden(wear->compression_yield, before / after);
        update_gate(actor, beam);
    } else if (stretched && after > before && before > 0) {
        wear->tension_yield = harden(wear->tension_yield, after / before);
        update_gate(actor, beam);
    }
    if (stretched)
        wear->strength = rs_limit(wear->strength - spring * change, RIGSIM_UNLIMITED);
    actor->beams.flags[beam] |= RS_BEAM_BENT;
    float force = (stress + limit) / 2;
    absorb_yield(actor, row, before, after, force);
    return force;
}

// The same for a plastic beam. Past a bound it gives way as its stiffest rate would, so never too far.
static float give(rs_actor *actor, uint32_t beam, float stress, float extension) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    float spring = RS_BEAM_VALUE(actor, beam, spring), stiffest = spring;
    float rest_length = RS_BEAM_VALUE(actor, beam, rest_length);
    float overshoot =
        rs_max(extension - row->long_bound * rest_length, -extension - row->short_bound * rest_length);
    if (row->law == (extension < 0 ? RIGSIM_LAW_ROPE : RIGSIM_LAW_SUPPORT))
        return stress;
    if (row->law == RIGSIM_LAW_BOUNDED && overshoot > 0) {
        float weight = row->blend_length > 0 ? overshoot / row->blend_length : 1;
        if (row->flags & RIGSIM_BEAM_BLEND_CAPPED)
            weight = rs_min(weight, 1);
        spring = rs_mix(spring, row->stop_spring, weight);
        stiffest = rs_max(rs_max(stiffest, spring), row->stop_spring);
    }
    return stress + give_way(actor, beam, spring * extension, stiffest);
}

static bool is_bare_corner(const rs_actor *actor, uint32_t node) {
    const rigsim_rig *rig = actor->rig;
    if (!rig->is_corner[node])
        return false;
    uint32_t holding = 0;
    for (uint32_t i = rig->beams_of_node.first[node]; i < rig->beams_of_node.first[node + 1]; i++) {
        uint32_t beam = rig->beams_of_node.items[i];
        holding += rig->beams[beam].law == RIGSIM_LAW_LINEAR && !rs_beam_is_broken(actor, beam) &&
                   rs_beam_holds(&rig->beams[beam]);
    }
    return holding <= BEAMS_A_CORNER_KEEPS;
}

// Returns whether the beam broke. One that holds a bare corner is spared, so that triangles keep their shape.
static bool fail(rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    mark_failed(actor, beam);
    if (actor->rig->vehicle->flags & RIGSIM_VEHICLE_KEEP_CORNERS &&
        (is_bare_corner(actor, row->a) || is_bare_corner(actor, row->b))) {
        actor->beams.wear[beam].strength =
            rs_clamp(2 * RS_BEAM_VALUE(actor, beam, gate), 0, RIGSIM_UNLIMITED);
        return false;
    }
    rs_beam_break(actor, beam);
    rs_beam_break_groups(actor, beam);
    return true;
}

static void settle(rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    rs_vec span = rs_node_span(actor, row->b, row->a);
    float rest_length = RS_BEAM_VALUE(actor, beam, rest_length), extension = rs_length(span) - rest_length;
    float stress = RS_BEAM_VALUE(actor, beam, stress);
    if (row->break_stretch < RIGSIM_UNLIMITED && extension > row->break_stretch * rest_length) {
        rs_beam_break(actor, beam);
        return;
    }
    if (!(fabsf(stress) > RS_BEAM_VALUE(actor, beam, gate)))
        return;
    // A plastic beam's force stays near its yield force, so it breaks by what was asked of it.
    bool plastic = row->flags & RIGSIM_BEAM_PLASTIC;
    float force = plastic ? give(actor, beam, stress, extension) : yield(actor, beam, stress, extension);
    if (fabsf(plastic ? stress : force) > actor->beams.wear[beam].strength && fail(actor, beam))
        return;
    rs_vec correction = rs_scale(rs_unit(span), force - stress);
    rs_node_push(actor, row->a, correction);
    rs_node_push(actor, row->b, rs_negate(correction));
}

void rs_settle_overloads(rs_actor *actor) {
    uint32_t *marks = actor->beams.overloaded;
    for (uint32_t word = 0; word * RS_WORD_BITS < actor->rig->beam_count; word++) {
        for (; marks[word]; marks[word] &= marks[word] - 1) {
            uint32_t beam = word * RS_WORD_BITS + rs_lowest_bit(marks[word]);
            if (!rs_beam_is_broken(actor, beam))
                settle(actor, beam);
        }
    }
}

void rs_members_overload(rs_actor *actor, uint32_t block, const rs_overload *overload) {
    for (uint32_t lanes = overload->lanes; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes), beam = actor->rig->layout.beam_of_slot[block * RS_LANES + lane];
        RS_ASSERT(beam != RIGSIM_NONE); // an empty lane has no force to overload it
        float *stress = &RS_BEAM_VALUE(actor, beam, stress);
        if (rs_beam_is_broken(actor, beam))
            continue;
        if (overload->burst >> lane & 1 || fabsf(*stress) > actor->beams.wear[beam].strength) {
            mark_failed(actor, beam);
            rs_beam_break(actor, beam);
            rs_beam_break_groups(actor, beam);
        } else {
            *stress += give_way(actor, beam, overload->elastic.lane[lane], overload->stiffness.lane[lane]);
        }
    }
}
