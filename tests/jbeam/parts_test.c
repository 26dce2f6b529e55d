// Slots, configurations, variables and merging.
#include "shelf.h"

#include <string.h>

#define VARIABLES "'variables':[['name','type','default','min','max','title']"
// A part with one node, named after it.
#define PART(name, type, sections)                                                                           \
    "'" name "':{'slotType':" type "," NODES "['" name "',1,0,0]]," sections "}"

static rigsim_load_options *shelve_car(void) {
    rigsim_load_options *options = clear_shelf();
    shelve("car/car.jbeam",
           MAIN(VARIABLES "['$w','range',5,1,10,'Weight']]" NODES "['a',0,0,0,{'nodeWeight':'$w'}]]" SLOTS
                          "['door','plain','Door',{'coreSlot':true}]['horn','horn','Horn']]"));
    shelve("car/more/doors.JBEAM", PART("plain", "'door'", "") PART("fancy", "['lid','door']", ""));
    shelve("car/configs/Fancy.pc", "{'format':2,'model':'car','parts':{'door':'fancy'},'vars':{'$w':99}}");
    shelve("car/old.pc", "{'door':'none'}");
    shelve("common/horn.jbeam", PART("horn", "'horn'", "") PART("plain", "'horn'", ""));
    return options;
}

static void a_missing_part_leaves_its_slot_empty(void) {
    rigsim_load_options *options = shelve_car();
    CHECK_OK(load_from_shelf("car/"));
    CHECK(fitted_parts() == 2 && count_diagnostics("unknown-part") == 1 && node_named("plain").mass == 25);
    options->common_folders = (const char *[]){"common"}, options->common_folder_count = 1;
    CHECK_OK(load_from_shelf("car"));
    CHECK(fitted_parts() == 3 && rigsim_report_count(report) == 0);
}

static void configurations_are_found_by_path_name_or_default(void) {
    rigsim_load_options *options = shelve_car();
    CHECK_OK(load_from_shelf("car/configs/Fancy.pc"));
    CHECK(node_named("fancy").mass == 25 && node_named("a").mass == 10);
    ROW_AT(rigsim_config, config, RIGSIM_TABLE_CONFIGS, 1);
    CHECK_TEXT(config.name, "configs/Fancy.pc");
    CHECK(config.flags == RIGSIM_CONFIG_CHOSEN && rows_of(RIGSIM_TABLE_CONFIGS) == 2);

    shelve("car/info.json", "{'Name':'Runner','default_pc':'old'}");
    static const struct {
        const char *name;
        uint32_t parts;
        float mass;
    } CASES[] = {{NULL, 1, 5}, {"", 2, 5}, {"fancy", 2, 10}, {"configs/Fancy.pc", 2, 10}, {"old.pc", 1, 5}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        options->config = CASES[i].name;
        CHECK_OK(load_from_shelf("car"));
        CHECK(fitted_parts() == CASES[i].parts && node_named("a").mass == CASES[i].mass);
    }
    ROW_AT(rigsim_vehicle, vehicle, RIGSIM_TABLE_VEHICLE, 0);
    CHECK_TEXT(vehicle.name, "Runner");
    shelve("other/secret.pc", "{}");
    options->config = "../other/secret.pc";
    CHECK_EQUAL(load_from_shelf("car"), RIGSIM_ERROR_NOT_FOUND);
}

static void the_host_lists_and_chooses(void) {
    rigsim_load_options *options = shelve_car();
    options->config = "old";
    options->parts = (rigsim_part_choice[]){{"/door/", "fancy"}, {"horn", NULL}, {"wing", "big"}};
    options->variables = (rigsim_variable_value[]){{"w", 7, 0}, {"$height", 1, 0}};
    options->part_count = 3, options->variable_count = 2;
    CHECK_OK(load_from_shelf("car"));
    CHECK(count_diagnostics("unknown-slot") == 1 && count_diagnostics("unknown-variable") == 1);
    CHECK_EQUAL(rigsim_report_count(report), 2);

    ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, 1);
    ROW_AT(rigsim_part, part, RIGSIM_TABLE_PARTS, slot.part);
    CHECK_TEXT(slot.path, "/door/");
    CHECK_TEXT(part.name, "fancy");
    CHECK(slot.parent == 0 && slot.flags == RIGSIM_SLOT_ESSENTIAL && slot.choices.count == 2);
    CHECK_EQUAL(slot.default_part, index_in(slot.choices, 0));
    ROW_AT(rigsim_variable, variable, RIGSIM_TABLE_VARIABLES, 0);
    CHECK_TEXT(variable.title, "Weight");
    CHECK(variable.value == 7 && variable.default_value == 5 && variable.min == 1 && variable.max == 10);
    CHECK_NEAR(node_named("a").mass, 7, 0);

    options->variables = NULL;
    CHECK_EQUAL(load_from_shelf("car"), RIGSIM_ERROR_ARGUMENT);
}

static void a_choice_that_does_not_fit_gives_the_default(void) {
    clear_shelf();
    shelve("car/car.jbeam",
           PART("car", "'main'",
                "'slots2':[['name','allowTypes','denyTypes','default']['x',['p','q'],['r'],'q']]")
               PART("q", "'q'", "'slots':[['y','p','no header']]") PART("p", "'y'", "")
                   PART("pr", "['p','r']", ""));
    shelve("car/a.pc", "{'parts':{'x':'pr','/x/y/':'p'}}");
    CHECK_OK(load_from_shelf("car/a.pc"));
    CHECK(fitted_parts() == 3 && count_diagnostics("wrong-part") == 1 && node_named("p").mass == 25);
}

static void offsets_mirror_and_are_inherited(void) {
    load_text(PART(
        "car", "'main'",
        SLOTS
        "['p','p','',{'nodeOffset':{'x':1,'y':2,'z':3}}]['s','s','']]") "'p':{'slotType':'p'," NODES
                                                                        "['left',1,0,0]['right',-1,0,0]['"
                                                                        "middle',0,0,0]]" SLOTS
                                                                        "['q','q','',{'nodeMove':{'x':-5,'y':"
                                                                        "0,'z':0}}]['r','r','',{'nodeOffset':"
                                                                        "{'x':7,'y':0,'z':0}}]]}" PART(
                                                                            "q", "'q'", "")
                                                                            PART("r", "'r'", "")
                                                                                PART("s", "'s'", ""));
    static const char *const NAMES[] = {"left", "right", "middle", "q", "r", "s"};
    static const float ACROSS[] = {2, -2, 0, -3, 8, 1}, UP[] = {3, 3, 3, 3, 0, 0};
    for (int i = 0; i < 6; i++)
        CHECK_THAT(node_named(NAMES[i]).position[2] == ACROSS[i] && node_named(NAMES[i]).position[1] == UP[i],
                   "%s", NAMES[i]);
}

static void modifiers_leak_across_parts_but_not_sections(void) {
    load_text("'car':{'slotType':'main'," FOUR_NODES BEAMS "{'beamSpring':7}]" SLOTS "['p','p','']]}"
              "'p':{'slotType':'p','beams':[['id2:','id1:']['a','b']],'hydros':[['id1:','id2:']['a','c']]}");
    CHECK(beam_at(0).spring == 7 && beam_at(0).a == 0 && beam_at(1).spring == 4.3e6f);
}

static void children_and_earlier_siblings_define_variables(void) {
    load_text(
        "'car':{'slotType':'main'," VARIABLES "['$v','range',1,0,9]]" NODES
        "['a',0,0,0,{'nodeWeight':'$v'}]]" SLOTS "['p','p','']['q','q','',{'variables':{'$v':'$=$v*4'}}]]}"
        "'p':{'slotType':'p'," VARIABLES "['$v','range',2,0,9]]}"
        "'q':{'slotType':'q'," VARIABLES "['$v','range',3,0,9]]" NODES "['b',0,0,0,{'nodeWeight':'$v'}]]}");
    CHECK(node_named("a").mass == 2 && node_named("b").mass == 8);
}

static void components_merge_deeply_and_are_seen_everywhere(void) {
    load_text("'car':{'slotType':'main','components':{'c':{'kept':2,'changed':1}}," SLOTS
              "['p','p','']]" NODES
              "{'nodeWeight':'$=$components.c.kept*$components.c.changed'}'$>>components.row']}"
              "'p':{'slotType':'p','components':{'c':{'changed':5},'row':['a',0,0,'$=1+1']}}");
    CHECK(node_named("a").mass == 10 && node_named("a").position[1] == 2);
}

// Seen through the fuel, which weighs 0.75 kg a litre.
static void dictionary_operators_travel_up_to_their_base(void) {
    load_text("'car':{'slotType':'main'," NODES "['a',0,0,0,{'engineGroup':['x','fuel']}]['b',0,0,1]]" SLOTS
              "['p','p','']['r','r','']],'energyStorage':[['type','name']['fuelTank','tank']],"
              "'tank':{'fuelCapacity':10,'fuel':{'[engineGroup]:':'fuel'}}}"
              "'p':{'slotType':'p','tank':{'$*fuelCapacity':2,'$+startingFuelCapacity':1}," SLOTS
              "['q','q','']]}"
              "'q':{'slotType':'q','tank':{'$*fuelCapacity':3}}"
              "'r':{'slotType':'r','tank':{'$+fuelCapacity':40,'$<fuelCapacity':80,'$>fuelCapacity':5}}");
    CHECK(node_named("a").payload == 60 && node_named("a").mass == 85 && node_named("b").mass == 25);
}

TEST_MAIN(CASE(a_missing_part_leaves_its_slot_empty), CASE(configurations_are_found_by_path_name_or_default),
          CASE(the_host_lists_and_chooses), CASE(a_choice_that_does_not_fit_gives_the_default),
          CASE(offsets_mirror_and_are_inherited), CASE(modifiers_leak_across_parts_but_not_sections),
          CASE(children_and_earlier_siblings_define_variables),
          CASE(components_merge_deeply_and_are_seen_everywhere),
          CASE(dictionary_operators_travel_up_to_their_base))
