// Lets any family read another's signals.
#include "actor/actor.h"

bool rs_actor_signal(const rs_actor *actor, uint32_t key, uint32_t index, double *value) {
    const rigsim_rig *rig = actor->rig;
    if (key < RS_CONTROL_KEYS) {
        if (index >= rigsim_rig_key_count(rig, key))
            return false;
        *value = rs_control(actor, key, index);
        return true;
    }
    if (actor->puppet && rs_puppet_signal(actor, key, index, value))
        return true;
    const rs_family *family = rs_key_family(rig->families, key);
    if (!family || index >= (family->count_key ? family->count_key(rig, key) : 1))
        return false;
    *value = family->signal(actor, key, index);
    return true;
}
