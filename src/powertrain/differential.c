// Differentials: each in turn pools the torque of its two sides, and shares it out again.
#include "powertrain/state.h"

#include <string.h>

static const float OPEN_MIN_SPEED = 1; // m/s, below which an open differential splits equally
static const float OPEN_MIN_SHARE = 0.1f;

typedef struct side {
    float torque, speed;
    uint32_t attached; // wheels
} side;

void rs_differentials_select(rs_actor *actor, uint32_t axle_mode, uint32_t inter_axle_mode) {
    rs_powertrain *state = actor->powertrain;
    for (uint32_t i = 0; i < state->model->differential_count; i++) {
        const rigsim_differential *row = state->model->differentials[i].row;
        uint32_t mode = row->flags & RIGSIM_DIFFERENTIAL_INTER_AXLE ? inter_axle_mode : axle_mode;
        uint32_t *coupling = &state->differentials[i].coupling;
        if ((row->flags & RIGSIM_DIFFERENTIAL_TRANSFER) && !state->all_wheel_drive)
            *coupling = RS_UNCOUPLED;
        else if (row->couplings.count)
            *coupling = rs_desc_indices(actor->rig->desc, row->couplings)[mode % row->couplings.count];
        else
            *coupling = RIGSIM_COUPLING_SPLIT;
    }
}

// The part of `total` that side a gets.
static inline float share_out(const rs_differential_model *model, rs_differential *state, float total,
                              float speed_a, float speed_b) {
    float slip = speed_a - speed_b;
    if (state->coupling == RIGSIM_COUPLING_VISCOUS)
        return total / 2 - model->damping * slip;
    if (state->coupling == RIGSIM_COUPLING_LOCKED) {
        state->twist = rs_snap(state->twist + slip * RS_STEP_SECONDS);
        return total / 2 - model->spring * state->twist - model->damping * slip;
    }
    float a = fabsf(speed_a), b = fabsf(speed_b);
    if (state->coupling == RIGSIM_COUPLING_OPEN && rs_min(a, b) > OPEN_MIN_SPEED)
        return total * rs_clamp(a / (a + b), OPEN_MIN_SHARE, 1 - OPEN_MIN_SHARE);
    return total / 2;
}

static inline void couple_wheels(const rs_differential_model *model, rs_differential *state, float *torque,
                                 const float *speed) {
    uint32_t a = model->a[0], b = model->b[0];
    float total = torque[a] + torque[b], first = share_out(model, state, total, speed[a], speed[b]);
    torque[a] = first;
    torque[b] = total - first;
}

static inline void couple_axles(const rs_differential_model *model, rs_differential *state, float *torque,
                                const float *speed) {
    const uint32_t *a = model->a, *b = model->b;
    float total = (torque[a[0]] + torque[a[1]]) + (torque[b[0]] + torque[b[1]]);
    float first =
        share_out(model, state, total, (speed[a[0]] + speed[a[1]]) / 2, (speed[b[0]] + speed[b[1]]) / 2);
    torque[a[0]] = torque[a[1]] = first / 2;
    torque[b[0]] = torque[b[1]] = (total - first) / 2;
}

static side gather_side(const rs_actor *actor, rigsim_list list) {
    const uint32_t *wheels = rs_desc_indices(actor->rig->desc, list);
    side sum = {0, 0, 0};
    for (uint32_t i = 0; i < list.count; i++) {
        sum.torque += actor->wheels.torque[wheels[i]];
        if (!actor->wheels.detached[wheels[i]]) {
            sum.speed += actor->wheels.speed[wheels[i]];
            sum.attached++;
        }
    }
    sum.speed /= rs_max((float)sum.attached, 1);
    return sum;
}

static void spread_over_side(rs_actor *actor, rigsim_list list, float torque) {
    // A wheel that is named many times would otherwise multiply its torque without end.
    float each = rs_limit(torque / (float)list.count, RS_MAX_TORQUE);
    for (uint32_t i = 0; i < list.count; i++)
        actor->wheels.torque[rs_desc_indices(actor->rig->desc, list)[i]] = each;
}

// Sides of any size, whose wheels may have come off. A lost wheel's share of the torque is lost with it.
static void couple_sides(rs_actor *actor, const rs_differential_model *model, rs_differential *state) {
    side a = gather_side(actor, model->row->side_a), b = gather_side(actor, model->row->side_b);
    float total = a.torque + b.torque;
    float first = a.attached && b.attached ? share_out(model, state, total, a.speed, b.speed) : total / 2;
    spread_over_side(actor, model->row->side_a, first);
    spread_over_side(actor, model->row->side_b, total - first);
}

static inline bool any_detached(const rs_actor *actor, uint32_t block_count) {
    _Static_assert(sizeof(bool) * RS_LANES == sizeof(uint64_t), "a block's flags are read as one word");
    for (size_t i = 0; i < block_count; i++) {
        uint64_t flags;
        memcpy(&flags, actor->wheels.detached + i * RS_LANES, sizeof flags);
        if (flags)
            return true;
    }
    return false;
}

RS_APART static void couple_all_sides(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    for (uint32_t i = 0; i < state->model->differential_count; i++) {
        if (state->differentials[i].coupling != RS_UNCOUPLED)
            couple_sides(actor, &state->model->differentials[i], &state->differentials[i]);
    }
}

void rs_differentials_step(rs_actor *actor) {
    const rs_powertrain_model *whole = actor->powertrain->model;
    if (!whole->has_plain_differentials || any_detached(actor, whole->block_count)) {
        couple_all_sides(actor);
        return;
    }
    const rs_differential_model *model = whole->differentials;
    rs_differential *state = actor->powertrain->differentials;
    for (uint32_t left = whole->differential_count; left; left--, model++, state++) {
        if (state->coupling == RS_UNCOUPLED)
            continue;
        if (model->side_size == 1)
            couple_wheels(model, state, actor->wheels.torque, actor->wheels.speed);
        else
            couple_axles(model, state, actor->wheels.torque, actor->wheels.speed);
    }
}
