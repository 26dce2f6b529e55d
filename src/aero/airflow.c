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

// `faces` are the numbers of those that catch air. Which way round they are makes no difference to that.
static void deal_faces(rs_airflow_model *model, rigsim_rig *rig, const uint32_t *faces, uint32_t count,
                       rs_pool *scratch) {
    const rigsim_face *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_FACES);
    rs_triple *corners = RS_TAKE(scratch, rs_triple, count);
    uint32_t *slots = RS_TAKE(scratch, uint32_t, count), loose = 0, dealt = 0;
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < count; i++)
        rs_seat_face(rig, &rows[faces[i]], &corners[i]);
    model->row_block_count = rs_group_by_rows(corners, count, slots, scratch);
    for (uint32_t i = 0; i < count; i++)
        loose += slots[i] == RIGSIM_NONE;
    const uint32_t picked_blocks = rs_blocks_for(loose);
    model->block_count = model->row_block_count + picked_blocks;
    model->blocks = RS_TAKE(&rig->pool, rs_airflow_block, model->block_count);
    for (uint32_t block = 0; model->blocks && block < model->block_count; block++)
        rs_clear_faces(&model->blocks[block].faces);
    for (uint32_t i = 0; model->blocks && i < count; i++) {
        uint32_t slot = slots[i];
        if (slot == RIGSIM_NONE && picked_blocks) {
            slot = (model->row_block_count + dealt % picked_blocks) * RS_LANES + dealt / picked_blocks;
            dealt++;
        }
        rs_airflow_block *block = &model->blocks[slot / RS_LANES];
        rs_pick_triple(block->faces.corners, slot % RS_LANES, &corners[i], slots[i] != RIGSIM_NONE);
        pack_airflow(block, slot % RS_LANES, &rows[faces[i]]);
        model->slot_of_face[faces[i]] = slot;
    }
}

static void compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_face *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_FACES);
    uint32_t face_count = rs_desc_count(rig->desc, RIGSIM_TABLE_FACES), count = 0;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    uint32_t *faces = RS_TAKE(&scratch, uint32_t, face_count);
    (void)log;
    for (uint32_t i = 0; faces && i < face_count; i++)
        if (catches_air(&rows[i]))
            faces[count++] = i;
    rs_airflow_model *model = count ? RS_TAKE(&rig->pool, rs_airflow_model, 1) : NULL;
    if (model && (model->slot_of_face = RS_TAKE(&rig->pool, uint32_t, face_count))) {
        memset(model->slot_of_face, 0xff, face_count * sizeof *model->slot_of_face);
        deal_faces(model, rig, faces, count, &scratch);
        rig->airflow = model;
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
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
