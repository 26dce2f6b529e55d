// Actors as their world knows them: by handle, awake or asleep, and through their events.
#include "actor/actor.h"

#include <rigsim/collision.h>
#include <rigsim/structure.h>
#include <string.h>

rs_actor *rs_scene_actor(const rs_scene *scene, rigsim_actor handle) {
    uint32_t slot = (uint32_t)handle;
    rs_actor *actor = slot < scene->slot_count ? scene->actors[slot] : NULL;
    return actor && actor->handle == handle ? actor : NULL;
}

rigsim_status rs_find_actor(const rigsim_world *world, rigsim_actor handle, rs_actor **actor) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    *actor = rs_scene_actor(rs_scene_of(world), handle);
    return *actor ? RIGSIM_OK : RIGSIM_ERROR_STALE_HANDLE;
}

void rs_actor_wake(rs_actor *actor) {
    actor->was_drowsy |= rs_actor_is_drowsy(actor);
    actor->idle_ticks = 0;
    if (!actor->asleep)
        return;
    actor->asleep = false;
    actor->scene->regroup = true;
    rs_actor_event(actor, RIGSIM_EVENT_WAKE, 0, actor->centre);
}

// A crash raises these by the hundred, and a game can do without some of them.
static bool comes_in_floods(uint32_t kind) {
    return kind == RIGSIM_EVENT_BEAM_BREAK || kind == RIGSIM_EVENT_BAR_BREAK || kind == RIGSIM_EVENT_CONTACT;
}

static bool drop_one_of_a_flood(rs_events *events) {
    for (uint32_t i = events->count; i--;) {
        if (!comes_in_floods(events->items[i].kind))
            continue;
        memmove(&events->items[i], &events->items[i + 1], (--events->count - i) * sizeof *events->items);
        return true;
    }
    return false;
}

static void free_drained_room(rs_events *events) {
    events->count -= events->drained;
    memmove(events->items, events->items + events->drained, events->count * sizeof *events->items);
    events->drained = 0;
}

rigsim_event *rs_actor_event(rs_actor *actor, uint32_t kind, uint32_t index, rs_vec position) {
    rs_events *events = &actor->events;
    if (events->drained)
        free_drained_room(events);
    uint64_t step = rs_actor_now(actor);
    // One more place is kept for a blow-up, which the host must always hear of.
    uint32_t capacity = actor->scene->event_capacity + (kind == RIGSIM_EVENT_BLOW_UP);
    if (events->count >= capacity) {
        events->lost += events->lost < UINT32_MAX;
        events->lost_step = step;
        if (comes_in_floods(kind) || !drop_one_of_a_flood(events))
            return NULL;
    }
    rigsim_event *event = &events->items[events->count++];
    *event = (rigsim_event){
        .step = step, .actor = actor->handle, .user = actor->spawn.user, .kind = kind, .index = index};
    rs_point_store(event->position,
                   rs_vec_is_finite(position) ? rs_point_add(actor->origin, position) : actor->origin);
    return event;
}
