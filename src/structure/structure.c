// The life of the structure's state, and the order of its parts.
#include "structure/model.h"

#include <string.h>

static bool is_needed(const rigsim_rig *rig) {
    const rigsim_break_group *groups = rs_desc_rows(rig->desc, RIGSIM_TABLE_BREAK_GROUPS);
    bool needed = rig->layout.smoothed_count > 0;
    for (uint32_t table = RIGSIM_TABLE_STRUTS; table < RIGSIM_TABLE_STRUTS + rs_structure_schema.count;
         table++)
        needed |= rs_desc_count(rig->desc, table) > 0;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        needed |= rig->beams[i].settle_time > 0;
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_BREAK_GROUPS); i++)
        needed |= (groups[i].flags & RIGSIM_GROUP_ANY_BREAK) != 0;
    return needed;
}

static void compile(rigsim_rig *rig, rs_log *log) {
    rs_structure_model *model = is_needed(rig) ? RS_TAKE(&rig->pool, rs_structure_model, 1) : NULL;
    if (!model)
        return;
    model->bar_count = rs_desc_count(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    model->face_count = rs_desc_count(rig->desc, RIGSIM_TABLE_FACES);
    model->chamber_count = rs_desc_count(rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    model->servo_count = rs_desc_count(rig->desc, RIGSIM_TABLE_SERVOS);
    model->thruster_count = rs_desc_count(rig->desc, RIGSIM_TABLE_THRUSTERS);
    model->latch_count = rs_desc_count(rig->desc, RIGSIM_TABLE_LATCHES);
    rs_members_compile(model, rig, log);
    rs_bars_compile(model, rig);
    rs_faces_compile(model, rig, log);
    rs_settling_compile(model, rig);
    rig->structure = model;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    const rs_structure_model *model = rig->structure;
    if (!model)
        return;
    uint32_t air_rows = model->airflow_blocks ? rig->layout.row_count : 0;
    rs_structure state = {.age = 0};
    actor->beams.felt_rates = RS_CARVE(carver, rs_floats, rig->layout.smoothed_count);
    state.bars = RS_CARVE(carver, rs_bar_lanes, rs_blocks_for(model->bar_count));
    state.air_forces = RS_CARVE(carver, rs_vecs, air_rows);
    state.air_sums = RS_CARVE(carver, rs_quad, (size_t)RS_LANES * air_rows);
    state.airflow_shares = RS_CARVE(carver, rs_floats, model->airflow_blocks);
    state.normals = RS_CARVE(carver, rs_vecs, model->most_chamber_blocks);
    state.chambers = RS_CARVE(carver, rs_chamber, model->chamber_count);
    state.servos = RS_CARVE(carver, rs_servo, model->servo_count);
    state.thrusts = RS_CARVE(carver, float, model->thruster_count);
    state.latches = RS_CARVE(carver, uint32_t, model->latch_count);
    state.followed = RS_CARVE(carver, uint32_t, RS_WORDS_FOR(rig->beam_count));
    state.torn_faces = RS_CARVE(carver, bool, model->face_count);
    actor->torn_triangles = RS_CARVE(carver, bool, rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES));
    actor->structure = rs_carve_copy(carver, &state, sizeof state);
}

static void update_faces(rs_actor *actor) {
    memset(actor->torn_triangles, 0, rs_desc_count(actor->rig->desc, RIGSIM_TABLE_TRIANGLES) * sizeof(bool));
    for (uint32_t face = 0; face < actor->rig->structure->face_count; face++)
        rs_face_update(actor, face);
}

static void reset(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rigsim_pressure_group *groups = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    if (!model)
        return;
    for (uint32_t i = 0; i < model->bar_count; i++)
        RS_FIELD_LANE(actor->structure->bars, intact, i) = 1;
    for (uint32_t i = 0; i < model->chamber_count; i++)
        actor->structure->chambers[i] = (rs_chamber){model->chambers[i].block_count ? groups[i].pressure : 0,
                                                     model->chambers[i].volume, 1};
    update_faces(actor);
    rs_settling_reset(actor);
    rs_latches_reset(actor);
}

// A blow-up leaves these as they were, and a snapshot holds only finite numbers.
static void transfer_measure(rs_archive *archive, float *value) {
    float finite = rs_is_finite(*value) ? *value : 0;
    rs_archive_floats(archive, &finite, 1);
    if (rs_archive_restoring(archive))
        *value = finite;
}

static void transfer_felt_rates(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    if (rs_archive_restoring(archive))
        memset(actor->beams.felt_rates, 0, rig->layout.smoothed_count * sizeof(rs_floats));
    for (uint32_t beam = 0; beam < rig->beam_count; beam++) {
        uint32_t slot = rig->layout.slot_of_beam[beam];
        if (rig->beams[beam].damping_cutoff > 0)
            transfer_measure(archive,
                             &actor->beams.felt_rates[rig->layout.smoothing_of_block[slot / RS_LANES]]
                                  .lane[slot % RS_LANES]);
    }
}

static void transfer_faces(rs_actor *actor, rs_archive *archive) {
    const rs_structure_model *model = actor->rig->structure;
    rs_structure *state = actor->structure;
    for (uint32_t i = 0; i < model->face_count; i++)
        rs_archive_bool(archive, &state->torn_faces[i]);
    for (rs_chamber *chamber = state->chambers; chamber < state->chambers + model->chamber_count; chamber++) {
        rs_archive_floats(archive, &chamber->pressure, 1);
        rs_archive_floats(archive, &chamber->volume, 1);
        rs_archive_floats(archive, &chamber->seal, 1);
        archive->failed |= chamber->seal < 0 || chamber->seal > 1;
    }
    for (uint32_t node = 0; model->airflow_blocks && node < actor->rig->node_count; node++) {
        uint32_t quad = rs_node_quad(actor->rig, node);
        rs_vecs *force = &state->air_forces[quad / RS_LANES];
        transfer_measure(archive, &force->x.lane[rs_lane_of_quad(quad)]);
        transfer_measure(archive, &force->y.lane[rs_lane_of_quad(quad)]);
        transfer_measure(archive, &force->z.lane[rs_lane_of_quad(quad)]);
    }
    if (rs_archive_restoring(archive))
        update_faces(actor);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    const rs_structure_model *model = actor->rig->structure;
    rs_structure *state = actor->structure;
    if (!model)
        return;
    rs_archive_words(archive, &state->age, 1);
    rs_archive_words(archive, &state->followed_count, 1);
    rs_archive_words(archive, state->followed, RS_WORDS_FOR(actor->rig->beam_count));
    // The body leaves out a beam that has its described rest length, but these start with another.
    for (uint32_t i = 0; i < model->settling_count; i++)
        rs_archive_floats(archive, &RS_BEAM_VALUE(actor, model->settling_beams[i], rest_length), 1);
    transfer_felt_rates(actor, archive);
    transfer_faces(actor, archive);
    for (uint32_t i = 0; i < model->bar_count; i++) {
        transfer_measure(archive, &RS_FIELD_LANE(state->bars, rest_twist, i));
        transfer_measure(archive, &RS_FIELD_LANE(state->bars, torque, i));
        rs_archive_floats(archive, &RS_FIELD_LANE(state->bars, intact, i), 1);
    }
    for (rs_servo *servo = state->servos; servo < state->servos + model->servo_count; servo++) {
        rs_archive_floats(archive, &servo->output, 1);
        rs_archive_floats(archive, &servo->target, 1);
        rs_archive_floats(archive, &servo->pace, 1);
        archive->failed |= servo->pace < 0;
    }
    rs_archive_floats(archive, state->thrusts, model->thruster_count);
    for (uint32_t i = 0; i < model->latch_count; i++)
        rs_archive_below(archive, &state->latches[i], RIGSIM_LATCH_BROKEN + 1);
}

const rs_family rs_structure_family = {
    .keys = rs_structure_keys,
    .key_count = RS_STRUCTURE_KEY_COUNT,
    .compile = compile,
    .count_key = rs_structure_count_key,
    .signal = rs_structure_signal,
    .lay_out = lay_out,
    .reset = reset,
    .transfer = transfer,
};

void rs_structure_tick(rs_actor *actor) {
    rs_servos_tick(actor);
    for (uint32_t i = 0; i < actor->rig->structure->chamber_count; i++)
        if (rs_control(actor, RIGSIM_CONTROL_PUNCTURE, i) != 0)
            rs_chamber_puncture(actor, i);
}

void rs_structure_step(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    RS_DISPATCH(actor->width, rs_push_members)(actor);
    RS_DISPATCH(actor->width, rs_twist_bars)(actor);
    RS_DISPATCH(actor->width, rs_inflate)(actor);
    if (model->airflow_blocks)
        RS_DISPATCH(actor->width, rs_catch_air)(actor);
    if (actor->structure->age < model->settling_steps)
        rs_settling_step(actor);
    rs_servos_step(actor);
    if (actor->structure->followed_count != actor->beams.broken_count)
        rs_follow_breaks(actor);
    rs_latches_hold(actor);
}
