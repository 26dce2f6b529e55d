// Where eight pairs' features will be after this step, and whether they face each other there.
//
// A node meets a face only when it is over it, and an edge another only where they cross, so the normal is
// always that of a face or of two edges. Nothing that slides over a seam is tripped by it.
#include "base/simd/wide.h"
#include "collision/pairs.h"

static const float OVERLAP = 0.004f; // m past a feature's border, so that no crack opens between neighbours
static const float PARALLEL =
    1e-4f; // the squared sine below which edges leave it to their ends and neighbours
static const float DEEPEST = 0.12f;        // m on the wrong side: beyond that it has torn through
static const float CONE_SLACK = 0.05f;     // of the cosine between a normal and a ridge's outward direction
static const float LEAST_HEIGHT = 1e-9f;   // m from a round ridge's axis, for a normal
static const float LEAST_LEVERAGE = 0.01f; // of a movable node's weight, squared, beside immovable ones

// ---- gathering

// One of two actors, as far as its nodes matter.
typedef struct party {
    rs_quad shift, centre; // from the owner's origin
    rs_nodes nodes;
    rs_actor *actor;
    uint32_t quad_count;
    float range;
} party;

RS_INLINE party party_of(const rs_actor *owner, rs_actor *actor) {
    const rs_vec shift = rs_point_sub(actor->origin, owner->origin),
                 centre = rs_add(actor->collision->last_centre, shift);
    return (party){
        {shift.x, shift.y, shift.z, 0},          {centre.x, centre.y, centre.z, 0}, actor->nodes, actor,
        actor->rig->layout.row_count * RS_LANES, actor->rig->collision->range};
}

// False if there is no such node: a slot may have a new actor, with fewer.
RS_INLINE bool gather_node(rs_pair_batch *batch, size_t point, size_t lane, const party *of, size_t quad) {
    static const uint8_t LANE_OF_QUAD[RS_LANES] = {0, 4, 1, 5, 2, 6, 3, 7};
    if (RS_RARELY(quad >= of->quad_count))
        return false;
    const rs_nodes nodes = of->nodes;
    rs_pair_point *to = &batch->points[point];
    const rs_node_row *row = &nodes.rows[quad / RS_LANES];
    const size_t from = LANE_OF_QUAD[quad % RS_LANES], place = rs_quad_of_lane((uint32_t)lane);
    to->positions[place] = nodes.position[quad];
    to->velocities[place] = nodes.velocity[quad];
    to->forces[place] = nodes.force[quad];
    rs_set_lane_vec(&to->row_force, lane, rs_lane_vec(&row->force, from));
    to->mobility.lane[lane] = row->mobility.lane[from];
    batch->sums[lane][point] = nodes.force + quad;
    return true;
}

// Forces do not move an actor that is not live.
static void sink_forces(rs_pair_batch *batch, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = rs_lowest_bit(lanes), split = rs_pair_split(batch->pairs[lane]);
        for (uint32_t point = 0; point < 4; point++) {
            const rs_actor *actor = batch->actors[lane][point >= split];
            if (actor && !rs_actor_is_live(actor))
                batch->sums[lane][point] = &batch->sink;
        }
    }
}

RS_INLINE void gather_ridge_end(rs_pair_batch *batch, uint32_t point, uint32_t lane, const rs_ridge *ridge,
                                float age) {
    rs_pair_point *to = &batch->points[point];
    rs_vec velocity = ridge->velocities[point - 2], at = rs_add_scaled(ridge->ends[point - 2], velocity, age);
    uint32_t place = rs_quad_of_lane(lane);
    to->positions[place] = (rs_quad){at.x, at.y, at.z, 0};
    to->velocities[place] = (rs_quad){velocity.x, velocity.y, velocity.z, 0};
    to->mobility.lane[lane] = 0;
    batch->sums[lane][point] = &batch->sink;
}

RS_INLINE void gather_pair(rs_pair_batch *batch, size_t lane) {
    const rs_pair *pair = batch->pairs[lane];
    batch->is_edges.lane[lane] = (float)(pair->flags & RS_PAIR_EDGES);
    batch->is_one_sided.lane[lane] = (float)(pair->flags & RS_PAIR_ONE_SIDED);
    rs_set_lane_vec(&batch->normal, lane, (rs_vec){pair->normal[0], pair->normal[1], pair->normal[2]});
}

// Some lanes that have one partner. A bit for each whose nodes are all there.
static uint32_t gather_between(rs_pair_batch *batch, size_t lane, size_t end, const party parties[2]) {
    uint32_t found = 0;
    for (; lane < end; lane++) {
        const rs_pair *pair = batch->pairs[lane];
        const bool is_swapped = pair->flags & RS_PAIR_SWAPPED, is_edges = pair->flags & RS_PAIR_EDGES;
        const party *first = is_swapped ? &parties[1] : parties, *second = is_swapped ? parties : &parties[1];
        const size_t place = rs_quad_of_lane((uint32_t)lane);
        gather_pair(batch, lane);
        batch->shifts[0][place] = first->shift, batch->centres[0][place] = first->centre;
        batch->shifts[1][place] = second->shift, batch->centres[1][place] = second->centre;
        batch->actors[lane][0] = first->actor, batch->actors[lane][1] = second->actor;
        batch->range.lane[lane] = first->range, batch->other_range.lane[lane] = second->range;
        if (gather_node(batch, 0, lane, first, pair->quads[0]) &&
            gather_node(batch, 1, lane, first, pair->quads[1]) &&
            gather_node(batch, 2, lane, is_edges ? second : first, pair->quads[2]) &&
            gather_node(batch, 3, lane, second, pair->quads[3]))
            found |= 1u << lane;
    }
    return found;
}

// A bit for each lane whose partner is still there.
static uint32_t gather_actors(rs_pair_batch *batch) {
    rs_actor *owner = batch->owner;
    party parties[2];
    parties[0] = party_of(owner, owner);
    uint32_t found = 0;
    bool are_live = rs_actor_is_live(owner);
    for (size_t lane = 0, end = 1; lane < batch->count; lane = end++) {
        while (end < batch->count && batch->pairs[end]->partner == batch->pairs[lane]->partner)
            end++;
        rs_actor *partner = rs_partner_of(owner, batch->kind, batch->pairs[lane]);
        if (RS_RARELY(!partner))
            continue;
        parties[1] = party_of(owner, partner);
        are_live &= rs_actor_is_live(partner);
        found |= gather_between(batch, lane, end, parties);
    }
    if (!are_live)
        sink_forces(batch, found);
    const wide range = w_load(&batch->range),
               edge_range = w_mul(w_min(range, w_load(&batch->other_range)), w_all(RS_EDGE_RANGE_SHARE));
    w_store(&batch->range, w_select(w_greater(w_load(&batch->is_edges), w_all(0)), edge_range, range));
    return found;
}

// A ridge that does not travel may still slide, as a belt does, so its shift takes that back.
static uint32_t gather_ridges(rs_pair_batch *batch, float seconds) {
    const party own = party_of(batch->owner, batch->owner);
    const rs_collision *state = batch->owner->collision;
    uint32_t found = 0;
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        const rs_pair *pair = batch->pairs[lane];
        const rs_ridge *ridge = &state->ridges[pair->partner];
        const uint32_t split = rs_pair_split(pair), *quads = pair->quads;
        if (!gather_node(batch, 0, lane, &own, quads[0]) || !gather_node(batch, 1, lane, &own, quads[1]) ||
            (split > 2 && !gather_node(batch, 2, lane, &own, quads[2])))
            continue;
        for (uint32_t i = split; i < 4; i++)
            gather_ridge_end(batch, i, lane, ridge,
                             ridge->travels ? (float)state->ridge_age * RS_STEP_SECONDS : -seconds);
        gather_pair(batch, lane);
        batch->range.lane[lane] = ridge->range;
        batch->cone.lane[lane] = ridge->cone - CONE_SLACK;
        batch->is_round.lane[lane] = ridge->is_round && split == 2;
        rs_set_lane_vec(&batch->outward, lane, ridge->outward);
        batch->actors[lane][0] = own.actor, batch->actors[lane][1] = NULL;
        found |= 1u << lane;
    }
    if (!rs_actor_is_live(own.actor))
        sink_forces(batch, found);
    return found;
}

// ---- geometry

// The four points, about the owner's origin.
typedef struct points {
    wide3 at[4], velocity[4];
    wide3 present[4];  // the velocity before this step
    wide3 unpushed[4]; // the velocity without the forces that are gathered by index, which pairs add to
    wide_mask is_edges;
} points;

RS_INLINE wide_mask is_set(const rs_floats *flags) {
    return w_greater(w_load(flags), w_all(0));
}

// As they will be after `seconds`, which is a step or 0.
static void place_points(const rs_pair_batch *batch, float seconds, points *to) {
    to->is_edges = is_set(&batch->is_edges);
    const wide3 first = w3_load_quads(batch->shifts[0]), second = w3_load_quads(batch->shifts[1]);
    const wide3 shifts[4] = {first, first, w3_select(to->is_edges, second, first), second};
    for (uint32_t i = 0; i < 4; i++) {
        const rs_pair_point *point = &batch->points[i];
        wide3 velocity = to->present[i] = w3_load_quads(point->velocities);
        if (seconds > 0) {
            to->unpushed[i] = w3_add_scaled(velocity, w3_load(&point->row_force), w_load(&point->mobility));
            velocity = w3_add_scaled(to->unpushed[i], w3_load_quads(point->forces), w_load(&point->mobility));
        }
        to->velocity[i] = velocity;
        to->at[i] =
            w3_add_scaled(w3_add(w3_load_quads(point->positions), shifts[i]), velocity, w_all(seconds));
    }
}

// How two features stand to each other.
typedef struct bearing {
    wide u, v;    // the weights of the two sides
    wide3 normal; // either way
    wide height;  // m along it
    wide outside; // m by which they miss each other, at least; not above 0 if they do not
    wide_mask is_sound;
} bearing;

RS_INLINE bearing bearing_of(const points *p) {
    wide3 offset = w3_sub(p->at[3], p->at[0]), first = w3_sub(p->at[1], p->at[0]);
    wide3 second = w3_select(p->is_edges, w3_sub(p->at[3], p->at[2]), w3_sub(p->at[2], p->at[0]));
    wide3 area = w3_cross(first, second), third = w3_sub(first, second);
    wide square = w3_dot(area, area), first_square = w3_dot(first, first),
         second_square = w3_dot(second, second);
    wide least =
        w_max(w_mul(w_mul(w_all(PARALLEL), first_square), second_square), w_all(RS_LEAST_AREA_SQUARED));
    wide length = w_sqrt(square), per_length = w_div(w_all(1), length);
    bearing found = {.normal = w3_scale(area, per_length),
                     .is_sound = w_both(w_greater(square, least), w_less(square, w_all(RS_ABSURD)))};
    found.height = w3_dot(offset, found.normal);
    wide3 turn = w3_cross(offset, found.normal);
    wide u = w_negate(w3_dot(turn, second)), v = w3_dot(turn, first);
    found.u = w_mul(u, per_length), found.v = w_mul(v, per_length);
    // An edge has two ends to miss, and a face a third side.
    wide past_u = w_select(p->is_edges, w_max(w_sub(u, length), w_negate(u)), w_negate(u));
    wide past_v = w_select(p->is_edges, w_max(w_sub(v, length), w_negate(v)), w_negate(v));
    wide past_third = w_div(w_sub(w_add(u, v), length), w_sqrt(w3_dot(third, third)));
    found.outside = w_max(w_div(past_u, w_sqrt(second_square)), w_div(past_v, w_sqrt(first_square)));
    found.outside = w_select(p->is_edges, found.outside, w_max(found.outside, past_third));
    return found;
}

// A round ridge also meets an edge with its ends, or from alongside.
static void round_off(const points *p, wide_mask is_round, bearing *found) {
    const wide zero = w_all(0), one = w_all(1);
    const wide_mask wanted = w_and_not(is_round, w_both(found->is_sound, w_at_most(found->outside, zero)));
    const wide3 edge = w3_sub(p->at[1], p->at[0]), axis = w3_sub(p->at[3], p->at[2]);
    const wide square = w3_dot(edge, edge), axis_square = w_add(w3_dot(axis, axis), w_all(RS_TINY));
    wide along =
        w_div(w3_dot(w3_sub(w3_add_scaled(p->at[0], edge, w_all(0.5f)), p->at[2]), axis), axis_square);
    wide u = zero, v = zero;
    wide3 offset = w3_zero();
    for (int round = 0; round < 2; round++) {
        along = w_clamp(along, zero, one);
        offset = w3_sub(w3_add_scaled(p->at[2], axis, along), p->at[0]);
        u = w_clamp(w_div(w3_dot(offset, edge), square), zero, one), v = w_sub(one, along);
        offset = w3_sub(offset, w3_scale(edge, u));
        along = w_sub(along, w_div(w3_dot(offset, axis), axis_square));
    }
    wide height = w_sqrt(w3_dot(offset, offset));
    wide_mask is_sound = w_both(w_greater(square, zero), w_both(w_greater(height, w_all(LEAST_HEIGHT)),
                                                                w_less(height, w_all(RS_ABSURD))));
    *found = (bearing){w_select(wanted, u, found->u),
                       w_select(wanted, v, found->v),
                       w3_select(wanted, w3_scale(offset, w_div(one, height)), found->normal),
                       w_select(wanted, height, found->height),
                       w_select(wanted, zero, found->outside),
                       w_either(w_both(wanted, is_sound), w_and_not(found->is_sound, wanted))};
}

// Also sets the points' weights.
static void find_bearing(rs_pair_batch *batch, const points *p, bearing *found) {
    *found = bearing_of(p);
    if (batch->kind == RS_RIDGE_PAIRS && w_bits(is_set(&batch->is_round)))
        round_off(p, is_set(&batch->is_round), found);
    const wide zero = w_all(0), one = w_all(1);
    wide u = w_clamp(found->u, zero, one),
         v = w_clamp(found->v, zero, w_select(p->is_edges, one, w_sub(one, u)));
    w_store(&batch->weights[0], w_sub(w_select(p->is_edges, u, w_add(u, v)), one));
    w_store(&batch->weights[1], w_negate(u));
    w_store(&batch->weights[2], w_select(p->is_edges, v, w_negate(v)));
    w_store(&batch->weights[3], w_select(p->is_edges, w_sub(one, v), one));
}

RS_INLINE wide3 weighed(const rs_pair_batch *batch, const wide3 values[4]) {
    wide3 sum = w3_scale(values[0], w_load(&batch->weights[0]));
    for (uint32_t i = 1; i < 4; i++)
        sum = w3_add_scaled(sum, values[i], w_load(&batch->weights[i]));
    return sum;
}

// As rs_steps_to_wait.
RS_INLINE wide steps_to_wait(wide gap, wide closing, float surprise) {
    wide steps =
        w_div(w_mul(gap, w_all(RIGSIM_STEPS_PER_SECOND)), w_add(w_max(closing, w_all(0)), w_all(surprise)));
    return w_clamp(steps, w_all(0), w_all(RIGSIM_STEPS_PER_TICK));
}

RS_INLINE wide3 flipped(wide_mask flips, wide3 a) {
    return w3_scale(a, w_select(flips, w_all(-1), w_all(1)));
}

// The first feature's weights are negative.
RS_INLINE void find_chiefs(rs_pair_batch *batch, wide_mask is_edges) {
    const wide first = w_load(&batch->weights[0]), second = w_load(&batch->weights[1]),
               third = w_load(&batch->weights[2]);
    w_store(&batch->chiefs[0],
            w_select(w_less(third, w_min(first, second)), w_all(2), w_keep(w_less(second, first), w_all(1))));
    w_store(&batch->chiefs[1],
            w_select(w_both(is_edges, w_at_least(third, w_all(0.5f))), w_all(2), w_all(3)));
}

// What pressing needs beyond the normal and the gap.
RS_INLINE void prepare_pressing(rs_pair_batch *batch, const points *p) {
    wide mobility = w_all(0), leverage = w_all(0);
    for (uint32_t i = 0; i < 4; i++) {
        wide weight = w_load(&batch->weights[i]), own = w_load(&batch->points[i].mobility);
        w_store(&batch->levers[i], w_mul(weight, own));
        mobility = w_add_product(mobility, w_mul(weight, own), weight);
        leverage = w_add(leverage, w_keep(w_greater(own, w_all(0)), w_mul(weight, weight)));
    }
    w_store(&batch->mobility, w_keep(w_greater(leverage, w_all(LEAST_LEVERAGE)), mobility));
    find_chiefs(batch, p->is_edges);
    w3_store(&batch->present_velocity, weighed(batch, p->present));
    w3_store_quads(batch->velocities, weighed(batch, p->unpushed));
    wide3 along = w3_scale(w3_sub(p->at[0], p->at[1]), w_load(&batch->weights[1]));
    wide3 across =
        w3_scale(w3_sub(p->at[0], p->at[2]), w_select(p->is_edges, w_all(0), w_load(&batch->weights[2])));
    w3_store(&batch->position, w3_add(w3_add(p->at[0], along), across));
}

static void write_back(const rs_pair_batch *batch, uint32_t sound, uint32_t crossed, const rs_floats *waits) {
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        rs_pair *pair = batch->pairs[lane];
        pair->flags = (uint8_t)((pair->flags & ~(uint32_t)(RS_PAIR_CROSSED | RS_PAIR_PRESSED)) |
                                (crossed >> lane & 1) * RS_PAIR_CROSSED);
        pair->wait = RS_LISTING_STEPS / 2;
        if (sound >> lane & 1) {
            rs_set_pair_normal(pair, rs_lane_vec(&batch->normal, lane));
            pair->wait = (uint8_t)waits->lane[lane];
        }
    }
}

uint32_t RS_KERNEL(rs_measure_pairs)(rs_pair_batch *batch) {
    const bool has_ridges = batch->kind == RS_RIDGE_PAIRS;
    const float surprise = rs_surprise_of(batch->owner, batch->kind);
    uint32_t sound = has_ridges ? gather_ridges(batch, RS_STEP_SECONDS) : gather_actors(batch);
    points p;
    bearing at;
    place_points(batch, RS_STEP_SECONDS, &p);
    find_bearing(batch, &p, &at);
    sound &= w_bits(at.is_sound);

    // Features that miss each other are on whichever side they are. Those that do not stay on their own.
    const wide zero = w_all(0), range = w_load(&batch->range);
    const wide3 velocity = weighed(batch, p.velocity);
    wide_mask misses = w_greater(at.outside, w_all(has_ridges ? 0 : OVERLAP));
    wide_mask flips =
        w_and_not(w_less(w_select(misses, at.height, w3_dot(at.normal, w3_load(&batch->normal))), zero),
                  is_set(&batch->is_one_sided));
    wide3 normal = flipped(flips, at.normal);
    wide later = w_select(flips, w_negate(at.height), at.height), rise = w3_dot(velocity, normal);
    wide now = w_sub(later, w_mul(rise, w_all(RS_STEP_SECONDS)));

    // One that comes in from the side can be noticed a little late, for as long as it cannot have crossed.
    wide aside = w_add_product(w_max(w_sub(at.outside, w_all(OVERLAP)), zero), w_min(later, range),
                               w_all(has_ridges ? 0 : 0.5f));
    rs_floats waits;
    w_store(&waits, w_max(steps_to_wait(w_sub(later, range), w_negate(rise), surprise),
                          w_keep(misses, steps_to_wait(aside, w3_length(velocity), surprise))));

    // A ridge pushes only in the directions between the faces that meet in it.
    wide_mask off_cone = w_less(w_negate(w3_dot(normal, w3_load(&batch->outward))), w_load(&batch->cone));
    wide_mask crossed = w_and_not(w_less(now, zero), misses);
    wide_mask torn = w_both(crossed, w_either(w_less(now, w_all(-DEEPEST)), off_cone));
    w3_store(&batch->normal, flipped(torn, normal));
    w3_store(&batch->first_velocity, velocity);
    w_store(&batch->gap, w_sub(now, range));
    write_back(batch, sound, sound & w_bits(w_and_not(crossed, torn)), &waits);
    uint32_t facing = sound & ~w_bits(w_either(w_either(misses, torn), off_cone));
    if (facing)
        prepare_pressing(batch, &p);
    return facing;
}

uint32_t RS_KERNEL(rs_aim_ridge_pairs)(rs_pair_batch *batch, float seconds) {
    uint32_t sound = gather_ridges(batch, 0);
    points p;
    bearing at;
    place_points(batch, 0, &p);
    find_bearing(batch, &p, &at);
    const wide3 velocity = weighed(batch, p.velocity),
                normal = flipped(w_less(at.height, w_all(0)), at.normal);
    const wide closing = w_negate(w3_dot(velocity, normal)),
               gap = w_sub(w_abs(at.height), w_load(&batch->range));
    const wide slack = w_all(RS_RIDGE_SLACK);
    rs_floats waits;
    w_store(&waits, steps_to_wait(gap, closing, RS_CONTACT_SURPRISE));
    w3_store(&batch->normal, normal);
    sound &= w_bits(at.is_sound);
    write_back(batch, sound, 0, &waits);
    return sound &
           w_bits(w_both(w_at_most(gap, w_add_product(slack, w_max(closing, w_all(0)), w_all(seconds))),
                         w_at_most(at.outside, w_add_product(slack, w3_length(velocity), w_all(seconds)))));
}
