#include "collision/solids.h"

#include "collision/anchors.h"

static const float MESH_MUD_DEPTH = 0.04f; // m: the most that a mesh's thin skin has room for
static const float FAR_NODE = 128;         // m from its actor's origin: rounding can double its slow movement
static const float BEARING_GAP = 0.15f;    // m: a node this near a solid will be asking again soon
static const float LONE_RADIUS = 0.5f;     // m: the most room that is looked for between it and any other
static const float LEAST_ROOM = 1e-3f;     // m that must be left of that room, to cover rounding

enum {
    MOST_FACES = 8, // that act on one node at once
};

// All that one node meets. Faces are kept in the order of their colliders, not that of the search.
typedef struct node_survey {
    uint32_t quad;
    rs_point place;
    rs_vec velocity; // that it is set to have after this step
    rs_probe probe;  // its clearance is the least so far
    uint32_t count;
    rs_face faces[MOST_FACES + RS_PROBE_FACES]; // in the world's axes
    rs_collider *colliders[MOST_FACES + RS_PROBE_FACES];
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

static void probe_mesh(rs_actor *actor, uint32_t quad, const rs_collider *collider, rs_probe *probe) {
    rs_collision *state = actor->collision;
    uint32_t slot = (uint32_t)collider->handle;
    rs_node_hint *hint = &state->hints[state->hint_of_quad[quad]];
    bool is_new = hint->quad != quad || hint->slot != slot;
    if (is_new) {
        // The next in turn is kept empty, and is taken only if the probe leaves a hint in it.
        hint = &state->hints[state->next_hint];
        hint->facet.radius = 0;
        hint->quad = RIGSIM_NONE;
    }
    rs_probe_mesh(&collider->options.geometry->mesh, actor->width, &hint->facet, probe);
    if (is_new && hint->facet.radius > 0) {
        hint->quad = quad, hint->slot = slot;
        state->hint_of_quad[quad] = (uint8_t)state->next_hint;
        state->next_hint = (state->next_hint + 1) % RS_HINTS;
    }
}

// Takes in the faces that a probe has left at the end.
static void keep_faces(node_survey *node, rs_collider *collider, const rs_placing *pose) {
    for (uint32_t i = 0; i < node->probe.face_count; i++) {
        uint32_t place = node->count++;
        if (collider->is_turned)
            node->faces[place].normal = rs_rotate(&pose->basis, node->faces[place].normal);
        for (; place > 0 && rs_collider_precedes(collider, node->colliders[place - 1]); place--) {
            rs_face later = node->faces[place - 1];
            node->faces[place - 1] = node->faces[place];
            node->faces[place] = later;
            node->colliders[place] = node->colliders[place - 1];
        }
        node->colliders[place] = collider;
    }
    node->count = node->count < MOST_FACES ? node->count : MOST_FACES;
}

static inline void probe_solid(rs_survey *survey, node_survey *node, rs_collider *collider) {
    rs_actor *actor = survey->actor;
    if (!rs_filters_meet(actor->collision->filter, rs_collider_filter(collider)))
        return;
    const rs_placing *pose = pose_of(survey, collider);
    rs_vec velocity = node->velocity;
    if (collider->travels)
        velocity =
            rs_sub(velocity, rs_collider_velocity(collider, rs_point_sub(node->place, pose->position)));
    rs_probe *probe = &node->probe;
    probe->point = rs_into_pose(collider, pose, node->place);
    probe->path =
        rs_scale(collider->is_turned ? rs_unrotate(&pose->basis, velocity) : velocity, RS_STEP_SECONDS);
    probe->faces = node->faces + node->count;
    probe->face_count = 0;

    const rigsim_geometry *geometry = collider->options.geometry;
    if (!geometry)
        rs_probe_convex(&collider->options, probe);
    else if (geometry->is_mesh)
        probe_mesh(actor, node->quad, collider, probe);
    else
        rs_probe_heightfield(geometry, probe);
    keep_faces(node, collider, pose);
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
    for (uint32_t lane = 0; lane < batch->count; lane++) {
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

// Heightfields push as planes do. The other solids stop a node at their skin, so whatever is deeper was put
// there.
static float push_limit(rs_collision *state, const rigsim_geometry *geometry, float solid_depth) {
    if (!geometry || geometry->is_mesh)
        return RS_GENTLE_PUSH;
    if (solid_depth > rs_burial_depth(state))
        state->buried_ticks = RS_BURIAL_TICKS;
    return rs_ground_push_limit(state);
}

static void pack(rs_survey *survey, const node_survey *node, const rs_face *face, rs_collider *collider) {
    rs_actor *actor = survey->actor;
    rs_contacts *batch = &survey->batch;
    const rigsim_geometry *geometry = collider->options.geometry;
    uint32_t surface = rs_face_surface(actor->scene->colliders, collider, face->surface);
    uint32_t lane = rs_pack_node(batch, actor, node->quad);
    float mud = rs_surface_at(actor->scene->colliders, surface)->values.mud_depth, depth = face->depth,
          room = face->room;
    if (mud > 0) {
        float layer = geometry && geometry->is_mesh ? rs_min(mud, MESH_MUD_DEPTH) : mud;
        room += rs_clamp(layer - depth, 0, layer);
        depth += depth > 0 ? mud - layer : 0;
    }
    rs_vec velocity = {0, 0, 0};
    if (collider->slides || !(collider->options.flags & RIGSIM_COLLIDER_UNMEASURED)) {
        survey->arms[lane] = rs_point_sub(node->place, pose_of(survey, collider)->position);
        velocity = collider->slides ? rs_collider_velocity(collider, survey->arms[lane]) : velocity;
    }
    if (fabsf(face->normal.y) < RS_WALL_SLOPE)
        batch->friction.lane[lane] *= rs_tread_share(actor, node->quad, face->normal);
    rs_set_lane_vec(&batch->normal, lane, face->normal);
    rs_set_lane_vec(&batch->surface_velocity, lane, velocity);
    batch->depth.lane[lane] = depth;
    batch->room.lane[lane] = room;
    batch->push_limit.lane[lane] = push_limit(actor->collision, geometry, depth - mud);
    batch->surfaces[lane] = surface;
    batch->others[lane] = collider->handle;
    survey->colliders[lane] = collider;
}

static void probe_whole_tree(rs_survey *survey, node_survey *node, float travel) {
    const rs_actor *actor = survey->actor;
    const rs_colliders *colliders = actor->scene->colliders;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(node->place), rs_max(node->probe.clearance, travel));
    for (uint32_t item;
         (item = RS_DISPATCH(actor->width, rs_walk_next)(&walk, &colliders->index.tree)) != RIGSIM_NONE;) {
        probe_solid(survey, node, rs_collider_at(colliders, (uint32_t)colliders->index.order[item]));
        walk.limit = rs_max(node->probe.clearance, travel);
    }
}

// `room` is how far the list is whole from here. Gives the nearest solid, and how far all the others are.
static rs_lone_solid probe_shortlist(rs_survey *survey, node_survey *node, float room, float travel) {
    const rs_actor *actor = survey->actor;
    const rs_shortlist *list = &actor->collision->shortlist;
    float nearest = room, second = room, wanted = room;
    uint32_t nearest_slot = RIGSIM_NONE;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(node->place), room + list->spent);
    for (uint32_t item;
         (item = RS_DISPATCH(actor->width, rs_walk_next)(&walk, &list->tree)) != RIGSIM_NONE;) {
        node->probe.clearance = wanted;
        probe_solid(survey, node, rs_collider_at(actor->scene->colliders, list->slots[item]));
        second = rs_min(second, rs_max(node->probe.clearance, nearest));
        if (node->probe.clearance < nearest)
            nearest = node->probe.clearance, nearest_slot = list->slots[item];
        wanted = nearest < BEARING_GAP ? rs_min(second, LONE_RADIUS) : nearest;
        walk.limit = rs_max(wanted, travel) + list->spent;
    }
    node->probe.clearance = nearest;
    bool bears = nearest < BEARING_GAP && nearest_slot != RIGSIM_NONE;
    return (rs_lone_solid){.radius = bears ? wanted + list->spent : 0, .slot = nearest_slot};
}

static void probe_near_solids(rs_survey *survey, node_survey *node, rs_lone_solid *lone) {
    const rs_colliders *colliders = survey->actor->scene->colliders;
    if (colliders->no_caches) {
        for (uint32_t i = 0; i < colliders->solid_count; i++)
            probe_solid(survey, node, rs_collider_at(colliders, colliders->solids[i]));
        return;
    }
    const rs_shortlist *list = &survey->actor->collision->shortlist;
    float travel = (rs_length(node->velocity) + colliders->fastest) * RS_STEP_SECONDS;
    rs_vec offset = rs_point_sub(node->place, list->centre);
    float room = lone->radius - list->spent - rs_distance(offset, lone->anchor);
    if (room > travel + LEAST_ROOM) {
        node->probe.clearance = room;
        probe_solid(survey, node, rs_collider_at(colliders, lone->slot));
        return;
    }
    room = rs_min(list->radius - list->spent - rs_length(offset), RS_SEARCH_RADIUS);
    if (room > travel + LONE_RADIUS) {
        *lone = probe_shortlist(survey, node, room, travel);
        lone->anchor = offset;
    } else {
        probe_whole_tree(survey, node, travel);
    }
}

void rs_survey_nodes(rs_survey *survey, const uint32_t *places, uint32_t count) {
    rs_actor *actor = survey->actor;
    const rs_colliders *colliders = actor->scene->colliders;
    rs_collider *only = colliders->solid_count == 1 ? rs_collider_at(colliders, colliders->solids[0]) : NULL;
    node_survey node;
    node.probe.no_short_cuts = colliders->no_caches;
    for (const uint32_t *place = places; place < places + count; place++) {
        uint32_t row = *place / RS_LANES, lane = *place % RS_LANES;
        node.quad = rs_quad_at(row, lane);
        rs_vec position = rs_quad_position(actor, node.quad);
        node.place = rs_point_add(actor->origin, position);
        node.velocity = rs_quad_next_velocity(actor, node.quad);
        node.probe.clearance = RS_SEARCH_RADIUS;
        node.count = 0;
        if (only)
            probe_solid(survey, &node, only);
        else
            probe_near_solids(survey, &node, &actor->collision->shortlist.lone[*place]);
        for (uint32_t i = 0; i < node.count; i++) {
            if (i > 0 || survey->batch.count == RS_LANES)
                rs_survey_flush(survey);
            pack(survey, &node, &node.faces[i], node.colliders[i]);
        }
        bool is_far = rs_dot(position, position) > FAR_NODE * FAR_NODE;
        actor->collision->clearance[row].lane[lane] = node.probe.clearance * (is_far ? 0.5f : 0.999f);
    }
}
