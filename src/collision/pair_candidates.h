// For the kernel that finds pairs: tries those whose boxes overlap, eight at a time, by where they are and
// where they are going, and lists the ones that may touch.
#ifndef RS_COLLISION_PAIR_CANDIDATES_H
#define RS_COLLISION_PAIR_CANDIDATES_H

#include "base/simd/wide.h"
#include "collision/pairs.h"

static const float PARALLEL = 1e-6f; // the squared sine below which two directions span no plane

typedef enum pairing {
    OWN_FACE,     // and the partner's node
    PARTNER_FACE, // and the owner's
    TWO_EDGES,    // the owner's first
    PAIRINGS,
} pairing;

// Pairs of one kind whose boxes overlap. Spare lanes keep old points, which do no harm.
typedef struct candidates {
    rs_picks points[4];
    const rs_patch *patches[RS_LANES]; // of a face
    uint8_t faces[RS_LANES];           // its lane there
    uint32_t count;
} candidates;

typedef struct search {
    rs_listing *listing;
    const rs_actor *owner, *partner;
    rs_role role;
    rs_vec shift; // from the owner's origin to the partner's
    rs_vec drift; // of the frame in which both were fitted
    float edge_range;
    float margin;             // m between two features, within which they are tried
    struct side *own, *other; // a block of the owner's patches, and one of the partner's
    candidates waiting[PAIRINGS];
} search;

// The pairs' offset is `offset`, less weights of the two sides, and it changes by `travel` while the list
// lasts.
typedef struct approach {
    wide3 offset, sides[2], travel;
    wide spread; // m by which their points' travel may differ from that
} approach;

RS_INLINE approach approach_of(const rs_nodes *first, const rs_nodes *second, const rs_picks points[4],
                               rs_vec shift, float seconds, bool is_face) {
    const rs_nodes *third = is_face ? first : second;
    wide3 velocity = w3_fetch(first->velocity, &points[0]), last = w3_fetch(second->velocity, &points[3]);
    wide3 one = w3_sub(w3_fetch(first->velocity, &points[1]), velocity);
    wide3 two = w3_sub(w3_fetch(third->velocity, &points[2]), is_face ? velocity : last);
    wide3 mean = w3_scale(is_face ? w3_add(one, two) : w3_sub(one, two), w_all(is_face ? 1.0f / 3 : 0.5f));
    approach made = {.travel = w3_scale(w3_sub(w3_sub(last, velocity), mean), w_all(seconds))};
    if (is_face) {
        one = w3_sub(one, mean), two = w3_sub(two, mean);
        wide most = w_max(w_max(w3_dot(one, one), w3_dot(two, two)), w3_dot(mean, mean));
        made.spread = w_mul(w_sqrt(most), w_all(seconds));
    } else {
        made.spread = w_mul(w_add(w_sqrt(w3_dot(one, one)), w_sqrt(w3_dot(two, two))), w_all(seconds / 2));
    }
    wide3 corner = w3_fetch(first->position, &points[0]), end = w3_fetch(second->position, &points[3]);
    wide3 other = w3_fetch(third->position, &points[2]);
    made.sides[0] = w3_sub(w3_fetch(first->position, &points[1]), corner);
    made.sides[1] = is_face ? w3_sub(other, corner) : w3_sub(end, other);
    made.offset = w3_sub(w3_add(end, w3_all(shift)), corner);
    return made;
}

// What near_lanes finds of each pair.
typedef struct bearing {
    rs_vecs normal;
    rs_floats height, rise; // m along it now, and gained by the list's end
    rs_floats spread;
} bearing;

// The weights must come within 0 to 1, and for a face their sum too.
RS_INLINE uint32_t near_lanes(const approach *of, float range, bool is_face, bearing *found) {
    const wide3 *sides = of->sides;
    const wide zero = w_all(0);
    wide3 area = w3_cross(sides[0], sides[1]);
    wide square = w3_dot(area, area), slack = w_add(of->spread, w_all(RS_CONTACT_SLACK));
    wide per_length = w_div(w_all(1), w_sqrt(w_max(square, w_all(RS_TINY))));
    wide3 normal = w3_scale(area, per_length);
    wide height = w3_dot(of->offset, normal), rise = w3_dot(of->travel, normal);
    wide reach = w_add(slack, w_all(range));
    wide_mask near = w_both(w_at_most(w_add(height, w_min(rise, zero)), reach),
                            w_at_least(w_add(height, w_max(rise, zero)), w_negate(reach)));
    w3_store(&found->normal, normal);
    w_store(&found->height, height);
    w_store(&found->rise, rise);
    w_store(&found->spread, of->spread);

    wide3 turn = w3_cross(of->offset, normal), turning = w3_cross(of->travel, normal);
    wide first_square = w3_dot(sides[0], sides[0]), second_square = w3_dot(sides[1], sides[1]);
    wide least =
        w_max(w_mul(w_mul(first_square, second_square), w_all(PARALLEL)), w_all(RS_LEAST_AREA_SQUARED));
    near = w_both(near, w_greater(square, least));
    // Weights are times the area's length here.
    wide u = w_negate(w3_dot(turn, sides[1])), du = w_negate(w3_dot(turning, sides[1])),
         u_slack = w_mul(slack, w_sqrt(second_square));
    wide v = w3_dot(turn, sides[0]), dv = w3_dot(turning, sides[0]),
         v_slack = w_mul(slack, w_sqrt(first_square));
    wide lowest = w_min(w_add(w_add(u, w_max(du, zero)), u_slack), w_add(w_add(v, w_max(dv, zero)), v_slack));
    wide highest =
        is_face ? w_sub(w_add(w_add(u, v), w_min(w_add(du, dv), zero)), w_add(u_slack, v_slack))
                : w_max(w_sub(w_add(u, w_min(du, zero)), u_slack), w_sub(w_add(v, w_min(dv, zero)), v_slack));
    wide_mask within = w_both(w_at_least(lowest, zero), w_at_most(highest, w_mul(square, per_length)));
    return w_bits(w_both(near, within));
}

static void list_near(const search *work, pairing kind, uint32_t near, const bearing *found, float range) {
    const candidates *these = &work->waiting[kind];
    rs_listing *listing = work->listing;
    const float surprise = rs_surprise_of(work->owner, listing->kind), per_second = 1 / listing->seconds;
    for (; near; near &= near - 1) {
        uint32_t lane = rs_lowest_bit(near);
        rs_pair pair = {.partner = work->partner->slot, .flags = RS_PAIR_EDGES, .surface = RS_COVER_SURFACE};
        for (uint32_t i = 0; i < 4; i++)
            pair.quads[i] = rs_picked_quad(&these->points[i], lane);
        if (kind != TWO_EDGES) {
            const rs_patch *patch = these->patches[lane];
            pair.surface = patch->surfaces[these->faces[lane]];
            pair.flags =
                (kind == PARTNER_FACE && work->partner != work->owner ? RS_PAIR_SWAPPED : 0) |
                (patch->one_sided >> (RS_FIRST_FACE + these->faces[lane]) & 1 ? RS_PAIR_ONE_SIDED : 0);
        }
        float way = found->height.lane[lane] >= 0 || pair.flags & RS_PAIR_ONE_SIDED ? 1 : -1;
        rs_set_pair_normal(&pair, rs_scale(rs_lane_vec(&found->normal, lane), way));
        pair.wait = rs_steps_to_wait(way * found->height.lane[lane] - range,
                                     (found->spread.lane[lane] - way * found->rise.lane[lane]) * per_second,
                                     surprise);
        rs_list_pair(listing, &pair);
    }
}

static void try_candidates(search *work, pairing kind) {
    candidates *these = &work->waiting[kind];
    const rs_actor *first = kind == PARTNER_FACE ? work->partner : work->owner;
    const rs_actor *second = kind == PARTNER_FACE ? work->owner : work->partner;
    const rs_vec shift = kind == PARTNER_FACE ? rs_negate(work->shift) : work->shift;
    const float range = kind == TWO_EDGES ? work->edge_range : first->rig->collision->range;
    const float seconds = work->listing->seconds;
    bearing found;
    uint32_t near;
    if (kind == TWO_EDGES) {
        approach edges = approach_of(&first->nodes, &second->nodes, these->points, shift, seconds, false);
        near = near_lanes(&edges, range, false, &found);
    } else {
        approach faces = approach_of(&first->nodes, &second->nodes, these->points, shift, seconds, true);
        near = near_lanes(&faces, range, true, &found);
    }
    list_near(work, kind, near & ((1u << these->count) - 1), &found, range);
    these->count = 0;
}

RS_INLINE void add_face_and_node(search *work, pairing kind, const rs_patch *patch, uint32_t face,
                                 uint32_t node_pick) {
    candidates *these = &work->waiting[kind];
    uint32_t lane = these->count, a = patch->corners[0].offset[face], b = patch->corners[1].offset[face],
             c = patch->corners[2].offset[face];
    if (work->owner == work->partner && (node_pick == a || node_pick == b || node_pick == c))
        return;
    these->points[0].offset[lane] = a, these->points[1].offset[lane] = b, these->points[2].offset[lane] = c;
    these->points[3].offset[lane] = node_pick;
    these->patches[lane] = patch, these->faces[lane] = (uint8_t)face;
    if (++these->count == RS_LANES)
        try_candidates(work, kind);
}

RS_INLINE void add_edges(search *work, const rs_patch *own, uint32_t own_edge, const rs_patch *other,
                         uint32_t other_edge) {
    candidates *these = &work->waiting[TWO_EDGES];
    uint32_t lane = these->count;
    for (uint32_t end = 0; end < 2; end++) {
        these->points[end].offset[lane] = own->ends[own_edge / RS_LANES][end].offset[own_edge % RS_LANES];
        these->points[2 + end].offset[lane] =
            other->ends[other_edge / RS_LANES][end].offset[other_edge % RS_LANES];
    }
    if (++these->count == RS_LANES)
        try_candidates(work, TWO_EDGES);
}

static void finish_search(search *work) {
    for (pairing kind = 0; kind < PAIRINGS; kind++)
        if (work->waiting[kind].count)
            try_candidates(work, kind);
}

#endif
