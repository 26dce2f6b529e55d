// The keys of generated wheels.
#include "base/maths.h"
#include "shelf.h"

enum {
    RAYS = 8,
    RIM_BEAMS = 8 * RAYS,
    TYRE_BEAMS = 8 * RAYS, // of the tread, periphery and walls
};

// Its axle runs from a, of 4 kg, to b, a metre along the description's z.
static void load_wheel(const char *keys) {
    LOAD_PATTERN(
        MAIN(NODES
             "['a',0,0,0,{'nodeWeight':4}]['b',1,0,0]['c',2,0,0]]'pressureWheels':" WHEEL_HEADER
             "{'radius':0.5,'hubRadius':0.25,'tireWidth':0.3,'hubWidth':0.2,'numRays':8,'pressurePSI':30}"
             "{%s}['W','rim','tyre','a','b',9999,'',1]]"),
        keys);
}

static double radius_of(const char *name) {
    rigsim_node node = node_named(name);
    return hypotf(node.position[0], node.position[1]);
}

static void masses_may_be_totals(void) {
    load_wheel("'nodeWeight':2");
    CHECK(node_named("W.rim0").mass == 25 && node_named("W.tyre0").mass == 2);
    load_wheel("'nodeWeight':2,'hubNodeWeight':3,'hubWeight':8,'tireWeight':4");
    CHECK_NEAR(total_mass(), 54 + 8 + 4, 1e-5);
    load_wheel("'hubWeight':8,'tireWeight':4,'hubWeightGainRatio':0.25");
    CHECK_NEAR(node_named("W.tyre5").mass, 0.25 * 0.75, 1e-7);
    CHECK_NEAR(node_named("W.rim5").mass, 0.5 + 0.25 * 0.25 * 0.75, 1e-7);
}

static void negative_rim_rates_are_worked_out(void) {
    load_wheel("'hubNodeWeight':0.5,'nodeWeight':0.2,'hubBeamSpring':-0.5,'hubBeamDamp':-2");
    double rim = 0.85 * 0.5 - 0.33 * 0.2, axle = 4.0 / RAYS, spoke = axle * rim / (axle + rim);
    double a = 2 * atan(RS_PI * 0.25 / (RAYS * 0.2)), b = atan((0.15 + 0.1) / 0.25);
    const double masses[] = {0.5, 0.5, spoke, spoke};
    const double per_kg[] = {3e6 * (0.8 + 0.2 * cos(2 * a)), 3e6 * (0.8 + 0.2 * cos(a / 2)), 9.5e6,
                             8.5e6 * (0.75 + 0.25 * cos(3 * b - 0.666 * RS_PI))};
    for (uint32_t family = 0; family < 4; family++) {
        rigsim_beam beam = beam_at(family * 2 * RAYS);
        double spring = 0.5 * per_kg[family] * masses[family];
        CHECK_NEAR(beam.spring, spring, 1);
        CHECK_NEAR(beam.damping, 2 * 0.012 * sqrt(masses[family] * spring), 1e-4);
    }
}

static void the_rings_can_be_moved_tapered_and_phased(void) {
    load_wheel("'offsetFromNode':1,'wheelOffset':0.05");
    CHECK_NEAR(node_named("W.rim0").position[2], 0.05, 1e-6);
    load_wheel("'offsetFromNode':2");
    CHECK_NEAR(node_named("W.rim1").position[2], 1, 1e-6);
    rigsim_node third = node_named("W.tyre2");
    load_wheel("'conicityFactor':1.1");
    CHECK_NEAR(radius_of("W.tyre1"), 0.55, 1e-6);
    CHECK_NEAR(radius_of("W.tyre0"), 0.45, 1e-6);
    CHECK_NEAR(radius_of("W.rim1"), 0.25, 1e-6);
    load_wheel("'wheelAngle':45");
    CHECK_NEAR(node_named("W.tyre0").position[0], third.position[0], 1e-6);
    CHECK_NEAR(node_named("W.tyre0").position[1], third.position[1], 1e-6);
}

static void support_beams_bite_near_the_rim(void) {
    load_wheel(
        "'enableTireSupportBeams':true,'tireSupportBeamSpring':5e4,'tireSupportBeamSidewallRatio':0.8");
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_BEAMS), RIM_BEAMS + TYRE_BEAMS + 2 * RAYS);
    rigsim_beam beam = beam_at(RIM_BEAMS + TYRE_BEAMS);
    CHECK(beam.b == 0 && beam.spring == 5e4f && beam.stop_spring == 0 && beam.long_bound == 0);
    CHECK_NEAR(beam.rest_length, hypot(0.35, 0.5 - 0.8 * 0.25), 1e-6);
}

static void a_stabiliser_braces_the_rim(void) {
    load_wheel("'nodeStabilizer:':'c'");
    CHECK(rows_of(RIGSIM_TABLE_BEAMS) == RIM_BEAMS + RAYS + TYRE_BEAMS && beam_at(RIM_BEAMS).b == 2);
}

static void precompression_and_cutoff_are_not_inherited(void) {
    load_wheel("'beamPrecompression':0.5,'wheelTreadBeamPrecompression':0.9,'wheelTreadBeamDampCutoffHz':500,"
               "'hubBeamDampCutoffHz':300");
    rigsim_beam tread = beam_at(RIM_BEAMS), periphery = beam_at(RIM_BEAMS + 2 * RAYS);
    CHECK(tread.rest_length > 0 && tread.damping_cutoff == 500 && beam_at(0).damping_cutoff == 300);
    CHECK(periphery.rest_length < 0 && periphery.damping_cutoff == 0);
}

static void each_zone_of_faces_collides_by_its_own_key(void) {
    static const struct {
        const char *keys;
        uint32_t per_ray;
    } CASES[] = {
        {"'treadTriangleCollision':true", 0},
        {"'triangleCollision':true", 6},
        {"'triangleCollision':true,'treadTriangleCollision':false,'side2TriangleCollision':false", 2},
        {"'hubTriangleCollision':true,'hubSide1TriangleCollision':true", 3},
        {"'hasTire':false,'hubTriangleCollision':true,'hubSide2TriangleCollision':true", 3}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        load_wheel(CASES[i].keys);
        CHECK_THAT(rows_of(RIGSIM_TABLE_TRIANGLES) == CASES[i].per_ray * RAYS, "%s", CASES[i].keys);
    }
}

static void only_the_tread_has_skin_drag(void) {
    load_wheel("'skinDragCoef':4");
    for (uint32_t i = 0; i < 8; i++) {
        ROW_AT(rigsim_face, face, RIGSIM_TABLE_FACES, i);
        CHECK_NEAR(face.skin_drag, i / 2 == 1 ? 0.04 : 0, 1e-7);
    }
}

static void a_rim_keeps_its_tyres_other_friction(void) {
    load_wheel(
        "'frictionCoef':1,'hubFrictionCoef':0.5,'slidingFrictionCoef':0.75,'noLoadCoef':2,'fullLoadCoef':1");
    rigsim_node rim = node_named("W.rim0");
    CHECK(rim.friction == 1 && rim.friction * rim.sliding_grip == 1.5f && rim.least_grip == 0.5f);
}

static void every_old_section_makes_wheels(void) {
    static const char *const SECTIONS[] = {"monoHubWheels", "hubWheelsTSV", "hubWheelsTSI", "hubWheelsTSG"};
    for (int i = 0; i < 4; i++) {
        LOAD_PATTERN(
            MAIN(FOUR_NODES "'%s':" WHEEL_HEADER "{'nodeWeight':2}['W','rim','tyre','a','b',9999,'c',1]]"),
            SECTIONS[i]);
        CHECK(rows_of(RIGSIM_TABLE_WHEELS) == 1 && total_mass() == 100 + 80 &&
              is_said("not-simulated", SECTIONS[i]));
    }
}

static void a_rotator_may_have_a_group_of_its_own(void) {
    load_text(MAIN(NODES "['a',0,0,0]['b',1,0,0]['c',0,1,0]['d',0,0,2,{'rotatorGroup':'r'}]]"
                         "'rotators':[['name','[rotatorGroup]:','node1:','node2:']['R',['r'],'a','b']]"));
    ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, 0);
    CHECK(wheel.ring.count == 1 && index_in(wheel.ring, 0) == 3);
}

TEST_MAIN(CASE(masses_may_be_totals), CASE(negative_rim_rates_are_worked_out),
          CASE(the_rings_can_be_moved_tapered_and_phased), CASE(support_beams_bite_near_the_rim),
          CASE(a_stabiliser_braces_the_rim), CASE(precompression_and_cutoff_are_not_inherited),
          CASE(each_zone_of_faces_collides_by_its_own_key), CASE(only_the_tread_has_skin_drag),
          CASE(a_rim_keeps_its_tyres_other_friction), CASE(every_old_section_makes_wheels),
          CASE(a_rotator_may_have_a_group_of_its_own))
