// Torsion bars: their lanes and their state.
#include "body/structure.h"

static float described_angle(const rigsim_rig *rig, const uint32_t nodes[4]) {
    rs_vec root = rs_described_position(rig, nodes[1]);
    rs_vec axis = rs_unit(rs_sub(rs_described_position(rig, nodes[2]), root));
    rs_vec first = rs_sub(rs_described_position(rig, nodes[0]), root);
    rs_vec second = rs_sub(rs_described_position(rig, nodes[3]), root);
    rs_vec sweep = rs_cross(axis, first);
    return (float)rs_atan2(rs_dot(sweep, second), rs_dot(sweep, rs_cross(axis, second)));
}

static void compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_torsion_bar *row = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    rs_bar_block *blocks = RS_TAKE(&rig->pool, rs_bar_block, rs_blocks_for(rs_bar_count(rig)));
    (void)log;
    rig->bars = blocks;
    for (uint32_t i = 0; blocks && i < rs_bar_count(rig); i++, row++) {
        rs_bar_block *block = &blocks[i / RS_LANES];
        uint32_t lane = i % RS_LANES;
        for (int corner = 0; corner < 4; corner++)
            block->nodes[corner].offset[lane] = rs_node_pick(rig, row->nodes[corner]);
        block->angle.lane[lane] = described_angle(rig, row->nodes);
        block->spring.lane[lane] = row->spring;
        block->damping.lane[lane] = row->damping;
        block->reverse_spring.lane[lane] = row->reverse_spring < 0 ? row->spring : row->reverse_spring;
        block->reverse_damping.lane[lane] = row->reverse_damping < 0 ? row->damping : row->reverse_damping;
        block->yield_torque.lane[lane] = row->yield_torque;
        block->strength.lane[lane] = row->strength;
    }
}

static const rigsim_key_info keys[] = {
    RS_SIGNAL(RIGSIM_SIGNAL_BAR_TORQUE, "bar_torque", "N m", RS_INDEXED, "in a torsion bar"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    (void)key;
    return rs_bar_count(rig);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    float torque = RS_FIELD_LANE(actor->bars, torque, index);
    (void)key;
    return rs_is_finite(torque) ? torque : 0;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    actor->bars = RS_CARVE(carver, rs_bar_lanes, rs_blocks_for(rs_bar_count(actor->rig)));
}

static void reset(rs_actor *actor) {
    for (uint32_t i = 0; i < rs_bar_count(actor->rig); i++)
        RS_FIELD_LANE(actor->bars, intact, i) = 1;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    for (uint32_t i = 0; i < rs_bar_count(actor->rig); i++) {
        rs_archive_measure(archive, &RS_FIELD_LANE(actor->bars, rest_twist, i));
        rs_archive_measure(archive, &RS_FIELD_LANE(actor->bars, torque, i));
        rs_archive_floats(archive, &RS_FIELD_LANE(actor->bars, intact, i), 1);
    }
}

const rs_family rs_bars_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .transfer = transfer,
};
