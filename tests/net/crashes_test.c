// Whole vehicles over a bad line: what they cost to send, how true a wreck is, and taking over.
#include "session.h"

#include <math.h>

#define SEMI shared_path("corpus/truck/official/b6b0UID-semi.truck")

static const double INTACT_BUDGET = 4000, CRASH_BUDGET = 40000; // bytes a second
static const double TRUE_ENOUGH = 0.03;                         // m
static const uint32_t DAMAGED = RIGSIM_BEAM_STATE_BENT | RIGSIM_BEAM_STATE_BROKEN;

static double bytes_a_second(session *game, double seconds) {
    game->bytes = 0;
    play(game, seconds);
    return (double)game->bytes / seconds;
}

static void check_wreck(const session *game) {
    CHECK_NEAR(shape_error(game, 0, false), 0, TRUE_ENOUGH);
    CHECK_EQUAL(count_beams(PUPPET(0), RIGSIM_BEAM_STATE_BROKEN),
                count_beams(LIVE(0), RIGSIM_BEAM_STATE_BROKEN));
    CHECK_EQUAL(count_beams(PUPPET(0), DAMAGED), count_beams(LIVE(0), DAMAGED));
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_DAMAGE, RIGSIM_ZONE_FRONT),
               signal_of(LIVE(0), RIGSIM_SIGNAL_DAMAGE, RIGSIM_ZONE_FRONT), 0.01);
}

// Parts that hang loose swing on for minutes, and a puppet shows them late. So such a wreck is held still to
// be compared.
static void check_crash(const char *path, double speed, double settling, bool has_loose_parts) {
    session *game = open_session();
    add_vehicle(game, load_desc(path), 0, 0, speed);
    add_wall(game, state_of(LIVE(0)).bounds_min[0] - speed / 4);
    set_control(LIVE(0), RIGSIM_CONTROL_BRAKE, 0, 1);
    play(game, 1 + settling);
    CHECK_NEAR((double)game->largest / SEND_SECONDS, 0, CRASH_BUDGET);
    CHECK(count_beams(LIVE(0), DAMAGED) > 30);
    if (has_loose_parts) {
        CHECK_OK(rigsim_actor_set_mode(LIVE(0), RIGSIM_MODE_DISABLED));
        play(game, 1);
    }
    check_wreck(game);

    // A late joiner has the dents from its first update, and the rest soon after.
    CHECK_OK(rigsim_actor_reset(PUPPET(0), NULL));
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_KINEMATIC));
    packet first = update_of(game, 0, game->number);
    CHECK_OK(deliver(game, &first));
    CHECK_NEAR(shape_error(game, 0, false), 0, TRUE_ENOUGH);
    play(game, 1.2);
    check_wreck(game);

    uint32_t broken = count_beams(PUPPET(0), RIGSIM_BEAM_STATE_BROKEN);
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    play(game, 0.5);
    CHECK_NEAR(distance_between(state_of(PUPPET(0)).position, state_of(LIVE(0)).position), 0, 0.01);
    if (!has_loose_parts)
        CHECK_NEAR(shape_error(game, 0, false), 0, TRUE_ENOUGH);
    CHECK_EQUAL(count_beams(PUPPET(0), RIGSIM_BEAM_STATE_BROKEN), broken);
    close_session(game);
}

static void a_truck_crashes(void) {
    check_crash(source_path("examples/rigs/hauler.truck"), 28, 3, false);
}

static void the_semi_crashes(void) {
    check_crash(SEMI, 35, 4, false);
}

static void a_jbeam_car_crashes(void) {
    check_crash(source_path("examples/rigs/sprig"), 33, 3, false);
}

static void a_published_jbeam_car_crashes(void) {
    check_crash(shared_path("corpus/jbeam/Automation-game-Oxygen-motors-oxygen-challenger/doge_charger"), 33,
                4, true);
}

static void check_drive(const char *path) {
    session *game = open_session();
    add_vehicle(game, load_desc(path), 0, 0, 15);
    set_control(LIVE(0), RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(LIVE(0), RIGSIM_CONTROL_THROTTLE, 0, 0.4);
    set_control(LIVE(0), RIGSIM_CONTROL_STEER, 0, 0.1);
    for (int second = 0; second < 3; second++)
        CHECK_NEAR(bytes_a_second(game, 1), 0, INTACT_BUDGET);

    double gear = signal_of(PUPPET(0), RIGSIM_SIGNAL_GEAR, 0),
           rpm = signal_of(PUPPET(0), RIGSIM_SIGNAL_ENGINE_RPM, 0);
    double speed = signal_of(PUPPET(0), RIGSIM_SIGNAL_SPEED, 0);
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    CHECK(gear > 0 && signal_of(PUPPET(0), RIGSIM_SIGNAL_GEAR, 0) == gear);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_ENGINE_RPM, 0), rpm, rpm / 10);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_SPEED, 0), speed, 0.1);
    play(game, 1);
    CHECK_EQUAL(count_beams(PUPPET(0), DAMAGED), 0);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_SPEED, 0), signal_of(LIVE(0), RIGSIM_SIGNAL_SPEED, 0), 1);
    CHECK_NEAR(state_of(PUPPET(0)).angular_velocity[1], state_of(LIVE(0)).angular_velocity[1], 0.03);
    close_session(game);
}

static void the_semi_drives_and_is_taken_over(void) {
    check_drive(SEMI);
}

static void a_jbeam_car_drives_and_is_taken_over(void) {
    check_drive(source_path("examples/rigs/sprig"));
}

static void a_takeover_in_the_thick_of_a_crash_does_not_burst(void) {
    for (int tenths = 4; tenths <= 6; tenths++) {
        session *game = open_session();
        add_vehicle(game, load_desc(source_path("examples/rigs/sprig")), 0, 0, 25);
        add_wall(game, state_of(LIVE(0)).bounds_min[0] - 5);
        play(game, tenths / 10.0);
        CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
        play(game, 0.5);
        CHECK(!state_of(PUPPET(0)).flags && signal_of(PUPPET(0), RIGSIM_SIGNAL_SPEED, 0) < 6);
        CHECK(count_beams(PUPPET(0), DAMAGED) < 2 * count_beams(LIVE(0), DAMAGED));
        close_session(game);
    }
}

static double hitch_gap(const rigsim_world *world, rigsim_actor tractor) {
    rigsim_link link;
    uint32_t count;
    CHECK_OK(rigsim_actor_list_links(world, tractor, &link, sizeof link, 1, &count));
    CHECK_EQUAL(count, 1);
    return distance_between(node_of(world, tractor, link.node).position,
                            node_of(world, link.other, link.other_node).position);
}

static void a_trailer_stays_on_its_hitch_and_is_taken_over_with_it(void) {
    session *game = open_session();
    add_vehicle(game, with_lamp(load_desc(source_path("examples/rigs/hauler.truck"))), 0, 0, 20);
    add_vehicle(game, with_lamp(load_desc(source_path("examples/rigs/flatbed.trailer"))), 7.15, 0, 20);
    CHECK_OK(rigsim_actor_set_hook(LIVE(0), 0, game->live[1], RIGSIM_NONE));
    set_control(LIVE(0), RIGSIM_CONTROL_STEER, 0, 0.05);
    set_control(LIVE(0), RIGSIM_CONTROL_LOW_BEAMS, 0, 1);
    play(game, 1.5);
    for (int tick = 0; tick < 150; tick++) {
        play(game, 0.01);
        CHECK_NEAR(hitch_gap(PUPPET(0)), 0, TRUE_ENOUGH);
    }
    CHECK(lamps_lit(LIVE(1)) > 0 && lamps_lit(PUPPET(1)) == lamps_lit(LIVE(1)));
    CHECK_OK(rigsim_actor_set_mode(PUPPET(1), RIGSIM_MODE_DYNAMIC));
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    play(game, 1);
    CHECK_NEAR(hitch_gap(PUPPET(0)), 0, 0.01);
    CHECK_EQUAL(count_beams(PUPPET(0), DAMAGED) + count_beams(PUPPET(1), DAMAGED), 0);

    // Handed back, and let go.
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_KINEMATIC));
    CHECK_OK(rigsim_actor_set_mode(PUPPET(1), RIGSIM_MODE_KINEMATIC));
    play(game, 0.5);
    CHECK(signal_of(PUPPET(0), RIGSIM_SIGNAL_LINKED_MASS, 0) > 0);
    CHECK_OK(rigsim_actor_set_hook(LIVE(0), 0, 0, RIGSIM_NONE));
    play(game, 0.5);
    CHECK(signal_of(PUPPET(0), RIGSIM_SIGNAL_LINKED_MASS, 0) == 0);
    close_session(game);
}

static void a_crane_is_taken_over_with_its_jib_where_it_was(void) {
    session *game = open_session();
    add_vehicle(game, load_desc(source_path("examples/rigs/jib-crane.fixed")), 0, 0, 0);
    for (uint32_t held = 2; held--;) {
        set_control(LIVE(0), RIGSIM_CONTROL_COMMAND, 3, held);
        set_control(LIVE(0), RIGSIM_CONTROL_COMMAND, 5, held);
        play(game, 2);
    }
    CHECK(fabs(signal_of(LIVE(0), RIGSIM_SIGNAL_ROTATOR_ANGLE, 0)) > 0.2);
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    play(game, 1);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_ROTATOR_ANGLE, 0),
               signal_of(LIVE(0), RIGSIM_SIGNAL_ROTATOR_ANGLE, 0), 0.02);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_COMMAND_RATIO, 1),
               signal_of(LIVE(0), RIGSIM_SIGNAL_COMMAND_RATIO, 1), 0.01);
    CHECK_EQUAL(count_beams(PUPPET(0), DAMAGED), 0);
    close_session(game);
}

static void a_propeller_keeps_its_size_and_its_power(void) {
    session *game = open_session();
    rigsim_desc *desc = load_desc(source_path("examples/rigs/aeroplane.airplane"));
    rigsim_propeller propeller;
    GET_ROW(desc, RIGSIM_TABLE_PROPELLERS, 0, propeller);
    add_vehicle(game, desc, 0, 0, 0);
    double blade = distance_between(node_of(LIVE(0), propeller.hub).position,
                                    node_of(LIVE(0), propeller.tips[0]).position);
    set_control(LIVE(0), RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(LIVE(0), RIGSIM_CONTROL_THROTTLE, 0, 1);
    play(game, 3);
    for (int step = 0; step < 40; step++) {
        CHECK_OK(rigsim_world_step(game->client, 1));
        CHECK_NEAR(distance_between(node_of(PUPPET(0), propeller.hub).position,
                                    node_of(PUPPET(0), propeller.tips[0]).position),
                   blade, blade / 50);
    }
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    play(game, 0.3);
    double thrust = signal_of(LIVE(0), RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0);
    CHECK(thrust > 0);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_AIR_ENGINE_THRUST, 0), thrust, thrust / 10);
    close_session(game);
}

TEST_MAIN(CASE(a_truck_crashes), CASE(the_semi_crashes), CASE(a_jbeam_car_crashes),
          CASE(a_published_jbeam_car_crashes), CASE(the_semi_drives_and_is_taken_over),
          CASE(a_jbeam_car_drives_and_is_taken_over), CASE(a_takeover_in_the_thick_of_a_crash_does_not_burst),
          CASE(a_trailer_stays_on_its_hitch_and_is_taken_over_with_it),
          CASE(a_crane_is_taken_over_with_its_jib_where_it_was),
          CASE(a_propeller_keeps_its_size_and_its_power))
