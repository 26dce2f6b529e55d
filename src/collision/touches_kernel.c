// Decides when the lists of near pairs must be made again: when measured movement has used up their margin.
#include "collision/pairs.h"

static const float SLACK = 0.01f; // m added to every radius, for rounding and the overlap of triangles

// A rig's own list allows each node this much movement, in the rig's frame. The margin grows while the list
// keeps failing, and shrinks while it holds.
static const float LEAST_OWN_MARGIN = 0.004f; // m
static const float MOST_OWN_MARGIN = 0.25f;   // m
static const uint32_t SHORT_LIFE = 400;       // steps
static const uint32_t LONG_LIFE = 4000;       // steps

static const float ENDLESS_MARGIN = 1e6f; // m

// An island's lists allow this much closing between any two points.
static const float LEAST_ISLAND_MARGIN = 0.03f; // m
static const float MOST_ISLAND_MARGIN = 0.4f;   // m

RS_INLINE float greatest_lane(wide a) {
    rs_floats all;
    w_store(&all, a);
    const float *f = all.lane;
    return rs_max(rs_max(rs_max(f[0], f[4]), rs_max(f[1], f[5])),
                  rs_max(rs_max(f[2], f[6]), rs_max(f[3], f[7])));
}

// ---- a rig against itself

// Any rotation would be safe. One that follows the rig keeps the list good through turns.
static rs_basis frame_of(const rs_actor *actor) {
    const uint32_t *quads = actor->rig->collision->frame_quads;
    rs_vec origin = rs_quad_position(actor, quads[0]);
    rs_vec x = rs_unit(rs_sub(rs_quad_position(actor, quads[1]), origin));
    rs_vec across = rs_across(rs_sub(rs_quad_position(actor, quads[2]), origin), x);
    if (!(rs_dot(x, x) > 0.5f && rs_dot(across, across) > SLACK * SLACK))
        return (rs_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_vec y = rs_unit(across);
    return (rs_basis){x, y, rs_cross(x, y)};
}

RS_INLINE wide3 in_frame(const rs_actor *actor, const rs_picks *nodes, wide3 origin) {
    const rs_basis *frame = &actor->collision->frame;
    wide3 offset = fetch_between(actor->nodes.position, nodes, origin);
    return (wide3){w3_dot(offset, w3_all(frame->x)), w3_dot(offset, w3_all(frame->y)),
                   w3_dot(offset, w3_all(frame->z))};
}

RS_INLINE bool keeps_shape(const rs_actor *actor) {
    const rs_collision_model *model = actor->rig->collision;
    const rs_collision *state = actor->collision;
    wide3 origin = w3_all(rs_quad_position(actor, model->frame_quads[0]));
    wide most = w_all(0);
    for (uint32_t i = 0; i < model->watched_blocks; i++) {
        wide3 moved = w3_sub(in_frame(actor, &model->watched[i], origin), w3_load(&state->shape[i]));
        most = w_max(w3_dot(moved, moved), most);
    }
    return w_bits(w_at_most(most, w_all(state->own_pairs.margin * state->own_pairs.margin))) == 0xff;
}

static float next_own_margin(const rs_collision *state) {
    const rs_pair_list *list = &state->own_pairs;
    float factor = !list->holds || state->shape_age >= LONG_LIFE                        ? 0.6f
                   : state->shape_age < SHORT_LIFE && 2 * list->count <= list->capacity ? 1.5f
                                                                                        : 1;
    return rs_clamp(list->margin * factor, LEAST_OWN_MARGIN, MOST_OWN_MARGIN);
}

static void list_own_pairs(rs_actor *actor) {
    const rs_collision_model *model = actor->rig->collision;
    rs_collision *state = actor->collision;
    wide3 origin = w3_all(rs_quad_position(actor, model->frame_quads[0]));
    wide3 velocity = w3_all(rs_quad_velocity(actor, model->frame_quads[0]));
    wide fastest = w_all(0);
    for (uint32_t i = 0; i < model->watched_blocks; i++) {
        w3_store(&state->shape[i], in_frame(actor, &model->watched[i], origin));
        wide3 relative = fetch_between(actor->nodes.velocity, &model->watched[i], velocity);
        fastest = w_max(w3_dot(relative, relative), fastest);
    }
    rs_pair_list *list = &state->own_pairs;
    list->margin = next_own_margin(state);
    list->count = 0;
    list->holds = true;
    state->shape_age = 0;
    // Node and triangle may each use the margin, and a path that cuts a corner of it half as much again.
    float travel = 2 * sqrtf(greatest_lane(fastest)) * RS_STEP_SECONDS;
    rs_box everywhere = {rs_box_empty().max, rs_box_empty().min};
    float margin = actor->scene->colliders->no_caches ? ENDLESS_MARGIN : rs_max(3 * list->margin, travel);
    list_pairs(actor, list, actor, everywhere, model->range + SLACK + margin);
}

static void renew_own_pairs(rs_actor *actor, bool is_due) {
    actor->collision->frame = frame_of(actor);
    if (is_due || !keeps_shape(actor))
        list_own_pairs(actor);
}

void RS_KERNEL(rs_find_own_touches)(rs_actor *actor) {
    rs_collision *state = actor->collision;
    bool is_due =
        !state->own_pairs.holds || ++state->shape_age >= LONG_LIFE || actor->scene->colliders->no_caches;
    if (RS_RARELY(is_due || !keeps_shape(actor)))
        renew_own_pairs(actor, is_due);
    if (state->own_pairs.count)
        test_pairs(actor, &state->own_pairs);
}

// ---- an island's actors against each other

// The most by which any two of its points came closer in the last step.
static float closing_in_island(const rs_island *island) {
    float first = 0, second = 0;
    for (uint32_t i = 0; i < island->count; i++) {
        const rs_actor *actor = island->actors[i];
        wide most = w_all(0);
        for (uint32_t row = 0; !actor->blown_up && row < actor->rig->layout.row_count; row++) {
            wide3 velocity = w3_load(&actor->nodes.rows[row].velocity);
            most = w_max(w3_dot(velocity, velocity), most);
        }
        float square = greatest_lane(most);
        second = rs_max(second, rs_min(first, square));
        first = rs_max(first, square);
    }
    return (sqrtf(first) + sqrtf(second)) * RS_STEP_SECONDS;
}

static rs_box box_of(const rs_actor *actor) {
    wide3 any = w3_all(rs_node_position(actor, 0)), low = any, high = any;
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        const rs_node_row *nodes = &actor->nodes.rows[row];
        wide3 at = w3_select(w_greater(w_load(&nodes->mass), w_all(0)), w3_load(&nodes->position), any);
        low = (wide3){w_min(low.x, at.x), w_min(low.y, at.y), w_min(low.z, at.z)};
        high = (wide3){w_max(high.x, at.x), w_max(high.y, at.y), w_max(high.z, at.z)};
    }
    return (rs_box){
        {-greatest_lane(w_negate(low.x)), -greatest_lane(w_negate(low.y)), -greatest_lane(w_negate(low.z))},
        {greatest_lane(high.x), greatest_lane(high.y), greatest_lane(high.z)}};
}

// `age` is how far things may have moved since the boxes were measured.
static void list_foreign_pairs(rs_actor *owner, const rs_island *island, float margin, float age) {
    rs_pair_list *list = &owner->collision->foreign_pairs;
    float radius = owner->rig->collision->range + SLACK + margin;
    rs_box box = rs_box_grown(owner->collision->box, radius + age);
    list->count = 0;
    for (uint32_t i = 0; i < island->count; i++) {
        rs_actor *other = island->actors[i];
        if (other != owner && !other->blown_up &&
            rs_boxes_overlap(
                box, rs_box_moved(other->collision->box, rs_point_sub(other->origin, owner->origin))) &&
            rs_triangles_meet(owner, other))
            list_pairs(owner, list, other, box, radius);
    }
}

// An actor in a crowd, whose list would overflow, takes a smaller margin and renews it more often. A list's
// `margin` is here the island's closing at which it runs out.
static void renew_foreign_pairs(rs_actor *owner, const rs_island *island, float closing) {
    const rs_collision *shared = island->actors[0]->collision;
    rs_collision *state = owner->collision;
    rs_pair_list *list = &state->foreign_pairs;
    float spare =
        rs_max(shared->island_margin - shared->island_closing - closing, 0) * (1 - state->foreign_cut);
    list->holds = true;
    list->margin = shared->island_closing + closing + spare;
    list_foreign_pairs(owner, island, owner->scene->colliders->no_caches ? ENDLESS_MARGIN : closing + spare,
                       shared->island_closing);
    if (!list->holds)
        state->foreign_cut = 0.5f + 0.5f * state->foreign_cut;
    else if (4 * list->count < 3 * list->capacity)
        state->foreign_cut = rs_max(1.25f * state->foreign_cut - 0.26f, 0);
}

// The lists last for one run of steps at most, since the host may change anything between runs.
void RS_KERNEL(rs_touch_in_island)(const rs_island *island) {
    const rs_actor *leader = island->actors[0];
    const rs_colliders *colliders = leader->scene->colliders;
    rs_collision *shared = leader->collision;
    uint32_t steps_done = (uint32_t)(leader->step - leader->scene->step);
    float closing = closing_in_island(island);

    // A pair that has just crossed is as much as one step's closing apart.
    shared->island_closing += closing;
    bool is_due = steps_done == 0 || !(shared->island_closing + closing <= shared->island_margin);
    if (is_due) {
        float expected = 1.25f * closing * (float)(colliders->run_steps - steps_done);
        shared->island_margin = closing + rs_clamp(expected, LEAST_ISLAND_MARGIN, MOST_ISLAND_MARGIN);
        shared->island_closing = 0;
        for (uint32_t i = 0; i < island->count; i++)
            island->actors[i]->collision->box = box_of(island->actors[i]);
    }
    for (uint32_t i = 0; i < island->count; i++) {
        rs_actor *owner = island->actors[i];
        rs_pair_list *list = &owner->collision->foreign_pairs;
        if (!list->capacity || owner->blown_up)
            continue;
        if (is_due || !list->holds || shared->island_closing + closing > list->margin || colliders->no_caches)
            renew_foreign_pairs(owner, island, closing);
        test_pairs(owner, list);
        rs_press_foreign_touches(owner, island);
    }
}
