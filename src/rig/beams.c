// Changes to an actor's beams.
#include "rig/failure.h"

static void silence(rs_beam_block *block, uint32_t lane) {
    block->spring.lane[lane] = block->damping.lane[lane] = block->stress.lane[lane] = 0;
    block->gate.lane[lane] = INFINITY;
}

void rs_rig_prepare_beams(rigsim_rig *rig) {
    uint32_t block_count = rig->layout.first_block[RS_BLOCK_KINDS];
    rig->fresh_blocks = RS_TAKE(&rig->pool, rs_beam_block, block_count);
    rig->fresh_wear = RS_TAKE(&rig->pool, rs_beam_wear, rig->beam_count);
    for (uint32_t slot = 0; slot < block_count * RS_LANES && !rig->pool.failed; slot++) {
        uint32_t index = rig->layout.beam_of_slot[slot], lane = slot % RS_LANES;
        rs_beam_block *block = &rig->fresh_blocks[slot / RS_LANES];
        if (index == RIGSIM_NONE) {
            silence(block, lane);
            continue;
        }
        const rigsim_beam *beam = &rig->beams[index];
        block->spring.lane[lane] = beam->spring;
        block->damping.lane[lane] = beam->damping;
        block->rest_length.lane[lane] = beam->rest_length;
        block->gate.lane[lane] = beam->overload_force;
        rig->fresh_wear[index] = (rs_beam_wear){beam->yield_force, beam->yield_force, beam->strength};
    }
}

void rs_beam_set_rates(rs_actor *actor, uint32_t beam, float spring, float damping) {
    if (rs_beam_is_broken(actor, beam))
        return;
    RS_BEAM_VALUE(actor, beam, spring) = spring;
    RS_BEAM_VALUE(actor, beam, damping) = damping;
}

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
    silence(&actor->beams.blocks[slot / RS_LANES], slot % RS_LANES);
    actor->beams.flags[beam] |= RS_BEAM_BROKEN;
    actor->beams.broken_count++;
}

static void detach_wheel(rs_actor *actor, uint32_t wheel) {
    if (!actor->wheels.detached[wheel])
        rs_actor_event(actor, RIGSIM_EVENT_WHEEL_DETACHED, wheel,
                       rs_node_position(actor, actor->rig->wheels[wheel].axle_a));
    actor->wheels.detached[wheel] = true;
}

void rs_group_set_off(rs_actor *actor, const rigsim_break_group *group) {
    for (uint32_t i = 0; i < group->beams.count; i++)
        rs_beam_break(actor, rs_desc_indices(actor->rig->desc, group->beams)[i]);
    for (uint32_t i = 0; i < group->wheels.count; i++)
        detach_wheel(actor, rs_desc_indices(actor->rig->desc, group->wheels)[i]);
}

void rs_beam_break_groups(rs_actor *actor, uint32_t beam) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_break_group *groups = rs_desc_rows(rig->desc, RIGSIM_TABLE_BREAK_GROUPS);
    for (uint32_t at = rig->groups_of_beam.first[beam]; at < rig->groups_of_beam.first[beam + 1]; at++)
        rs_group_set_off(actor, &groups[rig->groups_of_beam.items[at]]);
}
