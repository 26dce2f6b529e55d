// Where a pair's features will be after this step, and whether they face each other there.
//
// A node meets a face only when it is over it, and an edge another only where they cross, so the normal is
// always that of a face or of two edges. Nothing that slides over a seam is tripped by it.
#include "collision/pairs.h"

static const float OVERLAP = 0.004f; // m past a feature's border, so that no crack opens between neighbours
static const float PARALLEL =
    1e-4f; // the squared sine below which edges leave it to their ends and neighbours
static const float DEEPEST = 0.12f;    // m on the wrong side: beyond that it has torn through
static const float CONE_SLACK = 0.05f; // of the cosine between a normal and a ridge's outward direction

// The four points, about the owner's origin.
typedef struct points {
    rs_vec at[4], velocity[4];
} points;

static inline void fetch_node(points *to, uint32_t i, const rs_actor *actor, uint32_t quad, rs_vec shift,
                              float seconds) {
    to->velocity[i] = seconds > 0 ? rs_quad_next_velocity(actor, quad) : rs_quad_velocity(actor, quad);
    to->at[i] = rs_add_scaled(rs_add(rs_quad_position(actor, quad), shift), to->velocity[i], seconds);
}

static inline bool is_node(const rigsim_rig *rig, uint32_t quad) {
    return quad < rig->layout.row_count * RS_LANES && rig->layout.node_of_quad[quad] != RIGSIM_NONE;
}

// As they will be after `seconds`, which is a step or 0. False if the partner has gone.
static bool fetch(const rs_actor *owner, rs_list_kind kind, const rs_pair *pair, float seconds,
                  rs_contact *contact, points *to) {
    rs_actor *partner = kind == RS_RIDGE_PAIRS ? NULL : rs_partner_of(owner, kind, pair);
    if (!partner && kind != RS_RIDGE_PAIRS)
        return false;
    uint32_t own_side = partner && pair->flags & RS_PAIR_SWAPPED;
    contact->split = pair->flags & RS_PAIR_EDGES ? 2 : 3;
    contact->actors[own_side] = (rs_actor *)owner;
    contact->actors[!own_side] = partner;
    rs_vec shifts[2] = {{0, 0, 0}, {0, 0, 0}};
    if (kind == RS_FOREIGN_PAIRS)
        shifts[!own_side] = rs_point_sub(partner->origin, owner->origin);
    for (uint32_t i = 0; i < 4; i++) {
        const rs_actor *actor = contact->actors[i >= contact->split];
        if (actor && !is_node(actor->rig, pair->quads[i]))
            return false; // its slot has a new actor
        if (actor) {
            fetch_node(to, i, actor, pair->quads[i], shifts[i >= contact->split], seconds);
            continue;
        }
        const rs_ridge *ridge = &owner->collision->ridges[pair->partner];
        float age = ridge->travels ? (float)owner->collision->ridge_age * RS_STEP_SECONDS + seconds : 0;
        to->velocity[i] = ridge->velocities[i - 2];
        to->at[i] = rs_add_scaled(ridge->ends[i - 2], to->velocity[i], age);
    }
    return true;
}

// How two features stand to each other.
typedef struct bearing {
    float u, v;    // the weights of the two sides
    rs_vec normal; // either way
    float height;  // m along it
    float outside; // m by which they miss each other, at least; not above 0 if they do not
} bearing;

static bool bearing_of(const points *p, bool is_edges, bearing *found) {
    rs_vec offset = rs_sub(p->at[3], p->at[0]), first = rs_sub(p->at[1], p->at[0]);
    rs_vec second = is_edges ? rs_sub(p->at[3], p->at[2]) : rs_sub(p->at[2], p->at[0]);
    rs_vec area = rs_cross(first, second);
    float square = rs_dot(area, area), first_square = rs_dot(first, first),
          second_square = rs_dot(second, second);
    if (!(square > PARALLEL * first_square * second_square && square > RS_LEAST_AREA_SQUARED &&
          square < RS_ABSURD))
        return false;
    float length = sqrtf(square), per_length = 1 / length;
    found->normal = rs_scale(area, per_length);
    found->height = rs_dot(offset, found->normal);
    rs_vec turn = rs_cross(offset, found->normal);
    float u = -rs_dot(turn, second), v = rs_dot(turn, first);
    found->u = u * per_length, found->v = v * per_length;
    found->outside = 0;
    if (u >= 0 && v >= 0 && (is_edges ? rs_max(u, v) : u + v) <= length)
        return true;
    float per_first = 1 / sqrtf(first_square), per_second = 1 / sqrtf(second_square);
    float beyond = is_edges ? rs_max((u - length) * per_second, (v - length) * per_first)
                            : (u + v - length) / rs_distance(first, second);
    found->outside = rs_max(rs_max(-u * per_second, -v * per_first), beyond);
    return true;
}

// A round ridge also meets an edge with its ends, or from alongside.
static bool round_bearing_of(const points *p, bearing *found) {
    if (bearing_of(p, true, found) && found->outside <= 0)
        return true;
    rs_vec edge = rs_sub(p->at[1], p->at[0]), axis = rs_sub(p->at[3], p->at[2]);
    float square = rs_dot(edge, edge), axis_square = rs_dot(axis, axis);
    if (!(square > 0))
        return false;
    float along =
        axis_square > 0 ? rs_dot(rs_sub(rs_midpoint(p->at[0], p->at[1]), p->at[2]), axis) / axis_square : 0;
    for (int round = 0; round < 2; round++) {
        along = rs_clamp(along, 0, 1);
        found->v = 1 - along;
        rs_vec offset = rs_sub(rs_add_scaled(p->at[2], axis, along), p->at[0]);
        found->u = rs_clamp(rs_dot(offset, edge) / square, 0, 1);
        offset = rs_add_scaled(offset, edge, -found->u);
        found->height = rs_length(offset), found->normal = rs_unit(offset);
        along -= axis_square > 0 ? rs_dot(offset, axis) / axis_square : 0;
    }
    found->outside = 0;
    return found->height > 0;
}

static bool find_bearing(const rs_ridge *ridge, const rs_pair *pair, const points *p, bearing *found) {
    bool is_edges = pair->flags & RS_PAIR_EDGES;
    return ridge && ridge->is_round && is_edges ? round_bearing_of(p, found) : bearing_of(p, is_edges, found);
}

static rs_vec weigh(const rs_pair *pair, const bearing *at, const points *p, float weights[4]) {
    bool is_edges = pair->flags & RS_PAIR_EDGES;
    float u = rs_clamp(at->u, 0, 1), v = rs_clamp(at->v, 0, is_edges ? 1 : 1 - u);
    weights[0] = is_edges ? u - 1 : u + v - 1, weights[1] = -u;
    weights[2] = is_edges ? v : -v, weights[3] = is_edges ? 1 - v : 1;
    rs_vec velocity = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++)
        velocity = rs_add_scaled(velocity, p->velocity[i], weights[i]);
    return velocity;
}

// A ridge pushes only in the directions between the faces that meet in it.
static bool is_within_cone(const rs_ridge *ridge, rs_vec normal) {
    return !ridge || -rs_dot(normal, ridge->outward) >= ridge->cone - CONE_SLACK;
}

static float range_of(const rs_ridge *ridge, const rs_pair *pair, const rs_contact *contact) {
    if (ridge)
        return ridge->range;
    return pair->flags & RS_PAIR_EDGES ? rs_edge_range(contact->actors[0], contact->actors[1])
                                       : contact->actors[0]->rig->collision->range;
}

bool rs_measure_pair(const rs_actor *owner, rs_list_kind kind, rs_pair *pair, rs_contact *contact) {
    const rs_ridge *ridge = kind == RS_RIDGE_PAIRS ? &owner->collision->ridges[pair->partner] : NULL;
    points p;
    bearing at;
    pair->flags &= (uint8_t) ~(RS_PAIR_CROSSED | RS_PAIR_PRESSED);
    if (!fetch(owner, kind, pair, RS_STEP_SECONDS, contact, &p) || !find_bearing(ridge, pair, &p, &at)) {
        pair->wait = RS_LISTING_STEPS / 2;
        return false;
    }
    contact->velocity = weigh(pair, &at, &p, contact->weights);

    // Features that miss each other are on whichever side they are. Those that do not stay on their own.
    bool misses = at.outside > (ridge ? 0 : OVERLAP);
    float way = (misses ? at.height : rs_dot(at.normal, pair->normal)) >= 0 || pair->flags & RS_PAIR_ONE_SIDED
                    ? 1
                    : -1;
    pair->normal = contact->normal = rs_scale(at.normal, way);
    float range = range_of(ridge, pair, contact), rise = rs_dot(contact->velocity, contact->normal);
    float surprise = rs_surprise_of(owner, kind);
    float later = way * at.height, now = later - rise * RS_STEP_SECONDS;
    pair->wait = rs_steps_to_wait(later - range, -rise, surprise);
    // One that comes in from the side can be noticed a little late, for as long as it cannot have crossed.
    if (misses) {
        uint8_t wait =
            rs_steps_to_wait(rs_max(at.outside - OVERLAP, 0) + (ridge ? 0 : rs_min(later, range) / 2),
                             rs_length(contact->velocity), surprise);
        pair->wait = wait > pair->wait ? wait : pair->wait;
        return false;
    }
    if (now < -DEEPEST || (now < 0 && !is_within_cone(ridge, contact->normal))) {
        pair->normal = rs_negate(pair->normal);
        return false;
    }
    pair->flags |= now < 0 ? RS_PAIR_CROSSED : 0;
    contact->gap = now - range;
    contact->position =
        rs_add_scaled(rs_add_scaled(p.at[0], rs_sub(p.at[1], p.at[0]), -contact->weights[1]),
                      rs_sub(p.at[2], p.at[0]), contact->split == 3 ? -contact->weights[2] : 0);
    return is_within_cone(ridge, contact->normal);
}

bool rs_aim_ridge_pair(const rs_actor *owner, rs_pair *pair, float seconds) {
    const rs_ridge *ridge = &owner->collision->ridges[pair->partner];
    rs_contact contact;
    points p;
    bearing at;
    if (!fetch(owner, RS_RIDGE_PAIRS, pair, 0, &contact, &p) || !find_bearing(ridge, pair, &p, &at))
        return false;
    rs_vec velocity = weigh(pair, &at, &p, contact.weights);
    pair->normal = rs_scale(at.normal, at.height >= 0 ? 1 : -1);
    float closing = -rs_dot(velocity, pair->normal), gap = fabsf(at.height) - ridge->range;
    pair->wait = rs_steps_to_wait(gap, closing, RS_CONTACT_SURPRISE);
    return gap <= RS_RIDGE_SLACK + rs_max(closing, 0) * seconds &&
           at.outside <= RS_RIDGE_SLACK + rs_length(velocity) * seconds;
}
