// The sections of format 1 other than the body's. Where the size of a part went by a parameter's value, or by
// rows that a parser is free to change, a section is read from both ends and that part is passed over.
#include "world/format1/format1.h"

#include <rigsim/aero.h>
#include <rigsim/machinery.h>
#include <rigsim/structure.h>
#include <rigsim/visuals.h>
#include <rigsim/water.h>

static rs_words cut_rows(const rs_old_actor *old, rs_words *section, uint32_t table, uint32_t row_words) {
    return rs_cut_back(section, (uint64_t)rs_old_count(old, table) * row_words);
}

#define WRITE_WHOLE(out, name, rows, words)                                                                  \
    rs_write_rows(out, RS_RECORD_ID(name, 1), rows, words, (rs_range){0, words})

// Whether one word of every row is at most so much. That shows that the rows lie where they are thought to.
static bool column_within(rs_words rows, uint32_t stride, uint32_t column, uint32_t most) {
    for (size_t at = column; at < rows.count; at += stride)
        if (rs_word(rows, at) > most)
            return false;
    return true;
}

static bool was_there(const rs_old_actor *old, uint32_t table, uint32_t row) {
    return !old->maps[table].saved_of_row || old->maps[table].saved_of_row[row] != RIGSIM_NONE;
}

// 5 words for each wheel and 2 for each differential;  22 of running gear;  the shafts and wheel brakes;  and
// if there is an engine, 21 words of it, 219 of its gearbox and 35 of cruise control.
static bool migrate_powertrain(const rs_old_actor *old, rs_words section, rs_archive *out) {
    static const uint32_t LAST_COUPLING = 4, HAS_ENGINE_AT = 9;
    bool has_engine = rs_word(old->body.bus, HAS_ENGINE_AT);
    rs_cut_front(&section, old->body.wheels.count / RS_OLD_WHEEL_WORDS * 5);
    // A differential starts with its coupling, and the running gear with a ratio, which is never so small.
    while (section.count && !section.is_short && rs_word(section, 0) <= LAST_COUPLING)
        rs_cut_front(&section, 2);
    rs_words running = rs_cut_front(&section, 22), cruise = rs_cut_back(&section, has_engine ? 35 : 0);
    rs_words gearbox = rs_cut_back(&section, has_engine ? 219 : 0),
             engine = rs_cut_back(&section, has_engine ? 21 : 0);
    if (section.is_short)
        return false;
    RS_RECORD(out, "running gear", 1)
        RS_PICK(out, running, {0, 8}, {11, 1}, {15, 7});
    if (!has_engine)
        return true;
    RS_RECORD(out, "engine", 1)
        RS_PICK(out, engine, {0, 3}, {4, 5}, {10, 8});
    RS_RECORD(out, "gearbox", 1)
        RS_PICK(out, gearbox, {0, 8}, {12, 2});
    RS_RECORD(out, "cruise", 1)
        RS_PICK(out, cruise, {0, 3});
    return true;
}

typedef struct key_survey {
    uint32_t highest;      // that any row names
    uint32_t moving_count; // of the keys that move something
    bool moves[RIGSIM_MAX_COMMAND_KEY + 1];
} key_survey;

static void note_keys(key_survey *keys, int32_t first, int32_t second, bool they_move) {
    const int32_t both[] = {first, second};
    for (int i = 0; i < 2; i++) {
        if (both[i] < 1 || both[i] > RIGSIM_MAX_COMMAND_KEY)
            continue;
        keys->highest = (uint32_t)both[i] > keys->highest ? (uint32_t)both[i] : keys->highest;
        keys->moving_count += they_move && !keys->moves[both[i]];
        keys->moves[both[i]] |= they_move;
    }
}

static key_survey survey_keys(const rs_old_actor *old) {
    const rigsim_desc *desc = old->rig->desc;
    const rigsim_command *commands = rs_desc_rows(desc, RIGSIM_TABLE_COMMANDS);
    const rigsim_rotator *rotators = rs_desc_rows(desc, RIGSIM_TABLE_ROTATORS);
    const rigsim_trigger *triggers = rs_desc_rows(desc, RIGSIM_TABLE_TRIGGERS);
    key_survey keys = {.highest = 0};
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_COMMANDS); i++)
        if (was_there(old, RIGSIM_TABLE_COMMANDS, i))
            note_keys(&keys, commands[i].shorten_key, commands[i].lengthen_key, true);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_ROTATORS); i++)
        if (was_there(old, RIGSIM_TABLE_ROTATORS, i))
            note_keys(&keys, rotators[i].left_key, rotators[i].right_key, true);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_TRIGGERS); i++) {
        uint32_t action = triggers[i].action;
        if (was_there(old, RIGSIM_TABLE_TRIGGERS, i) &&
            (action == RIGSIM_TRIGGER_PRESS || action == RIGSIM_TRIGGER_BLOCK_KEY ||
             action == RIGSIM_TRIGGER_SWAP))
            note_keys(&keys, triggers[i].short_target, triggers[i].long_target, false);
    }
    return keys;
}

// 5 words of the driver, 2 for each hydro with inertia and 3 of steering load;  3 of the levellers;  2 for
// each term, 5 for each animator, and 1;  3 for each key, 4 for each that moves something, 3 for each
// command, and 4;  2 for each rotator;  5 for each trigger.
static bool migrate_actuators(const rs_old_actor *old, rs_words section, rs_archive *out) {
    key_survey survey = survey_keys(old);
    rs_words triggers = cut_rows(old, &section, RIGSIM_TABLE_TRIGGERS, 5);
    rs_words rotators = cut_rows(old, &section, RIGSIM_TABLE_ROTATORS, 2);
    rs_words switches = rs_cut_back(&section, 4),
             commands = cut_rows(old, &section, RIGSIM_TABLE_COMMANDS, 3);
    rs_cut_back(&section, (uint64_t)survey.moving_count * 4);
    rs_words keys = rs_cut_back(&section, (uint64_t)survey.highest * 3), primed = rs_cut_back(&section, 1);
    rs_words animators = cut_rows(old, &section, RIGSIM_TABLE_ANIMATORS, 5);
    cut_rows(old, &section, RIGSIM_TABLE_ANIMATOR_TERMS, 2);
    rs_words levellers = rs_cut_back(&section, 3);
    rs_cut_front(&section, 5 + 3);
    if (section.is_short || section.count % 2 || !column_within(triggers, 5, 4, 1) ||
        !column_within(switches, 1, 0, 1) || !column_within(commands, 3, 2, 1) ||
        !column_within(keys, 3, 2, 1) || rs_word(primed, 0) > 1)
        return false;
    if (rs_desc_count(old->rig->desc, RIGSIM_TABLE_LEVELLERS))
        WRITE_WHOLE(out, "levellers", levellers, 3);
    WRITE_WHOLE(out, "animators", animators, 5);
    WRITE_WHOLE(out, "command keys", keys, 3);
    WRITE_WHOLE(out, "commands", commands, 3);
    WRITE_WHOLE(out, "rotators", rotators, 2);
    WRITE_WHOLE(out, "triggers", triggers, 5);
    return true;
}

// The actuators, if it had any;  then, if it had couplings or rails, 7 words for each coupling, and 1.
static bool migrate_machinery(const rs_old_actor *old, rs_words section, rs_archive *out) {
    static const uint32_t TABLES[] = {RIGSIM_TABLE_HOOKS, RIGSIM_TABLE_TIES, RIGSIM_TABLE_ROPES,
                                      RIGSIM_TABLE_SLIDE_NODES};
    static const rs_record_id IDS[] = {{"hooks", 1}, {"ties", 1}, {"ropes", 1}, {"slide nodes", 1}};
    uint64_t count = 0;
    for (uint32_t kind = 0; kind < RS_COUNT_OF(TABLES); kind++)
        count += rs_old_count(old, TABLES[kind]);
    rs_words pending = rs_cut_back(&section, count || rs_old_count(old, RIGSIM_TABLE_RAILS));
    rs_words grips = rs_cut_back(&section, count * 7);
    if (section.is_short || rs_word(pending, 0) > 1 || !column_within(grips, 7, 3, 1) ||
        !column_within(grips, 7, 4, 1))
        return false;
    for (uint32_t kind = 0; kind < RS_COUNT_OF(TABLES); kind++)
        rs_write_rows(out, &IDS[kind], rs_cut_front(&grips, (uint64_t)rs_old_count(old, TABLES[kind]) * 7), 7,
                      (rs_range){0, 7});
    WRITE_WHOLE(out, "links", pending, 1);
    return !section.count || migrate_actuators(old, section, out);
}

// 2 notches;  11 words for each wing;  the engines' switch;  20 for each jet and each propeller;  4 for the
// fuselage and for each airbrake.
static bool migrate_aero(const rs_old_actor *old, rs_words section, rs_archive *out) {
    cut_rows(old, &section, RIGSIM_TABLE_AIRBRAKES, 4);
    rs_cut_back(&section, 4);
    rs_words propellers = cut_rows(old, &section, RIGSIM_TABLE_PROPELLERS, 20);
    rs_words jets = cut_rows(old, &section, RIGSIM_TABLE_JETS, 20), master = rs_cut_back(&section, 1);
    rs_words wings = cut_rows(old, &section, RIGSIM_TABLE_WINGS, 11);
    if (section.is_short || section.count != 2)
        return false;
    RS_RECORD(out, "air levers", 1) {
        RS_PICK(out, section, {0, 2});
        RS_PICK(out, master, {0, 1});
    }
    rs_write_rows(out, RS_RECORD_ID("wings", 1), wings, 11, (rs_range){9, 2});
    WRITE_WHOLE(out, "jets", jets, 20);
    WRITE_WHOLE(out, "propellers", propellers, 20);
    return true;
}

// 6 words;  2 for each screw;  and if any node was wet, 1 or 4 for each.
static bool migrate_water(const rs_old_actor *old, rs_words section, rs_archive *out) {
    rs_words boat = rs_cut_front(&section, 6);
    rs_words screws = rs_cut_front(&section, (uint64_t)rs_old_count(old, RIGSIM_TABLE_SCREWS) * 2);
    if (section.is_short || section.count % rs_old_count(old, RIGSIM_TABLE_NODES))
        return false;
    RS_RECORD(out, "boat", 1)
        RS_PICK(out, boat, {1, 1}, {4, 2});
    WRITE_WHOLE(out, "screws", screws, 2);
    return true;
}

static bool has_fade(const rigsim_desc *desc, uint32_t row) {
    const rigsim_flare *flare = (const rigsim_flare *)rs_desc_rows(desc, RIGSIM_TABLE_FLARES) + row;
    return flare->rise_curve.count || flare->fall_curve.count;
}

static bool has_motion(const rigsim_desc *desc, uint32_t row) {
    const rigsim_prop_animation *animations = rs_desc_rows(desc, RIGSIM_TABLE_PROP_ANIMATIONS);
    const rigsim_term *terms = rs_desc_rows(desc, RIGSIM_TABLE_PROP_TERMS);
    for (uint32_t i = 0; i < animations[row].terms.count; i++) {
        uint32_t response = terms[rs_desc_indices(desc, animations[row].terms)[i]].response;
        if (response == RIGSIM_RESPONSE_RISING || response == RIGSIM_RESPONSE_KICK)
            return true;
    }
    return animations[row].flags & (RIGSIM_ANIMATION_CONTINUOUS | RIGSIM_ANIMATION_TOGGLES) ||
           animations[row].travel_time > 0;
}

// The rows of a drawn table that had a memory.
typedef struct memories {
    rs_record_id id;
    uint32_t table, row_words;
    bool (*has_one)(const rigsim_desc *desc, uint32_t row);
    bool last_first;
} memories;

// As in 1.0, they start afresh on a rig that is drawn with another number of them.
static void write_memories(const rigsim_desc *desc, const memories *kind, rs_words rows, rs_archive *out) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < rs_desc_count(desc, kind->table); row++)
        count += kind->has_one(desc, row);
    if (rows.count != (uint64_t)count * kind->row_words)
        return;
    rs_record_begin(out, &kind->id);
    for (uint32_t row = 0; row < rs_desc_count(desc, kind->table); row++) {
        if (!kind->has_one(desc, row))
            continue;
        rs_archive_words(out, &row, 1);
        RS_PICK(out, (kind->last_first ? rs_cut_back : rs_cut_front)(&rows, kind->row_words),
                {0, kind->row_words});
    }
    rs_record_end(out, count);
}

// 3 counts;  1 word for each fade, 6 for each motion and 2 for each term;  whether the terms are primed;  2
// of the indicator.
static bool migrate_view(const rs_old_actor *old, rs_words section, rs_archive *out) {
    static const memories FADES = {{"fades", 1}, RIGSIM_TABLE_FLARES, 1, has_fade, false};
    static const memories MOTIONS = {{"prop motions", 1}, RIGSIM_TABLE_PROP_ANIMATIONS, 6, has_motion, true};
    rs_words counts = rs_cut_front(&section, 3), fades = rs_cut_front(&section, rs_word(counts, 0));
    rs_words motions = rs_cut_front(&section, (uint64_t)rs_word(counts, 1) * 6);
    rs_cut_front(&section, (uint64_t)rs_word(counts, 2) * 2);
    if (section.is_short || section.count != 3)
        return false;
    RS_RECORD(out, "indicator", 1) {
        rs_archive_bool(out, &(bool){false}); // the terms are left behind, and take a new reading
        RS_PICK(out, section, {1, 2});
    }
    write_memories(old->rig->desc, &FADES, fades, out);
    write_memories(old->rig->desc, &MOTIONS, motions, out);
    return true;
}

static bool had_airflow(const rs_old_actor *old) {
    const rigsim_face *faces = rs_desc_rows(old->rig->desc, RIGSIM_TABLE_FACES);
    for (uint32_t i = 0; i < rs_desc_count(old->rig->desc, RIGSIM_TABLE_FACES); i++)
        if (was_there(old, RIGSIM_TABLE_FACES, i) &&
            (faces[i].drag != 0 || faces[i].lift != 0 || faces[i].skin_drag != 0))
            return true;
    return false;
}

// False if they do not lie where they would with, or without, the air's force on each node after them.
static bool migrate_faces(const rs_old_actor *old, rs_words section, bool with_air, rs_archive *out) {
    static const uint32_t FLOAT_ONE = 0x3f800000;
    cut_rows(old, &section, RIGSIM_TABLE_NODES, with_air ? 3 : 0);
    rs_words chambers = cut_rows(old, &section, RIGSIM_TABLE_PRESSURE_GROUPS, 3);
    rs_words faces = cut_rows(old, &section, RIGSIM_TABLE_FACES, 1);
    if (section.is_short || !column_within(faces, 1, 0, 1) || !column_within(chambers, 3, 2, FLOAT_ONE))
        return false;
    RS_LIST(out, "torn faces", 1, &(uint32_t){(uint32_t)faces.count}, RIGSIM_MAX_ROWS, i)
        rs_archive_words(out, &(uint32_t){i}, rs_word(faces, i));
    WRITE_WHOLE(out, "chambers", chambers, 3);
    return true;
}

// The age;  1 word, and a bit for each beam;  1 for each beam that settles or has a damping cutoff;  1 for
// each face and 3 for each pressure group;  3 for each node if any face caught air;  3 for each torsion bar
// and each servo;  1 for each thruster and each latch.
static bool migrate_structure(const rs_old_actor *old, rs_words section, rs_archive *out) {
    static const uint32_t FLOAT_ONE = 0x3f800000;
    // The age stopped once it had settled, but how long that took only the very rig can say.
    rs_words age = rs_cut_front(&section, 1);
    if (old->has_same_numbers || (old->world_step && rs_word(age, 0) == old->world_step))
        WRITE_WHOLE(out, "settling", age, 1);
    rs_cut_front(&section, 1 + ((uint64_t)rs_old_count(old, RIGSIM_TABLE_BEAMS) + 31) / 32);
    rs_words latches = cut_rows(old, &section, RIGSIM_TABLE_LATCHES, 1);
    rs_words thrusters = cut_rows(old, &section, RIGSIM_TABLE_THRUSTERS, 1);
    rs_words servos = cut_rows(old, &section, RIGSIM_TABLE_SERVOS, 3);
    rs_words bars = cut_rows(old, &section, RIGSIM_TABLE_TORSION_BARS, 3);
    if (section.is_short || !column_within(latches, 1, 0, RIGSIM_LATCH_BROKEN) ||
        !column_within(servos, 3, 2, INT32_MAX) || !column_within(bars, 3, 2, FLOAT_ONE))
        return false;
    WRITE_WHOLE(out, "torsion bars", bars, 3);
    WRITE_WHOLE(out, "servos", servos, 3);
    WRITE_WHOLE(out, "thrusters", thrusters, 1);
    WRITE_WHOLE(out, "latches", latches, 1);
    bool likely = had_airflow(old);
    return migrate_faces(old, section, likely, out) || migrate_faces(old, section, !likely, out);
}

static bool migrate_hover(const rs_old_actor *old, rs_words section, rs_archive *out) {
    (void)old;
    if (section.count == 34)
        WRITE_WHOLE(out, "hover", section, 34);
    return section.count == 34;
}

const char *rs_migrate_parts(const rs_old_actor *old, rs_archive *out) {
    static const struct {
        uint32_t topic;
        const char *name;
        bool (*migrate)(const rs_old_actor *old, rs_words section, rs_archive *out);
    } PARTS[] = {
        {RS_OLD_POWERTRAIN, "engine and brakes", migrate_powertrain},
        {RS_OLD_MACHINERY, "actuators or couplings", migrate_machinery},
        {RS_OLD_AERO, "wings or air engines", migrate_aero},
        {RS_OLD_WATER, "screws", migrate_water},
        {RS_OLD_VISUALS, "lamps and props", migrate_view},
        {RS_OLD_STRUCTURE, "faces, torsion bars, servos or latches", migrate_structure},
        {RS_OLD_HOVER, "stabilisers", migrate_hover},
    };
    const char *left_out = NULL;
    for (uint32_t i = 0; i < RS_COUNT_OF(PARTS); i++) {
        rs_words section = old->sections[PARTS[i].topic];
        if (section.count && !PARTS[i].migrate(old, section, out))
            left_out = PARTS[i].name;
    }
    return left_out;
}
