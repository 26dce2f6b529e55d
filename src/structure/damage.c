// Members that yield or break, and what goes with any broken beam. All of it is rare.
#include "rig/failure.h"
#include "structure/model.h"

void rs_members_overload(rs_actor *actor, uint32_t block, const rs_overload *overload) {
    for (uint32_t lanes = overload->lanes; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes), beam = actor->rig->layout.beam_of_slot[block * RS_LANES + lane];
        float *stress = &RS_BEAM_VALUE(actor, beam, stress);
        if (rs_beam_is_broken(actor, beam))
            continue;
        if (overload->burst >> lane & 1 || fabsf(*stress) > actor->beams.wear[beam].strength) {
            rs_beam_mark_failed(actor, beam);
            rs_beam_break(actor, beam);
            rs_beam_break_groups(actor, beam);
        } else {
            *stress +=
                rs_beam_give(actor, beam, overload->elastic.lane[lane], overload->stiffness.lane[lane]);
        }
    }
}

void rs_bar_break(rs_actor *actor, uint32_t bar) {
    const rigsim_torsion_bar *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    float *intact = &RS_FIELD_LANE(actor->structure->bars, intact, bar);
    if (*intact > 0)
        rs_actor_event(actor, RIGSIM_EVENT_BAR_BREAK, bar, rs_node_position(actor, rows[bar].nodes[1]));
    *intact = 0;
}

static void tear(rs_actor *actor, uint32_t face) {
    const rigsim_face *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_FACES);
    actor->structure->torn_faces[face] = true;
    rs_face_update(actor, face);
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
    for (uint32_t bar = 0; bar < actor->rig->structure->bar_count; bar++)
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
        rs_group_set_off(actor, group);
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
    while (state->followed_count != actor->beams.broken_count) {
        state->followed_count = actor->beams.broken_count;
        for (uint32_t beam = 0; beam < actor->rig->beam_count; beam++)
            if (rs_beam_is_broken(actor, beam) && !rs_bit_is_set(state->followed, beam))
                follow_break(actor, beam);
    }
    puncture_by_beams(actor);
}
