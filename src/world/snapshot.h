// What saving and restoring share. Inside the envelope a snapshot is records, end to end:
//
//   a world:     "world", and the scene's records;  each of its rigs;  each actor, by slot
//   one actor:   its rig;  the actor
//   a rig:       "rig", "rig keys" and, if the snapshot carries it, "packed rig"
//   an actor:    "actor", and its families' records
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
    uint64_t handle;
    uint64_t rig; // its identity's `whole`
    rigsim_spawn_options spawn;
} rs_actor_head;

// Each is one record.
void rs_transfer_world_head(rs_world_head *head, rs_archive *archive);
void rs_transfer_rig_head(rs_identity *identity, rs_archive *archive);
void rs_transfer_actor_head(rs_actor_head *head, rs_archive *archive);

// ---- restoring. A format's reader lists what the snapshot holds and finds each actor's rig, and restore.c
// does the rest.

typedef struct rs_saved_actor {
    rs_actor_head head;
    rigsim_rig *rig; // it holds a reference
    rs_fit fit;
    rs_record_run records;
    rs_actor *rebuilt;
} rs_saved_actor;

typedef struct rs_restoration {
    rigsim_world *world;
    rs_actor *target; // NULL when restoring the whole world
    rigsim_rig *const *rigs;
    uint32_t rig_count;
    rs_archive archive; // of the whole snapshot; `failed` refuses it as a mismatch
    rs_log log;
    rs_pool scratch;

    rs_world_head head;
    rs_record_run scene_records;
    rs_saved_actor *actors;
    uint32_t actor_count; // listed so far

    // Each once: the target's, or else `rigs` and then those of the world's actors. See rs_list_offers.
    rigsim_rig **offers;
    uint32_t offer_count, given_offer_count;
} rs_restoration;

void rs_read_format_1(rs_restoration *work);
void rs_read_format_2(rs_restoration *work);

// OK while nothing has gone wrong.
rigsim_status rs_restoration_status(rs_restoration *work);

// Makes room for the actors that `head` counts, of which each takes at least this much of the snapshot.
void rs_expect_actors(rs_restoration *work, size_t least_bytes);

// Lists the next actor, with no rig yet. NULL if its head cannot be.
rs_saved_actor *rs_list_actor(rs_restoration *work, const rs_actor_head *head);

// The rig of the actor that it will replace, or NULL.
rigsim_rig *rs_rig_in_place(const rs_restoration *work, const rs_saved_actor *actor);

void rs_list_offers(rs_restoration *work);

// Gives an actor its rig or, if that is NULL, logs that it has none.
void rs_assign_rig(rs_restoration *work, rs_saved_actor *actor, rigsim_rig *rig, rs_fit fit);

// Warns of the rows that its rig has gained or lost, if any.
void rs_report_changes(rs_restoration *work, const rs_saved_actor *actor);

#endif
