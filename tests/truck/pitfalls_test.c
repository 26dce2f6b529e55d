// Faults that users have reported in other programs' readers of this format.
#include "parsed.h"

#include <stdio.h>
#include <string.h>

static void a_trailing_comma_changes_nothing(void) {
    parse(FOUR_NODES "set_beam_defaults 1000,10,500,900\nbeams\n0,1\ncontacters\n1\ncollisionboxes\n1,2\n");
    uint64_t clean = parsed_hash();
    parse(FOUR_NODES
          "set_beam_defaults 1000,10,500,900,\nbeams\n0,1,\ncontacters\n1,\ncollisionboxes\n1,2, \n");
    CHECK(parsed_hash() == clean && is_quiet());
}

static void words_in_optional_number_fields_keep_the_line(void) {
    parse(FOUR_NODES "commands\n0,1,0.1,1,2,1,2,i, boom up now\n");
    CHECK(text_is(ROW(command, COMMANDS, 0)->description, "boom") && warned("not-a-number", 8, 25));
}

static void beams_reach_generated_nodes(void) {
    parse(FOUR_NODES "wheels\n0.5,0,6,0,3,9999,0,0,1,60,1000,10,a,b\nbeams\n2,4\n2,15\n2,16\n");
    CHECK(BEAM(48)->b == 4 && BEAM(49)->b == 15 && warned("unknown-node", 12, 3));
    CHECK_EQUAL(rigsim_report_count(report), 1);
}

// A 1000 kg weight drops on a beam that yields at 12 kN.
static double lasting_length(const char *plasticity) {
    char text[512];
    snprintf(text, sizeof text,
             "Test\nnodes\n0,0,5,0\n1,0,4,0,l 1000\nfixes\n0\nenable_advanced_deformation\n"
             "set_beam_defaults 1000000,1000,12000,1e9,0.05,m,%s\nbeams\n0,1\n",
             plasticity);
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = place(world, parse_desc(text), 0, 0, 0);
    run_for(world, 0.5);
    double length = beam_of(world, actor, 0).rest_length;
    rigsim_world_destroy(world);
    return length;
}

static void the_plastic_coefficient_counts(void) {
    double elastic = lasting_length("0"), plastic = lasting_length("0.9");
    CHECK(elastic > 1.001);
    // At its first yield the plastic beam also gives up nine tenths of its 12 mm of elastic stretch.
    CHECK(plastic > 1 + 0.9 * 0.012 && plastic > elastic + 0.001);
}

static void a_shock_breaks_with_its_detacher_group(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = place(world,
                               parse_desc("Test\nnodes\n0,0,5,0\n1,0,4,0,l 1000\nfixes\n0\nshocks\n"
                                          "0,1,100,1,1,1,1\ndetacher_group 1\n0,1,100,1,1,1,1\n"
                                          "enable_advanced_deformation\n"
                                          "set_beam_defaults 1000000,100,2000,1000,0.05,m,0\nbeams\n0,1\n"),
                               0, 0, 0);
    run_for(world, 0.1);
    CHECK(beam_of(world, actor, 0).flags & RIGSIM_BEAM_STATE_BROKEN);
    CHECK(!(beam_of(world, actor, 1).flags & RIGSIM_BEAM_STATE_BROKEN));
    CHECK(beam_of(world, actor, 2).flags & RIGSIM_BEAM_STATE_BROKEN);
    rigsim_world_destroy(world);
}

static void sections_need_no_nodes_but_a_vehicle_does(void) {
    parse(FOUR_NODES "section 0 red\nmanagedmaterials\npaint mesh_standard red.png\nend_section\n");
    CHECK(COUNT(NODES) == 4 && COUNT(MATERIALS) == 1 && is_quiet());
    const char *bare = "Test\nsection 0 red\ncinecam\n0,0,0,1,2,3,4,5,6,7,8\nend_section\n";
    CHECK(try_bytes(bare, strlen(bare), NULL) == RIGSIM_ERROR_INPUT && warned("no-nodes", 4, 1));
}

static void every_prefix_ends_in_a_rig_or_an_error(void) {
    const char *text = every_keyword();
    for (size_t size = 0; text[size]; size++) {
        rigsim_status status = try_bytes(text, size, NULL);
        CHECK(status == RIGSIM_OK || find_diagnostic(report, "no-nodes", NULL) || warned("empty-file", 0, 0));
    }
}

TEST_MAIN(CASE(a_trailing_comma_changes_nothing), CASE(words_in_optional_number_fields_keep_the_line),
          CASE(beams_reach_generated_nodes), CASE(the_plastic_coefficient_counts),
          CASE(a_shock_breaks_with_its_detacher_group), CASE(sections_need_no_nodes_but_a_vehicle_does),
          CASE(every_prefix_ends_in_a_rig_or_an_error))
