// The life of an actor. All its state is in one block, so spawning allocates once and stepping never does.
#include "base/float_mode.h"
#include "world/net/puppet.h"
#include "world/world.h"

#include <string.h>

static const uint32_t MAX_SPAWN_COUNT = 0x7fffffff;

// What outlives a restart lies first in the block.
static rs_carver carve_lasting(rs_actor *actor, void *block) {
    rs_carver carver = {block, sizeof *actor};
    actor->events.items = RS_CARVE(&carver, rigsim_event, actor->scene->event_capacity + 1);
    actor->controls.requested = RS_CARVE(&carver, float, actor->rig->first_control[RS_CONTROL_KEYS]);
    // Quads are 16 bytes but move in pairs, so start them on a whole block of lanes.
    rs_carve(&carver, 0, RS_ALIGNMENT);
    return carver;
}

size_t rs_actor_bytes(rigsim_rig *rig, rs_scene *scene) {
    rs_actor actor = {.rig = rig, .scene = scene};
    rs_carver carver = carve_lasting(&actor, NULL);
    RS_EACH_FAMILY(rig->families, lay_out, (&actor, &carver));
    return carver.used;
}

static void request_initial_controls(rs_actor *actor) {
    memcpy(actor->controls.requested, actor->rig->initial_controls,
           actor->rig->first_control[RS_CONTROL_KEYS] * sizeof(float));
}

rs_actor *rs_actor_create(rs_scene *scene, rigsim_rig *rig) {
    size_t bytes = rs_actor_bytes(rig, scene);
    rs_actor *actor = rs_allocate(&scene->allocator, bytes);
    if (!actor)
        return NULL;
    rigsim_rig_retain(rig);
    *actor = (rs_actor){.rig = rig, .scene = scene, .bytes = bytes};
    carve_lasting(actor, actor);
    request_initial_controls(actor);
    return actor;
}

void rs_actor_free(rs_actor *actor) {
    if (!actor)
        return;
    rs_puppet_drop(actor);
    rigsim_rig_release(actor->rig);
    rs_release(&actor->scene->allocator, actor, actor->bytes);
}

void rs_actor_restart(rs_actor *actor, const rigsim_spawn_options *place) {
    rigsim_spawn_options where = *place;
    bool was_used = actor->nodes.rows != NULL;
    rs_puppet_drop(actor);
    *actor = (rs_actor){
        .rig = actor->rig,
        .scene = actor->scene,
        .width = actor->scene->width,
        .step = actor->scene->step,
        .controls.unsettled = RS_TICKS_TO_SETTLE,
        .events = actor->events,
        .handle = actor->handle,
        .slot = actor->slot,
        .spawn = actor->spawn,
        .bytes = actor->bytes,
    };
    rs_carver carver = carve_lasting(actor, actor);
    if (was_used)
        memset(carver.block + carver.used, 0, actor->bytes - carver.used);
    RS_EACH_FAMILY(actor->rig->families, lay_out, (actor, &carver));
    RS_ASSERT(carver.used == actor->bytes);
    rs_place_nodes(actor, &where);
    RS_EACH_FAMILY(actor->rig->families, reset, (actor));
    actor->scene->regroup = true;
}

rigsim_status rigsim_actor_spawn(rigsim_world *world, rigsim_rig *rig, const rigsim_spawn_options *given,
                                 rigsim_actor *handle) {
    rigsim_spawn_options options;
    if (!world || !rig || !handle || !rs_read_spawn_options(given, &options))
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = &world->scene;
    uint32_t slot = world->first_free_slot;
    while (slot < scene->slot_count && scene->actors[slot])
        slot++;
    if (slot >= RS_MAX_SLOTS)
        return RIGSIM_ERROR_LIMIT;
    rs_actor *actor = rs_world_reserve(world, slot + 1) ? rs_actor_create(scene, rig) : NULL;
    if (!actor)
        return RIGSIM_ERROR_MEMORY;

    world->spawn_count = world->spawn_count % MAX_SPAWN_COUNT + 1;
    world->first_free_slot = slot + 1;
    world->actor_count++;
    scene->slot_count += slot == scene->slot_count;
    scene->actors[slot] = actor;
    actor->slot = slot;
    actor->handle = *handle = (uint64_t)world->spawn_count << 32 | slot;
    rs_float_mode host = rs_float_mode_enter();
    rs_stand_on_ground(actor->scene, actor->rig, NULL, &options);
    actor->spawn = options;
    rs_actor_restart(actor, &options);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_destroy(rigsim_world *world, rigsim_actor handle) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rs_wake_neighbours(actor);
    RS_EACH_FAMILY(rs_families, release, (actor));
    rs_float_mode_leave(host);
    world->scene.actors[actor->slot] = NULL;
    world->scene.regroup = true;
    world->first_free_slot = actor->slot < world->first_free_slot ? actor->slot : world->first_free_slot;
    world->actor_count--;
    rs_actor_free(actor);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_reset(rigsim_world *world, rigsim_actor handle,
                                 const rigsim_spawn_options *given) {
    rs_actor *actor;
    rigsim_spawn_options options;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!rs_read_spawn_options(given ? given : &actor->spawn, &options))
        return RIGSIM_ERROR_ARGUMENT;
    options.user = actor->spawn.user;
    rs_float_mode host = rs_float_mode_enter();
    rs_stand_on_ground(actor->scene, actor->rig, NULL, &options);
    actor->spawn = options;
    rs_wake_neighbours(actor);
    RS_EACH_FAMILY(rs_families, release, (actor));
    request_initial_controls(actor);
    rs_actor_restart(actor, &options);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_world_list_actors(const rigsim_world *world, rigsim_actor *handles, uint32_t capacity,
                                       uint32_t *count) {
    if (!world || !count || (capacity && !handles))
        return RIGSIM_ERROR_ARGUMENT;
    for (uint32_t slot = 0, written = 0; slot < world->scene.slot_count && written < capacity; slot++)
        if (world->scene.actors[slot])
            handles[written++] = world->scene.actors[slot]->handle;
    *count = world->actor_count;
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_get_rig(const rigsim_world *world, rigsim_actor handle, rigsim_rig **rig) {
    rs_actor *actor;
    rigsim_status status = rig ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (!status)
        *rig = actor->rig;
    return status;
}
