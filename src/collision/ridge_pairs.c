// Lists the pairs between an actor's skin and the ridges near it.
#include "collision/pairs.h"
#include "collision/ridge_search.h"
#include "collision/solids.h"

typedef struct search {
    rs_ridge_search ridges; // first, so that a visit can find the rest
    rs_listing *listing;
    bool is_fitted;            // the actor's tree, and `box`
    rs_box box;                // in which its body is going
    rs_pair waiting[RS_LANES]; // with the ridge in hand
    uint32_t waiting_count;
} search;

// Debris is left out: it may be anywhere, and its nodes still meet colliders.
static void fit(search *work) {
    rs_actor *actor = work->listing->owner;
    RS_DISPATCH(actor->width, rs_fit_skin)(actor, RS_MEETS_RIDGES, (rs_vec){0, 0, 0}, work->listing->seconds);
    const rs_skin *skin = &actor->rig->collision->skin;
    work->box = actor->debris.count ? rs_box_empty() : actor->collision->tree.box;
    for (uint32_t index = 0; actor->debris.count && index < skin->patch_count; index++) {
        rs_box box = rs_tree_box(&actor->collision->tree, 0, index);
        if (skin->patches[index].roles[RS_MEETS_RIDGES] & ~actor->collision->torn[index] &&
            !rs_patch_is_debris(actor, index))
            work->box = rs_box_union(work->box, box);
    }
    work->is_fitted = true;
}

static void list_waiting(search *work) {
    rs_actor *actor = work->listing->owner;
    rs_pair_batch batch = {.owner = actor, .kind = RS_RIDGE_PAIRS, .count = work->waiting_count};
    for (uint32_t lane = 0; lane < batch.count; lane++)
        batch.pairs[lane] = &work->waiting[lane];
    for (uint32_t near = RS_DISPATCH(actor->width, rs_aim_ridge_pairs)(&batch, work->listing->seconds); near;
         near &= near - 1)
        rs_list_pair(work->listing, &work->waiting[rs_lowest_bit(near)]);
    work->waiting_count = 0;
}

// The ridge waits in the first free place, and takes that once a pair names it.
static void meet_patch(search *work, uint32_t index, uint32_t place, float reach, uint32_t kinds) {
    rs_actor *actor = work->listing->owner;
    const rs_patch *patch = &actor->rig->collision->skin.patches[index];
    uint32_t features = kinds & patch->roles[RS_MEETS_RIDGES] & ~actor->collision->torn[index];
    if (!features || (actor->debris.count && rs_patch_is_debris(actor, index)))
        return;
    features &= RS_DISPATCH(actor->width, rs_features_near_line)(
        actor, patch, &actor->collision->ridges[place], reach, work->listing->seconds);
    for (; features; features &= features - 1) {
        work->waiting[work->waiting_count++] = rs_ridge_pair(patch, rs_lowest_bit(features), place);
        if (work->waiting_count == RS_LANES)
            list_waiting(work);
    }
}

// A corner meets faces, and a line edges. A ball is both.
uint32_t rs_features_met(const rs_collider *collider, const rs_point ends[2]) {
    if (ends[0].x != ends[1].x || ends[0].y != ends[1].y || ends[0].z != ends[1].z)
        return RS_EDGE_FEATURES;
    const rigsim_collider_options *shape = &collider->options;
    bool is_ball = shape->shape == RIGSIM_SHAPE_SPHERE ||
                   (shape->shape == RIGSIM_SHAPE_CAPSULE && shape->half_extents[1] == 0);
    return is_ball ? RS_FACE_FEATURES | RS_EDGE_FEATURES : RS_FACE_FEATURES;
}

static void meet_ridge(rs_ridge_search *ridges, const rs_point ends[2], rs_ridge *ridge) {
    search *work = (search *)ridges;
    rs_actor *actor = work->listing->owner;
    const rs_collider *collider = ridges->collider;
    float speed = collider->travels ? rs_length(collider->velocity) +
                                          rs_length(collider->angular_velocity) * collider->radius
                                    : 0;
    float reach = ridge->range + RS_RIDGE_SLACK + speed * ridges->seconds;
    if (!work->is_fitted && !rs_clip_line(ends, rs_box_grown(ridges->reach, reach), ridge->ends))
        return;
    if (!work->is_fitted)
        fit(work);
    if (!(work->box.min.x <= work->box.max.x) ||
        !rs_clip_line(ends, rs_box_grown(work->box, 2 * reach), ridge->ends))
        return;
    for (uint32_t end = 0; end < 2; end++)
        ridge->velocities[end] = rs_collider_velocity(
            collider, rs_point_sub(rs_point_add(actor->origin, ridge->ends[end]), ridges->pose.position));
    ridge->surface = rs_face_surface(actor->scene->colliders, collider, ridge->surface);
    ridge->collider = collider->handle;
    ridge->travels = collider->travels;

    rs_collision *state = actor->collision;
    uint32_t place = state->ridge_count, kinds = rs_features_met(collider, ends);
    state->ridges[place] = *ridge;
    rs_box_walk walk = rs_walk_round_ridge(ridge, reach);
    for (uint32_t block, found;
         (found = RS_DISPATCH(actor->width, rs_next_overlaps)(&walk, &state->tree, &block));)
        for (; found; found &= found - 1)
            meet_patch(work, block * RS_LANES + rs_lowest_bit(found), place, reach, kinds);
    if (work->waiting_count)
        list_waiting(work);
}

// The body was measured at the last tick, so its reach allows for any surprise since.
void rs_find_ridge_pairs(rs_listing *listing) {
    const rs_actor *actor = listing->owner;
    float seconds = RS_TICK_SECONDS + listing->seconds;
    float margin = RS_SURPRISE_SPEED * seconds + (actor->scene->colliders->no_caches ? RS_SEARCH_RADIUS : 0);
    search work = {.ridges = {.scene = actor->scene,
                              .filter = rs_actor_filter(actor),
                              .origin = actor->origin,
                              .reach = rs_box_grown(
                                  rs_box_swept(actor->body_bounds, actor->body_velocities, seconds), margin),
                              .step = actor->step,
                              .seconds = listing->seconds,
                              .visit = meet_ridge},
                   .listing = listing};
    rs_search_ridges(&work.ridges);
}
