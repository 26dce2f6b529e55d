// Keeps pairs apart, one after the other.
//
// Each takes away just the speed that would bring it within range in this step, and the next sees what it did
// to their nodes. So however many pairs share a light node, together they add no energy.
#include "collision/pair_friction.h"
#include "collision/pairs.h"
#include "collision/wrecks.h"

static const float DEPTH_REMOVED = 0.2f; // of any depth that a pair was found with, at each step
static const float PARTING_SPEED = 1;    // m/s: the fastest that this may push

// A measured batch, while it is pressed.
typedef struct pressing {
    rs_pair_batch *batch;
    rs_floats wanted;  // m/s along the normal
    rs_floats inertia; // N s/m
    grips *grips;
    touch touches[RS_LANES];
    response responses[RS_LANES];
} pressing;

// ---- who touches

RS_INLINE uint32_t surface_of(const rs_actor *owner, const rs_pair *pair, rs_actor *const actors[2]) {
    if (!actors[1])
        return owner->collision->ridges[pair->partner].surface;
    const rs_skin *skin = &actors[0]->rig->collision->skin;
    const rs_array *surfaces = &owner->scene->colliders->surfaces;
    rs_collision *state = actors[0]->collision;
    if (RS_RARELY(state->surface_count != surfaces->count)) {
        for (uint32_t i = 0; i < skin->surface_name_count; i++)
            state->surfaces[i] = (uint8_t)rs_surface_or_concrete(surfaces, skin->surface_names[i]);
        state->surface_count = surfaces->count;
    }
    return state->surfaces[pair->surface < skin->surface_name_count ? pair->surface : RS_COVER_SURFACE];
}

RS_INLINE touch touch_of(const rs_actor *owner, const rs_pair *pair, rs_actor *const actors[2],
                         uint32_t first, uint32_t second) {
    return (touch){
        {actors[0], actors[1]}, {pair->quads[first], pair->quads[second]}, surface_of(owner, pair, actors)};
}

RS_INLINE void tally(const rs_actor *owner, const rs_pair *pair, const touch *at, const response *result) {
    rs_actor *first = at->actors[0], *second = at->actors[1];
    if (rs_actor_is_live(first))
        rs_tally(first, at->quads[0], result->reaction, rs_negate(result->shear), result->slip, at->surface,
                 second ? second->handle : owner->collision->ridges[pair->partner].collider);
    if (second && rs_actor_is_live(second))
        rs_tally(second, at->quads[1], result->reaction, result->shear, result->slip, at->surface,
                 first->handle);
}

rs_vec RS_KERNEL(rs_contact_force)(rs_actor *owner, const rs_pair *pair, const rs_contact *contact,
                                   float push) {
    const touch at = touch_of(owner, pair, contact->actors, contact->chiefs[0], contact->chiefs[1]);
    grips grip = {0};
    gather_grip(&grip, 0, &at, contact->normal);
    find_grips(&grip, w3_all(contact->velocity), w3_all(contact->normal));
    const response result =
        respond(&grip, 0, rs_across(contact->velocity, contact->normal),
                rs_present_velocity(owner, pair, contact, false), push, 1 / contact->mobility);
    tally(owner, pair, &at, &result);
    rs_report_impact(owner, pair, contact, at.surface);
    return rs_add_scaled(result.shear, contact->normal, result.reaction);
}

// ---- in turn

RS_INLINE void prepare(pressing *work, uint32_t lanes) {
    const rs_pair_batch *batch = work->batch;
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = rs_lowest_bit(lanes);
        work->touches[lane] = touch_of(batch->owner, batch->pairs[lane], batch->actors[lane],
                                       rs_chief_in(batch, 0, lane), rs_chief_in(batch, 1, lane));
        gather_grip(work->grips, lane, &work->touches[lane], rs_lane_vec(&batch->normal, lane));
    }
    find_grips(work->grips, w3_load(&batch->first_velocity), w3_load(&batch->normal));
}

// False if it needs no push after all.
RS_INLINE bool press(pressing *work, size_t lane) {
    rs_pair_batch *batch = work->batch;
    const rs_vec velocity = rs_velocity_in(batch, lane), normal = rs_lane_vec(&batch->normal, lane);
    const float parting = rs_dot(velocity, normal), push = work->wanted.lane[lane] - parting;
    if (!(push > 0 && push < RS_ABSURD))
        return false;
    const response result =
        respond(work->grips, lane, rs_add_scaled(velocity, normal, -parting),
                rs_lane_vec(&batch->present_velocity, lane), push, work->inertia.lane[lane]);
    const rs_vec force = rs_add_scaled(result.shear, normal, result.reaction);
    batch->in_hand = (rs_quad){force.x, force.y, force.z, 0};
    for (uint32_t i = 0; i < 4; i++)
        *batch->sums[lane][i] =
            rs_quad_add_scaled(*batch->sums[lane][i], batch->in_hand, batch->weights[i].lane[lane]);
    work->responses[lane] = result;
    batch->pairs[lane]->flags |= RS_PAIR_PRESSED;
    batch->pairs[lane]->wait = 0;
    return true;
}

// A bit for each that was pressed.
static uint32_t press_lanes(pressing *work, uint32_t lanes) {
    uint32_t pressed = 0;
    prepare(work, lanes);
    for (; lanes; lanes &= lanes - 1)
        pressed |= (uint32_t)press(work, rs_lowest_bit(lanes)) << rs_lowest_bit(lanes);
    return pressed;
}

// Those that the pressing of others has made close.
RS_INLINE uint32_t now_closing(pressing *work, uint32_t lanes) {
    rs_pair_batch *batch = work->batch;
    uint32_t closing = 0;
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = rs_lowest_bit(lanes);
        closing |= (uint32_t)(rs_dot(rs_velocity_in(batch, lane), rs_lane_vec(&batch->normal, lane)) <
                              work->wanted.lane[lane])
                   << lane;
    }
    return closing;
}

// A contact draws two actors together by pulling on one if both their centres are on the wrong side of it.
// The walls round a load do the one but not the other. Those between wrecks are let go, and rest for a while.
RS_INLINE uint32_t release_hooks(const rs_pair_batch *batch, uint32_t lanes) {
    const wide3 normal = w3_load(&batch->normal), position = w3_load(&batch->position);
    wide ahead[2];
    for (uint32_t side = 0; side < 2; side++)
        ahead[side] = w3_dot(w3_sub(w3_load_quads(batch->centres[side]), position), normal);
    uint32_t hooks = 0;
    for (lanes &= w_bits(w_both(w_greater(ahead[0], w_all(0)), w_less(ahead[1], w_all(0)))); lanes;
         lanes &= lanes - 1) {
        const uint32_t lane = rs_lowest_bit(lanes);
        if (rs_are_entangled(batch->actors[lane][0], batch->actors[lane][1])) {
            hooks |= 1u << lane;
            batch->pairs[lane]->wait = RS_LISTING_STEPS;
        }
    }
    return hooks;
}

static void report(const pressing *work, uint32_t pressed) {
    const rs_pair_batch *batch = work->batch;
    for (uint32_t lanes = pressed; lanes; lanes &= lanes - 1) {
        const size_t lane = rs_lowest_bit(lanes);
        const response *result = &work->responses[lane];
        tally(batch->owner, batch->pairs[lane], &work->touches[lane], result);
        if (batch->kind == RS_RIDGE_PAIRS)
            rs_charge_ridge(
                batch->owner, batch->pairs[lane], rs_lane_vec(&batch->position, lane),
                rs_add_scaled(result->shear, rs_lane_vec(&batch->normal, lane), result->reaction));
    }
    const wide parting = w3_dot(w3_load(&batch->present_velocity), w3_load(&batch->normal));
    for (pressed &= w_bits(w_at_most(parting, w_all(-RS_IMPACT_SPEED))); pressed; pressed &= pressed - 1) {
        const size_t lane = rs_lowest_bit(pressed);
        const rs_contact contact = rs_contact_in(batch, lane, rs_lane_vec(&batch->first_velocity, lane));
        rs_report_impact(batch->owner, batch->pairs[lane], &contact, work->touches[lane].surface);
    }
}

// Those that close as they were measured go first, so that friction is found for few others.
void RS_KERNEL(rs_press_batch)(rs_pair_batch *batch) {
    const wide zero = w_all(0);
    batch->sink = (rs_quad){0, 0, 0, 0};
    uint32_t facing = RS_KERNEL(rs_measure_pairs)(batch);
    const wide closed = w_mul(w_load(&batch->gap), w_all(-RIGSIM_STEPS_PER_SECOND));
    const wide wanted =
        w_min(w_min(closed, w_mul(w_max(closed, zero), w_all(DEPTH_REMOVED))), w_all(PARTING_SPEED));
    const uint32_t closing =
        w_bits(w_less(w3_dot(w3_load(&batch->first_velocity), w3_load(&batch->normal)), wanted));
    facing &= w_bits(w_greater(w_load(&batch->mobility), zero));
    if (batch->kind == RS_FOREIGN_PAIRS)
        facing &= ~release_hooks(batch, facing);
    if (!(facing & closing))
        return;

    grips grip = {0};
    pressing work;
    work.batch = batch, work.grips = &grip;
    w_store(&work.wanted, wanted);
    w_store(&work.inertia, w_div(w_all(1), w_load(&batch->mobility)));
    uint32_t pressed = press_lanes(&work, facing & closing);
    const uint32_t late = now_closing(&work, facing & ~closing);
    if (late)
        pressed |= press_lanes(&work, late);
    if (batch->kind != RS_OWN_PAIRS)
        report(&work, pressed);
}
