#include "collision/wrecks.h"

static const float CLEAR_GAP = 0.5f; // m between their boxes

static bool has_partner(const rs_actor *actor, rigsim_actor partner) {
    for (uint32_t i = 0; i < actor->collision->partner_count; i++)
        if (actor->collision->partners[i] == partner)
            return true;
    return false;
}

// Either may remember it, so a pile-up has room for twice as many.
bool rs_are_entangled(const rs_actor *a, const rs_actor *b) {
    return has_partner(a, b->handle) || has_partner(b, a->handle);
}

void rs_entangle(rs_actor *a, rs_actor *b) {
    bool in_first = a->collision->partner_count <= b->collision->partner_count;
    rs_collision *state = in_first ? a->collision : b->collision;
    if (state->partner_count < RS_PARTNERS && !rs_are_entangled(a, b))
        state->partners[state->partner_count++] = in_first ? b->handle : a->handle;
}

bool rs_is_hook(const rs_actor *owner, const rs_actor *other, uint32_t quad, rs_vec push) {
    rs_vec centre = other->collision->last_centre;
    rs_vec owner_centre = rs_add(owner->collision->last_centre, rs_point_sub(owner->origin, other->origin));
    return rs_dot(push, rs_sub(centre, owner_centre)) < 0 &&
           rs_dot(push, rs_sub(centre, rs_quad_position(other, quad))) < 0;
}

void rs_disentangle(rs_actor *actor) {
    rs_collision *state = actor->collision;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->partner_count; i++) {
        const rs_actor *partner = rs_scene_actor(actor->scene, state->partners[i]);
        if (partner &&
            rs_boxes_overlap(rs_box_grown(actor->bounds, CLEAR_GAP),
                             rs_box_moved(partner->bounds, rs_point_sub(partner->origin, actor->origin))))
            state->partners[kept++] = state->partners[i];
    }
    state->partner_count = kept;
}
