// Keeps pairs apart, one after the other.
//
// Each takes away just the speed that would bring it within range in this step, and the next sees what it did
// to their nodes. So however many pairs share a light node, together they add no energy.
#include "collision/contacts.h"
#include "collision/pairs.h"
#include "collision/wrecks.h"

static const float DEPTH_REMOVED = 0.2f; // of any depth that a pair was found with, at each step
static const float PARTING_SPEED = 1;    // m/s: the fastest that this may push

static rs_actor *actor_of(const rs_contact *contact, uint32_t point) {
    return contact->actors[point >= contact->split];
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

// The same for a power. The logarithm is a series in the eighth root, which holds for bases within a factor
// of a thousand of 1; beyond that friction has faded wholly or not at all.
static float rough_power(float base, float exponent) {
    float root = sqrtf(sqrtf(sqrtf(base))), z = (root - 1) / (root + 1);
    float logarithm = exponent * 16 * z * (1 + z * z * (1.0f / 3 + z * z * (1.0f / 5)));
    float t = rs_min(fabsf(logarithm), 16) * 0.125f, power = 1 + t * (1 + t * (0.5f + t * (1.0f / 6)));
    power *= power, power *= power, power *= power;
    return logarithm < 0 ? 1 / power : power;
}

// A surface's friction under one node, as in law.h.
typedef struct friction_curve {
    float holding, kinetic, viscous, per_speed, exponent;
    float grip; // multiplies them all
} friction_curve;

static inline friction_curve curve_of(const rs_actor *actor, uint32_t quad, uint32_t number, float reaction) {
    const rigsim_surface *surface = &rs_surface_at(actor->scene->colliders, number)->values;
    const float per_speed = rs_surface_at(actor->scene->colliders, number)->lanes.per_stribeck_speed.lane[0];
    const rs_grip *grip = actor->rig->collision->grip;
    rs_grip_factors factors =
        grip ? rs_grip_factors_at(actor, grip, quad, number) : (rs_grip_factors){1, 1, 1, 1};
    friction_curve curve = {surface->static_friction * factors.static_friction,
                            surface->sliding_friction * factors.sliding_friction,
                            surface->viscous_friction * factors.viscous_friction,
                            factors.per_stribeck_speed * per_speed,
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
    float fade = curve->exponent == 2 ? ratio * ratio : rough_power(ratio, curve->exponent);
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
static inline rs_vec friction(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                              response *result) {
    uint32_t chief = contact->chiefs[contact->actors[1] != NULL], quad = pair->quads[chief];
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

static inline uint32_t surface_of(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact) {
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

static uint64_t other_of(const rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                         uint32_t side) {
    return contact->actors[!side] ? contact->actors[!side]->handle
                                  : owner->collision->ridges[pair->partner].collider;
}

static void report_impact(rs_actor *owner, const rs_pair *pair, const rs_contact *contact, uint32_t surface) {
    float speed = -rs_dot(contact->velocity, contact->normal);
    for (int by_axles = 0; by_axles < 2 && speed >= RS_IMPACT_SPEED; by_axles++)
        speed = rs_min(speed, -rs_dot(present_velocity(owner, pair, contact, by_axles), contact->normal));
    for (uint32_t side = 0; side < 2 && speed >= RS_IMPACT_SPEED; side++)
        if (contact->actors[side] && rs_actor_is_live(contact->actors[side]))
            rs_note_impact(contact->actors[side], (rs_impact){speed, pair->quads[contact->chiefs[side]],
                                                              surface, other_of(owner, pair, contact, side)});
    if (speed >= RS_CRASH_SPEED && contact->actors[1])
        rs_entangle(contact->actors[0], contact->actors[1]);
}

static inline void report(rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                          const response *result) {
    for (uint32_t side = 0; side < 2; side++)
        if (contact->actors[side] && rs_actor_is_live(contact->actors[side]))
            rs_tally(contact->actors[side], pair->quads[contact->chiefs[side]], result->reaction,
                     side ? result->shear : rs_negate(result->shear), result->slip, result->surface,
                     other_of(owner, pair, contact, side));
    if (-rs_dot(contact->velocity, contact->normal) >= RS_IMPACT_SPEED)
        report_impact(owner, pair, contact, result->surface);
}

static void charge_collider(rs_actor *owner, const rs_ridge *ridge, rs_vec position, rs_vec force) {
    rs_collider *collider = rs_find_collider(owner->scene->colliders, ridge->collider);
    if (!collider || collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)
        return;
    rs_vec arm =
        rs_point_sub(rs_point_add(owner->origin, position), rs_collider_pose(collider, owner->step).position);
    rs_charge_collider(owner, collider, force, rs_cross(arm, force));
}

static inline rs_vec force_of(rs_actor *owner, rs_list_kind kind, const rs_pair *pair,
                              const rs_contact *contact, float push) {
    const float inertia = 1 / contact->mobility; // N s/m
    response result = {surface_of(owner, pair, contact), push, push * inertia, 0, {0, 0, 0}};
    result.shear = rs_scale(friction(owner, pair, contact, &result), inertia);
    if (kind != RS_OWN_PAIRS)
        report(owner, pair, contact, &result);
    return rs_add_scaled(result.shear, contact->normal, result.reaction);
}

rs_vec rs_contact_force(rs_actor *owner, rs_list_kind kind, const rs_pair *pair, const rs_contact *contact,
                        float push) {
    return force_of(owner, kind, pair, contact, push);
}

// ---- in turn

static rs_quad quad_add_scaled(rs_quad a, rs_quad b, float factor) {
    return (rs_quad){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                     a.unused + b.unused * factor};
}

// Adds what the pairs before it have done to its nodes. Whole quads take one instruction each.
static rs_vec velocity_in(rs_pair_batch *batch, uint32_t lane) {
    rs_quad *velocity = &batch->velocities[rs_quad_of_lane(lane)], sum = *velocity;
    for (uint32_t i = 0; i < 4; i++)
        sum = quad_add_scaled(sum, *batch->sums[lane][i], batch->levers[i].lane[lane]);
    *velocity = sum;
    return rs_quad_vec(velocity);
}

static void push_points(const rs_pair_batch *batch, uint32_t lane) {
    for (uint32_t i = 0; i < 4; i++)
        *batch->sums[lane][i] =
            quad_add_scaled(*batch->sums[lane][i], batch->force, batch->weights[i].lane[lane]);
}

static rs_contact contact_in(const rs_pair_batch *batch, uint32_t lane, rs_vec velocity) {
    const rs_floats *weights = batch->weights;
    return (rs_contact){
        {batch->actors[lane][0], batch->actors[lane][1]},
        rs_pair_split(batch->pairs[lane]),
        {(uint32_t)(int32_t)batch->chiefs[0].lane[lane], (uint32_t)(int32_t)batch->chiefs[1].lane[lane]},
        {weights[0].lane[lane], weights[1].lane[lane], weights[2].lane[lane], weights[3].lane[lane]},
        rs_lane_vec(&batch->normal, lane),
        rs_lane_vec(&batch->position, lane),
        velocity,
        batch->gap.lane[lane],
        batch->mobility.lane[lane]};
}

static void press(rs_pair_batch *batch, uint32_t lane) {
    const rs_vec velocity = velocity_in(batch, lane);
    const float gap = batch->gap.lane[lane];
    float wanted = gap > 0 ? -gap * RIGSIM_STEPS_PER_SECOND
                           : rs_min(-gap * DEPTH_REMOVED * RIGSIM_STEPS_PER_SECOND, PARTING_SPEED);
    float push = wanted - rs_dot(velocity, rs_lane_vec(&batch->normal, lane));
    if (!(push > 0 && push < RS_ABSURD && batch->mobility.lane[lane] > 0))
        return;
    rs_actor *owner = batch->owner;
    rs_pair *pair = batch->pairs[lane];
    const rs_contact contact = contact_in(batch, lane, velocity);
    if (batch->kind == RS_FOREIGN_PAIRS && rs_would_hook(owner, &contact))
        return;

    const rs_vec force = force_of(owner, batch->kind, pair, &contact, push);
    batch->force = (rs_quad){force.x, force.y, force.z, 0};
    push_points(batch, lane);
    pair->flags |= RS_PAIR_PRESSED;
    pair->wait = 0;
    if (batch->kind == RS_RIDGE_PAIRS)
        charge_collider(owner, &owner->collision->ridges[pair->partner], contact.position, rs_negate(force));
}

static void press_batch(rs_pair_batch *batch) {
    batch->sink = (rs_quad){0, 0, 0, 0};
    for (uint32_t lanes = RS_DISPATCH(batch->owner->width, rs_measure_pairs)(batch); lanes;
         lanes &= lanes - 1)
        press(batch, rs_lowest_bit(lanes));
    batch->count = 0;
}

rs_contact rs_contact_in(rs_pair_batch *batch, uint32_t lane) {
    return contact_in(batch, lane, velocity_in(batch, lane));
}

bool rs_measure_pair(const rs_actor *owner, rs_list_kind kind, rs_pair *pair, rs_contact *contact) {
    rs_pair_batch batch = {.owner = (rs_actor *)owner, .kind = kind, .count = 1, .pairs = {pair}};
    if (!RS_DISPATCH(owner->width, rs_measure_pairs)(&batch))
        return false;
    *contact = rs_contact_in(&batch, 0);
    return true;
}

void rs_press_pair(rs_actor *owner, rs_list_kind kind, rs_pair *pair) {
    rs_pair_batch batch = {.owner = owner, .kind = kind, .count = 1, .pairs = {pair}};
    press_batch(&batch);
}

// From a pair that is due. The loop has no branch to guess but for a full batch.
static void press_from(rs_actor *owner, rs_list_kind kind, rs_pair *pair, const rs_pair *end) {
    rs_pair_batch batch = {.owner = owner, .kind = kind};
    while (pair < end) {
        uint32_t count = 0;
        for (; pair < end && count < RS_LANES; pair++) {
            batch.pairs[count] = pair;
            count += !pair->wait;
            pair->wait -= pair->wait != 0;
        }
        if ((batch.count = count))
            press_batch(&batch);
    }
}

void rs_press_pairs(rs_actor *owner, rs_list_kind kind) {
    const rs_pair_list *list = &owner->collision->lists[kind];
    rs_pair *pair = list->pairs, *end = pair + list->count;
    for (; pair < end && pair->wait; pair++)
        pair->wait--;
    if (pair < end)
        press_from(owner, kind, pair, end);
}
