// How the devices of a JBeam powertrain become rows.
#include "garage.h"

#include <stdio.h>
#include <string.h>

#define DEVICES "'powertrain':[['type','name','inputName','inputIndex'],"
#define ENGINE                                                                                               \
    "['combustionEngine','engine','dummy',0,{'torque':[['rpm','torque'],[0,100],[4000,300],[6000,100]],'"    \
    "maxRPM':6000}],"
#define MOTOR(name) "['electricMotor','" name "','dummy',0,{'torque':[['rpm','torque'],[0,50],[5000,50]]}],"
#define AXLE(input)                                                                                          \
    "['shaft','r','" input "',2,{'connectedWheel':'R'}],['shaft','l','" input "',1,{'connectedWheel':'L'}]]" \
    ","

static rigsim_desc *desc;
static rigsim_report *report;

static void forget(void) {
    rigsim_desc_destroy(desc);
    rigsim_report_destroy(report);
    desc = NULL, report = NULL;
}

// Two wheels, L and R, on fixed axles. The sections have ' for ".
static void load(const char *sections) {
    static char text[4096];
    CHECK(snprintf(
              text, sizeof text,
              "{'car':{'slotType':'main','nodes':[['id','posX','posY','posZ'],{'fixed':true},"
              "['a',0.5,0,1],['b',0.7,0,1],['c',-0.5,0,1],['d',-0.7,0,1],['e',0,1,1.5]],"
              "'pressureWheels':[['name','hubGroup','group','node1:','node2:','nodeS','nodeArm:','wheelDir'],"
              "{'hubRadius':0.3,'hasTire':false,'nodeWeight':2,'beamSpring':5e5,'beamDamp':50,'brakeTorque':"
              "900},"
              "['L','','','a','b',9999,'e',1,{'parkingTorque':400,'brakeInputSplit':0.5,'brakeSplitCoef':0."
              "25}],"
              "['R','','','d','c',9999,'e',1]],%s}}",
              sections) < (int)sizeof text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    forget();
    CHECK_OK(rigsim_load_memory("car.jbeam", text, strlen(text), NULL, &desc, &report));
}

static rigsim_engine engine_row(void) {
    rigsim_engine row;
    GET_ROW(desc, RIGSIM_TABLE_ENGINES, 0, row);
    return row;
}

static rigsim_shaft shaft_row(uint32_t index) {
    rigsim_shaft row;
    GET_ROW(desc, RIGSIM_TABLE_SHAFTS, index, row);
    return row;
}

static double number(rigsim_list list, uint32_t index) {
    CHECK(index < list.count);
    return rigsim_desc_numbers(desc, &list)[index];
}

// Consumes what was loaded.
static void check_drives(void) {
    test_in_the_air(desc);
    desc = NULL;
    forget();
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(1);
    CHECK(WHEEL(SPEED, 0) > 5 && WHEEL(SPEED, 1) > 5);
    SET(THROTTLE, 0);
    SET(BRAKE, 1);
    run(3);
    CHECK(fabs(GET(DRIVE_SPEED)) < 0.05 && GET(ENGINE_RUNNING));
}

static void a_manual_car_with_a_limited_slip(void) {
    load(DEVICES ENGINE
         "['frictionClutch','clutch','engine',1],['manualGearbox','box','clutch',1],"
         "['differential','diff','box',1,{'diffType':['lsd','locked'],'gearRatio':2,'diffTorqueSplit':0.6}]"
         "," AXLE("diff") "'diff':{'gearRatio':4},'box':{'gearRatios':[-3,0,3.5,2],'friction':2},"
                          "'vehicleController':{'highShiftUpRPM':[0,0,5500,9000]}");
    rigsim_engine engine = engine_row();
    CHECK(engine.clutch == RIGSIM_CLUTCH_FRICTION && engine.gears.count == 2 && engine.reverse_ratio == 3);
    CHECK_NEAR(engine.clutch_torque, 1.25 * 300 + 0.1 * 6000 / RPM_PER_RADIAN, 2);
    CHECK_NEAR(number(engine.shift_points, 3), 5500, 0);
    CHECK_NEAR(number(engine.shift_points, 7), 0.98 * 6000, 0.01);
    CHECK(shaft_row(2).friction == 2 && shaft_row(3).ratio == 4 && shaft_row(3).lock_torque == 50);
    CHECK(shaft_row(4).wheel == 1 && shaft_row(5).wheel == 0 && shaft_row(5).share == 0.6f);
    rigsim_wheel_brake brake;
    GET_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, 0, brake);
    CHECK(brake.torque == 900 && brake.parking_torque == 400 && brake.knee == 0.5f &&
          brake.knee_gain == 0.25f);
    check_drives();
}

static void an_automatic_with_a_turbo(void) {
    load(DEVICES ENGINE "['torqueConverter','fluid','engine',1],['automaticGearbox','box','fluid',1],"
                        "['differential','diff','box',1,{'diffType':'viscous','gearRatio':3}]," AXLE(
                            "diff") "'box':{'gearRatios':[-3,0,3,1.5]},'engine':{'turbocharger':'snail'},"
                                    "'snail':{'wastegateStart':[8,10],'engineDef':[[0,0,0],[3000,0.5,1]]}");
    CHECK(engine_row().clutch == RIGSIM_CLUTCH_CONVERTER && (engine_row().flags & RIGSIM_ENGINE_POWER_SHIFT));
    rigsim_converter converter;
    GET_ROW(desc, RIGSIM_TABLE_CONVERTERS, 0, converter);
    CHECK_NEAR(converter.capacity, 3.376 * pow(0.3, 5) / pow(RPM_PER_RADIAN, 2), 1e-9);
    rigsim_turbo turbo;
    GET_ROW(desc, RIGSIM_TABLE_TURBOS, 0, turbo);
    CHECK_NEAR(number(turbo.gain_curve, 3), 8.7e-6 * 68947.57 * 0.5, 1e-5);
    CHECK_NEAR(shaft_row(3).lock_torque / shaft_row(3).lock_slip, 5 / (4 * RPM_PER_RADIAN), 1e-5);
    check_drives();
}

// The curve falls as 700 - rpm / 10, and the next gear gives 0.8 (100 + 0.8 rpm / 20) on its rising part.
static void a_dual_clutch_shifts_where_the_next_gear_pulls_harder(void) {
    load(DEVICES ENGINE "['dctGearbox','box','engine',1,{'gearRatios':[-9,0,10,8]}],"
                        "['splitShaft','split','box',1,{'splitType':'locked','primaryOutputID':2}]," AXLE(
                            "split") "'vehicleController':{'calculateOptimalLoadShiftPoints':true}");
    CHECK_NEAR(number(engine_row().shift_points, 3), 620 / 0.132, 60);
    CHECK(shaft_row(3).wheel == 1 && shaft_row(3).share == 1 && shaft_row(4).share == 0);
    check_drives();
}

static void a_variator(void) {
    load(DEVICES ENGINE
         "['cvtGearbox','box','engine',1],['differential','diff','box',1,{'gearRatio':4}]," AXLE("diff"));
    CHECK_NEAR(number(engine_row().gears, 0), 2.5, 0);
    CHECK_NEAR(engine_row().variator_range, 0.2, 1e-6);
    check_drives();
}

static void a_motor_for_each_wheel(void) {
    load(DEVICES MOTOR("one") MOTOR("two") "['shaft','l','one',1,{'connectedWheel':'L','gearRatio':3}],"
                                           "['shaft','r','two',1,{'connectedWheel':'R','gearRatio':3}]]");
    CHECK(engine_row().clutch == RIGSIM_CLUTCH_DIRECT && engine_row().torque == 50);
    CHECK(shaft_row(1).share == 0 && number(shaft_row(1).motor_curve, 1) == 50);
    check_drives();
}

static void the_old_sections(void) {
    load("'enginetorque':[['rpm','torque'],[0,200],[6000,200]],"
         "'engine':{'gears':[-3,0,3,2],'differential':4,'shiftUpRPM':4000,'brakingCoefRPS':0.6},"
         "'differentials':[['wheelName1','wheelName2','type','state','closedTorque','engineTorqueCoef'],"
         "['L','R','lsd','closed',300,2]]");
    CHECK(engine_row().final_ratio == 4 && engine_row().friction == 20);
    CHECK_NEAR(engine_row().viscous_friction, 0.01, 1e-7);
    CHECK(number(engine_row().shift_points, 2) == 4000 && shaft_row(0).share == 1 &&
          shaft_row(0).lock_torque == 300);
    check_drives();
}

static void faults_are_warnings_and_the_rest_still_drives(void) {
    load(DEVICES ENGINE "['shaft','x','y',1,{'connectedWheel':'L'}],['shaft','y','x',1],"
                        "['differential','centre','engine',1,{'gearRatio':9}],['shaft','lost','centre',1,{'"
                        "connectedWheel':'none'}],"
                        "['differential','diff','centre',2]," AXLE("diff"));
    CHECK(find_diagnostic(report, "reference-cycle", NULL) && find_diagnostic(report, "unknown-wheel", NULL));
    CHECK(rigsim_desc_count(desc, RIGSIM_TABLE_SHAFTS) == 5 && shaft_row(2).share == 1);
    check_drives();
    load("'engine':{}");
    CHECK(find_diagnostic(report, "no-gears", NULL) && find_diagnostic(report, "no-torque", NULL));
    forget();
}

TEST_MAIN(CASE(a_manual_car_with_a_limited_slip), CASE(an_automatic_with_a_turbo),
          CASE(a_dual_clutch_shifts_where_the_next_gear_pulls_harder), CASE(a_variator),
          CASE(a_motor_for_each_wheel), CASE(the_old_sections),
          CASE(faults_are_warnings_and_the_rest_still_drives))
