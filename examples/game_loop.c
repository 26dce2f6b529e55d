// A game's 60 Hz loop: a truck tows a trailer over streamed terrain, among traffic, with rollback.
//
// A server knows every input on time. A client gets them ten frames late, so it guesses, and then rolls back
// and replays. The two must agree bit for bit. Usage: game_loop examples/rigs
#include <math.h>
#include <rigsim/rigsim.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int FRAMES_PER_SECOND = 60, RUN_FRAMES = 900, ROLLBACK_FRAMES = 10;
static const int COUPLE_FRAME = 30, DRIVE_FRAME = 65, STEER_FRAME = 404, STRAIGHTEN_FRAME = 523;
static const int TRAFFIC_PERIOD_FRAMES = 47, SETTLE_FRAMES = 45;
static const double CELL_M = 1, HILL_HEIGHT_M = 1.5, HILL_SCALE_M = 20, SKY_M = 100, LANE_M = 6;
static const double HITCH_X_M = 7.15; // the hook in hauler.truck; the trailer's eye is at its origin
static const double MIN_TOW_M = 50, MAX_HITCH_GAP_M = 0.05, MAX_FLEX_CM = 5, MAX_TRAVEL_CM = 20;
static const double THROTTLE = 0.7, STEER = 0.2;
#define TILE_CELLS 32  // along a side
#define WINDOW_TILES 3 // likewise
#define TRAFFIC_CARS 3
#define TRUCK_WHEELS 6
#define CAB_VERTICES 8
#define EVENT_BATCH 32
#define SNAPSHOT_BYTES (256 * 1024)

// These number the rigs, and the objects too: all objects from CAR up are traffic.
enum {
    TRUCK,
    TRAILER,
    CAR,
    RIGS
};
static const char *const RIG_FILES[RIGS] = {"hauler.truck", "flatbed.trailer", "runabout.truck"};

// The engine has x forward, y right and z up, in cm. These mirror, so triangles need the opposite winding.
static const double TO_ENGINE[12] = {-100, 0, 0, 0, 0, 0, -100, 0, 0, 100, 0, 0};
static const double FROM_ENGINE[12] = {-0.01, 0, 0, 0, 0, 0, 0.01, 0, 0, -0.01, 0, 0};
static const float CAB_CM[2][3] = {{-310, -110, 105}, {-170, 110, 280}}; // opposite corners
static const float HUBS_CM[TRUCK_WHEELS][3] = {{-100, -102, 55}, {-100, 102, 55},  {-440, -100, 55},
                                               {-440, 100, 55},  {-570, -100, 55}, {-570, 100, 55}};

typedef struct game_input {
    double throttle, steer;
} game_input;

typedef struct game_object {
    rigsim_actor actor; // 0 while the slot is empty
    int born_frame, locks, shifts;
} game_object;

// The game's half of a snapshot. Actors keep their handles through a restore, so a plain copy will do.
typedef struct game_state {
    int frame, tile_x, tile_z;
    game_object objects[CAR + TRAFFIC_CARS];
} game_state;

typedef struct terrain_tile {
    rigsim_collider collider; // 0 until it is loaded
    int x, z;
} terrain_tile;

typedef struct game_peer {
    rigsim_world *world;
    rigsim_rig **rigs;
    game_state state;
    terrain_tile tiles[WINDOW_TILES][WINDOW_TILES];
} game_peer;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "game_loop failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) require((call) == RIGSIM_OK, #call)

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static rigsim_actor_state state_of(const game_peer *game, rigsim_actor actor) {
    rigsim_actor_state state;
    CHECK(rigsim_actor_get_state(game->world, actor, &state, sizeof state));
    return state;
}

static uint64_t hash_of(const game_peer *game) {
    uint64_t hash;
    CHECK(rigsim_world_hash(game->world, &hash));
    return hash;
}

// ---- terrain

// Stands in for heights read from disk. Between machines use stored data: sin() differs among C libraries.
static float height_at(double x, double z) {
    return (float)(HILL_HEIGHT_M * (sin(x / HILL_SCALE_M) + sin(z / HILL_SCALE_M)));
}

static void load_tile(rigsim_world *world, terrain_tile *tile, int x, int z) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = RIGSIM_SHAPE_GEOMETRY;
    options.flags = RIGSIM_COLLIDER_UNMEASURED;
    options.position[0] = x * TILE_CELLS * CELL_M;
    options.position[2] = z * TILE_CELLS * CELL_M;

    float heights[TILE_CELLS + 1][TILE_CELLS + 1]; // neighbours share their borders, so there is no seam
    for (int j = 0; j <= TILE_CELLS; j++)
        for (int i = 0; i <= TILE_CELLS; i++)
            heights[j][i] = height_at(options.position[0] + i * CELL_M, options.position[2] + j * CELL_M);
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = data.rows = TILE_CELLS + 1;
    data.spacing[0] = data.spacing[1] = CELL_M;
    data.heights = (const float *)heights;
    CHECK(rigsim_geometry_create_heightfield(&data, NULL, &options.geometry));
    if (tile->collider)
        CHECK(rigsim_collider_remove(world, tile->collider));
    CHECK(rigsim_collider_add(world, &options, &tile->collider));
    rigsim_geometry_release(options.geometry); // the collider keeps it alive
    *tile = (terrain_tile){tile->collider, x, z};
}

// The loaded tiles depend on the state alone, so this serves both to stream and to undo streaming.
static void stream_tiles(game_peer *game) {
    const int n = WINDOW_TILES;
    for (int x = game->state.tile_x - n / 2; x <= game->state.tile_x + n / 2; x++)
        for (int z = game->state.tile_z - n / 2; z <= game->state.tile_z + n / 2; z++) {
            terrain_tile *tile = &game->tiles[(x % n + n) % n][(z % n + n) % n];
            if (!tile->collider || tile->x != x || tile->z != z)
                load_tile(game->world, tile, x, z);
        }
}

// ---- vehicles

static rigsim_rig *load_rig(const char *folder, const char *name) {
    char path[FILENAME_MAX];
    require(snprintf(path, sizeof path, "%s/%s", folder, name) < FILENAME_MAX, "the path is too long");
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    CHECK(rigsim_load_file(path, NULL, &desc, NULL));
    CHECK(rigsim_rig_create(desc, NULL, &rig, NULL));
    rigsim_desc_destroy(desc);
    return rig;
}

static void spawn_on_ground(game_peer *game, int object, double x, double z) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_ON_GROUND;
    options.user = (uint64_t)object;
    memcpy(options.position, (double[3]){x, SKY_M, z}, sizeof options.position);
    rigsim_actor actor;
    CHECK(rigsim_actor_spawn(game->world, game->rigs[object < CAR ? object : CAR], &options, &actor));
    CHECK(rigsim_actor_set(game->world, actor, RIGSIM_CONTROL_PARKING_BRAKE, 0, object != TRAILER));
    game->state.objects[object] = (game_object){.actor = actor, .born_frame = game->state.frame};
}

// Replaces the oldest car with one beside the player. Each slot has its own lane, so that none overlap.
static void update_traffic(game_peer *game, const double player[3]) {
    int frame = game->state.frame, slot = frame / TRAFFIC_PERIOD_FRAMES % TRAFFIC_CARS;
    const game_object *car = &game->state.objects[CAR + slot];
    if (frame % TRAFFIC_PERIOD_FRAMES == 0) {
        if (car->actor)
            CHECK(rigsim_actor_destroy(game->world, car->actor));
        spawn_on_ground(game, CAR + slot, player[0], player[2] + (slot + 1) * LANE_M);
    }
    if (frame - car->born_frame != SETTLE_FRAMES)
        return;
    for (uint32_t i = 0; i < rigsim_rig_key_count(game->rigs[CAR], RIGSIM_SIGNAL_WHEEL_LOAD); i++) {
        double load_n;
        CHECK(rigsim_actor_get(game->world, car->actor, RIGSIM_SIGNAL_WHEEL_LOAD, i, &load_n));
        require(load_n > 0, "a car is not standing on all its wheels");
    }
}

// Tallies go in the state, where a rollback undoes them; so a replayed event is not counted twice.
static void drain_events(game_peer *game) {
    rigsim_event events[EVENT_BATCH];
    uint32_t count;
    do {
        CHECK(rigsim_world_drain_events(game->world, events, sizeof *events, EVENT_BATCH, &count));
        for (const rigsim_event *event = events; event < events + count; event++) {
            game_object *object = &game->state.objects[event->user];
            object->locks += event->kind == RIGSIM_EVENT_LOCK;
            object->shifts += event->kind == RIGSIM_EVENT_SHIFT;
            require(event->kind != RIGSIM_EVENT_BEAM_BREAK && event->kind != RIGSIM_EVENT_BLOW_UP,
                    "a vehicle was damaged");
        }
    } while (count == EVENT_BATCH);
}

static void require_towed(const game_peer *game) {
    const game_object *truck = &game->state.objects[TRUCK];
    rigsim_link link;
    uint32_t count;
    CHECK(rigsim_actor_list_links(game->world, truck->actor, &link, sizeof link, 1, &count));
    require(count == 1 && link.other == game->state.objects[TRAILER].actor, "the trailer is not coupled");
    rigsim_node_state hook, eye;
    CHECK(rigsim_actor_get_node(game->world, truck->actor, link.node, &hook, sizeof hook));
    CHECK(rigsim_actor_get_node(game->world, link.other, link.other_node, &eye, sizeof eye));
    require(distance(hook.position, eye.position) < MAX_HITCH_GAP_M, "the hitch has stretched");
    require(HITCH_X_M - eye.position[0] > MIN_TOW_M, "the trailer did not follow");
    require(truck->locks == 1 && truck->shifts > 0, "events were lost or repeated");
    printf("towed %.0f m, with %d gear changes\n", HITCH_X_M - eye.position[0], truck->shifts);
}

// ---- drawing

// How far a drawn point is from where the body would carry it rigidly.
static double stray_cm(const rigsim_placement *body, const float rest[3], const float drawn[3]) {
    double carried[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = &body->matrix[4 * axis];
        carried[axis] = row[0] * rest[0] + row[1] * rest[1] + row[2] * rest[2] + row[3];
    }
    return distance(carried, (double[3]){drawn[0], drawn[1], drawn[2]});
}

static void box_corner(int vertex, float corner_cm[3]) {
    for (int axis = 0; axis < 3; axis++)
        corner_cm[axis] = CAB_CM[vertex >> axis & 1][axis];
}

static rigsim_skin *skin_cab(rigsim_rig *truck) {
    float mesh_cm[CAB_VERTICES][3];
    for (int i = 0; i < CAB_VERTICES; i++)
        box_corner(i, mesh_cm[i]);
    rigsim_skin_options options;
    rigsim_skin_options_init(&options, sizeof options);
    options.vertex_count = CAB_VERTICES;
    options.positions = mesh_cm;
    options.transform = FROM_ENGINE;
    rigsim_skin *skin;
    CHECK(rigsim_skin_create(truck, &options, &skin));
    return skin;
}

// Gathers what a renderer would be given, and checks that mesh and wheels stay with the body.
static void draw_truck(const game_peer *game, const rigsim_skin *skin) {
    rigsim_actor truck = game->state.objects[TRUCK].actor;
    rigsim_placement body, wheels[TRUCK_WHEELS];
    CHECK(rigsim_actor_read_placements(game->world, truck, RIGSIM_PLACE_BODY | RIGSIM_PLACE_HOST_AXES,
                                       TO_ENGINE, &body, sizeof body, 1));
    float mesh_cm[CAB_VERTICES][3], rest_cm[3];
    CHECK(rigsim_actor_read_skin(game->world, truck, skin, TO_ENGINE, mesh_cm, NULL, 0, CAB_VERTICES));
    for (int i = 0; i < CAB_VERTICES; i++) {
        box_corner(i, rest_cm);
        require(stray_cm(&body, rest_cm, mesh_cm[i]) < MAX_FLEX_CM, "the mesh has left the body");
    }
    CHECK(rigsim_actor_read_placements(game->world, truck, RIGSIM_PLACE_WHEELS | RIGSIM_PLACE_HOST_AXES,
                                       TO_ENGINE, wheels, sizeof *wheels, TRUCK_WHEELS));
    for (int i = 0; i < TRUCK_WHEELS; i++) {
        const float *matrix = wheels[i].matrix, hub_cm[3] = {matrix[3], matrix[7], matrix[11]};
        require(stray_cm(&body, HUBS_CM[i], hub_cm) < MAX_TRAVEL_CM, "a wheel has left the body");
    }
}

// ---- the loop

static game_input input_at(int frame) {
    return (game_input){.throttle = frame >= DRIVE_FRAME ? THROTTLE : 0,
                        .steer = frame >= STEER_FRAME && frame < STRAIGHTEN_FRAME ? STEER : 0};
}

// All that changes the world happens here, and depends only on state and input; so a replay repeats it.
static void run_frame(game_peer *game, game_input input) {
    game_state *state = &game->state;
    rigsim_actor truck = state->objects[TRUCK].actor;
    rigsim_actor_state player = state_of(game, truck);
    state->tile_x = (int)floor(player.position[0] / (TILE_CELLS * CELL_M));
    state->tile_z = (int)floor(player.position[2] / (TILE_CELLS * CELL_M));
    stream_tiles(game);
    update_traffic(game, player.position);
    CHECK(rigsim_actor_set(game->world, truck, RIGSIM_CONTROL_ENGINE, 0, 1));
    if (state->frame == COUPLE_FRAME)
        CHECK(rigsim_actor_set_hook(game->world, truck, 0, state->objects[TRAILER].actor, RIGSIM_NONE));
    CHECK(rigsim_actor_set(game->world, truck, RIGSIM_CONTROL_PARKING_BRAKE, 0, input.throttle == 0));
    CHECK(rigsim_actor_set(game->world, truck, RIGSIM_CONTROL_THROTTLE, 0, input.throttle));
    CHECK(rigsim_actor_set(game->world, truck, RIGSIM_CONTROL_STEER, 0, input.steer));
    CHECK(rigsim_world_advance(game->world, 1.0 / FRAMES_PER_SECOND));
    drain_events(game); // before the next frame removes an actor, and its events with it
    state->frame++;
}

static game_peer start_game(rigsim_rig **rigs) {
    game_peer game = {.rigs = rigs};
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = RIGSIM_WORLD_NO_GROUND;
    CHECK(rigsim_world_create(&options, &game.world));
    stream_tiles(&game);
    spawn_on_ground(&game, TRUCK, 0, 0);
    spawn_on_ground(&game, TRAILER, HITCH_X_M, 0);
    return game;
}

// Plays ten frames on a guess, and again with the inputs that then arrive. Returns whether it guessed wrong.
static bool predict_and_correct(game_peer *client, const rigsim_skin *skin) {
    static unsigned char snapshot[SNAPSHOT_BYTES];
    uint64_t size;
    game_state saved = client->state;
    CHECK(rigsim_world_save(client->world, snapshot, sizeof snapshot, &size));
    game_input guess = input_at(saved.frame - 1);
    for (int i = 0; i < ROLLBACK_FRAMES; i++) {
        run_frame(client, guess);
        draw_truck(client, skin);
    }
    uint64_t predicted = hash_of(client);

    // Snapshots leave out terrain. Put it back first, as changing a collider may wake the restored actors.
    client->state = saved;
    stream_tiles(client);
    CHECK(rigsim_world_restore(client->world, snapshot, size, client->rigs, RIGS, NULL));
    bool wrong = false;
    for (int i = 0; i < ROLLBACK_FRAMES; i++) {
        game_input input = input_at(client->state.frame);
        wrong |= input.throttle != guess.throttle || input.steer != guess.steer;
        run_frame(client, input);
    }
    require((hash_of(client) != predicted) == wrong, "the hash must change if and only if an input did");
    return wrong;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: game_loop FOLDER, where FOLDER has the sample rigs");
    rigsim_rig *rigs[RIGS];
    for (int i = 0; i < RIGS; i++)
        rigs[i] = load_rig(argv[1], RIG_FILES[i]);
    rigsim_skin *skin = skin_cab(rigs[TRUCK]);
    game_peer server = start_game(rigs), client = start_game(rigs);

    int corrections = 0;
    while (client.state.frame < RUN_FRAMES) {
        corrections += predict_and_correct(&client, skin);
        while (server.state.frame < client.state.frame)
            run_frame(&server, input_at(server.state.frame));
        require(hash_of(&client) == hash_of(&server), "the client and the server have gone apart");
    }
    require_towed(&client);
    require(corrections > 0 && client.state.tile_x != 0, "no late input or no streaming was tried");
    printf("all hashes agree, with %d wrong guesses corrected\n", corrections);

    rigsim_world_destroy(client.world);
    rigsim_world_destroy(server.world);
    rigsim_skin_destroy(skin);
    for (int i = 0; i < RIGS; i++)
        rigsim_rig_release(rigs[i]);
    return EXIT_SUCCESS;
}
