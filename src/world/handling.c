// The host's hands on an actor's nodes: writing their motion, loading them and striking them.
#include "base/bulk.h"
#include "base/float_mode.h"
#include "world/world.h"

#include <string.h>

static const double LARGEST_LOAD = 1e12; // N or N s

static rs_point vector_at(const double *transform, const char *in, size_t offset, bool is_place) {
    float xyz[3];
    memcpy(xyz, in + offset, sizeof xyz);
    return rs_transform(transform, (rs_point){xyz[0], xyz[1], xyz[2]}, is_place);
}

static bool is_mobile(const rs_actor *actor, uint32_t node) {
    bool is_free = rs_node_mobility(actor, node) > 0;
    return !actor->blown_up && (is_free || actor->mode != RIGSIM_MODE_DYNAMIC);
}

static bool write_nodes(rs_actor *actor, bool positions, const double *transform, const char *in,
                        size_t stride) {
    const rigsim_rig *rig = actor->rig;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_point value = vector_at(transform, in, node * stride, positions);
        if (!rs_all_within((double[]){value.x, value.y, value.z}, 3,
                           positions ? RS_FARTHEST_PLACE : RS_BLOW_UP_SPEED))
            return false;
    }
    rs_wake_neighbours(actor);
    if (positions) {
        rs_point centre = vector_at(transform, in, rig->vehicle->centre_node * stride, true);
        actor->origin = (rs_point){floor(centre.x), floor(centre.y), floor(centre.z)};
    } else {
        actor->spin = (rs_vec){0, 0, 0};
    }
    for (uint32_t node = 0; node < rig->node_count; node++) {
        rs_point value = vector_at(transform, in, node * stride, positions);
        if (positions)
            rs_node_set_motion(actor, node, rs_point_sub(value, actor->origin),
                               rs_node_velocity(actor, node));
        else if (is_mobile(actor, node))
            rs_node_set_motion(actor, node, rs_node_position(actor, node),
                               rs_point_sub(value, (rs_point){0, 0, 0}));
    }
    rs_actor_disturbed(actor);
    return true;
}

static rigsim_status write_vectors(rigsim_world *world, rigsim_actor handle, bool positions,
                                   const double *transform, const char *in, uint32_t stride, uint32_t count) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!in || count != actor->rig->node_count || !rs_check_bulk_layout(&transform, &stride))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    bool written = write_nodes(actor, positions, transform, in, stride);
    rs_float_mode_leave(host);
    return written ? RIGSIM_OK : RIGSIM_ERROR_ARGUMENT;
}

rigsim_status rigsim_actor_write_positions(rigsim_world *world, rigsim_actor actor, const double *transform,
                                           const void *in, uint32_t stride, uint32_t count) {
    return write_vectors(world, actor, true, transform, in, stride, count);
}

rigsim_status rigsim_actor_write_velocities(rigsim_world *world, rigsim_actor actor, const double *transform,
                                            const void *in, uint32_t stride, uint32_t count) {
    return write_vectors(world, actor, false, transform, in, stride, count);
}

static bool load_is_sound(const rs_actor *actor, uint32_t node, uint32_t kind, const double *vector) {
    bool is_place = kind == RIGSIM_NODE_LOAD_PULL || kind == RIGSIM_NODE_LOAD_PIN;
    if (kind > RIGSIM_NODE_LOAD_PIN || (node >= actor->rig->node_count && (is_place || node != RIGSIM_NONE)))
        return false;
    return kind == RIGSIM_NODE_LOAD_NONE ||
           (vector && rs_all_within(vector, 3, is_place ? RS_FARTHEST_PLACE : LARGEST_LOAD));
}

static void replace_load(rs_actor *actor, uint32_t at, rs_load load) {
    bool was_pin = at < actor->load_count && actor->loads[at].kind == RIGSIM_NODE_LOAD_PIN;
    if (load.kind == RIGSIM_NODE_LOAD_NONE) {
        actor->loads[at] = actor->loads[--actor->load_count];
    } else {
        actor->loads[at] = load;
        actor->load_count += at == actor->load_count;
    }
    // A kinematic actor keeps its shape, so there the pin will hold its node wherever that has got to.
    if (load.kind == RIGSIM_NODE_LOAD_PIN && actor->mode != RIGSIM_MODE_KINEMATIC)
        rs_node_set_motion(actor, load.node, rs_point_sub(load.vector, actor->origin), (rs_vec){0, 0, 0});
    if (load.kind == RIGSIM_NODE_LOAD_PIN || was_pin)
        rs_actor_moved(actor);
    rs_actor_wake(actor);
}

rigsim_status rigsim_actor_set_node_load(rigsim_world *world, rigsim_actor handle, uint32_t node,
                                         uint32_t kind, const double vector[3]) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!load_is_sound(actor, node, kind, vector))
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t at = 0;
    while (at < actor->load_count && actor->loads[at].node != node)
        at++;
    if (at == actor->load_count && kind == RIGSIM_NODE_LOAD_NONE)
        return RIGSIM_OK;
    if (at == RIGSIM_MAX_NODE_LOADS)
        return RIGSIM_ERROR_LIMIT;
    rs_float_mode host = rs_float_mode_enter();
    replace_load(actor, at,
                 (rs_load){node, kind, kind == RIGSIM_NODE_LOAD_NONE ? actor->origin : rs_point_of(vector)});
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

static void strike(rs_actor *actor, uint32_t target, rs_vec impulse) {
    bool whole = target == RIGSIM_NONE;
    rs_vec change = rs_scale(impulse, 1 / (whole ? actor->mass : rs_node_mass(actor, target)));
    // More than this would blow the actor up anyway; the limit keeps it finite until then.
    float most = 2 * RS_BLOW_UP_SPEED;
    change = (rs_vec){rs_clamp(change.x, -most, most), rs_clamp(change.y, -most, most),
                      rs_clamp(change.z, -most, most)};
    for (uint32_t node = whole ? 0 : target; node < (whole ? actor->rig->node_count : target + 1); node++)
        if (is_mobile(actor, node))
            rs_node_set_motion(actor, node, rs_node_position(actor, node),
                               rs_add(rs_node_velocity(actor, node), change));
    rs_actor_moved(actor);
    rs_actor_wake(actor);
}

rigsim_status rigsim_actor_apply_impulse(rigsim_world *world, rigsim_actor handle, uint32_t node,
                                         const double impulse[3]) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!load_is_sound(actor, node, RIGSIM_NODE_LOAD_FORCE, impulse))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    if (actor->mode == RIGSIM_MODE_DYNAMIC && !actor->blown_up)
        strike(actor, node, rs_vec_of_doubles(impulse));
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
