// Keeps pairs apart, one after the other.
//
// Each takes away just the speed that would bring it within range in this step, and the next sees what it did
// to their nodes. So however many pairs share a light node, together they add no energy.
#include "collision/contacts.h"
#include "collision/pairs.h"
#include "collision/wrecks.h"

static const float DEPTH_REMOVED = 0.2f;   // of any depth that a pair was found with, at each step
static const float PARTING_SPEED = 1;      // m/s: the fastest that this may push
static const float LEAST_LEVERAGE = 0.01f; // of a movable node's weight, squared, beside immovable ones

static rs_actor *actor_of(const rs_contact *contact, uint32_t point) {
    return contact->actors[point >= contact->split];
}

static float mobility_of(const rs_actor *actor, uint32_t quad) {
    return actor ? actor->nodes.rows[quad / RS_LANES].mobility.lane[rs_lane_of_quad(quad)] : 0;
}

// s/kg: what a force between them does to their relative speed. 0 if nothing can move there.
static float pair_mobility(const rs_pair *pair, const rs_contact *contact) {
    float mobility = 0, leverage = 0;
    for (uint32_t i = 0; i < 4; i++) {
        float own = mobility_of(actor_of(contact, i), pair->quads[i]),
              square = contact->weights[i] * contact->weights[i];
        mobility += square * own;
        leverage += own > 0 ? square : 0;
    }
    return leverage > LEAST_LEVERAGE ? mobility : 0;
}

// The point of one of the two features that bears most.
static uint32_t chief_point(const rs_contact *contact, uint32_t side) {
    uint32_t chief = side ? contact->split : 0;
    for (uint32_t i = chief + 1; i < (side ? 4 : contact->split); i++)
        chief = fabsf(contact->weights[i]) > fabsf(contact->weights[chief]) ? i : chief;
    return chief;
}

// Before this step's forces. With `by_axles`, a tread goes by its axle, since it always meets things at
// speed.
static rs_vec present_velocity(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                               bool by_axles) {
    rs_vec sum = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        const rs_actor *actor = actor_of(contact, i);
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

// ---- friction

// e to the minus this, as closely as friction needs.
static float decay_of(float exponent) {
    float root = 1 + rs_min(exponent, 16) * 0.25f * (1 + rs_min(exponent, 16) * 0.125f);
    return 1 / (root * root * root * root);
}

// A surface's friction under one node, as in law.h.
typedef struct friction_curve {
    float holding, kinetic, viscous, per_speed, exponent;
    float grip; // multiplies them all
} friction_curve;

static friction_curve curve_of(const rs_actor *actor, uint32_t quad, uint32_t number, float reaction) {
    const rigsim_surface *surface = &rs_surface_at(actor->scene->colliders, number)->values;
    const rs_grip *grip = actor->rig->collision->grip;
    rs_grip_factors factors =
        grip ? rs_grip_factors_at(actor, grip, quad, number) : (rs_grip_factors){1, 1, 1, 1};
    friction_curve curve = {surface->static_friction * factors.static_friction,
                            surface->sliding_friction * factors.sliding_friction,
                            surface->viscous_friction * factors.viscous_friction,
                            factors.per_stribeck_speed / rs_max(surface->stribeck_speed, FLT_EPSILON),
                            grip && grip->curves[quad].exponent > 0 ? grip->curves[quad].exponent
                                                                    : surface->stribeck_exponent,
                            surface->strength * actor->rig->collision->traits[quad].friction *
                                rs_control(actor, RIGSIM_CONTROL_GRIP_SCALE, 0)};
    if (grip)
        curve.grip *= rs_max(grip->curves[quad].least, 1 - grip->curves[quad].fade * reaction);
    return curve;
}

static float sliding_coefficient(const friction_curve *curve, float slip) {
    float ratio = slip * curve->per_speed;
    float fade =
        curve->exponent == 2 ? ratio * ratio : (float)rs_pow(rs_max(ratio, FLT_EPSILON), curve->exponent);
    return curve->kinetic + (curve->holding - curve->kinetic) * decay_of(fade) +
           rs_min(curve->viscous * slip, RS_MOST_VISCOUS_FRICTION);
}

// A load must not creep on a deck. But tyres, and the sliding parts of one vehicle or of a coupled pair, are
// tuned to the ground's law, which brakes a slow slip only gently.
static bool grips_gently(const rs_contact *contact, const rs_actor *actor, uint32_t quad) {
    const rs_actor *first = contact->actors[0], *second = contact->actors[1];
    return !actor->rig->collision->is_firm &&
           (actor->rig->collision->traits[quad].part < actor->rig->wheel_count || first == second ||
            (second && rs_actors_linked(first, second)));
}

// What a pair does in one step.
typedef struct response {
    uint32_t surface;
    float push;     // m/s that it adds along the normal
    float reaction; // N that this takes
    float slip;     // m/s
    rs_vec shear;   // N of friction, on the side whose weights are positive
} response;

// The change that it makes to the relative velocity. It never does more than stop the slip.
static rs_vec friction(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                       response *result) {
    uint32_t chief = chief_point(contact, contact->actors[1] != NULL), quad = pair->quads[chief];
    const rs_actor *actor = actor_of(contact, chief);
    friction_curve curve = curve_of(actor, quad, result->surface, result->reaction);
    curve.grip *= rs_tread_share(actor, quad, contact->normal);
    rs_vec sliding = rs_across(contact->velocity, contact->normal);
    float speed = result->slip = rs_length(sliding), load = result->push * curve.grip,
          most = load * sliding_coefficient(&curve, speed);
    float adhesion_speed = rs_surface_at(owner->scene->colliders, result->surface)->values.adhesion_speed;
    if (speed < adhesion_speed && grips_gently(contact, actor, quad)) {
        rs_vec present = rs_across(present_velocity(owner, pair, contact, false), contact->normal);
        float pull = rs_dot(rs_sub(sliding, present), sliding) / rs_max(speed, FLT_EPSILON),
              limit = load * curve.holding;
        float share = speed / adhesion_speed;
        float grip =
            rs_max(1 - decay_of(share), rs_min(RS_LEAST_GRIP + RS_GRIP_SLOPE * share, RS_GRIP_LINE_END));
        most = pull <= limit ? rs_max(pull + grip * limit, 0) : most;
    }
    return rs_scale(sliding, most < speed ? -most / speed : -1);
}

// ---- what comes of it

static uint32_t surface_of(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact) {
    if (!contact->actors[1])
        return owner->collision->ridges[pair->partner].surface;
    const rs_skin *skin = &contact->actors[0]->rig->collision->skin;
    const rs_array *surfaces = &owner->scene->colliders->surfaces;
    rs_collision *state = contact->actors[0]->collision;
    for (uint32_t i = 0; state->surface_count != surfaces->count && i < skin->surface_name_count; i++)
        state->surfaces[i] = (uint8_t)rs_surface_or_concrete(surfaces, skin->surface_names[i]);
    state->surface_count = surfaces->count;
    return state->surfaces[pair->surface < skin->surface_name_count ? pair->surface : RS_COVER_SURFACE];
}

static void report(rs_actor *owner, const rs_pair *pair, const rs_contact *contact, const response *result) {
    float speed = -rs_dot(contact->velocity, contact->normal);
    for (int by_axles = 0; by_axles < 2 && speed >= RS_IMPACT_SPEED; by_axles++)
        speed = rs_min(speed, -rs_dot(present_velocity(owner, pair, contact, by_axles), contact->normal));
    for (uint32_t side = 0; side < 2; side++) {
        rs_actor *actor = contact->actors[side], *other = contact->actors[!side];
        if (!actor || !rs_actor_is_live(actor))
            continue;
        uint32_t chief = chief_point(contact, side), quad = pair->quads[chief];
        rs_vec shear = contact->weights[chief] > 0 ? result->shear : rs_negate(result->shear);
        uint64_t handle = other ? other->handle : owner->collision->ridges[pair->partner].collider;
        rs_tally(actor, quad, result->reaction, shear, result->slip, result->surface, handle);
        rs_note_impact(actor, (rs_impact){speed, quad, result->surface, handle});
    }
    if (speed >= RS_CRASH_SPEED && contact->actors[1])
        rs_entangle(contact->actors[0], contact->actors[1]);
}

static void charge_collider(rs_actor *owner, const rs_ridge *ridge, rs_vec position, rs_vec force) {
    rs_collider *collider = rs_find_collider(owner->scene->colliders, ridge->collider);
    if (!collider || collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)
        return;
    rs_vec arm =
        rs_point_sub(rs_point_add(owner->origin, position), rs_collider_pose(collider, owner->step).position);
    rs_charge_collider(owner, collider, force, rs_cross(arm, force));
}

void rs_press_pair(rs_actor *owner, rs_list_kind kind, rs_pair *pair) {
    rs_contact contact;
    if (!rs_measure_pair(owner, kind, pair, &contact))
        return;
    float wanted = contact.gap > 0
                       ? -contact.gap * RIGSIM_STEPS_PER_SECOND
                       : rs_min(-contact.gap * DEPTH_REMOVED * RIGSIM_STEPS_PER_SECOND, PARTING_SPEED);
    float push = wanted - rs_dot(contact.velocity, contact.normal);
    float mobility = push > 0 && push < RS_ABSURD ? pair_mobility(pair, &contact) : 0;
    if (!(mobility > 0) || (kind == RS_FOREIGN_PAIRS && rs_would_hook(owner, &contact)))
        return;

    response result = {surface_of(owner, pair, &contact), push, push / mobility, 0, {0, 0, 0}};
    rs_vec change = friction(owner, pair, &contact, &result);
    result.shear = rs_scale(change, 1 / mobility);
    rs_vec force = rs_scale(rs_add_scaled(change, contact.normal, push), 1 / mobility);
    for (uint32_t i = 0; i < 4; i++) {
        rs_actor *actor = actor_of(&contact, i);
        if (actor && rs_actor_is_live(actor))
            rs_quad_push(actor, pair->quads[i], rs_scale(force, contact.weights[i]));
    }
    pair->flags |= RS_PAIR_PRESSED;
    pair->wait = 0;
    if (kind != RS_OWN_PAIRS)
        report(owner, pair, &contact, &result);
    if (kind == RS_RIDGE_PAIRS)
        charge_collider(owner, &owner->collision->ridges[pair->partner], contact.position, rs_negate(force));
}

void rs_press_pairs(rs_actor *owner, rs_list_kind kind) {
    const rs_pair_list *list = &owner->collision->lists[kind];
    for (rs_pair *pair = list->pairs; pair < list->pairs + list->count; pair++) {
        if (pair->wait)
            pair->wait--;
        else
            rs_press_pair(owner, kind, pair);
    }
}
