// Faces eight at a time, for the gas within them and the air without.
//
// Successive faces share corners, so they are best dealt out to different blocks: a block's sums then do not
// wait on each other.
#ifndef RS_ACTOR_FACES_H
#define RS_ACTOR_FACES_H

#include "actor/actor.h"

#include <rigsim/structure.h>

// An empty lane has one node for all three corners, and so no area.
typedef struct rs_face_block {
    rs_picks corners[3];
} rs_face_block;

static inline void rs_clear_faces(rs_face_block *block) {
    block->corners[0] = block->corners[1] = block->corners[2] = rs_idle_picks();
}

static inline void rs_pick_corners(const rigsim_rig *rig, rs_face_block *block, uint32_t lane,
                                   const rigsim_face *face, bool inside_out) {
    block->corners[0].offset[lane] = rs_node_pick(rig, face->nodes[0]);
    block->corners[1].offset[lane] = rs_node_pick(rig, face->nodes[inside_out ? 2 : 1]);
    block->corners[2].offset[lane] = rs_node_pick(rig, face->nodes[inside_out ? 1 : 2]);
}

#endif
