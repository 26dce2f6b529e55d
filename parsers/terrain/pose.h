// Positions and rotations in doubles, since a map's angles must hold over kilometres.
#ifndef RS_TERRAIN_POSE_H
#define RS_TERRAIN_POSE_H

#include "base/vec.h"

typedef struct rs_quaternion {
    double xyzw[4];
} rs_quaternion;

typedef struct rs_map_pose {
    rs_point position;
    rs_quaternion rotation;
} rs_map_pose;

#define RS_UNTURNED ((rs_quaternion){{0, 0, 0, 1}})

// Axis 0, 1 or 2.
rs_quaternion rs_quaternion_about(uint32_t axis, double degrees);

// Turns by b, and then by a.
rs_quaternion rs_quaternion_times(rs_quaternion a, rs_quaternion b);

// Rx Ry Rz, or else Ry Rx Rz.
rs_quaternion rs_quaternion_of_angles(const double degrees[3], bool is_yaw_last);

// The shorter way round.
rs_quaternion rs_quaternion_blend(rs_quaternion from, rs_quaternion to, double share);

// From a pose's axes into the world's.
rs_point rs_map_pose_apply(const rs_map_pose *pose, rs_point point);

void rs_map_pose_store(const rs_map_pose *pose, double position[3], double rotation[4]);

#endif
