// Stand-ins for the game's own hubs, rims and tyres.
#include "shelf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define INCH 0.0254 // m

static char text[8192];

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

// A box on four axles. `type` is that of an axle's slot, with %c for its letter.
static rigsim_load_options *shelve_trolley(const char *type, const char *part, bool is_placed, double mass) {
    static const char *const CORNERS[] = {"fbl", "fbr", "ftl", "ftr", "rbl", "rbr", "rtl", "rtr"};
    text[0] = 0;
    APPEND("'car':{'slotType':'main'," SLOTS);
    for (int end = 0; end < 2; end++) {
        APPEND("['");
        APPEND(type, "FR"[end]);
        APPEND("','%s','',{'%s':{'x':0.3,'y':%d,'z':0.4}}]", part, is_placed ? "nodeOffset" : "x",
               2 * end - 1);
    }
    APPEND("['spindles','spindles','']]" NODES "{'nodeWeight':%g}", mass / 8);
    for (int i = 0; i < 8; i++)
        APPEND("['%s',%g,%d,%g]", CORNERS[i], i & 1 ? -0.4 : 0.4, i & 4 ? 1 : -1, i & 2 ? 0.9 : 0.3);
    APPEND("]" BEAMS "{'beamSpring':3e6,'beamDamp':500,'beamDeform':'FLT_MAX'}");
    for (int i = 0; i < 8; i++) {
        for (int k = 0; k < i; k++)
            APPEND("['%s','%s']", CORNERS[i], CORNERS[k]);
        char end = i & 4 ? 'r' : 'f', side = i & 1 ? 'r' : 'l';
        for (int k = 0; k < 4; k++) {
            const char *corner = CORNERS[(const int[]){0, 2, 3, 4}[k] ^ (i & 5)];
            APPEND(i & 2 ? "['%s','%cw1%c%c']" : "['%s','%cw1%c']", corner, end, side, side);
        }
    }
    APPEND("]}'spindles':{'slotType':'spindles','pressureWheels':" WHEEL_HEADER
           "['FL','','','fw1ll','fw1l',9999,'',-1]['FR','','','fw1rr','fw1r',9999,'',1]"
           "['RL','','','rw1ll','rw1l',9999,'',-1]['RR','','','rw1rr','rw1r',9999,'',1]]}");
    rigsim_load_options *options = clear_shelf();
    shelve("car/car.jbeam", text);
    return options;
}

static rigsim_wheel wheel_at(uint32_t index) {
    ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, index);
    return wheel;
}

static double rim_radius(void) {
    rigsim_node axle = node_named("fw1l"), rim = node_named("FL.rim0");
    return hypotf(rim.position[0] - axle.position[0], rim.position[1] - axle.position[1]);
}

static void a_rim_brings_its_axle_and_a_tyre(void) {
    shelve_trolley("wheel_%c_4", "steelwheel_01a_14x5.5", true, 800);
    CHECK_OK(load_from_shelf("car"));
    CHECK(rows_of(RIGSIM_TABLE_WHEELS) == 4 && rows_of(RIGSIM_TABLE_PRESSURE_GROUPS) == 4);
    CHECK_NEAR(rim_radius(), 7 * INCH, 1e-6);
    CHECK_NEAR(wheel_at(0).radius, 0.29, 0.015); // as a 175/65 R14
    rigsim_node outer = node_named("rw1rr");
    CHECK(outer.position[0] == 1 && outer.position[1] == 0.4f && outer.position[2] < -0.8);
    CHECK_EQUAL(count_diagnostics("stand-in"), 1);
    CHECK(is_said("stand-in", "'steelwheel_01a_14x5.5'") && is_said("stand-in", "--common"));
    CHECK(!count_diagnostics("unknown-part") && !count_diagnostics("unknown-node"));
}

static void a_tyre_is_sized_from_its_name(void) {
    shelve_trolley("wheel_%c_5", "wheel_15x7", true, 800);
    shelve("car/a.pc",
           "{'parts':{'tire_F_15x7':'tire_F_205_50_15_sport','tire_R_15x7':'tire_R_31_10.5_15_offroad'},"
           "'vars':{'$tirepressure_R':18}}");
    CHECK_OK(load_from_shelf("car/a.pc"));
    CHECK_NEAR(wheel_at(0).radius, 15.5 * INCH, 1e-5); // the later tyre's keys are in force at all four rows
    ROW_AT(rigsim_pressure_group, gas, RIGSIM_TABLE_PRESSURE_GROUPS, 0);
    CHECK_NEAR(gas.pressure, 18 * RIGSIM_PASCALS_PER_PSI, 1);
    double offroad = node_named("FL.tyre0").friction;

    shelve("car/b.pc", "{'parts':{'tire_R_15x7':'tire_R_205_50_15_sport'}}");
    CHECK_OK(load_from_shelf("car/b.pc"));
    CHECK_NEAR(wheel_at(0).radius, 7.5 * INCH + 0.1025, 1e-5);
    CHECK(node_named("FL.tyre0").friction > 1.1 * offroad && is_said("stand-in", "205_50_15"));
}

static void a_hub_brings_the_rim_that_is_chosen(void) {
    shelve_trolley("wheelhub_%c", "wheelhub_4", true, 800);
    shelve("car/a.pc", "{'parts':{'wheel_R_4':'wheel_02a_17x8_R'}}");
    CHECK_OK(load_from_shelf("car/a.pc"));
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_PRESSURE_GROUPS), 4);
    CHECK_NEAR(rim_radius(), 8.5 * INCH, 1e-6);
}

static void real_parts_win(void) {
    rigsim_load_options *options = shelve_trolley("wheel_%c_4", "wheel_14x5", true, 800);
    shelve("game/wheels.jbeam",
           "'wheel_14x5':{'slotType':['wheel_F_4','wheel_R_4'],'pressureWheels':" WHEEL_HEADER "]}");
    options->common_folders = (const char *[]){"game"};
    options->common_folder_count = 1;
    CHECK_OK(load_from_shelf("car"));
    CHECK(!count_diagnostics("stand-in") && rows_of(RIGSIM_TABLE_NODES) == 8);
}

static void a_vehicles_own_axle_nodes_stay(void) {
    load_text("'car':{'slotType':'main'," SLOTS
              "['wheel_F_5','wheel_16x7_F','']['spindles','spindles','']]" NODES
              "['fw1l',0.7,-1,0.3]['fw1ll',0.9,-1,0.3]]}'spindles':{'slotType':'spindles','pressureWheels'"
              ":" WHEEL_HEADER "['FL','','','fw1ll','fw1l',9999,'',-1]]}");
    CHECK(node_named("fw1l").position[2] == 0.7f && rows_of(RIGSIM_TABLE_NODES) == 2 + 64);
    CHECK_NEAR(rim_radius(), 8 * INCH, 1e-6);
}

static void one_that_cannot_be_fitted_is_an_error(void) {
    shelve_trolley("wheel_%c_4", "mystery", true, 800);
    CHECK(load_from_shelf("car") == RIGSIM_ERROR_INPUT && is_said("no-stand-in", "'mystery'"));
    shelve_trolley("wheel_%c_4", "wheel_14x5", false, 800);
    CHECK(load_from_shelf("car") == RIGSIM_ERROR_INPUT && is_said("no-stand-in", "--common"));
    shelve_trolley("car_hub_%c", "lost_hub", false, 800);
    CHECK(load_from_shelf("car") == RIGSIM_ERROR_INPUT && is_said("no-stand-in", "'lost_hub'"));
    load_text(MAIN(FOUR_NODES SLOTS "['hubcap_F_14','cap_14x5','']['steering_wheel','wheel_14x2','']]"));
    CHECK(count_diagnostics("unknown-part") == 2 && fitted_parts() == 1);
}

static void check_carries(const char *rim, double mass) {
    shelve_trolley("wheel_%c_4", rim, true, mass);
    CHECK_OK(load_from_shelf("car"));
    double radius = wheel_at(0).radius, wall = radius - rim_radius();
    uint32_t axle = wheel_at(0).axle_a;
    rigsim_rig *rig;
    CHECK_OK(rigsim_rig_create(desc, NULL, &rig, &report));
    CHECK_THAT(!count_diagnostics("spring-capped"), "%s", rim);
    rigsim_rig_release(rig);

    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
    rigsim_actor car = stand(world, take_desc(), 0, 0, 0);
    run_for(world, 1.5);
    double sag = radius - node_of(world, car, axle).position[1];
    CHECK_THAT(sag > 0 && sag < wall / 2, "%s sags %g m", rim, sag);
    CHECK_EQUAL(signal_of(world, car, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    rigsim_world_destroy(world);
}

static void each_size_carries_its_usual_load(void) {
    check_carries("wheel_10x4", 500);
    check_carries("wheel_14x5.5", 1200);
    check_carries("wheel_20x11", 2200);
    check_carries("wheel_22.5x8.25", 10000);
}

TEST_MAIN(CASE(a_rim_brings_its_axle_and_a_tyre), CASE(a_tyre_is_sized_from_its_name),
          CASE(a_hub_brings_the_rim_that_is_chosen), CASE(real_parts_win),
          CASE(a_vehicles_own_axle_nodes_stay), CASE(one_that_cannot_be_fitted_is_an_error),
          CASE(each_size_carries_its_usual_load))
