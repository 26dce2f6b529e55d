// Actors as their world knows them: by handle, awake or asleep, and through their events.
#include "actor/actor.h"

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

rigsim_event *rs_actor_event(rs_actor *actor, uint32_t kind, uint32_t index, rs_vec position) {
    rs_events *events = &actor->events;
    // An actor outside the islands has not been told the time.
    uint64_t step = actor->step > actor->scene->step ? actor->step : actor->scene->step;
    // One more place is kept for a blow-up, which the host must always hear of.
    bool has_room = kind == RIGSIM_EVENT_BLOW_UP ? events->count <= actor->scene->event_capacity
                                                 : events->count < actor->scene->event_capacity;
    if (!has_room) {
        events->lost += events->lost < UINT32_MAX;
        events->lost_step = step;
        return NULL;
    }
    rigsim_event *event = &events->items[events->count++];
    *event = (rigsim_event){
        .step = step, .actor = actor->handle, .user = actor->spawn.user, .kind = kind, .index = index};
    rs_point_store(event->position,
                   rs_vec_is_finite(position) ? rs_point_add(actor->origin, position) : actor->origin);
    return event;
}
