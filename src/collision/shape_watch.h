// Watches an actor's shape, so that its own pairs are listed again only where it has changed.
//
// Each node that takes part in self-contact remembers where it was, in a frame of three heavy nodes, when its
// pairs were last listed.
#ifndef RS_COLLISION_SHAPE_WATCH_H
#define RS_COLLISION_SHAPE_WATCH_H

#include "actor/actor.h"

enum {
    RS_FRAME_NODES = 3,
};

typedef struct rs_watch_model {
    rs_picks *nodes;
    uint32_t block_count; // 0 without self-contact
    uint32_t frame_quads[RS_FRAME_NODES];
} rs_watch_model;

typedef struct rs_shape_watch {
    rs_vecs *places;
    uint32_t *moved; // scratch: a bit for each quad
} rs_shape_watch;

struct rs_skin;

void rs_compile_watch(rigsim_rig *rig, const struct rs_skin *skin, rs_watch_model *model);

// Marks the nodes that have moved, or soon will, and takes their new places. False if there are none.
RS_DECLARE_KERNEL(bool, rs_watch_shape, (rs_actor * actor, bool all));

void rs_transfer_watch(rs_actor *actor, rs_archive *archive);

#endif
