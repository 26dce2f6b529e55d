// Wings, fuselages and airbrakes in a wind tunnel.
#include "tunnel.h"

#include <math.h>
#include <string.h>

// Every wing here has a chord of 1 m and a span of 2 m, in a wind of 50 m/s.
static const double SPEED = 50, UNIT_FORCE = SEA_LEVEL_DENSITY / 2 * 50 * 50 * 2;

// One segment has one tip, whose two nodes each add the drag coefficient squared over 4 pi.
static double with_induced(double drag) {
    return drag + drag * drag / (2 * PI);
}

// Takes away the force that a moment coefficient adds along the normal.
static void check_coefficients(load found, double angle, double lift, double drag, double moment,
                               double tolerance) {
    double along = found.force[0] / UNIT_FORCE, normal = found.force[1] / UNIT_FORCE + 8.0 / 3 * moment;
    CHECK_NEAR(normal * cos(angle) - along * sin(angle), lift, tolerance);
    CHECK_NEAR(normal * sin(angle) + along * cos(angle), with_induced(drag), tolerance / 4);
}

static rigsim_actor mount_stock_wing(rigsim_world *world, uint32_t shape, const rigsim_wing *surface) {
    rigsim_desc *desc = new_desc();
    rigsim_wing flat = flat_wing(desc, add_stock_airfoil(desc, shape), 1, 2, HEAVY),
                wing = surface ? *surface : flat;
    for (int corner = 0; corner < 8; corner++)
        wing.nodes[corner] = flat.nodes[corner];
    ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
    return place(world, desc, 0, 0, 0);
}

static void lift_drag_and_moment_follow_the_polar(void) {
    const float polar[] = {-4, -4, 1, 0.4f, 0, 0, 0.2f, 0, 4, 4, 1, -0.4f};
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_airfoil, airfoil, RIGSIM_TABLE_AIRFOILS);
    CHECK_OK(rigsim_desc_add_numbers(desc, polar, 12, &airfoil.polar));
    rigsim_wing wing = flat_wing(desc, ADD_ROW(desc, RIGSIM_TABLE_AIRFOILS, airfoil), 1, 2, HEAVY);
    ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    for (int i = -24; i <= 24; i++) {
        double angle = i * 7.37 * DEGREE, drag = 0.2 + 0.2 * fabs(angle), moment = -0.1 * angle;
        blow(world, SPEED, angle);
        load found = measure_load(world, actor);
        check_coefficients(found, angle, angle, drag, moment, 1e-3);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_ANGLE_OF_ATTACK, 0), angle, 1e-4);
        // Nose up is about -z. The induced drag acts at the trailing edge.
        double induced = 0.75 * (with_induced(drag) - drag) * sin(angle);
        CHECK_NEAR(-found.moment[2] / UNIT_FORCE, -2 * moment - induced, 1e-3);
    }
    rigsim_world_destroy(world);
}

static void stock_airfoils_have_their_figures(void) {
    static const struct {
        uint32_t shape;
        double degrees, lift, drag, moment;
    } points[] = {
        {RIGSIM_AIRFOIL_NACA_0009, 5, 0.525, 0.0063, 0},
        {RIGSIM_AIRFOIL_NACA_0009, -20, -0.42, 0.036, 0.84},
        {RIGSIM_AIRFOIL_NACA_0009, 90, 0, 1.28, -0.32},
        {RIGSIM_AIRFOIL_CLARK_Y, 0, 0.47, 0.0091, -0.07},
        {RIGSIM_AIRFOIL_CLARK_Y, 180, 0.235, 0.036, 0},
        {RIGSIM_AIRFOIL_CLARK_Y, -150, 0.93, 0.206, 0.026},
        {RIGSIM_AIRFOIL_CLARK_Y, -40, -1.125, 0.325, 0.028},
        {RIGSIM_AIRFOIL_CLARK_Y, -30, -0.787, 0.137, -0.035},
        {RIGSIM_AIRFOIL_CLARK_Y, -25, -0.527, 0.07, -0.055},
        {RIGSIM_AIRFOIL_CLARK_Y, 30, 1.174, 0.163, -0.05},
        {RIGSIM_AIRFOIL_CLARK_Y, 60, 1.013, 0.84, -0.182},
        {RIGSIM_AIRFOIL_CLARK_Y, 160, -0.12, 0.235, -0.02},
        {RIGSIM_AIRFOIL_NACA_64_412, 5, 0.825, 0.0073, -0.067},
        {RIGSIM_AIRFOIL_NACA_64_618, 20, 1.55, 0.173, -0.1},
    };
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        rigsim_world *world = new_tunnel();
        rigsim_actor actor = mount_stock_wing(world, points[i].shape, NULL);
        double angle = points[i].degrees * DEGREE;
        blow(world, SPEED, angle);
        check_coefficients(measure_load(world, actor), angle, points[i].lift, points[i].drag,
                           points[i].moment, fabs(points[i].degrees) > 20 ? 0.015 : 2e-3);
        rigsim_world_destroy(world);
    }
}

static void a_wing_stalls_past_its_peak(void) {
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_stock_wing(world, RIGSIM_AIRFOIL_CLARK_Y, NULL);
    const double degrees[] = {-15.5, -14.5, 15, 15.5};
    for (int i = 0; i < 4; i++) {
        blow(world, SPEED, degrees[i] * DEGREE);
        run_for(world, 0.01);
        CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_WING_STALLED, 0), i == 0 || i == 3);
        CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_STALL, 0), i == 0 || i == 3);
    }
    rigsim_world_destroy(world);
}

static void a_flap_adds_lift_and_drag(void) {
    NEW_ROW(rigsim_wing, flap, RIGSIM_TABLE_WINGS);
    flap.flap = 1, flap.hinge = 0.75f, flap.min_deflection = (float)(-30 * DEGREE);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_stock_wing(world, RIGSIM_AIRFOIL_NACA_64_412, &flap);
    blow(world, SPEED, 5 * DEGREE);
    set_control(world, actor, RIGSIM_CONTROL_FLAPS, 0, 5);
    check_coefficients(measure_load(world, actor), 5 * DEGREE, 1.729, 0.0398, -0.3406, 6e-3);
    set_control(world, actor, RIGSIM_CONTROL_FLAPS, 0, 3);
    run_for(world, 0.01);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_WING_DEFLECTION, 0), -0.33 * 30 * DEGREE, 1e-6);
    rigsim_world_destroy(world);
}

static void an_all_moving_surface_turns_its_whole_section(void) {
    NEW_ROW(rigsim_wing, tail, RIGSIM_TABLE_WINGS);
    tail.flags = RIGSIM_WING_ALL_MOVING;
    tail.aileron = -0.5f, tail.elevator = 0.5f, tail.hinge = 0.5f, tail.max_deflection = (float)(10 * DEGREE);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_stock_wing(world, RIGSIM_AIRFOIL_NACA_0009, &tail);
    set_control(world, actor, RIGSIM_CONTROL_ELEVATOR, 0, 1);
    run_for(world, 1);
    blow(world, SPEED, 0);
    check_coefficients(measure_load(world, actor), 0, -0.525, 0.0063, 0, 2e-3);
    rigsim_world_destroy(world);
}

static void surfaces_go_out_and_back_at_four_a_second(void) {
    NEW_ROW(rigsim_wing, aileron, RIGSIM_TABLE_WINGS);
    aileron.aileron = 1, aileron.max_deflection = 0.5f;
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_stock_wing(world, RIGSIM_AIRFOIL_NACA_0009, &aileron);
    const double shares[] = {0.4, 0.8, 1, 1, 1, 0.6, 0.2, 0};
    for (int tenth = 0; tenth < 8; tenth++) {
        set_control(world, actor, RIGSIM_CONTROL_AILERON, 0, tenth < 5);
        run_for(world, 0.1);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_WING_DEFLECTION, 0), 0.5 * shares[tenth], 1e-5);
    }
    rigsim_world_destroy(world);
}

static void every_kind_of_surface_follows_its_controls(void) {
    const double aileron = 0.8, elevator = -0.5, left_rudder = 0.3, flap = -0.17;
    const struct {
        char letter;
        double command;
    } kinds[] = {
        {'n', 0},
        {'a', aileron},
        {'b', -aileron},
        {'f', flap},
        {'e', elevator},
        {'r', left_rudder},
        {'S', elevator},
        {'T', elevator},
        {'c', (aileron + elevator) / 2},
        {'V', (aileron + elevator) / 2},
        {'d', (elevator - aileron) / 2},
        {'U', (elevator - aileron) / 2},
        {'g', (aileron + flap) / 2},
        {'h', (flap - aileron) / 2},
        {'i', (left_rudder - elevator) / 2},
        {'j', (left_rudder + elevator) / 2},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char text[] = "wing\nnodes\n0, 0, 0, 1\n1, 0, 0, -1\n2, 1, 0, 1\n3, 1, 0, -1\nwings\n"
                      "0, 1, 0, 1, 2, 3, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, ?, 0.7, -10, 20, NACA0009.afl\nend\n";
        *strchr(text, '?') = kinds[i].letter;
        rigsim_world *world = new_tunnel();
        rigsim_actor actor = place(world, parse_desc(text), 0, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_AILERON, 0, aileron);
        set_control(world, actor, RIGSIM_CONTROL_ELEVATOR, 0, elevator);
        set_control(world, actor, RIGSIM_CONTROL_RUDDER, 0, -left_rudder);
        set_control(world, actor, RIGSIM_CONTROL_FLAPS, 0, 2);
        run_for(world, 1);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_WING_DEFLECTION, 0) / DEGREE,
                   kinds[i].command * (kinds[i].command < 0 ? 10 : 20), 0.02);
        rigsim_world_destroy(world);
    }
}

static void a_stretched_wing_tears(void) {
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = mount_stock_wing(world, RIGSIM_AIRFOIL_CLARK_Y, NULL);
    blow(world, SPEED, 0);
    for (int torn = 0; torn < 2; torn++) {
        float rear = torn ? 2.1f : 1.9f, nodes[] = {0, 0, 1, 0, 0, -1, rear, 0, 1, rear, 0, -1};
        CHECK_OK(rigsim_actor_write_positions(world, actor, NULL, nodes, 0, 4));
        CHECK_EQUAL(fabs(measure_load(world, actor).force[1]) < 1, torn);
        CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_WING_BROKEN, 0), torn);
        CHECK_EQUAL(count_events(world, RIGSIM_EVENT_WING_BROKEN, NULL), torn);
    }
    CHECK_OK(rigsim_actor_reset(world, actor, NULL));
    CHECK(measure_load(world, actor).force[1] > 0);
    rigsim_world_destroy(world);
}

static void wings_without_area_or_airspeed_give_nothing(void) {
    const double shapes[][3] = {{0, 2, 50}, {1, 0, 50}, {0, 0, 50}, {1, 2, 0}}; // chord, span, wind
    for (int i = 0; i < 4; i++) {
        rigsim_desc *desc = new_desc();
        rigsim_wing wing =
            flat_wing(desc, add_stock_airfoil(desc, RIGSIM_AIRFOIL_CLARK_Y), shapes[i][0], shapes[i][1], 1);
        ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
        rigsim_world *world = new_tunnel();
        rigsim_actor actor = place(world, desc, 0, 0, 0);
        blow(world, shapes[i][2], 0.1);
        load found = measure_load(world, actor);
        CHECK(found.force[0] == 0 && found.force[1] == 0 && found.force[2] == 0);
        CHECK(signal_of(world, actor, RIGSIM_SIGNAL_ANGLE_OF_ATTACK, 0) == 0);
        CHECK_EQUAL(state_of(world, actor).flags, 0);
        rigsim_world_destroy(world);
    }
}

static void a_fuselage_drags_by_its_area_and_the_density(void) {
    const double heights[] = {0, 3000, 50000}, densities[] = {1.225, 0.848, 0};
    for (int i = 0; i < 3; i++) {
        rigsim_desc *desc = new_desc();
        for (int node = 0; node < 11; node++)
            add_node(desc, node, 0, 0, HEAVY * (node + 1));
        NEW_ROW(rigsim_fuselage, fuselage, RIGSIM_TABLE_FUSELAGES);
        fuselage.drag_area = 8;
        ADD_ROW(desc, RIGSIM_TABLE_FUSELAGES, fuselage);
        rigsim_world *world = new_tunnel();
        rigsim_actor actor = place(world, desc, 0, heights[i], 0);
        blow(world, 100, 0);
        CHECK_NEAR(measure_load(world, actor).force[0], densities[i] / 2 * 8 * 100 * 100, 25);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_AIRSPEED, 0), 100, 1e-3);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_INDICATED_AIRSPEED, 0),
                   100 * sqrt(densities[i] / 1.225), 0.05);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_ALTITUDE, 0), heights[i], 1e-3);
        rigsim_world_destroy(world);
    }
}

static void an_airbrake_drags_by_the_sine_of_its_angle(void) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_airbrake, panel, RIGSIM_TABLE_AIRBRAKES);
    for (int corner = 0; corner < 4; corner++)
        panel.nodes[corner] = add_node(desc, corner, 0, 0, HEAVY);
    panel.width = 2, panel.length = 3, panel.max_angle = (float)(-60 * DEGREE);
    ADD_ROW(desc, RIGSIM_TABLE_AIRBRAKES, panel);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    blow(world, SPEED, 0);
    for (int notch = 0; notch <= 5; notch++) {
        set_control(world, actor, RIGSIM_CONTROL_AIRBRAKE, 0, notch);
        double area = 1.2 * 2 * 3 * sin(notch * 12 * DEGREE);
        CHECK_NEAR(measure_load(world, actor).force[0], SEA_LEVEL_DENSITY / 2 * SPEED * SPEED * area, 1);
    }
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(lift_drag_and_moment_follow_the_polar), CASE(stock_airfoils_have_their_figures),
          CASE(a_wing_stalls_past_its_peak), CASE(a_flap_adds_lift_and_drag),
          CASE(an_all_moving_surface_turns_its_whole_section),
          CASE(surfaces_go_out_and_back_at_four_a_second), CASE(every_kind_of_surface_follows_its_controls),
          CASE(a_stretched_wing_tears), CASE(wings_without_area_or_airspeed_give_nothing),
          CASE(a_fuselage_drags_by_its_area_and_the_density),
          CASE(an_airbrake_drags_by_the_sine_of_its_angle))
