// Lists where things touch, for the host to draw. Steps keep no such list, so it is worked out on request.
#include "base/float_mode.h"
#include "collision/pairs.h"
#include "collision/solids.h"

typedef struct report {
    char *contacts;
    uint32_t size, capacity, count;
} report;

// `normal` is the way that the actor is pushed.
static void add(report *to, const rs_actor *actor, uint64_t other, rs_point place, rs_vec normal,
                float depth) {
    rigsim_contact contact = {.actor = actor->handle, .other = other, .depth = depth};
    rs_point_store(contact.position, place);
    rs_vec_store_doubles(contact.normal, normal);
    if (to->count < to->capacity)
        rs_copy_sized(to->contacts + (size_t)to->count * to->size, to->size, &contact, sizeof contact);
    to->count += to->count < UINT32_MAX;
}

static void add_pairs(report *to, const rs_actor *actor, rs_list_kind kind) {
    const rs_pair_list *list = &actor->collision->lists[kind];
    for (uint32_t i = 0; i < list->count; i++) {
        rs_pair pair = list->pairs[i];
        rs_contact contact;
        if (!(pair.flags & RS_PAIR_PRESSED) || !rs_measure_pair(actor, kind, &pair, &contact))
            continue;
        uint64_t other =
            contact.actors[1] ? contact.actors[1]->handle : actor->collision->ridges[pair.partner].collider;
        rs_vec before = rs_add_scaled(contact.position, rs_quad_velocity(contact.actors[0], pair.quads[0]),
                                      -RS_STEP_SECONDS);
        add(to, contact.actors[0], other, rs_point_add(actor->origin, before), rs_negate(contact.normal),
            -contact.gap);
    }
}

static void add_nodes(report *to, const rs_actor *actor, const rs_collider *collider) {
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_face face;
        if (actor->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND &&
            rs_face_at(actor->scene, collider, actor->scene->step, rs_node_place(actor, node), &face))
            add(to, actor, collider->handle, rs_node_place(actor, node), face.normal, face.depth);
    }
}

static void add_actor(report *to, const rs_actor *actor) {
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        box = rs_box_with(box, rs_vec_of_point(rs_node_place(actor, node)));
    rs_collider_search search = rs_colliders_within(actor->scene, box, rs_actor_filter(actor));
    for (const rs_collider *collider; (collider = rs_next_collider(&search));)
        add_nodes(to, actor, collider);
    for (uint32_t kind = 0; kind < RS_LIST_KINDS; kind++)
        add_pairs(to, actor, kind);
}

rigsim_status rigsim_world_read_contacts(const rigsim_world *world, rigsim_contact *contacts, uint32_t size,
                                         uint32_t capacity, uint32_t *count) {
    if (!world || !count || (capacity && !contacts))
        return RIGSIM_ERROR_ARGUMENT;
    const rs_scene *scene = rs_scene_of(world);
    report found = {(char *)contacts, size, capacity, 0};
    rs_float_mode host = rs_float_mode_enter();
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const rs_actor *actor = scene->actors[slot];
        if (actor && actor->mode != RIGSIM_MODE_DISABLED && !actor->blown_up)
            add_actor(&found, actor);
    }
    rs_float_mode_leave(host);
    *count = found.count;
    return RIGSIM_OK;
}
