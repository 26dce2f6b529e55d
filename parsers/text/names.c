// A hash table with open addressing, kept under half full.
#include "text/names.h"

#include "text/unicode.h"

enum {
    FIRST_CAPACITY = 16,
};

typedef struct rs_name_slot {
    rs_slice name;
    uint32_t hash; // 0 for a free slot
    uint32_t index;
} slot;

static uint64_t mix(uint64_t hash, uint32_t code) {
    hash = (hash ^ code) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static uint32_t hash_of(const rs_names *names, rs_slice name) {
    uint64_t hash = UINT32_MAX;
    rs_folding folded = {name.text, name.length, 0};
    for (uint32_t code; names->any_case && (code = rs_fold_next(&folded)) != RS_FOLDING_END;)
        hash = mix(hash, code);
    for (uint32_t i = 0; !names->any_case && i < name.length; i++)
        hash = mix(hash, (unsigned char)name.text[i]);
    return (uint32_t)(hash >> 32) | 0x80000000u;
}

// The name's slot, or the free one where it belongs.
static slot *slot_of(const rs_names *names, rs_slice name, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        slot *found = &names->slots[at & (names->capacity - 1)];
        if (!found->hash)
            return found;
        if (found->hash == hash && (names->any_case ? rs_slice_equal_any_case(found->name, name)
                                                    : rs_slice_equal(found->name, name)))
            return found;
    }
}

static bool grow(rs_names *names) {
    rs_names grown = *names;
    grown.capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY;
    grown.slots = RS_TAKE(names->pool, slot, grown.capacity);
    if (!grown.slots)
        return false;
    for (uint32_t i = 0; i < names->capacity; i++)
        if (names->slots[i].hash)
            *slot_of(&grown, names->slots[i].name, names->slots[i].hash) = names->slots[i];
    *names = grown;
    return true;
}

uint32_t rs_names_find(const rs_names *names, rs_slice name) {
    const slot *found = names->count ? slot_of(names, name, hash_of(names, name)) : NULL;
    return found && found->hash ? found->index : RIGSIM_NONE;
}

uint32_t *rs_names_entry(rs_names *names, rs_slice name) {
    if (names->count >= names->capacity / 2 && !grow(names))
        return NULL;
    uint32_t hash = hash_of(names, name);
    slot *found = slot_of(names, name, hash);
    if (!found->hash) {
        *found = (slot){name, hash, RIGSIM_NONE};
        names->count++;
    }
    return &found->index;
}

uint32_t rs_names_add(rs_names *names, rs_slice name, uint32_t index) {
    uint32_t *entry = rs_names_entry(names, name);
    if (entry && *entry == RIGSIM_NONE)
        *entry = index;
    return entry ? *entry : RIGSIM_NONE;
}
