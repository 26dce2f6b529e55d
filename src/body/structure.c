// The life of the structure's state, and the order of its parts.
#include "body/structure.h"

#include "body/damage.h"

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
    model->face_count = rs_desc_count(rig->desc, RIGSIM_TABLE_FACES);
    model->chamber_count = rs_desc_count(rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    rs_members_compile(model, rig, log);
    rs_faces_compile(model, rig, log);
    rs_settling_compile(model, rig);
    rig->structure = model;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    const rs_structure_model *model = rig->structure;
    if (!model)
        return;
    rs_structure state = {.age = 0};
    actor->beams.felt_rates = RS_CARVE(carver, rs_floats, rig->layout.smoothed_count);
    state.normals = RS_CARVE(carver, rs_vecs, model->wall_block_count);
    state.sums = RS_CARVE(carver, float, model->chamber_count + 1);
    state.chambers = RS_CARVE(carver, rs_chamber, model->chamber_count);
    state.followed = RS_CARVE(carver, uint32_t, RS_WORDS_FOR(rig->beam_count));
    actor->bus.punctured = RS_CARVE(carver, bool, model->chamber_count);
    actor->tears.faces = RS_CARVE(carver, bool, model->face_count);
    actor->tears.triangles = RS_CARVE(carver, bool, rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES));
    actor->structure = rs_carve_copy(carver, &state, sizeof state);
}

static void reset(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rigsim_pressure_group *groups = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    if (!model)
        return;
    for (uint32_t i = 0; i < model->chamber_count; i++)
        actor->structure->chambers[i] = (rs_chamber){model->chambers[i].volume > 0 ? groups[i].pressure : 0,
                                                     model->chambers[i].volume, 1};
    rs_settling_reset(actor);
}

static void transfer_felt_rates(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    for (uint32_t beam = 0; beam < rig->beam_count; beam++) {
        uint32_t slot = rig->layout.slot_of_beam[beam];
        if (rig->beams[beam].damping_cutoff > 0)
            rs_archive_measure(archive,
                               &actor->beams.felt_rates[rig->layout.smoothing_of_block[slot / RS_LANES]]
                                    .lane[slot % RS_LANES]);
    }
}

static void transfer_faces(rs_actor *actor, rs_archive *archive) {
    const rs_structure_model *model = actor->rig->structure;
    RS_LIST(archive, "torn faces", 1, &(uint32_t){actor->tears.count ? model->face_count : 0},
            RIGSIM_MAX_ROWS, i) {
        uint32_t face = i;
        if (!rs_archive_restoring(archive))
            rs_archive_words(archive, &face, actor->tears.faces[face]);
        else if (rs_archive_row(archive, RIGSIM_TABLE_FACES, model->face_count, &face))
            rs_mark_torn(actor, face);
    }
    RS_ROWS(archive, "chambers", 1, RIGSIM_TABLE_PRESSURE_GROUPS, model->chamber_count, i) {
        rs_chamber *chamber = &actor->structure->chambers[i];
        rs_archive_floats(archive, &chamber->pressure, 1);
        rs_archive_floats(archive, &chamber->volume, 1);
        rs_archive_floats(archive, &chamber->seal, 1);
        archive->failed |= chamber->seal < 0 || chamber->seal > 1;
    }
}

// An actor that has settled stays so, even on a rig that takes longer.
static void transfer_age(rs_actor *actor, rs_archive *archive) {
    uint32_t steps = actor->rig->structure->settling_steps, *age = &actor->structure->age;
    uint32_t stored = *age < steps && !rs_archive_restoring(archive) ? *age : RIGSIM_NONE;
    RS_RECORD(archive, "settling", 1)
        rs_archive_words(archive, &stored, 1);
    if (rs_archive_restoring(archive))
        *age = stored < steps ? stored : steps;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (!actor->structure)
        return;
    transfer_age(actor, archive);
    transfer_faces(actor, archive);
    // Without it every break is followed again, which has no effect but on rows that are new.
    RS_CACHE(archive, "structure") {
        rs_archive_words(archive, &actor->structure->followed_count, 1);
        rs_archive_words(archive, actor->structure->followed, RS_WORDS_FOR(actor->rig->beam_count));
        transfer_felt_rates(actor, archive);
    }
}

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_PUNCTURE, "puncture", "", RS_WHOLE | RS_INDEXED, 0, 1, 0,
               "punctures a tyre or other pressure group"),
    RS_SIGNAL(RIGSIM_SIGNAL_GAS_PRESSURE, "gas_pressure", "Pa", RS_INDEXED,
              "in a tyre or other pressure group, above the atmosphere"),
    RS_SIGNAL(RIGSIM_SIGNAL_GAS_VOLUME, "gas_volume", "m^3", RS_INDEXED, "of a pressure group"),
    RS_SIGNAL(RIGSIM_SIGNAL_FACE_TORN, "face_torn", "", RS_WHOLE | RS_INDEXED, "1 once a face has gone"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    return rs_desc_count(rig->desc,
                         key == RIGSIM_SIGNAL_FACE_TORN ? RIGSIM_TABLE_FACES : RIGSIM_TABLE_PRESSURE_GROUPS);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    if (key == RIGSIM_SIGNAL_FACE_TORN)
        return actor->tears.faces[index];
    const rs_chamber *chamber = &actor->structure->chambers[index];
    return key == RIGSIM_SIGNAL_GAS_PRESSURE ? chamber->pressure : chamber->volume;
}

const rs_family rs_structure_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .moved = rs_deflate_punctured,
    .transfer = transfer,
};

void rs_structure_tick(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->structure->chamber_count; i++)
        if (rs_control(actor, RIGSIM_CONTROL_PUNCTURE, i) != 0)
            rs_chamber_puncture(actor, i);
}

void rs_structure_step(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    RS_DISPATCH(actor->width, rs_push_members)(actor);
    RS_DISPATCH(actor->width, rs_twist_bars)(actor);
    RS_DISPATCH(actor->width, rs_inflate)(actor);
    if (actor->structure->age < model->settling_steps)
        rs_settling_step(actor);
}
