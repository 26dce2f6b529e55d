// A rig's skin: the faces, edges and nodes that other actors, colliders' ridges and rays meet.
//
// It is the authored triangles, cover generated where they leave gaps, and the tyres. It is cut into patches
// of up to eight nodes, so that one vector holds a patch, and one word has a bit for each of its features.
#ifndef RS_COLLISION_SKIN_H
#define RS_COLLISION_SKIN_H

#include "actor/actor.h"

enum {
    RS_PATCH_FACES = RS_LANES,
    RS_PATCH_EDGES = 2 * RS_LANES,
    // Where each kind of feature starts in a patch's word. Its nodes come first.
    RS_FIRST_FACE = RS_LANES,
    RS_FIRST_EDGE = RS_FIRST_FACE + RS_PATCH_FACES,
};

#define RS_NODE_FEATURES 0x000000ffu
#define RS_FACE_FEATURES 0x0000ff00u
#define RS_EDGE_FEATURES 0xffff0000u

// What a feature may meet.
typedef enum rs_role {
    RS_MEETS_SELF,
    RS_MEETS_HITCHED, // a linked actor that is built to fit this one, and so meets only what its author chose
    RS_MEETS_NESTED,  // the same, for one that lies within this one without a link
    RS_MEETS_OTHERS,
    RS_MEETS_TIED, // all that meets any other actor
    RS_MEETS_RIDGES,
    RS_ROLES,
} rs_role;

// The surfaces of generated faces come first among a skin's names.
enum {
    RS_COVER_SURFACE,
    RS_TYRE_SURFACE,
    RS_GENERATED_SURFACES,
};

// Nodes go by the description's numbers here.
typedef struct rs_skin_face {
    uint32_t nodes[3];
    uint32_t triangle; // RIGSIM_NONE if it was generated
    uint32_t surface;  // among the skin's names
} rs_skin_face;

// A side of some faces, or a bare beam.
typedef struct rs_skin_edge {
    uint32_t nodes[2];
    uint32_t beam; // beneath it, or RIGSIM_NONE
    bool is_flat;  // faces go on past it on both sides, nearly in one plane
    bool is_bar;   // a bare beam
} rs_skin_edge;

typedef struct rs_patch {
    // The corners of each face, and the ends of each eight edges. Spare lanes hold the first node.
    rs_picks nodes, corners[3], ends[2][2];
    rs_shuffle corner_lanes[3], end_lanes[2][2]; // the same, among its own nodes
    // For each set of its first four nodes, and of its last four: the features that have any of them.
    uint32_t features_at[2][16];
    uint32_t roles[RS_ROLES];       // features. A node or an edge has roles in only one patch
    uint32_t one_sided;             // features: the faces of a convex hull
    uint32_t tyre_edges, bar_edges; // features
    uint32_t first_face, first_edge;
    uint8_t node_count, face_count, edge_count;
    uint8_t surfaces[RS_PATCH_FACES];
} rs_patch;

typedef struct rs_skin {
    rs_patch *patches; // in the order of a tree
    uint32_t patch_count;
    rs_picks *nodes_across;       // for each eight patches: their first nodes, their second nodes, and so on
    uint8_t *blocks_in[RS_ROLES]; // for each eight patches: a bit for each with a feature in that role
    uint32_t roles[RS_ROLES];     // of all patches together

    rs_skin_face *faces; // those of a patch are together, and so are its edges
    rs_skin_edge *edges;
    uint32_t (*sides)[3]; // of each face: the beam beneath, or RIGSIM_NONE
    uint32_t face_count, edge_count;

    const char **surface_names;
    uint32_t surface_name_count;
} rs_skin;

// The features that have any of these nodes, which are given as bits.
static inline uint32_t rs_features_at(const rs_patch *patch, uint32_t nodes) {
    return patch->features_at[0][nodes & 15] | patch->features_at[1][nodes >> 4 & 15];
}

// The features that can meet some of these.
static inline uint32_t rs_counterparts(uint32_t features) {
    return (features & RS_NODE_FEATURES ? RS_FACE_FEATURES : 0) |
           (features & RS_FACE_FEATURES ? RS_NODE_FEATURES : 0) |
           (features & RS_EDGE_FEATURES ? RS_EDGE_FEATURES : 0);
}

static inline uint32_t rs_picked_quad(const rs_picks *picks, uint32_t lane) {
    RS_ASSERT(lane < RS_LANES);
    return picks->offset[lane] / (uint32_t)sizeof(rs_quad);
}

// ---- compiling

// A skin's features before they are cut into patches. All of it is in `scratch`.
typedef struct rs_skin_draft {
    const rigsim_rig *rig;
    rs_pool *scratch;
    uint32_t *flags; // by node: its RIGSIM_NODE_* flags, with those that the cover adds
    bool *is_wheel;  // by node
    rs_skin_face *faces;
    rs_skin_edge *edges; // each once
    uint32_t face_count, edge_count;
} rs_skin_draft;

// A beam that keeps two nodes at their distance, or RIGSIM_NONE.
uint32_t rs_beam_between(const rigsim_rig *rig, uint32_t a, uint32_t b);

// What cover adds to a draft that has its authored faces and tyres. It is in the draft's scratch.
typedef struct rs_cover {
    rs_skin_face *faces;
    uint32_t *bare_beams;
    uint32_t face_count, bare_count;
} rs_cover;

// `brief` is for what is not needed afterwards.
rs_cover rs_plan_cover(const rs_skin_draft *draft, rs_pool *brief);

void rs_cut_patches(rs_skin *skin, const rs_skin_draft *draft, rs_pool *pool);

void rs_compile_skin(rigsim_rig *rig, rs_skin *skin);

#endif
