// Gas and air on faces, and how faces go.
#include "bench.h"

#include <math.h>

// Eight loose nodes at the corners of a metre cube.
static rigsim_desc *new_cube(double mass, double pressure) {
    rigsim_desc *desc = new_desc();
    for (int i = 0; i < 8; i++)
        add_node(desc, i & 1, i >> 1 & 1, i >> 2, mass);
    add_balloon(desc, 0, pressure);
    return desc;
}

static void squeeze_top(bench at, double speed, double seconds) {
    for (uint32_t node = 0; node < 8; node++)
        set_velocity(at, node, 0, node & 2 ? -speed : 0, 0);
    run_for(at.world, seconds);
}

static void gas_follows_boyle_and_bursts(void) {
    rigsim_desc *desc = new_cube(UNSTOPPABLE, 2e5);
    rigsim_pressure_group group;
    GET_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, 0, group);
    group.burst_pressure = 1e6f;
    SET_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, 0, group);
    bench at = open_bench(desc);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 2e5, 0);
    squeeze_top(at, 5, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_VOLUME, 0), 0.5, 1e-5);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 2 * (2e5 + ATMOSPHERE) - ATMOSPHERE, 20);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_PUNCTURE, NULL), 0);
    squeeze_top(at, 5, 0.06);
    rigsim_event event;
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_PUNCTURE, &event), 1);
    CHECK_NEAR(event.value, 1e6, 2e4);
    close_bench(at);
}

// The first step finds the forces, and the second shows them as speed.
static double impulse_on_top(rigsim_desc *desc) {
    bench at = open_bench(desc);
    double impulse = 0;
    take_steps(at, 2);
    for (uint32_t node = 0; node < 8; node++) {
        rigsim_node_state state = node_of(at.world, at.actor, node);
        impulse += node & 2 ? state.mass * state.velocity[1] : 0;
    }
    close_bench(at);
    return impulse;
}

static void gas_pushes_outwards_however_its_faces_are_wound(void) {
    CHECK_NEAR(impulse_on_top(new_cube(100, 2e5)), 2e5 / RIGSIM_STEPS_PER_SECOND, 0.01);
    rigsim_desc *desc = new_cube(100, 2e5);
    for (uint32_t i = 0; i < 12; i++) {
        rigsim_face face;
        GET_ROW(desc, RIGSIM_TABLE_FACES, i, face);
        uint32_t first = face.nodes[0];
        face.nodes[0] = face.nodes[1], face.nodes[1] = first;
        SET_ROW(desc, RIGSIM_TABLE_FACES, i, face);
    }
    CHECK_NEAR(impulse_on_top(desc), 2e5 / RIGSIM_STEPS_PER_SECOND, 0.01);
}

static void gas_keeps_momentum(void) {
    rigsim_desc *desc = new_desc();
    add_balloon(desc, add_block(desc, 1, 0.5, 2, 80), 5e3);
    bench at = open_bench(desc);
    set_velocity(at, 3, 3, 5, -2);
    check_momentum_is_kept(at, 8, 0.25);
    close_bench(at);
}

static void a_puncture_empties_it_until_a_reset(void) {
    bench at = open_bench(new_cube(UNSTOPPABLE, 2e5));
    set_control(at.world, at.actor, RIGSIM_CONTROL_PUNCTURE, 0, 1);
    run_for(at.world, 0.25);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 1e5, 50);
    run_for(at.world, 0.26);
    set_control(at.world, at.actor, RIGSIM_CONTROL_PUNCTURE, 0, 0);
    squeeze_top(at, 1, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 0, 0);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_PUNCTURE, NULL), 1);
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, NULL));
    run_for(at.world, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 2e5, 1);
    close_bench(at);
}

static void an_empty_group_gets_a_warning(void) {
    rigsim_desc *desc = new_ram(rigid_beam(1, 1));
    NEW_ROW(rigsim_pressure_group, group, RIGSIM_TABLE_PRESSURE_GROUPS);
    ADD_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, group);
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_rig_create(desc, NULL, &rig, &report));
    CHECK(find_diagnostic(report, "no-volume", NULL));
    rigsim_report_destroy(report);
    rigsim_rig_release(rig);
    bench at = open_bench(desc);
    run_for(at.world, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 0, 0);
    close_bench(at);
}

// A square metre in the plane y = 0, on nodes 0 to 2.
static rigsim_desc *new_plate(double mass, uint32_t flags) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_face, face, RIGSIM_TABLE_FACES);
    NEW_ROW(rigsim_triangle, triangle, RIGSIM_TABLE_TRIANGLES);
    triangle.nodes[0] = face.nodes[0] = add_node(desc, 0, 0, 0, mass);
    triangle.nodes[1] = face.nodes[1] = add_node(desc, 0, 0, 2, mass);
    triangle.nodes[2] = face.nodes[2] = add_node(desc, 1, 0, 0, mass);
    face.triangle = ADD_ROW(desc, RIGSIM_TABLE_TRIANGLES, triangle);
    face.drag = 1.2f, face.lift = 0.7f, face.skin_drag = 0.05f, face.stall_angle = 0.4f;
    face.flags = flags;
    ADD_ROW(desc, RIGSIM_TABLE_FACES, face);
    return desc;
}

static void check_air_force(double angle, double lift_share) {
    const double speed = 20, dynamic = 1.225 * speed * speed / 2, sine = sin(angle), cosine = cos(angle);
    double before[6], after[6];
    bench at = open_bench(new_plate(1e5, 0));
    CHECK_OK(rigsim_world_set_wind(at.world, (double[]){speed * cosine, speed * sine, 0}));
    run_for(at.world, 0.1);
    momentum_of(at, 3, before);
    run_for(at.world, 0.1);
    momentum_of(at, 3, after);
    double x = (after[0] - before[0]) / 0.1, y = (after[1] - before[1]) / 0.1;
    CHECK_NEAR(x * cosine + y * sine, dynamic * (1.2 * sine * sine + 0.05), 0.05);
    CHECK_NEAR(y * cosine - x * sine, dynamic * 0.7 * sine * cosine * lift_share, 0.05);
    close_bench(at);
}

static void a_face_feels_the_air_of_its_height(void) {
    const double height = 3000, speed = 20, density = 1.225 * pow(1 - 0.0065 * height / 288.15, 5.24947);
    double before[6], after[6];
    bench at = {.world = new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP)};
    at.actor = place(at.world, new_plate(1e5, 0), 0, height, 0);
    CHECK_OK(rigsim_world_set_wind(at.world, (double[]){0, speed, 0}));
    run_for(at.world, 0.1);
    momentum_of(at, 3, before);
    run_for(at.world, 0.1);
    momentum_of(at, 3, after);
    CHECK_NEAR((after[1] - before[1]) / 0.1, density * speed * speed / 2 * (1.2 + 0.05), 0.05);
    close_bench(at);
}

static void a_face_lifts_and_drags_in_the_wind(void) {
    check_air_force(0, 1);
    check_air_force(0.3, 1);
    check_air_force(-0.3, 1);
    check_air_force(0.6, (sin(0.8) - sin(0.6)) / (sin(0.8) - sin(0.4)));
    check_air_force(1, 0);
    check_air_force(PI / 2, 0);
}

static void add_weak_beam(rigsim_desc *desc, uint32_t a, uint32_t b, double break_stretch, uint32_t flags) {
    rigsim_beam beam = rigid_beam(1, 0);
    beam.a = a, beam.b = b, beam.break_stretch = (float)break_stretch;
    beam.flags |= flags;
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
}

// Node 2 leaves: its first beam tears after 0.1 s, and its second after 0.45 s.
static bench open_tearing_plate(uint32_t beam_flags) {
    rigsim_desc *desc = new_plate(1e5, RIGSIM_FACE_TEARS);
    add_weak_beam(desc, 0, 1, 0.1, 0);
    add_weak_beam(desc, 0, 2, 0.1, 0);
    add_weak_beam(desc, 1, 2, 0.1, beam_flags);
    bench at = open_bench(desc);
    set_velocity(at, 2, 1, 0, 0);
    run_for(at.world, 0.2);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 1, 0);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_FACE_TORN, 0), 0, 0);
    run_for(at.world, 0.4);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 2, 0);
    return at;
}

static void a_face_tears_with_its_second_edge_unless_spared(void) {
    bench torn = open_tearing_plate(0), spared = open_tearing_plate(RIGSIM_BEAM_SPARES_FACES);
    CHECK_NEAR(read_signal(torn, RIGSIM_SIGNAL_FACE_TORN, 0), 1, 0);
    CHECK_NEAR(read_signal(spared, RIGSIM_SIGNAL_FACE_TORN, 0), 0, 0);
    CHECK_OK(rigsim_world_set_wind(torn.world, (double[]){0, 50, 0}));
    run_for(torn.world, 0.1);
    CHECK_NEAR(node_of(torn.world, torn.actor, 0).velocity[1], 0, 0);
    close_bench(torn);
    close_bench(spared);
}

static rigsim_list list_of(rigsim_desc *desc, uint32_t index) {
    rigsim_list list;
    CHECK_OK(rigsim_desc_add_indices(desc, &index, 1, &list));
    return list;
}

static uint32_t punctures_after_a_break(uint32_t far_node, bool listed) {
    rigsim_desc *desc = new_cube(UNSTOPPABLE, 2e5);
    add_weak_beam(desc, 0, far_node, 0.01, 0);
    rigsim_pressure_group group;
    GET_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, 0, group);
    group.beams = listed ? list_of(desc, 0) : group.beams;
    SET_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, 0, group);
    bench at = open_bench(desc);
    squeeze_top(at, -1, 0.1);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 1, 0);
    uint32_t count = count_events(at.world, RIGSIM_EVENT_PUNCTURE, NULL);
    close_bench(at);
    return count;
}

static void an_edge_or_a_listed_beam_punctures(void) {
    const uint32_t along_edge = 2, across_inside = 7;
    CHECK_EQUAL(punctures_after_a_break(along_edge, false), 1);
    CHECK_EQUAL(punctures_after_a_break(across_inside, false), 0);
    CHECK_EQUAL(punctures_after_a_break(across_inside, true), 1);
}

// Beam 1 tears and takes beam 0, whose own group takes the face and a latch.
static void check_chain(uint32_t flags, double gone) {
    rigsim_desc *desc = new_plate(1e5, 0);
    add_weak_beam(desc, 0, 1, 0.1, 0);
    add_weak_beam(desc, 0, 2, 0.1, 0);
    NEW_ROW(rigsim_latch, latch, RIGSIM_TABLE_LATCHES);
    ADD_ROW(desc, RIGSIM_TABLE_LATCHES, latch);
    rigsim_break_group first = {.triggers = list_of(desc, 1), .flags = RIGSIM_GROUP_ANY_BREAK};
    first.beams = list_of(desc, 0);
    rigsim_break_group second = {
        .triggers = first.beams, .flags = flags, .faces = first.beams, .latches = first.beams};
    ADD_ROW(desc, RIGSIM_TABLE_BREAK_GROUPS, first);
    ADD_ROW(desc, RIGSIM_TABLE_BREAK_GROUPS, second);
    bench at = open_bench(desc);
    set_velocity(at, 2, 1, 0, 0);
    run_for(at.world, 0.2);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 2, 0);
    CHECK_NEAR(read_signal(at, RIGSIM_SIGNAL_FACE_TORN, 0), gone, 0);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_LATCH_BREAK, NULL), gone);
    close_bench(at);
}

static void groups_chain_if_any_break_sets_them_off(void) {
    check_chain(RIGSIM_GROUP_ANY_BREAK, 1);
    check_chain(0, 0);
}

TEST_MAIN(CASE(gas_follows_boyle_and_bursts), CASE(gas_pushes_outwards_however_its_faces_are_wound),
          CASE(gas_keeps_momentum), CASE(a_puncture_empties_it_until_a_reset),
          CASE(an_empty_group_gets_a_warning), CASE(a_face_lifts_and_drags_in_the_wind),
          CASE(a_face_feels_the_air_of_its_height), CASE(a_face_tears_with_its_second_edge_unless_spared),
          CASE(an_edge_or_a_listed_beam_punctures), CASE(groups_chain_if_any_break_sets_them_off))
