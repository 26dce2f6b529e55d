// What all couplings share: taking and dropping a grip, finding its other end, and the beam between the two.
#include "machinery/links.h"

#include <rigsim/driving.h>

rs_actor *rs_grip_actor(const rs_actor *actor, uint32_t kind, const rs_grip *grip) {
    if (!rs_grip_holds(grip))
        return NULL;
    rs_actor *other =
        grip->other ? rs_scene_actor(actor->scene, grip->other) : actor->scene->actors[actor->slot];
    return other && rs_target_exists(other->rig, kind, grip->target) ? other : NULL;
}

static rigsim_link link_of(const rs_actor *actor, uint32_t kind, uint32_t row, const rs_actor *other) {
    uint32_t index = actor->rig->links->first_grip[kind] + row, target = actor->links->grips[index].target;
    return (rigsim_link){other->handle, kind, row, actor->rig->links->node_of_grip[index],
                         kind == RIGSIM_LINK_SLIDE_NODE ? other->rig->links->segments[target].a : target};
}

static void announce(rs_actor *actor, uint32_t event_kind, uint32_t kind, uint32_t row) {
    const rs_actor *other = rs_grip_actor(actor, kind, rs_grip_at(actor, kind, row));
    if (!other)
        return;
    rigsim_link link = link_of(actor, kind, row, other);
    rigsim_event *event = rs_actor_event(actor, event_kind, link.node, rs_node_position(actor, link.node));
    if (event) {
        event->other = link.other;
        event->other_user = other->spawn.user;
        event->other_index = link.other_node;
        event->value = (float)kind;
    }
}

void rs_grips_count(rs_actor *actor) {
    rs_links *links = actor->links;
    links->busy = false;
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        links->holding[kind] = 0;
        for (uint32_t row = 0; row < rs_grip_count(actor->rig, kind); row++)
            links->holding[kind] += rs_grip_holds(rs_grip_at(actor, kind, row));
        links->busy |= links->holding[kind] > 0;
    }
}

void rs_grip_take(rs_actor *actor, uint32_t kind, uint32_t row, rs_actor *other, uint32_t target) {
    rs_grip_drop(actor, kind, row);
    *rs_grip_at(actor, kind, row) = (rs_grip){.other = other == actor ? 0 : other->handle, .target = target};
    actor->links->holding[kind]++;
    actor->links->busy = true;
    rs_actor_wake(actor);
    rs_actor_wake(other);
    announce(actor, RIGSIM_EVENT_LOCK, kind, row);
}

static void idle_beam(rs_actor *actor, uint32_t beam) {
    RS_BEAM_VALUE(actor, beam, stress) = 0;
    RS_BEAM_VALUE(actor, beam, rest_length) = actor->rig->beams[beam].rest_length;
}

void rs_grip_drop(rs_actor *actor, uint32_t kind, uint32_t row) {
    rs_grip *grip = rs_grip_at(actor, kind, row);
    if (!rs_grip_holds(grip))
        return;
    announce(actor, RIGSIM_EVENT_UNLOCK, kind, row);
    *grip = (rs_grip){.target = RIGSIM_NONE};
    rs_links *links = actor->links;
    links->holding[kind]--;
    links->busy = false;
    for (uint32_t i = 0; i < RS_LINK_KINDS; i++)
        links->busy |= links->holding[i] > 0;

    if (kind == RIGSIM_LINK_HOOK) {
        const rigsim_hook *hook =
            (const rigsim_hook *)rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_HOOKS) + row;
        grip->delay = hook->group < RIGSIM_HOOK_GROUP_MANUAL ? hook->relock_delay : 0;
        idle_beam(actor, hook->beam);
    } else if (kind == RIGSIM_LINK_TIE) {
        idle_beam(actor, ((const rigsim_tie *)rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TIES))[row].beam);
    }
}

bool rs_search_reaches(const rs_search *search, const rs_actor *actor, rs_vec *from) {
    if (!actor || actor->mode == RIGSIM_MODE_DISABLED || actor->blown_up)
        return false;
    *from = rs_point_sub(search->from, actor->origin);
    return rs_boxes_overlap(rs_box_grown(actor->bounds, search->distance), (rs_box){*from, *from});
}

void rs_tether_pull(rs_actor *actor, uint32_t kind, uint32_t row, uint32_t beam) {
    const rs_grip *grip = rs_grip_at(actor, kind, row);
    rs_actor *other = rs_grip_partner(actor, kind, grip);
    if (!other)
        return;
    const rigsim_beam *tether = &actor->rig->beams[beam];
    rs_vec span = rs_point_sub(rs_node_place(actor, tether->a), rs_node_place(other, grip->target));
    float length = rs_length(span);
    rs_vec along = rs_scale(span, length > 0 ? 1 / length : 0);
    float extension = length - RS_BEAM_VALUE(actor, beam, rest_length);
    float rate =
        rs_dot(rs_sub(rs_node_velocity(actor, tether->a), rs_node_velocity(other, grip->target)), along);
    float stress = tether->law == RIGSIM_LAW_ROPE && extension < 0
                       ? -RS_SLACK_DAMPING * tether->damping * rate
                       : -tether->spring * extension - tether->damping * rate;
    // Nothing that physics does can stretch it that far in one step, so the host has moved one actor away.
    if (other != actor && RS_BEAM_VALUE(actor, beam, stress) - stress > tether->spring * RS_PARTING_GAP &&
        extension > RS_PARTING_GAP) {
        rs_grip_drop(actor, kind, row);
        return;
    }
    RS_BEAM_VALUE(actor, beam, stress) = rs_bounded(stress);

    if (!rs_beam_is_broken(actor, beam) &&
        !(fabsf(stress) <= rs_max(tether->strength, tether->overload_force))) {
        rs_beam_break(actor, beam);
        if (kind == RIGSIM_LINK_TIE && other == actor)
            rs_beam_break_groups(actor, beam);
    }
    if (rs_beam_is_broken(actor, beam)) {
        rs_grip_drop(actor, kind, row);
        return;
    }
    rs_partner_push(actor, tether->a, rs_scale(along, stress));
    rs_partner_push(other, grip->target, rs_scale(along, -stress));
}

typedef struct link_list {
    char *links;
    uint32_t element_size, capacity, *count;
} link_list;

// Adds the holder's links: all of them, or else those on `held`, as that sees them.
static void list_links_of(const rs_actor *holder, const rs_actor *held, link_list list) {
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        for (uint32_t row = 0; row < rs_grip_count(holder->rig, kind); row++) {
            const rs_actor *other = rs_grip_actor(holder, kind, rs_grip_at(holder, kind, row));
            if (!other || (held && other != held))
                continue;
            rigsim_link link = link_of(holder, kind, row, other);
            if (held)
                link = (rigsim_link){holder->handle, kind, row, link.other_node, link.node};
            if (*list.count < list.capacity)
                rs_copy_sized(list.links + (size_t)*list.count * list.element_size, list.element_size, &link,
                              sizeof link);
            ++*list.count;
        }
    }
}

static rigsim_status list_links(const rigsim_world *world, rigsim_actor handle, bool of_holders,
                                link_list list) {
    rs_actor *actor;
    rigsim_status status = rs_find_actor(world, handle, &actor);
    if (status != RIGSIM_OK)
        return status;
    if (!list.count || (list.capacity && !list.links))
        return RIGSIM_ERROR_ARGUMENT;
    *list.count = 0;
    if (!of_holders)
        list_links_of(actor, NULL, list);
    for (uint32_t slot = 0; of_holders && actor->bus.link_group && slot < actor->scene->slot_count; slot++) {
        const rs_actor *holder = actor->scene->actors[slot];
        if (holder && holder != actor && holder->bus.link_group == actor->bus.link_group)
            list_links_of(holder, actor, list);
    }
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_list_links(const rigsim_world *world, rigsim_actor actor, rigsim_link *links,
                                      uint32_t element_size, uint32_t capacity, uint32_t *count) {
    return list_links(world, actor, false, (link_list){(char *)links, element_size, capacity, count});
}

rigsim_status rigsim_actor_list_holders(const rigsim_world *world, rigsim_actor actor, rigsim_link *links,
                                        uint32_t element_size, uint32_t capacity, uint32_t *count) {
    return list_links(world, actor, true, (link_list){(char *)links, element_size, capacity, count});
}
