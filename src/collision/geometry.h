// The shapes of colliders, in their own axes: what a node meets there, and what a ray hits.
#ifndef RS_COLLISION_GEOMETRY_H
#define RS_COLLISION_GEOMETRY_H

#include "base/memory.h"
#include "collision/ridges.h"

#include <rigsim/collision.h>

#define RS_LARGEST_EXTENT 1e6 // m

// A fast node is stopped before it gets deeper than this into a solid, so it cannot skip a thin one.
#define RS_SKIN 0.002f // m

// A node that is no more than so many skins deep under a face may be skimming it.
#define RS_SEAM_SKINS 1.5f

#define RS_ENDLESS_ROOM 1e6f // m

// A mesh's triangle acts in a slab: this far behind it, and this far outside its edges, which closes the
// crease between two.
#define RS_MESH_THICKNESS 0.1f // m
#define RS_MESH_FLARE 0.01f    // m
#define RS_RAY_OVERLAP 5e-4f   // m outside a triangle's edges, so that rounding leaves no crack

typedef struct rs_facet {
    rs_vec corners[3];
    rs_vec normal;
    uint32_t number;  // as the host counts triangles
    uint32_t surface; // RIGSIM_NONE for the collider's
} rs_facet;

// Round its slab.
rs_box rs_facet_box(const rs_facet *facet);

// How far that reaches along a unit normal.
float rs_slab_level(const rs_facet *facet, rs_vec normal);

typedef struct rs_bounding_plane {
    rs_vec normal;
    float level; // m along the normal
} rs_bounding_plane;

typedef struct rs_height_envelope {
    rs_bounding_plane *planes; // NULL if the mesh has none
    float corner[2];           // x and z
    uint32_t counts[2];
    float per_side, reach, rounding; // 1/m, m and m
} rs_height_envelope;

void rs_make_envelope(rs_height_envelope *envelope, rs_pool *pool, const rs_facet *facets, uint32_t count,
                      rs_box extent);

// The plane that has under it every slab within the envelope's reach of a point.
rs_bounding_plane rs_envelope_plane(const rs_height_envelope *envelope, rs_vec point);

typedef struct rs_mesh {
    rs_facet *facets; // in the tree's order
    rs_tree tree;
    rs_height_envelope envelope;
    rs_mesh_ridges ridges;
} rs_mesh;

typedef struct rs_heightfield {
    float *heights;
    uint8_t *surfaces; // may be NULL
    uint32_t columns, rows;
    bool alternates;
    double spacing[2], per_spacing[2];
    // For each tile of cells: the cosine of the steepest slope in it and the tiles round it.
    float *flatness;
    uint32_t tile_shift, tile_columns;
    float tile_size; // m, along its shorter side
} rs_heightfield;

struct rigsim_geometry {
    _Atomic uint32_t references;
    rs_pool pool; // holds this struct and all it points to
    rs_box extent;
    bool is_mesh;
    rs_mesh mesh;
    rs_heightfield field;
};

// With one reference; NULL if out of memory. `allocator` may be NULL.
rigsim_geometry *rs_geometry_create(const rigsim_allocator *allocator);

// Hands it to the caller, unless it or any of its parts could not be allocated.
rigsim_status rs_geometry_finish(rigsim_geometry *made, rigsim_geometry **geometry);

// One face of a solid that may act on a node.
typedef struct rs_face {
    double level; // m along the normal, from the solid's origin to its plane
    rs_vec normal;
    float depth;      // m; negative if the node has yet to reach it
    float skin;       // m deep at which a fast node is stopped
    uint32_t surface; // RIGSIM_NONE for the collider's
    bool is_ahead;    // the node is not in the solid, even if it is behind this plane
} rs_face;

#define RS_JUST_AHEAD (-1e-9f) // m: the greatest depth under a face that is ahead

// m that the node may move against the normal in this step.
static inline float rs_room_before(const rs_face *face) {
    return rs_max(face->skin - face->depth, 0);
}

static inline double rs_level_of(rs_vec normal, rs_point point) {
    return normal.x * point.x + normal.y * point.y + normal.z * point.z;
}

// m. A survey works out depths for itself, about its actor's origin, so it is also told of a face that a node
// is this far above. Rounding is much less.
#define RS_PROBE_TOLERANCE 2.5e-4f

// m: a node that is this near a face will soon be bearing on it.
#define RS_BEARING_GAP 0.02f

enum {
    RS_PROBE_FACES = 2, // the one that a node is in, and the one ahead of it
};

typedef struct rs_probe {
    rs_point point;
    rs_vec path;     // m that the node is set to move in this step, against the solid
    float tolerance; // m; 0 unless it is for a survey
    bool no_short_cuts;
    // The answer.
    float clearance; // m that the node can surely move before it meets anything; only ever lowered
    uint32_t face_count;
    rs_face *faces; // with room for RS_PROBE_FACES
    // For a survey, if `reach` is set: within that, all of the solid is behind the plane of `bound`. If it is
    // exact, it is also the only face there.
    float reach; // m
    rs_face bound;
    bool is_exact;
} rs_probe;

typedef struct rs_cast {
    rs_point origin;
    rs_vec direction;
    float distance; // in multiples of the direction: the most to look at, and then where it hit
    rs_vec normal;
    uint32_t surface, index; // left alone by a shape that has none
} rs_cast;

static inline rs_vec rs_vec_of_point(rs_point point) {
    return (rs_vec){(float)point.x, (float)point.y, (float)point.z};
}

// Boxes, spheres and capsules.
rs_box rs_convex_extent(const rigsim_collider_options *shape);
void rs_probe_convex(const rigsim_collider_options *shape, rs_probe *probe);
bool rs_cast_convex(const rigsim_collider_options *shape, rs_cast *cast);

void rs_probe_heightfield(const rigsim_geometry *geometry, rs_probe *probe);
bool rs_cast_heightfield(const rigsim_geometry *geometry, rs_cast *cast);

void rs_probe_mesh(const rs_mesh *mesh, rs_width width, rs_probe *probe);
bool rs_cast_mesh(const rs_mesh *mesh, rs_width width, rs_cast *cast);

#endif
