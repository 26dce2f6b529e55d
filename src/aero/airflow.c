// Packs the faces that catch air into lanes, and keeps their forces.
#include "aero/airflow.h"

#include "aero/aero.h"

#include <string.h>

static bool catches_air(const rigsim_face *face) {
    return face->drag != 0 || face->lift != 0 || face->skin_drag != 0;
}

static void pack_airflow(rs_airflow_block *block, uint32_t lane, const rigsim_face *face) {
    const float right_angle = (float)(RS_PI / 2);
    float stall = rs_clamp(face->stall_angle, 0, right_angle);
    float liftless_sine = (float)rs_sin(rs_min(2 * stall, right_angle));
    block->drag.lane[lane] = face->drag;
    block->lift.lane[lane] = face->lift;
    block->skin_drag.lane[lane] = face->skin_drag;
    block->liftless_sine.lane[lane] = liftless_sine;
    block->lift_gain.lane[lane] = 1 / rs_max(liftless_sine - (float)rs_sin(stall), FLT_EPSILON);
}

static void compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_face *faces = rs_desc_rows(rig->desc, RIGSIM_TABLE_FACES);
    uint32_t face_count = rs_desc_count(rig->desc, RIGSIM_TABLE_FACES), count = 0, dealt = 0;
    (void)log;
    for (uint32_t i = 0; i < face_count; i++)
        count += catches_air(&faces[i]);
    uint32_t blocks = rs_blocks_for(count);
    rs_airflow_model *model = blocks ? RS_TAKE(&rig->pool, rs_airflow_model, 1) : NULL;
    if (!model)
        return;
    *model = (rs_airflow_model){RS_TAKE(&rig->pool, rs_airflow_block, blocks), blocks,
                                RS_TAKE(&rig->pool, uint32_t, face_count)};
    if (rig->pool.failed)
        return;
    for (uint32_t block = 0; block < blocks; block++)
        rs_clear_faces(&model->blocks[block].faces);
    for (uint32_t i = 0; i < face_count; i++) {
        model->slot_of_face[i] = RIGSIM_NONE;
        if (!catches_air(&faces[i]))
            continue;
        uint32_t block = dealt % blocks, lane = dealt++ / blocks;
        rs_pick_corners(rig, &model->blocks[block].faces, lane, &faces[i], false);
        pack_airflow(&model->blocks[block], lane, &faces[i]);
        model->slot_of_face[i] = block * RS_LANES + lane;
    }
    rig->airflow = model;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    if (!rig->airflow)
        return;
    rs_airflow state = {0};
    state.forces = RS_CARVE(carver, rs_vecs, rig->layout.row_count);
    state.sums = RS_CARVE(carver, rs_quad, (size_t)RS_LANES * rig->layout.row_count);
    state.shares = RS_CARVE(carver, rs_floats, rig->airflow->block_count);
    actor->airflow = rs_carve_copy(carver, &state, sizeof state);
}

static void leave_out_torn_faces(rs_actor *actor) {
    if (!actor->airflow)
        return;
    for (uint32_t face = 0; face < rs_desc_count(actor->rig->desc, RIGSIM_TABLE_FACES); face++) {
        uint32_t slot = actor->rig->airflow->slot_of_face[face];
        if (slot != RIGSIM_NONE)
            RS_LANE(actor->airflow->shares, slot) = actor->tears.faces[face] ? 0 : 1;
    }
    actor->airflow->tears_seen = actor->tears.count;
}

// The forces point as they did in the old pose, and are found again within a few steps.
static void displaced(rs_actor *actor) {
    if (actor->airflow)
        memset(actor->airflow->forces, 0, actor->rig->layout.row_count * sizeof(rs_vecs));
}

static void copy_forces(void *state, uint32_t first, uint32_t count, float *values, bool into_state) {
    rs_actor *actor = state;
    for (uint32_t node = first; node < first + count; node++, values += 3) {
        uint32_t quad = rs_node_quad(actor->rig, node);
        rs_vecs *forces = &actor->airflow->forces[quad / RS_LANES];
        rs_vec force = into_state ? rs_vec_of(values) : rs_lane_vec(forces, rs_lane_of_quad(quad));
        if (into_state)
            rs_set_lane_vec(forces, rs_lane_of_quad(quad), force);
        else
            rs_vec_store(values, rs_vec_is_finite(force) ? force : (rs_vec){0, 0, 0});
    }
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (actor->airflow)
        rs_archive_table(archive, RS_RECORD_ID("airflow", RS_CACHE_VERSION), RIGSIM_TABLE_NODES,
                         actor->rig->node_count, 3, copy_forces, actor);
}

const rs_family rs_airflow_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .compile = compile,
    .lay_out = lay_out,
    .reset = leave_out_torn_faces,
    .displaced = displaced,
    .moved = leave_out_torn_faces,
    .transfer = transfer,
};

void rs_airflow_step(rs_actor *actor) {
    if (actor->airflow->tears_seen != actor->tears.count)
        leave_out_torn_faces(actor);
    RS_DISPATCH(actor->width, rs_catch_air)(actor);
}
