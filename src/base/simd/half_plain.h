// Four lanes in plain C, for any processor. Part of halves.h.
//
// These are not forced inline, so that a build for size can keep one copy of each.
#ifndef RS_BASE_SIMD_HALF_PLAIN_H
#define RS_BASE_SIMD_HALF_PLAIN_H

typedef union half {
    float real[4];
    uint32_t bits[4];
} half;

#define ON_EACH_LANE(name, field, expression)                                                                \
    static inline half name(half a, half b) {                                                                \
        half result;                                                                                         \
        for (int i = 0; i < 4; i++)                                                                          \
            result.field[i] = (expression);                                                                  \
        return result;                                                                                       \
    }

ON_EACH_LANE(h_add, real, a.real[i] + b.real[i])
ON_EACH_LANE(h_sub, real, a.real[i] - b.real[i])
ON_EACH_LANE(h_mul, real, a.real[i] * b.real[i])
ON_EACH_LANE(h_div, real, a.real[i] / b.real[i])
ON_EACH_LANE(h_min, real, rs_min(a.real[i], b.real[i]))
ON_EACH_LANE(h_max, real, rs_max(a.real[i], b.real[i]))
ON_EACH_LANE(h_less, bits, a.real[i] < b.real[i] ? UINT32_MAX : 0)
ON_EACH_LANE(h_at_most, bits, a.real[i] <= b.real[i] ? UINT32_MAX : 0)
ON_EACH_LANE(h_and, bits, a.bits[i] & b.bits[i])
ON_EACH_LANE(h_or, bits, a.bits[i] | b.bits[i])
ON_EACH_LANE(h_xor, bits, a.bits[i] ^ b.bits[i])
ON_EACH_LANE(h_and_not, bits, a.bits[i] & ~b.bits[i])

static inline half h_all(float x) {
    return (half){{x, x, x, x}};
}

static inline half h_load(const float *from) {
    return (half){{from[0], from[1], from[2], from[3]}};
}

static inline void h_store(float *to, half a) {
    for (int i = 0; i < 4; i++)
        to[i] = a.real[i];
}

static inline half h_sqrt(half a) {
    return (half){{sqrtf(a.real[0]), sqrtf(a.real[1]), sqrtf(a.real[2]), sqrtf(a.real[3])}};
}

static inline uint32_t h_bits(half mask) {
    return (mask.bits[0] & 1) | (mask.bits[1] & 2) | (mask.bits[2] & 4) | (mask.bits[3] & 8);
}

static inline void h_transpose(half rows[4]) {
    half a = rows[0], b = rows[1], c = rows[2], d = rows[3];
    for (int i = 0; i < 4; i++)
        rows[i] = (half){{a.real[i], b.real[i], c.real[i], d.real[i]}};
}

#endif
