// Where nodes are drawn, and the frames that they span.
#ifndef RS_VIEW_FRAMES_H
#define RS_VIEW_FRAMES_H

#include "actor/actor.h"

// The nodes of an actor as it is drawn, or without one those of the rig as it is described.
typedef struct rs_shape {
    const rigsim_rig *rig;
    const rs_actor *actor;
    float lag;               // s before the last step
    const double *transform; // to the host's coordinates
} rs_shape;

typedef struct rs_mount {
    rs_vec origin;
    rs_basis axes;
    float level;
} rs_mount;

// Checks the arguments that all drawing calls share. `transform` may be NULL.
rigsim_status rs_shape_of(const rigsim_world *world, rigsim_actor actor, const double *transform,
                          rs_shape *shape);

// A step moves a node by exactly its new velocity, so no earlier position need be kept.
static inline rs_vec rs_shape_node(const rs_shape *shape, uint32_t node) {
    if (!shape->actor)
        return rs_vec_of(shape->rig->nodes[node].position);
    return rs_add_scaled(rs_node_position(shape->actor, node), rs_node_velocity(shape->actor, node),
                         -shape->lag);
}

// A place about the actor's origin, or a direction, in the host's coordinates. Always finite.
rs_vec rs_to_host(const rs_shape *shape, rs_vec a, bool is_place);

// With x as given, and y as near to `up` as can be. Its level is 0 if they are parallel, and otherwise 1.
rs_mount rs_mount_along(rs_vec origin, rs_vec x, rs_vec up);

// The frame of three nodes, as rigsim/visuals.h has it.
rs_mount rs_mount_on_nodes(const rs_shape *shape, const uint32_t nodes[3], const float offset[3]);
rs_mount rs_mount_on_wheel(const rs_shape *shape, uint32_t wheel);

// Turns what it carries about its x, y and z, in that order.
void rs_mount_turn(rs_mount *mount, const float angles[3]);

#endif
