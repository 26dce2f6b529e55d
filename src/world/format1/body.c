// The body's section of format 1:
//
//   24 words of the whole, and 28 of the bus
//   the count of loads, and 8 words for each;  5 for each control that is set, then RIGSIM_NONE
//   12 for each node;  the counts of broken and of failed beams;  each beam's stress
//   the changes: in order, each beam that differs from the description;  then RIGSIM_NONE
//   each wheel's torque, then their speeds, their angles, and whether they are detached
#include "world/format1/format1.h"

#include <string.h>

enum {
    WHOLE_WORDS = 24,
    BLOWN_UP_AT = 8,
    BUS_WORDS = 28,
    HAS_ENGINE_AT = 9, // of the bus; it is the rig's to say
    LOAD_WORDS = 8,
    CONTROL_WORDS = 5,
    COUNT_WORDS = 2,
};

// The words of a change. A broken beam has no gate.
enum {
    BEAM,
    FLAGS,
    REST_LENGTH,
    SPRING,
    DAMPING,
    COMPRESSION_YIELD,
    TENSION_YIELD,
    STRENGTH,
    GATE,
};

enum {
    BROKEN = 1 << 0,
    FAILED = 1 << 2,
    ALL_FLAGS = 7,
};

static float float_at(rs_words words, size_t at) {
    uint32_t word = rs_word(words, at);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static rs_words next_change(rs_words *changes) {
    return rs_cut_front(changes, rs_word(*changes, FLAGS) & BROKEN ? GATE : GATE + 1);
}

// Stresses come before the first change, and no float but 0 reads as flags or as a beam's number. A beam
// without flags has not yielded, which tells it from two stresses of 0.
static bool is_change(rs_words row, uint32_t beam_after) {
    uint32_t beam = rs_word(row, BEAM), flags = rs_word(row, FLAGS);
    bool is_unworn = rs_word(row, COMPRESSION_YIELD) == rs_word(row, TENSION_YIELD) &&
                     (rs_word(row, STRENGTH) || rs_word(row, COMPRESSION_YIELD)) && float_at(row, GATE) >= 0;
    return row.count == (flags & BROKEN ? GATE : GATE + 1) && flags <= ALL_FLAGS && beam < beam_after &&
           (flags || beam || is_unworn);
}

// From the back, since only a rig could say where they start.
static void cut_changes(rs_words *rest, rs_old_body *body) {
    rs_words all = *rest;
    for (uint32_t beam_after = RIGSIM_MAX_ROWS;;) {
        rs_words shorter = *rest, row = rs_cut_back(&shorter, GATE);
        if (!is_change(row, beam_after)) {
            shorter = *rest;
            row = rs_cut_back(&shorter, GATE + 1);
        }
        if (!is_change(row, beam_after))
            break;
        *rest = shorter;
        beam_after = rs_word(row, BEAM);
        body->broken_count += (rs_word(row, FLAGS) & BROKEN) != 0;
        body->failed_count += (rs_word(row, FLAGS) & FAILED) != 0;
    }
    body->changes = rs_cut_back(&all, all.count - rest->count);
}

bool rs_split_old_body(rs_words section, rs_old_body *body) {
    *body = (rs_old_body){.whole = rs_cut_front(&section, WHOLE_WORDS)};
    body->bus = rs_cut_front(&section, BUS_WORDS);
    uint64_t load_count = rs_word(rs_cut_front(&section, 1), 0);
    body->loads = rs_cut_front(&section, load_count * LOAD_WORDS);
    size_t words = 0;
    while (words < section.count && rs_word(section, words) != RIGSIM_NONE)
        words += CONTROL_WORDS;
    body->controls = rs_cut_front(&section, words);
    rs_cut_front(&section, 1);
    // RIGSIM_NONE is not a finite float, so the last one ends the changes.
    for (words = 0; words < section.count && rs_word(section, section.count - 1 - words) != RIGSIM_NONE;)
        words += RS_OLD_WHEEL_WORDS;
    body->wheels = rs_cut_back(&section, words);
    rs_cut_back(&section, 1);
    cut_changes(&section, body);
    body->motion = section;
    return !section.is_short;
}

bool rs_uncut_first_change(rs_old_body *body) {
    rs_words row = next_change(&body->changes);
    body->motion.count += row.count;
    body->broken_count -= (rs_word(row, FLAGS) & BROKEN) != 0;
    body->failed_count -= (rs_word(row, FLAGS) & FAILED) != 0;
    return row.count > 0;
}

bool rs_old_body_has_nodes(const rs_old_body *body, uint32_t node_count, uint32_t *beam_count) {
    rs_words rest = body->motion;
    rs_cut_front(&rest, (uint64_t)node_count * RS_OLD_NODE_WORDS);
    rs_words counts = rs_cut_front(&rest, COUNT_WORDS);
    *beam_count = (uint32_t)rest.count;
    return !rest.is_short && rs_word(counts, 0) == body->broken_count &&
           rs_word(counts, 1) == body->failed_count;
}

// From one end of a beam to the other: the difference of their positions at word 0, or their velocities at 3.
static rs_vec saved_span(const rs_old_body *body, const rs_row_map *maps, const rigsim_beam *beam,
                         size_t word) {
    size_t a = (size_t)maps[RIGSIM_TABLE_NODES].saved_of_row[beam->a] * RS_OLD_NODE_WORDS + word;
    size_t b = (size_t)maps[RIGSIM_TABLE_NODES].saved_of_row[beam->b] * RS_OLD_NODE_WORDS + word;
    float span[3];
    for (size_t axis = 0; axis < 3; axis++)
        span[axis] = float_at(body->motion, b + axis) - float_at(body->motion, a + axis);
    return rs_vec_of(span);
}

uint32_t rs_old_shape_fit(const rs_old_body *body, const rigsim_rig *rig, const rs_row_map *maps) {
    static const float MOST_STRAIN = 0.1f, STRESS_ERROR = 0.02f;
    static const uint32_t FITS_FOR_A_MISFIT =
        3; // soft springs stretch further, and nodes may have been corrected
    const rs_row_map *beams = &maps[RIGSIM_TABLE_BEAMS];
    rs_words changes = body->changes;
    size_t first_stress = body->motion.count - beams->saved_count;
    uint32_t fits = 0, misfits = 0, borne_out = 0;
    for (uint32_t saved = 0; saved < beams->saved_count; saved++) {
        rs_words change =
            changes.count && rs_word(changes, BEAM) == saved ? next_change(&changes) : (rs_words){0};
        if (beams->row_of_saved[saved] == RIGSIM_NONE || rs_word(change, FLAGS) & BROKEN)
            continue;
        const rigsim_beam *beam = &rig->beams[beams->row_of_saved[saved]];
        if (beam->law != RIGSIM_LAW_LINEAR || !rs_beam_holds(beam) || !(beam->spring > 0))
            continue;
        float rest_length = change.count ? float_at(change, REST_LENGTH) : beam->rest_length;
        rs_vec span = saved_span(body, maps, beam, 0);
        float stretch = rs_length(span) - rest_length, stress = float_at(body->motion, first_stress + saved);
        float force =
            beam->spring * stretch + beam->damping * rs_dot(saved_span(body, maps, beam, 3), rs_unit(span));
        bool fit = fabsf(stretch) <= MOST_STRAIN * rest_length;
        borne_out += fit && fabsf(force + stress) < STRESS_ERROR * fabsf(stress);
        fits += fit;
        misfits += !fit;
    }
    // What has blown up has no shape, so its counts must do.
    if (rs_word(body->whole, BLOWN_UP_AT) && beams->saved_count == rig->beam_count)
        return 1;
    return fits > FITS_FOR_A_MISFIT * misfits ? fits - misfits + borne_out : 0;
}

// ---- writing

// Only these had their rates set. Any other keeps those of the rig, which may have been corrected.
static bool has_own_rates(const rs_old_actor *old, uint32_t saved) {
    const rigsim_rig *rig = old->rig;
    uint32_t beam = rs_present_row((rs_fit){.maps = old->maps}, RIGSIM_TABLE_BEAMS, saved);
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        for (uint32_t k = 0; k < rig->wheels[i].pressure_beams.count; k++)
            if (rs_desc_indices(rig->desc, rig->wheels[i].pressure_beams)[k] == beam)
                return true;
    return beam < rig->beam_count && rig->beams[beam].flags & RIGSIM_BEAM_SUSPENSION;
}

static void write_changes(const rs_old_actor *old, rs_archive *out) {
    enum {
        LENGTHS,
        RATES,
        DAMAGE,
    };
    static const rs_record_id IDS[] = {{"beam lengths", 1}, {"beam rates", 1}, {"beam damage", 1}};
    for (uint32_t list = LENGTHS; list <= DAMAGE; list++) {
        uint32_t rows = 0;
        rs_record_begin(out, &IDS[list]);
        for (rs_words changes = old->body.changes; changes.count;) {
            rs_words row = next_change(&changes);
            size_t used = out->used;
            if (list == LENGTHS)
                RS_PICK(out, row, {BEAM, 1}, {REST_LENGTH, 1});
            if (list == RATES && !(rs_word(row, FLAGS) & BROKEN) && has_own_rates(old, rs_word(row, BEAM)))
                RS_PICK(out, row, {BEAM, 1}, {SPRING, 2});
            if (list == DAMAGE && rs_word(row, FLAGS))
                RS_PICK(out, row, {BEAM, 2}, {COMPRESSION_YIELD, 4});
            rows += out->used != used;
        }
        rs_record_end(out, rows);
    }
}

void rs_migrate_body(const rs_old_actor *old, rs_archive *out) {
    const rs_old_body *body = &old->body;
    rs_words stresses = body->motion;
    rs_words nodes =
        rs_cut_front(&stresses, (uint64_t)rs_old_count(old, RIGSIM_TABLE_NODES) * RS_OLD_NODE_WORDS);
    rs_cut_front(&stresses, COUNT_WORDS);
    RS_RECORD(out, "body", 1)
        RS_PICK(out, body->whole, {0, WHOLE_WORDS});
    RS_RECORD(out, "bus", 1)
        RS_PICK(out, body->bus, {0, HAS_ENGINE_AT}, {HAS_ENGINE_AT + 1, BUS_WORDS - HAS_ENGINE_AT - 1});
    rs_write_rows(out, RS_RECORD_ID("loads", 1), body->loads, LOAD_WORDS, (rs_range){0, LOAD_WORDS});
    rs_write_rows(out, RS_RECORD_ID("controls", 1), body->controls, CONTROL_WORDS,
                  (rs_range){0, CONTROL_WORDS});
    rs_write_rows(out, RS_RECORD_ID("nodes", 1), nodes, RS_OLD_NODE_WORDS, (rs_range){0, RS_OLD_NODE_WORDS});
    rs_write_rows(out, RS_RECORD_ID("stresses", 1), stresses, 1, (rs_range){0, 1});
    write_changes(old, out);
    uint32_t count = (uint32_t)(body->wheels.count / RS_OLD_WHEEL_WORDS);
    RS_ROWS(out, "wheels", 1, RIGSIM_TABLE_WHEELS, count, i)
        RS_PICK(out, body->wheels, {i, 1}, {count + i, 1}, {2 * count + i, 1}, {3 * count + i, 1});
}
