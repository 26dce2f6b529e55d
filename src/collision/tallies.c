// What the host learns of contact: wheel signals and events.
#include "collision/contacts.h"
#include "collision/handling.h"

static const float LARGEST_TALLY = 1e30f;

float rs_impact_speed(const rs_actor *actor, const rs_contacts *batch, uint32_t lane) {
    uint32_t part = actor->rig->collision->traits[rs_contact_quad(batch, lane)].part;
    if (part == actor->rig->wheel_count)
        return batch->closing.lane[lane];
    rs_vec axle = rs_node_velocity(actor, actor->rig->wheels[part].axle_a);
    rs_vec approach = rs_sub(rs_lane_vec(&batch->surface_velocity, lane), axle);
    return rs_min(batch->closing.lane[lane], rs_dot(approach, rs_lane_vec(&batch->normal, lane)));
}

void rs_note_impact(rs_actor *actor, rs_impact impact) {
    rs_collision *state = actor->collision;
    if (!(impact.speed >= RS_IMPACT_SPEED && impact.speed > state->impact.speed))
        return;
    state->impact = impact;
    if (rs_node_has_come_off(actor, actor->rig->layout.node_of_quad[impact.quad]))
        return;
    state->shaken_ticks = RS_SHAKEN_TICKS;
    state->has_crashed |= impact.speed >= RS_CRASH_SPEED;
}

void rs_tally_contacts(rs_actor *actor, const rs_contacts *batch) {
    for (uint32_t lanes = batch->pressed; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes);
        float reaction = batch->reaction.lane[lane];
        rs_vec friction =
            rs_add_scaled(rs_lane_vec(&batch->force, lane), rs_lane_vec(&batch->normal, lane), -reaction);
        rs_tally(actor, rs_contact_quad(batch, lane), reaction, friction, batch->slip.lane[lane],
                 batch->surfaces[lane], batch->others[lane]);
    }
    for (uint32_t lanes = batch->hit; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes);
        rs_note_impact(actor, (rs_impact){rs_impact_speed(actor, batch, lane), rs_contact_quad(batch, lane),
                                          batch->surfaces[lane], batch->others[lane]});
    }
}

// A rig that is about to blow up can leave anything in a sum.
static float tamed(float value) {
    return rs_clamp(value, 0, LARGEST_TALLY);
}

static void raise_event(rs_actor *actor, uint32_t kind, rs_impact what) {
    const rigsim_rig *rig = actor->rig;
    uint32_t part = rig->collision->traits[what.quad].part;
    rigsim_event *event =
        rs_actor_event(actor, kind, rig->layout.node_of_quad[what.quad], rs_quad_position(actor, what.quad));
    if (!event)
        return;
    event->other = what.other;
    event->other_user = rs_user_of(actor->scene, what.other);
    event->other_index = part < rig->wheel_count ? part : RIGSIM_NONE;
    event->surface = what.surface;
    event->value = tamed(actor->collision->tallies[part].load_sum) * RS_STEP_SECONDS;
    event->speed = tamed(what.speed);
}

void rs_close_tallies(rs_actor *actor) {
    rs_collision *state = actor->collision;
    if (state->impact.speed > 0)
        raise_event(actor, RIGSIM_EVENT_IMPACT, state->impact);
    if (state->overflows)
        rs_actor_event(actor, RIGSIM_EVENT_CONTACT_OVERFLOW, state->overflows,
                       rs_node_position(actor, rs_anchor_node(actor)));
    state->impact = (rs_impact){0};
    state->overflows = 0;

    rs_resolve_friction(actor);
    bool wants_events = rs_control_on(actor, RIGSIM_CONTROL_CONTACT_EVENTS);
    for (rs_part_tally *tally = state->tallies; tally <= state->tallies + actor->rig->wheel_count; tally++) {
        rs_part_tally closed = {.other = tally->other,
                                .last_surface = -1,
                                .longitudinal = tally->longitudinal,
                                .lateral = tally->lateral};
        if (tally->load_sum > 0) {
            closed.load = tamed(tally->load_sum) * (1.0f / RIGSIM_STEPS_PER_TICK);
            closed.slip = rs_snap(tamed(tally->slip_sum / tally->load_sum));
            closed.last_surface = (float)tally->surface;
            if (wants_events)
                raise_event(actor, RIGSIM_EVENT_CONTACT,
                            (rs_impact){closed.slip, tally->quad, tally->surface, tally->other});
        }
        *tally = closed;
    }
}

// Its node, surface and other are there only if `amount` is above 0.
static void transfer_contact(const rigsim_rig *rig, rs_archive *archive, float *amount, uint32_t *quad,
                             uint32_t *surface, uint64_t *other) {
    float value = tamed(*amount);
    rs_archive_floats(archive, &value, 1);
    if (rs_archive_restoring(archive))
        *amount = tamed(value);
    if (!(value > 0))
        return;
    rs_archive_quad(archive, rig, quad);
    rs_archive_below(archive, surface, RIGSIM_MAX_SURFACES);
    // It only labels an event, and peers that stream colliders need not have the same handles for them.
    if (archive->mode != RS_ARCHIVE_HASH)
        rs_archive_u64(archive, other);
}

void rs_transfer_tallies(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_impact *impact = &state->impact;
    transfer_contact(actor->rig, archive, &impact->speed, &impact->quad, &impact->surface, &impact->other);
    for (rs_part_tally *tally = state->tallies; tally <= state->tallies + actor->rig->wheel_count; tally++) {
        transfer_contact(actor->rig, archive, &tally->load_sum, &tally->quad, &tally->surface, &tally->other);
        float values[] = {tamed(tally->slip_sum), tally->load, tally->slip, tally->last_surface};
        rs_archive_floats(archive, values, RS_COUNT_OF(values));
        if (rs_archive_restoring(archive))
            tally->slip_sum = values[0], tally->load = values[1], tally->slip = values[2],
            tally->last_surface = values[3];
    }
    rs_archive_below(archive, &state->overflows, UINT32_MAX);
}
