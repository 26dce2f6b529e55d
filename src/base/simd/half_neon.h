// Four lanes in a NEON register. Part of halves.h.
#ifndef RS_BASE_SIMD_HALF_NEON_H
#define RS_BASE_SIMD_HALF_NEON_H

#include <arm_neon.h>

typedef float32x4_t half;

#define ON_BITS(operation, a, b)                                                                             \
    vreinterpretq_f32_u32(operation(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))

// clang-format off
RS_INLINE half h_all(float x) { return vdupq_n_f32(x); }
RS_INLINE half h_load(const float *from) { return vld1q_f32(from); }
RS_INLINE void h_store(float *to, half a) { vst1q_f32(to, a); }
RS_INLINE half h_add(half a, half b) { return vaddq_f32(a, b); }
RS_INLINE half h_sub(half a, half b) { return vsubq_f32(a, b); }
RS_INLINE half h_mul(half a, half b) { return vmulq_f32(a, b); }
RS_INLINE half h_div(half a, half b) { return vdivq_f32(a, b); }
// NEON's own minimum and maximum treat NaN and signed zero differently from the other processors'.
RS_INLINE half h_min(half a, half b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
RS_INLINE half h_max(half a, half b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
RS_INLINE half h_sqrt(half a) { return vsqrtq_f32(a); }
RS_INLINE half h_less(half a, half b) { return vreinterpretq_f32_u32(vcltq_f32(a, b)); }
RS_INLINE half h_at_most(half a, half b) { return vreinterpretq_f32_u32(vcleq_f32(a, b)); }
RS_INLINE half h_and(half a, half b) { return ON_BITS(vandq_u32, a, b); }
RS_INLINE half h_or(half a, half b) { return ON_BITS(vorrq_u32, a, b); }
RS_INLINE half h_xor(half a, half b) { return ON_BITS(veorq_u32, a, b); }
RS_INLINE half h_and_not(half a, half b) { return ON_BITS(vbicq_u32, a, b); }
// clang-format on

RS_INLINE uint32_t h_bits(half mask) {
    static const uint32_t bit_of_lane[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vreinterpretq_u32_f32(mask), vld1q_u32(bit_of_lane)));
}

RS_INLINE void h_transpose(half rows[4]) {
    half low02 = vzip1q_f32(rows[0], rows[2]), high02 = vzip2q_f32(rows[0], rows[2]);
    half low13 = vzip1q_f32(rows[1], rows[3]), high13 = vzip2q_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(low02, low13), rows[1] = vzip2q_f32(low02, low13);
    rows[2] = vzip1q_f32(high02, high13), rows[3] = vzip2q_f32(high02, high13);
}

#endif
