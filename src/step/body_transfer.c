// The walk over the body's state.
#include "step/step.h"

#include <string.h>

// The two parts of a force are kept apart, because later sums round differently otherwise.
static void transfer_node(rs_actor *actor, rs_archive *archive, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node), lane = rs_lane_of_quad(quad);
    rs_vecs *row_force = &actor->nodes.rows[quad / RS_LANES].force;
    float values[12];
    rs_vec_store(values, rs_node_position(actor, node));
    rs_vec_store(values + 3, rs_node_velocity(actor, node));
    rs_vec_store(values + 6, rs_lane_vec(row_force, lane));
    rs_vec_store(values + 9, rs_quad_vec(&actor->nodes.force[quad]));
    rs_archive_floats(archive, values, RS_COUNT_OF(values));
    if (!rs_archive_restoring(archive))
        return;
    rs_node_set_motion(actor, node, rs_vec_of(values), rs_vec_of(values + 3));
    rs_set_lane_vec(row_force, lane, rs_vec_of(values + 6));
    actor->nodes.force[quad] = (rs_quad){values[9], values[10], values[11], 0};
}

static void transfer_beam(rs_actor *actor, rs_archive *archive, uint32_t beam) {
    rs_beam_wear *wear = &actor->beams.wear[beam];
    uint32_t flags = actor->beams.flags[beam];
    rs_archive_below(archive, &flags, 2 * RS_BEAM_FAILED);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, rest_length), 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, spring), 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, damping), 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, stress), 1);
    rs_archive_floats(archive, &wear->compression_yield, 1);
    rs_archive_floats(archive, &wear->tension_yield, 1);
    rs_archive_floats(archive, &wear->strength, 1);
    if (!(flags & RS_BEAM_BROKEN))
        rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, gate), 1);
    else if (rs_archive_restoring(archive))
        RS_BEAM_VALUE(actor, beam, gate) = INFINITY;
    if (rs_archive_restoring(archive))
        actor->beams.flags[beam] = (uint8_t)flags;
}

static void transfer_override(rs_archive *archive, rs_override *override) {
    rs_archive_bool(archive, &override->active);
    rs_archive_floats(archive, &override->value, 1);
}

static void transfer_bus(rs_bus *bus, rs_archive *archive) {
    float *reals[] = {&bus->wheel_speed, &bus->brake,  &bus->crank_factor, &bus->steering,   &bus->aileron,
                      &bus->elevator,    &bus->rudder, &bus->pump_work,    &bus->linked_mass};
    bool *switches[] = {&bus->has_engine, &bus->pump_ready, &bus->pump_demand, &bus->drowned};
    for (uint32_t i = 0; i < RS_COUNT_OF(reals); i++)
        rs_archive_floats(archive, reals[i], 1);
    for (uint32_t i = 0; i < RS_COUNT_OF(switches); i++)
        rs_archive_bool(archive, switches[i]);
    transfer_override(archive, &bus->clutch);
    transfer_override(archive, &bus->foot_brake);
    transfer_override(archive, &bus->throttle);
    transfer_override(archive, &bus->towed_brake);
    transfer_override(archive, &bus->towed_parking_brake);
    rs_archive_words(archive, &bus->shift_request, 1);
    rs_archive_words(archive, &bus->link_group, 1);
    rs_archive_vec(archive, &bus->wind);
}

static void transfer_loads(rs_actor *actor, rs_archive *archive) {
    rs_archive_below(archive, &actor->load_count, RIGSIM_MAX_LOADS + 1);
    for (rs_load *load = actor->loads; load < actor->loads + actor->load_count; load++) {
        rs_archive_below(archive, &load->kind, RIGSIM_LOAD_PIN + 1);
        if (load->kind == RIGSIM_LOAD_FORCE)
            rs_archive_index(archive, &load->node, actor->rig->node_count);
        else
            rs_archive_below(archive, &load->node, actor->rig->node_count);
        rs_archive_point(archive, &load->vector);
    }
}

static void transfer_controls(rs_actor *actor, rs_archive *archive) {
    uint32_t count = actor->rig->first_control[RS_CONTROL_KEYS];
    rs_archive_floats(archive, actor->controls.requested, count);
    rs_archive_floats(archive, actor->controls.present, count);
    rs_archive_floats(archive, actor->controls.previous, count);
    if (rs_archive_restoring(archive))
        actor->controls.unsettled = RS_TICKS_TO_SETTLE;
}

void rs_body_transfer(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    rs_archive_point(archive, &actor->origin);
    rs_archive_below(archive, &actor->mode, RIGSIM_MODE_DISABLED + 1);
    rs_archive_bool(archive, &actor->asleep);
    rs_archive_bool(archive, &actor->blown_up);
    rs_archive_words(archive, &actor->idle_ticks, 1);
    rs_archive_u64(archive, &actor->random);
    rs_archive_vec(archive, &actor->senses.last_centre);
    rs_archive_vec(archive, &actor->senses.last_velocity);
    rs_archive_vec(archive, &actor->senses.acceleration);
    rs_archive_vec(archive, &actor->senses.smooth_acceleration);
    transfer_bus(&actor->bus, archive);
    transfer_loads(actor, archive);
    transfer_controls(actor, archive);

    for (uint32_t node = 0; node < rig->node_count; node++)
        transfer_node(actor, archive, node);
    rs_archive_below(archive, &actor->beams.broken_count, rig->beam_count + 1);
    rs_archive_words(archive, &actor->beams.failures, 1);
    for (uint32_t beam = 0; beam < rig->beam_count; beam++)
        transfer_beam(actor, archive, beam);
    rs_archive_floats(archive, actor->wheels.torque, rig->wheel_count);
    rs_archive_floats(archive, actor->wheels.speed, rig->wheel_count);
    rs_archive_floats(archive, actor->wheels.angle, rig->wheel_count);
    for (uint32_t wheel = 0; wheel < rig->wheel_count; wheel++)
        rs_archive_bool(archive, &actor->wheels.detached[wheel]);
}
