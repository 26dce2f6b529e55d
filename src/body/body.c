// The body's state: where it lies in the actor's block, how it starts, and its upkeep at each tick.
#include "body/body.h"

#include <string.h>

static const float MOST_TURN = 1e3f; // rad of a wheel in a tick; keeps the angle of a tiny one finite

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    const rs_layout *layout = &rig->layout;
    actor->nodes.rows = RS_CARVE(carver, rs_node_row, layout->row_count + layout->ghost_count);
    actor->nodes.position = RS_CARVE(carver, rs_quad, layout->row_count * RS_LANES);
    actor->nodes.velocity = RS_CARVE(carver, rs_quad, layout->row_count * RS_LANES);
    actor->nodes.force = RS_CARVE(carver, rs_quad, layout->row_count * RS_LANES);
    actor->beams.blocks = RS_CARVE(carver, rs_beam_block, layout->first_block[RS_BLOCK_KINDS]);

    // Empty lanes of a bank use the place after the last wheel.
    uint32_t wheel_blocks = rs_blocks_for(rig->wheel_count + 1);
    actor->wheels.torque = rs_carve(carver, wheel_blocks, sizeof(rs_floats));
    actor->wheels.speed = rs_carve(carver, wheel_blocks, sizeof(rs_floats));
    actor->wheels.angle = rs_carve(carver, wheel_blocks, sizeof(rs_floats));
    actor->wheels.detached = rs_carve(carver, (size_t)wheel_blocks * RS_LANES, sizeof(bool));

    actor->controls.present = RS_CARVE(carver, float, rig->first_control[RS_CONTROL_KEYS]);
    actor->controls.previous = RS_CARVE(carver, float, rig->first_control[RS_CONTROL_KEYS]);
    actor->beams.wear = rig->wears ? RS_CARVE(carver, rs_beam_wear, rig->beam_count) : rig->fresh_wear;
    actor->beams.overloaded = RS_CARVE(carver, uint32_t, RS_WORDS_FOR(rig->beam_count));
    actor->beams.flags = RS_CARVE(carver, uint8_t, rig->beam_count);
    actor->debris.pieces = RS_CARVE(carver, uint32_t, rig->node_count);
    actor->debris.masses = RS_CARVE(carver, float, rig->node_count);
    actor->debris.fates = RS_CARVE(carver, uint8_t, rig->node_count);
    actor->debris.marks = RS_CARVE(carver, uint8_t, rig->node_count);
}

static void moved(rs_actor *actor) {
    rs_weigh_nodes(actor);
    RS_DISPATCH(actor->width, rs_measure_nodes)(actor);
}

static void reset(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    size_t control_bytes = rig->first_control[RS_CONTROL_KEYS] * sizeof(float);
    memcpy(actor->controls.present, rig->initial_controls, control_bytes);
    memcpy(actor->controls.previous, rig->initial_controls, control_bytes);
    memcpy(actor->beams.blocks, rig->fresh_blocks,
           rig->layout.first_block[RS_BLOCK_KINDS] * sizeof(rs_beam_block));
    if (rig->wears)
        memcpy(actor->beams.wear, rig->fresh_wear, rig->beam_count * sizeof(rs_beam_wear));
    actor->random = actor->spawn.seed;
    moved(actor);
    actor->senses.last_centre = actor->centre;
    actor->senses.last_velocity = rs_node_velocity(actor, rig->vehicle->centre_node);
}

static void rebase(rs_actor *actor, rs_vec shift) {
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        rs_node_set_motion(actor, node, rs_sub(rs_node_position(actor, node), shift),
                           rs_node_velocity(actor, node));
    actor->origin = rs_point_add(actor->origin, shift);
    actor->senses.last_centre = rs_sub(actor->senses.last_centre, shift);
    actor->senses.idle_centre = rs_sub(actor->senses.idle_centre, shift);
}

const rs_family rs_body_family = {
    .topic = RS_TOPIC_BODY,
    .keys = rs_body_keys,
    .key_count = RS_BODY_KEY_COUNT,
    .count_key = rs_body_count_key,
    .signal = rs_body_signal,
    .lay_out = lay_out,
    .reset = reset,
    .moved = moved,
    .rebase = rebase,
    .transfer = rs_body_transfer,
};

void rs_actor_moved(rs_actor *actor) {
    RS_EACH_FAMILY(actor->rig->families, moved, (actor));
    actor->scene->regroup = true;
}

void rs_latch_controls(rs_actor *actor) {
    rs_controls *controls = &actor->controls;
    if (!controls->unsettled)
        return;
    controls->unsettled--;
    for (uint32_t i = 0; i < actor->rig->first_control[RS_CONTROL_KEYS]; i++) {
        controls->previous[i] = controls->present[i];
        controls->present[i] = controls->requested[i];
    }
    rs_ease_springs(actor);
}

static void sense_motion(rs_actor *actor) {
    rs_senses *senses = &actor->senses;
    rs_vec velocity = rs_node_velocity(actor, rs_anchor_node(actor));
    senses->acceleration = rs_scale(rs_sub(velocity, senses->last_velocity), 1 / RS_TICK_SECONDS);
    senses->smooth_acceleration = rs_vec_snap(rs_midpoint(senses->smooth_acceleration, senses->acceleration));
    senses->last_velocity = velocity;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        float turned = actor->wheels.speed[i] / actor->rig->wheels[i].radius * RS_TICK_SECONDS;
        float angle = actor->wheels.angle[i] + rs_limit(turned, MOST_TURN);
        actor->wheels.angle[i] = fabsf(angle) > RS_HALF_TURN ? (float)rs_wrap_angle(angle) : angle;
    }
}

// Whole metres, so that the shift adds no rounding to nodes near the origin.
static void follow_with_origin(rs_actor *actor) {
    rs_vec centre = rs_node_position(actor, rs_anchor_node(actor));
    if (rs_dot(centre, centre) <= RS_ORIGIN_REACH * RS_ORIGIN_REACH)
        return;
    rs_vec shift = {floorf(centre.x), floorf(centre.y), floorf(centre.z)};
    RS_EACH_FAMILY(actor->rig->families, rebase, (actor, shift));
    RS_DISPATCH(actor->width, rs_measure_nodes)(actor);
}

void rs_body_tick(rs_actor *actor) {
    if (rs_control_changed(actor, RIGSIM_CONTROL_PAYLOAD_SCALE, 0))
        rs_weigh_nodes(actor);
    if (rs_control_changed(actor, RIGSIM_CONTROL_SPRING_SCALE, 0) ||
        rs_control_changed(actor, RIGSIM_CONTROL_DAMPING_SCALE, 0))
        rs_scale_suspension(actor);
    RS_DISPATCH(actor->width, rs_snap_velocities)(actor);
    if (rs_actor_is_live(actor))
        rs_debris_tick(actor);
    sense_motion(actor);
    follow_with_origin(actor);
}
