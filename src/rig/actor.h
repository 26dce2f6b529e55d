// An actor's state, and the access to its nodes and beams that force families use.
//
// Positions are floats about the actor's origin. Nodes and beams go by the description's numbers.
#ifndef RS_RIG_ACTOR_H
#define RS_RIG_ACTOR_H

#include "rig/bus.h"
#include "rig/scene.h"

#include <rigsim/events.h>

// Motion is kept twice: in rows for whole-row work, and in quads for fetching by index. The force on a node
// is the sum of the two.
typedef struct rs_nodes {
    rs_node_row *rows;
    rs_quad *position, *velocity, *force;
} rs_nodes;

// A beam that exerts nothing has no spring or damping, and an infinite gate.
typedef struct rs_beam_block {
    rs_floats spring, damping, rest_length;
    rs_floats gate;   // N: below this the beam can neither yield nor break
    rs_floats stress; // N, positive in compression
} rs_beam_block;

enum {
    RS_BEAM_BROKEN = 1 << 0,
    RS_BEAM_BENT = 1 << 1,
    RS_BEAM_FAILED = 1 << 2, // its own load passed its strength, even if it was then spared
};

typedef struct rs_beam_wear {
    float compression_yield, tension_yield, strength; // N
} rs_beam_wear;

typedef struct rs_beams {
    rs_beam_block *blocks;
    rs_beam_wear *wear;
    uint8_t *flags;        // RS_BEAM_*
    uint32_t *overloaded;  // a bit for each beam, between the vector pass and the settling of overloads
    rs_floats *felt_rates; // m/s, low-passed, for each smoothed block; the structure family keeps them
    uint32_t broken_count;
    uint32_t failures; // rises whenever a beam gains RS_BEAM_FAILED
} rs_beams;

// An array each, by wheel, padded to whole blocks and aligned.
typedef struct rs_wheels {
    float *torque; // N m: set by the powertrain before the wheel stage applies it
    float *speed;  // m/s at the ring, measured by that stage; 0 once detached
    float *angle;  // rad
    bool *detached;
} rs_wheels;

enum {
    RS_TICKS_TO_SETTLE = 3, // a pulse rises, falls, and is forgotten
};

typedef struct rs_controls {
    float *requested;   // as the host last set them
    float *present;     // in force for this tick
    float *previous;    // in force for the tick before
    uint32_t unsettled; // ticks until the three agree again
} rs_controls;

typedef struct rs_events {
    rigsim_event *items;
    uint32_t count, drained, lost;
    uint64_t lost_step;
} rs_events;

typedef struct rs_load {
    uint32_t node, kind; // RIGSIM_LOAD_*
    rs_point vector;
} rs_load;

// What the actor has felt of its own motion; velocity and acceleration are the centre node's.
typedef struct rs_senses {
    rs_vec last_centre;         // of all nodes at the last tick, to tell whether the actor is idle
    rs_vec last_velocity;       // m/s at the last tick
    rs_vec acceleration;        // m/s^2, the mean over the last tick
    rs_vec smooth_acceleration; // half way to that at each tick
} rs_senses;

struct rs_actor {
    rigsim_rig *rig;
    rs_scene *scene;
    rs_width width;
    uint64_t step; // the world's count, exact while its island is being stepped
    rs_point origin;
    rs_nodes nodes;
    rs_beams beams;
    rs_wheels wheels;
    bool *torn_triangles; // NULL if none can tear; the structure family keeps them
    rs_controls controls;
    rs_bus bus;
    uint64_t random;

    // Each family's state; NULL if the rig has no use for the family.
    struct rs_powertrain *powertrain;
    struct rs_machinery *machinery;
    struct rs_links *links;
    struct rs_aero *aero;
    struct rs_water *water;
    struct rs_collision *collision;
    struct rs_structure *structure;
    struct rs_hover *hover;
    struct rs_view *view;

    // Measured at each tick, and when the host moves nodes.
    rs_box bounds;
    rs_box velocities; // the least and greatest along each axis
    rs_vec centre;     // the mean position, unweighted
    rs_senses senses;

    float mass;    // kg, with the payload as scaled
    uint32_t mode; // RIGSIM_MODE_*
    bool asleep, blown_up;
    uint32_t idle_ticks;
    rs_load loads[RIGSIM_MAX_NODE_LOADS];
    uint32_t load_count;
    rs_events events;

    rigsim_actor handle;
    uint32_t slot;
    rigsim_spawn_options spawn;
    size_t bytes; // of the block that holds this struct and all its state
};

// Whether forces move it at present.
static inline bool rs_actor_is_live(const rs_actor *actor) {
    return actor->mode == RIGSIM_MODE_DYNAMIC && !actor->asleep && !actor->blown_up;
}

// Not while islands are being stepped.
void rs_actor_wake(rs_actor *actor);

// Puts off sleep, for an actor that is at work although it hardly moves.
static inline void rs_actor_keep_awake(rs_actor *actor) {
    actor->idle_ticks = 0;
}

// Notes an event at a position about the actor's origin, and returns it for the rest to be filled in. NULL
// if there is no room; the host is told of that.
rigsim_event *rs_actor_event(rs_actor *actor, uint32_t kind, uint32_t index, rs_vec position);

// ---- nodes

static inline uint32_t rs_node_quad(const rigsim_rig *rig, uint32_t node) {
    return rig->layout.quad_of_node[node];
}

// For an rs_picks into actor->nodes.position, velocity or force.
static inline uint32_t rs_node_pick(const rigsim_rig *rig, uint32_t node) {
    return rs_node_quad(rig, node) * (uint32_t)sizeof(rs_quad);
}

static inline rs_vec rs_quad_vec(const rs_quad *quad) {
    return (rs_vec){quad->x, quad->y, quad->z};
}

static inline rs_vec rs_lane_vec(const rs_vecs *vecs, uint32_t lane) {
    return (rs_vec){vecs->x.lane[lane], vecs->y.lane[lane], vecs->z.lane[lane]};
}

static inline void rs_set_lane_vec(rs_vecs *vecs, uint32_t lane, rs_vec value) {
    vecs->x.lane[lane] = value.x;
    vecs->y.lane[lane] = value.y;
    vecs->z.lane[lane] = value.z;
}

static inline rs_vec rs_node_position(const rs_actor *actor, uint32_t node) {
    return rs_quad_vec(&actor->nodes.position[rs_node_quad(actor->rig, node)]);
}

static inline rs_vec rs_node_span(const rs_actor *actor, uint32_t from, uint32_t to) {
    return rs_sub(rs_node_position(actor, to), rs_node_position(actor, from));
}

static inline float rs_node_distance(const rs_actor *actor, uint32_t a, uint32_t b) {
    return rs_length(rs_node_span(actor, a, b));
}

// In the world.
static inline rs_point rs_node_place(const rs_actor *actor, uint32_t node) {
    return rs_point_add(actor->origin, rs_node_position(actor, node));
}

static inline rs_vec rs_node_velocity(const rs_actor *actor, uint32_t node) {
    return rs_quad_vec(&actor->nodes.velocity[rs_node_quad(actor->rig, node)]);
}

static inline float rs_node_mass(const rs_actor *actor, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    return actor->nodes.rows[quad / RS_LANES].mass.lane[rs_lane_of_quad(quad)];
}

// s/kg: the speed that it gains in a step, per N. It is 0 for a node that forces do not move.
static inline float rs_node_mobility(const rs_actor *actor, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    return actor->nodes.rows[quad / RS_LANES].mobility.lane[rs_lane_of_quad(quad)];
}

// All that has been gathered on the node since it last moved.
static inline rs_vec rs_node_force(const rs_actor *actor, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    return rs_add(rs_lane_vec(&actor->nodes.rows[quad / RS_LANES].force, rs_lane_of_quad(quad)),
                  rs_quad_vec(&actor->nodes.force[quad]));
}

static inline void rs_node_push(rs_actor *actor, uint32_t node, rs_vec force) {
    rs_quad *sum = &actor->nodes.force[rs_node_quad(actor->rig, node)];
    *sum = (rs_quad){sum->x + force.x, sum->y + force.y, sum->z + force.z, sum->unused};
}

static inline void rs_node_set_motion(rs_actor *actor, uint32_t node, rs_vec position, rs_vec velocity) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    rs_node_row *row = &actor->nodes.rows[quad / RS_LANES];
    rs_set_lane_vec(&row->position, rs_lane_of_quad(quad), position);
    rs_set_lane_vec(&row->velocity, rs_lane_of_quad(quad), velocity);
    actor->nodes.position[quad] = (rs_quad){position.x, position.y, position.z, position.z};
    actor->nodes.velocity[quad] = (rs_quad){velocity.x, velocity.y, velocity.z, velocity.z};
}

static inline void rs_node_set_force(rs_actor *actor, uint32_t node, rs_vec force) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    rs_set_lane_vec(&actor->nodes.rows[quad / RS_LANES].force, rs_lane_of_quad(quad), force);
    actor->nodes.force[quad] = (rs_quad){0, 0, 0, 0};
}

// ---- beams

// One of a beam's values in its block, such as RS_BEAM_VALUE(actor, beam, stress). Machinery may write
// rest_length, and the stress of an idle beam that it steps itself.
#define RS_BEAM_VALUE(actor, beam, field)                                                                    \
    RS_FIELD_LANE((actor)->beams.blocks, field, (actor)->rig->layout.slot_of_beam[beam])

static inline bool rs_beam_is_broken(const rs_actor *actor, uint32_t beam) {
    return actor->beams.flags[beam] & RS_BEAM_BROKEN;
}

// Ignored once the beam is broken.
void rs_beam_set_rates(rs_actor *actor, uint32_t beam, float spring, float damping);

// Breaks one beam and raises its event, without setting off its groups.
void rs_beam_break(rs_actor *actor, uint32_t beam);

// Sets off the groups that the beam triggers.
void rs_beam_break_groups(rs_actor *actor, uint32_t beam);

// ---- the vehicle as a whole

// Unit vectors, not made square to each other. One that cannot be told is zero.
typedef struct rs_frame {
    rs_vec forward, up, right;
} rs_frame;

rs_frame rs_actor_frame(const rs_actor *actor);

// `forward`, turned by the vehicle's heading offset.
rs_vec rs_actor_heading(const rs_actor *actor);

// The smoothed g-forces, as x forward, y up and z right: 0, 1, 0 at rest.
rs_vec rs_actor_g_force(const rs_actor *actor);

// ---- controls and signals

// These three need a key and an index that the rig has.
static inline float rs_control(const rs_actor *actor, uint32_t key, uint32_t index) {
    return actor->controls.present[actor->rig->first_control[key] + index];
}

// True for the whole of the tick at which it took a new value.
static inline bool rs_control_changed(const rs_actor *actor, uint32_t key, uint32_t index) {
    uint32_t at = actor->rig->first_control[key] + index;
    return actor->controls.present[at] != actor->controls.previous[at];
}

static inline bool rs_control_on(const rs_actor *actor, uint32_t key) {
    return rs_control(actor, key, 0) != 0;
}

// Reads any family's signal, or a control in force. False if the rig lacks it.
bool rs_actor_signal(const rs_actor *actor, uint32_t key, uint32_t index, double *value);

#endif
