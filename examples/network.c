// Network play without lockstep: a server drives a vehicle into a wall, and two clients watch puppets of it.
//
// Their lines lose a tenth of the packets and reorder others. The second client joins only after the crash,
// and then the server goes away and the first takes over. Usage: network VEHICLE
#include <math.h>
#include <rigsim/rigsim.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static const int FRAMES_PER_SECOND = 60, FRAMES_PER_UPDATE = 3; // so 20 Hz
static const int INTACT_SECONDS = 3, JOIN_SECOND = 14, RUN_SECONDS = 16;
static const int LOSS_PERCENT = 10, LEAST_LATENCY_FRAMES = 2, JITTER_FRAMES = 5;
static const double SPEED_M_S = 22, WALL_X_M = -90;
#define DATAGRAM_BYTES 1200
#define LINE_PACKETS 8
#define CLIENTS 2

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "network failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) require((call) == RIGSIM_OK, #call)

// ---- the line, which stands in for a socket

typedef struct packet {
    unsigned char bytes[DATAGRAM_BYTES];
    uint64_t size; // 0 for a free place
    int due_frame;
} packet;

typedef struct lossy_line {
    packet packets[LINE_PACKETS];
    uint32_t random;
} lossy_line;

static int below(lossy_line *line, int limit) {
    line->random = line->random * 1664525u + 1013904223u;
    return (int)(line->random >> 16) % limit;
}

static void send_packet(lossy_line *line, const packet *sent, int frame) {
    packet *place = &line->packets[frame / FRAMES_PER_UPDATE % LINE_PACKETS];
    if (below(line, 100) < LOSS_PERCENT)
        return;
    *place = *sent;
    place->due_frame = frame + LEAST_LATENCY_FRAMES + below(line, JITTER_FRAMES + 1);
}

static bool receive_packet(lossy_line *line, packet *received, int frame) {
    for (packet *place = line->packets; place < line->packets + LINE_PACKETS; place++) {
        if (place->size && place->due_frame <= frame) {
            *received = *place;
            place->size = 0;
            return true;
        }
    }
    return false;
}

// ---- the game

typedef struct peer {
    rigsim_world *world; // NULL until it joins
    rigsim_actor vehicle;
    lossy_line line; // to a client
} peer;

// Everyone loads the same map and the same vehicle.
static peer join(rigsim_rig *rig, uint32_t mode, uint32_t seed) {
    peer one = {.line.random = seed};
    CHECK(rigsim_world_create(NULL, &one.world));
    rigsim_collider wall;
    rigsim_collider_options box;
    rigsim_collider_options_init(&box, sizeof box);
    box.shape = RIGSIM_SHAPE_BOX;
    box.position[0] = WALL_X_M;
    box.half_extents[0] = 2, box.half_extents[1] = 10, box.half_extents[2] = 50;
    CHECK(rigsim_collider_add(one.world, &box, &wall));
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.velocity[0] = mode == RIGSIM_MODE_DYNAMIC ? -SPEED_M_S : 0;
    CHECK(rigsim_actor_spawn(one.world, rig, &start, &one.vehicle));
    CHECK(rigsim_actor_set_mode(one.world, one.vehicle, mode));
    return one;
}

// Gives the bytes that it has sent to each client.
static uint64_t run_server(peer *server, peer clients[CLIENTS], int frame) {
    bool is_driving = frame < INTACT_SECONDS * FRAMES_PER_SECOND;
    CHECK(rigsim_actor_set(server->world, server->vehicle, RIGSIM_CONTROL_ENGINE, 0, is_driving));
    CHECK(rigsim_actor_set(server->world, server->vehicle, RIGSIM_CONTROL_THROTTLE, 0, is_driving));
    CHECK(rigsim_actor_set(server->world, server->vehicle, RIGSIM_CONTROL_BRAKE, 0,
                           frame > 2 * INTACT_SECONDS * FRAMES_PER_SECOND));
    CHECK(rigsim_world_advance(server->world, 1.0 / FRAMES_PER_SECOND));
    if (frame % FRAMES_PER_UPDATE)
        return 0;
    packet update;
    CHECK(rigsim_actor_save_update(server->world, server->vehicle, (uint32_t)(frame / FRAMES_PER_UPDATE),
                                   update.bytes, sizeof update.bytes, &update.size));
    for (int i = 0; i < CLIENTS && clients[i].world; i++)
        send_packet(&clients[i].line, &update, frame);
    return update.size;
}

// The puppet is then drawn with the calls of view.h, as any actor is.
static void run_client(peer *client, int frame) {
    packet update;
    while (receive_packet(&client->line, &update, frame))
        CHECK(rigsim_actor_follow_update(client->world, client->vehicle, update.bytes, update.size, NULL));
    CHECK(rigsim_world_advance(client->world, 1.0 / FRAMES_PER_SECOND));
}

// ---- what came of it

// Of the node that is furthest out, but for wheels and for debris, which may still be rolling.
static double error_m(const rigsim_rig *rig, const peer *server, const peer *client) {
    rigsim_actor_state body;
    CHECK(rigsim_actor_get_state(server->world, server->vehicle, &body, sizeof body));
    double worst = 0;
    rigsim_node row;
    for (uint32_t i = 0; !rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES, i, &row, sizeof row);
         i++) {
        rigsim_node_state truth, shown;
        CHECK(rigsim_actor_get_node(server->world, server->vehicle, i, &truth, sizeof truth));
        CHECK(rigsim_actor_get_node(client->world, client->vehicle, i, &shown, sizeof shown));
        bool counts = !(row.flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM));
        double distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            double at = truth.position[axis];
            counts &= at >= body.bounds_min[axis] && at <= body.bounds_max[axis];
            distance = hypot(distance, at - shown.position[axis]);
        }
        worst = counts ? fmax(worst, distance) : worst;
    }
    return worst;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: network VEHICLE, such as examples/rigs/hauler.truck");
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    CHECK(rigsim_load_file(argv[1], NULL, &desc, NULL));
    CHECK(rigsim_rig_create(desc, NULL, &rig, NULL));
    rigsim_desc_destroy(desc);
    static peer server, clients[CLIENTS];
    server = join(rig, RIGSIM_MODE_DYNAMIC, 0);
    clients[0] = join(rig, RIGSIM_MODE_KINEMATIC, 1);

    double worst_bytes[2] = {0, 0}; // in any second before the crash, and from then on
    for (int second = 0, frame = 0; second < RUN_SECONDS; second++) {
        if (second == JOIN_SECOND)
            clients[1] = join(rig, RIGSIM_MODE_KINEMATIC, 2);
        uint64_t bytes = 0;
        for (; frame < (second + 1) * FRAMES_PER_SECOND; frame++) {
            bytes += run_server(&server, clients, frame);
            for (int i = 0; i < CLIENTS && clients[i].world; i++)
                run_client(&clients[i], frame);
        }
        worst_bytes[second >= INTACT_SECONDS] = fmax(worst_bytes[second >= INTACT_SECONDS], (double)bytes);
    }
    double early = error_m(rig, &server, &clients[0]), late = error_m(rig, &server, &clients[1]);
    printf("%.1f KB/s intact, and %.1f KB/s crashing\n", worst_bytes[0] / 1000, worst_bytes[1] / 1000);
    printf("the wreck is within %.1f cm, and within %.1f cm for the late client\n", 100 * early, 100 * late);

    CHECK(rigsim_actor_set_mode(clients[0].world, clients[0].vehicle, RIGSIM_MODE_DYNAMIC));
    CHECK(rigsim_world_advance(clients[0].world, 1));
    printf("a second after taking over, it is within %.1f cm\n", 100 * error_m(rig, &server, &clients[0]));

    rigsim_world_destroy(server.world);
    for (int i = 0; i < CLIENTS; i++)
        rigsim_world_destroy(clients[i].world);
    rigsim_rig_release(rig);
    return EXIT_SUCCESS;
}
