#include "session.h"

#include "base/maths.h"

#include <stdlib.h>

static const double FAR_AWAY = 500; // m

enum {
    SEND_TICKS = 5,
    LEAST_LATENCY = 3, // ticks
};

session *open_session(void) {
    static session game;
    game = (session){new_world(GRAVITY, 0), new_world(GRAVITY, 0), .loss = 0.1, .jitter = 8, .random = 1};
    // Their clocks have nothing to do with each other.
    CHECK_OK(rigsim_world_step(game.server, 123 * RIGSIM_STEPS_PER_TICK));
    CHECK_OK(rigsim_world_step(game.client, 7));
    return &game;
}

void close_session(session *game) {
    rigsim_world_destroy(game->server);
    rigsim_world_destroy(game->client);
}

uint32_t add_vehicle(session *game, rigsim_desc *desc, double x, double y, double speed) {
    rigsim_rig *rig = compile(desc);
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.position[0] = x, place.position[1] = y, place.velocity[0] = -speed;
    CHECK_OK(rigsim_actor_spawn(game->server, rig, &place, &game->live[game->count]));
    place.position[2] = FAR_AWAY, place.velocity[0] = 0;
    CHECK_OK(rigsim_actor_spawn(game->client, rig, &place, &game->puppets[game->count]));
    CHECK_OK(rigsim_actor_set_mode(game->client, game->puppets[game->count], RIGSIM_MODE_KINEMATIC));
    rigsim_rig_release(rig);
    return game->count++;
}

void add_wall(session *game, double x) {
    rigsim_collider_options wall;
    rigsim_collider collider;
    rigsim_collider_options_init(&wall, sizeof wall);
    wall.shape = RIGSIM_SHAPE_BOX;
    wall.position[0] = x - 2;
    wall.half_extents[0] = 2, wall.half_extents[1] = wall.half_extents[2] = 20;
    CHECK_OK(rigsim_collider_add(game->server, &wall, &collider));
    CHECK_OK(rigsim_collider_add(game->client, &wall, &collider));
}

packet update_of(const session *game, uint32_t vehicle, uint32_t number) {
    packet update = {.vehicle = vehicle};
    CHECK_OK(rigsim_actor_save_update(game->server, game->live[vehicle], number, update.bytes, DATAGRAM,
                                      &update.size));
    return update;
}

rigsim_status deliver(const session *game, const packet *update) {
    return rigsim_actor_follow_update(game->client, game->puppets[update->vehicle], update->bytes,
                                      update->size, NULL);
}

static void send_update(session *game, uint32_t vehicle) {
    packet update = update_of(game, vehicle, game->number), *place = game->line;
    game->bytes += update.size;
    game->largest = update.size > game->largest ? update.size : game->largest;
    update.due_tick = game->tick + LEAST_LATENCY + rs_random(&game->random) % (game->jitter + 1);
    while (place->size)
        CHECK(++place < game->line + MOST_IN_FLIGHT);
    if ((double)rs_random_fraction(&game->random) >= game->loss)
        *place = update;
}

void play(session *game, double seconds) {
    for (long left = lround(seconds * 100); left > 0; left--, game->tick++) {
        for (uint32_t vehicle = 0; game->tick % SEND_TICKS == 0 && vehicle < game->count; vehicle++)
            send_update(game, vehicle);
        game->number += game->tick % SEND_TICKS == 0;
        for (packet *update = game->line; update < game->line + MOST_IN_FLIGHT; update++) {
            if (!update->size || update->due_tick > game->tick)
                continue;
            bool listens =
                state_of(game->client, game->puppets[update->vehicle]).mode == RIGSIM_MODE_KINEMATIC;
            CHECK_EQUAL(deliver(game, update), listens ? RIGSIM_OK : RIGSIM_ERROR_UNSUPPORTED);
            update->size = 0;
        }
        CHECK_OK(rigsim_world_step(game->server, RIGSIM_STEPS_PER_TICK));
        CHECK_OK(rigsim_world_step(game->client, RIGSIM_STEPS_PER_TICK));
    }
}

static const rigsim_desc *desc_of(const rigsim_world *world, rigsim_actor actor) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    return rigsim_rig_desc(rig);
}

double shape_error(const session *game, uint32_t vehicle, bool all) {
    const rigsim_desc *desc = desc_of(game->server, game->live[vehicle]);
    rigsim_actor_state body = state_of(game->server, game->live[vehicle]);
    double worst = 0;
    for (uint32_t node = 0; node < rigsim_desc_count(desc, RIGSIM_TABLE_NODES); node++) {
        rigsim_node row;
        GET_ROW(desc, RIGSIM_TABLE_NODES, node, row);
        rigsim_node_state truth = node_of(game->server, game->live[vehicle], node);
        bool is_body = !(row.flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM));
        for (int axis = 0; axis < 3; axis++)
            is_body &= truth.position[axis] >= body.bounds_min[axis] &&
                       truth.position[axis] <= body.bounds_max[axis];
        if (all || is_body)
            worst =
                fmax(worst, distance_between(truth.position,
                                             node_of(game->client, game->puppets[vehicle], node).position));
    }
    return worst;
}

uint32_t count_beams(const rigsim_world *world, rigsim_actor actor, uint32_t flag) {
    uint32_t total = rigsim_desc_count(desc_of(world, actor), RIGSIM_TABLE_BEAMS), count = 0;
    rigsim_beam_state *beams = calloc(total + 1, sizeof *beams);
    rigsim_status status =
        beams ? rigsim_actor_read_beams(world, actor, beams, sizeof *beams, total) : RIGSIM_ERROR_MEMORY;
    for (uint32_t i = 0; !status && i < total; i++)
        count += (beams[i].flags & flag) != 0;
    free(beams);
    CHECK_OK(status);
    return count;
}

rigsim_desc *with_lamp(rigsim_desc *desc) {
    NEW_ROW(rigsim_flare, flare, RIGSIM_TABLE_FLARES);
    flare.lamp = RIGSIM_LAMP_LOW_BEAM;
    for (uint32_t i = 0; i < 3; i++)
        flare.nodes[i] = i;
    ADD_ROW(desc, RIGSIM_TABLE_FLARES, flare);
    return desc;
}

double lamps_lit(const rigsim_world *world, rigsim_actor actor) {
    rigsim_placement flares[64] = {{{0}, 0}};
    double sum = 0;
    CHECK_OK(
        rigsim_actor_read_placements(world, actor, RIGSIM_PLACE_FLARES, NULL, flares, sizeof *flares, 64));
    for (int i = 0; i < 64; i++)
        sum += flares[i].level;
    return sum;
}
