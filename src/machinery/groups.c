// Which actors are linked, directly or through others.
//
// Groups are merged in the actors' own `link_group` fields, so that no memory is needed: while that goes on,
// each names an actor in a lower slot of the same group, or its own.
#include "machinery/links.h"

static rs_actor *leader_of(rs_actor *actor) {
    while (actor->bus.link_group && actor->bus.link_group - 1 != actor->slot)
        actor = actor->scene->actors[actor->bus.link_group - 1];
    return actor;
}

static void merge(rs_actor *one, rs_actor *other) {
    rs_actor *a = leader_of(one), *b = leader_of(other);
    uint32_t group = (a->slot < b->slot ? a->slot : b->slot) + 1;
    one->bus.link_group = other->bus.link_group = a->bus.link_group = b->bus.link_group = group;
}

static void merge_with_held(rs_actor *actor) {
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        for (uint32_t row = 0; actor->links->holding[kind] && row < rs_grip_count(actor->rig, kind); row++) {
            rs_actor *other = rs_grip_actor(actor, kind, rs_grip_at(actor, kind, row));
            if (!other || other == actor)
                continue;
            merge(actor, other);
            if (kind != RIGSIM_LINK_TIE)
                actor->bus.is_hitched = other->bus.is_hitched = true;
        }
    }
}

// Each leader gathers its group's mass, and the others then take their figures from it.
static void weigh_groups(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot], *leader = actor ? leader_of(actor) : NULL;
        if (leader != actor) {
            actor->bus.link_group = leader->bus.link_group;
            leader->bus.linked_mass += actor->mass;
        }
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot], *leader = actor ? leader_of(actor) : NULL;
        if (leader != actor)
            actor->bus.linked_mass = leader->bus.linked_mass - actor->mass + leader->mass;
    }
}

void rs_links_group(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (actor) {
            actor->bus.link_group = 0;
            actor->bus.is_hitched = false;
            actor->bus.linked_mass = 0;
        }
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (actor && actor->links && actor->links->busy)
            merge_with_held(actor);
    }
    weigh_groups(scene);
}
