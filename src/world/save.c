// Writing snapshots, and the walks that reading shares.
#include "base/float_mode.h"
#include "world/snapshot.h"

const rs_envelope rs_world_snapshot = {"RIGSIM\0W", 1, "a world's snapshot"};
const rs_envelope rs_actor_snapshot = {"RIGSIM\0A", 1, "an actor's snapshot"};

void rs_transfer_world_head(rs_world_head *head, rs_archive *archive) {
    static const uint64_t LAST_STEP = (uint64_t)1 << 52; // some 70,000 years
    rs_archive_u64(archive, &head->step);
    rs_archive_below(archive, &head->spare_nanoseconds, RS_STEP_NANOSECONDS);
    rs_archive_words(archive, &head->spawn_count, 1);
    rs_archive_below(archive, &head->actor_count, RS_MAX_SLOTS + 1);
    archive->failed |= head->step > LAST_STEP;
}

void rs_transfer_actor_head(rs_actor_head *head, rs_archive *archive) {
    rigsim_spawn_options *spawn = &head->spawn;
    rs_archive_u64(archive, &head->handle);
    rs_archive_u64(archive, &head->fingerprint);
    rs_archive_u64(archive, &head->digest);
    rs_archive_words(archive, &spawn->flags, 1);
    rs_archive_doubles(archive, spawn->position, 3);
    rs_archive_doubles(archive, spawn->rotation, 4);
    rs_archive_doubles(archive, spawn->velocity, 3);
    rs_archive_doubles(archive, spawn->angular_velocity, 3);
    rs_archive_u64(archive, &spawn->seed);
    rs_archive_u64(archive, &spawn->user);
}

static void walk(rs_scene *scene, rs_actor *actor, uint32_t topic, rs_archive *archive) {
    for (const rs_family *const *family = rs_families; *family; family++) {
        if ((*family)->topic == topic && actor && (*family)->transfer)
            (*family)->transfer(actor, archive);
        if ((*family)->topic == topic && !actor && (*family)->transfer_scene)
            (*family)->transfer_scene(scene, archive);
    }
}

static void save_section(rs_scene *scene, rs_actor *actor, uint32_t topic, rs_archive *archive) {
    rs_archive header = *archive;
    size_t start = archive->used += 2 * sizeof(uint32_t);
    walk(scene, actor, topic, archive);
    if (archive->used == start)
        archive->used = header.used;
    else
        rs_archive_words(&header, (uint32_t[]){topic, (uint32_t)(archive->used - start)}, 2);
}

// A topic that the snapshot lacks, because it is older, keeps the state of a fresh spawn.
static void restore_sections(rs_scene *scene, rs_actor *actor, rs_archive *archive) {
    for (uint32_t lowest = 0;;) {
        uint32_t topic = RIGSIM_NONE, size = 0;
        rs_archive_index(archive, &topic, RS_TOPIC_COUNT);
        if (topic == RIGSIM_NONE)
            return;
        rs_archive_words(archive, &size, 1);
        size_t start = archive->used;
        archive->failed |= topic < lowest;
        if (!archive->failed)
            walk(scene, actor, topic, archive);
        archive->failed |= archive->used - start != size;
        lowest = topic + 1;
    }
}

void rs_transfer_sections(rs_scene *scene, rs_actor *actor, rs_archive *archive) {
    if (rs_archive_restoring(archive)) {
        restore_sections(scene, actor, archive);
        return;
    }
    for (uint32_t topic = 0; topic < RS_TOPIC_COUNT; topic++)
        save_section(scene, actor, topic, archive);
    rs_archive_words(archive, &(uint32_t){RIGSIM_NONE}, 1);
}

static void save_actor(rs_actor *actor, rs_archive *archive) {
    rs_actor_head head = {actor->handle, actor->rig->fingerprint, actor->rig->digest, actor->spawn};
    rs_transfer_actor_head(&head, archive);
    rs_transfer_sections(actor->scene, actor, archive);
}

rigsim_status rigsim_world_save(const rigsim_world *world, void *buffer, uint64_t capacity, uint64_t *size) {
    if (!world || !size)
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = rs_scene_of(world);
    rs_float_mode host = rs_float_mode_enter();
    rs_archive archive = rs_envelope_start(&rs_world_snapshot, buffer, capacity);
    rs_world_head head = {scene->step, world->scene.spare_nanoseconds, world->spawn_count,
                          world->actor_count};
    rs_transfer_world_head(&head, &archive);
    rs_transfer_sections(scene, NULL, &archive);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot])
            save_actor(scene->actors[slot], &archive);
    rs_float_mode_leave(host);
    return rs_envelope_seal(&archive, size);
}

rigsim_status rigsim_actor_save(const rigsim_world *world, rigsim_actor handle, void *buffer,
                                uint64_t capacity, uint64_t *size) {
    rs_actor *actor;
    rigsim_status status = size ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rs_archive archive = rs_envelope_start(&rs_actor_snapshot, buffer, capacity);
    save_actor(actor, &archive);
    rs_float_mode_leave(host);
    return rs_envelope_seal(&archive, size);
}
