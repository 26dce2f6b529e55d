#include "view/view.h"

#include "view/model.h"

#define SWITCH(key, name, flags, summary)                                                                    \
    RS_CONTROL(key, name, "", RIGSIM_KEY_WHOLE | (flags), 0, 1, 0, summary)

static const rigsim_key_info KEYS[] = {
    SWITCH(RIGSIM_CONTROL_LOW_BEAMS, "low_beams", 0, "headlights and tail lights"),
    SWITCH(RIGSIM_CONTROL_HIGH_BEAMS, "high_beams", 0, "high beams"),
    SWITCH(RIGSIM_CONTROL_FOG_LIGHTS, "fog_lights", 0, "fog lights"),
    SWITCH(RIGSIM_CONTROL_SIDE_LIGHTS, "side_lights", 0, "side lights"),
    SWITCH(RIGSIM_CONTROL_BEACONS, "beacons", 0, "beacons and light bars"),
    RS_CONTROL(RIGSIM_CONTROL_INDICATOR, "indicator", "", RIGSIM_KEY_WHOLE, -1, 1, 0,
               "indicates left (-1) or right (1) until the turn is over"),
    SWITCH(RIGSIM_CONTROL_HAZARD_LIGHTS, "hazard_lights", 0, "both indicators"),
    SWITCH(RIGSIM_CONTROL_LIGHT_SWITCH, "light_switch", RIGSIM_KEY_INDEXED, "the lamps of this number"),
    SWITCH(RIGSIM_CONTROL_EMITTERS, "emitters", 0, "particle emitters, such as a water cannon"),
    SWITCH(RIGSIM_CONTROL_PROP_INPUT, "prop_input", RIGSIM_KEY_INDEXED, "the button of a prop's animation"),
    RS_SIGNAL(RIGSIM_SIGNAL_INDICATING, "indicating", "", RIGSIM_KEY_WHOLE, "-1 left, 1 right, or 0"),
};

static void compile(rigsim_rig *rig, rs_log *log) {
    (void)log;
    const rigsim_desc *desc = rig->desc;
    bool has_switches = rs_desc_count(desc, RIGSIM_TABLE_FLARES) || rs_desc_count(desc, RIGSIM_TABLE_PROPS) ||
                        rs_desc_count(desc, RIGSIM_TABLE_EMITTERS);
    if (!has_switches && !rs_desc_count(desc, RIGSIM_TABLE_PANELS))
        return;
    rs_view_model *model = RS_TAKE(&rig->pool, rs_view_model, 1);
    if (!model)
        return;
    model->has_switches = has_switches;
    rs_lamps_compile(model, rig);
    rs_animations_compile(model, rig);
    rs_panels_compile(model, rig);
    rig->view = model;
}

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    if (!rig->view || !rig->view->has_switches)
        return 0;
    if (key == RIGSIM_CONTROL_PROP_INPUT)
        return rig->view->has_inputs ? rs_desc_count(rig->desc, RIGSIM_TABLE_PROP_ANIMATIONS) : 0;
    return key == RIGSIM_CONTROL_LIGHT_SWITCH ? RS_LIGHT_SWITCHES + 1 : 1;
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    (void)key, (void)index;
    return rs_indicating(actor);
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_view_model *model = actor->rig->view;
    if (!model || !model->has_switches)
        return;
    rs_view view = {.primed = false};
    view.fades = RS_CARVE(carver, float, model->fade_count);
    view.motions = RS_CARVE(carver, rs_motion, model->motion_count);
    view.terms = RS_CARVE(carver, rs_term, model->watched_count);
    actor->view = rs_carve_copy(carver, &view, sizeof view);
}

// Only some rows of a table have a memory, and `rows` lists them. Gives the place in that
// list of the row that is named, or RIGSIM_NONE.
static uint32_t transfer_place(rs_archive *archive, uint32_t table, const uint32_t *rows, uint32_t count,
                               uint32_t item) {
    uint32_t row = rs_archive_restoring(archive) ? 0 : rows[item];
    if (!rs_archive_row(archive, table, RIGSIM_MAX_ROWS, &row))
        return RIGSIM_NONE;
    if (item < count && rows[item] == row)
        return item;
    for (uint32_t place = 0; place < count; place++)
        if (rows[place] == row)
            return place;
    return RIGSIM_NONE;
}

static void transfer_motion(rs_motion *motion, rs_archive *archive) {
    rs_archive_floats(archive, &motion->sum, 1);
    rs_archive_floats(archive, &motion->target, 1);
    rs_archive_floats(archive, &motion->speed, 1);
    rs_archive_floats(archive, &motion->travelled, 1);
    rs_archive_bool(archive, &motion->reversed);
    rs_archive_bool(archive, &motion->latched);
}

// There is no cache here, since rigs of the same physics may be drawn differently.
static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_view *view = actor->view;
    const rs_view_model *model = actor->rig->view;
    if (!view)
        return;
    RS_RECORD(archive, "indicator", 1) {
        rs_archive_bool(archive, &view->primed);
        rs_archive_bool(archive, &view->turning);
        rs_archive_bool(archive, &view->cancelled);
    }
    RS_LIST(archive, "fades", 1, &(uint32_t){model->fade_count}, RIGSIM_MAX_ROWS, i) {
        uint32_t place = transfer_place(archive, RIGSIM_TABLE_FLARES, model->fading, model->fade_count, i);
        if (place != RIGSIM_NONE)
            rs_archive_floats(archive, &view->fades[place], 1);
    }
    RS_LIST(archive, "prop motions", 1, &(uint32_t){model->motion_count}, RIGSIM_MAX_ROWS, i) {
        uint32_t place =
            transfer_place(archive, RIGSIM_TABLE_PROP_ANIMATIONS, model->moving, model->motion_count, i);
        if (place != RIGSIM_NONE)
            transfer_motion(&view->motions[place], archive);
    }
    RS_LIST(archive, "prop terms", 1, &(uint32_t){model->watched_count}, RIGSIM_MAX_ROWS, i) {
        uint32_t place =
            transfer_place(archive, RIGSIM_TABLE_PROP_TERMS, model->watched, model->watched_count, i);
        if (place == RIGSIM_NONE)
            continue;
        rs_archive_floats(archive, &view->terms[place].last, 1);
        rs_archive_floats(archive, &view->terms[place].kick, 1);
    }
}

const rs_family rs_view_family = {
    .topic = RS_TOPIC_VISUALS,
    .keys = KEYS,
    .key_count = RS_COUNT_OF(KEYS),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .transfer = transfer,
};

void rs_view_tick(rs_actor *actor) {
    rs_lamps_tick(actor);
    if (actor->rig->view->motion_count)
        rs_animations_tick(actor);
}
