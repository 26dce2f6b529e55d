// Slips that leave every line sound: lines written twice, and a file that has lost its end.
#include "truck/truck.h"

// Of each of these, only one line counts.
static const truck_keyword SINGLE_KEYWORDS[] = {
    KEY_GLOBALS,        KEY_MINIMASS,        KEY_ENGINE,       KEY_ENGTURBO,
    KEY_BRAKES,         KEY_CRUISECONTROL,   KEY_SPEEDLIMITER, KEY_FUSEDRAG,
    KEY_ANTILOCKBRAKES, KEY_TRACTIONCONTROL, KEY_TRANSFERCASE, KEY_SET_COLLISION_RANGE,
};

static rs_place place_of(const truck *t, uint32_t line) {
    return (rs_place){t->path, line, 1};
}

// A section's line may well replace that of the common part.
static void find_repeated_settings(truck *t) {
    for (uint32_t i = 0; i < RS_COUNT_OF(SINGLE_KEYWORDS); i++)
        for (const truck_line *line = t->lists[SINGLE_KEYWORDS[i]].first; line && line->next;
             line = line->next)
            if (line->next->section == line->section)
                rs_log_warning(&t->loader->log, place_of(t, line->next->number), "duplicate-key",
                               "line %u has %s too, and this one replaces it; remove one of them",
                               (unsigned)line->number, rs_truck_syntax[line->keyword].name.text);
}

// Old vehicles have dozens, so only the first is a warning.
static void report_repeated_beam(truck *t, uint32_t line, uint32_t earlier, uint32_t *count) {
    (++*count == 1 ? rs_log_warning : rs_log_note)(
        &t->loader->log, place_of(t, line), "duplicate-beam",
        "line %u has the same beam, and both are built; remove one, unless it is meant to be twice as stiff",
        (unsigned)earlier);
}

// A second beam of another kind or with other rates is a way of tuning, and not a slip.
static void find_repeated_beams(truck *t) {
    typedef struct identity {
        uint32_t low, high, law;
        float spring, damping, strength;
    } identity;
    const rigsim_beam *beams = rs_desc_rows(t->desc, RIGSIM_TABLE_BEAMS);
    identity *next = RS_TAKE(&t->loader->pool, identity, rs_truck_count_lines(t, KEY_BEAMS));
    rs_names seen = {.pool = &t->loader->pool};
    uint32_t repeats = 0;
    for (const truck_line *line = t->lists[KEY_BEAMS].first; line && next; line = line->next) {
        if (line->row == RIGSIM_NONE)
            continue;
        const rigsim_beam *beam = &beams[line->row];
        uint32_t low = beam->a < beam->b ? beam->a : beam->b;
        *next =
            (identity){low, beam->a + beam->b - low, beam->law, beam->spring, beam->damping, beam->strength};
        uint32_t first = rs_names_add(&seen, (rs_slice){(const char *)next++, sizeof *next}, line->number);
        if (beam->a == beam->b)
            rs_log_warning(&t->loader->log, place_of(t, line->number), "self-beam",
                           "this beam joins a node to itself, and holds nothing; name two different nodes");
        else if (first != line->number)
            report_repeated_beam(t, line->number, first, &repeats);
    }
}

// The game needs no `end`, so its absence tells only together with nodes that were never joined up.
static void find_lost_end(truck *t) {
    bool *is_held = t->has_flag[KEY_END] ? NULL : RS_TAKE(&t->loader->pool, bool, t->node_limit);
    if (!is_held)
        return;
    const rigsim_beam *beams = rs_desc_rows(t->desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_BEAMS); i++)
        is_held[beams[i].a] = is_held[beams[i].b] = true;
    uint32_t loose = 0;
    for (uint32_t node = 0; node < t->node_limit; node++)
        loose += !is_held[node] && !(rs_truck_node_row(t, node)->flags & RIGSIM_NODE_FIXED);
    if (loose && t->node_limit > 1)
        rs_log_warning(
            &t->loader->log, place_of(t, t->last_line), "cut-short",
            "the file seems to be cut short: it has no 'end', and no beam holds %u of its nodes; get "
            "the whole file",
            (unsigned)loose);
}

void rs_truck_find_slips(truck *t) {
    find_repeated_settings(t);
    find_repeated_beams(t);
    find_lost_end(t);
}
