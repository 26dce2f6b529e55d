// How lines, keywords, node references, sections and sticky directives are read.
#include "parsed.h"

static void the_title_is_the_first_line_whatever_it_says(void) {
    parse("; note\n\n  My truck, mark 2 \nnodes\n0,0,0,0\n");
    CHECK(text_is(ROW(vehicle, VEHICLE, 0)->name, "My truck, mark 2") && is_quiet());
    parse("globals\n900,0\nnodes\n0,0,0,0\n1,1,0,0\nbeams\n0,1\n");
    CHECK(warned("keyword-as-title", 1, 1));
    CHECK_CLOSE(NODE(0)->mass, 50);
}

static void all_separators_are_alike(void) {
    parse(FOUR_NODES "beams\n1,,2\n\t1 :|\t3\n/ 0,1\n");
    CHECK(COUNT(BEAMS) == 2 && BEAM(0)->b == 2 && BEAM(1)->b == 3 && is_quiet());
}

static void a_bad_line_costs_only_itself(void) {
    parse(FOUR_NODES "shocks\n0,1,100\nbeams\n0,1,iq\n  1,x\nhydros\n0,1, 5kg\n");
    CHECK(warned("too-few-fields", 8, 8) && warned("unknown-option", 10, 6));
    CHECK(warned("unknown-node", 11, 5) && warned("not-a-number", 13, 6));
    CHECK(COUNT(BEAMS) == 3 && BEAM(1)->b == 0 && ROW(hydro, HYDROS, 0)->factor == 5);
}

static void keywords_need_their_shape(void) {
    parse(FOUR_NODES "beams ;frame\n0,1\n");
    CHECK(COUNT(BEAMS) == 0 && warned("misplaced-keyword", 7, 1));
    parse(FOUR_NODES "beams\nbaems\n0,1\nrigidifiers\n1,2,3\n");
    CHECK(COUNT(BEAMS) == 2 && warned("unknown-keyword", 8, 1));
}

static void blocks_end_as_in_the_game(void) {
    parse(FOUR_NODES "beams\n0,1\nend\n0,2\nbeams\nrollon\nset_beam_defaults 5\n0,3\nauthor a\n1,2\n");
    CHECK(COUNT(BEAMS) == 2 && BEAM(1)->b == 3 && warned("stray-text", 16, 1));
    parse(FOUR_NODES "beams\ncomment\nset_beam_defaults 5\nend_comment\n0,1\ncomment\nbeams\n0,2\n");
    CHECK(COUNT(BEAMS) == 1 && BEAM(0)->b == 2 && BEAM(0)->spring == 9e6f);
    parse(FOUR_NODES "minimass\n7\n8\n");
    CHECK_CLOSE(NODE(0)->mass, 7);
    parse(FOUR_NODES "submesh\nbeams\ncab\n0,1,2,c\nend\ncab\n0,1,3,c\n");
    CHECK(COUNT(TRIANGLES) == 1 && warned("nothing-to-join", 13, 1));
}

#define SIX_RAY_WHEEL "wheels\n0.5,0,6,0,3,9999,0,0,1,60,1000,10,a,b\n"

static void numbers_count_nodes_in_file_order(void) {
    parse("Test\nbeams\n4,16\n-2,3.9\nnodes\n0,0,0,0\n1,1,0,0\n2,0,2,0\n3,0,0,4\n" SIX_RAY_WHEEL
          "cinecam\n1,1,1,0,1,2,3,0,1,2,4\n");
    // The cinecam is built before the wheel that it follows.
    const rigsim_beam *first = BEAM(8 + 48), *second = BEAM(8 + 49);
    CHECK(first->a == 5 && first->b == 4 && second->a == 2 && second->b == 3 && is_quiet());
    CHECK(BEAM(7)->b == 5 && NODE(5)->position[1] == -0.5f);
    CHECK_CLOSE(BEAM(7)->rest_length * BEAM(7)->rest_length, 4.25);
}

static void names_and_numbers_mix(void) {
    parse(FOUR_NODES "nodes2\n2,5,0,0\ntip,6,0,0\ntip,7,0,0\nnodes\n6,8,0,0\nbeams\n2,tip\n6,5\n");
    CHECK(COUNT(NODES) == 7 && warned("duplicate-node", 10, 1) && text_is(NODE(5)->name, "tip"));
    CHECK(BEAM(0)->a == 4 && BEAM(0)->b == 5 && BEAM(1)->a == 6 && BEAM(1)->b == 5);
}

static void a_repeated_number_shifts_later_references(void) {
    parse(FOUR_NODES "3,9,0,0\n4,8,0,0\nbeams\n0,4\n");
    CHECK(COUNT(NODES) == 6 && warned("node-out-of-sequence", 7, 1));
    CHECK_CLOSE(BEAM(0)->rest_length, 9);
}

static const char SECTIONS[] = FOUR_NODES "section 0 tall\nnodes\n4,0,9,0\nbeams\n0,4\nset_beam_defaults 7\n"
                                          "section 0 Long\nnodes\n4,8,0,0\nnodes2\nown,0,0,0\nbeams\n0,4\n"
                                          "end_section\nbeams\n0,1\n0,own\n";

static void the_host_lists_and_chooses_configurations(void) {
    parse(SECTIONS);
    CHECK(COUNT(CONFIGS) == 2 && text_is(ROW(config, CONFIGS, 0)->name, "tall") && is_quiet());
    CHECK(ROW(config, CONFIGS, 0)->flags == 0 && ROW(config, CONFIGS, 1)->flags == RIGSIM_CONFIG_CHOSEN);
    // Common lines come first, and a directive of another section still holds.
    CHECK(COUNT(BEAMS) == 3 && BEAM(0)->b == 1 && BEAM(0)->spring == 7 && BEAM(2)->rest_length == 8);
    parse_config(SECTIONS, "tall");
    CHECK(COUNT(BEAMS) == 2 && BEAM(1)->rest_length == 9 && warned("unknown-node", 23, 3));
    parse_config(SECTIONS, "wide");
    CHECK(COUNT(NODES) == 4 && COUNT(BEAMS) == 1 && warned("unknown-config", 0, 0));
}

static void beam_defaults_keep_what_is_omitted(void) {
    parse(FOUR_NODES "beams\nset_beam_defaults 10,20,30,40\nset_beam_defaults -1\n0,1\n"
                     "enable_advanced_deformation\n0,1\nset_beam_defaults 10\n0,1\n"
                     "set_beam_defaults 10,20,30,40,-1,m,0.5\nset_beam_defaults_scale 2,3,4,5\n0,1\n"
                     "shocks\n0,1,6,7,0.1,0.1,1\n");
    CHECK(BEAM(0)->spring == 9e6f && BEAM(0)->damping == 20 && BEAM(0)->strength == 40);
    CHECK(BEAM(0)->yield_force == 4e5f && BEAM(1)->yield_force == 4e5f && BEAM(2)->yield_force == 1e5f);
    const rigsim_beam *scaled = BEAM(3), *shock = BEAM(4);
    CHECK(scaled->spring == 20 && scaled->damping == 60 && scaled->yield_force == 120 &&
          scaled->strength == 200);
    CHECK(scaled->plasticity == 0.5f && text_is(scaled->material, "m"));
    CHECK(shock->stop_spring == 10 && shock->stop_damping == 20 && shock->strength == 160 &&
          shock->yield_force == 120);
}

static void node_defaults_reset_numbers_but_keep_options(void) {
    parse("Test\nnodes\nset_node_defaults 70,2,3,4,c\n0,0,0,0\nset_node_defaults -1\n1,0,0,0\n"
          "set_node_defaults -1,-1,-1,-1,n\nset_default_minimass 5\n2,0,0,0\n");
    CHECK(NODE(0)->mass == 70 && NODE(0)->friction == 2 && NODE(0)->volume == 3 && NODE(0)->area == 4);
    CHECK(NODE(1)->mass == 50 && NODE(1)->friction == 1 && !(NODE(1)->flags & RIGSIM_NODE_TOUCHES_GROUND));
    CHECK(NODE(2)->mass == 5 && NODE(2)->flags & RIGSIM_NODE_TOUCHES_GROUND);
}

static void the_line_after_a_dropped_one_goes_unchecked(void) {
    parse(FOUR_NODES "commands\n0,1,1,1,2,0,1\n0,2,1,1,2,0,1\n0,3,1,1,2,85,1\n");
    CHECK(COUNT(BEAMS) == 1 && BEAM(0)->b == 2 && warned("bad-value", 8, 1) && warned("bad-value", 9, 1));
}

TEST_MAIN(CASE(the_title_is_the_first_line_whatever_it_says), CASE(all_separators_are_alike),
          CASE(a_bad_line_costs_only_itself), CASE(keywords_need_their_shape),
          CASE(blocks_end_as_in_the_game), CASE(numbers_count_nodes_in_file_order),
          CASE(names_and_numbers_mix), CASE(a_repeated_number_shifts_later_references),
          CASE(the_host_lists_and_chooses_configurations), CASE(beam_defaults_keep_what_is_omitted),
          CASE(node_defaults_reset_numbers_but_keep_options),
          CASE(the_line_after_a_dropped_one_goes_unchecked))
