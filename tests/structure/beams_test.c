// Each law of a beam against its closed form.
#include "bench.h"

#include <math.h>

static rigsim_beam two_sided(double stop_spring, double stop_damping, double blend_length) {
    rigsim_beam beam = rigid_beam(1000, 20);
    beam.law = RIGSIM_LAW_BOUNDED;
    beam.flags |= RIGSIM_BEAM_BLEND_CAPPED;
    beam.long_bound = 0;
    beam.stop_spring = (float)stop_spring, beam.stop_damping = (float)stop_damping;
    beam.blend_length = (float)blend_length;
    return beam;
}

static rigsim_beam plastic(rigsim_beam beam, double yield_force) {
    beam.flags |= RIGSIM_BEAM_PLASTIC;
    beam.yield_force = (float)yield_force;
    return beam;
}

static rigsim_beam_state first_beam(bench at) {
    return beam_of(at.world, at.actor, 0);
}

static void rates_in_tension_phase_in(void) {
    bench at = open_bench(new_ram(two_sided(9000, 100, 0.2)));
    CHECK_NEAR(tension_at(at, -0.1, 1), -100 + 20, 0.01);
    CHECK_NEAR(tension_at(at, 0.1, 1), 5000 * 0.1 + 60, 0.01);
    CHECK_NEAR(tension_at(at, 0.5, -1), 9000 * 0.5 - 100, 0.01);
    close_bench(at);
}

static void a_prop_only_pushes_and_tears_when_long(void) {
    rigsim_beam beam = two_sided(0, 0, 0);
    beam.break_stretch = 1;
    bench at = open_bench(new_ram(beam));
    CHECK_NEAR(tension_at(at, -0.1, -1), -120, 0.01);
    CHECK_NEAR(tension_at(at, 0.9, 1), 0, 0);
    CHECK(!(first_beam(at).flags & RIGSIM_BEAM_STATE_BROKEN));
    tension_at(at, 1.1, 1);
    CHECK(first_beam(at).flags & RIGSIM_BEAM_STATE_BROKEN);
    close_bench(at);
}

static rigsim_desc *new_strut(rigsim_beam beam) {
    beam.stop_spring = 51000, beam.blend_length = 0.1f;
    rigsim_desc *desc = new_ram(beam);
    NEW_ROW(rigsim_strut, strut, RIGSIM_TABLE_STRUTS);
    strut.short_travel = 0.2f, strut.long_travel = 0.1f, strut.split_speed = 0.5f;
    strut.compression = (rigsim_damper){100, 40, 1000};
    strut.rebound = (rigsim_damper){300, 80, 2000};
    ADD_ROW(desc, RIGSIM_TABLE_STRUTS, strut);
    return desc;
}

static void a_strut_damps_four_ways_and_has_stops(void) {
    rigsim_beam beam = rigid_beam(1000, 0);
    beam.flags |= RIGSIM_BEAM_SUSPENSION;
    bench at = open_bench(new_strut(beam));
    CHECK_NEAR(tension_at(at, 0.05, -0.4), 50 - 40, 0.01);
    CHECK_NEAR(tension_at(at, 0.05, -2), 50 - 50 - 60, 0.01);
    CHECK_NEAR(tension_at(at, 0.05, 0.4), 50 + 120, 0.01);
    CHECK_NEAR(tension_at(at, 0.05, 2), 50 + 150 + 120, 0.01);
    CHECK_NEAR(tension_at(at, 0.15, 0.4), 150 + 0.5 * 50000 * 0.05 + 0.5 * 120 + 0.5 * 800, 0.05);
    CHECK_NEAR(tension_at(at, -0.4, -1), -400 - 50000 * 0.2 - 1000, 0.05);
    set_control(at.world, at.actor, RIGSIM_CONTROL_SPRING_SCALE, 0, 2);
    set_control(at.world, at.actor, RIGSIM_CONTROL_DAMPING_SCALE, 0, 0.5);
    take_steps(at, RIGSIM_STEPS_PER_TICK);
    CHECK_NEAR(tension_at(at, 0.05, 0.4), 100 + 60, 0.01);
    close_bench(at);
}

static void a_gas_spring_follows_boyle_and_bursts(void) {
    rigsim_desc *desc = new_ram(rigid_beam(1000, 20));
    NEW_ROW(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS);
    gas.squeeze = 2, gas.burst_pressure = 1e6f;
    ADD_ROW(desc, RIGSIM_TABLE_GAS_SPRINGS, gas);
    bench at = open_bench(desc);
    const double absolute = 2e5 + ATMOSPHERE;
    CHECK_NEAR(tension_at(at, 0, 0), -2000, 0.01);
    CHECK_NEAR(tension_at(at, -0.25, -1), -0.01 * (2 * absolute - ATMOSPHERE) - 20, 0.05);
    CHECK_NEAR(tension_at(at, 0.5, 0), -0.01 * (absolute / 2 - ATMOSPHERE) + 500, 0.05);
    CHECK_NEAR(tension_at(at, -0.4, 0), 0, 0);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_BEAM_BREAK, NULL), 1);
    CHECK_NEAR(tension_at(at, -0.1, 0), 0, 0);
    close_bench(at);
}

// Plain beams and struts are stepped apart, so both are tried.
static void a_cutoff_lags_the_damped_rate(void) {
    const double retention = 1 / (1 + 2 * PI * 50 / RIGSIM_STEPS_PER_SECOND);
    rigsim_beam beam = rigid_beam(0, 300);
    beam.damping_cutoff = 50;
    for (int is_strut = 0; is_strut < 2; is_strut++) {
        bench at = open_bench(is_strut ? new_strut(beam) : new_ram(beam));
        set_velocity(at, 1, 0.4, 0, 0);
        for (int step = 1; step <= 30; step++) {
            take_steps(at, 1);
            CHECK_NEAR(first_beam(at).stress, -120 * (1 - pow(retention, step)), 0.01);
        }
        close_bench(at);
    }
}

static void a_rest_length_settles_along_a_line(void) {
    rigsim_beam beam = rigid_beam(1000, 0);
    beam.rest_length = 1.2f, beam.settle_time = 0.5f;
    bench at = open_bench(new_ram(beam));
    CHECK_NEAR(first_beam(at).rest_length, 1, 0);
    run_for(at.world, 0.125);
    CHECK_NEAR(first_beam(at).rest_length, 1.05, 1e-6);
    run_for(at.world, 1);
    CHECK(first_beam(at).rest_length == 1.2f);

    static unsigned char bytes[1 << 14];
    uint64_t size;
    CHECK_OK(rigsim_world_save(at.world, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_world_restore(at.world, bytes, size, NULL, 0, NULL));
    CHECK(first_beam(at).rest_length == 1.2f);
    close_bench(at);
}

static void a_plastic_beam_holds_its_yield_force_up_to_its_limits(void) {
    rigsim_beam beam = plastic(rigid_beam(1e4, 0), 100);
    beam.min_set = 0.8f, beam.max_set = 1.3f, beam.strength = 5000;
    bench at = open_bench(new_ram(beam));
    tension_at(at, 0.1, 0);
    CHECK_NEAR(tension_at(at, 0.1, 0), 100, 0.01);
    tension_at(at, 0.2, 0);
    CHECK_NEAR(first_beam(at).rest_length, 1.19, 1e-6);
    CHECK_NEAR(tension_at(at, 0.185, 0), -50, 0.01);
    tension_at(at, 0.5, 0);
    CHECK_NEAR(tension_at(at, 0.5, 0), 2000, 0.01);
    tension_at(at, 0, 0);
    tension_at(at, -0.3, 0);
    CHECK_NEAR(first_beam(at).rest_length, 0.8, 1e-6);
    CHECK_EQUAL(first_beam(at).flags, RIGSIM_BEAM_STATE_BENT);
    tension_at(at, -0.75, 0);
    CHECK(first_beam(at).flags & RIGSIM_BEAM_STATE_BROKEN);
    close_bench(at);
}

// The strut yields 0.1 m into its long stop, and the two-sided beam at 0.6 m.
static void stops_yield_at_their_own_force(void) {
    bench strut = open_bench(new_strut(plastic(rigid_beam(1000, 0), 5200)));
    bench sided = open_bench(new_ram(plastic(two_sided(9000, 0, 0.2), 5400)));
    for (int i = 0; i < 100; i++)
        tension_at(strut, 0.7, 0), tension_at(sided, 0.7, 0);
    CHECK_NEAR(first_beam(strut).rest_length, 1.5, 1e-4);
    CHECK_NEAR(first_beam(sided).rest_length, 1.1, 1e-4);
    close_bench(strut);
    close_bench(sided);
}

// A right angle at node 2, with legs of 3 and 4 m.
static bench open_elbow(double mass) {
    rigsim_desc *desc = new_desc();
    add_node(desc, 3, 0, 0, mass);
    add_node(desc, 0, 4, 0, 2 * mass);
    NEW_ROW(rigsim_elbow, elbow, RIGSIM_TABLE_ELBOWS);
    elbow.corner = add_node(desc, 0, 0, 0, 3 * mass);
    elbow.beam = add_beam(desc, 0, 1, 1000, 20);
    elbow.open_spring = 3000;
    ADD_ROW(desc, RIGSIM_TABLE_ELBOWS, elbow);
    return open_bench(desc);
}

static void an_elbow_holds_its_angle_and_not_its_legs(void) {
    bench at = open_elbow(UNSTOPPABLE / 10);
    set_velocity(at, 0, 2, 0, 0);
    run_for(at.world, 0.1);
    CHECK_NEAR(first_beam(at).stress, 0, 0.01);
    for (int side = -1; side <= 1; side += 2) {
        const float shape[9] = {3, 0, 0, 2.4f * (float)side, 3.2f, 0, 0, 0, 0}, still[9] = {0};
        CHECK_OK(rigsim_actor_write_positions(at.world, at.actor, NULL, shape, 0, 3));
        CHECK_OK(rigsim_actor_write_velocities(at.world, at.actor, NULL, still, 0, 3));
        take_steps(at, 1);
        CHECK_NEAR(first_beam(at).stress, (side < 0 ? 3000 : 1000) * (5 - hypot(3 - 2.4 * side, 3.2)), 0.02);
    }
    close_bench(at);
}

static void an_elbow_keeps_momentum_and_damps_its_swing(void) {
    bench at = open_elbow(1);
    set_velocity(at, 0, 0.1, 1, 0.3);
    check_momentum_is_kept(at, 3, 0.01);
    CHECK(fabsf(first_beam(at).stress) > 1);
    check_momentum_is_kept(at, 3, 1);
    CHECK(fabsf(first_beam(at).stress) < 0.1);
    close_bench(at);
}

static void a_beam_has_one_law(void) {
    rigsim_desc *desc = new_strut(rigid_beam(1000, 0));
    NEW_ROW(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS);
    ADD_ROW(desc, RIGSIM_TABLE_GAS_SPRINGS, gas);
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_EQUAL(rigsim_rig_create(desc, NULL, &rig, &report), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "two-laws", NULL));
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
}

// Two beams in line on a 0.5 kg node, which bears 2000 N s/m or 8e6 N/m in all. Returns the first as
// compiled.
static rigsim_beam capped(double spring, double damping, const char *code) {
    rigsim_desc *desc = new_desc();
    add_node(desc, 0, 0, 0, 0.5);
    add_beam(desc, 0, add_fixed_node(desc, 1, 0, 0), spring, damping);
    add_beam(desc, 0, add_fixed_node(desc, -1, 0, 0), spring, damping);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.flags |= RIGSIM_VEHICLE_CAP_DAMPING;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    rigsim_beam beam;
    CHECK_OK(rigsim_rig_create(desc, NULL, &rig, &report));
    CHECK(code ? find_diagnostic(report, code, NULL) : !find_diagnostic(report, "damping-capped", NULL));
    GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_BEAMS, 0, beam);
    rigsim_report_destroy(report);
    rigsim_rig_release(rig);

    bench at = open_bench(desc);
    set_velocity(at, 0, 1, 0, 0);
    run_for(at.world, 1);
    CHECK_NEAR(node_of(at.world, at.actor, 0).velocity[0], 0, 1e-3);
    close_bench(at);
    return beam;
}

static void the_cap_takes_no_more_than_it_must(void) {
    CHECK_NEAR(capped(1e6, 700, NULL).damping, 700, 0);
    rigsim_beam beam = capped(1e6, 8000, "damping-capped");
    CHECK_NEAR(beam.spring, 1e6, 0);
    CHECK_NEAR(beam.damping / 1000 + beam.spring / 4e6, 0.965, 0.016);
    beam = capped(8e6, 100, "spring-capped");
    CHECK_NEAR(beam.damping / 1000 + beam.spring / 4e6, 0.965, 0.016);
}

TEST_MAIN(CASE(rates_in_tension_phase_in), CASE(a_prop_only_pushes_and_tears_when_long),
          CASE(a_strut_damps_four_ways_and_has_stops), CASE(a_gas_spring_follows_boyle_and_bursts),
          CASE(a_cutoff_lags_the_damped_rate), CASE(a_rest_length_settles_along_a_line),
          CASE(a_plastic_beam_holds_its_yield_force_up_to_its_limits), CASE(stops_yield_at_their_own_force),
          CASE(an_elbow_holds_its_angle_and_not_its_legs), CASE(an_elbow_keeps_momentum_and_damps_its_swing),
          CASE(a_beam_has_one_law), CASE(the_cap_takes_no_more_than_it_must))
