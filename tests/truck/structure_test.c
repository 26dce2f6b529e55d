// Masses, wheels, shocks, surfaces, groups and the frame, on files small enough to work out by hand.
#include "parsed.h"

#include "base/maths.h"

static void dry_mass_goes_by_beam_length_and_cargo_by_count(void) {
    parse("Test\nglobals\n600,80\nminimass\n30 l\nnodes\n0,0,0,0,l\n1,1,0,0,l\n2,0,2,0,l "
          "5\n3,0,0,4\n4,0,0,0,l 9\n"
          "beams\n0,1\n0,2\n");
    const double masses[] = {340, 140, 205, 30, 9}, payloads[] = {40, 40, 5, 0, 9};
    for (uint32_t i = 0; i < 5; i++) {
        CHECK_CLOSE(NODE(i)->mass, masses[i]);
        CHECK_CLOSE(NODE(i)->payload, payloads[i]);
    }
    CHECK_CLOSE(NODE(0)->buoyancy, 40);
    parse(FOUR_NODES "globals\n9000,0\nropes\n0,1\n");
    CHECK(NODE(0)->mass == 4500 && NODE(1)->mass == 100);
}

static void a_weightless_node_gets_a_token_mass(void) {
    parse(FOUR_NODES "minimass\n0\nglobals\n100,0\nbeams\n0,1\n");
    CHECK(NODE(0)->mass == 50 && NODE(2)->mass > 0 && NODE(2)->mass < 1 && warned("weightless-node", 5, 1));
}

static void wheels_know_their_axle_rings_and_reaction(void) {
    parse(FOUR_NODES
          "wheels2\n0.3,0.5,0,2,3,0,9999,3,2,1,60,7,8,9,10,a,b\n"
          "wheels\n0.5,0,2,0,3,9999,4,1,3,60,1000,10,a,b\n0.5,0,2,1,1,9999,0,0,1,60,1000,10,a,b\n");
    CHECK(COUNT(WHEELS) == 2 && warned("no-axle", 11, 9));
    const rigsim_wheel *plain = ROW(wheel, WHEELS, 0), *rimmed = ROW(wheel, WHEELS, 1);
    CHECK(plain->flags == (RIGSIM_WHEEL_DRIVEN | RIGSIM_WHEEL_SERVICE_BRAKE) && plain->near_node == 3);
    CHECK(indices_are(plain->ring, "4 5 6 7") && plain->other_ring.count == 0 && plain->reaction == 0.5f);
    CHECK(rimmed->axle_a == 0 && rimmed->axle_b == 3 && rimmed->near_node == 0 && rimmed->reaction == -0.5f);
    CHECK(rimmed->flags & RIGSIM_WHEEL_REVERSED && rimmed->flags & RIGSIM_WHEEL_BRAKES_TURNING_LEFT);
    CHECK(indices_are(rimmed->other_ring, "8 9 10 11") && indices_are(rimmed->ring, "12 13 14 15"));
    CHECK_EQUAL(rimmed->pressure_beams.count, 28);
    for (uint32_t i = 0; i < 28; i++)
        CHECK(BEAM(rigsim_desc_indices(parsed, &rimmed->pressure_beams)[i])->spring == 9);
}

static void shocks_convert_their_bounds(void) {
    parse(FOUR_NODES "shocks\n0,3,1,2,1,2,1.5,mR\nshocks2\n0,3,1,2,3,4,5,6,7,8,1,6,1,Ms\n"
                     "shocks3\n0,3,1,2,3,4,5,6,7,8,9,10,0.1,0.2,1\n");
    CHECK(BEAM(0)->short_bound == 0.25f && BEAM(0)->long_bound == 0.5f && BEAM(0)->rest_length == 6);
    CHECK(ROW(leveller, LEVELLERS, 0)->gain == 1 && BEAM(1)->short_bound == 0.75f &&
          BEAM(1)->long_bound == 0.5f);
    const rigsim_shock *second = ROW(shock, SHOCKS, 0), *third = ROW(shock, SHOCKS, 1);
    CHECK(second->beam == 1 && second->law == RIGSIM_SHOCK_CUSHIONED);
    CHECK(second->compression.damping_progression == 4 && second->rebound.spring_progression == 7);
    CHECK(third->law == RIGSIM_SHOCK_TWO_SPEED && third->compression.split_speed == 4);
    CHECK(third->rebound.spring == 6 && third->rebound.slow_factor == 8 && third->rebound.fast_factor == 10);
}

static void triangles_set_what_nodes_touch(void) {
    const uint32_t others = RIGSIM_NODE_TOUCHES_OTHERS, ground = RIGSIM_NODE_TOUCHES_GROUND;
    parse(FOUR_NODES);
    CHECK_EQUAL(NODE(3)->flags, ground | others);
    parse(FOUR_NODES "submesh_groundmodel ice\nsubmesh\ncab\n0,1,2,D\n0,1,3,sr\ncontacters\n1\n");
    CHECK(COUNT(TRIANGLES) == 1 && text_is(ROW(triangle, TRIANGLES, 0)->surface, "ice"));
    CHECK(NODE(0)->flags == (ground | others) && NODE(3)->flags == ground);
    CHECK_EQUAL(NODE(1)->flags, ground | others | RIGSIM_NODE_TOUCHES_LINKED | RIGSIM_NODE_TOUCHES_SELF);
    const float buoyancies[] = {2, 1, 0}, drags[] = {2, 0, 1};
    for (uint32_t i = 0; i < 3; i++) {
        const rigsim_hull_triangle *hull = ROW(hull_triangle, HULL_TRIANGLES, i);
        CHECK(hull->buoyancy == buoyancies[i] && hull->drag == drags[i]);
    }
}

static void groups_gather_their_members(void) {
    parse(FOUR_NODES "beams\ndetacher_group -2\n0,1\ndetacher_group -5\n0,1\ndetacher_group 2\n0,2\n0,3\n"
                     "wheels\n0.5,0,1,0,3,9999,0,0,1,60,1000,10,a,b\nwheeldetachers\n0,2\n1,2\n"
                     "collisionboxes\n0,1,2\n2, 3\n");
    const rigsim_break_group *group = ROW(break_group, BREAK_GROUPS, 0);
    CHECK(COUNT(BREAK_GROUPS) == 1 && text_is(group->name, "2") && warned("unknown-wheel", 19, 1));
    CHECK(indices_are(group->triggers, "10 11") && indices_are(group->beams, "10 11 8") &&
          indices_are(group->wheels, "0"));
    CHECK(indices_are(ROW(node_group, NODE_GROUPS, 0)->nodes, "0 1") &&
          indices_are(ROW(node_group, NODE_GROUPS, 1)->nodes, "2 3"));
}

static void a_missing_back_node_is_the_farthest(void) {
    parse(FOUR_NODES "cameras\n0,1,3\n2,1,3\n");
    const rigsim_vehicle *vehicle = ROW(vehicle, VEHICLE, 0);
    CHECK(vehicle->centre_node == 0 && vehicle->back_node == 1 && vehicle->left_node == 3);
    CHECK(vehicle->heading_offset == 0 && vehicle->flags == RIGSIM_VEHICLE_KEEP_CORNERS);
    parse(FOUR_NODES);
    CHECK_EQUAL(ROW(vehicle, VEHICLE, 0)->back_node, 3);
    CHECK_CLOSE(ROW(vehicle, VEHICLE, 0)->heading_offset, RS_PI / 2);
}

static void air_and_water_parts_arrive_in_si_units(void) {
    parse(every_keyword());
    const rigsim_wing *wing = ROW(wing, WINGS, 0);
    CHECK(wing->nodes[6] == 11 && wing->rudder == -1 && wing->hinge == 0.75f && wing->efficacy == 1);
    CHECK_CLOSE(wing->min_deflection, -RS_PI / 6);
    CHECK_EQUAL(ROW(airfoil, AIRFOILS, wing->airfoil)->shape, RIGSIM_AIRFOIL_NACA_0009);
    CHECK_CLOSE(ROW(airbrake, AIRBRAKES, 0)->max_angle, RS_PI / 4);
    CHECK(ROW(jet, JETS, 0)->wet_thrust == 15e3f && ROW(jet, JETS, 0)->flags == RIGSIM_JET_REVERSIBLE);
    CHECK(ROW(propeller, PROPELLERS, 0)->power == 3e5f &&
          ROW(propeller, PROPELLERS, 1)->tips[2] == RIGSIM_NONE);
    CHECK(ROW(propeller, PROPELLERS, 2)->couple_node == 9 && ROW(propeller, PROPELLERS, 2)->power == 2e5f);
    CHECK_CLOSE(ROW(propeller, PROPELLERS, 0)->fixed_pitch, RS_PI / 10);
    CHECK(ROW(screw, SCREWS, 0)->thrust == 5000 && ROW(intake, INTAKES, 0)->node == 12);
    CHECK_EQUAL(ROW(vehicle, VEHICLE, 0)->kind, RIGSIM_KIND_BOAT);
    parse(FOUR_NODES "fusedrag\n0,1,9\n2,1,autocalc,0.5\n");
    CHECK(ROW(fuselage, FUSELAGES, 0)->drag_area == 8 && ROW(vehicle, VEHICLE, 0)->node_drag == 0);
}

TEST_MAIN(CASE(dry_mass_goes_by_beam_length_and_cargo_by_count), CASE(a_weightless_node_gets_a_token_mass),
          CASE(wheels_know_their_axle_rings_and_reaction), CASE(shocks_convert_their_bounds),
          CASE(triangles_set_what_nodes_touch), CASE(groups_gather_their_members),
          CASE(a_missing_back_node_is_the_farthest), CASE(air_and_water_parts_arrive_in_si_units))
