// The scenes that the benchmark times.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "host.h"

typedef enum formation {
    FORMATION_GRID,       // far apart, pulling away from rest
    FORMATION_PARKED,     // far apart, and left to fall asleep
    FORMATION_CROSSROADS, // four queues that meet at speed
    FORMATION_RING,       // two circles that close on one spot
    FORMATION_OPEN_ROAD,  // at speed, but far apart
} formation;

typedef enum ground {
    GROUND_PLANE,
    GROUND_HEIGHTFIELD,
    GROUND_MESH,
    GROUND_STREET, // these two are on a map
    GROUND_ROAD,
} ground;

typedef struct scene {
    const char *name;
    const char *summary;
    const char *file; // NULL for the vehicle of --rig
    uint32_t copies, threads;
    formation formation;
    ground ground;
    double lead_in, timed; // s of simulation
    const char *baseline;  // the scene whose cost for a rig this one's is set against; may be NULL
} scene;

extern const scene named_scenes[];
extern const size_t named_scene_count;

// One vehicle, driving on the plane.
scene scene_of_file(const char *path);

// Builds the scene as it is before its lead-in. `pool` is NULL for one thread.
rigsim_world *build_scene(const scene *plan, rigsim_rig *rig, uint32_t backend, thread_pool *pool);

// Adds gentle hills of a million triangles about the origin, in either form.
void add_hills(rigsim_world *world, ground form);

// Adds a town, and gives a place from which its street or its road runs towards -x.
void add_town(rigsim_world *world, ground form, double start[3]);

#endif
