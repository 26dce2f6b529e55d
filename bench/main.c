// rigsim-bench: times named scenes, or any vehicle file. docs/performance.md has the method and the figures.
#include "loader.h"
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_ROUNDS 5
#define MAX_ROUNDS 10000
#define EXIT_USAGE 2

typedef struct series {
    const char *rig_file;
    const char *backend; // NULL to choose by the scene
    long rounds;
    bool json, help;
    scene *scenes;
    size_t scene_count;
    trial *trials;
    size_t trial_count;
} series;

static void put_help(void) {
    puts("Usage: rigsim-bench [SCENE or FILE...] [OPTION...]\n\n"
         "Times each scene, or each vehicle file driving on the plane; by default, every scene.\n\n"
         "  --rig FILE      the vehicle for the scenes from `plane` down (default: the sample truck)\n"
         "  --backend NAME  one back end, or `all` (default: all for one vehicle, the fastest for more)\n"
         "  --rounds N      how often to repeat each scene (default: 5)\n"
         "  --json          print JSON, which bench/compare.py reads\n\nScenes:");
    for (size_t i = 0; i < named_scene_count; i++)
        printf("  %-14s  %s\n", named_scenes[i].name, named_scenes[i].summary);
}

static scene find_scene(const char *word) {
    for (size_t i = 0; i < named_scene_count; i++) {
        if (!strcmp(word, named_scenes[i].name))
            return named_scenes[i];
    }
    return scene_of_file(word);
}

static bool parse(series *s, int count, char **words) {
    for (int at = 1; at < count; at++) {
        const char *word = words[at];
        bool has_value = at + 1 < count;
        char *end = "";
        if (word[0] != '-')
            s->scenes[s->scene_count++] = find_scene(word);
        else if (!strcmp(word, "--json"))
            s->json = true;
        else if (!strcmp(word, "--help") || !strcmp(word, "-h"))
            s->help = true;
        else if (has_value && !strcmp(word, "--rig"))
            s->rig_file = words[++at];
        else if (has_value && !strcmp(word, "--backend"))
            s->backend = words[++at];
        else if (has_value && !strcmp(word, "--rounds"))
            s->rounds = strtol(words[++at], &end, 10);
        else
            return false;
        if (*end || s->rounds < 1 || s->rounds > MAX_ROUNDS)
            return false;
    }
    if (s->scene_count == 0) {
        memcpy(s->scenes, named_scenes, named_scene_count * sizeof *s->scenes);
        s->scene_count = named_scene_count;
    }
    return true;
}

static rigsim_rig *open_rig(const char *path) {
    loader from = {0};
    rigsim_rig *rig = load_rig(&from, path, NULL);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_ERROR);
    close_loader(&from);
    return rig;
}

static uint32_t fastest_backend(void) {
    rigsim_world *world;
    rigsim_world_info info;
    require(rigsim_world_create(NULL, &world), "create the world");
    require(rigsim_world_get_info(world, &info, sizeof info), "read the world");
    rigsim_world_destroy(world);
    return info.backend;
}

static bool wants_backend(const series *s, const scene *plan, uint32_t backend) {
    if (!rigsim_backend_available(backend))
        return false;
    if (s->backend)
        return !strcmp(s->backend, "all") || !strcmp(s->backend, rigsim_backend_name(backend));
    return plan->copies == 1 || backend == fastest_backend();
}

static bool add_trials(series *s, const scene *plan) {
    rigsim_rig *rig = open_rig(plan->file ? plan->file : s->rig_file);
    if (!rig)
        return false;
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++) {
        if (wants_backend(s, plan, backend)) {
            s->trials = resize_array(s->trials, s->trial_count + 1, sizeof *s->trials);
            s->trials[s->trial_count++] = open_trial(plan, rig, backend);
        }
    }
    rigsim_rig_release(rig);
    return true;
}

// The trials take turns, so that a slow spell of the machine falls on all alike.
static bool run_rounds(series *s) {
    bool show_progress = is_terminal(stderr);
    for (long round = 1; round <= s->rounds; round++) {
        if (show_progress)
            fprintf(stderr, "round %ld of %ld\r", round, s->rounds);
        for (trial *one = s->trials; one < s->trials + s->trial_count; one++) {
            if (!run_round(one)) {
                put_plain(stderr, one->plan.name);
                fputs(": a vehicle blew up, so there is nothing to time\n", stderr);
                return false;
            }
        }
    }
    if (show_progress)
        fprintf(stderr, "%30s\r", "");
    return true;
}

static int measure(series *s) {
    for (size_t i = 0; i < s->scene_count; i++) {
        if (!add_trials(s, &s->scenes[i]))
            return EXIT_FAILURE;
    }
    if (s->trial_count == 0) {
        fputs("rigsim-bench: this machine has no such back end\n", stderr);
        return EXIT_USAGE;
    }
    if (!run_rounds(s))
        return EXIT_FAILURE;
    (s->json ? put_results_json : put_tables)(s->trials, s->trial_count);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    series s = {.rig_file = named_scenes[0].file, .rounds = DEFAULT_ROUNDS};
    s.scenes = new_array((size_t)argc + named_scene_count, sizeof *s.scenes);
    int status = EXIT_SUCCESS;
    if (!parse(&s, argc, argv)) {
        fputs("rigsim-bench: an option is unknown or has a wrong value; try --help\n", stderr);
        status = EXIT_USAGE;
    } else if (s.help) {
        put_help();
    } else {
        status = measure(&s);
    }
    for (size_t i = 0; i < s.trial_count; i++)
        close_trial(&s.trials[i]);
    free(s.trials);
    free(s.scenes);
    return status;
}
