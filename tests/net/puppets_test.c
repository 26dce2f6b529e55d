// How a puppet follows: its motion, its clock, what it shows, and what it refuses.
#include "../hardening/ledger.h"
#include "../hardening/readings.h"
#include "session.h"
#include "world/net/update.h"

#include <string.h>

static const double STEP = 1.0 / RIGSIM_STEPS_PER_SECOND; // s
static const double USUAL_LAG = 0.18;                     // s: the delay, and the least latency

static rigsim_desc *car(void) {
    return load_desc(source_path("examples/rigs/runabout.truck"));
}

static rigsim_desc *block(void) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 2, 100);
    return desc;
}

// The sender is kinematic, so that its motion is known: along -x, and turning about y.
static void glide(const session *game, double x, double speed, double spin) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.position[0] = x, place.velocity[0] = -speed, place.angular_velocity[1] = spin;
    CHECK_OK(rigsim_actor_set_mode(LIVE(0), RIGSIM_MODE_KINEMATIC));
    CHECK_OK(rigsim_actor_teleport(LIVE(0), &place));
}

static session *gliding_block(double speed, double spin) {
    session *game = open_session();
    add_vehicle(game, block(), 0, 0, 0);
    glide(game, 0, speed, spin);
    return game;
}

// s by which the puppet is behind.
static double lag_of(const session *game, double speed) {
    return (state_of(PUPPET(0)).position[0] - state_of(LIVE(0)).position[0]) / speed;
}

static void it_moves_evenly_over_a_bad_line(void) {
    for (int far = 0; far < 2; far++) {
        session *game = gliding_block(30, 1);
        glide(game, far * 1e8, 30, 1);
        play(game, 2);
        for (int tick = 0; tick < 1000; tick++) {
            play(game, 0.01);
            rigsim_actor_state state = state_of(PUPPET(0));
            CHECK_NEAR(state.velocity[0], -30, 0.02 * 30);
            CHECK_NEAR(state.angular_velocity[1], 1, 0.05);
            CHECK_NEAR(lag_of(game, 30), USUAL_LAG, 0.015);
        }
        close_session(game);
    }
}

static void without_a_delay_it_guesses_ahead(void) {
    session *game = gliding_block(30, 1);
    set_control(PUPPET(0), RIGSIM_CONTROL_PUPPET_DELAY, 0, 0);
    play(game, 2);
    CHECK_NEAR(lag_of(game, 30), 0.03, 0.015);
    CHECK(signal_of(PUPPET(0), RIGSIM_SIGNAL_PUPPET_RESERVE, 0) <= 0);
    // A wrong guess is made good without a jump.
    glide(game, state_of(LIVE(0)).origin[0], 20, 0);
    for (int tick = 0; tick < 100; tick++) {
        play(game, 0.01);
        CHECK(fabs(state_of(PUPPET(0)).velocity[0]) < 35);
    }
    CHECK_NEAR(lag_of(game, 20), 0.03, 0.015);
    close_session(game);
}

static void in_silence_it_stops_and_then_catches_up(void) {
    session *game = gliding_block(10, 0);
    play(game, 1);
    double last = state_of(LIVE(0)).position[0];
    game->loss = 1;
    play(game, 3);
    CHECK_NEAR(state_of(PUPPET(0)).velocity[0], 0, 1e-3);
    CHECK_NEAR(state_of(PUPPET(0)).position[0], last - 10 * (0.25 + 0.125 - 0.05), 0.6);
    CHECK_NEAR(signal_of(PUPPET(0), RIGSIM_SIGNAL_PUPPET_RESERVE, 0), -2.85, 0.15);
    game->loss = 0;
    play(game, 0.5);
    CHECK_NEAR(lag_of(game, 10), USUAL_LAG, 0.02);
    close_session(game);
}

static void it_finds_the_clock_again(void) {
    static unsigned char save[1 << 14];
    uint64_t size;
    session *game = gliding_block(10, 0);
    CHECK_OK(rigsim_world_save(game->server, save, sizeof save, &size));
    for (int mishap = 0; mishap < 4; mishap++) {
        play(game, 1);
        if (mishap < 2) // one side stalls
            run_for(mishap ? game->server : game->client, 5);
        else if (mishap == 2)
            CHECK_OK(rigsim_world_restore(game->server, save, size, NULL, 0, NULL));
        else // the stamps wrap
            rs_scene_of(game->server)->step = ((uint64_t)1 << 32) / 20 * 20 - 2000;
        play(game, 3);
        CHECK_NEAR(lag_of(game, 10), USUAL_LAG, 0.02);
    }
    close_session(game);
}

// Its clock and its numbers begin again, and it calls the actor by the same name.
static void a_new_server_is_followed(void) {
    session *game = gliding_block(10, 0);
    play(game, 8);
    rigsim_world_destroy(game->server);
    game->server = new_world(GRAVITY, 0);
    game->number = 0;
    CHECK(stand(game->server, block(), 0, 0, 0) == game->live[0]);
    glide(game, 0, 10, 0);
    play(game, 2);
    CHECK_NEAR(lag_of(game, 10), USUAL_LAG, 0.02);
    close_session(game);
}

static void it_is_solid_but_a_teleport_hits_nothing_on_the_way(void) {
    session *game = gliding_block(0, 0);
    rigsim_actor crate = stand(game->client, block(), -6, 0, 0);
    play(game, 0.5);
    glide(game, -12, 0, 0);
    play(game, 0.5);
    CHECK_NEAR(state_of(PUPPET(0)).position[0], -12, 0.01);
    CHECK_NEAR(state_of(game->client, crate).position[0], -6, 0.01);
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[0] = -12.3, ray.origin[1] = 5;
    CHECK_OK(rigsim_world_cast_ray(game->client, &ray, &hit, sizeof hit));
    CHECK(hit.actor == game->puppets[0]);
    glide(game, -12, -3, 0);
    play(game, 3);
    CHECK(state_of(game->client, crate).position[0] > state_of(PUPPET(0)).position[0] + 1.9);
    CHECK_NEAR(lag_of(game, -3), USUAL_LAG, 0.02);
    close_session(game);
}

static void wheels_lamps_and_gauges_are_shown(void) {
    session *game = open_session();
    rigsim_desc *desc = with_lamp(car());
    rigsim_wheel wheel;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    uint32_t tread = rigsim_desc_indices(desc, &wheel.ring)[0];
    add_vehicle(game, desc, 0, 0, 30);
    set_control(PUPPET(0), RIGSIM_CONTROL_IGNORED_LAYERS, 0, 2);
    set_control(LIVE(0), RIGSIM_CONTROL_COLLISION_LAYERS, 0, 3);
    set_control(LIVE(0), RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(LIVE(0), RIGSIM_CONTROL_THROTTLE, 0, 0.3);
    set_control(LIVE(0), RIGSIM_CONTROL_STEER, 0, 0.02);
    set_control(LIVE(0), RIGSIM_CONTROL_LOW_BEAMS, 0, 1);
    play(game, 1.2);
    CHECK(lamps_lit(LIVE(0)) > 0 && lamps_lit(PUPPET(0)) == lamps_lit(LIVE(0)));
    static const uint32_t KEYS[] = {RIGSIM_SIGNAL_ENGINE_RPM,  RIGSIM_SIGNAL_GEAR,
                                    RIGSIM_SIGNAL_SPEEDOMETER, RIGSIM_SIGNAL_STEERING,
                                    RIGSIM_SIGNAL_WHEEL_SPEED, RIGSIM_CONTROL_THROTTLE};
    double then[RS_COUNT_OF(KEYS)];
    for (size_t i = 0; i < RS_COUNT_OF(KEYS); i++)
        then[i] = signal_of(LIVE(0), KEYS[i], 0);
    play(game, USUAL_LAG);
    for (size_t i = 0; i < RS_COUNT_OF(KEYS); i++)
        CHECK_NEAR(signal_of(PUPPET(0), KEYS[i], 0) / then[i], 1, 0.02);
    CHECK(signal_of(PUPPET(0), RIGSIM_CONTROL_IGNORED_LAYERS, 0) == 2);
    CHECK(signal_of(PUPPET(0), RIGSIM_CONTROL_COLLISION_LAYERS, 0) == 0);

    // The wheel is round at every step, and its tread goes as fast as the road.
    double path = 0, before[3] = {0};
    for (int step = 0; step <= 100; step++) {
        rigsim_node_state hub = node_of(PUPPET(0), wheel.axle_a), node = node_of(PUPPET(0), tread);
        double spoke[3];
        for (int axis = 0; axis < 3; axis++)
            spoke[axis] = node.position[axis] - hub.position[axis];
        CHECK_NEAR(distance_between(hub.position, node.position), wheel.radius, 0.02 * wheel.radius);
        path += step ? distance_between(spoke, before) : 0;
        memcpy(before, spoke, sizeof spoke);
        CHECK_OK(rigsim_world_step(game->client, 1));
    }
    CHECK_NEAR(path / (100 * STEP), signal_of(PUPPET(0), RIGSIM_SIGNAL_SPEED, 0), 1.5);
    close_session(game);
}

static void a_spring_at_thrice_its_length_is_not_taken_for_broken(void) {
    session *game = open_session();
    rigsim_desc *desc = new_desc();
    uint32_t weight = add_node(desc, 0, 8, 0, 100);
    add_beam(desc, add_fixed_node(desc, 0, 9, 0), weight, 100 * GRAVITY / 2, 450);
    add_fixed_node(desc, 1, 0, 0);
    add_vehicle(game, desc, 0, 0, 0);
    play(game, 5);
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
    play(game, 1);
    CHECK_NEAR(node_of(PUPPET(0), weight).position[1], 9 - 3, 0.01);
    close_session(game);
}

static session *wrecked_car(double seconds) {
    session *game = open_session();
    add_vehicle(game, car(), 0, 0, 35);
    add_wall(game, state_of(LIVE(0)).bounds_min[0] - 1);
    play(game, seconds);
    return game;
}

static void a_repair_is_followed(void) {
    session *game = wrecked_car(0.8);
    CHECK(count_beams(PUPPET(0), RIGSIM_BEAM_STATE_BROKEN) > 0);
    CHECK_OK(rigsim_actor_repair(LIVE(0)));
    play(game, 0.8);
    CHECK_EQUAL(count_beams(PUPPET(0), RIGSIM_BEAM_STATE_BROKEN | RIGSIM_BEAM_STATE_BENT), 0);
    CHECK_NEAR(shape_error(game, 0, true), 0, 0.03);
    close_session(game);
}

static void a_puppet_is_saved_and_does_not_care_how_time_is_sliced(void) {
    static unsigned char save[1 << 17];
    uint64_t size;
    session *game = wrecked_car(0.25);
    CHECK_OK(rigsim_world_save(game->client, save, sizeof save, &size));
    uint64_t hashes[2];
    packet next = update_of(game, 0, game->number);
    for (int sliced = 0; sliced < 2; sliced++) {
        CHECK_OK(deliver(game, &next));
        for (int done = 0; done < 900; done += sliced ? 3 : 900)
            CHECK_OK(rigsim_world_step(game->client, sliced ? 3 : 900));
        CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_DYNAMIC));
        CHECK_OK(rigsim_world_step(game->client, 50));
        hashes[sliced] = hash_of(game->client);
        CHECK_OK(rigsim_world_restore(game->client, save, size, NULL, 0, NULL));
    }
    CHECK(hashes[0] == hashes[1]);

    // On a rig that has changed its updates are no use, so it waits where it is.
    rigsim_desc *desc = car();
    add_beam(desc, 0, add_node(desc, 0, 1, 0, 1), 1e4, 10);
    rigsim_world *later = new_world(GRAVITY, 0);
    rigsim_rig *grown = compile(desc);
    CHECK_OK(rigsim_world_restore(later, save, size, &grown, 1, NULL));
    run_for(later, 1);
    CHECK_NEAR(distance_between(node_of(later, game->puppets[0], 5).position, node_of(PUPPET(0), 5).position),
               0, 1e-4);
    CHECK_OK(rigsim_actor_set_mode(later, game->puppets[0], RIGSIM_MODE_DYNAMIC));
    rigsim_rig_release(grown);
    rigsim_world_destroy(later);
    close_session(game);
}

static void the_capacity_is_a_budget(void) {
    session *game = wrecked_car(0.3);
    packet update = {.vehicle = 0};
    uint64_t full, least;
    CHECK_EQUAL(rigsim_actor_save_update(LIVE(0), 0, NULL, 0, &full), RIGSIM_ERROR_CAPACITY);
    CHECK_EQUAL(update_of(game, 0, 0).size, full);
    update.bytes[20] = 0xa5;
    CHECK_EQUAL(rigsim_actor_save_update(LIVE(0), 0, update.bytes, 20, &least), RIGSIM_ERROR_CAPACITY);
    CHECK(update.bytes[20] == 0xa5 && least > 20 && least < full);
    CHECK_OK(rigsim_actor_save_update(LIVE(0), 0, update.bytes, least, &update.size));
    CHECK_OK(rigsim_actor_save_update(LIVE(0), 0, update.bytes, full - 1, &update.size));
    CHECK_OK(rigsim_actor_repair(PUPPET(0)));
    set_control(PUPPET(0), RIGSIM_CONTROL_PUPPET_DELAY, 0, 0);
    CHECK_OK(deliver(game, &update));
    CHECK_NEAR(shape_error(game, 0, false), 0, 0.01);
    close_session(game);
}

static void check_refused(const session *game, const packet *update, const char *code) {
    rigsim_report *report = NULL;
    CHECK_EQUAL(rigsim_actor_follow_update(PUPPET(0), update->bytes, update->size, &report),
                RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, code, NULL));
    rigsim_report_destroy(report);
}

static void bad_updates_change_nothing(void) {
    session *game = gliding_block(10, 1);
    add_vehicle(game, car(), 0, 50, 0);
    packet old = update_of(game, 0, 0), alien = update_of(game, 1, 0);
    for (int following = 0; following < 2; following++) {
        play(game, following * 0.5);
        packet good = update_of(game, 0, game->number), bad;
        uint64_t hash = hash_of(game->client);
        for (bad = good; bad.size--;)
            check_refused(game, &bad, "corrupt");
        for (uint32_t bit = 0; bit < 8 * good.size; bit++) {
            bad = good;
            bad.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
            check_refused(game, &bad, "corrupt");
        }
        for (bad = good; --bad.size > 16;) {
            rs_seal_update(bad.bytes, bad.size);
            check_refused(game, &bad, "mismatch");
        }
        check_refused(game, &alien, "missing-rig");
        CHECK_EQUAL(rigsim_actor_follow_update(PUPPET(0), NULL, 1, NULL), RIGSIM_ERROR_ARGUMENT);
        CHECK(hash_of(game->client) == hash);
    }

    // Late, doubled, of a twin, and from the far future.
    packet good = update_of(game, 0, game->number), twin;
    CHECK_OK(deliver(game, &good));
    uint64_t hash = hash_of(game->client);
    CHECK_OK(deliver(game, &old));
    CHECK_OK(deliver(game, &good));
    CHECK_OK(rigsim_actor_destroy(LIVE(1)));
    game->live[1] = stand(game->server, block(), 0, 0, 9);
    run_for(game->server, 0.05);
    twin = update_of(game, 1, game->number + 1), twin.vehicle = 0;
    CHECK_OK(deliver(game, &twin));
    run_for(game->server, 10);
    good = update_of(game, 0, game->number + 1);
    CHECK_OK(deliver(game, &good));
    CHECK(hash_of(game->client) == hash);
    CHECK_EQUAL(rigsim_actor_follow_update(game->server, game->live[1], good.bytes, good.size, NULL),
                RIGSIM_ERROR_UNSUPPORTED);
    close_session(game);
}

static void a_flood_and_a_want_of_memory_do_no_harm(void) {
    session *game = gliding_block(10, 0);
    ledger book = {0};
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    rigsim_world_destroy(game->client);
    CHECK_OK(rigsim_world_create(&options, &game->client));
    game->puppets[0] = stand(game->client, block(), 0, 0, 0);
    CHECK_OK(rigsim_actor_set_mode(PUPPET(0), RIGSIM_MODE_KINEMATIC));
    packet update = update_of(game, 0, game->number);
    uint64_t hash = hash_of(game->client);
    book.refuse_at = book.requests + 1;
    CHECK_EQUAL(deliver(game, &update), RIGSIM_ERROR_MEMORY);
    CHECK(hash_of(game->client) == hash);
    CHECK_OK(deliver(game, &update));
    uint64_t requests = book.requests;
    for (int i = 0; i < 200; i++) {
        run_for(game->server, SEND_SECONDS);
        update = update_of(game, 0, ++game->number);
        CHECK_OK(deliver(game, &update));
    }
    play(game, 1);
    CHECK_NEAR(lag_of(game, 10), 0.17, 0.03);
    CHECK(book.requests == requests && !bad_reading(game->client));
    close_session(game);
    CHECK_EQUAL(book.blocks, 0);
}

TEST_MAIN(CASE(it_moves_evenly_over_a_bad_line), CASE(without_a_delay_it_guesses_ahead),
          CASE(in_silence_it_stops_and_then_catches_up), CASE(it_finds_the_clock_again),
          CASE(a_new_server_is_followed), CASE(it_is_solid_but_a_teleport_hits_nothing_on_the_way),
          CASE(wheels_lamps_and_gauges_are_shown),
          CASE(a_spring_at_thrice_its_length_is_not_taken_for_broken), CASE(a_repair_is_followed),
          CASE(a_puppet_is_saved_and_does_not_care_how_time_is_sliced), CASE(the_capacity_is_a_budget),
          CASE(bad_updates_change_nothing), CASE(a_flood_and_a_want_of_memory_do_no_harm))
