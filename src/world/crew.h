// Workers that have run out of islands lend a hand with the largest.
//
// The worker that took that island leads: it runs the step as ever, and offers its loops over the actors to
// the others. It never waits for a helper to come, only for one to finish an actor that it has begun. So the
// host may run the tasks one after another, and a helper may leave whenever it has waited too long.
#ifndef RS_WORLD_CREW_H
#define RS_WORLD_CREW_H

#include "actor/scene.h"
#include "world/stopwatch.h"

#include <stdatomic.h>

// It may change its actor alone, and read of the others only what no such job changes.
typedef void (*rs_actor_job)(rs_actor *actor, const rs_island *island, rs_stopwatch *watch);

// Start from all zero but for the island.
typedef struct rs_crew {
    const rs_island *island;
    rs_actor_job job;
    _Atomic int32_t unclaimed; // actors; negative once the crew is dismissed
    _Atomic int32_t unfinished;
} rs_crew;

// Does a job for each of an island's actors, in no order. `crew` is NULL to work alone.
void rs_for_each_actor(const rs_island *island, rs_crew *crew, rs_actor_job job, rs_stopwatch *watch);

void rs_crew_dismiss(rs_crew *crew);

// Returns when the crew is dismissed, or has had nothing to offer for about a millisecond.
void rs_crew_help(rs_crew *crew, rs_stopwatch *watch);

#endif
