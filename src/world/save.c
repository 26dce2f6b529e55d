// Writing snapshots, and the records that reading shares.
#include "base/float_mode.h"
#include "world/snapshot.h"

const rs_envelope rs_world_snapshot = {"RIGSIM\0W", 2, "a world's snapshot"};
const rs_envelope rs_actor_snapshot = {"RIGSIM\0A", 2, "an actor's snapshot"};

void rs_transfer_world_head(rs_world_head *head, rs_archive *archive) {
    RS_RECORD(archive, "world", 1) {
        rs_archive_u64(archive, &head->step);
        rs_archive_words(archive, &head->spare_nanoseconds, 1);
        rs_archive_words(archive, &head->spawn_count, 1);
        rs_archive_words(archive, &head->actor_count, 1);
    }
}

void rs_transfer_rig_head(rs_identity *identity, rs_archive *archive) {
    RS_RECORD(archive, "rig", 1) {
        rs_archive_u64(archive, &identity->whole);
        rs_archive_u64(archive, &identity->physics);
        rs_archive_u64(archive, &identity->fingerprint);
        rs_archive_words(archive, &identity->name, 1);
    }
}

void rs_transfer_actor_head(rs_actor_head *head, rs_archive *archive) {
    rigsim_spawn_options *spawn = &head->spawn;
    RS_RECORD(archive, "actor", 1) {
        rs_archive_u64(archive, &head->handle);
        rs_archive_u64(archive, &head->rig);
        rs_archive_words(archive, &spawn->flags, 1);
        rs_archive_doubles(archive, spawn->position, 3);
        rs_archive_doubles(archive, spawn->rotation, 4);
        rs_archive_doubles(archive, spawn->velocity, 3);
        rs_archive_doubles(archive, spawn->angular_velocity, 3);
        rs_archive_u64(archive, &spawn->seed);
        rs_archive_u64(archive, &spawn->user);
    }
}

static void save_rig(const rigsim_rig *rig, bool carried, rs_archive *archive) {
    rs_identity identity = rig->identity;
    rs_transfer_rig_head(&identity, archive);
    RS_RECORD(archive, "rig keys", 1)
        rs_archive_words(archive, identity.keys, identity.key_words);
    if (!carried)
        return;
    RS_RECORD(archive, "packed rig", 1) {
        size_t room = archive->used < archive->size ? archive->size - archive->used : 0;
        uint64_t size = 0;
        rigsim_desc_pack(rig->desc, room ? archive->out + archive->used : NULL, room, &size);
        archive->used += (size_t)size;
    }
}

// Saving may not allocate, so it looks back through the slots. A fleet's copies lie together.
static bool is_first_of_its_rig(const rs_scene *scene, uint32_t slot) {
    uint64_t rig = scene->actors[slot]->rig->identity.whole;
    while (slot--)
        if (scene->actors[slot] && scene->actors[slot]->rig->identity.whole == rig)
            return false;
    return true;
}

static void save_actor(rs_actor *actor, rs_archive *archive) {
    rs_transfer_actor_head(&(rs_actor_head){actor->handle, actor->rig->identity.whole, actor->spawn},
                           archive);
    RS_EACH_FAMILY(rs_families, transfer, (actor, archive));
}

static rigsim_status save_world(const rigsim_world *world, bool with_rigs, void *buffer, uint64_t capacity,
                                uint64_t *size) {
    if (!world || !size)
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = rs_scene_of(world);
    rs_float_mode host = rs_float_mode_enter();
    rs_archive archive = rs_envelope_start(&rs_world_snapshot, buffer, capacity);
    rs_world_head head = {scene->step, scene->spare_nanoseconds, world->spawn_count, world->actor_count};
    rs_transfer_world_head(&head, &archive);
    RS_EACH_FAMILY(rs_families, transfer_scene, (scene, &archive));
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot] && is_first_of_its_rig(scene, slot))
            save_rig(scene->actors[slot]->rig, with_rigs, &archive);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot])
            save_actor(scene->actors[slot], &archive);
    rs_float_mode_leave(host);
    return rs_envelope_seal(&archive, size);
}

rigsim_status rigsim_world_save(const rigsim_world *world, void *buffer, uint64_t capacity, uint64_t *size) {
    return save_world(world, false, buffer, capacity, size);
}

rigsim_status rigsim_world_save_with_rigs(const rigsim_world *world, void *buffer, uint64_t capacity,
                                          uint64_t *size) {
    return save_world(world, true, buffer, capacity, size);
}

rigsim_status rigsim_actor_save(const rigsim_world *world, rigsim_actor handle, void *buffer,
                                uint64_t capacity, uint64_t *size) {
    rs_actor *actor;
    rigsim_status status = size ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    rs_archive archive = rs_envelope_start(&rs_actor_snapshot, buffer, capacity);
    save_rig(actor->rig, false, &archive);
    save_actor(actor, &archive);
    rs_float_mode_leave(host);
    return rs_envelope_seal(&archive, size);
}
