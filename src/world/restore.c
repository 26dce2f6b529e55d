// Reading snapshots. Actors are rebuilt beside the world's own and swapped in only when all has gone well, so
// a refusal leaves the world as it was.
#include "base/float_mode.h"
#include "collision/collision.h"
#include "world/snapshot.h"

#include <string.h>

static const rs_place NOWHERE = {"", 0, 0};

typedef struct restoration {
    rigsim_world *world;
    rigsim_rig *const *rigs;
    uint32_t rig_count;
    rs_archive archive;
    rs_log log;
    rs_pool scratch;
    rs_actor **actors;
    uint32_t actor_count; // rebuilt so far
    uint32_t slot_count;  // that they need
} restoration;

static rigsim_status outcome(restoration *work) {
    if (work->scratch.failed)
        return RIGSIM_ERROR_MEMORY;
    if (work->archive.failed && !work->log.errors)
        rs_log_error(
            &work->log, NOWHERE, "mismatch",
            "the snapshot holds state that cannot be; restore it with the rigs, capacities and surfaces "
            "that it was saved with");
    return rs_log_status(&work->log);
}

// 2 for the very rig, 1 for one of the same topology.
static int likeness(const rigsim_rig *rig, const rs_actor_head *head) {
    return !rig || rig->fingerprint != head->fingerprint ? 0 : rig->digest == head->digest ? 2 : 1;
}

static rigsim_rig *find_rig(const restoration *work, const rs_actor_head *head) {
    const rs_scene *scene = &work->world->scene;
    const rs_actor *same = rs_scene_actor(scene, head->handle);
    rigsim_rig *best = same && likeness(same->rig, head) ? same->rig : NULL;
    for (uint32_t i = 0; i < work->rig_count + scene->slot_count && likeness(best, head) < 2; i++) {
        const rs_actor *actor = i < work->rig_count ? NULL : scene->actors[i - work->rig_count];
        rigsim_rig *rig = i < work->rig_count ? work->rigs[i] : actor ? actor->rig : NULL;
        best = likeness(rig, head) > likeness(best, head) ? rig : best;
    }
    return best;
}

static rs_actor_head read_head(restoration *work) {
    rs_actor_head head = {0};
    rigsim_spawn_options checked;
    rigsim_spawn_options_init(&head.spawn, sizeof head.spawn);
    rs_transfer_actor_head(&head, &work->archive);
    work->archive.failed |= !rs_read_spawn_options(&head.spawn, &checked) || !(head.handle >> 32) ||
                            (uint32_t)head.handle >= RS_MAX_SLOTS;
    return head;
}

// NULL if out of memory.
static rs_actor *rebuild(restoration *work, rigsim_rig *rig, const rs_actor_head *head) {
    rs_scene *scene = &work->world->scene;
    rs_actor *actor = rs_actor_create(scene, rig);
    work->scratch.failed |= !actor;
    if (!actor)
        return NULL;
    actor->handle = head->handle;
    actor->slot = (uint32_t)head->handle;
    actor->spawn = head->spawn;
    bool regroup = scene->regroup;
    // The snapshot replaces every node's motion, so they are placed in the cheapest way.
    rs_actor_restart(actor, &(rigsim_spawn_options){.flags = RIGSIM_SPAWN_EXACT, .rotation = {0, 0, 0, 1}});
    scene->regroup = regroup;
    rs_transfer_sections(scene, actor, &work->archive);
    return actor;
}

static void rebuild_all(restoration *work, uint32_t count) {
    // Each actor takes far more bytes than this, so a false count cannot ask for much memory.
    work->archive.failed |= count > work->archive.size / sizeof(rs_actor_head);
    work->actors = work->archive.failed ? NULL : RS_TAKE(&work->scratch, rs_actor *, count);
    while (work->actors && work->actor_count < count && !outcome(work)) {
        rs_actor_head head = read_head(work);
        work->archive.failed |= (uint32_t)head.handle < work->slot_count;
        rigsim_rig *rig = work->archive.failed ? NULL : find_rig(work, &head);
        if (!rig && !work->archive.failed)
            rs_log_error(&work->log, NOWHERE, "missing-rig",
                         "no rig fits actor %u of the snapshot; pass the rigs that it was saved with",
                         (unsigned)work->actor_count);
        rs_actor *actor = rig ? rebuild(work, rig, &head) : NULL;
        if (actor) {
            work->actors[work->actor_count++] = actor;
            work->slot_count = actor->slot + 1;
        }
    }
    work->archive.failed |= work->archive.used != work->archive.size;
}

// The scene's own state cannot be rebuilt on the side, so a copy of it is kept to go back to.
static rs_archive keep_scene(restoration *work) {
    rs_archive kept = {.mode = RS_ARCHIVE_SAVE};
    rs_transfer_sections(&work->world->scene, NULL, &kept);
    size_t size = kept.used;
    unsigned char *bytes = RS_TAKE(&work->scratch, unsigned char, size);
    kept = (rs_archive){.mode = RS_ARCHIVE_SAVE, .out = bytes, .size = bytes ? size : 0};
    rs_transfer_sections(&work->world->scene, NULL, &kept);
    return (rs_archive){
        .mode = RS_ARCHIVE_RESTORE, .in = bytes, .size = kept.size, .version = rs_world_snapshot.version};
}

static void swap_in(restoration *work, const rs_world_head *head) {
    rigsim_world *world = work->world;
    rs_scene *scene = &world->scene;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor_free(scene->actors[slot]);
        scene->actors[slot] = NULL;
    }
    scene->slot_count = work->slot_count;
    for (uint32_t i = 0; i < work->actor_count; i++)
        scene->actors[work->actors[i]->slot] = work->actors[i];
    for (uint32_t i = 0; i < work->actor_count; i++)
        rs_actor_moved(work->actors[i]);
    rs_forget_impulses(scene);
    scene->regroup = true;
    world->scene.spare_nanoseconds = head->spare_nanoseconds;
    world->spawn_count = head->spawn_count;
    world->actor_count = work->actor_count;
    world->first_free_slot = 0;
}

static rigsim_status restore_world(restoration *work) {
    rs_scene *scene = &work->world->scene;
    rs_world_head head = {0};
    rs_transfer_world_head(&head, &work->archive);
    rs_archive kept = keep_scene(work);
    if (outcome(work))
        return outcome(work);

    uint64_t step = scene->step;
    scene->step = head.step;
    rs_transfer_sections(scene, NULL, &work->archive);
    rebuild_all(work, head.actor_count);
    if (!outcome(work))
        work->scratch.failed |= !rs_world_reserve(work->world, work->slot_count);
    if (!outcome(work)) {
        swap_in(work, &head);
        return RIGSIM_OK;
    }
    scene->step = step;
    rs_transfer_sections(scene, NULL, &kept);
    for (uint32_t i = 0; work->actors && i < work->actor_count; i++)
        rs_actor_free(work->actors[i]);
    return outcome(work);
}

static void keep_events(const rs_actor *from, rs_actor *to) {
    rigsim_event *items = to->events.items;
    to->events = from->events;
    to->events.items = memcpy(items, from->events.items, from->events.count * sizeof *items);
}

static rigsim_status restore_actor(restoration *work, rs_actor *old) {
    rs_actor_head head = read_head(work);
    if (!work->archive.failed && !likeness(old->rig, &head))
        rs_log_error(&work->log, NOWHERE, "missing-rig",
                     "the snapshot is of another rig; restore it to an actor of that one");
    head.handle = old->handle;
    head.spawn.user = old->spawn.user;
    rs_actor *actor = outcome(work) ? NULL : rebuild(work, old->rig, &head);
    work->archive.failed |= work->archive.used != work->archive.size;
    if (!actor || outcome(work)) {
        rs_actor_free(actor);
        return outcome(work);
    }
    rs_wake_neighbours(old);
    RS_EACH_FAMILY(rs_families, release, (old));
    work->world->scene.actors[old->slot] = actor;
    keep_events(old, actor);
    rs_actor_free(old);
    if (actor->bus.link_group) {
        RS_EACH_FAMILY(rs_families, release, (actor));
    }
    rs_actor_moved(actor);
    return RIGSIM_OK;
}

static rigsim_status restore(restoration *work, rs_actor *actor, const void *bytes, uint64_t size,
                             rigsim_report **report) {
    if (size && !bytes)
        return RIGSIM_ERROR_ARGUMENT;
    work->log = (rs_log){.report = report, .allocator = work->world->scene.allocator};
    work->scratch.allocator = work->log.allocator;
    if (!rs_envelope_open(actor ? &rs_actor_snapshot : &rs_world_snapshot, bytes, size, "", &work->log,
                          &work->archive))
        return rs_log_status(&work->log);
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = actor ? restore_actor(work, actor) : restore_world(work);
    rs_float_mode_leave(host);
    rs_pool_release(&work->scratch);
    return status;
}

rigsim_status rigsim_world_restore(rigsim_world *world, const void *bytes, uint64_t size,
                                   rigsim_rig *const *rigs, uint32_t rig_count, rigsim_report **report) {
    if (!world || (rig_count && !rigs))
        return RIGSIM_ERROR_ARGUMENT;
    return restore(&(restoration){.world = world, .rigs = rigs, .rig_count = rig_count}, NULL, bytes, size,
                   report);
}

rigsim_status rigsim_actor_restore(rigsim_world *world, rigsim_actor handle, const void *bytes, uint64_t size,
                                   rigsim_report **report) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    return status ? status : restore(&(restoration){.world = world}, actor, bytes, size, report);
}
