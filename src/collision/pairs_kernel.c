// Finds the pairs that may soon touch: patches by their boxes, then features by theirs, and then what is
// left, eight pairs at a time, by where they are and where they are going.
#include "collision/pairs.h"
#include "collision/wide_tree.h"

static const float PARALLEL = 1e-6f; // the squared sine below which two directions span no plane

// The blocks of a patch's word of features.
enum {
    NODES,
    FACES,
    FIRST_EDGES,
    LAST_EDGES,
    FEATURE_BLOCKS
};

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

// One of two patches that are being compared.
typedef struct side {
    rs_box_block boxes[FEATURE_BLOCKS]; // round where its features are going; only of blocks that have any
    const rs_patch *patch;
    uint32_t features;
} side;

typedef struct search {
    rs_listing *listing;
    const rs_actor *owner, *partner;
    rs_role role;
    rs_vec shift; // from the owner's origin to the partner's
    rs_vec drift; // of the frame in which both were fitted
    float face_range, edge_range;
    float margin; // m round the partner's patches in its tree
    side own, other;
    candidates waiting[PAIRINGS];
} search;

// ---- pairs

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

// ---- features

RS_INLINE uint32_t block_of(uint32_t features, uint32_t block) {
    return features >> block * RS_LANES & RS_ALL_LANES;
}

RS_INLINE void box_features(rs_box_block *boxes, const rs_box_block *nodes, const rs_shuffle *points,
                            uint32_t count) {
    wide3 low = w3_shuffle(&nodes->min, &points[0]), high = w3_shuffle(&nodes->max, &points[0]);
    for (uint32_t i = 1; i < count; i++) {
        low = w3_min(low, w3_shuffle(&nodes->min, &points[i]));
        high = w3_max(high, w3_shuffle(&nodes->max, &points[i]));
    }
    w3_store(&boxes->min, low);
    w3_store(&boxes->max, high);
}

// About the partner's origin. The owner's boxes have all of the margins.
RS_INLINE void box_side(const search *work, side *of, bool is_own) {
    const rs_nodes *nodes = is_own ? &work->owner->nodes : &work->partner->nodes;
    const rs_patch *patch = of->patch;
    wide3 at = w3_fetch(nodes->position, &patch->nodes), velocity = w3_fetch(nodes->velocity, &patch->nodes);
    at = is_own ? w3_sub(at, w3_all(work->shift)) : at;
    wide3 later = w3_add_scaled(at, w3_sub(velocity, w3_all(work->drift)), w_all(work->listing->seconds));
    const float margin = work->face_range + RS_CONTACT_SLACK;
    const wide3 grown = w3_all((rs_vec){margin, margin, margin}), low = w3_min(at, later),
                high = w3_max(at, later);
    w3_store(&of->boxes[NODES].min, is_own ? w3_sub(low, grown) : low);
    w3_store(&of->boxes[NODES].max, is_own ? w3_add(high, grown) : high);
    if (of->features & RS_FACE_FEATURES)
        box_features(&of->boxes[FACES], &of->boxes[NODES], patch->corner_lanes, 3);
    for (uint32_t block = FIRST_EDGES; block < FEATURE_BLOCKS; block++)
        if (block_of(of->features, block))
            box_features(&of->boxes[block], &of->boxes[NODES], patch->end_lanes[block - FIRST_EDGES], 2);
}

RS_INLINE wide_box box_of_feature(const side *of, uint32_t block, uint32_t lane) {
    return (wide_box){w3_all(rs_lane_vec(&of->boxes[block].min, lane)),
                      w3_all(rs_lane_vec(&of->boxes[block].max, lane))};
}

// Those of some features that overlap the box.
RS_INLINE uint32_t features_in(const side *of, uint32_t features, wide_box box) {
    uint32_t found = 0;
#pragma GCC unroll 4
    for (uint32_t block = 0; block < FEATURE_BLOCKS; block++)
        if (block_of(features, block))
            found |= w_boxes_overlap(&of->boxes[block], box) << block * RS_LANES;
    return found & features;
}

RS_INLINE uint32_t lowest_of_64(uint64_t bits) {
    const uint32_t skipped = (uint32_t)bits ? 0 : RS_WORD_BITS;
    return skipped + rs_lowest_bit((uint32_t)(bits >> skipped));
}

// Overlaps are gathered as bits before any is followed up, which leaves fewer branches to guess.
RS_INLINE void meet_faces(search *work, pairing kind, const side *of_faces, uint32_t faces,
                          const side *of_nodes, uint32_t nodes) {
    uint64_t near = 0;
    faces = block_of(faces, FACES);
    for (nodes = faces ? block_of(nodes, NODES) : 0; nodes; nodes &= nodes - 1) {
        uint32_t node = rs_lowest_bit(nodes);
        near |= (uint64_t)(faces &
                           w_boxes_overlap(&of_faces->boxes[FACES], box_of_feature(of_nodes, NODES, node)))
                << node * RS_LANES;
    }
    for (; near; near &= near - 1) {
        uint32_t bit = lowest_of_64(near);
        add_face_and_node(work, kind, of_faces->patch, bit % RS_LANES,
                          of_nodes->patch->nodes.offset[bit / RS_LANES]);
    }
}

// One block of each side's.
RS_INLINE void meet_edges(search *work, uint32_t own_block, uint32_t own_edges, uint32_t other_block,
                          uint32_t other_edges) {
    uint64_t near = 0;
    for (; other_edges; other_edges &= other_edges - 1) {
        uint32_t edge = rs_lowest_bit(other_edges);
        near |= (uint64_t)(own_edges & w_boxes_overlap(&work->own.boxes[own_block],
                                                       box_of_feature(&work->other, other_block, edge)))
                << edge * RS_LANES;
    }
    for (; near; near &= near - 1) {
        uint32_t bit = lowest_of_64(near);
        add_edges(work, work->own.patch, (own_block - FIRST_EDGES) * RS_LANES + bit % RS_LANES,
                  work->other.patch, (other_block - FIRST_EDGES) * RS_LANES + bit / RS_LANES);
    }
}

// The features of one patch that some of another's can meet. A tyre's nodes are so close that no face gets
// between them, so only a bar needs its edges.
RS_INLINE uint32_t met_by(const rs_patch *patch, const rs_patch *other, uint32_t features) {
    return rs_counterparts(features & ~RS_EDGE_FEATURES) |
           (features & other->tyre_edges ? patch->bar_edges : 0) |
           (features & other->bar_edges ? patch->tyre_edges : 0) |
           (features & RS_EDGE_FEATURES & ~other->tyre_edges ? RS_EDGE_FEATURES & ~patch->tyre_edges : 0);
}

// `reach` is round all of the owner's features, with their margins.
RS_INLINE void meet_patches(search *work, const rs_box *reach, uint32_t other_index) {
    side *own = &work->own, *other = &work->other;
    // The tree's boxes have a margin, and the owner's features theirs and the partner's.
    const rs_box box =
        rs_box_grown(rs_tree_box(&work->partner->collision->tree, 0, other_index), -work->margin);
    uint32_t own_features =
        features_in(own, own->features & met_by(own->patch, other->patch, other->features), w_box_all(&box));
    other->features &= met_by(other->patch, own->patch, own_features);
    if (!other->features)
        return;
    box_side(work, other, false);
    uint32_t other_features = features_in(other, other->features, w_box_all(reach));
    own_features &= met_by(own->patch, other->patch, other_features);
    meet_faces(work, OWN_FACE, own, own_features, other, other_features);
    meet_faces(work, PARTNER_FACE, other, other_features, own, own_features);
    if (!(own_features & RS_EDGE_FEATURES && other_features & RS_EDGE_FEATURES))
        return;
    for (uint32_t own_block = FIRST_EDGES; own_block < FEATURE_BLOCKS; own_block++)
        for (uint32_t block = FIRST_EDGES; block_of(own_features, own_block) && block < FEATURE_BLOCKS;
             block++)
            meet_edges(work, own_block, block_of(own_features, own_block), block,
                       block_of(other_features, block));
}

// ---- patches

RS_INLINE uint32_t features_of(const rs_actor *actor, uint32_t index, rs_role role) {
    return actor->rig->collision->skin.patches[index].roles[role] & ~actor->collision->torn[index];
}

// Some features of one of the owner's patches, against all of the partner's. Within one actor the wanted
// nodes meet all faces, and so the wanted faces need meet only the other nodes.
static void meet_partner(search *work, uint32_t index, uint32_t features) {
    const rs_actor *partner = work->partner;
    const rs_skin *skin = &partner->rig->collision->skin;
    const uint32_t *wanted = partner == work->owner ? partner->collision->wanted : NULL;
    const rs_box box =
        rs_box_moved(rs_tree_box(&work->owner->collision->tree, 0, index), rs_negate(work->shift));
    const rs_box reach = rs_box_grown(box, work->margin);
    const uint32_t counterparts = rs_counterparts(features);
    side *own = &work->own, *other = &work->other;
    own->patch = NULL, own->features = features;
    rs_box_walk walk = rs_walk_within(box);
    for (uint32_t block, found; (found = w_next_overlaps(&walk, &partner->collision->tree, &block));) {
        for (found &= skin->blocks_in[work->role][block]; found; found &= found - 1) {
            uint32_t near = block * RS_LANES + rs_lowest_bit(found);
            other->patch = &skin->patches[near];
            other->features = features_of(partner, near, work->role) & counterparts &
                              ~(wanted ? wanted[near] & RS_NODE_FEATURES : 0);
            if (!other->features)
                continue;
            if (!own->patch) {
                own->patch = &work->owner->rig->collision->skin.patches[index];
                box_side(work, own, true);
            }
            meet_patches(work, &reach, near);
        }
    }
}

static search begin_search(rs_listing *listing, const rs_actor *partner, rs_role role, rs_vec drift) {
    const rs_actor *owner = listing->owner;
    return (search){.listing = listing,
                    .owner = owner,
                    .partner = partner,
                    .role = role,
                    .shift = rs_point_sub(partner->origin, owner->origin),
                    .drift = drift,
                    .face_range = rs_max(owner->rig->collision->range, partner->rig->collision->range),
                    .edge_range = rs_edge_range(owner, partner),
                    .margin = rs_skin_margin(partner)};
}

static void finish_search(search *work) {
    for (pairing kind = 0; kind < PAIRINGS; kind++)
        if (work->waiting[kind].count)
            try_candidates(work, kind);
}

void RS_KERNEL(rs_find_own_pairs)(rs_listing *listing, rs_vec drift) {
    const rs_actor *actor = listing->owner;
    search work = begin_search(listing, actor, RS_MEETS_SELF, drift);
    for (uint32_t index = 0; index < actor->rig->collision->skin.patch_count; index++)
        if (actor->collision->wanted[index])
            meet_partner(&work, index, actor->collision->wanted[index]);
    finish_search(&work);
}

void RS_KERNEL(rs_find_pairs)(rs_listing *listing, rs_actor *partner, rs_role role) {
    const rs_actor *owner = listing->owner;
    rs_box_walk walk = rs_walk_within(
        rs_box_moved(partner->collision->tree.box, rs_point_sub(partner->origin, owner->origin)));
    uint32_t block, found = w_next_overlaps(&walk, &owner->collision->tree, &block);
    if (!found)
        return;
    search work = begin_search(listing, partner, role, (rs_vec){0, 0, 0});
    for (; found; found = w_next_overlaps(&walk, &owner->collision->tree, &block)) {
        for (found &= owner->rig->collision->skin.blocks_in[role][block]; found; found &= found - 1) {
            uint32_t index = block * RS_LANES + rs_lowest_bit(found);
            meet_partner(&work, index, features_of(owner, index, role));
        }
    }
    finish_search(&work);
}
