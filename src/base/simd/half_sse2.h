// Four lanes in an SSE2 register. Part of halves.h.
#ifndef RS_BASE_SIMD_HALF_SSE2_H
#define RS_BASE_SIMD_HALF_SSE2_H

#include <emmintrin.h>

typedef __m128 half;

// clang-format off
RS_INLINE half h_all(float x) { return _mm_set1_ps(x); }
RS_INLINE half h_load(const float *from) { return _mm_loadu_ps(from); }
RS_INLINE void h_store(float *to, half a) { _mm_storeu_ps(to, a); }
RS_INLINE half h_add(half a, half b) { return _mm_add_ps(a, b); }
RS_INLINE half h_sub(half a, half b) { return _mm_sub_ps(a, b); }
RS_INLINE half h_mul(half a, half b) { return _mm_mul_ps(a, b); }
RS_INLINE half h_div(half a, half b) { return _mm_div_ps(a, b); }
RS_INLINE half h_min(half a, half b) { return _mm_min_ps(a, b); }
RS_INLINE half h_max(half a, half b) { return _mm_max_ps(a, b); }
RS_INLINE half h_sqrt(half a) { return _mm_sqrt_ps(a); }
RS_INLINE half h_less(half a, half b) { return _mm_cmplt_ps(a, b); }
RS_INLINE half h_at_most(half a, half b) { return _mm_cmple_ps(a, b); }
RS_INLINE half h_and(half a, half b) { return _mm_and_ps(a, b); }
RS_INLINE half h_or(half a, half b) { return _mm_or_ps(a, b); }
RS_INLINE half h_xor(half a, half b) { return _mm_xor_ps(a, b); }
RS_INLINE half h_and_not(half a, half b) { return _mm_andnot_ps(b, a); }
RS_INLINE uint32_t h_bits(half mask) { return (uint32_t)_mm_movemask_ps(mask); }
RS_INLINE void h_transpose(half rows[4]) { _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]); }
// clang-format on

#endif
