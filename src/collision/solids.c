#include "collision/solids.h"

#include "collision/anchors.h"

static const float MESH_MUD_DEPTH = 0.04f; // m: the most that a mesh's thin skin has room for
// Of a face's skin. A node that will be no deeper needs no stopping, and every probe finds one that will.
static const float DEEP_SKINS = 1.25f;

enum {
    MOST_FACES = 8, // that act on one node at once
};

// All that one node meets. Faces are kept in the order of their colliders, not that of the search.
typedef struct node_survey {
    uint32_t quad;
    rs_vec position; // about the actor's origin
    rs_point place;
    rs_vec velocity; // that it is set to have after this step
    rs_outlooks outlooks;
    uint32_t count;
    rs_face faces[MOST_FACES + 1]; // in the world's axes
    rs_collider *colliders[MOST_FACES + 1];
} node_survey;

rs_point rs_into_pose(const rs_collider *collider, const rs_placing *pose, rs_point place) {
    rs_point d = {place.x - pose->position.x, place.y - pose->position.y, place.z - pose->position.z};
    const rs_basis *b = &pose->basis;
    if (!collider->is_turned)
        return d;
    return (rs_point){b->x.x * d.x + b->x.y * d.y + b->x.z * d.z, b->y.x * d.x + b->y.y * d.y + b->y.z * d.z,
                      b->z.x * d.x + b->z.y * d.y + b->z.z * d.z};
}

static const rs_placing *pose_of(rs_survey *survey, const rs_collider *collider) {
    if (!collider->travels)
        return &collider->pose;
    if (survey->posed != collider)
        survey->pose = rs_travelled_pose(survey->posed = collider, survey->actor->step);
    return &survey->pose;
}

// Puts a face's plane in the world's axes, and returns its level about the actor's origin. Every depth comes
// from that and nothing else, so that a foothold gives the same bits as a probe.
static float place_face(rs_face *face, const rs_collider *collider, const rs_placing *pose, rs_point origin) {
    float level = (float)(face->level - rs_level_of(face->normal, rs_into_pose(collider, pose, origin)));
    face->normal = collider->is_turned ? rs_rotate(&pose->basis, face->normal) : face->normal;
    return level;
}

// For a node that is not in it. The velocity is against the solid's.
static bool must_stop(rs_face *face, rs_vec velocity) {
    float next_depth = face->depth - rs_dot(face->normal, velocity) * RS_STEP_SECONDS;
    face->depth = rs_min(face->depth, RS_JUST_AHEAD);
    return next_depth > DEEP_SKINS * face->skin;
}

static void keep_face(node_survey *node, const rs_face *face, rs_collider *collider) {
    uint32_t place = node->count;
    for (; place > 0 && rs_collider_precedes(collider, node->colliders[place - 1]); place--)
        node->faces[place] = node->faces[place - 1], node->colliders[place] = node->colliders[place - 1];
    node->faces[place] = *face, node->colliders[place] = collider;
    node->count += node->count < MOST_FACES;
}

// What travels is swept again at the next tick, and until then may come as near as its speed allows.
static void keep_outlook(const rs_actor *actor, node_survey *node, rs_probe *probe,
                         const rs_collider *collider) {
    rs_outlook outlook = {.clearance = probe->clearance};
    if (collider->travels) {
        outlook.clearance -= rs_top_speed(collider) * RS_TICK_SECONDS;
    } else if (probe->reach > 0) {
        outlook.reach = probe->reach, outlook.is_exact = probe->is_exact;
        outlook.level = place_face(&probe->bound, collider, &collider->pose, actor->origin);
        outlook.normal = probe->bound.normal;
        outlook.gap = rs_dot(outlook.normal, node->position) - outlook.level;
        outlook.slot = (uint32_t)(collider - rs_collider_at(actor->scene->colliders, 0));
        outlook.surface = probe->bound.surface;
    }
    rs_add_outlook(&node->outlooks, &outlook);
}

static void probe_solid(rs_survey *survey, node_survey *node, rs_collider *collider) {
    const rs_actor *actor = survey->actor;
    if (!rs_filters_meet(actor->collision->footholds.filter, rs_collider_filter(collider)))
        return;
    const rs_placing *pose = pose_of(survey, collider);
    rs_vec velocity = node->velocity;
    if (collider->travels)
        velocity =
            rs_sub(velocity, rs_collider_velocity(collider, rs_point_sub(node->place, pose->position)));
    rs_face faces[RS_PROBE_FACES];
    rs_probe probe = {.point = rs_into_pose(collider, pose, node->place),
                      .path = rs_scale(collider->is_turned ? rs_unrotate(&pose->basis, velocity) : velocity,
                                       RS_STEP_SECONDS),
                      .tolerance = RS_PROBE_TOLERANCE,
                      .no_short_cuts = actor->scene->colliders->no_caches,
                      .clearance = collider->travels ? RS_SEARCH_RADIUS : node->outlooks.limit,
                      .faces = faces};
    const rigsim_geometry *geometry = collider->options.geometry;
    if (!geometry)
        rs_probe_convex(&collider->options, &probe);
    else if (geometry->is_mesh)
        rs_probe_mesh(&geometry->mesh, actor->width, &probe);
    else
        rs_probe_heightfield(geometry, &probe);

    for (rs_face *face = faces; face < faces + probe.face_count; face++) {
        float level = place_face(face, collider, pose, actor->origin);
        face->depth = level - rs_dot(face->normal, node->position);
        if ((face->depth > 0 && !face->is_ahead) || must_stop(face, velocity))
            keep_face(node, face, collider);
    }
    keep_outlook(actor, node, &probe, collider);
}

void rs_survey_flush(rs_survey *survey) {
    rs_actor *actor = survey->actor;
    rs_contacts *batch = &survey->batch;
    if (!batch->count)
        return;
    bool may_be_parked =
        actor->scene->colliders->fastest > 0 || rs_is_parked_on(actor->collision, (rs_vec){0, 0, 0});
    if (may_be_parked)
        rs_anchor_contacts(actor, batch);
    RS_DISPATCH(actor->width, rs_solve_contacts)(actor, batch);
    if (may_be_parked)
        rs_note_shear(actor, batch);
    rs_tally_contacts(actor, batch);
    rs_vec force = {0, 0, 0}, torque = {0, 0, 0};
    for (uint32_t lane = 0; survey->has_arms && lane < batch->count; lane++) {
        rs_collider *collider = survey->colliders[lane];
        if (collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)
            continue;
        force = rs_add(force, rs_lane_vec(&batch->force, lane));
        torque = rs_add(torque, rs_cross(survey->arms[lane], rs_lane_vec(&batch->force, lane)));
        if (lane + 1 == batch->count || survey->colliders[lane + 1] != collider) {
            rs_charge_collider(actor, collider, force, torque);
            force = torque = (rs_vec){0, 0, 0};
        }
    }
    batch->count = 0;
}

static void agree_terms(rs_survey *survey, rs_collider *collider, uint32_t named_surface) {
    const rs_colliders *colliders = survey->actor->scene->colliders;
    const rigsim_geometry *geometry = collider->options.geometry;
    const uint32_t surface = rs_face_surface(colliders, collider, named_surface);
    const float mud = rs_surface_at(colliders, surface)->values.mud_depth;
    survey->terms = (rs_contact_terms){
        .collider = collider,
        .named_surface = named_surface,
        .surface = surface,
        .mud = mud,
        .mud_layer = geometry && geometry->is_mesh ? rs_min(mud, MESH_MUD_DEPTH) : mud,
        .is_heightfield = geometry && !geometry->is_mesh,
        .needs_arm = collider->slides || !(collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)};
}

// Heightfields push as planes do. The other solids stop a node at their skin, so whatever is deeper was put
// there.
static float push_limit(rs_collision *state, bool is_heightfield, float solid_depth) {
    if (!is_heightfield)
        return RS_GENTLE_PUSH;
    if (solid_depth > rs_burial_depth(state))
        state->buried_ticks = RS_BURIAL_TICKS;
    return rs_ground_push_limit(state);
}

static rs_vec velocity_at_node(rs_survey *survey, uint32_t lane, uint32_t quad) {
    const rs_collider *collider = survey->terms.collider;
    const rs_point place = rs_point_add(survey->actor->origin, rs_quad_position(survey->actor, quad));
    survey->has_arms = true;
    survey->arms[lane] = rs_point_sub(place, pose_of(survey, collider)->position);
    return collider->slides ? rs_collider_velocity(collider, survey->arms[lane]) : (rs_vec){0, 0, 0};
}

// On the terms in hand.
static inline void pack(rs_survey *survey, uint32_t quad, rs_vec normal, float depth, float room) {
    const rs_contact_terms *terms = &survey->terms;
    rs_actor *actor = survey->actor;
    rs_contacts *batch = &survey->batch;
    const uint32_t lane = rs_pack_node(batch, actor, quad);
    if (terms->mud > 0) {
        room += rs_clamp(terms->mud_layer - depth, 0, terms->mud_layer);
        depth += depth > 0 ? terms->mud - terms->mud_layer : 0;
    }
    rs_set_lane_vec(&batch->normal, lane, normal);
    batch->depth.lane[lane] = depth;
    batch->room.lane[lane] = room;
    batch->push_limit.lane[lane] = push_limit(actor->collision, terms->is_heightfield, depth - terms->mud);
    batch->surfaces[lane] = terms->surface;
    batch->others[lane] = terms->collider->handle;
    survey->colliders[lane] = terms->collider;
    if (fabsf(normal.y) < RS_WALL_SLOPE)
        batch->friction.lane[lane] *= rs_tread_share(actor, quad, normal);
    rs_set_lane_vec(&batch->surface_velocity, lane,
                    terms->needs_arm ? velocity_at_node(survey, lane, quad) : (rs_vec){0, 0, 0});
}

static void probe_near_solids(rs_survey *survey, node_survey *node) {
    const rs_actor *actor = survey->actor;
    const rs_colliders *colliders = actor->scene->colliders;
    if (colliders->no_caches || colliders->solid_count == 1) {
        for (uint32_t i = 0; i < colliders->solid_count; i++)
            probe_solid(survey, node, rs_collider_at(colliders, colliders->solids[i]));
        return;
    }
    const rs_shortlist *list = &actor->collision->footholds.shortlist;
    const float travel = rs_length(node->velocity) * RS_STEP_SECONDS,
                radius = rs_max(node->outlooks.limit, travel);
    const rs_vec place = rs_vec_of_point(node->place);
    const bool is_listed = rs_boxes_overlap(rs_box_grown(list->box, -radius), (rs_box){place, place});
    const rs_tree *tree = is_listed ? &list->tree : &colliders->index.tree;
    rs_walk walk;
    rs_walk_near(&walk, place, radius);
    for (uint32_t item; (item = RS_DISPATCH(actor->width, rs_walk_next)(&walk, tree)) != RIGSIM_NONE;) {
        probe_solid(survey, node,
                    rs_collider_at(colliders,
                                   is_listed ? list->slots[item] : (uint32_t)colliders->index.order[item]));
        walk.limit = rs_max(node->outlooks.limit, travel);
    }
}

static void survey_node(rs_survey *survey, uint32_t row, uint32_t lane) {
    rs_actor *actor = survey->actor;
    node_survey node;
    node.quad = rs_quad_at(row, lane);
    node.position = rs_quad_position(actor, node.quad);
    node.place = rs_point_add(actor->origin, node.position);
    node.velocity = rs_quad_next_velocity(actor, node.quad);
    node.outlooks.limit = RS_SEARCH_RADIUS;
    node.count = node.outlooks.count = 0;
    probe_near_solids(survey, &node);
    for (uint32_t i = 0; i < node.count; i++) {
        if (i > 0 || survey->batch.count == RS_LANES)
            rs_survey_flush(survey);
        const rs_face *face = &node.faces[i];
        agree_terms(survey, node.colliders[i], face->surface);
        pack(survey, node.quad, face->normal, face->depth, rs_room_before(face));
    }
    rs_take_foothold(&actor->collision->footholds, row * RS_LANES + lane, node.position, &node.outlooks);
}

// The same for a node within an exact foothold.
static inline void stand_node(rs_survey *survey, uint32_t row, uint32_t lane) {
    const rs_actor *actor = survey->actor;
    const rs_foothold_row *foothold = &actor->collision->footholds.rows[row];
    rs_collider *collider = rs_collider_at(actor->scene->colliders, foothold->slots[lane]);
    if (collider != survey->terms.collider || foothold->surfaces[lane] != survey->terms.named_surface)
        agree_terms(survey, collider, foothold->surfaces[lane]);
    const uint32_t quad = rs_quad_at(row, lane);
    rs_face face = {.normal = rs_lane_vec(&foothold->normal, lane),
                    .skin = survey->terms.is_heightfield ? RS_ENDLESS_ROOM : RS_SKIN};
    face.depth = foothold->level.lane[lane] - rs_dot(face.normal, rs_quad_position(actor, quad));
    if (!(face.depth > 0 || must_stop(&face, rs_quad_next_velocity(actor, quad))))
        return;
    if (survey->batch.count == RS_LANES)
        rs_survey_flush(survey);
    pack(survey, quad, face.normal, face.depth, rs_room_before(&face));
}

void rs_survey_rows(rs_survey *survey, const rs_due_row *rows, uint32_t count) {
    for (const rs_due_row *due = rows; due < rows + count; due++) {
        uint32_t standing = due->inside & survey->actor->collision->footholds.exact[due->row];
        for (uint32_t lanes = due->lanes; lanes; lanes &= lanes - 1) {
            uint32_t lane = rs_lowest_bit(lanes);
            if (standing >> lane & 1)
                stand_node(survey, due->row, lane);
            else
                survey_node(survey, due->row, lane);
        }
    }
}
