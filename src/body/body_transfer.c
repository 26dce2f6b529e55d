// The walk over the body's state.
#include "body/transfer.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>
#include <rigsim/view.h>
#include <rigsim/visuals.h>
#include <string.h>

enum {
    NODE_VALUES = 12,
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

static void copy_nodes(void *actor, uint32_t first, uint32_t count, float *values, bool into_state) {
    for (uint32_t i = 0; i < count && into_state; i++)
        unpack_node(actor, first + i, values + (size_t)i * NODE_VALUES);
    for (uint32_t i = 0; i < count && !into_state; i++)
        pack_node(actor, first + i, values + (size_t)i * NODE_VALUES);
}

static void transfer_override(rs_archive *archive, rs_override *override) {
    rs_archive_bool(archive, &override->active);
    rs_archive_floats(archive, &override->value, 1);
}

static void transfer_bus(rs_bus *bus, rs_archive *archive) {
    RS_RECORD(archive, "bus", 1) {
        float *reals[] = {&bus->wheel_speed, &bus->brake,     &bus->crank_factor,
                          &bus->steering,    &bus->aileron,   &bus->elevator,
                          &bus->rudder,      &bus->pump_work, &bus->linked_mass};
        bool *switches[] = {&bus->pump_ready, &bus->pump_demand, &bus->drowned};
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
        rs_archive_vec(archive, &bus->road_velocity);
    }
}

// False if its node is gone. A force on RIGSIM_NONE is on all of them.
static bool transfer_load(const rigsim_rig *rig, rs_load *load, rs_archive *archive) {
    rs_archive_below(archive, &load->kind, RIGSIM_NODE_LOAD_PIN + 1);
    rs_archive_words(archive, &load->node, 1);
    rs_archive_point(archive, &load->vector);
    if (!rs_archive_restoring(archive) || (load->kind == RIGSIM_NODE_LOAD_FORCE && load->node == RIGSIM_NONE))
        return true;
    load->node = rs_present_row(archive->reading->fit, RIGSIM_TABLE_NODES, load->node);
    return load->node < rig->node_count;
}

static void transfer_loads(rs_actor *actor, rs_archive *archive) {
    bool restoring = rs_archive_restoring(archive);
    RS_LIST(archive, "loads", 1, &(uint32_t){actor->load_count}, RIGSIM_MAX_NODE_LOADS, i) {
        rs_load load = actor->loads[i];
        if (transfer_load(actor->rig, &load, archive) && restoring)
            actor->loads[actor->load_count++] = load;
    }
}

// The table whose rows a control is indexed by, or RIGSIM_NONE.
static uint32_t table_of_control(uint32_t key) {
    switch (key) {
    case RIGSIM_CONTROL_HOOK:
        return RIGSIM_TABLE_HOOKS;
    case RIGSIM_CONTROL_CUSTOM_INPUT:
        return RIGSIM_TABLE_CUSTOM_INPUTS;
    case RIGSIM_CONTROL_PUNCTURE:
        return RIGSIM_TABLE_PRESSURE_GROUPS;
    case RIGSIM_CONTROL_UNLATCH:
        return RIGSIM_TABLE_LATCHES;
    case RIGSIM_CONTROL_PROP_INPUT:
        return RIGSIM_TABLE_PROP_ANIMATIONS;
    default:
        return RIGSIM_NONE;
    }
}

static void transfer_control(rs_actor *actor, rs_archive *archive, uint32_t key, uint32_t index) {
    const uint32_t *first = actor->rig->first_control;
    rs_archive_words(archive, &key, 1);
    uint32_t count = key < RS_CONTROL_KEYS ? first[key + 1] - first[key] : 0;
    if (!rs_archive_row(archive, table_of_control(key), count, &index)) {
        archive->reading->unread++;
        return;
    }
    const rigsim_key_info *info = rs_key_info(actor->rig->families, key);
    float *copies[] = {actor->controls.requested, actor->controls.present, actor->controls.previous};
    for (int i = 0; i < 3; i++) {
        float *value = &copies[i][first[key] + index];
        rs_archive_floats(archive, value, 1);
        archive->failed |= *value < (float)info->min || *value > (float)info->max;
    }
}

// By key, and only those off their initial values.
static void transfer_controls(rs_actor *actor, rs_archive *archive) {
    const rs_controls *controls = &actor->controls;
    const uint32_t *first = actor->rig->first_control;
    uint32_t key = 0, rows = 0;
    if (rs_archive_restoring(archive)) {
        RS_LIST(archive, "controls", 1, &rows, RIGSIM_MAX_ROWS, i)
            transfer_control(actor, archive, RIGSIM_NONE, 0);
        return;
    }
    rs_record_begin(archive, RS_RECORD_ID("controls", 1));
    for (uint32_t at = 0; at < first[RS_CONTROL_KEYS]; at++) {
        float initial = actor->rig->initial_controls[at];
        if (controls->requested[at] == initial && controls->present[at] == initial &&
            controls->previous[at] == initial)
            continue;
        while (first[key + 1] <= at)
            key++;
        transfer_control(actor, archive, key, at - first[key]);
        rows++;
    }
    rs_record_end(archive, rows);
}

static void transfer_whole(rs_actor *actor, rs_archive *archive) {
    RS_RECORD(archive, "body", 1) {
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
    }
    if (actor->mode == RIGSIM_MODE_KINEMATIC) {
        RS_RECORD(archive, "spin", 1)
            rs_archive_vec(archive, &actor->spin);
        archive->failed |= !(rs_length(actor->spin) < RS_ABSURD);
    }
    if (rs_archive_restoring(archive))
        actor->senses.idle_centre = actor->senses.last_centre;
    RS_CACHE(archive, "idling") {
        rs_archive_vec(archive, &actor->senses.idle_centre);
        rs_archive_vec(archive, &actor->senses.idle_axes[0]);
        rs_archive_vec(archive, &actor->senses.idle_axes[1]);
        rs_archive_bool(archive, &actor->was_drowsy);
    }
}

// In the order that they lie in, which is much faster than by number.
static bool is_all_near(const rs_actor *actor) {
    uint32_t far = !is_near(actor->senses.last_centre) || !is_near(actor->senses.idle_centre);
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++)
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            far += !is_near(rs_lane_vec(&actor->nodes.rows[row].position, lane));
    return !far;
}

void rs_body_transfer(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    transfer_whole(actor, archive);
    transfer_bus(&actor->bus, archive);
    transfer_loads(actor, archive);
    transfer_controls(actor, archive);
    rs_archive_table(archive, RS_RECORD_ID("nodes", 1), RIGSIM_TABLE_NODES, rig->node_count, NODE_VALUES,
                     copy_nodes, actor);
    archive->failed |= rs_archive_restoring(archive) && !is_all_near(actor);
    rs_beams_transfer(actor, archive);
    RS_ROWS(archive, "wheels", 1, RIGSIM_TABLE_WHEELS, rig->wheel_count, i) {
        rs_archive_floats(archive, &actor->wheels.torque[i], 1);
        rs_archive_floats(archive, &actor->wheels.speed[i], 1);
        rs_archive_floats(archive, &actor->wheels.angle[i], 1);
        rs_archive_bool(archive, &actor->wheels.detached[i]);
    }
    rs_debris_transfer(actor, archive);
    if (rs_archive_refitting(archive) && !archive->failed)
        rs_body_refit(actor, archive);
}
