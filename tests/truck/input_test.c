// Files as people save and type them, files that are not vehicles, and limits.
#include "parsed.h"

#include "base/maths.h"
#include "desc/desc.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char saved[1 << 16];
static size_t saved_size;

static void put(const char *bytes, size_t size) {
    CHECK(saved_size + size < sizeof saved);
    memcpy(saved + saved_size, bytes, size);
    saved_size += size;
    saved[saved_size] = 0;
}

// The sample, with a prefix, and a replacement for one character.
static void save(const char *prefix, char from, const char *to) {
    saved_size = 0;
    put(prefix, strlen(prefix));
    for (const char *c = every_keyword(); *c; c++)
        put(*c == from ? to : c, *c == from ? strlen(to) : 1);
}

static void save_utf16(bool is_big, bool has_mark) {
    saved_size = 0;
    put(is_big ? "\xfe\xff" : "\xff\xfe", has_mark ? 2 : 0);
    for (const char *c = every_keyword(); *c; c++)
        put((char[]){(char)(is_big ? 0 : *c), (char)(is_big ? *c : 0)}, 2);
}

static bool loads_as(uint64_t hash) {
    return try_bytes(saved, saved_size, NULL) == RIGSIM_OK && is_quiet() && parsed_hash() == hash;
}

static void every_way_of_saving_gives_the_same_description(void) {
    parse(every_keyword());
    uint64_t clean = parsed_hash();
    const char *line_ends[] = {"\r\n", "\r", "\r\r\n", "\n\t "};
    for (uint32_t i = 0; i < RS_COUNT_OF(line_ends); i++)
        CHECK_THAT((save("", '\n', line_ends[i]), loads_as(clean)), "line end %u", (unsigned)i);
    for (int form = 0; form < 4; form++)
        CHECK_THAT((save_utf16(form & 1, form & 2), loads_as(clean)), "UTF-16 form %d", form);
    CHECK((save("\xef\xbb\xbf", 0, ""), loads_as(clean)));
    CHECK((save("", 0, ""), saved_size--, loads_as(clean)));
    CHECK((save("", 0, ""), put("\x1a\0\0\0\0", 5), loads_as(clean)));
    save("", ' ', "\t");
    saved[strlen("Every")] = ' ';
    CHECK(loads_as(clean));
}

static void a_decimal_comma_locale_changes_nothing(void) {
    static const char *const LOCALES[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "de_DE", "fr_FR"};
    parse(every_keyword());
    uint64_t clean = parsed_hash();
    bool found = false;
    for (uint32_t i = 0; i < RS_COUNT_OF(LOCALES) && !found; i++)
        found = setlocale(LC_ALL, LOCALES[i]) && localeconv()->decimal_point[0] == ',';
    bool same = (save("", 0, ""), loads_as(clean));
    CHECK(setlocale(LC_ALL, "C"));
    if (!found)
        test_skip("no locale with a decimal comma is installed");
    CHECK(same);
}

static void warnings_come_in_the_order_of_their_lines(void) {
    parse(FOUR_NODES "hooks\n1,hookrange,2\nbeams\n1,9\n0\n");
    const uint32_t lines[] = {8, 10, 11};
    CHECK_EQUAL(rigsim_report_count(report), RS_COUNT_OF(lines));
    for (uint32_t i = 0; i < RS_COUNT_OF(lines); i++) {
        rigsim_diagnostic said;
        CHECK_OK(rigsim_report_get(report, i, &said, sizeof said));
        CHECK_EQUAL(said.line, lines[i]);
    }
}

static void keywords_may_be_in_any_case(void) {
    parse(FOUR_NODES "set_beam_defaults 5\nbeams\n0,1\n");
    uint64_t clean = parsed_hash();
    parse(FOUR_NODES "SET_BEAM_DEFAULTS 5\nBeams\n0,1\n");
    CHECK(parsed_hash() == clean);
}

static void text_reaches_the_host_as_utf8(void) {
    parse("K\xfc\x62\xe9l\nnodes\n0,0,0,0\n");
    CHECK(text_is(ROW(vehicle, VEHICLE, 0)->name, "K\xc3\xbc\x62\xc3\xa9l"));
    parse("\xe2\x82\xac\xf0\x9f\x9a\x9a\nnodes\n0,0,0,0\n");
    CHECK(text_is(ROW(vehicle, VEHICLE, 0)->name, "\xe2\x82\xac\xf0\x9f\x9a\x9a"));
    saved_size = 0;
    put("\xff\xfe\x3d\xd8\x9a\xde\x00\xdc", 8); // a pair, and half of one
    for (const char *c = "\nnodes\n0,0,0,0"; *c; c++)
        put((char[]){*c, 0}, 2);
    CHECK_OK(try_bytes(saved, saved_size, NULL));
    CHECK(text_is(ROW(vehicle, VEHICLE, 0)->name, "\xf0\x9f\x9a\x9a\xef\xbf\xbd"));
}

static void what_is_no_vehicle_is_an_error_that_names_it(void) {
    CHECK(try_bytes(NULL, 0, NULL) == RIGSIM_ERROR_INPUT && warned("empty-file", 0, 0) && !parsed);
    CHECK(try_bytes(" \r\n", 3, NULL) == RIGSIM_ERROR_INPUT && warned("empty-file", 0, 0));
    CHECK(try_bytes("Dear reader,\n", 13, NULL) == RIGSIM_ERROR_INPUT && warned("no-nodes", 0, 0));
    uint64_t seed = 3;
    for (saved_size = 0; saved_size < 500; saved_size++)
        saved[saved_size] = (char)rs_random(&seed);
    CHECK(try_bytes(saved, saved_size, NULL) == RIGSIM_ERROR_INPUT && warned("binary-file", 0, 0));

    rigsim_diagnostic found;
    const char *missing = source_path("tests/truck/missing.truck");
    CHECK_EQUAL(rigsim_load_file(missing, NULL, &parsed, &report), RIGSIM_ERROR_NOT_FOUND);
    CHECK(find_diagnostic(report, "file-not-found", &found) && strcmp(found.file, missing) == 0);
    CHECK_EQUAL(rigsim_load_file(source_path("docs"), NULL, &parsed, &report), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "no-jbeam-files", NULL) && !parsed);
    CHECK_EQUAL(rigsim_load_file(NULL, NULL, &parsed, NULL), RIGSIM_ERROR_ARGUMENT);
}

static void decimal_commas_are_named(void) {
    const char *lines[] = {"4, 1,5, 0, -2,25", "4 1,5 0 2", "4, 1,5, 0,000000, 2,500000, l", "4,1,5,0,2,25"};
    for (uint32_t i = 0; i < RS_COUNT_OF(lines); i++) {
        snprintf(saved, sizeof saved, FOUR_NODES "%s\n", lines[i]);
        parse(saved);
        CHECK_THAT(warned("decimal-comma", 7, 0), "%s", lines[i]);
    }
    parse(FOUR_NODES "engine\n1000, 2000, 500, 3,5, 4, 1, 4,25, 2, -1\n");
    CHECK(warned("decimal-comma", 8, 18));
    parse(FOUR_NODES "4, 1,5, 0\n5, 1,5,0, l 20\nset_beam_defaults 900000,12000, 400000,1000000\n"
                     "shocks\n0,1, 500,20, 1,1, 1, i\nengine\n1000,2000,500,3,4,1,4,2,-1\n");
    CHECK(is_quiet());
}

static void comments_that_change_the_vehicle_are_named(void) {
    parse(FOUR_NODES "beams\n1,2 ; rear\n1,3;rear\n2,3,i // rear\nshocks\n0,1,5,5,1,1,1;soft\n");
    CHECK(is_quiet() && BEAM(0)->law == RIGSIM_LAW_LINEAR && BEAM(1)->law == RIGSIM_LAW_LINEAR);
    parse(FOUR_NODES "beams\n1,2 ;rear\n");
    CHECK(BEAM(0)->law == RIGSIM_LAW_ROPE && warned("comment-read-as-options", 8, 5));
    parse(FOUR_NODES "4,0,0,0 ;chassis\n");
    CHECK(COUNT(HOOKS) == 1 && warned("comment-read-as-options", 7, 9));
    parse(FOUR_NODES "4,0,0,0,l ;cargo\nglobals\n0,900\n");
    CHECK(NODE(4)->payload == 0 && warned("comment-read-as-value", 7, 11));
    parse(FOUR_NODES "cinecam\n1,1,1,0,1,2,3,0,1,2,3 ; driver\n");
    CHECK(BEAM(0)->spring == 0 && warned("comment-read-as-value", 8, 23));
}

static bool passes_the_schema(void) {
    rs_log log = {.report = &report};
    rs_desc_check(parsed, &log);
    return log.errors == 0 || is_quiet();
}

static void wild_numbers_are_limited_with_their_line(void) {
    parse(FOUR_NODES "4,1e40,nan,-inf\nbeams\n0,4\n");
    CHECK(warned("value-out-of-range", 7, 3) && warned("value-out-of-range", 9, 1) && passes_the_schema());
    CHECK(NODE(4)->position[0] == RIGSIM_UNLIMITED && NODE(4)->position[1] == 0 && NODE(4)->position[2] == 0);
}

static char *big;

// After the start come `count` lines, each with its number between `before` and `after`.
static rigsim_status try_repeated(const char *start, const char *before, const char *after, uint32_t count) {
    free(big);
    size_t room = strlen(start) + (strlen(before) + strlen(after) + 10) * (size_t)count + 1,
           size = strlen(start);
    big = malloc(room);
    CHECK(big);
    memcpy(big, start, size + 1);
    for (uint32_t i = 0; i < count; i++)
        size += rs_format(big + size, room - size, "%s%u%s", before, (unsigned)i, after);
    return try_bytes(big, size, NULL);
}

static void limits_are_refused_with_their_line(void) {
    CHECK(try_bytes("", RIGSIM_MAX_FILE_BYTES + 1, NULL) == RIGSIM_ERROR_LIMIT &&
          warned("file-too-large", 0, 0));
    const char *wheel = ",0,256,0,3,9999,0,0,1,60,1000,10,a,b\n";
    CHECK_OK(try_repeated(FOUR_NODES "wheels\n", "1", wheel, 1));
    CHECK_EQUAL(try_repeated(FOUR_NODES "wheels\n", "1", wheel, 2000), RIGSIM_ERROR_LIMIT);
    CHECK(warned("too-many-rows", 8 + (RIGSIM_MAX_NODES - 4) / 512, 1) && !parsed);
    CHECK_EQUAL(try_repeated(FOUR_NODES "wheels\n", "1", ",0,257,0,3,9999,0,0,1,60,1000,10,a,b\n", 1),
                RIGSIM_ERROR_LIMIT);
    CHECK(warned("bad-ray-count", 8, 1));
    CHECK_EQUAL(try_repeated(FOUR_NODES "screwprops\n", "0,1,2,", "\n", 300), RIGSIM_ERROR_LIMIT);
    CHECK(warned("too-many-rows", 8 + 256, 1));
    CHECK_OK(try_repeated(FOUR_NODES "beams\n", "", "\n", 5 * RIGSIM_MAX_DIAGNOSTICS));
    CHECK_EQUAL(rigsim_report_count(report), RIGSIM_MAX_DIAGNOSTICS + 1);
    CHECK_OK(try_repeated("Test\nnodes2\n", "n", ",0,0,0\n", 100000));
    CHECK_EQUAL(COUNT(NODES), 100000);
}

typedef struct ration {
    long left, held;
} ration;

static void *allocate_rationed(void *user, uint64_t size, uint32_t alignment) {
    ration *heap = user;
    if (heap->left-- == 0)
        return NULL;
    heap->held++;
    return aligned_alloc(alignment, ((size_t)size / alignment + 1) * alignment);
}

static void release_rationed(void *user, void *block, uint64_t size) {
    (void)size;
    ((ration *)user)->held--;
    free(block);
}

static void any_allocation_may_fail(void) {
    save("", 0, "");
    put("beams\n0\n", 8);
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    ration heap = {-1, 0};
    options.allocator = (rigsim_allocator){allocate_rationed, release_rationed, &heap};
    for (long allowed = 0; heap.left < 0; allowed++) {
        heap.left = allowed;
        rigsim_status status = try_bytes(saved, saved_size, &options);
        CHECK_EQUAL(status, heap.left < 0 ? RIGSIM_ERROR_MEMORY : RIGSIM_OK);
        CHECK((status == RIGSIM_OK) == (parsed != NULL));
        parse(FOUR_NODES);
        CHECK_EQUAL(heap.held, 0);
    }
}

static void damaged_files_give_sound_descriptions(void) {
    const char *scraps[] = {"-1", "0", "1e38", "-1e30", "2147483647", "99",  "13",
                            ";",  ",", "\n",   "x",     "1e-44",      "mast"};
    const char *text = every_keyword();
    uint64_t seed = 7;
    for (int trial = 0; trial < 1500; trial++) {
        saved_size = 0;
        for (const char *word = text; *word;) {
            size_t length = strcspn(word, ", \n");
            const char *scrap = scraps[rs_random(&seed) % RS_COUNT_OF(scraps)];
            bool is_damaged = length && rs_random(&seed) % (trial % 2 ? 20 : 200) == 0;
            put(is_damaged ? scrap : word, is_damaged ? strlen(scrap) : length);
            put(word + length, 1);
            word += length + 1;
        }
        rigsim_status status = try_bytes(saved, saved_size, NULL);
        CHECK_THAT(status ? status != RIGSIM_ERROR_MEMORY && !parsed : passes_the_schema(), "trial %d",
                   trial);
    }
}

TEST_MAIN(CASE(every_way_of_saving_gives_the_same_description), CASE(a_decimal_comma_locale_changes_nothing),
          CASE(warnings_come_in_the_order_of_their_lines), CASE(keywords_may_be_in_any_case),
          CASE(text_reaches_the_host_as_utf8), CASE(what_is_no_vehicle_is_an_error_that_names_it),
          CASE(decimal_commas_are_named), CASE(comments_that_change_the_vehicle_are_named),
          CASE(wild_numbers_are_limited_with_their_line), CASE(limits_are_refused_with_their_line),
          CASE(any_allocation_may_fail), CASE(damaged_files_give_sound_descriptions))
