// Decks: large level areas of authored triangles with no node over them, as of a bridge or a load bed.
//
// Authors brace such things with beams that cross the roadway, since beams never collided. No cover is put
// there.
#ifndef RS_COLLISION_DECKS_H
#define RS_COLLISION_DECKS_H

#include "collision/skin.h"

// A grid seen from above.
typedef struct rs_decks {
    float *heights; // m; FLT_MAX where there is no deck. NULL if there is none at all
    rs_box box;
    uint32_t columns, rows;
    float cell, headroom; // m
} rs_decks;

rs_decks rs_find_decks(const rs_skin_draft *draft);

// Whether a face, or a beam if two corners are the same, is in the space over a deck.
bool rs_blocks_deck(const rs_decks *decks, const rs_vec corners[3]);

#endif
