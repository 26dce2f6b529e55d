// Finds the pairs that may soon touch: patches by their boxes, and then features by theirs.
#include "collision/pair_candidates.h"
#include "collision/wide_tree.h"

// The blocks of a patch's word of features.
enum {
    NODES,
    FACES,
    FIRST_EDGES,
    LAST_EDGES,
    FEATURE_BLOCKS
};

// One of two patches that are being compared.
typedef struct side {
    rs_box_block boxes[FEATURE_BLOCKS]; // round where its features are going
    rs_box box;                         // round all of those
    const rs_patch *patch;
    uint32_t edge_blocks; // that have been boxed
    uint32_t features;
    uint32_t wanted; // of those. A pair needs one wanted feature
} side;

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
RS_INLINE void box_side(const search *work, side *of, uint32_t index, bool is_own) {
    const rs_actor *actor = is_own ? work->owner : work->partner;
    const rs_patch *patch = of->patch = &actor->rig->collision->skin.patches[index];
    const float margin = is_own ? work->margin : 0;
    const rs_box box =
        rs_box_grown(rs_tree_box(&actor->collision->tree, 0, index), margin - rs_skin_margin(actor));
    of->box = is_own ? rs_box_moved(box, rs_negate(work->shift)) : box;
    of->features = patch->roles[work->role] & ~actor->collision->torn[index];
    of->wanted = work->role == RS_MEETS_SELF ? actor->collision->wanted[index] : of->features;
    of->edge_blocks = 0;

    wide3 at = w3_fetch(actor->nodes.position, &patch->nodes);
    at = is_own ? w3_sub(at, w3_all(work->shift)) : at;
    const wide3 velocity = w3_sub(w3_fetch(actor->nodes.velocity, &patch->nodes), w3_all(work->drift));
    const wide3 later = w3_add_scaled(at, velocity, w_all(work->listing->seconds));
    const wide3 grown = w3_all((rs_vec){margin, margin, margin}), low = w3_min(at, later),
                high = w3_max(at, later);
    w3_store(&of->boxes[NODES].min, is_own ? w3_sub(low, grown) : low);
    w3_store(&of->boxes[NODES].max, is_own ? w3_add(high, grown) : high);
    box_features(&of->boxes[FACES], &of->boxes[NODES], patch->corner_lanes, 3);
}

// Few patches come so near that their edges matter.
static void box_edges(side *of) {
    for (; of->edge_blocks * RS_LANES < of->patch->edge_count; of->edge_blocks++)
        box_features(&of->boxes[FIRST_EDGES + of->edge_blocks], &of->boxes[NODES],
                     of->patch->end_lanes[of->edge_blocks], 2);
}

RS_INLINE wide_box box_of_feature(const side *of, uint32_t block, uint32_t lane) {
    return (wide_box){w3_all(rs_lane_vec(&of->boxes[block].min, lane)),
                      w3_all(rs_lane_vec(&of->boxes[block].max, lane))};
}

// Those of a side's nodes and faces that overlap the box.
RS_INLINE uint32_t features_in(const side *of, const rs_box *within) {
    const wide_box box = w_box_all(within);
    const uint32_t nodes = w_boxes_overlap(&of->boxes[NODES], box),
                   faces = w_boxes_overlap(&of->boxes[FACES], box);
    return of->features & (nodes | faces << RS_FIRST_FACE);
}

RS_INLINE uint32_t edges_in(side *of, const rs_box *within) {
    const wide_box box = w_box_all(within);
    if (!of->edge_blocks)
        box_edges(of);
    uint32_t found = w_boxes_overlap(&of->boxes[FIRST_EDGES], box);
    if (of->edge_blocks > 1)
        found |= w_boxes_overlap(&of->boxes[LAST_EDGES], box) << RS_LANES;
    return found << RS_FIRST_EDGE;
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
        const uint32_t tried =
            of_nodes->wanted >> node & 1 ? faces : faces & block_of(of_faces->wanted, FACES);
        const uint32_t met =
            tried & w_boxes_overlap(&of_faces->boxes[FACES], box_of_feature(of_nodes, NODES, node));
        near |= (uint64_t)met << node * RS_LANES;
    }
    for (; near; near &= near - 1) {
        uint32_t bit = lowest_of_64(near);
        add_face_and_node(work, kind, of_faces->patch, bit % RS_LANES,
                          of_nodes->patch->nodes.offset[bit / RS_LANES]);
    }
}

// One block of each side's.
RS_INLINE void meet_edges(search *work, const side *own, uint32_t own_block, uint32_t own_edges,
                          uint32_t other_block, uint32_t other_edges) {
    uint64_t near = 0;
    for (; other_edges; other_edges &= other_edges - 1) {
        uint32_t edge = rs_lowest_bit(other_edges);
        near |= (uint64_t)(own_edges & w_boxes_overlap(&own->boxes[own_block],
                                                       box_of_feature(work->other, other_block, edge)))
                << edge * RS_LANES;
    }
    for (; near; near &= near - 1) {
        uint32_t bit = lowest_of_64(near);
        add_edges(work, own->patch, (own_block - FIRST_EDGES) * RS_LANES + bit % RS_LANES, work->other->patch,
                  (other_block - FIRST_EDGES) * RS_LANES + bit / RS_LANES);
    }
}

// The edges of one side that some of another's can meet. A tyre's nodes are so close that no face gets
// between them, so only a bar needs its edges.
RS_INLINE uint32_t met_by(const side *of, const side *other, uint32_t edges) {
    const uint32_t tyres = of->patch->tyre_edges, other_tyres = other->patch->tyre_edges;
    return of->features &
           ((edges & other_tyres ? of->patch->bar_edges : 0) | (edges & other->patch->bar_edges ? tyres : 0) |
            (edges & RS_EDGE_FEATURES & ~other_tyres ? RS_EDGE_FEATURES & ~tyres : 0));
}

RS_INLINE void meet_all_edges(search *work, side *own) {
    side *other = work->other;
    uint32_t own_edges = met_by(own, other, other->features);
    if (own_edges)
        own_edges &= edges_in(own, &other->box);
    if (!own_edges)
        return;
    const uint32_t other_edges = met_by(other, own, own_edges) & edges_in(other, &own->box);
    for (uint32_t own_block = FIRST_EDGES; other_edges && own_block < FEATURE_BLOCKS; own_block++)
        for (uint32_t block = FIRST_EDGES; block_of(own_edges, own_block) && block < FEATURE_BLOCKS; block++)
            meet_edges(work, own, own_block, block_of(own_edges, own_block), block,
                       block_of(other_edges, block));
}

RS_INLINE void meet_patches(search *work, side *own) {
    const side *other = work->other;
    const uint32_t own_features = features_in(own, &other->box),
                   other_features = features_in(other, &own->box);
    meet_faces(work, OWN_FACE, own, own_features, other, other_features);
    if (own->patch != other->patch || work->owner != work->partner)
        meet_faces(work, PARTNER_FACE, other, other_features, own, own_features);
    if (work->role != RS_MEETS_SELF)
        meet_all_edges(work, own);
}

// ---- patches

// Within one actor, two wanted patches are compared only when the earlier is the owner's.
RS_INLINE uint32_t not_yet_compared(const search *work, uint32_t block, uint32_t near) {
    if (work->role != RS_MEETS_SELF || near / RS_LANES > block || !work->owner->collision->wanted[near])
        return RS_ALL_LANES;
    return near / RS_LANES == block ? (2u << near % RS_LANES) - 1 : 0;
}

// Some of a block of the owner's patches, against all of the partner's. Each is boxed once, when it is
// needed.
static void meet_partner(search *work, uint32_t block, uint32_t patches) {
    const rs_tree *own_tree = &work->owner->collision->tree, *tree = &work->partner->collision->tree;
    const uint8_t *in_role = work->partner->rig->collision->skin.blocks_in[work->role];
    rs_box round = rs_box_empty();
    for (uint32_t lanes = patches; lanes; lanes &= lanes - 1)
        round = rs_box_union(round, rs_tree_box(own_tree, 0, block * RS_LANES + rs_lowest_bit(lanes)));
    rs_box_walk walk = rs_walk_within(rs_box_moved(round, rs_negate(work->shift)));
    uint32_t boxed = 0;
    for (uint32_t other_block, found; (found = w_next_overlaps(&walk, tree, &other_block));) {
        uint8_t meetings[RS_LANES];
        uint32_t met = 0, needed = 0;
        for (found &= in_role[other_block]; found; found &= found - 1) {
            const uint32_t lane = rs_lowest_bit(found), near = other_block * RS_LANES + lane;
            const rs_box box = rs_box_moved(rs_tree_box(tree, 0, near), work->shift);
            const uint32_t lanes = patches & not_yet_compared(work, block, near) &
                                   w_boxes_overlap(&own_tree->blocks[block], w_box_all(&box));
            meetings[lane] = (uint8_t)lanes;
            met |= (uint32_t)(lanes != 0) << lane, needed |= lanes;
        }
        for (uint32_t lanes = needed & ~boxed; lanes; lanes &= lanes - 1)
            box_side(work, &work->own[rs_lowest_bit(lanes)], block * RS_LANES + rs_lowest_bit(lanes), true);
        for (boxed |= needed; met; met &= met - 1) {
            box_side(work, work->other, other_block * RS_LANES + rs_lowest_bit(met), false);
            for (uint32_t lanes = meetings[rs_lowest_bit(met)]; lanes; lanes &= lanes - 1)
                meet_patches(work, &work->own[rs_lowest_bit(lanes)]);
        }
    }
}

static search begin_search(rs_listing *listing, const rs_actor *partner, rs_role role, rs_vec drift,
                           side sides[RS_LANES + 1]) {
    const rs_actor *owner = listing->owner;
    const float range = owner->rig->collision->range, other_range = partner->rig->collision->range;
    return (search){.listing = listing,
                    .owner = owner,
                    .partner = partner,
                    .role = role,
                    .shift = rs_point_sub(partner->origin, owner->origin),
                    .drift = drift,
                    .edge_range = RS_EDGE_RANGE_SHARE * rs_min(range, other_range),
                    .margin = rs_max(range, other_range) + RS_CONTACT_SLACK,
                    .own = sides,
                    .other = sides + RS_LANES};
}

void RS_KERNEL(rs_find_own_pairs)(rs_listing *listing, rs_vec drift) {
    const rs_actor *actor = listing->owner;
    const uint32_t count = actor->rig->collision->skin.patch_count;
    side sides[RS_LANES + 1];
    search work = begin_search(listing, actor, RS_MEETS_SELF, drift, sides);
    for (uint32_t first = 0; first < count; first += RS_LANES) {
        uint32_t patches = 0;
        for (uint32_t lane = 0; lane < RS_LANES && first + lane < count; lane++)
            patches |= (uint32_t)(actor->collision->wanted[first + lane] != 0) << lane;
        if (patches)
            meet_partner(&work, first / RS_LANES, patches);
    }
    finish_search(&work);
}

void RS_KERNEL(rs_find_pairs)(rs_listing *listing, rs_actor *partner, rs_role role) {
    const rs_actor *owner = listing->owner;
    rs_box_walk walk = rs_walk_within(
        rs_box_moved(partner->collision->tree.box, rs_point_sub(partner->origin, owner->origin)));
    uint32_t block, found = w_next_overlaps(&walk, &owner->collision->tree, &block);
    if (!found)
        return;
    side sides[RS_LANES + 1];
    search work = begin_search(listing, partner, role, (rs_vec){0, 0, 0}, sides);
    for (; found; found = w_next_overlaps(&walk, &owner->collision->tree, &block)) {
        found &= owner->rig->collision->skin.blocks_in[role][block];
        if (found)
            meet_partner(&work, block, found);
    }
    finish_search(&work);
}
