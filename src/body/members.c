// Packs struts, gas springs and elbows into lanes.
#include "body/structure.h"

static const float SHORTEST_ELBOW = 1e-6f; // m

// The block, counted within its kind, and the lane of a member.
typedef struct seat {
    uint32_t block, lane;
} seat;

typedef struct packer {
    rigsim_rig *rig;
    rs_log *log;
    bool *has_law; // by beam
} packer;

static uint32_t blocks_of(const rigsim_rig *rig, rs_block_kind kind) {
    return rig->layout.first_block[kind + 1] - rig->layout.first_block[kind];
}

// False if the beam is not stepped as this kind: it is idle, or has no length to act along.
static bool find_seat(const packer *pack, rs_block_kind kind, rigsim_source source, uint32_t beam,
                      seat *found) {
    const rs_layout *layout = &pack->rig->layout;
    if (pack->has_law[beam])
        rs_log_error(pack->log, rs_desc_place(pack->rig->desc, source), "two-laws",
                     "beam %u may have only one shock, strut, gas spring or elbow", (unsigned)beam);
    pack->has_law[beam] = true;
    *found = (seat){layout->slot_of_beam[beam] / RS_LANES - layout->first_block[kind],
                    layout->slot_of_beam[beam] % RS_LANES};
    return found->block < blocks_of(pack->rig, kind);
}

static void pick_ends(const rigsim_rig *rig, const rigsim_beam *beam, uint32_t lane, rs_picks *a,
                      rs_picks *b) {
    a->offset[lane] = rs_node_pick(rig, beam->a);
    b->offset[lane] = rs_node_pick(rig, beam->b);
}

static void pack_damper(rs_damper_lanes *lanes, uint32_t lane, const rigsim_damper *damper,
                        float split_speed) {
    lanes->split_speed.lane[lane] = split_speed;
    lanes->slow.lane[lane] = damper->slow;
    lanes->fast.lane[lane] = damper->fast;
    lanes->stop.lane[lane] = damper->stop;
}

static void pack_strut(const packer *pack, rs_strut_block *blocks, const rigsim_strut *row) {
    const rigsim_beam *beam = &pack->rig->beams[row->beam];
    seat at;
    if (!find_seat(pack, RS_BLOCK_STRUT, row->source, row->beam, &at))
        return;
    rs_strut_block *block = &blocks[at.block];
    pick_ends(pack->rig, beam, at.lane, &block->a, &block->b);
    block->short_travel.lane[at.lane] = row->short_travel;
    block->long_travel.lane[at.lane] = row->long_travel;
    block->stop_spring.lane[at.lane] = beam->stop_spring;
    block->blend_gain.lane[at.lane] = 1 / rs_max(beam->blend_length, 1 / RIGSIM_UNLIMITED);
    block->scaled.lane[at.lane] = beam->flags & RIGSIM_BEAM_SUSPENSION ? 1 : 0;
    pack_damper(&block->compression, at.lane, &row->compression, row->split_speed);
    pack_damper(&block->rebound, at.lane, &row->rebound,
                row->rebound_split_speed < 0 ? row->split_speed : row->rebound_split_speed);
}

static void pack_gas_spring(const packer *pack, rs_gas_block *blocks, const rigsim_gas_spring *row) {
    seat at;
    if (!find_seat(pack, RS_BLOCK_GAS, row->source, row->beam, &at))
        return;
    rs_gas_block *block = &blocks[at.block];
    pick_ends(pack->rig, &pack->rig->beams[row->beam], at.lane, &block->a, &block->b);
    block->pressure.lane[at.lane] = row->pressure + RS_ATMOSPHERE;
    block->burst_pressure.lane[at.lane] = row->burst_pressure + RS_ATMOSPHERE;
    block->max_pressure.lane[at.lane] = row->max_pressure + RS_ATMOSPHERE;
    block->area.lane[at.lane] = row->area;
    block->squeeze.lane[at.lane] = row->squeeze;
    block->scaled.lane[at.lane] =
        pack->rig->beams[row->beam].flags & RIGSIM_BEAM_SUSPENSION && row->squeeze > 0 ? 1 : 0;
}

static void pack_elbow(const packer *pack, rs_elbow_block *blocks, const rigsim_elbow *row) {
    const rigsim_rig *rig = pack->rig;
    const rigsim_beam *beam = &rig->beams[row->beam];
    seat at;
    if (!find_seat(pack, RS_BLOCK_ELBOW, row->source, row->beam, &at))
        return;
    rs_elbow_block *block = &blocks[at.block];
    rs_vec a = rs_described_position(rig, beam->a), b = rs_described_position(rig, beam->b);
    rs_vec corner = rs_described_position(rig, row->corner);
    rs_vec chord = rs_sub(rs_unit(rs_sub(a, corner)), rs_unit(rs_sub(b, corner)));
    const rs_triple nodes = rs_elbow_triple(rs_seat_of_quad(rs_node_quad(rig, beam->a)),
                                            rs_seat_of_quad(rs_node_quad(rig, beam->b)),
                                            rs_seat_of_quad(rs_node_quad(rig, row->corner)));
    rs_pick_triple(block->nodes, at.lane, &nodes, at.block < rig->layout.row_elbow_blocks);
    block->versine.lane[at.lane] = rs_dot(chord, chord) / 2;
    block->over_length.lane[at.lane] = 1 / rs_max(rs_distance(a, b), SHORTEST_ELBOW);
    block->open_spring.lane[at.lane] = row->open_spring < 0 ? beam->spring : row->open_spring;
    block->open_damping.lane[at.lane] = row->open_damping < 0 ? beam->damping : row->open_damping;
}

static void pack_members(const packer *pack, rs_structure_model *model) {
    const rigsim_desc *desc = pack->rig->desc;
    const rigsim_shock *shocks = rs_desc_rows(desc, RIGSIM_TABLE_SHOCKS);
    const rigsim_strut *struts = rs_desc_rows(desc, RIGSIM_TABLE_STRUTS);
    const rigsim_gas_spring *gas_springs = rs_desc_rows(desc, RIGSIM_TABLE_GAS_SPRINGS);
    const rigsim_elbow *elbows = rs_desc_rows(desc, RIGSIM_TABLE_ELBOWS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_SHOCKS); i++)
        pack->has_law[shocks[i].beam] = true;
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_STRUTS); i++)
        pack_strut(pack, model->struts, &struts[i]);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_GAS_SPRINGS); i++)
        pack_gas_spring(pack, model->gas_springs, &gas_springs[i]);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_ELBOWS); i++)
        pack_elbow(pack, model->elbows, &elbows[i]);
}

void rs_members_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log) {
    rs_pool scratch = {.allocator = rig->pool.allocator};
    const packer pack = {rig, log, RS_TAKE(&scratch, bool, rig->beam_count)};
    model->struts = RS_TAKE(&rig->pool, rs_strut_block, blocks_of(rig, RS_BLOCK_STRUT));
    model->gas_springs = RS_TAKE(&rig->pool, rs_gas_block, blocks_of(rig, RS_BLOCK_GAS));
    model->elbows = RS_TAKE(&rig->pool, rs_elbow_block, blocks_of(rig, RS_BLOCK_ELBOW));
    rig->pool.failed |= scratch.failed;
    if (!rig->pool.failed)
        pack_members(&pack, model);
    rs_pool_release(&scratch);
}
