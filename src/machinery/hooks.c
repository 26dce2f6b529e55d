// Hooks catch the nearest node in range, reel it in and lock.
#include "base/float_mode.h"
#include "machinery/actuators.h"
#include "machinery/links.h"

#define LOCKED_LENGTH 0.001f  // m
#define LONGEST_REACH 1000.0f // m, of a hook that the host puts on

static const rigsim_hook *hook_rows(const rs_actor *actor) {
    return rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_HOOKS);
}

static void search_nodes(rs_search *search, rs_actor *other, int32_t lock_group, uint32_t except) {
    rs_vec from;
    if (!rs_search_reaches(search, other, &from))
        return;
    for (uint32_t node = 0; node < other->rig->node_count; node++) {
        int32_t group = other->rig->nodes[node].lock_group;
        if (group == RIGSIM_LOCK_GROUP_NEVER || (lock_group != RIGSIM_LOCK_GROUP_ANY && group != lock_group))
            continue;
        float distance = rs_distance(from, rs_node_position(other, node));
        if (distance < search->distance && node != except)
            *search = (rs_search){search->from, distance, other, node};
    }
}

static void start_reeling(rs_actor *actor, uint32_t index, const rs_search *found) {
    rs_grip_take(actor, RIGSIM_LINK_HOOK, index, found->actor, found->target);
    rs_grip_at(actor, RIGSIM_LINK_HOOK, index)->tightening = true;
    RS_BEAM_VALUE(actor, hook_rows(actor)[index].beam, rest_length) = found->distance;
}

static void lock(rs_actor *actor, uint32_t index) {
    const rigsim_hook *row = &hook_rows(actor)[index];
    rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_HOOK, index);
    if (rs_grip_holds(grip) || !rs_tether_is_usable(actor, row->beam))
        return;
    uint32_t node = actor->rig->beams[row->beam].a;
    rs_search search = {.from = rs_node_place(actor, node), .distance = row->range};
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++) {
        rs_actor *other = actor->scene->actors[slot];
        if (other != actor || row->flags & RIGSIM_HOOK_SELF)
            search_nodes(&search, other, row->lock_group, other == actor ? node : RIGSIM_NONE);
    }
    if (search.actor)
        start_reeling(actor, index, &search);
}

// Catches a given node, or with RIGSIM_NONE the nearest that it may, from any distance.
static rigsim_status catch_node(rs_actor *actor, uint32_t index, rs_actor *other, uint32_t node) {
    const rigsim_hook *row = &hook_rows(actor)[index];
    uint32_t own = actor->rig->beams[row->beam].a, except = other == actor ? own : RIGSIM_NONE;
    rs_search search = {.from = rs_node_place(actor, own), .distance = LONGEST_REACH};
    rs_vec from;
    if (node != RIGSIM_NONE && (node >= other->rig->node_count || node == except))
        return RIGSIM_ERROR_ARGUMENT;
    if (node == RIGSIM_NONE)
        search_nodes(&search, other, row->lock_group, except);
    else if (rs_search_reaches(&search, other, &from))
        search = (rs_search){search.from, rs_distance(from, rs_node_position(other, node)), other, node};
    if (!search.actor || search.distance > LONGEST_REACH || !rs_tether_is_usable(actor, row->beam))
        return RIGSIM_ERROR_NOT_FOUND;
    rs_let_go(actor, RIGSIM_LINK_HOOK, index);
    start_reeling(actor, index, &search);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_set_hook(rigsim_world *world, rigsim_actor handle, uint32_t hook,
                                    rigsim_actor other_handle, uint32_t node) {
    rs_actor *actor, *other = NULL;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (!status && other_handle)
        status = rs_find_actor(world, other_handle, &other);
    if (status)
        return status;
    if (hook >= rs_grip_count(actor->rig, RIGSIM_LINK_HOOK))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    if (other)
        status = catch_node(actor, hook, other, node);
    else
        rs_let_go(actor, RIGSIM_LINK_HOOK, hook);
    if (!status) {
        rs_links_group(actor->scene);
        actor->scene->regroup = true;
    }
    rs_float_mode_leave(host);
    return status;
}

static void set_locked(rs_actor *actor, uint32_t index, bool locked) {
    if (locked)
        lock(actor, index);
    else
        rs_grip_drop(actor, RIGSIM_LINK_HOOK, index);
}

static bool is_automatic(const rigsim_hook *row) {
    return row->flags & RIGSIM_HOOK_AUTOMATIC && row->group < RIGSIM_HOOK_GROUP_MANUAL;
}

typedef enum request {
    NO_REQUEST,
    LOCK,
    UNLOCK
} request;

// What the last of the triggers that name the hook's group asks for.
static request triggered_request(const rs_actor *actor, const rigsim_hook *hook) {
    const rigsim_trigger *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TRIGGERS);
    request asked = NO_REQUEST;
    for (uint32_t i = 0; i < rs_desc_count(actor->rig->desc, RIGSIM_TABLE_TRIGGERS); i++, row++) {
        const rs_trigger *trigger = &actor->machinery->triggers[i];
        if (!trigger->side || (row->action != RIGSIM_TRIGGER_LOCK && row->action != RIGSIM_TRIGGER_UNLOCK))
            continue;
        int32_t group = trigger->side < 0 ? trigger->short_target : trigger->long_target;
        if (group == RIGSIM_HOOK_GROUP_AUTOMATIC ? is_automatic(hook) : group == hook->group)
            asked = row->action == RIGSIM_TRIGGER_LOCK ? LOCK : UNLOCK;
    }
    return asked;
}

static void act_by_itself(rs_actor *actor, uint32_t index) {
    const rigsim_hook *row = &hook_rows(actor)[index];
    rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_HOOK, index);
    grip->delay = rs_max(grip->delay - RS_TICK_SECONDS, 0);
    request asked = triggered_request(actor, row);
    if (is_automatic(row) && rs_control_on(actor, RIGSIM_CONTROL_RELEASE))
        asked = UNLOCK;
    else if (is_automatic(row) && asked == NO_REQUEST)
        asked = LOCK;
    if (asked == UNLOCK || (asked == LOCK && grip->delay == 0))
        set_locked(actor, index, asked == LOCK);
}

void rs_hooks_tick(rs_actor *actor) {
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_HOOK); i++) {
        if (hook_rows(actor)[i].group < RIGSIM_HOOK_GROUP_MANUAL)
            act_by_itself(actor, i);
        else if (rs_control_changed(actor, RIGSIM_CONTROL_LOCK, 0))
            set_locked(actor, i, rs_control_on(actor, RIGSIM_CONTROL_LOCK));
        if (rs_control_changed(actor, RIGSIM_CONTROL_HOOK, i))
            set_locked(actor, i, rs_control(actor, RIGSIM_CONTROL_HOOK, i) != 0);
    }
}

static void reel(rs_actor *actor, uint32_t index, rs_grip *grip) {
    const rigsim_hook *row = &hook_rows(actor)[index];
    rs_ram ram = rs_ram_of(actor->rig, row->beam);
    float length = rs_ram_length(actor, ram), travel = row->speed * RS_STEP_SECONDS;
    bool strained = fabsf(rs_ram_stress(actor, ram)) >= row->max_force;
    if (length < row->min_length || (strained && row->flags & RIGSIM_HOOK_HOLDS)) {
        grip->tightening = false;
    } else if (strained) {
        rs_grip_drop(actor, RIGSIM_LINK_HOOK, index);
    } else {
        grip->tightening = length > travel;
        rs_ram_set_length(actor, ram, grip->tightening ? length - travel : LOCKED_LENGTH);
    }
}

void rs_hooks_reel(rs_actor *actor) {
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_HOOK); i++) {
        rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_HOOK, i);
        if (grip->tightening && rs_grip_partner(actor, RIGSIM_LINK_HOOK, grip))
            reel(actor, i, grip);
    }
}

void rs_hooks_pull(rs_actor *actor) {
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_HOOK); i++)
        rs_tether_pull(actor, RIGSIM_LINK_HOOK, i, hook_rows(actor)[i].beam);
}
