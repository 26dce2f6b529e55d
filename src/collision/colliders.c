// The public calls on colliders, and their life in a world.
#include "collision/colliders.h"

#include "base/float_mode.h"
#include "collision/collision.h"
#include "collision/geometry.h"

#include <string.h>

static const uint64_t COLLIDER_BIT = (uint64_t)1 << 31; // of a handle; no actor's slot is so high

static const rigsim_collider_options DEFAULTS = {
    .size = sizeof DEFAULTS, .rotation = {0, 0, 0, 1}, .half_extents = {0.5, 0.5, 0.5}, .radius = 0.5};

static uint32_t slot_of(rigsim_collider handle) {
    return (uint32_t)(handle & (COLLIDER_BIT - 1));
}

rs_collider *rs_find_collider(const rs_colliders *colliders, rigsim_collider handle) {
    if (!handle || slot_of(handle) >= colliders->slots.count)
        return NULL;
    rs_collider *collider = rs_collider_at(colliders, slot_of(handle));
    return collider->handle == handle ? collider : NULL;
}

uint64_t rs_user_of(const rs_scene *scene, uint64_t handle) {
    const rs_collider *collider = rs_find_collider(scene->colliders, handle);
    const rs_actor *actor = rs_scene_actor(scene, handle);
    return collider ? collider->options.user : actor ? actor->spawn.user : 0;
}

bool rs_collider_precedes(const rs_collider *a, const rs_collider *b) {
    const double *p = a->options.position, *q = b->options.position;
    const double first[] = {p[0], p[1], p[2], a->extent.min.x, a->extent.min.y, a->extent.min.z, a->radius};
    const double second[] = {q[0], q[1], q[2], b->extent.min.x, b->extent.min.y, b->extent.min.z, b->radius};
    for (uint32_t i = 0; i < RS_COUNT_OF(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i];
    return a < b;
}

static rigsim_status find(const rigsim_world *world, rigsim_collider handle, rs_collider **collider) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    *collider = rs_find_collider(rs_scene_of(world)->colliders, handle);
    return *collider ? RIGSIM_OK : RIGSIM_ERROR_STALE_HANDLE;
}

void rs_collider_define(rs_collider *collider, const rigsim_collider_options *options, uint64_t step) {
    rigsim_geometry *before = collider->options.geometry;
    collider->options = *options;
    collider->options.size = sizeof *options;
    if (options->shape != RIGSIM_SHAPE_GEOMETRY)
        collider->options.geometry = NULL;
    rigsim_geometry_retain(collider->options.geometry);
    rigsim_geometry_release(before);
    collider->posed_at = step;
    rs_collider_prepare(collider, step);
}

// A body needs an island, if an actor is near.
static void count_body(rs_scene *scene, const rs_collider *collider, bool comes) {
    if (!collider->has_mass)
        return;
    scene->colliders->body_count =
        comes ? scene->colliders->body_count + 1 : scene->colliders->body_count - 1;
    scene->regroup = true;
}

static rigsim_status add(rs_scene *scene, const rigsim_collider_options *options, rigsim_collider *handle) {
    rs_colliders *colliders = scene->colliders;
    if (!rs_collider_options_valid(colliders, options))
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t slot = rs_free_collider_slot(colliders);
    if (slot == RIGSIM_MAX_COLLIDERS)
        return RIGSIM_ERROR_LIMIT;
    if (slot == colliders->slots.count && (!rs_reserve_colliders(colliders, &scene->allocator, slot + 1) ||
                                           !RS_PUSH(&colliders->slots, &scene->allocator, rs_collider)))
        return RIGSIM_ERROR_MEMORY;

    rs_collider *collider = rs_collider_at(colliders, slot);
    collider->handle = (uint64_t)++collider->generation << 32 | COLLIDER_BIT | slot;
    collider->impulse = (rs_impulse){0};
    collider->owner = 0;
    collider->owns_others = false;
    atomic_flag_clear(&collider->lock);
    rs_collider_define(collider, options, scene->step);
    count_body(scene, collider, true);
    rs_index_collider(colliders, collider);
    rs_wake_near_collider(scene, collider, scene->step);
    if (handle)
        *handle = collider->handle;
    return RIGSIM_OK;
}

static bool same_numbers(const double *a, const double *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool same_body(const rigsim_collider_options *a, const rigsim_collider_options *b) {
    return a->shape == b->shape && a->flags == b->flags && a->surface == b->surface &&
           a->layers == b->layers && a->ignored_layers == b->ignored_layers &&
           same_numbers(a->half_extents, b->half_extents, 3) && a->radius == b->radius &&
           a->geometry == b->geometry && a->mass == b->mass && same_numbers(a->inertia, b->inertia, 3);
}

static bool same_motion(const rigsim_collider_options *a, const rigsim_collider_options *b) {
    return same_numbers(a->position, b->position, 3) && same_numbers(a->rotation, b->rotation, 4) &&
           same_numbers(a->velocity, b->velocity, 3) &&
           same_numbers(a->angular_velocity, b->angular_velocity, 3);
}

static rigsim_status change(rs_scene *scene, rs_collider *collider, const rigsim_collider_options *options) {
    if (!rs_collider_options_valid(scene->colliders, options))
        return RIGSIM_ERROR_ARGUMENT;
    bool keeps_body = same_body(options, &collider->options), travelled = collider->travels;
    collider->options.user = options->user;
    // A host writes its resting bodies at every frame, and that must let actors sleep.
    if (keeps_body && !travelled && same_motion(options, &collider->options))
        return RIGSIM_OK;

    rs_wake_near_collider(scene, collider, scene->step);
    count_body(scene, collider, false);
    rs_collider_define(collider, options, scene->step);
    count_body(scene, collider, true);
    rs_wake_near_collider(scene, collider, scene->step);
    rs_index_collider(scene->colliders, collider);
    return RIGSIM_OK;
}

void rigsim_collider_options_init(rigsim_collider_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_collider_add(rigsim_world *world, const rigsim_collider_options *options,
                                  rigsim_collider *collider) {
    rigsim_collider_options chosen = DEFAULTS;
    if (!world || !rs_options_read(&chosen, sizeof chosen, options))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = add(rs_scene_of(world), &chosen, collider);
    rs_float_mode_leave(host);
    return status;
}

static void take_out(rs_scene *scene, rs_collider *collider) {
    rs_wake_near_collider(scene, collider, scene->step);
    rigsim_geometry_release(collider->options.geometry);
    collider->options.geometry = NULL;
    collider->handle = 0;
    count_body(scene, collider, false);
    rs_index_collider(scene->colliders, collider);
}

rigsim_status rigsim_collider_remove(rigsim_world *world, rigsim_collider collider) {
    rs_collider *found;
    rigsim_status status = find(world, collider, &found);
    if (status != RIGSIM_OK)
        return status;
    rs_scene *scene = rs_scene_of(world);
    rs_float_mode host = rs_float_mode_enter();
    bool was_last_map = found->owns_others;
    for (uint32_t slot = 0; found->owns_others && slot < scene->colliders->slots.count; slot++) {
        rs_collider *other = rs_collider_at(scene->colliders, slot);
        if (other->handle && other->owner == collider)
            take_out(scene, other);
        was_last_map &= !(other->handle && other->owns_others && other != found);
    }
    take_out(scene, found);
    if (was_last_map)
        rs_withdraw_map_surfaces(world);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_collider_get(const rigsim_world *world, rigsim_collider collider,
                                  rigsim_collider_options *options, uint32_t size) {
    rs_collider *found;
    rigsim_status status = options ? find(world, collider, &found) : RIGSIM_ERROR_ARGUMENT;
    if (status != RIGSIM_OK)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_collider_options present = rs_collider_options_at(found, rs_scene_of(world)->step);
    rs_float_mode_leave(host);
    rs_options_init(options, size, &present, sizeof present);
    return RIGSIM_OK;
}

rigsim_status rigsim_collider_set(rigsim_world *world, rigsim_collider collider,
                                  const rigsim_collider_options *options) {
    rs_collider *found;
    rigsim_collider_options chosen = DEFAULTS;
    rigsim_status status = rs_options_read(&chosen, sizeof chosen, options) ? find(world, collider, &found)
                                                                            : RIGSIM_ERROR_ARGUMENT;
    if (status != RIGSIM_OK)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    status = change(rs_scene_of(world), found, &chosen);
    rs_float_mode_leave(host);
    return status;
}

rigsim_status rigsim_collider_move(rigsim_world *world, rigsim_collider collider, const double position[3],
                                   const double rotation[4], const double velocity[3],
                                   const double angular_velocity[3]) {
    rigsim_collider_options options;
    rigsim_status status = rigsim_collider_get(world, collider, &options, sizeof options);
    if (status != RIGSIM_OK)
        return status;
    if (position)
        memcpy(options.position, position, sizeof options.position);
    if (rotation)
        memcpy(options.rotation, rotation, sizeof options.rotation);
    if (velocity)
        memcpy(options.velocity, velocity, sizeof options.velocity);
    if (angular_velocity)
        memcpy(options.angular_velocity, angular_velocity, sizeof options.angular_velocity);
    return rigsim_collider_set(world, collider, &options);
}

static double impulse_part(uint64_t bits) {
    return (bits >> 63 ? -(double)(0 - bits) : (double)bits) * RS_IMPULSE_UNIT;
}

rigsim_status rigsim_collider_take_impulse(rigsim_world *world, rigsim_collider collider, double impulse[3],
                                           double angular_impulse[3]) {
    rs_collider *found;
    rigsim_status status = find(world, collider, &found);
    if (status != RIGSIM_OK)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (impulse)
            impulse[axis] = impulse_part(found->impulse.parts[axis]);
        if (angular_impulse)
            angular_impulse[axis] = impulse_part(found->impulse.parts[3 + axis]);
    }
    rs_float_mode_leave(host);
    found->impulse = (rs_impulse){0};
    return RIGSIM_OK;
}

void rs_forget_impulses(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->colliders->slots.count; slot++)
        rs_collider_at(scene->colliders, slot)->impulse = (rs_impulse){0};
}

rigsim_status rigsim_world_list_colliders(const rigsim_world *world, rigsim_collider *colliders,
                                          uint32_t capacity, uint32_t *count) {
    if (!world || !count || (capacity && !colliders))
        return RIGSIM_ERROR_ARGUMENT;
    const rs_colliders *all = rs_scene_of(world)->colliders;
    *count = 0;
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        rigsim_collider handle = rs_collider_at(all, slot)->handle;
        if (handle && *count < capacity)
            colliders[*count] = handle;
        *count += handle != 0;
    }
    return RIGSIM_OK;
}

rigsim_status rs_open_colliders(rs_scene *scene) {
    scene->colliders = rs_allocate(&scene->allocator, sizeof *scene->colliders);
    if (!scene->colliders || !rs_add_stock_surfaces(&scene->colliders->surfaces, &scene->allocator))
        return RIGSIM_ERROR_MEMORY;
    rigsim_collider_options ground = DEFAULTS;
    ground.flags = RIGSIM_COLLIDER_UNMEASURED;
    return scene->flags & RIGSIM_WORLD_NO_GROUND ? RIGSIM_OK
                                                 : add(scene, &ground, &scene->colliders->default_ground);
}

void rs_close_colliders(rs_scene *scene) {
    rs_colliders *colliders = scene->colliders;
    if (!colliders)
        return;
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++)
        rigsim_geometry_release(rs_collider_at(colliders, slot)->options.geometry);
    rs_array_release(&colliders->surfaces, &scene->allocator);
    rs_array_release(&colliders->slots, &scene->allocator);
    rs_array_release(&colliders->first_bodies, &scene->allocator);
    rs_broad_release(&colliders->index, &scene->allocator);
    for (uint32_t tree = 0; tree < RS_ACTOR_TREES; tree++)
        rs_broad_release(&colliders->actors[tree], &scene->allocator);
    rs_release(&scene->allocator, colliders->block, colliders->block_bytes);
    rs_release(&scene->allocator, colliders, sizeof *colliders);
    scene->colliders = NULL;
}
