// The family's life, and its stages in outline.
#include "collision/collision.h"

#include "collision/anchors.h"
#include "collision/solids.h"
#include "collision/touches.h"
#include "collision/wrecks.h"

// Room for touches by default, and for blocks of near pairs: so many, and more for each triangle.
enum {
    BASE_TOUCHES = 24,
    TOUCHES_PER_TRIANGLE = 1,
    BASE_PAIR_BLOCKS = 6,
    FEW_TRIANGLES = 24, // the first so many count twice, since few triangles are large ones
    MOST_CAPACITY = 1 << 16,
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
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    return key >= RS_FIRST_SIGNAL ? rig->wheel_count : 1;
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rs_part_tally *tally = &actor->collision->tallies[index];
    return key == RIGSIM_SIGNAL_WHEEL_LOAD   ? tally->load
           : key == RIGSIM_SIGNAL_WHEEL_SLIP ? tally->slip
                                             : tally->last_surface;
}

static uint32_t limited(uint32_t capacity) {
    return capacity < MOST_CAPACITY ? capacity : MOST_CAPACITY;
}

static rs_pair_list carve_pairs(rs_carver *carver, uint32_t capacity) {
    return (rs_pair_list){.blocks = RS_CARVE(carver, rs_pair_block, capacity), .capacity = capacity};
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    const rs_collision_model *model = rig->collision;
    uint32_t triangles = limited(model->triangle_count), asked = actor->scene->contact_capacity;
    rs_collision state = {0};
    state.clearance = RS_CARVE(carver, rs_floats, rig->layout.row_count);
    state.shape = RS_CARVE(carver, rs_vecs, model->watched_blocks);
    state.tallies = RS_CARVE(carver, rs_part_tally, rig->wheel_count + 1);
    state.touch_capacity =
        !triangles ? 0 : limited(asked ? asked : BASE_TOUCHES + TOUCHES_PER_TRIANGLE * triangles);
    state.touches = RS_CARVE(carver, rs_touch, state.touch_capacity);
    state.anchors = RS_CARVE(carver, rs_anchor, rs_anchor_capacity(rig));
    state.own_pairs = carve_pairs(carver, limited(2 * model->watched_blocks));
    state.foreign_pairs = carve_pairs(
        carver,
        triangles ? BASE_PAIR_BLOCKS + (triangles < FEW_TRIANGLES ? 2 * triangles : FEW_TRIANGLES + triangles)
                  : 0);
    state.hint_of_quad = RS_CARVE(carver, uint8_t, rig->layout.row_count * RS_LANES);
    state.anchor_of_quad = RS_CARVE(carver, uint8_t, rig->layout.row_count * RS_LANES);
    state.surfaces = RS_CARVE(carver, uint8_t, model->surface_name_count);
    actor->collision = rs_carve_copy(carver, &state, sizeof state);
}

static void release(rs_actor *actor) {
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++)
        if (actor->scene->actors[slot])
            rs_forget_touches(actor->scene->actors[slot], actor->handle);
}

static void drop_caches(rs_actor *actor) {
    actor->collision->cleared_until = UINT64_MAX;
    actor->collision->own_pairs.holds = false;
}

static void reset(rs_actor *actor) {
    for (uint32_t part = 0; part <= actor->rig->wheel_count; part++)
        actor->collision->tallies[part].last_surface = -1;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    RS_CACHE(archive, "tallies")
        rs_transfer_tallies(actor, archive);
    RS_CACHE(archive, "anchors")
        rs_transfer_anchors(actor, archive);
    RS_CACHE(archive, "contacts") {
        rs_transfer_touches(actor, archive);
        rs_archive_below(archive, &actor->collision->partner_count, RS_PARTNERS + 1);
        for (uint32_t i = 0; i < actor->collision->partner_count; i++)
            rs_archive_u64(archive, &actor->collision->partners[i]);
        rs_archive_bool(archive, &actor->collision->has_ticked);
        rs_archive_below(archive, &actor->collision->buried_ticks, RS_BURIAL_TICKS + 1);
    }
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
    .release = release,
    .moved = drop_caches,
    .rebase = rs_rebase_anchors,
    .transfer = transfer,
    .open_scene = rs_open_colliders,
    .close_scene = rs_close_colliders,
    .transfer_scene = rs_transfer_colliders,
};

void rs_collision_begin(rs_scene *scene, uint32_t steps) {
    scene->colliders->run_steps = steps;
    rs_index_refresh(scene->colliders, scene->step);
}

void rs_collision_end(rs_scene *scene, uint32_t steps) {
    bool ends_tick = (scene->step + steps) % RIGSIM_STEPS_PER_TICK == 0;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (!actor || actor->asleep)
            continue;
        rs_settle_ledger(actor);
        if (ends_tick)
            rs_disentangle(actor);
    }
    if (ends_tick)
        rs_index_advance(scene, scene->step + steps);
}

bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b) {
    return rs_triangles_meet(a, b) || rs_triangles_meet(b, a);
}

void rs_collision_tick(rs_actor *actor) {
    rs_collision *state = actor->collision;
    if (state->buried_ticks)
        state->buried_ticks--;
    // Alone in its island, it has had no chance to see that the others have left.
    if (!state->met_others)
        rs_forget_touches(actor, 0);
    state->met_others = false;
    rs_tick_anchors(actor);
    state->has_ticked = true;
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

void rs_touch_self(rs_actor *actor) {
    if (!actor->rig->collision->watched_blocks || actor->scene->flags & RIGSIM_WORLD_NO_SELF_COLLISION)
        return;
    RS_DISPATCH(actor->width, rs_find_own_touches)(actor);
    if (actor->collision->touch_count && !actor->collision->touches[0].other)
        rs_press_own_touches(actor);
}

void rs_touch_actors(const rs_island *island) {
    const rs_scene *scene = island->actors[0]->scene;
    if (!(scene->flags & RIGSIM_WORLD_NO_ACTOR_COLLISION))
        RS_DISPATCH(scene->width, rs_touch_in_island)(island);
}
