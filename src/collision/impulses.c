#include "collision/impulses.h"

#include "collision/state.h"

static const float LARGEST_IMPULSE = 1e12f; // N s in one step; keeps its count of units within 64 bits

enum {
    MOST_WEIGHED_TICKS =
        2 * RS_TICKS_PER_SECOND, // for one that stays drowsy, the older half is then forgotten
};

static bool is_countable(rs_vec force, rs_vec torque) {
    return rs_dot(force, force) + rs_dot(torque, torque) <
           LARGEST_IMPULSE * LARGEST_IMPULSE / (RS_STEP_SECONDS * RS_STEP_SECONDS);
}

static void take_reaction(rs_impulse *impulse, rs_vec force, rs_vec torque, uint32_t steps) {
    const float parts[] = {force.x, force.y, force.z, torque.x, torque.y, torque.z};
    for (uint32_t i = 0; i < RS_COUNT_OF(parts); i++)
        impulse->parts[i] -=
            steps * (uint64_t)(int64_t)(parts[i] * (float)(RS_STEP_SECONDS / RS_IMPULSE_UNIT));
}

// The lock is contended only when actors on two threads each touch more colliders than their ledgers hold.
static void hand_over(rs_ledger *ledger) {
    for (const rs_ledger_line *line = ledger->lines; line < ledger->lines + ledger->line_count; line++) {
        while (atomic_flag_test_and_set_explicit(&line->collider->lock, memory_order_acquire))
            continue;
        for (uint32_t i = 0; i < RS_COUNT_OF(line->impulse.parts); i++)
            line->collider->impulse.parts[i] += line->impulse.parts[i];
        atomic_flag_clear_explicit(&line->collider->lock, memory_order_release);
    }
    ledger->line_count = 0;
}

static rs_impulse *line_for(rs_ledger *ledger, rs_collider *collider) {
    for (uint32_t i = 0; i < ledger->line_count; i++)
        if (ledger->lines[i].collider == collider)
            return &ledger->lines[i].impulse;
    if (ledger->line_count == RS_LEDGER_LINES)
        hand_over(ledger);
    ledger->lines[ledger->line_count] = (rs_ledger_line){.collider = collider};
    return &ledger->lines[ledger->line_count++].impulse;
}

static void weigh(rs_actor *actor, rigsim_collider collider, rs_vec force, rs_vec torque) {
    rs_ledger *ledger = &actor->collision->ledger;
    rs_bearer *bearer = ledger->bearers, *end = bearer + ledger->bearer_count;
    while (bearer < end && bearer->collider != collider)
        bearer++;
    if (bearer == ledger->bearers + RS_MOST_BEARERS) {
        rs_actor_keep_awake(actor);
        return;
    }
    if (bearer == end)
        ledger->bearers[ledger->bearer_count++] = (rs_bearer){.collider = collider};
    bearer->force = rs_vec_snap(rs_add(bearer->force, force));
    bearer->torque = rs_vec_snap(rs_add(bearer->torque, torque));
}

void rs_charge_collider(rs_actor *actor, rs_collider *collider, rs_vec force, rs_vec torque) {
    if (!is_countable(force, torque))
        return;
    take_reaction(line_for(&actor->collision->ledger, collider), force, torque, 1);
    if (actor->collision->ledger.weighed_ticks)
        weigh(actor, collider->handle, force, torque);
}

void rs_tick_ledger(rs_actor *actor) {
    rs_ledger *ledger = &actor->collision->ledger;
    if (!rs_actor_is_drowsy(actor)) {
        ledger->weighed_ticks = ledger->bearer_count = 0;
        return;
    }
    if (ledger->weighed_ticks == MOST_WEIGHED_TICKS) {
        ledger->weighed_ticks /= 2;
        for (rs_bearer *bearer = ledger->bearers; bearer < ledger->bearers + ledger->bearer_count; bearer++)
            bearer->force = rs_scale(bearer->force, 0.5f), bearer->torque = rs_scale(bearer->torque, 0.5f);
    }
    ledger->weighed_ticks++;
}

// After a restore, a handle may be that of some other collider.
static bool may_bear(const rs_collider *collider, const rs_actor *actor) {
    return collider && !(collider->options.flags & RIGSIM_COLLIDER_UNMEASURED) &&
           (collider->options.shape == RIGSIM_SHAPE_PLANE ||
            rs_boxes_overlap(collider->bounds, rs_box_in_world(actor->bounds, actor->origin)));
}

void rs_settle_ledger(rs_actor *actor, uint32_t steps) {
    rs_ledger *ledger = &actor->collision->ledger;
    hand_over(ledger);
    for (uint32_t i = 0; actor->asleep && ledger->weighed_ticks && i < ledger->bearer_count; i++) {
        const float per_step = 1 / ((float)ledger->weighed_ticks * RIGSIM_STEPS_PER_TICK);
        const rs_vec force = rs_scale(ledger->bearers[i].force, per_step),
                     torque = rs_scale(ledger->bearers[i].torque, per_step);
        rs_collider *collider = rs_find_collider(actor->scene->colliders, ledger->bearers[i].collider);
        if (may_bear(collider, actor) && is_countable(force, torque))
            take_reaction(&collider->impulse, force, torque, steps);
    }
}

void rs_transfer_ledger(rs_actor *actor, rs_archive *archive) {
    rs_ledger *ledger = &actor->collision->ledger;
    uint32_t ticks = ledger->weighed_ticks, count = ledger->bearer_count;
    RS_RECORD(archive, "weighing", 1)
        rs_archive_below(archive, &ticks, MOST_WEIGHED_TICKS + 1);
    RS_LIST(archive, "bearers", 1, &count, RS_MOST_BEARERS, i) {
        rs_archive_vec(archive, &ledger->bearers[i].force);
        rs_archive_vec(archive, &ledger->bearers[i].torque);
        // Peers that stream colliders need not have the same handles for them.
        if (archive->mode != RS_ARCHIVE_HASH)
            rs_archive_u64(archive, &ledger->bearers[i].collider);
    }
    if (rs_archive_restoring(archive) && !archive->failed)
        ledger->weighed_ticks = (uint16_t)ticks, ledger->bearer_count = (uint16_t)count;
}
