// A search for the ridges of the colliders near a box, in an order that does not depend on how they were
// added.
#ifndef RS_COLLISION_RIDGE_SEARCH_H
#define RS_COLLISION_RIDGE_SEARCH_H

#include "collision/state.h"

typedef struct rs_ridge_search {
    const rs_scene *scene;
    rs_filter filter;
    rs_point origin;
    rs_box reach; // about that
    uint64_t step;
    float seconds; // for which colliders may travel
    // Given each one's ends about the origin, which are one point for a corner, and its shape. Some are out
    // of reach.
    void (*visit)(struct rs_ridge_search *search, const rs_point ends[2], rs_ridge *ridge);

    // Whose ridge that is.
    const rs_collider *collider;
    rs_placing pose;
} rs_ridge_search;

void rs_search_ridges(rs_ridge_search *search);

// Those of one collider, whatever its layers.
void rs_visit_ridges(rs_ridge_search *work, const rs_collider *collider);

// The kinds of a skin's features that a ridge with these ends meets.
uint32_t rs_features_met(const rs_collider *collider, const rs_point ends[2]);

// A search of a skin's tree for the patches that may be within `reach` of it.
static inline rs_box_walk rs_walk_round_ridge(const rs_ridge *ridge, float reach) {
    const rs_box box = rs_box_with((rs_box){ridge->ends[0], ridge->ends[0]}, ridge->ends[1]);
    return rs_walk_within(rs_box_grown(box, reach));
}

// Cuts a line down to its part within a box; false if there is none.
bool rs_clip_line(const rs_point ends[2], rs_box box, rs_vec clipped[2]);

#endif
