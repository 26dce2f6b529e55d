// The host's side of controls and signals.
#include "base/float_mode.h"
#include "collision/actor_index.h"
#include "world/world.h"

#include <rigsim/collision.h>
#include <string.h>

static const rigsim_key_info *key_at(uint32_t n) {
    for (const rs_family *const *family = rs_families; *family; family++) {
        if (n < (*family)->key_count)
            return &(*family)->keys[n];
        n -= (*family)->key_count;
    }
    return NULL;
}

static rigsim_status give_key(const rigsim_key_info *key, rigsim_key_info *info, uint32_t size) {
    if (!info)
        return RIGSIM_ERROR_ARGUMENT;
    if (key)
        rs_copy_sized(info, size, key, sizeof *key);
    return key ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
}

rigsim_status rigsim_key_at(uint32_t n, rigsim_key_info *info, uint32_t size) {
    return give_key(key_at(n), info, size);
}

rigsim_status rigsim_key_find(const char *name, rigsim_key_info *info, uint32_t size) {
    if (!name)
        return RIGSIM_ERROR_ARGUMENT;
    const rigsim_key_info *key;
    for (uint32_t n = 0; (key = key_at(n)) && strcmp(key->name, name) != 0;)
        n++;
    return give_key(key, info, size);
}

static void request(rs_actor *actor, const rigsim_key_info *key, uint32_t index, double value) {
    value = value < key->min ? key->min : value > key->max ? key->max : value;
    // Adding 0 turns -0 into 0, which would otherwise change the hash and nothing else.
    float stored = rs_snap((float)(key->flags & RIGSIM_KEY_WHOLE ? floor(value + 0.5) : value)) + 0;
    float *requested = &actor->controls.requested[actor->rig->first_control[key->key] + index];
    if (*requested == stored)
        return;
    *requested = stored;
    actor->controls.unsettled = RS_TICKS_TO_SETTLE;
    if (key->key == RIGSIM_CONTROL_COLLISION_LAYERS || key->key == RIGSIM_CONTROL_IGNORED_LAYERS) {
        rs_index_actor(actor);
        rs_wake_neighbours(actor);
    }
    rs_actor_wake(actor);
}

rigsim_status rigsim_actor_set(rigsim_world *world, rigsim_actor handle, uint32_t key, uint32_t index,
                               double value) {
    rs_actor *actor;
    rigsim_status status = rs_is_finite(value) ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    if (key >= RS_CONTROL_KEYS || index >= rigsim_rig_key_count(actor->rig, key))
        return RIGSIM_ERROR_UNSUPPORTED;
    rs_float_mode host = rs_float_mode_enter();
    request(actor, rs_key_info(rs_families, key), index, value);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_get(const rigsim_world *world, rigsim_actor handle, uint32_t key, uint32_t index,
                               double *value) {
    rs_actor *actor;
    rigsim_status status = value ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    rs_float_mode host = rs_float_mode_enter();
    bool known = rs_actor_signal(actor, key, index, value);
    if (known && key < RS_CONTROL_KEYS)
        *value = actor->controls.requested[actor->rig->first_control[key] + index];
    // A family's state may have overflowed in the step before its actor blew up.
    if (known && !rs_is_finite(*value))
        *value = 0;
    rs_float_mode_leave(host);
    return known ? RIGSIM_OK : RIGSIM_ERROR_UNSUPPORTED;
}
