// Where a world's time goes, by stage. The library has no clock of its own, so the host lends one.
#ifndef RIGSIM_PROFILE_H
#define RIGSIM_PROFILE_H

#include "world.h"

enum {
    RIGSIM_STAGE_TICK = 0, // grouping actors, and each one's slow logic
    RIGSIM_STAGE_GROUND = 1,
    RIGSIM_STAGE_NODES = 2,
    RIGSIM_STAGE_AIR_AND_WATER = 3,
    RIGSIM_STAGE_WHEELS = 4,
    RIGSIM_STAGE_MACHINES = 5, // the engine, actuators, hover forces and the host's loads
    RIGSIM_STAGE_BEAMS = 6,
    RIGSIM_STAGE_STRUCTURE = 7, // struts, gas, torsion bars and the like, and triggers
    RIGSIM_STAGE_SELF_CONTACT = 8,
    RIGSIM_STAGE_BETWEEN_ACTORS = 9, // links and contact
};

// Gives the time in any unit. It is called about ten times a step for each actor, on the stepping threads.
typedef uint64_t (*rigsim_clock)(void *user);

typedef struct rigsim_stage_time {
    uint64_t time;     // in the clock's unit, summed over threads
    uint64_t readings; // of the clock, each of which has added its own cost to `time`
} rigsim_stage_time;

// A stage's static name; NULL past the last.
RIGSIM_API const char *rigsim_stage_name(uint32_t stage);

// Starts timing from zero, or with a null clock stops. It changes no result.
RIGSIM_API rigsim_status rigsim_world_set_clock(rigsim_world *world, rigsim_clock clock, void *user);

// What a RIGSIM_STAGE_* has taken since the clock was set.
RIGSIM_API rigsim_status rigsim_world_get_stage_time(const rigsim_world *world, uint32_t stage,
                                                     rigsim_stage_time *time, uint32_t size);

#endif
