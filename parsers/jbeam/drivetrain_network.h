// The devices of a powertrain, joined into trees.
#ifndef RS_JBEAM_DRIVETRAIN_NETWORK_H
#define RS_JBEAM_DRIVETRAIN_NETWORK_H

#include "jbeam/drivetrain_parts.h"

enum {
    JBEAM_MAX_DEVICES = 256,
};

typedef struct jbeam_device {
    const jbeam_value *settings;
    rs_slice name;
    struct jbeam_device *input, *root;   // `root` is NULL in a loop
    struct jbeam_device *outputs, *next; // a list of those that lead to wheels
    uint32_t output_count, wheel_count;
    uint32_t place; // in its input's list; RIGSIM_NONE if it is not there
    uint32_t wheel, shaft;
    bool is_driven, is_part_time;
} jbeam_device;

typedef struct jbeam_network {
    jbeam *j;
    jbeam_device devices[JBEAM_MAX_DEVICES];
    jbeam_device *order[JBEAM_MAX_DEVICES]; // each after its input
    uint32_t count, order_count;
    jbeam_power_unit unit;
    bool has_pedal_motor; // some engine or motor that leads to a wheel follows the pedal
    rs_names channels;    // to the motor controls
} jbeam_network;

static inline bool rs_jbeam_is_a(const jbeam_device *device, const char *type) {
    return rs_jbeam_says(device->settings, "type", type);
}

// The channel that a motor follows; empty for the pedal.
static inline rs_slice rs_jbeam_channel(jbeam *j, const jbeam_device *device) {
    rs_slice name = rs_jbeam_text(j, device->settings, "electricsThrottleName");
    return rs_slice_is(name, "throttle") ? rs_slice_of("") : name;
}

// Warns of a name that no wheel has.
uint32_t rs_jbeam_named_wheel(jbeam *j, const jbeam_value *object, const char *key);

// Adds the shafts and the transfer case, and marks the driven wheels.
void rs_jbeam_build_shafts(jbeam_network *network);

#endif
