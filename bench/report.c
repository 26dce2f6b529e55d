// The results, as tables or as JSON.
#include "trial.h"

#include <string.h>

#define STEP_MICROSECONDS (1e6 / RIGSIM_STEPS_PER_SECOND)
#define NAME_COLUMNS 14

static double beam_cost(const trial *one) { // ns
    return one->info.beam_count ? 1e3 * step_cost(one) / one->info.beam_count : 0;
}

static double times_real_time(const trial *one) {
    return STEP_MICROSECONDS / step_cost(one) / one->plan.copies;
}

static const trial *find_trial(const trial *trials, size_t count, const char *name, uint32_t backend) {
    for (const trial *one = trials; name && one < trials + count; one++) {
        if (one->backend == backend && !strcmp(one->plan.name, name))
            return one;
    }
    return NULL;
}

static bool has_backend(const trial *trials, size_t count, uint32_t backend) {
    for (const trial *one = trials; one < trials + count; one++) {
        if (one->backend == backend)
            return true;
    }
    return false;
}

// A long name gets a line of its own.
static void put_name(const char *name) {
    put_plain(stdout, name);
    size_t length = strlen(name);
    if (length >= NAME_COLUMNS)
        printf("\n%*s", NAME_COLUMNS, "");
    else
        printf("%*s", NAME_COLUMNS - (int)length, "");
}

static void put_headings(const trial *trials, size_t count) {
    printf("%*s", NAME_COLUMNS + 22, "");
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++) {
        if (has_backend(trials, count, backend))
            printf(" | %-24s", rigsim_backend_name(backend));
    }
    printf("\n%-*s %5s %6s %8s", NAME_COLUMNS, "scene", "rigs", "beams", "B/actor");
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++) {
        if (has_backend(trials, count, backend))
            printf(" | %7s %7s %8s", "us/step", "ns/beam", "x real");
    }
    putchar('\n');
}

static void put_row(const trial *trials, size_t count, const trial *first) {
    put_name(first->plan.name);
    printf(" %5u %6u %8.0f", (unsigned)first->plan.copies, (unsigned)first->info.beam_count,
           (double)first->info.actor_bytes);
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++) {
        const trial *one = find_trial(trials, count, first->plan.name, backend);
        if (one)
            printf(" | %7.3f %7.2f %8.*f", step_cost(one), beam_cost(one), times_real_time(one) < 100 ? 2 : 0,
                   times_real_time(one));
        else if (has_backend(trials, count, backend))
            printf(" | %24s", "");
    }
    putchar('\n');
}

void put_tables(const trial *trials, size_t count) {
    put_headings(trials, count);
    for (const trial *one = trials; one < trials + count; one++) {
        if (one == trials || strcmp(one->plan.name, one[-1].plan.name) != 0)
            put_row(trials, count, one);
    }
    puts("\nus/step is for one rig, and x real for the whole scene.");
    for (const trial *one = trials; one < trials + count; one++) {
        const trial *base = find_trial(trials, count, one->plan.baseline, one->backend);
        if (base)
            printf("%-*s costs %6.3f times %s (%s); its worst frame takes %.2f ms, against %.2f\n",
                   NAME_COLUMNS, one->plan.name, step_cost(one) / step_cost(base), base->plan.name,
                   rigsim_backend_name(one->backend), worst_frame(one), worst_frame(base));
    }
}

void put_results_json(const trial *trials, size_t count) {
    printf("{\"version\": \"%s\", \"results\": [", rigsim_version());
    for (const trial *one = trials; one < trials + count; one++) {
        printf("%s\n  {\"scene\": ", one == trials ? "" : ",");
        put_json(stdout, one->plan.name);
        printf(", \"backend\": \"%s\", \"rigs\": %u, \"threads\": %u, \"beams\": %u, \"actor_bytes\": %.0f",
               rigsim_backend_name(one->backend), (unsigned)one->plan.copies, (unsigned)one->plan.threads,
               (unsigned)one->info.beam_count, (double)one->info.actor_bytes);
        printf(", \"us_per_step\": %.6g, \"ns_per_beam\": %.6g, \"times_real_time\": %.6g", step_cost(one),
               beam_cost(one), times_real_time(one));
        printf(", \"worst_frame_ms\": %.6g", worst_frame(one));
        const trial *base = find_trial(trials, count, one->plan.baseline, one->backend);
        if (base)
            printf(", \"baseline\": \"%s\", \"ratio\": %.4g", base->plan.name,
                   step_cost(one) / step_cost(base));
        putchar('}');
    }
    puts("\n]}");
}
