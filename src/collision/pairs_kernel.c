// Finds the pairs that may soon touch: patches by their boxes, then features by their nodes, then eight pairs
// at a time by where they are and where they are going.
#include "collision/pairs.h"
#include "collision/wide_tree.h"

static const float PARALLEL = 1e-6f; // the squared sine below which two directions span no plane

// ---- boxes

// Only the nodes that are still part of it count.
static rs_box box_of_torn_patch(const rs_actor *actor, uint32_t index, rs_vec drift, float seconds) {
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    uint32_t left = ~actor->collision->torn[index];
    rs_box box = rs_box_empty();
    for (uint32_t lane = 0; lane < patch->node_count; lane++) {
        if (!(rs_features_at(patch, 1u << lane) & left))
            continue;
        uint32_t quad = rs_picked_quad(&patch->nodes, lane);
        rs_vec at = rs_quad_position(actor, quad);
        box = rs_box_with(rs_box_with(box, at),
                          rs_add_scaled(at, rs_sub(rs_quad_velocity(actor, quad), drift), seconds));
    }
    return box;
}

RS_INLINE wide3 least_of(wide3 a, wide3 b) {
    return (wide3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}

RS_INLINE wide3 most_of(wide3 a, wide3 b) {
    return (wide3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}

void RS_KERNEL(rs_fit_skin)(rs_actor *actor, rs_role role, rs_vec drift, float seconds) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_collision *state = actor->collision;
    float margin = actor->rig->collision->range + RS_CONTACT_SLACK / 2;
    const wide3 grown = w3_all((rs_vec){margin, margin, margin});
    for (uint32_t block = 0; block < rs_blocks_for(skin->patch_count); block++) {
        wide3 low = w3_all(rs_box_empty().min), high = w3_all(rs_box_empty().max);
        uint32_t wanted = skin->blocks_in[role][block];
        for (uint32_t k = 0; wanted && k < RS_LANES; k++) {
            const rs_picks *nodes = &skin->nodes_across[block * RS_LANES + k];
            wide3 at = w3_fetch(actor->nodes.position, nodes);
            wide3 later = w3_add_scaled(at, w3_sub(w3_fetch(actor->nodes.velocity, nodes), w3_all(drift)),
                                        w_all(seconds));
            low = least_of(least_of(at, later), low);
            high = most_of(most_of(at, later), high);
        }
        w3_store(&state->tree.blocks[block].min, w3_sub(low, grown));
        w3_store(&state->tree.blocks[block].max, w3_add(high, grown));
        for (; wanted && state->has_torn; wanted &= wanted - 1) {
            uint32_t index = block * RS_LANES + rs_lowest_bit(wanted);
            if (state->torn[index] & RS_NODE_FEATURES)
                rs_tree_set_box(&state->tree, index,
                                rs_box_grown(box_of_torn_patch(actor, index, drift, seconds), margin));
        }
    }
    rs_tree_fit(&state->tree);
}

// ---- features

// One of two patches that are being compared.
typedef struct side {
    const rs_actor *actor;
    const rs_patch *patch;
    rs_vec shift; // from its actor's origin
    uint32_t index, features;
    bool is_partner;
} side;

typedef struct search {
    rs_listing *listing;
    rs_actor *partner;
    rs_role role;
    rs_vec drift;
    float edge_range;
} search;

// The features that reach between two planes, given how far along their normal the nodes are and will be.
RS_INLINE uint32_t reaching(const rs_patch *patch, wide now, wide later, float low, float high) {
    return rs_features_at(patch, w_bits(w_at_least(w_max(now, later), w_all(low)))) &
           rs_features_at(patch, w_bits(w_at_most(w_min(now, later), w_all(high))));
}

RS_INLINE uint32_t features_in_box(const search *work, const side *of, rs_box box) {
    const rs_patch *patch = of->patch;
    wide3 at = w3_fetch(of->actor->nodes.position, &patch->nodes);
    wide3 later =
        w3_add_scaled(at, w3_sub(w3_fetch(of->actor->nodes.velocity, &patch->nodes), w3_all(work->drift)),
                      w_all(work->listing->seconds));
    box = rs_box_grown(box, of->actor->rig->collision->range + RS_CONTACT_SLACK / 2);
    return reaching(patch, at.x, later.x, box.min.x, box.max.x) &
           reaching(patch, at.y, later.y, box.min.y, box.max.y) &
           reaching(patch, at.z, later.z, box.min.z, box.max.z);
}

uint32_t RS_KERNEL(rs_features_near_line)(const rs_actor *actor, const rs_patch *patch, const rs_ridge *line,
                                          float reach, float seconds) {
    rs_vec span = rs_sub(line->ends[1], line->ends[0]), along = rs_unit(span);
    along = rs_dot(along, along) > 0 ? along : (rs_vec){1, 0, 0};
    rs_vec across = rs_unit(rs_across(line->outward, along));
    across = rs_dot(across, across) > 0 ? across : rs_perpendicular(along);
    wide3 at = w3_sub(w3_fetch(actor->nodes.position, &patch->nodes), w3_all(line->ends[0]));
    wide3 later = w3_add_scaled(at, w3_fetch(actor->nodes.velocity, &patch->nodes), w_all(seconds));
    rs_vec third = rs_cross(along, across);
    const rs_vec axes[] = {along, across, third, rs_unit(rs_add(across, third)),
                           rs_unit(rs_sub(across, third))};
    uint32_t features = UINT32_MAX;
    for (uint32_t i = 0; i < RS_COUNT_OF(axes); i++)
        features &= reaching(patch, w3_dot(at, w3_all(axes[i])), w3_dot(later, w3_all(axes[i])), -reach,
                             i ? reach : reach + rs_length(span));
    return features;
}

// ---- pairs

// Eight faces or edges: a corner, the sides from it, and how they move until the list's end.
typedef struct lanes {
    wide3 corner, sides[2];
    wide3 travel;
    wide spread; // m by which their points' travel may differ from that
} lanes;

RS_INLINE lanes fetch_lanes(const side *of, const rs_picks *points, uint32_t count, float seconds) {
    const rs_nodes *nodes = &of->actor->nodes;
    wide3 corner = w3_fetch(nodes->position, &points[0]), velocity = w3_fetch(nodes->velocity, &points[0]);
    wide3 first = w3_sub(w3_fetch(nodes->velocity, &points[1]), velocity), second = first;
    lanes made = {.corner = w3_add(corner, w3_all(of->shift)),
                  .sides = {w3_sub(w3_fetch(nodes->position, &points[1]), corner), corner}};
    if (count == 3) {
        made.sides[1] = w3_sub(w3_fetch(nodes->position, &points[2]), corner);
        second = w3_sub(w3_fetch(nodes->velocity, &points[2]), velocity);
    }
    wide3 mean = w3_scale(w3_add(first, second), w_all(count == 3 ? 1.0f / 3 : 0.25f));
    wide3 off_first = w3_sub(first, mean), off_second = w3_sub(second, mean);
    made.travel = w3_scale(w3_add(velocity, mean), w_all(seconds));
    made.spread = w_mul(w_sqrt(w_max(w_max(w3_dot(off_first, off_first), w3_dot(off_second, off_second)),
                                     w3_dot(mean, mean))),
                        w_all(seconds));
    return made;
}

// What near_lanes finds of each pair.
typedef struct approach {
    rs_vecs normal;
    rs_floats height, rise; // m along it now, and gained by the list's end
    rs_floats spread;
} approach;

// The pair's offset is `offset`, less weights of the two sides, and it changes by `travel`. The weights must
// come within 0 to 1, and for a face their sum too.
RS_INLINE uint32_t near_lanes(wide3 offset, const wide3 sides[2], wide3 travel, wide spread, float range,
                              bool is_face, approach *found) {
    wide3 area = w3_cross(sides[0], sides[1]);
    wide square = w3_dot(area, area), slack = w_add(spread, w_all(RS_CONTACT_SLACK));
    wide per_length = w_div(w_all(1), w_sqrt(w_max(square, w_all(RS_TINY))));
    wide3 normal = w3_scale(area, per_length);
    wide height = w3_dot(offset, normal), rise = w3_dot(travel, normal), reach = w_add(slack, w_all(range));
    wide_mask near = w_both(w_at_most(w_add(height, w_min(rise, w_all(0))), reach),
                            w_at_least(w_add(height, w_max(rise, w_all(0))), w_negate(reach)));
    if (!w_bits(near))
        return 0;

    wide3 turn = w3_cross(offset, normal), turning = w3_cross(travel, normal);
    wide first_square = w3_dot(sides[0], sides[0]), second_square = w3_dot(sides[1], sides[1]);
    near = w_both(near, w_greater(square, w_mul(w_mul(first_square, second_square), w_all(PARALLEL))));
    // Weights are times the area's length here.
    wide whole = w_mul(square, per_length), zero = w_all(0);
    wide u = w_negate(w3_dot(turn, sides[1])), du = w_negate(w3_dot(turning, sides[1])),
         u_slack = w_mul(slack, w_sqrt(second_square));
    wide v = w3_dot(turn, sides[0]), dv = w3_dot(turning, sides[0]),
         v_slack = w_mul(slack, w_sqrt(first_square));
    wide lowest = w_min(w_add(w_add(u, w_max(du, zero)), u_slack), w_add(w_add(v, w_max(dv, zero)), v_slack));
    wide highest =
        is_face ? w_sub(w_add(w_add(u, v), w_min(w_add(du, dv), zero)), w_add(u_slack, v_slack))
                : w_max(w_sub(w_add(u, w_min(du, zero)), u_slack), w_sub(w_add(v, w_min(dv, zero)), v_slack));
    w3_store(&found->normal, normal);
    w_store(&found->height, height);
    w_store(&found->rise, rise);
    w_store(&found->spread, spread);
    return w_bits(w_both(near, w_both(w_at_least(lowest, zero), w_at_most(highest, whole))));
}

static void add_pair(const search *work, rs_pair pair, const approach *found, uint32_t lane, float range) {
    float way = found->height.lane[lane] >= 0 || pair.flags & RS_PAIR_ONE_SIDED ? 1 : -1;
    pair.partner = work->partner->slot;
    pair.normal = rs_scale(rs_lane_vec(&found->normal, lane), way);
    pair.wait =
        rs_steps_to_wait(way * found->height.lane[lane] - range,
                         (found->spread.lane[lane] - way * found->rise.lane[lane]) / work->listing->seconds,
                         rs_surprise_of(work->listing->owner, work->listing->kind));
    rs_list_pair(work->listing, pair);
}

static void meet_nodes_with_faces(const search *work, const side *nodes, const side *faces) {
    uint32_t wanted = (faces->features & RS_FACE_FEATURES) >> RS_FIRST_FACE,
             left = nodes->features & RS_NODE_FEATURES;
    if (!wanted || !left)
        return;
    const rs_patch *patch = faces->patch;
    const float seconds = work->listing->seconds, range = faces->actor->rig->collision->range;
    const lanes these = fetch_lanes(faces, patch->corners, 3, seconds);
    for (approach found; left; left &= left - 1) {
        uint32_t quad = rs_picked_quad(&nodes->patch->nodes, rs_lowest_bit(left));
        wide3 offset =
            w3_sub(w3_all(rs_add(rs_quad_position(nodes->actor, quad), nodes->shift)), these.corner);
        wide3 travel = w3_sub(w3_all(rs_scale(rs_quad_velocity(nodes->actor, quad), seconds)), these.travel);
        for (uint32_t near =
                 wanted & near_lanes(offset, these.sides, travel, these.spread, range, true, &found);
             near; near &= near - 1) {
            uint32_t lane = rs_lowest_bit(near);
            rs_pair pair = {{rs_picked_quad(&patch->corners[0], lane),
                             rs_picked_quad(&patch->corners[1], lane),
                             rs_picked_quad(&patch->corners[2], lane), quad},
                            .surface = patch->surfaces[lane]};
            pair.flags = (faces->is_partner ? RS_PAIR_SWAPPED : 0) |
                         (patch->one_sided >> (RS_FIRST_FACE + lane) & 1 ? RS_PAIR_ONE_SIDED : 0);
            if (nodes->actor != faces->actor ||
                (quad != pair.quads[0] && quad != pair.quads[1] && quad != pair.quads[2]))
                add_pair(work, pair, &found, lane, range);
        }
    }
}

// One block of the first side's edges, against each of the second's.
static void meet_edges(const search *work, const side *first, uint32_t block, const side *second) {
    uint32_t wanted = first->features >> (RS_FIRST_EDGE + block * RS_LANES) & RS_ALL_LANES;
    if (!wanted)
        return;
    const rs_picks *ends = first->patch->ends[block];
    const rs_actor *actor = second->actor;
    const float seconds = work->listing->seconds;
    const lanes these = fetch_lanes(first, ends, 2, seconds);
    approach found;
    for (uint32_t left = second->features >> RS_FIRST_EDGE; left; left &= left - 1) {
        const rs_picks *picks = second->patch->ends[rs_lowest_bit(left) / RS_LANES];
        uint32_t from = rs_picked_quad(&picks[0], rs_lowest_bit(left) % RS_LANES),
                 to = rs_picked_quad(&picks[1], rs_lowest_bit(left) % RS_LANES);
        rs_vec end = rs_quad_position(actor, to), velocity = rs_quad_velocity(actor, to),
               other = rs_quad_velocity(actor, from);
        const wide3 sides[2] = {these.sides[0], w3_all(rs_sub(end, rs_quad_position(actor, from)))};
        wide3 offset = w3_sub(w3_all(rs_add(end, second->shift)), these.corner);
        wide3 travel = w3_sub(w3_all(rs_scale(rs_add(velocity, other), seconds / 2)), these.travel);
        wide spread = w_add(these.spread, w_all(rs_distance(velocity, other) * seconds / 2));
        for (uint32_t near =
                 wanted & near_lanes(offset, sides, travel, spread, work->edge_range, false, &found);
             near; near &= near - 1) {
            uint32_t lane = rs_lowest_bit(near);
            rs_pair pair = {{rs_picked_quad(&ends[0], lane), rs_picked_quad(&ends[1], lane), from, to},
                            .surface = RS_COVER_SURFACE,
                            .flags = RS_PAIR_EDGES | (first->is_partner ? RS_PAIR_SWAPPED : 0)};
            add_pair(work, pair, &found, lane, work->edge_range);
        }
    }
}

// A tyre's nodes are so close that no face gets between them, so only a bar needs its edges.
static side side_of(const search *work, const rs_actor *actor, uint32_t index, rs_vec shift,
                    bool is_partner) {
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    const rs_actor *other = is_partner ? work->listing->owner : work->partner;
    uint32_t idle =
        actor->collision->torn[index] | (other->rig->collision->skin.has_bars ? 0 : patch->tyre_edges);
    return (side){actor, patch, shift, index, patch->roles[work->role] & ~idle, is_partner};
}

// Leaves each side the features that are in the other's box. False if no pair is left.
static bool narrow(const search *work, side *first, side *second) {
    rs_vec shift = rs_sub(second->shift, first->shift);
    second->features &= rs_counterparts(first->features);
    if (!second->features)
        return false;
    second->features &= features_in_box(
        work, second,
        rs_box_moved(rs_tree_box(&first->actor->collision->tree, 0, first->index), rs_negate(shift)));
    first->features &= rs_counterparts(second->features);
    if (!first->features)
        return false;
    first->features &= features_in_box(
        work, first, rs_box_moved(rs_tree_box(&second->actor->collision->tree, 0, second->index), shift));
    return first->features;
}

static void meet_patches(const search *work, side own, side other) {
    if (!narrow(work, &own, &other))
        return;
    meet_nodes_with_faces(work, &other, &own);
    meet_nodes_with_faces(work, &own, &other);
    for (uint32_t block = 0; other.features & RS_EDGE_FEATURES && block < RS_PATCH_EDGES / RS_LANES; block++)
        meet_edges(work, &own, block, &other);
}

// A patch's wanted nodes meet all faces, and its wanted faces the nodes that are not wanted.
static void meet_own_patches(const search *work, uint32_t index) {
    const rs_actor *actor = work->partner;
    const rs_collision *state = actor->collision;
    const rs_vec none = {0, 0, 0};
    side moved = side_of(work, actor, index, none, false);
    moved.features = state->wanted[index];
    rs_box_walk walk = rs_walk_within(rs_tree_box(&state->tree, 0, index));
    for (uint32_t block, found; (found = w_next_overlaps(&walk, &state->tree, &block));) {
        for (found &= actor->rig->collision->skin.blocks_in[RS_MEETS_SELF][block]; found;
             found &= found - 1) {
            side other = side_of(work, actor, block * RS_LANES + rs_lowest_bit(found), none, false);
            other.features &= ~(state->wanted[other.index] & RS_NODE_FEATURES);
            meet_patches(work, moved, other);
        }
    }
}

void RS_KERNEL(rs_find_own_pairs)(rs_listing *listing, rs_vec drift) {
    const search work = {listing, listing->owner, RS_MEETS_SELF, drift, 0};
    for (uint32_t index = 0; index < listing->owner->rig->collision->skin.patch_count; index++)
        if (listing->owner->collision->wanted[index])
            meet_own_patches(&work, index);
}

// One block of the owner's patches, against all of the partner's.
static void meet_block(const search *work, uint32_t block, uint32_t wanted, rs_vec shift) {
    const rs_tree *own = &work->listing->owner->collision->tree, *others = &work->partner->collision->tree;
    const uint8_t *in_role = work->partner->rig->collision->skin.blocks_in[work->role];
    rs_box_walk walk = rs_walk_within(rs_box_moved(rs_tree_box(own, 1, block), rs_negate(shift)));
    for (uint32_t other_block, found; (found = w_next_overlaps(&walk, others, &other_block));) {
        for (found &= in_role[other_block]; found; found &= found - 1) {
            uint32_t other = other_block * RS_LANES + rs_lowest_bit(found);
            rs_box box = rs_box_moved(rs_tree_box(others, 0, other), shift);
            for (uint32_t near = wanted & w_overlaps(own, 0, block, &box); near; near &= near - 1)
                meet_patches(work,
                             side_of(work, work->listing->owner, block * RS_LANES + rs_lowest_bit(near),
                                     (rs_vec){0, 0, 0}, false),
                             side_of(work, work->partner, other, shift, true));
        }
    }
}

void RS_KERNEL(rs_find_pairs)(rs_listing *listing, rs_actor *partner, rs_role role) {
    const rs_actor *owner = listing->owner;
    const search work = {listing, partner, role, {0, 0, 0}, rs_edge_range(owner, partner)};
    rs_vec shift = rs_point_sub(partner->origin, owner->origin);
    rs_box_walk walk = rs_walk_within(rs_box_moved(partner->collision->tree.box, shift));
    for (uint32_t block, found; (found = w_next_overlaps(&walk, &owner->collision->tree, &block));)
        if ((found &= owner->rig->collision->skin.blocks_in[role][block]))
            meet_block(&work, block, found, shift);
}
