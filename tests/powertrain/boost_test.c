// Turbos that the exhaust turns, and superchargers, on an engine too heavy to leave its idle speed.
#include "garage.h"

#define TORQUE 200.0                          // N m
#define EXHAUST 1000.0                        // N m on the spindle
#define BACK_PRESSURE 1e-5                    // N m per (rad/s)^2
#define INERTIA 0.05                          // kg m^2
#define PASCALS_PER_SPIN (RPM_PER_RADIAN * 2) // the spindle's table is a straight line

static rigsim_desc *desc;
static rigsim_turbo turbo;

static void plan(void) {
    desc = new_stand(2, 2);
    rigsim_engine engine = default_engine();
    engine.torque = (float)TORQUE, engine.inertia = 1e6f, engine.idle_rpm = 2000, engine.idle_throttle = 0;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    CHECK_OK(rigsim_row_init(RIGSIM_TABLE_TURBOS, &turbo, sizeof turbo));
    turbo.max_pressure = 1e5f, turbo.pressure_rate = 1e9f;
    turbo.gain_curve = add_numbers(desc, (float[]){0, 0.5f}, 2);
    turbo.pressure_curve = add_numbers(desc, (float[]){0, 0, 2e5f, 4e5f}, 4);
    turbo.exhaust_curve = add_numbers(desc, (float[]){0, 0, 4000, (float)(2 * EXHAUST)}, 4);
    turbo.back_pressure = (float)BACK_PRESSURE, turbo.spindle_inertia = (float)INERTIA;
}

static void start(double throttle) {
    ADD_ROW(desc, RIGSIM_TABLE_TURBOS, turbo);
    test_in_the_air(desc);
    SET(GEARBOX_MODE, RIGSIM_GEARBOX_STICK);
    SET(CLUTCH, 1);
    SET(ENGINE, 1);
    SET(THROTTLE, throttle);
}

static void a_spindle_spools_up_as_a_hyperbolic_tangent(void) {
    const double throttles[] = {1, 0.6};
    for (int i = 0; i < 2; i++) {
        plan();
        turbo.spindle_friction = 20;
        start(throttles[i]);
        double drive = (0.1 + 0.8 * throttles[i]) * pow(throttles[i], 2) * EXHAUST - 20,
               top = sqrt(drive / BACK_PRESSURE);
        run(0.5);
        CHECK_NEAR(GET(BOOST) / PASCALS_PER_SPIN, top * tanh(0.5 * drive / (INERTIA * top)), 0.01 * top);
        run(5);
        CHECK_NEAR(GET(BOOST) / PASCALS_PER_SPIN, top, 0.001 * top);
        CHECK_NEAR(GET(ENGINE_TORQUE), throttles[i] * TORQUE * (1 + 0.5 * GET(BOOST) / 1e5), 0.01);
    }
}

static void the_pressure_rises_no_faster_than_its_rate(void) {
    plan();
    turbo.pressure_rate = 5e4f;
    start(1);
    run(1);
    CHECK_NEAR(GET(BOOST), 5e4, 1);
}

static void the_wastegate_holds_each_gears_pressure(void) {
    plan();
    turbo.flags = RIGSIM_TURBO_WASTEGATE;
    turbo.gear_pressures = add_numbers(desc, (float[]){1e5f, 1.6e5f, 1.3e5f}, 3);
    start(1);
    const double gears[] = {1, 2, 5, -1}, pressures[] = {1e5, 1.6e5, 1.3e5, 1.3e5};
    for (int i = 0; i < 4; i++) {
        SET(GEAR_LEVER, gears[i]);
        run(2);
        CHECK_NEAR(GET(BOOST), pressures[i], 200);
    }
}

static void a_valve_lets_the_spindle_coast_and_without_one_it_surges(void) {
    for (int has_valve = 0; has_valve <= 1; has_valve++) {
        plan();
        turbo.flags = has_valve ? RIGSIM_TURBO_BLOW_OFF : 0;
        start(1);
        run(2);
        double spin = GET(BOOST) / PASCALS_PER_SPIN, drag = BACK_PRESSURE * (has_valve ? 0.4 : 2);
        SET(THROTTLE, 0);
        run(1);
        CHECK_NEAR(GET(BOOST) / PASCALS_PER_SPIN, spin / (1 + drag * spin / INERTIA), 1);
        CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_BLOW_OFF, NULL), has_valve);
    }
}

static void anti_lag_holds_the_spindle_on_the_brake_or_at_high_rpm(void) {
    for (int i = 0; i < 3; i++) {
        plan();
        turbo.flags = RIGSIM_TURBO_ANTI_LAG, turbo.anti_lag_rpm = i == 2 ? 1500 : 3000;
        turbo.anti_lag_power = 1000, turbo.anti_lag_spindle_rpm = 3e4f;
        start(0);
        SET(BRAKE, i == 1);
        run(0.5);
        CHECK_NEAR(GET(BOOST), i ? 2 * 3e4 : 0, 1);
    }
}

static void a_supercharger_multiplies_what_the_turbo_gives(void) {
    plan();
    NEW_ROW(rigsim_supercharger, blower, RIGSIM_TABLE_SUPERCHARGERS);
    blower.pressure_curve = add_numbers(desc, (float[]){0, 0, 4000, 1.6e5f}, 4);
    blower.loss_curve = add_numbers(desc, (float[]){0, 0, 4000, 0.2f}, 4);
    blower.throttle_curve = add_numbers(desc, (float[]){0, 0.5f, 1, 0.75f}, 4);
    ADD_ROW(desc, RIGSIM_TABLE_SUPERCHARGERS, blower);
    turbo.pressure_curve = (rigsim_list){0, 0}, turbo.lag_time = 0;
    start(1);
    run(0.1);
    CHECK_NEAR(GET(BOOST) - 1e5, 0.1 * 50 * RIGSIM_PASCALS_PER_PSI, 1);
    run(0.2);
    CHECK_NEAR(GET(ENGINE_TORQUE), TORQUE * 1.5 * (1 + 8.7e-6 * 6e4 - 0.1), 0.01);
    SET(THROTTLE, 0);
    run(0.3);
    CHECK_NEAR(GET(BOOST), 0, 0);
}

TEST_MAIN(CASE(a_spindle_spools_up_as_a_hyperbolic_tangent), CASE(the_pressure_rises_no_faster_than_its_rate),
          CASE(the_wastegate_holds_each_gears_pressure),
          CASE(a_valve_lets_the_spindle_coast_and_without_one_it_surges),
          CASE(anti_lag_holds_the_spindle_on_the_brake_or_at_high_rpm),
          CASE(a_supercharger_multiplies_what_the_turbo_gives))
