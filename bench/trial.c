#include "trial.h"

#include <math.h>
#include <stdlib.h>

trial open_trial(const scene *plan, rigsim_rig *rig, uint32_t backend) {
    trial one = {.plan = *plan, .backend = backend, .rig = rig};
    rigsim_rig_retain(rig);
    require(rigsim_rig_get_info(rig, &one.info, sizeof one.info), "read the rig");
    one.ticks = (uint32_t)lround(plan->timed * RIGSIM_STEPS_PER_SECOND / RIGSIM_STEPS_PER_TICK);
    one.best = new_array(one.ticks, sizeof *one.best);
    for (uint32_t tick = 0; tick < one.ticks; tick++)
        one.best[tick] = INFINITY;
    return one;
}

void close_trial(trial *one) {
    rigsim_rig_release(one->rig);
    free(one->best);
}

static bool is_intact(const rigsim_world *world, uint32_t count) {
    rigsim_actor *actors = new_array(count, sizeof *actors);
    require(rigsim_world_list_actors(world, actors, count, &count), "list the actors");
    bool intact = true;
    for (uint32_t i = 0; i < count; i++) {
        rigsim_actor_state state;
        require(rigsim_actor_get_state(world, actors[i], &state, sizeof state), "read an actor");
        intact &= !(state.flags & RIGSIM_ACTOR_BLOWN_UP);
    }
    free(actors);
    return intact;
}

bool run_round(trial *one) {
    thread_pool *pool = one->plan.threads > 1 ? thread_pool_create(one->plan.threads) : NULL;
    rigsim_world *world = build_scene(&one->plan, one->rig, one->backend, pool);
    require(rigsim_world_advance(world, one->plan.lead_in), "step the world");
    for (uint32_t tick = 0; tick < one->ticks; tick++) {
        double start = wall_seconds();
        require(rigsim_world_step(world, RIGSIM_STEPS_PER_TICK), "step the world");
        one->best[tick] = fmin(one->best[tick], wall_seconds() - start);
    }
    bool intact = is_intact(world, one->plan.copies);
    rigsim_world_destroy(world);
    thread_pool_destroy(pool);
    return intact;
}

double step_cost(const trial *one) {
    double seconds = 0;
    for (uint32_t tick = 0; tick < one->ticks; tick++)
        seconds += one->best[tick];
    return 1e6 * seconds / one->ticks / RIGSIM_STEPS_PER_TICK / one->plan.copies;
}

double worst_frame(const trial *one) {
    double seconds = 0;
    for (uint32_t tick = 0; tick + 1 < one->ticks; tick++) {
        if (one->best[tick] + one->best[tick + 1] > seconds)
            seconds = one->best[tick] + one->best[tick + 1];
    }
    return 1e3 * seconds;
}
