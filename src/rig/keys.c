// Finds the family behind a key, and the place of each control among an actor's.
#include "rig/rig.h"

static const rigsim_key_info *find_in(const rs_family *family, uint32_t key) {
    uint32_t topic = (key >= RS_FIRST_SIGNAL ? key - RS_FIRST_SIGNAL : key) / RS_KEYS_PER_TOPIC;
    for (uint32_t i = 0; family->topic == topic && i < family->key_count; i++)
        if (family->keys[i].key == key)
            return &family->keys[i];
    return NULL;
}

const rs_family *rs_key_family(const rs_family *const *families, uint32_t key) {
    while (*families && !find_in(*families, key))
        families++;
    return *families;
}

const rigsim_key_info *rs_key_info(const rs_family *const *families, uint32_t key) {
    const rs_family *family = rs_key_family(families, key);
    return family ? find_in(family, key) : NULL;
}

static uint32_t ask_family(const rigsim_rig *rig, uint32_t key) {
    const rs_family *family = rs_key_family(rig->families, key);
    if (!family)
        return 0;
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
