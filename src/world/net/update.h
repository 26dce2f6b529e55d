// An update, and what a rig works out in advance for writing and reading them.
//
//   head       the rig's tag, the update's number, the sender's step and its name for the actor
//   condition  controls, signals, beams and grips; what changes slowly is spread over RS_PAGES updates
//   shape      the pose, and where each node is in the body's axes
//   checksum   4 bytes
#ifndef RS_WORLD_NET_UPDATE_H
#define RS_WORLD_NET_UPDATE_H

#include "actor/actor.h"
#include "world/net/bitstream.h"

#define RS_FINEST_QUANTUM 0.005f // m, of a node's place
#define RS_FASTEST_PUPPET 3000   // m/s along each axis

enum {
    // A prime, so that a receiver that is sent every second or third update still sees them all.
    RS_PAGES = 7,
    RS_COARSENINGS = 8, // each doubles the quantum
    RS_CHECKSUM_BYTES = 4,
};

// ---- plan.c

// Nodes that spin about an axis, too fast to be followed one by one: a wheel or a propeller.
typedef struct rs_rotor_plan {
    uint32_t a, b;         // nodes on the axis
    uint32_t first, count; // among the spokes
    uint32_t wheel;        // or RIGSIM_NONE
    rs_vec axis, mark;     // as described: from a to b, and square to that
    float radius;          // m, of its farthest node
} rs_rotor_plan;

// The indices of one key that updates carry.
typedef struct rs_relayed_signal {
    uint32_t key, first, count; // `first` is among a puppet's readings
    uint8_t mantissa_bits;      // 0 for whole numbers
    bool is_prompt;             // in every update, and not in turns
} rs_relayed_signal;

typedef struct rs_update_plan {
    rs_vec centre; // of mass, as described: the point that the pose is of
    // By node: an earlier one that is likely to be displaced as it is. Itself if it has none, and
    // RIGSIM_NONE for a spoke.
    uint32_t *guides;
    rs_rotor_plan *rotors;
    uint32_t *spokes;    // the rotors' nodes
    rs_vec *spoke_homes; // where those are described, each in its hub's axes
    rs_relayed_signal *signals;
    uint32_t rotor_count, spoke_count, signal_count, reading_count;
} rs_update_plan;

void rs_plan_updates(rigsim_rig *rig, rs_log *log);

// A rotor's place: x is its axis, and y has turned `angle` from where the body carries its mark.
typedef struct rs_hub {
    rs_vec centre;
    rs_basis axes;
} rs_hub;

// `a` and `b` are where its axis nodes are, and `body` is NULL if that is in the body's own axes.
rs_hub rs_hub_at(const rs_rotor_plan *rotor, const rs_basis *body, rs_vec a, rs_vec b, float angle);

static inline rs_vec rs_from_hub(const rs_hub *hub, rs_vec spoke) {
    return rs_add(hub->centre, rs_rotate(&hub->axes, spoke));
}

static inline rs_vec rs_to_hub(const rs_hub *hub, rs_vec place) {
    return rs_unrotate(&hub->axes, rs_sub(place, hub->centre));
}

// ---- update.c

typedef struct rs_update_head {
    uint32_t stamp; // the sender's step
    uint32_t page;
    uint16_t number; // the host's
    uint16_t sender; // what other actors' grips call it
} rs_update_head;

static inline uint16_t rs_sender_of(const rs_actor *actor) {
    return (uint16_t)(actor->handle >> 32);
}

// No update of this rig is longer.
size_t rs_most_update_bytes(const rigsim_rig *rig);

// Checks the wrapping, and gives a reader of the condition and the shape. Otherwise logs an error.
bool rs_open_update(const rigsim_rig *rig, const void *bytes, uint64_t size, rs_log *log,
                    rs_update_head *head, rs_bit_reader *in);

// Writes the checksum into the last bytes. Tests and fuzzers forge updates with it.
void rs_seal_update(unsigned char *bytes, size_t size);

// ---- shape_write.c and shape_read.c

typedef enum rs_rotor_form {
    RS_ROTOR_ROUND,  // as described, so its angle says all
    RS_ROTOR_DENTED, // some nodes are out of place on it
    RS_ROTOR_TORN,   // they no longer turn with it
} rs_rotor_form;

typedef struct rs_rotor_state {
    uint32_t form;
    float angle, rate; // rad and rad/s
} rs_rotor_state;

// An actor's motion at one moment.
typedef struct rs_keyframe {
    rs_update_head head;
    rs_point position;
    double rotation[4];
    rs_basis axes; // the same
    rs_vec velocity, spin;
    rs_vec *places; // by node, in those axes and from that position
    uint8_t *fates; // by node
    rs_rotor_state *rotors;
    rs_vec *spokes; // each in its hub's axes
} rs_keyframe;

void rs_write_shape(rs_bit_writer *out, const rs_actor *actor, uint32_t coarsening);
void rs_read_shape(rs_bit_reader *in, const rigsim_rig *rig, rs_keyframe *frame);

// ---- condition.c and grips.c

void rs_write_condition(rs_bit_writer *out, const rs_actor *actor, uint32_t page);
void rs_write_grips(rs_bit_writer *out, const rs_actor *actor, uint32_t page);

// Changes nothing. Gives whether the actor has damage that the sender no longer has.
bool rs_check_condition(rs_bit_reader *in, rs_actor *actor, uint32_t page);
// For a puppet, once that has passed and the update's shape has been read.
void rs_take_condition(rs_bit_reader *in, rs_actor *actor, uint32_t page);
void rs_read_grips(rs_bit_reader *in, rs_actor *actor, uint32_t page, bool take);

// How many of `count` items are on a page, which has every RS_PAGES-th of them.
static inline uint32_t rs_items_on_page(uint32_t count, uint32_t page) {
    return (count + RS_PAGES - 1 - page) / RS_PAGES;
}

// The nearest count of units, within `most` of 0 whatever the value.
static inline int64_t rs_quantise(double value, double unit, double most) {
    return (int64_t)floor(rs_clamp_double(value / unit, -most, most) + 0.5);
}

// A rest length, for beams and for tethers. It is short if it is near the usual one. Yielding can take it
// below 0.
void rs_put_length(rs_bit_writer *out, float length, float usual);
float rs_get_length(rs_bit_reader *in, float usual);

#endif
