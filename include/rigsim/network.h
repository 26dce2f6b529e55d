// Network play without lockstep: small updates of an actor, and puppets that follow them.
//
// A puppet is a kinematic actor that has been given an update. It is drawn and read like any other, and is
// solid to live actors. Each update stands alone, so they may be lost, doubled or reordered, the same one
// serves every receiver, and nothing is acknowledged. The transport is the host's.
//
// Updates are for the wire, not for storage: both ends need the same release and the same rig.
#ifndef RIGSIM_NETWORK_H
#define RIGSIM_NETWORK_H

#include "keys.h"

enum {
    // s, 0 to 0.5, by which a puppet runs behind its fastest updates; 0.15. With less than the time between
    // two updates, it guesses ahead.
    RIGSIM_CONTROL_PUPPET_DELAY = 0x30,
};

enum {
    // s of updates that a puppet has in hand; below 0 it is guessing. 0 for any other actor.
    RIGSIM_SIGNAL_PUPPET_RESERVE = 0x1030,
};

// Writes an update and sets *size. Count `number` up by one for each update of this actor that you send: what
// changes slowly is sent in turns. `capacity` is a budget, such as 1200 for one datagram, and the shape is
// made coarser to fit it. Fails with CAPACITY, and sets the least size, if even that is not enough; a null
// buffer asks for the size at full precision. It does not allocate.
RIGSIM_API rigsim_status rigsim_actor_save_update(const rigsim_world *world, rigsim_actor actor,
                                                  uint32_t number, void *buffer, uint64_t capacity,
                                                  uint64_t *size);

// Gives an update to an actor, as soon as it arrives. Fails with UNSUPPORTED unless the actor is
// RIGSIM_MODE_KINEMATIC, and with INPUT and an error in the report for bytes that are cut, corrupt or of
// another rig. One that is late or doubled is ignored, and that is no failure.
//
// The first makes the actor a puppet and puts it in place at once; that one allocates, so it can fail with
// MEMORY. A change of mode, a reset or a repair ends the following. With RIGSIM_MODE_DYNAMIC the puppet takes
// over as a live actor, with its damage, motion, controls and couplings.
RIGSIM_API rigsim_status rigsim_actor_follow_update(rigsim_world *world, rigsim_actor actor,
                                                    const void *bytes, uint64_t size, rigsim_report **report);

#endif
