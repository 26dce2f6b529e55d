// Merges the actors' events into one stream: by step, and within a step by slot.
#include "world/world.h"

#include <string.h>

// UINT64_MAX if it has none.
static uint64_t next_step(const rs_actor *actor) {
    if (!actor)
        return UINT64_MAX;
    const rs_events *events = &actor->events;
    if (events->drained < events->count)
        return events->items[events->drained].step;
    return events->lost ? events->lost_step : UINT64_MAX;
}

static rigsim_event take_next(rs_actor *actor) {
    rs_events *events = &actor->events;
    if (events->drained < events->count)
        return events->items[events->drained++];
    rigsim_event overflow = {.step = events->lost_step,
                             .actor = actor->handle,
                             .user = actor->spawn.user,
                             .kind = RIGSIM_EVENT_OVERFLOW,
                             .index = events->lost};
    events->lost = 0;
    return overflow;
}

static void free_drained_room(rs_events *events) {
    events->count -= events->drained;
    memmove(events->items, events->items + events->drained, events->count * sizeof *events->items);
    events->drained = 0;
}

rigsim_status rigsim_world_drain_events(rigsim_world *world, rigsim_event *events, uint32_t size,
                                        uint32_t capacity, uint32_t *count) {
    if (!world || !count || (capacity && !events))
        return RIGSIM_ERROR_ARGUMENT;
    const rs_scene *scene = &world->scene;
    *count = 0;
    for (uint64_t step = 0, following; step != UINT64_MAX && *count < capacity; step = following) {
        following = UINT64_MAX;
        for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
            while (*count < capacity && next_step(scene->actors[slot]) <= step) {
                rigsim_event event = take_next(scene->actors[slot]);
                rs_copy_sized((char *)events + (size_t)(*count)++ * size, size, &event, sizeof event);
            }
            uint64_t next = next_step(scene->actors[slot]);
            following = next < following ? next : following;
        }
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot] && scene->actors[slot]->events.drained)
            free_drained_room(&scene->actors[slot]->events);
    return RIGSIM_OK;
}
