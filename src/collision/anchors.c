#include "collision/anchors.h"

static const float SMOOTHING_TIME = 1; // s
// m/s^2, as on a slope of 1.2 degrees: more than pulling away from rest shows before the actor is not parked.
static const float LEAST_STEADY_PUSH = 0.2f;
static const float STILL_SPEED =
    0.02f; // m/s: less than a jack lifts at, and more than a parked rig trembles at

enum {
    BODY_ANCHORS = 8,
    ANCHORS_PER_WHEEL = 4,
    MOST_ANCHORS = UINT8_MAX,
    TICKS_KEPT = 10,                          // after its node last touched
    TICKS_TO_SCRUB = 3 * RS_TICKS_PER_SECOND, // on the level, in which feet and tyres find their places
};

uint32_t rs_anchor_capacity(const rigsim_rig *rig) {
    uint32_t wanted = BODY_ANCHORS + ANCHORS_PER_WHEEL * rig->wheel_count;
    return wanted < MOST_ANCHORS ? wanted : MOST_ANCHORS;
}

// Drops a new one if the node has none. NULL if there is no room; the others will hold the actor.
static rs_anchor *anchor_of(rs_actor *actor, uint32_t quad) {
    rs_collision *state = actor->collision;
    uint32_t index = state->anchor_of_quad[quad];
    if (index < state->anchor_count && state->anchors[index].quad == quad)
        return &state->anchors[index];
    if (state->anchor_count == rs_anchor_capacity(actor->rig))
        return NULL;
    state->anchor_of_quad[quad] = (uint8_t)state->anchor_count;
    state->anchors[state->anchor_count] =
        (rs_anchor){.quad = quad, .position = rs_quad_position(actor, quad)};
    return &state->anchors[state->anchor_count++];
}

void rs_anchor_contacts(rs_actor *actor, rs_contacts *batch) {
    batch->parked = 0;
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        rs_vec velocity = rs_lane_vec(&batch->surface_velocity, lane);
        uint32_t quad = rs_contact_quad(batch, lane);
        if (!rs_is_parked_on(actor->collision, velocity))
            continue;
        batch->parked |= 1u << lane;
        if (!actor->collision->holds_fast)
            continue;
        rs_anchor *anchor = anchor_of(actor, quad);
        if (!anchor)
            continue;
        rs_vec position = rs_quad_position(actor, quad);
        rs_vec offset = rs_across(rs_sub(position, anchor->position), rs_lane_vec(&batch->normal, lane));
        float square = rs_dot(offset, offset);
        if (square > RS_ANCHOR_REACH * RS_ANCHOR_REACH) {
            offset = rs_scale(offset, RS_ANCHOR_REACH / sqrtf(square));
            anchor->position = rs_sub(position, offset);
        }
        anchor->velocity = velocity;
        anchor->idle_ticks = 0;
        rs_set_lane_vec(&batch->surface_velocity, lane, rs_add_scaled(velocity, offset, -RS_ANCHOR_RATE));
    }
}

void rs_note_shear(rs_actor *actor, const rs_contacts *batch) {
    rs_collision *state = actor->collision;
    for (uint32_t lanes = batch->parked & batch->pressed; lanes; lanes &= lanes - 1) {
        uint32_t lane = rs_lowest_bit(lanes);
        const rigsim_surface *surface =
            &rs_surface_at(actor->scene->colliders, batch->surfaces[lane])->values;
        rs_vec friction = rs_across(rs_lane_vec(&batch->force, lane), rs_lane_vec(&batch->normal, lane));
        float limit = batch->reaction.lane[lane] * batch->friction.lane[lane] * surface->strength *
                      surface->sliding_friction;
        if (rs_dot(friction, friction) < RS_ABSURD * RS_ABSURD && limit < RS_ABSURD)
            state->shear = rs_add(state->shear, friction), state->shear_limit += limit;
    }
}

void rs_carry_anchors(rs_collision *state) {
    for (rs_anchor *anchor = state->anchors; anchor < state->anchors + state->anchor_count; anchor++)
        anchor->position = rs_add_scaled(anchor->position, anchor->velocity, RS_STEP_SECONDS);
}

static void weigh_shear(rs_actor *actor) {
    rs_collision *state = actor->collision;
    rs_vec change = rs_sub(rs_scale(state->shear, 1.0f / RIGSIM_STEPS_PER_TICK), state->steady_shear);
    rs_vec steady = rs_add_scaled(state->steady_shear, change, RS_TICK_SECONDS / SMOOTHING_TIME);
    state->steady_shear = rs_vec_snap(steady);
    bool is_still = state->shear_limit > 0 && rs_length(state->mean_velocity) < STILL_SPEED;
    state->still_ticks = is_still ? state->still_ticks + (state->still_ticks < TICKS_TO_SCRUB) : 0;
    state->holds_fast =
        (rs_length(steady) > LEAST_STEADY_PUSH * actor->mass || state->still_ticks == TICKS_TO_SCRUB) &&
        rs_length(state->shear) <= state->shear_limit * rs_control(actor, RIGSIM_CONTROL_GRIP_SCALE, 0);
    state->shear = (rs_vec){0, 0, 0};
    state->shear_limit = 0;
}

void rs_tick_anchors(rs_actor *actor) {
    rs_collision *state = actor->collision;
    rs_vec moved = state->has_ticked ? rs_sub(actor->centre, state->last_centre) : (rs_vec){0, 0, 0};
    state->mean_velocity = rs_scale(moved, 1 / RS_TICK_SECONDS);
    state->last_centre = actor->centre;

    weigh_shear(actor);

    uint32_t kept = 0;
    for (rs_anchor *anchor = state->anchors; anchor < state->anchors + state->anchor_count; anchor++) {
        if (++anchor->idle_ticks > TICKS_KEPT || !state->holds_fast)
            continue;
        state->anchor_of_quad[anchor->quad] = (uint8_t)kept;
        state->anchors[kept++] = *anchor;
    }
    state->anchor_count = kept;
}

void rs_rebase_anchors(rs_actor *actor, rs_vec shift) {
    rs_collision *state = actor->collision;
    state->last_centre = rs_sub(state->last_centre, shift);
    for (rs_anchor *anchor = state->anchors; anchor < state->anchors + state->anchor_count; anchor++)
        anchor->position = rs_sub(anchor->position, shift);
}

void rs_transfer_anchors(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_archive_vec(archive, &state->last_centre);
    rs_archive_vec(archive, &state->mean_velocity);
    rs_archive_vec(archive, &state->shear);
    rs_archive_floats(archive, &state->shear_limit, 1);
    rs_archive_vec(archive, &state->steady_shear);
    rs_archive_below(archive, &state->still_ticks, TICKS_TO_SCRUB + 1);
    rs_archive_bool(archive, &state->holds_fast);
    rs_archive_below(archive, &state->anchor_count, rs_anchor_capacity(actor->rig) + 1);
    for (uint32_t i = 0; i < state->anchor_count; i++) {
        rs_anchor *anchor = &state->anchors[i];
        rs_archive_quad(archive, actor->rig, &anchor->quad);
        rs_archive_below(archive, &anchor->idle_ticks, TICKS_KEPT + 1);
        rs_archive_vec(archive, &anchor->position);
        rs_archive_vec(archive, &anchor->velocity);
        if (rs_archive_restoring(archive))
            state->anchor_of_quad[anchor->quad] = (uint8_t)i;
    }
}
