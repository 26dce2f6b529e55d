// Eight lanes as two halves of four. Part of wide.h, which says what each function does.
//
// A processor supplies the type `half`, in which a mask is all ones or all zeros in each lane, and the
// h_ functions used here.
#ifndef RS_BASE_SIMD_HALVES_H
#define RS_BASE_SIMD_HALVES_H

#if RS_KERNEL_WIDTH != 128
#include "base/simd/half_plain.h"
#elif defined(__aarch64__)
#include "base/simd/half_neon.h"
#elif defined(__wasm_simd128__)
#include "base/simd/half_wasm.h"
#else
#include "base/simd/half_sse2.h"
#endif

typedef struct wide {
    half low, high;
} wide;
typedef wide wide_mask;

typedef struct wide3 {
    wide x, y, z;
} wide3;

#define ON_BOTH_HALVES(name, operation)                                                                      \
    RS_INLINE wide name(wide a, wide b) {                                                                    \
        return (wide){operation(a.low, b.low), operation(a.high, b.high)};                                   \
    }

ON_BOTH_HALVES(w_add, h_add)
ON_BOTH_HALVES(w_sub, h_sub)
ON_BOTH_HALVES(w_mul, h_mul)
ON_BOTH_HALVES(w_div, h_div)
ON_BOTH_HALVES(w_min, h_min)
ON_BOTH_HALVES(w_max, h_max)
ON_BOTH_HALVES(w_less, h_less)
ON_BOTH_HALVES(w_at_most, h_at_most)
ON_BOTH_HALVES(w_both, h_and)
ON_BOTH_HALVES(w_either, h_or)
ON_BOTH_HALVES(w_and_not, h_and_not)
ON_BOTH_HALVES(w_keep, h_and)
ON_BOTH_HALVES(w_flip_bits, h_xor)

// clang-format off
RS_INLINE wide w_all(float x) { return (wide){h_all(x), h_all(x)}; }
RS_INLINE wide w_load_unaligned(const float *from) { return (wide){h_load(from), h_load(from + 4)}; }
RS_INLINE wide w_load(const rs_floats *from) { return w_load_unaligned(from->lane); }
RS_INLINE void w_store(rs_floats *to, wide a) { h_store(to->lane, a.low), h_store(to->lane + 4, a.high); }
RS_INLINE wide w_sqrt(wide a) { return (wide){h_sqrt(a.low), h_sqrt(a.high)}; }
RS_INLINE wide w_abs(wide a) { return w_and_not(a, w_all(-0.0f)); }
RS_INLINE wide w_negate(wide a) { return w_flip_bits(a, w_all(-0.0f)); }
RS_INLINE wide w_select(wide_mask mask, wide a, wide b) { return w_either(w_keep(mask, a), w_and_not(b, mask)); }
RS_INLINE uint32_t w_bits(wide_mask mask) { return h_bits(mask.low) | h_bits(mask.high) << 4; }
// clang-format on

RS_INLINE wide3 quads_to_lanes(const float *const quads[RS_LANES]) {
    half low[4] = {h_load(quads[0]), h_load(quads[1]), h_load(quads[2]), h_load(quads[3])};
    half high[4] = {h_load(quads[4]), h_load(quads[5]), h_load(quads[6]), h_load(quads[7])};
    h_transpose(low);
    h_transpose(high);
    return (wide3){{low[0], high[0]}, {low[1], high[1]}, {low[2], high[2]}};
}

// The unused float of each quad gets a copy of z.
RS_INLINE void lanes_to_quads(wide3 a, half quads[RS_LANES]) {
    quads[0] = a.x.low, quads[1] = a.y.low, quads[2] = quads[3] = a.z.low;
    quads[4] = a.x.high, quads[5] = a.y.high, quads[6] = quads[7] = a.z.high;
    h_transpose(quads);
    h_transpose(quads + 4);
}

#define EACH_LANE _Pragma("GCC unroll 8") for (uint32_t lane = 0; lane < RS_LANES; lane++)

RS_INLINE wide3 w3_fetch(const rs_quad *quads, const rs_picks *picks) {
    const float *picked[RS_LANES];
    EACH_LANE picked[lane] = RS_QUAD_AT(quads, picks->offset[lane]);
    return quads_to_lanes(picked);
}

static inline wide shuffled(const rs_floats *from, const rs_shuffle *shuffle) {
    rs_floats made;
    EACH_LANE made.lane[lane] = from->lane[shuffle->lane[lane]];
    return w_load(&made);
}

RS_INLINE wide3 w3_shuffle(const rs_vecs *from, const rs_shuffle *shuffle) {
    return (wide3){shuffled(&from->x, shuffle), shuffled(&from->y, shuffle), shuffled(&from->z, shuffle)};
}

RS_INLINE void change_at(rs_quad *quads, const rs_picks *picks, wide3 a, bool subtract) {
    half parts[RS_LANES];
    lanes_to_quads(a, parts);
    EACH_LANE {
        float *quad = RS_MUTABLE_QUAD_AT(quads, picks->offset[lane]);
        h_store(quad, subtract ? h_sub(h_load(quad), parts[lane]) : h_add(h_load(quad), parts[lane]));
    }
}

RS_INLINE void w3_add_at(rs_quad *quads, const rs_picks *picks, wide3 a) {
    change_at(quads, picks, a, false);
}

RS_INLINE void w3_sub_at(rs_quad *quads, const rs_picks *picks, wide3 a) {
    change_at(quads, picks, a, true);
}

RS_INLINE wide3 w3_load_quads(const rs_quad *quads) {
    const float *picked[RS_LANES];
    EACH_LANE picked[lane] = RS_QUAD_AT(quads + rs_quad_of_lane(lane), 0);
    return quads_to_lanes(picked);
}

RS_INLINE void w3_store_quads(rs_quad *quads, wide3 a) {
    half parts[RS_LANES];
    lanes_to_quads(a, parts);
    EACH_LANE h_store(RS_MUTABLE_QUAD_AT(quads + rs_quad_of_lane(lane), 0), parts[lane]);
}

RS_INLINE void w_clear_quads(rs_quad *quads) {
    EACH_LANE h_store(RS_MUTABLE_QUAD_AT(quads + lane, 0), h_all(0));
}

#endif
