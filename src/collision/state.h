// What contact keeps in a rig and in an actor. Nodes go by their quads here, as the kernels see them.
#ifndef RS_COLLISION_STATE_H
#define RS_COLLISION_STATE_H

#include "collision/colliders.h"
#include "collision/geometry.h"
#include "collision/grip.h"

enum {
    RS_FRAME_NODES = 3,
    RS_HINTS = 24,
    RS_LEDGER_LINES = 2,
    RS_PARTNERS = 4,
};

typedef struct rs_node_traits {
    float friction, area, volume;
    uint32_t part; // its wheel, or the wheel count for the body
} rs_node_traits;

// For one row, a bit for each lane whose node meets such things.
typedef struct rs_row_roles {
    uint8_t ground, self, linked, others;
} rs_row_roles;

typedef struct rs_triangle {
    uint32_t quads[3];
    uint32_t name;   // among the model's surface names
    uint32_t number; // in the description
    bool is_hull;
} rs_triangle;

typedef struct rs_collision_model {
    rs_node_traits *traits; // by quad
    const rs_grip *grip;    // NULL if the rig keeps to the usual law
    rs_row_roles *roles;    // by row
    rs_triangle *triangles; // each distinct one that has three corners
    const char **surface_names;
    uint32_t triangle_count, surface_name_count;
    float range; // m
    bool meets_others, meets_linked, is_firm;

    // The nodes on which self-collision depends, and three of them that give the rig a frame.
    rs_picks *watched;
    uint32_t watched_blocks; // 0 without self-collision
    uint32_t frame_quads[RS_FRAME_NODES];
} rs_collision_model;

// What a wheel, or the body, has touched in this tick, and its means over the tick before.
typedef struct rs_part_tally {
    float load_sum, slip_sum; // N, and N m/s
    uint32_t quad, surface;   // of its latest contact
    uint64_t other;
    float load, slip, last_surface; // as the signals give them
} rs_part_tally;

typedef struct rs_impact {
    float speed; // m/s; 0 for none
    uint32_t quad, surface;
    uint64_t other;
} rs_impact;

// Where a node of a parked actor came down.
typedef struct rs_anchor {
    uint32_t quad, idle_ticks;
    rs_vec position, velocity; // the velocity is its surface's
} rs_anchor;

// Impulse that has yet to be handed to a collider.
typedef struct rs_ledger_line {
    rs_collider *collider;
    rs_impulse impulse;
} rs_ledger_line;

typedef struct rs_node_hint {
    rs_facet_hint facet;
    uint32_t quad, slot; // the node that it is for, and the low half of the collider's handle
} rs_node_hint;

// A node at one of this actor's triangles, remembered for as long as it stays there.
typedef struct rs_touch {
    rigsim_actor other;      // whose node it is; 0 for this actor
    uint32_t triangle, node; // the node by the description's number, which outlasts any layout
    float side;              // 1 if it belongs in front, -1 if behind
    float allowance;         // m of depth that it came with, which is given back gently
    float anchor[2];         // where friction holds it: the weights of the second and third corners
} rs_touch;

// Up to eight pairs of a triangle and a node of one actor, which may come to touch.
typedef struct rs_pair_block {
    rs_picks nodes;
    uint32_t triangles[RS_LANES];
    rs_actor *other;
    uint16_t count;
    uint16_t known; // a bit for each pair that is among the touches already
} rs_pair_block;

typedef struct rs_pair_list {
    rs_pair_block *blocks;
    uint32_t count, capacity;
    bool holds;        // it has every pair that was within `margin` of touching when it was made
    uint32_t partings; // the actor's, as of which the blocks' `known` bits are true
    float margin;      // m
} rs_pair_list;

typedef struct rs_collision {
    // State.
    rs_part_tally *tallies; // the wheels and then the body
    rs_impact impact;
    uint32_t buried_ticks; // for which the ground still pushes gently
    rs_anchor *anchors;
    uint32_t anchor_count;
    rs_vec last_centre, mean_velocity; // over the last tick
    rs_vec shear;                      // N: the sum of its parked contacts' friction in this tick
    float shear_limit;                 // N: the same of what they would give if sliding
    rs_vec steady_shear;               // N, smoothed over about a second
    bool holds_fast;                   // it drops anchors in this tick
    rs_touch *touches;                 // sorted by other, triangle and node
    uint32_t touch_count, touch_capacity;
    rigsim_actor partners[RS_PARTNERS]; // that it is entangled with
    uint32_t partner_count;
    uint32_t overflows; // in this tick
    bool met_others;    // its touches by other actors have been brought up to date in this tick
    bool has_ticked;

    // Caches, which never change a result.
    rs_floats *clearance;   // by row: m that each node can move before it meets a solid
    double jolts;           // the world's, as last taken from those
    uint64_t cleared_until; // the step for which they hold
    rs_filter filter;       // with which they were found
    rs_node_hint hints[RS_HINTS];
    uint8_t *hint_of_quad, *anchor_of_quad;
    uint32_t next_hint;
    rs_ledger_line ledger[RS_LEDGER_LINES];
    uint32_t ledger_count;
    uint8_t *surfaces;      // the number of each of the model's surface names
    uint32_t surface_count; // that the world had when those were looked up
    rs_pair_list own_pairs, foreign_pairs;
    uint32_t partings;  // rises whenever touches are forgotten
    float foreign_cut;  // the part of its island's margin that foreign_pairs has no room for
    rs_vecs *shape;     // where the watched nodes were in the rig's frame when own_pairs was made
    rs_basis frame;     // that frame, as last measured
    uint32_t shape_age; // steps since
    rs_box box;         // of its nodes, when foreign_pairs was made
    // In the first actor of an island: m of closing that its lists allow, and how much has been used.
    float island_margin, island_closing;
} rs_collision;

// Controls are put in force only at a live actor's ticks. A filter cannot wait for that: a ghost must pass
// through others from its first step, and while it is kinematic.
static inline rs_filter rs_actor_filter(const rs_actor *actor) {
    bool is_in_force = actor->collision->has_ticked && rs_actor_is_live(actor);
    const float *values = is_in_force ? actor->controls.present : actor->controls.requested;
    const uint32_t *first = actor->rig->first_control;
    return rs_filter_of(
        (uint32_t)rs_clamp(values[first[RIGSIM_CONTROL_COLLISION_LAYERS]], 0, RIGSIM_ALL_LAYERS),
        (uint32_t)rs_clamp(values[first[RIGSIM_CONTROL_IGNORED_LAYERS]], 0, RIGSIM_ALL_LAYERS));
}

static inline bool rs_is_torn(const rs_actor *actor, const rs_triangle *triangle) {
    return actor->tears.triangles && actor->tears.triangles[triangle->number];
}

static inline rs_vec rs_quad_position(const rs_actor *actor, uint32_t quad) {
    return rs_quad_vec(&actor->nodes.position[quad]);
}

static inline rs_vec rs_quad_velocity(const rs_actor *actor, uint32_t quad) {
    return rs_quad_vec(&actor->nodes.velocity[quad]);
}

static inline uint32_t rs_quad_at(uint32_t row, uint32_t lane) {
    return row * RS_LANES + rs_quad_of_lane(lane);
}

void rs_compile_collision(rigsim_rig *rig, rs_log *log);

// Notes a node in a snapshot by its number in the description.
void rs_archive_quad(rs_archive *archive, const rigsim_rig *rig, uint32_t *quad);

// The same for one of a model's triangles.
void rs_archive_triangle(rs_archive *archive, const rs_collision_model *model, uint32_t *index);

#endif
