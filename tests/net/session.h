// A server's world and a client's, with a bad line between them.
#ifndef TESTS_NET_SESSION_H
#define TESTS_NET_SESSION_H

#include "../support/workshop.h"

enum {
    DATAGRAM = 1200, // bytes
    MOST_VEHICLES = 2,
    MOST_IN_FLIGHT = 64,
};

#define SEND_SECONDS 0.05

// A world and an actor of `game`, as the first two arguments of a call.
#define LIVE(vehicle) game->server, game->live[vehicle]
#define PUPPET(vehicle) game->client, game->puppets[vehicle]

typedef struct packet {
    unsigned char bytes[DATAGRAM];
    uint64_t size; // 0 for a free place
    uint32_t vehicle, due_tick;
} packet;

typedef struct session {
    rigsim_world *server, *client;
    rigsim_actor live[MOST_VEHICLES], puppets[MOST_VEHICLES];
    uint32_t count;
    uint32_t tick, number;
    double loss;     // the share of updates that never come
    uint32_t jitter; // ticks by which one may be late; above 5 they overtake each other
    uint64_t random;
    uint64_t bytes;   // sent so far
    uint64_t largest; // update
    packet line[MOST_IN_FLIGHT];
} session;

// The line loses a tenth, and reorders. There is one session at a time.
session *open_session(void);
void close_session(session *game);

// Spawns a vehicle on the server, and a kinematic one far from it on the client. Gives its number.
uint32_t add_vehicle(session *game, rigsim_desc *desc, double x, double y, double speed);

// A wall across the road, which faces +x, on both sides.
void add_wall(session *game, double x);

// Steps both worlds, and sends at 20 Hz.
void play(session *game, double seconds);

packet update_of(const session *game, uint32_t vehicle, uint32_t number);
rigsim_status deliver(const session *game, const packet *update);

// m between a node on the server and on the client, at worst. Wheels and debris count only if `all`.
double shape_error(const session *game, uint32_t vehicle, bool all);

uint32_t count_beams(const rigsim_world *world, rigsim_actor actor, uint32_t flag);

// Adds a headlight, and gives the description back.
rigsim_desc *with_lamp(rigsim_desc *desc);

// The sum of its flares' brightness.
double lamps_lit(const rigsim_world *world, rigsim_actor actor);

#endif
