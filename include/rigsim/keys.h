// Controls and signals: numbered keys, each with an index, through which a host drives and reads an actor.
//
// One table gives each key its name, unit and range, so that a front end or a binding can offer them all
// without knowing any. This header has the keys that every actor has; the others are in the header of their
// topic. A control keeps its value until it is set again, and acts from the next tick; of several values set
// between two ticks, only the last counts. A switch is 0 or 1.
#ifndef RIGSIM_KEYS_H
#define RIGSIM_KEYS_H

#include "actor.h"

enum {
    RIGSIM_CONTROL_ENGINE = 0x00,        // going to 1 lights every engine at once; going to 0 stops them
    RIGSIM_CONTROL_THROTTLE = 0x01,      // 0 to 1, for every engine; screws and hover thrust go astern to -1
    RIGSIM_CONTROL_BRAKE = 0x02,         // 0 to 1
    RIGSIM_CONTROL_STEER = 0x03,         // -1 (left) to 1 (right)
    RIGSIM_CONTROL_PARKING_BRAKE = 0x04, // 1 is on
    RIGSIM_CONTROL_AILERON = 0x05,       // -1 to 1 (rolls right)
    RIGSIM_CONTROL_ELEVATOR = 0x06,      // -1 to 1 (raises the nose)
    RIGSIM_CONTROL_RUDDER = 0x07,        // -1 to 1 (yaws right)
    RIGSIM_CONTROL_STAY_AWAKE = 0x08,    // 1 keeps it from sleeping
    // These start at 1, and go from 0 to 10.
    RIGSIM_CONTROL_GRIP_SCALE = 0x09,    // multiplies every node's friction
    RIGSIM_CONTROL_PAYLOAD_SCALE = 0x0a, // multiplies every node's payload
    RIGSIM_CONTROL_SPRING_SCALE = 0x0b,  // multiplies the springs of suspension beams
    RIGSIM_CONTROL_DAMPING_SCALE = 0x0c, // and their damping
};

// "In the body's frame" means index 0 forward, 1 up and 2 right.
enum {
    RIGSIM_SIGNAL_SPEED = 0x1000,            // m/s, of the centre of mass
    RIGSIM_SIGNAL_FORWARD_SPEED = 0x1001,    // m/s along the heading
    RIGSIM_SIGNAL_HEADING = 0x1002,          // rad: 0 towards -z, a quarter turn towards +x
    RIGSIM_SIGNAL_PITCH = 0x1003,            // rad, positive nose up
    RIGSIM_SIGNAL_ROLL = 0x1004,             // rad, positive with the right side high
    RIGSIM_SIGNAL_MASS = 0x1005,             // kg
    RIGSIM_SIGNAL_BROKEN_BEAMS = 0x1006,     // how many
    RIGSIM_SIGNAL_G_FORCE = 0x1007,          // g felt at the centre node, smoothed, in the body's frame
    RIGSIM_SIGNAL_SPECIFIC_FORCE = 0x1008,   // m/s^2 that an accelerometer there reads, unfiltered
    RIGSIM_SIGNAL_ANGULAR_VELOCITY = 0x1009, // rad/s in the body's frame
    RIGSIM_SIGNAL_WHEEL_SPEED = 0x100a,      // m/s at the tread of wheel `index`
    RIGSIM_SIGNAL_WHEEL_ANGLE = 0x100b,      // rad that it has turned, within half a turn of 0
    RIGSIM_SIGNAL_WHEEL_TORQUE = 0x100c,     // N m of drive and brake on it
    RIGSIM_SIGNAL_WHEEL_DETACHED = 0x100d,   // 1 once it has lost drive and brakes
};

// Handling, with the signs of SAE J670: forward and right are positive. A wheel's axes lie in the road, along
// and across the way that it rolls, and its motion is that of its axle over what it last stood on. Speeds
// along it count as at least 1 m/s, so slip fades to 0 at rest. Its load is in collision.h.
enum {
    RIGSIM_SIGNAL_SLIP_ANGLE = 0x1170,       // rad by which the centre of mass moves right of the heading
    RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE = 0x1171, // rad by which wheel `index` moves right of its plane
    RIGSIM_SIGNAL_WHEEL_SLIP_RATIO = 0x1172, // its tread's speed less its own, over its own: -1 locked
    RIGSIM_SIGNAL_WHEEL_LONGITUDINAL_FORCE = 0x1173, // N of friction on it, over the last whole tick
    RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE = 0x1174,      // N, likewise
    RIGSIM_SIGNAL_WHEEL_TRAVEL = 0x1175, // m that it has risen in the body from its described place
};

enum {
    RIGSIM_KEY_CONTROL = 1 << 0, // otherwise a signal, which can only be read
    RIGSIM_KEY_WHOLE = 1 << 1,   // a switch or a choice: values are rounded
    RIGSIM_KEY_INDEXED = 1 << 2, // there can be more than index 0
};

// The strings are static.
typedef struct rigsim_key_info {
    uint32_t key;             // RIGSIM_CONTROL_* or RIGSIM_SIGNAL_*
    uint32_t flags;           // RIGSIM_KEY_*
    double min, max, initial; // of a control
    const char *name;         // unique among all keys, such as "throttle"
    const char *unit;         // empty for a pure number
    const char *summary;      // one line, for a help screen
    void *reserved_pointer;
} rigsim_key_info;

// Describes the n-th key that the library has. Fails with NOT_FOUND past the last.
RIGSIM_API rigsim_status rigsim_key_at(uint32_t n, rigsim_key_info *info, uint32_t size);

// Describes the key of this name, or fails with NOT_FOUND.
RIGSIM_API rigsim_status rigsim_key_find(const char *name, rigsim_key_info *info, uint32_t size);

// How many indices of the key a rig has, from 0; none if it has no use for the key.
RIGSIM_API uint32_t rigsim_rig_key_count(const rigsim_rig *rig, uint32_t key);

// Sets a control, limited to its range. A new value wakes the actor. Fails with UNSUPPORTED if the rig has
// no such key or index.
RIGSIM_API rigsim_status rigsim_actor_set(rigsim_world *world, rigsim_actor actor, uint32_t key,
                                          uint32_t index, double value);

// Reads a signal, or what a control was last set to. Fails as rigsim_actor_set does.
RIGSIM_API rigsim_status rigsim_actor_get(const rigsim_world *world, rigsim_actor actor, uint32_t key,
                                          uint32_t index, double *value);

#endif
