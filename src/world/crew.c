#include "world/crew.h"

#include "actor/actor.h"

// Waiting is by spinning, since a step is over sooner than a thread could sleep and wake. Patience is in
// turns of that, and lasts a millisecond or two.
#ifdef RS_HAVE_256
#include <emmintrin.h>
static const uint32_t PATIENCE = 1u << 16;
static void idle(void) {
    _mm_pause();
}
#else
static const uint32_t PATIENCE = 1u << 21;
static void idle(void) {
}
#endif

// False if there was none left. The job cannot change while one of its actors is unfinished.
static bool do_one(rs_crew *crew, rs_stopwatch *watch) {
    int32_t left = atomic_load_explicit(&crew->unclaimed, memory_order_relaxed);
    while (left > 0 && !atomic_compare_exchange_weak(&crew->unclaimed, &left, left - 1))
        continue;
    if (left <= 0)
        return false;
    rs_lap(watch, RIGSIM_STAGE_BETWEEN_ACTORS);
    crew->job(crew->island->actors[left - 1], crew->island, watch);
    atomic_fetch_sub(&crew->unfinished, 1);
    return true;
}

void rs_for_each_actor(const rs_island *island, rs_crew *crew, rs_actor_job job, rs_stopwatch *watch) {
    if (!crew || atomic_load(&crew->unclaimed) < 0) {
        // To and fro, so that a step begins with the actors that are still in cache.
        const bool backwards = island->actors[0]->step % 2;
        for (uint32_t i = 0; i < island->count; i++)
            job(island->actors[backwards ? island->count - 1 - i : i], island, watch);
        return;
    }
    crew->job = job;
    atomic_store(&crew->unfinished, (int32_t)island->count);
    atomic_store(&crew->unclaimed, (int32_t)island->count);
    while (do_one(crew, watch))
        continue;
    // A helper that takes so long has lost its core, perhaps to one that is only spinning.
    for (uint32_t waited = 0; atomic_load(&crew->unfinished); idle())
        if (++waited == PATIENCE)
            rs_crew_dismiss(crew);
}

void rs_crew_dismiss(rs_crew *crew) {
    atomic_store(&crew->unclaimed, -1);
}

void rs_crew_help(rs_crew *crew, rs_stopwatch *watch) {
    for (uint32_t waited = 0; waited < PATIENCE && atomic_load(&crew->unclaimed) >= 0; idle())
        waited = do_one(crew, watch) ? 0 : waited + 1;
}
