// Many actors in one call, for traffic, machine learning and sweeps, where a binding's cost a call adds up.
//
// Each call does for every actor what its single form does, and goes on past one that fails. `statuses` is
// NULL or has room for a status an actor. The call returns the first failure, or OK.
#ifndef RIGSIM_FLEET_H
#define RIGSIM_FLEET_H

#include "collision.h"

typedef struct rigsim_key_index {
    uint32_t key, index;
} rigsim_key_index;

// `values` has a row of `key_count` for each actor. An actor's status is its first failure; its other
// keys are still set or read, and one that cannot be read gives 0.
RIGSIM_API rigsim_status rigsim_fleet_set(rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                                          const rigsim_key_index *keys, uint32_t key_count,
                                          const double *values, rigsim_status *statuses);
RIGSIM_API rigsim_status rigsim_fleet_get(const rigsim_world *world, const rigsim_actor *actors,
                                          uint32_t count, const rigsim_key_index *keys, uint32_t key_count,
                                          double *values, rigsim_status *statuses);

// Fills a state for each actor.
RIGSIM_API rigsim_status rigsim_fleet_get_states(const rigsim_world *world, const rigsim_actor *actors,
                                                 uint32_t count, rigsim_actor_state *states,
                                                 uint32_t element_size, rigsim_status *statuses);

// `options` is NULL or has one for each actor, with its pose and seed.
RIGSIM_API rigsim_status rigsim_fleet_reset(rigsim_world *world, const rigsim_actor *actors, uint32_t count,
                                            const rigsim_spawn_options *options, uint32_t element_size,
                                            rigsim_status *statuses);

// Casts the same rays from each actor, as a range finder does. They are in the description's coordinates and
// pass through their own actor and all that its layers pass through. `hits` has a row of `ray_count` for each
// actor, in the world's coordinates; a ray that meets nothing gives a hit with no actor or collider, at the
// ray's length.
RIGSIM_API rigsim_status rigsim_fleet_cast_rays(const rigsim_world *world, const rigsim_actor *actors,
                                                uint32_t count, const rigsim_ray *rays, uint32_t ray_size,
                                                uint32_t ray_count, rigsim_ray_hit *hits, uint32_t hit_size,
                                                rigsim_status *statuses);

#endif
