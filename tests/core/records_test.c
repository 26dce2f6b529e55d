// What one release writes as records, another reads as far as it can.
#include "../support/harness.h"
#include "base/record.h"

static unsigned char bytes[512];
static rs_record_reader reader;

static rs_archive start(void) {
    return (rs_archive){.mode = RS_ARCHIVE_SAVE, .out = bytes, .size = sizeof bytes};
}

static rs_archive reopen(const rs_archive *written, bool exact) {
    rs_archive whole = {.in = bytes, .size = written->used};
    rs_record_run run = rs_records_take(&whole, NULL, 0);
    CHECK(!whole.failed);
    reader = (rs_record_reader){.fit.exact = exact};
    return rs_records_read(run, &reader);
}

// Two rows, of `width` values each.
static void pass(rs_archive *archive, const rs_record_id *id, float values[2][3], uint32_t width) {
    RS_WALK_ROWS(archive, rs_record_open_rows(archive, id, RIGSIM_NONE, 2), row)
        for (uint32_t i = 0; i < width; i++)
            rs_archive_floats(archive, &values[row][i], 1);
}

static void rows_may_grow_at_their_ends(void) {
    for (uint32_t written = 1; written <= 3; written++) {
        float saved[2][3] = {{1, 2, 3}, {4, 5, 6}}, restored[2][3] = {{-1, -1, -1}, {-1, -1, -1}};
        rs_archive archive = start();
        pass(&archive, RS_RECORD_ID("wings", 1), saved, written);
        archive = reopen(&archive, true);
        pass(&archive, RS_RECORD_ID("wings", 1), restored, 2);
        CHECK(!archive.failed && restored[0][0] == 1 && restored[1][0] == 4 && restored[1][2] == -1);
        CHECK(restored[1][1] == (written > 1 ? 5 : -1));
    }
}

static void records_are_found_in_any_order_and_unknown_ones_are_counted(void) {
    float first[2][3] = {{1}}, second[2][3] = {{2}}, restored[3][2][3] = {{{0}}};
    rs_archive archive = start();
    pass(&archive, RS_RECORD_ID("twelve chars", 1), first, 1);
    pass(&archive, RS_RECORD_ID("unknown", 1), first, 3);
    pass(&archive, RS_RECORD_ID("twelve", 1), second, 1);
    archive = reopen(&archive, true);
    pass(&archive, RS_RECORD_ID("twelve", 1), restored[0], 1);
    pass(&archive, RS_RECORD_ID("missing", 1), restored[1], 1);
    pass(&archive, RS_RECORD_ID("twelve chars", 1), restored[2], 1);
    CHECK(!archive.failed && restored[0][0][0] == 2 && restored[1][0][0] == 0 && restored[2][0][0] == 1);
    CHECK_EQUAL(reader.unread, 1);
}

static void an_older_version_is_told_and_a_newer_one_skipped(void) {
    for (uint32_t known = 1; known <= 3; known++) {
        uint32_t seen = 0;
        rs_archive archive = start();
        RS_RECORD(&archive, "engine", 2)
            rs_archive_words(&archive, &(uint32_t){7}, 1);
        archive = reopen(&archive, true);
        RS_RECORD(&archive, "engine", known)
            seen = archive.version;
        CHECK_EQUAL(seen, known > 1 ? 2 : 0);
    }
}

static void a_cache_is_read_whole_and_only_by_its_own_revision(void) {
    for (uint32_t count = 1; count <= 3; count++) {
        for (int exact = 0; exact < 2; exact++) {
            uint32_t words[3] = {0};
            rs_archive archive = start();
            RS_CACHE(&archive, "contacts")
                rs_archive_words(&archive, (uint32_t[]){7, 8}, 2);
            archive = reopen(&archive, exact);
            RS_CACHE(&archive, "contacts")
                rs_archive_words(&archive, words, count);
            CHECK_EQUAL(archive.failed, exact && count != 2);
            CHECK_EQUAL(words[1], exact && count == 2 ? 8 : 0);
            CHECK_EQUAL(reader.unread, 0);
        }
    }
}

static void counts_that_the_bytes_do_not_bear_out_are_refused(void) {
    static const uint32_t ROWS_AND_WORDS[][2] = {
        {3, 1}, {UINT32_MAX, 0}, {1u << 16, 1u << 16}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < sizeof ROWS_AND_WORDS / sizeof *ROWS_AND_WORDS; i++) {
        rs_archive archive = start();
        pass(&archive, RS_RECORD_ID("wings", 1), (float[2][3]){{0}}, 1);
        rs_put_word(bytes + 16, ROWS_AND_WORDS[i][0]);
        rs_put_word(bytes + 20, ROWS_AND_WORDS[i][1]);
        rs_archive whole = {.in = bytes, .size = archive.used};
        CHECK(rs_records_take(&whole, NULL, 0).size == 0 && whole.failed);
    }
}

TEST_MAIN(CASE(rows_may_grow_at_their_ends),
          CASE(records_are_found_in_any_order_and_unknown_ones_are_counted),
          CASE(an_older_version_is_told_and_a_newer_one_skipped),
          CASE(a_cache_is_read_whole_and_only_by_its_own_revision),
          CASE(counts_that_the_bytes_do_not_bear_out_are_refused))
