// The timing of one scene on one back end.
//
// Other work on the machine only ever adds time. A scene does the same work in every round, so a trial
// keeps the best time of each tick over the rounds, and adds those up.
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "scene.h"

typedef struct trial {
    scene plan;
    uint32_t backend;
    rigsim_rig *rig;
    rigsim_rig_info info;
    uint32_t ticks;
    double *best; // s, for each tick
} trial;

// Takes a reference to the rig.
trial open_trial(const scene *plan, rigsim_rig *rig, uint32_t backend);
void close_trial(trial *one);

// False if a vehicle blew up, which would make the time meaningless.
bool run_round(trial *one);

// Microseconds for one step of one rig.
double step_cost(const trial *one);

// Milliseconds for the whole scene, in its slowest frame at 50 Hz.
double worst_frame(const trial *one);

void put_tables(const trial *trials, size_t count);
void put_results_json(const trial *trials, size_t count);

#endif
