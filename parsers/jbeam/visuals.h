// What flexbodies and props share.
#ifndef RS_JBEAM_VISUALS_H
#define RS_JBEAM_VISUALS_H

#include "jbeam/jbeam.h"

// The turns about x, y and z, in that order, that take x and y to `first` and `second`.
void rs_jbeam_find_angles(rs_vec first, rs_vec second, float angles[3]);

// Gives the offset and rotation that put a mesh's origin and axes there, in the frame of three nodes.
void rs_jbeam_express_in_frame(const jbeam *j, const uint32_t frame[3], rs_vec position, rs_basis mesh,
                               float offset[3], float rotation[3]);

void rs_jbeam_build_props(jbeam *j);

#endif
