// Heap sort, or insertion for a few keys.
#include "base/sort.h"

#include <string.h>

enum {
    FEW_KEYS = 24, // up to here insertion is faster than a heap
};

static void insertion_sort(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void sift_down(uint64_t *heap, uint32_t count, uint32_t at) {
    uint64_t key = heap[at];
    while (at < count / 2) {
        uint32_t child = 2 * at + 1;
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= key)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = key;
}

void rs_sort(uint64_t *keys, uint32_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    for (uint32_t at = count / 2; at--;)
        sift_down(keys, count, at);
    while (--count) {
        uint64_t largest = keys[0];
        keys[0] = keys[count];
        keys[count] = largest;
        sift_down(keys, count, 0);
    }
}

uint32_t rs_sort_key(float value) {
    const uint32_t sign = (uint32_t)1 << 31;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}
