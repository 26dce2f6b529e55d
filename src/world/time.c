// Cuts the host's time into ticks, and shares each tick's islands among the workers.
#include "base/float_mode.h"
#include "collision/collision.h"
#include "machinery/machinery.h"
#include "view/view.h"
#include "world/net/puppet.h"
#include "world/world.h"

#include <stdatomic.h>

static const double LONGEST_ADVANCE = 3600; // s

// Of an island that is worth a crew: less is stepped sooner than its actors can pass between cores.
static const uint32_t LEAST_SHARED_BEAMS = 6000;

typedef struct island_queue {
    rigsim_world *world;
    uint32_t steps;
    uint32_t first; // the island that is taken first, which has the crew if there is one
    rs_crew crew;
    _Atomic uint32_t next;
    atomic_flag adding_times;
} island_queue;

// No island changes what another reads, so it does not matter which worker takes which.
static void work(void *context, uint32_t worker) {
    island_queue *queue = context;
    rigsim_world *world = queue->world;
    (void)worker;
    rs_float_mode host = rs_float_mode_enter();
    rs_stopwatch watch = rs_stopwatch_start(&world->stopwatch);
    for (uint32_t i; (i = atomic_fetch_add(&queue->next, 1)) < world->island_count;) {
        rs_crew *crew = i == 0 && queue->crew.island ? &queue->crew : NULL;
        rs_run_island(&world->islands[(queue->first + i) % world->island_count], queue->steps, crew, &watch);
        if (crew)
            rs_crew_dismiss(crew);
    }
    if (queue->crew.island)
        rs_crew_help(&queue->crew, &watch);
    rs_float_mode_leave(host);
    if (!watch.clock)
        return;
    while (atomic_flag_test_and_set(&queue->adding_times))
        continue;
    rs_stopwatch_add(&world->stopwatch, &watch);
    atomic_flag_clear(&queue->adding_times);
}

// The largest island gets a crew if it is more than one worker's share.
static void choose_crew(island_queue *queue) {
    const rigsim_world *world = queue->world;
    uint64_t most = 0, all = 0;
    for (uint32_t i = 0; i < world->island_count; i++) {
        uint64_t beams = 0;
        for (uint32_t k = 0; k < world->islands[i].count; k++)
            beams += world->islands[i].actors[k]->rig->beam_count;
        all += beams;
        if (beams > most && world->islands[i].count > 1)
            most = beams, queue->first = i;
    }
    // Contact may well double its cost.
    if (most >= LEAST_SHARED_BEAMS && 2 * most * world->workers > all)
        queue->crew.island = &world->islands[queue->first];
}

static void run_islands(rigsim_world *world, uint32_t steps) {
    island_queue queue = {.world = world, .steps = steps, .adding_times = ATOMIC_FLAG_INIT};
    if (world->workers > 1)
        choose_crew(&queue);
    uint32_t wanted = world->island_count + (queue.crew.island ? queue.crew.island->count - 1 : 0);
    uint32_t workers = world->workers < wanted ? world->workers : wanted;
    if (workers > 1 && world->run_tasks) {
        world->run_tasks(world->task_user, work, &queue, workers);
        return;
    }
#ifdef _OPENMP
#pragma omp parallel if (workers > 1) num_threads(workers > 1 ? workers : 1)
#endif
    work(&queue, 0);
}

// A windmill's sails or a radar's dish are only drawn, so they need no physics to go round.
static void animate_sleepers(const rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (actor && actor->asleep && actor->view)
            rs_view_tick(actor);
    }
}

static void begin_tick(rigsim_world *world) {
    rs_scene *scene = &world->scene;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (actor && actor->puppet)
            rs_puppet_advance(actor);
        // Controls set on an actor that is not stepped wait for it, so that it misses no change.
        if (actor && (rs_actor_is_live(actor) || actor->puppet))
            rs_latch_controls(actor);
    }
    rs_links_tick(scene);
    rs_group_actors(world, true);
    animate_sleepers(scene);
}

rigsim_status rigsim_world_step(rigsim_world *world, uint32_t steps) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = &world->scene;
    rs_float_mode host = rs_float_mode_enter();
    while (steps) {
        uint32_t left_in_tick = RIGSIM_STEPS_PER_TICK - (uint32_t)(scene->step % RIGSIM_STEPS_PER_TICK);
        uint32_t run = steps < left_in_tick ? steps : left_in_tick;
        rs_stopwatch watch = rs_stopwatch_start(&world->stopwatch);
        if (left_in_tick == RIGSIM_STEPS_PER_TICK)
            begin_tick(world);
        else if (scene->regroup)
            rs_group_actors(world, false);
        rs_collision_begin(scene);
        rs_lap(&watch, RIGSIM_STAGE_TICK);
        rs_stopwatch_add(&world->stopwatch, &watch);
        run_islands(world, run);
        rs_collision_end(scene, run);
        scene->step += run;
        steps -= run;
    }
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_world_advance(rigsim_world *world, double seconds) {
    if (!world || !(seconds >= 0 && seconds <= LONGEST_ADVANCE))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    volatile double rounded = seconds * 1e9 + 0.5; // volatile: it must be worked out in our mode
    rs_float_mode_leave(host);
    uint64_t nanoseconds = (uint64_t)rounded + world->scene.spare_nanoseconds;
    world->scene.spare_nanoseconds = (uint32_t)(nanoseconds % RS_STEP_NANOSECONDS);
    return rigsim_world_step(world, (uint32_t)(nanoseconds / RS_STEP_NANOSECONDS));
}
