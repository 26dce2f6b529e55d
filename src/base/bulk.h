// Vectors in the host's buffers: three floats at a stride, in the host's axes and units.
#ifndef RS_BASE_BULK_H
#define RS_BASE_BULK_H

#include "base/vec.h"

// Replaces a null transform by the identity and a stride of 0 by the packed one. False if either is unusable.
static inline bool rs_check_bulk_layout(const double **transform, uint32_t *stride) {
    static const double IDENTITY[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    *transform = *transform ? *transform : IDENTITY;
    *stride = *stride ? *stride : 3 * sizeof(float);
    return *stride >= 3 * sizeof(float) && rs_all_within(*transform, 12, 1e15);
}

// By a 3 x 4 matrix, row by row. A direction or a velocity is not a place, and takes no translation.
static inline rs_point rs_transform(const double m[12], rs_point a, bool is_place) {
    return (rs_point){m[0] * a.x + m[1] * a.y + m[2] * a.z + (is_place ? m[3] : 0),
                      m[4] * a.x + m[5] * a.y + m[6] * a.z + (is_place ? m[7] : 0),
                      m[8] * a.x + m[9] * a.y + m[10] * a.z + (is_place ? m[11] : 0)};
}

#endif
