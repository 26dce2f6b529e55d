// Turbos, on an engine that is too heavy to change its speed.
#include "garage.h"

#define PSI RIGSIM_PASCALS_PER_PSI

static const double SPOOL_SECONDS = 0.6; // of the default turbo

static rigsim_turbo turbo_with(uint32_t flags) {
    NEW_ROW(rigsim_turbo, turbo, RIGSIM_TABLE_TURBOS);
    turbo.flags = flags;
    turbo.torque = 400;
    return turbo;
}

// At full throttle and this share of the shift-up speed, so that a turbo tends to 1.5 times that share.
static void open_throttle(const rigsim_turbo *turbo, float share) {
    rigsim_desc *desc = new_stand(0, 0);
    rigsim_engine engine = default_engine();
    engine.flags = RIGSIM_ENGINE_GAUGE_TURBO;
    engine.inertia = 1e9f;
    engine.idle_rpm = share * engine.shift_up_rpm;
    engine.idle_throttle = 0;
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    if (turbo)
        ADD_ROW(desc, RIGSIM_TABLE_TURBOS, *turbo);
    test_in_the_air(desc);
    SET(SELECTOR, RIGSIM_SELECTOR_NEUTRAL);
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
}

// Of the default turbo's greatest.
static double boost(void) {
    return GET(BOOST) / (20 * PSI);
}

static void the_gauge_turbo_adds_no_torque(void) {
    open_throttle(NULL, 0.5f);
    run(SPOOL_SECONDS);
    CHECK_NEAR(boost(), 0.75 * (1 - exp(-1)), 0.005);
    CHECK_NEAR(GET(EXHAUST_SMOKE), 1 - boost(), 1e-5);
    CHECK(GET(ENGINE_TORQUE) == 1000);
}

static void turbos_spool_up_and_add_their_torque(void) {
    rigsim_turbo turbo = turbo_with(0);
    turbo.count = 2;
    turbo.inertia = 2;
    open_throttle(&turbo, 0.5f);
    run(2 * SPOOL_SECONDS);
    double speed = 0.75 * (1 - exp(-1));
    CHECK_NEAR(boost(), 2 * speed, 0.001);
    CHECK_NEAR(GET(ENGINE_TORQUE), 1000 + 400 * speed, 0.5);
}

static void a_turbo_works_between_its_start_and_its_limit(void) {
    rigsim_turbo turbo = turbo_with(0);
    turbo.start_rpm = 1500;
    open_throttle(&turbo, 0.5f);
    run(1);
    CHECK(boost() == 0);
    open_throttle(&turbo, 1);
    run(3);
    CHECK_NEAR(boost(), 1, 0.002);
}

static void the_wastegate_keeps_within_its_margin(void) {
    rigsim_turbo turbo = turbo_with(RIGSIM_TURBO_WASTEGATE);
    turbo.wastegate_pressure = 10 * PSI;
    turbo.wastegate_margin = 0.1f;
    open_throttle(&turbo, 1);
    run(1);
    double least = 1, most = 0;
    for (int i = 0; i < 1000; i++) {
        run(STEP);
        least = fmin(least, boost()), most = fmax(most, boost());
    }
    CHECK_NEAR(least, 0.45, 0.002);
    CHECK_NEAR(most, 0.55, 0.002);
}

// The boost that is left this long after shutting the throttle at the limit.
static double boost_after_lifting(rigsim_turbo turbo, double seconds) {
    open_throttle(&turbo, 1);
    run(3);
    SET(THROTTLE, 0);
    run(seconds);
    return boost();
}

static void without_a_valve_it_surges(void) {
    CHECK_NEAR(boost_after_lifting(turbo_with(0), 0.05), 0.1 + 0.9 * exp(-3.5 * 0.05 / SPOOL_SECONDS), 0.003);
}

static void a_valve_drops_the_boost(void) {
    CHECK(boost_after_lifting(turbo_with(RIGSIM_TURBO_BLOW_OFF), 0.2) < 0.05);
    CHECK_EQUAL(count_events(garage.world, RIGSIM_EVENT_BLOW_OFF, NULL), 1);
}

static void anti_lag_keeps_it_spinning(void) {
    rigsim_turbo turbo = turbo_with(0);
    CHECK(boost_after_lifting(turbo, 3) < 0.11);
    turbo.flags = RIGSIM_TURBO_ANTI_LAG;
    turbo.anti_lag_rpm = 2000;
    turbo.anti_lag_chance = 0.97f;
    CHECK(boost_after_lifting(turbo, 3) > 0.5);
    CHECK(count_events(garage.world, RIGSIM_EVENT_BACKFIRE, NULL) > 10);
}

TEST_MAIN(CASE(the_gauge_turbo_adds_no_torque), CASE(turbos_spool_up_and_add_their_torque),
          CASE(a_turbo_works_between_its_start_and_its_limit), CASE(the_wastegate_keeps_within_its_margin),
          CASE(without_a_valve_it_surges), CASE(a_valve_drops_the_boost), CASE(anti_lag_keeps_it_spinning))
