// The rows of engines, differentials and brakes.
#include "parsed.h"

#define ENGINE FOUR_NODES "engine\n-600,2000,500,4,3,1,5,2.5,1,-1,9\n"
#define WHEEL(a, b, drive) "0.5,0,3," #a "," #b ",9999,1," #drive ",0,60,1000,10,a,b\n"
#define FIVE_WHEELS "wheels\n" WHEEL(0, 1, 1) WHEEL(0, 2, 0) WHEEL(0, 3, 1) WHEEL(1, 2, 2) WHEEL(1, 3, 1)

static const rigsim_engine *engine(void) {
    return ROW(engine, ENGINES, 0);
}

static void an_engine_is_a_truck_diesel_by_default(void) {
    parse(ENGINE "1,2,3,4,5,6,-1\n");
    CHECK(warned("no-gears", 9, 13) && numbers_are(engine()->gears, "5 2.5 1"));
    CHECK(engine()->shift_down_rpm == 600 && engine()->idle_rpm == 600 && engine()->final_ratio == 4);
    CHECK(engine()->clutch_stiffness == 10000 && engine()->flags & RIGSIM_ENGINE_AIR_COMPRESSOR);
    CHECK_CLOSE(engine()->inertia, 10 * RIGSIM_RPM_PER_RADIAN);
}

static void options_apply_in_turn_and_only_when_positive(void) {
    parse(ENGINE "engoption\n1,t,300,0.1,0.3,0.4,900,700\n2,e,-1,0.8,0\n");
    CHECK(engine()->flags == (RIGSIM_ENGINE_ELECTRIC | RIGSIM_ENGINE_IGNORES_REVERSED));
    CHECK(engine()->clutch_stiffness == 5000 && engine()->shift_time == 0.3f &&
          engine()->post_shift_time == 0.4f);
    CHECK_CLOSE(engine()->clutch_time, 0.27);
    CHECK_CLOSE(engine()->stall_rpm, 630);
}

static void a_curve_name_beats_points(void) {
    parse(ENGINE "torquecurve\n0, 0.5\n1000, 1\n");
    CHECK(numbers_are(engine()->torque_curve, "0 0.5 1000 1"));
    parse(ENGINE "torquecurve\ndiesel\n0, 0.5\n");
    CHECK(
        numbers_are(engine()->torque_curve, "0 0 1000 0.79 1500 0.9 2000 0.97 2500 0.99 3000 0.9 3500 0.77"));
    parse(ENGINE "torquecurve\n9, 0.5\n9, 1\n");
    CHECK(engine()->torque_curve.count == 0 && warned("bad-torque-curve", 11, 1));
    parse(ENGINE "torquecurve\n1000 0.8\n");
    CHECK(engine()->torque_curve.count == 0 && warned("unknown-word", 10, 1));
}

static void turbos_state_the_torque_that_they_add(void) {
    parse(ENGINE "engturbo\n1,2,9,150,1200\n");
    const rigsim_turbo *turbo = ROW(turbo, TURBOS, 0);
    CHECK(turbo->count == 4 && turbo->torque == 150 && turbo->start_rpm == 1200 && turbo->inertia == 2);
    parse(ENGINE "engturbo\n2,1,2,10,9999,1,7.9,0,9999,0.1,1\n");
    turbo = ROW(turbo, TURBOS, 0);
    CHECK(turbo->flags == (RIGSIM_TURBO_BLOW_OFF | RIGSIM_TURBO_ANTI_LAG) && turbo->start_rpm == 0);
    CHECK_CLOSE(turbo->torque, 0.068 * 500 * 20);
    CHECK_CLOSE(turbo->blow_off_pressure, 7 * RIGSIM_PASCALS_PER_PSI);
    CHECK_CLOSE(turbo->wastegate_pressure, 20 * RIGSIM_PASCALS_PER_PSI);
}

static bool differential_is(uint32_t index, uint32_t flags, const char *a, const char *b,
                            const char *couplings) {
    const rigsim_differential *row = ROW(differential, DIFFERENTIALS, index);
    return row->flags == flags && indices_are(row->side_a, a) && indices_are(row->side_b, b) &&
           indices_are(row->couplings, couplings);
}

static void without_axles_driven_wheels_pair_up_viscously(void) {
    parse(ENGINE FIVE_WHEELS);
    CHECK(COUNT(DIFFERENTIALS) == 3 && engine()->drive_factor == 1);
    CHECK(differential_is(0, RIGSIM_DIFFERENTIAL_INTER_AXLE, "0 2", "3 4", "2"));
    CHECK(differential_is(1, 0, "0", "2", "2") && differential_is(2, 0, "3", "4", "2"));
}

#define AXLES "axles\nw2(2 0), w1(0 1)\nw1(0 3), w2(1 2) d(sv) ; rear\n"

static void axles_are_chained_and_locked(void) {
    parse(ENGINE FIVE_WHEELS AXLES "w1( 0 1 ), w2(0 2)\n");
    CHECK(COUNT(DIFFERENTIALS) == 3 && engine()->drive_factor == 2 && warned("bad-syntax", 18, 1));
    CHECK(differential_is(0, RIGSIM_DIFFERENTIAL_INTER_AXLE, "0 1", "2 3", "3"));
    CHECK(differential_is(1, 0, "0", "1", "1 3") && differential_is(2, 0, "2", "3", "0 2"));
    parse(ENGINE FIVE_WHEELS AXLES "interaxles\n2,1,d(o)\n");
    CHECK(COUNT(DIFFERENTIALS) == 3 && differential_is(0, RIGSIM_DIFFERENTIAL_INTER_AXLE, "2 3", "0 1", "1"));
}

static void a_transfer_case_takes_over_the_drive(void) {
    parse(ENGINE FIVE_WHEELS AXLES "transfercase\n2,1,0,1,2.5,0.5\n");
    for (uint32_t i = 0; i < 5; i++)
        CHECK_EQUAL(ROW(wheel, WHEELS, i)->flags & (RIGSIM_WHEEL_DRIVEN | RIGSIM_WHEEL_REVERSED),
                    i == 2 || i == 3);
    const rigsim_transfer_case *row = ROW(transfer_case, TRANSFER_CASES, 0);
    CHECK(row->flags == (RIGSIM_TRANSFER_FULL_TIME | RIGSIM_TRANSFER_TWO_WHEEL_LOW));
    CHECK(indices_are(row->wheels, "0 1") && numbers_are(row->ratios, "2.5 2.5") &&
          COUNT(DIFFERENTIALS) == 3);
    CHECK(
        differential_is(0, RIGSIM_DIFFERENTIAL_INTER_AXLE | RIGSIM_DIFFERENTIAL_TRANSFER, "2 3", "0 1", "3"));
}

static void assists_have_their_own_defaults(void) {
    parse(every_keyword());
    const rigsim_slip_control *anti_lock = ROW(slip_control, ANTI_LOCK, 0);
    CHECK(anti_lock->flags == (RIGSIM_SLIP_CONTROL_ON | RIGSIM_SLIP_CONTROL_HIDDEN) &&
          anti_lock->exponent == 5);
    CHECK_CLOSE(anti_lock->min_speed, 5);
    CHECK_CLOSE(anti_lock->pulse_time, 0.01);
    CHECK_CLOSE(ROW(slip_control, TRACTION_CONTROL, 0)->pulse_time, 0.02);
    CHECK(engine()->speed_limit == 30 && engine()->cruise_min_speed == 5 &&
          engine()->flags & RIGSIM_ENGINE_CRUISE_BRAKES);
    CHECK(ROW(brakes, BRAKES, 0)->torque == 2000 && ROW(brakes, BRAKES, 0)->parking_torque < 0);
    parse(FOUR_NODES "AntiLockBrakes 5, 18, 100\nTractionControl 4, 0\n");
    CHECK(ROW(slip_control, ANTI_LOCK, 0)->pulse_time == 0 &&
          ROW(slip_control, TRACTION_CONTROL, 0)->flags == 0);
}

TEST_MAIN(CASE(an_engine_is_a_truck_diesel_by_default), CASE(options_apply_in_turn_and_only_when_positive),
          CASE(a_curve_name_beats_points), CASE(turbos_state_the_torque_that_they_add),
          CASE(without_axles_driven_wheels_pair_up_viscously), CASE(axles_are_chained_and_locked),
          CASE(a_transfer_case_takes_over_the_drive), CASE(assists_have_their_own_defaults))
