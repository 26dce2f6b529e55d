// Colliders and skins as convex pieces, for the queries that have a shape.
#ifndef RS_COLLISION_PIECES_H
#define RS_COLLISION_PIECES_H

#include "collision/convex_distance.h"
#include "collision/state.h"

typedef struct rs_piece {
    rs_convex convex;
    rs_vec front;     // of a one-sided triangle; otherwise 0
    uint32_t surface; // as a collider's geometry or a skin numbers them
    uint32_t index;   // as in a ray's hit
} rs_piece;

// All is in a collider's own axes, or about an actor's origin.
typedef struct rs_piece_search {
    rs_box box;
    bool (*visit)(struct rs_piece_search *search, const rs_piece *piece); // true ends the search
} rs_piece_search;

// Each visits the pieces that may reach into the box, and says whether a visit ended that. A plane has none.
bool rs_search_collider_pieces(const rs_collider *collider, rs_width width, rs_piece_search *search);
bool rs_search_skin_pieces(const rs_actor *actor, rs_piece_search *search);

#endif
