// Which of a rig's rows an actor of format 1 had: all of them if the fingerprint is the same. Otherwise they
// are those that no parser has marked as added, less any nodes, beams and wheels at the ends of their tables
// that the snapshot has no room for, and the saved shape must bear that out.
#include "world/format1/format1.h"

#include <rigsim/aero.h>
#include <rigsim/machinery.h>
#include <rigsim/structure.h>
#include <rigsim/water.h>

// In order, so that each comes after those that it names.
static const uint32_t TABLES_WITH_STATE[] = {
    RIGSIM_TABLE_NODES,          RIGSIM_TABLE_BEAMS,     RIGSIM_TABLE_WHEELS,
    RIGSIM_TABLE_ANIMATOR_TERMS, RIGSIM_TABLE_ANIMATORS, RIGSIM_TABLE_COMMANDS,
    RIGSIM_TABLE_ROTATORS,       RIGSIM_TABLE_TRIGGERS,  RIGSIM_TABLE_HOOKS,
    RIGSIM_TABLE_TIES,           RIGSIM_TABLE_ROPES,     RIGSIM_TABLE_RAILS,
    RIGSIM_TABLE_SLIDE_NODES,    RIGSIM_TABLE_WINGS,     RIGSIM_TABLE_AIRBRAKES,
    RIGSIM_TABLE_PROPELLERS,     RIGSIM_TABLE_JETS,      RIGSIM_TABLE_SCREWS,
    RIGSIM_TABLE_TORSION_BARS,   RIGSIM_TABLE_FACES,     RIGSIM_TABLE_PRESSURE_GROUPS,
    RIGSIM_TABLE_CUSTOM_INPUTS,  RIGSIM_TABLE_SERVOS,    RIGSIM_TABLE_THRUSTERS,
    RIGSIM_TABLE_LATCHES,
};

static bool is_added(const rs_row_map *maps, uint32_t table, uint32_t row) {
    return row != RIGSIM_NONE && maps[table].saved_of_row && maps[table].saved_of_row[row] == RIGSIM_NONE;
}

// By any row that it is known by, or by all of its first list, as a wheel is by its ring.
static bool names_added_rows(const rigsim_desc *desc, const rs_row_map *maps, uint32_t table, uint32_t row) {
    const rs_table *schema = rs_table_of(table);
    rs_field_kind naming_kind = rs_naming_kind(table);
    bool added = false, had_list = false;
    for (const rs_field *field = schema->fields; field < schema->fields + schema->field_count; field++) {
        const uint32_t *words = rs_field_words(desc, table, row, field);
        for (size_t i = 0; rs_field_names_row(table, field, naming_kind) && i < field->size / sizeof *words;
             i++)
            added |= is_added(maps, field->limit, words[i]);
        if (field->kind != RS_FIELD_ROW_LIST || had_list)
            continue;
        rigsim_list list = {words[0], words[1]};
        uint32_t count = 0;
        while (count < list.count && is_added(maps, field->limit, rs_desc_indices(desc, list)[count]))
            count++;
        added |= count && count == list.count;
        had_list = true;
    }
    return added;
}

// Numbers up to `most` of the table's rows as they were. Marks come with a packed rig, so they may be
// anything.
static void map_table(const rigsim_desc *desc, rs_row_map *maps, uint32_t table, uint32_t most,
                      rs_pool *pool) {
    uint32_t count = rs_desc_count(desc, table);
    uint32_t *saved_of_row = RS_TAKE(pool, uint32_t, count), *removed = RS_TAKE(pool, uint32_t, count + 1);
    const rs_mark *marks = desc->marks.items;
    for (uint32_t i = 0; i < desc->marks.count && !pool->failed; i++) {
        if (marks[i].table != table || marks[i].row > count)
            continue;
        removed[marks[i].row] += marks[i].removed;
        for (uint32_t row = marks[i].row; row < count && row - marks[i].row < marks[i].added; row++)
            saved_of_row[row] = RIGSIM_NONE;
    }
    if (pool->failed)
        return;
    uint32_t next = 0;
    for (uint32_t row = 0; row <= count; row++) {
        next += removed[row] < most - next ? removed[row] : most - next;
        if (row < count && saved_of_row[row] != RIGSIM_NONE)
            saved_of_row[row] =
                next < most && !names_added_rows(desc, maps, table, row) ? next++ : RIGSIM_NONE;
    }
    rs_row_map_start(&maps[table], next, 0, pool);
    for (uint32_t row = 0; row < count && !pool->failed; row++)
        if (saved_of_row[row] != RIGSIM_NONE)
            maps[table].row_of_saved[saved_of_row[row]] = row;
    maps[table].saved_of_row = saved_of_row;
}

static bool is_most(uint32_t part, uint32_t whole) {
    return 4 * (uint64_t)part >= 3 * (uint64_t)whole;
}

// How well the snapshot fits if it has this many nodes.
static uint32_t map_body(const rs_old_body *body, const rigsim_rig *rig, uint32_t node_count,
                         rs_row_map *maps, rs_pool *pool) {
    uint32_t beam_count;
    if (!rs_old_body_has_nodes(body, node_count, &beam_count))
        return 0;
    map_table(rig->desc, maps, RIGSIM_TABLE_NODES, node_count, pool);
    map_table(rig->desc, maps, RIGSIM_TABLE_BEAMS, beam_count, pool);
    return !pool->failed && maps[RIGSIM_TABLE_BEAMS].saved_count == beam_count
               ? rs_old_shape_fit(body, rig, maps)
               : 0;
}

// The count of nodes that fits best, or 0.
static uint32_t count_old_nodes(const rs_old_body *body, const rigsim_rig *rig, rs_row_map *maps,
                                rs_pool *pool) {
    map_table(rig->desc, maps, RIGSIM_TABLE_NODES, RIGSIM_MAX_NODES, pool);
    map_table(rig->desc, maps, RIGSIM_TABLE_BEAMS, RIGSIM_MAX_ROWS, pool);
    uint32_t most_nodes = maps[RIGSIM_TABLE_NODES].saved_count,
             most_beams = maps[RIGSIM_TABLE_BEAMS].saved_count;
    uint32_t best = 0, best_fit = 0;
    for (uint32_t count = most_nodes, beams; count && is_most(count, most_nodes) && !pool->failed; count--) {
        if (!rs_old_body_has_nodes(body, count, &beams) || beams > most_beams || !is_most(beams, most_beams))
            continue;
        rs_pool trial = {.allocator = pool->allocator};
        uint32_t fit = map_body(body, rig, count, maps, &trial);
        pool->failed |= trial.failed;
        rs_pool_release(&trial);
        best = fit > best_fit ? count : best;
        best_fit = fit > best_fit ? fit : best_fit;
    }
    return best;
}

const rs_row_map *rs_map_old_rows(const rs_old_actor *old, const rigsim_rig *rig, rs_pool *pool,
                                  uint32_t *likeness) {
    rs_row_map *maps = RS_TAKE(pool, rs_row_map, RS_TABLE_COUNT);
    uint32_t count = 0, wheel_count = (uint32_t)(old->body.wheels.count / RS_OLD_WHEEL_WORDS);
    if (!maps)
        return NULL;
    if (rig->identity.fingerprint == old->fingerprint) {
        bool adds_up = rs_old_body_has_nodes(&old->body, rig->node_count, &count) && count == rig->beam_count;
        *likeness = map_body(&old->body, rig, rig->node_count, maps, pool);
        maps[RIGSIM_TABLE_NODES] = maps[RIGSIM_TABLE_BEAMS] = (rs_row_map){0};
        return adds_up && wheel_count == rig->wheel_count ? maps : NULL;
    }
    count = count_old_nodes(&old->body, rig, maps, pool);
    *likeness = count ? map_body(&old->body, rig, count, maps, pool) : 0;
    for (uint32_t i = 0; *likeness && i < RS_COUNT_OF(TABLES_WITH_STATE); i++) {
        uint32_t table = TABLES_WITH_STATE[i];
        if (table > RIGSIM_TABLE_BEAMS)
            map_table(rig->desc, maps, table,
                      table == RIGSIM_TABLE_WHEELS ? wheel_count : rs_table_of(table)->max_rows, pool);
    }
    return *likeness && !pool->failed && maps[RIGSIM_TABLE_WHEELS].saved_count == wheel_count ? maps : NULL;
}

// It went field by field, and then through the pool of numbers.
uint64_t rs_old_digest(const rigsim_desc *desc) {
    static const uint8_t FIELD_COUNTS[RS_OLD_TOPICS][20] = {
        [RS_OLD_BODY] = {10, 14, 24, 4, 3, 12, 8},
        [RS_OLD_POWERTRAIN] = {35, 14, 6, 3, 2, 4, 4, 6, 12, 5},
        [RS_OLD_MACHINERY] = {1, 5, 5, 2, 14, 6, 11, 12, 7, 9, 5, 1, 2, 3, 9},
        [RS_OLD_AERO] = {3, 12, 2, 7, 10, 10},
        [RS_OLD_WATER] = {3, 5, 1},
        [RS_OLD_VISUALS] = {2, 2, 12, 10, 7, 4, 5, 7, 14, 2, 5, 10, 13, 3, 4, 3, 8, 8, 2, 14},
        [RS_OLD_STRUCTURE] = {6, 5, 4, 10, 8, 5, 1, 11, 6, 7},
        [RS_OLD_HOVER] = {38},
    };
    rs_archive hash = {.mode = RS_ARCHIVE_HASH};
    for (uint32_t topic = 0; topic < RS_OLD_TOPICS; topic++) {
        for (uint32_t n = 0; n < RS_COUNT_OF(FIELD_COUNTS[0]) && FIELD_COUNTS[topic][n]; n++) {
            uint32_t table = topic * RS_TABLES_PER_TOPIC + n;
            const rs_field *field = rs_table_of(table)->fields, *end = field + FIELD_COUNTS[topic][n];
            for (; field < end; field++)
                for (uint32_t row = 0; row < rs_desc_count(desc, table) && field->kind != RS_FIELD_TEXT;
                     row++)
                    rs_archive_words(&hash, (void *)rs_field_words(desc, table, row, field),
                                     field->size / sizeof(uint32_t));
        }
    }
    rs_archive_words(&hash, desc->numbers.items, desc->numbers.count);
    return hash.hash;
}
