// Actuators and couplings: steering rams, cranes, winches, turntables, hooks, straps and rails.
//
// Most rows give a job to a beam of the description, which keeps its own spring, damping and strength. An
// actuator drives that beam's rest length, and its ratios are to the rest length at spawn. A row that cannot
// work gets a warning when the rig is compiled, and the rest of the rig works without it.
#ifndef RIGSIM_MACHINERY_H
#define RIGSIM_MACHINERY_H

#include "keys.h"

enum {
    RIGSIM_TABLE_MACHINE = 0x40,        // rigsim_machine; at most one row
    RIGSIM_TABLE_INERTIAS = 0x41,       // rigsim_inertia
    RIGSIM_TABLE_HYDROS = 0x42,         // rigsim_hydro
    RIGSIM_TABLE_LEVELLERS = 0x43,      // rigsim_leveller
    RIGSIM_TABLE_ANIMATOR_TERMS = 0x44, // rigsim_term
    RIGSIM_TABLE_ANIMATORS = 0x45,      // rigsim_animator
    RIGSIM_TABLE_COMMANDS = 0x46,       // rigsim_command
    RIGSIM_TABLE_ROTATORS = 0x47,       // rigsim_rotator
    RIGSIM_TABLE_TRIGGERS = 0x48,       // rigsim_trigger
    RIGSIM_TABLE_HOOKS = 0x49,          // rigsim_hook
    RIGSIM_TABLE_TIES = 0x4a,           // rigsim_tie
    RIGSIM_TABLE_ROPES = 0x4b,          // rigsim_rope
    RIGSIM_TABLE_ANCHORS = 0x4c,        // rigsim_anchor
    RIGSIM_TABLE_RAILS = 0x4d,          // rigsim_rail
    RIGSIM_TABLE_SLIDE_NODES = 0x4e,    // rigsim_slide_node
};

enum {
    // Actors on its hooks brake with it, and it has RIGSIM_CONTROL_FORWARD_COMMANDS.
    RIGSIM_MACHINE_FORWARDS = 1 << 0,
    RIGSIM_MACHINE_IMPORTS = 1 << 1,         // it obeys an actor that forwards commands
    RIGSIM_MACHINE_ATTACH_AT_SPAWN = 1 << 2, // its slide nodes look for rails at the first tick
};

typedef struct rigsim_machine {
    rigsim_source source;
    uint32_t flags; // RIGSIM_MACHINE_*
} rigsim_machine;

// ---- actuators

// Limits how fast an input may change. Rows may be shared: each user has a filter of its own.
typedef struct rigsim_inertia {
    rigsim_source source;
    // Numbers: evenly spaced points of a spline, giving the share of `rate` as a movement goes on. The first
    // applies while the input grows in size. If either is empty, nothing is limited.
    rigsim_list start_curve, stop_curve;
    float start_pace, stop_pace; // 1/s: how fast each curve is run through; negative counts as 0; 1
    float rate;                  // 1/s; 2
} rigsim_inertia;

// The signs are those of the controls: right, rolling right, nose up and yawing right are positive.
enum {
    RIGSIM_HYDRO_STEERING = 1 << 0,
    RIGSIM_HYDRO_SLOW_STEERING = 1 << 1, // steering that fades to nothing at `fade_speed`
    RIGSIM_HYDRO_AILERON = 1 << 2,
    RIGSIM_HYDRO_ELEVATOR = 1 << 3,
    RIGSIM_HYDRO_RUDDER = 1 << 4,
    RIGSIM_HYDRO_MINUS_AILERON = 1 << 5,
    RIGSIM_HYDRO_MINUS_ELEVATOR = 1 << 6,
    RIGSIM_HYDRO_MINUS_RUDDER = 1 << 7,
};

// A ram that follows the driver. Its inputs are summed, limited to -1..1 and divided by their number, and
// the result c sets the length ratio to 1 - c * factor.
typedef struct rigsim_hydro {
    rigsim_source source;
    uint32_t beam;
    uint32_t inputs;  // RIGSIM_HYDRO_*; steering by default. With none it never moves
    float factor;     // a fraction of the rest length
    float fade_speed; // m/s of the driven wheels; 12
    uint32_t inertia; // a row, or RIGSIM_NONE (the default), as in the rows below
} rigsim_hydro;

// A suspension beam that works against body roll. Its length ratio is 1 + gain * trim, where the actor's
// trim creeps towards 0.1 while the right side is high, and towards -0.1 while it is low. Here the
// right is the side away from the vehicle's `left_node`, wherever that lies.
typedef struct rigsim_leveller {
    rigsim_source source;
    uint32_t beam;
    float gain; // 1
} rigsim_leveller;

// With x = offset + scale * its reading, a term's value is its gain times:
enum {
    RIGSIM_RESPONSE_LINEAR = 0,   // x
    RIGSIM_RESPONSE_CURVE = 1,    // `curve` at x
    RIGSIM_RESPONSE_FRACTION = 2, // the fractional part of x, with its sign
    RIGSIM_RESPONSE_RISING = 3,   // x; but while x falls, the animator's whole sum so far becomes 0
    RIGSIM_RESPONSE_KICK = 4,     // 1 for `hold` seconds after x rises, -1 after it falls, and otherwise 0
};

enum {
    RIGSIM_TERM_REPLACES = 1 << 0, // takes the place of the sum so far, instead of adding to it
};

// One input of an animator or of a prop's animation. It does not apply, and is not counted, if the rig lacks
// its key.
typedef struct rigsim_term {
    rigsim_source source;
    uint32_t key, index; // the signal or control that it reads
    uint32_t response;   // RIGSIM_RESPONSE_*
    uint32_t flags;      // RIGSIM_TERM_*
    float scale, offset; // 1 and 0
    float gain;          // 1
    rigsim_list curve;   // numbers: pairs x, y with x ascending, joined by lines and level past the ends
    float hold;          // s; 0.2
    // It applies only while the reading is within these, so several terms can share out a range; unlimited.
    float min_reading, max_reading;
    float min_airspeed;     // m/s: its value is 0 while the indicated airspeed is less
    float min_sum, max_sum; // limit the sum once this term is in it; unlimited
} rigsim_term;

// A ram that follows the vehicle's own state. The sum of its terms is divided by the number that applied,
// and the result c sets the length ratio to 1 - c * factor.
typedef struct rigsim_animator {
    rigsim_source source;
    uint32_t beam;
    rigsim_list terms;          // rows of RIGSIM_TABLE_ANIMATOR_TERMS, in the order that they are taken
    float factor;               // a fraction of the rest length
    float min_ratio, max_ratio; // 0.00001 and 1000001
    uint32_t inertia;
} rigsim_animator;

// Command keys run from 1 to this. In a row 0 is no key, and any other number gets a warning and never acts.
#define RIGSIM_MAX_COMMAND_KEY 84

enum {
    RIGSIM_COMMAND_NEEDS_ENGINE = 1 << 0, // a rig's engine, if it has one, must be running
    // Engine speed can slow it, but not speed it up. That then holds for all that is handled after it: keys
    // go in ascending order, and within a key its commands and then its rotators.
    RIGSIM_COMMAND_GOVERNED = 1 << 1,
    RIGSIM_COMMAND_SELF_CENTRING = 1 << 2,   // left alone, it returns to midway between its limits
    RIGSIM_COMMAND_ONE_PRESS = 1 << 3,       // it goes on moving until its limit, or a second press
    RIGSIM_COMMAND_STOPS_AT_CENTRE = 1 << 4, // one press, and it also stops midway between its limits
    RIGSIM_COMMAND_SILENT = 1 << 8,          // for the host: it makes no sound
};

// A ram or winch that moves while a key is held.
typedef struct rigsim_command {
    rigsim_source source;
    rigsim_text description; // for the user
    uint32_t beam;
    uint32_t flags; // RIGSIM_COMMAND_*; NEEDS_ENGINE by default
    int32_t shorten_key, lengthen_key;
    float shorten_rate, lengthen_rate; // m/s; 0.1
    float min_ratio, max_ratio;        // 1
    // Above 0, its speed follows the engine's, and this multiplies the work asked of the engine; 1.
    float engine_coupling;
    uint32_t inertia; // it belongs to both keys: for each, the last command that has any sets it for all
} rigsim_command;

// A turntable. It pulls a square plate to an angle from a base plate, and the rig's beams keep both on the
// axis. The corners of the plates are listed in the same order.
typedef struct rigsim_rotator {
    rigsim_source source;
    rigsim_text description;
    uint32_t axis[2];           // nodes: the base's centre, and the plate's
    uint32_t base[4], plate[4]; // nodes
    uint32_t flags;             // RIGSIM_COMMAND_NEEDS_ENGINE or none (the default)
    // The second turns the plate right-handedly about the line from axis[1] to axis[0].
    int32_t left_key, right_key;
    float rate;            // rad/s; 0.1
    float stiffness;       // N on a corner, for each radian of error and metre from the axis; 1e7
    float tolerance;       // m: a corner this near the axis is left alone
    float engine_coupling; // as a command's; 1
    uint32_t inertia;      // as a command's, but shared only with the key's other rotators
} rigsim_rotator;

// What a trigger does at every step while its beam is past a bound ("short" or "long"), or inside them.
enum {
    RIGSIM_TRIGGER_PRESS = 0,     // holds key short_target when short, and key long_target when long
    RIGSIM_TRIGGER_BLOCK_KEY = 1, // inside, no trigger can hold key short_target; past a bound, they can
    // Past a bound it disables the next short_target triggers; inside it enables the next long_target.
    RIGSIM_TRIGGER_DISABLE = 2,
    RIGSIM_TRIGGER_ENABLE = 3, // the same, with inside and past a bound changing places
    // Past a bound, every `interval`, other triggers with the same two targets have them exchanged.
    RIGSIM_TRIGGER_SWAP = 4,
    RIGSIM_TRIGGER_UNLOCK = 5, // hook group short_target when short, and long_target when long
    RIGSIM_TRIGGER_LOCK = 6,
    RIGSIM_TRIGGER_CLUTCH = 7, // past a bound, these three close the clutch or press the pedal fully
    RIGSIM_TRIGGER_BRAKE = 8,
    RIGSIM_TRIGGER_THROTTLE = 9,
    RIGSIM_TRIGGER_SHIFT_UP = 10, // once each time that it passes a bound
    RIGSIM_TRIGGER_SHIFT_DOWN = 11,
    RIGSIM_TRIGGER_NOTHING = 12,
};

enum {
    // It sends 0 when short, 1 when long, and inside a ramp from `ramp_start` to the long bound. The ramp
    // goes to the clutch or pedal, or else to both targets as keys, in place of what it would do inside.
    // With PRESS, the 0 and the 1 both go to key short_target.
    RIGSIM_TRIGGER_CONTINUOUS = 1 << 0,
    RIGSIM_TRIGGER_STARTS_DISABLED = 1 << 1,
    // Its targets start as blocked keys. The last trigger that names a key decides.
    RIGSIM_TRIGGER_STARTS_BLOCKING = 1 << 2,
};

// A limit switch. Its beam, usually a RIGSIM_BEAM_SENSOR, gives the nodes and the two bounds.
typedef struct rigsim_trigger {
    rigsim_source source;
    uint32_t beam;
    uint32_t action;                   // RIGSIM_TRIGGER_PRESS and so on
    uint32_t flags;                    // RIGSIM_TRIGGER_CONTINUOUS and so on
    int32_t short_target, long_target; // keys, groups or counts, as the action says
    float ramp_start;                  // an extension, as a fraction of the rest length
    float interval;                    // s; 1
} rigsim_trigger;

// ---- couplings

#define RIGSIM_LOCK_GROUP_ANY (-1)       // of a hook: it catches nodes of every group
#define RIGSIM_LOCK_GROUP_NEVER 9999     // of a node: no hook catches it
#define RIGSIM_HOOK_GROUP_MANUAL (-1)    // this group and those above answer to RIGSIM_CONTROL_LOCK
#define RIGSIM_HOOK_GROUP_AUTOMATIC (-2) // to a trigger, all automatic hooks. Lower groups are its own

enum {
    RIGSIM_HOOK_AUTOMATIC = 1 << 0, // it catches whatever comes in range; not in a manual group
    RIGSIM_HOOK_SELF = 1 << 1,      // it may catch its own actor
    RIGSIM_HOOK_HOLDS = 1 << 2,     // at `max_force` it locks where it is, instead of letting go
};

// Catches the nearest node in range and reels it in.
typedef struct rigsim_hook {
    rigsim_source source;
    uint32_t beam;      // a RIGSIM_BEAM_IDLE, whose node `a` is the hook
    uint32_t flags;     // RIGSIM_HOOK_*
    int32_t group;      // RIGSIM_HOOK_GROUP_MANUAL
    int32_t lock_group; // of the nodes that it catches; RIGSIM_LOCK_GROUP_ANY
    float range;        // m; 0.4
    float speed;        // m/s of reeling in; 0.5
    float max_force;    // N while reeling in; 1e7
    float min_length;   // m at which it stops reeling in
    float relock_delay; // s after letting go in which it does not lock by itself or by a trigger; 5
} rigsim_hook;

enum {
    RIGSIM_TIE_OTHERS_ONLY = 1 << 0, // it does not catch its own actor
};

// A strap that catches the nearest free anchor and tightens.
typedef struct rigsim_tie {
    rigsim_source source;
    uint32_t beam;   // a RIGSIM_BEAM_IDLE, whose node `a` is the root and whose rest length is the reach
    uint32_t flags;  // RIGSIM_TIE_*
    float rate;      // m/s of tightening; 0.5
    float min_ratio; // of the reach, at which tightening ends
    float max_force; // N at which it ends; 1e5
} rigsim_tie;

// A chain whose loose end can be put on the free anchor nearest to its root, within its length.
typedef struct rigsim_rope {
    rigsim_source source;
    uint32_t beam; // from the root `a` to the loose end `b`
} rigsim_rope;

enum {
    RIGSIM_ANCHOR_SHARED = 1 << 0, // it takes any number of ties and ropes, instead of one of each
};

// A node that ties and ropes can catch.
typedef struct rigsim_anchor {
    rigsim_source source;
    uint32_t node;
    uint32_t flags; // RIGSIM_ANCHOR_*
} rigsim_anchor;

enum {
    RIGSIM_RAIL_NEEDS_NO_BEAMS = 1 << 0, // a pair of nodes may lack a beam, and that part never breaks
};

// A track along existing beams: the first that joins each pair of nodes.
typedef struct rigsim_rail {
    rigsim_source source;
    rigsim_text name;
    rigsim_list nodes; // it is a loop if the last is the first
    uint32_t flags;    // RIGSIM_RAIL_*
} rigsim_rail;

enum {
    RIGSIM_SLIDE_OWN_RAILS = 1 << 0,   // RIGSIM_CONTROL_LOCK attaches it to its own actor's rails
    RIGSIM_SLIDE_OTHER_RAILS = 1 << 1, // and to those of other actors
};

// A node held to a rail by a spring, and free to slide along it.
typedef struct rigsim_slide_node {
    rigsim_source source;
    uint32_t node;
    uint32_t rail;      // the row that it starts on, or RIGSIM_NONE (the default)
    uint32_t flags;     // RIGSIM_SLIDE_*
    float spring;       // N/m; 9e6
    float break_force;  // N at which it comes off for good; unlimited
    float tolerance;    // m of free play
    float attach_range; // m; 0.1
    float attach_rate;  // m/s at which it is drawn on to a new rail; 1
    float end_force;    // N along its rail that pulls it off an end for good; 0 for open ends; unlimited
} rigsim_slide_node;

// ---- running

enum {
    RIGSIM_STEERING_ANALOGUE = 0, // for a wheel or a stick: it follows closely
    RIGSIM_STEERING_KEYS = 1,     // it winds on as far as the tyres grip, more slowly at speed, and centres
    RIGSIM_STEERING_KEYS_STEADY = 2, // the same, at one rate
};

enum {
    RIGSIM_FORWARD_NONE = 0,
    RIGSIM_FORWARD_NEARBY = 1, // to every importing actor whose sphere meets this one's
    RIGSIM_FORWARD_LINKED = 2, // only to those of them that are linked to it
};

// LOCK, HOOK, TIE and ROPE act when they change: going to 1 tries once to catch, and going to 0 lets go. To
// try again, set 0 for a tick first. To couple two given actors, rigsim_actor_set_hook is simpler.
enum {
    RIGSIM_CONTROL_COMMAND = 0x80,               // 0 to 1: how far command key `index` is held
    RIGSIM_CONTROL_STEERING_MODE = 0x81,         // RIGSIM_STEERING_*
    RIGSIM_CONTROL_STEERING_SMOOTHING = 0x82,    // 0.5 to 2, at first 1: slows analogue steering
    RIGSIM_CONTROL_STEERING_SENSITIVITY = 0x83,  // 0.5 to 2, at first 1: quickens its large movements
    RIGSIM_CONTROL_PUMP_SPEED = 0x84,            // multiplies coupled commands' rates; 0: the engine does
    RIGSIM_CONTROL_LOCK = 0x85,                  // manual hooks, and slide nodes
    RIGSIM_CONTROL_HOOK = 0x86,                  // hook `index` alone, of any group
    RIGSIM_CONTROL_RELEASE = 0x87,               // while 1, automatic hooks let go and stay open
    RIGSIM_CONTROL_TIE = 0x88,                   // every tie
    RIGSIM_CONTROL_ROPE = 0x89,                  // every rope
    RIGSIM_CONTROL_FORWARD_COMMANDS = 0x8a,      // RIGSIM_FORWARD_*: command keys, TIE and ROPE
    RIGSIM_CONTROL_TRAILER_PARKING_BRAKE = 0x8b, // of the actors on its hooks
};

enum {
    RIGSIM_HOOK_STATE_OPEN = 0,
    RIGSIM_HOOK_STATE_REELING = 1,
    RIGSIM_HOOK_STATE_LOCKED = 2,
};

enum {
    RIGSIM_SIGNAL_STEERING = 0x1080, // -1 to 1: where the steering has got to, and so for the next three
    RIGSIM_SIGNAL_AILERON_POSITION = 0x1081,
    RIGSIM_SIGNAL_ELEVATOR_POSITION = 0x1082,
    RIGSIM_SIGNAL_RUDDER_POSITION = 0x1083,
    // N m, for force feedback: the load on the steering rams over the last tick. Positive pulls the
    // steering to the right.
    RIGSIM_SIGNAL_STEERING_LOAD = 0x1084,
    RIGSIM_SIGNAL_LEVELLING_TRIM = 0x1085, // -0.1 to 0.1
    RIGSIM_SIGNAL_COMMAND_VALUE = 0x1086,  // 0 to 1: key `index`, as held by the host or by triggers
    RIGSIM_SIGNAL_COMMAND_RATIO = 0x1087,  // the length ratio of command row `index`
    RIGSIM_SIGNAL_ROTATOR_ANGLE = 0x1088,  // rad: the target of rotator `index`
    RIGSIM_SIGNAL_TRIGGER_STATE = 0x1089,  // -1 short, 0 inside or disabled, 1 long
    RIGSIM_SIGNAL_HOOK_STATE = 0x108a,     // RIGSIM_HOOK_STATE_OPEN and so on, of hook `index`
    RIGSIM_SIGNAL_TIES_HOLDING = 0x108b,   // how many
    RIGSIM_SIGNAL_LINKED_MASS = 0x108c,    // kg of other actors, linked directly or through others
    RIGSIM_SIGNAL_BANK = 0x108d,           // rad, -pi to pi: roll, which goes on growing when upside down
};

// index: the node of the hook, tie, rope end or slide node; other and other_index: the actor (maybe the
// same one) and its node, as in rigsim_link; value: RIGSIM_LINK_*.
enum {
    RIGSIM_EVENT_LOCK = 0x80,
    RIGSIM_EVENT_UNLOCK = 0x81,
};

enum {
    RIGSIM_LINK_HOOK = 0,
    RIGSIM_LINK_TIE = 1,
    RIGSIM_LINK_ROPE = 2,
    RIGSIM_LINK_SLIDE_NODE = 3,
};

// Puts hook row `hook` on a node of `other` at once, in place of what it held, and starts reeling that in.
// The hook's range does not count. With RIGSIM_NONE it takes the nearest node of its lock group, so put a
// trailer's eye near the hook first. With an `other` of 0 it lets go. Fails with NOT_FOUND if the hook is
// broken, `other` is disabled or blown up, or there is no such node within 1 km.
RIGSIM_API rigsim_status rigsim_actor_set_hook(rigsim_world *world, rigsim_actor actor, uint32_t hook,
                                               rigsim_actor other, uint32_t node);

// Something of an actor's that is holding on.
typedef struct rigsim_link {
    rigsim_actor other;        // may be the actor itself
    uint32_t kind;             // RIGSIM_LINK_*
    uint32_t row;              // in that kind's table
    uint32_t node, other_node; // for a slide node, the other is where its present segment of rail begins
} rigsim_link;

// Writes up to `capacity` of the actor's own links, and sets *count to the number that it has. For what holds
// it, see rigsim_actor_list_holders.
RIGSIM_API rigsim_status rigsim_actor_list_links(const rigsim_world *world, rigsim_actor actor,
                                                 rigsim_link *links, uint32_t element_size, uint32_t capacity,
                                                 uint32_t *count);

// A pair of command keys, for a help screen.
typedef struct rigsim_command_info {
    const char *description;      // the first that any of its rows has, or empty; it lives as long as the rig
    uint32_t minus_key, plus_key; // shorten and lengthen, or left and right; 0 for none
} rigsim_command_info;

// Describes the n-th pair of keys that moves something, commands before rotators, each pair once. Fails with
// NOT_FOUND past the last.
RIGSIM_API rigsim_status rigsim_rig_command_at(const rigsim_rig *rig, uint32_t n, rigsim_command_info *info,
                                               uint32_t size);

#endif
