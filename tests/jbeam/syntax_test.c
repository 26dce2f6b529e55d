// The relaxed syntax, tables and formulas.
#include "shelf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NIL 25 // a node's weight when its formula has no value

static double weight_written(const char *weight) {
    char text[1024];
    snprintf(text, sizeof text,
             MAIN("'variables':[['name','type','default','min','max']['$x','range',4,9,0]],"
                  "'components':{'a':{'b':7,'twice':'$=2*$x'}}," NODES "['a',0,0,0,{'nodeWeight':%s}]]"),
             weight);
    load_text(text);
    return node_named("a").mass;
}

static void commas_comments_and_braces_are_optional(void) {
    load_text(
        "\xef\xbb\xbf// a part\r\ncar={,slotType:'main',,/* {[\n */nodes\xc2\xa0=[['id''posX''posY''posZ']"
        "['a'1-2+3{'nodeWeight':9,'nodeWeight':2}],]}");
    rigsim_node node = node_named("a");
    CHECK(node.position[0] == -2 && node.position[1] == 3 && node.position[2] == 1 && node.mass == 2);
    CHECK_EQUAL(node.source.line, 3);
    load_text(MAIN(FOUR_NODES) "} text after the root ] /* and an open comment");
    CHECK(rigsim_report_count(report) == 1 && count_diagnostics("extra-brace") == 1);
}

static void numbers_and_strings_take_many_forms(void) {
    CHECK_NEAR(weight_written("+007."), 7, 0);
    CHECK_NEAR(weight_written(".5e1"), 5, 0);
    CHECK_NEAR(weight_written("' 1.5 '"), 1.5, 0);
    static const char *const ENDLESS[] = {"Infinity", "1#INF00", "'FLT_MAX'"};
    for (int i = 0; i < 3; i++) {
        weight_written(ENDLESS[i]); // it is read as infinite, which no node can weigh
        CHECK(count_diagnostics("value-out-of-range") == 1 && count_diagnostics("not-a-number") == 0);
    }
    static const char *const UNSET[] = {"null", "''", "false", "'heavy'"};
    for (int i = 0; i < 4; i++) {
        CHECK_NEAR(weight_written(UNSET[i]), NIL, 0);
        CHECK_EQUAL(count_diagnostics("not-a-number"), i == 3);
    }
    load_text(MAIN(NODES "['a\\t\\'\\\\\\u1\n//',0,0,0][12,0,0,1]]" BEAMS "['12','a\\t\\'\\\\\\u1\n//']]"));
    CHECK_NEAR(node_named("a\t\"\\\\u1\n//").position[1], 0, 0);
    CHECK_EQUAL(beam_at(0).a, 1);
}

static void rows_lie_over_modifiers_and_scalars(void) {
    load_text(MAIN("'nodeWeight':3," NODES
                   "['a',0,0,0]{'nodeWeight':4}['b',0,0,0]['c',0,0,0,{'nodeWeight':5,'posZ':9}]"
                   "{'nodeWeight':'$undefined'}['d',0,0,0]{'nodeWeight':''}['e',0,0,0,'ignored']"
                   "['long',0,0,0,{},{}]['off',0,0,0,{'disable':true}]['b',0,0,2,{'nodeWeight':6}]]"));
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_NODES), 5);
    CHECK(node_named("a").mass == 3 && node_named("c").mass == 5 && node_named("c").position[1] == 0);
    CHECK(node_named("d").mass == 4 && node_named("e").mass == 25);
    CHECK(node_named("b").mass == 6 && node_named("b").position[1] == 2);
    CHECK_EQUAL(count_diagnostics("too-many-fields"), 1);
}

static void scale_modifiers_spare_defaults(void) {
    load_text(MAIN("'scalebeamSpring':2," FOUR_NODES BEAMS "['a','b']{'beamSpring':10}['a','c']]"));
    CHECK(beam_at(0).spring == 4.3e6f && beam_at(1).spring == 20);
}

static void a_missing_link_drops_only_its_row(void) {
    load_text(MAIN(BEAMS "['a',\n 'x']['a','b']['a','y',{'optional':true}]['a','b']['a']]" FOUR_NODES));
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_BEAMS), 2);
    CHECK_EQUAL(count_diagnostics("unknown-node"), 2);
    rigsim_diagnostic found;
    CHECK(find_diagnostic(report, "unknown-node", &found) && found.line == 2 && found.column == 2);
}

static void formulas_follow_lua(void) {
    static const struct {
        const char *formula;
        double value;
    } CASES[] = {{"$x", 4},
                 {"$=1+2*$x-6/3", 7},
                 {"$=10-3-2", 5},
                 {"$=10+-2^2", 6},
                 {"$=2^3^2", 512},
                 {"$=2^-1", 0.5},
                 {"$=-1%3", 2},
                 {"$=(1+2)*3", 9},
                 {"$=1 .. 2+3", 15},
                 {"$=`2`*$x", 8},
                 {"$=$y==nil and 1 or $y", 1},
                 {"$=$y and $y+1 or 3", 3},
                 {"$=0 and 2 or 3", 2},
                 {"$=not $y and $x>=4 and $x~=5 and 2", 2},
                 {"$=`a`..`b`<`b` and 6", 6},
                 {"$=$x<=3 and 1 or $x>3 and 2", 2},
                 {"$=case($x>3,1,2)", 1},
                 {"$=case(false,1,2,3)", 2},
                 {"$=case(2.9,5,6,7)", 6},
                 {"$=case(9,5,6,7)", 7},
                 {"$=case(1,nil,8)", 8},
                 {"$=max(1,7,3)+min(4,2)", 9},
                 {"$=round(2.5)+floor(1.9)+ceil(0.1)+abs(-1)", 6},
                 {"$=clamp(9,1,3)*square(2)*-sign(-4)", 12},
                 {"$=tan(rad(45))+cos(pi)+sin(pi/2)", 1},
                 {"$=deg(atan(1)+asin(1)+acos(0)+atan2(1,1))", 270},
                 {"$=log(exp(2))+sqrt(pow(3,2))+fmod(-1,3)", 4},
                 {"$=smoothstep(0.25)", 0.15625},
                 {"$=min(huge,2)", 2},
                 {"$=$components.a.b+$components.a.twice", 15},
                 {"$>>components.a.b", 7},
                 {"$=$y+1", NIL},
                 {"$=1+", NIL},
                 {"$=(1", NIL},
                 {"$=1 2", NIL},
                 {"$=0/0", NIL},
                 {"$=os.exit(1)", NIL},
                 {"$=1<`a`", NIL},
                 {"$=", NIL},
                 {"$=`open", NIL}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char quoted[128];
        snprintf(quoted, sizeof quoted, "'%s'", CASES[i].formula);
        double got = weight_written(quoted);
        CHECK_THAT(fabs(got - CASES[i].value) < 1e-5, "%s gives %g", CASES[i].formula, got);
        CHECK_THAT(count_diagnostics("bad-formula") == (CASES[i].value == NIL), "%s", CASES[i].formula);
    }
}

TEST_MAIN(CASE(commas_comments_and_braces_are_optional), CASE(numbers_and_strings_take_many_forms),
          CASE(rows_lie_over_modifiers_and_scalars), CASE(scale_modifiers_spare_defaults),
          CASE(a_missing_link_drops_only_its_row), CASE(formulas_follow_lua))
