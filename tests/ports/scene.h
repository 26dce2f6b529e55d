// One scene that has every kind of vehicle and force, made from the sample rigs through the public API.
#ifndef TESTS_PORTS_SCENE_H
#define TESTS_PORTS_SCENE_H

#include <rigsim/rigsim.h>

enum {
    SCENE_TRACTOR, // coupled to the trailer
    SCENE_TRAILER,
    SCENE_CAR, // hits the lorry head on
    SCENE_LORRY,
    SCENE_BOAT,
    SCENE_AEROPLANE,
    SCENE_PARTS_CAR, // on rough ground
    SCENE_CRATE,     // falls on a ramp
    SCENE_HOVERCRAFT,
    SCENE_ACTORS,
};

enum {
    SCENE_MID_CRASH = 707, // a step, between ticks
    SCENE_END = 2400,
};

typedef struct scene {
    rigsim_world *world;
    rigsim_rig *rigs[SCENE_ACTORS];
    rigsim_actor actors[SCENE_ACTORS];
} scene;

// Loads the rigs from the folder of samples, and makes a world that has surroundings but no actors. All of it
// uses the options' allocator. Call scene_close even if this fails.
rigsim_status scene_open(scene *made, const char *folder, const rigsim_world_options *options);

// Spawns the actors and sets them going.
rigsim_status scene_start(scene *opened);

// Runs from mid-crash to the end, and hashes the states on the way and the last signals.
rigsim_status scene_finish(scene *running, uint64_t *hash);

void scene_close(scene *opened);

#endif
