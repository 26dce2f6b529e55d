// Where the objects of a site are: floats ride the water, and windsocks follow the wind.
#include "base/float_mode.h"
#include "world/site.h"

#include <rigsim/aero.h>
#include <rigsim/water.h>

#define SLOPE_BASE 1.0 // m to each side, over which the slope of a wave is taken

static double water_level(const rigsim_world *world, double x, double z) {
    rigsim_water_sample water;
    return rigsim_world_sample_water(world, (double[3]){x, 0, z}, &water, sizeof water) ? -DBL_MAX
                                                                                        : water.height;
}

// Lifts it if the water is above the ground, and gives its up axis.
static rs_vec ride_water(const rigsim_world *world, const rs_placed *placed, double position[3]) {
    double x = position[0], z = position[2], height = water_level(world, x, z) + placed->height;
    if (height <= position[1])
        return (rs_vec){0, 1, 0};
    position[1] = height;
    return rs_unit(
        (rs_vec){(float)(water_level(world, x - SLOPE_BASE, z) - water_level(world, x + SLOPE_BASE, z)),
                 2 * SLOPE_BASE,
                 (float)(water_level(world, x, z - SLOPE_BASE) - water_level(world, x, z + SLOPE_BASE))});
}

static double heading_of(const rigsim_world *world, const rs_placed *placed, const double position[3]) {
    rigsim_air_sample air;
    if ((placed->type != RIGSIM_OBJECT_WINDSOCK && placed->type != RIGSIM_OBJECT_WINDVANE) ||
        rigsim_world_sample_air(world, position, &air, sizeof air) ||
        (air.velocity[0] == 0 && air.velocity[2] == 0))
        return placed->angle;
    return rs_atan2(-air.velocity[2], air.velocity[0]);
}

void rs_object_pose(const rigsim_world *world, const rs_placed *placed, double position[3],
                    double rotation[4]) {
    rs_point_store(position, placed->position);
    rs_basis axes = {.y = rs_object_floats(placed->type) ? ride_water(world, placed, position)
                                                         : (rs_vec){0, 1, 0}};
    double angle = heading_of(world, placed, position);
    axes.x = rs_unit(rs_across((rs_vec){(float)rs_cos(angle), 0, (float)-rs_sin(angle)}, axes.y));
    axes.z = rs_cross(axes.x, axes.y);
    rs_basis_to_quaternion(&axes, rotation);
}

rigsim_status rigsim_site_get_pose(const rigsim_world *world, const rigsim_site *site, uint32_t index,
                                   double position[3], double rotation[4]) {
    if (!site || !world || !position || !rotation || index >= site->count)
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rs_object_pose(world, &site->objects[index], position, rotation);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_site_update(rigsim_world *world, const rigsim_site *site) {
    if (!site || !world)
        return RIGSIM_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < site->count; i++) {
        if (!site->objects[i].collider || !rs_object_floats(site->objects[i].type))
            continue;
        double position[3], rotation[4];
        rigsim_site_get_pose(world, site, i, position, rotation);
        // This fails only for a collider that the host has removed, which is its right.
        rigsim_collider_move(world, site->objects[i].collider, position, rotation, NULL, NULL);
    }
    return RIGSIM_OK;
}
