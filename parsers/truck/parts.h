// Makes the nodes and beams that many kinds of line share.
#ifndef RS_TRUCK_PARTS_H
#define RS_TRUCK_PARTS_H

#include "truck/fields.h"

#define TRUCK_BUOYANT_FORCE 1e4f // N, of a node with option b

// Appends a node with the line's defaults, and lock group 0 as generated nodes have.
rigsim_node *rs_truck_add_node(truck_fields *in, rs_vec position);

// Each appends a beam, as long as the distance between its nodes. The first is the bare one that wheels and
// cinecams use, with unscaled defaults. The second joins the detacher group and never yields, and the third
// also takes the scaled defaults.
rigsim_beam *rs_truck_add_bare_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b);
rigsim_beam *rs_truck_add_grouped_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b);
rigsim_beam *rs_truck_add_scaled_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b);

// A slack, idle one from `root`, for a hook or a tie. It is weighed as if it led to node 0.
rigsim_beam *rs_truck_add_idle_beam(truck *t, const truck_line *line, uint32_t root, float length);

static inline uint32_t rs_truck_latest_beam(const truck *t) {
    return rs_truck_count(t, RIGSIM_TABLE_BEAMS) - 1;
}

#endif
