// From a datablock to a cushion and the hull that it carries.
#ifndef RS_HOVER_CRAFT_H
#define RS_HOVER_CRAFT_H

#include "desc/desc.h"
#include "hover/script.h"

typedef struct rs_hull_plan {
    rigsim_source source;
    float size[3];  // m along x, y and z
    float mass;     // kg
    float gyration; // m^2: its inertia about every axis, over its mass
    float friction;
} rs_hull_plan;

// These two leave any failure in the description.
void rs_torque_add_craft(const rs_torque_script *script, const rs_torque_block *block, rigsim_source source,
                         rigsim_desc *desc);
void rs_torque_add_hull(const rs_hull_plan *plan, rigsim_desc *desc);

#endif
