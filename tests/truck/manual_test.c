// Holds the manual and the sample file against the table of keywords.
#include "parsed.h"

#include "text/scan.h"
#include "truck/truck.h"

#include <string.h>

static void the_manual_lists_every_keyword_once_with_its_use(void) {
    static const char *const USES[] = {"simulated", "passed to the host", "ignored"};
    const char *table = strstr(source_text("docs/truck-files.md"), "\n## Keywords");
    CHECK(table);
    uint32_t listings[KEY_NONE] = {0};
    for (rs_scanner scanner = {.rest = rs_slice_of(table + 1)}; rs_next_line(&scanner);) {
        rs_slice cells[3];
        if (!rs_slice_starts(scanner.line, "| `"))
            continue;
        CHECK(rs_split(scanner.line, "|", cells, 3) == 3 && rs_slice_trim(cells[2]).length);
        for (rs_slice name; rs_next_field(&cells[0], "`, ", &name);) {
            truck_keyword keyword = rs_truck_leading_keyword(name);
            CHECK_THAT(keyword != KEY_NONE, "%.*s is no keyword", RS_QUOTE(name));
            CHECK_THAT(rs_slice_is(rs_slice_trim(cells[1]), USES[rs_truck_syntax[keyword].use]),
                       "%.*s has another use", RS_QUOTE(name));
            listings[keyword]++;
        }
    }
    for (uint32_t keyword = 0; keyword < KEY_NONE; keyword++)
        CHECK_THAT(listings[keyword] == 1, "%s is not listed once", rs_truck_syntax[keyword].name.text);
}

// The sample without a keyword's own lines: a block's data, or the lines of any other. Line numbers stay.
static const char *sample_without(truck_keyword left_out, uint32_t *uses) {
    static char text[1 << 16];
    const char *sample = every_keyword();
    memcpy(text, sample, strlen(sample) + 1);
    truck_keyword block = KEY_NONE;
    for (rs_scanner scanner = {.rest = rs_slice_of(sample)}; rs_next_line(&scanner);) {
        truck_keyword keyword = rs_truck_leading_keyword(scanner.line);
        bool opens = keyword != KEY_NONE && rs_truck_syntax[keyword].form & BLOCK;
        block = opens ? keyword : block;
        if (!opens && (keyword == KEY_NONE ? block : keyword) == left_out)
            text[scanner.line.text - sample] = ';', ++*uses;
    }
    return text;
}

static void each_keyword_changes_the_description_unless_it_is_ignored(void) {
    parse(every_keyword());
    CHECK(is_quiet());
    uint64_t whole = parsed_hash();
    for (truck_keyword keyword = 0; keyword < KEY_NONE; keyword++) {
        const truck_syntax *syntax = &rs_truck_syntax[keyword];
        uint32_t uses = 0;
        parse(sample_without(keyword, &uses));
        CHECK_THAT(uses > 0, "the sample lacks %s", syntax->name.text);
        // What only ends a block is also done by the next keyword.
        if (!rs_slice_starts(syntax->name, "end"))
            CHECK_THAT((parsed_hash() == whole) == (syntax->use == IGNORED), "%s", syntax->name.text);
    }
}

static void the_sample_compiles(void) {
    parse(every_keyword());
    rigsim_rig *rig = NULL;
    CHECK(rigsim_rig_create(parsed, NULL, &rig, &report) == RIGSIM_OK || is_quiet());
    rigsim_rig_release(rig);
}

static void every_row_fits_the_spare_one(void) {
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++)
        CHECK(!rs_table_of(table) || rs_table_of(table)->row_size <= sizeof(rs_spare_row));
}

TEST_MAIN(CASE(the_manual_lists_every_keyword_once_with_its_use),
          CASE(each_keyword_changes_the_description_unless_it_is_ignored), CASE(the_sample_compiles),
          CASE(every_row_fits_the_spare_one))
