// What contact keeps in a world: surfaces, colliders and the tree that finds them.
#ifndef RS_COLLISION_COLLIDERS_H
#define RS_COLLISION_COLLIDERS_H

#include "actor/actor.h"
#include "collision/broad_phase.h"
#include "collision/surfaces.h"

#include <stdatomic.h>

// Impulse and then angular impulse, in whole millionths that wrap as two's complement. Integers add up to the
// same whatever the order, so threads and the slicing of time cannot change them.
typedef struct rs_impulse {
    uint64_t parts[6];
} rs_impulse;

#define RS_IMPULSE_UNIT 1e-6 // N s, or N m s

typedef struct rs_placing {
    rs_point position;
    rs_basis basis;
} rs_placing;

typedef struct rs_filter {
    uint32_t layers, ignored;
} rs_filter;

// The lists that keep no order.
typedef enum rs_collider_list {
    RS_SOLIDS,
    RS_TRAVELLERS,
    RS_COLLIDER_LISTS,
} rs_collider_list;

// Ghosts pass through their own kind, so thousands may be in one place. They have a tree of their own, which
// their own searches can leave out.
enum {
    RS_SOLID_ACTORS,
    RS_GHOSTS,
    RS_ACTOR_TREES,
};

typedef struct rs_collider {
    rigsim_collider handle; // 0 in a free slot
    uint32_t generation;
    rigsim_collider owner; // whose removal takes this one too, or 0
    bool owns_others;
    rigsim_collider_options options; // as of `posed_at`
    uint64_t posed_at;               // step
    rs_placing pose;                 // the same
    rs_vec velocity, angular_velocity;
    bool slides;     // its surface moves
    bool travels;    // and so does its shape
    bool is_turned;  // from the world's axes, now or later
    bool is_matched; // with one of a snapshot's, while that is being restored
    bool has_mass;
    rs_box extent;      // in its own axes; not of a plane
    float radius;       // m from its position to its farthest point
    rs_box bounds;      // in the world, until the end of the tick
    uint64_t edited_at; // the count of edits, at its last
    uint32_t places[RS_COLLIDER_LISTS];
    // With mass. See rigid_bodies.h.
    float mobility;       // s/kg: the speed that it gains in a step, per N
    rs_vec spin_mobility; // the same about its own axes, per N m
    uint32_t claimant;    // the slot, plus 1, of an actor in its island; 0 while it has none
    uint32_t next_body;   // the slot of the next in that island
    rs_impulse impulse;
    atomic_flag lock; // of the impulse, while islands are being stepped
} rs_collider;

typedef struct rs_colliders {
    rs_array surfaces;              // of rs_surface
    rs_array slots;                 // of rs_collider
    rigsim_collider default_ground; // 0 if the world was made without

    // These have room for `capacity` colliders, in one block.
    uint32_t capacity;
    void *block;
    size_t block_bytes;
    uint32_t *planes;     // slots, in ascending order
    uint32_t *solids;     // anything but a plane
    uint32_t *travellers; // a conveyor is one too
    uint32_t plane_count, solid_count, traveller_count;
    uint32_t *taken; // a bit for each slot
    uint32_t first_free_word;
    uint64_t *claimed; // the slots of the bodies that are in islands
    uint32_t claimed_count;
    uint32_t body_count;   // of colliders with mass
    rs_array first_bodies; // of slots, by island

    rs_broad_phase index; // of the solids
    rs_broad_phase actors[RS_ACTOR_TREES];
    rs_filter ghost_filter; // what all ghosts have in common

    float fastest;  // m/s, of any solid's surface
    uint64_t edits; // counts changes to colliders, and the sweeps of those that travel

    bool no_caches; // test everything against everything at every step, to check the caches by
} rs_colliders;

// The most room that is looked for round a node.
#define RS_SEARCH_RADIUS 2.0f // m

static inline const rs_surface *rs_surface_at(const rs_colliders *colliders, uint32_t number) {
    return (const rs_surface *)colliders->surfaces.items + number;
}

static inline rs_collider *rs_collider_at(const rs_colliders *colliders, uint32_t slot) {
    return (rs_collider *)colliders->slots.items + slot;
}

// NULL if it is gone.
rs_collider *rs_find_collider(const rs_colliders *colliders, rigsim_collider handle);

// The host's value for an actor or a collider; 0 if it is gone.
uint64_t rs_user_of(const rs_scene *scene, uint64_t handle);

// The order in which colliders act on one node. It goes by place and size before slot, so that peers who
// stream the same tiles in different orders get the same bits.
bool rs_collider_precedes(const rs_collider *a, const rs_collider *b);

static inline rs_filter rs_filter_of(uint32_t layers, uint32_t ignored) {
    return (rs_filter){layers ? layers : 1, ignored};
}

static inline bool rs_filters_meet(rs_filter a, rs_filter b) {
    return !((a.layers & b.ignored) | (b.layers & a.ignored));
}

// It meets all that either does, and perhaps more.
static inline rs_filter rs_common_filter(rs_filter a, rs_filter b) {
    return (rs_filter){a.layers & b.layers, a.ignored & b.ignored};
}

// By one of an actor's sets of control values.
static inline rs_filter rs_filter_in(const rs_actor *actor, const float *values) {
    const uint32_t *first = actor->rig->first_control;
    return rs_filter_of(
        (uint32_t)rs_clamp(values[first[RIGSIM_CONTROL_COLLISION_LAYERS]], 0, RIGSIM_ALL_LAYERS),
        (uint32_t)rs_clamp(values[first[RIGSIM_CONTROL_IGNORED_LAYERS]], 0, RIGSIM_ALL_LAYERS));
}

static inline rs_filter rs_collider_layers(const rs_collider *collider) {
    return rs_filter_of(collider->options.layers, collider->options.ignored_layers);
}

// For the contact of immovable colliders. No actor meets one with mass there, since some other island may be
// moving it: ask this before reading anything of its motion.
static inline rs_filter rs_collider_filter(const rs_collider *collider) {
    return collider->has_mass ? (rs_filter){0, RIGSIM_ALL_LAYERS} : rs_collider_layers(collider);
}

// ---- motion

#define RS_FASTEST_COLLIDER 1e4 // m/s, or rad/s

// Its options, with the pose that it has at a step.
rigsim_collider_options rs_collider_options_at(const rs_collider *collider, uint64_t step);
rs_placing rs_travelled_pose(const rs_collider *collider, uint64_t step);

static inline rs_placing rs_collider_pose(const rs_collider *collider, uint64_t step) {
    return collider->travels ? rs_travelled_pose(collider, step) : collider->pose;
}

// Of its surface, at an offset from its position.
static inline rs_vec rs_collider_velocity(const rs_collider *collider, rs_vec offset) {
    return rs_add(collider->velocity, rs_cross(collider->angular_velocity, offset));
}

bool rs_collider_options_valid(const rs_colliders *colliders, const rigsim_collider_options *options);

// Gives it checked options as of a step, and wakes nothing.
void rs_collider_define(rs_collider *collider, const rigsim_collider_options *options, uint64_t step);

// Work out the rest of a collider from its options and `posed_at`: all of it, or what follows from its
// motion.
void rs_collider_prepare(rs_collider *collider, uint64_t step);
void rs_collider_prepare_motion(rs_collider *collider);

// Round its shape, in its own axes; and the distance from its position to the farthest corner of that.
rs_box rs_extent_of(const rigsim_collider_options *options);
float rs_reach_of(rs_box extent);

// Round a box that has been turned.
rs_box rs_box_turned(rs_box box, const rs_basis *basis);

// Sets its bounds for a tick from this step.
void rs_collider_sweep(rs_collider *collider, uint64_t step);

// ---- the index

// Makes room for this many colliders; false if out of memory.
bool rs_reserve_colliders(rs_colliders *colliders, const rigsim_allocator *allocator, uint32_t count);

// The lowest; it may be the one past the last.
uint32_t rs_free_collider_slot(rs_colliders *colliders);

// Follows any change of a collider, its removal too.
void rs_index_collider(rs_colliders *colliders, rs_collider *collider);

// m/s, of any point at which a node may be looking at it.
float rs_top_speed(const rs_collider *collider);

// A search for the colliders whose layers a filter meets: all planes, and then the solids whose bounds
// overlap a box.
typedef struct rs_collider_search {
    const rs_colliders *colliders;
    rs_filter filter;
    uint32_t planes_seen;
    rs_broad_search solids;
} rs_collider_search;

rs_collider_search rs_colliders_within(const rs_scene *scene, rs_box box, rs_filter filter);

// NULL at the end.
rs_collider *rs_next_collider(rs_collider_search *search);

// At the end of a tick: sweeps the travelling colliders over the next, and wakes what is in their way.
void rs_index_advance(rs_scene *scene, uint64_t step);

void rs_wake_near_collider(rs_scene *scene, const rs_collider *collider, uint64_t step);

// ---- the family's part in a world's life

rigsim_status rs_open_colliders(rs_scene *scene);
void rs_close_colliders(rs_scene *scene);
void rs_transfer_colliders(rs_scene *scene, rs_archive *archive);

#endif
