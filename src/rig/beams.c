// The beams that a new actor starts with.
#include "rig/rig.h"

void rs_rig_prepare_beams(rigsim_rig *rig) {
    uint32_t block_count = rig->layout.first_block[RS_BLOCK_KINDS];
    rig->fresh_blocks = RS_TAKE(&rig->pool, rs_beam_block, block_count);
    rig->fresh_wear = RS_TAKE(&rig->pool, rs_beam_wear, rig->beam_count);
    rig->wears = rig->vehicle->flags & RIGSIM_VEHICLE_KEEP_CORNERS;
    for (uint32_t slot = 0; slot < block_count * RS_LANES && !rig->pool.failed; slot++) {
        uint32_t index = rig->layout.beam_of_slot[slot], lane = slot % RS_LANES;
        rs_beam_block *block = &rig->fresh_blocks[slot / RS_LANES];
        if (index == RIGSIM_NONE) {
            rs_silence_lane(block, lane);
            continue;
        }
        RS_ASSERT(rig->layout.slot_of_beam[index] == slot);
        const rigsim_beam *beam = &rig->beams[index];
        block->spring.lane[lane] = beam->spring;
        block->damping.lane[lane] = beam->damping;
        block->rest_length.lane[lane] = beam->rest_length;
        block->gate.lane[lane] = beam->overload_force;
        rig->fresh_wear[index] = (rs_beam_wear){beam->yield_force, beam->yield_force, beam->strength};
        rig->wears |= (beam->flags & (RIGSIM_BEAM_YIELDS | RIGSIM_BEAM_PLASTIC)) == RIGSIM_BEAM_YIELDS;
    }
}
