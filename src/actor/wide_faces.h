// What kernels do with a block of faces.
#ifndef RS_ACTOR_WIDE_FACES_H
#define RS_ACTOR_WIDE_FACES_H

#include "actor/faces.h"
#include "base/simd/wide.h"

// Twice the area, pointing outwards.
RS_INLINE wide3 rs_face_normals(const rs_quad *positions, const rs_face_block *faces, wide3 *first_corner) {
    *first_corner = w3_fetch(positions, &faces->corners[0]);
    return w3_cross(w3_sub(w3_fetch(positions, &faces->corners[1]), *first_corner),
                    w3_sub(w3_fetch(positions, &faces->corners[2]), *first_corner));
}

RS_INLINE void rs_push_corners(rs_quad *forces, const rs_face_block *faces, wide3 force) {
    w3_add_at(forces, &faces->corners[0], force);
    w3_add_at(forces, &faces->corners[1], force);
    w3_add_at(forces, &faces->corners[2], force);
}

#endif
