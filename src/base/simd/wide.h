// The SIMD layer: eight floats at a time, for kernel files only (see base/lanes.h).
//
// Each width supplies the types `wide` and `wide_mask`, and these:
//   w_all(x), w_load(floats), w_load_unaligned(pointer), w_store(floats, a)
//   w_add, w_sub, w_mul, w_div, w_sqrt, w_abs, w_negate
//   w_min(a, b), w_max(a, b): a if it is strictly less (or greater), else b, on every processor
//   w_less, w_at_most: masks, false on NaN;  w_both, w_either, w_and_not(a, b): a but not b
//   w_select(mask, if_true, if_false), w_keep(mask, a): 0 where false;  w_bits(mask): lane i in bit i
//   w3_fetch(quads, picks), w3_add_at(quads, picks, a), w3_sub_at: by index, lane 0 first
//   w3_load_quads(quads), w3_store_quads(quads, a): eight in a row, in the order of rs_quad_of_lane
//   w3_shuffle(vecs, shuffle): from other lanes
//   w_clear_quads(quads): zeroes eight in a row
#ifndef RS_BASE_SIMD_WIDE_H
#define RS_BASE_SIMD_WIDE_H

#include "base/lanes.h"
#include "base/vec.h"

// Kernels must be inlined whole to be fast. Plain C and sanitized code would then take minutes to compile,
// and a build for size or for debugging would swell.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(RS_SANITIZED) && RS_KERNEL_WIDTH
#define RS_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER) && !defined(__clang__) && RS_KERNEL_WIDTH
#define RS_INLINE static __forceinline // which its debug builds ignore
#else
#define RS_INLINE static inline
#endif

#if defined(__GNUC__) || defined(__clang__)
#define RS_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define RS_RARELY(condition) (condition)
#endif

// Keeps a divisor or a square above 0, and is lost in rounding beside any real one.
#define RS_TINY 1e-30f

#define RS_QUAD_AT(quads, offset) ((const float *)((const char *)(quads) + (offset)))
#define RS_MUTABLE_QUAD_AT(quads, offset) ((float *)((char *)(quads) + (offset)))

#if RS_KERNEL_WIDTH == 256
#define RS_KERNEL(name) name##_256
#include "base/simd/avx2.h"
#elif RS_KERNEL_WIDTH == 128
#define RS_KERNEL(name) name##_128
#include "base/simd/halves.h"
#else
#define RS_KERNEL(name) name##_plain
#include "base/simd/halves.h"
#endif

typedef struct wide_box {
    wide3 min, max;
} wide_box;

RS_INLINE wide_mask w_greater(wide a, wide b) {
    return w_less(b, a);
}

RS_INLINE wide_mask w_at_least(wide a, wide b) {
    return w_at_most(b, a);
}

// NaN gives `low`.
RS_INLINE wide w_clamp(wide a, wide low, wide high) {
    return w_min(w_max(a, low), high);
}

// Within `most` of 0.
RS_INLINE wide w_limit(wide a, wide most) {
    return w_clamp(a, w_negate(most), most);
}

// To the nearest whole number, within 2^22 of 0: the sum has no bits left for a fraction.
RS_INLINE wide w_round(wide a) {
    const wide rounder = w_all(0x1.8p23f);
    return w_sub(w_add(a, rounder), rounder);
}

// By the same means, rounds what is below about 1e-12 to 0 before it decays into denormals.
RS_INLINE wide w_snap(wide a) {
    const wide rounder = w_all(0x1p-15f);
    return w_sub(w_add(a, rounder), rounder);
}

// a + b * c, rounded twice
RS_INLINE wide w_add_product(wide a, wide b, wide c) {
    return w_add(a, w_mul(b, c));
}

// Goes a share of the way.
RS_INLINE wide w_mix(wide from, wide to, wide share) {
    return w_add_product(from, w_sub(to, from), share);
}

// The sum of the lanes, in a fixed order.
RS_INLINE float w_sum(wide a) {
    rs_floats all;
    w_store(&all, a);
    const float *f = all.lane;
    return ((f[0] + f[4]) + (f[1] + f[5])) + ((f[2] + f[6]) + (f[3] + f[7]));
}

RS_INLINE wide3 w3_all(rs_vec a) {
    return (wide3){w_all(a.x), w_all(a.y), w_all(a.z)};
}

RS_INLINE wide3 w3_zero(void) {
    return (wide3){w_all(0), w_all(0), w_all(0)};
}

RS_INLINE wide3 w3_load(const rs_vecs *from) {
    return (wide3){w_load(&from->x), w_load(&from->y), w_load(&from->z)};
}

RS_INLINE void w3_store(rs_vecs *to, wide3 a) {
    w_store(&to->x, a.x);
    w_store(&to->y, a.y);
    w_store(&to->z, a.z);
}

RS_INLINE wide3 w3_add(wide3 a, wide3 b) {
    return (wide3){w_add(a.x, b.x), w_add(a.y, b.y), w_add(a.z, b.z)};
}

RS_INLINE wide3 w3_sub(wide3 a, wide3 b) {
    return (wide3){w_sub(a.x, b.x), w_sub(a.y, b.y), w_sub(a.z, b.z)};
}

RS_INLINE void w3_add_to(rs_vecs *sum, wide3 a) {
    w3_store(sum, w3_add(w3_load(sum), a));
}

RS_INLINE wide3 w3_scale(wide3 a, wide factor) {
    return (wide3){w_mul(a.x, factor), w_mul(a.y, factor), w_mul(a.z, factor)};
}

// a + b * factor
RS_INLINE wide3 w3_add_scaled(wide3 a, wide3 b, wide factor) {
    return w3_add(a, w3_scale(b, factor));
}

RS_INLINE wide w3_dot(wide3 a, wide3 b) {
    return w_add(w_add(w_mul(a.x, b.x), w_mul(a.y, b.y)), w_mul(a.z, b.z));
}

RS_INLINE wide3 w3_cross(wide3 a, wide3 b) {
    return (wide3){w_sub(w_mul(a.y, b.z), w_mul(a.z, b.y)), w_sub(w_mul(a.z, b.x), w_mul(a.x, b.z)),
                   w_sub(w_mul(a.x, b.y), w_mul(a.y, b.x))};
}

RS_INLINE wide3 w3_min(wide3 a, wide3 b) {
    return (wide3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}

RS_INLINE wide3 w3_max(wide3 a, wide3 b) {
    return (wide3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}

RS_INLINE wide3 w3_select(wide_mask mask, wide3 if_true, wide3 if_false) {
    return (wide3){w_select(mask, if_true.x, if_false.x), w_select(mask, if_true.y, if_false.y),
                   w_select(mask, if_true.z, if_false.z)};
}

// Never 0, so it can be divided by; a zero vector over it stays zero.
RS_INLINE wide w3_length(wide3 a) {
    return w_sqrt(w_add(w3_dot(a, a), w_all(RS_TINY)));
}

RS_INLINE wide3 w3_unit(wide3 a) {
    return w3_scale(a, w_div(w_all(1), w3_length(a)));
}

#endif
