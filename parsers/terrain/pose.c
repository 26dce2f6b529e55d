#include "terrain/pose.h"

#include <string.h>

rs_quaternion rs_quaternion_about(uint32_t axis, double degrees) {
    double half = fmod(degrees, 360) * RS_RADIANS_PER_DEGREE / 2;
    rs_quaternion turn = {{0, 0, 0, rs_cos(half)}};
    turn.xyzw[axis] = rs_sin(half);
    return turn;
}

rs_quaternion rs_quaternion_times(rs_quaternion a, rs_quaternion b) {
    const double *p = a.xyzw, *q = b.xyzw;
    return (rs_quaternion){{p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1],
                            p[3] * q[1] + p[1] * q[3] + p[2] * q[0] - p[0] * q[2],
                            p[3] * q[2] + p[2] * q[3] + p[0] * q[1] - p[1] * q[0],
                            p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

rs_quaternion rs_quaternion_of_angles(const double degrees[3], bool is_yaw_last) {
    rs_quaternion x = rs_quaternion_about(0, degrees[0]), y = rs_quaternion_about(1, degrees[1]);
    return rs_quaternion_times(is_yaw_last ? rs_quaternion_times(y, x) : rs_quaternion_times(x, y),
                               rs_quaternion_about(2, degrees[2]));
}

rs_quaternion rs_quaternion_blend(rs_quaternion from, rs_quaternion to, double share) {
    double dot = 0, square = 0;
    for (int i = 0; i < 4; i++)
        dot += from.xyzw[i] * to.xyzw[i];
    for (int i = 0; i < 4; i++) {
        from.xyzw[i] = (1 - share) * from.xyzw[i] + (dot < 0 ? -share : share) * to.xyzw[i];
        square += from.xyzw[i] * from.xyzw[i];
    }
    for (int i = 0; i < 4; i++)
        from.xyzw[i] /= sqrt(square);
    return from;
}

rs_point rs_map_pose_apply(const rs_map_pose *pose, rs_point point) {
    const double *q = pose->rotation.xyzw;
    rs_quaternion half_way =
        rs_quaternion_times(pose->rotation, (rs_quaternion){{point.x, point.y, point.z, 0}});
    rs_quaternion turned = rs_quaternion_times(half_way, (rs_quaternion){{-q[0], -q[1], -q[2], q[3]}});
    return (rs_point){pose->position.x + turned.xyzw[0], pose->position.y + turned.xyzw[1],
                      pose->position.z + turned.xyzw[2]};
}

void rs_map_pose_store(const rs_map_pose *pose, double position[3], double rotation[4]) {
    rs_point_store(position, pose->position);
    memcpy(rotation, pose->rotation.xyzw, sizeof pose->rotation.xyzw);
}
