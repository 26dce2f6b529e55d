// What each node knows of the solids round it, so that it seldom has to search for them.
//
// A foothold is a ball and a plane. Within the ball, nothing acts on a node that stays above the plane. If
// the foothold is exact, the plane is that of the one face there, and a node that is under it has its contact
// without a search too. So a body high over the road costs next to nothing, and a tread asks about twice in a
// turn. Footholds are a cache, and never change a result.
#ifndef RS_COLLISION_FOOTHOLDS_H
#define RS_COLLISION_FOOTHOLDS_H

#include "collision/colliders.h"

// All zero for none. Places are about the actor's origin.
typedef struct rs_foothold_row {
    rs_vecs centre, normal;
    rs_floats radius_square;                      // m^2
    rs_floats level;                              // m along the normal
    uint32_t slots[RS_LANES], surfaces[RS_LANES]; // of an exact one's face
} rs_foothold_row;

enum {
    RS_SHORTLIST_SIZE = 4 * RS_LANES,
};

// The solids in a box round an actor, so that its nodes need not search a whole map's.
typedef struct rs_shortlist {
    rs_box box;   // in the world; empty if there were too many
    rs_vec where; // the middle of the body, when it was made
    rs_tree tree; // with room for RS_SHORTLIST_SIZE
    uint32_t slots[RS_SHORTLIST_SIZE];
    bool is_made;
} rs_shortlist;

typedef struct rs_footholds {
    rs_foothold_row *rows;
    uint8_t *exact; // by row: a bit for each lane
    rs_shortlist shortlist;
    // As of which they hold.
    rs_point origin;
    rs_filter filter;
    uint64_t edits;
} rs_footholds;

// What one solid says of the room round a node. See rs_probe.
typedef struct rs_outlook {
    float clearance, reach; // m
    rs_vec normal;
    float level, gap; // m along the normal: from the actor's origin to the plane, and from that to the node
    uint32_t slot, surface;
    bool is_exact;
} rs_outlook;

enum {
    RS_MOST_OUTLOOKS = 8,
};

// The same of all the solids that have been asked.
typedef struct rs_outlooks {
    rs_outlook of[RS_MOST_OUTLOOKS];
    uint32_t count;
    float limit; // m: the foothold will be no larger, so nothing farther need be asked
} rs_outlooks;

void rs_add_outlook(rs_outlooks *all, const rs_outlook *one);

// Gives a node, which is row * 8 + lane, the largest foothold that they allow.
void rs_take_foothold(rs_footholds *footholds, uint32_t place, rs_vec position, const rs_outlooks *all);

// Drops those that no longer hold, because solids have changed or the actor has, and keeps up the shortlist.
void rs_keep_footholds(rs_actor *actor);

#endif
