// Keeps the gas that faces enclose.
#include "body/structure.h"

static const float LEAST_VOLUME = 1e-9f; // m^3

// A pressure group while it is being compiled.
typedef struct survey {
    double volume; // m^3; negative if its faces point inwards
    uint32_t faces;
} survey;

static void survey_face(const rigsim_rig *rig, const rigsim_face *face, rs_chamber_model *chamber,
                        survey *found) {
    if (found->faces++ == 0)
        chamber->node = face->nodes[0];
    rs_vec a = rs_described_position(rig, face->nodes[0]);
    rs_vec normal = rs_cross(rs_sub(rs_described_position(rig, face->nodes[1]), a),
                             rs_sub(rs_described_position(rig, face->nodes[2]), a));
    found->volume += (double)rs_dot(rs_sub(a, rs_described_position(rig, chamber->node)), normal) / 6;
}

static void open_chamber(rs_structure_model *model, const rigsim_rig *rig, rs_log *log, uint32_t index,
                         const survey *found) {
    const rigsim_pressure_group *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    if (fabs(found->volume) >= LEAST_VOLUME)
        model->chambers[index].volume = (float)fabs(found->volume);
    else
        rs_log_warning(log, rs_desc_place(rig->desc, rows[index].source), "no-volume",
                       "pressure group %u encloses nothing, so it holds no gas; close it with faces that all "
                       "point outwards",
                       (unsigned)index);
}

static void compile_chambers(rs_structure_model *model, rigsim_rig *rig, rs_log *log, rs_pool *scratch) {
    const rigsim_face *faces = rs_desc_rows(rig->desc, RIGSIM_TABLE_FACES);
    survey *surveys = RS_TAKE(scratch, survey, model->chamber_count);
    bool *is_inside_out = RS_TAKE(scratch, bool, model->chamber_count);
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < model->face_count; i++)
        if (faces[i].pressure_group != RIGSIM_NONE)
            survey_face(rig, &faces[i], &model->chambers[faces[i].pressure_group],
                        &surveys[faces[i].pressure_group]);
    for (uint32_t i = 0; i < model->chamber_count; i++) {
        open_chamber(model, rig, log, i, &surveys[i]);
        is_inside_out[i] = surveys[i].volume < 0;
    }
    rs_lay_walls(model, rig, is_inside_out, scratch);
}

static void visit_corners(const rigsim_desc *desc, rs_adjacency *adjacency) {
    const rigsim_face *faces = rs_desc_rows(desc, RIGSIM_TABLE_FACES);
    for (uint32_t i = rs_desc_count(desc, RIGSIM_TABLE_FACES); i--;)
        for (int corner = 0; corner < 3; corner++)
            rs_adjacency_note(adjacency, faces[i].nodes[corner], i);
}

void rs_faces_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log) {
    rs_pool scratch = {.allocator = rig->pool.allocator};
    model->chambers = RS_TAKE(&rig->pool, rs_chamber_model, model->chamber_count);
    if (!rig->pool.failed)
        compile_chambers(model, rig, log, &scratch);
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
    model->faces_of_node = rs_adjacency_build(&rig->pool, rig->desc, rig->node_count, visit_corners);
}

static const rigsim_pressure_group *group_row(const rs_actor *actor, uint32_t index) {
    return (const rigsim_pressure_group *)rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS) +
           index;
}

static void deflate(rs_actor *actor, uint32_t index) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_deflation *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_DEFLATIONS);
    actor->bus.punctured[index] = true;
    for (uint32_t row = 0; row < rs_desc_count(rig->desc, RIGSIM_TABLE_DEFLATIONS); row++) {
        for (uint32_t i = 0; rows[row].pressure_group == index && i < rows[row].beams.count; i++) {
            uint32_t beam = rs_desc_indices(rig->desc, rows[row].beams)[i];
            rs_beam_set_rates(actor, beam, rig->beams[beam].spring * rs_min(rows[row].spring, 1),
                              RS_BEAM_VALUE(actor, beam, damping));
        }
    }
}

void rs_deflate_punctured(rs_actor *actor) {
    for (uint32_t i = 0; actor->structure && i < actor->rig->structure->chamber_count; i++)
        if (actor->structure->chambers[i].seal < 1)
            deflate(actor, i);
}

void rs_chamber_puncture(rs_actor *actor, uint32_t index) {
    rs_chamber *chamber = &actor->structure->chambers[index];
    if (chamber->seal < 1)
        return;
    chamber->seal = 1 - FLT_EPSILON;
    deflate(actor, index);
    rs_vec place = rs_node_position(actor, actor->rig->structure->chambers[index].node);
    rigsim_event *event = rs_actor_event(actor, RIGSIM_EVENT_PUNCTURE, index, place);
    if (event)
        event->value = chamber->pressure;
}

float rs_chamber_squeeze(rs_actor *actor, uint32_t index, float volume) {
    const rigsim_pressure_group *row = group_row(actor, index);
    rs_chamber *chamber = &actor->structure->chambers[index];
    float described = actor->rig->structure->chambers[index].volume;
    if (chamber->seal < 1)
        chamber->seal = rs_max(chamber->seal - RS_STEP_SECONDS / rs_max(row->leak_time, RS_STEP_SECONDS), 0);
    chamber->volume = rs_clamp(volume, RS_SMALLEST_GAS * described, RIGSIM_UNLIMITED);
    chamber->pressure =
        chamber->seal * ((row->pressure + RS_ATMOSPHERE) * (described / chamber->volume) - RS_ATMOSPHERE);
    if (chamber->pressure > row->burst_pressure)
        rs_chamber_puncture(actor, index);
    return chamber->pressure;
}
