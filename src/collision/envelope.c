// The envelope of a mesh: for each column of a grid seen from above, a plane that has all nearby triangles
// under it.
//
// Most nodes that ask about a mesh are well above open ground. A plane tells them how much room they have for
// the price of one look-up, and only those under it search the tree.
#include "collision/geometry.h"

static const float LEAST_COLUMN = 2; // m
static const float REACH = 0.6f;     // of a column's side: how far round it a plane holds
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

static uint32_t column_at(const rs_height_envelope *envelope, uint32_t axis, float coordinate) {
    return (uint32_t)rs_clamp((coordinate - envelope->corner[axis]) * envelope->per_side, 0,
                              (float)(envelope->counts[axis] - 1));
}

static patch patch_under(const rs_height_envelope *envelope, rs_box box) {
    return (patch){{column_at(envelope, 0, box.min.x), column_at(envelope, 1, box.min.z)},
                   {column_at(envelope, 0, box.max.x), column_at(envelope, 1, box.max.z)}};
}

static patch patch_near(const rs_height_envelope *envelope, const rs_facet *facet) {
    return patch_under(envelope, rs_box_grown(rs_facet_box(facet), envelope->reach + envelope->rounding));
}

// Each plane leans as the ground under it does, on the whole.
static void lean(rs_height_envelope *envelope, const rs_facet *facets, uint32_t count) {
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch under = patch_under(envelope, rs_facet_box(facet));
        for (uint32_t j = under.first[1]; facet->normal.y > LEAST_UPWARD && j <= under.last[1]; j++)
            for (uint32_t i = under.first[0]; i <= under.last[0]; i++) {
                rs_bounding_plane *plane = &envelope->planes[j * envelope->counts[0] + i];
                plane->normal = rs_add(plane->normal, facet->normal);
            }
    }
    for (rs_bounding_plane *plane = envelope->planes;
         plane < envelope->planes + envelope->counts[0] * envelope->counts[1]; plane++)
        *plane =
            (rs_bounding_plane){plane->normal.y > 0 ? rs_unit(plane->normal) : (rs_vec){0, 1, 0}, -FLT_MAX};
}

float rs_slab_level(const rs_facet *facet, rs_vec normal) {
    const rs_vec *corners = facet->corners;
    return rs_max(rs_max(rs_dot(corners[0], normal), rs_dot(corners[1], normal)),
                  rs_dot(corners[2], normal)) +
           RS_MESH_THICKNESS * rs_max(-rs_dot(facet->normal, normal), 0) +
           RS_MESH_FLARE * rs_length(rs_cross(facet->normal, normal));
}

static void raise_over(rs_bounding_plane *plane, const rs_facet *facet) {
    plane->level = rs_max(plane->level, rs_slab_level(facet, plane->normal));
}

void rs_make_envelope(rs_height_envelope *envelope, rs_pool *pool, const rs_facet *facets, uint32_t count,
                      rs_box extent) {
    rs_vec size = rs_sub(extent.max, extent.min);
    float columns = (float)count / FACETS_PER_COLUMN + 1;
    float side =
        rs_max(rs_max(sqrtf(size.x * size.z / columns), rs_max(size.x, size.z) / columns), LEAST_COLUMN);
    *envelope = (rs_height_envelope){
        .corner = {extent.min.x, extent.min.z},
        .counts = {(uint32_t)(size.x / side) + 1, (uint32_t)(size.z / side) + 1},
        .per_side = 1 / side,
        .reach = REACH * side,
        .rounding = 1e-4f + 5e-7f * (rs_length(extent.min) + rs_length(extent.max)),
    };
    uint64_t work = 0;
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch near = patch_near(envelope, facet);
        work += (uint64_t)(near.last[0] - near.first[0] + 1) * (near.last[1] - near.first[1] + 1);
    }
    if (work > (uint64_t)MOST_COLUMNS_PER_FACET * count)
        return;
    envelope->planes = RS_TAKE(pool, rs_bounding_plane, envelope->counts[0] * envelope->counts[1]);
    if (!envelope->planes)
        return;
    lean(envelope, facets, count);
    for (const rs_facet *facet = facets; facet < facets + count; facet++) {
        patch near = patch_near(envelope, facet);
        for (uint32_t j = near.first[1]; j <= near.last[1]; j++)
            for (uint32_t i = near.first[0]; i <= near.last[0]; i++)
                raise_over(&envelope->planes[j * envelope->counts[0] + i], facet);
    }
}

// A point past the grid takes the nearest column, which has every triangle that is within reach of it.
rs_bounding_plane rs_envelope_plane(const rs_height_envelope *envelope, rs_vec point) {
    rs_bounding_plane plane =
        envelope
            ->planes[column_at(envelope, 1, point.z) * envelope->counts[0] + column_at(envelope, 0, point.x)];
    plane.level += envelope->rounding;
    return plane;
}
