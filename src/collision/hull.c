// Wraps a description's body in triangles. A ball of directions is laid over it, and each direction takes the
// node that is farthest that way.
#include "base/float_mode.h"
#include "base/vec.h"
#include "desc/desc.h"

#include <rigsim/collision.h>

static const float FLATNESS = 1e-3f; // of its size: a body that is no thicker lies in one plane

enum {
    DIVISIONS = 3, // of each edge of an octahedron, which gives 38 directions
    FACES = 8 * DIVISIONS * DIVISIONS,
};

static bool is_body(const rigsim_node *node) {
    return node->flags & RIGSIM_NODE_TOUCHES_GROUND &&
           !(node->flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM)) &&
           rs_vec_is_finite(rs_vec_of(node->position));
}

static rs_vec position_of(const rigsim_desc *desc, uint32_t node) {
    return rs_vec_of(((const rigsim_node *)rs_desc_rows(desc, RIGSIM_TABLE_NODES))[node].position);
}

// RIGSIM_NONE without a body.
static uint32_t farthest(const rigsim_desc *desc, rs_vec direction) {
    const rigsim_node *nodes = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
    uint32_t best = RIGSIM_NONE;
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_NODES); i++)
        if (is_body(&nodes[i]) && (best == RIGSIM_NONE || rs_dot(position_of(desc, i), direction) >
                                                              rs_dot(position_of(desc, best), direction)))
            best = i;
    return best;
}

// Directions are skewed a little, so that none is square to a flat side, where every node would tie.
static uint32_t corner_at(const rigsim_desc *desc, uint32_t octant, uint32_t i, uint32_t j) {
    rs_vec way = {(float)i, (float)j, (float)(DIVISIONS - i - j)};
    way = (rs_vec){octant & 1 ? -way.x : way.x, octant & 2 ? -way.y : way.y, octant & 4 ? -way.z : way.z};
    return farthest(desc, rs_add(way, rs_cross((rs_vec){0.011f, 0.017f, 0.023f}, way)));
}

// Turns it to face outwards. False if it has no area, or if the body is flat.
static bool orient(const rigsim_desc *desc, uint32_t nodes[3]) {
    rs_vec corner = position_of(desc, nodes[0]), side = rs_sub(position_of(desc, nodes[1]), corner);
    rs_vec normal = rs_unit(rs_cross(side, rs_sub(position_of(desc, nodes[2]), corner)));
    float front = rs_dot(rs_sub(position_of(desc, farthest(desc, normal)), corner), normal);
    float back = -rs_dot(rs_sub(position_of(desc, farthest(desc, rs_negate(normal))), corner), normal);
    uint32_t second = nodes[1];
    if (front > back)
        nodes[1] = nodes[2], nodes[2] = second;
    return front + back > FLATNESS * rs_length(side) && nodes[1] != nodes[2];
}

static uint32_t list_faces(const rigsim_desc *desc, uint32_t faces[FACES][3]) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < 2 * FACES; at++) {
        uint32_t octant = at % 8, is_upper = at / 8 % 2, i = at / 16 % DIVISIONS, j = at / 16 / DIVISIONS;
        if (i + j + is_upper >= DIVISIONS)
            continue;
        faces[count][0] = corner_at(desc, octant, i + is_upper, j + is_upper);
        faces[count][1] = corner_at(desc, octant, i + 1, j);
        faces[count][2] = corner_at(desc, octant, i, j + 1);
        count += faces[count][0] != RIGSIM_NONE && orient(desc, faces[count]);
    }
    return count;
}

static rigsim_status add_triangles(rigsim_desc *desc, uint32_t faces[FACES][3], uint32_t count) {
    if (rs_desc_count(desc, RIGSIM_TABLE_TRIANGLES) + count > RIGSIM_MAX_ROWS)
        return RIGSIM_ERROR_LIMIT;
    rigsim_triangle *rows =
        rs_array_push(&desc->tables[RIGSIM_TABLE_TRIANGLES], &desc->allocator, sizeof *rows, count);
    if (!rows)
        return RIGSIM_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        rows[i] = (rigsim_triangle){.nodes = {faces[i][0], faces[i][1], faces[i][2]},
                                    .flags = RIGSIM_TRIANGLE_CONVEX_HULL};
    rigsim_node *nodes = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_NODES); i++)
        if (nodes[i].flags & RIGSIM_NODE_TOUCHES_GROUND)
            nodes[i].flags |= RIGSIM_NODE_TOUCHES_OTHERS;
    return RIGSIM_OK;
}

rigsim_status rigsim_desc_add_convex_hull(rigsim_desc *desc) {
    if (!desc)
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t faces[FACES + 1][3];
    rs_float_mode host = rs_float_mode_enter();
    uint32_t count = list_faces(desc, faces);
    rs_float_mode_leave(host);
    return count ? add_triangles(desc, faces, count) : RIGSIM_ERROR_INPUT;
}
