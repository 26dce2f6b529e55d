#include "rig/row_groups.h"

#include "base/archive.h"
#include "base/lanes.h"
#include "base/sort.h"

enum {
    FEWEST_LANES = 4,
    MIXED_BITS = 12, // of a key, for the second and third rows; the first has the other twenty
};

static bool is_in_one_lane(const rs_triple *it) {
    return it->seats[0] % RS_LANES == it->seats[1] % RS_LANES &&
           it->seats[0] % RS_LANES == it->seats[2] % RS_LANES;
}

static bool share_rows(const rs_triple *a, const rs_triple *b) {
    for (uint32_t i = 0; i < 3; i++)
        if (a->seats[i] / RS_LANES != b->seats[i] / RS_LANES)
            return false;
    return true;
}

static uint64_t key_of(const rs_triple *it, uint32_t index) {
    uint64_t mixed = rs_hash_word(rs_hash_word(0, it->seats[1] / RS_LANES), it->seats[2] / RS_LANES);
    return ((uint64_t)(it->seats[0] / RS_LANES) << MIXED_BITS | mixed >> (64 - MIXED_BITS)) << 32 | index;
}

// Of some that have one key, takes those that go with the first. False if they are too few.
static bool fill_block(const rs_triple *triples, const uint64_t *keys, uint32_t count, uint32_t block,
                       uint32_t *slots) {
    uint32_t in_lane[RS_LANES], lanes = 0, filled = 0;
    for (uint32_t i = 0; i < count; i++) {
        const rs_triple *it = &triples[(uint32_t)keys[i]];
        const uint32_t lane = it->seats[0] % RS_LANES;
        if (!(lanes >> lane & 1) && share_rows(it, &triples[(uint32_t)keys[0]]))
            in_lane[lane] = (uint32_t)keys[i], lanes |= 1u << lane, filled++;
    }
    for (uint32_t lane = 0; filled >= FEWEST_LANES && lane < RS_LANES; lane++)
        if (lanes >> lane & 1)
            slots[in_lane[lane]] = block * RS_LANES + lane;
    return filled >= FEWEST_LANES;
}

uint32_t rs_group_by_rows(const rs_triple *triples, uint32_t count, uint32_t *slots, rs_pool *scratch) {
    uint64_t *keys = RS_TAKE(scratch, uint64_t, count);
    uint32_t key_count = 0, blocks = 0;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = RIGSIM_NONE;
        if (keys && is_in_one_lane(&triples[i]))
            keys[key_count++] = key_of(&triples[i], i);
    }
    rs_sort(keys, key_count);
    for (uint32_t first = 0, end = 0; first < key_count; first = end) {
        while (end < key_count && keys[end] >> 32 == keys[first] >> 32)
            end++;
        blocks += fill_block(triples, keys + first, end - first, blocks, slots);
    }
    return blocks;
}
