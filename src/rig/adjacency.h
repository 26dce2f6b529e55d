// For each of some things, a list of others: the beams of each node, say.
#ifndef RS_RIG_ADJACENCY_H
#define RS_RIG_ADJACENCY_H

#include "desc/desc.h"

// The list of thing i runs from items[first[i]] up to items[first[i + 1]].
typedef struct rs_adjacency {
    uint32_t *first, *items;
} rs_adjacency;

// Calls rs_adjacency_note for every pair. Lists come out in the reverse of the order of those calls.
typedef void (*rs_pair_visitor)(const rigsim_desc *desc, rs_adjacency *adjacency);

// Of `count` things. It is unfinished if the pool fails.
rs_adjacency rs_adjacency_build(rs_pool *pool, const rigsim_desc *desc, uint32_t count,
                                rs_pair_visitor visit);
void rs_adjacency_note(rs_adjacency *adjacency, uint32_t of, uint32_t item);

#endif
