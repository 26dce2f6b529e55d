// Pairs of features that may soon touch: a node and a face, or two edges. Either may be a collider's.
//
// Every few steps an actor lists the pairs that their present speeds, and some slack, can bring together. At
// each step the listed pairs are kept apart before they cross, so nothing has to be caught afterwards. The
// lists are state, made on a count of steps, so no slicing of time and no snapshot changes them.
#ifndef RS_COLLISION_PAIRS_H
#define RS_COLLISION_PAIRS_H

#include "collision/state.h"

// Of a pair's four points, the first three are a face's corners or the first two an edge's ends.
enum {
    RS_PAIR_EDGES = 1 << 0,     // the last two are the ends of a second edge; otherwise the last is a node
    RS_PAIR_SWAPPED = 1 << 1,   // the first feature is the partner's, and the second the owner's
    RS_PAIR_ONE_SIDED = 1 << 2, // the node belongs in front of the face
    RS_PAIR_CROSSED = 1 << 3,   // the second is on the wrong side, which a new list must be told
    RS_PAIR_PRESSED = 1 << 4,   // in the last step
    RS_PAIR_FLAGS = (1 << 5) - 1,
};

enum {
    RS_MOST_CROSSED = 32, // pairs that one list hands on to the next
};

// A list while it is being made again.
typedef struct rs_listing {
    rs_actor *owner;
    rs_list_kind kind;
    float seconds; // that it must last
    uint32_t crossed_count;
    rs_pair crossed[RS_MOST_CROSSED];
} rs_listing;

// At a tick.
void rs_choose_period(rs_actor *actor);

// A pair that finds no room is kept apart for this step, and the list is made again at the next.
void rs_list_pair(rs_listing *listing, rs_pair *pair);

// The steps for which a pair can be left alone, given the gap that it has to close and how fast it does.
static inline uint8_t rs_steps_to_wait(float gap, float closing, float surprise) {
    float steps = gap * RIGSIM_STEPS_PER_SECOND / (rs_max(closing, 0) + surprise);
    return (uint8_t)rs_clamp(steps, 0, RIGSIM_STEPS_PER_TICK);
}

// m/s that a pair is taken to gain on its closing speed meanwhile.
static inline float rs_surprise_of(const rs_actor *owner, rs_list_kind kind) {
    const rs_collision *state = owner->collision;
    if (kind == RS_FOREIGN_PAIRS && state->period > RS_LISTING_STEPS)
        return state->period == RIGSIM_STEPS_PER_TICK ? RS_CALM_SURPRISE : RS_JOSTLING_SURPRISE;
    return kind == RS_OWN_PAIRS && !state->shaken_ticks ? RS_CALM_SURPRISE : RS_CONTACT_SURPRISE;
}

// ---- finding them

// m round each patch in its tree.
static inline float rs_skin_margin(const rs_actor *actor) {
    return actor->rig->collision->range + RS_CONTACT_SLACK / 2;
}

// Fits the actor's tree round where its patches in a role will be for some seconds, as seen from a frame that
// moves at `drift`.
RS_DECLARE_KERNEL(void, rs_fit_skin, (rs_actor * actor, rs_role role, rs_vec drift, float seconds));

// Lists the pairs between two fitted actors.
RS_DECLARE_KERNEL(void, rs_find_pairs, (rs_listing * listing, rs_actor *partner, rs_role role));

// Lists those of one fitted actor that have a wanted feature.
RS_DECLARE_KERNEL(void, rs_find_own_pairs, (rs_listing * listing, rs_vec drift));

// Lists the pairs with colliders' ridges.
void rs_find_ridge_pairs(rs_listing *listing);

// The features of a patch that are within `reach` of a line, as far as a few planes can tell.
RS_DECLARE_KERNEL(uint32_t, rs_features_near_line,
                  (const rs_actor *actor, const rs_patch *patch, const rs_ridge *line, float reach,
                   float seconds));

// ---- keeping them apart

// How a pair will stand after this step, if nothing is done.
typedef struct rs_contact {
    rs_actor *actors[2]; // of the first and second features; NULL for a collider
    uint32_t split;      // the first of the four points that belongs to the second
    float weights[4];    // of the points, in the separation from the first feature to the second
    rs_vec normal;       // towards the second
    rs_vec position;     // on the first, about the owner's origin
    rs_vec velocity;     // of the second against the first, as it will be
    float gap;           // m to the range, before this step
} rs_contact;

// False unless the features face each other. It may turn the pair's normal, and tell it to wait.
bool rs_measure_pair(const rs_actor *owner, rs_list_kind kind, rs_pair *pair, rs_contact *contact);

// Sets the normal and the wait of a pair with a ridge. False if it cannot touch within some seconds.
bool rs_aim_ridge_pair(const rs_actor *owner, rs_pair *pair, float seconds);

void rs_press_pair(rs_actor *owner, rs_list_kind kind, rs_pair *pair);
void rs_press_pairs(rs_actor *owner, rs_list_kind kind);

void rs_transfer_pairs(rs_actor *actor, rs_archive *archive);

#endif
