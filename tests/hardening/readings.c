#include "readings.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    MOST_ACTORS = 64,
};

static bool all_finite(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

#define FINITE(array) all_finite((array), sizeof(array) / sizeof *(array))

static const char *bad_signal(const rigsim_world *world, rigsim_actor actor, const rigsim_rig *rig) {
    rigsim_key_info key;
    double value;
    for (uint32_t n = 0; !rigsim_key_at(n, &key, sizeof key); n++)
        for (uint32_t index = rigsim_rig_key_count(rig, key.key); index--;)
            if (rigsim_actor_get(world, actor, key.key, index, &value) || !isfinite(value))
                return key.name;
    return NULL;
}

static bool beams_are_finite(const rigsim_world *world, rigsim_actor actor, uint32_t count) {
    rigsim_beam_state *beams = calloc(count + 1, sizeof *beams);
    bool good = beams && !rigsim_actor_read_beams(world, actor, beams, sizeof *beams, count);
    for (uint32_t i = 0; good && i < count; i++)
        good = isfinite(beams[i].stress) && isfinite(beams[i].rest_length) && isfinite(beams[i].strength);
    free(beams);
    return good;
}

static const char *bad_in_actor(const rigsim_world *world, rigsim_actor actor) {
    rigsim_rig *rig;
    rigsim_rig_info info;
    rigsim_actor_state state;
    rigsim_node_state node;
    if (rigsim_actor_get_rig(world, actor, &rig) || rigsim_rig_get_info(rig, &info, sizeof info))
        return "rig";
    for (uint32_t i = 0; i < info.node_count; i++)
        if (rigsim_actor_get_node(world, actor, i, &node, sizeof node) || !FINITE(node.position) ||
            !FINITE(node.velocity) || !isfinite(node.mass))
            return "node";
    if (rigsim_actor_get_state(world, actor, &state, sizeof state) || !FINITE(state.position) ||
        !FINITE(state.rotation) || !FINITE(state.velocity) || !FINITE(state.angular_velocity) ||
        !FINITE(state.origin) || !FINITE(state.bounds_min) || !FINITE(state.bounds_max))
        return "state";
    return beams_are_finite(world, actor, info.beam_count) ? bad_signal(world, actor, rig) : "beam";
}

const char *bad_state(const rigsim_world *world) {
    rigsim_actor actors[MOST_ACTORS];
    uint32_t count;
    if (rigsim_world_list_actors(world, actors, MOST_ACTORS, &count))
        return "actors";
    for (uint32_t i = 0; i < count && i < MOST_ACTORS; i++) {
        const char *bad = bad_in_actor(world, actors[i]);
        if (bad)
            return bad;
    }
    return NULL;
}

const char *bad_reading(rigsim_world *world) {
    rigsim_event event;
    uint32_t count;
    do {
        if (rigsim_world_drain_events(world, &event, sizeof event, 1, &count) ||
            (count && !(FINITE(event.position) && isfinite(event.value) && isfinite(event.speed))))
            return "event";
    } while (count);
    return bad_state(world);
}
