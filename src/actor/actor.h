// An actor's state, and the access to its nodes and beams that force families use.
//
// Positions are floats about the actor's origin. Nodes and beams go by the description's numbers.
#ifndef RS_ACTOR_ACTOR_H
#define RS_ACTOR_ACTOR_H

#include "actor/bus.h"
#include "actor/scene.h"

#include <rigsim/events.h>
#include <rigsim/rig.h>

// Motion is kept twice: in rows for whole-row work, and in quads for fetching by index. The force on a node
// is the sum of the two.
typedef struct rs_nodes {
    rs_node_row *rows;
    rs_quad *position, *velocity, *force;
} rs_nodes;

enum {
    RS_BEAM_BROKEN = 1 << 0,
    RS_BEAM_BENT = 1 << 1,
    RS_BEAM_FAILED = 1 << 2, // its own load passed its strength, even if it was then spared
};

typedef struct rs_beams {
    rs_beam_block *blocks;
    rs_beam_wear *wear;    // the rig's own, not to be written, unless that wears
    uint8_t *flags;        // RS_BEAM_*
    uint32_t *overloaded;  // a bit for each beam, between the vector pass and the settling of overloads
    rs_floats *felt_rates; // m/s, low-passed, for each smoothed block
    uint32_t broken_count;
    uint32_t failures; // rises whenever a beam gains RS_BEAM_FAILED
    double absorbed;   // J, in yielding and breaking
    double unbent;     // J of bending that has been undone, and does not count when it is done again
} rs_beams;

// Torsion bars, in the description's order.
typedef struct rs_bar_lanes {
    rs_floats rest_twist, torque;
    rs_floats intact; // 1 or 0
} rs_bar_lanes;

// What has gone from the surface. The arrays are NULL if nothing can tear.
typedef struct rs_tears {
    bool *faces, *triangles;
    uint32_t count; // of faces
} rs_tears;

typedef enum rs_fate {
    RS_ATTACHED,
    RS_DEBRIS,  // it has come off
    RS_RETIRED, // and has left the world: it no longer moves or meets anything
} rs_fate;

// An array each, by node.
typedef struct rs_debris {
    uint8_t *fates;
    uint32_t count; // of nodes that are not attached
    // Caches and scratch.
    uint32_t *pieces; // the first node of the piece that it is in
    float *masses;
    uint8_t *marks;
    uint64_t joints; // as of which the pieces are true
    bool is_whole;   // there is only one
} rs_debris;

// An array each, by wheel, padded to whole blocks and aligned.
typedef struct rs_wheels {
    float *torque; // N m: set by the powertrain before the wheel stage applies it
    float *speed;  // m/s at the ring, measured by that stage; 0 once detached
    float *angle;  // rad
    bool *detached;
} rs_wheels;

enum {
    RS_TICKS_TO_SETTLE = 3, // a pulse rises, falls, and is forgotten
    RS_TICKS_PER_SECOND = RIGSIM_STEPS_PER_SECOND / RIGSIM_STEPS_PER_TICK,
    RS_TICKS_TO_SLEEP = RS_SECONDS_TO_SLEEP * RS_TICKS_PER_SECOND,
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
    rs_vec idle_centre;         // the same, when it last began to idle
    rs_vec idle_axes[2];        // its x and y then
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
    rs_bar_lanes *bars;
    rs_tears tears;
    rs_debris debris;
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
    struct rs_tuning *tuning;
    struct rs_airflow *airflow;
    float *thrusts;    // N, of each thruster
    uint32_t *latches; // RIGSIM_LATCH_*
    struct rs_hover *hover;
    struct rs_view *view;
    struct rs_puppet *puppet; // NULL unless it is following updates; a block of its own

    // Measured at each tick, and when the host moves nodes.
    rs_box bounds;
    rs_box velocities;                   // the least and greatest along each axis
    rs_box body_bounds, body_velocities; // the same, without debris
    rs_vec centre;                       // the mean position of the body, unweighted
    rs_senses senses;

    float mass;    // kg, with the payload as scaled
    uint32_t mode; // RIGSIM_MODE_*
    rs_vec spin;   // rad/s at which the host has set it turning while it is kinematic
    bool asleep, blown_up;
    bool was_drowsy; // until it was woken, since the last tick
    uint32_t idle_ticks;
    rs_load loads[RIGSIM_MAX_NODE_LOADS];
    uint32_t load_count;
    rs_events events;

    rigsim_actor handle;
    uint32_t slot;
    uint32_t island; // its number, or RIGSIM_NONE while it is not being stepped
    rigsim_spawn_options spawn;
    size_t bytes; // of the block that holds this struct and all its state
};

// Whether forces move it at present.
static inline bool rs_actor_is_live(const rs_actor *actor) {
    return actor->mode == RIGSIM_MODE_DYNAMIC && !actor->asleep && !actor->blown_up;
}

// The present step. The scene's count lags while islands are being stepped, and an actor outside them has not
// been told the time.
static inline uint64_t rs_actor_now(const rs_actor *actor) {
    return actor->step > actor->scene->step ? actor->step : actor->scene->step;
}

// Asleep, or so near it that a new force might not be seen to move it in time.
static inline bool rs_actor_is_drowsy(const rs_actor *actor) {
    return actor->idle_ticks >= RS_TICKS_TO_SLEEP - RS_TICKS_PER_SECOND;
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
    RS_ASSERT(node < rig->node_count);
    return rig->layout.quad_of_node[node];
}

// For an rs_picks into actor->nodes.position, velocity or force.
static inline uint32_t rs_node_pick(const rigsim_rig *rig, uint32_t node) {
    return rs_node_quad(rig, node) * (uint32_t)sizeof(rs_quad);
}

// Empty lanes get different nodes, which keeps their sums from waiting on each other.
static inline rs_picks rs_idle_picks(void) {
    rs_picks picks;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        picks.offset[lane] = lane * (uint32_t)sizeof(rs_quad);
    return picks;
}

static inline rs_vec rs_quad_vec(const rs_quad *quad) {
    return (rs_vec){quad->x, quad->y, quad->z};
}

static inline rs_vec rs_lane_vec(const rs_vecs *vecs, uint32_t lane) {
    RS_ASSERT(lane < RS_LANES);
    return (rs_vec){vecs->x.lane[lane], vecs->y.lane[lane], vecs->z.lane[lane]};
}

static inline void rs_set_lane_vec(rs_vecs *vecs, uint32_t lane, rs_vec value) {
    RS_ASSERT(lane < RS_LANES);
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

static inline uint32_t rs_beam_slot(const rigsim_rig *rig, uint32_t beam) {
    RS_ASSERT(beam < rig->beam_count);
    return rig->layout.slot_of_beam[beam];
}

// One of a beam's values in its block, such as RS_BEAM_VALUE(actor, beam, stress). Machinery may write
// rest_length, and the stress of an idle beam that it steps itself.
#define RS_BEAM_VALUE(actor, beam, field)                                                                    \
    RS_FIELD_LANE((actor)->beams.blocks, field, rs_beam_slot((actor)->rig, beam))

static inline bool rs_beam_is_broken(const rs_actor *actor, uint32_t beam) {
    RS_ASSERT(beam < actor->rig->beam_count);
    return actor->beams.flags[beam] & RS_BEAM_BROKEN;
}

// Ignored once the beam is broken.
static inline void rs_beam_set_rates(rs_actor *actor, uint32_t beam, float spring, float damping) {
    if (rs_beam_is_broken(actor, beam))
        return;
    RS_BEAM_VALUE(actor, beam, spring) = spring;
    RS_BEAM_VALUE(actor, beam, damping) = damping;
}

// Moves a rest length or twist whose nominal part changes. What yielding has added to it is kept, and without
// that the result is exact, so rounding does not gather.
static inline void rs_shift_rest(float *value, float before, float after) {
    *value = rs_limit(after + (*value - before), RIGSIM_UNLIMITED);
}

// The body answers these two for any family.

// Breaks one beam and raises its event, without setting off its groups.
void rs_beam_break(rs_actor *actor, uint32_t beam);

// Sets off the groups that the beam triggers.
void rs_beam_break_groups(rs_actor *actor, uint32_t beam);

// ---- the vehicle as a whole

static inline bool rs_node_has_come_off(const rs_actor *actor, uint32_t node) {
    RS_ASSERT(node < actor->rig->node_count);
    return actor->debris.fates[node] != RS_ATTACHED;
}

static inline bool rs_node_is_retired(const rs_actor *actor, uint32_t node) {
    return actor->debris.fates[node] == RS_RETIRED;
}

// A node that stands for the body: the centre node, unless that has come off.
static inline uint32_t rs_anchor_node(const rs_actor *actor) {
    uint32_t node = actor->rig->vehicle->centre_node;
    for (uint32_t other = 0; rs_node_has_come_off(actor, node) && other < actor->rig->node_count; other++)
        node = other;
    return node;
}

rs_frame rs_actor_frame(const rs_actor *actor);

// The frame's `forward`.
rs_vec rs_actor_heading(const rs_actor *actor);

// The smoothed g-forces, as x forward, y up and z right: 0, 1, 0 at rest.
rs_vec rs_actor_g_force(const rs_actor *actor);

// ---- controls and signals

// These three need a key and an index that the rig has.
static inline float rs_control(const rs_actor *actor, uint32_t key, uint32_t index) {
    RS_ASSERT(key < RS_CONTROL_KEYS && index < rigsim_rig_key_count(actor->rig, key));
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

// The world answers this for a puppet: what its updates say of a signal. False if they do not carry it.
bool rs_puppet_signal(const rs_actor *actor, uint32_t key, uint32_t index, double *value);

// A signal or a control, or 0 if the rig lacks it.
static inline float rs_reading(const rs_actor *actor, uint32_t key, uint32_t index) {
    double value;
    return rs_actor_signal(actor, key, index, &value) ? rs_bounded((float)value) : 0;
}

#endif
