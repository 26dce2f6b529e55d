// Numbers packed into bits, most significant first. Small numbers take few: they are exponential Golomb
// codes, whose `order` is about the number of bits that a usual value has.
#ifndef RS_WORLD_NET_BITSTREAM_H
#define RS_WORLD_NET_BITSTREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// It goes on counting when the bytes are full. A copy is a place to go back to.
typedef struct rs_bit_writer {
    unsigned char *bytes;
    size_t size, bits;
} rs_bit_writer;

// Once it has failed, every read gives 0.
typedef struct rs_bit_reader {
    const unsigned char *bytes;
    size_t size, bits;
    bool failed; // it ran out of bytes, or read a value that cannot be
} rs_bit_reader;

static inline size_t rs_bytes_for(size_t bits) {
    return (bits + 7) / 8;
}

// Codes hold values below 2^48.
void rs_put_bits(rs_bit_writer *out, uint64_t value, uint32_t count);
void rs_put_unsigned(rs_bit_writer *out, uint64_t value, uint32_t order);
void rs_put_signed(rs_bit_writer *out, int64_t value, uint32_t order);
// With 1 to 23 bits of mantissa. What is tiny becomes 0, and what is absurd or not a number is limited.
void rs_put_real(rs_bit_writer *out, float value, uint32_t mantissa_bits);

static inline bool rs_get_flag(rs_bit_reader *in) {
    in->failed |= in->bits / 8 >= in->size;
    if (in->failed)
        return false;
    size_t bit = in->bits++;
    return in->bytes[bit / 8] >> (7 - bit % 8) & 1;
}

// At most 56.
uint64_t rs_get_bits(rs_bit_reader *in, uint32_t count);
// These fail on a magnitude above `most`.
uint64_t rs_get_unsigned(rs_bit_reader *in, uint32_t order, uint64_t most);
int64_t rs_get_signed(rs_bit_reader *in, uint32_t order, int64_t most);
float rs_get_real(rs_bit_reader *in, uint32_t mantissa_bits);

// A sparse list names some of `count` items by the gaps between them, and is ended by naming `count` itself.
// `next` starts at 0.
void rs_put_item(rs_bit_writer *out, uint32_t *next, uint32_t item);
// The first listed item from `next` on; `count` at the end, or on failure.
uint32_t rs_get_item(rs_bit_reader *in, uint32_t next, uint32_t count);

#endif
