// Differentials, the transfer case and tyre pressure.
#include "actor/actor.h"
#include "garage.h"

static void pull_away(rigsim_desc *desc) {
    add_default_engine(desc);
    test_in_the_air(desc);
    SET(SELECTOR, RIGSIM_SELECTOR_FIRST);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
}

static void split_shares_equally_and_open_favours_the_faster_wheel(void) {
    rigsim_desc *desc = new_stand(2, 2);
    add_switchable_differential(desc, 0, 1, 1, 0, (uint32_t[]){RIGSIM_COUPLING_SPLIT, RIGSIM_COUPLING_OPEN},
                                2);
    pull_away(desc);
    spin_wheel(0, 2);
    run(1);
    CHECK(WHEEL(TORQUE, 0) > 100 && WHEEL(TORQUE, 0) == WHEEL(TORQUE, 1));
    CHECK_NEAR(WHEEL(SPEED, 0) - WHEEL(SPEED, 1), 2, 0.05);
    SET(AXLE_MODE, 1);
    run(TICK);
    CHECK_EQUAL(GET(AXLE_COUPLING), RIGSIM_COUPLING_OPEN);
    CHECK_NEAR(WHEEL(TORQUE, 0) / WHEEL(TORQUE, 1), WHEEL(SPEED, 0) / WHEEL(SPEED, 1), 0.01);
    SET(AXLE_MODE, 2);
    run(TICK);
    CHECK_EQUAL(GET(AXLE_COUPLING), RIGSIM_COUPLING_SPLIT);
}

// Sides of one wheel, two and three each take their own path.
static void a_viscous_coupling_evens_out_speeds_and_keeps_momentum(void) {
    for (uint32_t size = 1; size <= 3; size++) {
        rigsim_desc *desc = new_stand(2 * size, 0);
        add_differential(desc, 0, size, size, RIGSIM_COUPLING_VISCOUS);
        test_in_the_air(desc);
        for (uint32_t i = 0; i < size; i++)
            spin_wheel(i, 2);
        run(TICK);
        double slip = WHEEL(SPEED, 0) - WHEEL(SPEED, size);
        run(TICK);
        // The coupling acts a step late, so a step leaves the root of x^2 - x + gain.
        double gain = 2 * 1e4 * STEP / (size * WHEEL_MASS * WHEEL_RADIUS);
        double left = pow((1 + sqrt(1 - 4 * gain)) / 2, TICK / STEP);
        CHECK_NEAR((WHEEL(SPEED, 0) - WHEEL(SPEED, size)) / slip, left, 0.01 * left);
        run(0.2);
        CHECK_NEAR(WHEEL(SPEED, 0), 1, 0.005);
        CHECK_NEAR(WHEEL(SPEED, 2 * size - 1), 1, 0.005);
    }
}

static void a_locked_one_also_winds_back_the_twist(void) {
    rigsim_desc *desc = new_stand(2, 0);
    add_differential(desc, 0, 1, 1, RIGSIM_COUPLING_LOCKED);
    test_in_the_air(desc);
    spin_wheel(0, 2);
    run(0.3);
    CHECK_NEAR(WHEEL(SPEED, 1), 1, 0.005);
    const uint32_t first_tread = 3, nodes_per_wheel = 26;
    rigsim_node_state a = node_of(garage.world, garage.actor, first_tread);
    rigsim_node_state b = node_of(garage.world, garage.actor, first_tread + nodes_per_wheel);
    CHECK_NEAR(hypot(a.position[0] - b.position[0], a.position[1] - b.position[1]), 0, 1e-4);
}

static void an_undriven_axle_gets_what_the_inter_axle_passes(void) {
    rigsim_desc *desc = new_stand(4, 2);
    add_switchable_differential(desc, 0, 2, 2, RIGSIM_DIFFERENTIAL_INTER_AXLE,
                                (uint32_t[]){RIGSIM_COUPLING_LOCKED, RIGSIM_COUPLING_OPEN}, 2);
    pull_away(desc);
    run(1);
    CHECK(WHEEL(SPEED, 3) > 3);
    CHECK_NEAR(WHEEL(SPEED, 3), WHEEL(SPEED, 0), 0.01);
    SET(INTER_AXLE_MODE, 1);
    run(TICK);
    CHECK_EQUAL(GET(COUPLING), RIGSIM_COUPLING_OPEN);
}

static void a_lost_wheel_takes_its_share_and_drags_no_other(void) {
    rigsim_desc *desc = new_stand(2, 2);
    add_differential(desc, 0, 1, 1, RIGSIM_COUPLING_LOCKED);
    NEW_ROW(rigsim_break_group, group, RIGSIM_TABLE_BREAK_GROUPS);
    uint32_t pin = add_beam(desc, 0, 1, 1, 0);
    group.triggers = add_indices(desc, &pin, 1);
    group.wheels = add_indices(desc, (uint32_t[]){1}, 1);
    ADD_ROW(desc, RIGSIM_TABLE_BREAK_GROUPS, group);
    pull_away(desc);
    run(1);
    rs_beam_break_groups(rs_scene_actor(rs_scene_of(garage.world), garage.actor), pin);
    run(TICK);
    double clutch = GET(CLUTCH_TORQUE);
    run(STEP);
    CHECK(WHEEL(DETACHED, 1));
    CHECK_NEAR(WHEEL(TORQUE, 0), clutch / 2, 0.01);
    CHECK_NEAR(GET(DRIVE_SPEED), WHEEL(SPEED, 0) / 2, 1e-4);
}

static void reversed_wheels_can_be_left_out_of_the_mean(void) {
    for (int ignored = 0; ignored <= 1; ignored++) {
        rigsim_desc *desc = new_stand(2, 2);
        set_wheel_flags(desc, 1, DRIVEN | RIGSIM_WHEEL_REVERSED);
        rigsim_engine engine = default_engine();
        engine.flags = ignored ? RIGSIM_ENGINE_IGNORES_REVERSED : 0;
        ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
        test_in_the_air(desc);
        spin_wheel(0, 2), spin_wheel(1, -2);
        run(TICK);
        CHECK_NEAR(GET(DRIVE_SPEED), ignored ? 1 : 2, 0.01);
    }
}

static void pull_away_with_transfer_case(uint32_t flags) {
    rigsim_desc *desc = new_stand(4, 2);
    NEW_ROW(rigsim_transfer_case, transfer, RIGSIM_TABLE_TRANSFER_CASES);
    transfer.flags = flags;
    transfer.wheels = add_indices(desc, (uint32_t[]){2, 3}, 2);
    transfer.ratios = add_numbers(desc, (float[]){2}, 1);
    ADD_ROW(desc, RIGSIM_TABLE_TRANSFER_CASES, transfer);
    add_switchable_differential(desc, 0, 2, 2, RIGSIM_DIFFERENTIAL_INTER_AXLE | RIGSIM_DIFFERENTIAL_TRANSFER,
                                (uint32_t[]){RIGSIM_COUPLING_LOCKED}, 1);
    pull_away(desc);
    SET(TRANSFER_RANGE, 1);
    run(1);
}

static void the_transfer_case_adds_an_axle_and_a_low_range(void) {
    pull_away_with_transfer_case(0);
    CHECK(WHEEL(SPEED, 0) > 3 && fabs(WHEEL(SPEED, 2)) < 1e-3 && GET(TRANSFER_RATIO) == 1);
    SET(ALL_WHEEL_DRIVE, 1);
    run(0.5);
    CHECK(GET(ALL_WHEELS_DRIVEN) && GET(TRANSFER_RATIO) == 2);
    CHECK_NEAR(WHEEL(SPEED, 2), GET(ENGINE_RPM) / RPM_PER_RADIAN / 32 * WHEEL_RADIUS, 0.05);

    pull_away_with_transfer_case(RIGSIM_TRANSFER_TWO_WHEEL_LOW);
    CHECK(!GET(ALL_WHEELS_DRIVEN) && GET(TRANSFER_RATIO) == 2);
    pull_away_with_transfer_case(RIGSIM_TRANSFER_FULL_TIME);
    CHECK(GET(ALL_WHEELS_DRIVEN) && WHEEL(SPEED, 2) > 1);
}

static void coast_on_light_wheels(uint32_t coupling) {
    rigsim_desc *desc = new_cart(20);
    add_differential(desc, 0, 2, 2, coupling);
    add_differential(desc, 0, 1, 1, coupling);
    add_differential(desc, 2, 3, 1, coupling);
    rigsim_engine engine = default_engine();
    engine.clutch_stiffness = 5000;
    engine.torque = 300;
    engine.inertia = 1;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    NEW_ROW(rigsim_slip_control, traction, RIGSIM_TABLE_TRACTION_CONTROL);
    ADD_ROW(desc, RIGSIM_TABLE_TRACTION_CONTROL, traction);
    test_in_world(desc, new_world(GRAVITY / 4, RIGSIM_WORLD_NO_SLEEP)); // as light tyres are soft
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(3);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    run(0.5);
    CHECK(GET(FORWARD_SPEED) > 1);
    for (int i = 0; i < 4; i++) {
        double before = kinetic_energy();
        run(0.5);
        CHECK_THAT(kinetic_energy() < before, "coupling %u gains energy", (unsigned)coupling);
    }
    CHECK(!(state_of(garage.world, garage.actor).flags & RIGSIM_ACTOR_BLOWN_UP) && GET(BROKEN_BEAMS) == 0);
}

static void light_wheels_stay_calm_with_every_coupling(void) {
    for (uint32_t coupling = RIGSIM_COUPLING_SPLIT; coupling <= RIGSIM_COUPLING_LOCKED; coupling++)
        coast_on_light_wheels(coupling);
}

static void tyre_pressure_sets_the_springs_once_it_changes(void) {
    rigsim_desc *desc = new_stand(1, 0);
    uint32_t gauge = add_beam(desc, 0, 1, 1234, 0);
    rigsim_beam beam;
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, gauge, beam);
    beam.rest_length = 1.125f; // its ends are fixed 1 m apart
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, gauge, beam);
    rigsim_wheel wheel;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    wheel.pressure_beams = add_indices(desc, &gauge, 1);
    SET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    test_in_the_air(desc);
    run(0.1);
    CHECK_NEAR(beam_of(garage.world, garage.actor, gauge).stress / 0.125, 1234, 0.1);
    SET(TYRE_INFLATION, 1);
    run(1);
    CHECK_NEAR(GET(TYRE_PRESSURE), 60, 0.01);
    CHECK_NEAR(beam_of(garage.world, garage.actor, gauge).stress / 0.125, 61e4, 100);
    SET(TYRE_INFLATION, -1);
    run_until(RIGSIM_SIGNAL_TYRE_PRESSURE, 20, 10);
    run(2);
    CHECK_NEAR(GET(TYRE_PRESSURE), 20 * exp(-2 * 0.347), 0.06);
}

TEST_MAIN(CASE(split_shares_equally_and_open_favours_the_faster_wheel),
          CASE(a_viscous_coupling_evens_out_speeds_and_keeps_momentum),
          CASE(a_locked_one_also_winds_back_the_twist),
          CASE(an_undriven_axle_gets_what_the_inter_axle_passes),
          CASE(a_lost_wheel_takes_its_share_and_drags_no_other),
          CASE(reversed_wheels_can_be_left_out_of_the_mean),
          CASE(the_transfer_case_adds_an_axle_and_a_low_range),
          CASE(light_wheels_stay_calm_with_every_coupling),
          CASE(tyre_pressure_sets_the_springs_once_it_changes))
