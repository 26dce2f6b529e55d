// The rig's triangles that a mesh can lie on. They are its outside, which is what a wall stops, so a vertex
// that follows one stays out of the wall however the nodes behind it are crushed.
#ifndef RS_VIEW_FACETS_H
#define RS_VIEW_FACETS_H

#include "rig/rig.h"

typedef struct rs_facet {
    uint32_t nodes[3];
    rs_vec middle; // of a ball that holds it
    float radius;
} rs_facet;

typedef struct rs_facets {
    rs_facet *items;
    uint32_t count;
} rs_facets;

// Those whose corners are all among the nodes, and on no wheel. There are none if the pool fails.
rs_facets rs_facets_among(const rigsim_rig *rig, const uint32_t *nodes, uint32_t count, rs_pool *pool);

// Replaces the three nodes with those of the facet nearest to the point, if that is nearer than they are.
void rs_prefer_facet(const rigsim_rig *rig, const rs_facets *facets, rs_vec point, uint32_t nodes[3]);

#endif
