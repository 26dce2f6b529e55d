#include "world/world.h"

rs_stopwatch rs_stopwatch_start(const rs_stopwatch *like) {
    return (rs_stopwatch){
        .clock = like->clock, .user = like->user, .last = like->clock ? like->clock(like->user) : 0};
}

void rs_stopwatch_add(rs_stopwatch *total, const rs_stopwatch *part) {
    for (uint32_t stage = 0; total->clock && stage < RS_STAGE_COUNT; stage++) {
        total->stages[stage].time += part->stages[stage].time;
        total->stages[stage].readings += part->stages[stage].readings;
    }
}

const char *rigsim_stage_name(uint32_t stage) {
    static const char *const names[RS_STAGE_COUNT] = {
        "tick",     "ground", "nodes",     "air and water", "wheels",
        "machines", "beams",  "structure", "self-contact",  "between actors"};
    return stage < RS_STAGE_COUNT ? names[stage] : NULL;
}

rigsim_status rigsim_world_set_clock(rigsim_world *world, rigsim_clock clock, void *user) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    if (clock)
        world->stopwatch = (rs_stopwatch){.user = user};
    world->stopwatch.clock = clock;
    return RIGSIM_OK;
}

rigsim_status rigsim_world_get_stage_time(const rigsim_world *world, uint32_t stage, rigsim_stage_time *time,
                                          uint32_t size) {
    if (!world || !time || stage >= RS_STAGE_COUNT)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(time, size, &world->stopwatch.stages[stage], sizeof *time);
    return RIGSIM_OK;
}
