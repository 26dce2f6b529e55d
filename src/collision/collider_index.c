// The lists and the tree through which steps find colliders, and the waking of actors near them.
#include "collision/colliders.h"
#include "collision/geometry.h"
#include "collision/state.h"

static const float WAKING_DISTANCE = 0.1f; // m

enum {
    // For each solid. Refitting keeps the tree right but lets it grow loose, so it is rebuilt now and then.
    REFITS_PER_REBUILD = 64,
};

static void carve_index(rs_colliders *colliders, rs_carver *carver, uint32_t capacity) {
    rs_tree shape;
    colliders->tree.blocks = RS_CARVE(carver, rs_box_block, rs_tree_plan(&shape, capacity));
    colliders->order = RS_CARVE(carver, uint64_t, capacity);
    colliders->centres = RS_CARVE(carver, rs_vec, capacity);
    colliders->planes = RS_CARVE(carver, uint32_t, capacity);
    colliders->solids = RS_CARVE(carver, uint32_t, capacity);
    colliders->travellers = RS_CARVE(carver, uint32_t, capacity);
}

bool rs_reserve_colliders(rs_colliders *colliders, const rigsim_allocator *allocator, uint32_t count) {
    if (count <= colliders->capacity)
        return true;
    uint32_t capacity = 2 * count;
    rs_carver measure = {0};
    carve_index(&(rs_colliders){0}, &measure, capacity);
    rs_carver carver = {.block = rs_allocate(allocator, measure.used)};
    if (!carver.block)
        return false;
    rs_release(allocator, colliders->block, colliders->block_bytes);
    carve_index(colliders, &carver, capacity);
    colliders->block = carver.block;
    colliders->block_bytes = carver.used;
    colliders->capacity = capacity;
    colliders->stale = true;
    return true;
}

static void note_speed(rs_colliders *colliders, const rs_collider *collider) {
    float speed = rs_length(collider->velocity) +
                  rs_length(collider->angular_velocity) * (collider->radius + RS_SEARCH_RADIUS);
    colliders->fastest = rs_max(colliders->fastest, speed);
}

static void plant_tree(rs_colliders *colliders) {
    colliders->displacement +=
        colliders->fastest * RS_STEP_SECONDS; // the last step was taken at the old speed
    colliders->fastest = 0;
    for (uint32_t i = 0; i < colliders->solid_count; i++) {
        uint32_t slot = colliders->solids[i];
        const rs_collider *solid = rs_collider_at(colliders, slot);
        colliders->order[i] = slot;
        colliders->centres[slot] = rs_scale(rs_add(solid->bounds.min, solid->bounds.max), 0.5f);
        note_speed(colliders, solid);
    }
    rs_tree_order(colliders->order, colliders->solid_count, colliders->centres);
    rs_tree_plan(&colliders->tree, colliders->solid_count);
    for (uint32_t item = 0; item < colliders->solid_count; item++) {
        rs_collider *solid = rs_collider_at(colliders, (uint32_t)colliders->order[item]);
        solid->item = item;
        rs_tree_set_box(&colliders->tree, item, solid->bounds);
    }
    rs_tree_fit(&colliders->tree);
    colliders->refits = 0;
}

void rs_index_refresh(rs_colliders *colliders, uint64_t step) {
    if (!colliders->stale)
        return;
    colliders->plane_count = colliders->solid_count = colliders->traveller_count = 0;
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        rs_collider *collider = rs_collider_at(colliders, slot);
        if (!collider->handle)
            continue;
        if (collider->options.shape == RIGSIM_SHAPE_PLANE)
            colliders->planes[colliders->plane_count++] = slot;
        else
            colliders->solids[colliders->solid_count++] = slot;
        if (collider->slides) {
            colliders->travellers[colliders->traveller_count++] = slot;
            rs_collider_sweep(collider, step);
        }
    }
    plant_tree(colliders);
    colliders->stale = false;
}

void rs_index_moved(rs_colliders *colliders, const rs_collider *collider, float moved) {
    if (collider->options.shape == RIGSIM_SHAPE_PLANE)
        return;
    colliders->displacement += rs_min(moved, RS_SEARCH_RADIUS);
    if (colliders->stale)
        return;
    note_speed(colliders, collider);
    rs_tree_refit(&colliders->tree, collider->item, collider->bounds);
    colliders->stale = ++colliders->refits > REFITS_PER_REBUILD * colliders->solid_count;
}

void rs_index_advance(rs_scene *scene, uint64_t step) {
    rs_colliders *colliders = scene->colliders;
    for (uint32_t i = 0; i < colliders->traveller_count; i++) {
        rs_collider *collider = rs_collider_at(colliders, colliders->travellers[i]);
        if (collider->travels) {
            rs_collider_sweep(collider, step);
            rs_index_moved(colliders, collider, 0);
        }
        rs_wake_near_collider(scene, collider, step);
    }
}

static bool is_near(const rs_actor *actor, const rs_collider *collider, const rs_placing *pose) {
    rs_box box = rs_box_grown(actor->bounds, WAKING_DISTANCE);
    if (collider->options.shape != RIGSIM_SHAPE_PLANE)
        return rs_boxes_overlap(rs_box_moved(box, rs_vec_of_point(actor->origin)), collider->bounds);
    rs_vec up = pose->basis.y;
    rs_vec lowest = {up.x > 0 ? box.min.x : box.max.x, up.y > 0 ? box.min.y : box.max.y,
                     up.z > 0 ? box.min.z : box.max.z};
    rs_vec offset = rs_point_sub(rs_point_add(actor->origin, lowest), pose->position);
    return rs_dot(offset, up) < RS_TICK_SECONDS * rs_length(rs_collider_velocity(collider, offset));
}

void rs_wake_near_collider(rs_scene *scene, const rs_collider *collider, uint64_t step) {
    rs_placing pose = rs_collider_pose(collider, step);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (!actor || !rs_filters_meet(rs_actor_filter(actor), rs_collider_filter(collider)) ||
            !is_near(actor, collider, &pose))
            continue;
        if (actor->asleep || actor->idle_ticks)
            rs_actor_wake(actor);
        actor->collision->lists[RS_RIDGE_PAIRS].is_stale |= step % RS_LISTING_STEPS != 0;
    }
}
