// Propellers and jets on a test stand.
#include "tunnel.h"

#include <math.h>

enum {
    HUB,
    AXIS,
    FIRST_TIP,
};

// Four tips on a fixed shaft that points to -x. The row is not yet added.
static rigsim_propeller build_propeller(rigsim_desc *desc, double radius, double power) {
    NEW_ROW(rigsim_propeller, propeller, RIGSIM_TABLE_PROPELLERS);
    propeller.hub = add_fixed_node(desc, -2, 0, 0);
    propeller.axis_node = add_fixed_node(desc, -2 + radius, 0, 0);
    for (uint32_t i = 0; i < 4; i++) {
        propeller.tips[i] = add_node(desc, -2, radius * cos(i * PI / 2), radius * sin(i * PI / 2), 10);
        for (uint32_t other = HUB; other < propeller.tips[i]; other++)
            add_beam(desc, other, propeller.tips[i], 9e6, 500);
    }
    propeller.airfoil = add_stock_airfoil(desc, RIGSIM_AIRFOIL_CLARK_Y);
    propeller.power = (float)power;
    return propeller;
}

static rigsim_actor run_up(rigsim_world *world, rigsim_desc *desc, rigsim_propeller propeller,
                           double seconds) {
    ADD_ROW(desc, RIGSIM_TABLE_PROPELLERS, propeller);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(world, seconds);
    return actor;
}

// The figures are those of a rigid rotor, worked out from the blade-element formulas.
static void a_governed_propeller_holds_its_speed_and_gives_its_thrust(void) {
    rigsim_world *world = new_tunnel();
    rigsim_desc *desc = new_desc();
    rigsim_actor actor = run_up(world, desc, build_propeller(desc, 2.25, 3e6), 15);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_RPM, 0), 1010, 1);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 0), 101, 0.1);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_TORQUE, 0), 99, 0.2);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_PITCH, 0) / DEGREE, 25.6, 1.5);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0), 48500, 2000);
    blow(world, 100, 0);
    run_for(world, 8);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_PITCH, 0) / DEGREE, 31.6, 0.5);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0), 24500, 700);
    rigsim_world_destroy(world);
}

static void a_propeller_reverses_and_runs_down(void) {
    rigsim_world *world = new_tunnel();
    rigsim_desc *desc = new_desc();
    rigsim_actor actor = run_up(world, desc, build_propeller(desc, 2.25, 3e6), 2);
    set_control(world, actor, RIGSIM_CONTROL_AIR_REVERSE, 0, 1);
    run_for(world, 10);
    CHECK(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_PITCH, 0) < -4 * DEGREE);
    CHECK(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0) < -10000);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 0);
    run_for(world, 15);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), RIGSIM_AIR_ENGINE_OFF);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_RPM, 0), 0, 0.1);
    rigsim_world_destroy(world);
}

static void wash_blows_over_a_wing_and_a_couple_node_takes_the_torque(void) {
    rigsim_world *world = new_tunnel();
    rigsim_desc *desc = new_desc();
    rigsim_propeller propeller = build_propeller(desc, 1, 150e3);
    propeller.fixed_pitch = (float)(20 * DEGREE);
    propeller.couple_node = add_node(desc, 0, 2, 0, HEAVY);
    rigsim_wing wing = flat_wing(desc, add_stock_airfoil(desc, RIGSIM_AIRFOIL_CLARK_Y), 1, 4, HEAVY);
    ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
    rigsim_actor actor = run_up(world, desc, propeller, 20);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_PITCH, 0), 20 * DEGREE, 1e-6);

    double lift = 0, side_force = -node_of(world, actor, propeller.couple_node).velocity[2] * HEAVY;
    for (int corner = 0; corner < 8; corner++)
        lift -= node_of(world, actor, wing.nodes[corner]).velocity[1] * HEAVY / 2;
    run_for(world, 1);
    for (int corner = 0; corner < 8; corner++)
        lift += node_of(world, actor, wing.nodes[corner]).velocity[1] * HEAVY / 2;
    side_force += node_of(world, actor, propeller.couple_node).velocity[2] * HEAVY;

    // Half the span is behind the disc, and meets half the wash. Clockwise from behind, the top goes right.
    double wash =
        sqrt(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0) / (SEA_LEVEL_DENSITY / 2 * PI));
    double expected = SEA_LEVEL_DENSITY / 2 * pow(wash / 4, 2) * 4 * (0.47 + 8.0 / 3 * 0.07);
    CHECK_NEAR(lift, expected, 0.02 * expected);
    double torque = 150e3 / (signal_of(world, actor, RIGSIM_SIGNAL_PROPELLER_RPM, 0) * PI / 30);
    CHECK_NEAR(side_force, -torque / 2, 0.01 * torque);
    rigsim_world_destroy(world);
}

static void a_propeller_that_loses_a_blade_fails(void) {
    rigsim_world *world = new_tunnel();
    rigsim_desc *desc = new_desc();
    rigsim_propeller propeller = build_propeller(desc, 1, 150e3);
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS); i++) {
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        beam.strength = beam.a == FIRST_TIP || beam.b == FIRST_TIP ? 2000 : beam.strength;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
    }
    rigsim_actor actor = run_up(world, desc, propeller, 3);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), RIGSIM_AIR_ENGINE_FAILED);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0), 0, 0);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_AIR_ENGINE_FAILED, NULL), 1);
    rigsim_world_destroy(world);
}

static void a_propeller_without_a_radius_is_reported(void) {
    rigsim_desc *desc = new_desc();
    rigsim_propeller propeller = build_propeller(desc, 1, 150e3);
    propeller.tips[0] = HUB;
    ADD_ROW(desc, RIGSIM_TABLE_PROPELLERS, propeller);
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_rig_create(desc, NULL, &rig, &report));
    CHECK(find_diagnostic(report, "unusable-propeller", NULL));
    rigsim_report_destroy(report);
    rigsim_rig_release(rig);

    rigsim_world *world = new_tunnel();
    rigsim_actor actor = run_up(world, desc, propeller, 1);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), RIGSIM_AIR_ENGINE_FAILED);
    CHECK_EQUAL(state_of(world, actor).flags, 0);
    rigsim_world_destroy(world);
}

// Of 50 kN dry and 80 kN wet, on loose nodes.
static rigsim_actor mount_jet(rigsim_world *world, double node_mass) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_jet, jet, RIGSIM_TABLE_JETS);
    jet.front_node = add_node(desc, -3, 0, 0, node_mass);
    jet.back_node = add_node(desc, 0, 0, 0, node_mass);
    jet.flags = RIGSIM_JET_REVERSIBLE, jet.dry_thrust = 50e3f, jet.wet_thrust = 80e3f;
    ADD_ROW(desc, RIGSIM_TABLE_JETS, jet);
    return place(world, desc, 0, 0, 0);
}

static void a_jet_spools_up_burns_and_reverses(void) {
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_jet(world, HEAVY);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_AIR_THROTTLE, 0, 1);
    run_for(world, 3);
    CHECK_NEAR(measure_load(world, actor).force[0], -50e3 * (1 - exp(-0.3 * 3.02)), 100);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AFTERBURNER, 0), 0);
    run_for(world, 3);
    CHECK_NEAR(measure_load(world, actor).force[0], -30e3 - 50e3 * (1 - exp(-0.3 * 6.04)), 100);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AFTERBURNER, 0), 1);
    set_control(world, actor, RIGSIM_CONTROL_AIR_THROTTLE, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_AIR_REVERSE, 0, 1);
    run_for(world, 30);
    CHECK_NEAR(measure_load(world, actor).force[0], 0.2 * 50e3, 100);
    rigsim_world_destroy(world);
}

static void ignition_starts_a_warm_up_that_sleep_does_not_stop(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = mount_jet(world, HEAVY);
    set_control(world, actor, RIGSIM_CONTROL_AIR_IGNITION, 0, 1);
    run_for(world, 14);
    // The spool lags behind a ramp that reaches 20% in 15 s.
    double lag = (1 - exp(-0.3 * 14)) / 0.3;
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 0), 20 * (14 - lag) / 15, 0.05);
    set_control(world, actor, RIGSIM_CONTROL_AIR_IGNITION, 0, 0);
    CHECK_NEAR(measure_load(world, actor).force[0], 0, 0);
    rigsim_world_destroy(world);
}

static void a_crushed_jet_fails(void) {
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_jet(world, 1000);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    run_for(world, 1);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), RIGSIM_AIR_ENGINE_FAILED);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, 0), 0, 0);
    CHECK_OK(rigsim_actor_repair(world, actor));
    run_for(world, 0.05);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), RIGSIM_AIR_ENGINE_RUNNING);
    rigsim_world_destroy(world);
}

static void deep_water_puts_a_jet_out_until_it_is_lit_again(void) {
    const double levels[] = {0.5, 1.5, -5, -5}, switches[] = {1, 1, 1, 0}, running[] = {1, 0, 0, 0};
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_jet(world, HEAVY);
    for (int i = 0; i < 8; i++) {
        CHECK_OK(rigsim_world_set_still_water(world, levels[i % 4]));
        set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, switches[i % 4]);
        run_for(world, 0.05);
        CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, 0), running[i % 4]);
        CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0) > 0, running[i % 4]);
    }
    rigsim_world_destroy(world);
}

static void the_instruments_stay_with_the_body(void) {
    rigsim_desc *desc = new_desc();
    uint32_t nose = add_node(desc, 0, 3, 0, 1), block = add_block(desc, 2, 1, 1, 4e4);
    rigsim_beam strap;
    uint32_t index = add_beam(desc, nose, block, 1e5, 10);
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, index, strap);
    strap.strength = 100;
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, index, strap);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_ALTITUDE, 0), 3, 1e-6);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, nose, (double[]){0, 30, 0}));
    run_for(world, 1);
    CHECK(node_of(world, actor, nose).position[1] > 10);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_ALTITUDE, 0), 0.5, 0.51);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIRSPEED, 0), 0, 0.01);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_VERTICAL_SPEED, 0), 0, 0.01);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(deep_water_puts_a_jet_out_until_it_is_lit_again), CASE(the_instruments_stay_with_the_body),
          CASE(a_governed_propeller_holds_its_speed_and_gives_its_thrust),
          CASE(a_propeller_reverses_and_runs_down),
          CASE(wash_blows_over_a_wing_and_a_couple_node_takes_the_torque),
          CASE(a_propeller_that_loses_a_blade_fails), CASE(a_propeller_without_a_radius_is_reported),
          CASE(a_jet_spools_up_burns_and_reverses), CASE(ignition_starts_a_warm_up_that_sleep_does_not_stop),
          CASE(a_crushed_jet_fails))
