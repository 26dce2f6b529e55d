// Turning vectors, and converting between bases and quaternions.
#include "base/vec.h"

rs_vec rs_turn(rs_vec a, rs_vec axis, double angle) {
    rs_vec along = rs_scale(axis, rs_dot(a, axis));
    rs_vec turned = rs_scale(rs_sub(a, along), (float)rs_cos(angle));
    return rs_add(along, rs_add_scaled(turned, rs_cross(axis, a), (float)rs_sin(angle)));
}

rs_vec rs_perpendicular(rs_vec axis) {
    if (fabsf(axis.x) > fabsf(axis.z))
        return rs_unit((rs_vec){-axis.y, axis.x, 0});
    return rs_unit((rs_vec){0, -axis.z, axis.y});
}

bool rs_all_within(const double *values, uint32_t count, double limit) {
    for (uint32_t i = 0; i < count; i++)
        if (!(fabs(values[i]) <= limit))
            return false;
    return true;
}

bool rs_basis_from_quaternion(const double quaternion[4], rs_basis *basis) {
    double x = quaternion[0], y = quaternion[1], z = quaternion[2], w = quaternion[3];
    double square = x * x + y * y + z * z + w * w;
    if (!(square >= DBL_MIN && square <= DBL_MAX))
        return false;
    double s = 2 / square;
    *basis = (rs_basis){
        {(float)(1 - s * (y * y + z * z)), (float)(s * (x * y + z * w)), (float)(s * (x * z - y * w))},
        {(float)(s * (x * y - z * w)), (float)(1 - s * (x * x + z * z)), (float)(s * (y * z + x * w))},
        {(float)(s * (x * z + y * w)), (float)(s * (y * z - x * w)), (float)(1 - s * (x * x + y * y))},
    };
    return true;
}

void rs_basis_to_quaternion(const rs_basis *basis, double quaternion[4]) {
    rs_vec x = basis->x, y = basis->y, z = basis->z;
    // Each row is the quaternion times one of its own parts; the largest part loses least.
    const float rows[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += (double)rows[best][i] * (double)rows[best][i];
    double scale = (rows[best][3] < 0 ? -1 : 1) / sqrt(square);
    for (int i = 0; i < 4; i++)
        quaternion[i] = (double)rows[best][i] * scale;
}
