// A world's own state, beyond the scene that the force families see.
#ifndef RS_WORLD_WORLD_H
#define RS_WORLD_WORLD_H

#include "body/body.h"
#include "collision/colliders.h"
#include "world/crew.h"

#define RS_MAX_SLOTS (1u << 22)

// Ended by NULL. The body comes first, because the others rely on its state.
extern const rs_family *const rs_families[];

typedef struct rs_world_box {
    double min[3], max[3];
} rs_world_box;

// What grouping keeps for each slot while it works.
typedef struct rs_grouping {
    rs_world_box reach;   // where the actor can get to in this tick
    rs_world_box horizon; // and within a second
    uint32_t parent[2];   // in the forests of islands and of actors that wake each other
    uint32_t group_value; // of a root: its island's number, or its group's idle time
    // The run of ghosts that it starts in the order of the sweep: what they have in common, and the place
    // after.
    rs_filter run_filter;
    uint32_t run_end;
} rs_grouping;

typedef struct rs_event_source {
    uint64_t step; // of its oldest event, when that was last looked at
    uint32_t slot;
} rs_event_source;

// A heap of the actors that have events, kept from one draining to the next.
typedef struct rs_event_queue {
    rs_event_source *sources;
    uint32_t count;
    uint64_t step; // at which it was filled
} rs_event_queue;

struct rigsim_world {
    rs_scene scene; // first, so that rs_scene_of can cast
    uint32_t backend, workers;
    rigsim_task_runner run_tasks;
    void *task_user;
    rs_stopwatch stopwatch;
    uint32_t spawn_count; // makes each handle new
    uint32_t actor_count, first_free_slot;

    // These and scene.actors are carved from one block, which grows with the slots.
    void *slot_block;
    size_t slot_bytes;
    uint32_t slot_capacity;
    rs_grouping *grouping;
    uint64_t *sort_keys;
    rs_actor **members;
    rs_island *islands;
    uint32_t island_count;
    rs_event_queue event_queue;
};

// Makes room for slots below `count`. False if out of memory.
bool rs_world_reserve(rigsim_world *world, uint32_t count);

// The size of an actor's block.
size_t rs_actor_bytes(rigsim_rig *rig, rs_scene *scene);

// An actor that is in no slot yet, with its controls at their initial values. NULL if out of memory.
rs_actor *rs_actor_create(rs_scene *scene, rigsim_rig *rig);
void rs_actor_free(rs_actor *actor);

// Gives all but its identity, events and requested controls the values of a fresh spawn at this place.
void rs_actor_restart(rs_actor *actor, const rigsim_spawn_options *place);

// Lays checked options (or NULL) over the defaults. False if they cannot be used.
bool rs_read_spawn_options(const rigsim_spawn_options *given, rigsim_spawn_options *options);

// Turns a place that is RIGSIM_SPAWN_ON_GROUND into an exact one, for a rig as described or, unless it is
// NULL, for an actor of it as it is now. If there is no ground, it only drops that flag.
void rs_stand_on_ground(rs_scene *scene, const rigsim_rig *rig, const rs_actor *actor,
                        rigsim_spawn_options *place);

// The same for an actor that is to be mended, given a level place where it is, and the height of its lowest
// node.
void rs_stand_in_place(const rs_actor *actor, float lowest, rigsim_spawn_options *place);

bool rs_has_fixed_nodes(const rigsim_rig *rig);

// Puts the nodes in their described shape at a place.
void rs_place_nodes(rs_actor *actor, const rigsim_spawn_options *place);

// At a tick: adds to its idle time, or ends that.
void rs_count_idle_time(rs_actor *actor);

// Wakes those that may be resting on an actor, before it is taken from under them.
void rs_wake_neighbours(const rs_actor *actor);

// Wakes an actor whose nodes the host has moved, and forgets what it had sensed.
void rs_actor_disturbed(rs_actor *actor);

// Forms the islands. At a tick it first wakes actors and puts them to sleep.
void rs_group_actors(rigsim_world *world, bool at_tick);

// Takes an island through steps of one tick, from scene->step on.
void rs_run_island(const rs_island *island, uint32_t steps, rs_crew *crew, rs_stopwatch *watch);

#endif
