// The single calls, over many actors.
#include "base/float_mode.h"
#include "world/world.h"

#include <rigsim/fleet.h>

// Keeps the first failure of a call, and each actor's own.
static void note(rigsim_status *first, rigsim_status *statuses, uint32_t i, rigsim_status status) {
    *first = *first ? *first : status;
    if (statuses)
        statuses[i] = status;
}

rigsim_status rigsim_fleet_set(rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                               const rigsim_key_index *keys, uint32_t key_count, const double *values,
                               rigsim_status *statuses) {
    if (!world || (count && (!actors || (key_count && (!keys || !values)))))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status first = RIGSIM_OK;
    for (uint32_t i = 0; i < count; i++) {
        rigsim_status own = RIGSIM_OK;
        for (uint32_t j = 0; j < key_count; j++)
            note(&own, NULL, 0, rigsim_actor_set(world, actors[i], keys[j].key, keys[j].index, *values++));
        note(&first, statuses, i, own);
    }
    return first;
}

rigsim_status rigsim_fleet_get(const rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                               const rigsim_key_index *keys, uint32_t key_count, double *values,
                               rigsim_status *statuses) {
    if (!world || (count && (!actors || (key_count && (!keys || !values)))))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status first = RIGSIM_OK;
    for (uint32_t i = 0; i < count; i++) {
        rigsim_status own = RIGSIM_OK;
        for (uint32_t j = 0; j < key_count; j++, values++) {
            *values = 0;
            note(&own, NULL, 0, rigsim_actor_get(world, actors[i], keys[j].key, keys[j].index, values));
        }
        note(&first, statuses, i, own);
    }
    return first;
}

rigsim_status rigsim_fleet_get_states(const rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                                      rigsim_actor_state *states, uint32_t size, rigsim_status *statuses) {
    if (!world || (count && (!actors || !states)))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status first = RIGSIM_OK;
    for (uint32_t i = 0; i < count; i++) {
        void *state = (char *)states + (size_t)i * size;
        note(&first, statuses, i, rigsim_actor_get_state(world, actors[i], state, size));
    }
    return first;
}

rigsim_status rigsim_fleet_reset(rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                                 const rigsim_spawn_options *options, uint32_t size,
                                 rigsim_status *statuses) {
    if (!world || (count && !actors))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status first = RIGSIM_OK;
    for (uint32_t i = 0; i < count; i++) {
        const void *own = options ? (const char *)options + (size_t)i * size : NULL;
        note(&first, statuses, i, rigsim_actor_reset(world, actors[i], own));
    }
    return first;
}

static rigsim_status cast_from(const rigsim_world *world, const rs_actor *actor, const rs_pose *pose,
                               const void *given, rigsim_ray_hit *hit) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    if (!rs_options_read(&ray, sizeof ray, given))
        return RIGSIM_ERROR_ARGUMENT;
    rs_vec start = rs_add(pose->origin, rs_rotate(&pose->rotation, rs_vec_of_doubles(ray.origin)));
    rs_point_store(ray.origin, rs_point_add(actor->origin, start));
    rs_vec_store_doubles(ray.direction, rs_rotate(&pose->rotation, rs_vec_of_doubles(ray.direction)));
    ray.flags |= RIGSIM_RAY_OWN_LAYERS;
    ray.ignored = actor->handle;
    ray.size = sizeof ray;
    rigsim_status status = rigsim_world_cast_ray(world, &ray, hit, sizeof *hit);
    if (status != RIGSIM_ERROR_NOT_FOUND)
        return status;
    *hit = (rigsim_ray_hit){.distance = ray.length, .index = RIGSIM_NONE};
    rs_vec reach = rs_scale(rs_unit(rs_vec_of_doubles(ray.direction)), (float)ray.length);
    rs_point_store(hit->position, rs_point_add(rs_point_of(ray.origin), reach));
    return RIGSIM_OK;
}

rigsim_status rigsim_fleet_cast_rays(const rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                                     const rigsim_ray *rays, uint32_t ray_size, uint32_t ray_count,
                                     rigsim_ray_hit *hits, uint32_t hit_size, rigsim_status *statuses) {
    if (!world || (count && (!actors || (ray_count && (!rays || !hits)))))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status first = RIGSIM_OK;
    rs_float_mode host = rs_float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        const rs_actor *actor = rs_scene_actor(&world->scene, actors[i]);
        rigsim_status own = actor ? RIGSIM_OK : RIGSIM_ERROR_STALE_HANDLE;
        rs_pose pose = actor ? rs_actor_pose(actor) : (rs_pose){.origin = {0, 0, 0}};
        for (uint32_t j = 0; j < ray_count; j++) {
            rigsim_ray_hit hit = {.index = RIGSIM_NONE};
            if (actor)
                note(&own, NULL, 0,
                     cast_from(world, actor, &pose, (const char *)rays + (size_t)j * ray_size, &hit));
            rs_copy_sized((char *)hits + ((size_t)i * ray_count + j) * hit_size, hit_size, &hit, sizeof hit);
        }
        note(&first, statuses, i, own);
    }
    rs_float_mode_leave(host);
    return first;
}
