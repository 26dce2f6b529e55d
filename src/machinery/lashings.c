// Ties and ropes, which both catch anchors.
#include "machinery/links.h"

// Catches the free anchor nearest to the beam's root and within its length, but not by the node that holds.
static void catch_anchor(rs_actor *actor, uint32_t kind, uint32_t row, uint32_t beam, bool own_anchors) {
    if (rs_grip_holds(rs_grip_at(actor, kind, row)) || rs_beam_is_broken(actor, beam))
        return;
    const rigsim_rig *rig = actor->rig;
    uint32_t holder = rig->links->node_of_grip[rig->links->first_grip[kind] + row];
    rs_anchor_search search = {.nearest = {.from = rs_node_place(actor, rig->beams[beam].a),
                                           .distance = rig->beams[beam].rest_length},
                               .kind = kind};
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++) {
        rs_actor *other = actor->scene->actors[slot];
        if (other != actor || own_anchors)
            rs_anchors_search(&search, other, other == actor ? holder : RIGSIM_NONE);
    }
    if (!search.nearest.actor)
        return;
    rs_anchors_take(&search);
    rs_grip_take(actor, kind, row, search.nearest.actor, search.nearest.target);
    rs_grip_at(actor, kind, row)->tightening = true;
}

void rs_ties_set(rs_actor *actor, bool tied) {
    const rigsim_tie *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TIES);
    rs_anchors_begin_round(actor->scene);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_TIE); i++, row++) {
        if (!tied)
            rs_grip_drop(actor, RIGSIM_LINK_TIE, i);
        else if (rs_tether_is_usable(actor, row->beam))
            catch_anchor(actor, RIGSIM_LINK_TIE, i, row->beam, !(row->flags & RIGSIM_TIE_OTHERS_ONLY));
    }
}

// A tie starts at its full reach, however near the anchor is, and so takes up its slack first.
static void tighten(rs_actor *actor, const rigsim_tie *row, rs_grip *grip) {
    rs_ram ram = rs_ram_of(actor->rig, row->beam);
    float length = rs_ram_length(actor, ram);
    grip->tightening =
        length > row->min_ratio * ram.length && fabsf(rs_ram_stress(actor, ram)) <= row->max_force;
    if (grip->tightening)
        rs_ram_set_length(actor, ram, length - row->rate * RS_STEP_SECONDS);
}

void rs_ties_pull(rs_actor *actor) {
    const rigsim_tie *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TIES);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_TIE); i++, row++) {
        rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_TIE, i);
        if (grip->tightening && rs_grip_partner(actor, RIGSIM_LINK_TIE, grip))
            tighten(actor, row, grip);
        rs_tether_pull(actor, RIGSIM_LINK_TIE, i, row->beam);
    }
}

void rs_ropes_set(rs_actor *actor, bool locked) {
    const rigsim_rope *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ROPES);
    rs_anchors_begin_round(actor->scene);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_ROPE); i++, row++) {
        if (!locked)
            rs_grip_drop(actor, RIGSIM_LINK_ROPE, i);
        else if (!(actor->rig->nodes[actor->rig->beams[row->beam].b].flags & RIGSIM_NODE_FIXED))
            catch_anchor(actor, RIGSIM_LINK_ROPE, i, row->beam, true);
    }
}

// The loose end rides on its anchor, which takes all the force that the end has gathered.
static void carry(rs_actor *actor, uint32_t index, uint32_t beam) {
    rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_ROPE, index);
    rs_actor *other = rs_grip_partner(actor, RIGSIM_LINK_ROPE, grip);
    if (!other || actor->mode != RIGSIM_MODE_DYNAMIC)
        return;
    uint32_t end = actor->rig->beams[beam].b;
    rs_vec anchor = rs_point_sub(rs_node_place(other, grip->target), actor->origin);
    bool parted = !grip->tightening && rs_distance(anchor, rs_node_position(actor, end)) > RS_PARTING_GAP;
    if (parted || rs_beam_is_broken(actor, beam)) {
        rs_grip_drop(actor, RIGSIM_LINK_ROPE, index);
        return;
    }
    grip->tightening = false;
    rs_vec force = rs_node_force(actor, end);
    rs_node_set_motion(actor, end, anchor, rs_node_velocity(other, grip->target));
    rs_node_set_force(actor, end, (rs_vec){0, 0, 0});
    rs_partner_push(other, grip->target, force);
}

void rs_ropes_carry(rs_actor *actor) {
    const rigsim_rope *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ROPES);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_ROPE); i++)
        carry(actor, i, rows[i].beam);
}
