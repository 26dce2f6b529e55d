// Airfoils named by a vehicle file, read through the host's file callback.
#include "tunnel.h"

#include <stdio.h>
#include <string.h>

enum {
    WING_LINE = 9, // of the rig below
};

static const char RIG[] = "wing\nnodes\n0, 0, 0, 1\n1, 0, 0, -1\n2, 1, 0, 1\n3, 1, 0, -1\n\nwings\n"
                          "0, 1, 0, 1, 2, 3, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, n, 1, 0, 0, %s\n"
                          "0, 1, 0, 1, 2, 3, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, n, 1, 0, 0, %s\nend\n";

typedef struct one_file {
    const char *path, *text;
} one_file;

static rigsim_status read_one(void *user, const char *path, const void **bytes, uint64_t *size) {
    const one_file *file = user;
    if (!file->text || strcmp(path, file->path) != 0)
        return RIGSIM_ERROR_NOT_FOUND;
    *bytes = file->text, *size = strlen(file->text);
    return RIGSIM_OK;
}

// Loads a rig that names the airfoil twice, with `text` (or nothing) beside it under that name.
static rigsim_desc *load_with(const char *name, const char *text, rigsim_airfoil *airfoil,
                              rigsim_report **report) {
    char rig[512], path[64];
    CHECK(snprintf(rig, sizeof rig, RIG, name, name) > 0 && snprintf(path, sizeof path, "mod/%s", name) > 0);
    one_file file = {path, text};
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = read_one, .user = &file};
    rigsim_desc *desc = NULL;
    CHECK_OK(rigsim_load_memory("mod/wing.airplane", rig, strlen(rig), &options, &desc, report));
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_WINGS), 2);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_AIRFOILS), 1);
    GET_ROW(desc, RIGSIM_TABLE_AIRFOILS, 0, *airfoil);
    return desc;
}

static void a_file_beside_the_rig_beats_the_built_in_airfoil(void) {
    const char *text =
        "A\r\n700 version\r\nalpha cl cd cm:\r\n-180.0 0 0.5 0\r\n\r\n 10.0\t1.25 0.02 -0.1\r\n"
        "180.0 0 0.5 0\r\nwhatever follows the last angle\r\n";
    rigsim_airfoil airfoil;
    rigsim_report *report = NULL;
    rigsim_desc *desc = load_with("Clark-Y.afl", text, &airfoil, &report);
    CHECK(!find_diagnostic(report, "bad-airfoil", NULL));
    CHECK_EQUAL(airfoil.shape, RIGSIM_AIRFOIL_POLAR);
    CHECK_EQUAL(airfoil.polar.count, 12);
    const float *row = rigsim_desc_numbers(desc, &airfoil.polar) + 4;
    CHECK_NEAR(row[0], 10 * DEGREE, 1e-7);
    CHECK(row[1] == 1.25f && row[2] == 0.02f && row[3] == -0.1f);
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
}

static uint32_t read_polar(const char *text, float polar[256]) {
    rigsim_airfoil airfoil;
    rigsim_report *report = NULL;
    rigsim_desc *desc = load_with("own.afl", text, &airfoil, &report);
    CHECK_THAT(!report && airfoil.polar.count <= 256, "%s", text);
    memcpy(polar, rigsim_desc_numbers(desc, &airfoil.polar), airfoil.polar.count * sizeof *polar);
    rigsim_desc_destroy(desc);
    return airfoil.polar.count;
}

static void check_same_polar(const char *clean, const char *text) {
    float want[256], got[256];
    uint32_t count = read_polar(clean, want);
    CHECK_THAT(read_polar(text, got) == count, "%s", text);
    for (uint32_t i = 0; i < count; i++)
        CHECK_THAT(got[i] == want[i], "%s", text);
}

static void every_layout_gives_the_same_polar(void) {
    static const char *const TEXTS[] = {
        "Alphajet\n alpha CL CD CDp CM Top_Xtr\n ----- --- ---\n0 0.25 0.01 7 -0.5 1\n12 1.5 0.03 7 0 1\n"
        "0 0.25 0.01 7 -0.5 1\n-10 -0.75 0.02 7 0 1\n",
        "Alpha,Cd,Cl,Cm\n-10,0.02,-0.75,0\n0,0.01,0.25,-0.5\n12,0.03,1.5,0\n,,,\n",
        "alpha (deg);cl;cd;cm\n-10;-0,750;0,02;0\n0;0,25;0,01;-0,5\n12,000;1,500;0,03;0\n",
        "\"alpha\",\"cl\",\"cd\",\"cm\"\n\"-10\",\"-0,75\",\"0,02\",0\n0,\"0,25\",\"0,01\",\"-0,5\"\n"
        "\"12\",\"1.5\",\"0.03\",\"0\"\n",
        "alpha\n12, 1.5, 0.03, 0\n0\xc2\xa0 0.25 0.01 \xe2\x88\x92"
        "0.5\n-10 -0,75 0,02 0\n",
    };
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        check_same_polar("alpha\n-10 -0.75 0.02 0\n0 0.25 0.01 -0.5\n12 1.5 0.03 0\n", TEXTS[i]);
    check_same_polar("alpha\n0 1 2 0\n5 3 4 0\n", "alpha cl cd cdp\n0 1 2 7\n5 3 4 7\n");
}

static void angles_may_run_to_a_full_turn(void) {
    check_same_polar("alpha\n-180 0 2 0\n-10 -1 3 0\n0 1 4 0\n180 0 2 0\n",
                     "alpha\n0 1 4 0\n180 0 2 0\n350 -1 3 0\n360 1 4 0\n");
    check_same_polar("alpha\n-180 2 3 0\n-90 3 4 0\n90 1 2 0\n180 2 3 0\n", "alpha\n90 1 2 0\n270 3 4 0\n");
}

static void a_short_table_goes_on_as_a_flat_plate(void) {
    float polar[256];
    uint32_t count = read_polar("alpha\n-10 -0.75 0.02 0\n12 1.5 0.03 0\n", polar);
    CHECK_NEAR(polar[0], -180 * DEGREE, 1e-6);
    const float *square = polar + count - 40; // nine rows before the last
    CHECK_NEAR(square[0], 90 * DEGREE, 1e-6);
    CHECK_NEAR(square[1], 0, 1e-6);
    CHECK_NEAR(square[2], 2.02, 1e-6);
    CHECK_NEAR(square[3], -0.5, 1e-6);
}

static void a_missing_airfoil_is_built_in_or_reported(void) {
    for (int known = 0; known < 2; known++) {
        rigsim_airfoil airfoil;
        rigsim_report *report = NULL;
        rigsim_diagnostic warning = {.line = WING_LINE};
        rigsim_desc *desc = load_with(known ? "naca0009.AFL" : "mine.afl", NULL, &airfoil, &report);
        CHECK_EQUAL(find_diagnostic(report, "unknown-airfoil", &warning), !known);
        CHECK_EQUAL(warning.line, WING_LINE);
        CHECK_EQUAL(airfoil.shape, known ? RIGSIM_AIRFOIL_NACA_0009 : RIGSIM_AIRFOIL_POLAR);
        rigsim_report_destroy(report);
        rigsim_rig_release(compile(desc));
    }
}

static void a_malformed_airfoil_is_located_and_falls_back(void) {
    static const struct {
        const char *text;
        uint32_t line, column;
    } faults[] = {
        {"", 0, 0},
        {"0 1 2 3\n", 0, 0},
        {"alpha\n0 1 2 3\n", 0, 0},
        {"alpha\n0 1 2 3\n1 1 2\n", 3, 1},
        {"alpha\n0 1 2 3\n1 0,5,5 2 3\n", 3, 3},
        {"alpha\n0 1 nan 3\n", 2, 5},
        {"alpha\n0 1 2 1e99\n", 2, 7},
        {"alpha\n-999 1 2 3\n", 2, 1},
        {"alpha\n5 1 2 3\n 5 1 2 4\n", 3, 1},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        rigsim_airfoil airfoil;
        rigsim_report *report = NULL;
        rigsim_diagnostic warning;
        rigsim_desc *desc = load_with("Clark-Y.afl", faults[i].text, &airfoil, &report);
        CHECK(find_diagnostic(report, "bad-airfoil", &warning));
        CHECK(strcmp(warning.file, "mod/Clark-Y.afl") == 0 && strstr(warning.message, "built-in"));
        CHECK_EQUAL(warning.line, faults[i].line);
        CHECK_EQUAL(warning.column, faults[i].column);
        CHECK_EQUAL(airfoil.shape, RIGSIM_AIRFOIL_CLARK_Y);
        rigsim_report_destroy(report);
        rigsim_desc_destroy(desc);
    }
}

static void a_polar_made_in_code_must_ascend(void) {
    const float polar[] = {1, 0, 0, 0, 0, 0, 0, 0};
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_airfoil, airfoil, RIGSIM_TABLE_AIRFOILS);
    CHECK_OK(rigsim_desc_add_numbers(desc, polar, 8, &airfoil.polar));
    rigsim_wing wing = flat_wing(desc, ADD_ROW(desc, RIGSIM_TABLE_AIRFOILS, airfoil), 1, 2, 1);
    ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_EQUAL(rigsim_rig_create(desc, NULL, &rig, &report), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "bad-polar", NULL));
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
}

TEST_MAIN(CASE(a_file_beside_the_rig_beats_the_built_in_airfoil), CASE(every_layout_gives_the_same_polar),
          CASE(angles_may_run_to_a_full_turn), CASE(a_short_table_goes_on_as_a_flat_plate),
          CASE(a_missing_airfoil_is_built_in_or_reported),
          CASE(a_malformed_airfoil_is_located_and_falls_back), CASE(a_polar_made_in_code_must_ascend))
