// The beam laws against their closed forms.
#include "../support/workshop.h"

#include <math.h>

#define PI 3.14159265358979323846
#define STEP (1.0 / RIGSIM_STEPS_PER_SECOND)

enum {
    ANCHOR,
    BOB,
};

static rigsim_beam plain_beam(double spring, double damping) {
    NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
    beam.a = ANCHOR, beam.b = BOB;
    beam.spring = (float)spring, beam.damping = (float)damping;
    beam.yield_force = beam.strength = RIGSIM_UNLIMITED;
    beam.rest_length = 1;
    return beam;
}

// One beam along x, from a fixed node to a mass.
static rigsim_desc *pendant(rigsim_beam beam, double length, double mass) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0);
    add_node(desc, length, 0, 0, mass);
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
    return desc;
}

static rigsim_world *empty_space(void) {
    return new_world(0, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
}

// The force of a beam of 1 m at an extension and a rate, on a mass too great to be slowed.
static double stress_at(rigsim_beam beam, const rigsim_shock *shock, double extension, double rate) {
    rigsim_world *world = empty_space();
    rigsim_desc *desc = pendant(beam, 1 + extension - rate * STEP, 1e9);
    if (shock)
        ADD_ROW(desc, RIGSIM_TABLE_SHOCKS, *shock);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, BOB, (double[]){1e9 * rate, 0, 0}));
    CHECK_OK(rigsim_world_step(world, 1));
    double stress = beam_of(world, actor, 0).stress;
    rigsim_world_destroy(world);
    return stress;
}

#define CHECK_STRESS(got, want) CHECK_NEAR(got, want, 1e-4 * fabs(want) + 0.05)

static void an_oscillator_has_its_period_and_decay(void) {
    const double spring = 4000, damping = 8, mass = 10, start = 0.05;
    double decay = damping / (2 * mass), frequency = sqrt(spring / mass - decay * decay);
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, pendant(plain_beam(spring, damping), 1 + start, mass), 0, 0, 0);
    double before = start, last = start, time = 0;
    int peaks = 0;
    while (peaks < 10) {
        CHECK_OK(rigsim_world_step(world, 1));
        double now = node_of(world, actor, BOB).position[0] - 1;
        time += STEP;
        peaks += last > before && last >= now && time > 0.1;
        before = last, last = now;
    }
    CHECK_NEAR(time / 10, 2 * PI / frequency, 2e-4);
    CHECK_NEAR(before, start * exp(-decay * time), 1e-4);
    rigsim_world_destroy(world);
}

static void ropes_and_supports_act_one_way(void) {
    rigsim_beam beam = plain_beam(1e5, 1000);
    beam.law = RIGSIM_LAW_ROPE;
    CHECK_STRESS(stress_at(beam, NULL, 0.1, 2), -1e4 - 2000);
    CHECK_STRESS(stress_at(beam, NULL, -0.1, 2), -200.0);
    beam.law = RIGSIM_LAW_SUPPORT;
    CHECK_STRESS(stress_at(beam, NULL, -0.1, 2), 1e4 - 2000);
    CHECK_STRESS(stress_at(beam, NULL, 0.1, 2), -200.0);
}

static rigsim_beam bounded_beam(void) {
    rigsim_beam beam = plain_beam(1e5, 1000);
    beam.law = RIGSIM_LAW_BOUNDED;
    beam.short_bound = 0.2f, beam.long_bound = 0.1f;
    beam.stop_spring = 2e6f, beam.stop_damping = 5000;
    return beam;
}

static void a_bounded_beam_blends_into_its_stop(void) {
    rigsim_beam beam = bounded_beam();
    CHECK_STRESS(stress_at(beam, NULL, 0.05, 1), -5000.0 - 1000);
    CHECK_STRESS(stress_at(beam, NULL, 0.15, 1), -(1e5 + 1.9e6 * 0.05) * 0.15 - (1000 + 4000 * 0.05));
    CHECK_STRESS(stress_at(beam, NULL, -0.3, 0), (1e5 + 1.9e6 * 0.1) * 0.3);
    beam.blend_length = 0.05f;
    beam.flags |= RIGSIM_BEAM_BLEND_CAPPED;
    CHECK_STRESS(stress_at(beam, NULL, -0.3, 0), 2e6 * 0.3);
}

static rigsim_shock shock_of(uint32_t law) {
    NEW_ROW(rigsim_shock, shock, RIGSIM_TABLE_SHOCKS);
    shock.law = law;
    shock.compression = (rigsim_stroke){1e4f, 100, 2, 3, 1, 2, 0.5f};
    shock.rebound = (rigsim_stroke){2e4f, 400, 4, 5, 2, 3, 0.25f};
    return shock;
}

static void a_progressive_shock_goes_by_its_direction_of_motion(void) {
    rigsim_shock shock = shock_of(RIGSIM_SHOCK_PROGRESSIVE);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.05, 1),
                 -2e4 * (1 + 4 * 0.25) * 0.05 - 400 * (1 + 5 * 0.25));
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.05, -1),
                 -1e4 * (1 + 2 / 16.0) * 0.05 + 100 * (1 + 3 / 16.0));
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.11, -1), -2e6 * 0.11 + 5000);
}

static void a_cushioned_shock_stiffens_near_its_bounds_and_lets_go(void) {
    rigsim_shock shock = shock_of(RIGSIM_SHOCK_CUSHIONED);
    double spring = 1e4 * (1 + 2 * 0.81), damping = 100 * (1 + 3 * 0.81), depth = 0.25;
    CHECK_STRESS(stress_at(bounded_beam(), &shock, -0.18, -1),
                 (spring + (spring + 100) * 4 * depth) * 0.18 + damping + (damping + 100) * 5 * depth);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, -0.18, 1), 2e4 * 0.18 - 400);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.09, -1), -1e4 * 0.09 + 100);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.11, -1), -2e6 * 0.11 + 5000);
}

static void a_two_speed_shock_splits_its_damping(void) {
    rigsim_shock shock = shock_of(RIGSIM_SHOCK_TWO_SPEED);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.05, 1), -2e4 * 0.05 - 400 * 3);
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.05, -3), -1e4 * 0.05 + 100 * (2 * 1 + 0.5 * 2));
    CHECK_STRESS(stress_at(bounded_beam(), &shock, 0.15, 1),
                 -(1e4 + 1.99e6 * 0.05) * 0.15 - (100 + 4900 * 0.05));
}

// Raises the load slowly, so that the beam stays near equilibrium, and then takes it off.
static rigsim_beam_state after_load(rigsim_beam beam, double load) {
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, pendant(beam, 1, 10), 0, 0, 0);
    for (int i = 1; i <= 400 && !(beam_of(world, actor, 0).flags & RIGSIM_BEAM_STATE_BROKEN); i++) {
        CHECK_OK(rigsim_actor_set_node_load(world, actor, BOB, RIGSIM_NODE_LOAD_FORCE,
                                            (double[]){load * fmin(i / 100.0, 1), 0, 0}));
        run_for(world, 0.01);
    }
    rigsim_beam_state state = beam_of(world, actor, 0);
    rigsim_world_destroy(world);
    return state;
}

static void a_beam_yields_at_its_yield_force_and_hardens(void) {
    rigsim_beam beam = plain_beam(1e6, 3000);
    beam.yield_force = 1e4f;
    CHECK_EQUAL(after_load(beam, 0.98e4).flags, 0);
    CHECK_EQUAL(after_load(beam, -0.98e4).flags, 0);
    // The yield force grows in proportion to the change in length, until it bears the load.
    CHECK_NEAR(after_load(beam, 1.1e4).rest_length, 1.1, 0.03);
    CHECK_NEAR(after_load(beam, -1.1e4).rest_length, 1 / 1.1, 0.03);
    CHECK_EQUAL(after_load(beam, 1.02e4).flags, RIGSIM_BEAM_STATE_BENT);
}

static void plasticity_sets_the_lasting_length(void) {
    for (int tenths = 0; tenths <= 9; tenths += 9) {
        rigsim_beam beam = plain_beam(1e6, 0);
        beam.yield_force = 1e4f, beam.strength = 1e5f, beam.plasticity = (float)tenths / 10;
        rigsim_world *world = empty_space();
        rigsim_actor actor = place(world, pendant(beam, 1.03, 1e9), 0, 0, 0);
        CHECK_OK(rigsim_world_step(world, 1));
        double change = 0.03 - (1 - tenths / 10.0) * 0.01;
        CHECK_NEAR(beam_of(world, actor, 0).rest_length, 1 + change, 1e-6);
        CHECK_NEAR(beam_of(world, actor, 0).strength, 1e5 - 1e6 * change, 1);
        rigsim_world_destroy(world);
    }
}

static void a_beam_breaks_at_its_strength_or_its_overload_force(void) {
    rigsim_beam beam = plain_beam(1e6, 3000);
    beam.strength = 1e4f;
    CHECK_EQUAL(after_load(beam, 0.98e4).flags, 0);
    CHECK_EQUAL(after_load(beam, 1.02e4).flags, RIGSIM_BEAM_STATE_BROKEN);
    beam.overload_force = 2e4f;
    CHECK_EQUAL(after_load(beam, 1.96e4).flags, 0);
    CHECK_EQUAL(after_load(beam, 2.04e4).flags, RIGSIM_BEAM_STATE_BROKEN);
}

static void a_support_tears_when_stretched_too_far(void) {
    rigsim_beam beam = plain_beam(1e6, 0);
    beam.law = RIGSIM_LAW_SUPPORT;
    beam.break_stretch = 4;
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, pendant(beam, 1, 1), 0, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, BOB, (double[]){4, 0, 0}));
    run_for(world, 0.99);
    CHECK_EQUAL(beam_of(world, actor, 0).flags, 0);
    run_for(world, 0.02);
    CHECK_EQUAL(beam_of(world, actor, 0).flags, RIGSIM_BEAM_STATE_BROKEN);
    rigsim_world_destroy(world);
}

static void a_broken_beam_takes_its_group_and_exerts_nothing(void) {
    rigsim_beam weak = plain_beam(1e6, 0), shock = bounded_beam(), bystander = plain_beam(0, 0);
    weak.strength = 1e4f;
    rigsim_desc *desc = pendant(weak, 1.2, 10);
    uint32_t trigger = 0, member = ADD_ROW(desc, RIGSIM_TABLE_BEAMS, shock);
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, bystander);
    NEW_ROW(rigsim_break_group, group, RIGSIM_TABLE_BREAK_GROUPS);
    CHECK_OK(rigsim_desc_add_indices(desc, &trigger, 1, &group.triggers));
    CHECK_OK(rigsim_desc_add_indices(desc, &member, 1, &group.beams));
    ADD_ROW(desc, RIGSIM_TABLE_BREAK_GROUPS, group);
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    run_for(world, 0.1);
    rigsim_event first;
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BEAM_BREAK, &first), 2);
    CHECK_NEAR(first.value, 1e6 * 0.2 * 0.2 / 2, 1);
    CHECK_EQUAL(beam_of(world, actor, 2).flags, 0);
    CHECK_NEAR(node_of(world, actor, BOB).velocity[0], 0, 1e-5);
    rigsim_world_destroy(world);
}

static void a_triangles_corner_keeps_its_last_two_beams(void) {
    rigsim_beam weak = plain_beam(1e6, 0);
    weak.strength = 1e4f;
    rigsim_desc *desc = pendant(weak, 1.015, 1e9);
    for (int i = 0; i < 3; i++)
        ADD_ROW(desc, RIGSIM_TABLE_BEAMS, weak);
    NEW_ROW(rigsim_triangle, triangle, RIGSIM_TABLE_TRIANGLES);
    triangle.nodes[0] = BOB, triangle.nodes[1] = add_fixed_node(desc, 5, 1, 0),
    triangle.nodes[2] = add_fixed_node(desc, 5, 0, 1);
    ADD_ROW(desc, RIGSIM_TABLE_TRIANGLES, triangle);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.flags |= RIGSIM_VEHICLE_KEEP_CORNERS;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    run_for(world, 0.01);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 2);
    CHECK_NEAR(beam_of(world, actor, 3).strength, 2e4, 0);
    rigsim_world_destroy(world);
}

static void a_beam_of_no_length_does_nothing(void) {
    rigsim_world *world = empty_space();
    rigsim_actor actor = place(world, pendant(plain_beam(1e6, 100), 0, 1), 0, 0, 0);
    run_for(world, 0.1);
    CHECK_NEAR(node_of(world, actor, BOB).position[0], 0, 0);
    CHECK_EQUAL(state_of(world, actor).flags, 0);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(an_oscillator_has_its_period_and_decay), CASE(ropes_and_supports_act_one_way),
          CASE(a_bounded_beam_blends_into_its_stop),
          CASE(a_progressive_shock_goes_by_its_direction_of_motion),
          CASE(a_cushioned_shock_stiffens_near_its_bounds_and_lets_go),
          CASE(a_two_speed_shock_splits_its_damping), CASE(a_beam_yields_at_its_yield_force_and_hardens),
          CASE(plasticity_sets_the_lasting_length), CASE(a_beam_breaks_at_its_strength_or_its_overload_force),
          CASE(a_support_tears_when_stretched_too_far),
          CASE(a_broken_beam_takes_its_group_and_exerts_nothing),
          CASE(a_triangles_corner_keeps_its_last_two_beams), CASE(a_beam_of_no_length_does_nothing))
