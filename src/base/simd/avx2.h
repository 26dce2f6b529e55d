// Eight lanes in one AVX2 register. Part of wide.h, which says what each function does.
#ifndef RS_BASE_SIMD_AVX2_H
#define RS_BASE_SIMD_AVX2_H

#include <immintrin.h>

typedef __m256 wide;
typedef __m256 wide_mask;

typedef struct wide3 {
    wide x, y, z;
} wide3;

// clang-format off
RS_INLINE wide w_all(float x) { return _mm256_set1_ps(x); }
RS_INLINE wide w_load(const rs_floats *from) { return _mm256_load_ps(from->lane); }
RS_INLINE wide w_load_unaligned(const float *from) { return _mm256_loadu_ps(from); }
RS_INLINE void w_store(rs_floats *to, wide a) { _mm256_store_ps(to->lane, a); }
RS_INLINE wide w_add(wide a, wide b) { return _mm256_add_ps(a, b); }
RS_INLINE wide w_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
RS_INLINE wide w_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
RS_INLINE wide w_div(wide a, wide b) { return _mm256_div_ps(a, b); }
RS_INLINE wide w_min(wide a, wide b) { return _mm256_min_ps(a, b); }
RS_INLINE wide w_max(wide a, wide b) { return _mm256_max_ps(a, b); }
RS_INLINE wide w_sqrt(wide a) { return _mm256_sqrt_ps(a); }
RS_INLINE wide w_abs(wide a) { return _mm256_andnot_ps(w_all(-0.0f), a); }
RS_INLINE wide w_negate(wide a) { return _mm256_xor_ps(w_all(-0.0f), a); }
RS_INLINE wide_mask w_less(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
RS_INLINE wide_mask w_at_most(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
RS_INLINE wide_mask w_both(wide_mask a, wide_mask b) { return _mm256_and_ps(a, b); }
RS_INLINE wide_mask w_either(wide_mask a, wide_mask b) { return _mm256_or_ps(a, b); }
RS_INLINE wide_mask w_and_not(wide_mask a, wide_mask b) { return _mm256_andnot_ps(b, a); }
RS_INLINE wide w_select(wide_mask mask, wide a, wide b) { return _mm256_blendv_ps(b, a, mask); }
RS_INLINE wide w_keep(wide_mask mask, wide a) { return _mm256_and_ps(mask, a); }
RS_INLINE uint32_t w_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }
// clang-format on

// Row i holds the quads of lanes i and i + 4.
RS_INLINE wide3 rows_to_lanes(wide r0, wide r1, wide r2, wide r3) {
    wide xy01 = _mm256_unpacklo_ps(r0, r1), z01 = _mm256_unpackhi_ps(r0, r1);
    wide xy23 = _mm256_unpacklo_ps(r2, r3), z23 = _mm256_unpackhi_ps(r2, r3);
    return (wide3){_mm256_shuffle_ps(xy01, xy23, 0x44), _mm256_shuffle_ps(xy01, xy23, 0xee),
                   _mm256_shuffle_ps(z01, z23, 0x44)};
}

// The unused float of each quad gets a copy of z.
RS_INLINE void lanes_to_rows(wide3 a, wide rows[4]) {
    wide xy01 = _mm256_unpacklo_ps(a.x, a.y), xy23 = _mm256_unpackhi_ps(a.x, a.y);
    rows[0] = _mm256_shuffle_ps(xy01, a.z, 0x04);
    rows[1] = _mm256_shuffle_ps(xy01, a.z, 0x5e);
    rows[2] = _mm256_shuffle_ps(xy23, a.z, 0xa4);
    rows[3] = _mm256_shuffle_ps(xy23, a.z, 0xfe);
}

RS_INLINE wide fetch_row(const rs_quad *quads, const rs_picks *picks, int row) {
    return _mm256_loadu2_m128(RS_QUAD_AT(quads, picks->offset[row + 4]),
                              RS_QUAD_AT(quads, picks->offset[row]));
}

RS_INLINE wide3 w3_fetch(const rs_quad *quads, const rs_picks *picks) {
    return rows_to_lanes(fetch_row(quads, picks, 0), fetch_row(quads, picks, 1), fetch_row(quads, picks, 2),
                         fetch_row(quads, picks, 3));
}

RS_INLINE wide3 w3_shuffle(const rs_vecs *from, const rs_shuffle *shuffle) {
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)shuffle->lane));
    return (wide3){_mm256_permutevar8x32_ps(w_load(&from->x), lanes),
                   _mm256_permutevar8x32_ps(w_load(&from->y), lanes),
                   _mm256_permutevar8x32_ps(w_load(&from->z), lanes)};
}

RS_INLINE void change_at(rs_quad *quads, const rs_picks *picks, wide3 a, bool subtract) {
    wide rows[4];
    lanes_to_rows(a, rows);
#pragma GCC unroll 8
    for (int lane = 0; lane < RS_LANES; lane++) {
        float *quad = RS_MUTABLE_QUAD_AT(quads, picks->offset[lane]);
        __m128 part =
            lane < 4 ? _mm256_castps256_ps128(rows[lane]) : _mm256_extractf128_ps(rows[lane & 3], 1);
        _mm_store_ps(quad,
                     subtract ? _mm_sub_ps(_mm_load_ps(quad), part) : _mm_add_ps(_mm_load_ps(quad), part));
    }
}

RS_INLINE void w3_add_at(rs_quad *quads, const rs_picks *picks, wide3 a) {
    change_at(quads, picks, a, false);
}

RS_INLINE void w3_sub_at(rs_quad *quads, const rs_picks *picks, wide3 a) {
    change_at(quads, picks, a, true);
}

RS_INLINE wide3 w3_load_quads(const rs_quad *quads) {
    return rows_to_lanes(_mm256_loadu_ps(&quads[0].x), _mm256_loadu_ps(&quads[2].x),
                         _mm256_loadu_ps(&quads[4].x), _mm256_loadu_ps(&quads[6].x));
}

RS_INLINE void w3_store_quads(rs_quad *quads, wide3 a) {
    wide rows[4];
    lanes_to_rows(a, rows);
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++)
        _mm256_storeu_ps(&quads[2 * row].x, rows[row]);
}

RS_INLINE void w_clear_quads(rs_quad *quads) {
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++)
        _mm256_storeu_ps(&quads[2 * row].x, _mm256_setzero_ps());
}

#endif
