// What contact keeps in a rig and in an actor. Nodes go by their quads here, as the kernels see them.
#ifndef RS_COLLISION_STATE_H
#define RS_COLLISION_STATE_H

#include "collision/colliders.h"
#include "collision/footholds.h"
#include "collision/geometry.h"
#include "collision/grip.h"
#include "collision/impulses.h"
#include "collision/shape_watch.h"
#include "collision/skin.h"

// m^4: a face whose doubled area, squared, is less than this has no normal and meets nothing.
#define RS_LEAST_AREA_SQUARED 1e-12f

enum {
    RS_COMPANY_SIZE = 8,
    RS_MOST_PAIRS = 1 << 20, // in a list
    RS_SHAKEN_TICKS = 3,
    RS_HITCH_TICKS = 50,
};

typedef struct rs_node_traits {
    float friction, area, volume;
    uint32_t part; // its wheel, or the wheel count for the body
} rs_node_traits;

typedef struct rs_collision_model {
    rs_node_traits *traits; // by quad
    const rs_grip *grip;    // NULL if the rig keeps to the usual law
    uint8_t *grounded;      // by row: a bit for each lane whose node meets colliders
    rs_skin skin;
    rs_watch_model watch;
    float range; // m
    bool is_firm, is_fixed;
} rs_collision_model;

// What a wheel, or the body, has touched in this tick, and its means over the tick before.
typedef struct rs_part_tally {
    float load_sum, slip_sum; // N, and N m/s
    uint32_t quad, surface;   // of its latest contact
    uint64_t other;
    rs_vec friction_sum;            // N
    float load, slip, last_surface; // as the signals give them
    float longitudinal, lateral;    // N, likewise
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

// Two features that may soon touch. See pairs.h.
typedef struct rs_pair {
    uint32_t quads[4];
    uint32_t partner; // the slot of another actor, or a place among the ridges
    uint8_t flags;    // RS_PAIR_*
    uint8_t wait;     // steps before it need be looked at
    uint8_t surface;  // among the names of the first feature's skin
    int8_t normal[3]; // roughly, from the first towards the side on which the second belongs
} rs_pair;

typedef enum rs_list_kind {
    RS_OWN_PAIRS,
    RS_FOREIGN_PAIRS,
    RS_RIDGE_PAIRS,
    RS_LIST_KINDS,
} rs_list_kind;

// How fast an actor's pairs with others change. See RS_PACES.
typedef enum rs_pace {
    RS_CALM,
    RS_JOSTLING,
    RS_BRISK,
    RS_FAST,
    RS_PACE_COUNT,
} rs_pace;

typedef struct rs_pair_list {
    rs_pair *pairs;
    uint32_t count, capacity;
    bool is_stale; // it must be made again before the next step
} rs_pair_list;

// The part of a collider's ridge that is near an actor, as it was when the pairs were listed.
typedef struct rs_ridge {
    rs_vec ends[2], velocities[2];
    rs_vec outward;
    float cone;  // the cosine from that within which it pushes
    float range; // m
    uint32_t surface;
    rigsim_collider collider;
    bool is_round, travels;
} rs_ridge;

// Some other actors.
typedef struct rs_company {
    rigsim_actor actors[RS_COMPANY_SIZE];
    uint32_t count;
} rs_company;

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
    uint32_t still_ticks;              // in a row, up to as many as it takes to settle
    bool holds_fast;                   // it drops anchors in this tick
    rs_pair_list lists[RS_LIST_KINDS];
    rs_shape_watch watch;
    rs_ridge *ridges;
    uint32_t ridge_count, ridge_capacity;
    uint32_t ridge_age; // steps
    uint32_t *torn;     // by patch: the features that have gone
    bool has_torn;
    rs_company entangled, parting; // see wrecks.h
    uint32_t hitch_group,
        hitch_ticks;       // the link group that it was hitched in, and for how long that still counts
    uint32_t pace;         // an rs_pace, for this tick
    uint32_t shaken_ticks; // for which it still counts as being hit
    bool is_crowded;       // its list of those is so full that it looks ahead less far
    bool has_crashed;      // since the last tick
    uint32_t overflows;    // in this tick
    bool is_disturbed;     // the host has moved its nodes since the last step
    bool is_placed;        // and has put it somewhere new
    bool is_restored;      // all this is from a snapshot, whose moving of the nodes disturbs nothing
    bool has_ticked;
    rs_ledger ledger;

    // Caches, which never change a result.
    rs_footholds footholds;
    uint32_t last_partner, count_before_last; // where the listing of pairs with others stopped
    uint8_t *anchor_of_quad;
    uint8_t *surfaces;      // the number of each of the skin's surface names
    uint32_t *wanted;       // by patch: its features that a search of its own pairs is about
    uint32_t surface_count; // that the world had when those were looked up
    rs_tree tree;           // of its patches, as last fitted
} rs_collision;

// Controls are put in force only at a live actor's ticks. A filter cannot wait for that: a ghost must pass
// through others from its first step, and while it is kinematic.
static inline rs_filter rs_actor_filter(const rs_actor *actor) {
    bool is_in_force = actor->collision->has_ticked && rs_actor_is_live(actor);
    return rs_filter_in(actor, is_in_force ? actor->controls.present : actor->controls.requested);
}

static inline bool rs_actors_linked(const rs_actor *a, const rs_actor *b) {
    return a->bus.link_group && a->bus.link_group == b->bus.link_group;
}

// NULL unless it is being stepped with the owner.
static inline rs_actor *rs_partner_of(const rs_actor *owner, rs_list_kind kind, const rs_pair *pair) {
    if (kind == RS_OWN_PAIRS)
        return (rs_actor *)owner;
    rs_actor *partner = pair->partner < owner->scene->slot_count ? owner->scene->actors[pair->partner] : NULL;
    return partner && partner->island == owner->island && !partner->blown_up ? partner : NULL;
}

static inline void rs_quad_push(rs_actor *actor, uint32_t quad, rs_vec force) {
    rs_quad *sum = &actor->nodes.force[quad];
    sum->x += force.x, sum->y += force.y, sum->z += force.z;
}

// As it will be after this step, unless more force is added.
static inline rs_vec rs_quad_next_velocity(const rs_actor *actor, uint32_t quad) {
    const rs_node_row *row = &actor->nodes.rows[quad / RS_LANES];
    uint32_t lane = rs_lane_of_quad(quad);
    rs_vec force = rs_add(rs_lane_vec(&row->force, lane), rs_quad_vec(&actor->nodes.force[quad]));
    return rs_add_scaled(rs_quad_vec(&actor->nodes.velocity[quad]), force, row->mobility.lane[lane]);
}

static inline rs_vec rs_quad_position(const rs_actor *actor, uint32_t quad) {
    return rs_quad_vec(&actor->nodes.position[quad]);
}

static inline rs_vec rs_quad_velocity(const rs_actor *actor, uint32_t quad) {
    return rs_quad_vec(&actor->nodes.velocity[quad]);
}

// Round its nodes as they are now, but for debris.
rs_box rs_body_box(const rs_actor *actor);

void rs_compile_collision(rigsim_rig *rig, rs_log *log);

// Notes a node in a snapshot by its number in the description.
void rs_archive_quad(rs_archive *archive, const rigsim_rig *rig, uint32_t *quad);

// tearing.c
void rs_tear_skin(rs_actor *actor);
bool rs_patch_is_debris(const rs_actor *actor, uint32_t index);
void rs_transfer_tears(rs_actor *actor, rs_archive *archive);

#endif
