// Hashes of the mutable state.
#include "world/world.h"

static void hash_actor(rs_actor *actor, rs_archive *archive) {
    RS_EACH_FAMILY(rs_families, transfer, (actor, archive));
}

rigsim_status rigsim_actor_hash(const rigsim_world *world, rigsim_actor handle, uint64_t *hash) {
    rs_actor *actor;
    rigsim_status status = hash ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rs_archive archive = {.mode = RS_ARCHIVE_HASH};
    hash_actor(actor, &archive);
    *hash = archive.hash;
    return RIGSIM_OK;
}

rigsim_status rigsim_world_hash(const rigsim_world *world, uint64_t *hash) {
    if (!world || !hash)
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = rs_scene_of(world);
    rs_archive archive = {.mode = RS_ARCHIVE_HASH};
    rs_archive_u64(&archive, &scene->step);
    RS_EACH_FAMILY(rs_families, transfer_scene, (scene, &archive));
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot])
            hash_actor(scene->actors[slot], &archive);
    *hash = archive.hash;
    return RIGSIM_OK;
}
