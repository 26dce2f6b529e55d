// The order of the physics. Contact cancels parts of the force on a node, so it comes after every other
// force and just before the nodes move; a value that crosses stages the other way is one step late.
#include "aero/aero.h"
#include "collision/collision.h"
#include "collision/rigid_bodies.h"
#include "hover/hover.h"
#include "machinery/machinery.h"
#include "powertrain/powertrain.h"
#include "view/view.h"
#include "water/water.h"
#include "world/kinematic.h"
#include "world/net/puppet.h"
#include "world/world.h"

const rs_family *const rs_families[] = {
    &rs_body_family,    &rs_powertrain_family, &rs_machinery_family,
    &rs_aero_family,    &rs_water_family,      &rs_collision_family,
    &rs_view_family,    &rs_structure_family,  &rs_airflow_family,
    &rs_bars_family,    &rs_servos_family,     &rs_thrusters_family,
    &rs_latches_family, &rs_hover_family,      &rs_tuning_family,
    &rs_damage_family,  &rs_puppet_family,     NULL,
};

static void tick_actor(rs_actor *actor) {
    rs_body_tick(actor);
    if (actor->mode == RIGSIM_MODE_KINEMATIC)
        rs_kinematic_tick(actor);
    rs_collision_tick(actor);
    if (actor->puppet && actor->view)
        rs_view_tick(actor);
    if (!rs_actor_is_live(actor))
        return;
    if (actor->water)
        rs_water_tick(actor);
    rs_aero_tick(actor);
    if (actor->powertrain)
        rs_powertrain_tick(actor);
    if (actor->machinery)
        rs_machinery_tick(actor);
    if (actor->thrusts)
        rs_thrusters_tick(actor);
    if (actor->structure)
        rs_structure_tick(actor);
    if (actor->hover)
        rs_hover_tick(actor);
    if (actor->view)
        rs_view_tick(actor);
}

static void step_actor(rs_actor *actor, rs_stopwatch *watch) {
    // Contact, then motion. The forces start again from gravity and drag.
    rs_touch_self(actor);
    rs_lap(watch, RIGSIM_STAGE_SELF_CONTACT);
    rs_touch_ridges(actor);
    rs_touch_colliders(actor);
    rs_lap(watch, RIGSIM_STAGE_GROUND);
    if (actor->tuning)
        rs_steady_suspension(actor);
    if (!RS_DISPATCH(actor->width, rs_move_nodes)(actor) && !rs_retire_runaways(actor)) {
        rs_blow_up(actor);
        return;
    }
    rs_lap(watch, RIGSIM_STAGE_NODES);

    // Air and water.
    if (actor->aero)
        rs_aero_step(actor);
    if (actor->water)
        rs_water_step(actor);
    rs_lap(watch, RIGSIM_STAGE_AIR_AND_WATER);

    // Wheels, actuators and the engine.
    if (actor->powertrain)
        rs_powertrain_drive(actor);
    if (actor->rig->wheel_count)
        RS_DISPATCH(actor->width, rs_turn_wheels)(actor);
    rs_lap(watch, RIGSIM_STAGE_WHEELS);
    if (actor->machinery)
        rs_machinery_step(actor);
    if (actor->powertrain)
        rs_powertrain_step(actor);
    if (actor->hover)
        rs_hover_step(actor);
    if (actor->load_count)
        rs_apply_loads(actor);
    rs_lap(watch, RIGSIM_STAGE_MACHINES);

    // The structure.
    if (RS_DISPATCH(actor->width, rs_push_beams)(actor))
        rs_settle_overloads(actor);
    rs_lap(watch, RIGSIM_STAGE_BEAMS);
    if (actor->structure)
        rs_structure_step(actor);
    if (actor->airflow)
        rs_airflow_step(actor);
    if (actor->thrusts)
        rs_thrusters_step(actor);
    if (actor->structure)
        rs_follow_breaks(actor);
    if (actor->water)
        rs_water_push(actor);
    if (actor->latches)
        rs_latches_hold(actor);
    if (actor->machinery)
        rs_machinery_sense(actor);
    rs_lap(watch, RIGSIM_STAGE_STRUCTURE);
}

// A puppet's couplings are only shown.
static bool has_links_at_work(const rs_actor *actor) {
    return actor->links && !actor->blown_up && !actor->puppet;
}

static void fit_skin(rs_actor *actor, const rs_island *island, rs_stopwatch *watch) {
    (void)island, (void)watch;
    rs_fit_for_listing(actor);
}

static void list_pairs(rs_actor *actor, const rs_island *island, rs_stopwatch *watch) {
    (void)watch;
    rs_list_foreign_pairs(actor, island);
}

// All of a step that concerns one actor alone. Without a link group, it holds only itself.
static void move_actor(rs_actor *actor, const rs_island *island, rs_stopwatch *watch) {
    (void)island;
    if (rs_actor_is_live(actor))
        step_actor(actor, watch);
    else if (!actor->blown_up)
        rs_step_kinematic(actor, 1);
    rs_collision_stepped(actor);
    if (!actor->bus.link_group && has_links_at_work(actor))
        rs_links_pull(actor);
}

static void step_island(const rs_island *island, rs_crew *crew, rs_stopwatch *watch) {
    rs_actor **end = island->actors + island->count;
    for (rs_actor **actor = island->actors; actor < end; actor++)
        if (has_links_at_work(*actor))
            rs_links_reel(*actor);
    if (rs_begin_listings(island)) {
        rs_for_each_actor(island, crew, fit_skin, watch);
        rs_for_each_actor(island, crew, list_pairs, watch);
    }
    rs_touch_actors(island);
    rs_touch_bodies(island);
    rs_lap(watch, RIGSIM_STAGE_BETWEEN_ACTORS);
    if (island->count == 1)
        move_actor(island->actors[0], island, watch);
    else
        rs_for_each_actor(island, crew, move_actor, watch);
    for (rs_actor **actor = island->actors; actor < end; actor++)
        if ((*actor)->bus.link_group && has_links_at_work(*actor))
            rs_links_pull(*actor);
    rs_lap(watch, RIGSIM_STAGE_BETWEEN_ACTORS);
}

static void sense_roads(const rs_island *island) {
    for (rs_actor **actor = island->actors; actor < island->actors + island->count; actor++)
        if (rs_actor_is_live(*actor))
            rs_sense_road(*actor);
}

// Nothing in it feels a force, so each actor can take all its steps at once.
static bool is_inert(const rs_island *island) {
    for (rs_actor **actor = island->actors; actor < island->actors + island->count; actor++)
        if ((*actor)->mode != RIGSIM_MODE_KINEMATIC || (*actor)->blown_up || has_links_at_work(*actor))
            return false;
    return !rs_first_body(island);
}

static void glide_island(const rs_island *island, uint32_t steps) {
    for (rs_actor **actor = island->actors; actor < island->actors + island->count; actor++) {
        rs_begin_listings(&(rs_island){actor, 1}); // which forgets its pairs
        rs_step_kinematic(*actor, steps);
        rs_collision_stepped(*actor);
        (*actor)->step += steps;
    }
}

void rs_run_island(const rs_island *island, uint32_t steps, rs_crew *crew, rs_stopwatch *watch) {
    rs_actor **end = island->actors + island->count;
    uint64_t start = island->actors[0]->scene->step;
    RS_ASSERT(start % RIGSIM_STEPS_PER_TICK + steps <= RIGSIM_STEPS_PER_TICK);
    for (rs_actor **actor = island->actors; actor < end; actor++) {
        (*actor)->step = start;
        if (start % RIGSIM_STEPS_PER_TICK == 0)
            tick_actor(*actor);
    }
    rs_lap(watch, RIGSIM_STAGE_TICK);
    bool inert = is_inert(island);
    if (inert)
        glide_island(island, steps);
    for (uint32_t step = 0; !inert && step < steps; step++) {
        if ((start + step + 1) % RIGSIM_STEPS_PER_TICK == 0)
            sense_roads(island);
        step_island(island, crew, watch);
        for (rs_actor **actor = island->actors; actor < end; actor++)
            (*actor)->step++;
    }
    // The next tick groups actors by these measures; take them while the nodes are in cache.
    if ((start + steps) % RIGSIM_STEPS_PER_TICK == 0)
        for (rs_actor **actor = island->actors; actor < end; actor++)
            RS_DISPATCH((*actor)->width, rs_measure_nodes)(*actor);
    rs_lap(watch, RIGSIM_STAGE_TICK);
}
