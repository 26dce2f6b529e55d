// What code outside the kernels needs to know of the vector path: its data shapes, and how to call it.
//
// A kernel is written once over simd/wide.h, for eight logical lanes, and its file is built once for each
// width. Narrower widths run the same operations in the same order, so all give the same bits.
#ifndef RS_BASE_LANES_H
#define RS_BASE_LANES_H

#include "base/assert.h"
#include "base/bits.h"

enum {
    RS_LANES = 8,
    RS_ALL_LANES = (1 << RS_LANES) - 1, // a bit for each
};

// One float for each lane.
typedef struct rs_floats {
    _Alignas(32) float lane[RS_LANES];
} rs_floats;

// Item `i` of an array of rs_floats, and of one such field in an array of blocks.
#define RS_LANE(floats, i) ((floats)[(i) / RS_LANES].lane[(i) % RS_LANES])
#define RS_FIELD_LANE(blocks, field, i) ((blocks)[(i) / RS_LANES].field.lane[(i) % RS_LANES])

// One vector for each lane.
typedef struct rs_vecs {
    rs_floats x, y, z;
} rs_vecs;

// A vector that is fetched by index, padded so that it takes one load.
typedef struct rs_quad {
    _Alignas(16) float x;
    float y, z, unused;
} rs_quad;

// For each lane, the offset in bytes of an rs_quad in its array.
typedef struct rs_picks {
    uint32_t offset[RS_LANES];
} rs_picks;

// For each lane, the one that it takes its value from.
typedef struct rs_shuffle {
    uint8_t lane[RS_LANES];
} rs_shuffle;

// Eight lanes are stored as quads in the order 0, 4, 1, 5, 2, 6, 3, 7, which saves a shuffle across halves.
static inline uint32_t rs_quad_of_lane(uint32_t lane) {
    return (lane & 3) << 1 | lane >> 2;
}

static inline uint32_t rs_lane_of_quad(uint32_t quad) {
    return (quad & 7) >> 1 | (quad & 1) << 2;
}

static inline uint32_t rs_quad_at(uint32_t row, uint32_t lane) {
    return row * RS_LANES + rs_quad_of_lane(lane);
}

// Row * 8 + lane.
static inline uint32_t rs_seat_of_quad(uint32_t quad) {
    return quad - quad % RS_LANES + rs_lane_of_quad(quad);
}

static inline uint32_t rs_blocks_for(uint32_t items) {
    return (items + RS_LANES - 1) / RS_LANES;
}

typedef enum rs_width {
    RS_WIDTH_PLAIN, // C alone
    RS_WIDTH_128,   // SSE2, NEON or WebAssembly SIMD
    RS_WIDTH_256,   // AVX2
} rs_width;

// In a header:    RS_DECLARE_KERNEL(void, rs_wings, (rs_actor *actor));
// In its kernel:  void RS_KERNEL(rs_wings)(rs_actor *actor) { ... }
// To call it:     RS_DISPATCH(actor->width, rs_wings)(actor);
#define RS_DECLARE_KERNEL(result, name, parameters)                                                          \
    result name##_plain parameters;                                                                          \
    result name##_128 parameters;                                                                            \
    result name##_256 parameters

#if defined(RS_HAVE_256)
#define RS_DISPATCH(width, name)                                                                             \
    ((width) == RS_WIDTH_256 ? name##_256 : (width) == RS_WIDTH_128 ? name##_128 : name##_plain)
#elif defined(RS_HAVE_128)
#define RS_DISPATCH(width, name) ((width) == RS_WIDTH_128 ? name##_128 : name##_plain)
#else
#define RS_DISPATCH(width, name) ((void)(width), name##_plain)
#endif

#endif
