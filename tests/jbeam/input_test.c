// Bad input: located errors, stated limits, and nothing lost or leaked.
// NOLINTNEXTLINE(bugprone-reserved-identifier): this is how a program asks for mkdtemp and symlink
#define _POSIX_C_SOURCE 200809L

#include "base/maths.h"
#include "shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char text[1 << 16];

// Some of everything, for damaging.
static const char SMALL_CAR[] =
    "{'car':{'slotType':'main', /* c */ 'components':{'k':{'a':'$=2^3'}}," SLOTS
    "['p','p','',{'nodeOffset':{'x':1,'y':0,'z':1}}]]\n"
    "'variables':[['name','type','default','min','max']['$v','range',1,0,2]],'refNodes':[['ref:','back:','"
    "left:']['a','c','b']]\n" NODES "{'group':'g','nodeWeight':9}['a',0,0,0,{'couplerTag':'t'}]['b',1,0,0]['"
    "c',0,1,0,{'tag':'t'}]['d',0,0,1]] // d\n" BEAMS
    "{'beamSpring':'$=max($v,2)*$components.k.a','breakGroup':'x'}['a','b',{'beamType':'|BOUNDED','boundZone'"
    ":1}]\n"
    "['a','c',{'beamType':'|PRESSURED','surface':1,'beamPrecompression':1}]['b','c',{'beamType':'|LBEAM','"
    "id3:':'a'}]]\n"
    "'quads':[['id1:','id2:','id3:','id4:']['a','b','c','d',{'pressureGroup':'q','pressurePSI':1,'stallAngle'"
    ":1}]]\n"
    "'rails':{'r':{'links:':['b','c']}},'slidenodes':[['id:','railName','spring']['d','r',1]]}\n"
    "'p':{'slotType':'p','hydros':[['id1:','id2:']['a','d',{'factor':1,'inRate':1}]],'flexbodies':[['mesh','["
    "group]:']['m','g',{'rot':{'x':1}}]]\n"
    "'torsionbars':[['id1:','id2:','id3:','id4:']['a','b','c','d',{'spring':1,'strength':1}]]\n"
    "'pressureWheels':[['name','node1:','node2:']['W','a','b',{'radius':1,'numRays':4,'pressurePSI':9,'"
    "enableTireLbeams':1}]]}}";

static void add_text(const char *pattern, int a, int b) {
    size_t used = strlen(text);
    CHECK(snprintf(text + used, sizeof text - used, pattern, a, b, b) < (int)(sizeof text - used));
}

static void repeat_text(const char *piece, int count) {
    while (count--)
        add_text(piece, 0, 0);
}

static void syntax_errors_are_located(void) {
    static const struct {
        const char *text, *code;
        uint32_t line, column;
    } CASES[] = {{"{'a':{\n 'b' 1}}", "bad-syntax", 2, 6},
                 {"{'a':[1,\n\n  }]}", "unclosed-bracket", 1, 6},
                 {"{'a':[\n  [1,2,\n  [3,{'x':1}]\n],\n'b':1}", "unclosed-bracket", 2, 3},
                 {"{'a':\n {'b':[1]", "unclosed-bracket", 2, 2},
                 {"{\n'a':'open\n}", "unclosed-string", 2, 5},
                 {"/* a\n /* b */ */", "unclosed-comment", 2, 2},
                 {"[1]", "bad-syntax", 1, 1},
                 {"\n{'p':{'slotType':'door'}}", "no-main-part", 2, 6},
                 {MAIN(""), "no-nodes", 1, 8},
                 {MAIN(NODES "\n['a',1e9,0,0]]"), "node-too-far", 2, 1}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        rigsim_diagnostic found = {0};
        CHECK_EQUAL(try_text(CASES[i].text), RIGSIM_ERROR_INPUT);
        CHECK_THAT(find_diagnostic(report, CASES[i].code, &found) && found.line == CASES[i].line &&
                       found.column == CASES[i].column && !strcmp(found.file, "car/car.jbeam"),
                   "case %d: %u:%u", (int)i, (unsigned)found.line, (unsigned)found.column);
    }
}

static void a_broken_file_costs_only_its_own_parts(void) {
    clear_shelf();
    shelve("car/broken.jbeam", "{'p':\n[");
    shelve("car/empty.jbeam", "");
    shelve("car/._car.jbeam", "{{{");
    rigsim_diagnostic found;
    CHECK_EQUAL(load_from_shelf("car"), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "no-main-part", &found) && found.line == 2);
    shelve("car/car.jbeam", MAIN(FOUR_NODES));
    CHECK_OK(load_from_shelf("car"));
    CHECK(find_diagnostic(report, "unclosed-bracket", &found) && found.severity == RIGSIM_SEVERITY_WARNING);
    CHECK_EQUAL(rigsim_report_count(report), 2);
}

static void slots_meet_their_limits(void) {
    load_text(
        MAIN(FOUR_NODES SLOTS "['p','p','']]},'p':{'slotType':'p'," SLOTS "['main','car','']['p','p','']]"));
    CHECK(fitted_parts() == 2 && count_diagnostics("reference-cycle") == 2);
    for (int width = 1; width <= 2; width++) {
        snprintf(text, sizeof text, "'car':{'slotType':'main'," FOUR_NODES SLOTS "['s','p0','']]}");
        for (int i = 0; i < 60; i++)
            add_text(width == 1 ? "p%d:{slotType:'s',slots:[['s','p%d']]}"
                                : "p%d:{slotType:'s',slots:[['s','p%d']['s','p%d']]}",
                     i, i + 1);
        CHECK_EQUAL(try_text(text), width == 1 ? RIGSIM_OK : RIGSIM_ERROR_LIMIT);
        CHECK(width == 1 ? fitted_parts() == 51 && count_diagnostics("nesting-too-deep")
                         : count_diagnostics("too-many-parts"));
    }
}

static void nesting_meets_its_limit(void) {
    snprintf(text, sizeof text, "'a':");
    repeat_text("[", 5000);
    CHECK(try_text(text) == RIGSIM_ERROR_INPUT && count_diagnostics("nesting-too-deep"));
    static const char *const OPENERS[] = {"(", "-", "not ", "2^", "abs(", "1 .. "};
    for (int i = 0; i < 6; i++) {
        snprintf(text, sizeof text, "'car':{'slotType':'main'," FOUR_NODES "'x':'$=");
        repeat_text(OPENERS[i], 1000);
        repeat_text("1'}", 1);
        CHECK(try_text(text) == RIGSIM_OK && count_diagnostics("bad-formula"));
    }
    CHECK_EQUAL(try_text(MAIN("'components':{'a':['$>>components.a']},'x':'$>>components.a'")),
                RIGSIM_ERROR_LIMIT);
    CHECK(count_diagnostics("nesting-too-deep"));
}

// Each component uses the next three times, which would be 3^25 steps.
static void runaway_components_meet_the_budget(void) {
    snprintf(text, sizeof text,
             "'car':{'slotType':'main'," FOUR_NODES "'x':'$components.c0','components':{c25:1,");
    for (int i = 0; i < 25; i++) {
        add_text("c%d:'$=$components.c%d+$components.c%d", i, i + 1);
        add_text("+$components.c%d'", i + 1, 0);
    }
    repeat_text("}}", 1);
    CHECK(try_text(text) == RIGSIM_ERROR_LIMIT && count_diagnostics("too-complex"));
}

// Whatever loads must compile and step.
static bool survives(const char *damaged) {
    rigsim_diagnostic last;
    if (try_text(damaged) != RIGSIM_OK) {
        CHECK_OK(rigsim_report_get(report, rigsim_report_count(report) - 1, &last, sizeof last));
        CHECK_THAT(last.severity == RIGSIM_SEVERITY_ERROR && (last.line || !damaged[0]), "%s", last.message);
        return false;
    }
    rigsim_rig *rig = NULL;
    if (rigsim_rig_create(desc, NULL, &rig, &report) != RIGSIM_OK) {
        rigsim_report_get(report, rigsim_report_count(report) - 1, &last, sizeof last);
        test_fail(__FILE__, __LINE__, "line %u: %s", (unsigned)last.line, last.message);
    }
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn(world, rig, NULL, &actor));
    run_for(world, 0.01);
    rigsim_world_destroy(world);
    rigsim_rig_release(rig);
    return true;
}

static void every_prefix_and_many_mutations_end_well(void) {
    CHECK(survives(SMALL_CAR) && rigsim_desc_count(desc, RIGSIM_TABLE_WHEELS) == 1);
    for (int length = 0; length < (int)sizeof SMALL_CAR - 1; length++) {
        snprintf(text, sizeof text, "%.*s", length, SMALL_CAR);
        CHECK(!survives(text));
    }
    static const char *const NUMBERS[] = {"0",    "-1", "1e30", "-1e39", "1e-30",
                                          "null", "[]", "{}",   "''",    "true"};
    static const char MARKS[] = "abcd{}[]':$=.-09/*\\ \n";
    uint64_t seed = 7;
    for (int at = 0; SMALL_CAR[at]; at++) {
        for (int i = 0; i < 10 && strchr("0123456789", SMALL_CAR[at]) && strchr(":,", SMALL_CAR[at - 1]);
             i++) {
            snprintf(text, sizeof text, "%.*s%s%s", at, SMALL_CAR, NUMBERS[i], SMALL_CAR + at + 1);
            survives(text);
        }
        snprintf(text, sizeof text, "%s", SMALL_CAR);
        bool is_node = at && text[at - 1] == '\'' && text[at + 1] == '\'';
        text[at] = MARKS[rs_random(&seed) % (is_node ? 4 : sizeof MARKS - 1)];
        survives(text);
    }
}

typedef struct ration {
    int left;
    uint64_t held;
} ration;

static void *allocate_rationed(void *user, uint64_t size, uint32_t alignment) {
    ration *heap = user;
    if (heap->left-- == 0)
        return NULL;
    heap->held += size;
    return aligned_alloc(alignment, ((size_t)size / alignment + 1) * alignment);
}

static void release_rationed(void *user, void *block, uint64_t size) {
    ((ration *)user)->held -= size;
    free(block);
}

static void fail_each_allocation(const char *path, rigsim_load_options *options) {
    for (int allowed = 0;; allowed++) {
        ration heap = {allowed, 0};
        options->allocator = (rigsim_allocator){allocate_rationed, release_rationed, &heap};
        rigsim_desc *made = NULL;
        rigsim_report *said = NULL;
        rigsim_status status = rigsim_load_file(path, options, &made, &said);
        rigsim_desc_destroy(made);
        rigsim_report_destroy(said);
        CHECK_EQUAL(heap.held, 0);
        CHECK_THAT(status == (heap.left < 0 ? RIGSIM_ERROR_MEMORY : RIGSIM_OK), "allocation %d", allowed);
        if (heap.left >= 0)
            return;
    }
}

static void any_allocation_may_fail(void) {
    rigsim_load_options *options = clear_shelf();
    shelve("car/car.jbeam", SMALL_CAR);
    shelve("car/parts/broken.jbeam", "{");
    fail_each_allocation("car", options);
    options->files = (rigsim_files){0};
    fail_each_allocation(source_path("examples/rigs/sprig/road.pc"), options);
}

static void links_do_not_lead_out_of_the_folder(void) {
    char folder[] = "/tmp/rigsim-XXXXXX", link[64];
    CHECK(mkdtemp(folder));
    snprintf(link, sizeof link, "%s/parts", folder);
    CHECK(symlink(source_path("examples/rigs/sprig"), link) == 0);
    rigsim_status through_link = load_path(link, NULL), status = load_path(folder, NULL);
    CHECK(unlink(link) == 0 && rmdir(folder) == 0);
    CHECK(through_link == RIGSIM_OK && status == RIGSIM_ERROR_INPUT && count_diagnostics("link-skipped"));
}

static void impossible_weights_are_replaced_with_a_warning(void) {
    load_text(MAIN(NODES "['a',0,0,0,{'nodeWeight':0}]['b',1,0,0,{'nodeWeight':Infinity}]]"));
    CHECK(count_diagnostics("weightless-node") == 1 && node_named("a").mass == 0.001f);
    CHECK(count_diagnostics("value-out-of-range") == 1 && node_named("b").mass == 25);
}

TEST_MAIN(CASE(impossible_weights_are_replaced_with_a_warning), CASE(syntax_errors_are_located),
          CASE(a_broken_file_costs_only_its_own_parts), CASE(slots_meet_their_limits),
          CASE(nesting_meets_its_limit), CASE(runaway_components_meet_the_budget),
          CASE(every_prefix_and_many_mutations_end_well), CASE(any_allocation_may_fail),
          CASE(links_do_not_lead_out_of_the_folder))
