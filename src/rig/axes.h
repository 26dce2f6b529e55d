// How a vehicle's frame follows three of its nodes.
#ifndef RS_RIG_AXES_H
#define RS_RIG_AXES_H

#include "base/vec.h"

#include <rigsim/rig.h>

// Unit vectors, which a description's own nodes may leave out of square. One that cannot be told is zero.
typedef struct rs_frame {
    rs_vec forward, up, right;
} rs_frame;

// The nodes span a basis: the directions from the back and side nodes to the centre node, and their normal.
typedef struct rs_axes {
    uint32_t centre_node, back_node, side_node;
    rs_vec forward, right; // in that basis
    bool mirrored;         // the description's left node is on the right
} rs_axes;

// Chooses the nodes that the description leaves open, and sets rig->axes. Part of compiling.
void rs_rig_choose_axes(rigsim_rig *rig);

// From the positions of the three nodes.
rs_frame rs_frame_at(const rs_axes *axes, rs_vec centre, rs_vec back, rs_vec side);

rs_frame rs_described_frame(const rigsim_rig *rig);

// Square axes of the description: x level and forward, y up and z right.
rs_basis rs_level_axes(const rigsim_rig *rig);

#endif
