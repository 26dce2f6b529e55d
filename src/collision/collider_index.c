// The lists and the broad phase through which colliders are found, and the waking of actors near them.
#include "collision/actor_index.h"
#include "collision/geometry.h"
#include "collision/state.h"

#include <string.h>

static const float WAKING_DISTANCE = 0.1f; // m

static size_t carve_lists(rs_colliders *colliders, void *block, uint32_t capacity) {
    rs_carver carver = {block, 0};
    colliders->claimed = RS_CARVE(&carver, uint64_t, capacity);
    colliders->planes = RS_CARVE(&carver, uint32_t, capacity);
    colliders->solids = RS_CARVE(&carver, uint32_t, capacity);
    colliders->travellers = RS_CARVE(&carver, uint32_t, capacity);
    colliders->taken = RS_CARVE(&carver, uint32_t, RS_WORDS_FOR(capacity + 1));
    return carver.used;
}

bool rs_reserve_colliders(rs_colliders *colliders, const rigsim_allocator *allocator, uint32_t count) {
    if (count <= colliders->capacity)
        return true;
    uint32_t capacity = 2 * count;
    size_t bytes = carve_lists(&(rs_colliders){0}, NULL, capacity);
    void *block =
        rs_broad_reserve(&colliders->index, allocator, capacity) ? rs_allocate(allocator, bytes) : NULL;
    if (!block)
        return false;
    rs_colliders old = *colliders;
    carve_lists(colliders, block, capacity);
    if (old.block) {
        memcpy(colliders->claimed, old.claimed, old.claimed_count * sizeof(uint64_t));
        memcpy(colliders->planes, old.planes, old.plane_count * sizeof(uint32_t));
        memcpy(colliders->solids, old.solids, old.solid_count * sizeof(uint32_t));
        memcpy(colliders->travellers, old.travellers, old.traveller_count * sizeof(uint32_t));
        memcpy(colliders->taken, old.taken, RS_WORDS_FOR(old.capacity) * sizeof(uint32_t));
    }
    rs_release(allocator, old.block, old.block_bytes);
    colliders->block = block;
    colliders->block_bytes = bytes;
    colliders->capacity = capacity;
    return true;
}

uint32_t rs_free_collider_slot(rs_colliders *colliders) {
    if (!colliders->taken)
        return 0;
    while (colliders->taken[colliders->first_free_word] == UINT32_MAX)
        colliders->first_free_word++;
    return colliders->first_free_word * 32 + rs_lowest_bit(~colliders->taken[colliders->first_free_word]);
}

static void note_taken(rs_colliders *colliders, uint32_t slot, bool is_taken) {
    uint32_t word = slot / 32, bit = 1u << slot % 32;
    colliders->taken[word] = is_taken ? colliders->taken[word] | bit : colliders->taken[word] & ~bit;
    if (!is_taken && word < colliders->first_free_word)
        colliders->first_free_word = word;
}

// Planes act in the order of their slots.
static void list_plane(rs_colliders *colliders, uint32_t slot, bool belongs) {
    uint32_t *planes = colliders->planes, at = colliders->plane_count;
    while (at > 0 && planes[at - 1] > slot)
        at--;
    bool is_listed = at > 0 && planes[at - 1] == slot;
    if (is_listed == belongs)
        return;
    memmove(belongs ? planes + at + 1 : planes + at - 1, planes + at,
            (colliders->plane_count - at) * sizeof *planes);
    colliders->plane_count = belongs ? colliders->plane_count + 1 : colliders->plane_count - 1;
    if (belongs)
        planes[at] = slot;
}

static void list_unordered(rs_colliders *colliders, rs_collider_list list, uint32_t slot, bool belongs) {
    uint32_t *slots = list == RS_SOLIDS ? colliders->solids : colliders->travellers;
    uint32_t *count = list == RS_SOLIDS ? &colliders->solid_count : &colliders->traveller_count;
    uint32_t *place = &rs_collider_at(colliders, slot)->places[list];
    bool is_listed = *place < *count && slots[*place] == slot;
    if (belongs && !is_listed) {
        *place = (*count)++;
        slots[*place] = slot;
    } else if (is_listed && !belongs) {
        slots[*place] = slots[--*count];
        rs_collider_at(colliders, slots[*place])->places[list] = *place;
    }
}

float rs_top_speed(const rs_collider *collider) {
    if (collider->options.shape == RIGSIM_SHAPE_PLANE || collider->has_mass)
        return 0;
    return rs_length(collider->velocity) +
           rs_length(collider->angular_velocity) * (collider->radius + RS_SEARCH_RADIUS);
}

void rs_index_collider(rs_colliders *colliders, rs_collider *collider) {
    uint32_t slot = (uint32_t)(collider - rs_collider_at(colliders, 0));
    bool exists = collider->handle != 0, is_plane = collider->options.shape == RIGSIM_SHAPE_PLANE;
    collider->edited_at = ++colliders->edits;
    note_taken(colliders, slot, exists);
    list_plane(colliders, slot, exists && is_plane);
    list_unordered(colliders, RS_SOLIDS, slot, exists && !is_plane);
    list_unordered(colliders, RS_TRAVELLERS, slot, exists && collider->slides);
    if (exists && !is_plane) {
        rs_broad_put(&colliders->index, slot, collider->bounds);
        colliders->fastest = rs_max(colliders->fastest, rs_top_speed(collider));
    } else {
        rs_broad_remove(&colliders->index, slot);
    }
}

rs_collider_search rs_colliders_within(const rs_scene *scene, rs_box box, rs_filter filter) {
    return (rs_collider_search){scene->colliders, filter, 0,
                                rs_broad_within(&scene->colliders->index, scene->width, box)};
}

rs_collider *rs_next_collider(rs_collider_search *search) {
    const rs_colliders *colliders = search->colliders;
    for (;;) {
        uint32_t slot = search->planes_seen < colliders->plane_count
                            ? colliders->planes[search->planes_seen++]
                            : rs_broad_next(&search->solids);
        if (slot == RIGSIM_NONE)
            return NULL;
        rs_collider *collider = rs_collider_at(colliders, slot);
        if (rs_filters_meet(search->filter, rs_collider_layers(collider)))
            return collider;
    }
}

void rs_index_advance(rs_scene *scene, uint64_t step) {
    rs_colliders *colliders = scene->colliders;
    colliders->fastest = 0;
    for (uint32_t i = 0; i < colliders->traveller_count; i++) {
        rs_collider *collider = rs_collider_at(colliders, colliders->travellers[i]);
        rs_collider_sweep(collider, step);
        rs_index_collider(colliders, collider);
        rs_wake_near_collider(scene, collider, step);
    }
}

static bool is_near(const rs_actor *actor, const rs_collider *collider, uint64_t step) {
    rs_box box = rs_box_grown(actor->bounds, WAKING_DISTANCE);
    if (collider->options.shape != RIGSIM_SHAPE_PLANE)
        return rs_boxes_overlap(rs_box_moved(box, rs_vec_of_point(actor->origin)), collider->bounds);
    rs_placing pose = rs_collider_pose(collider, step);
    rs_vec up = pose.basis.y;
    rs_vec lowest = {up.x > 0 ? box.min.x : box.max.x, up.y > 0 ? box.min.y : box.max.y,
                     up.z > 0 ? box.min.z : box.max.z};
    rs_vec offset = rs_point_sub(rs_point_add(actor->origin, lowest), pose.position);
    return rs_dot(offset, up) < RS_TICK_SECONDS * rs_length(rs_collider_velocity(collider, offset));
}

void rs_wake_near_collider(rs_scene *scene, const rs_collider *collider, uint64_t step) {
    const float far = 2 * (float)RS_FARTHEST_SAMPLE;
    const rs_box everywhere = {{-far, -far, -far}, {far, far, far}};
    rs_actor_search search =
        rs_actors_within(scene, collider->options.shape == RIGSIM_SHAPE_PLANE ? everywhere : collider->bounds,
                         rs_collider_layers(collider));
    for (rs_actor *actor; (actor = rs_next_actor(&search));) {
        if (!is_near(actor, collider, step))
            continue;
        if (actor->asleep || actor->idle_ticks)
            rs_actor_wake(actor);
        actor->collision->lists[RS_RIDGE_PAIRS].is_stale |=
            !collider->has_mass && step % RS_LISTING_STEPS != 0;
    }
}
