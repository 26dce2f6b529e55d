// The powertrain's state is whole, repeatable and finite, whatever the description and the controls.
#include "garage.h"
#include "powertrain/model.h"

#include <string.h>

enum {
    FIRST_CONTROL = RIGSIM_CONTROL_IGNITION,
    LAST_CONTROL = RIGSIM_CONTROL_MOTOR_THROTTLE,
};

static uint64_t seed;

static void add_default_row(rigsim_desc *desc, uint32_t table) {
    uint32_t size = rs_table_of(table)->row_size;
    add_row(desc, table, rs_table_of(table)->defaults, size);
}

static rigsim_desc *with_everything(rigsim_desc *desc) {
    rigsim_engine engine = default_engine();
    engine.torque_curve = add_numbers(desc, (float[]){500, 0.8f, 1500, 1, 3000, 0.7f}, 6);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    NEW_ROW(rigsim_turbo, turbo, RIGSIM_TABLE_TURBOS);
    turbo.flags = RIGSIM_TURBO_BLOW_OFF | RIGSIM_TURBO_WASTEGATE | RIGSIM_TURBO_ANTI_LAG;
    turbo.torque = 300;
    ADD_ROW(desc, RIGSIM_TABLE_TURBOS, turbo);
    NEW_ROW(rigsim_transfer_case, transfer, RIGSIM_TABLE_TRANSFER_CASES);
    transfer.wheels = add_indices(desc, (uint32_t[]){0, 1}, 2);
    transfer.ratios = add_numbers(desc, (float[]){2}, 1);
    ADD_ROW(desc, RIGSIM_TABLE_TRANSFER_CASES, transfer);
    const uint32_t couplings[] = {RIGSIM_COUPLING_LOCKED, RIGSIM_COUPLING_OPEN, RIGSIM_COUPLING_VISCOUS};
    add_switchable_differential(desc, 0, 2, 2, RIGSIM_DIFFERENTIAL_INTER_AXLE, couplings, 3);
    add_switchable_differential(desc, 2, 3, 1, 0, couplings, 3);
    add_default_row(desc, RIGSIM_TABLE_BRAKES);
    add_default_row(desc, RIGSIM_TABLE_ANTI_LOCK);
    add_default_row(desc, RIGSIM_TABLE_TRACTION_CONTROL);
    return desc;
}

static void add_regulated_parts(rigsim_desc *desc) {
    rigsim_turbo turbo;
    GET_ROW(desc, RIGSIM_TABLE_TURBOS, 0, turbo);
    turbo.gain_curve = add_numbers(desc, (float[]){0, 0.3f}, 2);
    turbo.pressure_curve = add_numbers(desc, (float[]){0, -1e4f, 2e4f, 2e5f}, 4);
    turbo.exhaust_curve = add_numbers(desc, (float[]){0, 3000}, 2);
    SET_ROW(desc, RIGSIM_TABLE_TURBOS, 0, turbo);
    NEW_ROW(rigsim_supercharger, supercharger, RIGSIM_TABLE_SUPERCHARGERS);
    supercharger.pressure_curve = turbo.pressure_curve;
    ADD_ROW(desc, RIGSIM_TABLE_SUPERCHARGERS, supercharger);
    NEW_ROW(rigsim_slip_control, slip, RIGSIM_TABLE_ANTI_LOCK);
    slip.target_slip = 0.02f, slip.gains = (rigsim_gains){2, 1, 0.1f}, slip.pulse_time = 0.007f;
    SET_ROW(desc, RIGSIM_TABLE_ANTI_LOCK, 0, slip);
    SET_ROW(desc, RIGSIM_TABLE_TRACTION_CONTROL, 0, slip);
    NEW_ROW(rigsim_stability_control, stability, RIGSIM_TABLE_STABILITY_CONTROL);
    stability.yaw_threshold = 0, stability.yaw_brake = slip.gains;
    ADD_ROW(desc, RIGSIM_TABLE_STABILITY_CONTROL, stability);
}

// The same with a car's engine and this clutch, and with shafts and a wheel brake besides.
static rigsim_desc *with_details(rigsim_desc *desc, uint32_t clutch) {
    rigsim_engine engine;
    GET_ROW(with_everything(desc), RIGSIM_TABLE_ENGINES, 0, engine);
    engine.flags =
        RIGSIM_ENGINE_BUTTERFLY | (clutch % 2 ? RIGSIM_ENGINE_INSTANT_SHIFT : RIGSIM_ENGINE_POWER_SHIFT);
    engine.ignition_cut_time = 0.1f, engine.speed_limit = 12, engine.speed_limit_gains.integral = 1;
    engine.clutch = clutch, engine.inertia = 1, engine.limiter_time = 0.1f, engine.limiter_rpm = 2200;
    engine.launch_rpm = 1200, engine.launched_rpm = 1800;
    engine.shift_points = add_numbers(desc, (float[]){1000, 1200, 1500, 2100}, 4);
    SET_ROW(desc, RIGSIM_TABLE_ENGINES, 0, engine);
    NEW_ROW(rigsim_shaft, shaft, RIGSIM_TABLE_SHAFTS);
    shaft.lock_torque = 500;
    shaft.motor_curve = add_numbers(desc, (float[]){0, 100, 500, 0}, 4);
    add_axle(desc, shaft, 2, 0.6);
    NEW_ROW(rigsim_wheel_brake, brake, RIGSIM_TABLE_WHEEL_BRAKES);
    brake.torque = 2000, brake.apply_time = brake.release_time = 0.1f;
    ADD_ROW(desc, RIGSIM_TABLE_WHEEL_BRAKES, brake);
    add_default_row(desc, RIGSIM_TABLE_CONVERTERS);
    add_regulated_parts(desc);
    return desc;
}

// Pulls away, shifts, cruises and begins to brake.
static uint64_t drive(void) {
    SET(ENGINE, 1);
    SET(THROTTLE, 1);
    run(3);
    SET(CRUISE, 1);
    SET(THROTTLE, 0);
    run(1);
    SET(BRAKE, 1);
    run(0.2);
    return hash_of(garage.world);
}

static void every_back_end_gives_the_same_bits(void) {
    uint64_t first = 0;
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++) {
        if (!rigsim_backend_available(backend))
            continue;
        rigsim_world_options options;
        rigsim_world *made = NULL;
        rigsim_world_options_init(&options, sizeof options);
        options.backend = backend;
        CHECK_OK(rigsim_world_create(&options, &made));
        test_in_world(with_everything(new_cart(WHEEL_MASS)), made);
        uint64_t hash = drive();
        first = first ? first : hash;
        CHECK(hash == first);
    }
}

static void a_reset_is_a_fresh_spawn(void) {
    test_on_the_road(with_everything(new_cart(WHEEL_MASS)));
    drive();
    double rpm = GET(ENGINE_RPM), odometer = GET(ODOMETER);
    CHECK_OK(rigsim_actor_reset(garage.world, garage.actor, NULL));
    CHECK(GET(ENGINE_RPM) == 0 && GET(GEAR) == 0 && GET(ODOMETER) == 0);
    drive();
    CHECK_NEAR(GET(ENGINE_RPM), rpm, 0);
    CHECK_NEAR(GET(ODOMETER), odometer, 0);
}

// A restore starts from a fresh actor, and must change nothing that follows.
static void round_trip(void) {
    static unsigned char bytes[1 << 16];
    size_t size = 0;
    CHECK_OK(rigsim_world_save(garage.world, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_world_restore(garage.world, bytes, size, NULL, 0, NULL));
}

static void check_transfer(uint32_t clutch) {
    uint64_t hashes[2];
    for (int restoring = 0; restoring <= 1; restoring++) {
        rigsim_desc *cart = new_cart(WHEEL_MASS);
        test_on_the_road(clutch == RIGSIM_CLUTCH_VISCOUS ? with_everything(cart)
                                                         : with_details(cart, clutch));
        SET(ENGINE, 1);
        SET(ALL_WHEEL_DRIVE, 1);
        for (int i = 0; i < 1000; i++) {
            SET(THROTTLE, i < 400 ? 1 : 0.3);
            SET(CRUISE, i > 700);
            SET(BRAKE, i > 900 && i < 980);
            SET(AXLE_MODE, i > 500);
            run(17 * STEP);
            if (restoring)
                round_trip();
        }
        hashes[restoring] = hash_of(garage.world);
    }
    CHECK(hashes[0] == hashes[1]);
}

static void transfer_carries_all_the_state(void) {
    for (uint32_t clutch = RIGSIM_CLUTCH_VISCOUS; clutch <= RIGSIM_CLUTCH_CENTRIFUGAL; clutch++)
        check_transfer(clutch);
}

// Gives some of a table's numbers the most awkward values that its schema allows.
static void spoil(rigsim_desc *desc, uint32_t table) {
    static const float awkward[] = {1e-30f, 1e30f, 1, 1e6f, 0, -1, -1e30f};
    const rs_table *schema = rs_table_of(table);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const rs_field *field = &schema->fields[i];
        uint32_t choices = field->kind == RS_FIELD_REAL ? 7 : field->kind == RS_FIELD_NON_NEGATIVE ? 5 : 4;
        if (field->kind <= RS_FIELD_POSITIVE && rs_random(&seed) % 4 == 0)
            memcpy((char *)rs_desc_rows(desc, table) + field->offset, &awkward[rs_random(&seed) % choices],
                   sizeof(float));
    }
}

static void fiddle_and_check(void) {
    rigsim_key_info key;
    for (uint32_t i = 0; rigsim_key_at(i, &key, sizeof key) == RIGSIM_OK; i++) {
        double value = 0;
        if (key.key >= FIRST_CONTROL && key.key <= LAST_CONTROL && rs_random(&seed) % 8 == 0)
            rigsim_actor_set(garage.world, garage.actor, key.key, 0, (double)(rs_random(&seed) % 6) - 1);
        rigsim_actor_get(garage.world, garage.actor, key.key, 0, &value);
        CHECK_THAT(isfinite(value), "%s is not finite", key.name);
    }
    SET(THROTTLE, rs_random(&seed) % 2);
    SET(BRAKE, rs_random(&seed) % 4 == 0);
}

static void awkward_rows_give_finite_signals(void) {
    for (int i = 0; i < 600; i++) {
        rigsim_desc *desc =
            i < 200 ? with_everything(new_stand(4, 4)) : with_details(new_stand(4, 4), (uint32_t)i % 5);
        for (uint32_t table = RIGSIM_TABLE_ENGINES; table <= RIGSIM_TABLE_STABILITY_CONTROL; table++) {
            if (rigsim_desc_count(desc, table))
                spoil(desc, table);
        }
        test_in_the_air(desc);
        SET(ENGINE, 1);
        for (int round = 0; round < 10; round++) {
            run(3 * TICK);
            fiddle_and_check();
        }
    }
}

static void check_refused(rigsim_desc *desc, const char *code) {
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_EQUAL(rigsim_rig_create(desc, NULL, &rig, &report), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, code, NULL));
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
}

static void senseless_rows_are_refused(void) {
    rigsim_desc *desc = new_stand(2, 2);
    add_default_row(desc, RIGSIM_TABLE_DIFFERENTIALS);
    check_refused(desc, "bad-differential");
    desc = new_stand(2, 2);
    add_differential(desc, 0, 1, 1, RIGSIM_COUPLING_LOCKED + 1);
    check_refused(desc, "bad-differential");
    desc = new_stand(2, 2);
    rigsim_engine engine = default_engine();
    engine.gears = add_numbers(desc, (float[RIGSIM_MAX_GEARS + 1]){1}, RIGSIM_MAX_GEARS + 1);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    check_refused(desc, "too-many-gears");
    desc = new_stand(2, 2);
    NEW_ROW(rigsim_shaft, shaft, RIGSIM_TABLE_SHAFTS);
    shaft.modes = add_numbers(desc, (float[]){1}, 1);
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, shaft);
    check_refused(desc, "bad-shaft");
    desc = new_stand(2, 2);
    shaft.modes = (rigsim_list){0, 0}, shaft.input = 0;
    ADD_ROW(desc, RIGSIM_TABLE_SHAFTS, shaft);
    check_refused(desc, "bad-shaft");
}

TEST_MAIN(CASE(every_back_end_gives_the_same_bits), CASE(a_reset_is_a_fresh_spawn),
          CASE(transfer_carries_all_the_state), CASE(awkward_rows_give_finite_signals),
          CASE(senseless_rows_are_refused))
