// What the writer and the reader of an update's shape agree on.
//
// A node is sent as how far it is from where the pose would carry it, in whole quanta, less the same for its
// guide. So the nodes of a part that has only moved cost a bit each, and errors do not add up along the way.
#ifndef RS_WORLD_NET_SHAPE_H
#define RS_WORLD_NET_SHAPE_H

#include "world/net/update.h"

// A quantity that is sent as a count of units.
typedef struct rs_scale_of {
    double unit;
    int64_t most; // units
    uint32_t order;
} rs_scale_of;

#define RS_POSITION_SCALE ((rs_scale_of){0.001, 1000 * (int64_t)RS_FARTHEST_PLACE, 16})
#define RS_VELOCITY_SCALE ((rs_scale_of){0.01, 100 * (int64_t)RS_FASTEST_PUPPET, 6})
#define RS_SPIN_SCALE ((rs_scale_of){0.004, 250000, 5})
#define RS_RATE_SCALE ((rs_scale_of){0.05, 40000, 7})

enum {
    RS_COARSENING_BITS = 3,
    // A rotation is which part of its quaternion is largest, and the others over that one.
    RS_ROTATION_BITS = 15,
    RS_ROTATION_ONE = (1 << (RS_ROTATION_BITS - 1)) - 1,
    RS_ANGLE_BITS = 10,
    RS_FORM_BITS = 2,
    RS_MOST_QUANTA = 1 << 22, // which a float holds exactly, and differences of two as well
};

typedef struct rs_quanta {
    int32_t along[3];
} rs_quanta;

// The usual size of the last few differences, which chooses the code for the next.
typedef struct rs_trend {
    uint32_t sixteenths;
} rs_trend;

static inline uint32_t rs_trend_order(rs_trend trend) {
    uint32_t order = 0;
    while (trend.sixteenths >> order >= 20)
        order++;
    return order;
}

// One that is far beyond the trend is the first of a loose part, and says little of the next.
static inline void rs_follow_trend(rs_trend *trend, int32_t difference) {
    uint32_t size = 16 * (uint32_t)(difference < 0 ? -difference : difference);
    uint32_t most = 4 * trend->sixteenths + 32;
    trend->sixteenths = (3 * trend->sixteenths + (size < most ? size : most)) / 4;
}

static inline float rs_quantum_of(uint32_t coarsening) {
    return RS_FINEST_QUANTUM * (float)(1u << coarsening);
}

static inline rs_vec rs_length_of_quanta(rs_quanta quanta, float quantum) {
    return rs_scale((rs_vec){(float)quanta.along[0], (float)quanta.along[1], (float)quanta.along[2]},
                    quantum);
}

static inline rs_vec rs_home_of(const rigsim_rig *rig, uint32_t node) {
    return rs_sub(rs_described_position(rig, node), rig->updates->centre);
}

static inline float rs_angle_of(uint64_t code) {
    return (float)code * (2 * RS_HALF_TURN / (1 << RS_ANGLE_BITS));
}

#endif
