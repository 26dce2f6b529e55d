// Worlds: actors, their surroundings and time.
//
// Time moves in steps of 0.5 ms. Every twentieth step begins a tick, at which controls take effect and the
// slow logic (gearboxes, couplings, sleep) runs. So the result does not depend on how the host slices time.
#ifndef RIGSIM_WORLD_H
#define RIGSIM_WORLD_H

#include "base.h"

#define RIGSIM_STEPS_PER_SECOND 2000
#define RIGSIM_STEPS_PER_TICK 20

typedef struct rigsim_world rigsim_world;

// The instruction sets that the hot loop is built for. All give the same bits.
enum {
    RIGSIM_BACKEND_BEST = 0, // the fastest that this processor has
    RIGSIM_BACKEND_PLAIN = 1,
    RIGSIM_BACKEND_SSE2 = 2,
    RIGSIM_BACKEND_AVX2 = 3,
    RIGSIM_BACKEND_NEON = 4,
    RIGSIM_BACKEND_WASM = 5,
};

// A back end's static name, such as "avx2"; NULL past the last.
RIGSIM_API const char *rigsim_backend_name(uint32_t backend);

// 1 if this build can run the back end on this processor.
RIGSIM_API uint32_t rigsim_backend_available(uint32_t backend);

enum {
    RIGSIM_WORLD_NO_GROUND = 1 << 0,          // leave out the concrete plane at y = 0
    RIGSIM_WORLD_NO_SLEEP = 1 << 1,           // actors never sleep
    RIGSIM_WORLD_NO_SELF_COLLISION = 1 << 2,  // nodes pass through their own actor's triangles
    RIGSIM_WORLD_NO_ACTOR_COLLISION = 1 << 3, // and actors through each other
};

typedef void (*rigsim_task)(void *context, uint32_t index);

// Calls task(context, i) once for each i below `count`, on any threads in any order, and returns when all
// have finished.
typedef void (*rigsim_task_runner)(void *user, rigsim_task task, void *context, uint32_t count);

typedef struct rigsim_world_options {
    uint32_t size;
    uint32_t flags;   // RIGSIM_WORLD_*
    uint32_t backend; // RIGSIM_BACKEND_*
    // Tasks to share the work among; 1. Without a task runner, more need a library built with OpenMP.
    uint32_t workers;
    uint32_t event_capacity;      // events that each actor can hold until they are drained; 64
    uint32_t contact_capacity;    // near pairs of each kind that an actor can list; 0 to suit its skin
    double gravity[3];            // m/s^2, up to 1e4 along each axis; 0, -9.81, 0
    rigsim_allocator allocator;   // of the world, its actors and its colliders
    rigsim_task_runner run_tasks; // may be NULL
    void *task_user;              // passed to run_tasks
    void *reserved_pointer;
} rigsim_world_options;

typedef struct rigsim_world_info {
    uint64_t steps;   // taken so far
    uint32_t backend; // the RIGSIM_BACKEND_* in use
    uint32_t actor_count, awake_count;
    uint32_t island_count; // groups of actors that were stepped apart from each other in the last tick
} rigsim_world_info;

RIGSIM_API void rigsim_world_options_init(rigsim_world_options *options, uint32_t size);

// The caller owns *world. Fails with UNSUPPORTED for a back end or workers that it cannot have, or with
// MEMORY.
RIGSIM_API rigsim_status rigsim_world_create(const rigsim_world_options *options, rigsim_world **world);

// Destroys its actors and colliders too. NULL is allowed.
RIGSIM_API void rigsim_world_destroy(rigsim_world *world);

// Takes exactly this many steps. An actor that blows up is stopped and raises an event; the others go on.
RIGSIM_API rigsim_status rigsim_world_step(rigsim_world *world, uint32_t steps);

// Takes the whole steps that fit in `seconds` (0 to 3600), and carries the rest, in whole nanoseconds, to
// the next call.
RIGSIM_API rigsim_status rigsim_world_advance(rigsim_world *world, double seconds);

// Its time and its counts.
RIGSIM_API rigsim_status rigsim_world_get_info(const rigsim_world *world, rigsim_world_info *info,
                                               uint32_t size);

// A hash of all the state that stepping changes. Worlds that have gone apart have different hashes. It leaves
// out what is only the host's to set: `user` values, colliders at rest, surfaces, wind and water.
RIGSIM_API rigsim_status rigsim_world_hash(const rigsim_world *world, uint64_t *hash);

// The quaternion, for an actor or a collider, of a turn to the left about y by up to 1e6 rad. It has the same
// bits on every machine, which one made with the C library's sine would not. A vehicle then faces
// (-cos yaw, 0, sin yaw), and its RIGSIM_SIGNAL_HEADING is minus the sum of the yaw and a quarter turn.
RIGSIM_API rigsim_status rigsim_rotation_from_yaw(double yaw, double rotation[4]);

#endif
