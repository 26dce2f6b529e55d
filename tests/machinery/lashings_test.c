// Ties, ropes and the anchors that they catch.
#include "yard.h"

#include "base/maths.h"

#define ANCHOR "nodes\n0,0,0,0\nfixes\n0\nropables\n0"

static void a_tie_takes_up_its_slack_and_stops_at_its_force(void) {
    yard at = open_yard(POSTS "ties\n1,2,0.5,0.1,1,n,300");
    beside(at, rig_of(ANCHOR), 3, 1, 0);
    set(at, RIGSIM_CONTROL_TIE, 1);
    run_for(at.world, 1);
    CHECK_NEAR(rest_length(at, 0), 1.5, 1e-3);
    CHECK(beam_of(at.world, at.actor, 0).stress == 0);
    run_for(at.world, 3);
    CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, -300, 1);
    flip(at, RIGSIM_CONTROL_TIE, 0);
    CHECK(get(at, RIGSIM_SIGNAL_TIES_HOLDING, 0) == 0 && beam_of(at.world, at.actor, 0).stress == 0);
    close_yard(at);
}

static void a_tie_stops_at_its_shortest(void) {
    yard at = open_yard(POSTS "ties\n1,2,0.5,0.4,1");
    beside(at, rig_of(ANCHOR), 3, 1, 0);
    set(at, RIGSIM_CONTROL_TIE, 1);
    run_for(at.world, 4);
    CHECK_NEAR(rest_length(at, 0), 0.8, 1e-3);
    close_yard(at);
}

static double ties_holding(const char *ties, const char *anchor) {
    yard at = open_yard(POSTS "%s", ties);
    beside(at, rig_of(ANCHOR "%s", anchor), 3, 1, 0);
    flip(at, RIGSIM_CONTROL_TIE, 1);
    double count = get(at, RIGSIM_SIGNAL_TIES_HOLDING, 0);
    close_yard(at);
    return count;
}

static void ties_take_free_anchors_in_reach(void) {
    CHECK(ties_holding("ties\n1,0.9,1,0.1,1", "") == 0);
    CHECK(ties_holding("ties\n1,2,1,0.1,1\n3,2,1,0.1,1", "") == 1);
    CHECK(ties_holding("ties\n1,2,1,0.1,1\n3,2,1,0.1,1", ",-1,1") == 2);
}

static void option_s_skips_its_own_anchors(void) {
    CHECK(ties_holding("ropables\n2\nties\n0,1.5,1,0.1,1,n", "") == 1);
    CHECK(ties_holding("ropables\n2\nties\n0,1.5,1,0.1,1,s", "") == 0);
    CHECK(ties_holding("ropables\n0\nties\n0,1.5,1,0.1,1,n", "") == 0);
}

static void an_importer_repeats_the_tie_control(void) {
    yard source = open_yard("forwardcommands\n" POSTS);
    yard other = beside(source, rig_of("importcommands\n" POSTS "ropables\n2\nties\n0,1.5,1,0.1,1"), 1, 0, 0);
    set(source, RIGSIM_CONTROL_FORWARD_COMMANDS, RIGSIM_FORWARD_NEARBY);
    flip(source, RIGSIM_CONTROL_TIE, 1);
    CHECK_EQUAL(links_of(other, NULL), 1);
    flip(source, RIGSIM_CONTROL_TIE, 0);
    CHECK_EQUAL(links_of(other, NULL), 0);
    close_yard(source);
}

static void a_rope_carries_what_its_end_is_put_on(void) {
    yard at = yard_of(rig_of("nodes\n0,0,0,0\n1,2,0,0\nfixes\n0\nropes\n0,1"), GRAVITY);
    yard weight = beside(at, rig_of("nodes\n0,0,0,0\nropables\n0"), 0, -1.9, 0);
    set(at, RIGSIM_CONTROL_ROPE, 1);
    run_for(at.world, 3);
    rigsim_link link;
    CHECK(links_of(at, &link) == 1 && link.kind == RIGSIM_LINK_ROPE && link.node == 1);
    CHECK_NEAR(node_of(at.world, weight.actor, 0).position[1], -2, 2e-3);
    // The end of a rope weighs 100 kg.
    CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, -150 * GRAVITY, 5);
    set(at, RIGSIM_CONTROL_ROPE, 0);
    run_for(at.world, 1);
    CHECK_NEAR(node_of(at.world, weight.actor, 0).position[1], -2 - GRAVITY / 2, 0.05);
    CHECK_NEAR(node_of(at.world, at.actor, 1).position[1], -2, 2e-3);
    close_yard(at);
}

static void ties_and_ropes_let_go_of_a_teleported_actor(void) {
    yard at = open_yard(POSTS "nodes\n6,2,3,0\nropes\n1,6\nties\n1,2,0.5,0.9,1");
    yard other = beside(at, rig_of(ANCHOR), 3, 1, 0);
    flip(at, RIGSIM_CONTROL_TIE, 1);
    flip(at, RIGSIM_CONTROL_ROPE, 1);
    CHECK_EQUAL(links_of(at, NULL), 2);
    rigsim_spawn_options away;
    rigsim_spawn_options_init(&away, sizeof away);
    away.position[0] = 50;
    CHECK_OK(rigsim_actor_teleport(at.world, other.actor, &away));
    run_for(at.world, TICK);
    CHECK_EQUAL(links_of(at, NULL), 0);
    CHECK(node_of(at.world, at.actor, 6).position[0] < 4);
    close_yard(at);
}

static void an_anchor_takes_one_rope_beside_its_tie(void) {
    yard at = open_yard(POSTS "nodes\n6,2,3,0\n7,2,3,1\nropes\n1,6\n3,7\nties\n1,2,0.5,0.9,1");
    beside(at, rig_of(ANCHOR), 3, 1, 0);
    flip(at, RIGSIM_CONTROL_TIE, 1);
    flip(at, RIGSIM_CONTROL_ROPE, 1);
    CHECK_EQUAL(links_of(at, NULL), 2);
    close_yard(at);
}

enum {
    CROWD = 300,
};

// On a coarse grid, so that many are equally near.
static rigsim_desc *crowd_of_ties(double places[CROWD][3], float reach) {
    rigsim_desc *desc = new_desc();
    uint64_t seed = 5;
    for (uint32_t i = 0; i < CROWD; i++) {
        for (int axis = 0; axis < 3; axis++)
            places[i][axis] = rs_random(&seed) % 9;
        NEW_ROW(rigsim_anchor, anchor, RIGSIM_TABLE_ANCHORS);
        anchor.node = add_fixed_node(desc, places[i][0], places[i][1], places[i][2]);
        anchor.flags = i % 50 ? 0 : RIGSIM_ANCHOR_SHARED;
        ADD_ROW(desc, RIGSIM_TABLE_ANCHORS, anchor);
    }
    for (uint32_t i = 0; i < CROWD; i++) {
        NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
        NEW_ROW(rigsim_tie, tie, RIGSIM_TABLE_TIES);
        beam.a = i, beam.b = !i, beam.rest_length = reach, beam.flags = RIGSIM_BEAM_IDLE;
        beam.law = RIGSIM_LAW_ROPE;
        tie.beam = ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
        ADD_ROW(desc, RIGSIM_TABLE_TIES, tie);
    }
    return desc;
}

// Exact, on that grid.
static double squared_distance(const double a[3], const double b[3]) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

static void each_of_many_ties_takes_the_nearest_free_anchor(void) {
    static double places[CROWD][3];
    static rigsim_link links[CROWD];
    const float reaches[] = {1.2f, 30};
    for (int trial = 0; trial < 2; trial++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor actor = place(world, crowd_of_ties(places, reaches[trial]), 0, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_TIE, 0, 1);
        CHECK_OK(rigsim_world_step(world, 1));
        uint32_t count, next = 0;
        CHECK_OK(rigsim_actor_list_links(world, actor, links, sizeof *links, CROWD, &count));
        bool is_taken[CROWD] = {false};
        for (uint32_t tie = 0; tie < CROWD; tie++) {
            uint32_t best = RIGSIM_NONE;
            double least = reaches[trial] * reaches[trial];
            for (uint32_t i = 0; i < CROWD; i++)
                if (i != tie && !is_taken[i] && squared_distance(places[tie], places[i]) < least)
                    best = i, least = squared_distance(places[tie], places[i]);
            if (best == RIGSIM_NONE)
                continue;
            is_taken[best] = best % 50 != 0;
            CHECK_THAT(next < count && links[next].node == tie && links[next].other_node == best, "tie %u",
                       (unsigned)tie);
            next++;
        }
        CHECK(next == count && count > CROWD / 2);
        rigsim_world_destroy(world);
    }
}

TEST_MAIN(CASE(each_of_many_ties_takes_the_nearest_free_anchor),
          CASE(ties_and_ropes_let_go_of_a_teleported_actor),
          CASE(a_tie_takes_up_its_slack_and_stops_at_its_force), CASE(a_tie_stops_at_its_shortest),
          CASE(ties_take_free_anchors_in_reach), CASE(option_s_skips_its_own_anchors),
          CASE(an_importer_repeats_the_tie_control), CASE(a_rope_carries_what_its_end_is_put_on),
          CASE(an_anchor_takes_one_rope_beside_its_tie))
