// rigsim run: steps a stage tick by tick, and records it.
#include "animation.h"
#include "outputs.h"
#include "replay.h"
#include "saving.h"
#include "script.h"
#include "trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define PROGRESS_INTERVAL 0.2 // s of wall time
#define EVENT_BATCH 32

typedef struct run {
    const request *asked;
    stage set;
    FILE *csv, *html, *gltf, *save;
    animation *clip;
    replay film;
    uint64_t first_step; // the world's count when this run began
    uint64_t steps, total_steps;
    double step_seconds;
    double progress_time; // when the progress line is next due
    bool progress_shown;
    rigsim_actor *blown_up;
    uint32_t blown_up_count;
} run;

static double simulated_seconds(uint64_t steps) {
    return (double)steps / RIGSIM_STEPS_PER_SECOND;
}

static void show_progress(run *r) {
    double now = wall_seconds();
    if (now < r->progress_time)
        return;
    fprintf(stderr, "\r%.1f of %.1f s (%.0f%%), %.1f times real time   ", simulated_seconds(r->steps),
            simulated_seconds(r->total_steps), 100.0 * (double)r->steps / (double)r->total_steps,
            simulated_seconds(r->steps) / r->step_seconds);
    fflush(stderr);
    r->progress_time = now + PROGRESS_INTERVAL;
    r->progress_shown = true;
}

static void clear_progress(run *r) {
    if (r->progress_shown) {
        fprintf(stderr, "\r%70s\r", "");
        fflush(stderr);
    }
    r->progress_shown = false;
}

static void note_blow_up(run *r, rigsim_actor actor, const rigsim_event *event) {
    for (uint32_t i = 0; i < r->blown_up_count; i++) {
        if (r->blown_up[i] == actor)
            return;
    }
    r->blown_up[r->blown_up_count++] = actor;
    clear_progress(r);
    put_blow_up(&r->set, actor, event);
}

static void drain_events(run *r) {
    rigsim_event events[EVENT_BATCH];
    for (uint32_t count = EVENT_BATCH; count == EVENT_BATCH;) {
        require(rigsim_world_drain_events(r->set.world, events, sizeof *events, EVENT_BATCH, &count),
                "read events");
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == RIGSIM_EVENT_BLOW_UP)
                note_blow_up(r, events[i].actor, &events[i]);
        }
    }
}

// One that had blown up before it was saved raises no event.
static void find_silent_blow_ups(run *r) {
    for (const vehicle *group = r->set.vehicles; group < r->set.vehicles + r->set.vehicle_count; group++) {
        for (uint32_t copy = 0; copy < group->file->copies; copy++) {
            if (actor_state(r->set.world, group->actors[copy]).flags & RIGSIM_ACTOR_BLOWN_UP)
                note_blow_up(r, group->actors[copy], NULL);
        }
    }
}

static void step_tick(run *r) {
    uint64_t left = r->total_steps - r->steps;
    uint32_t to_tick = RIGSIM_STEPS_PER_TICK - (uint32_t)((r->first_step + r->steps) % RIGSIM_STEPS_PER_TICK);
    uint32_t steps = left < to_tick ? (uint32_t)left : to_tick;
    double start = wall_seconds();
    require(rigsim_world_step(r->set.world, steps), "step the world");
    r->step_seconds += wall_seconds() - start;
    r->steps += steps;
}

// A row shows the controls of its own time as having acted, so an engine that has just been lit is running.
static void show_ignition(stage *set, const script *play, uint64_t tick) {
    bool any = false;
    for (uint32_t file = 0; file < set->vehicle_count; file++)
        set->vehicles[file].has_preview = false;
    for (uint32_t i = play->due; i-- && play->cues[i].tick == tick;) {
        if (play->cues[i].control.info.key == RIGSIM_CONTROL_ENGINE)
            any = set->vehicles[play->cues[i].control.file].has_preview = true;
    }
    if (any)
        preview_engines(set);
}

static void simulate(run *r) {
    bool wants_progress = is_terminal(stderr) && !(r->csv == stdout && is_terminal(stdout));
    r->progress_time = wall_seconds() + PROGRESS_INTERVAL;
    script play;
    open_script(r->asked, &play);
    uint64_t first_tick = (r->first_step + RIGSIM_STEPS_PER_TICK - 1) / RIGSIM_STEPS_PER_TICK;
    if (r->first_step % RIGSIM_STEPS_PER_TICK) // it was saved within a tick
        step_tick(r);
    for (uint64_t tick = first_tick; r->first_step + r->steps == tick * RIGSIM_STEPS_PER_TICK; tick++) {
        play_script(&play, &r->set, tick);
        if (r->csv || r->html)
            show_ignition(&r->set, &play, tick);
        if (r->csv && tick % TICKS_PER_ROW == 0)
            put_trace_row(r->csv, r->asked, &r->set, simulated_seconds(r->first_step + r->steps));
        if (r->html)
            record_replay(&r->film, tick - first_tick);
        if (r->clip)
            record_animation(r->clip, tick - first_tick);
        if (r->steps == r->total_steps || r->blown_up_count == r->set.actor_count)
            break;
        step_tick(r);
        drain_events(r);
        if (wants_progress)
            show_progress(r);
    }
    clear_progress(r);
    find_silent_blow_ups(r);
    close_script(&play);
}

static void put_summary(const run *r) {
    rigsim_world_info world = world_info(r->set.world);
    uint64_t hash;
    require(rigsim_world_hash(r->set.world, &hash), "hash the world");
    gauges last = read_gauges(&r->set, r->set.vehicles[0].actors[0]);
    double seconds = simulated_seconds(r->steps);
    if (r->asked->json) {
        printf("{\"steps\": %" PRIu64 ", \"seconds\": %.4f, \"step_seconds\": %.9f, \"hash\": \"%016" PRIx64
               "\", \"backend\": \"%s\", \"threads\": %u, \"actors\": %u, \"awake\": %u, \"blown_up\": %u",
               r->steps, seconds, r->step_seconds, hash, rigsim_backend_name(world.backend),
               (unsigned)r->asked->threads, (unsigned)world.actor_count, (unsigned)world.awake_count,
               (unsigned)r->blown_up_count);
        printf(", \"position\": [%.5f, %.5f, %.5f], \"speed\": %.5f, \"broken\": %.0f}\n", last.position[0],
               last.position[1], last.position[2], last.speed, last.broken);
    } else if (r->csv != stdout && r->html != stdout && r->gltf != stdout && r->save != stdout) {
        put_plain(stdout, name_of(r->set.vehicles[0].rig));
        printf(" after %g s: at %.2f, %.2f, %.2f, moving at %.2f m/s, with %.0f beams broken\n", seconds,
               last.position[0], last.position[1], last.position[2], last.speed, last.broken);
        if (r->step_seconds > 0)
            printf("%" PRIu64 " steps of %.2f us each (%s): %.1f times real time\n", r->steps,
                   1e6 * r->step_seconds / (double)r->steps, rigsim_backend_name(world.backend),
                   seconds / r->step_seconds);
    }
}

static int open_outputs(run *r) {
    int status = open_output(r->asked->csv, NULL, &r->csv);
    if (status == EXIT_SUCCESS)
        status = open_output(r->asked->html, NULL, &r->html);
    if (status == EXIT_SUCCESS)
        status = open_output(r->asked->gltf, NULL, &r->gltf);
    return status == EXIT_SUCCESS ? open_output(r->asked->save, r->asked->resume, &r->save) : status;
}

// The trace and the replay of a blow-up show what went wrong, but its snapshot is worth less than any other.
static void save(run *r) {
    if (r->blown_up_count && is_plain_file(r->asked->save)) {
        complain("a vehicle blew up, so", r->asked->save, " is left as it was");
        abandon_output(r->save);
        r->save = NULL;
    } else {
        save_stage(&r->set, r->save);
    }
}

static int record(run *r) {
    if (r->csv)
        put_trace_header(r->csv, r->asked);
    if (r->html)
        open_replay(&r->film, r->html, &r->set, r->total_steps / RIGSIM_STEPS_PER_TICK);
    r->blown_up = new_array(r->set.actor_count, sizeof *r->blown_up);
    simulate(r);
    free(r->blown_up);
    if (r->html)
        close_replay(&r->film);
    bool is_filmed = !r->clip || write_animation(r->clip, r->gltf);
    if (r->save)
        save(r);
    put_summary(r);
    int status = finish_outputs();
    return r->blown_up_count || !is_filmed ? EXIT_UNUSABLE : status;
}

static int resume(run *r, request *asked) {
    if (!resume_stage(asked, &r->set))
        return EXIT_UNUSABLE;
    r->first_step = world_info(r->set.world).steps;
    return EXIT_SUCCESS;
}

int verb_run(const request *given) {
    request own = *given, *asked = &own; // a save may supply the FILEs
    run r = {.asked = asked, .total_steps = (uint64_t)round(asked->seconds * RIGSIM_STEPS_PER_SECOND)};
    int status = open_stage(asked, &r.set);
    if (status == EXIT_SUCCESS && asked->resume)
        status = resume(&r, asked);
    if (status == EXIT_SUCCESS && asked->gltf) {
        r.clip = open_animation(asked, &r.set, r.total_steps / RIGSIM_STEPS_PER_TICK);
        status = r.clip ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (status == EXIT_SUCCESS) // after the loads, which tell what must not be written over
        status = open_outputs(&r);
    if (status == EXIT_SUCCESS)
        status = record(&r);
    close_animation(r.clip);
    close_stage(&r.set);
    return status;
}
