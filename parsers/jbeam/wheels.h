// What the files that generate wheels share.
#ifndef RS_JBEAM_WHEELS_H
#define RS_JBEAM_WHEELS_H

#include "jbeam/build.h"

typedef enum jbeam_wheel_kind {
    JBEAM_PRESSURE_WHEEL,
    JBEAM_HUB_WHEEL,
    JBEAM_PLAIN_WHEEL, // a tyre on spokes
} jbeam_wheel_kind;

typedef struct jbeam_wheel_section {
    const char *name;
    jbeam_wheel_kind kind;
    bool is_approximate; // its own layout is not public, so it is built as its kind is
} jbeam_wheel_section;

// Ends with a NULL name.
extern const jbeam_wheel_section rs_jbeam_wheel_sections[];

// A generated wheel. Each of its two rings is 2 `rays` nodes in order round it, from the first on node1's
// side.
typedef struct jbeam_wheel_shape {
    const jbeam_value *row;
    jbeam_wheel_kind kind;
    uint32_t rays;
    uint32_t axle[2], stabiliser;
    bool has_new_stabiliser;                  // by a key that snapshots of format 1 know nothing of
    uint32_t first_rim_node, first_tyre_node; // RIGSIM_NONE for a ring that it lacks
    uint32_t gas;                             // the pressure group that its tyre is to have, or RIGSIM_NONE
    float radius, width, rim_radius, rim_width;
    float offset;              // m along the axle, from its middle to the wheel's
    float rim_mass, tyre_mass; // kg of one node
} jbeam_wheel_shape;

// The places of one ray: on the tyre and the rim, on node1's side and on node2's.
typedef enum jbeam_spot {
    JBEAM_TYRE1,
    JBEAM_TYRE2,
    JBEAM_RIM1,
    JBEAM_RIM2,
    JBEAM_AXLE1,
    JBEAM_AXLE2,
    JBEAM_STABILISER,
} jbeam_spot;

typedef struct jbeam_end {
    uint8_t spot, rays_ahead;
} jbeam_end;

// Round the wheel, a pressure wheel's rim runs Q0 P0 Q1 P1, and a hub wheel's P0 Q0 P1 Q1. A tyre runs A0 B0
// A1 B1.
// clang-format off
#define A(ahead) {JBEAM_TYRE1, ahead}
#define B(ahead) {JBEAM_TYRE2, ahead}
#define P(ahead) {JBEAM_RIM1, ahead}
#define Q(ahead) {JBEAM_RIM2, ahead}
#define NODE1 {JBEAM_AXLE1, 0}
#define NODE2 {JBEAM_AXLE2, 0}
#define NODE_S {JBEAM_STABILISER, 0}
// clang-format on

uint32_t rs_jbeam_wheel_node(const jbeam_wheel_shape *shape, uint32_t ray, jbeam_end at);

// Gauge Pa.
float rs_jbeam_tyre_pressure(jbeam *j, const jbeam_value *row);

void rs_jbeam_lace_wheel(jbeam *j, const jbeam_wheel_shape *shape);

// A pressure wheel's faces, and its tyre's gas, which any beam from `first_beam` on may let out.
void rs_jbeam_cover_wheel(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_beam);

#endif
