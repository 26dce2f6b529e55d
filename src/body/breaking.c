// Breaking: of beams, and of the groups, wheels, faces, bars and latches that go with them. All of it is
// rare.
#include "body/damage.h"
#include "body/structure.h"

void rs_beam_break(rs_actor *actor, uint32_t beam) {
    if (rs_beam_is_broken(actor, beam))
        return;
    const rigsim_beam *row = &actor->rig->beams[beam];
    uint32_t slot = actor->rig->layout.slot_of_beam[beam];
    rs_vec a = rs_node_position(actor, row->a), b = rs_node_position(actor, row->b);
    float stress = RS_BEAM_VALUE(actor, beam, stress), spring = RS_BEAM_VALUE(actor, beam, spring);

    // The force that it has already exerted in this step is taken back.
    if (slot / RS_LANES < actor->rig->layout.first_block[RS_BLOCK_PARKED]) {
        rs_vec force = rs_scale(rs_unit(rs_sub(a, b)), stress);
        rs_node_push(actor, row->a, rs_negate(force));
        rs_node_push(actor, row->b, force);
    }
    float extension = rs_distance(a, b) - RS_BEAM_VALUE(actor, beam, rest_length);
    // An idle beam is stretched to whatever machinery has caught with it, not to its own far node.
    if (row->flags & RIGSIM_BEAM_IDLE)
        extension = spring > 0 ? stress / spring : 0;
    rigsim_event *event = rs_actor_event(actor, RIGSIM_EVENT_BEAM_BREAK, beam, rs_midpoint(a, b));
    if (event)
        event->value = rs_clamp(spring * extension * extension / 2, 0, RIGSIM_UNLIMITED);
    // What its spring had stored. A slack beam has nothing, however far it is from its rest length.
    float held = rs_min(rs_min(fabsf(stress), fabsf(spring * extension)), RS_BEAM_VALUE(actor, beam, gate));
    if (spring > 0 && !(row->law == RIGSIM_LAW_SUPPORT && extension > 0))
        rs_absorb(actor, held * held / (2 * spring));
    rs_silence_lane(&actor->beams.blocks[slot / RS_LANES], slot % RS_LANES);
    actor->beams.flags[beam] |= RS_BEAM_BROKEN;
    actor->beams.broken_count++;
    RS_ASSERT(actor->beams.broken_count <= actor->rig->beam_count);
}

static void detach_wheel(rs_actor *actor, uint32_t wheel) {
    if (!actor->wheels.detached[wheel])
        rs_actor_event(actor, RIGSIM_EVENT_WHEEL_DETACHED, wheel,
                       rs_node_position(actor, actor->rig->wheels[wheel].axle_a));
    actor->wheels.detached[wheel] = true;
}

static void set_off(rs_actor *actor, const rigsim_break_group *group) {
    for (uint32_t i = 0; i < group->beams.count; i++)
        rs_beam_break(actor, rs_desc_indices(actor->rig->desc, group->beams)[i]);
    for (uint32_t i = 0; i < group->wheels.count; i++)
        detach_wheel(actor, rs_desc_indices(actor->rig->desc, group->wheels)[i]);
}

void rs_beam_break_groups(rs_actor *actor, uint32_t beam) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_break_group *groups = rs_desc_rows(rig->desc, RIGSIM_TABLE_BREAK_GROUPS);
    for (uint32_t at = rig->groups_of_beam.first[beam]; at < rig->groups_of_beam.first[beam + 1]; at++)
        set_off(actor, &groups[rig->groups_of_beam.items[at]]);
}

void rs_latch_break(rs_actor *actor, uint32_t latch) {
    const rigsim_latch *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_LATCHES);
    if (actor->latches[latch] != RIGSIM_LATCH_BROKEN)
        rs_actor_event(actor, RIGSIM_EVENT_LATCH_BREAK, latch, rs_node_position(actor, rows[latch].a));
    actor->latches[latch] = RIGSIM_LATCH_BROKEN;
}

void rs_bar_break(rs_actor *actor, uint32_t bar) {
    const rigsim_torsion_bar *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    float *intact = &RS_FIELD_LANE(actor->bars, intact, bar);
    if (*intact > 0)
        rs_actor_event(actor, RIGSIM_EVENT_BAR_BREAK, bar, rs_node_position(actor, rows[bar].nodes[1]));
    *intact = 0;
}

void rs_mark_torn(rs_actor *actor, uint32_t face) {
    const rigsim_face *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_FACES);
    actor->tears.count += !actor->tears.faces[face];
    actor->tears.faces[face] = true;
    if (rows[face].triangle != RIGSIM_NONE)
        actor->tears.triangles[rows[face].triangle] = true;
}

static void tear(rs_actor *actor, uint32_t face) {
    const rigsim_face *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_FACES);
    rs_mark_torn(actor, face);
    if (rows[face].pressure_group != RIGSIM_NONE)
        rs_chamber_puncture(actor, rows[face].pressure_group);
}

static bool is_joined(const rs_actor *actor, uint32_t a, uint32_t b) {
    const rigsim_rig *rig = actor->rig;
    for (uint32_t i = rig->beams_of_node.first[a]; i < rig->beams_of_node.first[a + 1]; i++) {
        uint32_t beam = rig->beams_of_node.items[i];
        if (rs_beam_joins(&rig->beams[beam], a, b) && rs_beam_holds(&rig->beams[beam]) &&
            !rs_beam_is_broken(actor, beam))
            return true;
    }
    return false;
}

static void damage_faces(rs_actor *actor, const rigsim_beam *beam) {
    const rs_adjacency *at = &actor->rig->structure->faces_of_node;
    const rigsim_face *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_FACES);
    for (uint32_t i = at->first[beam->a]; i < at->first[beam->a + 1]; i++) {
        const rigsim_face *face = &rows[at->items[i]];
        if (face->nodes[0] != beam->b && face->nodes[1] != beam->b && face->nodes[2] != beam->b)
            continue;
        if (face->pressure_group != RIGSIM_NONE)
            rs_chamber_puncture(actor, face->pressure_group);
        if (!(face->flags & RIGSIM_FACE_TEARS) || beam->flags & RIGSIM_BEAM_SPARES_FACES)
            continue;
        int edges_held = 0;
        for (int edge = 0; edge < 3; edge++)
            edges_held += is_joined(actor, face->nodes[edge], face->nodes[(edge + 1) % 3]);
        if (edges_held <= 1)
            tear(actor, at->items[i]);
    }
}

static void damage_bars(rs_actor *actor, const rigsim_beam *beam) {
    const rigsim_torsion_bar *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t bar = 0; bar < rs_bar_count(actor->rig); bar++)
        for (int link = 0; link < 3; link++)
            if (rs_beam_joins(beam, rows[bar].nodes[link], rows[bar].nodes[link + 1]))
                rs_bar_break(actor, bar);
}

static void for_each(rs_actor *actor, rigsim_list list, void (*act)(rs_actor *, uint32_t)) {
    for (uint32_t i = 0; i < list.count; i++)
        act(actor, rs_desc_indices(actor->rig->desc, list)[i]);
}

static void set_off_groups(rs_actor *actor, uint32_t beam) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_break_group *groups = rs_desc_rows(rig->desc, RIGSIM_TABLE_BREAK_GROUPS);
    for (uint32_t i = rig->groups_of_beam.first[beam]; i < rig->groups_of_beam.first[beam + 1]; i++) {
        const rigsim_break_group *group = &groups[rig->groups_of_beam.items[i]];
        if (!(group->flags & RIGSIM_GROUP_ANY_BREAK || actor->beams.flags[beam] & RS_BEAM_FAILED))
            continue;
        set_off(actor, group);
        for_each(actor, group->faces, tear);
        for_each(actor, group->torsion_bars, rs_bar_break);
        for_each(actor, group->latches, rs_latch_break);
    }
}

static void follow_break(rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    rs_set_bit(actor->structure->followed, beam);
    set_off_groups(actor, beam);
    if (rs_beam_holds(row) && row->a != row->b) {
        damage_faces(actor, row);
        damage_bars(actor, row);
    }
}

static void puncture_by_beams(rs_actor *actor) {
    const rigsim_pressure_group *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    for (uint32_t index = 0; index < actor->rig->structure->chamber_count; index++)
        for (uint32_t i = 0; i < rows[index].beams.count; i++)
            if (rs_beam_is_broken(actor, rs_desc_indices(actor->rig->desc, rows[index].beams)[i]))
                rs_chamber_puncture(actor, index);
}

// One group's beams may set off another, so the search repeats until it has broken no more.
void rs_follow_breaks(rs_actor *actor) {
    rs_structure *state = actor->structure;
    if (state->followed_count == actor->beams.broken_count)
        return;
    while (state->followed_count != actor->beams.broken_count) {
        state->followed_count = actor->beams.broken_count;
        for (uint32_t beam = 0; beam < actor->rig->beam_count; beam++)
            if (rs_beam_is_broken(actor, beam) && !rs_bit_is_set(state->followed, beam))
                follow_break(actor, beam);
    }
    puncture_by_beams(actor);
}
