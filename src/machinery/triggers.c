// Limit switches, which hold command keys, work the pedals and switch one another.
//
// Those that work hooks only note their side here; the couplings read it at the next tick.
#include "machinery/actuators.h"

// NULL for a number that is not one of the rig's keys.
static rs_key *key_at(const rs_actor *actor, int32_t key) {
    bool known = key > 0 && (uint32_t)key < actor->rig->machinery->commands.key_count;
    return known ? &actor->machinery->commands.keys[key] : NULL;
}

static void set_blocked(rs_actor *actor, int32_t number, bool blocked) {
    rs_key *key = key_at(actor, number);
    if (key)
        key->blocked = blocked;
}

static bool is_blocked(const rs_actor *actor, int32_t number) {
    const rs_key *key = key_at(actor, number);
    return key && key->blocked;
}

static void press(rs_actor *actor, int32_t number, float value) {
    rs_key *key = key_at(actor, number);
    if (!key)
        return;
    key->pressed = value;
    if (value > 0)
        actor->machinery->commands.pressed = actor->machinery->commands.awake = true;
}

void rs_triggers_reset(rs_actor *actor) {
    const rigsim_trigger *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TRIGGERS);
    for (uint32_t i = 0; i < actor->rig->machinery->trigger_count; i++, row++) {
        actor->machinery->triggers[i] = (rs_trigger){.short_target = row->short_target,
                                                     .long_target = row->long_target,
                                                     .disabled = row->flags & RIGSIM_TRIGGER_STARTS_DISABLED};
        set_blocked(actor, row->short_target, row->flags & RIGSIM_TRIGGER_STARTS_BLOCKING);
        set_blocked(actor, row->long_target, row->flags & RIGSIM_TRIGGER_STARTS_BLOCKING);
    }
}

static void switch_next(rs_actor *actor, uint32_t index, bool disable) {
    rs_trigger *triggers = actor->machinery->triggers;
    int32_t count = disable ? triggers[index].short_target : triggers[index].long_target;
    for (uint32_t i = index + 1; count > 0 && i < actor->rig->machinery->trigger_count; i++, count--)
        triggers[i].disabled = disable;
}

static void swap_others(rs_actor *actor, rs_trigger *swapper, float interval) {
    swapper->timer = rs_max(swapper->timer - RS_STEP_SECONDS, 0);
    if (swapper->timer > 0)
        return;
    swapper->timer = interval;
    for (uint32_t i = 0; i < actor->rig->machinery->trigger_count; i++) {
        rs_trigger *other = &actor->machinery->triggers[i];
        int32_t a = other->short_target, b = other->long_target;
        bool matches = (a == swapper->short_target && b == swapper->long_target) ||
                       (b == swapper->short_target && a == swapper->long_target);
        if (matches && other != swapper) {
            other->short_target = b;
            other->long_target = a;
        }
    }
}

// NULL if the action is not on a pedal.
static rs_override *pedal_of(rs_bus *bus, uint32_t action) {
    if (action == RIGSIM_TRIGGER_CLUTCH)
        return &bus->clutch;
    if (action == RIGSIM_TRIGGER_BRAKE)
        return &bus->foot_brake;
    return action == RIGSIM_TRIGGER_THROTTLE ? &bus->throttle : NULL;
}

static void act_outside(rs_actor *actor, uint32_t index, const rigsim_trigger *row, bool entering) {
    rs_trigger *trigger = &actor->machinery->triggers[index];
    bool continuous = row->flags & RIGSIM_TRIGGER_CONTINUOUS;
    float value = continuous && trigger->side < 0 ? 0 : 1;
    int32_t target = trigger->side < 0 ? trigger->short_target : trigger->long_target;
    rs_override *pedal = pedal_of(&actor->bus, row->action);
    if (pedal)
        *pedal = (rs_override){true, value};
    else if (row->action == RIGSIM_TRIGGER_PRESS && !is_blocked(actor, target))
        press(actor, continuous ? trigger->short_target : target, value);
    else if (row->action == RIGSIM_TRIGGER_BLOCK_KEY)
        set_blocked(actor, trigger->short_target, false);
    else if (row->action == RIGSIM_TRIGGER_DISABLE || row->action == RIGSIM_TRIGGER_ENABLE)
        switch_next(actor, index, row->action == RIGSIM_TRIGGER_DISABLE);
    else if (row->action == RIGSIM_TRIGGER_SWAP)
        swap_others(actor, trigger, row->interval);
    else if (entering && (row->action == RIGSIM_TRIGGER_SHIFT_UP || row->action == RIGSIM_TRIGGER_SHIFT_DOWN))
        actor->bus.shift_request = row->action == RIGSIM_TRIGGER_SHIFT_UP ? 1 : -1;
}

static void act_inside(rs_actor *actor, uint32_t index, const rigsim_trigger *row) {
    rs_trigger *trigger = &actor->machinery->triggers[index];
    if (row->action == RIGSIM_TRIGGER_BLOCK_KEY)
        set_blocked(actor, trigger->short_target, true);
    else if (row->action == RIGSIM_TRIGGER_DISABLE || row->action == RIGSIM_TRIGGER_ENABLE)
        switch_next(actor, index, row->action == RIGSIM_TRIGGER_ENABLE);
    else if (row->action == RIGSIM_TRIGGER_SWAP)
        trigger->timer = 0;
}

static void send_ramp(rs_actor *actor, const rs_trigger *trigger, const rigsim_trigger *row, float stretch) {
    float span = actor->rig->beams[row->beam].long_bound - row->ramp_start;
    if (!(span > 0))
        return;
    float value = rs_clamp((stretch - row->ramp_start) / span, 0, 1);
    rs_override *pedal = pedal_of(&actor->bus, row->action);
    if (pedal) {
        *pedal = (rs_override){true, value};
    } else if (row->action < RIGSIM_TRIGGER_CLUTCH) {
        press(actor, trigger->short_target, value);
        press(actor, trigger->long_target, value);
    }
}

static int32_t side_of(const rigsim_beam *beam, float extension) {
    if (extension > beam->long_bound * beam->rest_length)
        return 1;
    return extension < -beam->short_bound * beam->rest_length ? -1 : 0;
}

void rs_triggers_sense(rs_actor *actor) {
    const rigsim_trigger *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TRIGGERS);
    actor->bus.clutch = actor->bus.foot_brake = actor->bus.throttle = (rs_override){false, 0};
    for (uint32_t i = 0; i < actor->rig->machinery->trigger_count; i++, row++) {
        rs_trigger *trigger = &actor->machinery->triggers[i];
        if (trigger->disabled || rs_beam_is_broken(actor, row->beam)) {
            trigger->side = 0;
            continue;
        }
        const rigsim_beam *beam = &actor->rig->beams[row->beam];
        float rest = beam->rest_length;
        float extension = rs_node_distance(actor, beam->a, beam->b) - rest;
        int32_t last_side = trigger->side;
        trigger->side = side_of(beam, extension);
        if (trigger->side)
            act_outside(actor, i, row, trigger->side != last_side);
        else if (row->flags & RIGSIM_TRIGGER_CONTINUOUS)
            send_ramp(actor, trigger, row, extension / rest);
        else
            act_inside(actor, i, row);
    }
}

void rs_triggers_transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "triggers", 1, RIGSIM_TABLE_TRIGGERS, actor->rig->machinery->trigger_count, i) {
        rs_trigger *trigger = &actor->machinery->triggers[i];
        rs_archive_words(archive, &trigger->short_target, 1);
        rs_archive_words(archive, &trigger->long_target, 1);
        rs_archive_words(archive, &trigger->side, 1);
        rs_archive_floats(archive, &trigger->timer, 1);
        rs_archive_bool(archive, &trigger->disabled);
    }
}
