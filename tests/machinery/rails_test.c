// Slide nodes on their own rails, and on those of other actors.
#include "yard.h"

// A fixed rail along x from 0 to 2, and a free node 3 on it.
#define TRACK "nodes\n0,0,0,0\n1,1,0,0\n2,2,0,0\n3,0.5,0,0\nfixes\n0\n1\n2\nbeams\n0,1\n2,1\n"

// The spring has no damping, so a steady force swings the node out to twice its stretch at rest.
static double farthest(yard at, int axis, double seconds) {
    double most = 0;
    for (long tick = 0; tick < lround(seconds / TICK); tick++) {
        run_for(at.world, TICK);
        most = fmax(most, node_of(at.world, at.actor, 3).position[axis]);
    }
    return most;
}

static void it_slides_without_friction_and_stops_at_the_end(void) {
    const char *rails[] = {"slidenodes\n3,0,1,2", "railgroups\n4,0,1,2\nslidenodes\n3,g4"};
    for (int i = 0; i < 2; i++) {
        yard at = open_yard(TRACK "%s", rails[i]);
        push(at, 3, 100, 100, 0);
        run_for(at.world, 1);
        CHECK_NEAR(node_of(at.world, at.actor, 3).position[0], 1.5, 2e-3);
        CHECK_NEAR(node_of(at.world, at.actor, 3).position[1], 0, 1e-4);
        CHECK_NEAR(farthest(at, 0, 1), 2, 0.015);
        close_yard(at);
    }
}

static void options_s_and_t_set_the_spring_and_the_play(void) {
    yard at = open_yard(TRACK "slidenodes\n3,0,1,2,s1000");
    push(at, 3, 0, 100, 0);
    CHECK_NEAR(farthest(at, 1, 1), 0.2, 1e-3);
    close_yard(at);
    at = open_yard(TRACK "slidenodes\n3,0,1,2,t0.3");
    push(at, 3, 0, 10, 0);
    CHECK_NEAR(farthest(at, 1, 3), 0.3, 2e-3);
    close_yard(at);
}

static void option_b_tears_it_off_until_a_reset(void) {
    yard at = open_yard(TRACK "slidenodes\n3,0,1,2,s100000,b1000,ca,d100");
    push(at, 3, 0, 450, 0);
    CHECK(farthest(at, 1, 1) < 0.01);
    push(at, 3, 0, 1100, 0);
    CHECK(farthest(at, 1, 1) > 1);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_UNLOCK, NULL), 1);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    CHECK_EQUAL(links_of(at, NULL), 0);
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, NULL));
    CHECK_EQUAL(links_of(at, NULL), 1);
    close_yard(at);
}

static void the_rail_takes_the_reaction_by_the_lever_rule(void) {
    yard at = open_yard("nodes\n0,0,0,0\n1,4,0,0\n2,1,0,0\nbeams\n0,1\nslidenodes\n2,1,0");
    push(at, 2, 0, 100, 0);
    run_for(at.world, 0.1);
    double near = node_of(at.world, at.actor, 0).velocity[1],
           far = node_of(at.world, at.actor, 1).velocity[1];
    CHECK_NEAR(near / far, 3, 0.01);
    CHECK_NEAR(state_of(at.world, at.actor).velocity[1], 100 * 0.1 / 150, 1e-3);
    close_yard(at);
}

enum {
    CORNERS = 24
};

// Node 0 slides on a fixed polygon of radius 2 in the xz plane.
static rigsim_desc *ring(void) {
    rigsim_desc *desc = new_desc();
    uint32_t nodes[CORNERS + 1];
    add_node(desc, 2, 0, 0, 50);
    for (uint32_t i = 0; i < CORNERS; i++)
        nodes[i] = add_fixed_node(desc, 2 * cos(2 * PI * i / CORNERS), 0, 2 * sin(2 * PI * i / CORNERS));
    nodes[CORNERS] = nodes[0];
    for (uint32_t i = 0; i < CORNERS; i++)
        add_beam(desc, nodes[i], nodes[i + 1], 1000, 0);
    NEW_ROW(rigsim_rail, rail, RIGSIM_TABLE_RAILS);
    CHECK_OK(rigsim_desc_add_indices(desc, nodes, CORNERS + 1, &rail.nodes));
    NEW_ROW(rigsim_slide_node, slide, RIGSIM_TABLE_SLIDE_NODES);
    slide.rail = ADD_ROW(desc, RIGSIM_TABLE_RAILS, rail);
    slide.spring = 2e4f;
    ADD_ROW(desc, RIGSIM_TABLE_SLIDE_NODES, slide);
    return desc;
}

static void it_runs_round_a_looped_rail_either_way(void) {
    for (int way = -1; way <= 1; way += 2) {
        yard at = yard_of(ring(), 0);
        CHECK_OK(rigsim_actor_apply_impulse(at.world, at.actor, 0, (double[]){0, 0, way * 50 * 4}));
        double turned = 0;
        for (int tick = 0; tick < 1000; tick++) {
            run_for(at.world, TICK);
            rigsim_node_state node = node_of(at.world, at.actor, 0);
            CHECK_NEAR(hypot(node.position[0], node.position[2]), 2, 0.08);
            turned += remainder(atan2(node.position[2], node.position[0]) - turned, 2 * PI);
        }
        CHECK_NEAR(turned, way * 4 * 10 / 2.0, 0.5);
        close_yard(at);
    }
}

// Node 3 is 0.05 m from its own short rail, and 0.08 m below one that another actor may have.
#define TROLLEY                                                                                              \
    "nodes\n0,0,0,0.05\n1,1,0,0.05\n2,9,0,0\n3,0.5,0,0\n4,9,1,0\nfixes\n0\n1\n2\n4\nbeams\n0,1\n2,4\n"       \
    "railgroups\n1,0,1\nslidenodes\n3,2,4,t20,"
#define GANTRY TRACK "railgroups\n1,0,1,2"

// The first node of the segment that it is on after locking; that of another actor counts from 100.
static uint32_t rail_after_locking(const char *options) {
    yard at = open_yard(TROLLEY "%s", options);
    beside(at, rig_of(GANTRY), 0, 0.08, 0);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    rigsim_link link;
    CHECK_EQUAL(links_of(at, &link), 1);
    close_yard(at);
    return link.other_node + (link.other == at.actor ? 0 : 100);
}

static void options_c_and_d_choose_the_rail_to_attach_to(void) {
    CHECK_EQUAL(rail_after_locking("cn"), 2);
    CHECK_EQUAL(rail_after_locking("cs"), 0);
    CHECK_EQUAL(rail_after_locking("ca"), 0);
    CHECK_EQUAL(rail_after_locking("cf"), 100);
    CHECK_EQUAL(rail_after_locking("cf,d0.06"), 2);
}

static void it_is_drawn_on_to_another_actors_rail_at_its_rate(void) {
    yard at = yard_of(rig_of("slidenode_connect_instantly\n" TRACK "slidenodes\n3,0,1,cf,d1,r0.2"), GRAVITY);
    yard gantry = beside(at, rig_of(GANTRY), 0, 0.4, 0);
    run_for(at.world, 1);
    CHECK_NEAR(node_of(at.world, at.actor, 3).position[1], 0.2, 5e-3);
    run_for(at.world, 2);
    CHECK_NEAR(node_of(at.world, at.actor, 3).position[1], 0.4, 5e-3);
    CHECK(get(gantry, RIGSIM_SIGNAL_LINKED_MASS, 0) == 200);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    set(at, RIGSIM_CONTROL_LOCK, 0);
    run_for(at.world, 1);
    CHECK(node_of(at.world, at.actor, 3).position[1] < -4 && get(gantry, RIGSIM_SIGNAL_LINKED_MASS, 0) == 0);
    close_yard(at);
}

static void a_faulty_rail_is_reported_and_the_others_work(void) {
    CHECK_EQUAL(warning_line("short-rail", TRACK "slidenodes\n3,0"), 14);
    CHECK_EQUAL(warning_line("rail-gap", TRACK "slidenodes\n3,0,2"), 14);
    CHECK_EQUAL(warning_line("rail-gap", TRACK "railgroups\n1,1,0,2"), 14);
    yard at = open_yard(TRACK "slidenodes\n3,0,2\n3,0\n3,0,1");
    CHECK_EQUAL(links_of(at, NULL), 1);
    push(at, 3, 0, 100, 0);
    CHECK(farthest(at, 1, 1) < 1e-4);
    close_yard(at);
}

static void a_rail_of_one_node_in_a_description_is_reported(void) {
    rigsim_desc *desc = ring();
    rigsim_rail rail;
    GET_ROW(desc, RIGSIM_TABLE_RAILS, 0, rail);
    rail.nodes.count = 1;
    rail.source.line = 3;
    SET_ROW(desc, RIGSIM_TABLE_RAILS, 0, rail);
    CHECK_EQUAL(compile_warning_line("short-rail", desc), 3);
}

TEST_MAIN(CASE(a_rail_of_one_node_in_a_description_is_reported),
          CASE(it_slides_without_friction_and_stops_at_the_end),
          CASE(options_s_and_t_set_the_spring_and_the_play), CASE(option_b_tears_it_off_until_a_reset),
          CASE(the_rail_takes_the_reaction_by_the_lever_rule), CASE(it_runs_round_a_looped_rail_either_way),
          CASE(options_c_and_d_choose_the_rail_to_attach_to),
          CASE(it_is_drawn_on_to_another_actors_rail_at_its_rate),
          CASE(a_faulty_rail_is_reported_and_the_others_work))
