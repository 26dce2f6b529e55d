// Copying an actor's state out to the host.
#include "base/bulk.h"
#include "base/float_mode.h"
#include "world/world.h"

#include <string.h>

static void describe(const rs_actor *actor, rigsim_actor_state *state) {
    rs_pose pose = rs_actor_pose(actor);
    rs_vec centre, velocity;
    rs_box bounds = rs_box_empty();
    rs_centre_of_mass(actor, &centre, &velocity);
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        if (!rs_node_has_come_off(actor, node))
            bounds = rs_box_with(bounds, rs_node_position(actor, node));
    rs_point_store(state->position, rs_point_add(actor->origin, centre));
    rs_basis_to_quaternion(&pose.rotation, state->rotation);
    rs_vec_store_doubles(state->velocity, velocity);
    rs_vec_store_doubles(state->angular_velocity, pose.angular_velocity);
    rs_point_store(state->origin, rs_point_add(actor->origin, pose.origin));
    rs_point_store(state->bounds_min, rs_point_add(actor->origin, bounds.min));
    rs_point_store(state->bounds_max, rs_point_add(actor->origin, bounds.max));
    state->user = actor->spawn.user;
    state->mode = actor->mode;
    state->flags = (actor->asleep ? RIGSIM_ACTOR_ASLEEP : 0) | (actor->blown_up ? RIGSIM_ACTOR_BLOWN_UP : 0);
}

rigsim_status rigsim_actor_get_state(const rigsim_world *world, rigsim_actor handle,
                                     rigsim_actor_state *state, uint32_t size) {
    rs_actor *actor;
    rigsim_status status = state ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rigsim_actor_state known;
    rs_float_mode host = rs_float_mode_enter();
    describe(actor, &known);
    rs_float_mode_leave(host);
    rs_copy_sized(state, size, &known, sizeof known);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_get_node(const rigsim_world *world, rigsim_actor handle, uint32_t node,
                                    rigsim_node_state *state, uint32_t size) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!state || node >= actor->rig->node_count)
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_node_state known = {.mass = rs_node_mass(actor, node)};
    rs_point_store(known.position, rs_node_place(actor, node));
    rs_vec_store_doubles(known.velocity, rs_node_velocity(actor, node));
    rs_copy_sized(state, size, &known, sizeof known);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

static rigsim_status read_vectors(const rigsim_world *world, rigsim_actor handle, bool positions,
                                  const double *transform, char *out, uint32_t stride, uint32_t capacity) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status)
        return status;
    if (!out || !rs_check_bulk_layout(&transform, &stride))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity < actor->rig->node_count)
        return RIGSIM_ERROR_CAPACITY;
    rs_float_mode host = rs_float_mode_enter();
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_point from = positions ? rs_node_place(actor, node)
                                  : rs_point_add((rs_point){0, 0, 0}, rs_node_velocity(actor, node));
        rs_point to = rs_transform(transform, from, positions);
        const float xyz[3] = {(float)to.x, (float)to.y, (float)to.z};
        memcpy(out + (size_t)node * stride, xyz, sizeof xyz);
    }
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_read_positions(const rigsim_world *world, rigsim_actor actor,
                                          const double *transform, void *out, uint32_t stride,
                                          uint32_t capacity) {
    return read_vectors(world, actor, true, transform, out, stride, capacity);
}

rigsim_status rigsim_actor_read_velocities(const rigsim_world *world, rigsim_actor actor,
                                           const double *transform, void *out, uint32_t stride,
                                           uint32_t capacity) {
    return read_vectors(world, actor, false, transform, out, stride, capacity);
}

static rigsim_beam_state beam_state(const rs_actor *actor, uint32_t beam) {
    uint32_t flags = actor->beams.flags[beam];
    float stress = RS_BEAM_VALUE(actor, beam, stress);
    return (rigsim_beam_state){
        .flags = (flags & RS_BEAM_BROKEN ? RIGSIM_BEAM_STATE_BROKEN : 0) |
                 (flags & RS_BEAM_BENT ? RIGSIM_BEAM_STATE_BENT : 0) |
                 (actor->rig->beams[beam].flags & RIGSIM_BEAM_IDLE ? RIGSIM_BEAM_STATE_IDLE : 0),
        // A stress that has overflowed is caught only when it moves a node, in the next step.
        .stress = rs_is_finite(stress) ? stress : 0,
        .rest_length = RS_BEAM_VALUE(actor, beam, rest_length),
        .strength = actor->beams.wear[beam].strength,
    };
}

rigsim_status rigsim_actor_read_beams(const rigsim_world *world, rigsim_actor handle,
                                      rigsim_beam_state *states, uint32_t size, uint32_t capacity) {
    rs_actor *actor;
    rigsim_status status = states || !capacity ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    if (capacity < actor->rig->beam_count)
        return RIGSIM_ERROR_CAPACITY;
    for (uint32_t beam = 0; beam < actor->rig->beam_count; beam++) {
        rigsim_beam_state known = beam_state(actor, beam);
        rs_copy_sized((char *)states + (size_t)beam * size, size, &known, sizeof known);
    }
    return RIGSIM_OK;
}
