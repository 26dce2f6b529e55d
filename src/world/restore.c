// Restoring. Actors are rebuilt beside the world's own and swapped in only when all has gone well, so a
// refusal leaves the world as it was.
#include "base/float_mode.h"
#include "collision/collision.h"
#include "world/snapshot.h"

#include <string.h>

static const rs_place NOWHERE = {"", 0, 0};

// A link names a row of another actor's rig, so each walk may ask how any actor fits.
static rs_record_reader common_reading(rs_restoration *work) {
    rs_record_reader reading = {.log = &work->log, .scratch = &work->scratch};
    rs_actor_fit *refitted = RS_TAKE(&work->scratch, rs_actor_fit, work->actor_count);
    for (uint32_t i = 0; refitted && i < work->actor_count; i++)
        if (!work->actors[i].fit.exact)
            refitted[reading.refitted_count++] =
                (rs_actor_fit){work->actors[i].head.handle, work->actors[i].fit};
    reading.refitted = refitted;
    return reading;
}

static void rebuild(rs_restoration *work, rs_saved_actor *saved, rs_record_reader reading) {
    rs_scene *scene = &work->world->scene;
    rs_actor *actor = saved->rebuilt = rs_actor_create(scene, saved->rig);
    work->scratch.failed |= !actor;
    if (!actor)
        return;
    actor->handle = work->target ? work->target->handle : saved->head.handle;
    actor->slot = (uint32_t)actor->handle;
    actor->spawn = saved->head.spawn;
    bool regroup = scene->regroup;
    // The snapshot replaces every node's motion, so they are placed in the cheapest way.
    rs_actor_restart(actor, &(rigsim_spawn_options){.flags = RIGSIM_SPAWN_EXACT, .rotation = {0, 0, 0, 1}});
    scene->regroup = regroup;

    reading.fit = saved->fit;
    rs_archive archive = rs_records_read(saved->records, &reading);
    RS_EACH_FAMILY(rs_families, transfer, (actor, &archive));
    work->archive.failed |= archive.failed;
    if (reading.unread && !archive.failed)
        rs_log_note(
            &work->log, NOWHERE, "state-skipped",
            "some of actor %u's state (%u records or controls) has no place in its rig or in this release",
            (unsigned)(saved - work->actors), (unsigned)reading.unread);
}

static void rebuild_all(rs_restoration *work) {
    rs_record_reader reading = common_reading(work);
    for (uint32_t i = 0; i < work->actor_count && !rs_restoration_status(work); i++)
        rebuild(work, &work->actors[i], reading);
}

static void restore_scene(rs_restoration *work, bool trial) {
    rs_record_reader reading = {.trial = trial, .log = &work->log, .scratch = &work->scratch};
    rs_archive archive = rs_records_read(work->scene_records, &reading);
    RS_EACH_FAMILY(rs_families, transfer_scene, (&work->world->scene, &archive));
    work->archive.failed |= archive.failed;
}

static void swap_in(rs_restoration *work, uint32_t slot_count) {
    rigsim_world *world = work->world;
    rs_scene *scene = &world->scene;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor_free(scene->actors[slot]);
        scene->actors[slot] = NULL;
    }
    scene->slot_count = slot_count;
    for (rs_saved_actor *saved = work->actors; saved < work->actors + work->actor_count; saved++) {
        scene->actors[saved->rebuilt->slot] = saved->rebuilt;
        saved->rebuilt = NULL;
    }
    for (uint32_t i = 0; i < work->actor_count; i++)
        rs_actor_moved(scene->actors[(uint32_t)work->actors[i].head.handle]);
    rs_forget_impulses(scene);
    scene->regroup = true;
    scene->spare_nanoseconds = work->head.spare_nanoseconds;
    world->spawn_count = work->head.spawn_count;
    world->actor_count = work->actor_count;
    world->first_free_slot = 0;
}

static void restore_world(rs_restoration *work) {
    rs_scene *scene = &work->world->scene;
    uint32_t slot_count =
        work->actor_count ? (uint32_t)work->actors[work->actor_count - 1].head.handle + 1 : 0;
    uint64_t step = scene->step;
    scene->step = work->head.step;
    restore_scene(work, true);
    rebuild_all(work);
    if (!rs_restoration_status(work))
        work->scratch.failed |= !rs_world_reserve(work->world, slot_count);
    if (rs_restoration_status(work)) {
        scene->step = step;
        return;
    }
    restore_scene(work, false);
    swap_in(work, slot_count);
}

static void keep_events(const rs_actor *from, rs_actor *to) {
    rigsim_event *items = to->events.items;
    to->events = from->events;
    to->events.items = memcpy(items, from->events.items, from->events.count * sizeof *items);
}

static void restore_actor(rs_restoration *work) {
    rs_actor *old = work->target;
    rebuild_all(work);
    if (rs_restoration_status(work))
        return;
    rs_actor *actor = work->actors[0].rebuilt;
    work->actors[0].rebuilt = NULL;
    actor->spawn.user = old->spawn.user;
    rs_wake_neighbours(old);
    RS_EACH_FAMILY(rs_families, release, (old));
    work->world->scene.actors[old->slot] = actor;
    keep_events(old, actor);
    rs_actor_free(old);
    if (actor->bus.link_group) {
        RS_EACH_FAMILY(rs_families, release, (actor));
    }
    rs_actor_moved(actor);
}

static rigsim_status restore(rs_restoration *work, const void *bytes, uint64_t size, rigsim_report **report) {
    if (size && !bytes)
        return RIGSIM_ERROR_ARGUMENT;
    work->log = (rs_log){.report = report, .allocator = work->world->scene.allocator};
    work->scratch.allocator = work->log.allocator;
    if (!rs_envelope_open(work->target ? &rs_actor_snapshot : &rs_world_snapshot, bytes, size, "", &work->log,
                          &work->archive))
        return rs_log_status(&work->log);
    rs_float_mode host = rs_float_mode_enter();
    (work->archive.version == 1 ? rs_read_format_1 : rs_read_format_2)(work);
    work->archive.failed |= work->actor_count != work->head.actor_count;
    if (!rs_restoration_status(work))
        (work->target ? restore_actor : restore_world)(work);
    rs_float_mode_leave(host);
    rigsim_status status = rs_restoration_status(work);
    for (uint32_t i = 0; i < work->actor_count; i++) {
        rs_actor_free(work->actors[i].rebuilt);
        rigsim_rig_release(work->actors[i].rig);
    }
    rs_pool_release(&work->scratch);
    return status;
}

rigsim_status rigsim_world_restore(rigsim_world *world, const void *bytes, uint64_t size,
                                   rigsim_rig *const *rigs, uint32_t rig_count, rigsim_report **report) {
    if (!world || (rig_count && !rigs))
        return RIGSIM_ERROR_ARGUMENT;
    return restore(&(rs_restoration){.world = world, .rigs = rigs, .rig_count = rig_count}, bytes, size,
                   report);
}

rigsim_status rigsim_actor_restore(rigsim_world *world, rigsim_actor handle, const void *bytes, uint64_t size,
                                   rigsim_report **report) {
    rs_restoration work = {.world = world, .head.actor_count = 1};
    rigsim_status status = rs_find_actor(world, handle, &work.target);
    return status ? status : restore(&work, bytes, size, report);
}
