// Torsion bars: their lanes and their state.
#include "body/structure.h"

static float angle_between_levers(rs_vec first_tip, rs_vec root, rs_vec axis_end, rs_vec second_tip) {
    rs_vec axis = rs_unit(rs_sub(axis_end, root)), second = rs_sub(second_tip, root);
    rs_vec sweep = rs_cross(axis, rs_sub(first_tip, root));
    return (float)rs_atan2(rs_dot(sweep, second), rs_dot(sweep, rs_cross(axis, second)));
}

static float described_angle(const rigsim_rig *rig, const uint32_t nodes[4]) {
    return angle_between_levers(rs_described_position(rig, nodes[0]), rs_described_position(rig, nodes[1]),
                                rs_described_position(rig, nodes[2]), rs_described_position(rig, nodes[3]));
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

static void relax(rs_actor *actor, uint32_t bar) {
    const rigsim_torsion_bar *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
    const uint32_t *nodes = rows[bar].nodes;
    float angle = angle_between_levers(rs_node_position(actor, nodes[0]), rs_node_position(actor, nodes[1]),
                                       rs_node_position(actor, nodes[2]), rs_node_position(actor, nodes[3]));
    if (rs_is_finite(angle))
        RS_FIELD_LANE(actor->bars, rest_twist, bar) = angle - RS_FIELD_LANE(actor->rig->bars, angle, bar);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "torsion bars", 1, RIGSIM_TABLE_TORSION_BARS, rs_bar_count(actor->rig), i) {
        rs_archive_measure(archive, &RS_FIELD_LANE(actor->bars, rest_twist, i));
        rs_archive_measure(archive, &RS_FIELD_LANE(actor->bars, torque, i));
        rs_archive_floats(archive, &RS_FIELD_LANE(actor->bars, intact, i), 1);
    }
    for (uint32_t i = 0; rs_archive_refitting(archive) && i < rs_bar_count(actor->rig); i++)
        if (rs_row_is_new(archive, RIGSIM_TABLE_TORSION_BARS, i))
            relax(actor, i);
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
