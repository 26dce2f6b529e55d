// The vehicle as a whole: its kind and its frame.
#include "truck/truck.h"

#include <rigsim/aero.h>
#include <rigsim/powertrain.h>
#include <rigsim/water.h>

static uint32_t kind_of(const truck *t) {
    if (rs_truck_count(t, RIGSIM_TABLE_SCREWS))
        return RIGSIM_KIND_BOAT;
    if (rs_truck_count(t, RIGSIM_TABLE_JETS) || rs_truck_count(t, RIGSIM_TABLE_PROPELLERS))
        return RIGSIM_KIND_AIRCRAFT;
    if (rs_truck_count(t, RIGSIM_TABLE_ENGINES))
        return RIGSIM_KIND_LAND;
    if (t->lists[KEY_FIXES].first)
        return RIGSIM_KIND_FIXED;
    return rs_truck_count(t, RIGSIM_TABLE_WHEELS) ? RIGSIM_KIND_TRAILER : RIGSIM_KIND_LOAD;
}

// The farthest node stands in, and the heading is turned so that the vehicle starts out facing -x.
static void choose_back_node(const truck *t, rigsim_vehicle *vehicle) {
    float farthest = 0;
    for (uint32_t node = 0; node < t->node_limit; node++) {
        float distance = rs_truck_distance(t, vehicle->centre_node, node);
        if (distance > farthest) {
            farthest = distance;
            vehicle->back_node = node;
        }
    }
    rs_vec back =
        rs_sub(rs_truck_position(t, vehicle->back_node), rs_truck_position(t, vehicle->centre_node));
    vehicle->heading_offset = rs_vec_is_finite(back) ? (float)rs_atan2(back.z, back.x) : 0;
}

void rs_truck_describe_vehicle(truck *t) {
    rigsim_vehicle *vehicle = rs_desc_vehicle(t->desc);
    vehicle->kind = kind_of(t);
    vehicle->flags |= RIGSIM_VEHICLE_KEEP_CORNERS;
    if (vehicle->centre_node == RIGSIM_NONE)
        vehicle->centre_node = vehicle->back_node = vehicle->left_node = 0;
    // The format takes node 0 to mean none, even where it is meant.
    if (vehicle->back_node == 0)
        choose_back_node(t, vehicle);
}
