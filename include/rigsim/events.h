// Events: what happened during steps, for sound, particles and game logic.
//
// They gather until the host drains them, so no host code runs on a worker thread. Each actor has room for
// the world's `event_capacity`; what does not fit is counted in an overflow event. Breaks of beams and
// bars, and contact events, give up their places to any other kind. Steps that are taken again
// after a restore raise their events again.
#ifndef RIGSIM_EVENTS_H
#define RIGSIM_EVENTS_H

#include "actor.h"

// Each comment says what `index`, `other_index` and `value` hold. Other topics add kinds in their headers.
enum {
    RIGSIM_EVENT_OVERFLOW = 0x00,       // index: how many of the actor's events were lost
    RIGSIM_EVENT_BLOW_UP = 0x01,        // index: the node that ran away; other_index: its most loaded beam
    RIGSIM_EVENT_BEAM_BREAK = 0x02,     // index: the beam; value: the energy set free, in J
    RIGSIM_EVENT_WHEEL_DETACHED = 0x03, // index: the wheel
    RIGSIM_EVENT_SLEEP = 0x04,
    RIGSIM_EVENT_WAKE = 0x05,
};

typedef struct rigsim_event {
    uint64_t step;               // the world's count when it happened
    rigsim_actor actor;          // that it happened to
    uint64_t other;              // another actor or a collider; otherwise 0
    uint64_t user, other_user;   // the host's own values for those two, which may be gone by now
    double position[3];          // m
    uint32_t kind;               // RIGSIM_EVENT_*
    uint32_t index, other_index; // these two and `value` are as its kind says
    uint32_t surface;            // of a contact
    float value;
    float speed; // m/s
} rigsim_event;

// Moves up to `capacity` events out, oldest first, and sets *count. Call it until it gives fewer.
RIGSIM_API rigsim_status rigsim_world_drain_events(rigsim_world *world, rigsim_event *events,
                                                   uint32_t element_size, uint32_t capacity, uint32_t *count);

#endif
