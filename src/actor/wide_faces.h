// What kernels do with the corners of faces and elbows. `along_rows` is a constant wherever it is given.
#ifndef RS_ACTOR_WIDE_FACES_H
#define RS_ACTOR_WIDE_FACES_H

#include "actor/faces.h"
#include "base/simd/wide.h"

RS_INLINE size_t rs_picked_row(const rs_picks *picks) {
    return picks->offset[0] / (RS_LANES * sizeof(rs_quad));
}

RS_INLINE wide3 rs_corner_positions(const rs_nodes *nodes, const rs_picks *picks, bool along_rows) {
    return along_rows ? w3_load(&nodes->rows[rs_picked_row(picks)].position)
                      : w3_fetch(nodes->position, picks);
}

RS_INLINE wide3 rs_corner_velocities(const rs_nodes *nodes, const rs_picks *picks, bool along_rows) {
    return along_rows ? w3_load(&nodes->rows[rs_picked_row(picks)].velocity)
                      : w3_fetch(nodes->velocity, picks);
}

RS_INLINE void rs_push_corner(const rs_nodes *nodes, const rs_picks *picks, wide3 force, bool along_rows) {
    if (along_rows)
        w3_add_to(&nodes->rows[rs_picked_row(picks)].force, force);
    else
        w3_add_at(nodes->force, picks, force);
}

// Twice the area, on the side from which the corners run anticlockwise.
RS_INLINE wide3 rs_face_normals(const rs_nodes *nodes, const rs_face_block *faces, wide3 *first_corner,
                                bool along_rows) {
    *first_corner = rs_corner_positions(nodes, &faces->corners[0], along_rows);
    return w3_cross(w3_sub(rs_corner_positions(nodes, &faces->corners[1], along_rows), *first_corner),
                    w3_sub(rs_corner_positions(nodes, &faces->corners[2], along_rows), *first_corner));
}

#endif
