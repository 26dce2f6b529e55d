// Damage: how much there is, for a HUD or a score, and what it puts out of action.
//
// The measures from 0 to 1 are worked out on request, from how far beams have bent for good and which have
// broken. Springing, steering and machinery add nothing to them, and a reset or a repair clears them. Some
// files make their beams too strong ever to bend, and read 0 after any crash; RIGSIM_EVENT_IMPACT still
// tells.
#ifndef RIGSIM_DAMAGE_H
#define RIGSIM_DAMAGE_H

#include "keys.h"

enum {
    RIGSIM_TABLE_BREAKDOWNS = 0x2c,    // rigsim_breakdown
    RIGSIM_TABLE_DAMAGE_GROUPS = 0xd4, // rigsim_damage_group
};

// A part or a group whose damage can be read by itself. It does not affect the motion.
typedef struct rigsim_damage_group {
    rigsim_source source;
    rigsim_text name;
    rigsim_list beams;
    rigsim_list nodes; // the beams at these count too
    uint32_t slot;     // of a part: its row of RIGSIM_TABLE_SLOTS; otherwise RIGSIM_NONE (the default)
} rigsim_damage_group;

enum {
    RIGSIM_BREAKDOWN_ENGINE = 0, // it stops, and every motor with it
    // A tank or a battery leaks. Once every such row has, the engine runs on for their longest `leak_time`.
    RIGSIM_BREAKDOWN_FUEL = 1,
    RIGSIM_BREAKDOWN_SHAFT = 2, // its input no longer turns `shaft`
};

// What is lost, until a reset or a repair, when any of some beams breaks.
typedef struct rigsim_breakdown {
    rigsim_source source;
    uint32_t kind; // RIGSIM_BREAKDOWN_*
    rigsim_list beams;
    uint32_t shaft;  // a row of RIGSIM_TABLE_SHAFTS; RIGSIM_NONE
    float leak_time; // s; 20
} rigsim_breakdown;

// Each but the first is one side of the vehicle as described, and counts the beams that a blow there crushes.
enum {
    RIGSIM_ZONE_WHOLE = 0,
    RIGSIM_ZONE_FRONT = 1,
    RIGSIM_ZONE_REAR = 2,
    RIGSIM_ZONE_LEFT = 3,
    RIGSIM_ZONE_RIGHT = 4,
    RIGSIM_ZONE_ROOF = 5,
};

enum {
    RIGSIM_ENGINE_FAULT_NONE = 0,
    RIGSIM_ENGINE_FAULT_LEAKING = 1, // it still runs
    RIGSIM_ENGINE_FAULT_NO_FUEL = 2,
    RIGSIM_ENGINE_FAULT_BROKEN = 3,
};

enum {
    RIGSIM_SIGNAL_ABSORBED_ENERGY = 0x1020, // J that its beams have taken in bending and breaking
    RIGSIM_SIGNAL_DAMAGE = 0x1021,          // 0 (as new) to 1 (wrecked), of the RIGSIM_ZONE_* in `index`
    RIGSIM_SIGNAL_GROUP_DAMAGE = 0x1022,    // the same of damage group `index`; 1 if it has come off
    RIGSIM_SIGNAL_ENGINE_FAULT = 0x1060,    // RIGSIM_ENGINE_FAULT_*, for a rig with an engine
};

#endif
