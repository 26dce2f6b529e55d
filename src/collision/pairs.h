// For kernels: lists the pairs of a node and a triangle that are near each other, and tests those listed.
//
// Pairs are met in the same order whatever the radius and however often the list fills, so that neither can
// change a result.
#ifndef RS_COLLISION_PAIRS_H
#define RS_COLLISION_PAIRS_H

#include "base/simd/wide.h"
#include "collision/touches.h"

enum {
    FLOCK_BLOCKS = 8,
};

RS_INLINE wide3 fetch_between(const rs_quad *quads, const rs_picks *picks, wide3 from) {
    return w3_sub(w3_fetch(quads, picks), from);
}

// A bit for each new pair whose node is over the triangle, and within range of it or has just crossed it.
static uint32_t touching_pairs(const rs_actor *owner, const rs_pair_block *block) {
    const rs_collision_model *model = owner->rig->collision;
    const rs_actor *other = block->other;
    rs_picks corners[3];
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        for (uint32_t i = 0; i < 3; i++)
            corners[i].offset[lane] =
                model->triangles[block->triangles[lane]].quads[i] * (uint32_t)sizeof(rs_quad);

    wide3 corner = w3_fetch(owner->nodes.position, &corners[0]);
    wide3 first_edge = fetch_between(owner->nodes.position, &corners[1], corner);
    wide3 second_edge = fetch_between(owner->nodes.position, &corners[2], corner);
    wide3 node = w3_add(w3_fetch(other->nodes.position, &block->nodes),
                        w3_all(rs_point_sub(other->origin, owner->origin)));
    wide3 offset = w3_sub(node, corner), area = w3_cross(first_edge, second_edge),
          turn = w3_cross(offset, area);

    // The weights of the second and third corners are these over `square`.
    wide square = w3_dot(area, area), slack = w_mul(square, w_all(RS_TRIANGLE_OVERLAP));
    wide u = w_negate(w3_dot(turn, second_edge)), v = w3_dot(turn, first_edge);
    uint32_t over = w_bits(
        w_both(w_at_least(w_min(u, v), w_negate(slack)), w_at_most(w_add(u, v), w_add(square, slack))));
    over &= ((1u << block->count) - 1) & ~(uint32_t)block->known;
    if (!over)
        return 0;

    // Heights are distances times the length of `area`.
    wide height = w3_dot(offset, area);
    wide3 velocity = w3_fetch(owner->nodes.velocity, &corners[0]);
    wide rise = w3_dot(fetch_between(other->nodes.velocity, &block->nodes, velocity), area);
    wide tilt = w_add(w_mul(u, w3_dot(fetch_between(owner->nodes.velocity, &corners[1], velocity), area)),
                      w_mul(v, w3_dot(fetch_between(owner->nodes.velocity, &corners[2], velocity), area)));
    wide earlier = w_sub(height, w_mul(w_sub(rise, w_div(tilt, square)), w_all(RS_STEP_SECONDS)));
    wide_mask in_range = w_at_most(w_mul(height, height), w_mul(square, w_all(model->range * model->range)));
    return over & w_bits(w_either(in_range, w_less(w_mul(height, earlier), w_all(0))));
}

static void test_pairs(rs_actor *owner, rs_pair_list *list) {
    uint16_t still_known = list->partings == owner->collision->partings ? 0xff : 0;
    list->partings = owner->collision->partings;
    for (rs_pair_block *block = list->blocks; block < list->blocks + list->count; block++) {
        block->known &= still_known;
        if (block->other->blown_up || block->known == (1u << block->count) - 1)
            continue;
        for (uint32_t lanes = touching_pairs(owner, block); lanes; lanes &= lanes - 1) {
            uint32_t lane = rs_lowest_bit(lanes),
                     quad = block->nodes.offset[lane] / (uint32_t)sizeof(rs_quad);
            if (rs_note_touch(owner, block->other, block->triangles[lane], quad))
                block->known |= (uint16_t)(1u << lane);
        }
    }
}

// A full list is tested and emptied, and then no longer holds.
static void add_pair(rs_actor *owner, rs_pair_list *list, rs_actor *other, uint32_t triangle, uint32_t quad) {
    rs_pair_block *block = list->count ? &list->blocks[list->count - 1] : NULL;
    if (!block || block->count == RS_LANES || block->other != other) {
        if (list->count == list->capacity) {
            test_pairs(owner, list);
            list->count = 0;
            list->holds = false;
        }
        block = &list->blocks[list->count++];
        *block = (rs_pair_block){.other = other};
    }
    block->nodes.offset[block->count] = quad * (uint32_t)sizeof(rs_quad);
    block->triangles[block->count++] = triangle;
}

// Some nodes of one actor, packed, about the origin of another.
typedef struct flock {
    rs_vecs positions[FLOCK_BLOCKS];
    uint32_t quads[FLOCK_BLOCKS * RS_LANES];
    uint32_t count;
    rs_box box;
} flock;

RS_INLINE uint32_t lanes_in_box(wide3 at, rs_box box) {
    wide3 above = w3_sub(at, w3_all(box.min)), below = w3_sub(w3_all(box.max), at);
    wide least = w_min(w_min(w_min(above.x, below.x), w_min(above.y, below.y)), w_min(above.z, below.z));
    return w_bits(w_at_least(least, w_all(0)));
}

// All within a radius of a triangle's plane, and no farther than that outside any of its edges.
typedef struct prism {
    rs_vec corner, normal, outwards[3];
    float limits[3];
} prism;

// One without area has no planes, and takes in everything.
static prism prism_round(const rs_vec corners[3], float radius) {
    rs_vec area = rs_cross(rs_sub(corners[1], corners[0]), rs_sub(corners[2], corners[0]));
    prism round = {.corner = corners[0]};
    if (!(rs_dot(area, area) > RS_LEAST_AREA_SQUARED))
        return round;
    round.normal = rs_unit(area);
    for (uint32_t i = 0; i < 3; i++) {
        round.outwards[i] = rs_cross(rs_sub(corners[i == 2 ? 0 : i + 1], corners[i]), round.normal);
        round.limits[i] =
            radius * rs_length(round.outwards[i]) + rs_dot(rs_sub(corners[i], corners[0]), round.outwards[i]);
    }
    return round;
}

RS_INLINE uint32_t lanes_in_prism(wide3 at, const prism *round, float radius) {
    wide3 offset = w3_sub(at, w3_all(round->corner));
    uint32_t near = w_bits(w_at_most(w_abs(w3_dot(offset, w3_all(round->normal))), w_all(radius)));
    for (uint32_t i = 0; i < 3 && near; i++)
        near &= w_bits(w_at_most(w3_dot(offset, w3_all(round->outwards[i])), w_all(round->limits[i])));
    return near;
}

static void list_flock(rs_actor *owner, rs_pair_list *list, rs_actor *other, const flock *nodes,
                       float radius) {
    const rs_collision_model *model = owner->rig->collision;
    bool has_hull = owner != other && !rs_actors_linked(owner, other);
    for (uint32_t index = 0; index < model->triangle_count; index++) {
        const uint32_t *quads = model->triangles[index].quads;
        rs_vec corners[3] = {rs_quad_position(owner, quads[0]), rs_quad_position(owner, quads[1]),
                             rs_quad_position(owner, quads[2])};
        rs_box box = rs_box_with(rs_box_with((rs_box){corners[0], corners[0]}, corners[1]), corners[2]);
        box = rs_box_grown(box, radius);
        if (!rs_boxes_overlap(box, nodes->box) || (model->triangles[index].is_hull && !has_hull))
            continue;
        prism round = prism_round(corners, radius);
        for (uint32_t first = 0; first < nodes->count; first += RS_LANES) {
            wide3 at = w3_load(&nodes->positions[first / RS_LANES]);
            uint32_t lanes = lanes_in_prism(at, &round, radius);
            if (lanes)
                lanes &= lanes_in_box(at, box);
            for (; lanes && first + rs_lowest_bit(lanes) < nodes->count; lanes &= lanes - 1) {
                uint32_t quad = nodes->quads[first + rs_lowest_bit(lanes)];
                if (owner != other || (quad != quads[0] && quad != quads[1] && quad != quads[2]))
                    add_pair(owner, list, other, index, quad);
            }
        }
    }
}

static void join_flock(flock *nodes, uint32_t quad, rs_vec position) {
    rs_vecs *block = &nodes->positions[nodes->count / RS_LANES];
    if (nodes->count % RS_LANES == 0)
        w3_store(block, w3_all(position));
    rs_set_lane_vec(block, nodes->count % RS_LANES, position);
    nodes->box = rs_box_with(nodes->count ? nodes->box : rs_box_empty(), position);
    nodes->quads[nodes->count++] = quad;
}

RS_INLINE uint32_t count_bits(uint32_t byte) {
    byte = (byte & 0x55) + (byte >> 1 & 0x55);
    byte = (byte & 0x33) + (byte >> 2 & 0x33);
    return (byte & 0x0f) + (byte >> 4);
}

// Appends the pairs within `radius` of each other, among the nodes of `other` that are in `box`.
static void list_pairs(rs_actor *owner, rs_pair_list *list, rs_actor *other, rs_box box, float radius) {
    const rs_row_roles *roles = other->rig->collision->roles;
    rs_vec shift = rs_point_sub(other->origin, owner->origin);
    bool is_linked = rs_actors_linked(owner, other);
    flock nodes;
    for (uint32_t row = 0, row_count = other->rig->layout.row_count; row < row_count;) {
        nodes.count = 0;
        for (uint32_t seen = 0; row < row_count && seen + RS_LANES <= RS_COUNT_OF(nodes.quads); row++) {
            uint32_t lanes = owner == other ? roles[row].self
                             : is_linked    ? roles[row].linked
                                            : roles[row].others;
            if (!lanes)
                continue;
            seen += count_bits(lanes);
            lanes &= lanes_in_box(w3_add(w3_load(&other->nodes.rows[row].position), w3_all(shift)), box);
            for (; lanes; lanes &= lanes - 1) {
                uint32_t quad = rs_quad_at(row, rs_lowest_bit(lanes));
                join_flock(&nodes, quad, rs_add(rs_quad_position(other, quad), shift));
            }
        }
        if (nodes.count)
            list_flock(owner, list, other, &nodes, radius);
    }
}

#endif
