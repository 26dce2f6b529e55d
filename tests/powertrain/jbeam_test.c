// How the devices of a JBeam powertrain become rows.
#include "actor/actor.h"
#include "base/curve.h"
#include "garage.h"

#include <stdio.h>
#include <string.h>

#define PSI 6894.757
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
static void load_with(const char *wheel_options, const char *sections) {
    static char text[4096];
    CHECK(
        snprintf(
            text, sizeof text,
            "{'car':{'slotType':'main','nodes':[['id','posX','posY','posZ'],{'fixed':true},"
            "['a',0.5,0,1],['b',0.7,0,1],['c',-0.5,0,1],['d',-0.7,0,1],['e',0,1,1.5]],"
            "'pressureWheels':[['name','hubGroup','group','node1:','node2:','nodeS','nodeArm:','wheelDir'],"
            "{'hubRadius':0.3,'hasTire':false,'hubNodeWeight':2,'beamSpring':5e5,'beamDamp':50,'brakeTorque':"
            "900},"
            "['L','','','a','b',9999,'e',1,{'parkingTorque':400,'brakeInputSplit':0.5,'brakeSplitCoef':0."
            "25}],"
            "['R','','','d','c',9999,'e',1,{%s}]],%s}}",
            wheel_options, sections) < (int)sizeof text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    forget();
    CHECK_OK(rigsim_load_memory("car.jbeam", text, strlen(text), NULL, &desc, &report));
}

static void load(const char *sections) {
    load_with("", sections);
}

#define ONLY_ROW(type, name, table)                                                                          \
    type name;                                                                                               \
    GET_ROW(desc, RIGSIM_TABLE_##table, 0, name)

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

static double curve_at(rigsim_list curve, double x) {
    return rs_polyline(rigsim_desc_numbers(desc, &curve), curve.count / 2, (float)x);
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
    CHECK(engine.gearbox_friction == 2 && shaft_row(3).ratio == 4 && shaft_row(3).lock_torque == 50);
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
    CHECK_NEAR(number(turbo.gain_curve, 3), 8.7e-6 * 10.005 * PSI * 0.5, 1e-5);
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

#define ON_AN_AXLE(input) "['differential','diff','" input "',1]," AXLE("diff")
#define PLAIN_CAR DEVICES ENGINE ON_AN_AXLE("engine")

static void the_limiter_is_the_top_speed_and_torque_drops_off_past_it(void) {
    load(PLAIN_CAR "'engine':{'maxRPM':3000,'revLimiterRPM':5000,'revLimiterType':'timeBased'}");
    rigsim_engine engine = engine_row();
    CHECK(engine.limiter_rpm == 5000 && engine.limiter_drop_rpm == 500 && engine.limiter_time == 0.15f);
    CHECK(engine.flags & RIGSIM_ENGINE_BRIEF_CUT);
    const double excess[] = {0, 250, 500, 1000}, shares[] = {1, 0.7, 0.2, 0};
    for (int i = 0; i < 4; i++)
        CHECK_NEAR(engine.torque * curve_at(engine.torque_curve, 5000 + excess[i]), 200 * shares[i], 4);
    load(PLAIN_CAR "'engine':{'revLimiterRPM':9000,'revLimiterType':'soft'}");
    CHECK(engine_row().limiter_rpm == 6000 && engine_row().limiter_fade_rpm == 50);
}

static void each_gearbox_has_its_own_way_of_shifting(void) {
    load(DEVICES ENGINE
         "['frictionClutch','clutch','engine',1,{'additionalEngineInertia':0.05}],['sequentialGearbox','box',"
         "'clutch',1,{'gearRatios':[3,2]}]," ON_AN_AXLE(
             "box") "'controller':[['fileName'],['vehicleController',{'ignitionCutTime':1,'topSpeedLimit':30}"
                    "],['horn']],'vehicleController':{'ignitionCutTime':0.06}");
    rigsim_engine engine = engine_row();
    CHECK((engine.flags & RIGSIM_ENGINE_INSTANT_SHIFT) && engine.ignition_cut_time == 0.06f &&
          engine.speed_limit == 30);
    CHECK_NEAR(engine.inertia, 0.15, 1e-6);
    CHECK(find_diagnostic(report, "controller-not-run", NULL));
    load(DEVICES ENGINE "['dctGearbox','box','engine',1,{'gearRatios':[3,2]}]," ON_AN_AXLE("box"));
    CHECK(engine_row().shift_time == 0.05f && engine_row().gentle_shift_time == 0.5f);
    const char *automatic = DEVICES ENGINE
        "['torqueConverter','fluid','engine',1],['automaticGearbox','box','fluid',1,{'gearRatios':[3,2],'"
        "gearChangeTime':0.03}]," ON_AN_AXLE("box") "'vehicleController':{'maxGearChangeTime':0.375}";
    load(automatic);
    CHECK(engine_row().shift_time == 0.03f && engine_row().gentle_shift_time == 0.375f);
    ONLY_ROW(rigsim_converter, converter, CONVERTERS);
    CHECK(converter.lockup_torque == 0);
}

static void clutches_that_close_by_themselves(void) {
    load(DEVICES ENGINE
         "['viscousClutch','clutch','engine',1,{'viscousCoef':2,'cutInRPM':900,'stallRPM':500}]," ON_AN_AXLE(
             "clutch"));
    CHECK(engine_row().clutch_torque == 20 && engine_row().launched_rpm == 1400);
    CHECK_NEAR(engine_row().clutch_slip_rpm, 10 * RPM_PER_RADIAN, 1e-3);
    load(DEVICES ENGINE "['centrifugalClutch','clutch','engine',1]," ON_AN_AXLE("clutch"));
    CHECK(engine_row().clutch == RIGSIM_CLUTCH_CENTRIFUGAL && engine_row().launch_rpm == 800 &&
          engine_row().launched_rpm == 1100);
    check_drives();
}

static void a_turbo_with_its_whole_law(void) {
    load(PLAIN_CAR
         "'engine':{'turbocharger':'snail','requiredEnergyType':'diesel'},'snail':{'wastegateStart':[8,10],'"
         "wastegateLimit':12,'inertia':4,"
         "'maxExhaustPower':1000,'pressurePSI':[[0,-3],[90000,30]],'engineDef':[[0,0,0],[4000,0.5,2]]}");
    ONLY_ROW(rigsim_turbo, turbo, TURBOS);
    CHECK(turbo.flags == RIGSIM_TURBO_WASTEGATE && turbo.spindle_inertia == 0.3f);
    CHECK_NEAR(number(turbo.gear_pressures, 0), 10 * PSI, 0.1);
    CHECK_NEAR(number(turbo.gear_pressures, 1), 11 * PSI, 0.1);
    CHECK_NEAR(curve_at(turbo.exhaust_curve, 1000), 1000 * 0.5 / 6, 0.1);
    CHECK_NEAR(curve_at(turbo.exhaust_curve, 3000), 1000 * 0.5, 0.1);
    CHECK_NEAR(curve_at(turbo.pressure_curve, 0), -3 * PSI, 0.1);
    check_drives();
}

static void a_supercharger_of_each_type(void) {
    const char *types[] = {"'type':'roots'", "'twistedLobes':true", "'type':'screws'",
                           "'type':'centrifugal'"};
    const double factors[] = {1 - 0.55 / 4, 1 - 0.35 / 4, 0.7 + 0.3 / 4, 0.45 + 0.6 / 4};
    for (int i = 0; i < 4; i++) {
        char text[1024];
        CHECK(snprintf(
                  text, sizeof text,
                  PLAIN_CAR
                  "'engine':{'supercharger':'blower'},'blower':{%s,'gearRatio':2,"
                  "'pressurePSIPer1kRPM':1.5,'crankLossPer1kRPM':0.01,'boostController':[[0,0],[100,0.8]]}",
                  types[i]) > 0);
        load(text);
        ONLY_ROW(rigsim_supercharger, blower, SUPERCHARGERS);
        CHECK_NEAR(curve_at(blower.pressure_curve, 3000), 1.5 * 6 * factors[i] * PSI, 1);
        CHECK_NEAR(curve_at(blower.pressure_curve, 900), 0, 0);
        CHECK_NEAR(curve_at(blower.loss_curve, 3000), 0.06, 1e-6);
        CHECK_NEAR(curve_at(blower.throttle_curve, 0.5), 0.4, 1e-6);
    }
    check_drives();
}

static void a_part_time_transfer_case_with_a_low_range(void) {
    load(DEVICES ENGINE "['rangeBox','range','engine',1,{'gearRatios':[2,5]}],"
                        "['splitShaft','split','range',1,{'splitType':['viscous','locked'],'canDisconnect':"
                        "true,'isDisconnected':true}]," AXLE("split"));
    ONLY_ROW(rigsim_transfer_case, transfer, TRANSFER_CASES);
    CHECK(transfer.wheels.count == 1 && number(transfer.ratios, 0) == 2.5 && shaft_row(1).ratio == 2);
    CHECK_NEAR(shaft_row(2).lock_torque / shaft_row(2).lock_slip, 10 / RPM_PER_RADIAN, 1e-5);
    CHECK(number(shaft_row(2).modes, 0) == 500 && shaft_row(3).flags == RIGSIM_SHAFT_PART_TIME &&
          shaft_row(3).wheel == 1);
    load(DEVICES ENGINE
         "['differential','diff','engine',1,{'diffType':['activeLock','dually']}]," AXLE("diff"));
    CHECK(shaft_row(1).lock_torque == 0 && number(shaft_row(1).modes, 0) > 1e6);
}

static void a_multi_shaft_shares_equally(void) {
    load(DEVICES ENGINE "['multiShaft','many','engine',1,{'numberOfOutputPorts':3}],['shaft','more','many',3,"
                        "{'connectedWheel':'L'}]," AXLE("many"));
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_SHAFTS), 6);
    for (uint32_t i = 3; i < 6; i++)
        CHECK_NEAR(shaft_row(i).share * shaft_row(shaft_row(i).input).share, 1.0 / 3, 1e-6);
    CHECK_NEAR(shaft_row(1).lock_torque / shaft_row(1).lock_slip, 10 / RPM_PER_RADIAN * 2 / 3, 1e-5);
    check_drives();
}

static void motors_regenerate_and_follow_their_channels(void) {
    load(DEVICES MOTOR("one") MOTOR(
        "two") "['shaft','l','one',1,{'connectedWheel':'L'}],['shaft','r','two',1,{'connectedWheel':'R'}]],"
               "'one':{'electricsThrottleName':'winch'},'two':{'maxRPM':2000,'maxRegenPower':10},'"
               "vehicleController':{}");
    rigsim_engine engine = engine_row();
    CHECK(engine.shift_up_rpm == 5000 && shaft_row(0).motor_control == 0 && shaft_row(1).share == 1);
    CHECK_NEAR(curve_at(engine.regeneration_curve, 400), 0.5 * 50 * 0.4, 0.01);
    CHECK_NEAR(curve_at(engine.regeneration_curve, 4000), 0.5 * 1e4 * RPM_PER_RADIAN / 4000, 0.01);
    CHECK(find_diagnostic(report, "motor-channel", NULL));
}

static void brakes_and_mounts_come_from_the_wheels(void) {
    load_with("'enableABSactuator':true,'absHz':50,'absSlipRatioTarget':0.12,'brakeSplitCoef':3,'"
              "torqueCoupling:':'a','torqueArm:':'e','torqueArm2:':'b'",
              PLAIN_CAR);
    rigsim_wheel_brake left, right;
    GET_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, 0, left);
    GET_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, 1, right);
    ONLY_ROW(rigsim_slip_control, anti_lock, ANTI_LOCK);
    CHECK(left.flags == RIGSIM_WHEEL_BRAKE_NO_ANTI_LOCK && left.apply_time == 0.05f &&
          left.release_time == 0.1f);
    CHECK(right.flags == 0 && right.target_slip == 0.12f && right.knee_gain == 1 &&
          anti_lock.pulse_time == 0.02f);
    CHECK(shaft_row(2).mount.count == 3 && shaft_row(3).mount.count == 0);
    load_with("'useDefaultBrakeInput':false", PLAIN_CAR);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_WHEEL_BRAKES), 1);
}

static void aids_are_set_by_controllers_and_the_drive_mode(void) {
    load(PLAIN_CAR "'controller':[['fileName'],['a/motorTorqueControl',{'name':'motors'}],['a/"
                   "yawControl',{'name':'yaw'}],['driveModes']],"
                   "'motors':{'tractionControl':{'wheelGroupSettings':[['motorName','slipThreshold','kP','kI'"
                   ",'kD'],['engine',0.3,1,3,0.5]]},"
                   "'yawControl':{'yawAVThreshold':0.4,'PIDSettings':[['type','kP'],['slipAngle',7]]}},"
                   "'driveModes':{'defaultMode':'wet','modes':{'wet':{'settings':[['type'],['controller',{'"
                   "controllerName':'yaw','isEnabled':false}],"
                   "['controller',{'controllerName':'motors','tractionControl.wheelGroupSettings.engine."
                   "slipThreshold':0.1}]]}}}");
    ONLY_ROW(rigsim_slip_control, traction, TRACTION_CONTROL);
    ONLY_ROW(rigsim_stability_control, stability, STABILITY_CONTROL);
    CHECK(traction.flags == RIGSIM_SLIP_CONTROL_ON && traction.target_slip == 0.1f &&
          traction.gains.integral == 3);
    CHECK(stability.flags == 0 && stability.yaw_threshold == 0.4f &&
          stability.angle_throttle.proportional == 7 && stability.yaw_brake.proportional == 0);
    load(PLAIN_CAR "'controller':[['fileName'],['esc']],'escConfig':{'defaultConfig':2,'configurations':{'a':"
                   "{'order':1},"
                   "'b':{'order':2,'escThreshold':0.3,'proportionalFactor':3,'brakeForceMultiplier':2}}}");
    GET_ROW(desc, RIGSIM_TABLE_STABILITY_CONTROL, 0, stability);
    CHECK(stability.flags == RIGSIM_SLIP_CONTROL_ON && stability.yaw_threshold == 0.3f &&
          stability.yaw_brake.proportional == 6);
}

static void anti_lag_and_launch_control_come_with_their_controllers(void) {
    load(PLAIN_CAR "'engine':{'turbocharger':'snail'},'snail':{'maxAntilagPower':250,'pressurePSI':[[0,0],["
                   "90000,30]],'engineDef':[[0,1,1]]},"
                   "'controller':[['fileName'],['a/antiLag',{'turboTargetRPM':80000}],['twoStepLaunch']]");
    ONLY_ROW(rigsim_turbo, turbo, TURBOS);
    ONLY_ROW(rigsim_slip_control, traction, TRACTION_CONTROL);
    CHECK((turbo.flags & RIGSIM_TURBO_ANTI_LAG) && turbo.anti_lag_power == 250 &&
          turbo.anti_lag_spindle_rpm == 80000);
    CHECK(traction.flags == RIGSIM_SLIP_CONTROL_LAUNCH);
}

static double mass_of_node_e(const char *tank) {
    char text[1024];
    CHECK(snprintf(text, sizeof text,
                   "'energyStorage':[['type','name'],['fuelTank','tank']],'tank':{'fuel':{'[id]:':['e']},%s}",
                   tank) > 0);
    load(text);
    rigsim_node node;
    GET_ROW(desc, RIGSIM_TABLE_NODES, 4, node);
    return node.payload;
}

static void fuel_weighs_by_its_type_and_fits_its_tank(void) {
    CHECK_NEAR(mass_of_node_e("'fuelCapacity':40,'startingFuelCapacity':100"), 30, 1e-4);
    CHECK_NEAR(mass_of_node_e("'fuelCapacity':100,'energyType':'diesel'"), 84, 1e-4);
    CHECK_NEAR(mass_of_node_e("'startingFuelCapacity':10,'energyType':'kerosene'"), 8, 1e-4);
    CHECK_NEAR(mass_of_node_e("'fuelCapacity':10,'fuelLiquidDensity':0.5"), 5, 1e-4);
    forget();
}

// Beams 0 and 1 are both the engine's, and 2 and 3 each a tank's. The third tank is not drawn on.
static void start_tied_engine(void) {
    load(
        "'beams':[['id1:','id2:'],['a','e',{'name':'block','deformGroup':'sump'}],['b','e',{'name':'block'}],"
        "['c','e',{'name':'one'}],['d','e',{'name':'two','deformGroup':['sump','tank']}]],"
        "'energyStorage':[['type','name'],['fuelTank','t1',{'breakTriggerBeam':'one'}],['fuelTank','t2'],"
        "['fuelTank','spare']],'t2':{'breakTriggerBeam':'two'},"
        "'engine':{'breakTriggerBeam':'block','energyStorage':['t1','t2']}," DEVICES ENGINE
        "['frictionClutch','clutch','engine',1],['differential','diff','clutch',1]," AXLE("diff"));
    rigsim_breakdown row;
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_BREAKDOWNS); i++) {
        GET_ROW(desc, RIGSIM_TABLE_BREAKDOWNS, i, row);
        row.leak_time = 0.5f;
        SET_ROW(desc, RIGSIM_TABLE_BREAKDOWNS, i, row);
    }
    test_in_the_air(desc);
    desc = NULL;
    SET(ENGINE, 1);
    run(0.1);
}

static void break_beam(uint32_t beam, double seconds) {
    rs_beam_break(rs_scene_actor(rs_scene_of(garage.world), garage.actor), beam);
    run(seconds);
}

static void check_stays_dead(uint32_t fault) {
    CHECK(GET(ENGINE_FAULT) == fault && !GET(ENGINE_RUNNING));
    count_events(garage.world, RIGSIM_EVENT_ENGINE_START, NULL);
    SET(ENGINE, 0);
    run(TICK);
    SET(ENGINE, 1), SET(STARTER, 1), SET(ARCADE, 1), SET(THROTTLE, 1);
    run(0.3);
    CHECK(!GET(ENGINE_RUNNING) && !count_events(garage.world, RIGSIM_EVENT_ENGINE_START, NULL));
    CHECK_OK(rigsim_actor_repair(garage.world, garage.actor));
    run(0.1);
    CHECK(GET(ENGINE_FAULT) == RIGSIM_ENGINE_FAULT_NONE && GET(ENGINE_RUNNING));
}

static void any_trigger_beam_stops_the_engine_until_a_repair(void) {
    start_tied_engine();
    break_beam(1, TICK);
    check_stays_dead(RIGSIM_ENGINE_FAULT_BROKEN);
}

static void the_engine_starves_some_time_after_its_last_tank_is_holed(void) {
    static unsigned char snapshot[1 << 16];
    uint64_t size;
    rigsim_rig *rig;
    start_tied_engine();
    break_beam(2, 0.6);
    CHECK(GET(ENGINE_FAULT) == RIGSIM_ENGINE_FAULT_NONE);
    break_beam(3, 0.45);
    CHECK_OK(rigsim_actor_get_rig(garage.world, garage.actor, &rig));
    CHECK_OK(rigsim_world_save(garage.world, snapshot, sizeof snapshot, &size));
    CHECK_OK(rigsim_world_restore(garage.world, snapshot, size, &rig, 1, NULL));
    CHECK(GET(ENGINE_FAULT) == RIGSIM_ENGINE_FAULT_LEAKING && GET(ENGINE_RUNNING));
    run(0.1);
    check_stays_dead(RIGSIM_ENGINE_FAULT_NO_FUEL);
}

static void parts_and_deform_groups_are_damage_groups(void) {
    static const char *const NAMES[] = {"car", "sump", "tank"};
    start_tied_engine();
    break_beam(0, TICK);
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(garage.world, garage.actor, &rig));
    CHECK_EQUAL(rigsim_rig_key_count(rig, RIGSIM_SIGNAL_GROUP_DAMAGE), 3);
    for (uint32_t i = 0; i < 3; i++) {
        rigsim_damage_group group;
        GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_DAMAGE_GROUPS, i, group);
        CHECK(!strcmp(rigsim_desc_text(rigsim_rig_desc(rig), group.name), NAMES[i]));
        CHECK_EQUAL(group.slot, i ? RIGSIM_NONE : 0);
        CHECK((signal_of(garage.world, garage.actor, RIGSIM_SIGNAL_GROUP_DAMAGE, i) > 0) == (i < 2));
    }
}

TEST_MAIN(CASE(any_trigger_beam_stops_the_engine_until_a_repair),
          CASE(the_engine_starves_some_time_after_its_last_tank_is_holed),
          CASE(parts_and_deform_groups_are_damage_groups), CASE(a_manual_car_with_a_limited_slip),
          CASE(an_automatic_with_a_turbo), CASE(a_dual_clutch_shifts_where_the_next_gear_pulls_harder),
          CASE(a_variator), CASE(a_motor_for_each_wheel), CASE(the_old_sections),
          CASE(faults_are_warnings_and_the_rest_still_drives),
          CASE(the_limiter_is_the_top_speed_and_torque_drops_off_past_it),
          CASE(each_gearbox_has_its_own_way_of_shifting), CASE(clutches_that_close_by_themselves),
          CASE(a_turbo_with_its_whole_law), CASE(a_supercharger_of_each_type),
          CASE(a_part_time_transfer_case_with_a_low_range), CASE(a_multi_shaft_shares_equally),
          CASE(motors_regenerate_and_follow_their_channels), CASE(brakes_and_mounts_come_from_the_wheels),
          CASE(aids_are_set_by_controllers_and_the_drive_mode),
          CASE(anti_lag_and_launch_control_come_with_their_controllers),
          CASE(fuel_weighs_by_its_type_and_fits_its_tank))
