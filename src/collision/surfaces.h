// A world's surfaces, and the form in which the contact law reads them.
#ifndef RS_COLLISION_SURFACES_H
#define RS_COLLISION_SURFACES_H

#include "base/lanes.h"
#include "base/memory.h"

#include <rigsim/collision.h>

// A surface for each lane.
typedef struct rs_surface_lanes {
    rs_floats adhesion_speed, per_adhesion_speed, per_stribeck_speed, stribeck_exponent;
    rs_floats static_friction, sliding_friction, viscous_friction, strength;
    rs_floats mud_depth, mud_density, mud_consistency, mud_flow_index, mud_anisotropy;
    bool has_mud, has_odd_exponent; // in any lane
} rs_surface_lanes;

typedef struct rs_surface {
    rs_surface_lanes lanes; // all alike
    rigsim_surface values;
    char name[RIGSIM_MAX_SURFACE_NAME + 1];
    bool is_added_by_map, is_changed_by_map;
    rigsim_surface former; // its values before a map changed them
} rs_surface;

// These take an array of rs_surface.
bool rs_add_stock_surfaces(rs_array *surfaces, const rigsim_allocator *allocator);
uint32_t rs_find_surface(const rs_array *surfaces, const char *name); // RIGSIM_NONE if unknown
uint32_t rs_surface_or_concrete(const rs_array *surfaces, const char *name);

// As rigsim_surface_set, until rs_withdraw_map_surfaces. That keeps any that the host has since set or used.
rigsim_status rs_set_map_surface(rigsim_world *world, const char *name, const rigsim_surface *values);
void rs_withdraw_map_surfaces(rigsim_world *world);

// Puts a surface in one lane of a mixture.
void rs_set_surface_lane(rs_surface_lanes *lanes, uint32_t lane, const rs_surface *surface);

#endif
