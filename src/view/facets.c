#include "view/facets.h"

#include <string.h>

// Of the least height to the longest edge. A thinner triangle spins about that edge at the least dent.
#define SLIMMEST 0.1f
#define CLEARLY_NEARER 1e-3f // m, so that rounding settles no tie

enum {
    // A closed surface has two. The limit keeps the time of binding in step with the count of nodes.
    MOST_FACETS_PER_NODE = 8,
};

static void find_corners(const rigsim_rig *rig, const uint32_t nodes[3], rs_vec corners[3]) {
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = rs_described_position(rig, nodes[i]);
}

static rs_vec normal_of(const rs_vec corners[3]) {
    return rs_cross(rs_sub(corners[1], corners[0]), rs_sub(corners[2], corners[0]));
}

// False for a sliver.
static bool make_facet(const rigsim_rig *rig, const uint32_t nodes[3], rs_facet *facet) {
    rs_vec corners[3];
    find_corners(rig, nodes, corners);
    *facet = (rs_facet){.nodes = {nodes[0], nodes[1], nodes[2]},
                        .middle = rs_scale(rs_add(rs_add(corners[0], corners[1]), corners[2]), 1.0f / 3)};
    float longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        longest = rs_max(longest, rs_distance(corners[i], corners[(i + 1) % 3]));
        facet->radius = rs_max(facet->radius, rs_distance(corners[i], facet->middle));
    }
    return longest > CLEARLY_NEARER && rs_length(normal_of(corners)) > SLIMMEST * longest * longest;
}

rs_facets rs_facets_among(const rigsim_rig *rig, const uint32_t *nodes, uint32_t count, rs_pool *pool) {
    const rigsim_triangle *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIANGLES);
    uint32_t row_count = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES);
    uint32_t most = count > row_count / MOST_FACETS_PER_NODE ? row_count : count * MOST_FACETS_PER_NODE;
    bool *serves = RS_TAKE(pool, bool, rig->node_count);
    rs_facets facets = {RS_TAKE(pool, rs_facet, most), 0};
    if (pool->failed)
        return facets;
    for (uint32_t i = 0; i < count; i++)
        serves[nodes[i]] = !(rig->nodes[nodes[i]].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM));
    for (uint32_t i = 0; i < row_count && facets.count < most; i++) {
        const uint32_t *corners = rows[i].nodes;
        if (serves[corners[0]] && serves[corners[1]] && serves[corners[2]])
            facets.count += make_facet(rig, corners, &facets.items[facets.count]);
    }
    return facets;
}

static float distance_to_triangle(const rigsim_rig *rig, const uint32_t nodes[3], rs_vec point) {
    rs_vec corners[3];
    find_corners(rig, nodes, corners);
    rs_vec normal = normal_of(corners);
    float to_edges = FLT_MAX;
    for (uint32_t i = 0; i < 3; i++) {
        rs_vec edge = rs_sub(corners[(i + 1) % 3], corners[i]), offset = rs_sub(point, corners[i]);
        if (rs_dot(rs_cross(edge, offset), normal) >= 0)
            continue; // it is on the inner side of this edge
        float along = rs_clamp(rs_dot(offset, edge) / rs_dot(edge, edge), 0, 1);
        to_edges = rs_min(to_edges, rs_distance(offset, rs_scale(edge, along)));
    }
    return to_edges < FLT_MAX ? to_edges : fabsf(rs_dot(rs_sub(point, corners[0]), rs_unit(normal)));
}

// Whether it is no farther beyond any edge than the triangle is high. A dent would be magnified there.
static bool is_within_reach(const rigsim_rig *rig, const uint32_t nodes[3], rs_vec point) {
    rs_vec corners[3];
    find_corners(rig, nodes, corners);
    rs_vec normal = normal_of(corners);
    for (uint32_t i = 0; i < 3; i++) {
        rs_vec edge = rs_sub(corners[(i + 1) % 3], corners[i]), offset = rs_sub(point, corners[i]);
        if (rs_dot(rs_cross(edge, offset), normal) < -rs_dot(normal, normal))
            return false;
    }
    return true;
}

void rs_prefer_facet(const rigsim_rig *rig, const rs_facets *facets, rs_vec point, uint32_t nodes[3]) {
    float least = facets->count ? distance_to_triangle(rig, nodes, point) - CLEARLY_NEARER : 0;
    for (uint32_t i = 0; i < facets->count && least > 0; i++) {
        const rs_facet *facet = &facets->items[i];
        rs_vec offset = rs_sub(point, facet->middle);
        if (rs_dot(offset, offset) > (facet->radius + least) * (facet->radius + least))
            continue;
        float distance = distance_to_triangle(rig, facet->nodes, point);
        if (distance < least && is_within_reach(rig, facet->nodes, point)) {
            least = distance - CLEARLY_NEARER;
            memcpy(nodes, facet->nodes, sizeof facet->nodes);
        }
    }
}
