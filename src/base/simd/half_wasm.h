// Four lanes in a WebAssembly vector. Part of halves.h.
#ifndef RS_BASE_SIMD_HALF_WASM_H
#define RS_BASE_SIMD_HALF_WASM_H

#include <wasm_simd128.h>

typedef v128_t half;

// clang-format off
RS_INLINE half h_all(float x) { return wasm_f32x4_splat(x); }
RS_INLINE half h_load(const float *from) { return wasm_v128_load(from); }
RS_INLINE void h_store(float *to, half a) { wasm_v128_store(to, a); }
RS_INLINE half h_add(half a, half b) { return wasm_f32x4_add(a, b); }
RS_INLINE half h_sub(half a, half b) { return wasm_f32x4_sub(a, b); }
RS_INLINE half h_mul(half a, half b) { return wasm_f32x4_mul(a, b); }
RS_INLINE half h_div(half a, half b) { return wasm_f32x4_div(a, b); }
// These give their first argument on a tie or NaN, so the arguments are swapped.
RS_INLINE half h_min(half a, half b) { return wasm_f32x4_pmin(b, a); }
RS_INLINE half h_max(half a, half b) { return wasm_f32x4_pmax(b, a); }
RS_INLINE half h_sqrt(half a) { return wasm_f32x4_sqrt(a); }
RS_INLINE half h_less(half a, half b) { return wasm_f32x4_lt(a, b); }
RS_INLINE half h_at_most(half a, half b) { return wasm_f32x4_le(a, b); }
RS_INLINE half h_and(half a, half b) { return wasm_v128_and(a, b); }
RS_INLINE half h_or(half a, half b) { return wasm_v128_or(a, b); }
RS_INLINE half h_xor(half a, half b) { return wasm_v128_xor(a, b); }
RS_INLINE half h_and_not(half a, half b) { return wasm_v128_andnot(a, b); }
RS_INLINE uint32_t h_bits(half mask) { return wasm_i32x4_bitmask(mask); }
RS_INLINE half zip_low(half a, half b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
RS_INLINE half zip_high(half a, half b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
// clang-format on

RS_INLINE void h_transpose(half rows[4]) {
    half low02 = zip_low(rows[0], rows[2]), high02 = zip_high(rows[0], rows[2]);
    half low13 = zip_low(rows[1], rows[3]), high13 = zip_high(rows[1], rows[3]);
    rows[0] = zip_low(low02, low13), rows[1] = zip_high(low02, low13);
    rows[2] = zip_low(high02, high13), rows[3] = zip_high(high02, high13);
}

#endif
