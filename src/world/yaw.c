// Spares hosts the C library's sine, whose last bits differ from one system to the next.
#include "base/float_mode.h"
#include "base/maths.h"

#include <rigsim/world.h>

static const double LARGEST_YAW = 1e6; // rad

rigsim_status rigsim_rotation_from_yaw(double yaw, double rotation[4]) {
    if (!rotation || !(fabs(yaw) <= LARGEST_YAW))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rotation[0] = rotation[2] = 0;
    rotation[1] = rs_sin(yaw / 2);
    rotation[3] = rs_cos(yaw / 2);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
