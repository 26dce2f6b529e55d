// Files as people type them: each slip gives the clean file's result, or a message that names its cause.
#include "shelf.h"

#include <stdio.h>
#include <string.h>

#define VARIABLES "'variables':[['name','type','default','min','max']"
#define WEIGHED_BY_W VARIABLES "['$weight','range',5,1,10]]" NODES "['a',0,0,0,{'nodeWeight':'$weight'}]]"

static void a_decimal_comma_in_a_row_is_mended(void) {
    load_text(MAIN(NODES "['b', 0,6, -1.9, 0.2]['c', -0,05, 12,25, 1, {'nodeWeight':3}]]"));
    rigsim_node b = node_named("b"), c = node_named("c");
    CHECK(b.position[2] == 0.6f && b.position[0] == -1.9f && b.position[1] == 0.2f);
    CHECK(c.position[2] == -0.05f && c.position[0] == 12.25f && c.mass == 3);
    CHECK_EQUAL(count_diagnostics("decimal-comma"), 3);
    load_text(MAIN(NODES "['a',0,6,1]['b', 1,2, 3]]"));
    CHECK(rigsim_report_count(report) == 0 && node_named("a").position[0] == 6);
}

static void an_unclear_comma_is_named(void) {
    static const char *const ROWS[] = {"['b',0,6,1,2]", "['b', 1,500, 1, 2]", "['b',0,6,1,5,0,2]"};
    for (int i = 0; i < 3; i++) {
        LOAD_PATTERN(MAIN(NODES "['a',0,0,0]%s]"), ROWS[i]);
        CHECK_THAT(is_said("too-many-fields", "comma"), "%s", ROWS[i]);
    }
    CHECK_EQUAL(try_text(MAIN(NODES "{'nodeWeight':1,500}['a',0,0,0]]")), RIGSIM_ERROR_INPUT);
    CHECK(is_said("decimal-comma", "1,500"));
    load_text(MAIN(NODES "{'nodeWeight':'1,500'}['a',0,0,0]]"));
    CHECK(is_said("not-a-number", "comma"));
    load_text(MAIN(FOUR_NODES "'gearbox':{'gearRatios':[-3,2, 0, 3,4]}"));
    CHECK(is_said("decimal-comma", "5 numbers"));
}

static void a_clear_comma_under_a_key_is_read(void) {
    static const struct {
        const char *typed;
        float value;
    } CASES[] = {{"2,5", 2.5f},   {"0,125", 0.125f},   {"4,300,000", 4.3e6f}, {"1,200.5", 1200.5f},
                 {"'2,5'", 2.5f}, {"2,5,'x':1", 2.5f}, {"2,5:1", 2},          {"1234,567", 1234.567f}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        LOAD_PATTERN(MAIN(NODES "{'nodeWeight':%s}['a',0,0,0]]"), CASES[i].typed);
        CHECK_THAT(node_named("a").mass == CASES[i].value, "%s", CASES[i].typed);
    }
}

static void another_letter_case_is_named(void) {
    load_text(MAIN(NODES "{'NodeWeight':3,'fixed':TRUE,'x':Null}['a',0,0,0]]'Beams':[['id1:']]"));
    CHECK(is_said("letter-case", "'nodeWeight'") && is_said("letter-case", "'beams'"));
    CHECK(node_named("a").mass == 25 && node_named("a").flags & RIGSIM_NODE_FIXED);
    load_text(MAIN(FOUR_NODES BEAMS "['a','B']]" SLOTS "['s','Door','']]"));
    CHECK(is_said("unknown-node", "letter case") && !is_said("unknown-part", "letter case"));
    load_text("'car':{'slotType':'main'," FOUR_NODES SLOTS "['s','Door','']]},'door':{'slotType':'s'}");
    CHECK(is_said("unknown-part", "letter case"));
    CHECK(try_text("'car':{'slottype':'main'}") == RIGSIM_ERROR_INPUT &&
          is_said("letter-case", "'slotType'"));
    CHECK(try_text("'car':{'slotType':'Main'}") == RIGSIM_ERROR_INPUT && is_said("letter-case", "'main'"));
    CHECK_EQUAL(try_text(MAIN("'nodes':[['id','posx','posY','posZ']['a',0,0,0]]")), RIGSIM_ERROR_INPUT);
    CHECK(is_said("letter-case", "'posX'"));
}

// Past 48 keys an object is searched another way.
static void case_is_checked_among_many_keys(void) {
    char keys[1024] = "";
    for (int i = 0; i < 60; i++)
        snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "k%d:0,", i);
    LOAD_PATTERN(MAIN(NODES "{%s'nodeweight':3}['a',0,0,0]]"), keys);
    CHECK(is_said("letter-case", "'nodeWeight'"));
}

static void an_extra_brace_is_named(void) {
    load_text("{'car':{'slotType':'main'," FOUR_NODES "}," BEAMS "['a','b']]}}");
    CHECK(rigsim_report_count(report) == 1 && is_said("extra-brace", "'beams'"));
    load_text(MAIN(FOUR_NODES) ",\n'door':{'slotType':'door'}}");
    CHECK(is_said("extra-brace", "line 1"));
    load_text(MAIN(FOUR_NODES) "},\n");
    CHECK_EQUAL(rigsim_report_count(report), 0);
}

static void repeats_are_warned_of(void) {
    load_text(MAIN(NODES "['z',0,0,0]]\n" FOUR_NODES));
    CHECK(rows_of(RIGSIM_TABLE_NODES) == 4 && is_said("duplicate-key", "'nodes' is written on line 1"));
    load_text("'car':{'slotType':'main'}'car':{'slotType':'main'," FOUR_NODES "}");
    CHECK_EQUAL(count_diagnostics("duplicate-part"), 1);
    load_text(MAIN(NODES "['a',0,0,0]['b',1,0,0]['b',2,0,0]]" BEAMS "['a','b']['b','a']['a','a']]"));
    CHECK(count_diagnostics("duplicate-node") == 2 && count_diagnostics("duplicate-beam") == 1);
    CHECK(node_named("b").position[2] == 2 && rows_of(RIGSIM_TABLE_BEAMS) == 3);

    // A part may replace another's node, and a damper may lie beside a spring.
    load_text("'car':{'slotType':'main'," FOUR_NODES SLOTS "['p','p','']]" BEAMS
              "['a','b']['a','b',{'beamSpring':0}]]},'p':{'slotType':'p'," NODES "['a',0,0,5]]}");
    CHECK_EQUAL(rigsim_report_count(report), 0);
}

static double weight_with(const char *config) {
    clear_shelf();
    shelve("car/car.jbeam",
           "'car':{'slotType':'main'," WEIGHED_BY_W SLOTS "['door','','']]}"
           "'door':{'slotType':'door'," VARIABLES "['$gap','range',0,0,1]]" SLOTS "['lock','','']]}");
    shelve("car/a.pc", config);
    CHECK_OK(load_from_shelf("car/a.pc"));
    return node_named("a").mass;
}

static void a_configuration_is_checked(void) {
    CHECK(weight_with("{'vars':{'$weight':'7','$gap':1},'parts':{'lock':'door'}}") == 7);
    CHECK(weight_with("{'vars':{'weight':7,5}}") == 7.5 && rigsim_report_count(report) == 1);
    CHECK(weight_with("{'vars':{'$wieght':7}}") == 5 && is_said("unknown-variable", "'$wieght'"));
    CHECK(weight_with("{'vars':{'$Weight':7}}") == 5 && is_said("unknown-variable", "letter case"));
    CHECK(weight_with("{'Vars':{'$weight':7}}") == 5 && is_said("letter-case", "'vars'"));
    CHECK(weight_with("{'vars':{'$weight':70}}") == 10 && is_said("value-out-of-range", "1 to 10"));
    CHECK(weight_with("{'parts':{'dorr':'door'}}") == 5 && is_said("unknown-slot", "'dorr'"));
    weight_with("{'vars':{'$gap':1},'parts':{'lock':'door','horn':'the_games'}}");
    CHECK_EQUAL(rigsim_report_count(report), 0);
}

static void variables_may_be_quoted_and_are_limited_aloud(void) {
    rigsim_load_options *options = clear_shelf();
    shelve("car/car.jbeam",
           MAIN(VARIABLES "['$w','range','5','1','10']]" NODES "['a',0,0,0,{'nodeWeight':'$w'}]"
                          "['b',0,0,1,{'nodeWeight':'$v'}]]"));
    options->variables = (rigsim_variable_value[]){{"w", 11, 0}};
    options->variable_count = 1;
    CHECK_OK(load_from_shelf("car"));
    CHECK(node_named("a").mass == 10 && is_said("value-out-of-range", "set to 10 and not to 11"));
    CHECK(is_said("unknown-variable", "'$v'"));
}

static void what_is_not_simulated_is_named(void) {
    load_text(MAIN(NODES
                   "{'flashPoint':300,'nodeMaterial':'|NM_METAL','burnRate':''}['a',0,0,0,{'nodeWeight':2}]]"
                   "'airbags':[['id']['a']],'warpDrive':{'power':1},'information':{'value':1}"));
    CHECK(is_said("not-simulated", "sections are not simulated: airbags, warpDrive"));
    CHECK(is_said("not-simulated", "'nodes' have no effect here: flashPoint"));
    CHECK(rigsim_report_count(report) == 2 && !is_said("not-simulated", "flashPoint,"));
}

TEST_MAIN(CASE(a_decimal_comma_in_a_row_is_mended), CASE(an_unclear_comma_is_named),
          CASE(a_clear_comma_under_a_key_is_read), CASE(another_letter_case_is_named),
          CASE(case_is_checked_among_many_keys), CASE(an_extra_brace_is_named), CASE(repeats_are_warned_of),
          CASE(a_configuration_is_checked), CASE(variables_may_be_quoted_and_are_limited_aloud),
          CASE(what_is_not_simulated_is_named))
