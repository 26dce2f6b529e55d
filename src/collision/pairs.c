// The lists of pairs: when each is made again, what it hands on, and how it is stored.
#include "collision/pairs.h"

#include "collision/collision.h"
#include "collision/wrecks.h"

#include <string.h>

static const rs_vec STILL = {0, 0, 0};

// A ridge is known from one list to the next by the way that it faces.
static uint32_t lasting_partner(const rs_listing *listing, const rs_pair *pair) {
    if (listing->kind != RS_RIDGE_PAIRS)
        return pair->partner;
    rs_vec outward = listing->owner->collision->ridges[pair->partner].outward;
    return (uint32_t)(10 * (outward.x + 2)) << 16 | (uint32_t)(10 * (outward.y + 2)) << 8 |
           (uint32_t)(10 * (outward.z + 2));
}

static bool has_moved(const rs_actor *actor, const rs_pair *pair) {
    uint32_t quads = actor->rig->layout.row_count * RS_LANES;
    for (uint32_t i = 0; i < 4; i++)
        if (pair->quads[i] >= quads || rs_bit_is_set(actor->collision->watch.moved, pair->quads[i]))
            return true;
    return false;
}

// An actor's own pairs stay, but for those with a node that has moved.
static void begin_listing(rs_listing *listing, rs_actor *owner, rs_list_kind kind, uint32_t steps) {
    rs_pair_list *list = &owner->collision->lists[kind];
    uint32_t kept = 0;
    listing->owner = owner, listing->kind = kind;
    listing->seconds = (float)steps * RS_STEP_SECONDS;
    listing->crossed_count = listing->known = 0;
    listing->may_press = kind != RS_FOREIGN_PAIRS;
    for (const rs_pair *pair = list->pairs; pair < list->pairs + list->count; pair++) {
        if (kind == RS_OWN_PAIRS && !has_moved(owner, pair)) {
            list->pairs[kept++] = *pair;
        } else if (pair->flags & RS_PAIR_CROSSED && listing->crossed_count < RS_MOST_CROSSED) {
            listing->crossed[listing->crossed_count] = *pair;
            listing->crossed[listing->crossed_count++].partner = lasting_partner(listing, pair);
        }
    }
    list->count = kept;
    list->is_stale = false;
}

static void recall_side(const rs_listing *listing, rs_pair *pair) {
    for (const rs_pair *old = listing->crossed; old < listing->crossed + listing->crossed_count; old++) {
        if (memcmp(old->quads, pair->quads, sizeof pair->quads) == 0 &&
            old->partner == lasting_partner(listing, pair) &&
            !((old->flags ^ pair->flags) & (RS_PAIR_EDGES | RS_PAIR_SWAPPED))) {
            memcpy(pair->normal, old->normal, sizeof pair->normal);
            pair->wait = 0;
        }
    }
}

void rs_list_pair(rs_listing *listing, rs_pair *pair) {
    rs_collision *state = listing->owner->collision;
    rs_pair_list *list = &state->lists[listing->kind];
    if (listing->known) {
        listing->known--;
        return;
    }
    recall_side(listing, pair);
    // The last place for a ridge is only ever lent.
    if (list->count < list->capacity &&
        (listing->kind != RS_RIDGE_PAIRS || pair->partner + 1 < state->ridge_capacity)) {
        list->pairs[list->count++] = *pair;
        state->ridge_count = listing->kind == RS_RIDGE_PAIRS ? pair->partner + 1 : state->ridge_count;
        return;
    }
    list->is_stale = true;
    if (!listing->may_press)
        return;
    rs_press_pair(listing->owner, listing->kind, pair);
    state->overflows += pair->flags & RS_PAIR_PRESSED && state->overflows < INT32_MAX;
}

static bool is_due(const rs_actor *actor, rs_list_kind kind, uint32_t period) {
    return actor->step % period == 0 || actor->collision->lists[kind].is_stale ||
           actor->collision->is_disturbed;
}

// ---- an actor by itself

static void want_moved_features(const rs_actor *actor) {
    const rs_skin *skin = &actor->rig->collision->skin;
    const rs_collision *state = actor->collision;
    for (uint32_t index = 0; index < skin->patch_count; index++) {
        const rs_patch *patch = &skin->patches[index];
        uint32_t nodes = 0;
        for (uint32_t lane = 0; patch->roles[RS_MEETS_SELF] && lane < RS_LANES; lane++)
            nodes |= (uint32_t)rs_bit_is_set(state->watch.moved, rs_picked_quad(&patch->nodes, lane)) << lane;
        state->wanted[index] =
            rs_features_at(patch, nodes) & patch->roles[RS_MEETS_SELF] & ~state->torn[index];
    }
}

static void list_own_pairs(rs_actor *actor) {
    rs_collision *state = actor->collision;
    if (!RS_DISPATCH(actor->width, rs_watch_shape)(actor,
                                                   state->lists[RS_OWN_PAIRS].is_stale || state->is_placed))
        return;
    rs_listing listing;
    rs_vec drift = rs_quad_velocity(actor, actor->rig->collision->watch.frame_quads[0]);
    begin_listing(&listing, actor, RS_OWN_PAIRS, RS_OWN_LISTING_STEPS);
    want_moved_features(actor);
    RS_DISPATCH(actor->width, rs_fit_skin)(actor, RS_MEETS_SELF, drift, listing.seconds);
    RS_DISPATCH(actor->width, rs_find_own_pairs)(&listing, drift);
}

void rs_touch_self(rs_actor *actor) {
    if (!actor->collision->lists[RS_OWN_PAIRS].capacity ||
        actor->scene->flags & RIGSIM_WORLD_NO_SELF_COLLISION)
        return;
    if (is_due(actor, RS_OWN_PAIRS, RS_OWN_LISTING_STEPS))
        list_own_pairs(actor);
    rs_press_pairs(actor, RS_OWN_PAIRS);
}

void rs_touch_ridges(rs_actor *actor) {
    rs_collision *state = actor->collision;
    if (!state->lists[RS_RIDGE_PAIRS].capacity)
        return;
    if (is_due(actor, RS_RIDGE_PAIRS, RS_LISTING_STEPS)) {
        rs_listing listing;
        begin_listing(&listing, actor, RS_RIDGE_PAIRS, RS_LISTING_STEPS);
        state->ridge_count = state->ridge_age = 0;
        if (actor->scene->colliders->solid_count)
            rs_find_ridge_pairs(&listing);
    }
    rs_press_pairs(actor, RS_RIDGE_PAIRS);
    state->ridge_age += state->ridge_age < RIGSIM_STEPS_PER_TICK;
}

// ---- actors against each other

void rs_choose_pace(rs_actor *actor) {
    float speed = rs_length(rs_node_velocity(actor, rs_anchor_node(actor)));
    rs_collision *state = actor->collision;
    uint32_t pace = state->has_crashed ? RS_BRISK : state->shaken_ticks ? RS_JOSTLING : RS_CALM;
    while (pace < RS_FAST && !(speed < RS_PACES[pace].speed))
        pace++;
    state->pace = pace;
    state->has_crashed = false;
    state->is_crowded &= state->lists[RS_FOREIGN_PAIRS].count > state->lists[RS_FOREIGN_PAIRS].capacity / 2;
}

static uint32_t period_of(const rs_actor *actor) {
    return actor->collision->is_crowded ? RS_LISTING_STEPS : RS_PACES[actor->collision->pace].period;
}

// The pairs of two actors are listed by the one with the faster pace, or else has more room. Equals take
// turns.
static bool lists_for(const rs_actor *owner, const rs_actor *other) {
    if (owner->collision->pace != other->collision->pace)
        return owner->collision->pace > other->collision->pace;
    uint32_t room = owner->collision->lists[RS_FOREIGN_PAIRS].capacity,
             other_room = other->collision->lists[RS_FOREIGN_PAIRS].capacity;
    return room != other_room ? room > other_room
                              : (owner->slot < other->slot) == ((owner->slot + other->slot) % 2 == 0);
}

static bool may_touch(const rs_actor *owner, const rs_actor *other) {
    return owner != other && !other->blown_up && lists_for(owner, other) &&
           rs_boxes_overlap(
               owner->collision->tree.box,
               rs_box_moved(other->collision->tree.box, rs_point_sub(other->origin, owner->origin))) &&
           (rs_actor_is_live(owner) || rs_actor_is_live(other)) && rs_actors_may_meet(owner, other) &&
           rs_role_between(owner, other) != RS_ROLES;
}

// The host's moving an actor concerns only those near it, whoever else is in its island.
static bool has_disturbed_neighbour(const rs_actor *owner, const rs_island *island) {
    for (rs_actor **other = island->actors; other < island->actors + island->count; other++)
        if ((*other)->collision->is_disturbed && may_touch(owner, *other))
            return true;
    return false;
}

static uint32_t steps_to_last(const rs_actor *actor, uint32_t period) {
    return period - (uint32_t)(actor->step % period);
}

bool rs_begin_listings(const rs_island *island) {
    rs_actor **first = island->actors, **end = first + island->count;
    const bool may_meet = island->count > 1 && !((*first)->scene->flags & RIGSIM_WORLD_NO_ACTOR_COLLISION);
    bool any_due = false;
    for (rs_actor **actor = first; actor < end; actor++) {
        rs_pair_list *list = &(*actor)->collision->lists[RS_FOREIGN_PAIRS];
        if (may_meet)
            any_due |= is_due(*actor, RS_FOREIGN_PAIRS, period_of(*actor));
        else
            list->count = 0, list->is_stale = false;
    }
    if (any_due)
        rs_part_overlaps(island);
    return any_due;
}

void rs_fit_for_listing(rs_actor *actor) {
    float seconds = (float)steps_to_last(actor, RS_PACES[actor->collision->pace].period) * RS_STEP_SECONDS;
    RS_DISPATCH(actor->width, rs_fit_skin)(actor, RS_MEETS_TIED, STILL, seconds);
}

static void find_pairs_with(rs_listing *listing, rs_actor *other) {
    rs_actor *owner = listing->owner;
    if (may_touch(owner, other))
        RS_DISPATCH(owner->width, rs_find_pairs)(listing, other, rs_role_between(owner, other));
}

// It stops at the partner whose pairs do not all fit, since it may not push them yet.
void rs_list_foreign_pairs(rs_actor *owner, const rs_island *island) {
    rs_collision *state = owner->collision;
    const rs_pair_list *list = &state->lists[RS_FOREIGN_PAIRS];
    if (owner->blown_up ||
        !(is_due(owner, RS_FOREIGN_PAIRS, period_of(owner)) || has_disturbed_neighbour(owner, island)))
        return;
    rs_listing listing;
    begin_listing(&listing, owner, RS_FOREIGN_PAIRS, steps_to_last(owner, period_of(owner)));
    for (uint32_t other = 0; other < island->count && !list->is_stale; other++) {
        state->last_partner = other, state->count_before_last = list->count;
        find_pairs_with(&listing, island->actors[other]);
    }
}

static void press_overflow(rs_actor *owner, const rs_island *island) {
    rs_collision *state = owner->collision;
    rs_listing listing = {.owner = owner,
                          .kind = RS_FOREIGN_PAIRS,
                          .seconds = (float)steps_to_last(owner, period_of(owner)) * RS_STEP_SECONDS,
                          .known = state->lists[RS_FOREIGN_PAIRS].count - state->count_before_last,
                          .may_press = true};
    for (uint32_t other = state->last_partner; other < island->count; other++)
        find_pairs_with(&listing, island->actors[other]);
    state->is_crowded = true;
}

void rs_touch_actors(const rs_island *island) {
    for (rs_actor **actor = island->actors; island->count > 1 && actor < island->actors + island->count;
         actor++) {
        if ((*actor)->blown_up)
            continue;
        if ((*actor)->collision->lists[RS_FOREIGN_PAIRS].is_stale)
            press_overflow(*actor, island);
        rs_press_pairs(*actor, RS_FOREIGN_PAIRS);
    }
}

// ---- snapshots

static void transfer_ridge(rs_ridge *ridge, rs_archive *archive, const rs_colliders *colliders) {
    for (uint32_t end = 0; end < 2; end++) {
        rs_archive_vec(archive, &ridge->ends[end]);
        rs_archive_vec(archive, &ridge->velocities[end]);
    }
    rs_archive_vec(archive, &ridge->outward);
    rs_archive_floats(archive, &ridge->cone, 1);
    rs_archive_floats(archive, &ridge->range, 1);
    rs_archive_words(archive, &ridge->surface, 1);
    rs_archive_bool(archive, &ridge->is_round);
    rs_archive_bool(archive, &ridge->travels);
    // It only says whom to tell, and peers that stream colliders need not have the same handles for them.
    if (archive->mode != RS_ARCHIVE_HASH)
        rs_archive_u64(archive, &ridge->collider);
    archive->failed |= !(rs_length(ridge->outward) < 2);
    if (rs_archive_restoring(archive) && ridge->surface >= colliders->surfaces.count)
        ridge->surface = RIGSIM_SURFACE_CONCRETE;
}

// Nodes and actors are checked at each use, since a slot may have a new actor by then.
static void transfer_list(rs_pair_list *list, rs_archive *archive, uint32_t partner_limit) {
    rs_archive_bool(archive, &list->is_stale);
    rs_archive_below(archive, &list->count, RS_MOST_PAIRS + 1);
    for (uint32_t i = 0; i < list->count && !archive->failed; i++) {
        rs_pair spare = {0}, *pair = i < list->capacity ? &list->pairs[i] : &spare;
        uint32_t small[2] = {pair->flags | (uint32_t)pair->wait << 8 | (uint32_t)pair->surface << 16, 0};
        for (uint32_t axis = 0; axis < 3; axis++)
            small[1] |= (uint32_t)(pair->normal[axis] - INT8_MIN) << 8 * axis;
        rs_archive_words(archive, pair->quads, 4);
        rs_archive_below(archive, &pair->partner, partner_limit);
        rs_archive_words(archive, small, 2);
        if (!rs_archive_restoring(archive))
            continue;
        pair->flags = small[0] & RS_PAIR_FLAGS;
        pair->wait = (uint8_t)(small[0] >> 8), pair->surface = (uint8_t)(small[0] >> 16);
        for (uint32_t axis = 0; axis < 3; axis++)
            pair->normal[axis] = (int8_t)((int32_t)(small[1] >> 8 * axis & UINT8_MAX) + INT8_MIN);
    }
    // The world that saved it may have had more room.
    if (rs_archive_restoring(archive) && (list->count > list->capacity || archive->failed))
        list->count = 0, list->is_stale = true;
}

void rs_transfer_pairs(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_transfer_watch(actor, archive);
    rs_archive_bool(archive, &state->is_crowded);
    rs_archive_below(archive, &state->pace, RS_PACE_COUNT);
    rs_archive_below(archive, &state->ridge_count, state->ridge_capacity ? state->ridge_capacity : 1);
    rs_archive_below(archive, &state->ridge_age, RIGSIM_STEPS_PER_TICK + 1);
    for (uint32_t i = 0; i < state->ridge_count; i++)
        transfer_ridge(&state->ridges[i], archive, actor->scene->colliders);
    for (uint32_t kind = 0; kind < RS_LIST_KINDS; kind++)
        transfer_list(&state->lists[kind], archive, kind == RS_RIDGE_PAIRS ? state->ridge_count : UINT32_MAX);
}
