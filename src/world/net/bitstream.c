#include "world/net/bitstream.h"

#include "base/maths.h"

#include <string.h>

enum {
    LONGEST_CODE = 48, // bits of a value
    // Of a float.
    MANTISSA_BITS = 23,
    EXPONENT_BIAS = 127,
    MOST_EXPONENT = 50, // which RS_ABSURD is within
    EXPONENT_ORDER = 3,
};

static const float TINY = 1e-4f;

void rs_put_bits(rs_bit_writer *out, uint64_t value, uint32_t count) {
    while (count) {
        uint32_t room = 8 - (uint32_t)(out->bits % 8), taken = count < room ? count : room;
        uint32_t part = (uint32_t)(value >> (count - taken)) & ((1u << taken) - 1);
        if (out->bits / 8 < out->size) {
            unsigned char *byte = &out->bytes[out->bits / 8];
            uint32_t kept = room < 8 ? (uint32_t)*byte >> room << room : 0;
            *byte = (unsigned char)(kept | part << (room - taken));
        }
        out->bits += taken;
        count -= taken;
    }
}

void rs_put_unsigned(rs_bit_writer *out, uint64_t value, uint32_t order) {
    uint64_t code = value + ((uint64_t)1 << order);
    uint32_t length = order;
    while (code >> (length + 1))
        length++;
    rs_put_bits(out, 0, length - order);
    rs_put_bits(out, code, length + 1);
}

void rs_put_signed(rs_bit_writer *out, int64_t value, uint32_t order) {
    rs_put_unsigned(out, value > 0 ? 2 * (uint64_t)value - 1 : 2 * (uint64_t)-value, order);
}

void rs_put_real(rs_bit_writer *out, float value, uint32_t mantissa_bits) {
    float magnitude = rs_clamp(fabsf(value), 0, RS_ABSURD);
    rs_put_bits(out, magnitude >= TINY, 1);
    if (magnitude < TINY)
        return;
    uint32_t word, dropped = MANTISSA_BITS - mantissa_bits;
    memcpy(&word, &magnitude, sizeof word);
    word += 1u << dropped >> 1; // rounds, and may carry into the exponent
    rs_put_bits(out, value < 0, 1);
    rs_put_signed(out, (int64_t)(word >> MANTISSA_BITS) - EXPONENT_BIAS, EXPONENT_ORDER);
    rs_put_bits(out, word >> dropped, mantissa_bits);
}

void rs_put_item(rs_bit_writer *out, uint32_t *next, uint32_t item) {
    rs_put_unsigned(out, item - *next, 0);
    *next = item + 1;
}

uint64_t rs_get_bits(rs_bit_reader *in, uint32_t count) {
    size_t end = in->bits + count;
    in->failed |= rs_bytes_for(end) > in->size;
    if (in->failed)
        return 0;
    uint64_t window = 0;
    for (size_t byte = in->bits / 8; 8 * byte < end; byte++)
        window = window << 8 | in->bytes[byte];
    in->bits = end;
    return window >> (8 * rs_bytes_for(end) - end) & (((uint64_t)1 << count) - 1);
}

uint64_t rs_get_unsigned(rs_bit_reader *in, uint32_t order, uint64_t most) {
    uint32_t length = order;
    while (!rs_get_flag(in) && !in->failed)
        in->failed |= ++length > LONGEST_CODE;
    uint64_t value = (uint64_t)1 << length | (length ? rs_get_bits(in, length) : 0);
    value -= (uint64_t)1 << order;
    in->failed |= value > most;
    return in->failed ? 0 : value;
}

int64_t rs_get_signed(rs_bit_reader *in, uint32_t order, int64_t most) {
    uint64_t code = rs_get_unsigned(in, order, 2 * (uint64_t)most);
    return code % 2 ? (int64_t)(code / 2) + 1 : -(int64_t)(code / 2);
}

float rs_get_real(rs_bit_reader *in, uint32_t mantissa_bits) {
    if (!rs_get_flag(in))
        return 0;
    bool negative = rs_get_flag(in);
    uint32_t word = (uint32_t)(rs_get_signed(in, EXPONENT_ORDER, MOST_EXPONENT) + EXPONENT_BIAS)
                    << MANTISSA_BITS;
    word |= (uint32_t)rs_get_bits(in, mantissa_bits) << (MANTISSA_BITS - mantissa_bits);
    float magnitude;
    memcpy(&magnitude, &word, sizeof magnitude);
    return in->failed ? 0 : negative ? -magnitude : magnitude;
}

uint32_t rs_get_item(rs_bit_reader *in, uint32_t next, uint32_t count) {
    uint32_t item = next + (uint32_t)rs_get_unsigned(in, 0, count - next);
    return in->failed ? count : item;
}
