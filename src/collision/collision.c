// The family's life, and its stages in outline.
#include "collision/collision.h"

#include "collision/contacts.h"

static const rigsim_key_info KEYS[] = {
    RS_CONTROL(RIGSIM_CONTROL_COLLISION_LAYERS, "collision_layers", "", RIGSIM_KEY_WHOLE, 0,
               RIGSIM_ALL_LAYERS, 0, "The layers that it is in, as bits; 0 stands for the first"),
    RS_CONTROL(RIGSIM_CONTROL_IGNORED_LAYERS, "ignored_layers", "", RIGSIM_KEY_WHOLE, 0, RIGSIM_ALL_LAYERS, 0,
               "The layers that it passes through, as bits"),
    RS_CONTROL(RIGSIM_CONTROL_CONTACT_EVENTS, "contact_events", "", RIGSIM_KEY_WHOLE, 0, 1, 0,
               "Raises an event at each tick for each wheel, and the body, that touches anything"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_LOAD, "wheel_load", "N", RIGSIM_KEY_INDEXED,
              "The force with which the wheel presses on what it stands on"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SLIP, "wheel_slip", "m/s", RIGSIM_KEY_INDEXED,
              "How fast the wheel's tread slides over what it stands on"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SURFACE, "wheel_surface", "", RIGSIM_KEY_INDEXED | RIGSIM_KEY_WHOLE,
              "The number of the surface under the wheel; -1 in the air"),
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

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rigsim_rig *rig = actor->rig;
    rs_collision state = {0};
    state.clearance = RS_CARVE(carver, rs_floats, rig->layout.row_count);
    state.tallies = RS_CARVE(carver, rs_part_tally, rig->wheel_count + 1);
    state.hint_of_quad = RS_CARVE(carver, uint8_t, rig->layout.row_count * RS_LANES);
    actor->collision = rs_carve_copy(carver, &state, sizeof state);
}

static void reset(rs_actor *actor) {
    for (uint32_t part = 0; part <= actor->rig->wheel_count; part++)
        actor->collision->tallies[part].last_surface = -1;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_transfer_tallies(actor, archive);
    rs_archive_below(archive, &actor->collision->buried_ticks, RS_BURIAL_TICKS + 1);
}

const rs_family rs_collision_family = {
    .keys = KEYS,
    .key_count = RS_COUNT_OF(KEYS),
    .compile = rs_compile_collision,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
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
    for (uint32_t slot = 0; slot < scene->slot_count; slot++)
        if (scene->actors[slot] && !scene->actors[slot]->asleep)
            rs_settle_ledger(scene->actors[slot]);
    if ((scene->step + steps) % RIGSIM_STEPS_PER_TICK == 0)
        rs_index_advance(scene, scene->step + steps);
}

bool rs_actors_may_meet(const rs_actor *a, const rs_actor *b) {
    (void)a;
    (void)b;
    return true;
}

float rs_ground_clearance(const rs_actor *actor) {
    (void)actor;
    return 0;
}

void rs_collision_tick(rs_actor *actor) {
    if (actor->collision->buried_ticks)
        actor->collision->buried_ticks--;
}

void rs_touch_colliders(rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_filter filter = rs_actor_filter(actor);
    for (uint32_t i = 0; i < colliders->plane_count; i++) {
        rs_collider *plane = rs_collider_at(colliders, colliders->planes[i]);
        if (rs_filters_meet(filter, rs_collider_filter(plane)))
            RS_DISPATCH(actor->width, rs_touch_plane)(actor, plane);
    }
    if (actor->step % RIGSIM_STEPS_PER_TICK == RIGSIM_STEPS_PER_TICK - 1)
        rs_close_tallies(actor);
}

void rs_touch_self(rs_actor *actor) {
    (void)actor;
}

void rs_touch_actors(const rs_island *island) {
    (void)island;
}
