// The parts of a snapshot that saving and restoring share. Inside the envelope:
//
//   a world:   the step, spare nanoseconds, spawn count and actor count;  its sections;  each actor, by slot
//   an actor:  its handle, its rig's fingerprint and digest;  its spawn options;  its sections
//   sections:  for each topic with state, its number, its size in bytes and its walk;  then RIGSIM_NONE
#ifndef RS_WORLD_SNAPSHOT_H
#define RS_WORLD_SNAPSHOT_H

#include "base/envelope.h"
#include "world/world.h"

#include <rigsim/snapshot.h>

extern const rs_envelope rs_world_snapshot, rs_actor_snapshot;

typedef struct rs_world_head {
    uint64_t step;
    uint32_t spare_nanoseconds, spawn_count, actor_count;
} rs_world_head;

typedef struct rs_actor_head {
    uint64_t handle, fingerprint, digest;
    rigsim_spawn_options spawn;
} rs_actor_head;

void rs_transfer_world_head(rs_world_head *head, rs_archive *archive);
void rs_transfer_actor_head(rs_actor_head *head, rs_archive *archive);

// Those of the actor, or of the scene if that is NULL.
void rs_transfer_sections(rs_scene *scene, rs_actor *actor, rs_archive *archive);

#endif
