// Merges the actors' events into one stream: by step, and within a step by slot.
#include "world/world.h"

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

static bool is_earlier(rs_event_source a, rs_event_source b) {
    return a.step != b.step ? a.step < b.step : a.slot < b.slot;
}

static void sift_down(rs_event_queue *queue, uint32_t at) {
    rs_event_source *heap = queue->sources, source = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && is_earlier(heap[child + 1], heap[child]);
        if (!is_earlier(heap[child], source))
            break;
        heap[at] = heap[child];
    }
    heap[at] = source;
}

static void fill(rs_event_queue *queue, const rs_scene *scene) {
    queue->count = 0;
    queue->step = scene->step;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (next_step(scene->actors[slot]) != UINT64_MAX)
            queue->sources[queue->count++] = (rs_event_source){next_step(scene->actors[slot]), slot};
    for (uint32_t at = queue->count / 2; at--;)
        sift_down(queue, at);
}

// The actor with the oldest event; NULL if there is none. What the host's calls raise between steps is no
// older than anything in the queue, so it can wait until that is empty.
static rs_actor *next_source(rs_event_queue *queue, const rs_scene *scene) {
    for (;;) {
        if (!queue->count || queue->step != scene->step)
            fill(queue, scene);
        if (!queue->count)
            return NULL;
        rs_event_source *first = queue->sources;
        rs_actor *actor = first->slot < scene->slot_count ? scene->actors[first->slot] : NULL;
        if (next_step(actor) == first->step)
            return actor;
        first->step = next_step(actor);
        if (first->step == UINT64_MAX)
            *first = queue->sources[--queue->count];
        sift_down(queue, 0);
    }
}

rigsim_status rigsim_world_drain_events(rigsim_world *world, rigsim_event *events, uint32_t size,
                                        uint32_t capacity, uint32_t *count) {
    if (!world || !count || (capacity && !events))
        return RIGSIM_ERROR_ARGUMENT;
    *count = 0;
    for (rs_actor *actor; *count < capacity && (actor = next_source(&world->event_queue, &world->scene));) {
        rigsim_event event = take_next(actor);
        rs_copy_sized((char *)events + (size_t)(*count)++ * size, size, &event, sizeof event);
    }
    return RIGSIM_OK;
}
