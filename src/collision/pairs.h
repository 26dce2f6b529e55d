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

// Of the lesser range of two rigs. Edges are held off less than faces, so what lies flat rests on its nodes
// alone.
#define RS_EDGE_RANGE_SHARE 0.5f

typedef struct rs_pace_limits {
    float speed;     // m/s, below which an actor has this pace
    uint32_t period; // steps between listings
    float surprise;  // m/s, as RS_CONTACT_SURPRISE
} rs_pace_limits;

// A slower actor lists its pairs less often. One that is being hit is not calm, and one that is crashing is
// at least brisk: a blow that nothing foretold must not use up the slack before the next listing.
static const rs_pace_limits RS_PACES[RS_PACE_COUNT] = {
    [RS_CALM] = {3, RIGSIM_STEPS_PER_TICK, RS_CALM_SURPRISE},
    [RS_JOSTLING] = {10, RIGSIM_STEPS_PER_TICK, RS_JOSTLING_SURPRISE},
    [RS_BRISK] = {20, 2 * RS_LISTING_STEPS, RS_JOSTLING_SURPRISE},
    [RS_FAST] = {FLT_MAX, RS_LISTING_STEPS, RS_CONTACT_SURPRISE},
};

static inline void rs_set_pair_normal(rs_pair *pair, rs_vec unit) {
    const float scale = 120; // leaves room for rounding
    pair->normal[0] = (int8_t)(scale * unit.x);
    pair->normal[1] = (int8_t)(scale * unit.y);
    pair->normal[2] = (int8_t)(scale * unit.z);
}

// A list while it is being made again.
typedef struct rs_listing {
    rs_actor *owner;
    rs_list_kind kind;
    float seconds;  // that it must last
    uint32_t known; // the first so many pairs are in the list already
    bool may_press; // a pair that finds no room
    uint32_t crossed_count;
    rs_pair crossed[RS_MOST_CROSSED];
} rs_listing;

// At a tick.
void rs_choose_pace(rs_actor *actor);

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
    if (kind == RS_FOREIGN_PAIRS)
        return RS_PACES[state->pace].surprise;
    if (kind == RS_OWN_PAIRS)
        return state->shaken_ticks ? RS_JOSTLING_SURPRISE : RS_CALM_SURPRISE;
    return RS_CONTACT_SURPRISE;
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

// The first of the four points that belongs to the second feature.
static inline uint32_t rs_pair_split(const rs_pair *pair) {
    return pair->flags & RS_PAIR_EDGES ? 2 : 3;
}

// A patch's face or edge, against the ridge at a place.
static inline rs_pair rs_ridge_pair(const rs_patch *patch, uint32_t feature, uint32_t place) {
    const uint32_t lane = feature % RS_LANES;
    const bool is_edge = feature >= RS_FIRST_EDGE;
    const rs_picks *points = is_edge ? patch->ends[(feature - RS_FIRST_EDGE) / RS_LANES] : patch->corners;
    return (rs_pair){{rs_picked_quad(&points[0], lane), rs_picked_quad(&points[1], lane),
                      is_edge ? 0 : rs_picked_quad(&points[2], lane)},
                     .partner = place,
                     .flags = is_edge ? RS_PAIR_EDGES : 0};
}

// One of the four points of eight pairs. Quads are in the order of rs_quad_of_lane.
typedef struct rs_pair_point {
    rs_quad positions[RS_LANES], velocities[RS_LANES], forces[RS_LANES];
    rs_vecs row_force;
    rs_floats mobility;
} rs_pair_point;

// Up to eight pairs of one list, which are measured together. Start from all zero but for the first two.
typedef struct rs_pair_batch {
    rs_actor *owner;
    rs_list_kind kind;
    uint32_t count;
    rs_pair *pairs[RS_LANES];

    // What is gathered of them.
    rs_actor *actors[RS_LANES][2];
    rs_quad *sums[RS_LANES][4]; // of the forces on each point
    rs_quad sink;               // stands for those of a point that forces do not move
    rs_pair_point points[4];
    rs_quad shifts[2][RS_LANES], centres[2][RS_LANES]; // of each feature's actor, from the owner's origin
    rs_vecs outward;
    rs_floats range, other_range, cone, is_edges, is_one_sided, is_round;

    // What is found. See rs_contact.
    rs_floats weights[4], levers[4]; // the second are times the points' mobilities
    rs_vecs normal, position;
    rs_vecs present_velocity, first_velocity; // before this step's forces, and with those that it has so far
    rs_floats chiefs[2], gap, mobility;
    rs_quad velocities[RS_LANES]; // but for the sums
    rs_quad in_hand; // of the pair whose turn it is: a quad in memory is one that compilers treat whole
} rs_pair_batch;

// A bit for each pair whose features face each other. It may turn their normals, and tell them to wait.
RS_DECLARE_KERNEL(uint32_t, rs_measure_pairs, (rs_pair_batch * batch));

// Sets the normals and the waits of pairs with ridges. A bit for each that can touch within some seconds.
RS_DECLARE_KERNEL(uint32_t, rs_aim_ridge_pairs, (rs_pair_batch * batch, float seconds));

// How a pair will stand after this step, if nothing more is done.
typedef struct rs_contact {
    rs_actor *actors[2]; // of the first and second features; NULL for a collider
    uint32_t split;      // as rs_pair_split
    uint32_t chiefs[2];  // the point of each feature that bears most
    float weights[4];    // of the points, in the separation from the first feature to the second
    rs_vec normal;       // towards the second
    rs_vec position;     // on the first, about the owner's origin
    rs_vec velocity;     // of the second against the first, as it will be
    float gap;           // m to the range, before this step
    float mobility;      // s/kg: what a force between them does to that. 0 if nothing can move there
} rs_contact;

static inline uint32_t rs_chief_in(const rs_pair_batch *batch, uint32_t side, size_t lane) {
    return (uint32_t)(int32_t)batch->chiefs[side].lane[lane];
}

static inline rs_quad rs_quad_add_scaled(rs_quad a, rs_quad b, float factor) {
    return (rs_quad){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                     a.unused + b.unused * factor};
}

// That of a measured pair, with what others have done to its nodes. Whole quads take one instruction each.
static inline rs_vec rs_velocity_in(rs_pair_batch *batch, size_t lane) {
    rs_quad sum = batch->velocities[rs_quad_of_lane(lane)];
    for (uint32_t i = 0; i < 4; i++)
        sum = rs_quad_add_scaled(sum, *batch->sums[lane][i], batch->levers[i].lane[lane]);
    batch->in_hand = sum;
    return rs_quad_vec(&batch->in_hand);
}

rs_contact rs_contact_in(const rs_pair_batch *batch, size_t lane, rs_vec velocity);

// Measures a batch, and keeps its pairs apart.
RS_DECLARE_KERNEL(void, rs_press_batch, (rs_pair_batch * batch));

// The force on a ridge that adds `push` m/s along the normal, with its friction. It is tallied.
RS_DECLARE_KERNEL(rs_vec, rs_contact_force,
                  (rs_actor * owner, const rs_pair *pair, const rs_contact *contact, float push));

// Measures one alone. False unless its features face each other.
bool rs_measure_pair(const rs_actor *owner, rs_list_kind kind, rs_pair *pair, rs_contact *contact);

void rs_press_pair(rs_actor *owner, rs_list_kind kind, rs_pair *pair);
void rs_press_pairs(rs_actor *owner, rs_list_kind kind);

// ---- what comes of it

// Before this step's forces. With `by_axles`, a tread goes by its axle, since it always meets things at
// speed.
rs_vec rs_present_velocity(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                           bool by_axles);

// If it closes fast enough to be one.
void rs_report_impact(rs_actor *owner, const rs_pair *pair, const rs_contact *contact, uint32_t surface);

// With the force on the ridge.
void rs_charge_ridge(rs_actor *owner, const rs_pair *pair, rs_vec position, rs_vec force);

void rs_transfer_pairs(rs_actor *actor, rs_archive *archive);

#endif
