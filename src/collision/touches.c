#include "collision/touches.h"

#include "collision/anchors.h"
#include "collision/wrecks.h"

#include <string.h>

static const float MEMORY_GAP = 0.01f; // m past the range: a resting node hops, and keeps its anchor
static const float DEEPEST = 0.25f;    // m past the range on the wrong side: beyond, it has torn through
static const float LEAST_LEVERAGE = 0.01f;

enum {
    OWN_VOTES = 3, // a node's say in its side, against one for each neighbour if it has more than this
};

// How a node stands to a triangle, about the origin of the triangle's actor.
typedef struct stance {
    uint32_t quad; // the node's
    rs_vec corner, edges[2], normal;
    rs_vec velocity; // of the triangle, at the node
    float weights[3];
    float distance;   // m along the normal
    float speed_away; // m/s along the normal
} stance;

// False unless the node is over the triangle.
static bool measure(const rs_actor *owner, const rs_actor *other, const rs_touch *touch, stance *at) {
    const rs_triangle *triangle = &owner->rig->collision->triangles[touch->triangle];
    const uint32_t *corners = triangle->quads;
    if (rs_is_torn(owner, triangle))
        return false;
    at->quad = rs_node_quad(other->rig, touch->node);
    at->corner = rs_quad_position(owner, corners[0]);
    at->edges[0] = rs_sub(rs_quad_position(owner, corners[1]), at->corner);
    at->edges[1] = rs_sub(rs_quad_position(owner, corners[2]), at->corner);
    rs_vec node = rs_add(rs_quad_position(other, at->quad), rs_point_sub(other->origin, owner->origin));
    rs_vec offset = rs_sub(node, at->corner), area = rs_cross(at->edges[0], at->edges[1]);
    rs_vec turn = rs_cross(offset, area);
    float square = rs_dot(area, area), slack = RS_TRIANGLE_OVERLAP * square;
    float u = -rs_dot(turn, at->edges[1]), v = rs_dot(turn, at->edges[0]);
    if (!(square > RS_LEAST_AREA_SQUARED && u >= -slack && v >= -slack && u + v <= square + slack))
        return false;

    at->weights[1] = u / square, at->weights[2] = v / square;
    at->weights[0] = 1 - at->weights[1] - at->weights[2];
    at->normal = rs_scale(area, 1 / sqrtf(square));
    at->distance = rs_dot(offset, at->normal);
    at->velocity = (rs_vec){0, 0, 0};
    for (uint32_t i = 0; i < 3; i++)
        at->velocity = rs_add_scaled(at->velocity, rs_quad_velocity(owner, corners[i]), at->weights[i]);
    at->speed_away = rs_dot(rs_sub(rs_quad_velocity(other, at->quad), at->velocity), at->normal);
    return rs_is_finite(at->distance + at->speed_away);
}

// ---- forces

// A batch of one actor's nodes against another's triangles.
typedef struct pressing {
    rs_actor *owner, *other;
    rs_contacts batch;
    const rs_triangle *triangles[RS_LANES];
    float weights[RS_LANES][3];
} pressing;

static void tally_on_triangle(pressing *work, uint32_t lane) {
    const rs_contacts *batch = &work->batch;
    const float *weights = work->weights[lane];
    uint32_t nearest = weights[1] > weights[0];
    uint32_t quad = work->triangles[lane]->quads[weights[2] > weights[nearest] ? 2 : nearest];
    rs_tally(work->owner, quad, batch->reaction.lane[lane], batch->slip.lane[lane], batch->surfaces[lane],
             work->other->handle);
    if (batch->hit >> lane & 1)
        rs_note_impact(work->owner, (rs_impact){rs_impact_speed(work->other, batch, lane), quad,
                                                batch->surfaces[lane], work->other->handle});
}

static void flush(pressing *work) {
    rs_actor *owner = work->owner, *other = work->other;
    rs_contacts *batch = &work->batch;
    if (!batch->count)
        return;
    RS_DISPATCH(owner->width, rs_solve_contacts)(other, batch);
    if (owner != other && rs_actor_is_live(other))
        rs_tally_contacts(other, batch);
    for (uint32_t lane = 0; lane < batch->count && rs_actor_is_live(owner); lane++) {
        rs_vec force = rs_lane_vec(&batch->force, lane);
        for (uint32_t i = 0; i < 3; i++) {
            rs_quad *sum = &owner->nodes.force[work->triangles[lane]->quads[i]];
            float weight = work->weights[lane][i];
            sum->x -= force.x * weight, sum->y -= force.y * weight, sum->z -= force.z * weight;
        }
        if (owner != other && batch->pressed >> lane & 1)
            tally_on_triangle(work, lane);
    }
    for (uint32_t lanes = owner != other ? batch->hit : 0; lanes; lanes &= lanes - 1)
        if (rs_impact_speed(other, batch, rs_lowest_bit(lanes)) >= RS_CRASH_SPEED)
            rs_entangle(owner, other);
    batch->count = 0;
}

static const rs_node_row *row_of(const rs_actor *actor, uint32_t quad) {
    return &actor->nodes.rows[quad / RS_LANES];
}

static bool can_move(const rs_actor *actor, uint32_t quad) {
    return row_of(actor, quad)->mobility.lane[rs_lane_of_quad(quad)] > 0;
}

// In 1/kg, of the triangle at the node. Content is tuned to the weighted mean of its corners' masses, which
// is less than their true effect; that is used only where some cannot move.
static float triangle_mobility(const rs_actor *owner, const uint32_t corners[3], const float weights[3]) {
    float mass = 0, mobility = 0;
    bool is_free = true;
    for (uint32_t i = 0; i < 3; i++) {
        float corner_mass = row_of(owner, corners[i])->mass.lane[rs_lane_of_quad(corners[i])];
        mass += rs_max(weights[i], 0) * corner_mass;
        if (can_move(owner, corners[i]))
            mobility += weights[i] * weights[i] / corner_mass;
        else
            is_free = false;
    }
    return is_free ? 1 / mass : mobility;
}

// A node that cannot move has no load of its own, so the triangle's stands in for it. False if that cannot
// move there either.
static bool mirror_load(pressing *work, uint32_t lane) {
    const rs_actor *owner = work->owner;
    const uint32_t *corners = work->triangles[lane]->quads;
    rs_vec acceleration = {0, 0, 0};
    float leverage = 0, mobility = 0;
    for (uint32_t i = 0; i < 3; i++) {
        if (!can_move(owner, corners[i]))
            continue;
        uint32_t node = owner->rig->layout.node_of_quad[corners[i]];
        float weight = work->weights[lane][i], per_mass = weight / rs_node_mass(owner, node);
        acceleration = rs_add_scaled(acceleration, rs_node_force(owner, node), per_mass);
        leverage += weight * weight;
        mobility += weight * per_mass;
    }
    if (!(leverage > LEAST_LEVERAGE))
        return false;
    work->batch.mass.lane[lane] = 1 / mobility;
    rs_set_lane_vec(&work->batch.force, lane, rs_scale(acceleration, -1 / mobility));
    return true;
}

// The law brakes slip but lets a steady push creep. So a load's distance from where it was put down counts as
// slip too. Parts of one vehicle, or of a coupled pair, are built to slide and are left alone.
static rs_vec pull_of_anchor(rs_touch *touch, const stance *at) {
    float u = at->weights[1] - touch->anchor[0], v = at->weights[2] - touch->anchor[1];
    rs_vec offset = rs_add_scaled(rs_scale(at->edges[0], u), at->edges[1], v);
    float distance = rs_length(offset), kept = distance > RS_ANCHOR_REACH ? RS_ANCHOR_REACH / distance : 1;
    if (kept < 1)
        touch->anchor[0] = at->weights[1] - u * kept, touch->anchor[1] = at->weights[2] - v * kept;
    return rs_scale(offset, kept * RS_ANCHOR_RATE);
}

static uint32_t surface_of(rs_actor *owner, const rs_triangle *triangle) {
    const rs_collision_model *model = owner->rig->collision;
    const rs_array *surfaces = &owner->scene->colliders->surfaces;
    rs_collision *state = owner->collision;
    for (uint32_t i = 0; state->surface_count != surfaces->count && i < model->surface_name_count; i++)
        state->surfaces[i] = (uint8_t)rs_surface_or_concrete(surfaces, model->surface_names[i]);
    state->surface_count = surfaces->count;
    return state->surfaces[triangle->name];
}

static void pack(pressing *work, rs_touch *touch, const stance *at, float depth) {
    rs_actor *owner = work->owner, *other = work->other;
    rs_contacts *batch = &work->batch;
    bool is_free = can_move(other, at->quad);
    if (!is_free || batch->count == RS_LANES || rs_contacts_have(batch, at->quad))
        flush(work);

    uint32_t lane = rs_pack_node(batch, other, at->quad);
    const rs_triangle *triangle = work->triangles[lane] = &owner->rig->collision->triangles[touch->triangle];
    memcpy(work->weights[lane], at->weights, sizeof at->weights);
    if (is_free) {
        batch->mass.lane[lane] /=
            1 + batch->mass.lane[lane] * triangle_mobility(owner, triangle->quads, at->weights);
    } else if (!mirror_load(work, lane)) {
        batch->count--;
        return;
    }
    rs_vec velocity = at->velocity;
    if (owner != other && !rs_actors_linked(owner, other))
        velocity = rs_sub(velocity, pull_of_anchor(touch, at));
    rs_set_lane_vec(&batch->surface_velocity, lane, velocity);
    rs_set_lane_vec(&batch->normal, lane, rs_scale(at->normal, touch->side));
    batch->surfaces[lane] = surface_of(owner, triangle);
    batch->others[lane] = owner->handle;
    // A triangle has no room for a layer of mud, so its solid part begins at once.
    batch->depth.lane[lane] =
        depth + rs_surface_at(owner->scene->colliders, batch->surfaces[lane])->values.mud_depth;
    batch->push_limit.lane[lane] = rs_min(depth - touch->allowance + RS_GENTLE_PUSH, RS_FIRM_PUSH);
    batch->room.lane[lane] = RS_ENDLESS_ROOM;
}

static bool would_hook(const pressing *work, const rs_touch *touch, const stance *at) {
    return touch->other && rs_are_entangled(work->owner, work->other) &&
           !rs_actors_linked(work->owner, work->other) &&
           rs_is_hook(work->owner, work->other, at->quad, rs_scale(at->normal, touch->side));
}

// False once they have parted.
static bool press(pressing *work, rs_touch *touch) {
    stance at;
    if (!measure(work->owner, work->other, touch, &at))
        return false;
    float range = work->owner->rig->collision->range, depth = range - touch->side * at.distance;
    if (depth < -MEMORY_GAP || depth > 2 * range + DEEPEST + 2 * fabsf(at.speed_away) * RS_STEP_SECONDS)
        return false;
    touch->allowance = rs_clamp(depth, 0, touch->allowance);
    if (depth >= 0 && !would_hook(work, touch, &at))
        pack(work, touch, &at, depth);
    return true;
}

// ---- memory

static uint32_t own_touch_count(const rs_collision *state) {
    uint32_t count = 0;
    while (count < state->touch_count && !state->touches[count].other)
        count++;
    return count;
}

static void keep_touches(rs_collision *state, uint32_t count) {
    state->partings += count != state->touch_count;
    state->touch_count = count;
}

void rs_press_own_touches(rs_actor *actor) {
    rs_collision *state = actor->collision;
    pressing work = {.owner = actor, .other = actor};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->touch_count; i++)
        if (state->touches[i].other || press(&work, &state->touches[i]))
            state->touches[kept++] = state->touches[i];
    keep_touches(state, kept);
    flush(&work);
}

// NULL unless it is in the island and the two still meet.
static rs_actor *find_partner(const rs_actor *owner, const rs_island *island, rigsim_actor handle) {
    const rs_actor *wanted = rs_scene_actor(owner->scene, handle);
    uint32_t low = 0, high = wanted ? island->count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        rs_actor *found = island->actors[middle];
        if (found == wanted)
            return found != owner && !found->blown_up && rs_triangles_meet(owner, found) ? found : NULL;
        if (found->slot < wanted->slot)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

// A touch is made by a node with the role for the pair, but a hook may have caught or let go since.
static bool still_has_role(const rs_actor *owner, const rs_actor *other, const rs_touch *touch) {
    if (touch->node >= other->rig->node_count)
        return false;
    uint32_t quad = rs_node_quad(other->rig, touch->node);
    rs_row_roles roles = other->rig->collision->roles[quad / RS_LANES];
    bool is_hull = owner->rig->collision->triangles[touch->triangle].is_hull;
    uint32_t lanes = !rs_actors_linked(owner, other) ? roles.others : is_hull ? 0 : roles.linked;
    return lanes >> rs_lane_of_quad(quad) & 1;
}

void rs_press_foreign_touches(rs_actor *owner, const rs_island *island) {
    rs_collision *state = owner->collision;
    uint32_t first = own_touch_count(state), kept = first;
    if (first == state->touch_count)
        return;
    pressing work = {.owner = owner};
    rigsim_actor partner = 0;
    for (uint32_t i = first; i < state->touch_count; i++) {
        rs_touch *touch = &state->touches[i];
        if (touch->other != partner) {
            flush(&work);
            work.batch.nodes = (rs_picks){{0}}; // spare lanes are read too, and this actor may be smaller
            work.other = find_partner(owner, island, partner = touch->other);
        }
        if (work.other && still_has_role(owner, work.other, touch) && press(&work, touch))
            state->touches[kept++] = *touch;
    }
    flush(&work);
    keep_touches(state, kept);
    state->met_others = kept > first;
}

// The side that it came from, unless most of its own body is on the other: then it has poked through
// somewhere, and holding it there would hook the two actors together.
static float choose_side(const rs_actor *owner, const rs_actor *other, const rs_touch *touch,
                         const stance *at) {
    if (owner->rig->collision->triangles[touch->triangle].is_hull)
        return 1;
    const rigsim_rig *rig = other->rig;
    uint32_t node = touch->node;
    uint32_t first = rig->beams_of_node.first[node], end = rig->beams_of_node.first[node + 1];
    int32_t votes = at->distance - at->speed_away * RS_STEP_SECONDS >= 0 ? OWN_VOTES : -OWN_VOTES;
    rs_vec corner = rs_add(at->corner, rs_point_sub(owner->origin, other->origin));
    for (uint32_t i = first; owner != other && end - first > OWN_VOTES && i < end; i++) {
        const rigsim_beam *beam = &rig->beams[rig->beams_of_node.items[i]];
        rs_vec neighbour = rs_node_position(other, beam->a == node ? beam->b : beam->a);
        if (!rs_beam_is_broken(other, rig->beams_of_node.items[i]))
            votes += rs_dot(rs_sub(neighbour, corner), at->normal) >= 0 ? 1 : -1;
    }
    return votes >= 0 ? 1 : -1;
}

static bool comes_before(const rs_touch *a, const rs_touch *b) {
    if (a->other != b->other)
        return a->other < b->other;
    return a->triangle != b->triangle ? a->triangle < b->triangle : a->node < b->node;
}

// Where it is among the touches, or where it would go.
static uint32_t place_of(const rs_collision *state, const rs_touch *touch) {
    uint32_t low = 0, high = state->touch_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (comes_before(&state->touches[middle], touch))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void press_without_memory(rs_actor *owner, rs_actor *other, rs_touch *touch) {
    pressing work = {.owner = owner, .other = other};
    press(&work, touch);
    flush(&work);
    owner->collision->overflows += owner->collision->overflows < INT32_MAX;
}

bool rs_note_touch(rs_actor *owner, rs_actor *other, uint32_t triangle, uint32_t quad) {
    rs_collision *state = owner->collision;
    rs_touch touch = {.other = other == owner ? 0 : other->handle,
                      .triangle = triangle,
                      .node = other->rig->layout.node_of_quad[quad]};
    uint32_t place = place_of(state, &touch);
    stance at;
    if (place < state->touch_count && !comes_before(&touch, &state->touches[place]))
        return true;
    if (!measure(owner, other, &touch, &at))
        return false;
    touch.side = choose_side(owner, other, &touch, &at);
    float earlier = touch.side * at.distance + rs_max(-touch.side * at.speed_away, 0) * RS_STEP_SECONDS;
    touch.allowance = rs_max(owner->rig->collision->range - earlier, 0);
    touch.anchor[0] = at.weights[1], touch.anchor[1] = at.weights[2];
    if (state->touch_count == state->touch_capacity) {
        press_without_memory(owner, other, &touch);
        return false;
    }
    memmove(&state->touches[place + 1], &state->touches[place],
            (state->touch_count++ - place) * sizeof touch);
    state->touches[place] = touch;
    return true;
}

void rs_forget_touches(rs_actor *owner, rigsim_actor other) {
    rs_collision *state = owner->collision;
    uint32_t kept = own_touch_count(state);
    for (uint32_t i = kept; other && i < state->touch_count; i++)
        if (state->touches[i].other != other)
            state->touches[kept++] = state->touches[i];
    keep_touches(state, kept);
}

// Another actor's node is checked when it is used, since that actor may not have been restored yet.
void rs_transfer_touches(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_archive_bool(archive, &state->met_others);
    rs_archive_below(archive, &state->touch_count, state->touch_capacity + 1);
    for (rs_touch *touch = state->touches; touch < state->touches + state->touch_count; touch++) {
        rs_archive_u64(archive, &touch->other);
        rs_archive_triangle(archive, actor->rig->collision, &touch->triangle);
        rs_archive_below(archive, &touch->node, touch->other ? RIGSIM_MAX_NODES : actor->rig->node_count);
        rs_archive_floats(archive, &touch->side, 1);
        rs_archive_floats(archive, &touch->allowance, 1);
        rs_archive_floats(archive, touch->anchor, 2);
        archive->failed |=
            fabsf(touch->side) != 1 || (touch > state->touches && !comes_before(touch - 1, touch));
    }
    if (archive->failed && rs_archive_restoring(archive))
        state->touch_count = 0;
}
