// Numbers, words and slips as people type them.
#include "parsed.h"

#include "text/names.h"
#include "text/typed.h"

#include <stdio.h>
#include <string.h>

#define NBSP "\xc2\xa0"
#define MINUS "\xe2\x88\x92"

static char text[1 << 16];

static void numbers_are_read_in_every_notation(void) {
    static const struct {
        const char *text;
        rs_typing typing;
        double value;
    } CASES[] = {
        {"1.250", RS_TYPED_PLAINLY, 1.25},
        {"\"1.250\"", RS_TYPED_DECORATED, 1.25},
        {MINUS "2.5", RS_TYPED_DECORATED, -2.5},
        {"1,800,000", RS_TYPED_DECORATED, 1.8e6},
        {"1.800.000", RS_TYPED_DECORATED, 1.8e6},
        {"1'800", RS_TYPED_DECORATED, 1800},
        {"1" NBSP "800.5", RS_TYPED_DECORATED, 1800.5},
        {"1,234.5", RS_TYPED_DECORATED, 1234.5},
        {"1.234,5", RS_TYPED_DECIMAL_COMMA, 1234.5},
        {"-0,125", RS_TYPED_DECIMAL_COMMA, -0.125},
        {"1234,125", RS_TYPED_DECIMAL_COMMA, 1234.125},
        {"1,5E+03", RS_TYPED_DECIMAL_COMMA, 1500},
        {"1,250", RS_TYPED_EITHER_WAY, 1.25},
    };
    double value;
    for (uint32_t i = 0; i < RS_COUNT_OF(CASES); i++)
        CHECK_THAT(rs_read_typed(rs_slice_of(CASES[i].text), &value) == CASES[i].typing &&
                       value == CASES[i].value,
                   "%s", CASES[i].text);
    const char *others[] = {"",        "\"\"",  ",5",  "5,",  "1,2,3",    "1.2.3",
                            "1,234,5", "1.5,2", "--1", "1 2", "0,100,200"};
    for (uint32_t i = 0; i < RS_COUNT_OF(others); i++)
        CHECK_THAT(rs_read_typed(rs_slice_of(others[i]), &value) == RS_TYPED_NO_NUMBER, "%s", others[i]);
}

static void names_match_in_any_case_and_composition(void) {
    static const char *const NAMES[][2] = {
        {"H\xc3\xb6he.otc", "HO\xcc\x88HE.otc"},
        {"H\xc3\x84he.otc", "ha\xcc\x88he.otc"},
        {"Hohe.otc", "hohe.OTC"},
        {"\xc5\xa0koda", "s\xcc\x8ckoda"},
        {"\xd0\x99\xd0\xaf", "\xd0\xb8\xcc\x86\xd1\x8f"},
        {"\xe3\x83\x90", "\xe3\x83\x8f\xe3\x82\x99"},
        {"\xe3\x83\x91", "\xe3\x83\x8f\xe3\x82\x9a"},
    };
    rs_pool pool = {.failed = false};
    rs_names names = {.pool = &pool, .any_case = true};
    for (uint32_t i = 0; i < RS_COUNT_OF(NAMES); i++) {
        CHECK_EQUAL(rs_names_add(&names, rs_slice_of(NAMES[i][0]), i), i);
        CHECK_EQUAL(rs_names_find(&names, rs_slice_of(NAMES[i][1])), i);
        for (uint32_t j = 0; j < RS_COUNT_OF(NAMES); j++)
            CHECK_EQUAL(rs_slice_equal_any_case(rs_slice_of(NAMES[i][0]), rs_slice_of(NAMES[j][1])), i == j);
    }
    rs_pool_release(&pool);
}

static void parse_lines(const char *lines) {
    snprintf(text, sizeof text, FOUR_NODES "%s\nbeams\n0,1\n", lines);
    parse(text);
}

static void check_same(const char *clean, const char *typed, const char *code) {
    parse_lines(clean);
    uint64_t hash = parsed_hash();
    CHECK_THAT(is_quiet(), "%s", clean);
    parse_lines(typed);
    CHECK_THAT(parsed_hash() == hash && (code ? find_diagnostic(report, code, NULL) : is_quiet()), "%s",
               typed);
}

static void a_number_in_pieces_is_joined_where_nothing_else_makes_sense(void) {
    static const char *const LINES[][2] = {
        {"4, 0.3, 0.3, 1.35", "4, 0.3, 0.3, 1,35"},
        {"4, 1.5, 0, -2.25, l", "4, 1,5, 0, -2,25,l"},
        {"4 1.5 0 2 ; top", "4 1,5 0 2 ; top"},
        {"4, 1, 1, 1, l 20.5", "4, 1, 1, 1, l 20,5"},
        {"4, 1.25, 0.5, 1", "4, 1,250, 0,5, 1"},
        {"set_beam_defaults 1800000, 1500", "set_beam_defaults 1,800,000, 1500"},
        {"set_beam_defaults 1800000, 1500", "set_beam_defaults 1 800 000, 1500"},
        {"set_beam_defaults 9000000, 12000", "set_beam_defaults 9,000,000, 12,000"},
        {"set_collision_range 0.05", "set_collision_range 0,05"},
        {"globals\n12500.5, 0", "globals\n12,500.5, 0"},
        {"hydros\n0, 1, -0.2", "hydros\n0, 1, -0,2"},
        {"animators\n0, 1, 0.5, airspeed", "animators\n0, 1, 0,5, airspeed"},
        {"4,1,1,1,h\nhooks\n4, hookrange, 0.5, timer, 2", "4,1,1,1,h\nhooks\n4, hookrange, 0,5, timer, 2"},
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(LINES); i++)
        check_same(LINES[i][0], LINES[i][1], "decimal-comma");
}

static void the_nodes_tell_how_a_file_writes_its_numbers(void) {
    check_same("4, 1.5, 0, 2.5\nengine\n1000, 2000, 500, 3.5, 4, 1, 4.250, 2, -1",
               "4, 1,5, 0, 2,5\nengine\n1000, 2000, 500, 3,5, 4, 1, 4,250, 2, -1", "decimal-comma");
    CHECK_EQUAL(rigsim_report_count(report), 1);
}

static void a_doubtful_number_is_named_and_read_as_the_game_reads_it(void) {
    static const char *const LINES[][2] = {
        {"4, 0.3, 0.3, 1", "4, 0.3, 0.3, 1,350"},
        {"4,0.3,0.3,1", "4,0.3,0.3,1,35"},
        {"set_beam_defaults 9000, 12, 500", "set_beam_defaults 9000, 12,500"},
        {"set_beam_defaults 9, 0, 0, 1200", "set_beam_defaults 9,000,000,1200"},
        {"engine\n900.0, 2000, 500, 3, 5, 4, 1, 4", "engine\n900.0, 2000, 500, 3,5, 4, 1, 4"},
        {"animators\n0, 1, 1, airspeed | shortlimit: 0", "animators\n0, 1, 1, airspeed | shortlimit: 0,1"},
        {"beams\n1,2\nslidenodes\n0, 1, 2, t0", "beams\n1,2\nslidenodes\n0, 1, 2, t0,5"},
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(LINES); i++)
        check_same(LINES[i][0], LINES[i][1], "decimal-comma");
}

static void bare_commas_between_values_are_not_suspected(void) {
    parse_lines("globals\n1000,0,paint\nset_node_defaults 10,1,-1,-1\nbrakes\n3500,7250\ntorquecurve\n0,0");
    CHECK(is_quiet());
}

static void quotes_and_typography_change_nothing(void) {
    check_same("4, 1.5, 0, -2, l", "\"4\", \"1.5\", '0', \xe2\x80\x9c-2\xe2\x80\x9d, \"l\"", "odd-notation");
    check_same("4, 1.5, 0, -2", "\"4, 1.5, 0, -2\"", "odd-notation");
    check_same("4, 1.5, 0, -2", "4,\"1,5\",0,-2", "decimal-comma");
    check_same("4, 1.5, 0, -2", "4, 1.5, 0, " MINUS "2", "odd-notation");
    check_same("4, 1.5, 0, 200", NBSP "4," NBSP "1.5" NBSP "0," NBSP "200", NULL);
    check_same("set_beam_defaults 1800000, 1500", "set_beam_defaults 1.800.000, 1" NBSP "500",
               "odd-notation");
}

static void blanks_after_a_name_change_nothing(void) {
    check_same("engine\n900,2000,500,3,4,1,4\ntorquecurve\ngas",
               "engine\n900,2000,500,3,4,1,4\ntorquecurve\ngas \t", "odd-notation");
}

static void words_and_names_may_be_in_any_case(void) {
    static const char *const LINES[][2] = {
        {"4,1,1,1,h\nhooks\n4, hookrange, 2, self-lock", "4,1,1,1,h\nhooks\n4, HookRange, 2, SELF-LOCK"},
        {"engine\n900,2000,500,3,4,1,4\nengoption\n1, c\ntorquecurve\ngas",
         "engine\n900,2000,500,3,4,1,4\nengoption\n1, C\ntorquecurve\nGas"},
        {"hydros\n0,1,1,n,1,1,smooth,slow20", "hydros\n0,1,1,n,1,1,Smooth,SLOW20"},
        {"fusedrag\n0,1,autocalc,2", "fusedrag\n0,1,AutoCalc,2"},
        {"nodes2\nmast,1,1,1\nbeams\n0,mast", "nodes2\nmast,1,1,1\nbeams\n0,Mast"},
        {"animators\n0,1,1,tacho|vvi|inv", "animators\n0,1,1,tacho|VVI|Inv"},
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(LINES); i++)
        check_same(LINES[i][0], LINES[i][1], "letter-case");
    parse_lines("animators\n0,1,1,Tacho");
    CHECK_EQUAL(COUNT(ANIMATORS), 1);
    parse_lines("nodes2\nmast,1,1,1\nMAST,2,2,2\nbeams\n1,MAST\n1,Mast");
    CHECK(BEAM(0)->b == 5 && warned("unknown-node", 12, 3));
    parse_config(FOUR_NODES "section 0 a\nsection 0 long\nnodes\n4,9,0,0\nend_section\n", "LONG");
    CHECK(COUNT(NODES) == 5 && is_quiet());
}

static void repeated_lines_are_named(void) {
    parse(FOUR_NODES "globals\n10,0\n20,0\nbeams\n0,1\n1,0\n2,2\n0,1,r\nset_beam_defaults 5\n0,1\n");
    CHECK(warned("duplicate-key", 9, 1) && warned("duplicate-beam", 12, 1) && warned("self-beam", 13, 1));
    CHECK_EQUAL(rigsim_report_count(report), 3);
    parse(FOUR_NODES "globals\n10,0\nsection 0 a\nglobals\n20,0\nend_section\n");
    CHECK(is_quiet());
}

static void fields_past_the_limit_are_named(void) {
    char line[256] = "lockgroups\n7";
    for (int fields = 2; fields <= 101; fields++) {
        memcpy(line + strlen(line), ",1", sizeof ",1");
        if (fields >= 100) {
            parse_lines(line);
            CHECK_EQUAL(find_diagnostic(report, "too-many-fields", NULL), fields > 100);
        }
    }
}

static bool seems_cut(const char *whole) {
    CHECK_OK(try_bytes(whole, strlen(whole), NULL));
    return find_diagnostic(report, "cut-short", NULL);
}

static void a_file_that_is_cut_short_is_named(void) {
    CHECK(seems_cut(FOUR_NODES) && warned("cut-short", 6, 1));
    CHECK(seems_cut(FOUR_NODES "beams\n0,1\n1,2"));
    CHECK(!seems_cut(FOUR_NODES "beams\n0,1\n2,3"));
}

static void an_airfoil_is_named(void) {
    const char *polar = "Wing\nalpha cl cd cm\n0 0.35 0.01 0\n";
    rigsim_desc *desc = NULL;
    rigsim_report *own = NULL;
    rigsim_diagnostic found;
    CHECK_EQUAL(rigsim_load_memory("wing.AFL", polar, strlen(polar), NULL, &desc, &own), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(own, "no-nodes", &found) && strstr(found.message, "airfoil"));
    rigsim_report_destroy(own);
}

static void an_add_on_part_is_named(void) {
    const char *part = "addonpart_name \"Tall\"\naddonpart_tweak_node 3, 0, 2, 0\n";
    rigsim_desc *desc = NULL;
    CHECK_EQUAL(rigsim_load_memory("tall.AddonPart", part, strlen(part), NULL, &desc, &report),
                RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "add-on-part", NULL));
}

TEST_MAIN(CASE(numbers_are_read_in_every_notation), CASE(names_match_in_any_case_and_composition),
          CASE(a_number_in_pieces_is_joined_where_nothing_else_makes_sense),
          CASE(the_nodes_tell_how_a_file_writes_its_numbers),
          CASE(a_doubtful_number_is_named_and_read_as_the_game_reads_it),
          CASE(bare_commas_between_values_are_not_suspected), CASE(quotes_and_typography_change_nothing),
          CASE(blanks_after_a_name_change_nothing), CASE(words_and_names_may_be_in_any_case),
          CASE(repeated_lines_are_named), CASE(fields_past_the_limit_are_named),
          CASE(a_file_that_is_cut_short_is_named), CASE(an_airfoil_is_named), CASE(an_add_on_part_is_named))
