// Small vehicles that each show one way in which a mod can go wrong.
#include "shelf.h"

static void load_case(const char *name, const rigsim_load_options *options) {
    char path[128];
    snprintf(path, sizeof path, "faults/jbeam/%s", name);
    CHECK_OK(load_path(shared_path(path), options));
}

typedef struct outing {
    double speed, axle_height;
} outing;

static outing drive_for(double seconds) {
    ROW_AT(rigsim_wheel, wheel, RIGSIM_TABLE_WHEELS, 0);
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor cart = stand(world, take_desc(), 0, 0, 0);
    set_control(world, cart, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, cart, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(world, seconds);
    outing result = {signal_of(world, cart, RIGSIM_SIGNAL_FORWARD_SPEED, 0),
                     node_of(world, cart, wheel.axle_a).position[1]};
    CHECK_EQUAL(signal_of(world, cart, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    rigsim_world_destroy(world);
    return result;
}

static void stand_in_wheels_drive_as_real_ones_do(void) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = (const char *[]){shared_path("faults/jbeam/stand-in-common")};
    options.common_folder_count = 1;
    load_case("game-wheels", &options);
    CHECK_EQUAL(rigsim_report_count(report), 0);
    double real = drive_for(5).speed;
    load_case("game-wheels", NULL);
    CHECK(rigsim_report_count(report) == 1 && is_said("stand-in", "--common"));
    // Traction limits its start, and a stand-in tyre grips up to a fifth better than that plain one.
    double standing_in = drive_for(5).speed;
    CHECK_THAT(real > 15 && standing_in > real && standing_in < 1.2 * real, "%g and %g m/s", standing_in,
               real);
}

static void a_stand_in_tyre_lifts_the_rim(void) {
    load_case("game-tyres", NULL);
    CHECK(rigsim_report_count(report) == 1 && is_said("stand-in", "175_65_14"));
    outing result = drive_for(1);
    CHECK_NEAR(result.axle_height, 7 * 0.0254 + 0.175 * 0.65, 0.03);
    CHECK(result.speed > 1);
}

static void the_oldest_wheels_carry_their_cart(void) {
    load_case("old-wheel-section", NULL);
    CHECK_EQUAL(rows_of(RIGSIM_TABLE_WHEELS), 4);
    CHECK_NEAR(drive_for(1).axle_height, 0.3, 0.06);
}

static void an_unpacked_mod_has_its_common_parts_and_configurations(void) {
    load_case("unpacked/vehicles/block", NULL);
    CHECK(total_mass() == 100 && rigsim_report_count(report) == 0);
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    const char *names[] = {"vehicles/block/bare.pc",
                           shared_path("faults/jbeam/unpacked/vehicles/block/bare.pc")};
    for (int i = 0; i < 2; i++) {
        options.config = names[i];
        load_case("unpacked/vehicles/block", &options);
        CHECK_NEAR(total_mass(), 40, 0);
    }
}

static void slips_are_found_where_they_are(void) {
    static const struct {
        const char *file, *code;
        uint32_t line;
    } CASES[] = {{"faults/jbeam/duplicate-key.jbeam", "duplicate-key", 13},
                 {"faults/jbeam/duplicate-part.jbeam", "duplicate-part", 13},
                 {"faults/jbeam/duplicate-rows.jbeam", "duplicate-node", 7},
                 {"faults/jbeam/duplicate-rows.jbeam", "duplicate-beam", 12},
                 {"faults/jbeam/lost-bracket.jbeam", "unclosed-bracket", 6},
                 {"faults/files/decimal_comma.jbeam", "decimal-comma", 3},
                 {"faults/files/extra_brace.jbeam", "extra-brace", 4}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        rigsim_diagnostic found;
        load_path(shared_path(CASES[i].file), NULL);
        CHECK_THAT(find_diagnostic(report, CASES[i].code, &found) && found.line == CASES[i].line, "%s",
                   CASES[i].file);
    }
}

TEST_MAIN(CASE(stand_in_wheels_drive_as_real_ones_do), CASE(a_stand_in_tyre_lifts_the_rim),
          CASE(the_oldest_wheels_carry_their_cart),
          CASE(an_unpacked_mod_has_its_common_parts_and_configurations), CASE(slips_are_found_where_they_are))
