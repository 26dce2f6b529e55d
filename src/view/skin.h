// Meshes that bend with the nodes. Each vertex keeps its coordinates in the frame of three of them.
#ifndef RS_VIEW_SKIN_H
#define RS_VIEW_SKIN_H

#include "view/frames.h"

#include <rigsim/view.h>

// Eight vertices.
typedef struct rs_skin_block {
    rs_picks nodes[3];
    rs_vecs position, normal;
} rs_skin_block;

struct rigsim_skin {
    rs_pool pool; // holds this struct and its arrays
    rigsim_rig *rig;
    uint32_t vertex_count;
    rs_skin_block *blocks;
    uint32_t *node_of_quad; // turns a pick back into a node
};

typedef struct rs_skin_target {
    rs_basis axes; // the host's transform, about the actor's origin
    rs_vec origin;
    char *positions, *normals;
    size_t stride;
} rs_skin_target;

// Fills the blocks from checked options.
rigsim_status rs_skin_bind(rigsim_skin *skin, const rigsim_skin_options *options);

RS_DECLARE_KERNEL(void, rs_skin_deform,
                  (const rigsim_skin *skin, const rs_shape *shape, const rs_skin_target *target));

#endif
