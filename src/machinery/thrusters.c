// Thrusters, which push a node with no reaction.
#include "machinery/actuators.h"
#include "machinery/machinery.h"

#include <rigsim/structure.h>

static const float LEAST_BRAKED_SPEED = 0.3f; // m/s

static uint32_t thruster_count(const rs_actor *actor) {
    return rs_desc_count(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
}

void rs_thrusters_tick(rs_actor *actor) {
    const rigsim_thruster *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
    for (uint32_t i = 0; i < thruster_count(actor); i++) {
        float thrust = rows[i].gain * rs_read_input(actor, rows[i].key, rows[i].index);
        actor->thrusts[i] = rs_clamp(thrust, -RIGSIM_UNLIMITED, rows[i].max_thrust);
    }
}

// It never does more than stop its node.
static float braking_thrust(const rs_actor *actor, const rigsim_thruster *row, rs_vec line) {
    float speed = -rs_dot(rs_node_velocity(actor, row->node), line);
    if (!(speed > LEAST_BRAKED_SPEED))
        return 0;
    return speed * rs_min(row->braking * speed, rs_node_mass(actor, row->node) * RIGSIM_STEPS_PER_SECOND);
}

void rs_thrusters_step(rs_actor *actor) {
    const rigsim_thruster *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
    for (uint32_t i = 0; i < thruster_count(actor); i++) {
        const rigsim_thruster *row = &rows[i];
        if (actor->thrusts[i] == 0 && row->braking == 0)
            continue;
        rs_vec line = rs_unit(rs_node_span(actor, row->node, row->towards));
        float thrust = rs_min(actor->thrusts[i] + braking_thrust(actor, row, line), row->max_thrust);
        rs_node_push(actor, row->node, rs_scale(line, thrust));
    }
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    if (thruster_count(actor))
        actor->thrusts = RS_CARVE(carver, float, thruster_count(actor));
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "thrusters", 1, RIGSIM_TABLE_THRUSTERS, thruster_count(actor), i)
        rs_archive_floats(archive, &actor->thrusts[i], 1);
}

const rs_family rs_thrusters_family = {.topic = RS_TOPIC_STRUCTURE, .lay_out = lay_out, .transfer = transfer};
