// Finds the family behind a key, and the place of each control among an actor's.
#include "rig/actor.h"

static const rs_family *family_of(const rs_family *const *families, uint32_t key) {
    uint32_t topic = (key >= RS_FIRST_SIGNAL ? key - RS_FIRST_SIGNAL : key) / RS_KEYS_PER_TOPIC;
    return topic < RS_TOPIC_COUNT ? families[topic] : NULL;
}

const rigsim_key_info *rs_key_info(const rs_family *const *families, uint32_t key) {
    const rs_family *family = family_of(families, key);
    for (uint32_t i = 0; family && i < family->key_count; i++)
        if (family->keys[i].key == key)
            return &family->keys[i];
    return NULL;
}

static uint32_t ask_family(const rigsim_rig *rig, uint32_t key) {
    if (!rs_key_info(rig->families, key))
        return 0;
    const rs_family *family = family_of(rig->families, key);
    return family->count_key ? family->count_key(rig, key) : 1;
}

void rs_rig_number_controls(rigsim_rig *rig) {
    uint32_t *first = rig->first_control;
    for (uint32_t key = 0; key < RS_CONTROL_KEYS; key++)
        first[key + 1] = first[key] + ask_family(rig, key);
    rig->initial_controls = RS_TAKE(&rig->pool, float, first[RS_CONTROL_KEYS]);
    for (uint32_t key = 0; key < RS_CONTROL_KEYS && !rig->pool.failed; key++) {
        for (uint32_t at = first[key]; at < first[key + 1]; at++)
            rig->initial_controls[at] = (float)rs_key_info(rig->families, key)->initial;
    }
}

uint32_t rigsim_rig_key_count(const rigsim_rig *rig, uint32_t key) {
    if (!rig)
        return 0;
    return key < RS_CONTROL_KEYS ? rig->first_control[key + 1] - rig->first_control[key]
                                 : ask_family(rig, key);
}

bool rs_actor_signal(const rs_actor *actor, uint32_t key, uint32_t index, double *value) {
    if (index >= rigsim_rig_key_count(actor->rig, key))
        return false;
    *value = key < RS_CONTROL_KEYS ? (double)rs_control(actor, key, index)
                                   : family_of(actor->rig->families, key)->signal(actor, key, index);
    return true;
}
