// The world of a run, with its surroundings and the actors of each FILE.
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "request.h"

#define GRAVITY 9.807 // m/s^2

// The colliders of a scenery, and of what stands on a map, are in this layer as well as the first, so that a
// ray can tell them from the ground.
#define SCENERY_LAYER 2u

// The copies of one FILE. Traces follow the first.
typedef struct vehicle {
    const file_request *file;
    rigsim_rig *rig;
    rigsim_actor *actors;
    uint32_t node; // to trace, if the FILE asks for one
    // What its engine does once the controls that were just set have acted. See preview_engines.
    bool has_preview;
    double next_rpm, next_gear;
} vehicle;

typedef struct stage {
    rigsim_world *world;
    thread_pool *pool;
    vehicle *vehicles; // one for each FILE, and then one for each rig that the map places
    uint32_t vehicle_count, placed_count;
    file_request *placed_files, *saved_files; // stand-ins, for what a map or a save has brought
    uint32_t actor_count;
    rigsim_scenery *scenery; // these two are NULL without one
    rigsim_site *site;
    rigsim_terrain *terrain; // NULL on the plane
    bool has_objects;        // of that terrain
    double ground;           // m: the height of the plane, without a terrain
    optional water;          // m
    double start[3];         // m: where a rig stands if it is given no place
    double start_heading;    // rad
} stage;

// What a trace and a replay show of an actor.
typedef struct gauges {
    double position[3]; // m
    double speed;       // m/s
    double rpm, gear, broken;
} gauges;

// Loads and spawns everything. Gives an exit status, having said what went wrong; close it either way.
int open_stage(const request *asked, stage *set);
void close_stage(stage *set);

// Creates the world, with the ground, water and wind that were asked for. Gives an exit status.
int build_surroundings(const request *asked, rigsim_world_options *options, stage *set);

// The height of the terrain or the plane. False off the edge of the ground.
bool ground_height(const stage *set, double x, double z, double *height);

void spawn_map_rigs(stage *set);

// After a restore: a snapshot may have been saved without them. Their handles become 0.
void forget_lost_map_rigs(stage *set);

// Fills in each vehicle's next_rpm and next_gear, and leaves the world as it was.
void preview_engines(stage *set);

// 0 if the actor has none such.
double read_signal(const stage *set, rigsim_actor actor, uint32_t key, uint32_t index);
gauges read_gauges(const stage *set, rigsim_actor actor);

// Explains an actor's blow-up as an error at the line of the beam at fault. `event` is NULL if it was lost.
void put_blow_up(const stage *set, rigsim_actor actor, const rigsim_event *event);

#endif
