// Times the stages with the host's clock.
#ifndef RS_WORLD_STOPWATCH_H
#define RS_WORLD_STOPWATCH_H

#include <rigsim/profile.h>

enum {
    RS_STAGE_COUNT = RIGSIM_STAGE_BETWEEN_ACTORS + 1,
};

// Each worker has its own. Without a clock it does nothing.
typedef struct rs_stopwatch {
    rigsim_clock clock;
    void *user;
    uint64_t last;
    rigsim_stage_time stages[RS_STAGE_COUNT];
} rs_stopwatch;

// A stopwatch at zero with another's clock, started now.
rs_stopwatch rs_stopwatch_start(const rs_stopwatch *like);

void rs_stopwatch_add(rs_stopwatch *total, const rs_stopwatch *part);

// Charges the time since the last lap to a stage.
static inline void rs_lap(rs_stopwatch *watch, uint32_t stage) {
    if (!watch->clock)
        return;
    uint64_t now = watch->clock(watch->user);
    watch->stages[stage].time += now - watch->last;
    watch->stages[stage].readings++;
    watch->last = now;
}

#endif
