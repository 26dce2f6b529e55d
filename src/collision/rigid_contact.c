// An actor against a collider with mass: its nodes against the shape, and its skin against the ridges.
//
// The law is the skin's. Each contact in turn takes away just the speed that would close its gap, and the
// next sees what that did to the body and to the nodes. Nothing is listed, because the host puts its body
// somewhere a little different at every frame: contacts are found at each step, and their sides are told from
// the shape.
#include "collision/contacts.h"
#include "collision/pairs.h"
#include "collision/ridge_search.h"
#include "collision/rigid_bodies.h"
#include "collision/solids.h"

// 1/s of any depth. The host keeps the speed that this gives for a whole frame, so it must be less than the
// rate of frames, or what rests on a deck would hop.
static const float PARTING_RATE = 30;
// m/s, at most. It is all that stops a vehicle which has a body pinned against a wall of the host's.
static const float PARTING_SPEED = 3;
// m added to a ridge's range. A frame's fall then leaves a box level with its deck, and clear of the deck's
// nodes.
static const float CUSHION = 0.01f;
static const float NODE_REACH = 0.1f;   // m that a node is taken to move in a step, at most
static const float SLACK = 0.01f;       // m beyond what their speeds say, within which features are tried
static const float FOOT_REACH = 0.02f;  // m from an immovable collider, within which a foot stands on it
static const float DEEPEST_FOOT = 0.1f; // m: any deeper, and the host evidently lets the two overlap

// One actor and one body, for one step.
typedef struct meeting {
    rs_ridge_search ridges; // first, so that a visit can find the rest
    rs_actor *actor;
    rs_collider *body;
    rs_placing pose;
    rs_vec centre;          // about the actor's origin
    rs_vec force, torque;   // on the body so far
    rs_vec gain, spin_gain; // m/s and rad/s that those give it
    bool is_hit;
    rs_ridge ridge;            // in hand, as it is before this step
    rs_pair waiting[RS_LANES]; // with that
    rs_pair_batch *batch;
} meeting;

// ---- the law

static rs_vec velocity_at(const meeting *it, rs_vec arm) {
    return rs_add(rs_add(it->body->velocity, it->gain),
                  rs_cross(rs_add(it->body->angular_velocity, it->spin_gain), arm));
}

static rs_vec spin_from(const meeting *it, rs_vec torque) {
    const rs_vec own = rs_unrotate(&it->pose.basis, torque), mobility = it->body->spin_mobility;
    return rs_rotate(&it->pose.basis, (rs_vec){own.x * mobility.x, own.y * mobility.y, own.z * mobility.z});
}

// What a force between the two does to their relative velocity, given the nodes' own mobility.
static rs_vec answer_to(const meeting *it, rs_vec arm, float node_mobility, rs_vec force) {
    return rs_add_scaled(rs_cross(spin_from(it, rs_cross(arm, force)), arm), force,
                         it->body->mobility + node_mobility);
}

static void push_body(meeting *it, rs_vec arm, rs_vec force) {
    it->force = rs_add(it->force, force);
    it->torque = rs_add(it->torque, rs_cross(arm, force));
    it->gain = rs_scale(it->force, it->body->mobility);
    it->spin_gain = spin_from(it, it->torque);
    it->is_hit = true;
}

// The contact comes with the mobility of its nodes alone.
static void press(meeting *it, const rs_pair *pair, rs_contact *contact, rs_vec arm) {
    const rs_vec normal = contact->normal;
    const float wanted = contact->gap > 0 ? -contact->gap * RIGSIM_STEPS_PER_SECOND
                                          : rs_min(-contact->gap * PARTING_RATE, PARTING_SPEED);
    const float push = wanted - rs_dot(contact->velocity, normal);
    if (!(push > 0 && push < RS_ABSURD))
        return;
    const float nodes = contact->mobility;
    const rs_vec answer = answer_to(it, arm, nodes, normal);
    const float reaction = push / rs_dot(answer, normal);

    // A push off its centre also turns the body, and friction meets the slip that this leaves.
    contact->velocity = rs_add_scaled(contact->velocity, rs_across(answer, normal), reaction);
    const rs_vec slip = rs_unit(rs_across(contact->velocity, normal));
    contact->mobility = rs_max(rs_dot(answer_to(it, arm, nodes, slip), slip), it->body->mobility);
    const rs_vec force = RS_DISPATCH(it->actor->width, rs_contact_force)(it->actor, pair, contact,
                                                                         reaction * contact->mobility);
    if (!rs_vec_is_finite(force))
        return;

    for (uint32_t i = 0; i < contact->split && rs_actor_is_live(it->actor); i++)
        rs_quad_push(it->actor, pair->quads[i], rs_scale(force, contact->weights[i]));
    push_body(it, arm, force);
}

// Pairs know a collider by a ridge, and the last place for one is only ever lent.
static rs_ridge *borrow_ridge(const meeting *it) {
    return &it->actor->collision->ridges[it->actor->collision->ridge_count];
}

// ---- nodes

// `position` is about the actor's origin, and `path` in the world's axes.
static uint32_t probe(const meeting *it, rs_vec position, rs_vec path, rs_face *faces) {
    rs_probe probe = {.point = rs_into_pose(it->body, &it->pose, rs_point_add(it->actor->origin, position)),
                      .path = rs_unrotate(&it->pose.basis, path),
                      .clearance = NODE_REACH,
                      .faces = faces};
    if (it->body->options.geometry)
        rs_probe_mesh(&it->body->options.geometry->mesh, it->actor->width, &probe);
    else
        rs_probe_convex(&it->body->options, &probe);
    return probe.face_count;
}

static void meet_node(meeting *it, uint32_t quad) {
    rs_actor *actor = it->actor;
    const rs_vec position = rs_quad_position(actor, quad), arm = rs_sub(position, it->centre);
    const rs_vec velocity = rs_sub(rs_quad_next_velocity(actor, quad), velocity_at(it, arm));
    rs_face faces[RS_PROBE_FACES];
    const uint32_t count = probe(it, position, rs_scale(velocity, RS_STEP_SECONDS), faces);
    for (const rs_face *face = faces; face < faces + count; face++) {
        const rs_vec surface_velocity = velocity_at(it, arm);
        *borrow_ridge(it) =
            (rs_ridge){.velocities = {surface_velocity, surface_velocity},
                       .surface = rs_face_surface(actor->scene->colliders, it->body, face->surface),
                       .collider = it->body->handle};
        // The node stands as a face that has shrunk to a point.
        const rs_pair pair = {{quad, quad, quad}, .partner = actor->collision->ridge_count};
        rs_contact contact = {
            .actors = {actor},
            .split = 3,
            .chiefs = {0, 3},
            .weights = {-1, 0, 0, 1},
            .normal = rs_negate(rs_rotate(&it->pose.basis, face->normal)),
            .position = position,
            .velocity = rs_sub(surface_velocity, rs_quad_next_velocity(actor, quad)),
            .gap = face->depth < face->skin ? rs_room_before(face) : rs_min(RS_SKIN - face->depth, 0),
            .mobility = actor->nodes.rows[quad / RS_LANES].mobility.lane[rs_lane_of_quad(quad)]};
        press(it, &pair, &contact, arm);
    }
}

static void meet_nodes(meeting *it, rs_box box) {
    const rs_actor *actor = it->actor;
    for (uint32_t quad = 0; quad < actor->rig->layout.row_count * RS_LANES; quad++) {
        const rs_vec position = rs_quad_position(actor, quad);
        if (!rs_boxes_overlap(box, (rs_box){position, position}))
            continue;
        const uint32_t node = actor->rig->layout.node_of_quad[quad];
        if (node != RIGSIM_NONE && actor->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND &&
            !rs_node_is_retired(actor, node))
            meet_node(it, quad);
    }
}

// ---- the skin

// A sharp ridge is taken to face whatever it is measured against. If that puts it through, the skin must
// really be in the body, and by about as much: else it is beyond the far side, or nearer to some other way
// out.
static bool is_really_through(const meeting *it, const rs_contact *contact, float depth) {
    rs_face faces[RS_PROBE_FACES];
    const rs_vec back = rs_scale(velocity_at(it, rs_sub(contact->position, it->centre)), RS_STEP_SECONDS);
    return probe(it, rs_sub(contact->position, back), (rs_vec){0, 0, 0}, faces) && faces[0].depth > depth / 2;
}

// A round ridge is on whichever side of a feature its axis is.
static uint32_t measure_waiting(meeting *it) {
    rs_pair_batch *batch = it->batch;
    rs_ridge *ridge = borrow_ridge(it);
    *ridge = it->ridge;
    if (ridge->is_round)
        RS_DISPATCH(it->actor->width, rs_aim_ridge_pairs)(batch, 0);
    for (uint32_t lane = 0; !ridge->is_round && lane < batch->count; lane++)
        rs_set_pair_normal(batch->pairs[lane], rs_negate(ridge->outward));
    for (uint32_t end = 0; end < 2; end++) {
        ridge->velocities[end] = velocity_at(it, rs_sub(ridge->ends[end], it->centre));
        ridge->ends[end] = rs_add_scaled(ridge->ends[end], ridge->velocities[end], RS_STEP_SECONDS);
    }
    return RS_DISPATCH(it->actor->width, rs_measure_pairs)(batch);
}

static void press_waiting(meeting *it) {
    const rs_vec gain = it->gain, spin_gain = it->spin_gain;
    const rs_vec later = rs_add_scaled(it->centre, rs_add(it->body->velocity, gain), RS_STEP_SECONDS);
    for (uint32_t lanes = measure_waiting(it); lanes; lanes &= lanes - 1) {
        const uint32_t lane = rs_lowest_bit(lanes);
        rs_contact contact = rs_contact_in(it->batch, lane, rs_velocity_in(it->batch, lane));
        const float through = -contact.gap - it->ridge.range;
        if (!it->ridge.is_round && through > 0 && !is_really_through(it, &contact, through))
            continue;
        // Those before it have moved the body too.
        const rs_vec arm = rs_sub(contact.position, later);
        contact.velocity = rs_add(contact.velocity, rs_add(rs_sub(it->gain, gain),
                                                           rs_cross(rs_sub(it->spin_gain, spin_gain), arm)));
        press(it, &it->waiting[lane], &contact, arm);
    }
    it->batch->count = 0;
}

static void meet_patch(meeting *it, uint32_t index, uint32_t kinds, float reach) {
    const rs_actor *actor = it->actor;
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    // A fixed part of a rig meets no immovable collider, but does meet this.
    uint32_t features = kinds & (patch->roles[RS_MEETS_RIDGES] | patch->roles[RS_MEETS_OTHERS]) &
                        ~actor->collision->torn[index];
    if (features)
        features &= RS_DISPATCH(actor->width, rs_features_near_line)(actor, patch, &it->ridge, reach,
                                                                     RS_STEP_SECONDS);
    for (; features; features &= features - 1) {
        const uint32_t lane = it->batch->count++;
        it->waiting[lane] = rs_ridge_pair(patch, rs_lowest_bit(features), actor->collision->ridge_count);
        it->batch->pairs[lane] = &it->waiting[lane];
        if (it->batch->count == RS_LANES)
            press_waiting(it);
    }
}

static void meet_ridge(rs_ridge_search *ridges, const rs_point ends[2], rs_ridge *ridge) {
    meeting *it = (meeting *)ridges;
    const rs_actor *actor = it->actor;
    const rs_collision *state = actor->collision;
    ridge->range += CUSHION;
    const float speed = rs_length(rs_add(it->body->velocity, it->gain)) +
                        rs_length(rs_add(it->body->angular_velocity, it->spin_gain)) * it->body->radius;
    const float reach = ridge->range + (ridge->is_round ? SLACK : RS_RIDGE_SLACK) + speed * RS_STEP_SECONDS;
    if (!rs_clip_line(ends, rs_box_grown(state->tree.box, 2 * reach), ridge->ends))
        return;
    ridge->surface = rs_face_surface(actor->scene->colliders, it->body, ridge->surface);
    ridge->collider = it->body->handle;
    it->ridge = *ridge;

    const uint32_t kinds = rs_features_met(it->body, ends);
    rs_box_walk walk = rs_walk_round_ridge(ridge, reach);
    for (uint32_t block, found;
         (found = RS_DISPATCH(actor->width, rs_next_overlaps)(&walk, &state->tree, &block));)
        for (; found; found &= found - 1)
            meet_patch(it, block * RS_LANES + rs_lowest_bit(found), kinds, reach);
    if (it->batch->count)
        press_waiting(it);
}

// ---- what it is pressed against
//
// Its contact with the map is the host's, but that comes only once a frame. Meanwhile a blow would drive it
// into the ground or a wall, and the host would then put it back, inside the vehicle.

typedef struct footing {
    rs_vec arm, toe;      // from its centre: to the foot, and to a little beyond
    rs_collider *support; // that it is going into fastest, or NULL
    rs_face face;
    rs_vec velocity; // of that face
    float closing;   // m/s
} footing;

// A round end has a foot beneath it, and one on the side away from the blow.
static footing foot_of(const meeting *it, uint32_t foot) {
    const rigsim_collider_options *shape = &it->body->options;
    const rs_vec diagonal = rs_diagonal(foot), half = it->body->extent.max;
    rs_vec outward = rs_rotate(&it->pose.basis, diagonal);
    rs_vec arm = {diagonal.x * half.x, diagonal.y * half.y, diagonal.z * half.z};
    float radius = 0;
    if (shape->geometry) {
        arm = shape->geometry->mesh.ridges.feet[foot];
    } else if (shape->shape != RIGSIM_SHAPE_BOX) {
        radius = half.x;
        arm = (rs_vec){0, diagonal.y * (half.y - radius), 0};
        outward = rs_unit(foot & 1 ? it->force : it->actor->scene->gravity);
    }
    arm = rs_add_scaled(rs_rotate(&it->pose.basis, arm), outward, radius);
    return (footing){.arm = arm, .toe = rs_add_scaled(arm, outward, FOOT_REACH)};
}

static void try_support(const meeting *it, rs_collider *support, footing *foot) {
    const rs_actor *actor = it->actor;
    const rs_point place = rs_point_add(it->pose.position, foot->toe);
    rs_face face;
    if (!rs_face_at(actor->scene, support, actor->step, place, &face) || face.depth > DEEPEST_FOOT)
        return;
    const rs_vec velocity =
        rs_collider_velocity(support, rs_point_sub(place, rs_collider_pose(support, actor->step).position));
    const float closing = rs_dot(rs_sub(velocity, velocity_at(it, foot->arm)), face.normal);
    if (!foot->support || closing > foot->closing ||
        (closing == foot->closing && rs_collider_precedes(support, foot->support)))
        *foot = (footing){foot->arm, foot->toe, support, face, velocity, closing};
}

// Friction holds it if it can. Sliding is left to the host, which has a coefficient of its own.
static void stand_on(meeting *it, const footing *foot) {
    const rs_colliders *colliders = it->actor->scene->colliders;
    const rs_vec normal = foot->face.normal, answer = answer_to(it, foot->arm, 0, normal);
    const rs_vec velocity = rs_sub(velocity_at(it, foot->arm), foot->velocity);
    const float reaction = -rs_dot(velocity, normal) / rs_dot(answer, normal);
    if (!(reaction > 0))
        return;
    const rs_vec slip = rs_across(rs_add_scaled(velocity, answer, reaction), normal), way = rs_unit(slip);
    const float shear =
        rs_length(slip) / rs_max(rs_dot(answer_to(it, foot->arm, 0, way), way), it->body->mobility);
    const float grip = rs_surface_at(colliders, rs_face_surface(colliders, foot->support, foot->face.surface))
                           ->values.static_friction;
    const rs_vec force =
        rs_add_scaled(rs_scale(normal, reaction), way, shear <= grip * reaction ? -shear : 0);
    if (!rs_vec_is_finite(force))
        return;
    push_body(it, foot->arm, force);
    const rs_vec arm =
        rs_add(foot->arm,
               rs_point_sub(it->pose.position, rs_collider_pose(foot->support, it->actor->step).position));
    if (!(foot->support->options.flags & RIGSIM_COLLIDER_UNMEASURED))
        rs_charge_collider(it->actor, foot->support, force, rs_cross(arm, force));
}

static void brace(meeting *it, rs_box box) {
    const rigsim_collider_options *shape = &it->body->options;
    const uint32_t count = shape->shape == RIGSIM_SHAPE_SPHERE    ? 2
                           : shape->shape == RIGSIM_SHAPE_CAPSULE ? 4
                                                                  : RS_FEET;
    footing feet[RS_FEET];
    for (uint32_t i = 0; i < count; i++)
        feet[i] = foot_of(it, i);
    rs_collider_search search = rs_colliders_within(it->actor->scene, rs_box_in_world(box, it->actor->origin),
                                                    rs_collider_layers(it->body));
    for (rs_collider *support; (support = rs_next_collider(&search));)
        for (uint32_t i = 0; !support->has_mass && i < count; i++)
            try_support(it, support, &feet[i]);
    for (uint32_t i = 0; i < count; i++)
        if (feet[i].support)
            stand_on(it, &feet[i]);
}

// ---- in turn

static void meet(rs_actor *actor, rs_collider *body, bool *is_fitted) {
    meeting it = {.actor = actor, .body = body, .pose = rs_collider_pose(body, actor->step)};
    it.centre = rs_point_sub(it.pose.position, actor->origin);
    const float travel =
        (rs_length(body->velocity) + rs_length(body->angular_velocity) * body->radius) * RS_STEP_SECONDS;
    const rs_box box = rs_box_grown(rs_box_moved(rs_box_turned(body->extent, &it.pose.basis), it.centre),
                                    NODE_REACH + travel);
    if (!rs_boxes_overlap(box, rs_box_grown(rs_box_swept(actor->bounds, actor->velocities, RS_TICK_SECONDS),
                                            RS_SURPRISE_SPEED * RS_TICK_SECONDS)))
        return;
    if (!*is_fitted)
        RS_DISPATCH(actor->width, rs_fit_skin)(actor, RS_MEETS_TIED, (rs_vec){0, 0, 0}, RS_STEP_SECONDS);
    *is_fitted = true;
    if (rs_boxes_overlap(box, actor->collision->tree.box)) {
        rs_pair_batch batch = {.owner = actor, .kind = RS_RIDGE_PAIRS};
        it.batch = &batch;
        it.ridges = (rs_ridge_search){.scene = actor->scene,
                                      .origin = actor->origin,
                                      .reach = rs_box_grown(actor->collision->tree.box, CUSHION + travel),
                                      .step = actor->step,
                                      .visit = meet_ridge};
        rs_visit_ridges(&it.ridges, body);
    }
    meet_nodes(&it, box);
    if (!it.is_hit)
        return;
    brace(&it, box);
    rs_strike_body(body, actor->step, it.gain, it.spin_gain);
    if (!(body->options.flags & RIGSIM_COLLIDER_UNMEASURED))
        rs_charge_collider(actor, body, rs_negate(it.force), rs_negate(it.torque));
}

void rs_touch_bodies(const rs_island *island) {
    rs_collider *first = rs_first_body(island);
    for (rs_actor **actor = island->actors; first && actor < island->actors + island->count; actor++) {
        const rs_filter filter = rs_actor_filter(*actor);
        bool is_fitted = false;
        for (rs_collider *body = first; body && !(*actor)->blown_up;
             body = rs_next_body((*actor)->scene->colliders, body))
            if (rs_filters_meet(filter, rs_collider_layers(body)))
                meet(*actor, body, &is_fitted);
    }
}
