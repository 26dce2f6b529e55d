// Snapshots and packed rigs: state and descriptions as bytes, for rollback, late joiners, saves and firmware.
//
// Both are little-endian, versioned and checksummed, and every later release opens them. A restored world
// goes on bit for bit as the saved one did, on any machine, if the simulation revision is the same.
//
// The calls that write take a buffer and set *size. They fail with CAPACITY if that is more than `capacity`,
// so a null buffer asks for the size. The calls that read fail with INPUT and an error in the report for
// bytes that are truncated, corrupt, newer or of another vehicle, and then change nothing.
#ifndef RIGSIM_SNAPSHOT_H
#define RIGSIM_SNAPSHOT_H

#include "actor.h"

// Saves all that stepping changes: time, with what rigsim_world_advance has left over; every actor, with its
// controls, links and contacts; and the motion of moving colliders. It saves the wind and the water too.
// Rigs, colliders, surfaces and the world's options are the host's to set up again. It does not allocate.
RIGSIM_API rigsim_status rigsim_world_save(const rigsim_world *world, void *buffer, uint64_t capacity,
                                           uint64_t *size);

// The same, with each rig packed inside, for a save that must last: it opens when a vehicle's files have been
// replaced or lost.
RIGSIM_API rigsim_status rigsim_world_save_with_rigs(const rigsim_world *world, void *buffer,
                                                     uint64_t capacity, uint64_t *size);

// Makes the world's actors those of the snapshot, with the same handles. Each actor's rig is looked for among
// `rigs` (which may be NULL) and those of the world's own actors: the very one if it is there, and otherwise
// the most like it of the same vehicle, with a warning if that has gained or lost rows. A rig that the
// snapshot carries gives way only to the very one, or to one of `rigs`. It allocates, so it can fail with
// MEMORY.
//
// It adds and removes no colliders. Put them back as they were first, since changing them afterwards wakes
// actors; it fails if a moving one is missing. Events not yet drained and impulses not yet taken are
// discarded. So that a replay is exact, handles given out since the save will be given out again: forget
// them.
RIGSIM_API rigsim_status rigsim_world_restore(rigsim_world *world, const void *bytes, uint64_t size,
                                              rigsim_rig *const *rigs, uint32_t rig_count,
                                              rigsim_report **report);

// Saves one actor, for rigsim_actor_restore.
RIGSIM_API rigsim_status rigsim_actor_save(const rigsim_world *world, rigsim_actor actor, void *buffer,
                                           uint64_t capacity, uint64_t *size);

// Gives an actor the saved state of any of the same vehicle. It keeps its handle, `user` and events, and
// its links to other actors are released. Can fail with MEMORY.
RIGSIM_API rigsim_status rigsim_actor_restore(rigsim_world *world, rigsim_actor actor, const void *bytes,
                                              uint64_t size, rigsim_report **report);

// Writes a description, whole, in a form that needs no parser.
RIGSIM_API rigsim_status rigsim_desc_pack(const rigsim_desc *desc, void *buffer, uint64_t capacity,
                                          uint64_t *size);

// The caller owns *desc. `allocator` may be NULL. Can fail with MEMORY. rigsim_load_file and
// rigsim_load_memory read packed rigs too.
RIGSIM_API rigsim_status rigsim_desc_unpack(const void *bytes, uint64_t size,
                                            const rigsim_allocator *allocator, rigsim_desc **desc,
                                            rigsim_report **report);

#endif
