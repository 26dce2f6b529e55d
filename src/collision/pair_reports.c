// What the host learns of a pressed pair beyond its tally: impacts, and what it does to a collider.
#include "collision/contacts.h"
#include "collision/pairs.h"
#include "collision/wrecks.h"

rs_vec rs_present_velocity(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                           bool by_axles) {
    rs_vec sum = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        const rs_actor *actor = contact->actors[i >= contact->split];
        uint32_t quad = pair->quads[i],
                 part = actor && by_axles ? actor->rig->collision->traits[quad].part : RIGSIM_NONE;
        if (actor && part < actor->rig->wheel_count)
            quad = rs_node_quad(actor->rig, actor->rig->wheels[part].axle_a);
        sum = rs_add_scaled(sum,
                            actor ? rs_quad_velocity(actor, quad)
                                  : owner->collision->ridges[pair->partner].velocities[i - 2],
                            contact->weights[i]);
    }
    return sum;
}

static uint64_t other_of(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                         uint32_t side) {
    return contact->actors[!side] ? contact->actors[!side]->handle
                                  : owner->collision->ridges[pair->partner].collider;
}

void rs_report_impact(rs_actor *owner, const rs_pair *pair, const rs_contact *contact, uint32_t surface) {
    float speed = -rs_dot(contact->velocity, contact->normal);
    for (int by_axles = 0; by_axles < 2 && speed >= RS_IMPACT_SPEED; by_axles++)
        speed = rs_min(speed, -rs_dot(rs_present_velocity(owner, pair, contact, by_axles), contact->normal));
    for (uint32_t side = 0; side < 2 && speed >= RS_IMPACT_SPEED; side++)
        if (contact->actors[side] && rs_actor_is_live(contact->actors[side]))
            rs_note_impact(contact->actors[side], (rs_impact){speed, pair->quads[contact->chiefs[side]],
                                                              surface, other_of(owner, pair, contact, side)});
    if (speed >= RS_CRASH_SPEED && contact->actors[1])
        rs_entangle(contact->actors[0], contact->actors[1]);
}

void rs_charge_ridge(rs_actor *owner, const rs_pair *pair, rs_vec position, rs_vec force) {
    rs_collider *collider =
        rs_find_collider(owner->scene->colliders, owner->collision->ridges[pair->partner].collider);
    if (!collider || collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)
        return;
    rs_vec arm =
        rs_point_sub(rs_point_add(owner->origin, position), rs_collider_pose(collider, owner->step).position);
    rs_charge_collider(owner, collider, rs_negate(force), rs_cross(force, arm));
}
