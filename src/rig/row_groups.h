// Finds the faces, or other things of three nodes, that can be stepped from whole rows.
//
// A tyre's repeat from lane to lane, as its beams do. A block of those needs no fetching, and costs a third
// of one whose nodes are picked.
#ifndef RS_RIG_ROW_GROUPS_H
#define RS_RIG_ROW_GROUPS_H

#include "base/memory.h"

#include <stdint.h>

// Three nodes, each as row * 8 + lane.
typedef struct rs_triple {
    uint32_t seats[3];
} rs_triple;

// An elbow is the same from either end.
static inline rs_triple rs_elbow_triple(uint32_t a, uint32_t b, uint32_t corner) {
    return (rs_triple){{a < b ? a : b, a < b ? b : a, corner}};
}

// Gives each triple a slot, which is block * 8 + lane, or RIGSIM_NONE if too few others lie along the same
// three rows. Blocks are in the order of their first rows. Returns how many there are.
uint32_t rs_group_by_rows(const rs_triple *triples, uint32_t count, uint32_t *slots, rs_pool *scratch);

#endif
