// What each section becomes in the description.
#include "base/vec.h"
#include "shelf.h"

#include <string.h>

#define PSI 6894.757 // Pa
#define WHEEL_ROW "['W','rim','tyre','a','b',9999,'c',-1]]"

static rs_vec position_at(uint32_t index) {
    ROW_AT(rigsim_node, node, RIGSIM_TABLE_NODES, index);
    return rs_vec_of(node.position);
}

static void check_compiles(void) {
    rigsim_rig_release(compile(take_desc()));
}

static void the_nose_points_to_minus_x(void) {
    load_text(MAIN(FOUR_NODES "'refNodes':[['ref:','back:','left:']['a','c','b']]"));
    CHECK(position_at(1).z == 1 && position_at(2).x == 1 && position_at(3).y == 1);
    ROW_AT(rigsim_vehicle, vehicle, RIGSIM_TABLE_VEHICLE, 0);
    CHECK(vehicle.back_node == 2 && vehicle.left_node == 1);
    // Facing +x, its left is +y.
    load_text(MAIN(FOUR_NODES "'refNodes':[['ref:','back:','left:']['b','a','c']]"));
    CHECK(position_at(1).x == -1 && position_at(2).z == 1 && position_at(3).y == 1);
}

static void nodes_keep_their_contact_and_friction(void) {
    load_text(MAIN(
        NODES "['a',0,0,0,{'collision':false,'selfCollision':true,'fixed':true}]"
              "['b',0,0,1,{'staticCollision':false,'selfCollision':true,'frictionCoef':0.5,'noLoadCoef':2,"
              "'slidingFrictionCoef':0.25,'fullLoadCoef':0.5,'loadSensitivitySlope':0.001}]]"));
    CHECK_EQUAL(node_named("a").flags, RIGSIM_NODE_FIXED);
    rigsim_node node = node_named("b");
    CHECK(node.flags & RIGSIM_NODE_TOUCHES_SELF && !(node.flags & RIGSIM_NODE_TOUCHES_GROUND));
    CHECK(node.friction == 1 && node.sliding_grip == 0.5f && node.least_grip == 0.25f &&
          node.grip_fade == 0.0005f);
}

static void every_kind_of_beam(void) {
    load_text(MAIN(
        FOUR_NODES BEAMS
        "{'beamSpring':100,'beamDamp':10,'beamPrecompression':2}"
        "['a','b',{'beamType':'| BOUNDED','precompressionRange':0.5,'deformLimit':0.8}]"
        "['a','b',{'beamType':'|ANISOTROPIC','springExpansion':300,'transitionZone':0.1}]"
        "['a','b',{'beamType':'|SUPPORT'}]"
        "['a','b',{'beamType':'|BOUNDED','beamLongBound':0.25,'shortBoundRange':0.1,'beamDampRebound':30}]"
        "['a','b',{'beamType':'|PRESSURED','pressure':201325,'surface':0.5,'maxPressurePSI':100}]"
        "['b','c',{'beamType':'|LBEAM','id3:':'a','dampExpansion':5}]]"));
    CHECK(beam_at(0).rest_length == 1.5f && beam_at(0).min_set == 0.8f &&
          beam_at(0).law == RIGSIM_LAW_LINEAR);
    CHECK_EQUAL(count_diagnostics("unknown-word"), 1);
    CHECK(beam_at(1).stop_spring == 300 && beam_at(1).stop_damping == 10 && beam_at(1).blend_length == 0.2f);
    CHECK(beam_at(2).stop_spring == 0 && beam_at(2).long_bound == 0 && beam_at(2).break_stretch == 1);
    ROW_AT(rigsim_strut, strut, RIGSIM_TABLE_STRUTS, 0);
    CHECK(strut.beam == 3 && strut.long_travel == 0.5f && strut.short_travel == 0.1f);
    CHECK(strut.compression.fast == 10 && strut.rebound.fast == 30 && strut.rebound.stop == 1);
    ROW_AT(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS, 0);
    CHECK(gas.beam == 4 && gas.pressure == 1e5f && gas.area == 0.5f);
    CHECK_NEAR(gas.burst_pressure, 100 * PSI, 0.1);
    ROW_AT(rigsim_elbow, elbow, RIGSIM_TABLE_ELBOWS, 0);
    CHECK(elbow.beam == 5 && elbow.corner == 0 && elbow.open_spring == 100 && elbow.open_damping == 5);
    check_compiles();
}

static void break_groups_gather_beams_faces_and_latches(void) {
    load_text(MAIN(
        FOUR_NODES BEAMS
        "['a','b',{'breakGroup':['g','h','g']}]['a','c',{'breakGroup':'g','breakGroupType':1}]]"
        "'quads':[['id1:','id2:','id3:','id4:']['a','b','c','d',{'breakGroup':'g','dragCoef':20}]]"
        "'controller':[['fileName']['advancedCouplerControl',{'name':'door'}]]"
        "'door':{'couplerNodes':[['cid1','cid2','autoCouplingStrength','breakGroup']['a','d',500,'g']]}"));
    ROW_AT(rigsim_break_group, group, RIGSIM_TABLE_BREAK_GROUPS, 0);
    CHECK(group.triggers.count == 1 && group.beams.count == 2 && group.faces.count == 2 &&
          group.latches.count == 1);
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_BREAK_GROUPS), 2);
    ROW_AT(rigsim_face, face, RIGSIM_TABLE_FACES, 1);
    CHECK(face.nodes[0] == 2 && face.nodes[1] == 3 && face.nodes[2] == 0 && face.triangle == 1);
    CHECK_NEAR(face.lift, 0.2, 1e-6);
    ROW_AT(rigsim_latch, latch, RIGSIM_TABLE_LATCHES, 0);
    CHECK(latch.b == 3 && latch.strength == 500);
    check_compiles();
}

static void only_closed_pressure_groups_float(void) {
    load_text(MAIN(FOUR_NODES
                   "'triangles':[['id1:','id2:','id3:']{'pressureGroup':'closed','pressurePSI':2}"
                   "{'triangleType':'NONCOLLIDABLE'}['a','c','b']['a','b','d']['a','d','c']['b','c','d']"
                   "['a','b','c',{'pressureGroup':'open'}]]"));
    CHECK(rows_of(RIGSIM_TABLE_HULL_TRIANGLES) == 4 && rows_of(RIGSIM_TABLE_TRIANGLES) == 0);
    ROW_AT(rigsim_pressure_group, gas, RIGSIM_TABLE_PRESSURE_GROUPS, 0);
    CHECK_NEAR(gas.pressure, 2 * PSI, 0.01);
    check_compiles();
}

static void actuators_follow_controls_or_custom_inputs(void) {
    load_text(MAIN(FOUR_NODES
                   "'hydros':[['id1:','id2:']['a','b',{'factor':0.25,'inRate':3}]"
                   "['a','c',{'inputSource':'tilt','inLimit':0.5,'outLimit':3,'inputFactor':-1}]]"
                   "'torsionHydros':[['id1:','id2:','id3:','id4:']['b','a','c','d',{'spring':9,'factor':2}]]"
                   "'thrusters':[['id1:','id2:','factor','thrustLimit','control']['a','d',50,40,'tilt']]"));
    ROW_AT(rigsim_servo, servo, RIGSIM_TABLE_SERVOS, 0);
    CHECK(servo.key == RIGSIM_CONTROL_STEER && servo.at_min == -0.25f && servo.rise_rate == 3);
    GET_ROW(desc, RIGSIM_TABLE_SERVOS, 1, servo);
    CHECK(servo.key == RIGSIM_CONTROL_CUSTOM_INPUT && servo.at_min == 2 && servo.at_max == -0.5f);
    GET_ROW(desc, RIGSIM_TABLE_SERVOS, 2, servo);
    CHECK(servo.torsion_bar == 0 && servo.beam == RIGSIM_NONE && servo.at_max == 2);
    ROW_AT(rigsim_thruster, thruster, RIGSIM_TABLE_THRUSTERS, 0);
    CHECK(thruster.node == 3 && thruster.towards == 0 && thruster.gain == 50 && thruster.max_thrust == 40);
    CHECK(thruster.key == RIGSIM_CONTROL_CUSTOM_INPUT && rows_of(RIGSIM_TABLE_CUSTOM_INPUTS) == 1);
    check_compiles();
}

static void slide_nodes_move_onto_their_rails(void) {
    load_text(MAIN(FOUR_NODES "'rails':{'r':{'links:':['b','c'],'capped':true},'lost':{'links:':['b','x']}}"
                              "'slidenodes':[['id:','railName','strength']['a','r',70]['d','lost']]"));
    CHECK(position_at(0).x == 0.5f && position_at(0).z == 0.5f && count_diagnostics("unknown-rail") == 1);
    ROW_AT(rigsim_slide_node, slide, RIGSIM_TABLE_SLIDE_NODES, 0);
    CHECK(slide.rail == 0 && slide.end_force == 70);
    check_compiles();
}

static void a_coupler_catches_only_its_tag(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_SLEEP);
    load_text(MAIN(NODES "['hitch',0,0,1,{'couplerTag':'ball','fixed':true}]['b',0,-1,1]]"));
    rigsim_actor car = place(world, take_desc(), 0, 0, 0);
    load_text(MAIN(NODES "['near',0,0.05,1,{'tag':'pin'}]['far',0,0.15,1,{'tag':'ball'}]]"));
    rigsim_actor trailer = place(world, take_desc(), 0, 0, 0);
    set_control(world, car, RIGSIM_CONTROL_LOCK, 0, 1);
    run_for(world, 2);
    CHECK_NEAR(node_of(world, trailer, 0).position[0], 0.05, 1e-6);
    CHECK_NEAR(node_of(world, trailer, 1).position[0], 0, 0.01);
    rigsim_world_destroy(world);
}

// The second is a damper's charge of gas, which has no rate, and the third is too weak to carry the vehicle.
static void an_air_spring_at_a_wheel_is_suspension(void) {
    load_text(
        MAIN(FOUR_NODES BEAMS
             "{'beamType':'|PRESSURED','pressurePSI':60,'surface':0.02}"
             "['a','d']['b','d',{'volumeCoef':0}]['a','c',{'surface':1e-5}]]'pressureWheels':" WHEEL_HEADER
             "{'radius':0.5,'hubRadius':0.3,'tireWidth':0.2,'numRays':8}" WHEEL_ROW));
    for (uint32_t i = 0; i < 3; i++)
        CHECK_EQUAL(beam_at(i).flags & RIGSIM_BEAM_SUSPENSION, i ? 0 : RIGSIM_BEAM_SUSPENSION);
}

static void a_pressure_wheel_encloses_its_air(void) {
    load_text(MAIN(
        FOUR_NODES BEAMS
        "['a','b',{'name':'axle'}]]'scalenodeWeight':2,'pressureWheels':" WHEEL_HEADER
        "{'radius':0.5,'hubRadius':0.3,'tireWidth':0.2,'numRays':64,'pressurePSI':20,'nodeWeight':1}"
        "{'hubNodeWeight':3,'hubSideBeamSpring':7,'enableTireLbeams':true,'axleBeams':['axle']}" WHEEL_ROW));
    CHECK(rows_of(RIGSIM_TABLE_NODES) == 4 + 4 * 64 && rows_of(RIGSIM_TABLE_BEAMS) == 1 + 18 * 64);
    CHECK(node_named("W.rim0").mass == 6 && node_named("W.tyre0").mass == 2 &&
          beam_at(1 + 6 * 64).spring == 7);
    CHECK_NEAR(node_named("W.tyre0").position[2], 0.4, 1e-6);
    ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, 0);
    CHECK(wheel.flags & RIGSIM_WHEEL_REVERSED && wheel.arm_node == 2 && wheel.near_node == 0 &&
          wheel.radius == 0.5f);
    ROW_AT(rigsim_break_group, axle, RIGSIM_TABLE_BREAK_GROUPS, 0);
    CHECK(index_in(axle.triggers, 0) == 0 && index_in(axle.wheels, 0) == 0);

    double volume = 0;
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_FACES); i++) {
        ROW_AT(rigsim_face, face, RIGSIM_TABLE_FACES, i);
        volume += rs_dot(position_at(face.nodes[0]),
                         rs_cross(position_at(face.nodes[1]), position_at(face.nodes[2]))) /
                  6;
    }
    CHECK_NEAR(volume, RS_PI * (0.5 * 0.5 - 0.3 * 0.3) * 0.2, 2e-4);
    check_compiles();
}

static void older_wheels_bare_rims_and_rotators(void) {
    load_text(MAIN(FOUR_NODES "'pressureWheels':" WHEEL_HEADER "{'radius':1}" WHEEL_ROW));
    CHECK(rows_of(RIGSIM_TABLE_BEAMS) == 80 && rows_of(RIGSIM_TABLE_PRESSURE_GROUPS) == 0);
    load_text(MAIN(FOUR_NODES "'hubWheels':" WHEEL_HEADER "{'radius':1,'hubRadius':0.5}" WHEEL_ROW));
    CHECK(rows_of(RIGSIM_TABLE_BEAMS) == 180 && rows_of(RIGSIM_TABLE_GAS_SPRINGS) == 60);
    ROW_AT(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS, 0);
    CHECK_NEAR(gas.area, RS_PI * 1.5 / 20, 1e-6);
    CHECK_NEAR(rs_distance(position_at(beam_at(gas.beam).a), position_at(beam_at(gas.beam).b)), 0.5, 1e-6);
    check_compiles();
    load_text(MAIN(FOUR_NODES "'wheels':" WHEEL_HEADER WHEEL_ROW));
    CHECK(rows_of(RIGSIM_TABLE_NODES) == 24 && rows_of(RIGSIM_TABLE_BEAMS) == 80);
    check_compiles();
    load_text(MAIN("'group':'g'," FOUR_NODES
                   "'rotators':[['name','[group]:','node1:','node2:']['R',['g'],'a','b']]"));
    ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, 0);
    CHECK(wheel.ring.count == 2 && index_in(wheel.ring, 0) == 2 && wheel.radius == 1);
    check_compiles();
}

// Where a point of the mesh lies, by the rule in visuals.h.
static rs_vec placed(const rigsim_flexbody *body, rs_vec point) {
    rs_vec origin = position_at(body->nodes[0]);
    rs_vec x = rs_sub(position_at(body->nodes[1]), origin), y = rs_sub(position_at(body->nodes[2]), origin);
    rs_vec normal = rs_unit(rs_cross(y, x));
    point = (rs_vec){point.x * body->scale[0], point.y * body->scale[1], point.z * body->scale[2]};
    for (int i = 0; i < 3; i++)
        point = rs_turn(point, (rs_vec){i == 0, i == 1, i == 2}, body->rotation[i]);
    origin = rs_add_scaled(rs_add_scaled(origin, x, body->offset[0]), y, body->offset[1]);
    rs_basis axes = {rs_unit(x), normal, rs_cross(rs_unit(x), normal)};
    return rs_add(rs_add_scaled(origin, normal, body->offset[2]), rs_rotate(&axes, point));
}

static void meshes_cameras_and_groups_reach_the_host(void) {
    load_text(MAIN(NODES "['a',0,0,0]{'group':['g','h']}['b',1,0,0]['c',0,2,0]['d',0,0,3]]"
                         "'flexbodies':[['mesh','[group]:']['door',['g'],{'pos':{'x':1,'y':2,'z':3},'rot':{'"
                         "z':90},'scale':{'x':2}}]]"
                         "'props':[['func','mesh','idRef:','idX:','idY:','rotation','multiplier']['rpm','"
                         "dial','a','b','c',{'y':180},2]]"
                         "'camerasInternal':[['type','x','y','z','fov','id1:']['driver',1,2,3,90,'b']]"));
    ROW_AT(rigsim_flexbody, body, RIGSIM_TABLE_FLEXBODIES, 0);
    CHECK_TEXT(body.mesh, "door");
    // In the file, (1, 3, 5) is scaled to (2, 3, 5), turned to (-3, 2, 5) and moved to (-2, 4, 8).
    CHECK_NEAR(rs_distance(placed(&body, (rs_vec){1, 3, 5}), (rs_vec){4, 8, -2}), 0, 1e-5);
    ROW_AT(rigsim_prop_animation, motion, RIGSIM_TABLE_PROP_ANIMATIONS, 0);
    CHECK_TEXT(motion.gauge, "rpm");
    CHECK_NEAR(motion.gain, 2 * RS_PI, 1e-6);
    ROW_AT(rigsim_camera, camera, RIGSIM_TABLE_CAMERAS, 0);
    CHECK(index_in(camera.nodes, 0) == 1 && camera.offset[0] == 2 && camera.offset[1] == 3 &&
          camera.offset[2] == 0);
    ROW_AT(rigsim_node_group, group, RIGSIM_TABLE_NODE_GROUPS, 1);
    CHECK_TEXT(group.name, "h");
    CHECK(group.nodes.count == 3 && body.followed.count == 3);
    check_compiles();
}

static rs_vec column_of(const rigsim_placement *placement, int column) {
    const float *top = placement->matrix + column;
    return (rs_vec){top[0], top[4], top[8]};
}

// Its frame lies flat, with X to the left and Y to the back. The column leans 30 degrees up from straight
// back.
static void a_tilted_wheel_turns_about_its_column(void) {
    load_text(MAIN(NODES "['a',0,0,0,{'fixed':true}]['b',2,0,0,{'fixed':true}]['c',0,4,0,{'fixed':true}]]"
                         "'props':[['func','mesh','idRef:','idX:','idY:','baseRotation','rotation','offset']"
                         "['beacons','wheel','a','b','c',{'x':30},{'z':90},1,"
                         "{'baseTranslation':{'x':0.25,'y':0.5,'z':-0.7}}]]"));
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, take_desc(), 0, 0, 0);
    const rs_vec column = {sqrtf(0.75f), 0.5f, 0}, left = {0, 0, 1};
    for (int gauge = 0; gauge < 2; gauge++) {
        set_control(world, actor, RIGSIM_CONTROL_BEACONS, 0, gauge);
        run_for(world, 0.02);
        rigsim_placement wheel;
        CHECK_OK(
            rigsim_actor_read_placements(world, actor, RIGSIM_PLACE_PROPS, NULL, &wheel, sizeof wheel, 1));
        CHECK_NEAR(rs_distance(column_of(&wheel, 3), (rs_vec){2, 0.7f, 0.5f}), 0, 1e-5);
        CHECK_NEAR(rs_distance(column_of(&wheel, 2), column), 0, 1e-5);
        CHECK_NEAR(rs_distance(column_of(&wheel, 0), rs_turn(left, column, (1 + gauge) * RS_PI / 2)), 0,
                   1e-5);
    }
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_tilted_wheel_turns_about_its_column), CASE(the_nose_points_to_minus_x),
          CASE(nodes_keep_their_contact_and_friction), CASE(every_kind_of_beam),
          CASE(break_groups_gather_beams_faces_and_latches), CASE(only_closed_pressure_groups_float),
          CASE(actuators_follow_controls_or_custom_inputs), CASE(slide_nodes_move_onto_their_rails),
          CASE(a_coupler_catches_only_its_tag), CASE(an_air_spring_at_a_wheel_is_suspension),
          CASE(a_pressure_wheel_encloses_its_air), CASE(older_wheels_bare_rims_and_rotators),
          CASE(meshes_cameras_and_groups_reach_the_host))
