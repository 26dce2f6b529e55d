// Sorts actors into groups. Those that may meet within a tick are stepped together as an island; those that
// may meet within a second wake and sleep together. Linked actors share both.
#include "base/sort.h"
#include "collision/collision.h"
#include "collision/rigid_bodies.h"
#include "collision/state.h"
#include "world/world.h"

enum forest {
    ISLANDS,
    WAKERS,
};

static bool takes_part(const rs_actor *actor) {
    return actor && actor->mode != RIGSIM_MODE_DISABLED && !actor->blown_up;
}

static uint32_t root_of(rs_grouping *slots, enum forest forest, uint32_t slot) {
    while (slots[slot].parent[forest] != slot)
        slot = slots[slot].parent[forest] = slots[slots[slot].parent[forest]].parent[forest];
    return slot;
}

// The lowest slot is the root, so that the result does not depend on the order of joining.
static void join(rs_grouping *slots, enum forest forest, uint32_t a, uint32_t b) {
    a = root_of(slots, forest, a), b = root_of(slots, forest, b);
    slots[a > b ? a : b].parent[forest] = a > b ? b : a;
}

static rs_world_box swept_box(const rs_actor *actor, rs_box box, rs_box velocities, float seconds,
                              float margin) {
    box = rs_box_grown(rs_box_swept(box, velocities, seconds),
                       RS_SURPRISE_SPEED * RS_TICK_SECONDS + actor->rig->vehicle->collision_range + margin);
    rs_world_box swept;
    rs_point_store(swept.min, rs_point_add(actor->origin, box.min));
    rs_point_store(swept.max, rs_point_add(actor->origin, box.max));
    return swept;
}

static bool overlap(const rs_world_box *a, const rs_world_box *b) {
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[2] <= b->max[2] &&
           b->min[2] <= a->max[2] && a->min[1] <= b->max[1] && b->min[1] <= a->max[1];
}

// A wheel left far behind swells its actor's box, so debris is judged node by node.
static bool comes_near(const rs_actor *actor, const rs_world_box *other, float seconds) {
    rs_world_box box = swept_box(actor, actor->body_bounds, actor->body_velocities, seconds, 0);
    for (uint32_t node = 0; actor->debris.count && node < actor->rig->node_count && !overlap(&box, other);
         node++) {
        if (actor->debris.fates[node] != RS_DEBRIS)
            continue;
        rs_vec position = rs_node_position(actor, node), velocity = rs_node_velocity(actor, node);
        box = swept_box(actor, (rs_box){position, position}, (rs_box){velocity, velocity}, seconds,
                        actor->rig->size);
    }
    return overlap(&box, other);
}

static void join_if_near(rigsim_world *world, enum forest forest, uint32_t a, uint32_t b) {
    rs_grouping *slots = world->grouping;
    rs_actor *const *actors = world->scene.actors;
    const rs_world_box *box_a = forest == ISLANDS ? &slots[a].reach : &slots[a].horizon;
    const rs_world_box *box_b = forest == ISLANDS ? &slots[b].reach : &slots[b].horizon;
    float seconds = forest == ISLANDS ? RS_TICK_SECONDS : RS_WAKING_SECONDS;
    if (overlap(box_a, box_b) && root_of(slots, forest, a) != root_of(slots, forest, b) &&
        rs_actors_may_meet(actors[a], actors[b]) && comes_near(actors[a], box_b, seconds) &&
        comes_near(actors[b], box_a, seconds))
        join(slots, forest, a, b);
}

// Whole metres, as an unsigned number that sorts as they do.
static uint32_t sweep_key(double coordinate) {
    double limited = coordinate > RS_FARTHEST_PLACE ? RS_FARTHEST_PLACE : coordinate;
    return limited > -RS_FARTHEST_PLACE ? (uint32_t)(limited + RS_FARTHEST_PLACE) : 0;
}

static rs_grouping *sorted_slot(const rigsim_world *world, uint32_t place) {
    return &world->grouping[(uint32_t)world->sort_keys[place]];
}

// Thousands of ghosts may be in one place, so the sweep must be able to pass over them all at once.
static void find_runs_of_ghosts(rigsim_world *world, uint32_t count) {
    for (uint32_t i = count; i--;) {
        rs_grouping *slot = sorted_slot(world, i), *next = i + 1 < count ? sorted_slot(world, i + 1) : NULL;
        slot->run_filter = rs_actor_filter(world->scene.actors[(uint32_t)world->sort_keys[i]]);
        slot->run_end = i + 1;
        if (next && !rs_filters_meet(slot->run_filter, next->run_filter)) {
            slot->run_filter = rs_common_filter(slot->run_filter, next->run_filter);
            slot->run_end = next->run_end;
        }
    }
}

static void sweep(rigsim_world *world, uint32_t count, int axis) {
    const uint64_t *keys = world->sort_keys;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t end = sweep_key(sorted_slot(world, i)->horizon.max[axis]);
        rs_filter filter = rs_actor_filter(world->scene.actors[(uint32_t)keys[i]]);
        for (uint32_t j = i + 1; j < count && keys[j] >> 32 <= end;) {
            if (!rs_filters_meet(filter, sorted_slot(world, j)->run_filter)) {
                j = sorted_slot(world, j)->run_end;
                continue;
            }
            join_if_near(world, WAKERS, (uint32_t)keys[i], (uint32_t)keys[j]);
            join_if_near(world, ISLANDS, (uint32_t)keys[i], (uint32_t)keys[j++]);
        }
    }
}

// Sweeps along x or z, whichever the actors are more spread out on.
static void join_neighbours(rigsim_world *world) {
    rs_grouping *slots = world->grouping;
    uint64_t *keys = world->sort_keys;
    uint32_t count = 0;
    rs_box spread = rs_box_empty();
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++) {
        const rs_actor *actor = world->scene.actors[slot];
        if (!takes_part(actor))
            continue;
        slots[slot].reach = swept_box(actor, actor->bounds, actor->velocities, RS_TICK_SECONDS, 0);
        slots[slot].horizon = swept_box(actor, actor->bounds, actor->velocities, RS_WAKING_SECONDS, 0);
        spread = rs_box_with(spread, rs_vec_of_doubles(slots[slot].reach.min));
        keys[count++] = slot;
    }
    int axis = spread.max.x - spread.min.x >= spread.max.z - spread.min.z ? 0 : 2;
    for (uint32_t i = 0; i < count; i++)
        keys[i] |= (uint64_t)sweep_key(slots[keys[i]].horizon.min[axis]) << 32;
    rs_sort(keys, count);
    find_runs_of_ghosts(world, count);
    sweep(world, count, axis);
}

static void plant_forests(rigsim_world *world) {
    const rs_scene *scene = &world->scene;
    bool any_awake = false;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        world->grouping[slot].parent[ISLANDS] = world->grouping[slot].parent[WAKERS] = slot;
        const rs_actor *actor = scene->actors[slot];
        any_awake |= takes_part(actor) && !actor->asleep;
        // A link group is named after its lowest slot, which has been planted already.
        if (actor && actor->bus.link_group - 1 < slot) {
            join(world->grouping, ISLANDS, slot, actor->bus.link_group - 1);
            join(world->grouping, WAKERS, slot, actor->bus.link_group - 1);
        }
    }
    if (any_awake && world->actor_count > 1 && !(scene->flags & RIGSIM_WORLD_NO_ACTOR_COLLISION))
        join_neighbours(world);
}

// Each actor takes the least idle time in its group.
static void sleep_and_wake(rigsim_world *world, bool at_tick) {
    rs_grouping *slots = world->grouping;
    rs_actor *const *actors = world->scene.actors;
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++) {
        slots[slot].group_value = UINT32_MAX;
        if (!takes_part(actors[slot]))
            continue;
        if (at_tick)
            rs_count_idle_time(actors[slot]);
        uint32_t *least = &slots[root_of(slots, at_tick ? WAKERS : ISLANDS, slot)].group_value;
        *least = actors[slot]->idle_ticks < *least ? actors[slot]->idle_ticks : *least;
    }
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++) {
        rs_actor *actor = actors[slot];
        if (!takes_part(actor))
            continue;
        // Between ticks only what the host has just disturbed wakes its island.
        uint32_t idle = slots[root_of(slots, at_tick ? WAKERS : ISLANDS, slot)].group_value;
        if (actor->asleep && idle < RS_TICKS_TO_SLEEP)
            rs_actor_wake(actor);
        if (!actor->asleep && idle >= RS_TICKS_TO_SLEEP) {
            actor->asleep = true;
            rs_actor_event(actor, RIGSIM_EVENT_SLEEP, 0, actor->centre);
        }
        if (at_tick)
            actor->idle_ticks = idle;
    }
}

static bool is_stepped(const rs_actor *actor) {
    return takes_part(actor) && !actor->asleep;
}

static void join_islands(void *slots, uint32_t a, uint32_t b) {
    join(slots, ISLANDS, a, b);
}

// Actors that may meet one collider with mass move it in turn, so they must be on one thread.
static void join_by_bodies(rigsim_world *world) {
    const rs_scene *scene = &world->scene;
    rs_release_bodies(scene->colliders);
    for (uint32_t slot = 0; scene->colliders->body_count && slot < scene->slot_count; slot++)
        if (is_stepped(scene->actors[slot]))
            rs_claim_bodies(scene->actors[slot], join_islands, world->grouping);
}

static void list_islands(rigsim_world *world) {
    rs_grouping *slots = world->grouping;
    rs_actor *const *actors = world->scene.actors;
    world->island_count = 0;
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++) {
        slots[slot].group_value = RIGSIM_NONE;
        if (actors[slot])
            actors[slot]->island = RIGSIM_NONE;
        if (!is_stepped(actors[slot]))
            continue;
        uint32_t *island = &slots[root_of(slots, ISLANDS, slot)].group_value;
        if (*island == RIGSIM_NONE)
            world->islands[ *island = world->island_count++].count = 0;
        world->islands[*island].count++;
        actors[slot]->island = *island;
    }
    rs_actor **next = world->members;
    for (uint32_t i = 0; i < world->island_count; i++) {
        uint32_t count = world->islands[i].count;
        world->islands[i] = (rs_island){next, 0};
        next += count;
    }
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++) {
        if (!is_stepped(actors[slot]))
            continue;
        rs_island *island = &world->islands[slots[root_of(slots, ISLANDS, slot)].group_value];
        RS_ASSERT(island < world->islands + world->island_count);
        island->actors[island->count++] = actors[slot];
    }
}

void rs_group_actors(rigsim_world *world, bool at_tick) {
    plant_forests(world);
    sleep_and_wake(world, at_tick);
    join_by_bodies(world);
    list_islands(world);
    rs_deal_bodies(&world->scene);
    world->scene.regroup = false;
}
