// The family's life, and its stages in outline.
#include "collision/collision.h"

#include "collision/actor_index.h"
#include "collision/anchors.h"
#include "collision/handling.h"
#include "collision/rigid_bodies.h"
#include "collision/solids.h"
#include "collision/wrecks.h"

// Room for pairs by default: so many, and more for each patch of the skin. Real vehicles fit it in a head-on
// crash at 15 m/s each.
static const uint32_t BASE_PAIRS[RS_LIST_KINDS] = {24, 128, 48};
static const uint32_t PAIRS_PER_PATCH[RS_LIST_KINDS] = {4, 4, 1};

enum {
    // A fine skin has more features within reach of each of another's: one pair more for so many patches.
    PATCHES_PER_CROWDING = 20,
    MOST_CROWDING = 10,
    PAIRS_PER_RIDGE = 6,
};

static const rigsim_key_info KEYS[] = {
    RS_CONTROL(RIGSIM_CONTROL_COLLISION_LAYERS, "collision_layers", "", RIGSIM_KEY_WHOLE, 0,
               RIGSIM_ALL_LAYERS, 0, "the layers that it is in, as bits; 0 stands for the first"),
    RS_CONTROL(RIGSIM_CONTROL_IGNORED_LAYERS, "ignored_layers", "", RIGSIM_KEY_WHOLE, 0, RIGSIM_ALL_LAYERS, 0,
               "the layers that it passes through, as bits"),
    RS_CONTROL(RIGSIM_CONTROL_CONTACT_EVENTS, "contact_events", "", RIGSIM_KEY_WHOLE, 0, 1, 0,
               "raises an event at each tick for each wheel, and the body, that touches anything"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_LOAD, "wheel_load", "N", RIGSIM_KEY_INDEXED,
              "the force with which the wheel presses on what it stands on"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SLIP, "wheel_slip", "m/s", RIGSIM_KEY_INDEXED,
              "how fast the wheel's tread slides over what it stands on"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SURFACE, "wheel_surface", "", RIGSIM_KEY_INDEXED | RIGSIM_KEY_WHOLE,
              "the number of the surface under the wheel; -1 in the air"),
    RS_SIGNAL(RIGSIM_SIGNAL_CONTACT_PAIRS, "contact_pairs", "", RIGSIM_KEY_INDEXED | RIGSIM_KEY_WHOLE,
              "pairs of features that it watches: 0 its own, 1 with actors, 2 with colliders' ridges"),
    RS_SIGNAL(RIGSIM_SIGNAL_CONTACT_TOUCHES, "contact_touches", "", RIGSIM_KEY_INDEXED | RIGSIM_KEY_WHOLE,
              "those of them that pushed in the last step"),
    RS_SIGNAL(RIGSIM_SIGNAL_SLIP_ANGLE, "slip_angle", "rad", 0, "how far right of its heading it moves"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE, "wheel_slip_angle", "rad", RIGSIM_KEY_INDEXED,
              "how far right of its own plane the wheel moves"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SLIP_RATIO, "wheel_slip_ratio", "", RIGSIM_KEY_INDEXED,
              "by what share the wheel's tread outruns its axle; -1 when locked"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_LONGITUDINAL_FORCE, "wheel_longitudinal_force", "N", RIGSIM_KEY_INDEXED,
              "the friction that pushes the wheel forward"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE, "wheel_lateral_force", "N", RIGSIM_KEY_INDEXED,
              "the friction that pushes the wheel to the right"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_TRAVEL, "wheel_travel", "m", RIGSIM_KEY_INDEXED,
              "how far the wheel has risen in the body from where it was described"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    if (key >= RIGSIM_SIGNAL_SLIP_ANGLE)
        return key == RIGSIM_SIGNAL_SLIP_ANGLE ? 1 : rig->wheel_count;
    if (key >= RIGSIM_SIGNAL_CONTACT_PAIRS)
        return RS_LIST_KINDS;
    return key >= RS_FIRST_SIGNAL ? rig->wheel_count : 1;
}

static uint32_t count_pairs(const rs_pair_list *list, bool only_pressed) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count += !only_pressed || list->pairs[i].flags & RS_PAIR_PRESSED;
    return count;
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    if (key >= RIGSIM_SIGNAL_SLIP_ANGLE)
        return rs_handling_signal(actor, key, index);
    if (key >= RIGSIM_SIGNAL_CONTACT_PAIRS)
        return count_pairs(&actor->collision->lists[index], key == RIGSIM_SIGNAL_CONTACT_TOUCHES);
    const rs_part_tally *tally = &actor->collision->tallies[index];
    return key == RIGSIM_SIGNAL_WHEEL_LOAD   ? tally->load
           : key == RIGSIM_SIGNAL_WHEEL_SLIP ? tally->slip
                                             : tally->last_surface;
}

static uint32_t patches_in(const rs_skin *skin, rs_role role) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < skin->patch_count; i++)
        count += skin->patches[i].roles[role] != 0;
    return count;
}

static uint32_t capacity_of(const rs_skin *skin, rs_list_kind kind, uint32_t asked) {
    static const rs_role ROLES[RS_LIST_KINDS] = {RS_MEETS_SELF, RS_MEETS_TIED, RS_MEETS_RIDGES};
    uint32_t features = skin->roles[ROLES[kind]];
    if (!features || (kind == RS_OWN_PAIRS && !(features & RS_NODE_FEATURES && features & RS_FACE_FEATURES)))
        return 0;
    uint32_t patches = patches_in(skin, ROLES[kind]),
             crowding = kind == RS_FOREIGN_PAIRS ? patches / PATCHES_PER_CROWDING : 0;
    uint32_t capacity =
        asked ? asked
              : BASE_PAIRS[kind] +
                    (PAIRS_PER_PATCH[kind] + (crowding < MOST_CROWDING ? crowding : MOST_CROWDING)) * patches;
    return capacity < RS_MOST_PAIRS ? capacity : RS_MOST_PAIRS;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    const rs_skin *skin = &rig->collision->skin;
    rs_collision state = {0};
    state.footholds.rows = RS_CARVE(carver, rs_foothold_row, rig->layout.row_count);
    state.tree.blocks = RS_CARVE(carver, rs_box_block, rs_tree_plan(&state.tree, skin->patch_count));
    state.footholds.shortlist.tree.blocks =
        RS_CARVE(carver, rs_box_block, rs_tree_plan(&state.footholds.shortlist.tree, RS_SHORTLIST_SIZE));
    state.watch.places = RS_CARVE(carver, rs_vecs, rig->collision->watch.block_count);
    state.tallies = RS_CARVE(carver, rs_part_tally, rig->wheel_count + 1);
    state.anchors = RS_CARVE(carver, rs_anchor, rs_anchor_capacity(rig));
    for (uint32_t kind = 0; kind < RS_LIST_KINDS; kind++) {
        state.lists[kind].capacity = capacity_of(skin, kind, actor->scene->contact_capacity);
        state.lists[kind].pairs = RS_CARVE(carver, rs_pair, state.lists[kind].capacity);
    }
    state.ridge_capacity = capacity_of(skin, RS_RIDGE_PAIRS, 0) / PAIRS_PER_RIDGE;
    state.ridge_capacity += !state.ridge_capacity; // a body borrows one for its nodes too
    state.ridges = RS_CARVE(carver, rs_ridge, state.ridge_capacity);
    state.watch.moved = RS_CARVE(carver, uint32_t, RS_WORDS_FOR(rig->layout.row_count * RS_LANES));
    state.wanted = RS_CARVE(carver, uint32_t, state.lists[RS_OWN_PAIRS].capacity ? skin->patch_count : 0);
    state.torn = RS_CARVE(carver, uint32_t, skin->patch_count);
    state.footholds.exact = RS_CARVE(carver, uint8_t, rig->layout.row_count);
    state.anchor_of_quad = RS_CARVE(carver, uint8_t, rig->layout.row_count * RS_LANES);
    state.surfaces = RS_CARVE(carver, uint8_t, skin->surface_name_count);
    actor->collision = rs_carve_copy(carver, &state, sizeof state);
}

static void moved(rs_actor *actor) {
    rs_collision *state = actor->collision;
    state->is_disturbed |= !state->is_restored;
    state->is_restored = false;
    rs_index_actor(actor);
}

void rs_collision_placed(rs_actor *actor) {
    actor->collision->is_placed = true;
}

static void reset(rs_actor *actor) {
    for (uint32_t part = 0; part <= actor->rig->wheel_count; part++)
        actor->collision->tallies[part].last_surface = -1;
    actor->collision->is_disturbed = actor->collision->is_placed = true;
    rs_index_actor(actor);
    actor->collision->pace = RS_FAST;
}

static void transfer_contacts(rs_actor *actor, rs_archive *archive) {
    rs_collision *state = actor->collision;
    rs_transfer_pairs(actor, archive);
    rs_transfer_tears(actor, archive);
    rs_transfer_company(&state->entangled, archive);
    rs_transfer_company(&state->parting, archive);
    rs_archive_words(archive, &state->hitch_group, 1);
    rs_archive_below(archive, &state->hitch_ticks, RS_HITCH_TICKS + 1);
    rs_archive_below(archive, &state->shaken_ticks, RS_SHAKEN_TICKS + 1);
    rs_archive_bool(archive, &state->has_crashed);
    rs_archive_bool(archive, &state->is_disturbed);
    rs_archive_bool(archive, &state->is_placed);
    rs_archive_bool(archive, &state->has_ticked);
    rs_archive_bool(archive, &actor->bus.is_hitched);
    rs_archive_below(archive, &state->buried_ticks, RS_BURIAL_TICKS + 1);
    if (rs_archive_restoring(archive))
        state->is_restored = true;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    // Actors that were saved against each other are not to be carried apart, even if their contacts are
    // dropped.
    if (rs_archive_restoring(archive))
        actor->collision->is_placed = false;
    rs_transfer_ledger(actor, archive);
    RS_CACHE(archive, "tallies")
        rs_transfer_tallies(actor, archive);
    rs_transfer_handling(actor, archive);
    RS_CACHE(archive, "anchors")
        rs_transfer_anchors(actor, archive);
    RS_CACHE(archive, "contacts")
        transfer_contacts(actor, archive);
}

const rs_family rs_collision_family = {
    .topic = RS_TOPIC_COLLISION,
    .keys = KEYS,
    .key_count = RS_COUNT_OF(KEYS),
    .compile = rs_compile_collision,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .moved = moved,
    .rebase = rs_rebase_anchors,
    .transfer = transfer,
    .open_scene = rs_open_colliders,
    .close_scene = rs_close_colliders,
    .transfer_scene = rs_transfer_colliders,
};

void rs_collision_begin(rs_scene *scene) {
    rs_broad_tidy(&scene->colliders->index);
}

void rs_collision_end(rs_scene *scene, uint32_t steps) {
    bool ends_tick = (scene->step + steps) % RIGSIM_STEPS_PER_TICK == 0;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (!actor)
            continue;
        rs_settle_ledger(actor, steps);
        if (ends_tick && !actor->asleep)
            rs_disentangle(actor);
    }
    rs_index_actors(scene);
    rs_index_bodies(scene->colliders, scene->step + steps);
    if (ends_tick)
        rs_index_advance(scene, scene->step + steps);
}

bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b) {
    rs_role role = rs_actors_linked(a, b) ? RS_MEETS_TIED : RS_MEETS_OTHERS;
    return rs_counterparts(a->rig->collision->skin.roles[role]) & b->rig->collision->skin.roles[role] &&
           rs_filters_meet(rs_actor_filter(a), rs_actor_filter(b));
}

rs_box rs_body_box(const rs_actor *actor) {
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        if (!rs_node_has_come_off(actor, node))
            box = rs_box_with(box, rs_node_position(actor, node));
    return box;
}

void rs_collision_tick(rs_actor *actor) {
    rs_collision *state = actor->collision;
    state->buried_ticks -= state->buried_ticks > 0;
    state->shaken_ticks -= state->shaken_ticks > 0;
    rs_tick_anchors(actor);
    rs_tick_ledger(actor);
    rs_follow_hitch(actor);
    rs_tear_skin(actor);
    rs_choose_pace(actor);
    state->has_ticked = true;
}

void rs_collision_stepped(rs_actor *actor) {
    actor->collision->is_disturbed = actor->collision->is_placed = false;
}

void rs_touch_colliders(rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_filter filter = rs_actor_filter(actor);
    if (actor->collision->anchor_count)
        rs_carry_anchors(actor->collision);
    for (uint32_t i = 0; i < colliders->plane_count; i++) {
        rs_collider *plane = rs_collider_at(colliders, colliders->planes[i]);
        if (rs_filters_meet(filter, rs_collider_filter(plane)))
            RS_DISPATCH(actor->width, rs_touch_plane)(actor, plane);
    }
    if (colliders->solid_count)
        RS_DISPATCH(actor->width, rs_touch_solids)(actor);
    if (actor->step % RIGSIM_STEPS_PER_TICK == RIGSIM_STEPS_PER_TICK - 1)
        rs_close_tallies(actor);
}
