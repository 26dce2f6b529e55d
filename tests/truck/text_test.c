// The layer that all parsers share: numbers, names and files.
#include "parsed.h"

#include "base/maths.h"
#include "text/file.h"
#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The C library's reading is the reference: tests run in the "C" locale.
static void check_real(const char *text) {
    char *end = NULL;
    double want = strtod(text, &end), got = 1;
    uint32_t length = rs_parse_real(rs_slice_of(text), &got);
    CHECK_THAT(got == want && !signbit(got) == !signbit(want) && length == (uint32_t)(end - text),
               "%.60s gives %.17g, not %.17g", text, got, want);
}

static void reals_take_the_longest_prefix(void) {
    const char *texts[] = {"1.0f",
                           ".5",
                           "5.",
                           "1e3",
                           "1e",
                           "1e+",
                           "1.2.3",
                           "5kg",
                           "abc",
                           "-",
                           "--1",
                           ".",
                           "-.e1",
                           "-0",
                           "+007.50",
                           "",
                           "1E-2",
                           "0e999999999999",
                           "1e999",
                           "1e-999",
                           "0.000",
                           "1e22",
                           "1e23",
                           "9007199254740993",
                           "4.9e-324",
                           "2.4703282292062327e-324",
                           "2.4703282292062328e-324",
                           "2.2250738585072011e-308",
                           "1.7976931348623158e308",
                           "1.7976931348623159e308"};
    for (uint32_t i = 0; i < RS_COUNT_OF(texts); i++)
        check_real(texts[i]);
    double value = 1;
    CHECK(rs_parse_real(rs_slice_of("inf"), &value) == 0 && rs_parse_real(rs_slice_of("nan"), &value) == 0);
    CHECK(rs_parse_real(rs_slice_of("0x10"), &value) == 1 && value == 0);
}

static void reals_are_correctly_rounded(void) {
    uint64_t seed = 1;
    char text[2048];
    for (int trial = 0; trial < 20000; trial++) {
        uint32_t digits = 1 + rs_random(&seed) % (trial % 100 ? 25 : 1500), point = rs_random(&seed) % digits;
        for (uint32_t i = 0; i <= digits; i++)
            text[i] = (char)(i == point ? '.' : '0' + rs_random(&seed) % 10);
        int spread = trial % 2 ? 30 : 340;
        snprintf(text + digits + 1, 16, "e%d", (int)(rs_random(&seed) % (2 * spread)) - spread - (int)point);
        check_real(text);
    }
    // A tie, which one digit far out breaks.
    snprintf(text, sizeof text, "9007199254740993.%01000d", 1);
    check_real(text);
}

static void integers_stop_at_their_range(void) {
    int32_t value = 0;
    CHECK(rs_parse_integer(rs_slice_of("-12.9"), &value) == 3 && value == -12);
    CHECK(rs_parse_integer(rs_slice_of("010"), &value) == 3 && value == 10);
    CHECK(rs_parse_integer(rs_slice_of("-x"), &value) == 0 && value == 0);
    CHECK(rs_parse_integer(rs_slice_of("-99999999999999999999999"), &value) == 24 && value == -INT32_MAX);
}

static void names_keep_their_first_index(void) {
    static char keys[5000][8];
    rs_pool pool = {.failed = false};
    rs_names exact = {.pool = &pool}, folded = {.pool = &pool, .any_case = true};
    for (uint32_t i = 0; i < RS_COUNT_OF(keys); i++) {
        snprintf(keys[i], sizeof keys[i], "n%u", (unsigned)i);
        CHECK_EQUAL(rs_names_add(&exact, rs_slice_of(keys[i]), i), i);
        CHECK_EQUAL(rs_names_add(&folded, rs_slice_of(keys[i]), i), i);
    }
    for (uint32_t i = 0; i < RS_COUNT_OF(keys); i++)
        CHECK_EQUAL(rs_names_add(&exact, rs_slice_of(keys[i]), 0), i);
    CHECK_EQUAL(rs_names_find(&exact, rs_slice_of("N77")), RIGSIM_NONE);
    CHECK_EQUAL(rs_names_find(&folded, rs_slice_of("N77")), 77);
    rs_pool_release(&pool);
}

static const char *const ARCHIVE[] = {"pack/Wing.afl", "pack/WING.afl", "pack/Parts/tail.afl", "outside.afl"};

static rigsim_status read_archive(void *lent, const char *path, const void **bytes, uint64_t *size) {
    for (uint32_t i = 0; i < RS_COUNT_OF(ARCHIVE); i++) {
        if (strcmp(path, ARCHIVE[i]) != 0)
            continue;
        *bytes = FOUR_NODES, *size = strlen(FOUR_NODES);
        ++*(int *)lent;
        return RIGSIM_OK;
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

static void release_archive(void *lent, const void *bytes, uint64_t size) {
    (void)bytes, (void)size;
    --*(int *)lent;
}

static rigsim_status list_archive(void *lent, const char *folder, rigsim_entry_visitor visit, void *context) {
    (void)lent;
    if (strcmp(folder, "pack") == 0)
        visit(context, "Wing.afl", 0), visit(context, "WING.afl", 0), visit(context, "Parts", 1);
    if (strcmp(folder, "pack/Parts") == 0)
        visit(context, "tail.afl", 0);
    return RIGSIM_OK;
}

static void every_character_survives_both_encodings(void) {
    for (uint32_t code = 0; code <= 0x10ffff; code = code == 0xd7ff ? 0xe000 : code + 1) {
        char bytes[4];
        uint16_t units[2];
        uint32_t read = 0, count = rs_utf8_write(bytes, code);
        CHECK(rs_utf8_read(bytes, count, &read) == count && read == code);
        count = rs_utf16_write(units, code);
        CHECK(rs_utf16_read(units, count, &read) == count && read == code);
    }
    uint32_t lorry;
    uint16_t pair[2];
    CHECK(rs_utf8_read("\xf0\x9f\x9a\x9a", 4, &lorry) == 4 && lorry == 0x1f69a);
    CHECK(rs_utf16_write(pair, lorry) == 2 && pair[0] == 0xd83d && pair[1] == 0xde9a);
}

static bool finds(rs_loader *loader, const char *name, const char *want) {
    const char *got = rs_find_beside(loader, "pack/plane.truck", rs_slice_of(name));
    return want ? got && strcmp(got, want) == 0 : !got;
}

static void names_are_found_in_any_case_and_only_inside_the_folder(void) {
    int lent = 0;
    rs_loader loader = {.options.files = {read_archive, release_archive, list_archive, &lent}};
    CHECK(finds(&loader, "Wing.afl", "pack/Wing.afl"));
    CHECK(finds(&loader, "wing.AFL", "pack/WING.afl"));
    CHECK(finds(&loader, ".\\parts\\TAIL.afl", "pack/Parts/tail.afl"));
    const char *absent[] = {"fin.afl",      "../outside.afl", "Parts/../Wing.afl",
                            "/outside.afl", "c:outside.afl",  ""};
    for (uint32_t i = 0; i < RS_COUNT_OF(absent); i++)
        CHECK(finds(&loader, absent[i], NULL));
    CHECK_EQUAL(lent, 0);

    loader.options.files = (rigsim_files){0};
    CHECK(
        rs_find_beside(&loader, source_path("tests/meson.build"), rs_slice_of("TRUCK/Every_Keyword.truck")));
    rs_pool_release(&loader.pool);
}

static void a_host_can_supply_the_files(void) {
    int lent = 0;
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){read_archive, release_archive, NULL, &lent};
    rigsim_desc *desc = NULL;
    CHECK_EQUAL(rigsim_load_file("pack/none", &options, &desc, NULL), RIGSIM_ERROR_NOT_FOUND);
    CHECK_OK(rigsim_load_file("pack/Wing.afl", &options, &desc, NULL));
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_NODES), 4);
    CHECK_EQUAL(lent, 0);
    rigsim_desc_destroy(desc);
}

TEST_MAIN(CASE(reals_take_the_longest_prefix), CASE(reals_are_correctly_rounded),
          CASE(integers_stop_at_their_range), CASE(names_keep_their_first_index),
          CASE(every_character_survives_both_encodings),
          CASE(names_are_found_in_any_case_and_only_inside_the_folder), CASE(a_host_can_supply_the_files))
