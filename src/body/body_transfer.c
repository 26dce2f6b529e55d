// The walk over the body's state.
#include "body/body.h"

#include <string.h>

enum {
    NODE_VALUES = 12,
    NODES_AT_ONCE = 32,
    STRESSES_AT_ONCE = 256,
};

// m from the actor's origin: more than the host can put between the two, with a pin or by writing positions.
static const float FARTHEST_NODE = 1e10f;

// The origin follows the nodes, so one that is absurdly far would carry it out of range.
static bool is_near(rs_vec position) {
    return rs_dot(position, position) <= FARTHEST_NODE * FARTHEST_NODE;
}

// The two parts of a force are kept apart, because later sums round differently otherwise.
static void pack_node(const rs_actor *actor, uint32_t node, float *values) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    memcpy(values, &actor->nodes.position[quad], 3 * sizeof *values);
    memcpy(values + 3, &actor->nodes.velocity[quad], 3 * sizeof *values);
    memcpy(values + 6, &actor->nodes.force[quad], 3 * sizeof *values);
    rs_vec_store(values + 9, rs_lane_vec(&actor->nodes.rows[quad / RS_LANES].force, rs_lane_of_quad(quad)));
}

static void unpack_node(rs_actor *actor, uint32_t node, const float *values) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    rs_node_set_motion(actor, node, rs_vec_of(values), rs_vec_of(values + 3));
    memcpy(&actor->nodes.force[quad], values + 6, 3 * sizeof *values);
    rs_set_lane_vec(&actor->nodes.rows[quad / RS_LANES].force, rs_lane_of_quad(quad), rs_vec_of(values + 9));
}

static void transfer_nodes(rs_actor *actor, rs_archive *archive) {
    float values[NODES_AT_ONCE * NODE_VALUES];
    for (uint32_t first = 0, count; first < actor->rig->node_count; first += count) {
        count =
            actor->rig->node_count - first < NODES_AT_ONCE ? actor->rig->node_count - first : NODES_AT_ONCE;
        for (uint32_t i = 0; i < count && !rs_archive_restoring(archive); i++)
            pack_node(actor, first + i, values + i * NODE_VALUES);
        rs_archive_floats(archive, values, count * NODE_VALUES);
        for (uint32_t i = 0; i < count && rs_archive_restoring(archive) && !archive->failed; i++)
            unpack_node(actor, first + i, values + i * NODE_VALUES);
    }
}

static inline float *stress_at(rs_beam_block *blocks, uint32_t slot) {
    return &blocks[slot / RS_LANES].stress.lane[slot % RS_LANES];
}

static void transfer_stresses(rs_actor *actor, rs_archive *archive) {
    float values[STRESSES_AT_ONCE];
    rs_beam_block *blocks = actor->beams.blocks;
    const uint32_t *slots = actor->rig->layout.slot_of_beam;
    for (uint32_t left = actor->rig->beam_count, count; left; left -= count, slots += count) {
        count = left < STRESSES_AT_ONCE ? left : STRESSES_AT_ONCE;
        if (!rs_archive_restoring(archive))
            for (uint32_t i = 0; i < count; i++)
                values[i] = *stress_at(blocks, slots[i]);
        else
            memset(values, 0, sizeof values);
        rs_archive_floats(archive, values, count);
        if (rs_archive_restoring(archive))
            for (uint32_t i = 0; i < count; i++)
                *stress_at(blocks, slots[i]) = values[i];
    }
}

static bool has_changed_rates(const rs_actor *actor, uint32_t slot) {
    const rs_beam_block *now = &actor->beams.blocks[slot / RS_LANES],
                        *fresh = &actor->rig->fresh_blocks[slot / RS_LANES];
    uint32_t lane = slot % RS_LANES;
    return now->rest_length.lane[lane] != fresh->rest_length.lane[lane] ||
           now->spring.lane[lane] != fresh->spring.lane[lane] ||
           now->damping.lane[lane] != fresh->damping.lane[lane];
}

// No beam before this one has changed. Whole blocks are compared, which is much faster than beam by beam.
static uint32_t first_suspect(const rs_actor *actor) {
    const rs_layout *layout = &actor->rig->layout;
    uint32_t first = actor->rig->beam_count;
    uint8_t flags = 0;
    for (uint32_t beam = 0; beam < first; beam++)
        flags |= actor->beams.flags[beam];
    for (uint32_t block = 0; block < layout->first_block[RS_BLOCK_KINDS] && !flags; block++) {
        const void *now = &actor->beams.blocks[block], *fresh = &actor->rig->fresh_blocks[block];
        if (memcmp(now, fresh, offsetof(rs_beam_block, gate)) == 0)
            continue;
        for (uint32_t slot = block * RS_LANES; slot < (block + 1) * RS_LANES; slot++)
            if (layout->beam_of_slot[slot] < first && has_changed_rates(actor, slot))
                first = layout->beam_of_slot[slot];
    }
    return flags ? 0 : first;
}

// Wear and the gate change only together with a flag.
static uint32_t next_changed_beam(const rs_actor *actor, uint32_t beam) {
    for (; beam < actor->rig->beam_count; beam++)
        if (actor->beams.flags[beam] || has_changed_rates(actor, actor->rig->layout.slot_of_beam[beam]))
            return beam;
    return RIGSIM_NONE;
}

static void transfer_beam(rs_actor *actor, rs_archive *archive, uint32_t beam) {
    rs_beam_wear *wear = &actor->beams.wear[beam];
    uint32_t flags = actor->beams.flags[beam];
    rs_archive_below(archive, &flags, UINT8_MAX + 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, rest_length), 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, spring), 1);
    rs_archive_floats(archive, &RS_BEAM_VALUE(actor, beam, damping), 1);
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

// Only beams that differ from a fresh actor's are listed, and a restore starts from a fresh actor.
static void transfer_changed_beams(rs_actor *actor, rs_archive *archive) {
    for (uint32_t beam = rs_archive_restoring(archive) ? 0 : first_suspect(actor);; beam++) {
        beam = rs_archive_restoring(archive) ? RIGSIM_NONE : next_changed_beam(actor, beam);
        rs_archive_index(archive, &beam, actor->rig->beam_count);
        if (beam == RIGSIM_NONE)
            return;
        transfer_beam(actor, archive, beam);
    }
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
    rs_archive_below(archive, &actor->load_count, RIGSIM_MAX_NODE_LOADS + 1);
    for (rs_load *load = actor->loads; load < actor->loads + actor->load_count; load++) {
        rs_archive_below(archive, &load->kind, RIGSIM_NODE_LOAD_PIN + 1);
        if (load->kind == RIGSIM_NODE_LOAD_FORCE)
            rs_archive_index(archive, &load->node, actor->rig->node_count);
        else
            rs_archive_below(archive, &load->node, actor->rig->node_count);
        rs_archive_point(archive, &load->vector);
    }
}

static void transfer_control(rs_actor *actor, rs_archive *archive, uint32_t key, uint32_t index) {
    const rigsim_key_info *info = rs_key_info(actor->rig->families, key);
    rs_archive_below(archive, &index, rigsim_rig_key_count(actor->rig, key));
    if (archive->failed)
        return;
    float *copies[] = {actor->controls.requested, actor->controls.present, actor->controls.previous};
    for (int i = 0; i < 3; i++) {
        float *value = &copies[i][actor->rig->first_control[key] + index];
        rs_archive_floats(archive, value, 1);
        archive->failed |= *value < (float)info->min || *value > (float)info->max;
    }
}

// By key, and only those off their initial values, so that a later release can add controls.
static void transfer_controls(rs_actor *actor, rs_archive *archive) {
    const rs_controls *controls = &actor->controls;
    const uint32_t *first = actor->rig->first_control;
    uint32_t key = 0;
    for (uint32_t at = 0; at < first[RS_CONTROL_KEYS] && !rs_archive_restoring(archive); at++) {
        float initial = actor->rig->initial_controls[at];
        if (controls->requested[at] == initial && controls->present[at] == initial &&
            controls->previous[at] == initial)
            continue;
        while (first[key + 1] <= at)
            key++;
        rs_archive_index(archive, &key, RS_CONTROL_KEYS);
        transfer_control(actor, archive, key, at - first[key]);
    }
    for (;;) {
        key = RIGSIM_NONE;
        rs_archive_index(archive, &key, RS_CONTROL_KEYS);
        if (key == RIGSIM_NONE)
            return;
        transfer_control(actor, archive, key, 0);
    }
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

    transfer_nodes(actor, archive);
    for (uint32_t node = 0; node < rig->node_count && rs_archive_restoring(archive); node++)
        archive->failed |= !is_near(rs_node_position(actor, node));
    archive->failed |= rs_archive_restoring(archive) && !is_near(actor->senses.last_centre);
    rs_archive_below(archive, &actor->beams.broken_count, rig->beam_count + 1);
    rs_archive_words(archive, &actor->beams.failures, 1);
    transfer_stresses(actor, archive);
    transfer_changed_beams(actor, archive);
    rs_archive_floats(archive, actor->wheels.torque, rig->wheel_count);
    rs_archive_floats(archive, actor->wheels.speed, rig->wheel_count);
    rs_archive_floats(archive, actor->wheels.angle, rig->wheel_count);
    for (uint32_t wheel = 0; wheel < rig->wheel_count; wheel++)
        rs_archive_bool(archive, &actor->wheels.detached[wheel]);
}
