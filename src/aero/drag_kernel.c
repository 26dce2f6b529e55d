// Shares a fuselage's drag among all nodes.
#include "aero/model.h"
#include "base/simd/wide.h"

// Spare lanes take it too, and do not move.
void RS_KERNEL(rs_push_all_nodes)(rs_actor *actor, const rs_vec *force) {
    wide3 each = w3_all(*force);
    rs_node_row *row = actor->nodes.rows, *end = row + actor->rig->layout.row_count;
    for (; row < end; row++)
        w3_add_to(&row->force, each);
}
