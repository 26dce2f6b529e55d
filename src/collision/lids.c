// Lids over a mesh: for each column of a grid seen from above, a plane that has all nearby triangles under
// it.
//
// Most nodes that ask about a mesh are well above open ground. A lid tells them how much room they have for
// the price of one look-up, and only those under it search the tree.
#include "collision/geometry.h"

static const float LEAST_COLUMN = 1; // m
static const float REACH = 0.6f;     // of a column's side: how far round it a lid holds
static const float LEAST_UPWARD = 0.5f;

enum {
    FACETS_PER_COLUMN = 4,
    // A mesh of long slivers would take too long to cover, and goes without.
    MOST_COLUMNS_PER_FACET = 64,
};

// The columns from `first` to `last` along x and z, both included.
typedef struct patch {
    uint32_t first[2], last[2];
} patch;

static uint32_t column_at(const rs_lids *lids, uint32_t axis, float coordinate) {
    return (uint32_t)rs_clamp((coordinate - lids->corner[axis]) * lids->per_side, 0,
                              (float)(lids->counts[axis] - 1));
}

static patch patch_under(const rs_lids *lids, rs_box box) {
    return (patch){{column_at(lids, 0, box.min.x), column_at(lids, 1, box.min.z)},
                   {column_at(lids, 0, box.max.x), column_at(lids, 1, box.max.z)}};
}

static patch patch_near(const rs_lids *lids, const rs_facet *facet) {
    return patch_under(lids, rs_box_grown(rs_facet_box(facet), lids->reach + lids->rounding));
}

// Each lid leans as the ground under it does, on the whole.
static void lean(rs_lids *lids, const rs_facet *facets, uint32_t count) {
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch under = patch_under(lids, rs_facet_box(facet));
        for (uint32_t j = under.first[1]; facet->normal.y > LEAST_UPWARD && j <= under.last[1]; j++)
            for (uint32_t i = under.first[0]; i <= under.last[0]; i++) {
                rs_lid *lid = &lids->lids[j * lids->counts[0] + i];
                lid->normal = rs_add(lid->normal, facet->normal);
            }
    }
    for (rs_lid *lid = lids->lids; lid < lids->lids + lids->counts[0] * lids->counts[1]; lid++)
        *lid = (rs_lid){lid->normal.y > 0 ? rs_unit(lid->normal) : (rs_vec){0, 1, 0}, -FLT_MAX};
}

// Over all of the slab in which the triangle acts.
static void raise_over(rs_lid *lid, const rs_facet *facet) {
    const rs_vec *corners = facet->corners;
    float top = rs_max(rs_max(rs_dot(corners[0], lid->normal), rs_dot(corners[1], lid->normal)),
                       rs_dot(corners[2], lid->normal));
    if (top + RS_MESH_THICKNESS + RS_MESH_FLARE <= lid->level)
        return;
    top += RS_MESH_THICKNESS * rs_max(-rs_dot(facet->normal, lid->normal), 0) +
           RS_MESH_FLARE * rs_length(rs_cross(facet->normal, lid->normal));
    lid->level = rs_max(lid->level, top);
}

void rs_make_lids(rs_lids *lids, rs_pool *pool, const rs_facet *facets, uint32_t count, rs_box extent) {
    rs_vec size = rs_sub(extent.max, extent.min);
    float columns = (float)count / FACETS_PER_COLUMN + 1;
    float side =
        rs_max(rs_max(sqrtf(size.x * size.z / columns), rs_max(size.x, size.z) / columns), LEAST_COLUMN);
    *lids = (rs_lids){
        .corner = {extent.min.x, extent.min.z},
        .counts = {(uint32_t)(size.x / side) + 1, (uint32_t)(size.z / side) + 1},
        .per_side = 1 / side,
        .reach = REACH * side,
        .rounding = 1e-4f + 5e-7f * (rs_length(extent.min) + rs_length(extent.max)),
    };
    uint64_t work = 0;
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch near = patch_near(lids, facet);
        work += (uint64_t)(near.last[0] - near.first[0] + 1) * (near.last[1] - near.first[1] + 1);
    }
    if (work > (uint64_t)MOST_COLUMNS_PER_FACET * count)
        return;
    lids->lids = RS_TAKE(pool, rs_lid, lids->counts[0] * lids->counts[1]);
    if (!lids->lids)
        return;
    lean(lids, facets, count);
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch near = patch_near(lids, facet);
        for (uint32_t j = near.first[1]; j <= near.last[1]; j++)
            for (uint32_t i = near.first[0]; i <= near.last[0]; i++)
                raise_over(&lids->lids[j * lids->counts[0] + i], facet);
    }
}

// A point past the grid takes the nearest column, which has every triangle that is within reach of it.
float rs_room_over_lid(const rs_lids *lids, rs_vec point) {
    if (!lids->lids)
        return 0;
    const rs_lid *lid =
        &lids->lids[column_at(lids, 1, point.z) * lids->counts[0] + column_at(lids, 0, point.x)];
    return rs_min(rs_dot(point, lid->normal) - lid->level - lids->rounding, lids->reach);
}
