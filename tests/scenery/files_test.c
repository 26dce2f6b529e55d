// Reading object files.
#include "shelf.h"

#include <stdio.h>
#include <string.h>

// Ends the sample that begins at `heading` in the manual, and returns it.
static char *cut_sample(char *text, const char *heading) {
    char *start = strstr(text, heading), *end = start ? strchr(start, '|') : NULL;
    CHECK(end);
    *end = 0;
    return start;
}

static void the_manuals_paired_samples_agree(void) {
    static char manual[1 << 15];
    FILE *in = fopen(shared_path("seeds/scenery-objects.txt"), "rb");
    CHECK(in);
    manual[fread(manual, 1, sizeof manual - 1, in)] = 0;
    fclose(in);
    const char *relative = cut_sample(manual, "// User objects saved in meters");
    const char *absolute = cut_sample(manual, "// User objects saved in geographic");
    const char *files[] = {"objects.txt", "abs_a.txt 0 0 0 0 1 1 1\nrel_a.txt 7.283503 44.677288 0 0 1 1 1",
                           "abs_a.txt",   absolute,
                           "rel_a.txt",   relative,
                           NULL};
    rigsim_scenery_options options = {
        .size = sizeof options, .flags = RIGSIM_SCENERY_MERIDIAN, .central_meridian = 7.5};
    rigsim_scenery *scenery;
    CHECK_OK(load_shelf(files, &options, &scenery, NULL));
    CHECK_EQUAL(count_objects(scenery), 14);
    for (uint32_t i = 0; i < 7; i++) {
        rigsim_scenery_object a = object_of(scenery, i), b = object_of(scenery, i + 7);
        CHECK_NEAR(distance_between(a.position, b.position), 0, 0.15);
    }
    rigsim_scenery_destroy(scenery);
}

static void every_type_is_recognised(void) {
    // In the order of their numbers.
    static const char *const NAMES[] = {"tree.bmp",
                                        "[Smoke]",
                                        "[FIRE]",
                                        "[Blink]",
                                        "[Decal]",
                                        "[DecalRed]",
                                        "[DecalGreen]",
                                        "[DecalBlue]",
                                        "[DecalWhite]",
                                        "[Light]",
                                        "[LightArray]",
                                        "[Path]",
                                        "[PathRed]",
                                        "[PathGreen]",
                                        "[PathBlue]",
                                        "[PathWhite]",
                                        "[PathStrobe]",
                                        "[PathVASI]",
                                        "array_line1.bmp",
                                        "[Thermal]",
                                        "array1.dds",
                                        "fixed_array.jpg",
                                        "water_array.bmp",
                                        "decal1.bmp",
                                        "fixed_decal.bmp",
                                        "road.bmp",
                                        "dark_road.bmp",
                                        "track.bmp",
                                        "patch.bmp",
                                        "Runway.DDS",
                                        "dark_runway.bmp",
                                        "[Beam]",
                                        "a.def",
                                        "float.x",
                                        "windsock.xx",
                                        "windvane.x",
                                        "surface.x",
                                        "group.x",
                                        "fixed_group.x",
                                        "spin.x",
                                        "road_n.x",
                                        "anim.x",
                                        "wav.x"};
    for (uint32_t type = 0; type < sizeof NAMES / sizeof *NAMES; type++) {
        char line[64];
        snprintf(line, sizeof line, "%s 1 2 3 4 5 6 7", NAMES[type]);
        rigsim_scenery *scenery = parse_scenery(line);
        rigsim_scenery_object o = object_of(scenery, 0);
        CHECK_EQUAL(o.type, type);
        CHECK(o.position[0] == 1 && o.position[2] == -2);
        CHECK(type != RIGSIM_OBJECT_LIGHT_ARRAY ||
              (o.position[1] == 0 && o.size == 3 && o.count == 4 && o.colour[2] == 7));
        CHECK(type != RIGSIM_OBJECT_MESH ||
              (o.flags == RIGSIM_OBJECT_LIT && o.angle == 4 && o.scale[1] == 7 && o.scale[2] == 6));
        CHECK(type != RIGSIM_OBJECT_TRACK ||
              (o.position[1] == 3 && o.width == 5 && o.length == 6 && o.turn == 7));
        rigsim_scenery_destroy(scenery);
    }
}

static void groups_and_tiles_are_placed(void) {
    const char *files[] = {"s/rel_a.txt",
                           "rel_b.txt 100 0 1 1.5707963 2 2 2",
                           "common/rel_b.txt",
                           "a.x 10 0 1 0 1 1 1",
                           "s/txt001.txt",
                           "// Original tile size = 800\nb.x 0.5 0.25 0 0 1 1 1",
                           NULL};
    rigsim_scenery_tile tile = {.corner = {0, 0.01}, .name = "txt001.txt"};
    rigsim_scenery_options options = {
        .size = sizeof options, .flags = RIGSIM_SCENERY_ORIGIN, .tile_count = 1, .tiles = &tile};
    rigsim_scenery *scenery;
    CHECK_OK(load_shelf(files, &options, &scenery, NULL));
    rigsim_scenery_object turned = object_of(scenery, 0), tiled = object_of(scenery, 1);
    CHECK_NEAR(distance_between(turned.position, (double[]){100, 3, -20}), 0, 1e-4);
    CHECK_NEAR(turned.scale[0], 2, 0);
    CHECK_NEAR(distance_between(tiled.position, (double[]){400, 0, -1111.2 - 200}), 0, 1e-4);
    rigsim_scenery_destroy(scenery);
}

static void bad_lines_and_references_are_located(void) {
    static const char MAIN[] =
        "a.x 1 2 3\na.x 1,5,5 0 0 0 1 1 1\nobjects.txt 0 0 0 0 1 1 1\n../abs.txt 0 0 0 0 1 1 1\n"
        "a.x 0 91 0 0 1 1 1\n[What] 0 0 0 0 1 1 1";
    const char *files[] = {"s/objects.txt",     MAIN, "s/../abs.txt", "a.x 0 0 0 0 1 1 1", "abs.txt",
                           "a.x 0 0 0 0 1 1 1", NULL};
    const char *const codes[] = {"too-few-fields", "not-a-number",  "reference-cycle",
                                 "file-not-found", "off-the-globe", "unknown-object"};
    rigsim_scenery *scenery;
    rigsim_report *report = NULL;
    CHECK_OK(load_shelf(files, NULL, &scenery, &report));
    CHECK_EQUAL(count_objects(scenery), 1);
    for (uint32_t i = 0; i < 6; i++) {
        rigsim_diagnostic found;
        CHECK_THAT(find_diagnostic(report, codes[i], &found), "no %s", codes[i]);
        CHECK_EQUAL(found.line, i + 1);
    }
    rigsim_report_destroy(report);
    rigsim_scenery_destroy(scenery);
}

static void numbers_and_names_may_be_typed_in_any_way(void) {
    static const char *const TEXTS[] = {
        "a.x 1,250 -0,5 1500 0 1 1 1",
        "a.x, 1.25, -0.5, 1,500.0, 0, 1, 1, 1",
        "a.x;1,25;-0,5;1.500,0;0;1;1;1",
        "\"a.x\" \"1.25\" \xe2\x88\x92"
        "0.5\xc2\xa0 1'500 0 1 1 1",
    };
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        rigsim_scenery *scenery = parse_scenery(TEXTS[i]);
        rigsim_scenery_object o = object_of(scenery, 0);
        CHECK_THAT(!strcmp(o.name, "a.x") && o.position[0] == 1.25 && o.position[1] == 1500 &&
                       o.position[2] == 0.5,
                   "%s", TEXTS[i]);
        rigsim_scenery_destroy(scenery);
    }
    const char *files[] = {"a.txt",
                           "// SAVED IN METERS\n\"my hut.x\" 500.5 0 0 0 1 1 1\nb.x 1,250 0 0 0 1 1 1", NULL};
    rigsim_scenery *scenery;
    rigsim_report *report = NULL;
    CHECK_OK(load_shelf(files, NULL, &scenery, &report));
    CHECK(count_objects(scenery) == 1 && object_of(scenery, 0).position[0] == 500.5);
    CHECK(find_diagnostic(report, "decimal-comma", NULL));
    rigsim_report_destroy(report);
    rigsim_scenery_destroy(scenery);
}

static void an_empty_file_costs_only_its_reference(void) {
    const char *files[] = {"rel_a.txt", "rel_b.txt 0 0 0 0 1 1 1\na.x 0 0 0 0 1 1 1", "rel_b.txt", "", NULL};
    rigsim_scenery *scenery;
    rigsim_report *report = NULL;
    rigsim_diagnostic found;
    CHECK_OK(load_shelf(files, NULL, &scenery, &report));
    CHECK_EQUAL(count_objects(scenery), 1);
    CHECK(find_diagnostic(report, "empty-file", &found) && found.severity == RIGSIM_SEVERITY_WARNING);
    rigsim_report_destroy(report);
    rigsim_scenery_destroy(scenery);
    CHECK_EQUAL(load_shelf(files + 2, NULL, &scenery, NULL), RIGSIM_ERROR_INPUT);
}

static void references_cannot_multiply_without_end(void) {
    enum {
        FILES = 20,
        FAN = 4
    };
    char names[FILES][32], texts[FILES][160];
    const char *files[2 * FILES + 1] = {0};
    for (int i = 0; i < FILES; i++) {
        snprintf(names[i], sizeof names[i], "rel%d.txt", i);
        for (int n = 0, length = 0; n < FAN; n++)
            length += snprintf(texts[i] + length, 40, "rel%d.txt 0 0 0 0 1 1 1\n", i + 1);
        files[2 * i] = names[i], files[2 * i + 1] = texts[i];
    }
    rigsim_scenery *scenery;
    rigsim_report *report = NULL;
    CHECK_EQUAL(load_shelf(files, NULL, &scenery, &report), RIGSIM_ERROR_LIMIT);
    CHECK(find_diagnostic(report, "nesting-too-deep", NULL) &&
          find_diagnostic(report, "too-many-objects", NULL));
    rigsim_report_destroy(report);
}

TEST_MAIN(CASE(the_manuals_paired_samples_agree), CASE(every_type_is_recognised),
          CASE(groups_and_tiles_are_placed), CASE(bad_lines_and_references_are_located),
          CASE(numbers_and_names_may_be_typed_in_any_way), CASE(an_empty_file_costs_only_its_reference),
          CASE(references_cannot_multiply_without_end))
