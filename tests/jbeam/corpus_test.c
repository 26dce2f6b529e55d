// Real vehicles and loose files, against an independent reading of them.
#include "jbeam/front.h"
#include "shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_BYTES = 1024,
    MOST_STAND_INS = 8,
};
enum {
    FOLDER,
    CONFIG,
    MAIN_PART = 3,
    PARTS,
    NODE_COUNT,
    BEAM_COUNT,
    TRIANGLES,
    MASS,
    HYDROS,
    WHEELS,
    DROPPED_BEAMS,
    DROPPED_TRIANGLES,
    MISSING_SLOTS,
    COLUMNS
};

// Gives the next row's cells, past comments; false at the end.
static bool next_row(FILE *table, char line[LINE_BYTES], const char **cells, int count) {
    do {
        if (!fgets(line, LINE_BYTES, table))
            return false;
    } while (line[0] == '#');
    for (int i = 0; i < count; i++)
        CHECK((cells[i] = strtok(i ? NULL : line, "\t\n")) != NULL);
    return true;
}

static const char *corpus_path(const char *name) {
    char path[LINE_BYTES];
    snprintf(path, sizeof path, "corpus/jbeam/%s", name);
    return shared_path(path);
}

static bool is_generated(uint32_t index) {
    ROW_AT(rigsim_node, node, RIGSIM_TABLE_NODES, index);
    return node.flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM | RIGSIM_NODE_CAMERA);
}

// The expected figures leave out what wheels, cameras, hydros and fuel add.
static void measure(double got[COLUMNS]) {
    got[PARTS] = fitted_parts();
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_NODES); i++) {
        ROW_AT(rigsim_node, node, RIGSIM_TABLE_NODES, i);
        got[NODE_COUNT] += !is_generated(i);
        got[MASS] += is_generated(i) ? 0 : (double)node.mass - node.payload;
    }
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_SERVOS); i++) {
        ROW_AT(rigsim_servo, servo, RIGSIM_TABLE_SERVOS, i);
        got[HYDROS] += servo.beam != RIGSIM_NONE;
    }
    got[BEAM_COUNT] = -got[HYDROS] - rows_of(RIGSIM_TABLE_HOOKS);
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_BEAMS); i++)
        got[BEAM_COUNT] += !is_generated(beam_at(i).a);
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_FACES); i++) {
        ROW_AT(rigsim_face, face, RIGSIM_TABLE_FACES, i);
        got[TRIANGLES] += !is_generated(face.nodes[0]);
    }
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_WHEELS); i++) {
        ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, i);
        got[WHEELS] += is_generated(index_in(wheel.ring, 0));
    }
}

// Rows that a missing node costs: those written, less those built. Warnings cannot count them, since an
// optional row gets none.
static void count_dropped(const char *path, const rigsim_load_options *options, double got[COLUMNS]) {
    rs_loader loader;
    CHECK(rs_loader_begin(&loader, options, NULL));
    rigsim_desc *scratch;
    CHECK_OK(rigsim_desc_create(NULL, &scratch));
    jbeam *j = rs_jbeam_begin(&loader, path, scratch);
    CHECK(j);
    rs_jbeam_read_files(j, (rs_slice){NULL, 0});
    rs_jbeam_fit_parts(j);
    rs_jbeam_settle_variables(j);
    rs_jbeam_work_out_parts(j);
    got[DROPPED_BEAMS] = rs_jbeam_unlinked_table(j, "beams").count - got[BEAM_COUNT];
    got[DROPPED_TRIANGLES] = rs_jbeam_unlinked_table(j, "triangles").count - got[TRIANGLES];
    got[DROPPED_TRIANGLES] += 2 * rs_jbeam_unlinked_table(j, "quads").count;
    CHECK_OK(rs_loader_end(&loader, rs_jbeam_end(j)));
    rigsim_desc_destroy(scratch);
}

static bool is_warned_of(const char *slot) {
    char phrase[LINE_BYTES];
    snprintf(phrase, sizeof phrase, "the slot '%s'", slot);
    rigsim_diagnostic said;
    for (uint32_t i = 0; rigsim_report_get(report, i, &said, sizeof said) == RIGSIM_OK; i++)
        if ((!strcmp(said.code, "unknown-part") || !strcmp(said.code, "wrong-part")) &&
            strstr(said.message, phrase))
            return true;
    return false;
}

// Slots whose chosen or default part is absent, or of another slotType. One that lacks both counts once.
static uint32_t count_missing_slots(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_SLOTS); i++) {
        ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, i);
        count += is_warned_of(text_of(slot.name));
    }
    return count;
}

static bool has_stand_in(uint32_t index) {
    ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, index);
    rigsim_part part;
    return rigsim_desc_get(desc, RIGSIM_TABLE_PARTS, slot.part, &part, sizeof part) == RIGSIM_OK &&
           !strcmp(text_of(part.source.file), "(stand-in)");
}

static uint32_t list_stand_ins(rigsim_part_choice *choices, char paths[][LINE_BYTES]) {
    uint32_t count = 0;
    for (uint32_t i = 1; i < rows_of(RIGSIM_TABLE_SLOTS); i++) {
        ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, i);
        if (!has_stand_in(i) || has_stand_in(slot.parent))
            continue;
        CHECK(count < MOST_STAND_INS);
        snprintf(paths[count], LINE_BYTES, "%s", text_of(slot.path));
        choices[count] = (rigsim_part_choice){paths[count], NULL};
        count++;
    }
    return count;
}

static void check_vehicle(const char *const *want) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.config = want[CONFIG];
    CHECK_THAT(load_path(corpus_path(want[FOLDER]), &options) == RIGSIM_OK, "%s %s", want[FOLDER],
               want[CONFIG]);
    // The figures are those of the files alone, so the slots that took stand-ins are emptied.
    rigsim_part_choice emptied[MOST_STAND_INS];
    char paths[MOST_STAND_INS][LINE_BYTES];
    options.parts = emptied;
    options.part_count = list_stand_ins(emptied, paths);
    if (options.part_count)
        CHECK_OK(load_path(corpus_path(want[FOLDER]), &options));
    ROW_AT(rigsim_slot, root, RIGSIM_TABLE_SLOTS, 0);
    ROW_AT(rigsim_part, main_part, RIGSIM_TABLE_PARTS, root.part);
    CHECK_TEXT(main_part.name, want[MAIN_PART]);
    double got[COLUMNS] = {0};
    measure(got);
    count_dropped(corpus_path(want[FOLDER]), &options, got);
    got[MISSING_SLOTS] = count_missing_slots() + options.part_count;
    for (int column = PARTS; column < COLUMNS; column++)
        CHECK_THAT(fabs(got[column] - strtod(want[column], NULL)) < 1e-3, "%s %s: column %d is %.4f, not %s",
                   want[FOLDER], want[CONFIG], column + 1, got[column], want[column]);
    rigsim_rig_release(compile(take_desc()));
}

static void vehicles_match_the_expected_figures(void) {
    FILE *table = fopen(corpus_path("EXPECTED.tsv"), "r");
    CHECK(table);
    char line[LINE_BYTES];
    const char *cells[COLUMNS];
    int count = 0;
    for (next_row(table, line, cells, COLUMNS); next_row(table, line, cells, COLUMNS); count++)
        check_vehicle(cells);
    fclose(table);
    CHECK(count >= 40);
}

// The number of top-level keys, or -1 with the fault in `faults`.
static int count_keys(const char *path, rigsim_report **faults) {
    rs_loader loader;
    CHECK(rs_loader_begin(&loader, NULL, faults));
    jbeam j = {.loader = &loader, .pool = &loader.pool, .path = path};
    CHECK_OK(rigsim_desc_create(NULL, &j.desc));
    rs_slice text;
    CHECK_OK(rs_read_text(&loader, path, &text));
    const jbeam_value *root = rs_jbeam_read_syntax(&j, path, text);
    int count = root ? (int)root->count : -1;
    rs_array_release(&j.stack, &loader.pool.allocator);
    rigsim_desc_destroy(j.desc);
    CHECK_OK(rs_loader_end(&loader, RIGSIM_OK));
    return count;
}

static void check_file(const char *path, bool is_sound, long keys) {
    rigsim_report *faults = NULL;
    int count = count_keys(path, &faults);
    CHECK_THAT(count == (is_sound ? keys : -1), "%s has %d keys", path, count);
    rigsim_report_destroy(faults);

    // Most are not whole vehicles.
    if (!strstr(path, ".jbeam") || load_path(path, NULL) == RIGSIM_OK)
        return;
    rigsim_diagnostic last;
    CHECK_OK(rigsim_report_get(report, rigsim_report_count(report) - 1, &last, sizeof last));
    CHECK_THAT(last.severity == RIGSIM_SEVERITY_ERROR && !strcmp(last.file, path) && last.line && last.column,
               "%s: %s", path, last.message);
}

static void every_file_parses_or_gives_a_located_error(void) {
    FILE *table = fopen(corpus_path("SYNTAX.tsv"), "r");
    CHECK(table);
    char line[LINE_BYTES];
    const char *cells[3];
    int count = 0;
    for (next_row(table, line, cells, 3); next_row(table, line, cells, 3); count++)
        check_file(corpus_path(cells[0]), !strcmp(cells[1], "ok"), strtol(cells[2], NULL, 10));
    fclose(table);
    CHECK(count >= 180);
}

TEST_MAIN(CASE(vehicles_match_the_expected_figures), CASE(every_file_parses_or_gives_a_located_error))
