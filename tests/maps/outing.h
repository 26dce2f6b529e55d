// One vehicle on a map, and a driver for it who notices every jolt.
#ifndef TESTS_MAPS_OUTING_H
#define TESTS_MAPS_OUTING_H

#include "expected.h"
#include "shelf.h"

#define SEMI "corpus/truck/official/b6b0UID-semi.truck"
#define BAKER_RANCH "baker-ranch/BakerRanchV2.terrn2"
#define ST_HELENS "nhelens-2009/nhelens.terrn"

#define TICK 0.01     // s
#define LOOK_AHEAD 10 // m

typedef struct outing {
    rigsim_terrain *terrain;
    rigsim_world *world;
    rigsim_rig *rig;
    rigsim_actor actor;
} outing;

rigsim_terrain *load_map(const char *path);
outing open_outing(const char *map, const char *vehicle);
void close_outing(outing *trip);

// `heading` turns it from facing -x.
void start_at(outing *trip, const double place[3], double heading);

double heading_to(const double from[3], const double to[3]);
double level_distance(const double a[3], const double b[3]);
double speed_of(const rigsim_actor_state *state);
rigsim_actor_state steer_for_a_tick(const outing *trip, const double target[3], double speed);

// Whether a node has struck something in the last tick, or the vehicle has slowed faster than tyres can make
// it.
bool has_tripped(const outing *trip, const rigsim_actor_state *before, const rigsim_actor_state *after);

void drive_along(outing *trip, uint32_t road_index, uint32_t first, double length, double speed);

// Drives 500 m of road on each map of the corpus, which `load` is given by its name there.
void check_semi_crosses_bridges(rigsim_terrain *(*load)(const char *map));

#endif
