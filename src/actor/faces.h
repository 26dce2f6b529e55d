// Faces eight at a time, for the gas within them and the air without.
//
// Those that lie along three rows have blocks of their own. Of the rest, successive faces share corners, so
// they are best dealt out to different blocks: a block's sums then do not wait on each other.
#ifndef RS_ACTOR_FACES_H
#define RS_ACTOR_FACES_H

#include "actor/actor.h"
#include "rig/row_groups.h"

#include <rigsim/structure.h>

// A block that lies along rows picks all of them, in its empty lanes too.
typedef struct rs_face_block {
    rs_picks corners[3];
} rs_face_block;

static inline void rs_clear_faces(rs_face_block *block) {
    block->corners[0] = block->corners[1] = block->corners[2] = rs_idle_picks();
}

// Its corners in the order of their seats, so that like faces match whichever way round they are. Returns 1,
// or -1 if that has turned it over.
float rs_seat_face(const rigsim_rig *rig, const rigsim_face *face, rs_triple *seated);

// Puts three nodes in one lane of three picks.
void rs_pick_triple(rs_picks picks[3], uint32_t lane, const rs_triple *nodes, bool along_rows);

#endif
