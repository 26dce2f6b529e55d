// Couplings: hooks, ties, ropes and slide nodes. Each has one grip, on its own actor or on another.
//
// Grips are taken between steps, when every actor can be searched. During a step a grip can only be lost,
// and that changes nothing outside its own actor until the next tick.
#ifndef RS_MACHINERY_LINKS_H
#define RS_MACHINERY_LINKS_H

#include "machinery/ram.h"

// m: actors that are suddenly this much further apart than their link allows let go of each other.
#define RS_PARTING_GAP 0.25f

enum {
    RS_LINK_KINDS = RIGSIM_LINK_SLIDE_NODE + 1,
};

// One beam of a rail.
typedef struct rs_segment {
    uint32_t beam;
    uint32_t a, b;           // nodes, in the rail's direction
    uint32_t previous, next; // segments; RIGSIM_NONE at an open end
} rs_segment;

typedef struct rs_links_model {
    uint32_t first_grip[RS_LINK_KINDS + 1]; // grips are ordered by kind, and then by row
    const uint32_t *node_of_grip;
    const rs_segment *segments;
    const uint32_t *first_segment; // of each rail, and then their number; a faulty rail has none
    uint32_t segment_count;
    const uint64_t *anchor_order; // rows, in the low words
    uint32_t anchor_leaves;       // of their tree: a power of two, or 0 without anchors
} rs_links_model;

typedef struct rs_grip {
    rigsim_actor other; // 0 for its own actor
    uint32_t target;    // a node, or for a slide node a segment; RIGSIM_NONE while it holds nothing
    bool tightening;    // a hook or a tie is shortening, or a rope's end has yet to jump
    bool lost;          // a slide node has been torn off
    float slack;        // m of extra play that a slide node has while it is drawn on to a rail
    float delay;        // s until a hook may lock by itself
} rs_grip;

typedef struct rs_links {
    rs_grip *grips;
    uint32_t holding[RS_LINK_KINDS]; // how many grips of each kind
    bool busy;                       // any does
    bool attach_pending;             // slide nodes are to look for rails at the next tick
    bool reseat_pending;             // a restore has left slide nodes on rails that may be numbered anew
    float brake;                     // what it passes to its trailers; worked out afresh at each tick
    // Scratch for one round of searches among its anchors.
    rs_box *anchor_boxes;
    bool *is_taken; // by node
    bool is_surveyed;
} rs_links;

static inline uint32_t rs_grip_count(const rigsim_rig *rig, uint32_t kind) {
    return rig->links ? rig->links->first_grip[kind + 1] - rig->links->first_grip[kind] : 0;
}

static inline rs_grip *rs_grip_at(const rs_actor *actor, uint32_t kind, uint32_t row) {
    return &actor->links->grips[actor->rig->links->first_grip[kind] + row];
}

static inline bool rs_grip_holds(const rs_grip *grip) {
    return grip->target != RIGSIM_NONE;
}

// ---- grips.c

// The actor that a grip holds, or NULL.
rs_actor *rs_grip_actor(const rs_actor *actor, uint32_t kind, const rs_grip *grip);

// A snapshot's targets cannot be checked as they are restored, when the other actor may not exist yet.
static inline bool rs_target_exists(const rigsim_rig *rig, uint32_t kind, uint32_t target) {
    if (kind != RIGSIM_LINK_SLIDE_NODE)
        return target < rig->node_count;
    return rig->links && target < rig->links->segment_count;
}

// The actor that a grip holds during a step, when it must also be taking part in this actor's island.
static inline rs_actor *rs_grip_partner(rs_actor *actor, uint32_t kind, const rs_grip *grip) {
    if (!grip->other)
        return rs_target_exists(actor->rig, kind, grip->target) ? actor : NULL;
    rs_actor *other = rs_grip_actor(actor, kind, grip);
    if (!other || !actor->bus.link_group || other->bus.link_group != actor->bus.link_group)
        return NULL;
    return other->mode == RIGSIM_MODE_DISABLED || other->asleep || other->blown_up ? NULL : other;
}

// Only between steps. It wakes both actors.
void rs_grip_take(rs_actor *actor, uint32_t kind, uint32_t row, rs_actor *other, uint32_t target);
// Nothing happens if it holds nothing.
void rs_grip_drop(rs_actor *actor, uint32_t kind, uint32_t row);
void rs_grips_count(rs_actor *actor);

// The nearest of something that has been found so far.
typedef struct rs_search {
    rs_point from;
    float distance;  // m; at first the range
    rs_actor *actor; // NULL until something is found
    uint32_t target;
} rs_search;

// Whether an actor can be caught and may have something nearer. If so, gives `from` about its origin.
bool rs_search_reaches(const rs_search *search, const rs_actor *actor, rs_vec *from);

// Pushes a node of a partner, unless forces do not move that actor.
static inline void rs_partner_push(rs_actor *partner, uint32_t node, rs_vec force) {
    if (partner->mode == RIGSIM_MODE_DYNAMIC)
        rs_node_push(partner, node, force);
}

// Steps the beam of a hook or a tie.
void rs_tether_pull(rs_actor *actor, uint32_t kind, uint32_t row, uint32_t beam);

// Whether the beam of a hook or a tie is one that the beam pass leaves alone, and whole.
static inline bool rs_tether_is_usable(const rs_actor *actor, uint32_t beam) {
    return actor->rig->beams[beam].flags & RIGSIM_BEAM_IDLE && !rs_beam_is_broken(actor, beam);
}

// ---- anchor_tree.c

typedef struct rs_anchor_search {
    rs_search nearest;
    uint32_t kind;      // of the grip that wants one, which is the same throughout a round
    uint32_t row, leaf; // of the nearest
} rs_anchor_search;

void rs_anchors_compile(rs_links_model *model, rigsim_rig *rig);
// No node may move, and no grip be dropped, until the last search of the round.
void rs_anchors_begin_round(rs_scene *scene);
// Looks for a nearer free anchor of `owner`, which may be NULL, on any node but `except`.
void rs_anchors_search(rs_anchor_search *search, rs_actor *owner, uint32_t except);
// For the rest of the round, what the search found is taken.
void rs_anchors_take(const rs_anchor_search *search);

// ---- each kind

void rs_hooks_tick(rs_actor *actor);
void rs_hooks_reel(rs_actor *actor);
void rs_hooks_pull(rs_actor *actor);

void rs_ties_set(rs_actor *actor, bool tied);
void rs_ties_pull(rs_actor *actor);
void rs_ropes_set(rs_actor *actor, bool locked);
void rs_ropes_carry(rs_actor *actor);

void rs_rails_compile(rs_links_model *model, rigsim_rig *rig, rs_log *log);
void rs_slides_reset(rs_actor *actor);
// Once every actor is restored.
void rs_slides_reseat(rs_actor *actor);
void rs_slides_set(rs_actor *actor, bool attached);
void rs_slides_pull(rs_actor *actor);

// Further from a joint than this many times its gap, a node is nearer to the next segment only if the rail
// doubles back to within 6 degrees, and then it is better left where it is.
#define RS_END_ZONE 20.0f

static inline bool rs_segment_is_broken(const rs_actor *owner, const rs_segment *segment) {
    return segment->beam != RIGSIM_NONE && rs_beam_is_broken(owner, segment->beam);
}

// Of up to eight slide nodes, a bit for each that it has dealt with.
RS_DECLARE_KERNEL(uint32_t, rs_pull_plain_slides, (rs_actor * actor, uint32_t first, uint32_t count));

// ---- between actors

// Sets every actor's link group and linked mass from the grips.
void rs_links_group(rs_scene *scene);
bool rs_is_forwarding(const rs_actor *actor);
void rs_forward_commands(rs_actor *source);
void rs_forward_brakes(rs_scene *scene);

// ---- links.c

void rs_links_compile(rigsim_rig *rig, rs_log *log);
void rs_links_lay_out(rs_actor *actor, rs_carver *carver);
void rs_links_reset(rs_actor *actor);
// Drops a grip between steps, and wakes both actors.
void rs_let_go(rs_actor *holder, uint32_t kind, uint32_t row);
// For any actor, since one without couplings of its own can be held by others.
void rs_links_release(rs_actor *actor);
void rs_links_transfer(rs_actor *actor, rs_archive *archive);

#endif
