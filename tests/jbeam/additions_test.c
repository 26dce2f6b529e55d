// What later releases of the game added to the format.
#include "shelf.h"

#include <math.h>
#include <string.h>

#define DOORS                                                                                                \
    "'car':{'slotType':'main'," FOUR_NODES SLOTS "['left','plain','']['right','plain','']]}"                 \
    "'plain':{'slotType':['left','right']," SLOTS "['handle','','']]}'knob':{'slotType':'handle'}"           \
    "'van':{'slotType':'main'," NODES "['v',0,0,0]]}"

// In the file's axes.
static void check_at(const char *name, double x, double y, double z) {
    rigsim_node node = node_named(name);
    CHECK_THAT(fabs(node.position[2] - x) + fabs(node.position[0] - y) + fabs(node.position[1] - z) < 1e-5,
               "%s is at %g, %g, %g", name, node.position[2], node.position[0], node.position[1]);
}

static void nodes_turn_about_a_pivot(void) {
    load_text(MAIN(NODES
                   "['a',2,0,0,{'nodeRotate':{'z':90}}]['b',2,0,0,{'nodeRotate':{'z':90,'px':1,'pz':7}}]"
                   "['c',0,0,1,{'nodeRotate':{'x':90,'y':90,'z':90}}]]"));
    check_at("a", 0, 2, 0);
    check_at("b", 1, 1, 0);
    check_at("c", 0, 1, 0);
}

static void offsets_stack_with_the_lowest_outermost(void) {
    load_text("'car':{'slotType':'main'," SLOTS
              "['p','p','',{'nodeMove':{'x':0,'y':0,'z':1},'nodeRotate1':{'z':90}}]]}"
              "'p':{'slotType':'p'," SLOTS "['q','q','',{'nodeOffset1':{'x':1,'y':0,'z':0},"
              "'nodeMove12':{'x':-3,'y':0,'z':0}}]]}"
              "'q':{'slotType':'q'," NODES "['a',1,0,0]['b',1,0,0,{'ignoreNodeOffset':true}]]}");
    check_at("a", 0, -3, 1);
    check_at("b", 0, -2, 1);
}

static uint32_t parts_with(const char *config) {
    clear_shelf();
    shelve("car/car.jbeam", DOORS);
    shelve("car/a.pc", config);
    CHECK_OK(load_from_shelf("car/a.pc"));
    return fitted_parts();
}

static void a_tree_of_parts_chooses_place_by_place(void) {
    CHECK_EQUAL(
        parts_with("{'partsTree':{'chosenPartName':'car','children':{'left':{'chosenPartName':''},"
                   "'right':{'chosenPartName':'plain','children':{'handle':{'chosenPartName':'knob'}}}}}}"),
        3);
    ROW_AT(rigsim_slot, handle, RIGSIM_TABLE_SLOTS, 3);
    CHECK_TEXT(handle.path, "/right/handle/");
    CHECK(handle.part != RIGSIM_NONE && rigsim_report_count(report) == 0);
    CHECK(parts_with("{'partsTree':{'chosenPartName':'van'}}") == 1 && node_named("v").mass == 25);
}

static void a_plain_name_beats_a_path_and_slots2_beats_slots(void) {
    CHECK_EQUAL(parts_with("{'parts':{'/left/handle/':'knob'}}"), 4);
    CHECK_EQUAL(parts_with("{'parts':{'handle':'knob','/left/handle/':''}}"), 5);
    load_text("'car':{'slotType':'main'," FOUR_NODES SLOTS "['old','','']]"
              "'slots2':[['name','allowTypes','default']['new',['p'],'']]}");
    ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, 1);
    CHECK_TEXT(slot.name, "new");
}

static void a_slot_may_hold_itself_so_often(void) {
    load_text("'car':{'slotType':'main'," FOUR_NODES SLOTS "['p','p','']]}"
              "'p':{'slotType':'p'," SLOTS "['p','p','',{'maxRecursion':3}]]}");
    CHECK(fitted_parts() == 5 && rigsim_report_count(report) == 0);
}

static void a_configuration_goes_by_any_of_its_paths(void) {
    static const struct {
        const char *name;
        uint32_t parts;
    } CASES[] = {{"bare", 2},        {"vehicles/car/bare.pc", 2},   {"/vehicles/car/sub/bare.pc", 1},
                 {"sub/bare", 1},    {"vehicles\\car\\BARE.pc", 2}, {"mod/car/sub/bare.pc", 1},
                 {"home/bare.pc", 5}};
    rigsim_load_options *options = clear_shelf();
    shelve("mod/car/car.jbeam", DOORS);
    shelve("mod/car/bare.pc", "{'parts':{'left':''}}");
    shelve("mod/car/sub/bare.pc", "{'parts':{'left':'','right':''}}");
    shelve("home/bare.pc", "{'parts':{'handle':'knob'}}");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        options->config = CASES[i].name;
        CHECK_OK(load_from_shelf("mod/car"));
        CHECK_THAT(fitted_parts() == CASES[i].parts, "%s", CASES[i].name);
    }
    options->config = "vehicles/car/threadbare.pc";
    CHECK(load_from_shelf("mod/car") == RIGSIM_ERROR_NOT_FOUND && count_diagnostics("unknown-config"));
}

static void rows_are_included_from_a_csv_file(void) {
    clear_shelf();
    shelve("car/car.jbeam", MAIN(NODES "{'nodeWeight':3}{'include':'/vehicles/car/more/a.csv'}['z',0,0,0]"
                                       "{'include':'more/b.csv'}{'include':'../secret.csv'}]"));
    shelve("car/more/a.csv", "id,posX,posY,posZ\r\n007, 1,2.5,3\r\n\r\n'x,y',4,5,6\r\n");
    shelve("car/more/b.csv", "posZ;posY;posX;id\n0,5;0;0;b");
    shelve("secret.csv", "id,posX,posY,posZ\ns,0,0,0");
    CHECK_OK(load_from_shelf("car"));
    check_at("007", 1, 2.5, 3);
    check_at("x,y", 4, 5, 6);
    check_at("b", 0, 0, 0.5);
    CHECK(total_mass() == 12 && count_diagnostics("file-not-found") == 1);
}

static void formulas_have_the_rest_of_their_functions(void) {
    const struct {
        const char *formula;
        double value;
    } CASES[] = {{"log10(1000)", 3},         {"sinh(1)", sinh(1)},
                 {"cosh(1)", cosh(1)},       {"-tanh(-0.5)", tanh(0.5)},
                 {"ldexp(3,2)", 12},         {"frexp(12)", 0.75},
                 {"modf(2.7)", 2},           {"smootherstep(0.25)", 53.0 / 512},
                 {"smoothmin(2,2,1)", 1.75}, {"smoothmin(2,4,1)", 2},
                 {"random()", 0.5},          {"random(2,6)", 4},
                 {"print(7,`x`)", 7},        {"concat(1,`.`,5)", 1.5}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        LOAD_PATTERN(MAIN(NODES "['a',0,0,0,{'nodeWeight':'$=%s'}]]"), CASES[i].formula);
        CHECK_THAT(fabs(node_named("a").mass - CASES[i].value) < 1e-6, "%s", CASES[i].formula);
    }
    load_text(MAIN(NODES "['a',0,0,0,{'nodeMove':'$=vec3(1,2,1+2)'}]]"));
    check_at("a", 1, 2, 3);
}

static void ropes_are_chains_of_beams(void) {
    load_text(MAIN(FOUR_NODES "'ropes':[['id1:','id2:']{'beamSpring':0,'springExpansion':900}"
                              "['a','b',{'segments':4}]['d','',{'length':3,'segments':2,'nodeWeight':1}]]"));
    CHECK(rows_of(RIGSIM_TABLE_BEAMS) == 6 && total_mass() == 100 + 3 * 5 + 2);
    check_at("rope0.3", 0.75, 0, 0);
    check_at("rope1.2", 0, 0, -2);
    CHECK(beam_at(0).a == 0 && beam_at(3).b == 1 && beam_at(5).spring == 0 && beam_at(5).stop_spring == 900);
    rigsim_rig_release(compile(take_desc()));
}

static void a_camera_has_a_node_and_beams(void) {
    load_text(
        MAIN(FOUR_NODES
             "'camerasInternal':[['type','x','y','z','id1:','id2:','id3:','id4:']"
             "{'nodeWeight':1.5,'beamSpring':4e4}['dash',0.2,0.3,0.4,'a','b','c','d']['free',0,0,2,'a']]"));
    check_at("camera.0", 0.2, 0.3, 0.4);
    CHECK(total_mass() == 101.5 && rows_of(RIGSIM_TABLE_BEAMS) == 4 && beam_at(3).spring == 4e4f);
}

static void beams_take_lengths_in_metres(void) {
    load_text(MAIN(NODES "['a',0,0,0]['b',2,0,0]]" BEAMS
                         "['a','b',{'beamType':'|SUPPORT','beamLongExtent':0.5,'beamLongBound':9}]"
                         "['a','b',{'beamType':'|TIRESIDE','springExpansion':7,'beamLongExtent':3}]"
                         "['a','b',{'beamType':'|PRESSURED','maxPressure':-1}]]"
                         "'hydros':[['id1:','id2:']['a','b',{'extentFactor':-0.05}]"
                         "['a','b',{'inExtent':1.5,'outExtent':3}]]"));
    CHECK(beam_at(0).break_stretch == 0.25f && beam_at(1).break_stretch == 1.5f &&
          beam_at(1).stop_spring == 7);
    ROW_AT(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS, 0);
    ROW_AT(rigsim_servo, by_factor, RIGSIM_TABLE_SERVOS, 0);
    ROW_AT(rigsim_servo, by_limits, RIGSIM_TABLE_SERVOS, 1);
    CHECK(gas.burst_pressure == RIGSIM_UNLIMITED && by_factor.at_max == -0.025f &&
          by_factor.at_min == 0.025f);
    CHECK(by_limits.at_min == -0.25f && by_limits.at_max == 0.5f);
}

TEST_MAIN(CASE(nodes_turn_about_a_pivot), CASE(offsets_stack_with_the_lowest_outermost),
          CASE(a_tree_of_parts_chooses_place_by_place),
          CASE(a_plain_name_beats_a_path_and_slots2_beats_slots), CASE(a_slot_may_hold_itself_so_often),
          CASE(a_configuration_goes_by_any_of_its_paths), CASE(rows_are_included_from_a_csv_file),
          CASE(formulas_have_the_rest_of_their_functions), CASE(ropes_are_chains_of_beams),
          CASE(a_camera_has_a_node_and_beams), CASE(beams_take_lengths_in_metres))
