// Finds the ridges of a mesh. Triangles are neighbours if they have two corners at the very same places.
#include "base/archive.h"
#include "base/sort.h"
#include "collision/geometry.h"

// Gentler edges are left to the nodes. One counts if its faces turn by this much, or less on a tight curve.
static const float SHARP_COSINE = 0.94f;     // of 20 degrees
static const float SLIGHTEST_SINE = 0.05f;   // of 3 degrees
static const float TIGHT_RADIUS = 1.5f;      // m
static const float LEAST_POINTEDNESS = 0.3f; // of the sum of the unit vectors along the ridges from a corner
static const float LEAST_CONE = 0.5f;        // for sinking a knife's edge

// What the ridges that end at one place add up to.
typedef struct corner {
    rs_vec at, away;
    uint32_t surface;
} corner;

typedef struct finder {
    const rs_facet *facets;
    rs_pool scratch;
    rs_array ridges;
} finder;

static uint64_t hash_of(rs_vec point) {
    return rs_hash_word(rs_hash_word(rs_hash_word(0, rs_sort_key(point.x + 0)), rs_sort_key(point.y + 0)),
                        rs_sort_key(point.z + 0));
}

static bool is_same(rs_vec a, rs_vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// A side is three times its facet, plus the corner that it starts at.
static rs_vec end_of(const finder *work, uint32_t side, uint32_t end) {
    return work->facets[side / 3].corners[(side + end) % 3];
}

// Pairs each side with one that runs the other way. Open sides are left at RIGSIM_NONE.
static void match_sides(finder *work, uint32_t count, uint32_t *opposite) {
    size_t size = 2 * (size_t)count + 1;
    uint32_t *table = RS_TAKE(&work->scratch, uint32_t, size); // a side plus 1
    for (uint32_t side = 0; table && side < count; side++) {
        rs_vec from = end_of(work, side, 0), to = end_of(work, side, 1);
        size_t at = (size_t)((hash_of(from) + hash_of(to)) % size);
        while (
            table[at] &&
            !(is_same(end_of(work, table[at] - 1, 0), to) && is_same(end_of(work, table[at] - 1, 1), from)) &&
            !(is_same(end_of(work, table[at] - 1, 0), from) && is_same(end_of(work, table[at] - 1, 1), to)))
            at = at + 1 < size ? at + 1 : 0;
        uint32_t other = table[at] - 1;
        bool matches = table[at] && opposite[other] == RIGSIM_NONE && is_same(end_of(work, other, 0), to);
        opposite[side] = matches ? other : RIGSIM_NONE;
        if (matches)
            opposite[other] = side;
        else
            table[at] = side + 1;
    }
}

static void add_ridge(finder *work, rs_mesh_ridge ridge) {
    rs_mesh_ridge *added = RS_PUSH(&work->ridges, &work->scratch.allocator, rs_mesh_ridge);
    work->scratch.failed |= !added;
    if (added)
        *added = ridge;
}

// In its facet's plane, away from the facet. `width` is the facet's, across the side.
static rs_vec out_of_facet(const finder *work, uint32_t side, float *width) {
    rs_vec out = rs_unit(
        rs_cross(rs_sub(end_of(work, side, 1), end_of(work, side, 0)), work->facets[side / 3].normal));
    *width = rs_dot(rs_sub(end_of(work, side, 0), end_of(work, side, 2)), out);
    return out;
}

// An open side is taken as if a face turned down from it at a right angle.
static void consider_side(finder *work, uint32_t side, uint32_t opposite) {
    float width, other_width = 0;
    rs_vec normal = work->facets[side / 3].normal, out = out_of_facet(work, side, &width);
    rs_vec other_normal = opposite == RIGSIM_NONE ? out : work->facets[opposite / 3].normal;
    rs_vec other_out = opposite == RIGSIM_NONE ? normal : out_of_facet(work, opposite, &other_width);
    float cosine = rs_dot(normal, other_normal), sine = rs_dot(out, other_normal);
    bool is_sharp = sine > -SLIGHTEST_SINE && cosine < SHARP_COSINE;
    if (!is_sharp && !(sine > SLIGHTEST_SINE && sine * TIGHT_RADIUS > (width + other_width) / 2))
        return;
    rs_vec outward = rs_unit(rs_add(rs_add(normal, other_normal), rs_add(out, other_out)));
    add_ridge(work, (rs_mesh_ridge){{end_of(work, side, 0), end_of(work, side, 1)},
                                    outward,
                                    rs_dot(outward, normal),
                                    work->facets[side / 3].surface});
}

// A ridge stops where its corner is sunk to. Its end would otherwise lie in the surface, and catch what
// slides over the joint of two meshes.
static void mitre(rs_mesh_ridge *ridge, const corner *const ends[2]) {
    const rs_vec span = rs_sub(ridge->ends[1], ridge->ends[0]);
    for (uint32_t end = 0; end < 2; end++) {
        const rs_vec out = rs_unit(end ? span : rs_negate(span));
        const float cut = RS_RIDGE_DEPTH / LEAST_CONE * rs_dot(rs_unit(ends[end]->away), out);
        if (rs_length(ends[end]->away) > LEAST_POINTEDNESS)
            ridge->ends[end] = rs_add_scaled(ridge->ends[end], out, -rs_clamp(cut, 0, rs_length(span) / 3));
    }
}

static void add_corners(finder *work) {
    uint32_t count = work->ridges.count;
    size_t size = 3 * (size_t)count + 1;
    uint32_t *table = RS_TAKE(&work->scratch, uint32_t, size), corner_count = 0; // a corner plus 1
    corner *corners = RS_TAKE(&work->scratch, corner, 2 * (size_t)count);
    const corner **corner_of_end = RS_TAKE(&work->scratch, const corner *, 2 * (size_t)count);
    for (uint32_t i = 0; !work->scratch.failed && i < 2 * count; i++) {
        const rs_mesh_ridge *ridge = (const rs_mesh_ridge *)work->ridges.items + i / 2;
        rs_vec end = ridge->ends[i % 2];
        size_t at = (size_t)(hash_of(end) % size);
        while (table[at] && !is_same(corners[table[at] - 1].at, end))
            at = at + 1 < size ? at + 1 : 0;
        if (!table[at])
            corners[corner_count] = (corner){end, .surface = ridge->surface}, table[at] = ++corner_count;
        corner *it = &corners[table[at] - 1];
        it->away = rs_add(it->away, rs_unit(rs_sub(end, ridge->ends[!(i % 2)])));
        corner_of_end[i] = it;
    }
    for (uint32_t i = 0; !work->scratch.failed && i < count; i++)
        mitre((rs_mesh_ridge *)work->ridges.items + i, corner_of_end + 2 * (size_t)i);
    for (const corner *it = corners; it < corners + corner_count; it++)
        if (rs_length(it->away) > LEAST_POINTEDNESS)
            add_ridge(work,
                      (rs_mesh_ridge){{it->at, it->at}, rs_unit(it->away), RS_CORNER_CONE, it->surface});
}

static void plant(finder *work, rs_mesh_ridges *made, rs_pool *pool) {
    const rs_mesh_ridge *found = work->ridges.items;
    uint32_t count = work->ridges.count;
    uint64_t *keys = RS_TAKE(&work->scratch, uint64_t, count);
    rs_vec *centres = RS_TAKE(&work->scratch, rs_vec, count);
    made->ridges = RS_TAKE(pool, rs_mesh_ridge, count);
    made->tree.blocks = RS_TAKE(pool, rs_box_block, rs_tree_plan(&made->tree, count));
    if (work->scratch.failed || pool->failed)
        return;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = i, centres[i] = rs_midpoint(found[i].ends[0], found[i].ends[1]);
    rs_tree_order(keys, count, centres);
    for (uint32_t item = 0; item < count; item++) {
        rs_mesh_ridge ridge = found[(uint32_t)keys[item]];
        for (uint32_t end = 0; end < 2; end++)
            ridge.ends[end] = rs_add_scaled(ridge.ends[end], ridge.outward,
                                            -RS_RIDGE_DEPTH / rs_max(ridge.cone, LEAST_CONE));
        made->ridges[item] = ridge;
        rs_tree_set_box(&made->tree, item,
                        rs_box_with((rs_box){ridge.ends[0], ridge.ends[0]}, ridge.ends[1]));
    }
    rs_tree_fit(&made->tree);
}

static void find_feet(rs_vec feet[RS_FEET], const rs_facet *facets, uint32_t count) {
    for (uint32_t side = 0; side < 3 * count; side++) {
        const rs_vec vertex = facets[side / 3].corners[side % 3];
        for (uint32_t foot = 0; foot < RS_FEET; foot++)
            if (!side || rs_dot(rs_sub(vertex, feet[foot]), rs_diagonal(foot)) > 0)
                feet[foot] = vertex;
    }
}

void rs_make_ridges(rs_mesh_ridges *ridges, rs_pool *pool, const rs_facet *facets, uint32_t count) {
    find_feet(ridges->feet, facets, count);
    finder work = {.facets = facets, .scratch = {.allocator = pool->allocator}};
    uint32_t *opposite = RS_TAKE(&work.scratch, uint32_t, 3 * (size_t)count);
    if (opposite)
        match_sides(&work, 3 * count, opposite);
    for (uint32_t side = 0; !work.scratch.failed && side < 3 * count; side++)
        if (opposite[side] > side)
            consider_side(&work, side, opposite[side]);
    add_corners(&work);
    // A mesh with more than a tree can hold has none.
    if (!work.scratch.failed && work.ridges.count <= RIGSIM_MAX_MESH_TRIANGLES)
        plant(&work, ridges, pool);
    pool->failed |= work.scratch.failed;
    rs_array_release(&work.ridges, &work.scratch.allocator);
    rs_pool_release(&work.scratch);
}
