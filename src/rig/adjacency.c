// An adjacency is built by visiting every pair twice: first to count, and then to fill each list from its
// end.
#include "rig/adjacency.h"

void rs_adjacency_note(rs_adjacency *adjacency, uint32_t of, uint32_t item) {
    if (adjacency->items)
        adjacency->items[--adjacency->first[of]] = item;
    else
        adjacency->first[of]++;
}

rs_adjacency rs_adjacency_build(rs_pool *pool, const rigsim_desc *desc, uint32_t count,
                                rs_pair_visitor visit) {
    rs_adjacency adjacency = {RS_TAKE(pool, uint32_t, count + 1), NULL};
    if (!adjacency.first)
        return adjacency;
    visit(desc, &adjacency);
    for (uint32_t i = 1; i <= count; i++)
        adjacency.first[i] += adjacency.first[i - 1];
    adjacency.items = RS_TAKE(pool, uint32_t, adjacency.first[count]);
    if (adjacency.items)
        visit(desc, &adjacency);
    return adjacency;
}
