// Holds every node and beam of every rig in the reference data against what the parser builds.
#include "../support/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 48,
};

// The dumps have six digits, and were summed in floats.
static const double RELATIVE = 2e-5;
static const double PLACE = 1e-5; // m

typedef struct csv {
    FILE *file;
    const char *rig;
    char line[2048];
    char *cells[MAX_CELLS];
} csv;

static bool next_row(csv *table) {
    if (!fgets(table->line, sizeof table->line, table->file))
        return false;
    table->line[strcspn(table->line, "\r\n")] = 0;
    char *cell = table->line;
    for (int i = 0; i < MAX_CELLS; i++) {
        table->cells[i] = cell;
        cell += strcspn(cell, ",");
        if (*cell)
            *cell++ = 0;
    }
    return true;
}

static void open_table(csv *table, const char *rig, const char *name) {
    char path[512];
    snprintf(path, sizeof path, "reference/truck/%s/%s", rig, name);
    table->rig = rig;
    table->file = fopen(shared_path(path), "r");
    CHECK_THAT(table->file && next_row(table), "cannot read %s", path);
}

static double number(const csv *table, int column) {
    return strtod(table->cells[column], NULL);
}

static void expect(const csv *table, int column, double got, double margin) {
    double want = fmin(number(table, column), RIGSIM_UNLIMITED);
    CHECK_THAT(fabs(got - want) <= margin + RELATIVE * fabs(want), "%s, row %s, column %d: %.9g, not %.9g",
               table->rig, table->cells[0], column, got, want);
}

static void expect_flag(const csv *table, int column, const char *word, bool got) {
    CHECK_THAT((strstr(table->cells[column], word) != NULL) == got, "%s, row %s: %s is %d", table->rig,
               table->cells[0], word, got);
}

static void compare_nodes(const rigsim_desc *desc, const char *rig) {
    csv table;
    open_table(&table, rig, "nodes.csv");
    uint32_t count = 0;
    for (rigsim_node node; next_row(&table); count++) {
        CHECK_OK(rigsim_desc_get(desc, RIGSIM_TABLE_NODES, count, &node, sizeof node));
        for (int axis = 0; axis < 3; axis++)
            expect(&table, 1 + axis, node.position[axis], PLACE);
        expect(&table, 4, node.mass, 0);
        expect(&table, 5, node.friction, 0);
        expect_flag(&table, 6, "fixed", node.flags & RIGSIM_NODE_FIXED);
        expect_flag(&table, 6, "noground", !(node.flags & RIGSIM_NODE_TOUCHES_GROUND));
        expect_flag(&table, 6, "contacter", node.flags & RIGSIM_NODE_TOUCHES_LINKED);
        expect_flag(&table, 6, "tyre", node.flags & RIGSIM_NODE_TYRE);
        expect_flag(&table, 6, "rim", node.flags & RIGSIM_NODE_RIM);
        expect_flag(&table, 6, "load", node.flags & RIGSIM_NODE_LOADED);
        expect_flag(&table, 6, "cinecam", node.flags & RIGSIM_NODE_CAMERA);
    }
    fclose(table.file);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_NODES), count);
}

static void compare_law(const csv *table, const rigsim_beam *beam) {
    const char *kind = table->cells[3];
    bool has_strokes = !strcmp(kind, "shock2") || !strcmp(kind, "shock3");
    // The dumps give other beams bounds too, which nothing reads.
    if (beam->law == RIGSIM_LAW_BOUNDED || beam->flags & RIGSIM_BEAM_SENSOR) {
        expect(table, 9, beam->short_bound, 1e-6);
        expect(table, 10, beam->long_bound, 1e-6);
    }
    if (beam->law == RIGSIM_LAW_SUPPORT)
        expect(table, 10, beam->break_stretch, 0);
    expect_flag(table, 11, "bounded", beam->law == RIGSIM_LAW_BOUNDED && !has_strokes);
    expect_flag(table, 11, "rope", beam->law == RIGSIM_LAW_ROPE);
    expect_flag(table, 11, "support", beam->law == RIGSIM_LAW_SUPPORT);
    expect_flag(table, 11, "off", beam->flags & RIGSIM_BEAM_IDLE);
    expect_flag(table, 3, "shock", beam->flags & RIGSIM_BEAM_SUSPENSION);
    expect_flag(table, 3, "trigger", beam->flags & RIGSIM_BEAM_SENSOR);
    bool is_structural = !strcmp(kind, "beam") || !strcmp(kind, "cinecam") || strstr(kind, "wheel");
    bool yields = is_structural && beam->law != RIGSIM_LAW_BOUNDED && !strstr(table->cells[11], "massless");
    CHECK_EQUAL((beam->flags & RIGSIM_BEAM_YIELDS) != 0, yields);
}

static void compare_beams(const rigsim_desc *desc, const char *rig) {
    csv table;
    open_table(&table, rig, "beams.csv");
    uint32_t count = 0;
    for (rigsim_beam beam; next_row(&table); count++) {
        CHECK_OK(rigsim_desc_get(desc, RIGSIM_TABLE_BEAMS, count, &beam, sizeof beam));
        expect(&table, 1, beam.a, 0);
        expect(&table, 2, beam.b, 0);
        expect(&table, 4, beam.spring, 0);
        expect(&table, 5, beam.damping, 0);
        expect(&table, 6, beam.rest_length, PLACE);
        expect(&table, 7, beam.yield_force, 0);
        expect(&table, 7, beam.overload_force, 0);
        expect(&table, 8, beam.strength, 0);
        compare_law(&table, &beam);
    }
    fclose(table.file);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS), count);
}

static rigsim_desc *load_corpus(const char *relative, rigsim_report **report) {
    char path[512];
    snprintf(path, sizeof path, "corpus/truck/%s", relative);
    rigsim_desc *desc = NULL;
    CHECK_THAT(rigsim_load_file(shared_path(path), NULL, &desc, report) == RIGSIM_OK, "%s does not load",
               path);
    return desc;
}

static void every_rig_matches_node_for_node_and_beam_for_beam(void) {
    csv summary;
    open_table(&summary, ".", "summary.csv");
    uint32_t rigs = 0;
    for (; next_row(&summary); rigs++) {
        rigsim_desc *desc = load_corpus(summary.cells[1], NULL);
        compare_nodes(desc, summary.cells[0]);
        compare_beams(desc, summary.cells[0]);
        expect(&summary, 5, rigsim_desc_count(desc, RIGSIM_TABLE_WHEELS), 0);
        rigsim_desc_destroy(desc);
    }
    fclose(summary.file);
    CHECK(rigs > 0);
}

static void files_that_crash_the_game_get_a_located_warning(void) {
    csv refused;
    open_table(&refused, ".", "refused.csv");
    while (next_row(&refused)) {
        rigsim_report *report = NULL;
        rigsim_desc_destroy(load_corpus(refused.cells[1], &report));
        rigsim_diagnostic found;
        CHECK(find_diagnostic(report, "short-rail", &found) && found.line > 0 && found.column > 0);
        rigsim_report_destroy(report);
    }
    fclose(refused.file);
}

TEST_MAIN(CASE(every_rig_matches_node_for_node_and_beam_for_beam),
          CASE(files_that_crash_the_game_get_a_located_warning))
