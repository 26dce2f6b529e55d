// The walk over the beams. It lists only what differs from the description, which keeps a snapshot small, and
// lets a rig whose numbers have been corrected keep its own for all the rest.
#include "body/transfer.h"

#include <string.h>

static void copy_stresses(void *state, uint32_t first, uint32_t count, float *values, bool into_state) {
    const rs_actor *actor = state;
    rs_beam_block *blocks = actor->beams.blocks;
    const uint32_t *slots = actor->rig->layout.slot_of_beam + first;
    if (into_state)
        for (uint32_t i = 0; i < count; i++)
            RS_FIELD_LANE(blocks, stress, slots[i]) = values[i];
    else
        for (uint32_t i = 0; i < count; i++)
            values[i] = RS_FIELD_LANE(blocks, stress, slots[i]);
}

// Neighbouring fields of a block, which are listed together.
typedef struct beam_list {
    rs_record_id id;
    size_t offset;
    uint32_t field_count;
} beam_list;

static const beam_list LENGTHS = {{"beam lengths", 1}, offsetof(rs_beam_block, rest_length), 1};
static const beam_list RATES = {{"beam rates", 1}, offsetof(rs_beam_block, spring), 2};

static rs_floats *fields_of(rs_beam_block *block, const beam_list *list) {
    return (rs_floats *)(void *)((char *)block + list->offset);
}

static void transfer_fields(rs_actor *actor, rs_archive *archive, const beam_list *list, uint32_t beam) {
    if (!rs_archive_row(archive, RIGSIM_TABLE_BEAMS, actor->rig->beam_count, &beam))
        return;
    uint32_t slot = actor->rig->layout.slot_of_beam[beam];
    rs_floats *fields = fields_of(&actor->beams.blocks[slot / RS_LANES], list);
    for (uint32_t i = 0; i < list->field_count; i++)
        rs_archive_floats(archive, &fields[i].lane[slot % RS_LANES], 1);
}

static uint32_t write_block(rs_actor *actor, rs_archive *archive, const beam_list *list, uint32_t block) {
    const rs_floats *now = fields_of(&actor->beams.blocks[block], list);
    const rs_floats *fresh = fields_of(&actor->rig->fresh_blocks[block], list);
    uint32_t rows = 0;
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        uint32_t beam = actor->rig->layout.beam_of_slot[block * RS_LANES + lane];
        bool changed = false;
        for (uint32_t i = 0; i < list->field_count; i++)
            changed |= now[i].lane[lane] != fresh[i].lane[lane];
        // That a broken beam has no rates goes without saying.
        if (!changed || beam == RIGSIM_NONE || (list == &RATES && rs_beam_is_broken(actor, beam)))
            continue;
        transfer_fields(actor, archive, list, beam);
        rows++;
    }
    return rows;
}

// Whole blocks are compared first, which is much faster than beam by beam.
static inline void transfer_list(rs_actor *actor, rs_archive *archive, const beam_list *list) {
    uint32_t rows = 0;
    if (rs_archive_restoring(archive)) {
        RS_WALK_ROWS(archive, rs_record_open_list(archive, &list->id, &rows, RIGSIM_MAX_ROWS), item)
            transfer_fields(actor, archive, list, 0);
        return;
    }
    rs_record_begin(archive, &list->id);
    for (uint32_t block = 0; block < actor->rig->layout.first_block[RS_BLOCK_KINDS]; block++) {
        const void *now = fields_of(&actor->beams.blocks[block], list);
        const void *fresh = fields_of(&actor->rig->fresh_blocks[block], list);
        if (memcmp(now, fresh, list->field_count * sizeof(rs_floats)) != 0)
            rows += write_block(actor, archive, list, block);
    }
    rs_record_end(archive, rows);
}

// Wear and the gate change only together with a flag.
static void transfer_wear(rs_actor *actor, rs_archive *archive, uint32_t beam) {
    static const uint32_t ALL_FLAGS = RS_BEAM_BROKEN | RS_BEAM_BENT | RS_BEAM_FAILED;
    if (!rs_archive_row(archive, RIGSIM_TABLE_BEAMS, actor->rig->beam_count, &beam))
        return;
    rs_beam_wear copy = actor->beams.wear[beam], *wear = actor->rig->wears ? &actor->beams.wear[beam] : &copy;
    uint32_t flags = actor->beams.flags[beam];
    float gate = rs_beam_is_broken(actor, beam) ? 0 : RS_BEAM_VALUE(actor, beam, gate);
    rs_archive_below(archive, &flags, ALL_FLAGS + 1);
    rs_archive_floats(archive, &wear->compression_yield, 1);
    rs_archive_floats(archive, &wear->tension_yield, 1);
    rs_archive_floats(archive, &wear->strength, 1);
    rs_archive_floats(archive, &gate, 1);
    if (!rs_archive_restoring(archive))
        return;
    archive->failed |= actor->beams.flags[beam] != 0; // it is listed twice
    actor->beams.flags[beam] = (uint8_t)flags;
    actor->beams.failures += (flags & RS_BEAM_FAILED) != 0;
    RS_BEAM_VALUE(actor, beam, gate) = gate;
    if (flags & RS_BEAM_BROKEN)
        rs_restore_broken(actor, beam);
}

static bool any_is_damaged(const rs_actor *actor) {
    const uint8_t *flags = actor->beams.flags;
    uint32_t count = actor->rig->beam_count;
    return count && (flags[0] || memcmp(flags, flags + 1, count - 1) != 0);
}

void rs_beams_transfer(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    bool restoring = rs_archive_restoring(archive);
    // Beams that settle are spawned with other lengths than the described ones.
    for (uint32_t i = 0; restoring && rig->structure && i < rig->layout.first_block[RS_BLOCK_KINDS]; i++)
        actor->beams.blocks[i].rest_length = rig->fresh_blocks[i].rest_length;
    rs_archive_table(archive, RS_RECORD_ID("stresses", 1), RIGSIM_TABLE_BEAMS, rig->beam_count, 1,
                     copy_stresses, actor);
    transfer_list(actor, archive, &LENGTHS);
    transfer_list(actor, archive, &RATES);
    uint32_t count = !restoring && any_is_damaged(actor) ? rig->beam_count : 0;
    RS_LIST(archive, "beam damage", 1, &count, RIGSIM_MAX_ROWS, beam)
        if (restoring || actor->beams.flags[beam])
            transfer_wear(actor, archive, beam);
}
