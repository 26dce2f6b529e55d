// What the force families see of a world: its settings, its actors and their own shared state.
#ifndef RS_ACTOR_SCENE_H
#define RS_ACTOR_SCENE_H

#include "rig/rig.h"

#define RS_STEP_SECONDS (1.0f / RIGSIM_STEPS_PER_SECOND)
#define RS_STEP_NANOSECONDS (1000000000u / RIGSIM_STEPS_PER_SECOND)
#define RS_TICK_SECONDS ((float)RIGSIM_STEPS_PER_TICK / RIGSIM_STEPS_PER_SECOND)

#define RS_SEA_LEVEL_DENSITY 1.225f // kg/m^3, of air

// While islands are being stepped, on many threads, nothing here may change.
struct rs_scene {
    rigsim_allocator allocator;
    uint32_t flags; // RIGSIM_WORLD_*
    rs_width width;
    rs_vec gravity; // m/s^2
    uint32_t event_capacity, contact_capacity;
    uint64_t step;              // taken before the present run of steps; each actor has the exact count
    uint32_t spare_nanoseconds; // of the host's time, short of a whole step

    rs_actor **actors; // by slot; NULL where a slot is free
    uint32_t slot_count;
    bool regroup; // set this when islands may no longer hold, such as when a filter changes

    struct rs_colliders *colliders;
    struct rs_air *air;
    struct rs_sea *sea;
};

// Actors that may meet or are linked during this tick, in the order of their slots. None is asleep, disabled
// or blown up when the tick begins, but some may be kinematic. A task may change only its own island's
// actors.
typedef struct rs_island {
    rs_actor **actors;
    uint32_t count;
} rs_island;

// A world begins with its scene. NULL gives NULL.
static inline rs_scene *rs_scene_of(const rigsim_world *world) {
    return (rs_scene *)world;
}

// Finds a handle's actor: ARGUMENT without a world, STALE_HANDLE without the actor.
rigsim_status rs_find_actor(const rigsim_world *world, rigsim_actor handle, rs_actor **actor);

// NULL if it is gone.
rs_actor *rs_scene_actor(const rs_scene *scene, rigsim_actor handle);

#endif
