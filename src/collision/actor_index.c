#include "collision/actor_index.h"

#include "collision/state.h"

// m: bounds are measured at ticks, and no node strays further than this from its speed's path before the
// next.
static const float SURPRISE = 2;

bool rs_reserve_actor_index(rs_scene *scene, uint32_t capacity) {
    rs_broad_phase *trees = scene->colliders->actors;
    rs_array *firsts = &scene->colliders->first_bodies;
    return (capacity <= firsts->count ||
            rs_array_push(firsts, &scene->allocator, sizeof(uint32_t), capacity - firsts->count)) &&
           rs_broad_reserve(&trees[RS_SOLID_ACTORS], &scene->allocator, capacity) &&
           rs_broad_reserve(&trees[RS_GHOSTS], &scene->allocator, capacity);
}

static void forget(rs_colliders *colliders, uint32_t slot) {
    for (uint32_t tree = 0; tree < RS_ACTOR_TREES; tree++)
        rs_broad_remove(&colliders->actors[tree], slot);
}

void rs_index_actor(const rs_actor *actor) {
    const rs_scene *scene = actor->scene;
    rs_colliders *colliders = scene->colliders;
    if (actor->slot >= scene->slot_count || scene->actors[actor->slot] != actor)
        return;
    rs_box box = rs_box_in_world(
        rs_box_grown(rs_box_swept(actor->bounds, actor->velocities, RS_TICK_SECONDS), SURPRISE),
        actor->origin);
    if (!(rs_distance(box.min, box.max) < FLT_MAX)) {
        forget(colliders, actor->slot);
        return;
    }
    // Either of the two may be in force before it is next looked at.
    rs_filter filter = rs_common_filter(rs_filter_in(actor, actor->controls.present),
                                        rs_filter_in(actor, actor->controls.requested));
    bool is_ghost = !rs_filters_meet(filter, filter);
    if (is_ghost)
        colliders->ghost_filter =
            colliders->actors[RS_GHOSTS].count ? rs_common_filter(colliders->ghost_filter, filter) : filter;
    rs_broad_remove(&colliders->actors[is_ghost ? RS_SOLID_ACTORS : RS_GHOSTS], actor->slot);
    rs_broad_put(&colliders->actors[is_ghost ? RS_GHOSTS : RS_SOLID_ACTORS], actor->slot, box);
}

void rs_index_actors(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const rs_actor *actor = scene->actors[slot];
        if (!actor)
            forget(scene->colliders, slot);
        else if (actor->island != RIGSIM_NONE)
            rs_index_actor(actor);
    }
    for (uint32_t tree = 0; tree < RS_ACTOR_TREES; tree++)
        rs_broad_tidy(&scene->colliders->actors[tree]);
}

uint32_t rs_actor_trees_for(const rs_colliders *colliders, rs_filter filter) {
    return rs_filters_meet(filter, colliders->ghost_filter) ? RS_ACTOR_TREES : RS_GHOSTS;
}

rs_actor *rs_indexed_actor(const rs_scene *scene, uint32_t slot, rs_filter filter) {
    rs_actor *actor = slot < scene->slot_count ? scene->actors[slot] : NULL;
    return actor && rs_filters_meet(filter, rs_actor_filter(actor)) ? actor : NULL;
}

rs_actor_search rs_actors_within(const rs_scene *scene, rs_box box, rs_filter filter) {
    return (rs_actor_search){scene, filter, 0, rs_broad_within(scene->colliders->actors, scene->width, box)};
}

rs_actor *rs_next_actor(rs_actor_search *search) {
    const rs_scene *scene = search->scene;
    for (;;) {
        uint32_t slot = rs_broad_next(&search->within);
        rs_actor *actor = rs_indexed_actor(scene, slot, search->filter);
        if (actor)
            return actor;
        if (slot != RIGSIM_NONE)
            continue;
        if (++search->tree >= rs_actor_trees_for(scene->colliders, search->filter))
            return NULL;
        search->within =
            rs_broad_within(&scene->colliders->actors[search->tree], scene->width, search->within.walk.box);
    }
}
