// What actors do to the host's colliders, awake or asleep.
#ifndef RS_COLLISION_IMPULSES_H
#define RS_COLLISION_IMPULSES_H

#include "collision/colliders.h"

enum {
    RS_LEDGER_LINES = 2,
    RS_MOST_BEARERS = 4, // an actor that rests on more measured colliders than this stays awake
};

// Impulse that has yet to be handed to a collider.
typedef struct rs_ledger_line {
    rs_collider *collider;
    rs_impulse impulse;
} rs_ledger_line;

// A collider that a drowsy actor rests on, and the sums over steps of how it has pushed that.
typedef struct rs_bearer {
    rigsim_collider collider;
    rs_vec force, torque;
} rs_bearer;

typedef struct rs_ledger {
    rs_ledger_line lines[RS_LEDGER_LINES]; // empty between runs of steps
    uint32_t line_count;
    // Contact chatters, so the weight that a sleeper goes on pressing with is a mean of its last second
    // awake.
    uint16_t weighed_ticks, bearer_count;
    rs_bearer bearers[RS_MOST_BEARERS];
} rs_ledger;

// Notes that a collider has pushed with a force, and a torque about its position, for one step.
void rs_charge_collider(rs_actor *actor, rs_collider *collider, rs_vec force, rs_vec torque);

// At a tick: starts, goes on with or drops the weighing.
void rs_tick_ledger(rs_actor *actor);

// After a run of steps, whether or not the actor took them.
void rs_settle_ledger(rs_actor *actor, uint32_t steps);

void rs_transfer_ledger(rs_actor *actor, rs_archive *archive);

#endif
