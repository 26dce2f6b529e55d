// Sets of small numbers, kept as a bit for each in 32-bit words.
#ifndef RS_BASE_BITS_H
#define RS_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

enum {
    RS_WORD_BITS = 32,
};

#define RS_WORDS_FOR(bits) (((bits) + RS_WORD_BITS - 1) / RS_WORD_BITS)

static inline bool rs_bit_is_set(const uint32_t *words, uint32_t bit) {
    return words[bit / RS_WORD_BITS] >> bit % RS_WORD_BITS & 1;
}

static inline void rs_set_bit(uint32_t *words, uint32_t bit) {
    words[bit / RS_WORD_BITS] |= (uint32_t)1 << bit % RS_WORD_BITS;
}

// The index of the lowest set bit; `bits` is not 0.
static inline uint32_t rs_lowest_bit(uint32_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return (uint32_t)__builtin_ctz(bits);
#elif defined(_MSC_VER)
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#else
    uint32_t index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

#endif
