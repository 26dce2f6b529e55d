// Ridges: the edges and corners of colliders, which meet a skin's edges and faces. Their flat parts meet only
// nodes.
#ifndef RS_COLLISION_RIDGES_H
#define RS_COLLISION_RIDGES_H

#include "base/memory.h"
#include "collision/tree.h"

// A ridge lies this far under the faces that meet in it, and holds things off by half as much. So it is a
// little rounded, and a seam between two colliders is below the nodes that slide over it.
#define RS_RIDGE_DEPTH 0.01f // m

// The cosine from its outward direction within which a corner pushes.
#define RS_CORNER_CONE 0.25f

// A collider with mass stands on its outermost points along the diagonals of its axes.
#define RS_FEET 8

static inline rs_vec rs_diagonal(uint32_t foot) {
    return (rs_vec){foot & 1 ? 1 : -1, foot & 2 ? 1 : -1, foot & 4 ? 1 : -1};
}

// In its collider's axes. A corner has both ends at one point.
typedef struct rs_mesh_ridge {
    rs_vec ends[2];
    rs_vec outward;   // midway between the normals of its faces
    float cone;       // the cosine from that to either
    uint32_t surface; // RIGSIM_NONE for the collider's
} rs_mesh_ridge;

typedef struct rs_mesh_ridges {
    rs_mesh_ridge *ridges; // in the tree's order
    rs_tree tree;
    rs_vec feet[RS_FEET]; // its farthest vertex along each diagonal
} rs_mesh_ridges;

struct rs_facet;

// Finds a mesh's open and sharply convex edges, and the corners at which they end.
void rs_make_ridges(rs_mesh_ridges *ridges, rs_pool *pool, const struct rs_facet *facets, uint32_t count);

#endif
